#include "Parser.h"

#include "Ast.h"
#include "Configuration.h"
#include "ParseBudget.h"
#include "Prelude.h"

#include "clang/AST/ASTConsumer.h"
#include "clang/Frontend/CompilerInstance.h"
#include "clang/Frontend/FrontendAction.h"
#include "clang/Lex/Lexer.h"
#include "clang/Tooling/Tooling.h"
#include "llvm/Support/VirtualFileSystem.h"

namespace hipshift {
namespace {

constexpr StringRef Folder = "/unit/";

class Consumer : public clang::ASTConsumer {
public:
  Consumer(const Reach &Files, llvm::function_ref<void(const Ast &)> Use)
      : Files(Files), Use(Use) {}

  bool shouldSkipFunctionBody(clang::Decl *D) override {
    const clang::SourceManager &Sources = D->getASTContext().getSourceManager();
    return !Sources.isWrittenInMainFile(Sources.getExpansionLoc(D->getLocation()));
  }
  void HandleTranslationUnit(clang::ASTContext &Context) override { Use(Ast(Context, Files)); }

private:
  const Reach &Files;
  llvm::function_ref<void(const Ast &)> Use;
};

class Action : public clang::ASTFrontendAction {
public:
  explicit Action(std::unique_ptr<Consumer> Only) : Only(std::move(Only)) {}

  std::unique_ptr<clang::ASTConsumer> CreateASTConsumer(clang::CompilerInstance &Compiler,
                                                        StringRef /*File*/) override {
    Compiler.getFrontendOpts().SkipFunctionBodies = true;
    return std::move(Only);
  }

private:
  std::unique_ptr<Consumer> Only;
};

/// The front end's own options: the driver would search the machine for a toolchain. The target is
/// fixed, so that the result is the same on any machine.
std::vector<std::string> commandLine(const Options &Settings) {
  std::vector<std::string> Words = {"hipshift",
                                    "-cc1",
                                    "-fsyntax-only",
                                    "-triple=x86_64-unknown-linux-gnu",
                                    "-aux-triple",
                                    "amdgcn-amd-amdhsa",
                                    "-xhip",
                                    "-fhip-new-launch-api",
                                    "-std=gnu++20",
                                    "-fcxx-exceptions",
                                    "-fexceptions",
                                    "-fdeclspec",
                                    "-nostdsysteminc",
                                    "-nobuiltininc",
                                    "-fno-spell-checking",
                                    "-fno-caret-diagnostics",
                                    "-w",
                                    "-include",
                                    Folder.str() + "prelude"};
  for (const auto &[Name, Value] : Settings.Macros)
    Words.push_back(Value ? fmt::format("-D{}={}", Name, *Value) : "-U" + Name);
  Words.push_back(Folder.str() + virtualName(0));
  return Words;
}

} // namespace

void parseCovering(const Context &File, ArrayRef<Place> Wanted,
                   llvm::function_ref<void(const Ast &)> Use) {
  const std::string Prelude = preludeFor(File);
  const auto Unparsed = unparsedHeaders(File.reach(), Wanted);
  for (const Configuration &Choice : coverAll(Wanted)) {
    const auto Disk = llvm::makeIntrusiveRefCnt<llvm::vfs::InMemoryFileSystem>();
    const auto Add = [&](StringRef Name, StringRef Text) {
      Disk->addFile(Folder + Name, 0, llvm::MemoryBuffer::getMemBufferCopy(Text));
    };
    Add("prelude", Prelude);
    for (const ReachedFile *Reached : File.reach().files())
      Add(virtualName(Reached->Index),
          Choice.textOf(*Reached, File.reach(), Unparsed.contains(Reached)));

    const auto Files =
        llvm::makeIntrusiveRefCnt<clang::FileManager>(clang::FileSystemOptions(), Disk);
    clang::tooling::ToolInvocation Invocation(
        commandLine(File.options()),
        std::make_unique<Action>(std::make_unique<Consumer>(File.reach(), Use)), Files.get());
    clang::IgnoringDiagConsumer Errors;
    Invocation.setDiagnosticConsumer(&Errors);
    Invocation.run();
  }
}

const ReachedFile *Ast::fileOf(clang::FileID Id) const {
  const clang::OptionalFileEntryRef Entry = Context.getSourceManager().getFileEntryRefForID(Id);
  int32_t Index = 0;
  if (!Entry || Entry->getName().drop_front(Folder.size()).getAsInteger(16, Index))
    return nullptr;
  return Files.file(Index);
}

Place Ast::spelling(clang::SourceLocation Location) const {
  if (Location.isInvalid())
    return {};
  const auto [Id, Offset] = Context.getSourceManager().getDecomposedSpellingLoc(Location);
  const ReachedFile *File = fileOf(Id);
  return File ? Place{File, &File->Source->tokenAt(Offset)} : Place();
}

std::pair<const Token *, const Token *> Ast::tokensOf(clang::SourceRange Range) const {
  const clang::CharSourceRange Spelt =
      clang::Lexer::makeFileCharRange(clang::CharSourceRange::getTokenRange(Range),
                                      Context.getSourceManager(), Context.getLangOpts());
  const Place First = spelling(Spelt.getBegin());
  if (First.File != &Files.main() || !*First.At)
    return {};
  const size_t End = Context.getSourceManager().getFileOffset(Spelt.getEnd());
  const Token *Last = First.At;
  while (Last->End < End && Last != &Files.main().Source->tokens().back())
    ++Last;
  return {First.At, Last};
}

bool Ast::isFromPrelude(const clang::Decl &D) const {
  const clang::SourceLocation First = D.getCanonicalDecl()->getLocation();
  return !spelling(Context.getSourceManager().getExpansionLoc(First)).File;
}

bool Ast::isInInstance(const clang::Expr &E) const {
  using namespace clang::ast_matchers;
  return !match(expr(isInTemplateInstantiation()), E, Context).empty();
}

void Ast::limitTo(Scope Where) const {
  const clang::SourceManager &Sources = Context.getSourceManager();
  std::vector<clang::Decl *> Tops;
  for (clang::Decl *D : Context.getTranslationUnitDecl()->decls()) {
    const ReachedFile *File = spelling(Sources.getExpansionLoc(D->getLocation())).File;
    if (File && (Where == Scope::Project || File == &Files.main()))
      Tops.push_back(D);
  }
  Context.setTraversalScope(Tops);
}

} // namespace hipshift
