// Reports the references in scripts, templates and CUDA Fortran, and leaves
// alone the C++ files that those compile or load.

#ifndef TEX2OBJ_MIGRATE_FOREIGNUSERS_H
#define TEX2OBJ_MIGRATE_FOREIGNUSERS_H

#include "tool/migrate/Audit.h"
#include "tool/scan/ForeignText.h"

namespace tex2obj {

class ForeignUsers {
public:
  ForeignUsers(const SourceTree &Tree, UnitList &Units);

  /// What is left to report once \p Settled is known.
  std::vector<Diagnostic> diagnostics(const EditSet &Settled) const;
  /// Asks for tex2obj.py beside each script that is to import it.
  void addSupportFiles(EditSet &Settled) const;
  void review(const EditSet &Edits, AuditResult &Result) const;

private:
  struct User {
    ForeignText Text;
    /// The files that it includes or names, with all that those include.
    std::set<FileId> Compiled;
  };
  void add(ForeignText Text, UnitList &Units);

  std::vector<User> Users;
  /// An earlier run has made variables that are found by name.
  bool HasMarkers = false;
  /// Something in the tree can compile source at run time.
  bool CanCompile = false;
};

} // namespace tex2obj

#endif
