#include "Console.h"

#include "hipshift/Report/TextReport.h"

#include "llvm/Support/Process.h"

namespace hipshift {
namespace {

void printMessage(StringRef Label, llvm::raw_ostream::Colors Colour, StringRef Message) {
  llvm::errs() << "hipshift: ";
  llvm::errs().changeColor(Colour, /*Bold=*/true) << Label;
  llvm::errs().resetColor() << printable(Message) << '\n';
}

} // namespace

void setUpColour(StringRef When) {
  const bool IsWanted = llvm::sys::Process::GetEnv("NO_COLOR").value_or("").empty() &&
                        llvm::sys::Process::GetEnv("TERM").value_or("") != "dumb";
  for (llvm::raw_fd_ostream *Stream : {&llvm::outs(), &llvm::errs()})
    Stream->enable_colors(When == "always" ||
                          (When == "auto" && IsWanted && Stream->is_displayed()));
}

void printError(StringRef Message) { printMessage("error: ", llvm::raw_ostream::RED, Message); }
void printNote(StringRef Message) { printMessage("note: ", llvm::raw_ostream::CYAN, Message); }

bool finishStream(llvm::raw_fd_ostream &Out, StringRef Name) {
  Out.flush();
  const std::error_code Code = Out.error();
  Out.clear_error();
  if (Code)
    printError(fmt::format("{}: cannot write: {}", Name, Code.message()));
  return !Code;
}

void Progress::update(size_t Done, size_t Total) {
  if (Done == Total && IsShown) {
    llvm::errs() << "\r\033[K";
  } else if (Done < Total && Clock::now() >= NextUpdate && llvm::errs().is_displayed()) {
    llvm::errs() << fmt::format("\rhipshift: {} of {} files", Done, Total);
    NextUpdate = Clock::now() + std::chrono::milliseconds(100);
    IsShown = true;
  }
}

} // namespace hipshift
