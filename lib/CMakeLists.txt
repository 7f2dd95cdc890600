hipshift_layer(Core)
set_source_files_properties(Core/Fmt.cpp PROPERTIES SKIP_PRECOMPILE_HEADERS ON COMPILE_OPTIONS $<IF:$<BOOL:${MSVC}>,/Ob0,-fno-inline>)
hipshift_embed(hipshiftCore Catalogue.inc files "${CMAKE_CURRENT_SOURCE_DIR}/Core/Catalogue/*.md")

hipshift_layer(Mappings USES hipshiftCore)
hipshift_embed(hipshiftMappings Tables.inc tables "${CMAKE_CURRENT_SOURCE_DIR}/Mappings/*.tsv")
hipshift_embed(hipshiftMappings OlderTables.inc older "${CMAKE_CURRENT_SOURCE_DIR}/Mappings/*.tsv")
hipshift_embed(hipshiftMappings RocTables.inc roc "${CMAKE_CURRENT_SOURCE_DIR}/Mappings/Roc/*.tsv"
  "${CMAKE_CURRENT_SOURCE_DIR}/Mappings/*.tsv")
hipshift_embed(hipshiftMappings Declared.inc declared "${CMAKE_CURRENT_SOURCE_DIR}/Mappings/*.tsv")
hipshift_embed(hipshiftMappings Unported.inc records "${CMAKE_CURRENT_SOURCE_DIR}/Mappings/Unported/*.tsv")
hipshift_embed(hipshiftMappings TorchNames.inc records "${CMAKE_CURRENT_SOURCE_DIR}/Mappings/Torch/*.tsv")
hipshift_embed(hipshiftMappings ScopeNames.inc scope "${CMAKE_CURRENT_SOURCE_DIR}/Mappings/Scope/names.tsv")
hipshift_embed(hipshiftMappings ScopeIncludes.inc records "${CMAKE_CURRENT_SOURCE_DIR}/Mappings/Scope/includes.tsv")

hipshift_layer(Rewrite USES hipshiftMappings clangTooling clangASTMatchers clangFrontend clangLex)
hipshift_embed(hipshiftRewrite SupportHeaders.inc files "${CMAKE_CURRENT_SOURCE_DIR}/Headers/*.h")
hipshift_embed(hipshiftRewrite DeclaredHeaders.inc declared_headers "${CMAKE_CURRENT_SOURCE_DIR}/Mappings/*.tsv")
hipshift_embed(hipshiftRewrite Preludes.inc files "${CMAKE_CURRENT_SOURCE_DIR}/Rewrite/Sema/Prelude/*.txt")

# Clang's matchers take longer to read than a rule takes to compile, so the sources that use them
# have a precompiled header of their own.
hipshift_split_layer(Rewrite Matchers "#include \"Sema/(Ast|PortedSignature).h\"" <clang/ASTMatchers/ASTMatchFinder.h>)

# A rule is registered by being there: Rules/Family/SomeName.cpp defines the class SomeName, for the
# rule some-name.
file(GLOB rule_files CONFIGURE_DEPENDS Rewrite/Rules/*/*.cpp)
set(rules)
foreach(file IN LISTS rule_files)
  cmake_path(GET file STEM class)
  string(REGEX REPLACE "([a-z])([A-Z])" "\\1-\\2" name "${class}")
  string(TOLOWER "${name}" name)
  string(APPEND rules "RULE(${class}, \"${name}\")\n")
endforeach()
file(CONFIGURE OUTPUT Rules.inc CONTENT "${rules}")

hipshift_layer(Toolchain LIGHT USES hipshiftMappings LLVMOption)
set(generator "${PROJECT_SOURCE_DIR}/utils/generate_toolchain_tables.py")
list(TRANSFORM LLVM_INCLUDE_DIRS PREPEND -I OUTPUT_VARIABLE tablegen_folders)
add_custom_command(OUTPUT NvccOptions.inc BYPRODUCTS NvccOptions.td
  COMMAND Python3::Interpreter -B "${generator}" --tablegen NvccOptions.td
  COMMAND llvm-tblgen -gen-opt-parser-defs ${tablegen_folders} NvccOptions.td -o NvccOptions.inc
  DEPENDS "${generator}" "${PROJECT_SOURCE_DIR}/include/hipshift/Toolchain/NvccOptions.def" VERBATIM)
target_sources(hipshiftToolchain PRIVATE "${CMAKE_CURRENT_BINARY_DIR}/NvccOptions.inc")

hipshift_layer(BuildFiles LIGHT USES hipshiftToolchain)
hipshift_layer(Report LIGHT USES hipshiftCore)
hipshift_embed(hipshiftReport Page.inc files "${CMAKE_CURRENT_SOURCE_DIR}/Report/Page/*")
hipshift_layer(Project LIGHT USES hipshiftRewrite hipshiftBuildFiles hipshiftReport LLVMBinaryFormat LLVMObject)
hipshift_embed(hipshiftProject PythonScripts.inc files "${CMAKE_CURRENT_SOURCE_DIR}/Project/Python/*.py")
foreach(layer Report Project)
  target_compile_definitions(hipshift${layer} PRIVATE HIPSHIFT_VERSION="${PROJECT_VERSION}")
endforeach()

if(HIPSHIFT_BUILD_EMULATOR)
  add_subdirectory(Emulator)
endif()
