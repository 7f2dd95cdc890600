// Calls from the device to the host, and back, that nvcc lets pass and Clang refuses.

#include "Analysis/CrossingCalls.h"
#include "Analysis/Namesakes.h"
#include "Rule.h"
#include "Sema/Ast.h"
#include "Syntax/Declarations.h"
#include "Syntax/Ranges.h"

namespace hipshift {
namespace {

using namespace clang;
using namespace ast_matchers;

/// Calls \p Use with each expression in \p S that is evaluated, and the function that it names.
void forEachUse(const Stmt *S, llvm::function_ref<void(const Expr &, const FunctionDecl *)> Use) {
  for (std::vector<const Stmt *> Pending = {S}; !Pending.empty();) {
    const Stmt *Next = Pending.back();
    Pending.pop_back();
    if (!Next || isa<UnaryExprOrTypeTraitExpr, LambdaExpr, CXXNoexceptExpr>(Next))
      continue;
    if (const auto *Call = dyn_cast<CallExpr>(Next))
      Use(*Call, Call->getDirectCallee());
    else if (const auto *Made = dyn_cast<CXXConstructExpr>(Next))
      Use(*Made, Made->getConstructor());
    else if (const auto *Unknown = dyn_cast<RecoveryExpr>(Next))
      Use(*Unknown, nullptr);
    if (const auto *Choice = dyn_cast<IfStmt>(Next);
        Choice && Choice->isConstexpr() && Choice->getCond()->isInstantiationDependent())
      continue;
    Pending.insert(Pending.end(), Next->child_begin(), Next->child_end());
  }
}

/// Where the name of what \p Use calls is written.
SourceLocation nameIn(const Expr &Use) {
  const auto *Call = dyn_cast<CallExpr>(&Use);
  if (Call && !isa<CXXOperatorCallExpr>(Call))
    return Call->getCallee()->IgnoreParenImpCasts()->getExprLoc();
  return Use.getBeginLoc();
}

class WrongSideCall : public Rule {
public:
  Stage stage() const override { return Stage::Conversions; }

  std::vector<Place> triggers(const Context &Ctx) override {
    CrossingCalls Found = findCrossingCalls(Ctx);
    Calls = std::move(Found.Calls);
    return std::move(Found.Triggers);
  }

  void match(const Context &Ctx, const Ast &Tree) override {
    if (Calls.empty())
      return;
    llvm::DenseSet<const FunctionDecl *> Emitted;
    std::vector<const FunctionDecl *> ForDevice;
    Tree.forEach<FunctionDecl>(
        functionDecl(isDefinition(), unless(isImplicit())), [&](const FunctionDecl &F) {
          const Space Where = Tree.spaceOf(F);
          const Place Name = Tree.spelling(F.getLocation());
          if (F.isInvalidDecl() || !F.getBody() || Name.File != &Ctx.main())
            return;
          if (Where == Space::Device)
            ForDevice.push_back(&F);
          if (F.isDependentContext())
            return;
          if (Where == Space::Host && !F.isConstexpr() && !isLambda(F))
            followHostCode(Ctx, Tree, F, Emitted);
          else if (Where == Space::Kernel || (runsOnDevice(Where) && isExported(Tree, F)))
            followDeviceCode(Ctx, Tree, F, *Name.At, Emitted);
        });
    // Clang checks a device function even if nothing uses it, and one for both sides only if used.
    for (const FunctionDecl *F : ForDevice)
      forEachUse(F->getBody(), [&](const Expr &Use, const FunctionDecl *Callee) {
        if (!Emitted.contains(F) && isHostCall(Ctx, Tree, Use, Callee))
          ForBothSides.insert(Tree.tokenAt(F->getLocation()).Text);
      });
  }

