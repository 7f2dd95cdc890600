// Calls whose arguments HIP's function does not take as they are.

#include "Declarations.h"
#include "Ranges.h"
#include "Rule.h"

#include "llvm/ADT/StringExtras.h"

namespace hipshift {
namespace {

/// How many more arguments there are than it seems, because a macro stands for several.
size_t countHidden(const Context &File, ArrayRef<Argument> Arguments) {
  size_t Count = 0;
  for (const Argument &Given : Arguments) {
    const ArrayRef<ReachedMacro> Macros = File.reach().macros(Given.first->Text);
    if (!Macros.empty())
      Count += llvm::count_if(Macros.back().Definition->Body,
                              [](const Token &T) { return T.is(",") && !T.parent(); });
  }
  return Count;
}

/// `fitted=N`: the row's edits need a call with N arguments written out, and this use is not one.
/// Only casts can be made without seeing the arguments.
void fitAnyCall(Context &File, const Token &Name) {
  const Mapping &Row = *Name.Row;
  const bool OnlyCasts = llvm::all_of(llvm::split(Row.Traits, ' '), [](StringRef Trait) {
    return Trait.starts_with("cast") || Trait.starts_with("fitted") || Trait.starts_with("legacy");
  });
  const Macro *Around = File.source().macroOf(Name);
  const bool IsCalled = Name.next().is("(") || (Around && Around->Body.size() == 1);
  if (!OnlyCasts || !IsCalled || File.options().Lang == Language::C)
    return File.report(
        Severity::Error, Name,
        fmt::format("'{}' takes other arguments than '{}', which can be fitted only in a "
                    "call that has them all written out; write one, or port without --roc",
                    Row.Hip, Row.Cuda));
  File.includes().needSupport("casting.h", Name);
  File.replace(Name, fmt::format("hipshift::casting({})", Row.Hip));
}

/// One call, and the traits of its function's row that bear on it.
class Call {
public:
  Call(Context &File, const Token &Name, std::vector<Argument> Arguments)
      : File(File), Name(Name), Row(*Name.Row), Arguments(std::move(Arguments)),
        Hidden(countHidden(File, this->Arguments)) {}

  void fit() {
    if (Row.lists("legacy", count()))
      return fitLegacy();
    if (Row.has("fitted") && (Hidden || !Row.lists("fitted", count())) &&
        !Row.lists("misfit", count()))
      return fitAnyCall(File, Name);
    dropSpare();
    castUntyped("kernel", "const void *");
    castUntyped("out-pointer", "void **");
    const bool Misfits = Row.lists("misfit", count()) ||
                         (Row.lists("mixed", count()) && mayBeNewerShape()) ||
                         (File.options().Lang == Language::C && Row.lists("c-misfit", count()));
    if (Row.adapter() && canAdapt(Row.has("c-adapter")) &&
        (Misfits || needsAdapterForValue() || (count().empty() && !Row.has("c-adapter"))))
      return adapt();
    if (Misfits)
      return refuse(Row.Advice);
    if (Hidden)
      return fitUnseen();
    // Edits at one place stay in the order of their making.
    reshape(/*AtEnd=*/false);
    convertArguments();
    reshape(/*AtEnd=*/true);
    convertResult();
  }

private:
  /// Empty if a macro's arguments are passed on.
  std::string count() const {
    const bool IsKnown =
        Arguments.empty() || !Arguments.back().second->isAny({"__VA_ARGS__", "..."});
    return IsKnown ? std::to_string(Arguments.size() + Hidden) : "";
  }

  /// The argument at the position that \p Trait gives, from 1.
  const Argument *argumentOf(StringRef Trait) const {
    const size_t Position = integerValue(Row.trait(Trait).value_or("")).value_or(0);
    return Hidden || Position == 0 || Position > Arguments.size() ? nullptr
                                                                  : &Arguments[Position - 1];
  }

  bool canAdapt(bool ServesC) const { return ServesC || File.options().Lang != Language::C; }

  void refuse(StringRef Advice) {
    File.report(Severity::Error, Name,
                withAdvice(fmt::format("'{}' does not take these {}", Row.Hip,
                                       counted(Arguments.size() + Hidden, "argument")),
                           Advice));
  }

  void adapt() {
    File.replace(Name, File.useAdapter(Row, Name));
    if (!Row.Advice.empty())
      File.report(Severity::Warning, Name, Row.Advice.str());
  }

  void fitLegacy() {
    if (File.tables().choice().Roc)
      return refuse(
          "rocBLAS has only the calls of cublas_v2.h, which take a handle; port without --roc");
    if (!canAdapt(false))
      return refuse("hipBLAS has only the calls of cublas_v2.h, which take a handle");
    File.includes().needSupport("blas_legacy.h", Name);
    File.replace(Name, fmt::format("hipshift::legacyBlas({})", Row.Hip));
  }

