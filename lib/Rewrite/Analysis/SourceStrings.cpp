#include "Analysis/SourceStrings.h"

#include "Syntax/Declarations.h"
#include "Syntax/Functions.h"
#include "Syntax/Ranges.h"

namespace hipshift {
namespace {

/// Each text that an expression may have. An empty one is a null pointer, or an empty string.
using Texts = std::vector<Pieces>;

constexpr size_t MostTexts = 32;

Texts unknownText() { return {{Place()}}; }

Texts joined(const Texts &Starts, const Texts &Ends) {
  if (Starts.size() * Ends.size() > MostTexts)
    return unknownText();
  Texts All;
  for (const Pieces &Start : Starts)
    for (const Pieces &End : Ends)
      llvm::append_range(All.emplace_back(Start), End);
  return All;
}

/// The first of \p Marks in the expression at \p First, or else the token that ends it.
const Token &findInExpression(const Token &First, std::initializer_list<StringRef> Marks) {
  const Token *T = &First;
  while (*T && !T->isAny(Marks) && !T->isAny({";", ",", ")", "]", "}"}))
    T = T->is("<") && closingAngle(*T) ? &closingAngle(*T).next() : &T->skip();
  return *T;
}

class StringTracer {
public:
  /// Before the parse it takes any name for any other that is spelt alike, and lists them all.
  StringTracer(const Context &Ctx, std::vector<Place> *Wanted) : Ctx(Ctx), Wanted(Wanted) {}

  std::vector<CreatedProgram> run() {
    std::vector<CreatedProgram> All;
    for (const ReachedFile *File : Ctx.reach().files())
      for (const Token &T : each(File->Source->uses("nvrtcCreateProgram"))) {
        if (!File->isPorted(T) || !T.next().is("("))
          continue;
        if (Wanted)
          Wanted->push_back({File, &T});
        const auto Arguments = argumentsOf(T.next());
        if (!Arguments || Arguments->size() != 6)
          All.push_back({{File, &T}, unknownText()});
        else
          All.push_back({{File, &T},
                         ofExpression({File, (*Arguments)[1].first}),
                         (*Arguments)[3].first->is("0")
                             ? Texts()
                             : ofExpression({File, (*Arguments)[4].first})});
      }
    return All;
  }

private:
  /// Of the expression that starts there, and ends at a comma, a semicolon or a bracket.
  Texts ofExpression(Place Start) {
    if (Active.size() > 32 || ++Steps > 4096)
      return unknownText();
    if (const Token &Question = findInExpression(*Start.At, {"?", ":"}); Question.is("?")) {
      const Token &Colon = findInExpression(Question.next(), {"?", ":"});
      Texts Both = Colon.is(":") ? ofExpression({Start.File, &Question.next()}) : unknownText();
      llvm::append_range(Both, Colon.is(":") ? ofExpression({Start.File, &Colon.next()}) : Texts());
      return Both;
    }
    Texts All(1);
    for (const Token *First = Start.At;;) {
      const Token &End = findInExpression(*First, {"+", "<<", ":"});
      All = joined(All, ofTerm(*Start.File, *First, End));
      if (!End.isAny({"+", "<<"}))
        return All;
      First = &End.next();
    }
  }

  /// Of each item between brackets.
  Texts ofItems(const ReachedFile &File, const Token &Open) {
    Texts All;
    for (const Token *T = &Open; *T && T != &Open.match() && &T->next() != &Open.match();
         T = &findInExpression(T->next(), {}))
      llvm::append_range(All, ofExpression({&File, &T->next()}));
    return All.empty() ? Texts(1) : All;
  }

  Texts ofTerm(const ReachedFile &File, const Token &First, const Token &End) {
    if (&First == &End || (First.isAny({"0", "NULL", "nullptr"}) && &First.next() == &End))
      return Texts(1);
    if (First.isAny({"&", "*"}))
      return ofTerm(File, First.next(), End);
    if (First.isAny({"(", "{"}) && &First.skip() == &End)
      return ofItems(File, First);
    if (First.is("(") && !First.skip().isAny({".", "->"})) // a cast
      return ofTerm(File, First.skip(), End);
    if (First.Kind == TokenKind::Literal || stringMacro(File, First))
      return ofLiterals(File, First, End);

    const Token *Name = First.is("::") ? &First.next() : &First;
    while (Name->next().is("::"))
      Name = &Name->next().next();
    const Token *Rest = Name->next().is("<") ? &closingAngle(Name->next()).next() : &Name->next();
    const bool IsCall = Rest->isAny({"(", "{"});
    const Token &Open = First.is("(") ? First : *Rest;
    for (Rest = IsCall || First.is("(") ? &Open.skip() : Rest; *Rest && Rest != &End;) {
      if (Rest->isAny({".", "->"}) && Rest->next().isAny({"c_str", "data", "str"}))
        Rest = &Rest->next().next();
      else if (!Rest->is("["))
        return unknownText();
      Rest = &Rest->skip();
    }
    if (First.is("(") ||
        (IsCall && (Name->isAny({"string", "string_view"}) || Name->Text.ends_with("_cast"))))
      return ofItems(File, Open);
    if (Name->is("endl"))
      return {{{nullptr, Name}}};
    return Name->isIdentifier() ? ofName({&File, Name}, IsCall) : unknownText();
  }