  void run(const Context &Ctx, ChangeBuilder &Out) override {
    for (const StringRef Name : ForBothSides)
      for (const ReachedHead &H : namesakes(Ctx, Name))
        if (H.File == &Ctx.main() && Ctx.isCuda(*H.Name) && H.Written == Space::Device)
          Out.insertBefore(startOfSpecifiers(*H.Name), "__host__ ");
    for (const auto &[At, Message] : Errors)
      if (Ctx.isCuda(*At))
        Out.report(Severity::Error, *At, Message);
    for (const auto &[Name, Call] : HostCalls) {
      if (!Ctx.isCuda(*Name))
        continue;
      Out.includes().needSupport("language.h", *Call.first);
      Out.wrap(*Call.first, *Call.second, "HIPSHIFT_ON_HOST(", ")");
      Out.report(Severity::Warning, *Name,
                 fmt::format(
                     "'{}' is a host function, so a kernel that reaches this call now traps, where "
                     "with nvcc its behaviour was undefined; make sure that no kernel reaches it",
                     Name->Text));
    }
  }

private:
  static bool isLambda(const FunctionDecl &F) {
    const auto *Method = dyn_cast<CXXMethodDecl>(&F);
    return Method && Method->getParent()->isLambda();
  }

  static bool isExported(const Ast &Tree, const FunctionDecl &F) {
    return Tree.context().GetGVALinkageForFunction(&F) >= GVA_StrongExternal && !isLambda(F);
  }

  /// The token of the call, if it was worth a parse.
  const Token &suspect(const Ast &Tree, const Expr &Use) const {
    const Token *Name = Tree.spelling(nameIn(Use)).At;
    if (Name->next().is("::") && !Calls.contains(Name))
      Name = &Name->next().next();
    return Calls.contains(Name) ? *Name : Token::none();
  }

  bool isHostCall(const Context &Ctx, const Ast &Tree, const Expr &Use,
                  const FunctionDecl *Callee) const {
    const Token &Name = suspect(Tree, Use);
    if (!Name || isWrapped(Name))
      return false;
    if (!Callee || Tree.isFromPrelude(*Callee))
      return isHostLibraryCall(Name) && namesakes(Ctx, Name.Text).empty();
    return Tree.spaceOf(*Callee->getMostRecentDecl()) == Space::Host && !Callee->isConstexpr() &&
           Callee->isUserProvided() && !isLambda(*Callee) && !mayBeLibraryOverload(Tree, *Callee);
  }

  static bool isWrapped(const Token &Name) {
    for (const Token *Open = &Name.parent(); *Open; Open = &Open->parent())
      if (Open->previous().is("HIPSHIFT_ON_HOST"))
        return true;
    return false;
  }

  /// A project may give the host a function such as `rsqrtf`, which the device has from HIP.
  static bool mayBeLibraryOverload(const Ast &Tree, const FunctionDecl &F) {
    if (!F.getIdentifier() || isa<CXXMethodDecl>(F))
      return false;
    const StringRef Name = F.getName();
    return Name.starts_with("__") || Name.starts_with("make_") || Name.starts_with("atomic") ||
           llvm::is_contained({"min", "max", "rsqrt", "rcbrt", "sincospi", "sinpi", "cospi", "norm",
                               "normcd", "normcdf", "erfinv", "erfcinv", "erfcx", "clock"},
                              Name.substr(0, Name.size() - Name.ends_with("f"))) ||
           Tree.context().Idents.get(("__builtin_" + Name).str()).getBuiltinID();
  }

  void followHostCode(const Context &Ctx, const Ast &Tree, const FunctionDecl &F,
                      llvm::DenseSet<const FunctionDecl *> &Emitted) {
    forEachUse(F.getBody(), [&](const Expr &Use, const FunctionDecl *Callee) {
      const Space Where = Callee ? Tree.spaceOf(*Callee->getMostRecentDecl()) : Space::Unknown;
      if (const Token &At = Tree.tokenAt(nameIn(Use)); Where == Space::Kernel && At)
        followDeviceCode(Ctx, Tree, *Callee, At, Emitted);
      const Token &Name = suspect(Tree, Use);
      if (Where != Space::Device || !Name)
        return;
      const StringRef Called = Tree.spelling(Callee->getLocation()).At->Text;
      if (servesHostToo(Ctx, Called))
        ForBothSides.insert(Called);
      else
        Errors.emplace(&Name, fmt::format("Clang does not let host code call the device function "
                                          "'{}'; mark it `__host__ __device__`",
                                          Called));
    });
  }

