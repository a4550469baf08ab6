#include "tool/buildfiles/Reviews.h"
#include "tool/inputs/Limits.h"
#include "tool/inputs/Paths.h"
#include "tool/model/SupportFiles.h"
#include "llvm/Support/ConvertUTF.h"

namespace tex2obj {

void reviewBuild(const SourceTree &Tree, const UnitList &Units,
                 const MigrationOptions &Options, Migration &Result) {
  BuildReview Review{{}, Tree, Units, Options, Result};
  for (const std::string &Path : Units.project().BuildFiles) {
    llvm::Expected<std::string> Text = readFileUpTo(Path, MaxSourceBytes);
    if (Text && !llvm::hasUTF16ByteOrderMark({Text->data(), Text->size()}))
      Review.Files.emplace_back(Path, std::move(*Text));
    else
      Result.Diagnostics.push_back(
          {{Path},
           Code::BuildChange,
           "this build file was not read: " +
               (Text ? "it is saved as UTF-16" : toString(Text.takeError()))});
  }
  reviewArchitectures(Review);
  reviewStandards(Review);
  reviewOptions(Review);
  reviewLinks(Review);
  for (const BuildFile &File : Review.Files) {
    llvm::append_range(Result.Diagnostics, File.Diagnostics);
    // The user's files come before the support files.
    if (std::optional<FileChange> Change = File.change())
      Result.Changes.insert(llvm::find_if(Result.Changes,
                                          [&](const FileChange &Other) {
                                            return isSupportFile(Other.Path) ||
                                                   Other.Path > Change->Path;
                                          }),
                            std::move(*Change));
  }
}

} // namespace tex2obj
