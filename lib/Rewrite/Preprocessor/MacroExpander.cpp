#include "Preprocessor/MacroExpander.h"

#include "llvm/ADT/STLExtras.h"

namespace hipshift {
namespace {

/// Moves \p At from the macro's name to the closing parenthesis.
std::optional<std::vector<WordList>> takeArguments(const Macro &M, const WordList &In, size_t &At) {
  if (At + 1 >= In.size() || In[At + 1].Text != "(")
    return std::nullopt;
  std::vector<WordList> Arguments(1);
  int Depth = 0;
  for (size_t I = At + 2; I < In.size(); ++I) {
    const std::string &Text = In[I].Text;
    if (Text == ")" && Depth == 0) {
      At = I;
      Arguments.resize(std::max(Arguments.size(), M.Parameters.size()));
      return Arguments;
    }
    Depth += static_cast<int>(Text == "(") - static_cast<int>(Text == ")");
    if (Text == "," && Depth == 0 && !(M.IsVariadic && Arguments.size() == M.Parameters.size()))
      Arguments.emplace_back();
    else
      Arguments.back().push_back(In[I]);
  }
  return std::nullopt;
}

std::string stringised(const WordList &Argument) {
  std::string Text = "\"";
  for (const Word &Each : Argument) {
    if (Each.FollowsBlank && &Each != &Argument.front())
      Text += ' ';
    for (const char C : Each.Text)
      Text += C == '"' || C == '\\' ? std::string{'\\', C} : std::string{C};
  }
  return Text + '"';
}

} // namespace

Word wordOf(const Token &T) { return {T.Text.str(), {&T}, T.previous().End != T.Offset}; }

std::optional<WordList> MacroExpander::expand(const WordList &Use) {
  Budget = 20000;
  WordList Result = expandAll(Use);
  if (Budget > 0)
    return Result;
  if (Use.size() < MaxDepth)
    Bombs.insert(Use.front().Text);
  return std::nullopt;
}

WordList MacroExpander::substitute(const Macro &M, const std::vector<WordList> &Arguments) {
  WordList Out;
  bool Joins = false;
  bool LeftIsEmpty = true;
  for (const Token &T : M.Body) {
    Joins |= T.is("##");
    if (T.is("##") || (T.is("#") && M.hasParameter(T.next().Text)))
      continue;
    const size_t Index = llvm::find(M.Parameters, T.Text) - M.Parameters.begin();
    WordList Part = Index == M.Parameters.size() ? WordList{wordOf(T)}
                    : T.previous().is("#")       ? WordList{{stringised(Arguments[Index]), {&T}}}
                    : Joins || T.next().is("##") ? Arguments[Index]
                                                 : expandAll(Arguments[Index]);
    if (!Part.empty())
      Part.front().FollowsBlank = wordOf(T).FollowsBlank;
    Budget -= static_cast<int>(Part.size() + (Part.empty() ? 0 : Part.front().Text.size() / 16));
    if (Budget <= 0)
      break;
    ArrayRef<Word> Rest = Part;
    if (Joins && !LeftIsEmpty && !Rest.empty() && Out.back().Text != ",") {
      Out.back().Text += Rest.front().Text;
      Out.back().Pieces.append(Rest.front().Pieces);
      Rest = Rest.drop_front();
    }
    LeftIsEmpty = Part.empty() && (LeftIsEmpty || !Joins);
    llvm::append_range(Out, Rest);
    Joins = false;
  }
  return Out;
}

WordList MacroExpander::expandAll(const WordList &In) {
  WordList Out;
  for (size_t At = 0; At < In.size() && Budget > 0; ++At) {
    const Word &Name = In[At];
    const Macro *M = Active.size() > MaxDepth || llvm::is_contained(Active, Name.Text)
                         ? nullptr
                         : definitionOf(Name);
    const auto Arguments =
        M && M->IsFunctionLike ? takeArguments(*M, In, At) : std::vector<WordList>();
    if (!M || !Arguments) {
      Out.push_back(Name);
      continue;
    }
    Budget = Bombs.contains(Name.Text) ? 0 : Budget - 1;
    WordList Body = substitute(*M, *Arguments);
    if (!Body.empty())
      Body.front().FollowsBlank = Name.FollowsBlank;
    Active.emplace_back(Name.Text);
    llvm::append_range(Out, expandAll(Body));
    Active.pop_back();
  }
  if (Budget <= 0)
    Out.clear();
  return Out;
}

} // namespace hipshift
