// Brings a tree that release 0.1.0 migrated up to today's support header:
//
//   tex2obj::freeArray(array)  ->  cudaFreeArray(array)
//   image.bindForeign(array)   ->  image.bind(array)
//
// All its headers are replaced or none, since the old one needs freeArray.

#include "rules/OldLateWrites.h"
#include "rules/Rule.h"
#include "llvm/Support/Path.h"

namespace tex2obj {
namespace {

using llvm::StringRef;

void respell(Draft &Out, const SourceFile &File) {
  const llvm::ArrayRef<RawToken> Tokens = File.tokens();
  for (size_t At = 2; At < Tokens.size(); ++At) {
    const StringRef Name = Tokens[At].Text, Before = Tokens[At - 1].Text;
    const Span Written = spanOf(File.Id, Tokens[At]);
    if (Before == "::" && Tokens[At - 2] == "tex2obj" &&
        (Name == "freeArray" || Name == "freeMipmappedArray"))
      Out.add({Span::between({File.Id, Tokens[At - 2].Offset}, Written.end()),
               "cudaFree" + Name.drop_front(strlen("free")).str()},
              None);
    else if (Name == "bindForeign" && (Before == "." || Before == "->"))
      Out.add({Written, "bind"}, None);
    else if (Name == "bindForeignArray" && Before == "::")
      Out.add({Written, "bindArray"}, None);
  }
}

/// The files that are compiled with \p Header, or lie below it in no unit.
std::set<FileId> usersOf(const Draft &Out, FileId Header) {
  const UnitList &Units = Out.Linked.Units;
  std::set<FileId> Users;
  for (const UnitId Id : Units.including(Header))
    Users.insert(Units[Id].Includes.Files.begin(),
                 Units[Id].Includes.Files.end());
  for (FileId Id = 0; Id < Out.Tree.size(); ++Id)
    if (Units.including(Id).empty())
      Users.insert(Id);
  return Users;
}

/// Reports each that cannot be replaced. One that is wholly outside PATH is not
/// ours to report.
bool canReplace(Draft &Out, llvm::ArrayRef<FileId> Headers) {
  const bool AnyInPath =
      llvm::any_of(Headers, [&](FileId Id) { return Out.Tree[Id].Editable; });
  bool Can = AnyInPath;
  for (const FileId Id : Headers) {
    const SourceFile &File = Out.Tree[Id];
    if (!AnyInPath || (File.Editable && isUneditedOldHeader(File.Text)))
      continue;
    Can = false;
    Out.Diagnostics.push_back(
        {Out.Tree.locate({Id, 0}), Code::HeaderInTheWay,
         std::string("this header of tex2obj 0.1.0 can read a freed array, "
                     "but is kept since it ") +
             (File.Editable ? "was edited" : "is outside PATH")});
  }
  return Can;
}

void finish(Draft &Out) {
  std::vector<FileId> Headers;
  for (FileId Id = 0; Id < Out.Tree.size(); ++Id)
    if (llvm::sys::path::filename(Out.Tree[Id].Path) == SupportHeaderName &&
        isOldHeader(Out.Tree[Id].Text))
      Headers.push_back(Id);
  Out.UpgradesHeaders = canReplace(Out, Headers);
  if (!Out.UpgradesHeaders)
    return;

  std::vector<FileId> Sources;
  for (FileId Id = 0; Id < Out.Tree.size(); ++Id)
    if (Out.Tree[Id].Editable && !llvm::is_contained(Headers, Id))
      Sources.push_back(Id);
  for (const FileId Id : Sources)
    respell(Out, Out.Tree[Id]);
  for (const Placed &Each :
       foreseeOldLateWrites(Out.Linked.Units, Out.Tree, Sources))
    Out.add(Each, None);
  for (const FileId Header : Headers) {
    SupportParts &Parts = Out.SupportFiles[Out.Tree[Header].Path];
    for (const FileId User : usersOf(Out, Header))
      if (!llvm::is_contained(Headers, User))
        Parts.merge(partsUsedBy(Out.Tree[User].Text));
    Out.Diagnostics.push_back(
        {Out.Tree.locate({Header, 0}), Code::OldHeader,
         "this header of tex2obj 0.1.0 can read a freed array; `migrate` "
         "replaces it"});
  }
}

} // namespace

const Rule UpgradeRule{nullptr, nullptr, finish};

} // namespace tex2obj
