add_subdirectory("${TOOL}" hipshift)
