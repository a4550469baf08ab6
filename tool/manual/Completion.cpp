#include "tool/cli/CommandLine.h"
#include "tool/cli/Help.h"
#include "tool/manual/Pages.h"
#include "tool/report/Text.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;

namespace tex2obj {

static std::string codeNames() {
  return join(
      map_range(allCodes(), [](const CodeInfo &Info) { return Info.Name; }),
      " ");
}

/// The words that \p Option takes, with spaces between; empty if it takes any.
static std::string choices(const OptionHelp &Option) {
  std::string Words = Option.Value;
  replace(Words, '|', ' ');
  return Words == Option.Value ? "" : Words;
}

static void printBashCases(raw_ostream &OS, StringRef Command) {
  std::vector<std::string> Names;
  for (const OptionHelp &Option : optionsOf(Command)) {
    append_range(Names, Option.Names);
    if (Option.Value.empty())
      continue;
    for (const std::string &Name : Option.Names)
      OS << "    " << Command << ':' << Name << ":*) words='" << choices(Option)
         << "' ;;\n";
  }
  OS << "    " << Command << ":*:-*) words='" << join(Names, " ") << "' ;;\n";
}

void printBashCompletion(raw_ostream &OS) {
  OS << R"sh(# Bash completion for tex2obj.
_tex2obj() {
  local current=${COMP_WORDS[COMP_CWORD]} previous=${COMP_WORDS[COMP_CWORD - 1]} words=
  # Bash splits --style=inline into three words.
  [[ $previous == = ]] && previous=${COMP_WORDS[COMP_CWORD - 2]}
  [[ $current == = ]] && current=
  ((COMP_CWORD == 1)) && words='--help --version)sh";
  for (const CommandHelp &Command : allCommands())
    OS << ' ' << Command.Name;
  OS << "'\n  case ${COMP_WORDS[1]}:$previous:$current in\n";
  for (const CommandHelp &Command : allCommands())
    printBashCases(OS, Command.Name);
  OS << "    explain:explain:*) words='" << codeNames() << R"sh(' ;;
  esac
  mapfile -t COMPREPLY < <(compgen -W "$words" -- "$current")
}
complete -o default -F _tex2obj tex2obj
)sh";
}

/// As zsh's _arguments takes it.
static std::string zshSpecification(StringRef Name, const OptionHelp &Option) {
  StringRef Sentence = StringRef(Option.Description).split(". ").first;
  std::string Text = "*" + Name.str();
  if (!Option.Value.empty())
    Text += Name.starts_with("--") ? "=" : "+";
  Text += "[" + Sentence.rtrim('.').str() + "]";
  if (Option.Value == "DIR")
    Text += ":folder:_files -/";
  else if (!Option.Value.empty())
    Text += ":" + Option.Value + ":(" + choices(Option) + ")";
  return shellQuoted(Text);
}

void printZshCompletion(raw_ostream &OS) {
  OS << "#compdef tex2obj\nif ((CURRENT == 2)); then\n  local commands=(\n";
  for (const CommandHelp &Command : allCommands())
    OS << "    " << shellQuoted((Command.Name + ":" + Command.Summary).str())
       << '\n';
  OS << "  )\n  _describe command commands\n  return\nfi\n"
     << "shift words\n((CURRENT--))\ncase $words[1] in\n";
  for (const CommandHelp &Command : allCommands()) {
    OS << "  " << Command.Name << ") _arguments -S \\\n";
    for (const OptionHelp &Option : optionsOf(Command.Name))
      for (StringRef Name : Option.Names)
        OS << "    " << zshSpecification(Name, Option) << " \\\n";
    OS << "    "
       << shellQuoted(Command.Name == "explain" ? ":code:(" + codeNames() + ")"
                                                : "*:path:_files")
       << " ;;\n";
  }
  OS << "esac\n";
}

} // namespace tex2obj
