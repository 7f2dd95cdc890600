// Builds a SourceFile: tokens first, then directives and branches, then the links between tokens.

#include "Syntax/Lexer.h"

#include "hipshift/Core/Text.h"
#include "hipshift/Rewrite/Limits.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/SmallPtrSet.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSet.h"

namespace hipshift {
namespace {

bool isIncludeDirective(StringRef Name) {
  return Name == "include" || Name == "include_next" || Name == "import";
}

/// The code before a point in the file, as far as links go.
struct Stream {
  llvm::SmallVector<Token *, 2> Ends; ///< the last token of each branch that leads here
  Token *Open = nullptr;

  void append(Token &T) {
    if (!Ends.empty())
      T.ToPrevious = static_cast<int32_t>(Ends.front() - &T);
    for (Token *End : Ends)
      if (!End->ToNext)
        End->ToNext = static_cast<int32_t>(&T - End);
    Ends.truncate(0);
    Ends.push_back(&T);

    if (T.Kind == TokenKind::Punctuator && T.isAny({")", "]", "}"}))
      close(T);
    T.ToParent = Open ? static_cast<int32_t>(Open - &T) : 0;
    if (T.opens())
      Open = &T;
  }

  static Token *parentOf(Token *T) { return T->ToParent ? T + T->ToParent : nullptr; }

private:
  /// Macros can hide a bracket. A brace recovers from an unclosed parenthesis, not the reverse.
  void close(Token &T) {
    while (T.is("}") && Open && !Open->is("{"))
      Open = parentOf(Open);
    if (!Open || Open->is("{") != T.is("}"))
      return;
    Open->ToMatch = static_cast<int32_t>(&T - Open);
    T.ToMatch = -Open->ToMatch;
    Open = parentOf(Open);
  }
};

} // namespace

class Scanner {
public:
  explicit Scanner(SourceFile &File) : File(File) {}

  void run() {
    File.Tokens.reserve(std::min<size_t>(File.Text.size() / 4, 1 << 20));
    lexRaw(File.Text, [this](const RawToken &Raw) { take(Raw); });
    findDirectives();
    link();
    findMacros();
    findIncludes();
    index();
  }

private:
  struct Ladder {
    uint32_t Current;
    Stream Before;
    std::vector<Stream> Finished;
  };

  void take(const RawToken &Raw) {
    if (Raw.Kind == TokenKind::None)
      return takeComment(Raw.Bytes);
    Token T;
    T.Kind = Raw.Kind;
    T.Offset = static_cast<uint32_t>(Raw.Bytes.Begin);
    T.End = static_cast<uint32_t>(Raw.Bytes.End);
    T.Text = File.text().slice(T.Offset, T.End);
    if (Raw.HasSplice && T.Kind != TokenKind::Literal)
      unsplice(T);

    if (Raw.StartsLine) {
      InDirective = T.is("#");
      if (InDirective)
        Starts.push_back({File.Tokens.size(), T.End});
    }
    if (InDirective) {
      Starts.back().EndOffset = T.End;
      T.Directive = static_cast<uint32_t>(Starts.size() - 1);
      const ArrayRef<Token> SoFar = ArrayRef(File.Tokens).drop_front(Starts.back().FirstToken);
      if (isProse(SoFar) || (!SoFar.empty() && T.Offset < SoFar.back().End))
        return;
      if (expectsHeaderName(SoFar))
        widenToHeaderName(T);
    }
    if (T.isIdentifier())
      lookUp(T);
    File.Tokens.push_back(T);
  }

  void lookUp(Token &T) {
    const auto [Known, IsNew] = File.WordIndices.try_emplace(HashedWord(T.Text), Seen.size());
    if (IsNew) {
      File.Words.push_back(Known->first);
      Seen.push_back({File.Rows->name(T.Text)});
    }
    T.Word = Known->second;
    T.Row = Seen[T.Word].Row;
    ++Seen[T.Word].Count;
  }

  void index() {
    // Each word's entry starts one word late, and is right once its uses have been counted in.
    File.FirstUses.assign(2, 0);
    for (const WordSeen &Word : Seen)
      File.FirstUses.push_back(File.FirstUses.back() + Word.Count);
    File.Uses.resize(File.FirstUses.back());
    for (const Token &T : File.Tokens) {
      if (T.isIdentifier())
        File.Uses[File.FirstUses[T.Word + 1]++] = &T;
      else if (T.Kind == TokenKind::Literal)
        File.Literals.push_back(&T);
      else if (T.is("{"))
        File.Braces.push_back(&T);
      if (T.Row)
        File.TableNames.push_back(&T);
    }
  }

  /// Clang counts a splice that touches the start of a token as part of the token.
  void unsplice(Token &T) {
    std::string &Joined = File.Unspliced.emplace_back();
    for (size_t At = T.Offset; At < T.End;) {
      if (File.Text[At] == '\\' &&
          File.text().slice(At + 1, lineEnd(File.Text, At)).trim().empty()) {
        At = nextLine(File.Text, At);
        if (Joined.empty())
          T.Offset = static_cast<uint32_t>(At);
      } else {
        Joined += File.Text[At++];
      }
    }
    T.Text = Joined;
  }

