#include "hipshift/Toolchain/Toolkit.h"

#include "hipshift/Core/Paths.h"
#include "hipshift/Mappings/Unported.h"
#include "hipshift/Toolchain/Words.h"

namespace hipshift {
namespace {

struct LibraryRow {
  StringRef Names, Hip, Roc, Transitive;
};

constexpr LibraryRow LibraryRows[] = {
#define CUDA_LIBRARY(...) {__VA_ARGS__},
#include "hipshift/Toolchain/Libraries.def"
};

std::vector<StringRef> itemsOfCell(StringRef Cell) {
  llvm::SmallVector<StringRef> Items;
  llvm::SplitString(Cell, Items, ";");
  return {Items.begin(), Items.end()};
}

/// The libraries that are not ported: how their files' names start, and one of their headers.
constexpr std::pair<StringRef, StringRef> UnportedRows[] = {
    {"npp", "npp.h"},
    {"nvjpeg", "nvjpeg.h"},
    {"cutensor", "cutensor.h"},
    {"cusparselt", "cusparseLt.h"},
    {"cudss", "cudss.h"},
    {"nvblas", "nvblas.h"},
    {"cupti", "cupti.h"},
    {"nvperf", "cupti.h"},
    {"nvshmem", "nvshmem.h"},
    {"cufile", "cufile.h"},
    {"nvcomp", "nvcomp.h"},
    {"nvinfer", "NvInfer.h"},
    {"nvcuvid", "nvcuvid.h"},
    {"nvjitlink", "nvJitLink.h"},
    {"nvvm", "nvvm.h"},
    {"nvptxcompiler", "nvPTXCompiler.h"},
    {"cudla", "cudla.h"},
    {"nvfatbin", "nvFatbin.h"},
    {"nvcuvenc", "nvcuvid.h"},
    {"nvidia-encode", "nvcuvid.h"},
    {"pcsamplingutil", "cupti.h"},
};

struct FolderRow {
  StringRef Cuda, Rocm;
  ToolkitPath::Kind What;
};

/// The first match counts, so a path comes before its prefixes.
constexpr FolderRow FolderRows[] = {
    {"/bin/nvcc.exe", "/bin/hipcc", ToolkitPath::Kind::Compiler},
    {"/bin/nvcc", "/bin/hipcc", ToolkitPath::Kind::Compiler},
    {"/bin", "/bin", ToolkitPath::Kind::Other},
    {"/include/cccl", "/include", ToolkitPath::Kind::Headers},
    {"/include", "/include", ToolkitPath::Kind::Headers},
    {"/lib64/stubs", "/lib", ToolkitPath::Kind::Other},
    {"/lib/stubs", "/lib", ToolkitPath::Kind::Other},
    {"/lib/x64", "/lib", ToolkitPath::Kind::Other},
    {"/lib64", "/lib", ToolkitPath::Kind::Other},
    {"/lib", "/lib", ToolkitPath::Kind::Other},
};

bool isPathCharacter(char C) { return isIdentifierCharacter(C) || C == '-' || C == '.'; }

/// Drops a version such as `-12.4`, `/12.4` or `-$(VERSION)`.
StringRef dropVersion(StringRef Rest) {
  constexpr size_t Longest = 256;
  if (Rest.starts_with("-$(") || Rest.starts_with("-${"))
    return Rest.substr(Rest.take_front(Longest).find_first_of(")}")).substr(1);
  const StringRef Digits = Rest.substr(Rest.starts_with("-") || Rest.starts_with("/") ? 1 : 0);
  return !Digits.empty() && llvm::isDigit(Digits.front()) ? Digits.ltrim("0123456789.") : Rest;
}

/// The length of the toolkit's root, if \p Text starts with a place where it is often installed.
size_t literalRoot(StringRef Text) {
  StringRef Rest = Text;
  if (Rest.consume_front("/opt/nvidia/hpc_sdk/")) {
    Rest = Rest.split('/').second.split('/').second; // the platform and the release
    if (!Rest.consume_front("cuda") && !Rest.consume_front("math_libs"))
      return 0;
  } else if (!Rest.consume_front("/usr/local/cuda") && !Rest.consume_front("/opt/cuda") &&
             !Rest.consume_front("/usr/lib/cuda") &&
             !Rest.consume_front("/usr/lib/nvidia-cuda-toolkit")) {
    return 0;
  }
  Rest = dropVersion(Rest);
  return !Rest.empty() && isPathCharacter(Rest.front()) ? 0 : Text.size() - Rest.size();
}

ToolkitPath pathBelow(StringRef Text, size_t RootLength) {
  StringRef Rest = Text.drop_front(RootLength);
  if (Rest.starts_with("//"))
    Rest = Rest.drop_front();
  if (Rest.consume_front("/targets/"))
    Rest = Rest.drop_until([](char C) { return C == '/'; });
  // After a variable whose value ends in a slash.
  const size_t Skipped = !Rest.empty() && llvm::isAlpha(Rest.front()) ? 1 : 0;
  for (const FolderRow &Row : FolderRows)
    if (StringRef After = Rest; After.consume_front(Row.Cuda.drop_front(Skipped)) &&
                                (After.empty() || !isPathCharacter(After.front())))
      return {Row.What, Text.drop_back(After.size()), Row.Rocm};
  if (const StringRef Name = Rest.ltrim('/'); !Name.empty() && isPathCharacter(Name.front()))
    return {ToolkitPath::Kind::Unknown, Text, ""};
  return {ToolkitPath::Kind::Root, Text.take_front(RootLength), ""};
}

} // namespace

void LibraryPort::add(const LibraryPort &Other) {
  for (const RocmLibrary &Library : Other.Libraries)
    if (std::ranges::find(Libraries, Library.File, &RocmLibrary::File) == Libraries.end())
      Libraries.push_back(Library);
}

std::optional<LibraryPort> portLibrary(StringRef Name, bool Roc) {
  if (Name.empty())
    return std::nullopt;
  const std::string Lower = Name.lower();
  StringRef Stem = Lower;
  Stem.consume_back("_nocallback");
  Stem.consume_back("_static");
  for (const LibraryRow &Row : LibraryRows) {
    if (!llvm::is_contained(llvm::split(Row.Names, ';'), Stem))
      continue;
    LibraryPort Port{.Transitive = itemsOfCell(Row.Transitive)};
    for (const StringRef Files : {Row.Hip, Roc ? Row.Roc : ""})
      for (const StringRef File : itemsOfCell(Files))
        Port.Libraries.push_back(rocmLibrary(File));
    return Port;
  }
  for (const auto &[Start, Header] : UnportedRows)
    if (const UnportedLibrary *Library =
            Stem.starts_with(Start) ? unportedLibraryOfHeader(Header) : nullptr)
      return LibraryPort{.Message =
                             withAdvice(fmt::format("'{}' is part of {}, which is not ported", Name,
                                                    Library->Name),
                                        Library->Advice),
                         .Unported = Library->Name};
  return std::nullopt;
}

StringRef linkedName(StringRef Word) {
  Word = unquoted(Word);
  if (!Word.consume_front("-l:") && Word.consume_front("-l"))
    return Word == "toolkit" ? "" : Word;
  auto [Name, Suffix] = baseName(Word).split('.');
  return !Word.starts_with("-") && Name.consume_front("lib") && Name != "toolkit" &&
                 isOneOf(Suffix.split('.').first, "a so dylib")
             ? Name
             : "";
}

std::optional<ToolkitPath> findToolkitPath(StringRef Word,
                                           llvm::function_ref<size_t(StringRef)> RootReference) {
  for (size_t At = 0; (At = Word.find_first_of("/$", At)) != StringRef::npos; ++At) {
    const StringRef Before = Word.take_front(At);
    const StringRef Rest = Word.drop_front(At);
    const bool StartsPath = Before.empty() || Before == "-I" || Before == "-L" ||
                            Before == "-isystem" || StringRef("=,:\"'").contains(Before.back());
    if (const size_t Length = Rest.front() == '$' ? RootReference(Rest)
                              : StartsPath        ? literalRoot(Rest)
                                                  : 0)
      return pathBelow(Rest, Length);
  }
  return std::nullopt;
}

std::string whyNoPath(const ToolkitPath &Path) {
  return fmt::format("ROCm has no counterpart of '{}'; copy what the build takes from there into "
                     "the project, where it is ported too",
                     unquoted(Path.Text).rtrim('"'));
}

bool isToolkitFolder(StringRef Folder) {
  const auto Holds = [](StringRef In) {
    return fs::exists(joinPath(In, "cuda_runtime_api.h")) &&
           fs::exists(joinPath(In, "driver_types.h"));
  };
  return Holds(Folder) || (path::filename(Folder) == "cccl" && Holds(path::parent_path(Folder)));
}

bool isRocmFolder(StringRef Folder) { return fs::exists(joinPath(Folder, "hip/hip_version.h")); }

bool isTorchFolder(StringRef Folder) {
  Folder = Folder.rtrim('/');
  Folder.consume_back("/torch/csrc/api/include");
  // PyTorch's own build makes this header, so its repository does not have it.
  return fs::exists(joinPath(Folder, "ATen/Config.h"));
}

bool isUsualRootName(StringRef Name) { return isOneOf(StringRef(Name.upper()), UsualRootNames); }

bool isNvcc(StringRef Program) {
  return !Program.starts_with("-") && isOneOf(baseName(unquoted(Program)), "nvcc nvcc.exe");
}

std::string whyNoTool(StringRef Program) {
  static constexpr std::pair<StringRef, StringRef> Tools[] = {
      {"ptxas fatbinary nvlink nvprune",
       "remove this step, as hipcc assembles, bundles and links device code itself"},
      {"cuobjdump nvdisasm", "use llvm-objdump to read AMD's code objects"},
      {"bin2c", "use xxd -i, which does the same"},
      {"nvidia-smi __nvcc_device_query",
       "use amdgpu-arch to list the GPUs, or amd-smi to describe them"},
      {"nvprof nsys ncu", "use AMD's profiler, rocprofv3"},
      {"cuda-gdb cuda-memcheck compute-sanitizer", "use AMD's debugger, rocgdb"},
      {"nvc++ nvfortran pgc++", "compile the ported sources with hipcc"},
  };
  const StringRef Name = baseName(unquoted(Program));
  for (const auto &[Names, Advice] : Tools)
    if (isOneOf(Name, Names))
      return fmt::format("'{}' is NVIDIA's program; {}", Name, Advice);
  return "";
}

} // namespace hipshift
