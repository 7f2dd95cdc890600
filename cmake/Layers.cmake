# How a layer of lib/ is built, and how data files get into the binary.

add_library(hipshift_options INTERFACE)
target_include_directories(hipshift_options INTERFACE "${PROJECT_SOURCE_DIR}/include")
target_include_directories(hipshift_options SYSTEM INTERFACE ${LLVM_INCLUDE_DIRS} ${CLANG_INCLUDE_DIRS})
target_include_directories(hipshift_options SYSTEM INTERFACE $<TARGET_PROPERTY:fmt::fmt,INTERFACE_INCLUDE_DIRECTORIES>)
target_link_libraries(hipshift_options INTERFACE LLVMSupport)
if(NOT MSVC)
  # Clang reports a deprecation inside libstdc++ 12's own std::stable_sort.
  target_compile_options(hipshift_options INTERFACE -Wall -Wextra -Wno-missing-field-initializers
    -Wno-deprecated-declarations $<$<BOOL:${HIPSHIFT_WERROR}>:-Werror>)
endif()
if(CMAKE_CXX_COMPILER_ID STREQUAL GNU)
  # Once it has inlined Clang's headers, GCC warns of a null pointer in a branch that they never take. In a unity
  # build it takes each source for a header, and warns of its anonymous namespace.
  target_compile_options(hipshift_options INTERFACE -Wno-nonnull -Wno-subobject-linkage)
  # CMake has one prologue for all languages, so a parent project that enables HIP gives GCC that of Clang.
  set(CMAKE_PCH_PROLOGUE "#pragma GCC system_header")
endif()

# With CMAKE_UNITY_BUILD, as in utils/test, the sources of each folder are compiled as one. So the names that a
# source keeps to itself must differ from those of its neighbours.
function(hipshift_unite_by_folder target)
  set_target_properties(${target} PROPERTIES UNITY_BUILD_MODE GROUP)
  get_target_property(sources ${target} SOURCES)
  foreach(source IN LISTS sources)
    cmake_path(ABSOLUTE_PATH source)
    cmake_path(GET source PARENT_PATH folder)
    cmake_path(RELATIVE_PATH folder BASE_DIRECTORY "${PROJECT_SOURCE_DIR}")
    string(MAKE_C_IDENTIFIER "${folder}" group)
    set_property(SOURCE "${source}" PROPERTY UNITY_GROUP ${group})
  endforeach()
endfunction()

# Most sources are short, and reading these headers would be most of their compile time. They are
# precompiled once for each `group` of targets with the same options.
function(hipshift_precompile target group)
  hipshift_unite_by_folder(${target})
  get_property(owner GLOBAL PROPERTY hipshift_precompiled_${group})
  if(owner)
    target_precompile_headers(${target} REUSE_FROM ${owner})
  else()
    set_property(GLOBAL PROPERTY hipshift_precompiled_${group} ${target})
    target_precompile_headers(${target} PRIVATE <deque> <map> <fmt/format.h> <llvm/ADT/DenseSet.h>
      <llvm/ADT/STLExtras.h> <llvm/ADT/StringExtras.h> <llvm/ADT/StringSet.h> <llvm/Support/Error.h> ${ARGN})
  endif()
endfunction()

# For code in which a run spends little of its time, and the build would spend much of its own.
function(hipshift_optimise_lightly target group)
  if(CMAKE_CXX_COMPILER_ID MATCHES "Clang|GNU" AND NOT MSVC)
    target_compile_options(${target} PRIVATE $<$<CONFIG:Release>:-O1>)
  endif()
  hipshift_precompile(${target} ${group} <chrono> <mutex> <set> <llvm/Support/FileSystem.h> <llvm/Support/JSON.h>
    <llvm/Support/MemoryBuffer.h> <llvm/Support/Path.h> ${ARGN})
endfunction()

# hipshift_layer(NAME [LIGHT] [USES library...]) builds every .cpp under lib/NAME.
function(hipshift_layer name)
  cmake_parse_arguments(PARSE_ARGV 1 arg LIGHT "" USES)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS "${PROJECT_SOURCE_DIR}/lib/${name}/*.cpp")
  add_library(hipshift${name} STATIC ${sources})
  target_include_directories(hipshift${name} PRIVATE "${PROJECT_SOURCE_DIR}/lib/${name}" "${CMAKE_CURRENT_BINARY_DIR}")
  target_link_libraries(hipshift${name} PUBLIC hipshift_options ${arg_USES})
  if(arg_LIGHT)
    hipshift_optimise_lightly(hipshift${name} light)
  else()
    hipshift_precompile(hipshift${name} full)
  endif()
endfunction()

# hipshift_split_layer(LAYER PART REGEX HEADER...) builds the layer's sources that match REGEX apart,
# with these headers precompiled. A source that comes to match it is right either way, only slower.
function(hipshift_split_layer layer part regex)
  get_target_property(sources hipshift${layer} SOURCES)
  set(chosen)
  foreach(source IN LISTS sources)
    if(source MATCHES "\\.cpp$")
      file(STRINGS "${source}" lines REGEX "${regex}" LIMIT_COUNT 1)
      if(lines)
        list(APPEND chosen "${source}")
      endif()
    endif()
  endforeach()
  list(REMOVE_ITEM sources ${chosen})
  add_library(hipshift${part} OBJECT ${chosen})
  target_include_directories(hipshift${part} PRIVATE "${PROJECT_SOURCE_DIR}/lib/${layer}" "${CMAKE_CURRENT_BINARY_DIR}")
  target_link_libraries(hipshift${part} PRIVATE hipshift_options)
  hipshift_optimise_lightly(hipshift${part} ${part} ${ARGN})
  set_property(TARGET hipshift${layer} PROPERTY SOURCES ${sources} $<TARGET_OBJECTS:hipshift${part}>)
endfunction()

# hipshift_embed(TARGET OUTPUT FORM GLOB...) turns the files into OUTPUT, which one source includes.
function(hipshift_embed target output form)
  file(GLOB inputs CONFIGURE_DEPENDS ${ARGN})
  set(modules cxx.py declarations.py libraries.py rows.py traits.py)
  list(TRANSFORM modules PREPEND "${PROJECT_SOURCE_DIR}/utils/tables/")
  set(script "${PROJECT_SOURCE_DIR}/utils/embed.py")
  add_custom_command(OUTPUT "${output}"
    COMMAND Python3::Interpreter -B "${script}" ${form} "${output}" ${inputs}
    DEPENDS "${script}" ${modules} ${inputs}
    COMMENT "Embedding ${output}" VERBATIM)
  target_sources(${target} PRIVATE "${CMAKE_CURRENT_BINARY_DIR}/${output}")
endfunction()