  /// Whether the main file has all the functions of that name, and none needs the device.
  static bool servesHostToo(const Context &Ctx, StringRef Name) {
    const ArrayRef<ReachedHead> All = namesakes(Ctx, Name);
    return !All.empty() && llvm::all_of(All, [&](const ReachedHead &H) {
      const auto NeedsDevice = [&](const Token &T) {
        return T.isIdentifier() &&
               (T.Text.starts_with("__") || T.Text.ends_with("Idx") || T.Text.ends_with("Dim") ||
                !Ctx.reach().macros(T.Text).empty() ||
                (T.next().is("(") && &T.parent() != &H.Name->parent()));
      };
      return H.File == &Ctx.main() && H.hasBody() &&
             (H.has({"constexpr"}) ||
              (H.End->next().is("}") &&
               llvm::none_of(upTo(&H.Parameters->match(), H.End), NeedsDevice)));
    });
  }

  /// \p Entry is the last token of the main file on the way to \p F.
  void followDeviceCode(const Context &Ctx, const Ast &Tree, const FunctionDecl &Start,
                        const Token &Entry, llvm::DenseSet<const FunctionDecl *> &Emitted) {
    for (std::vector Pending = {std::pair(&Start, &Entry)}; !Pending.empty();) {
      const FunctionDecl *F = Pending.back().first->getDefinition();
      const Token *Way = Pending.back().second;
      Pending.pop_back();
      if (!F || !Emitted.insert(F).second)
        continue;
      forEachUse(F->getBody(), [&](const Expr &Use, const FunctionDecl *Callee) {
        const Place Name = Tree.spelling(nameIn(Use));
        if (Name.File && Name.File->state(*Name.At).TakenOnDevice == Truth::False)
          return;
        const Token &Here = Name.File == &Ctx.main() ? *Name.At : *Way;
        if (!isHostCall(Ctx, Tree, Use, Callee)) {
          if (Callee)
            Pending.emplace_back(Callee, &Here);
        } else if (Tree.spaceOf(*F) == Space::HostAndDevice) {
          noteHostCall(Ctx, Tree, *F, Use, Here);
        }
      });
    }
  }

  void noteHostCall(const Context &Ctx, const Ast &Tree, const FunctionDecl &In, const Expr &Use,
                    const Token &Here) {
    const Token &Name = suspect(Tree, Use);
    auto [First, Last] = Tree.tokensOf(Use.getSourceRange());
    // The parser does not know the C library, and may have kept only the name.
    if (First && isHostLibraryCall(Name)) {
      First = qualifierOf(Name) ? &qualifierOf(Name) : &Name;
      Last = &Name.next().match();
    }
    // The name calls host code in every instantiation. decltype() cannot hold a lambda.
    const bool IsAlways =
        isHostLibraryCall(Name) || (!namesakes(Ctx, Name.Text).empty() &&
                                    (!In.isTemplateInstantiation() || isPlainCall(Name)));
    if (First && Last->is(")") && IsAlways && !isa<CXXConstructExpr>(Use) &&
        llvm::none_of(through(First, Last),
                      [](const Token &T) { return T.is("{") || T.inDirective(); }))
      HostCalls[&Name] = {First, Last};
    else
      Errors.emplace(
          &Here, fmt::format("device code reaches a call of a host function through '{}' in '{}', "
                             "which Clang rejects; mark that function `__host__ __device__`, or "
                             "put the call under #ifndef __HIP_DEVICE_COMPILE__",
                             Name.Text, In.getNameAsString()));
  }

  llvm::DenseSet<const Token *> Calls;
  std::set<StringRef> ForBothSides;
  std::map<const Token *, Argument> HostCalls;
  std::map<const Token *, std::string> Errors;
};

} // namespace

HIPSHIFT_RULE(WrongSideCall)

} // namespace hipshift
