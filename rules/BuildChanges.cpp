// Notes on what CUDA 13 needs changed in the build, which we never edit.

#include "rules/Rule.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Regex.h"

namespace tex2obj {
namespace {

using llvm::StringRef;

/// Reports the first match of \p Pattern in each build file, comments aside.
/// The message is \p Before, the pattern's first group in quotes, and \p After.
void noteInBuildFiles(EditSet &Edits, StringRef Pattern, Code Id,
                      StringRef Before, StringRef After) {
  const llvm::Regex Wanted(Pattern);
  for (const std::string &Path : Edits.Linked.Units.project().BuildFiles) {
    const auto Buffer = llvm::MemoryBuffer::getFile(Path);
    if (!Buffer)
      continue;
    unsigned Number = 0;
    for (const StringRef Line : llvm::split((*Buffer)->getBuffer(), '\n')) {
      ++Number;
      llvm::SmallVector<StringRef> Match;
      if (Line.find_first_of("_+") == StringRef::npos ||
          !Wanted.match(Line.split('#').first, &Match))
        continue;
      Edits.Diagnostics.push_back(
          {{Path, Number,
            static_cast<unsigned>(Match[0].data() - Line.data() + 1),
            Line.rtrim('\r').str()},
           Id,
           Before.str() + inQuotes(Match[1]) + After.str()});
      break;
    }
  }
}

void noteForeignTemplateKernels(EditSet &Edits) {
  std::set<FunctionId> Noted;
  for (const Ref<Call> &Use : Edits.Linked.Calls) {
    const DeclaredFunction &Kernel =
        Edits.Linked.Parses[Use.Parse].Functions[Use->Callees.front()];
    const FunctionId Id =
        Edits.Linked.functionOf(Use.Parse, Use->Callees.front());
    const std::vector<UnitId> &Definers = Edits.Linked.Functions[Id].Definers;
    if (Kernel.Runs == Space::Kernel && Kernel.IsTemplate &&
        !Definers.empty() &&
        !llvm::is_contained(Definers, Edits.Linked.unitOf(Use.Parse)) &&
        Edits.Tree[Use->At.FileLoc.File].Editable && Noted.insert(Id).second)
      Edits.Diagnostics.push_back(
          {Edits.Tree.locate(Use->At.FileLoc), Code::RemovedFeature,
           "the template kernel '" + Kernel.Name +
               "' is defined in another file, so CUDA 13 links this only with "
               "-static-global-template-stub=false or -rdc=true"});
  }
}

void finish(EditSet &Edits) {
  noteInBuildFiles(Edits, "((sm|compute)_([1-6][0-9]|7[0-4]))([^0-9]|$)",
                   Code::RemovedFeature, "CUDA 13 cannot build for ",
                   ": use sm_75 or later, or -arch=native");
  if (llvm::any_of(Edits.All, std::mem_fn(&Edit::NeedsHeader)))
    noteInBuildFiles(Edits,
                     "(-std[= ]+(c|gnu)\\+\\+(98|03)|"
                     "(CXX|CUDA)_STANDARD[ \t\"]+(98|03)|"
                     "cpp_std *= *(c|gnu)\\+\\+(98|03))",
                     Code::OldStandard,
                     "the support header needs C++11: raise ",
                     " where it applies to a migrated file");
  noteForeignTemplateKernels(Edits);
}

} // namespace

const Rule BuildChangesRule{nullptr, finish};

} // namespace tex2obj
