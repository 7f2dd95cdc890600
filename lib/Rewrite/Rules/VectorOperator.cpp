// Keeps the project's operators on float2 and its kin in force, where HIP has some too.

#include "Declarations.h"
#include "Functions.h"
#include "Ranges.h"
#include "Rule.h"
#include "TypeNames.h"

namespace hipshift {
namespace {

/// The word for a parameter's type, unless it is a pointer.
const Token &typeOf(const Argument &Parameter) {
  const Token *T = Parameter.first;
  while (T->isAny({"const", "volatile", "struct", "::"}))
    T = &T->next();
  return T->next().isAny({"*", "::", "<"}) ? Token::none() : *T;
}

/// `struct float3 {`, where no #if makes it a stand-in for CUDA's.
TokenList ownVectorsIn(const SourceFile &File) {
  const auto AsksForGpu = [](const Token &T) {
    return T.Row || llvm::any_of(ArrayRef<StringRef>{"CUDA", "DEVICE", "GPU", "HIP", "NVCC"},
                                 [&](StringRef Word) { return T.Text.contains_insensitive(Word); });
  };
  TokenList Names = File.usesIf(isVectorName);
  llvm::erase_if(Names, [&](const Token *T) {
    if (!T->next().is("{") || !isTagKeyword(keywordOfBrace(T->next())) || T->previous().is(":"))
      return true;
    const ArrayRef<Branch> Branches = File.branches();
    for (uint32_t I = T->Branch; I; I = Branches[I].Parent)
      if (!Branches[I].IsOnceGuard &&
          llvm::any_of(Branches[Branches[I].First].Open->operands(), AsksForGpu))
        return true;
    return false;
  });
  return Names;
}

/// Much code for the CPU has a float3 of its own.
WordSet cudaVectors(const Context &File) {
  WordSet Names = namesOfVectors(File);
  const Language Lang = File.options().Lang;
  if (Names.empty() || Lang == Language::Cuda || Lang == Language::CudaHeader ||
      File.reach().anyInclude([](const ReachedFile &From, const Include &I) {
        return isHipHeader(From.portedHeader(I));
      }))
    return Names;
  for (const HashedWord Own :
       namesOfTypes(File, [](const SourceFile &In) { return In.derived<ownVectorsIn>(); }))
    Names.erase(Own);
  return Names;
}

class VectorOperator : public Rule {
public:
  void run(Context &File) override {
    for (const Token &T : each(File.source().uses("operator"))) {
      if (!File.isCuda(T) || T.previous().isAny({".", "->"}))
        continue;
      if (const auto Parameters = argumentsOf(T.next().next()); Parameters && !Parameters->empty())
        check(File, T, *Parameters);
    }
  }

private:
  void check(Context &File, const Token &Keyword, ArrayRef<Argument> Parameters) {
    if (!Vectors)
      Vectors = cudaVectors(File);
    const Macro *Around = File.source().macroOf(Keyword);
    const auto IsOpenToAny = [&](const Token &T) { return Around && Around->hasParameter(T.Text); };
    const auto IsVector = [&](const Token &T) {
      return Vectors->has(T.Text) ||
             (!Vectors->empty() && (IsOpenToAny(T) || (Around && T.next().is("##"))));
    };
    const Token &Sign = Keyword.next(), &Left = typeOf(Parameters.front()),
                &Right = typeOf(Parameters.back());
    const Token &First = startOfDeclaration(Keyword);
    const bool IsMember =
        isTagKeyword(keywordOfBrace(Keyword.parent())) && Keyword.parent().is("{");
    const auto Says = [&](StringRef Word) {
      return llvm::any_of(upTo(&First, &Keyword), [&](const Token &T) { return T.is(Word); });
    };
    if ((IsMember && !Says("friend")) || Keyword.previous().is("::") || Says("HIPSHIFT_PREFER") ||
        Says("return") || &First == &Keyword || (!IsVector(Left) && !IsVector(Right)))
      return;

    const bool Assigns = Sign.Text.ends_with("=") && !Sign.isAny({"==", "!=", "<=", ">=", "="});
    const bool IsOnTwo = Parameters.size() == 2 && IsVector(Left) && IsVector(Right);
    // HIP's other operators are templates, which give way to the project's plain functions.
    if (Sign.isAny({"++", "--"}) || Says("template") ||
        (IsOnTwo && (Assigns || Sign.isAny({"*", "/"}) || IsOpenToAny(Sign))))
      prefer(File, Keyword);
  }

  static void prefer(Context &File, const Token &Keyword) {
    File.includes().needSupport("prefer.h", Keyword);
    File.insertBefore(startOfSpecifiers(Keyword), "HIPSHIFT_PREFER ");
  }

  std::optional<WordSet> Vectors;
};

} // namespace

HIPSHIFT_RULE(VectorOperator)

} // namespace hipshift
