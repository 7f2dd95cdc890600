#include "Writer.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"

namespace hipshift::ptx {
namespace {

using Form = Operand::Form;

constexpr size_t DeepestScope = 64;

constexpr Type Types[] = {{"pred", "bool", 1},
                          {"s8", "signed char", 8},
                          {"u8", "unsigned char", 8},
                          {"b8", "unsigned char", 8},
                          {"s16", "short", 16},
                          {"u16", "unsigned short", 16},
                          {"b16", "unsigned short", 16},
                          {"s32", "int", 32},
                          {"u32", "unsigned", 32},
                          {"b32", "unsigned", 32},
                          {"s64", "long long", 64},
                          {"u64", "unsigned long long", 64},
                          {"b64", "unsigned long long", 64},
                          {"f32", "float", 32},
                          {"f64", "double", 64},
                          {"f16", "__half", 16},
                          {"f16x2", "__half2", 32},
                          {"bf16", "__hip_bfloat16", 16},
                          {"bf16x2", "__hip_bfloat162", 32}};

Type ofConstraint(StringRef Letters) {
  constexpr std::pair<StringRef, StringRef> Known[] = {{"h", "u16"}, {"r", "u32"}, {"l", "u64"},
                                                       {"f", "f32"}, {"d", "f64"}, {"n", "s32"},
                                                       {"i", "s32"}};
  for (const auto &[Letter, Name] : Known)
    if (Letters == Letter)
      return Type::named(Name);
  return {};
}

/// Halves are held as their bits.
Type ofRegister(StringRef Name) {
  const Type Of = Type::named(Name);
  return Of.isSmallFloat() ? Type::integer(false, Of.Bits) : Of;
}

} // namespace

Type Type::named(StringRef Name) {
  const auto *Found = std::ranges::find(Types, Name, &Type::Name);
  return Found == std::end(Types) ? Type() : *Found;
}

Type Type::integer(bool IsSigned, unsigned Bits) {
  return named(fmt::format("{}{}", IsSigned ? 's' : 'u', Bits));
}

Writer::Writer(ArrayRef<std::string> Constraints, bool HasNativeWarps, const Surroundings &Around)
    : HasNativeWarps(HasNativeWarps), IsVolatile(Around.IsVolatile), Constraints(Constraints),
      Around(Around) {
  for (const std::string &Name : llvm::make_first_range(Around.Shared))
    Declared.insert(variableName(Name));
}

Expected<Translation> Writer::translate(ArrayRef<Instruction> All) {
  for (const Instruction &Each : All)
    if (StringRef(Each.Name).split('.').first == "bra" && !Each.Operands.empty())
      Targets.insert(Each.Operands.front().Text);
  openScope(All);
  for (ArrayRef<Instruction> Rest = All; !Rest.empty(); Rest = Rest.drop_front())
    if (!translateFirst(Rest))
      return failure("{}", Rest.front().Name);
  // Such a statement opens a scope, or declares registers, for the ones after it.
  const bool IsForOthers = Scopes.size() > 1 || llvm::none_of(All, [](const Instruction &Each) {
                             return llvm::isAlpha(Each.Name.front());
                           });
  if (IsForOthers && !All.empty() && !Around.MayShare)
    return failure("{}", All.front().Name);
  if (Result.Statements.size() == Declarations)
    Result.Statements.clear();
  return std::move(Result);
}

bool Writer::translateFirst(ArrayRef<Instruction> Rest) {
  const Instruction &Next = Rest.front();
  if (Next.Name == "{" || Next.Name == "}") {
    const bool ClosesOthers = Next.Name == "}" && Scopes.size() == 1;
    if (Next.Name == "}")
      Scopes.pop_back();
    if (Next.Name == "{" || ClosesOthers)
      openScope(Rest.drop_front());
    return Scopes.size() <= DeepestScope + 1 && (!ClosesOthers || Around.MayShare);
  }
  if (Next.Name.starts_with(".reg."))
    return declare(Next);
  if (StringRef Name = Next.Name; Name.consume_back(":")) {
    const std::string Label = Scopes.back().Labels.lookup(Name);
    if (!Label.empty())
      Result.Statements.push_back(Label + ":;");
    return Label.empty() || PassedLabels.insert(Label).second;
  }
  // A pragma is a hint.
  return Next.Name == ".pragma" || translateOperation(Next);
}

/// A branch may go forwards, so a scope's labels are known from its start.
void Writer::openScope(ArrayRef<Instruction> Rest) {
  Scope &Opened = Scopes.emplace_back();
  size_t Depth = 0;
  for (const Instruction &Each : Rest) {
    if (Each.Name == "}" && Depth-- == 0) {
      Opened.OutlivesStatement = false;
      return;
    }
    Depth += Each.Name == "{";
    if (StringRef Name = Each.Name; Depth == 0 && Name.consume_back(":") && Targets.contains(Name))
      Result.Labels.push_back(Opened.Labels[Name] = freshName(Name));
  }
}

bool Writer::translateBranch() {
  if (Stem != "bra")
    return false;
  take("uni");
  const Operand &Target = operand(0);
  std::string Label;
  for (const Scope &Each : Scopes)
    Label = Each.Labels.contains(Target.Text) ? Each.Labels.lookup(Target.Text) : Label;
  HasFailed |= Label.empty() || Target != Operand{Form::Name, Target.Text};
  if (Polls && PassedLabels.contains(Label))
    warn("if its loop waits for another thread of the same wavefront, it never ends, as the lanes "
         "run in step");
  emit("goto " + Label);
  return true;
}

bool Writer::translateOperation(const Instruction &Next) {
  Current = &Next;
  const auto [First, Others] = StringRef(Next.Name).split('.');
  Stem = First;
  Modifiers.clear();
  if (!Others.empty())
    llvm::append_range(Modifiers, llvm::split(Others, '.'));
  OperandsUsed = 0;
  const unsigned HeldBefore = Held;
  if (!translateBranch() && !translateMove(*this) && !translateConversion(*this) &&
      !translateMemory(*this) && !translateThreads(*this) && !translateChoice(*this) &&
      !translateVideo(*this) && !translateMatrices(*this)) {
    const Type Of = takeType();
    if (!(Of.isFloat() || Of.isSmallFloat() ? translateFloat : translateInteger)(*this, Of))
      return false;
  }

  if (Next.Guard && !Pending.empty()) {
    const std::string Body = llvm::join(Pending, " ");
    Pending = {fmt::format("if ({}) {}", read(*Next.Guard, Type::named("pred")),
                           Pending.size() == 1 ? Body : "{ " + Body + " }")};
  } else if (Held != HeldBefore && !Targets.empty()) {
    Pending = {fmt::format("{{ {} }}", llvm::join(Pending, " "))};
  }
  llvm::append_range(Result.Statements, std::exchange(Pending, {}));
  return !HasFailed && Modifiers.empty() && OperandsUsed == Next.Operands.size();
}

/// The scopes become one, so a name that is declared again gets a number.
std::string Writer::freshName(StringRef Name) {
  std::string Fresh = variableName(Name);
  if (llvm::isDigit(Fresh[4]))
    Fresh += fmt::format("_{}", ++Held);
  for (const size_t Length = Fresh.size(); !Declared.insert(Fresh).second;)
    Fresh = fmt::format("{}_{}", Fresh.substr(0, Length), ++Held);
  return Fresh;
}

bool Writer::declare(const Instruction &Declaration) {
  const Type Of = ofRegister(StringRef(Declaration.Name).drop_front(5));
  Scope &Own = Scopes.back();
  std::vector<std::string> Names;
  for (const Operand &Each : Declaration.Operands) {
    const bool IsShared = Own.OutlivesStatement && Around.Shared.contains(Each.Text);
    const std::string Name = IsShared ? variableName(Each.Text) : freshName(Each.Text);
    if (Each.What != Form::Name || !Own.Registers.try_emplace(Each.Text, Register{Name, Of}).second)
      return false;
    if (!IsShared)
      Names.push_back(Name + " = 0");
  }
  if (!Names.empty())
    Result.Statements.insert(
        std::next(Result.Statements.begin(), static_cast<long>(Declarations++)),
        fmt::format("{} {};", Of.Cxx, llvm::join(Names, ", ")));
  return Of.Bits && !Declaration.Operands.empty() && !Declaration.Guard;
}

StringRef Writer::take(StringRef Choices) {
  const auto Found = llvm::find_if(Modifiers, [&](StringRef Modifier) {
    return llvm::is_contained(llvm::split(Choices, ' '), Modifier);
  });
  if (Found == Modifiers.end())
    return {};
  const StringRef Taken = *Found;
  Modifiers.erase(Found);
  return Taken;
}

void Writer::dropModifiers(llvm::function_ref<bool(StringRef)> IsHint) {
  llvm::erase_if(Modifiers, IsHint);
}

Type Writer::takeType() {
  for (const StringRef Modifier : Modifiers)
    if (Type::named(Modifier).Bits)
      return Type::named(take(Modifier));
  refuse();
  return {};
}

std::string Writer::takeName() {
  Modifiers.insert(Modifiers.begin(), Stem);
  return llvm::join(std::exchange(Modifiers, {}), "_");
}

const Operand &Writer::operand(size_t Index) {
  static const Operand Missing;
  OperandsUsed = std::max(OperandsUsed, Index + 1);
  return Index < operandCount() ? Current->Operands[Index] : Missing;
}

std::optional<Writer::Register> Writer::find(const Operand &Name) const {
  if (size_t Index = 0; Name.What == Form::Parameter) {
    if (!llvm::to_integer(Name.Text, Index, 10) ||
        Index >= Constraints.size() + Around.Numbers.size())
      return std::nullopt;
    if (Index >= Constraints.size())
      return Register{.Name = Around.Numbers[Index - Constraints.size()],
                      .Holds = Type::named("s32"),
                      .IsConstant = true,
                      .IsFromMacro = true};
    const StringRef Letters = StringRef(Constraints[Index]).ltrim("=+&");
    if (!ofConstraint(Letters).Bits)
      return std::nullopt;
    return Register{.Name = parameterName(Index),
                    .Holds = ofConstraint(Letters),
                    .MayBePointer = Letters == "l",
                    .IsConstant = Letters == "n" || Letters == "i",
                    .Input = Letters == Constraints[Index] ? std::optional(Index) : std::nullopt};
  }
  if (Name.What != Form::Name)
    return std::nullopt;
  for (const Scope &Each : llvm::reverse(Scopes))
    if (const auto Found = Each.Registers.find(Name.Text); Found != Each.Registers.end())
      return Found->second;
  if (const auto Found = Around.Shared.find(Name.Text); Found != Around.Shared.end())
    return Register{variableName(Name.Text), ofRegister(Found->second)};
  return std::nullopt;
}

/// Registers hold bits. Between integers C++ extends and cuts them as PTX does.
std::string Writer::cast(StringRef Value, Type From, Type To) {
  if (From.is("pred") != To.is("pred"))
    refuse();
  if (From.Cxx == To.Cxx || (From.isInteger() && To.isInteger()))
    return Value.str();
  if (From.isSmallFloat() || To.isSmallFloat())
    Result.Headers.insert("half_math.h");
  return call("device.h", fmt::format("bits<{}>", To.Cxx), {Value.str()});
}

std::string Writer::number(StringRef Text, Type As) {
  if (Text.starts_with_insensitive("0f") || Text.starts_with_insensitive("0d")) {
    const Type Given = Type::named(Text.size() == 10 ? "f32" : "f64");
    if (uint64_t Bits = 0; Text.drop_front(2).getAsInteger(16, Bits))
      refuse();
    return cast(fmt::format("0x{}u", Text.drop_front(2)), Type::integer(false, Given.Bits),
                As.isFloat() ? Given : As);
  }
  if (uint64_t Value = 0; !Text.ltrim('-').rtrim('U').getAsInteger(0, Value)) {
    // PTX negates in 64 bits, where C++ may take the number for an unsigned int.
    const bool NeedsWidth = Text.starts_with("-") && (Value > INT32_MAX || Text.ends_with("U"));
    const std::string Literal = Text.str() + (NeedsWidth ? "LL" : "");
    return As.isSmallFloat() ? cast(Literal, Type::named("u32"), As) : Literal;
  }
  if (double Value = 0; Text.getAsDouble(Value) || !As.isFloat())
    refuse();
  return Text.str();
}

/// PTX works it out in 64 bits.
std::string Writer::formula(const Operand &Given) {
  std::string Text;
  StringRef Rest = Given.Text;
  for (const Operand &Part : Given.Parts) {
    const std::optional<Register> Source = find(Part);
    uint64_t Value = 0;
    HasFailed |= Part.IsNegated || !Part.Selector.empty() ||
                 !(Source ? Source->IsConstant : Part.What == Form::Number) ||
                 (!Source && StringRef(Part.Text).ltrim('-').rtrim('U').getAsInteger(0, Value));
    Text += fmt::format("{}{}", Rest.split('#').first,
                        Source ? "(long long)" + Source->Name : Part.Text + "LL");
    Rest = Rest.split('#').second;
  }
  return fmt::format("({}{})", Text, Rest);
}

std::string Writer::read(const Operand &From, Type As) {
  if (From.What == Form::Formula) {
    HasFailed |= !As.isInteger();
    return formula(From);
  }
  if (From.What == Form::Number && !From.IsNegated)
    return number(From.Text, As);
  const std::optional<Register> Source = find(From);
  if (!Source) {
    std::string Special = specialRegister(*this, From);
    HasFailed |= Special.empty() || !As.isInteger();
    return Special;
  }
  HasFailed |= !From.Selector.empty() || (From.IsNegated && !As.is("pred"));
  if (Source->IsFromMacro) {
    // What a macro writes there is as likely a float or a special register.
    HasFailed |= !As.isInteger() || Stem == "mov";
    return fmt::format("({})", Source->Name);
  }
  const std::string Name = Source->MayBePointer
                               ? fmt::format("({})({})", Source->Holds.Cxx, Source->Name)
                               : (From.IsNegated ? "!" : "") + Source->Name;
  return cast(Name, Source->Holds, As);
}

std::string Writer::address(size_t Index, StringRef Space) {
  const Operand &Given = operand(Index);
  const std::optional<Register> Base =
      Given.What == Form::Address ? find(Given.Parts.front()) : std::nullopt;
  if (!Base || !Base->Holds.isInteger() || Base->IsFromMacro) {
    refuse();
    return "";
  }
  std::string Start = fmt::format("({})", Base->Name);
  if (Space == "shared" || Space == "local")
    Start = call("addresses.h", fmt::format("cvta_{}_to_generic", Space), {"(size_t)" + Start});
  return Given.Parts.size() == 1
             ? "(char *)" + Start
             : fmt::format("(char *){} + ({})", Start, read(Given.Parts[1], Type::named("s64")));
}

void Writer::write(const Operand &To, Type Of, StringRef Value) {
  if (To.Text == "_")
    return emit(fmt::format("(void)({})", Value));
  const std::optional<Register> Target = find(To);
  if (!Target || Target->IsConstant || To.IsNegated || !To.Selector.empty())
    return refuse();
  if (Target->Input) {
    Result.WrittenInputs.insert(*Target->Input);
    warn("it writes to an input operand, which now changes only a copy; make the operand an output "
         "if later code needs the value");
  }
  // A float's register takes the bits of a value that has its type for sure.
  const bool IsToBits = Of.Cxx != Target->Holds.Cxx && (Of.isFloat() || Target->Holds.isFloat());
  const std::string Fitted =
      cast(IsToBits ? fmt::format("({})({})", Of.Cxx, Value) : Value.str(), Of, Target->Holds);
  emit(Target->MayBePointer ? call("ptx.h", "ptx::put", {Target->Name, Fitted})
                            : fmt::format("{} = {}", Target->Name, Fitted));
}

void Writer::emit(StringRef Expression) { Pending.push_back(Expression.str() + ";"); }

std::string Writer::hold(StringRef Value) {
  std::string Name = fmt::format("ptx_held_{}", ++Held);
  emit(fmt::format("const auto {} = {}", Name, Value));
  return Name;
}

std::string Writer::call(StringRef Header, StringRef Name, ArrayRef<std::string> Arguments) {
  Result.Headers.insert(Header);
  return fmt::format("hipshift::{}({})", Name, llvm::join(Arguments, ", "));
}

std::string Writer::call(StringRef Name, Type Of, ArrayRef<std::string> Arguments) {
  return call("ptx.h", fmt::format("ptx::{}<{}>", Name, Of.Cxx), Arguments);
}

void Writer::useCarry(bool Reads, bool Sets) {
  Result.Headers.insert("ptx_carry.h");
  Result.TakesCarry |= Reads && !HasSetCarry;
  HasSetCarry |= Sets;
}

StringRef takeRounding(Writer &Out, bool ToInteger) {
  const StringRef Mode = Out.take(ToInteger ? "rni rzi rmi rpi" : "rn rz rm rp").take_front(2);
  return Mode == "rm" ? "rd" : Mode == "rp" ? "ru" : Mode;
}

std::string declarationOf(const Registers::value_type &Register) {
  return fmt::format("{} {} = 0;", ofRegister(Register.second).Cxx, variableName(Register.first));
}

} // namespace hipshift::ptx
