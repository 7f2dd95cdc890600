#include "hipshift/Rewrite/SupportHeaders.h"

#include "hipshift/Core/Text.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/CRC.h"

namespace hipshift {
namespace {

constexpr EmbeddedFile Headers[] = {
#include "DeclaredHeaders.inc"
#include "SupportHeaders.inc"
};

constexpr StringRef OwnInclude = "#include \"";

// Every later release must be able to read this line, and this checksum.
constexpr StringRef StampStart = "/* hipshift support header, version ";

std::string stampEnd(StringRef Body) {
  std::string Plain = Body.str();
  llvm::erase(Plain, '\r');
  return fmt::format(", checksum {:08x}. MIT licence. */",
                     llvm::crc32(llvm::arrayRefFromStringRef(Plain)));
}

/// cuda_version.h, with the numbers of \p Claim in the place of the default ones.
std::string withClaim(std::string Text, const ClaimedCuda &Claim) {
  const std::pair<std::string_view, int64_t> Numbers[] = {
      {"#define HIPSHIFT_COMPUTE_CAPABILITY ", Claim.Capability},
      {"#define HIPSHIFT_TOOLKIT_VERSION ", Claim.Version},
      {"#if HIPSHIFT_TOOLKIT_VERSION == ", Claim.Version},
      {"#define HIPSHIFT_CUDACC_VER_MAJOR ", Claim.majorVersion()},
      {"#define HIPSHIFT_CUDACC_VER_MINOR ", Claim.minorVersion()}};
  size_t At = 0; // they are in the header's order
  for (const auto &[Before, Number] : Numbers) {
    At = Text.find(Before, At) + Before.size();
    Text.replace(At, lineEnd(Text, At) - At, std::to_string(Number));
  }
  return Text;
}

} // namespace

std::vector<StringRef> supportHeaderNames() {
  std::vector<StringRef> Names;
  for (const EmbeddedFile &Header : Headers)
    Names.push_back(Header.Name);
  return Names;
}

std::string supportHeaderBody(StringRef Name, const ClaimedCuda &Claim) {
  const auto *Header = std::ranges::find(Headers, Name, &EmbeddedFile::Name);
  assert(Header != std::end(Headers) && "a table names a support header that does not exist");
  // The inline namespace keeps differently ported libraries apart in one program.
  const auto Named = [](StringRef Text, StringRef Placeholder, StringRef Warps) {
    return llvm::join(llvm::to_vector(llvm::split(Text, Placeholder)),
                      fmt::format("v{}_{}", SupportVersion, Warps));
  };
  const std::string Text =
      Named(Named(Header->Text, "HIPSHIFT_ABI", "warp32"), "HIPSHIFT_NATIVE_ABI", "native");
  return Name == "cuda_version.h" ? withClaim(Text, Claim) : Text;
}

std::vector<StringRef> withDependencies(StringRef Name) {
  const auto *Header = std::ranges::find(Headers, Name, &EmbeddedFile::Name);
  std::vector<StringRef> Names;
  for (const StringRef Rest : llvm::drop_begin(llvm::split(Header->Text, OwnInclude)))
    for (const StringRef Each : withDependencies(Rest.split('"').first))
      if (!llvm::is_contained(Names, Each))
        Names.push_back(Each);
  Names.push_back(Header->Name);
  return Names;
}

std::string inlinedSupportHeader(StringRef Name, const ClaimedCuda &Claim) {
  std::string Text = supportHeaderBody(Name, Claim);
  for (size_t At = 0; (At = Text.find(OwnInclude, At)) != std::string::npos;)
    Text.erase(At, nextLine(Text, At) - At);
  return Text;
}

std::string stampedSupportHeader(StringRef Name, const ClaimedCuda &Claim) {
  const std::string Body = supportHeaderBody(Name, Claim);
  return fmt::format("{}{}{}\n{}", StampStart, SupportVersion, stampEnd(Body), Body);
}

std::optional<Stamp> readStamp(StringRef Text) {
  // A project may put its licence above the stamp. That is an edit, but still our header.
  const size_t At = Text.take_front(4096).find(StampStart);
  if (At == StringRef::npos || At != lineStart(Text, At))
    return std::nullopt;
  StringRef Line = Text.slice(At + StampStart.size(), lineEnd(Text, At));
  Stamp Found;
  if (Line.consumeInteger(10, Found.Version))
    return std::nullopt;
  Found.IsEdited = At != textStart(Text) || Line != stampEnd(Text.substr(nextLine(Text, At)));
  return Found;
}

StringRef supportHeaderOfPath(StringRef IncludePath) {
  const auto [Folder, Name] = IncludePath.rsplit('/');
  if (Folder.substr(Folder.rfind('/') + 1) != SupportFolder)
    return {};
  const auto *Header = std::ranges::find(Headers, Name, &EmbeddedFile::Name);
  return Header == std::end(Headers) ? StringRef() : Header->Name;
}

std::string supportGuardMacro(StringRef Name) {
  return fmt::format("HIPSHIFT_{}_H", Name.rsplit('.').first.upper());
}

} // namespace hipshift
