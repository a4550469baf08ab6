#include "tool/model/FactsPrinter.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Format.h"

namespace tex2obj {
namespace {

using llvm::StringRef;

/// \p Words are in the order of the enumerators.
template <class Enum>
StringRef wordFor(Enum Value, std::initializer_list<StringRef> Words) {
  return llvm::ArrayRef(Words)[static_cast<size_t>(Value)];
}

class Printer {
public:
  Printer(llvm::raw_ostream &OS, const UnitFacts &Facts, SiteNamer NameOf)
      : OS(OS), Facts(Facts), NameOf(NameOf) {}

  template <class... Lists> void printAll(const Lists &...All) {
    (llvm::for_each(All,
                    [&](const auto &Fact) {
                      print(Fact);
                      OS << "\n";
                    }),
     ...);
  }

private:
  llvm::raw_ostream &start(Site Where, StringRef Kind) {
    return OS << NameOf(Where) << " " << Kind << " ";
  }
  void flag(bool Holds, StringRef Word) {
    if (Holds)
      OS << " " << Word;
  }
  void printFrozen(const std::optional<Obstacle> &Why) {
    if (Why)
      OS << " frozen (" << Why->Reason << ")";
  }
  std::string reference(unsigned Index) const {
    return Index == None ? "a value" : Facts.Textures[Index].Qualified;
  }
  std::string function(unsigned Index) const {
    if (Index == None)
      return "no function";
    const DeclaredFunction &Named = Facts.Functions[Index];
    return Named.IsPointerType ? Named.ParameterTypes : Named.Qualified;
  }

  void print(const MacroValues::value_type &Override) {
    const auto &[Name, Value] = Override;
    OS << (Value ? "-D" + Name + "=" + std::to_string(*Value) : "-U" + Name);
  }

  void print(const ParseError &Error) {
    start(Error.Where, "error") << Error.Message;
  }

  void print(const DeclaredReference &Declared) {
    start(Declared.NameToken.FileLoc,
          Declared.IsSurface ? "surface" : "texture")
        << Declared.Qualified << " <"
        << llvm::join(Declared.Type.Arguments, ", ") << ">: "
        << wordFor(Declared.Kind,
                   {"global", "template-member", "never-worked"});
    flag(Declared.isExtern(), "extern");
    flag(!Declared.Type.Typedef.empty(), "by " + Declared.Type.Typedef);
  }

  void print(const Mention &Use) {
    start(Use.Name.FileLoc, "mention")
        << reference(Use.Texture) << " in " << function(Use.Function) << ": "
        << wordFor(Use.Use, {"fetched", "field", "api-argument", "value",
                             "in-assembly"});
    flag(Use.InDevice, "on-device");
    flag(Use.NeedsTypedHandle, "needs-typed-handle");
  }

  void print(const TypeUse &Use) {
    start(Use.Name.FileLoc, "type")
        << Use.Type->Name << Use.Arguments << " in " << function(Use.Function);
    flag(Use.InDevice, "on-device");
  }

  void print(const Escape &Passed) {
    start(Passed.Where, "escape") << "to " << Passed.Callee;
  }

  void print(const DeclaredFunction &Declared) {
    start(Declared.Signatures.empty()
              ? Site()
              : Declared.Signatures.front().Name.FileLoc,
          "function")
        << function(&Declared - Facts.Functions.data()) << ": "
        << wordFor(Declared.Runs,
                   {"host", "device", "host-and-device", "kernel"});
    flag(Declared.isDefined(), "defined");
    flag(Declared.IsTemplate, "template");
    flag(Declared.Capturing.has_value(), "can-capture");
    printFrozen(Declared.Frozen);
  }

  void print(const std::pair<unsigned, unsigned> &Tie) {
    OS << "tie " << function(Tie.first) << " and " << function(Tie.second);
  }

  void print(const Call &Use) {
    if (Use.Callees.empty())
      start(Use.At.FileLoc, "call") << "of no device function";
    else
      start(Use.At.FileLoc,
            wordFor(Use.Kind, {"call", "launch", "array-launch"}))
          << llvm::join(llvm::map_range(
                            Use.Callees,
                            [&](unsigned Callee) { return function(Callee); }),
                        " or ");
    OS << " in " << function(Use.Caller);
    flag(Use.isGuessed(), "guessed");
    printFrozen(Use.Frozen);
  }

  void print(const ApiCall &Use) {
    start(Use.Name.FileLoc, "api")
        << Use.Api->Name << " of " << reference(Use.Texture);
    flag(Use.IsPointer == true, "by-pointer");
    flag(Use.Name.Pasted, "pasted");
  }

  void print(const SamplerWrite &Write) {
    start(Write.Field.FileLoc, "write") << (Write.Api ? Write.Api->Name : "all")
                                        << " of " << reference(Write.Texture);
    for (const double Value : Write.Values)
      OS << " " << llvm::format("%g", Value);
    flag(Write.Object.empty(), "at-unknown-time");
  }

  void print(const RemovedUse &Use) {
    start(Use.Name.FileLoc, "removed-name")
        << wordFor(Use.Means, {"cuda's", "the project's", "unknown"});
  }

  llvm::raw_ostream &OS;
  const UnitFacts &Facts;
  SiteNamer NameOf;
};

} // namespace

void printFacts(llvm::raw_ostream &OS, const UnitFacts &Facts,
                SiteNamer NameOf) {
  Printer(OS, Facts, NameOf)
      .printAll(Facts.Overrides, Facts.Errors, Facts.Textures, Facts.Types,
                Facts.Functions, Facts.Ties, Facts.Mentions, Facts.Calls,
                Facts.ApiCalls, Facts.SamplerWrites, Facts.Escapes,
                Facts.RemovedUses);
}

} // namespace tex2obj
