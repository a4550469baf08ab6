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

  std::vector<Diagnostic> diagnostics() const;
  void review(const EditSet &Edits, AuditResult &Result) const;

private:
  struct User {
    ForeignText Text;
    /// The files that it includes or names, with all that those include.
    std::set<FileId> Compiled;
  };
  void add(ForeignText Text, UnitList &Units);

  std::vector<User> Users;
};

} // namespace tex2obj

#endif
