// The command line.

#include "Commands.h"

#include "hipshift/Core/Text.h"

#include "llvm/Support/FileSystem.h"

#include <CLI/CLI.hpp>

namespace hipshift {
namespace {

struct Arguments {
  Request Job;
  Reporting Report;
  bool InPlace = false;
  bool Diff = false;
  std::string Parse = "auto";
  std::string Colour = "auto";
  std::string Format = "text";
  std::vector<std::string> Names;
  std::string Rule;
};

void addTableOptions(CLI::App &Command, Request &Job) {
  CLI::Option *Rocm = Command
                          .add_option("--rocm", Job.Flags.Rocm,
                                      "The ROCm release to port to: 7.2 (the default) or 6.4")
                          ->type_name("VERSION")
                          ->group("Target");
  Command
      .add_option("--rocm-path", Job.Flags.RocmPath,
                  "Take the release from the ROCm installed here")
      ->type_name("DIR")
      ->group("Target")
      ->excludes(Rocm);
  Command
      .add_flag("--roc", Job.Flags.Roc, "Call rocBLAS, rocSPARSE, rocSOLVER and rocRAND directly")
      ->group("Target");
  Command.add_flag("--miopen", Job.Flags.Miopen, "Call MIOpen directly")->group("Target");
  Command
      .add_option("--mappings", Job.Flags.Mappings,
                  "Your own names and headers, over the built-in ones")
      ->type_name("FILE")
      ->allow_extra_args(false)
      ->group("Input");
  Command
      .add_option("--config", Job.ConfigFile, "Settings, in place of the nearest .hipshift.yaml")
      ->type_name("FILE")
      ->group("Input");
}

void addSharedOptions(CLI::App &Command, Arguments &Args) {
  Settings &Flags = Args.Job.Flags;
  const auto List = [&](const char *Name, std::vector<std::string> &To, const char *Type,
                        const char *Help) {
    Command.add_option(Name, To, Help)->type_name(Type)->allow_extra_args(false)->group("Input");
  };
  const auto Value = [&](const char *Group, const char *Name, auto &To, const char *Type,
                         const char *Help) {
    return Command.add_option(Name, To, Help)->type_name(Type)->group(Group);
  };
  const auto OneOf = [](const std::vector<std::string> &Choices) {
    return CLI::IsMember(Choices).description("");
  };
  const auto Positive = CLI::Range(1U, 1U << 20).description("");

  List("-I", Flags.Include, "DIR", "Look for the project's headers here");
  List("-D", Flags.Define, "NAME[=VALUE]", "The build defines this macro");
  List("-U", Flags.Undefine, "NAME", "The build does not define this macro");
  List("--exclude", Flags.Exclude, "GLOB", "Do not port the paths that match");
  Value("Input", "-p", Flags.BuildDir, "BUILD_DIR", "Take flags from its compile_commands.json");
  addTableOptions(Command, Args.Job);
  Value("Target", "--arch", Flags.Arch, "LIST", "The GPUs to report for, such as gfx942,gfx1100")
      ->delimiter(',')
      ->allow_extra_args(false);
  Value("Target", "--warp", Flags.Warp, "32|native",
        "Warps of 32 lanes, or of the hardware's width")
      ->check(OneOf({"32", "native"}));

  Value("Result", "--extension", Flags.Extension, "SUFFIX", "Rename .cu files, as to 'hip'");
  Value("Result", "--support", Flags.Support, "files|inline",
        "Include support headers, or copy their text in")
      ->check(OneOf({"files", "inline"}));
  Value("Result", "--support-dir", Flags.SupportDir, "DIR", "Put support headers in DIR/hipshift/");
  Command.add_flag("--force", Args.Job.Force, "Overwrite edited or unknown files in the output")
      ->group("Result");

  Value("Findings", "--format", Args.Format, "text", "How findings are written")
      ->check(OneOf({"text"}));
  Value("Findings", "--output", Args.Report.OutputFile, "FILE", "Write the findings here");
  Command.add_flag("-q,--quiet", Args.Report.IsQuiet, "No progress and no summary")
      ->group("Findings");
  Value("Findings", "--color", Args.Colour, "auto|always|never",
        "Auto follows the terminal and NO_COLOR")
      ->check(OneOf({"auto", "always", "never"}));

  Value("Work", "-j,--jobs", Args.Job.Jobs, "N", "Files at once; one for each core by default")
      ->check(Positive);
  Value("Work", "--parse", Args.Parse, "auto|always", "Auto parses only the files that need it")
      ->check(OneOf({"auto", "always"}));
  Value("Work", "--parse-timeout", Args.Job.Limits.Seconds, "SECONDS",
        "Time for one file's parse (30)")
      ->check(Positive);
  Value("Work", "--parse-memory", Args.Job.Limits.Megabytes, "MB",
        "Memory for one file's parse (2048; 0 is no limit)");
}

void addCommands(CLI::App &App, Arguments &Args) {
  Request &Job = Args.Job;
  CLI::App &Port = *App.add_subcommand("port", "Port files or trees");
  Port.add_option("PATH", Job.Paths, "Files and folders")->required()->type_name("");
  Port.add_option("-o", Job.OutputDir, "Make DIR the ported copy")
      ->type_name("DIR")
      ->group("Where to (choose one)");
  Port.add_flag("--in-place", Args.InPlace, "Replace the files")->group("Where to (choose one)");
  Port.add_flag("--diff", Args.Diff, "Print a patch for 'git apply', and change nothing")
      ->group("Where to (choose one)");
  Port.footer("Examples:\n"
              "  hipshift port project -o project-hip\n"
              "  hipshift port . --in-place -p build --exclude third_party\n"
              "  hipshift port src --diff --extension hip | git apply");

  CLI::App &Translate =
      *App.add_subcommand("translate", "Print one file, ported and self-contained");
  Translate.add_option("FILE", Job.Paths, "A file, or - for standard input")
      ->required()
      ->expected(1)
      ->type_name("");
  Translate.add_option("--stdin-name", Job.StdinName, "The path that standard input stands for")
      ->type_name("FILE");
  Translate.footer("Examples:\n"
                   "  hipshift translate kernel.cu > kernel.hip\n"
                   "  generate | hipshift translate - --stdin-name api.c");

  CLI::App &Check = *App.add_subcommand("check", "Report what blocks a port, and write nothing");
  Check.add_option("PATH", Job.Paths, "Files and folders")->required()->type_name("");
  Check.footer("Examples:\n"
               "  hipshift check src include\n"
               "  hipshift check . -U WITH_CUDNN --output findings.txt");
  for (CLI::App *Command : {&Port, &Translate, &Check})
    addSharedOptions(*Command, Args);

  CLI::App &Lookup =
      *App.add_subcommand("lookup", "Say what a CUDA name becomes, and since which ROCm");
  Lookup.add_option("NAME", Args.Names, "Functions, types, constants and headers")
      ->required()
      ->type_name("");
  addTableOptions(Lookup, Job);
  Lookup.footer("Examples:\n  hipshift lookup cudaMallocAsync CUresult cuda_gl_interop.h\n"
                "  hipshift lookup --rocm 6.4 cublasCgemm cub::DeviceScan");

  CLI::App &Explain =
      *App.add_subcommand("explain", "Give a finding's cause and fix, or list the rules");
  Explain.add_option("RULE", Args.Rule, "The name in brackets after a finding")->type_name("");
  Explain.footer("Example:\n  hipshift explain unsupported-name");
}

ExitCode usageError(const std::string &Message, StringRef Command) {
  printError(Message);
  llvm::errs() << fmt::format("See 'hipshift {}{}--help'.\n", Command, Command.empty() ? "" : " ");
  return Trouble;
}

ExitCode dispatch(const CLI::App &Command, Arguments &Args) {
  const std::string &Name = Command.get_name();
  if (Name == "lookup")
    return runLookup(Args.Job, Args.Names);
  if (Name == "explain")
    return runExplain(Args.Rule);

  Request &Job = Args.Job;
  Job.ParseAlways = Args.Parse == "always";
  Job.Do = Name == "check" ? Action::Check : Action::Translate;
  if (Name == "port") {
    if (!Job.OutputDir.empty() + Args.InPlace + Args.Diff != 1)
      return usageError("port needs exactly one of -o DIR, --in-place and --diff", Name);
    Job.Do = Args.InPlace ? Action::InPlace : Args.Diff ? Action::Diff : Action::Copy;
  }
  return runPort(std::move(Job), Args.Report);
}

} // namespace

ExitCode runCommandLine(int Count, char **Words) {
  Arguments Args;
  Args.Job.WorkerProgram =
      llvm::sys::fs::getMainExecutable(Words[0], reinterpret_cast<void *>(&runCommandLine));
  CLI::App App("hipshift ports CUDA source to HIP. It needs no CUDA toolkit, no ROCm and no GPU.",
               "hipshift");
  App.set_version_flag("--version", "hipshift " HIPSHIFT_VERSION);
  App.require_subcommand(1);
  App.get_formatter()->column_width(32);
  addCommands(App, Args);
  App.footer(
      "Examples:\n"
      "  hipshift check project                 what would block a port\n"
      "  hipshift port project -o project-hip   a ported copy\n"
      "  hipshift port . --diff | less          the edits, before any is made\n\n"
      "Exit status: 0 done, 1 error findings remain, 2 bad usage or a file that could not be\n"
      "read or written.");

  setUpColour("auto");
  try {
    App.parse(Count, Words);
  } catch (const CLI::Success &Asked) {
    std::ostringstream Text;
    App.exit(Asked, Text);
    llvm::outs() << Text.str();
    return Done;
  } catch (const CLI::ParseError &Bad) {
    if (!App.get_subcommands().empty())
      return usageError(Bad.what(), App.get_subcommands().front()->get_name());
    if (Count < 2)
      return usageError("a command is needed: port, translate, check, lookup or explain", "");
    return usageError(
        fmt::format("there is no command '{}'{}", Words[1],
                    suggestion(Words[1], {"port", "translate", "check", "lookup", "explain"})),
        "");
  }
  setUpColour(Args.Colour);
  return dispatch(*App.get_subcommands().front(), Args);
}

} // namespace hipshift
