# What Ninja runs at the start of each build. Rescan.cmake puts the variables in front of it.
cmake_policy(VERSION 3.21...3.25)

# A hipshift that is built by this project may be missing or out of date. Then every step must run.
execute_process(COMMAND "${program}" build --rescan "${root}" --declared "${work}/stamps.txt" RESULT_VARIABLE status)
if(NOT status EQUAL 0)
  file(GLOB stamps "${root_pattern}/*/steps/*.stamp")
  foreach(stamp IN LISTS stamps)
    file(REMOVE "${stamp}")
  endforeach()
endif()

# The manifest declares a copy of each of these headers, and Ninja would never stop trying to make
# the copy of one that is gone.
foreach(header declared IN ZIP_LISTS headers real_paths)
  set(real "")
  if(EXISTS "${header}" AND NOT IS_DIRECTORY "${header}")
    file(REAL_PATH "${header}" real)
  endif()
  if(NOT real STREQUAL declared)
    file(TOUCH "${trigger}")
    break()
  endif()
endforeach()
