#include "CMake/CMakeSyntax.h"

#include "Editor.h"

#include "hipshift/Core/Text.h"
#include "hipshift/Toolchain/Words.h"

namespace hipshift::cmake {
namespace {

/// The length of `[[`, `[=[` and so on at the start of \p Text, or 0.
size_t bracketLength(StringRef Text) {
  if (!Text.consume_front("["))
    return 0;
  const size_t Level = Text.size() - Text.ltrim('=').size();
  return Text.substr(Level).starts_with("[") ? Level + 2 : 0;
}

/// The length of the string with which \p Text starts, or npos if it is not closed.
size_t quotedLength(StringRef Text) {
  for (size_t At = 1; At < Text.size(); At += Text[At] == '\\' ? 2 : 1)
    if (Text[At] == '"')
      return At + 1;
  return StringRef::npos;
}

class Parser {
public:
  explicit Parser(StringRef Text) : Rest(Text.drop_front(textStart(Text))) {}

  Syntax run() {
    while (!Rest.empty() && !Result.ErrorAt) {
      const StringRef Start = Rest;
      skipSpace(" \t");
      // A template's line such as `@PACKAGE_INIT@`.
      if (Rest.starts_with("@"))
        Rest = Rest.substr(lineEnd(Rest, 0));
      const bool HasCommand = !Rest.empty() && isIdentifierCharacter(Rest.front());
      Command Next;
      if (HasCommand && !readCommand(Next))
        break;
      skipSpace(" \t");
      if (lineEnd(Rest, 0) != 0)
        fail(Rest);
      Rest = Rest.substr(nextLine(Rest, 0));
      Next.Lines = Start.drop_back(Rest.size());
      if (HasCommand && !Result.ErrorAt)
        add(std::move(Next));
    }
    return std::move(Result);
  }

private:
  bool fail(StringRef At) {
    if (!Result.ErrorAt)
      Result.ErrorAt = At.take_front(1);
    return false;
  }

  StringRef take(size_t Length) {
    if (Length == StringRef::npos)
      fail(Rest);
    const StringRef Taken = Rest.take_front(Length);
    Rest = Rest.drop_front(Taken.size());
    return Taken;
  }

  /// The length of the bracket argument with which \p Text starts, or npos if it is not closed.
  static size_t bracketedLength(StringRef Text) {
    const size_t Open = bracketLength(Text);
    const size_t Close = Text.find(fmt::format("]{:=>{}}", "]", Open - 1), Open);
    return Close == StringRef::npos ? Close : Close + Open;
  }

  void skipSpace(StringRef Space) {
    while ((Rest = Rest.ltrim(Space)).starts_with("#")) {
      size_t Length = lineEnd(Rest, 0);
      if (bracketLength(Rest.drop_front())) {
        Length = bracketedLength(Rest.drop_front());
        Length += Length != StringRef::npos;
      }
      Result.Comments.push_back(take(Length));
    }
  }

  size_t bareLength() const {
    size_t At = 0;
    while (At < Rest.size() && !StringRef(" \t\r\n()#").contains(Rest[At])) {
      const StringRef Here = Rest.substr(At);
      // Old code has `-DNAME="a b"`, and Make's `$(NAME)`.
      size_t Length = Here[0] == '\\' ? 2 : Here[0] == '"' ? quotedLength(Here) : 1;
      if (Here.starts_with("$("))
        if (const size_t Name = Here.substr(2).take_while(isIdentifierCharacter).size();
            Here.substr(2 + Name).starts_with(")"))
          Length = Name + 3;
      if (Length == StringRef::npos)
        return Length;
      At += Length;
    }
    return At;
  }

  bool readCommand(Command &New) {
    const StringRef Name = take(Rest.take_while(isIdentifierCharacter).size());
    Rest = Rest.ltrim(" \t");
    if (!Rest.consume_front("("))
      return fail(Name);
    for (size_t Depth = 1; Depth > 0;) {
      skipSpace(" \t\r\n");
      if (Rest.empty() || Result.ErrorAt)
        return fail(Name);
      const char First = Rest.front();
      const size_t Mark = First == '"' ? 1 : bracketLength(Rest);
      const StringRef Text = take(First == '(' || First == ')' ? 1
                                  : First == '"'               ? quotedLength(Rest)
                                  : Mark                       ? bracketedLength(Rest)
                                                               : bareLength());
      if (Result.ErrorAt)
        return false;
      Depth = Depth + (First == '(') - (First == ')');
      if (Depth > 0)
        New.Arguments.push_back({Text, Text.drop_front(Mark).drop_back(Mark)});
    }
    New.Name = Name.lower();
    New.Text = spanning(Name, Rest.take_front(0));
    return true;
  }

  void add(Command New) {
    New.Head = New.Index = Result.Commands.size();
    if (New.is("else elseif endif endforeach endwhile endfunction endmacro endblock") &&
        !Open.empty())
      New.Head = Result.Commands[Open.pop_back_val()].Head;
    New.Block = Open.empty() ? Command::TopLevel : Open.back();
    if (New.is("if else elseif foreach while function macro block"))
      Open.push_back(New.Index);
    if ((Result.IsTooDeep = Open.size() > MaxBlockDepth))
      fail(New.Text);
    Result.Commands.push_back(std::move(New));
  }

