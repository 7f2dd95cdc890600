// Calls whose arguments HIP's function does not take as they are.

#include "Analysis/Corrections.h"
#include "Rule.h"
#include "Syntax/Declarations.h"

#include "llvm/ADT/StringExtras.h"

namespace hipshift {
namespace {

/// How many more arguments there are than it seems, because a macro stands for several.
size_t countHidden(const Context &Ctx, ArrayRef<Argument> Arguments) {
  size_t Count = 0;
  for (const Argument &Given : Arguments) {
    const ArrayRef<ReachedMacro> Macros = Ctx.reach().macros(Given.first->Text);
    if (!Macros.empty())
      Count += llvm::count_if(Macros.back().Definition->Body,
                              [](const Token &T) { return T.is(",") && !T.parent(); });
  }
  return Count;
}

using Conversion = ArgumentConversion::Kind;

bool hasConversion(const CallTraits &Traits, Conversion How) {
  return llvm::is_contained(
      llvm::map_range(Traits.Conversions, std::mem_fn(&ArgumentConversion::How)), How);
}

/// The row's edits need a call with its arguments written out, and this use is not one. Only casts
/// can be made without seeing the arguments.
void fitAnyCall(const Context &Ctx, ChangeBuilder &Out, const Token &Name) {
  const Mapping &Row = *Name.Row;
  const CallTraits &Traits = Row.call();
  const bool OnlyCasts = !hasConversion(Traits, Conversion::Wrap) &&
                         !hasConversion(Traits, Conversion::Convert) && !Traits.ResultConversion &&
                         Traits.Forms.empty() && Traits.Rejected.empty();
  const Macro *Around = Ctx.source().macroOf(Name);
  const bool IsCalled = Name.next().is("(") || (Around && Around->Body.size() == 1);
  if (!OnlyCasts || !IsCalled || Ctx.options().Lang == Language::C)
    return Out.report(
        Severity::Error, Name,
        fmt::format(
            "'{}' takes other arguments than '{}', and hipshift can adapt only a direct call with "
            "every argument written out; write such a call here, or port without --roc",
            Row.Hip, Row.Cuda));
  Out.includes().needSupport("casting.h", Name);
  Out.replace(Name, fmt::format("hipshift::casting({})", Row.Hip));
}

/// The token after \p Name, and after any template arguments that can go. Those of the runtime's
/// templates follow from the call's own, and most of HIP's functions take none.
const Token &openingOfCall(const Token &Name) {
  const Mapping &Row = *Name.Row;
  const bool MayDrop = Name.next().is("<") && Row.Kind == NameKind::Function && !Row.Hip.empty() &&
                       Row.Library == "Runtime API" && !Name.is("cudaCreateChannelDesc") &&
                       !Name.previous().is("template");
  const Token &Open = MayDrop ? closingAngle(Name.next()).next() : Token::none();
  return Open.is("(") && Open.previous().is(">") ? Open : Name.next();
}

bool needsFitting(const Mapping &Row) {
  return &Row.call() != &SameCall || (Row.adapter() && !Row.traits().CorrectsHip);
}

/// The last token of the argument that is a device's number in one CUDA release and a location in
/// the next; none if the call has no such argument.
const Token &locationArgument(const Token &Name, ArrayRef<Argument> Arguments) {
  for (const auto &[Index, Given] : llvm::enumerate(Arguments))
    if (Name.Row->call().Ambiguous.contains(Arguments.size()) &&
        Name.Row->parameter(Index).ends_with("emLocation"))
      return *Given.second;
  return Token::none();
}

bool namesNewerType(const Context &Ctx, const CallTraits &Traits) {
  const Mapping *Counterpart = Ctx.tables().name("cuda" + Traits.NewerType.drop_front(3).str());
  return llvm::any_of(Ctx.reach().files(), [&](const ReachedFile *Reached) {
    return llvm::any_of(Reached->Source->tableNames(), [&](const Token *T) {
      return T->Row == Counterpart || T->Row->Hip == Traits.NewerType;
    });
  });
}

/// One call, and the traits of its function's row that bear on it.
class Call {
public:
  Call(const Context &Ctx, ChangeBuilder &Out, const Token &Name, std::vector<Argument> Arguments)
      : Ctx(Ctx), Out(Out), Name(Name), Row(*Name.Row), Traits(Row.call()),
        Arguments(std::move(Arguments)), Hidden(countHidden(Ctx, this->Arguments)) {}

