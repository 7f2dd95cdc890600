#include "Context.h"

#include "Preprocessor/Shims.h"

#include "hipshift/Mappings/Unported.h"

#include "llvm/ADT/STLExtras.h"

namespace hipshift {
namespace {

bool hasCxxSyntax(const SourceFile &File) {
  return llvm::any_of(File.tokens(), [&](const Token &T) {
    return T.isAny({"::", "template", "namespace", "<<<", "__global__"}) && !T.inDirective() &&
           File.isUnconditional(T.Branch);
  });
}

} // namespace

Context::Context(const Unit &Files, const Options &Settings, const Profile &Conventions)
    : Files(Files), Settings(Settings), Conventions(Conventions),
      Reached(Files, Settings, Conventions), Includes(main(), Settings),
      Declarations(findUserDeclarations(Reached)), Claimed(source().tokens().size()),
      MayBeC(Settings.Lang == Language::C ||
             (Settings.Lang == Language::Header && !hasCxxSyntax(source()))) {
  for (const auto &[B, State] : llvm::zip(source().branches(), main().States))
    if (State.IsHandPorted)
      claim(B.Open->Tokens);
  for (const auto &[Row, Name] : Declarations)
    if (Name.ReplacesCuda)
      UserDefined.insert(Row);
}

std::vector<Place> Context::places(ArrayRef<const Token *> Tokens) const {
  std::vector<Place> Places;
  for (const Token *T : Tokens)
    Places.push_back(place(*T));
  return Places;
}

bool Context::isEditable(const Token &T) const {
  return T && !Claimed[&T - source().tokens().data()] && main().isPorted(T);
}

const Mapping *Context::cudaRow(const Token &T) const {
  return T.Row && isEditable(T) && !isUserDefined(*T.Row) ? T.Row : nullptr;
}

std::vector<const Token *> Context::cudaNames() const {
  std::vector<const Token *> Names;
  llvm::copy_if(source().tableNames(), std::back_inserter(Names),
                [&](const Token *T) { return cudaRow(*T); });
  return Names;
}

const UserDeclarations &Context::declarationsOf(const Mapping &Row) const {
  static const UserDeclarations None;
  const auto Found = Declarations.find(&Row);
  return Found == Declarations.end() ? None : Found->second;
}

void Context::claim(ArrayRef<Token> Tokens) {
  if (!Tokens.empty())
    Claimed.set(Tokens.begin() - source().tokens().data(), Tokens.end() - source().tokens().data());
}

void Context::detectHip() {
  const bool IncludesHip = includesHipAlways(source());
  const bool IncludesCuda = llvm::any_of(source().includes(), [&](const Include &I) {
    return isEditable(*I.Name) && !main().findsProjectFile(I) &&
           (main().toolkitHeader(I) || unportedLibraryOfHeader(I.path()));
  });
  const std::vector<const Token *> Names = cudaNames();
  const bool HasCudaName =
      IncludesCuda || llvm::any_of(Names, [](const Token *T) {
        return !T->Row->traits().CorrectsHip && (!T->Row->isOnlyTested() || T->Row->isPortable());
      });
  IsHipFile = Conventions.IsHip == Truth::Unknown
                  ? IncludesHip || (Reached.includesHipAlready() && !HasCudaName)
                  : Conventions.IsHip == Truth::True;

  const bool NeedsCuda = IncludesCuda || llvm::any_of(Names, [&](const Token *T) {
                           return !T->Row->traits().CorrectsHip && !T->Row->isOnlyTested() &&
                                  source().isUnconditional(T->Branch);
                         });
  BuildsAsHip =
      Conventions.LeavesCudaMacrosUndefined ||
      ((IncludesHip || Reached.hasHandPort()) && !NeedsCuda && Conventions.IsHip != Truth::False);

  // The project's macros turn CUDA's spelling into HIP, so that spelling is how it writes HIP.
  if (BuildsAsHip && Conventions.IsHip == Truth::Unknown && reachesHipShim(Reached)) {
    IsHipFile = true;
    for (const Branch *B : branchesSkippedByShim(Reached))
      claim(bodyOf(*B));
  }
}

} // namespace hipshift
