// Loads, stores, atomics and fences.

#include "Writer.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"

namespace hipshift::ptx {
namespace {

StringRef fenceFor(StringRef Scope) {
  return Scope == "cta"   ? "__threadfence_block()"
         : Scope == "sys" ? "__threadfence_system()"
                          : "__threadfence()";
}

/// An access with an order is a relaxed one between fences.
class Access {
public:
  explicit Access(Writer &Out)
      : Out(Out), Order(Out.take("weak volatile relaxed acquire release acq_rel")),
        Scope(Out.take("cta gpu sys")),
        Space(Out.take("global shared shared::cta local const").split(':').first) {
    Out.dropModifiers([](StringRef Modifier) {
      return Modifier.starts_with("L1::") ||
             (Modifier.starts_with("L2::") && !Modifier.ends_with("hint"));
    });
    if (Order == "release" || Order == "acq_rel")
      Out.emit(fenceFor(Scope));
  }

  void finish() {
    if (Order == "acquire" || Order == "acq_rel")
      Out.emit(fenceFor(Scope));
  }

  void move(bool IsLoad) {
    const StringRef Hint = Out.take("ca cg cs lu cv wb wt");
    const bool IsConstant = !Out.take("nc").empty() || Space == "const";
    const StringRef Vector = Out.take("v2 v4 v8");
    // A loop may poll through a volatile statement, and a plain load would be hoisted out of it.
    const bool MayPoll = IsLoad && Out.IsVolatile && !IsConstant && Vector.empty();
    const bool IsShared = MayPoll || (!Order.empty() && Order != "weak") ||
                          llvm::is_contained({"cg", "cv", "wt"}, Hint);
    if (IsLoad && (Order == "volatile" || !Scope.empty() || Hint == "cv"))
      Out.notePolling();
    const std::string Function =
        fmt::format("{}{}", IsLoad ? "ld" : "st", IsShared ? "_relaxed" : "");
    const Type Of = Out.takeType();
    const Operand &Data = Out.operand(IsLoad ? 0 : 1);
    const ArrayRef<Operand> Parts =
        Data.What == Operand::Form::Vector ? ArrayRef(Data.Parts) : ArrayRef(Data);
    if (Parts.size() != (Vector.empty() ? 1U : Vector[1] - '0') || Of.Bits < 8)
      return Out.refuse();
    if (Parts.size() > 1 && !Order.empty() && Order != "weak")
      Out.warn("its elements are moved one by one, so another thread may see only some of them");

    std::string At = Out.address(IsLoad ? 1 : 0, Space);
    if (Parts.size() > 1)
      At = Out.hold(At);
    for (const auto &[Index, Each] : llvm::enumerate(Parts)) {
      const std::string Here = Index ? fmt::format("{} + {}", At, Index * Of.Bits / 8) : At;
      if (IsLoad)
        Out.write(Each, Of, Out.call(Function, Of, {Here}));
      else
        Out.emit(Out.call(Function, Of, {Here, Out.read(Each, Of)}));
    }
  }

  void update(bool HasResult) {
    const StringRef Operation = Out.take("add min max and or xor exch cas inc dec");
    Type Of = Out.takeType();
    if (Of.isInteger() && Operation != "min" && Operation != "max")
      Of = Type::integer(false, Of.Bits);
    const bool Wraps = Operation == "inc" || Operation == "dec";
    if (Operation.empty() || Of.Bits < 32 || (Wraps && Of.Bits != 32) ||
        !(Of.isInteger() || (Of.isFloat() && Operation == "add")))
      return Out.refuse();
    std::vector<std::string> Arguments = {Out.address(HasResult, Space),
                                          Out.read(HasResult + 1, Of)};
    if (Operation == "exch" || (Operation == "cas" && Out.operand(2).What == Operand::Form::Number))
      Out.notePolling();
    if (Operation == "cas")
      Arguments.push_back(Out.read(HasResult + 2, Of));
    if (Wraps)
      Arguments[0] = fmt::format("(unsigned *)({})", Arguments[0]);
    const std::string Old =
        Wraps ? Out.call("atomics.h", Operation == "inc" ? "system_atomicInc" : "system_atomicDec",
                         Arguments)
              : Out.call("atom_" + Operation.str(), Of, Arguments);
    HasResult ? Out.write(0, Of, Old) : Out.emit(Old);
  }

private:
  Writer &Out;
  StringRef Order, Scope, Space;
};

/// A copy that is complete at once is one way in which an asynchronous copy may go, and leaves
/// nothing to wait for.
void translateAsyncCopy(Writer &Out) {
  if (Out.take("async").empty())
    return Out.refuse();
  if (const StringRef Step = Out.take("commit_group wait_group wait_all"); !Step.empty())
    return Out.emit(
        fmt::format("(void)({})", Step == "wait_group" ? Out.read(0, Type::named("u32")) : "0"));
  if (Out.take("ca cg").empty() || Out.take("shared shared::cta").empty() ||
      Out.take("global").empty())
    return Out.refuse();
  Out.take("L2::64B L2::128B L2::256B");
  // The last operand is then a cache policy, which changes no result.
  const size_t Operands = Out.operandCount() - !Out.take("L2::cache_hint").empty();
  if (Operands < Out.operandCount())
    Out.emit(fmt::format("(void)({})", Out.read(Operands, Type::named("u64"))));
  const std::string Size = Out.read(2, Type::named("u32"));
  Out.emit(Out.call("ptx.h", "ptx::cp_async",
                    {Out.address(0, "shared"), Out.address(1, "global"), Size,
                     Operands > 3 ? Out.read(3, Type::named("u32")) : Size}));
}

} // namespace

bool translateMemory(Writer &Out) {
  const StringRef Stem = Out.stem();
  if (Stem == "membar" || Stem == "fence") {
    Out.take("sc acq_rel acquire release");
    Out.emit(fenceFor(Out.take("cta gl gpu sys")));
  } else if (Stem == "prefetch" || Stem == "prefetchu") {
    // A hint, which changes no result.
    Out.dropModifiers([](StringRef Each) { return Each != "tensormap"; });
    Out.emit(fmt::format("(void)({})", Out.address(0, "")));
  } else if (Stem == "createpolicy") {
    Out.dropModifiers([](StringRef) { return true; });
    for (size_t Index = 1; Index < Out.operandCount(); ++Index)
      Out.operand(Index);
    Out.write(0, Type::named("u64"), "0");
  } else if (Stem == "cp") {
    translateAsyncCopy(Out);
  } else if (llvm::is_contained({"ld", "ldu", "st", "atom", "red"}, Stem)) {
    Access One(Out);
    Stem == "atom" || Stem == "red" ? One.update(Stem == "atom") : One.move(Stem != "st");
    One.finish();
  } else {
    return false;
  }
  return true;
}

} // namespace hipshift::ptx
