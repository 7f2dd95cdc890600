// Ports the source that string literals give to NVRTC, as a file of its own, and puts the edits
// back into the literals.

#include "Analysis/SourceStrings.h"
#include "Rule.h"
#include "Syntax/Literals.h"
#include "Syntax/StringText.h"

#include "hipshift/Core/Text.h"
#include "hipshift/Rewrite/SupportHeaders.h"

#include "llvm/ADT/StringExtras.h"

namespace hipshift {
namespace {

/// The others need the host's API or the standard library, and hipRTC has neither.
constexpr StringRef HeadersForHiprtc[] = {"addresses.h",
                                          "atomics.h",
                                          "barriers.h",
                                          "casting.h",
                                          "complex_math.h",
                                          "convert.h",
                                          "cuda_macros.h",
                                          "cuda_version.h",
                                          "device.h",
                                          "float_math.h",
                                          "fp8.h",
                                          "fp8_types.h",
                                          "groups.h",
                                          "half_math.h",
                                          "intrinsics.h",
                                          "language.h",
                                          "matrix.h",
                                          "matrix_cores.h",
                                          "matrix_elements.h",
                                          "max_align.h",
                                          "minmax.h",
                                          "old_intrinsics.h",
                                          "prefer.h",
                                          "ptx.h",
                                          "ptx_carry.h",
                                          "rounding.h",
                                          "rtc_builtins.h",
                                          "simd.h",
                                          "tiles.h",
                                          "warp.h",
                                          "warp_native.h",
                                          "wmma.h"};

/// hipRTC has read these before the source starts.
bool isBuiltIntoHiprtc(StringRef Header) {
  return Header.consume_front("hip/") &&
         llvm::is_contained({"hip_runtime.h", "hip_runtime_api.h", "hip_fp16.h", "hip_complex.h",
                             "hip_cooperative_groups.h", "hip_vector_types.h",
                             "hip_math_constants.h", "math_functions.h", "device_functions.h",
                             "driver_types.h", "texture_types.h", "surface_types.h"},
                            Header);
}

/// The lines that a port adds, without the includes that hipRTC would not find.
std::string withoutBuiltIncludes(StringRef Added) {
  std::string Text;
  for (size_t At = 0; At < Added.size(); At = nextLine(Added, At)) {
    const StringRef Line = Added.slice(At, nextLine(Added, At));
    StringRef Header = Line.trim();
    if (!Header.consume_front("#include <") || !Header.consume_back(">") ||
        !(isBuiltIntoHiprtc(Header) || isSystemHeader(fmt::format("<{}>", Header))))
      Text += Line;
  }
  return Text.size() != Added.size() && StringRef(Text).trim().empty() ? "" : Text;
}

/// Whether \p Source counts on something of rtc_builtins.h, and does not define it itself.
bool needsBuiltins(const SourceFile &Source) {
  const TokenList Uses = Source.usesOfAny({"NULL", "assert", "new", "std"});
  return llvm::none_of(Uses, [](const Token *T) { return T->previous().is("namespace"); }) &&
         llvm::any_of(Uses, [](const Token *T) {
           return T->is("new")   ? T->next().is("(")
                  : T->is("std") ? T->next().next().isAny({"move", "forward", "initializer_list"})
                                 : true;
         });
}

bool isSupportCode(const Edit &Change) {
  return StringRef(Change.Text).contains("#ifndef HIPSHIFT_");
}

/// Whether what follows \p Text starts a line, outside any declaration.
bool endsDeclaration(StringRef Text) {
  return Text.empty() || (Text.ends_with("\n") && Text.count('{') == Text.count('}') &&
                          Text.count('(') == Text.count(')'));
}

/// Support code that belongs above a part which cannot be edited may also go below it.
Edit belowFixedStart(const StringText &Text, Edit Change) {
  size_t First = 0;
  while (First < Text.text().size() && !Text.offsetOf(First))
    ++First;
  if (Change.Length == 0 && Change.Offset < First && isSupportCode(Change) &&
      endsDeclaration(Text.text().take_front(First)))
    Change.Offset = First;
  return Change;
}

class SourceString : public Rule {
public:
  Stage stage() const override { return Stage::Statements; }

  std::vector<Place> triggers(const Context &Ctx) override { return sourceStringTriggers(Ctx); }

  void match(const Context & /*Ctx*/, const Ast & /*Tree*/) override { MayParse = true; }

  void run(const Context &Ctx, ChangeBuilder &Out) override {
    for (const CreatedProgram &Program : createdPrograms(Ctx)) {
      if (Program.Call.File == &Ctx.main() && !Ctx.cudaRow(*Program.Call.At))
        continue;
      for (const Pieces &Text : Program.Sources)
        port(Ctx, Out, Program, Text, Language::Cuda);
      for (const Pieces &Text : Program.Headers)
        port(Ctx, Out, Program, Text, Language::CudaHeader);
    }
    for (const Edit &Each : Edits)
      Out.replace({Each.Offset, Each.end()}, Each.Text);
  }

private:
  static StringText textOf(const Context &Ctx, const Pieces &All) {
    StringText Text(Ctx.source());
    for (const auto &[File, At] : All) {
      if (File == &Ctx.main() && Ctx.isEditable(*At))
        Text.append(*At);
      else if (File)
        Text.appendFixed(*File->Source, *At);
      else if (*At)
        Text.appendFixed("\n");
      else if (!endsDeclaration(Text.text())) // A name may stand for a number, a type or more.
        Text.appendFixed("hipshift_unknown");
    }
    return Text;
  }