  void takeComment(Span Bytes) {
    File.Comments.push_back(Bytes);
    StringRef Words = File.text().slice(Bytes.Begin, Bytes.End).ltrim("/* \t");
    if (!Words.consume_front("hipshift:"))
      return;
    const StringRef Switch = Words.ltrim().take_while(llvm::isAlpha);
    const bool IsOff = !File.SwitchedOff.empty() && File.SwitchedOff.back().End == SIZE_MAX;
    if (Switch == "off" && !IsOff)
      File.SwitchedOff.push_back({Bytes.End, SIZE_MAX});
    else if (Switch == "on" && IsOff)
      File.SwitchedOff.back().End = Bytes.End;
  }

  static bool isProse(ArrayRef<Token> Line) {
    return (Line.size() == 2 && Line[1].isAny({"error", "warning", "line"})) ||
           (Line.size() == 3 && Line[1].is("pragma") &&
            Line[2].isAny({"region", "endregion", "mark"}));
  }

  static bool expectsHeaderName(ArrayRef<Token> Line) {
    return (Line.size() == 2 && isIncludeDirective(Line[1].Text)) ||
           (Line.size() == 3 && Line[1].is("define")) ||
           (Line.size() > 3 && Line.back().is("(") &&
            Line[Line.size() - 2].Text.starts_with("__has_include"));
  }

  void widenToHeaderName(Token &T) const {
    if (!T.is("<") && File.Text[T.Offset] != '"')
      return;
    constexpr size_t LongestPath = 4096;
    const StringRef Ahead = File.text().substr(T.Offset, LongestPath);
    const StringRef Rest = Ahead.take_front(lineEnd(Ahead, 0));
    const size_t Close = Rest.find(T.is("<") ? '>' : '"', 1);
    const StringRef Name = Rest.take_front(Close + 1);
    // In a #define this is only a guess, so it must be all but certain.
    const bool InDefine = File.Tokens[Starts.back().FirstToken + 1].is("define");
    if (Close == StringRef::npos ||
        (InDefine && !File.Rows->header(Name.drop_front().drop_back()) && !Name.ends_with(".cu\"")))
      return;
    T.Kind = TokenKind::HeaderName;
    T.Text = Name;
    T.End = static_cast<uint32_t>(T.Offset + Name.size());
  }

  void findDirectives() {
    const ArrayRef<Token> All = File.Tokens;
    for (const auto &[Index, Start] : llvm::enumerate(Starts)) {
      const ArrayRef<Token> Line =
          All.drop_front(Start.FirstToken).take_while([Wanted = Index](const Token &T) {
            return T.Directive == Wanted;
          });
      File.Directives.push_back({Line.size() > 1 ? Line[1].Text : "",
                                 Line,
                                 {Line.front().Offset, std::max(Start.EndOffset, Line.back().End)},
                                 &Token::none()});
    }
  }

  void link() {
    File.Branches.emplace_back();
    for (size_t I = 0; I < File.Tokens.size();) {
      Token &T = File.Tokens[I];
      if (!T.inDirective()) {
        T.Branch = currentBranch();
        Code.append(T);
        ++I;
        continue;
      }
      Directive &Line = File.Directives[T.Directive];
      const uint32_t Around = enterOrLeaveBranch(Line);
      if (Code.Open)
        Line.Scope = Code.Open;
      Stream Own;
      for (const size_t End = I + Line.Tokens.size(); I < End; ++I) {
        File.Tokens[I].Branch = Around;
        Own.append(File.Tokens[I]);
      }
    }
    for (const auto &[Opener, Twin] : Twins)
      if (!Opener->ToMatch && Twin->ToMatch && Twin + Twin->ToMatch > Opener)
        Opener->ToMatch = static_cast<int32_t>(Twin + Twin->ToMatch - Opener);
  }

  uint32_t currentBranch() const { return Ladders.empty() ? 0 : Ladders.back().Current; }

  /// Returns the branch that holds the directive itself.
  uint32_t enterOrLeaveBranch(const Directive &Line) {
    const auto New = static_cast<uint32_t>(File.Branches.size());
    const uint32_t Current = currentBranch();
    if (Ladders.size() > MaxConditionDepth)
      return Current; // checkNesting() refuses the file
    if (Line.Name == "if" || Line.Name == "ifdef" || Line.Name == "ifndef") {
      File.Branches.push_back({Current, New, 0, &Line});
      Ladders.push_back({New, Code, {}});
      return Current;
    }
    const bool Continues = Line.Name == "else" || Line.Name.starts_with("elif");
    if (Ladders.empty() || (!Continues && Line.Name != "endif"))
      return Current;

    Ladder &Open = Ladders.back();
    const Branch Left = File.Branches[Current];
    File.Branches[Current].Close = &Line;
    if (!isDeadForGood(*Left.Open))
      Open.Finished.push_back(Code);
    if (Continues) {
      File.Branches[Current].Next = Open.Current = New;
      File.Branches.push_back({Left.Parent, Left.First, 0, &Line});
      Code = Open.Before;
    } else {
      File.Branches[Current].IsOnceGuard = Left.First == Current && isOnceGuard(*Left.Open);
      join(Open);
      Ladders.pop_back();
    }
    return Left.Parent;
  }

