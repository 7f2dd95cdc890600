#include "CMake/CMakeSyntax.h"
#include "DefaultOptions.h"

#include "llvm/ADT/StringMap.h"
#include "llvm/ADT/StringSet.h"

namespace hipshift::cmake {
namespace {

using Answer = std::optional<bool>; ///< nothing if it is unknown

Answer constant(StringRef Word) {
  const std::string Upper = Word.upper();
  if (Word.empty() || isOneOf(Upper, "0 OFF NO FALSE N"))
    return false;
  return isOneOf(Upper, "1 ON YES TRUE Y") ? true : Answer();
}

/// Whether its arguments only declare or read options.
bool passesNothingOn(const Command &C) {
  return C.is("if elseif else endif message option cmake_dependent_option mark_as_advanced "
              "add_feature_info");
}

class Defaults {
public:
  void note(const Command &C) {
    for (const Argument &Each : C.Arguments)
      for (StringRef Flag : llvm::split(Each.Value, ' '))
        if (Flag.consume_front("-D"))
          Macros.insert(Flag.split('=').first);
    if (C.is("option cmake_dependent_option")) {
      const Answer Given = constant(C.at(2));
      assign(C.at(0), C.is("option") || Given == false ? Given : Answer());
    } else if (C.is("set")) {
      assign(C.at(0), constant(C.at(1)));
    } else if (!passesNothingOn(C)) {
      // Any other command may store a result in a variable that it names.
      for (const Argument &Each : C.Arguments)
        if (!C.is("add_compile_definitions target_compile_definitions"))
          assign(Each.Value, std::nullopt);
    }
  }

  Answer variable(StringRef Name) const {
    if (Name.consume_front("${"))
      Name.consume_back("}");
    if (isGpuSwitch(Name))
      return std::nullopt;
    if (const auto Known = Values.find(Name); Known != Values.end())
      return Known->second;
    // A variable that nothing sets, and that has the name of a macro, is the user's to set.
    const bool IsSwitch = containsOneOf(Name, "USE_ WITH_ ENABLE_") ||
                          (Macros.contains(Name) && !isOneOf(Name, "UNIX LINUX"));
    const bool IsUnset = Name.ends_with("_FOUND")
                             ? namesMissingLibrary(Name)
                             : isOneOf(Name, "WIN32 MSVC APPLE ANDROID") || IsSwitch;
    return IsUnset && !Name.starts_with("CMAKE_") && !Name.contains('$') ? false : constant(Name);
  }

  /// Only variables under NOT, AND and OR are understood.
  Answer holds(const Command &C) const {
    if (C.Text.count('(') != 1 || (C.has("AND") && C.has("OR")))
      return std::nullopt;
    const bool Decisive = C.has("OR");
    Answer Result = !Decisive;
    for (ArrayRef<Argument> Rest = C.Arguments; !Rest.empty();) {
      const ArrayRef<Argument> Term =
          Rest.take_until([](const Argument &A) { return isOneOf(A.Text, "AND OR"); });
      Rest = Rest.drop_front(std::min(Term.size() + 1, Rest.size()));
      const bool IsNegated = !Term.empty() && Term.front().Text == "NOT";
      const Answer Value = Term.size() == 1U + IsNegated ? variable(Term.back().Value) : Answer();
      if (!Value)
        Result.reset();
      else if ((*Value != IsNegated) == Decisive)
        return Decisive;
    }
    return Result;
  }

private:
  void assign(StringRef Name, Answer New) {
    if (const auto [Known, IsNew] = Values.try_emplace(Name, New); !IsNew && Known->second != New)
      Known->second.reset();
  }

  llvm::StringMap<Answer> Values;
  llvm::StringSet<> Macros; ///< that any command defines with -D
};

void addArguments(const Syntax &File, const Defaults &Known, std::vector<StringRef> &Texts) {
  // By command: whether the block that it opens is skipped, and whether an `if` has chosen.
  std::vector<bool> IsOff(File.Commands.size()), IsSettled(File.Commands.size());
  for (const Command &C : File.Commands) {
    const size_t Outer = File.Commands[C.Head].Block;
    IsOff[C.Index] = Outer != Command::TopLevel && IsOff[Outer];
    if (C.is("if elseif else")) {
      const Answer Holds = C.is("else") ? true : Known.holds(C);
      IsOff[C.Index] = IsOff[C.Index] || IsSettled[C.Head] || Holds == false;
      IsSettled[C.Head] = IsSettled[C.Head] || Holds == true;
    }
    if (IsOff[C.Index] || passesNothingOn(C))
      continue;
    for (const Argument &Each : C.from(C.is("set") ? 1 : 0)) {
      StringRef Test = Each.Value;
      if (!Test.consume_front("$<$<BOOL:") || Known.variable(Test.split('>').first) != false)
        Texts.push_back(Each.Value);
    }
  }
}

} // namespace

std::vector<StringRef> textInForce(ArrayRef<StringRef> Files, ArrayRef<StringRef> Templates) {
  std::vector<Syntax> All;
  std::vector<StringRef> Texts;
  Defaults Known;
  for (const StringRef Text : Files) {
    for (const Command &C : All.emplace_back(parse(Text)).Commands)
      Known.note(C);
    if (All.back().ErrorAt)
      Texts.push_back(Text);
  }
  for (const Syntax &File : All)
    addArguments(File, Known, Texts);
  for (const StringRef Text : Templates)
    for (const StringRef Line : llvm::split(Text, '\n'))
      if (const std::vector<StringRef> Words = identifiersIn(Line);
          Words.size() > 1 && Words[0].contains("define") &&
          (Words[0] == "define" || Known.variable(Words[1]) != false))
        Texts.push_back(Line);
  return Texts;
}

} // namespace hipshift::cmake
