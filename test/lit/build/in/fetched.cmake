include(FetchContent)
FetchContent_Declare(hipshift SOURCE_DIR "${TOOL}")
FetchContent_MakeAvailable(hipshift)
