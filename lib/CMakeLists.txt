hipshift_layer(Core)
set_source_files_properties(Core/Fmt.cpp PROPERTIES SKIP_PRECOMPILE_HEADERS ON COMPILE_OPTIONS $<IF:$<BOOL:${MSVC}>,/Ob0,-fno-inline>)
hipshift_embed(hipshiftCore Catalogue.inc files "${CMAKE_CURRENT_SOURCE_DIR}/Core/Catalogue/*.md")

hipshift_layer(Mappings USES hipshiftCore)
hipshift_embed(hipshiftMappings Tables.inc tables "${CMAKE_CURRENT_SOURCE_DIR}/Mappings/*.tsv")
hipshift_embed(hipshiftMappings OlderTables.inc older "${CMAKE_CURRENT_SOURCE_DIR}/Mappings/*.tsv")
hipshift_embed(hipshiftMappings RocTables.inc files "${CMAKE_CURRENT_SOURCE_DIR}/Mappings/Roc/*.tsv")
hipshift_embed(hipshiftMappings Unported.inc records "${CMAKE_CURRENT_SOURCE_DIR}/Mappings/Unported/*.tsv")

hipshift_layer(Rewrite USES hipshiftMappings clangTooling clangASTMatchers clangFrontend clangLex)
hipshift_embed(hipshiftRewrite SupportHeaders.inc files "${CMAKE_CURRENT_SOURCE_DIR}/Headers/*.h")
hipshift_embed(hipshiftRewrite Preludes.inc files "${CMAKE_CURRENT_SOURCE_DIR}/Rewrite/Prelude/*.txt")

# A rule is registered by being there: Rules/Name.cpp defines the class Name.
file(GLOB rules CONFIGURE_DEPENDS RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}/Rewrite/Rules" Rewrite/Rules/*.cpp)
list(TRANSFORM rules REPLACE "(.*)\\.cpp" "RULE(\\1)\n")
list(JOIN rules "" rules)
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
hipshift_layer(Project LIGHT USES hipshiftRewrite hipshiftBuildFiles hipshiftReport LLVMBinaryFormat)
foreach(layer Report Project)
  target_compile_definitions(hipshift${layer} PRIVATE HIPSHIFT_VERSION="${PROJECT_VERSION}")
endforeach()