  /// The one definition of \p T, if that is made of strings.
  const ReachedMacro *stringMacro(const ReachedFile &File, const Token &T) const {
    const ArrayRef<ReachedMacro> All = Ctx.reach().macros(T.Text);
    const Macro *Around = File.Source->macroOf(T);
    return All.size() == 1 && !All[0].Definition->IsFunctionLike &&
                   !(Around && Around->hasParameter(T.Text)) &&
                   llvm::any_of(All[0].Definition->Body,
                                [](const Token &Part) { return Part.Kind == TokenKind::Literal; })
               ? All.begin()
               : nullptr;
  }

  Texts ofLiterals(const ReachedFile &File, const Token &First, const Token &End) {
    Texts All(1);
    // Those of every #if branch, as any may be compiled.
    const Token *Limit = End ? &End : File.Source->tokens().end();
    for (const Token *T = &First; T < Limit && (End || T->Directive == First.Directive); ++T) {
      if (T->Directive != First.Directive || !File.isPorted(*T))
        continue;
      const ReachedMacro *Inner = stringMacro(File, *T);
      if (T->Kind == TokenKind::Literal && T->Text.contains('"') && !T->Text.starts_with("'")) {
        All = joined(All, {{{&File, T}}});
      } else if (Inner && !llvm::is_contained(Active, T)) {
        Active.push_back(T);
        All = joined(All, ofExpression({Inner->File, Inner->Definition->Body.begin()}));
        Active.pop_back();
      } else if (!T->isAny({"s", "sv"})) {
        All = joined(All, unknownText());
        T = T->next().is("(") && &T->next().match() > T ? &T->next().match() : T;
      }
    }
    return All;
  }

  /// The places that name what \p Name names. It is false if the parse cannot tell for one.
  bool findUses(Place Name, std::vector<Place> &Uses) {
    const Token *Declared = Ctx.meaningOf(*Name.At).Declaration;
    bool IsSure = Wanted || Declared;
    for (const ReachedFile *File : Ctx.reach().files())
      for (const Token &T : each(File->Source->uses(Name.At->Text))) {
        if (!File->isPorted(T) || T.inDirective())
          continue;
        const Token *Other = Ctx.meaningOf(T).Declaration;
        if (Wanted || (Declared && Other == Declared))
          Uses.push_back({File, &T});
        else if (!Other && T.next().isAny({"=", "+=", "<<", "("}) && !isMemberAccess(T))
          IsSure = false;
      }
    if (Wanted)
      llvm::append_range(*Wanted, Uses);
    return IsSure;
  }

  Texts ofName(Place Name, bool IsCall) {
    const auto IsSame = [&](const Token *T) {
      return T->Text == Name.At->Text &&
             Ctx.meaningOf(*T).Declaration == Ctx.meaningOf(*Name.At).Declaration;
    };
    // Before the parse, a parameter and the argument that it is given may be spelt alike.
    if (llvm::any_of(Active, IsSame) || (Wanted && !Visited.insert(Name.At->Text).second))
      return unknownText();
    std::vector<Place> Uses;
    const bool IsSure = findUses(Name, Uses);
    Active.push_back(Name.At);
    Texts All = IsCall ? ofResults(Uses) : ofVariable(Uses);
    Active.pop_back();
    if (!IsSure || All.empty() || All.size() > MostTexts)
      All.push_back({Place()});
    return All;
  }

  Texts ofResults(ArrayRef<Place> Names) {
    Texts All;
    for (const Place Name : Names)
      if (const Function &F = functionContaining(*Name.File->Source, *Name.At); F.Name == Name.At)
        for (const Token &T : each(F.within(Name.File->Source->uses("return"))))
          llvm::append_range(All, ofExpression({Name.File, &T.next()}));
    return All;
  }