  Expected<Changes> portAlone(const Context &Ctx, const std::shared_ptr<const SourceFile> &Source,
                              Language Lang) const {
    const Unit Files{{{Source, std::vector(Source->includes().size(), Unit::Unresolved)}}};
    const Options Settings{.Lang = Lang,
                           .InlineSupport = true,
                           .HasNativeWarps = Ctx.options().HasNativeWarps,
                           .Targets = Ctx.options().Targets};
    // Only a worker may run the parser, and only a worker has called match().
    return MayParse ? rewriteWithParser(Files, Settings)
                    : rewriteAfterParserDied(Files, Settings, "did not run");
  }

  /// hipRTC has no headers to include, and starts with fewer names than NVRTC.
  static std::vector<Edit> fitToHiprtc(const Context &Ctx, const SourceFile &Source,
                                       std::vector<Edit> Port, Language Lang) {
    for (Edit &Each : Port)
      Each.Text = withoutBuiltIncludes(Each.Text);
    llvm::erase_if(Port, [](const Edit &Each) { return Each.Length == 0 && Each.Text.empty(); });
    std::vector<Edit> All;
    if (needsBuiltins(Source))
      All.push_back({0, 0, supportHeaderBody("rtc_builtins.h")});
    if (Lang == Language::Cuda && hasDefaultDevice(Ctx)) {
      constexpr StringRef Pragma = "#pragma clang force_cuda_host_device";
      All.push_back({0, 0, fmt::format("{} begin\n", Pragma)});
      for (Edit &Each : Port)
        if (isSupportCode(Each))
          Each.Text = fmt::format("{0} end\n{1}{0} begin\n", Pragma, Each.Text);
    }
    for (const Include &I : Source.includes()) {
      const bool IsReplaced = llvm::any_of(Port, [&](const Edit &Each) {
        return Each.Length && Each.Offset <= I.Line->Bytes.Begin &&
               Each.end() > I.Line->Bytes.Begin;
      });
      if (I.isDirect() && I.Row && isBuiltIntoHiprtc(I.Row->Hip) && !IsReplaced) {
        Port.push_back({I.Line->Bytes.Begin, 0, "#ifndef __HIPCC_RTC__\n"});
        All.push_back({lineEnd(Source.text(), I.Line->Bytes.End), 0, "\n#endif"});
      }
    }
    llvm::append_range(All, Port);
    std::ranges::stable_sort(All, {},
                             [](const Edit &E) { return std::pair(E.Offset, E.Length > 0); });
    return All;
  }

  static bool hasDefaultDevice(const Context &Ctx) {
    return llvm::any_of(Ctx.reach().files(), [](const ReachedFile *File) {
      return llvm::any_of(File->Source->literals(), [](const Token *T) {
        return stringIn(*T).ends_with("-default-device") ||
               stringIn(*T).ends_with("-device-as-default-execution-space");
      });
    });
  }

  void port(const Context &Ctx, ChangeBuilder &Out, const CreatedProgram &Program,
            const Pieces &All, Language Lang) {
    const auto Own = std::ranges::find(All, &Ctx.main(), &Place::File);
    if (Own == All.end() && Program.Call.File != &Ctx.main())
      return;
    const Token &Shown = *(Own == All.end() ? Program.Call : *Own).At;
    const StringText Text = textOf(Ctx, All);
    if (llvm::none_of(All, [](Place Piece) { return Piece.File; }))
      return;
    const auto Source = std::make_shared<const SourceFile>(Text.text().str());
    Expected<Changes> Result = portAlone(Ctx, Source, Lang);
    if (!Result)
      return Out.report(Severity::Error, Shown,
                        fmt::format("this source for NVRTC is not ported, as {}; move it to a file",
                                    toString(Result.takeError())));
    for (const Finding &Each : Result->Findings) {
      const std::optional<size_t> At = Text.offsetOf(Each.Offset);
      Out.report(Each.Level, At ? Span{*At, *At + 1} : Span{Shown.Offset, Shown.Offset + 1},
                 "in source for NVRTC, " + Each.Message);
    }
    const std::vector<Edit> Port = fitToHiprtc(Ctx, *Source, std::move(Result->Edits), Lang);
    if (const StringRef Header = headerThatCannotServe(Port); !Header.empty())
      return Out.report(
          Severity::Error, Shown,
          fmt::format("this source for NVRTC needs hipshift/{}, which hipRTC cannot "
                      "compile; move it to a file, and build that with 'hipcc --genco'",
                      Header));
    if (!keep(Text, Port))
      Out.report(Severity::Error, Shown,
                 "this source for NVRTC needs changes in a part that another file holds, or that "
                 "other source shares; write it in one place, in the file that compiles it");
  }

  static StringRef headerThatCannotServe(ArrayRef<Edit> Port) {
    for (const StringRef Header : supportHeaderNames())
      if (!llvm::is_contained(HeadersForHiprtc, Header) && llvm::any_of(Port, [&](const Edit &E) {
            return StringRef(E.Text).contains("#define " + supportGuardMacro(Header));
          }))
        return Header;
    return {};
  }

  /// Takes all of \p Port or none of it. Several programs may ask the same of one literal.
  bool keep(const StringText &Text, ArrayRef<Edit> Port) {
    std::vector<Edit> All = Edits;
    for (const Edit &Change : Port) {
      const std::optional<std::vector<Edit>> InFile = Text.editsFor(belowFixedStart(Text, Change));
      if (!InFile)
        return false;
      llvm::copy_if(*InFile, std::back_inserter(All),
                    [&](const Edit &Each) { return !llvm::is_contained(Edits, Each); });
    }
    if (llvm::errorToBool(sortEdits(All)))
      return false;
    Edits = std::move(All);
    return true;
  }

  bool MayParse = false;
  std::vector<Edit> Edits;
};

} // namespace

HIPSHIFT_RULE(SourceString)

} // namespace hipshift
