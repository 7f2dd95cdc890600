#include "hipshift/Rewrite/Limits.h"

#include "hipshift/Core/Text.h"

namespace hipshift {

Error checkSource(StringRef Text) {
  if (Text.size() > MaxMegabytes << 20)
    return failure("the file is over {} MB, too large for source; leave it out with --exclude",
                   MaxMegabytes);
  return checkEditable(Text);
}

Error checkNesting(const SourceFile &File) {
  const auto TooDeep = [&](StringRef What, size_t Limit, size_t Offset) {
    return failure("{} nest more than {} deep at line {}; leave the file out with --exclude", What,
                   Limit, File.text().take_front(Offset).count(lineEnding(File.text())) + 1);
  };
  const ArrayRef<Branch> Branches = File.branches();
  std::vector<uint16_t> Depths(std::max(Branches.size(), File.tokens().size()));
  for (size_t I = 1; I < Branches.size(); ++I)
    if ((Depths[I] = Depths[Branches[I].Parent] + 1) > MaxConditionDepth)
      return TooDeep("conditions", MaxConditionDepth, Branches[I].Open->Bytes.Begin);
  uint16_t *Depth = Depths.data();
  for (const Token &T : File.tokens()) {
    if ((*Depth = T.ToParent ? Depth[T.ToParent] + 1 : 0) > MaxBracketDepth)
      return TooDeep("brackets", MaxBracketDepth, T.Offset);
    ++Depth;
  }
  return Error::success();
}

} // namespace hipshift