  /// An assignment starts another text, and whatever is appended goes on the latest.
  Texts ofVariable(ArrayRef<Place> Uses) {
    Texts Earlier, Latest;
    const auto Start = [&](Texts New) {
      llvm::append_range(Earlier, std::exchange(Latest, std::move(New)));
    };
    for (const auto &[File, Name] : Uses) {
      const Token *Next = &Name->next();
      while (Next->is("["))
        Next = &Next->skip();
      const Token &Member = Next->is(".") ? Next->next() : Token::none();
      const Function &Around = functionContaining(*File->Source, *Name);
      const bool IsDeclared = Wanted || Ctx.meaningOf(*Name).Declaration == Name;
      // An array of a given size has no room for more.
      if (Name->previous().is("char") && Name->next().is("[") && !Name->next().next().is("]"))
        return unknownText();
      if (Around && &Name->parent() == &Around.Name->next()) {
        Start(ofParameter(*File, Around, *Name));
      } else if (Next->is("=") || (IsDeclared && Next->isAny({"(", "{"}))) {
        Start(ofExpression({File, Next->is("=") ? &Next->next() : Next}));
      } else if (Next->is("+=") || Member.is("append") ||
                 (Next->is("<<") && startsStatement(*Name))) {
        Latest = joined(Latest.empty() ? Texts(1) : Latest,
                        ofExpression({File, &(Member ? Member.next() : *Next).next()}));
      } else if (Member.isAny({"push_back", "emplace_back", "assign"})) {
        Start(ofExpression({File, &Member.next().next()}));
      } else if (Member.isAny({"replace", "insert", "erase", "resize", "swap"}) || mayFill(*Name)) {
        Earlier.push_back({Place()});
      }
    }
    Start({});
    return Earlier;
  }

  /// As a stream that is written to does, and a string that is written to a stream does not.
  static bool startsStatement(const Token &Name) {
    return Name.previous().isAny({";", "{", "}", ")", "else"});
  }

  /// Whether \p Name is an argument that the function may write to.
  bool mayFill(const Token &Name) const {
    const StringRef Callee = calleeAround(Name).Text;
    const Meaning &Is = Ctx.meaningOf(Name);
    if (Is.Type.contains("string") && Is.Declaration)
      return !Callee.empty() && !llvm::is_contained(Receivers, Callee) &&
             Name.previous().isAny({"(", ",", "&"}) && Name.next().isAny({",", ")"}) &&
             llvm::none_of(upTo(&startOfStatement(*Is.Declaration), Is.Declaration),
                           [](const Token &T) { return T.isAny({"const", "constexpr"}); });
    return (Name.previous().is("(") || Name.previous().is("&")) &&
           (Callee.contains("sprintf") || Callee.contains("snprintf") || Callee.ends_with("cat") ||
            Callee.ends_with("cpy") || Callee.ends_with("read"));
  }

  Texts ofParameter(const ReachedFile &File, const Function &F, const Token &Parameter) {
    const std::vector<Argument> Parameters =
        argumentsOf(F.Name->next()).value_or(std::vector<Argument>());
    const size_t Index =
        llvm::count_if(Parameters, [&](Argument A) { return A.second < &Parameter; });
    std::vector<Place> Uses;
    // Other files may call what a header declares.
    bool IsSure = findUses({&File, F.Name}, Uses) && Ctx.options().Lang != Language::Header &&
                  Ctx.options().Lang != Language::CudaHeader;
    Receivers.push_back(F.Name->Text);
    Texts All;
    for (const auto &[In, Name] : Uses) {
      IsSure &= In == &Ctx.main();
      if (Name == F.Name || isSurelyDeclared(*In->Source, *Name))
        continue;
      const auto Arguments = Name->next().is("(") ? argumentsOf(Name->next()) : std::nullopt;
      if (Arguments && Index < Arguments->size())
        llvm::append_range(All, ofExpression({In, (*Arguments)[Index].first}));
      else
        IsSure = false;
    }
    if (!IsSure || All.empty())
      All.push_back({Place()});
    return All;
  }

  const Context &Ctx;
  std::vector<Place> *Wanted;
  llvm::DenseSet<StringRef> Visited;
  TokenList Active; ///< the names and macros that are being followed
  std::vector<StringRef> Receivers = {"string", "move", "append"}; ///< they only pass a text on
  size_t Steps = 0;
};

std::vector<CreatedProgram> followPrograms(const Context &Ctx) {
  return StringTracer(Ctx, nullptr).run();
}

} // namespace

bool CreatedProgram::isFollowed() const {
  return llvm::all_of(llvm::concat<const Pieces>(Sources, Headers), [](const Pieces &Text) {
    return llvm::all_of(Text, [](Place Piece) { return static_cast<bool>(*Piece.At); });
  });
}

std::vector<Place> sourceStringTriggers(const Context &Ctx) {
  std::vector<Place> Wanted;
  // A header's call matters only to a file that has a literal for it, or the name of one.
  if (!Ctx.source().literals().empty() || !Ctx.source().uses("nvrtcCreateProgram").empty())
    StringTracer(Ctx, &Wanted).run();
  return Wanted;
}

const std::vector<CreatedProgram> &createdPrograms(const Context &Ctx) {
  return Ctx.derived<followPrograms>();
}

} // namespace hipshift
