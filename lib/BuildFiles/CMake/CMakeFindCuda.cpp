// Replaces the commands of CMake's old FindCUDA module.

#include "CMake/CMakePort.h"

#include "hipshift/Toolchain/Words.h"

namespace hipshift::cmake {

void Porter::portFindCudaCommand(const Command &C) {
  if (C.Arguments.empty())
    return;
  const StringRef First = C.Arguments.front().Text;
  if (C.is("cuda_add_executable cuda_add_library cuda_compile")) {
    portFindCudaTarget(C);
  } else if (C.is("cuda_include_directories")) {
    Edits.replace(C.spelling(), C.spelling().drop_front(5).str());
  } else if (C.is("cuda_add_cublas_to_target cuda_add_cufft_to_target")) {
    Edits.replace(C.spelling(), "target_link_libraries");
    Edits.insertAfter(First, Context.isSet("CUDA_LINK_LIBRARIES_KEYWORD")
                                 ? " ${CUDA_LINK_LIBRARIES_KEYWORD}"
                                 : "");
    const LibraryPort Port = *hipshift::portLibrary(
        C.Name.find("cufft") == std::string::npos ? "cublas" : "cufft", Job.Options.Roc);
    for (const RocmLibrary &Library : Port.Libraries) {
      needLibrary(C, Library);
      Edits.insertAfter(First, " " + Library.Target.str());
    }
  } else if (C.is("cuda_select_nvcc_arch_flags")) {
    Edits.replace(C.Text, fmt::format("set({} \"\")", First));
  } else if (C.is("cuda_build_clean_target")) {
    remove(C);
  } else if (C.is("cuda_compile_ptx cuda_compile_cubin cuda_compile_fatbin cuda_wrap_srcs "
                  "cuda_link_separable_compilation_objects cuda_detect_installed_gpus")) {
    Job.error(C.spelling(), "this command of FindCUDA has no counterpart; give the sources the "
                            "property LANGUAGE HIP, or make a code object with a custom command");
  }
}

/// FindCUDA gave nvcc its own flags and the host's, and linked the runtime.
void Porter::portFindCudaTarget(const Command &C) {
  const StringRef Target = C.Arguments.front().Text;
  const size_t Options = C.find("OPTIONS");
  const ArrayRef<Argument> Sources = C.from(1).take_front(std::max<size_t>(Options, 1) - 1);
  const bool MakesObjects = C.is("cuda_compile");
  Edits.replace(C.spelling(), MakesObjects ? "set" : C.spelling().drop_front(5).str());
  markAsHip(C, Sources, "");

  const bool Propagates =
      !Context.isSet("CUDA_PROPAGATE_HOST_FLAGS") ||
      containsOneOf(StringRef(Context.expand("${CUDA_PROPAGATE_HOST_FLAGS}")).upper(), "ON TRUE");
  std::string Flags = Propagates ? "${CMAKE_CXX_FLAGS}" : "";
  for (const std::string &Flag : arithmeticFlags(Context.expand(Flags)))
    LinesAfter += fmt::format("string(REPLACE {} \"{}\" hip_options \"{}\")\n", Flag,
                              forHostOnly(Flag), std::exchange(Flags, "${hip_options}"));
  Flags += Flags.empty() ? "${HIP_HIPCC_FLAGS}" : " ${HIP_HIPCC_FLAGS}";
  for (const StringRef Type : {"DEBUG", "RELEASE", "RELWITHDEBINFO", "MINSIZEREL"})
    if (Context.isSet("CUDA_NVCC_FLAGS_" + Type.str()))
      Flags += fmt::format(" $<$<CONFIG:{0}>:${{HIP_HIPCC_FLAGS_{0}}}>", Type);
  for (const Argument &Each : C.from(Options + 1)) {
    if (isOneOf(Each.Text, "DEBUG RELEASE RELWITHDEBINFO MINSIZEREL"))
      Job.error(Each.Text, "options for one build type are not ported; use $<CONFIG:...>");
    else if (const std::string Text = Edits.result(Each.Text); !Text.empty())
      Flags += " " + unquoted(Text).str();
  }
  for (const Argument &Each : C.from(std::max<size_t>(Options, 1)))
    Edits.removeWord(Each.Text);

  LinesAfter += fmt::format("string(REPLACE \";\" \" \" hip_options \"{}\")\n", Flags);
  if (MakesObjects) {
    for (const Argument &Each : Sources)
      if (isOneOf(Each.Text, "STATIC SHARED MODULE"))
        Edits.removeWord(Each.Text);
    LinesAfter += fmt::format(
        "set_property(SOURCE ${{{}}} PROPERTY COMPILE_FLAGS \"${{hip_options}}\")\n", Target);
    return;
  }
  LinesAfter += fmt::format(
      "target_compile_options({0} PRIVATE {1})\ntarget_link_libraries({0} {2}{3})\n", Target,
      forHip("${hip_options}"),
      Context.isSet("CUDA_LINK_LIBRARIES_KEYWORD") ? "${CUDA_LINK_LIBRARIES_KEYWORD} " : "",
      HipRuntime.Target);
  addSourceRequirements(C, Sources, /*HasRuntime=*/true);
}

} // namespace hipshift::cmake
