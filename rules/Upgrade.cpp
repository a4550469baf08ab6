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

void respell(EditSet &Edits, const SourceFile &File) {
  const llvm::ArrayRef<RawToken> Tokens = File.tokens();
  for (size_t At = 2; At < Tokens.size(); ++At) {
    const StringRef Name = Tokens[At].Text, Before = Tokens[At - 1].Text;
    const Span Written = spanOf(File.Id, Tokens[At]);
    if (Before == "::" && Tokens[At - 2] == "tex2obj" &&
        (Name == "freeArray" || Name == "freeMipmappedArray"))
      Edits.add({Span::between({File.Id, Tokens[At - 2].Offset}, Written.end()),
                 "cudaFree" + Name.drop_front(strlen("free")).str()},
                Owner());
    else if (Name == "bindForeign" && (Before == "." || Before == "->"))
      Edits.add({Written, "bind"}, Owner());
    else if (Name == "bindForeignArray" && Before == "::")
      Edits.add({Written, "bindArray"}, Owner());
  }
}

/// The files that are compiled with \p Header, or lie below it in no unit.
std::set<FileId> usersOf(const EditSet &Edits, FileId Header) {
  const UnitList &Units = Edits.Linked.Units;
  std::set<FileId> Users;
  for (const UnitId Id : Units.including(Header))
    Users.insert(Units[Id].Includes.Files.begin(),
                 Units[Id].Includes.Files.end());
  for (FileId Id = 0; Id < Edits.Tree.size(); ++Id)
    if (Units.including(Id).empty())
      Users.insert(Id);
  return Users;
}

/// Reports each that cannot be replaced. One that is wholly outside PATH is not
/// ours to report.
bool canReplace(EditSet &Edits, llvm::ArrayRef<FileId> Headers) {
  const bool AnyInPath =
      llvm::any_of(Headers, [&](FileId Id) { return Edits.Tree[Id].Editable; });
  bool Can = AnyInPath;
  for (const FileId Id : Headers) {
    const SourceFile &File = Edits.Tree[Id];
    if (!AnyInPath || (File.Editable && isUneditedOldHeader(File.Text)))
      continue;
    Can = false;
    Edits.Diagnostics.push_back(
        {Edits.Tree.locate({Id, 0}), Code::HeaderInTheWay,
         std::string("this header of tex2obj 0.1.0 can read a freed array, "
                     "but is kept since it ") +
             (File.Editable ? "was edited" : "is outside PATH")});
  }
  return Can;
}

void finish(EditSet &Edits) {
  std::vector<FileId> Headers;
  for (FileId Id = 0; Id < Edits.Tree.size(); ++Id)
    if (llvm::sys::path::filename(Edits.Tree[Id].Path) == SupportHeaderName &&
        isOldHeader(Edits.Tree[Id].Text))
      Headers.push_back(Id);
  Edits.UpgradesHeaders = canReplace(Edits, Headers);
  if (!Edits.UpgradesHeaders)
    return;

  std::vector<FileId> Sources;
  for (FileId Id = 0; Id < Edits.Tree.size(); ++Id)
    if (Edits.Tree[Id].Editable && !llvm::is_contained(Headers, Id))
      Sources.push_back(Id);
  for (const FileId Id : Sources)
    respell(Edits, Edits.Tree[Id]);
  for (const Placed &Piece :
       foreseeOldLateWrites(Edits.Linked.Units, Edits.Tree, Sources))
    Edits.add(Piece, Owner());
  for (const FileId Header : Headers) {
    SupportParts &Parts = Edits.SupportFiles[Edits.Tree[Header].Path];
    for (const FileId User : usersOf(Edits, Header))
      if (!llvm::is_contained(Headers, User))
        Parts.merge(partsUsedBy(Edits.Tree[User].Text));
    Edits.Diagnostics.push_back(
        {Edits.Tree.locate({Header, 0}), Code::OldHeader,
         "this header of tex2obj 0.1.0 can read a freed array; `migrate` "
         "replaces it"});
  }
}

} // namespace

const Rule UpgradeRule{nullptr, finish};

} // namespace tex2obj