  /// `#if 0` often holds prose, whose brackets must not disturb the code after it.
  static bool isDeadForGood(const Directive &Line) {
    return Line.Name == "if" && Line.operands().size() == 1 && Line.operands()[0].is("0");
  }

  /// Code goes on from the first branch. A bracket that each branch opened has one closer.
  void join(Ladder &Closed) {
    Code = Closed.Finished.empty() ? Closed.Before : Closed.Finished.front();
    llvm::SmallPtrSet<Token *, 8> Known(Code.Ends.begin(), Code.Ends.end());
    for (size_t I = 1; I < Closed.Finished.size(); ++I) {
      const Stream &Other = Closed.Finished[I];
      for (Token *End : Other.Ends)
        if (!End->ToNext && Known.insert(End).second)
          Code.Ends.push_back(End);
      for (Token *A = Other.Open, *B = Code.Open; A && B && A != B;
           A = Stream::parentOf(A), B = Stream::parentOf(B))
        Twins.emplace_back(A, B);
    }
  }

  bool isOnceGuard(const Directive &Open) const {
    std::string Words;
    for (const Token &T : Open.Tokens.drop_front())
      if (!T.isAny({"(", ")"}))
        Words += T.Text;
    const Directive *Next = &Open + 1;
    if (Next->Name == "pragma")
      ++Next;
    if (Next->Name != "define" || Next->operands().empty())
      return false;
    const Token &Name = Next->operands().front();
    return !Name.Row &&
           (Words == "ifndef" + Name.Text.str() || Words == "if!defined" + Name.Text.str());
  }

  void findMacros() {
    for (const Directive &Line : File.Directives) {
      ArrayRef<Token> Rest = Line.operands();
      if (Line.Name != "define" || Rest.empty())
        continue;
      Macro &M = File.Macros.emplace_back(Macro{&Rest.front()});
      Rest = Rest.drop_front();
      M.IsFunctionLike = !Rest.empty() && Rest[0].is("(") && Rest[0].Offset == M.Name->End;
      for (; M.IsFunctionLike && !Rest.empty(); Rest = Rest.drop_front()) {
        const Token &T = Rest.front();
        M.IsVariadic |= T.is("...");
        if (T.isIdentifier() || (T.is("...") && !T.previous().isIdentifier()))
          M.Parameters.push_back(T.isIdentifier() ? T.Text : "__VA_ARGS__");
        if (T.is(")")) {
          Rest = Rest.drop_front();
          break;
        }
      }
      M.Body = Rest;
    }
  }

  void findIncludes() {
    llvm::StringSet<> Computed;
    for (const Directive &Line : File.Directives)
      if (isIncludeDirective(Line.Name) && !Line.operands().empty())
        Computed.insert(Line.operands().front().Text);
    for (const Directive &Line : File.Directives)
      for (const Token &T : Line.Tokens)
        if (T.Kind == TokenKind::HeaderName &&
            (Line.Name != "define" || Computed.contains(T.previous().Text)))
          addInclude(T, Line);
  }

  void addInclude(const Token &Name, const Directive &Line) {
    const StringRef Path = portablePath(Name);
    // As in "/usr/local/cuda/include/cuda.h".
    const auto [Prefix, Rest] = Path.split("/include/");
    const bool IsInToolkit = !Rest.empty() && Prefix.contains_insensitive("cuda");
    File.Includes.push_back({&Name, &Line, Path, File.Rows->header(IsInToolkit ? Rest : Path)});
  }

  StringRef portablePath(const Token &Name) {
    const StringRef Spelling = Name.Text.drop_front().drop_back();
    std::string Path = Spelling.contains(':') ? Spelling.str() : withSlashes(Spelling);
    // In quotes, a name as plain as "Cuda.h" is more likely the project's.
    if (!File.Rows->header(Path) &&
        (Name.Text.starts_with("<") || Path.find_first_of("_/") != std::string::npos))
      if (const Mapping *Row = findHeaderInAnyCase(Path))
        return Row->Cuda;
    return Path == Spelling ? Spelling : StringRef(File.Unspliced.emplace_back(std::move(Path)));
  }

  struct DirectiveStart {
    size_t FirstToken;
    uint32_t EndOffset;
  };

  struct WordSeen {
    const Mapping *Row;
    uint32_t Count = 0;
  };

  SourceFile &File;
  std::vector<WordSeen> Seen;
  std::vector<DirectiveStart> Starts;
  bool InDirective = false;
  Stream Code;
  std::vector<Ladder> Ladders;
  std::vector<std::pair<Token *, Token *>> Twins;
};

SourceFile::SourceFile(std::string Bytes, std::shared_ptr<const Tables> Rows)
    : Text(std::move(Bytes)), Rows(std::move(Rows)) {
  Scanner(*this).run();
}

} // namespace hipshift
