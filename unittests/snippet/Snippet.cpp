#include "unittests/snippet/Snippet.h"
#include "tool/edit/Merge.h"
#include "tool/model/FactsPrinter.h"

namespace tex2obj {

const Program &Snippet::parse(llvm::StringRef Source) {
  write("a.cu", Source);
  Input = valueOf(loadProject({.Paths = {"a.cu"}, .CudaPath = TEX2OBJ_CUDA}));
  std::vector<Diagnostic> Unreadable;
  Tree.load(Input, Options.Jobs, Unreadable);
  Units = std::make_unique<UnitList>(Input, Tree);
  Pool = std::make_unique<ParsePool>(Tree, *Units, Options);
  EXPECT_EQ(failure(Pool->parse({ParseJob()}, Parses)), "");
  Linked = std::make_unique<Program>(Parses, Tree, *Units);
  return *Linked;
}

std::string Snippet::facts(llvm::StringRef Source) {
  std::string Text;
  llvm::raw_string_ostream OS(Text);
  printFacts(OS, parse(Source).Parses.front(),
             [&](Site Where) { return Tree.describe(Where); });
  return Text;
}

Attempt &Snippet::attempt(llvm::StringRef Source) {
  const Program &Parsed = parse(Source);
  Removed = findRemovalCandidates(Tree, *Units);
  Tried = std::make_unique<Attempt>(Parsed, Known, Options, Removed);
  Tried->settle({});
  return *Tried;
}

std::string Snippet::textAfter(const EditSet &Edits) const {
  const FileId Main = (*Units)[0].Main;
  const EditedFiles Files = applyEdits(Edits.All, Tree);
  return Files.contains(Main) ? Files.at(Main).Text : Tree[Main].Text;
}

} // namespace tex2obj
