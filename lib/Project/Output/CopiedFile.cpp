#include "Output/CopiedFile.h"

#include "Inputs/Discovery.h"
#include "Output/Merge.h"

#include "hipshift/Core/Text.h"

namespace hipshift {
namespace {

constexpr uint64_t LargestMergedDataFile = 1 << 20;

bool haveSameBytes(StringRef One, StringRef Other) {
  Expected<fs::file_t> Second = fs::openNativeFileForRead(Other);
  if (!Second)
    return !errorToBool(Second.takeError());
  std::string Twin;
  const auto ReadTwin = [&](size_t Size) {
    Twin.resize(Size);
    Twin.resize(
        llvm::expectedToOptional(fs::readNativeFile(*Second, {Twin.data(), Size})).value_or(0));
    return StringRef(Twin);
  };
  bool AreSame = true;
  const bool IsRead = !errorToBool(readInChunks(
      One, [&](StringRef Chunk) { AreSame = AreSame && Chunk == ReadTwin(Chunk.size()); }));
  AreSame = IsRead && AreSame && ReadTwin(1).empty();
  std::ignore = fs::closeFile(*Second);
  return AreSame;
}

uint64_t sizeOf(StringRef Path) {
  uint64_t Size = 0;
  return fs::file_size(Path, Size) ? 0 : Size;
}

bool othersMayRead(StringRef Path) {
  fs::file_status Status;
  return !fs::status(Path, Status) && (Status.permissions() & fs::others_read);
}

Finding conflict(size_t Offset, size_t Length, std::string Message) {
  return {"merge-conflict", Severity::Error, Offset, Length, std::move(Message)};
}

} // namespace

bool CopiedFile::isStreamed() const {
  return From && !isLink() && (!From->isPorted() || !From->Failure.empty()) &&
         sizeOf(From->Path) > LargestMergedDataFile;
}

Expected<std::unique_ptr<llvm::MemoryBuffer>> CopiedFile::portedText() const {
  if (!From || isLink())
    return llvm::MemoryBuffer::getMemBuffer(From ? LinkTarget : SupportText);
  return portedBytes(*From);
}

void CopiedFile::inspect(const CopyTarget &Target, llvm::sys::TimePoint<> RecordedAt) {
  const std::string Path = joinPath(Target.Folder, Name);
  fs::file_status There, Model;
  if (fs::status(Path, There, /*follow=*/false))
    return;
  Type = There.type();
  HasMode = !From || isLink() ||
            (!fs::status(From->Path, Model) && Model.permissions() == There.permissions());
  bool HasBytes = false;
  if (isStreamed()) {
    // Comparing is faster than hashing. A hash that this leaves stale can only make a later run
    // report a conflict.
    HasBytes = fs::is_regular_file(There) && haveSameBytes(From->Path, Path);
    const bool IsAsRecorded =
        HasBytes && !RecordedHash.empty() && There.getLastModificationTime() < RecordedAt;
    PortHash =
        IsAsRecorded ? RecordedHash : llvm::expectedToOptional(hashOfFile(From->Path)).value_or("");
  } else if (const auto Port = llvm::expectedToOptional(portedText())) {
    const StringRef Text = (*Port)->getBuffer();
    PortHash = isLink() ? hashOfLink(Text) : hashOfBytes(Text);
    IsMergeable = !isLink() && isText(Text);
    if (!isLink() && fs::is_regular_file(There) && There.getSize() == Text.size())
      if (const auto Found = llvm::expectedToOptional(readFile(Path)))
        HasBytes = (*Found)->getBuffer() == Text;
  }
  DiskHash = HasBytes ? PortHash : hashOnDisk(Path);
}

Error CopiedFile::update(CopyTarget &Target) {
  const std::string Path = joinPath(Target.Folder, Name);
  if (const std::string Beside = Path + UnmergedSuffix.str();
      Target.Force && !RecordedHash.empty() && hashOnDisk(Beside) == RecordedHash)
    if (Error Bad = removeFile(Beside))
      return Bad;

  // A source that failed is copied unported, which must not be merged into the edits.
  if (isEdited() && !Target.Force && From && !From->Failure.empty())
    return Error::success();

  // An unchanged file keeps its time, so that a build does not compile it again.
  const bool Stays = isCurrent() && HasMode;
  std::unique_ptr<llvm::MemoryBuffer> Port;
  if (!Stays || (IsMergeable && !Target.Bases.has(PortHash))) {
    Failure = toString(isStreamed() ? checkReadable(From->Path) : portedText().moveInto(Port));
    if (!Failure.empty())
      return Error::success();
  }
  if (Port) {
    PortHash = isLink() ? hashOfLink(LinkTarget) : hashOfBytes(Port->getBuffer());
    if (!isLink())
      if (Error Bad = Target.Bases.store(PortHash, Port->getBuffer(),
                                         From && (IsInPrivateFolder || !othersMayRead(From->Path))))
        return failure("{}: cannot write: {} (its merge base, in {})", displayPath(Path),
                       StringRef(toString(std::move(Bad))).rsplit(": ").second, BasesName);
  }
  if (Stays) {
    RecordedHash = DiskHash;
    return Error::success();
  }
  return isEdited() && !Target.Force ? keepEdits(Target, Port.get())
                                     : write(Target, Path, Port.get());
}

/// \p Port is null if the file is streamed.
Error CopiedFile::write(CopyTarget &Target, const std::string &Path,
                        const llvm::MemoryBuffer *Port) {
  const auto Intend = [&] { return Target.Log.intend(Name, PortHash, PortHash); };
  const auto Produce = [&](llvm::raw_ostream &Out) -> Error {
    if (Port)
      Out << Port->getBuffer();
    else if (Error Bad = hashOfFile(From->Path, &Out).moveInto(PortHash))
      return Bad;
    return Intend();
  };
  if (Error Bad = isLink() ? Intend() : Error::success())
    return Bad;
  if (Error Bad =
          isLink() ? writeLink(Path, LinkTarget) : writeFile(Path, Produce, From ? From->Path : ""))
    return Bad;
  WasWritten = true;
  RecordedHash = PortHash;
  return Target.Log.confirm(Name, PortHash);
}

Error CopiedFile::keepEdits(CopyTarget &Target, const llvm::MemoryBuffer *Port) {
  const std::string Path = joinPath(Target.Folder, Name);
  std::unique_ptr<llvm::MemoryBuffer> Edited;
  if (Port && IsMergeable && Type == fs::file_type::regular_file)
    if (Error Bad = readFile(Path).moveInto(Edited))
      return Bad;
  const bool IsPortNew = PortHash != RecordedHash;
  // A merge into markers would nest them, so the new port waits, and the earlier one stays the
  // base.
  if (Edited &&
      reportMarkers(Edited->getBuffer(),
                    IsPortNew
                        ? "an earlier conflict is not resolved, so the new port is not merged yet"
                        : "this conflict between a hand edit and the port is not resolved"))
    return Error::success();
  if (!IsPortNew) {
    if (typeOf(Path + UnmergedSuffix.str()) != fs::file_type::file_not_found)
      Conflict = {conflict(0, 0,
                           fmt::format("the conflict with {}{} is not resolved; copy what you need "
                                       "from that file, and delete it",
                                       path::filename(Name), UnmergedSuffix))};
    return Error::success();
  }
  if (!Edited || !isText(Edited->getBuffer()))
    return writeBeside(Target, Port, "only source and small text files are merged");

  const std::optional<std::string> Base = Target.Bases.find(RecordedHash, Path);
  Expected<std::string> Merged =
      mergeTexts(Edited->getBuffer(), Base.value_or(""), Port->getBuffer());
  if (!Merged)
    return writeBeside(Target, Port, toString(Merged.takeError()));
  if (*Merged != Edited->getBuffer()) {
    if (Error Bad = Target.Log.intend(Name, PortHash, hashOfBytes(*Merged)))
      return Bad;
    // No other file has the hand edits.
    if (Error Bad = writeFileDurably(Path, *Merged, Path))
      return Bad;
    WasWritten = WasMerged = true;
  }
  RecordedHash = PortHash;
  reportMarkers(*Merged, Base ? "a hand edit and the new port both change these lines"
                              : "the earlier port of this file is not known, so each difference "
                                "between the hand edits and the new port is a conflict");
  return Target.Log.confirm(Name, PortHash);
}

Error CopiedFile::writeBeside(CopyTarget &Target, const llvm::MemoryBuffer *Port, StringRef Cause) {
  const std::string Beside = joinPath(Target.Folder, Name) + UnmergedSuffix.str();
  if (typeOf(Beside) != fs::file_type::file_not_found &&
      !llvm::is_contained({RecordedHash, PortHash}, hashOnDisk(Beside))) {
    Conflict = {
        conflict(0, 0,
                 fmt::format("the new port is not written, as {} already exists and was edited "
                             "too; copy what you need from that file, delete it, and port again",
                             path::filename(Beside)))};
    return Error::success();
  }
  Conflict = {conflict(0, 0,
                       fmt::format("this file was edited and has a new port, but {}; copy what you "
                                   "need from {}, and delete that file",
                                   Cause, path::filename(Beside)))};
  return write(Target, Beside, Port);
}

bool CopiedFile::reportMarkers(StringRef Text, StringRef Message) {
  const size_t At = findConflict(Text);
  if (At != StringRef::npos)
    Conflict = Locator("", Text).locate(conflict(At, lineEnd(Text, At) - At, Message.str()));
  return At != StringRef::npos;
}

} // namespace hipshift
