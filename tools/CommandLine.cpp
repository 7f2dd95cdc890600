// The command line.

#include "Commands.h"

#include "hipshift/Core/Text.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Config/llvm-config.h"
#include "llvm/Support/FileSystem.h"

#include <CLI/CLI.hpp>

namespace hipshift {
namespace {

/// In the order of Format.
constexpr const char *Formats[] = {"text", "json", "sarif", "github", "gitlab", "html"};

struct Arguments {
  Request Job;
  Reporting Report;
  bool InPlace = false;
  bool Diff = false;
  std::string Parse = "auto";
  std::string Colour = "auto";
  std::string Format = "text";
  std::vector<std::string> Names;
  std::string Rule, Language;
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
  List("--flags-file", Args.Job.FlagFiles, "FILE", "Take flags from a file that has one a line");
  addTableOptions(Command, Args.Job);
  Value("Target", "--arch", Flags.Arch, "LIST",
        "The GPUs: gfx942, rx6700xt, gfx11-generic, consumer...")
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

  Value("Findings", "--format", Args.Format, "FORMAT", "text, json, sarif, github, gitlab or html")
      ->check(OneOf({std::begin(Formats), std::end(Formats)}));
  Value("Findings", "--output", Args.Job.ReportFile, "FILE", "Write the findings here");
  Value("Findings", "--fail-on", Flags.FailOn, "error|warning|never",
        "The findings that give exit status 1")
      ->check(OneOf({"error", "warning", "never"}));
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
  Command
      .add_flag_callback(
          "--no-cache", [&] { Args.Job.UsesCache = false; }, "Neither read nor write the cache")
      ->group("Work");
  Value("Work", "--cache-size", Args.Job.CacheMegabytes, "MB", "Trim the cache to this size (256)")
      ->check(Positive);
}

void addGateOptions(CLI::App &Check, Request &Job) {
  Gate &Checks = Job.Checks;
  Check.add_flag("--ported", Checks.IsPorted, "Also fail on all that a port would still change")
      ->group("Gate");
  CLI::Option *Read = Check
                          .add_option("--baseline", Job.Flags.Baseline,
                                      "Fail only on findings that FILE does not hold")
                          ->type_name("FILE")
                          ->group("Gate");
  CLI::Option *Write =
      Check.add_option("--write-baseline", Checks.NewBaseline, "Accept today's findings")
          ->type_name("FILE")
          ->group("Gate")
          ->excludes(Read);
  Check
      .add_flag("--prune-baseline", Checks.PrunesBaseline,
                "Take what is no longer found out of the baseline")
      ->group("Gate")
      ->excludes(Write);
  CLI::Option *Compile =
      Check
          .add_flag("--compile", Checks.Compiles, "Also compile the port with this machine's ROCm")
          ->group("Gate");
  Check.add_option("--hip-compiler", Checks.Compiler, "The compiler for that, in place of hipcc")
      ->type_name("PROGRAM")
      ->group("Gate")
      ->needs(Compile);
}

CLI::App &addBuildCommand(CLI::App &App, Arguments &Args) {
  Request &Job = Args.Job;
  CLI::App &Build =
      *App.add_subcommand("build", "Port one source and its headers as a step of a build");
  Build.add_option("PATH", Job.Paths, "A source, or folders of headers")->required()->type_name("");
  const auto Path = [&](const char *Name, std::string &To, const char *Type, const char *Help) {
    Build.add_option(Name, To, Help)->type_name(Type)->group("Step");
  };
  Path("-o", Job.OutputFile, "FILE", "The file to compile in place of the source");
  Path("--depfile", Job.Step.Depfile, "FILE", "Write what the step depends on, as a rule for Make");
  Path("--mirror", Job.Step.Mirror, "DIR",
       "Where headers go; hipshift-mirror beside the output by default");
  Path("--stamp", Job.Step.Stamp, "FILE",
       "Always write this, and the output only if it must be compiled");
  Path("--declared", Job.Step.Declared, "FILE",
       "Lists the mirrored headers that the build tool knows of");
  Build.add_option("-x", Args.Language, "The source is CUDA, whatever its suffix")
      ->type_name("cu")
      ->check(CLI::IsMember({"cu"}).description(""))
      ->group("Step");
  Build.footer("Example:\n  hipshift build src/kernel.cu -I include -o out/kernel.hip --depfile "
               "out/kernel.d");
  return Build;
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
  Translate.add_option("-o", Job.OutputFile, "Write it here instead")->type_name("FILE");
  Translate
      .add_option("--depfile", Job.Step.Depfile, "Write what that depends on, as a rule for Make")
      ->type_name("FILE")
      ->needs("-o");
  Translate.footer("Examples:\n"
                   "  hipshift translate kernel.cu > kernel.hip\n"
                   "  generate | hipshift translate - --stdin-name api.c");

  CLI::App &Check = *App.add_subcommand("check", "Report what blocks a port, and write nothing");
  Check.add_option("PATH", Job.Paths, "Files and folders")->required()->type_name("");
  addGateOptions(Check, Job);
  Check.footer("Examples:\n"
               "  hipshift check src include\n"
               "  hipshift check . --baseline hipshift-baseline.json --format github\n"
               "  hipshift check . -U WITH_CUDNN --format html --output report.html");
  for (CLI::App *Command : {&Port, &Translate, &Check, &addBuildCommand(App, Args)})
    addSharedOptions(*Command, Args);

  CLI::App &Lookup =
      *App.add_subcommand("lookup", "Say what a CUDA name becomes, and since which ROCm");
  Lookup.add_option("NAME", Args.Names, "Functions, types, constants, headers and cards")
      ->required()
      ->type_name("");
  addTableOptions(Lookup, Job);
  Lookup.footer("Examples:\n  hipshift lookup cudaMallocAsync CUresult cuda_gl_interop.h\n"
                "  hipshift lookup --rocm 6.4 cublasCgemm cub::DeviceScan\n"
                "  hipshift lookup \"RX 6700 XT\" gfx90a");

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
  Job.Do = Name == "check" ? Action::Check : Name == "build" ? Action::Build : Action::Translate;
  Job.IsCuda = !Args.Language.empty();
  Args.Report.As =
      static_cast<Format>(std::ranges::find(Formats, Args.Format) - std::begin(Formats));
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
  App.set_version_flag("--version", [] {
    return fmt::format("hipshift " HIPSHIFT_VERSION "\nClang " LLVM_VERSION_STRING " is inside\n"
                       "The tables cover CUDA {}, and ROCm {}",
                       CheckedCudaReleases, llvm::join(llvm::reverse(checkedReleases()), " and "));
  });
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
      return usageError("a command is needed: port, translate, check, build, lookup or explain",
                        "");
    return usageError(fmt::format("there is no command '{}'{}", Words[1],
                                  suggestion(Words[1], {"port", "translate", "check", "build",
                                                        "lookup", "explain"})),
                      "");
  }
  setUpColour(Args.Colour);
  return dispatch(*App.get_subcommands().front(), Args);
}

} // namespace hipshift
