// Reports the local arrays that do not fit a thread's stack on AMD GPUs.

#include "Analysis/DeviceCode.h"
#include "Rule.h"
#include "Sema/Ast.h"
#include "Syntax/Declarations.h"
#include "Syntax/Ranges.h"

namespace hipshift {
namespace {

using namespace clang;
using namespace ast_matchers;

/// Clang's limit for gfx90a, the lowest of the supported GPUs. nvcc allows 512 KiB.
constexpr int64_t MostBytes = 131056;
constexpr double FewestElements = 4096;

/// A rough guess at a size: the product of its numbers, and of those that its names stand for.
double productOf(const Context &Ctx, ArrayRef<Token> Size, unsigned Depth = 0) {
  double Product = 1;
  for (const Token &T : Size.take_front(Depth < 4 ? 16 : 0)) {
    double Factor = 1;
    if (const MacroValue Number = integerValue(T.Text))
      Factor = T.previous().is("<<") ? std::exp2(*Number) : std::max<double>(*Number, 1);
    for (const ReachedMacro &M :
         T.isIdentifier() ? Ctx.reach().macros(T.Text) : ArrayRef<ReachedMacro>())
      Factor = std::max(Factor, productOf(Ctx, M.Definition->Body, Depth + 1));
    if (T.isIdentifier() && !Depth && Ctx.reach().macros(T.Text).empty())
      Ctx.reach().anyUse({T.Text}, [&](Place Use) {
        const Token &Sign = Use.At->next();
        if (Sign.is("=") && startOfStatement(Sign).isAny({"const", "constexpr", "static"}))
          Factor = productOf(Ctx, upTo(&Sign, &endOfStatement(Sign)), Depth + 1);
        return Sign.is("=");
      });
    if (T.previous().is("/"))
      Product /= Factor;
    else if (!T.previous().isAny({"+", "-"}))
      Product *= Factor;
  }
  return Product;
}

class HugeFrame : public Rule {
public:
  Stage stage() const override { return Stage::Inspection; }

  std::vector<Place> triggers(const Context &Ctx) override {
    for (const Function &F : deviceFunctions(Ctx)) {
      for (const Token &T : F.tokens()) {
        if (!T.isIdentifier() || !T.next().is("[") || !T.previous().isIdentifier() ||
            !isSurelyDeclared(Ctx.source(), T) ||
            llvm::any_of(upTo(&startOfStatement(T), &T), [&](const Token &Word) {
              return Word.isAny({"static", "extern"}) || Ctx.reach().standsFor(Word, "__shared__");
            }))
          continue;
        double Elements = 1;
        for (const Token *Open = &T.next(); Open->is("["); Open = &Open->skip())
          Elements *= productOf(Ctx, upTo(&Open->next(), &Open->match()));
        if (Elements >= FewestElements)
          Arrays.push_back(&T);
      }
    }
    return Ctx.places(Arrays);
  }

  void match(const Context &Ctx, const Ast &Tree) override {
    if (Arrays.empty())
      return;
    llvm::DenseMap<const DeclContext *, int64_t> Frames;
    Tree.forEach<VarDecl>(varDecl(hasLocalStorage()), [&](const VarDecl &Array) {
      const Token &Name = Tree.tokenAt(Array.getLocation());
      if (!llvm::is_contained(Arrays, &Name) || Array.isInvalidDecl() ||
          !isKnown(Array.getType()) || !Array.getType()->isConstantSizeType() ||
          !Array.isReferenced() || Array.getType().isConstant(Tree.context()) ||
          Tree.hasErrorAround(Name))
        return;
      int64_t &Bytes = Frames[Array.getDeclContext()];
      Bytes += Tree.context().getTypeSizeInChars(Array.getType()).getQuantity();
      if (Bytes > MostBytes)
        TooLarge.try_emplace(functionAround(Ctx.source(), Name).Body, &Name, Bytes);
    });
  }

  void run(const Context &Ctx, ChangeBuilder &Out) override {
    for (const auto &[Name, Bytes] : llvm::make_second_range(TooLarge))
      if (Ctx.isCuda(*Name))
        Out.report(
            Severity::Error, *Name,
            fmt::format("with this array the function needs {} KiB of stack, and AMD's Instinct "
                        "GPUs give a thread less than 128 KiB; move the array to global memory",
                        Bytes / 1024));
  }

private:
  TokenList Arrays;
  std::map<const Token *, std::pair<const Token *, int64_t>> TooLarge; ///< by the function's body
};

} // namespace

HIPSHIFT_RULE(HugeFrame)

} // namespace hipshift
