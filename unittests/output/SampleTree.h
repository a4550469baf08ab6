#ifndef TEX2OBJ_UNITTESTS_OUTPUT_SAMPLETREE_H
#define TEX2OBJ_UNITTESTS_OUTPUT_SAMPLETREE_H

#include "tool/output/InPlace.h"
#include "unittests/inputs/TempTree.h"
#include "unittests/output/Faults.h"
#include <filesystem>

namespace tex2obj {

/// The folder "p", with files that shrink, grow, appear and stay.
class SampleTree : public TempTree {
protected:
  SampleTree() {
    reset();
    Original = Migrated = snapshot("p");
    for (const FileChange &Change : Changes)
      Migrated[Change.Path.substr(Root.size() + 1)] = Change.After;
  }

  void reset() {
    std::filesystem::remove_all("p");
    write("p/other/same.cu", "untouched\n");
    for (const FileChange &Change : Changes)
      if (Change.Before)
        write(Change.Path, *Change.Before);
  }

  llvm::Error migrate(UnsavedWork Policy = UnsavedWork::Overwrite) const {
    return writeInPlace(Root, Changes, Policy);
  }

  /// The steps of writing in place.
  unsigned steps() {
    unsigned Count = countSteps([&] { return migrate(); });
    reset();
    RecordProperty("steps", Count);
    return Count;
  }

  Outcome migrateWith(const Fault &Inject) const {
    return Child([&] { return migrate(); }, Inject).wait();
  }

  std::string Root = path("p");
  std::vector<FileChange> Changes = {
      {path("p/a.cu"), "a long line that shrinks\n", "short\n"},
      {path("p/sub/b.cu"), "grows\n", "into a much longer line\n"},
      {path("p/sub/c.h"), "same size\n", "SAME SIZE\n"},
      {path("p/tex2obj.h"), std::nullopt, "a new file\n"}};
  std::map<std::string, std::string> Original, Migrated;
};

} // namespace tex2obj

#endif
