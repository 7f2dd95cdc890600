#include "ParseBudget.h"

#include "TypeNames.h"

#include "hipshift/Rewrite/Limits.h"

namespace hipshift {
namespace {

bool namesVector(const SourceFile &File) { return !File.usesIf(isVectorName).empty(); }

} // namespace

bool isParsedInPart(const Reach &Files) {
  size_t Tokens = 0;
  for (const ReachedFile *Header : Files.files().drop_front())
    Tokens += Header->Source->tokens().size();
  return Tokens > MaxParsedTokens;
}

llvm::DenseSet<const ReachedFile *> unparsedHeaders(const Reach &Files, ArrayRef<Place> Wanted) {
  if (!isParsedInPart(Files))
    return {};
  const ArrayRef<const ReachedFile *> NearestFirst = Files.files().drop_front();
  llvm::DenseSet<const ReachedFile *> Left(NearestFirst.begin(), NearestFirst.end());
  for (const Place P : Wanted)
    Left.erase(P.File);
  // Aliases of vectors, and operators on them, decide what the code computes.
  for (const bool OnlyForVectors : {true, false}) {
    size_t Room = MaxParsedTokens / 10;
    for (const ReachedFile *Header : NearestFirst)
      if (const size_t Size = Header->Source->tokens().size();
          Size <= Room && (!OnlyForVectors || Header->Source->derived<namesVector>()) &&
          Left.erase(Header))
        Room -= Size;
  }
  return Left;
}

} // namespace hipshift
