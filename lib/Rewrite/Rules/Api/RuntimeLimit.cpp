// Reports the values that CUDA accepts or gives at run time, and that ROCm refuses or leaves out.

#include "Rule.h"
#include "Syntax/Declarations.h"
#include "Syntax/Functions.h"
#include "Syntax/Ranges.h"

#include "llvm/ADT/StringSet.h"

namespace hipshift {
namespace {

/// An argument that may be null for cuBLAS's function of any precision, and not for hipBLAS's.
struct RequiredArgument {
  StringRef Function;
  size_t Index;
  StringRef Advice;
};

constexpr RequiredArgument RequiredArguments[] = {
    {"gelsBatched", 10, "pass a device array with one int for each matrix"},
    {"getrsBatched", 6, "factorise with pivoting, and pass the pivots here"},
};

bool isNull(const Argument &Given) {
  return Given.first == Given.second && Given.first->isAny({"NULL", "nullptr", "0"});
}

/// Whether \p T stands for the most blocks that CUDA allows in the first dimension of a grid.
bool isLargestGrid(const Token &T) {
  if (T.Kind == TokenKind::Number)
    return integerValue(T.Text) == INT32_MAX;
  return T.isAny({"INT_MAX", "INT32_MAX"}) ||
         (T.is("maxGridSize") && T.next().is("[") && T.next().next().is("0"));
}

/// The tokens of the first argument between the chevrons that start at \p Open.
ArrayRef<Token> gridOf(const Token &Open) {
  const Token *End = &Open.next();
  while (*End && !End->isAny({",", ">>>", ";"}))
    End = End->next().is("<") && closingAngle(End->next()) ? &closingAngle(End->next()).next()
                                                           : &End->skip();
  return End > &Open && End->is(",") ? upTo(&Open.next(), End) : ArrayRef<Token>();
}

/// The tokens that give the variable at \p Name its value there; none if it is only read.
ArrayRef<Token> valueGivenTo(const Token &Name) {
  const Token &After = Name.next().is(".") ? Name.next().next().next() : Name.next();
  if (After.isAny({"(", "{"}) && Name.previous().is("dim3") && After.match())
    return upTo(&After, &After.match());
  const Token *End = &After;
  while (After.is("=") && *End && !End->isAny({";", ",", ")"}))
    End = End->next().is("<") && closingAngle(End->next()) ? &closingAngle(End->next()).next()
                                                           : &End->skip();
  return End > &After ? upTo(&After, End) : ArrayRef<Token>();
}

class RuntimeLimit : public Rule {
public:
  Stage stage() const override { return Stage::Inspection; }

  void run(const Context &Ctx, ChangeBuilder &Out) override {
    for (const Token *T : Ctx.cudaNames())
      if (T->Text.starts_with("cublas") && T->Row->Hip.starts_with("hipblas"))
        checkArguments(Out, *T);
    checkProperties(Ctx, Out);
    checkBorders(Ctx, Out);
    if (Ctx.source().text().contains("<<<"))
      for (const Token &T : Ctx.source().tokens())
        if (T.is("<<<") && Ctx.isCuda(T))
          checkGrid(Ctx, Out, T);
  }

private:
  static void checkArguments(ChangeBuilder &Out, const Token &Name) {
    for (const auto &[Function, Index, Advice] : RequiredArguments)
      if (const auto Arguments =
              Name.Text.ends_with(Function) ? argumentsOf(Name.next()) : std::nullopt;
          Arguments && Arguments->size() > Index && isNull((*Arguments)[Index]))
        Out.report(Severity::Error, *(*Arguments)[Index].first,
                   fmt::format("'{}' fails if this argument is null; {}", Name.Row->Hip, Advice));
  }

  static void checkProperties(const Context &Ctx, ChangeBuilder &Out) {
    for (const Token &T : each(Ctx.source().usesOfAny(
             {"unifiedAddressing", "maxTexture2DLinear", "maxTexture2DGather", "maxTexture3DAlt",
              "maxTextureCubemap", "maxTextureCubemapLayered"}))) {
      if (!isMemberAccess(T) || !Ctx.isCuda(T) || calleeAround(T).Text.contains("print") ||
          !Ctx.reach().anyUse({"cudaDeviceProp"}))
        continue;
      Out.report(
          Severity::Warning, T,
          T.Text.contains("Cubemap")
              ? fmt::format("HIP leaves '{}' at 0, as it has no cube maps; do not take a size from "
                            "this property",
                            T.Text)
              : fmt::format("HIP may leave '{}' at 0 even on a GPU that has the feature; query it "
                            "with cudaDeviceGetAttribute in the CUDA source instead",
                            T.Text));
    }
  }

  static void checkBorders(const Context &Ctx, ChangeBuilder &Out) {
    for (const Token &T : each(Ctx.source().uses("borderColor"))) {
      const Token &Sign = T.next().skip(), &Value = Sign.next();
      const bool IsZero = Value.Kind == TokenKind::Number && Value.next().is(";") &&
                          Value.Text.find_first_not_of("0.fF") == StringRef::npos;
      if (isMemberAccess(T) && T.next().is("[") && Sign.is("=") && !IsZero && Ctx.isCuda(T) &&
          Ctx.reach().anyUse({"cudaTextureDesc", "CUDA_TEXTURE_DESC"}))
        return Out.report(Severity::Warning, T,
                          "ROCm ignores a texture's border colour, so reads outside the texture "
                          "give zero; test the coordinates in the kernel");
    }
  }

  /// Follows the variables of the grid to the values that the function has given them.
  void checkGrid(const Context &Ctx, ChangeBuilder &Out, const Token &Launch) {
    const Function &Around = functionAround(Ctx.source(), Launch);
    if (std::exchange(LastBody, Around.Body) != Around.Body)
      Followed.clear();
    std::vector<ArrayRef<Token>> Values = {gridOf(Launch)};
    while (!Values.empty()) {
      const ArrayRef<Token> Value = Values.back();
      Values.pop_back();
      for (const Token &T : Value) {
        if (isLargestGrid(T) && Ctx.isCuda(T))
          Out.report(Severity::Warning, T,
                     "on AMD GPUs a launch fails if the grid size times the block size reaches "
                     "2^32 in any dimension; cap the grid at 0xffffffff divided by the block size");
        if (Around && T.isIdentifier() && !isMemberAccess(T) && Followed.insert(T.Text).second)
          for (const Token *Use : Around.within(Ctx.source().uses(T.Text)))
            Values.push_back(valueGivenTo(*Use));
      }
    }
  }

  const Token *LastBody = nullptr;
  llvm::StringSet<> Followed; ///< the names in that function's body
};

} // namespace

HIPSHIFT_RULE(RuntimeLimit)

} // namespace hipshift
