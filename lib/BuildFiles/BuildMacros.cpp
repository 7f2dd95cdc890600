#include "hipshift/BuildFiles/BuildMacros.h"

#include "DefaultOptions.h"

#include "hipshift/Mappings/Unported.h"

#include "llvm/Support/Path.h"

namespace hipshift {
namespace {

namespace path = llvm::sys::path;

bool isCMakeText(StringRef FileName) {
  return FileName.contains_insensitive("cmakelists") || FileName.contains_insensitive(".cmake");
}

} // namespace

bool isGpuSwitch(StringRef Name) {
  const std::string Upper = Name.upper();
  llvm::SmallVector<StringRef> Words;
  StringRef(Upper).split(Words, '_', -1, /*KeepEmpty=*/false);
  while (!Words.empty() &&
         isOneOf(Words.back(), "ENABLE ENABLED SUPPORT FOUND AVAILABLE BACKEND BUILD MODE ON"))
    Words.pop_back();
  return !Words.empty() && !llvm::is_contained(Words, "MULTI") &&
         !llvm::is_contained(Words, "NO") &&
         (Words.back().ends_with("CUDA") || isOneOf(Words.back(), "GPU NVCC NVIDIA CUDATOOLKIT"));
}

bool namesMissingLibrary(StringRef Text) {
  const std::string Lower = Text.lower();
  return containsOneOf(Lower, "cudnn tensorrt nvidia-ml nvml nvinfer") ||
         llvm::any_of(llvm::split(Lower, '_'), [](StringRef Part) {
           return llvm::any_of(identifiersIn(Part), [](StringRef Word) {
             Word.consume_front("lib");
             return unportedLibraryOfHeader((Word + ".h").str()) != nullptr;
           });
         });
}

bool mayDefineMacros(StringRef FileName) {
  return isBuildFile(FileName) ||
         isOneOf(FileName, "BUILD configure SConstruct SConscript wscript Jamfile Jamroot") ||
         isOneOf(path::extension(FileName),
                 ".in .ac .am .m4 .build .bazel .bzl .sh .py .toml .pro .pri .lua .gn .gyp .inc "
                 ".config .ninja .vcxproj .props .cmakein") ||
         FileName == "build.rs" || FileName.starts_with("Makevars");
}

BuildMacros::BuildMacros(ArrayRef<BuildText> Files) {
  std::vector<StringRef> Makefiles, CMakeFiles, Templates;
  for (const auto &[Path, Text] : Files) {
    const StringRef Name = path::filename(Path);
    for (const StringRef Word : identifiersIn(Text))
      Named.insert(Word.substr(Word.begin() != Text.begin() && Word.begin()[-1] == '-'));
    if (Text.contains("#cmakedefine"))
      Templates.push_back(Text);
    else if (!isBuildFile(Name) || Text.contains("#define") || Text.contains("#undef"))
      add(Text);
    else
      (isCMakeText(Name) ? CMakeFiles : Makefiles).push_back(Text);
  }
  for (const StringRef Text : make::textInForce(Makefiles))
    add(Text);
  for (const StringRef Text : cmake::textInForce(CMakeFiles, Templates))
    add(Text);
}

void BuildMacros::add(StringRef Text) {
  for (StringRef Word : identifiersIn(Text)) {
    const StringRef Before = Text.take_front(Word.begin() - Text.begin());
    if (Before.ends_with("$(") || Before.ends_with("${"))
      continue;
    if (Before.ends_with("-") || Before.ends_with("/"))
      Word.consume_front("D");
    const StringRef After = Text.substr(Word.end() - Text.begin());
    const bool IsCompleted = Word.ends_with("_") || (!After.empty() && After.front() == '$');
    if (!Word.ltrim('_').empty())
      (IsCompleted ? Prefixes : Defined).insert(Word);
  }
}

bool BuildMacros::mayDefine(StringRef Macro) const {
  return isGpuSwitch(Macro) || Defined.contains(Macro) ||
         llvm::any_of(Prefixes.keys(), [&](StringRef Start) { return Macro.starts_with(Start); });
}

} // namespace hipshift