  StringRef Rest;
  Syntax Result;
  llvm::SmallVector<size_t> Open;
};

/// The length of the `$<...>` or `${...}` with which \p Text starts, or all of it.
size_t nestedLength(StringRef Text) {
  const StringRef Open = Text.take_front(2);
  const char Close = Open == "$<" ? '>' : '}';
  size_t Depth = 0;
  for (size_t At = 0; At < Text.size(); ++At) {
    Depth += Text.substr(At).starts_with(Open);
    if (Text[At] == Close && --Depth == 0)
      return At + 1;
  }
  return Text.size();
}

/// The length of `$<$<CONDITION>:`, `$<BUILD_INTERFACE:` or the like at the start, or 0.
size_t conditionLength(StringRef Text) {
  if (!Text.starts_with("$<"))
    return 0;
  const StringRef Head = Text.drop_front(2);
  size_t Length = Head.starts_with("$<")   ? nestedLength(Head)
                  : Head.starts_with("${") ? nestedLength(Head.take_front(Head.find('>')))
                                           : 0;
  for (const StringRef Name : {"BUILD_INTERFACE", "HOST_LINK", "DEVICE_LINK", "LINK_ONLY", "1"})
    if (Head.starts_with(Name))
      Length = Name.size();
  return Length && Head.substr(Length).starts_with(":") ? Length + 3 : 0;
}

Condition conditionOf(StringRef Text) {
  return {.Exists = true,
          .NamesLanguage = Text.contains("LANG"),
          .NamesCuda = Text.contains("CUDA"),
          .NamesHost = containsOneOf(Text, "CXX :C, ,C> :C> OR:"),
          .IsNegated = Text.contains("NOT:")};
}

size_t wordLength(StringRef Text, bool InExpression) {
  size_t At = 0;
  while (At < Text.size() && !llvm::isSpace(Text[At]) && Text[At] != ';' &&
         !(InExpression && Text[At] == '>')) {
    const StringRef Here = Text.substr(At);
    if (Here.starts_with("\\\n") || Here.starts_with("\\\r"))
      break;
    const StringRef Quote = Here.starts_with("\\\"")            ? Here.take_front(2)
                            : Here[0] == '\'' || Here[0] == '"' ? Here.take_front(1)
                                                                : "";
    const size_t Close = Quote.empty() ? StringRef::npos : Here.find(Quote, Quote.size());
    At += Here.starts_with("$<") || Here.starts_with("${") ? nestedLength(Here)
          : Close != StringRef::npos                       ? Close + Quote.size()
          : Here[0] == '\\'                                ? 2
                                                           : 1;
  }
  return At;
}

} // namespace

bool Command::is(StringRef Names) const { return isOneOf(Name, Names); }

size_t Command::find(StringRef Value) const {
  const auto Search = [&]() -> size_t {
    return std::ranges::find(Arguments, Value, &Argument::Value) - Arguments.begin();
  };
  return Arguments.size() <= 16 ? Search() : Positions(Value, Search);
}

bool Command::mentions(StringRef Parts) const {
  return Mentions(Parts, [&] { return containsOneOf(Text, Parts); });
}

bool Command::hasIdentifier(StringRef Identifier) const {
  return Identifiers(Identifier,
                     [&] { return llvm::is_contained(identifiersIn(Text), Identifier); });
}

Syntax parse(StringRef Text) { return Parser(Text).run(); }

std::vector<Word> words(ArrayRef<Argument> Arguments) {
  std::vector<Word> Words;
  // An expression that is not in quotes may run over several arguments.
  llvm::SmallVector<Condition> Conditions;
  for (const Argument &Each : Arguments) {
    for (StringRef Rest = Each.Value; !(Rest = Rest.ltrim(" \t\r\n;")).empty();) {
      if (Rest.consume_front("SHELL:") || Rest.consume_front("\\\n") || Rest.consume_front("\\\r"))
        continue;
      size_t Length = conditionLength(Rest);
      if (Length) {
        Conditions.push_back(Conditions.empty() || !Conditions.back().NamesLanguage
                                 ? conditionOf(Rest.take_front(Length))
                                 : Conditions.back());
      } else if ((Length = wordLength(Rest, !Conditions.empty()))) {
        Words.push_back(
            {Rest.take_front(Length), &Each, Conditions.empty() ? Condition() : Conditions.back()});
      } else {
        Length = 1;
        if (!Conditions.empty())
          Conditions.pop_back();
      }
      Rest = Rest.substr(Length);
    }
  }
  return Words;
}

std::vector<StringRef> variablesIn(StringRef Text) {
  std::vector<StringRef> Names;
  while (!(Text = Text.substr(Text.find("${"))).empty()) {
    Text = Text.drop_front(2);
    Names.push_back(Text.take_until([](char C) { return C == '}' || C == '$'; }));
  }
  return Names;
}

} // namespace hipshift::cmake
