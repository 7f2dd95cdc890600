#include "Inputs/InputFile.h"

#include "llvm/Support/xxhash.h"

namespace hipshift {

Expected<std::unique_ptr<llvm::MemoryBuffer>> originalBytes(const InputFile &File) {
  Expected<std::unique_ptr<llvm::MemoryBuffer>> Bytes = readFile(File.Path);
  if (Bytes && !File.Change.Edits.empty() && llvm::xxh3_64bits((*Bytes)->getBuffer()) != File.Hash)
    return failure("{}: the file changed while it was being ported; run again", File.DisplayPath);
  return Bytes;
}

Expected<std::unique_ptr<llvm::MemoryBuffer>> portedBytes(const InputFile &File) {
  Expected<std::unique_ptr<llvm::MemoryBuffer>> Bytes = originalBytes(File);
  if (!Bytes || File.Change.Edits.empty())
    return Bytes;
  return llvm::MemoryBuffer::getMemBufferCopy(applyEdits((*Bytes)->getBuffer(), File.Change.Edits));
}

} // namespace hipshift
