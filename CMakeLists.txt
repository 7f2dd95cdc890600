cmake_minimum_required(VERSION 3.21)
project(hipshift VERSION 0.2.0 LANGUAGES NONE)

# As a folder of another project, this gives hipshift_target and its kin, and builds only the tool.
include(cmake/Hipshift/Hipshift.cmake)
if(NOT PROJECT_IS_TOP_LEVEL)
  set(HIPSHIFT_EXECUTABLE "" CACHE FILEPATH "A hipshift to use in place of building one")
  # So that the other project's find_package(Hipshift) succeeds.
  file(CONFIGURE OUTPUT "${PROJECT_BINARY_DIR}/found/HipshiftConfig.cmake"
       CONTENT "list(PREPEND CMAKE_MODULE_PATH [[${PROJECT_SOURCE_DIR}/cmake/Hipshift/Modules]])\n")
  file(CONFIGURE OUTPUT "${PROJECT_BINARY_DIR}/found/HipshiftConfigVersion.cmake" CONTENT "set(PACKAGE_VERSION_COMPATIBLE ON)\n")
  set(Hipshift_DIR "${PROJECT_BINARY_DIR}/found" CACHE PATH "" FORCE)
  if(HIPSHIFT_EXECUTABLE)
    add_executable(Hipshift::hipshift IMPORTED GLOBAL)
    set_target_properties(Hipshift::hipshift PROPERTIES IMPORTED_LOCATION "${HIPSHIFT_EXECUTABLE}")
    return()
  endif()
  # Nobody edits these sources from another project, and by folders they compile in a third of the time.
  if(NOT DEFINED CMAKE_UNITY_BUILD)
    set(CMAKE_UNITY_BUILD ON)
  endif()
endif()
enable_language(C CXX)

option(HIPSHIFT_BUILD_TESTS "Build the tests" ${PROJECT_IS_TOP_LEVEL})
option(HIPSHIFT_INSTALL "Add the rules for installing and packaging" ${PROJECT_IS_TOP_LEVEL})
include(CMakeDependentOption)
cmake_dependent_option(HIPSHIFT_BUILD_EMULATOR "Build the emulator that `hipshift run` needs" ${PROJECT_IS_TOP_LEVEL}
                       "CMAKE_SYSTEM_NAME STREQUAL Linux;NOT HIPSHIFT_FUZZ" OFF)
option(HIPSHIFT_WERROR "Treat compiler warnings as errors" OFF)
option(HIPSHIFT_FUZZ "Build for libFuzzer and the sanitizers, as utils/fuzz does" OFF)

if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES AND PROJECT_IS_TOP_LEVEL)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()
set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
# A parent project's choice would give the program other flags than the precompiled header that it shares.
set(CMAKE_POSITION_INDEPENDENT_CODE OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_OPTIMIZE_DEPENDENCIES ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/bin")

include(cmake/Dependencies.cmake)
include(cmake/Layers.cmake)

if(HIPSHIFT_FUZZ)
  # LLVM's libraries may lack the type information that the check of virtual calls needs.
  set(sanitizers -fsanitize=fuzzer-no-link,address,undefined -fno-sanitize=vptr -fno-sanitize-recover=all)
  target_compile_options(hipshift_options INTERFACE ${sanitizers} -O1 -gline-tables-only -UNDEBUG -D_GLIBCXX_ASSERTIONS)
  target_link_options(hipshift_options INTERFACE ${sanitizers})
endif()

add_subdirectory(lib)
add_subdirectory(tools)
include(cmake/Package.cmake)
if(HIPSHIFT_BUILD_TESTS)
  enable_testing()
  add_subdirectory(test)
endif()