  /// Arguments that a macro holds cannot be edited one by one.
  void fitUnseen() {
    const auto Has = [&](StringRef Start) {
      return llvm::any_of(llvm::split(Row.Traits, ' '),
                          [&](StringRef Trait) { return Trait.starts_with(Start); });
    };
    if (Has("wrap") || Has("kernel") || Has("out-pointer") || Row.has("shape" + count()) ||
        (Has("cast") && !canAdapt(false))) {
      File.report(Severity::Warning, Name,
                  fmt::format("'{}' takes other arguments than '{}', and those that a macro holds "
                              "cannot be fitted; write them out before the port",
                              Row.Hip, Row.Cuda));
    } else if (Has("cast")) {
      File.includes().needSupport("casting.h", Name);
      File.replace(Name, fmt::format("hipshift::casting({})", Row.Hip));
    }
  }

  /// `spare5=4`: of five arguments, the fourth is one that HIP lacks, and can go if it is null.
  void dropSpare() {
    const Argument *Spare = argumentOf("spare" + count());
    if (!Spare || Spare->first != Spare->second || Spare == &Arguments.front())
      return;
    // Where an older shape has as many arguments, a 0 there is a number.
    const Token &Value = *Spare->first;
    if (!Value.isAny({"NULL", "nullptr"}) && !(Value.is("0") && Row.lists("misfit", count())))
      return;
    const bool IsLast = Spare == &Arguments.back();
    File.remove(IsLast ? Value.previous() : Value, IsLast ? Value : Value.next());
    Arguments.erase(Arguments.begin() + (Spare - Arguments.data()));
    HasDropped = true;
  }

  /// CUDA has a template here, and HIP takes only the untyped pointer.
  void castUntyped(StringRef Trait, StringRef Type) {
    const Argument *Given = argumentOf(Trait);
    if (!Given)
      return;
    const Token &First = *Given->first;
    const Token &Inner = First.is("reinterpret_cast") ? First.next().next() : First.next();
    if (!First.isAny({"(", "reinterpret_cast"}) || !(Inner.is("void") || Inner.next().is("void")))
      cast(*Given, Type.str());
  }

  void cast(Argument Given, const std::string &Type) {
    const auto [First, Last] = Given;
    if (First->is("__VA_ARGS__") || (First == Last && First->isAny({"NULL", "nullptr"})))
      return;
    // A macro's parameter may stand for any expression.
    const Macro *Around = File.source().macroOf(*First);
    bool NeedsBrackets = Around && First == Last && Around->hasParameter(First->Text);
    for (const Token *T = First; *T && T < Last; T = &T->skip())
      NeedsBrackets |= T->isAny({"?", "+", "-", "|"});
    File.insertBefore(*First, fmt::format("({}){}", Type, NeedsBrackets ? "(" : ""));
    if (NeedsBrackets)
      File.insertAfter(*Last, ")");
  }

  void convertArguments() {
    for (const auto &[Index, Given] : llvm::enumerate(Arguments)) {
      if (const std::optional<StringRef> Type = Row.trait(fmt::format("cast{}", Index + 1)))
        cast(Given, llvm::join(llvm::to_vector(llvm::split(*Type, '~')), " "));
      if (const std::optional<Adapter> Wrapper = Row.adapter(fmt::format("wrap{}", Index + 1)))
        wrap(Given, Index, *Wrapper);
      if (const std::optional<Adapter> Converter = Row.adapter(fmt::format("convert{}", Index + 1)))
        convert(Given, *Converter);
    }
  }

  /// A constant's row tells what it becomes, in a trait with the converter's name.
  void convert(Argument Given, Adapter Converter) {
    const Mapping *Constant = Given.first == Given.second ? File.cudaRow(*Given.first) : nullptr;
    if (!Constant || Constant->Kind != NameKind::Enumerator || !Constant->isPortable())
      return passThrough(Converter, *Given.first, *Given.second);
    if (const std::optional<StringRef> Value = Constant->trait(Converter.Name))
      return File.replace(*Given.first, Value->str());
    File.report(Severity::Error, *Given.first,
                fmt::format("'{}' has no type for '{}'", Row.Hip, Constant->Cuda));
  }

  void convertResult() {
    const Token &Before = Name.previous();
    if (const std::optional<Adapter> Converter = Row.adapter("result"))
      passThrough(*Converter, Before.is("::") ? Before : Name, Name.next().match());
  }

