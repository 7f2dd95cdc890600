// Lists every component in the braces of a float4 or its kin, which are classes in HIP.

#include "Ast.h"
#include "Declarations.h"
#include "Functions.h"
#include "Rule.h"
#include "TypeNames.h"

namespace hipshift {
namespace {

using namespace clang;

/// A word that stands in the body of a class.
struct Member {
  const Token *At;
  HashedWord Type, Class;
};

std::vector<Member> membersIn(const SourceFile &File) {
  std::vector<Member> Found;
  for (const Token &Brace : each(File.braces())) {
    const Token &Keyword = Brace.previous().is(")") ? Token::none() : keywordOfBrace(Brace);
    if (!isTagKeyword(Keyword) || !Brace.match())
      continue;
    for (const Token *T = &Brace + 1; T < &Brace.match();
         T = (T->ToMatch > 0 ? &T->match() : T) + 1)
      if (T->isIdentifier() && &T->parent() == &Brace)
        for (const Token *Name : {&Keyword.next(), &Brace.skip()})
          if (Name->isIdentifier())
            Found.push_back({T, File.wordOf(*T), File.wordOf(*Name)});
  }
  llvm::stable_sort(Found, [](const Member &A, const Member &B) { return A.At < B.At; });
  return Found;
}

class VectorInitialiser : public Rule {
public:
  std::vector<Place> triggers(Context &File) override {
    std::vector<Place> Places;
    for (const Token &T : each(File.source().braces()))
      if (!T.next().is("}") && opensInitialiser(T) && !opensInitialiser(T.parent()) &&
          File.isOpen(T))
        Places.push_back({&File.main(), &T});
    IsWanted = !Places.empty() && File.options().Lang != Language::C && mentionsVectors(File);
    return IsWanted ? Places : std::vector<Place>();
  }

  void match(Context & /*File*/, const Ast &Tree) override {
    if (!IsWanted)
      return;
    using namespace ast_matchers;
    Tree.forEach(Ast::Scope::MainFile, initListExpr().bind("it"), [&](const BoundNodes &Nodes) {
      const auto *List = Nodes.getNodeAs<InitListExpr>("it");
      if (const RecordDecl *Type = List->isSemanticForm() && !List->getType().isNull()
                                       ? List->getType()->getAsRecordDecl()
                                       : nullptr;
          Type && Tree.isFromPrelude(*Type) && !Type->field_empty() &&
          Type->field_begin()->getName() == "x")
        note(Tree, *List);
    });
  }

  void run(Context &File) override {
    for (const Token &T : each(File.source().braces()))
      if (T.next().is("}") && T.previous().is("=") && File.isCuda(T))
        nameTypeOfZeros(File, T);
    for (const auto &[First, Found] : Lists) {
      if (!File.isCuda(*First))
        continue;
      // One `{0}` may serve a template's numbers and its vectors.
      if (Found.HasBraces && First == Found.Last && integerValue(First->Text) == 0) {
        File.replace(*First, "");
        continue;
      }
      for (const auto &[Value, Skipped] : Found.Values) {
        const Token &Start =
            Value->previous().is("=") ? Value->previous().previous().previous() : *Value;
        const std::string Text =
            (Value == First && !Found.HasBraces ? "{" : "") + repeated("0, ", Skipped);
        if (&Start != Value || !Text.empty())
          File.replace({Start.Offset, Value->Offset}, Text);
      }
      File.insertAfter(*Found.Last, repeated(", 0", Found.Missing) + (Found.HasBraces ? "" : "}"));
    }
  }

private:
  struct Components {
    std::vector<std::pair<const Token *, unsigned>>
        Values; ///< each with the number left out before it
    const Token *Last = nullptr;
    unsigned Missing = 0;
    bool HasBraces = false;
  };

  /// HIP's pair of halves has several assignments that empty braces would fit.
  static void nameTypeOfZeros(Context &File, const Token &Brace) {
    const Token &Name = variableEndingAt(Brace.previous().previous());
    if (!Name.previous().isIdentifier() && !Name.previous().is(",") &&
        declaredType(File, Name).isAny({"half2", "__half2"}))
      File.insertBefore(Brace, "__half2");
  }

  static std::string repeated(StringRef Text, unsigned Count) {
    return Count ? Text.str() + repeated(Text, Count - 1) : "";
  }

  /// The file names a vector type, an alias of one, or a type that holds one.
  static bool mentionsVectors(const Context &File) {
    WordSet Names = namesOfVectors(File);
    if (Names.empty())
      return false;
    const auto IsNamed = [&] {
      return llvm::any_of(File.source().words(), [&](HashedWord W) { return Names.contains(W); });
    };
    if (IsNamed())
      return true;
    for (const ReachedFile *In : File.reach().files())
      for (const Member &Each : In->Source->derived<membersIn>())
        if (Names.contains(Each.Type) && isPorted(*In, *Each.At))
          Names.insert(Each.Class);
    return IsNamed();
  }

  void note(const Ast &Tree, const InitListExpr &List) {
    Components Found;
    bool HasDesignators = false;
    for (const Expr *Value : List.inits()) {
      if (!Value || isa<ImplicitValueInitExpr>(Value)) {
        ++Found.Missing;
        continue;
      }
      const auto [First, Last] = Tree.tokensOf(Value->getSourceRange());
      if (!First || Value->getType()->isRecordType() || (Found.Last && First <= Found.Last))
        return;
      HasDesignators |= First->previous().is("=");
      Found.Values.emplace_back(First, std::exchange(Found.Missing, 0));
      Found.Last = Last;
    }
    if (Found.Values.empty())
      return;
    const Token *First = Found.Values.front().first;
    Found.HasBraces =
        List.getSyntacticForm() && Tree.spelling(List.getLBraceLoc()).At == &First->parent();
    if (opensInitialiser(First->parent()) && (Found.HasBraces || !HasDesignators) &&
        (Found.Missing || HasDesignators || !Found.HasBraces))
      Lists.emplace(First, std::move(Found));
  }

  std::map<const Token *, Components> Lists;
  bool IsWanted = false;
};

} // namespace

HIPSHIFT_RULE(VectorInitialiser)

} // namespace hipshift
