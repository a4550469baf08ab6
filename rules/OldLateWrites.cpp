#include "rules/OldLateWrites.h"
#include "rules/LateValues.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/ADT/StringSwitch.h"

namespace tex2obj {
namespace {

using llvm::is_contained;
using llvm::StringRef;

/// A file's tokens; an index out of range reads as an empty one.
struct Text {
  const SourceFile &File;
  llvm::ArrayRef<RawToken> Tokens = File.tokens();

  StringRef operator[](size_t At) const {
    return At < Tokens.size() ? Tokens[At].Text : "";
  }
  bool isName(size_t At) const {
    return At < Tokens.size() && Tokens[At].Kind == RawToken::Identifier;
  }
  size_t afterAngles(size_t At) const {
    for (int Depth = 0; At < Tokens.size() && (Depth > 0 || Tokens[At] == "<");
         ++At)
      Depth +=
          (Tokens[At] == "<") - (Tokens[At] == ">") - 2 * (Tokens[At] == ">>");
    return At;
  }
  /// From the start of the statement or directive up to \p At.
  llvm::ArrayRef<RawToken> headOf(size_t At) const {
    size_t First = At;
    while (First > 0 && !Tokens[First].StartsDirective &&
           Tokens[First - 1].InDirective == Tokens[At].InDirective &&
           !is_contained({";", "{", "}"}, (*this)[First - 1]))
      --First;
    return Tokens.slice(First, At - First);
  }
  bool isInClass(size_t At) const {
    for (int Depth = 0; At-- > 0;) {
      Depth += (Tokens[At] == "}") - (Tokens[At] == "{");
      if (Depth < 0)
        return is_contained(headOf(At), "struct") ||
               is_contained(headOf(At), "class");
    }
    return false;
  }
};

/// `image.addressMode[0] = cudaAddressModeWrap;`
struct Write {
  FileId File;
  StringRef Object, Field;
  std::optional<unsigned> Axis;
  std::optional<double> Constant;
};

std::optional<double> constantOf(StringRef Token) {
  if (double Number = 0; !Token.rtrim("fFuU").getAsDouble(Number))
    return Number;
  return llvm::StringSwitch<std::optional<double>>(Token)
      .Cases({"false", "cudaFilterModePoint", "cudaAddressModeWrap"}, 0)
      .Cases({"true", "cudaFilterModeLinear", "cudaAddressModeClamp"}, 1)
      .Case("cudaAddressModeMirror", 2)
      .Case("cudaAddressModeBorder", 3)
      .Default(std::nullopt);
}

/// Whether nothing but plain statements and CUDA's calls come between the write
/// at \p At and a bind of \p Object.
bool leadsToBind(const Text &Code, size_t At, StringRef Object) {
  for (bool Calls = false; ++At < Code.Tokens.size();) {
    if (Code[At] == Object && Code[At + 2].starts_with("bind"))
      return true;
    if (is_contained({"{", "}", "#", "<<<", "?", "&&", "||", "if", "else",
                      "for", "while", "switch", "return", "break", "continue",
                      "goto"},
                     Code[At]) ||
        (Calls && Code[At] == ";"))
      return false;
    // It may be a macro that checks the bind.
    Calls |= Code.isName(At) && Code[At + 1] == "(" &&
             (!Code[At].starts_with("cuda") || Code[At].contains("Launch"));
  }
  return false;
}

void findLateWrites(const Text &Code, std::vector<Write> &Writes) {
  llvm::StringSet<> Descriptors;
  for (size_t At = 2; At < Code.Tokens.size(); ++At) {
    if (Code[At - 1] == "cudaTextureDesc")
      Descriptors.insert(Code[At]);
    const StringRef Object = Code[At - 2];
    if ((Code[At - 1] != "." && Code[At - 1] != "->") ||
        !findLegacyName(Code[At], LegacyName::Field) ||
        Descriptors.contains(Object))
      continue;
    size_t Operator = At + 1;
    if (Code[Operator] == "[")
      while (Operator < Code.Tokens.size() && Code[Operator - 1] != "]")
        ++Operator;
    if (!is_contained({"=", "^=", "|=", "&="}, Code[Operator]) ||
        (Code.isName(At - 2) && leadsToBind(Code, At, Object)))
      continue;
    Write &Assignment = Writes.emplace_back(Code.File.Id, Object, Code[At]);
    if (unsigned Axis = 0;
        Operator == At + 4 && !Code[At + 2].getAsInteger(0, Axis))
      Assignment.Axis = Axis;
    if (Code[Operator] == "=" && Code[Operator + 2] == ";")
      Assignment.Constant = constantOf(Code[Operator + 1]);
  }
}

/// The typedefs and macros that stand for a holder's type.
void findTypeNames(const Text &Code, llvm::StringSet<> &Names) {
  for (size_t At = 2; At < Code.Tokens.size(); ++At) {
    if (Code[At] != "Texture" || Code[At - 2] != "tex2obj")
      continue;
    const llvm::ArrayRef<RawToken> Head = Code.headOf(At);
    if (is_contained(Head, "typedef"))
      Names.insert(Code[Code.afterAngles(At + 1)]);
    else if (is_contained(Head, "using"))
      Names.insert(Code[At - 4]);
    else if (Head.size() > 2 && Head[1] == "define" &&
             !is_contained(Head, "static"))
      Names.insert(Head[2].Text);
  }
}

/// The last token of each defined holder's name.
std::vector<size_t> findHolders(const Text &Code,
                                const llvm::StringSet<> &TypeNames) {
  std::vector<size_t> Found;
  for (size_t At = 0; At < Code.Tokens.size(); ++At) {
    if (!(Code[At] == "Texture" && Code[At - 2] == "tex2obj") &&
        !TypeNames.contains(Code[At]))
      continue;
    const llvm::ArrayRef<RawToken> Head = Code.headOf(At);
    if (Code.Tokens[At].Depth > 0 || is_contained(Head, "typedef") ||
        is_contained(Head, "extern") || Code[At - 1] == "define" ||
        llvm::count(Head, "(") > llvm::count(Head, ")") || Code.isInClass(At))
      continue;
    for (size_t Name = Code.afterAngles(At + 1); Code.isName(Name); Name += 2) {
      const size_t After = Code.afterAngles(Name + 1);
      if (Code[After] == "::" || Code[After] == "##") {
        Name = After - 1;
        continue;
      }
      const bool EndsMacro =
          Code.Tokens[Name].InDirective &&
          !Code.File.Directives.macroAt(
              After < Code.Tokens.size() && !Code.Tokens[After].StartsDirective
                  ? Code.Tokens[After].Offset
                  : UINT32_MAX);
      if (EndsMacro || is_contained({";", ",", "="}, Code[After]) ||
          (Code[After] == "(" && constantOf(Code[After + 1])))
        Found.push_back(Name);
      if (Code[After] != ",")
        break;
    }
  }
  return Found;
}

} // namespace

std::vector<Placed> foreseeOldLateWrites(const UnitList &Units,
                                         const SourceTree &Tree,
                                         llvm::ArrayRef<FileId> Files) {
  std::vector<Write> Writes;
  llvm::StringSet<> TypeNames, HolderNames;
  for (const FileId Id : Files) {
    findLateWrites({Tree[Id]}, Writes);
    findTypeNames({Tree[Id]}, TypeNames);
  }
  std::vector<std::pair<Site, StringRef>> Holders;
  for (const FileId Id : Files)
    for (const size_t Name : findHolders({Tree[Id]}, TypeNames)) {
      const RawToken &Token = Tree[Id].tokens()[Name];
      // A macro's holder may have any name.
      Holders.emplace_back(Site{Id, Token.end()},
                           Token.InDirective ? "" : Token.Text);
      HolderNames.insert(Holders.back().second);
    }

  std::vector<Placed> Edits;
  for (const auto &[NameEnd, Name] : Holders) {
    LateValues Values;
    for (const Write &Assignment : Writes)
      if ((Name.empty() || Assignment.Object == Name ||
           !HolderNames.contains(Assignment.Object)) &&
          Units.mayLinkFiles(NameEnd.File, Assignment.File))
        Values.add(Assignment.Field, Assignment.Axis, Assignment.Constant);
    if (!Values.empty())
      Edits.push_back(Values.spellAt(Tree, NameEnd));
  }
  return Edits;
}

} // namespace tex2obj
