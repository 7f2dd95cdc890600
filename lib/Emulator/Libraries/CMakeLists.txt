# What `hipshift run` loads in place of ROCm's libraries other than the runtime, and the library that
# makes it do so.

file(GLOB function_lists CONFIGURE_DEPENDS Functions/*.txt)
list(TRANSFORM function_lists REPLACE ".*/(.*)\\.txt" "\\1" OUTPUT_VARIABLE libraries)
set(CMAKE_LIBRARY_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/lib/hipshift/emulator$<0:>")
set(CMAKE_BUILD_RPATH_USE_ORIGIN ON)

add_library(hipshift-redirect MODULE Redirect.cpp)
list(JOIN libraries "\",\"" names)
target_compile_definitions(hipshift-redirect PRIVATE "HIPSHIFT_LIBRARIES=\"${names}\"")
target_compile_options(hipshift-redirect PRIVATE $<TARGET_PROPERTY:hipshift_options,INTERFACE_COMPILE_OPTIONS>
  -O1 -ffreestanding -fno-exceptions -fno-stack-protector)
target_link_options(hipshift-redirect PRIVATE -nostdlib LINKER:--no-undefined)

file(GLOB sources CONFIGURE_DEPENDS Blas/*.cpp)
add_library(hipshift-libraries SHARED Dispatch.cpp ${sources} "${PROJECT_SOURCE_DIR}/lib/Emulator/Machine/Failure.cpp")
set_target_properties(hipshift-libraries PROPERTIES CXX_VISIBILITY_PRESET hidden)
target_include_directories(hipshift-libraries PRIVATE "${PROJECT_SOURCE_DIR}/lib/Emulator")
target_compile_options(hipshift-libraries PRIVATE $<TARGET_PROPERTY:hipshift_options,INTERFACE_COMPILE_OPTIONS> $<$<CONFIG:Release>:-O1>)
target_link_libraries(hipshift-libraries PRIVATE hipshift-hip-runtime ${CMAKE_DL_LIBS})
hipshift_unite_by_folder(hipshift-libraries)
# Calls that wait in a stream outlive a dlclose.
target_link_options(hipshift-libraries PRIVATE LINKER:-z,nodelete LINKER:--as-needed)

set(targets hipshift-hip-runtime hipshift-libraries hipshift-redirect)
foreach(library IN LISTS libraries)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS Functions/${library}.txt)
  file(STRINGS Functions/${library}.txt functions)
  list(TRANSFORM functions REPLACE ".+" "FUNCTION(\\0)")
  list(JOIN functions "\n" functions)
  configure_file(Functions.c.in ${library}.c @ONLY)
  add_library(hipshift-${library} MODULE "${CMAKE_CURRENT_BINARY_DIR}/${library}.c")
  set_target_properties(hipshift-${library} PROPERTIES OUTPUT_NAME ${library})
  target_compile_options(hipshift-${library} PRIVATE -O0)
  target_link_libraries(hipshift-${library} PRIVATE hipshift-libraries)
  list(APPEND targets hipshift-${library})
endforeach()

# All that `hipshift run` needs beside hipshift.
add_custom_target(hipshift-run-libraries DEPENDS ${targets})
if(HIPSHIFT_INSTALL)
  list(FILTER targets EXCLUDE REGEX "runtime|redirect")
  set_target_properties(${targets} PROPERTIES INSTALL_RPATH $ORIGIN)
  install(TARGETS hipshift-hip-runtime hipshift-redirect ${targets} DESTINATION lib/hipshift/emulator)
endif()
