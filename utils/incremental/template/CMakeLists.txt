cmake_minimum_required(VERSION 3.21)
project(changing LANGUAGES CXX)
find_package(Hipshift REQUIRED)
add_subdirectory(lib)

add_custom_command(OUTPUT generated/generated.h DEPENDS generated.txt VERBATIM
  COMMAND "${CMAKE_COMMAND}" -E copy "${PROJECT_SOURCE_DIR}/generated.txt" generated/generated.h)
add_custom_target(generate DEPENDS generated/generated.h)

# Two targets that share a mirror.
foreach(name a b)
  add_library(${name} OBJECT app/${name}.cpp)
  target_include_directories(${name} PRIVATE app/inc1 app/inc2 "${PROJECT_BINARY_DIR}/generated")
  target_link_libraries(${name} PRIVATE lib)
  hipshift_target(${name})
endforeach()
add_dependencies(a generate)
if(EXTRA)
  target_sources(b PRIVATE app/extra.cpp)
endif()
if(DEFINE)
  target_compile_definitions(b PRIVATE DEFINE)
endif()

hipshift_sources(ported loose/loose.cpp)
add_library(loose OBJECT ${ported})
target_include_directories(loose PRIVATE app/inc1 app/inc2)
target_link_libraries(loose PRIVATE lib)

add_library(user OBJECT user/user.cpp)
target_link_libraries(user PRIVATE lib)
