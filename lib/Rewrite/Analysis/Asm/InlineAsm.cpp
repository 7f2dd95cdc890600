#include "Analysis/Asm/InlineAsm.h"

#include "Analysis/Asm/SharedRegisters.h"
#include "Analysis/DeviceCode.h"
#include "Ptx/Syntax.h"

#include "llvm/ADT/MapVector.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Regex.h"

namespace hipshift {
namespace {

/// RISC-V's and Arm's mnemonics have dots too, but not both such a stem and such a modifier.
bool isSurelyPtx(StringRef Name) {
  static const llvm::Regex Instruction(
      "^(trap|exit|brkpt)$|"
      "^(abs|activemask|addc?|and|applypriority|atom|bar|barrier|bfe|bfi|bfind|bmsk|bra|brev|call|"
      "clusterlaunchcontrol|clz|cnot|copysign|cos|cp|createpolicy|cvta?|discard|div|dp[24]a|elect|"
      "ex2|fence|fma|fns|getctarank|griddepcontrol|isspacep|ldu?|ldmatrix|lg2|lop3|madc?|mad24|"
      "mapa|match|max|mbarrier|membar|min|mma|mov|movmatrix|mul|mul24|multimem|nanosleep|neg|not|"
      "or|popc|prefetchu?|prmt|rcp|red|redux|rem|rsqrt|sad|selp|set|setmaxnreg|setp|shf|shfl|shl|"
      "shr|sin|slct|sqrt|st|stmatrix|subc?|suld|sust|szext|tanh|tcgen05|tensormap|testp|tex|tld4|"
      "vote|wgmma|wmma|xor|v[a-z]+[24]?\\.[su]32\\.[su]32)"
      "(\\.[^.]*)*\\.((b|s|u|f|bf|tf)[0-9]+(x2)?|pred|sync|aligned|async|arrive|wait|uni|gl|cta|"
      "gpu|sys|cluster|proxy|global|shared|tensormap|launch_dependents)?($|[.:])");
  return Instruction.match(Name);
}

/// The first instruction's name, if it may be PTX: it has a dot, or is one of the few without.
std::string firstInstruction(StringRef Text) {
  for (StringRef Statement : llvm::split(Text, ';')) {
    Statement = Statement.ltrim("({} \t\r\n");
    while (Statement.starts_with("//"))
      Statement = Statement.split('\n').second.ltrim("{} \t\r\n");
    if (Statement.starts_with("@"))
      Statement = Statement.drop_until(llvm::isSpace).ltrim();
    if (const StringRef Label = Statement.take_until(llvm::isSpace); Label.ends_with(":"))
      Statement = Statement.drop_front(Label.size()).ltrim();
    const StringRef Name = Statement.take_while(
        [](char C) { return llvm::isAlnum(C) || C == '.' || C == '_' || C == ':'; });
    const StringRef Stem = Name.split('.').first;
    const bool IsArm = Stem == "b" || Statement.contains(".4s");
    if ((Name.contains('.') && !Stem.empty() && !IsArm) ||
        llvm::is_contained({"trap", "exit", "brkpt"}, Name))
      return Name.str();
    // A blank may stand before a modifier, as it does before a CPU's label.
    if (std::string Joined =
            (Name + Statement.substr(Name.size()).ltrim().take_until(llvm::isSpace)).str();
        !Stem.empty() && isSurelyPtx(Joined))
      return Joined;
  }
  return "";
}

bool isAmdInstruction(StringRef Text) {
  return Text.contains('_') &&
         llvm::is_contained({"buffer", "ds", "flat", "global", "image", "s", "scratch", "v"},
                            Text.ltrim().split('_').first);
}

/// Whether it declares registers, or only opens and closes scopes.
bool hasPtxScopes(StringRef Text) {
  return Text.contains(".reg") || (!Text.trim().empty() && Text.trim("{} \t\n").empty());
}

/// Sets Ported if one translation serves every form. Returns how many forms have one.
size_t translateForms(PtxStatement &S, bool HasNativeWarps) {
  std::vector<ptx::Translation> All;
  for (const AsmText &Form : S.Forms) {
    Expected<ptx::Translation> Code = Form.translate(
        HasNativeWarps, {.Shared = S.Shared, .MayShare = static_cast<bool>(*S.Body)});
    if (!Code)
      S.Obstacle = toString(Code.takeError());
    else if (Form.IsWhole && Form.Constraints == S.Forms.front().Constraints)
      All.push_back(std::move(*Code));
  }
  if (All.size() == S.Forms.size() && llvm::all_equal(All) && !S.DependsOnBuild)
    S.Ported = std::move(All.front());
  return All.size();
}

/// Whether it has one of PTX's types, and the semicolon that PTX requires.
bool looksLikePtx(StringRef Text) {
  static const llvm::Regex Typed("\\.[bsuf](16|32|64)[^A-Za-z0-9]");
  return Typed.match(Text) && Text.contains(';');
}

/// Whether a statement in a macro is PTX, though arguments may supply its instruction. Macros for a
/// CPU's assembly are put together in the same ways.
bool showsPtx(const SourceFile &File, const PtxStatement &S) {
  const AsmText &Form = S.Forms.front();
  const StringRef Text = StringRef(Form.Text).trim();
  const auto IsPtxConstraint = [](StringRef Letters) {
    return Letters.ltrim("=+&hrlfdn").take_front().find_if(llvm::isPrint) == StringRef::npos;
  };
  if (startsWithPtx(Text) ||
      (Text.starts_with("%") && Text.contains("%0, ") && Text.ends_with(";") &&
       llvm::all_of(Form.Constraints, IsPtxConstraint)))
    return true;
  const Macro *Around = File.macroOf(*S.Keyword);
  return Around && llvm::any_of(File.uses(Around->Name->Text), [&](const Token *Use) {
           const Token &Close = Use->next().match();
           return &Close > Use && Close &&
                  looksLikePtx((File.text().slice(Use->End, Close.End) + Text).str());
         });
}

/// Whether the macro's uses have a say in the text.
bool dependsOnUses(const AsmText &Form) {
  return !Form.IsWhole || !Form.Numbers.empty() ||
         !llvm::all_of(llvm::join(Form.Constraints, ""), llvm::isPrint);
}

void plan(const Reach &Files, const ReachedFile &File, PtxStatement &S, bool HasNativeWarps) {
  const size_t Translated = translateForms(S, HasNativeWarps);
  if (S.Ported || !S.IsComposed || !S.HasOperandsInView)
    return;
  S.Shared.clear();
  if (S.Keyword->inDirective()) {
    // The places that expand it get the findings, unless its text is known and has no port.
    S.SelectsByText =
        (Translated || llvm::any_of(S.Forms, dependsOnUses)) && showsPtx(*File.Source, S);
  } else if (auto Exact = readAsm(Files, {&File, S.Keyword}, /*KeepsNumbers=*/false)) {
    S.Forms = std::move(Exact->Forms);
    S.Obstacle.clear();
    S.SelectsByText = llvm::all_of(S.Forms, [&](const AsmText &Form) {
      if (Expected<ptx::Translation> Code = Form.translate(HasNativeWarps); !Code)
        S.Obstacle = toString(Code.takeError());
      return Form.IsWhole && S.Obstacle.empty();
    });
  }
}

bool isPtx(const Context &Ctx, const PtxStatement &S) {
  const StringRef Text = S.Forms.front().Text;
  if (isAmdInstruction(Text))
    return false;
  const bool IsOnDevice = runsOnDevice(writtenSpace(Ctx.reach(), Ctx.place(*S.Keyword)));
  if (const std::string First = firstInstruction(Text); !First.empty())
    return Ctx.isOnlyForNvcc() || IsOnDevice || isSurelyPtx(First) || S.SelectsByText;
  return !Ctx.isHip(*S.Keyword) && Ctx.main().state(*S.Keyword).TakenOnDevice != Truth::False &&
         (IsOnDevice || hasPtxScopes(Text) || S.SelectsByText);
}

/// What to call a statement whose text is not all in view.
std::string nameOfUnread(const PtxStatement &S) {
  const StringRef Text = S.Forms.front().Text;
  if (const std::string First = firstInstruction(Text); !First.empty())
    return StringRef(First).split("..").first.rtrim('.').str();
  const StringRef First = Text.ltrim().take_until(llvm::isSpace);
  const Token &Start = S.Close->match().next();
  return (First.empty() || Start.isIdentifier() ? Start.Text : First).str();
}

std::vector<PtxStatement> translateAll(const Context &Ctx) {
  std::vector<PtxStatement> All = planPtx(Ctx.reach(), Ctx.main(), Ctx.options().HasNativeWarps);
  llvm::erase_if(All, [&](const PtxStatement &S) { return !isPtx(Ctx, S); });
  for (PtxStatement &S : All) {
    const auto Parsed = llvm::expectedToOptional(ptx::parse(S.Forms.front().Text));
    S.IsEmpty = S.Ported && Parsed && Parsed->empty();
    if (S.IsEmpty)
      S.Ported.reset();
    if (S.IsEmpty || S.Ported || S.SelectsByText)
      S.Obstacle.clear();
    else if (S.Obstacle.empty() || !S.Forms.front().IsWhole)
      S.Obstacle = nameOfUnread(S);
  }
  return All;
}

} // namespace

bool startsWithPtx(StringRef Text) {
  return isSurelyPtx(firstInstruction(Text)) || hasPtxScopes(Text) || looksLikePtx(Text);
}

std::vector<PtxStatement> planPtx(const Reach &Files, const ReachedFile &File,
                                  bool HasNativeWarps) {
  std::vector<PtxStatement> All;
  for (const Token &T : each(File.Source->usesOfAny(AsmKeywords)))
    if (std::optional<AsmStatement> Read =
            File.isPorted(T) ? readAsm(Files, {&File, &T}) : std::nullopt)
      All.push_back({std::move(*Read)});
  llvm::MapVector<const Token *, std::vector<PtxStatement *>> Bodies;
  for (PtxStatement &S : All)
    if (S.Body = &bodyAround(*File.Source, *S.Keyword); *S.Body)
      Bodies[S.Body].push_back(&S);
  for (const std::vector<PtxStatement *> &Members : llvm::make_second_range(Bodies)) {
    const std::vector<const AsmStatement *> Read(Members.begin(), Members.end());
    for (auto &&[S, Shared] : llvm::zip(Members, sharedRegisters(*File.Source, Read)))
      S->Shared = std::move(Shared);
  }
  for (PtxStatement &S : All)
    plan(Files, File, S, HasNativeWarps);
  return All;
}

std::vector<PtxStatement> findPtx(const Context &Ctx) {
  std::vector<PtxStatement> All;
  llvm::copy_if(Ctx.derived<translateAll>(), std::back_inserter(All),
                [&](const PtxStatement &S) { return Ctx.isEditable(*S.Keyword); });
  return All;
}

std::vector<Place> emptyAsmStatements(const Context &Ctx) {
  std::vector<Place> Keywords;
  for (const Token &T : each(Ctx.source().usesOfAny(AsmKeywords))) {
    const Token &Text = (T.next().is("(") ? T.next() : T.next().next()).next();
    const bool HasNoInstruction = Text.Kind == TokenKind::Literal &&
                                  Text.next().isAny({":", "::"}) &&
                                  firstInstruction(unescaped(Text.Text)).empty();
    if (HasNoInstruction && Ctx.isCuda(T) && mayRunOnDevice(Ctx, T))
      Keywords.push_back(Ctx.place(T));
  }
  return Keywords;
}

} // namespace hipshift
