# Finds LLVM, Clang and the small libraries, and makes Clang link statically.

# Debian keeps each LLVM in a prefix of its own. Set LLVM_DIR to choose another.
find_package(LLVM REQUIRED CONFIG HINTS /usr/lib/llvm-22 /usr/lib/llvm-21 /usr/lib/llvm-20 /usr/lib/llvm-19)
if(LLVM_VERSION_MAJOR LESS 19)
  message(FATAL_ERROR "hipshift needs LLVM 19 or newer, but ${LLVM_DIR} is ${LLVM_PACKAGE_VERSION}. "
                      "Run utils/run, or install llvm-22-dev and libclang-22-dev.")
endif()
find_package(Clang REQUIRED CONFIG HINTS "${LLVM_INSTALL_PREFIX}" NO_DEFAULT_PATH)
find_package(fmt REQUIRED)
find_package(CLI11 REQUIRED)
find_package(Python3 3.9 REQUIRED COMPONENTS Interpreter)

# Clang's packaged targets link the shared LLVM, and loading that takes longer than porting a
# file. Its static components take that place.
set(hipshift_llvm_components Support TargetParser Option FrontendOpenMP FrontendHLSL FrontendDriver
    WindowsDriver ProfileData BitReader BitstreamReader MC MCParser Plugins)
list(TRANSFORM hipshift_llvm_components PREPEND LLVM)
foreach(target IN LISTS hipshift_llvm_components)
  if(TARGET ${target})
    list(APPEND hipshift_static_llvm ${target})
  endif()
endforeach()
foreach(target IN LISTS CLANG_EXPORTED_TARGETS)
  if(TARGET ${target})
    get_target_property(libraries ${target} INTERFACE_LINK_LIBRARIES)
    if("LLVM" IN_LIST libraries)
      list(REMOVE_ITEM libraries LLVM)
      set_property(TARGET ${target} PROPERTY INTERFACE_LINK_LIBRARIES ${libraries} ${hipshift_static_llvm})
    endif()
  endif()
endforeach()
