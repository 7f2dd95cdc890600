#include "Sema/Configuration.h"

#include "llvm/ADT/STLExtras.h"

namespace hipshift {
namespace {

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

Configuration::Selection Configuration::select(const ReachedFile &File) const {
  const SourceFile &Source = *File.Source;
  Selection Result{llvm::BitVector(Source.branches().size(), true),
                   llvm::BitVector(Source.directives().size())};
  for (const auto &[I, B] : llvm::drop_begin(llvm::enumerate(Source.branches()))) {
    if (!Result.IsRead[B.Parent])
      Result.IsRead.reset(I);
    const auto Found = B.First == I ? Chosen.find({File.Index, B.First}) : Chosen.end();
    if (B.First != I || (Found == Chosen.end() && !File.States[I].IsHandPorted))
      continue;
    const uint32_t Taken = Found == Chosen.end() ? branchForAmd(File, B.First) : Found->second;
    for (uint32_t Arm = I; Arm; Arm = Source.branches()[Arm].Next) {
      if (Arm != Taken)
        Result.IsRead.reset(Arm);
      for (const Directive *Line : {Source.branches()[Arm].Open, Source.branches()[Arm].Close})
        if (Line)
          Result.IsResolved.set(Line - Source.directives().data());
    }
  }
  return Result;
}

std::vector<Configuration> coverAll(ArrayRef<Place> Wanted) {
  // What these leave uncovered is decided by tokens.
  constexpr size_t Limit = 8;
  std::vector<Place> Live;
  llvm::DenseSet<std::pair<uint32_t, uint32_t>> Branches;
  llvm::copy_if(Wanted, std::back_inserter(Live), [&](Place P) {
    return P.File->state(*P.At).Taken != Truth::False &&
           Branches.insert({P.File->Index, P.At->Branch}).second;
  });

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

std::vector<Configuration> coverAlternatives(ArrayRef<Place> Alternatives, ArrayRef<Place> Wanted) {
  std::vector<Configuration> Result =
      Alternatives.empty() ? std::vector<Configuration>() : coverAll(Alternatives);
  for (Configuration &Each : Result)
    for (const Place P : Wanted)
      Each.tryToCover(P);
  return Result;
}

} // namespace hipshift
