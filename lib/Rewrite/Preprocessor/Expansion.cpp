#include "Preprocessor/Expansion.h"

#include "llvm/ADT/STLExtras.h"

namespace hipshift {
namespace {

using Words = std::vector<Word>;

Word wordOf(const Token &T) { return {T.Text.str(), {&T}}; }

class Expander {
public:
  explicit Expander(const Reach &Files) : Files(Files) {}

  bool leadsToPaste(StringRef Name, unsigned Depth = 0) {
    const ArrayRef<ReachedMacro> Definitions = Files.macros(Name);
    if (Definitions.empty() || Depth > MaxDepth)
      return false;
    if (const auto [Known, IsNew] = Pastes.try_emplace(Name, false); !IsNew)
      return Known->second;
    const bool Leads = llvm::any_of(Definitions, [&](const ReachedMacro &M) {
      return llvm::any_of(M.Definition->Body, [&](const Token &T) {
        return T.is("##") || (T.isIdentifier() && leadsToPaste(T.Text, Depth + 1));
      });
    });
    return Pastes[Name] = Leads;
  }

  /// Once for each definition that a macro on the way has.
  void expandUse(const Token &First, const Token &Last, std::vector<Expansion> &Out) {
    Words Use;
    for (const Token *T = &First; *T && T <= &Last; T = &T->next())
      Use.push_back(wordOf(*T));
    Variants = 1;
    for (Variant = 0; Variant < std::min<size_t>(Variants, 4); ++Variant) {
      Budget = 20000;
      Words Result = expand(Use);
      if (Budget > 0)
        Out.push_back({&First, &Last, std::move(Result), Variants == 1});
      else if (Use.size() < MaxDepth)
        Bombs.insert(First.Text);
    }
  }

private:
  static constexpr unsigned MaxDepth = 64;

  const Macro *definitionOf(const Word &W) {
    const ArrayRef<ReachedMacro> All = Files.macros(W.Text);
    if (All.empty() || Active.size() > MaxDepth ||
        llvm::is_contained(Active, All[0].Definition->Name->Text))
      return nullptr;
    const Macro *M = All[std::min(Variant, All.size() - 1)].Definition;
    if (!leadsToPaste(W.Text) && (M->IsFunctionLike || M->Body.size() != 1))
      return nullptr;
    Variants = std::max(Variants, All.size());
    return M;
  }

  /// Moves \p At from the macro's name to the closing parenthesis.
  static std::optional<std::vector<Words>> takeArguments(const Macro &M, const Words &In,
                                                         size_t &At) {
    if (At + 1 >= In.size() || In[At + 1].Text != "(")
      return std::nullopt;
    std::vector<Words> Arguments(1);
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

  Words substitute(const Macro &M, const std::vector<Words> &Arguments) {
    Words Out;
    bool Joins = false;
    bool LeftIsEmpty = true;
    for (const Token &T : M.Body) {
      if (T.is("##")) {
        Joins = true;
        continue;
      }
      const size_t Index = llvm::find(M.Parameters, T.Text) - M.Parameters.begin();
      const bool IsParameter = Index < M.Parameters.size();
      Words Part = !IsParameter || T.previous().is("#") ? Words{wordOf(T)}
                   : Joins || T.next().is("##")         ? Arguments[Index]
                                                        : expand(Arguments[Index]);
      Budget -= static_cast<int>(Part.size());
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

  Words expand(const Words &In) {
    Words Out;
    for (size_t At = 0; At < In.size() && Budget > 0; ++At) {
      const Macro *M = definitionOf(In[At]);
      const auto Arguments =
          M && M->IsFunctionLike ? takeArguments(*M, In, At) : std::vector<Words>();
      if (!M || !Arguments) {
        Out.push_back(In[At]);
        continue;
      }
      Budget = Bombs.contains(M->Name->Text) ? 0 : Budget - 1;
      const Words Body = substitute(*M, *Arguments);
      Active.push_back(M->Name->Text);
      llvm::append_range(Out, expand(Body));
      Active.pop_back();
    }
    if (Budget <= 0)
      Out.clear();
    return Out;
  }

  const Reach &Files;
  llvm::StringMap<bool> Pastes;
  llvm::DenseSet<StringRef> Bombs; ///< the macros that have spent a budget on a short use
  std::vector<StringRef> Active;
  size_t Variant = 0;
  size_t Variants = 1;
  int Budget = 0; ///< in words; a macro bomb spends it, and that use is not looked into
};

} // namespace

std::vector<Expansion> expandPastingMacros(const ReachedFile &File, const Reach &Files) {
  Expander Macros(Files);
  std::vector<Expansion> Uses;
  const Token *Done = nullptr;
  const auto Pastes = [&](StringRef Word) { return Macros.leadsToPaste(Word); };
  for (const Token &T : each(File.Source->usesIf(Pastes))) {
    if ((Done && &T <= Done) ||
        (T.inDirective() && (!File.Source->macroOf(T) || T.previous().is("define"))))
      continue;
    Done =
        Files.macros(T.Text)[0].Definition->IsFunctionLike && T.next().is("(") && T.next().match()
            ? &T.next().match()
            : &T;
    Macros.expandUse(T, *Done, Uses);
  }
  return Uses;
}

} // namespace hipshift