  void passThrough(Adapter Function, const Token &First, const Token &Last) {
    File.includes().needSupport(Function.Header, Name);
    File.insertBefore(First,
                      fmt::format("hipshift{}{}(", File.mayBeC() ? "_" : "::", Function.Name));
    File.insertAfter(Last, ")");
  }

  /// A constant of the type that the newest CUDA takes here needs no wrapper.
  void wrap(Argument Given, size_t Index, Adapter Wrapper) {
    const Mapping *Constant = Given.first == Given.second ? File.cudaRow(*Given.first) : nullptr;
    const StringRef Wanted = Row.parameter(Index);
    if (Constant && Constant->enumType() == Wanted)
      return;
    if (!canAdapt(false))
      return Constant || Wanted.ends_with("*") ? refuse(Row.Advice) : void();
    File.includes().needSupport(Wrapper.Header, Name);
    File.insertBefore(*Given.first, fmt::format("hipshift::{}(", Wrapper.Name));
    File.insertAfter(*Given.second, ")");
  }

  /// `plain=2`: HIP's function serves only for the constants of argument 2 that HIP has.
  bool needsAdapterForValue() const {
    const Argument *Given = argumentOf("plain");
    if (!Given)
      return false;
    const Token &Value = *Given->second;
    const bool IsOneName = Given->first == &Value || Value.previous().is("::");
    if (IsOneName && Value.Row && Value.Row->Hip == "hipDeviceAttributeWarpSize" &&
        File.options().Written == Dialect::Hipify && File.isHipFile())
      return false;
    return !IsOneName || !(Value.Row ? !Value.Row->adapter() : looksLikeHipName(Value.Text));
  }

  /// `shape2=hipF+0`: with two arguments, call hipF and add a 0. `+0@1` makes it the first.
  void reshape(bool AtEnd) {
    std::optional<StringRef> Shape = Row.trait("shape" + count());
    if (!Shape && File.mayBeC())
      Shape = Row.trait("c-shape" + count());
    if (!Shape)
      return;
    const auto [Callee, Added] = Shape->split('+');
    if (AtEnd)
      File.replace(Name, (Callee.empty() ? Row.Hip : Callee).str());
    for (const StringRef Addition : llvm::split(Added, '+')) {
      const auto [Value, Position] = Addition.split('@');
      if (const std::optional<int64_t> Index = integerValue(Position); Index && !AtEnd)
        File.insertBefore(*Arguments[*Index - 1].first, Value.str() + ", ");
      else if (!Index && AtEnd && !Value.empty())
        File.insertBefore(Name.next().match(), ", " + Value.str());
    }
  }

  /// Two CUDA releases take this many arguments, and HIP takes only those of the older.
  bool mayBeNewerShape() const {
    const std::optional<StringRef> Type = Row.trait("when");
    if (!Type || HasDropped)
      return !HasDropped;
    const Mapping *Counterpart = File.tables().name("cuda" + Type->drop_front(3).str());
    const auto Hints = [&](const Token &T) {
      return Type->ends_with("Location") && (T.is("{") || T.Text.contains("ocation"));
    };
    return llvm::any_of(upTo(&Name.next(), &Name.next().match()), Hints) ||
           llvm::any_of(File.reach().files(), [&](const ReachedFile *Reached) {
             return llvm::any_of(Reached->Source->tableNames(), [&](const Token *T) {
               return T->Row == Counterpart || T->Row->Hip == *Type;
             });
           });
  }

  Context &File;
  const Token &Name;
  const Mapping &Row;
  std::vector<Argument> Arguments;
  size_t Hidden;
  bool HasDropped = false;
};

class CallShape : public Rule {
public:
  void run(Context &File) override {
    for (const Token *Name : File.cudaNames()) {
      const Mapping &Row = *Name->Row;
      if (Row.Kind != NameKind::Function || Row.Hip.empty() || Row.Traits.empty() ||
          Name->previous().isAny({"define", "undef"}) || isTestedForDefinition(*Name) ||
          isPrototype(File, *Name))
        continue;
      if (auto Arguments = argumentsOf(Name->next()))
        Call(File, *Name, std::move(*Arguments)).fit();
      else if (Row.has("fitted"))
        fitAnyCall(File, *Name);
      else if (Row.has("unlike") && !Name->next().is("<"))
        File.report(Severity::Warning, *Name,
                    fmt::format("'{}' takes other arguments than '{}', and this is not a call "
                                "whose arguments could be fitted",
                                Row.Hip, Row.Cuda));
    }
  }

private:
  static bool isPrototype(const Context &File, const Token &Name) {
    const std::optional<Declaration> D = declarationAt(File.source(), Name);
    return D && D->IsSure;
  }
};

} // namespace

HIPSHIFT_RULE(CallShape)

} // namespace hipshift