  void fit() {
    if (Traits.Legacy.contains(count()))
      return fitLegacy();
    if (!Traits.Fitted.empty() && (Hidden || !Traits.Fitted.contains(count())) &&
        !Traits.Rejected.contains(count()))
      return fitAnyCall(Ctx, Out, Name);
    dropSpare();
    castUntyped(Traits.KernelPosition, "const void *");
    castUntyped(Traits.OutPointerPosition, "void **");
    const bool IsRejected =
        Traits.Rejected.contains(count()) ||
        (Traits.Ambiguous.contains(count()) && mayBeNewerShape()) ||
        (Ctx.options().Lang == Language::C && Traits.RejectedInC.contains(count()));
    if (Row.adapter() && canAdapt(Row.traits().SupportServesC) &&
        (IsRejected || needsAdapterForValue() || (!count() && !Row.traits().SupportServesC)))
      return adapt();
    if (IsRejected)
      return refuse(Row.Advice);
    if (Hidden)
      return fitUnseen();
    reshape();
    convertArguments();
    convertResult();
  }

private:
  /// Unknown if a macro's arguments are passed on.
  std::optional<size_t> count() const {
    const bool IsKnown =
        Arguments.empty() || !Arguments.back().second->isAny({"__VA_ARGS__", "..."});
    return IsKnown ? std::optional(Arguments.size() + Hidden) : std::nullopt;
  }

  /// \p Position counts from 1.
  const Argument *argumentAt(size_t Position) const {
    return Hidden || Position == 0 || Position > Arguments.size() ? nullptr
                                                                  : &Arguments[Position - 1];
  }

  const CallForm *formOfCall(bool MayBeC) const {
    const auto *Found = llvm::find_if(Traits.Forms, [&](const CallForm &Form) {
      return Form.Arity == count() && (MayBeC || !Form.IsOnlyForC);
    });
    return Found == Traits.Forms.end() ? nullptr : Found;
  }

  bool canAdapt(bool ServesC) const { return ServesC || Ctx.options().Lang != Language::C; }

  void refuse(StringRef Advice) {
    Out.report(Severity::Error, Name,
               withAdvice(fmt::format("'{}' does not take these {}", Row.Hip,
                                      counted(Arguments.size() + Hidden, "argument")),
                          Advice));
  }

  void adapt() {
    Out.replace(Name, Out.useAdapter(Row, Name));
    if (!Row.Advice.empty())
      Out.report(Severity::Warning, Name, Row.Advice.str());
  }

  void fitLegacy() {
    if (Ctx.tables().choice().Roc)
      return refuse(
          "rocBLAS has only the calls of cublas_v2.h, which take a handle; port without --roc");
    if (!canAdapt(false))
      return refuse("hipBLAS has only the calls of cublas_v2.h, which take a handle, so move this "
                    "code to that API");
    Out.includes().needSupport("blas_legacy.h", Name);
    Out.replace(Name, fmt::format("hipshift::legacyBlas({})", Row.Hip));
  }

  /// Arguments that a macro holds cannot be edited one by one.
  void fitUnseen() {
    const bool Casts = hasConversion(Traits, Conversion::Cast);
    if (hasConversion(Traits, Conversion::Wrap) || Traits.KernelPosition ||
        Traits.OutPointerPosition || formOfCall(false) || (Casts && !canAdapt(false))) {
      Out.report(Severity::Warning, Name,
                 fmt::format(
                     "'{}' takes other arguments than '{}', and hipshift cannot adapt arguments "
                     "that come from a macro; write them out in the CUDA source, and port it again",
                     Row.Hip, Row.Cuda));
    } else if (Casts) {
      Out.includes().needSupport("casting.h", Name);
      Out.replace(Name, fmt::format("hipshift::casting({})", Row.Hip));
    }
  }

