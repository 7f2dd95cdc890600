#include "Analysis/Asm/SharedRegisters.h"

#include "Ptx/Syntax.h"
#include "Syntax/Functions.h"

#include "llvm/ADT/StringExtras.h"

namespace hipshift {
namespace {

/// Whether \p Brace opens the body of a function or a lambda.
bool opensFunction(const Token &Brace) {
  const Token &Last =
      Brace.previous().isAny({"const", "mutable"}) ? Brace.previous().previous() : Brace.previous();
  const Token &Name = Last.is(")") ? Last.match().previous() : Last;
  if (Name.isAny({"]", "__device__"}))
    return true;
  // In a declaration a type stands before the name, and in `FOR_EACH(i) {` or `if (i) {` none does.
  return Last.is(")") && !Name.isAny({"if", "for", "while", "switch", "constexpr"}) &&
         !Name.previous().isAny({";", "{", "}", ")", "else", "define"});
}

/// Whether no build takes both branches.
bool exclude(const SourceFile &File, uint32_t A, uint32_t B) {
  for (; A; A = File.branches()[A].Parent)
    for (uint32_t Arm = File.branches()[A].First; Arm; Arm = File.branches()[Arm].Next)
      if (Arm != A && File.encloses(Arm, B))
        return true;
  return false;
}

class RegisterTracer {
public:
  struct Declared {
    std::string Name, Type;
    size_t By; ///< the statement's index
  };
  using Scopes = std::vector<std::vector<Declared>>;

  /// Gives the scopes that are open after the statement.
  Scopes trace(Scopes Open, size_t Index, ArrayRef<ptx::Instruction> All) {
    for (const ptx::Instruction &Each : All) {
      if (Each.Name == "{")
        Open.emplace_back();
      else if (Each.Name == "}")
        Open.size() > 1 ? Open.pop_back() : Open.back().clear();
      if (Each.Guard)
        noteUse(Open, Index, *Each.Guard);
      for (const ptx::Operand &Operand : Each.Operands)
        if (Each.Name.starts_with(".reg."))
          Open.back().push_back({Operand.Text, Each.Name.substr(5), Index});
        else
          noteUse(Open, Index, Operand);
    }
    noteDeclarations(Open);
    return Open;
  }

  /// Of those in \p Open.
  void addShared(const Scopes &Open, ptx::Registers &Out) const {
    for (const std::vector<Declared> &Scope : Open)
      for (const Declared &Each : Scope)
        if (Used.contains(Each.Name) && !Ambiguous.contains(ptx::variableName(Each.Name)))
          Out[Each.Name] = Each.Type;
  }

private:
  void noteUse(const Scopes &Open, size_t Index, const ptx::Operand &Operand) {
    for (const ptx::Operand &Part : Operand.Parts)
      noteUse(Open, Index, Part);
    const Declared *Innermost = nullptr;
    for (const std::vector<Declared> &Scope : Open)
      for (const Declared &Each : Scope)
        Innermost = Each.Name == Operand.Text ? &Each : Innermost;
    if (Operand.What == ptx::Operand::Form::Name && Innermost && Innermost->By != Index)
      Used.insert(Operand.Text);
  }

  void noteDeclarations(const Scopes &Open) {
    llvm::StringMap<const std::vector<Declared> *> Homes;
    for (const std::vector<Declared> &Scope : Open)
      for (const Declared &Each : Scope) {
        const std::string Variable = ptx::variableName(Each.Name);
        const Declared &First = Firsts.try_emplace(Variable, Each).first->second;
        if (Homes.try_emplace(Variable, &Scope).first->second != &Scope ||
            First.Name != Each.Name || First.Type != Each.Type || llvm::isDigit(Variable[4]))
          Ambiguous.insert(Variable);
      }
  }

  llvm::StringSet<> Used, Ambiguous;
  llvm::StringMap<Declared> Firsts;
};

} // namespace

const Token &bodyAround(const SourceFile &File, const Token &T) {
  const Token *Outermost = &Token::none();
  for (const Token *Open = &T.parent(); *Open; Open = &Open->parent()) {
    if (!Open->is("{") || Open->Directive != T.Directive)
      continue;
    if (opensFunction(*Open))
      return *Open;
    Outermost = Open;
  }
  return T.inDirective() ? *Outermost : *functionAround(File, T).Body;
}

std::vector<ptx::Registers> sharedRegisters(const SourceFile &File,
                                            ArrayRef<const AsmStatement *> Statements) {
  std::vector<ptx::Registers> Shared(Statements.size());
  if (llvm::none_of(Statements, [](const AsmStatement *S) {
        return StringRef(S->Forms.front().Text).contains(".reg");
      }))
    return Shared;

  // The first state is the one at the start, and each other follows a statement.
  RegisterTracer Tracer;
  std::vector<RegisterTracer::Scopes> States = {RegisterTracer::Scopes(1)};
  std::vector<size_t> Starts;
  for (const auto &[Index, S] : llvm::enumerate(Statements)) {
    size_t &Start = Starts.emplace_back(Index);
    while (Start && exclude(File, Statements[Start - 1]->Keyword->Branch, S->Keyword->Branch))
      --Start;
    States.push_back(Tracer.trace(States[Start], Index,
                                  llvm::expectedToOptional(ptx::parse(S->Forms.front().Text))
                                      .value_or(std::vector<ptx::Instruction>())));
  }
  for (size_t Index = 0; Index < Statements.size(); ++Index) {
    Tracer.addShared(States[Starts[Index]], Shared[Index]);
    Tracer.addShared(States[Index + 1], Shared[Index]);
  }
  return Shared;
}

} // namespace hipshift
