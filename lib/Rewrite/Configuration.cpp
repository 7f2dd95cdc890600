#include "Configuration.h"

#include "llvm/ADT/STLExtras.h"

namespace hipshift {
namespace {

void blank(std::string &Text, Span Bytes) {
  for (char &C : llvm::MutableArrayRef(Text.data(), Bytes.End).drop_front(Bytes.Begin))
    C = C == '\n' || C == '\r' ? C : ' ';
}

std::string directivesOf(const SourceFile &File) {
  std::string Text;
  for (const Directive &Line : File.directives()) {
    Text.resize(Line.Bytes.Begin, ' ');
    Text += File.text().slice(Line.Bytes.Begin, Line.Bytes.End);
    Text += '\n';
  }
  return Text;
}

/// A hand port is read as AMD's compiler would read it. Returns 0 if that takes no branch.
uint32_t branchForAmd(const ReachedFile &File, uint32_t First) {
  uint32_t I = First;
  while (I &&
         (File.States[I].For == Vendor::Nvidia || File.States[I].TakenOnDevice == Truth::False))
    I = File.Source->branches()[I].Next;
  return I;
}

} // namespace

bool Configuration::tryToCover(Place Wanted) {
  std::vector<std::pair<std::pair<uint32_t, uint32_t>, uint32_t>> Needed;
  for (Place P = Wanted; P.File;
       P = {P.File->Includer, P.File->Via ? P.File->Via->Name : &Token::none()}) {
    const ArrayRef<Branch> Branches = P.File->Source->branches();
    for (uint32_t I = P.At->Branch; I; I = Branches[I].Parent) {
      if (Branches[I].IsOnceGuard)
        continue;
      const std::pair Ladder(P.File->Index, Branches[I].First);
      if (const auto Found = Chosen.find(Ladder); Found != Chosen.end() && Found->second != I)
        return false;
      Needed.emplace_back(Ladder, I);
    }
  }
  Chosen.insert(Needed.begin(), Needed.end());
  return true;
}

std::string Configuration::textOf(const ReachedFile &File, const Reach &Files,
                                  bool OnlyDirectives) const {
  const SourceFile &Source = *File.Source;
  std::string Text = OnlyDirectives ? directivesOf(Source) : Source.text().str();

  for (const Directive &Line : Source.directives())
    if (Line.Name.starts_with("include") || Line.Name == "import")
      blank(Text, Line.Bytes);
  for (const Include &I : Source.includes()) {
    const ReachedFile *Target = Files.file(File.targetOf(I));
    if (!Target || !I.isDirect())
      continue;
    const std::string Line = fmt::format("#include\"{}\"", virtualName(Target->Index));
    if (Line.size() <= I.Line->Bytes.End - I.Line->Bytes.Begin)
      Text.replace(I.Line->Bytes.Begin, Line.size(), Line);
  }

  for (const auto &[I, B] : llvm::enumerate(Source.branches())) {
    const auto Found = Chosen.find({File.Index, B.First});
    if (I == 0 || (Found == Chosen.end() && !File.States[I].IsHandPorted))
      continue;
    const uint32_t Taken = Found == Chosen.end() ? branchForAmd(File, B.First) : Found->second;
    blank(Text, B.Open->Bytes);
    if (B.Close)
      blank(Text, B.Close->Bytes);
    if (I != Taken)
      blank(Text, {B.Open->Bytes.Begin, B.Close ? B.Close->Bytes.Begin : Text.size()});
  }
  return Text;
}

std::vector<Configuration> coverAll(ArrayRef<Place> Wanted) {
  // What these leave uncovered is decided by tokens.
  constexpr size_t Limit = 8;
  std::vector<Place> Live;
  llvm::copy_if(Wanted, std::back_inserter(Live),
                [](Place P) { return P.File->state(*P.At).Taken != Truth::False; });

  std::vector<Configuration> Result;
  std::vector<Place> Uncovered = Live;
  do {
    Configuration &Next = Result.emplace_back();
    llvm::erase_if(Uncovered, [&](Place P) { return Next.tryToCover(P); });
    // A use needs its declaration in view as well.
    for (const Place P : Live)
      Next.tryToCover(P);
  } while (!Uncovered.empty() && Result.size() < Limit);
  return Result;
}

std::string virtualName(uint32_t FileIndex) { return fmt::format("{:x}", FileIndex); }

} // namespace hipshift