  /// An argument that HIP lacks can go if it is null.
  void dropSpare() {
    const auto *Known = std::ranges::find(Traits.Spares, count(), &SpareArgument::Arity);
    const Argument *Spare = Known == Traits.Spares.end() ? nullptr : argumentAt(Known->Position);
    if (!Spare || Spare->first != Spare->second || Spare == &Arguments.front())
      return;
    // Where an older shape has as many arguments, a 0 there is a number.
    const Token &Value = *Spare->first;
    if (!Value.isAny({"NULL", "nullptr"}) && !(Value.is("0") && Traits.Rejected.contains(count())))
      return;
    const bool IsLast = Spare == &Arguments.back();
    Out.remove(IsLast ? Value.previous() : Value, IsLast ? Value : Value.next());
    Arguments.erase(Arguments.begin() + (Spare - Arguments.data()));
    HasDropped = true;
  }

  /// CUDA has a template here, and HIP takes only the untyped pointer.
  void castUntyped(size_t Position, StringRef Type) {
    const Argument *Given = argumentAt(Position);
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
    const Macro *Around = Ctx.source().macroOf(*First);
    bool NeedsBrackets = Around && First == Last && Around->hasParameter(First->Text);
    for (const Token *T = First; *T && T < Last; T = &T->skip())
      NeedsBrackets |= T->isAny({"?", "+", "-", "|"});
    Out.wrap(*First, *Last, fmt::format("({}){}", Type, NeedsBrackets ? "(" : ""),
             NeedsBrackets ? ")" : "");
  }

  void convertArguments() {
    for (const auto &[Position, How, To] : Traits.Conversions) {
      const Argument *Given = argumentAt(Position);
      if (Given && How == Conversion::Cast)
        cast(*Given, To.Name.str());
      else if (Given && How == Conversion::Wrap)
        wrap(*Given, Position - 1, To);
      else if (Given)
        convert(*Given, To);
    }
  }

  /// A constant's row tells what the converter makes of it.
  void convert(Argument Given, Adapter Converter) {
    const Mapping *Constant = Given.first == Given.second ? Ctx.cudaRow(*Given.first) : nullptr;
    if (!Constant || Constant->Kind != NameKind::Enumerator || !Constant->isPortable())
      return passThrough(Converter, *Given.first, *Given.second);
    for (const ConvertedValue &Result : Constant->traits().Converted)
      if (Result.Function == Converter.Name)
        return Out.replace(*Given.first, Result.Value.str());
    Out.report(
        Severity::Error, *Given.first,
        fmt::format("'{}' has no type for '{}'; use another data type, or port without --roc",
                    Row.Hip, Constant->Cuda));
  }

  void convertResult() {
    const Token &Before = Name.previous();
    if (const std::optional<Adapter> Converter = Traits.ResultConversion)
      passThrough(*Converter, Before.is("::") ? Before : Name, openingOfCall(Name).match());
  }

  void passThrough(Adapter Function, const Token &First, const Token &Last) {
    Out.includes().needSupport(Function.Header, Name);
    Out.wrap(First, Last, fmt::format("hipshift{}{}(", Ctx.mayBeC() ? "_" : "::", Function.Name),
             ")");
  }

  /// A constant of the type that the newest CUDA takes here needs no wrapper.
  void wrap(Argument Given, size_t Index, Adapter Wrapper) {
    const Mapping *Constant = Given.first == Given.second ? Ctx.cudaRow(*Given.first) : nullptr;
    const StringRef Wanted = Row.parameter(Index);
    if (Constant && Constant->enumType() == Wanted)
      return Wrapper.Name == "blasComputeType" ? dropMethod(*Given.first) : void();
    // Only C++ has the templates whose arguments that header's wrappers take.
    if (Wrapper.Header == "templates.h" && Ctx.mayBeC())
      return;
    if (!canAdapt(false))
      return Constant || Wanted.ends_with("*") ? refuse(Row.Advice) : void();
    Out.includes().needSupport(Wrapper.Header, Name);
    Out.wrap(*Given.first, *Given.second, fmt::format("hipshift::{}(", Wrapper.Name), ")");
  }

  /// hipBLAS refuses the compute types that only allow or forbid a faster method.
  void dropMethod(const Token &Type) {
    const size_t End = std::min(Type.Text.find("_FAST_"), Type.Text.find("_PEDANTIC"));
    if (const Mapping *Plain = End == StringRef::npos || !Ctx.isCuda(Type)
                                   ? nullptr
                                   : Ctx.tables().name(Type.Text.take_front(End)))
      Out.replace(Type, Plain->Hip.str());
  }

