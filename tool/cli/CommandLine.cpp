#include "tool/cli/CommandLine.h"
#include "tool/model/Removals.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Regex.h"
#include <CLI/CLI.hpp>
#include <cmath>

using namespace llvm;

namespace tex2obj {
namespace {

/// An unset shell variable must not turn `--out "$DIR"` into an edit in place.
std::string requireValue(const std::string &Value) {
  return Value.empty() ? "the value is empty" : "";
}

/// An option that takes one value each time it is given.
template <typename T>
CLI::Option *addValue(CLI::App &Command, const char *Names, const char *Kind,
                      T &Target, const char *Description) {
  return Command.add_option(Names, Target, Description)
      ->option_text(Kind)
      ->allow_extra_args(false)
      ->check(requireValue);
}

void addCount(CLI::App &Command, const char *Names, const char *Kind,
              unsigned &Target, unsigned Largest, const char *Description) {
  addValue(Command, Names, Kind, Target, Description)
      ->check([Largest](const std::string &Value) {
        unsigned Count = 0;
        return to_integer(Value, Count) && Count >= 1 && Count <= Largest
                   ? ""
                   : "'" + Value + "' is not a whole number from 1 to " +
                         utostr(Largest);
      });
}

template <typename T>
void addChoice(CLI::App &Command, const char *Name, T &Target,
               const std::vector<std::pair<std::string, T>> &Choices,
               const char *Description) {
  auto Words = to_vector(make_first_range(Choices));
  std::string Kind = join(Words, "|");
  auto Choose = [=, &Target](const std::string &Word) {
    size_t Index = find(Words, Word) - Words.begin();
    if (Index == Words.size())
      throw CLI::ValidationError(Name, "'" + Word + "' is not one of " + Kind);
    Target = Choices[Index].second;
  };
  Command.add_option_function<std::string>(Name, Choose, Description)
      ->option_text(Kind);
}

void addInputOptions(CLI::App &Command, ProjectOptions &Input) {
  addValue(Command, "-p", "DIR", Input.BuildDir,
           "Take each file's flags from DIR/compile_commands.json.");
  addValue(Command, "--cuda-path", "DIR", Input.CudaPath,
           "The CUDA toolkit. By default, $CUDA_PATH, $CUDA_HOME, nvcc on the "
           "path, then the usual folders.");
  addValue(Command, "--exclude", "GLOB", Input.Excludes,
           "Leave alone the files and folders whose name, or path within the "
           "project, matches. May be repeated.");
}

std::vector<std::string> parseArchitectures(const std::string &List) {
  static const Regex Name("^(sm_)?([0-9]{2,3})[af]?$");
  std::set<std::pair<unsigned, std::string>> Sorted;
  for (StringRef Word : split(List, ',')) {
    SmallVector<StringRef> Groups;
    unsigned Number = 0;
    if (!Name.match(Word, &Groups) || !to_integer(Groups[2], Number) ||
        Number < OldestArchitecture)
      throw CLI::ValidationError("--arch",
                                 "'" + Word.str() + "' is not sm_75 or later");
    Sorted.emplace(Number, Word.drop_front(Groups[1].size()));
  }
  const auto Numbers = make_second_range(Sorted);
  return {Numbers.begin(), Numbers.end()};
}

void addMigrationOptions(CLI::App &Command, MigrationOptions &How) {
  addChoice(Command, "--style", How.Output,
            {{"header", Style::Header}, {"inline", Style::Inline}},
            "Bind through the header tex2obj.h (the default), or write out "
            "the CUDA calls wherever they behave the same.");
  Command.add_flag(
      "--by-name", How.ByName,
      "Also migrate kernel files whose references a script or another language "
      "finds by name, and list what to change there.");
  Command.add_flag("--fix-removed-apis", How.FixRemovedApis,
                   "Also rewrite the other calls and fields that CUDA 12 and "
                   "13 removed, where there is an exact replacement.");
  Command
      .add_option_function<std::string>(
          "--arch",
          [&How](const std::string &List) {
            How.Architectures = parseArchitectures(List);
          },
          "Also edit build files: put these, as in sm_80,sm_90, in place of "
          "the architectures that CUDA 13 rejects, and raise the C++ standard "
          "for Thrust and CUB.")
      ->option_text("LIST");
  addCount(Command, "-j,--jobs", "N", How.Jobs, 1024,
           "Parse N files at once. By default, one for each core.");
  Command.add_flag_callback(
      "--no-shortcuts", [&How] { How.Shortcuts = false; },
      "Parse everything in full. This is slower, and should give the same "
      "result.");
}

void addMigrateOptions(CLI::App &Command, Invocation &Call) {
  CLI::Option *Diff = Command.add_flag("--diff", Call.Diff,
                                       "Print a patch, and write nothing.");
  addValue(Command, "--out", "DIR", Call.OutDir,
           "Write a migrated copy of the project to a new or empty folder.")
      ->excludes(Diff);
  Command.add_flag("--force", Call.Force,
                   "Overwrite files that git could not restore.");
}

void addCheckOptions(CLI::App &Command, Invocation &Call) {
  addChoice(Command, "--format", Call.Format,
            {{"text", ReportFormat::Text},
             {"json", ReportFormat::Json},
             {"sarif", ReportFormat::Sarif}},
            "The report's format; text by default.");
  addChoice(Command, "--dump", Call.HowToMigrate.Dump,
            {{"facts", DumpedStage::Facts}, {"plan", DumpedStage::Plan}},
            "Print what each parse found, or what was decided, in place of the "
            "report. The form may change.");
}

std::string requireTolerance(const std::string &Value) {
  double Number = 0;
  return to_float(Value, Number) && std::isfinite(Number) && Number >= 0
             ? ""
             : "'" + Value + "' is not a number from 0 up";
}

void addVerifyOptions(CLI::App &Command, Invocation &Call) {
  VerifyOptions &How = Call.HowToVerify;
  CLI::Option *Against =
      addValue(Command, "--against", "DIR", How.Against,
               "Take DIR as the migrated tree, such as one that was ported or "
               "finished by hand.");
  addValue(Command, "--base", "REV", How.Base,
           "Take the project as the migrated tree, and its git commit REV as "
           "the original.")
      ->excludes(Against);
  addValue(Command, "--build", "CMD", How.BuildCommand,
           "A shell command that builds a copy of the project; it needs "
           "--run. By default, the sources are compiled into one program.");
  addValue(Command, "--run", "CMD", How.RunCommand,
           "A shell command to run in each built copy. By default, "
           "./tex2obj-program.");
  addValue(Command, "--legacy-cuda", "DIR", How.LegacyCuda,
           "A toolkit older than CUDA 12. By default, $TEX2OBJ_LEGACY_CUDA, "
           "then the one that tex2obj-get-legacy-cuda unpacks.");
  CLI::Option *BuildOnly = Command.add_flag(
      "--build-only", How.BuildOnly, "Build both sides, and run nothing.");
  addValue(Command, "--pack", "DIR", How.PackDir,
           "Build, and write a folder whose `run` does the rest on a machine "
           "with a GPU.")
      ->excludes(BuildOnly);
  Command.add_flag("--legacy-only", How.LegacyOnly,
                   "Skip the migrated side's build with the current toolkit.");
  addValue(Command, "--ignore", "REGEX", How.Ignore,
           "Drop the lines of output that match, such as timings. May be "
           "repeated.");
  addValue(Command, "--tolerance", "X", How.Tolerance,
           "Let floating-point values differ by X times their own size, or "
           "that of their buffer's large values. By default, every bit counts.")
      ->check(requireTolerance);
  addCount(Command, "--timeout", "SECONDS", How.TimeoutSeconds, 1'000'000,
           "The longest that one run of the program may take; 600 by default.");
  addCount(Command, "--every", "N", How.Every, 1'000'000'000,
           "Compare after every Nth texture launch. By default, after each of "
           "the first thousands, and then ever fewer.");
  addChoice(Command, "--format", How.Json, {{"text", false}, {"json", true}},
            "The verdict's format; text by default.");
}

/// Makes \p Command store the options of the command \p Name in \p Call.
/// Returns false if there is no such command.
bool defineCommand(StringRef Name, CLI::App &Command, Invocation &Call) {
  Command.set_help_flag();
  if (Name == "migrate") {
    Call.Requested = Action::Migrate;
    addMigrateOptions(Command, Call);
  } else if (Name == "check") {
    Call.Requested = Action::Check;
    addCheckOptions(Command, Call);
  } else if (Name == "verify") {
    Call.Requested = Action::Verify;
    addVerifyOptions(Command, Call);
  } else if (Name == "explain") {
    Call.Requested = Action::Explain;
  } else {
    return false;
  }
  if (Call.Requested != Action::Explain) {
    addInputOptions(Command, Call.Input);
    addMigrationOptions(Command, Call.HowToMigrate);
  }
  Command.set_help_flag("-h,--help", "Show this help.");
  // Operands are taken from the extras: CLI11 reads "[a]" as a list.
  Command.allow_extras();
  return true;
}

Error takeOperands(std::vector<std::string> Operands, Invocation &Call) {
  bool Explains = Call.Requested == Action::Explain;
  for (StringRef Operand : Operands) {
    if (Operand.empty())
      return createStringError("an argument is empty");
    if (Operand.starts_with('-'))
      return createStringError("unknown option '" + Operand + "'" +
                               (Explains ? "" : " (nvcc's flags go after --)"));
  }
  if (!Explains)
    Call.Input.Paths =
        Operands.empty() ? std::vector<std::string>{"."} : std::move(Operands);
  else if (Operands.size() > 1 || !Call.Input.Flags.empty())
    return createStringError("explain takes one code");
  else if (!Operands.empty())
    Call.Topic = Operands.front();
  return Error::success();
}

Error parseCommand(StringRef Name, ArrayRef<std::string> Arguments,
                   Invocation &Call) {
  CLI::App Command;
  if (!defineCommand(Name, Command, Call))
    return createStringError("unknown command '" + Name + "'; see `" +
                             Call.Program + " --help`");

  const std::string *Separator = find(Arguments, "--");
  if (Separator != Arguments.end())
    Call.HowToVerify.Flags =
        Call.Input.Flags = {Separator + 1, Arguments.end()};
  std::string Problem;
  try {
    Command.parse(std::vector<std::string>(std::reverse_iterator(Separator),
                                           Arguments.rend()));
    Problem = toString(takeOperands(Command.remaining(), Call));
  } catch (const CLI::CallForHelp &) {
    Call.Requested = Action::Help;
    Call.Topic = Name;
  } catch (const CLI::ArgumentMismatch &Failure) {
    // CLI11 says "--out: 1 required TEXT missing".
    StringRef Message = Failure.what();
    Problem = Message.ends_with("missing")
                  ? Message.split(':').first.str() + " needs a value"
                  : Message.str();
  } catch (const CLI::ParseError &Failure) {
    Problem = Failure.what();
  }
  if (Problem.empty())
    return Error::success();
  return createStringError(Problem + "; see `" + Call.Program + " " + Name +
                           " --help`");
}

} // namespace

Expected<Invocation> parseCommandLine(ArrayRef<std::string> Arguments) {
  Invocation Call{.Program = Arguments.front()};
  if (Arguments.size() == 1)
    return createStringError("expected migrate, check, verify or explain; "
                             "see `" +
                             Call.Program + " --help`");

  StringRef First = Arguments[1];
  ArrayRef<std::string> Rest = Arguments.drop_front(2);
  if (First == "--version") {
    Call.Requested = Action::Version;
  } else if (First == "--help" || First == "-h" || First == "help") {
    if (!Rest.empty() && !Rest.front().starts_with('-'))
      if (Error Failure = parseCommand(Rest.front(), {"--help"}, Call))
        return Failure;
  } else if (Error Failure = parseCommand(First, Rest, Call)) {
    return Failure;
  }
  return Call;
}

std::string OptionHelp::spelling() const {
  return join(Names, ", ") + (Value.empty() ? "" : " " + Value);
}

std::vector<OptionHelp> optionsOf(StringRef Command) {
  CLI::App Parser;
  Invocation Unused;
  defineCommand(Command, Parser, Unused);
  std::vector<OptionHelp> Options;
  for (const CLI::Option *Option : Parser.get_options()) {
    OptionHelp &Help = Options.emplace_back(
        OptionHelp{{}, Option->get_option_text(), Option->get_description()});
    for (const std::string &Name : Option->get_snames())
      Help.Names.push_back("-" + Name);
    for (const std::string &Name : Option->get_lnames())
      Help.Names.push_back("--" + Name);
  }
  return Options;
}

} // namespace tex2obj
