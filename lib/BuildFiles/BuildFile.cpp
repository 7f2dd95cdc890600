#include "hipshift/BuildFiles/BuildFile.h"
#include "SourceNames.h"

#include "BuildFileCache.h"
#include "CMake/CMakePort.h"
#include "Make/MakePort.h"
#include "OtherBuild.h"
#include "Python/PythonPort.h"

#include "hipshift/Core/Text.h"
#include "hipshift/Toolchain/Words.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Path.h"

namespace hipshift {
namespace {

bool isCMakeFile(StringRef FileName) {
  FileName.consume_back(".in");
  // `config.h.cmake` is a template for a header.
  return FileName.equals_insensitive("cmakelists.txt") ||
         (FileName.consume_back_insensitive(".cmake") && !isSourceName(FileName) &&
          !llvm::is_contained({".h", ".hh", ".hpp", ".cuh"}, llvm::sys::path::extension(FileName)));
}

bool isMakefile(StringRef FileName) {
  const std::string Lower = FileName.lower();
  const auto [Stem, Suffix] = StringRef(Lower).rsplit('.');
  if (Suffix == "mk" || Suffix == "mak" || Lower == "make.inc")
    return true;
  // `Makefile.cuda` and `Make.linux` are Makefiles, but not a backup, a script or a source.
  return (Stem == "makefile" || Stem == "gnumakefile" ||
          (Stem == "make" && FileName.starts_with("Make."))) &&
         !llvm::is_contained({"orig", "bak", "swp", "sh", "bat", "cmd", "ps1", "py", "pl", "m",
                              "md", "txt", "exe", "log", "h", "hpp", "cuh"},
                             Suffix) &&
         !isSourceName(Lower);
}

bool isNameCharacter(char C) { return llvm::isAlnum(C) || StringRef("_-+./").contains(C); }

/// Whether the word `cu` between these texts is a suffix, as in `$(FILES:cu=o)`, or in a variable
/// that
/// \p Text uses as one.
bool isBareSuffix(StringRef Before, StringRef After, StringRef Text) {
  if (Before.ends_with("%") || (Before.ends_with(":") && After.starts_with("=")))
    return true;
  const std::vector<StringRef> Names = identifiersIn(Before.take_back(64));
  return !Names.empty() && !Before.rtrim().ends_with("-x") &&
         containsOneOf(Text, fmt::format(".$({0}) .${{{0}}}", Names.back()));
}

/// Gives the new suffix to the names and patterns that end in `.cu`.
void followExtension(BuildJob &Job, ArrayRef<std::pair<size_t, size_t>> Comments) {
  const StringRef Text = Job.Edits.text();
  for (size_t Begin = 0, End = 0; Begin < Text.size(); Begin = End + 1) {
    const StringRef Name = Text.substr(Begin).take_while(isNameCharacter);
    End = Begin + Name.size();
    while (!Comments.empty() && Comments.front().second <= Begin)
      Comments = Comments.drop_front();
    // `.cu.o:` is a suffix rule, while `kernel.cu.in` is another file.
    const StringRef Source = Name == ".cu.o" ? Name.take_front(3) : Name;
    if ((Source.ends_with_insensitive(".cu") ||
         (Name == "cu" && isBareSuffix(Text.take_front(Begin), Text.substr(End), Text))) &&
        (Comments.empty() || Begin < Comments.front().first) &&
        !Job.Tree.isExcluded(pathFrom(Job.folder(), Source.ltrim('/'))))
      Job.Edits.replace(Source.take_back(2), Job.Options.Extension);
  }
}

} // namespace

void SourceNeeds::add(const SourceNeeds &Other) {
  UsesGpu |= Other.UsesGpu;
  IsCuda |= Other.IsCuda;
  UsesRoctx |= Other.UsesRoctx;
  CopiesStaticSymbol |= Other.CopiesStaticSymbol;
  NeedsLegacyStream |= Other.NeedsLegacyStream;
  UsesBfloat16 |= Other.UsesBfloat16;
  IncludesTorch |= Other.IncludesTorch;
  Standard = std::max(Standard, Other.Standard);
  Flags.insert(Other.Flags.begin(), Other.Flags.end());
  TestedSwitches.insert(Other.TestedSwitches.begin(), Other.TestedSwitches.end());
  DefinedSwitches.insert(Other.DefinedSwitches.begin(), Other.DefinedSwitches.end());
  UnportedLibraries.insert(Other.UnportedLibraries.begin(), Other.UnportedLibraries.end());
  UnfitGpus.insert(Other.UnfitGpus.begin(), Other.UnfitGpus.end());
}

std::vector<std::string> SourceNeeds::macros() const {
  std::vector<std::string> Names;
  std::ranges::set_difference(TestedSwitches, DefinedSwitches, std::back_inserter(Names));
  return Names;
}

Expected<std::string> BuildTree::listPythonSyntax(StringRef /*Script*/) {
  return failure("this project has no parser for Python");
}

Expected<Changes> BuildTree::portSource(StringRef /*Text*/, bool /*IsCuda*/) {
  return failure("this project ports only files");
}

std::vector<BuildText> readMakefiles(BuildTree &Tree, StringRef Folder) {
  std::vector<BuildText> Makefiles;
  for (const std::string &Path : Tree.filesUnder(Folder))
    if (llvm::sys::path::filename(Path).starts_with_insensitive("makefile"))
      if (const std::optional<StringRef> Text = Tree.read(Path))
        Makefiles.push_back({Path, *Text});
  return Makefiles;
}

bool isBuildFile(StringRef FileName) {
  return isCMakeFile(FileName) || isMakefile(FileName) || isOtherBuildFile(FileName);
}

bool isExtensionScript(StringRef FileName, StringRef Text) {
  return FileName.ends_with(".py") && Text.contains("cpp_extension") &&
         containsOneOf(Text, "CUDAExtension load");
}

std::vector<std::pair<size_t, size_t>> buildFileComments(StringRef FileName, StringRef Text) {
  if (isOtherBuildFile(FileName) || FileName.ends_with(".py"))
    return otherBuildComments(Text);
  std::vector<std::pair<size_t, size_t>> Spans;
  for (const StringRef Comment :
       isCMakeFile(FileName) ? cmake::parse(Text).Comments : make::parse(Text).Comments)
    Spans.emplace_back(Comment.begin() - Text.begin(), Comment.end() - Text.begin());
  return Spans;
}

std::shared_ptr<BuildFileCache> makeBuildFileCache() { return std::make_shared<BuildFileCache>(); }

PortedBuild portBuildFile(StringRef Text, const BuildOptions &Options, BuildTree &Tree,
                          BuildFileCache &Cache) {
  const StringRef Name = llvm::sys::path::filename(Options.Path);
  const bool IsCMake = isCMakeFile(Name);
  const bool IsPython = isExtensionScript(Name, Text);
  BuildJob Job{Options, Tree, Cache, Editor(Text, /*HasContinuations=*/!IsCMake && !IsPython)};
  if (isOtherBuildFile(Name) && !IsPython) {
    reportOtherBuild(Job);
    return {Job.Edits.finish()};
  }
  if (Error Bad = checkEditable(Text)) {
    consumeError(std::move(Bad));
    Job.warn(Text.take_front(0),
             "this build file is UTF-16 or binary, so it is not ported; save it as UTF-8");
    return {Job.Edits.finish()};
  }
  // First, so that text which is moved or repeated has the new names.
  if (!Options.Extension.empty())
    followExtension(Job, buildFileComments(Name, Text));
  if (IsCMake)
    cmake::port(Job);
  else if (IsPython)
    python::port(Job);
  else
    make::port(Job);
  return {Job.Edits.finish(), std::move(Job.SatisfiedSources)};
}

} // namespace hipshift