  /// HIP's function serves only where its selecting argument is a constant that HIP has.
  bool needsAdapterForValue() const {
    const Argument *Given = argumentAt(Traits.SelectorPosition);
    if (!Given)
      return false;
    const Token &Value = *Given->second;
    const bool IsOneName = Given->first == &Value || Value.previous().is("::");
    if (IsOneName && Value.Row && Value.Row->Hip == "hipDeviceAttributeWarpSize" &&
        Ctx.keepsHardwareWarps())
      return false;
    if (IsOneName && Value.Row && Value.Row->traits().CorrectsHip)
      return isCorrected(Ctx, Value);
    return !IsOneName || !(Value.Row ? !Value.Row->adapter() : looksLikeHipName(Value.Text));
  }

  /// Calls another function, or adds arguments.
  void reshape() {
    const CallForm *Form = formOfCall(false) ? formOfCall(false) : formOfCall(Ctx.mayBeC());
    if (!Form)
      return;
    Out.replace(Name, (Form->Callee.empty() ? Row.Hip : Form->Callee).str());
    for (const auto &[Value, Position] : Form->Added)
      if (Position)
        Out.insertBefore(*Arguments[Position - 1].first, Value.str() + ", ");
      else
        Out.insertBefore(openingOfCall(Name).match(), ", " + Value.str());
  }

  /// Two CUDA releases take this many arguments, and HIP takes only those of the older.
  bool mayBeNewerShape() const {
    if (Traits.NewerType.empty() || HasDropped)
      return !HasDropped;
    if (const Token &Value = locationArgument(Name, Arguments)) {
      const Meaning &Is = Ctx.meaningOf(Value);
      // The adapter takes either, so an unknown member or braces get it.
      if (!Is.Type.empty() || Value.is("}") || (isMemberAccess(Value) && Row.adapter()))
        return !Is.IntegerBits;
    }
    return namesNewerType(Ctx, Traits);
  }

  const Context &Ctx;
  ChangeBuilder &Out;
  const Token &Name;
  const Mapping &Row;
  const CallTraits &Traits;
  std::vector<Argument> Arguments;
  size_t Hidden;
  bool HasDropped = false;
};

class CallShape : public Rule {
public:
  Stage stage() const override { return Stage::Calls; }

  std::vector<Place> triggers(const Context &Ctx) override {
    std::vector<Place> Values;
    for (const Token *Name : Ctx.source().tableNames())
      if (const auto Arguments =
              Name->Row->call().Ambiguous.empty() ? std::nullopt : argumentsOf(Name->next()))
        if (const Token &Value = locationArgument(*Name, *Arguments);
            Value.isIdentifier() && !Value.Row)
          Values.push_back(Ctx.place(Value));
    return Values;
  }

  void run(const Context &Ctx, ChangeBuilder &Out) override {
    for (const Token *Name : Ctx.cudaNames()) {
      const Mapping &Row = *Name->Row;
      if (const Token &Open = openingOfCall(*Name); &Open != &Name->next())
        Out.replace(Name->next(), Open.previous(), "");
      if (Row.Kind != NameKind::Function || Row.Hip.empty() || !needsFitting(Row) ||
          Name->previous().isAny({"define", "undef"}) || isTestedForDefinition(*Name) ||
          isSurelyDeclared(Ctx.source(), *Name))
        continue;
      if (auto Arguments = argumentsOf(openingOfCall(*Name)))
        Call(Ctx, Out, *Name, std::move(*Arguments)).fit();
      else if (!Row.call().Fitted.empty())
        fitAnyCall(Ctx, Out, *Name);
      else if (Row.call().SignatureDiffers && !Name->next().is("<"))
        Out.report(Severity::Warning, *Name,
                   fmt::format("'{}' takes other arguments than '{}', and hipshift can adapt only "
                               "a direct call; call the function directly, or check the arguments "
                               "wherever this name ends up being called",
                               Row.Hip, Row.Cuda));
    }
  }
};

} // namespace

HIPSHIFT_RULE(CallShape)

} // namespace hipshift
