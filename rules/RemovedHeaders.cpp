// #include <cuda_texture_types.h> and the other headers that went with the
// references. nvcc includes them by itself, so the line goes; a host file gets
// <cuda_runtime.h> in its place.

#include "rules/Rule.h"
#include "tool/scan/VersionGuards.h"

namespace tex2obj {
namespace {

bool needsRuntimeHeader(const EditSet &Edits, const SourceFile &File,
                        uint32_t Offset) {
  const Outline &Directives = File.Directives;
  return !Edits.Linked.Units.isOnlyCuda(File.Id) &&
         llvm::none_of(
             Directives.Includes, [&](const IncludeDirective &Include) {
               return (Include.Name == "cuda_runtime.h" ||
                       (Include.Begin < Offset &&
                        isRemovedHeader(Include.Name))) &&
                      Directives.encloses(Directives.branchAt(Include.Begin),
                                          Directives.branchAt(Offset));
             });
}

bool isProjectsOwn(const EditSet &Edits, FileId File,
                   const IncludeDirective &Directive) {
  const UnitList &Units = Edits.Linked.Units;
  return llvm::any_of(Units.including(File), [&](UnitId Id) {
    return llvm::is_contained(
        llvm::map_range(Units[Id].Includes.Edges,
                        std::mem_fn(&Closure::Edge::Directive)),
        &Directive);
  });
}

void write(EditSet &Edits) {
  VersionGuards Guards(Edits.Tree, Edits.Linked.Units);
  for (FileId Id = 0; Id < Edits.Tree.size(); ++Id) {
    const SourceFile &File = Edits.Tree[Id];
    for (const IncludeDirective &Include : File.Directives.Includes) {
      if (!File.Editable || Include.IsComputed ||
          !isRemovedHeader(Include.Name) ||
          isDead(Edits.Tree.conditionsAt({Id, Include.Begin})) ||
          isProjectsOwn(Edits, Id, Include) ||
          Guards.hides({Id, Include.Begin}))
        continue;
      const Span Directive =
          Span::between({Id, Include.Begin}, {Id, Include.End});
      const Owner Fix = Owner::fixAt(Directive.Begin);
      if (Edits.Planned.Learned.DroppedFixes.contains(Directive.Begin))
        Edits.Diagnostics.push_back(
            {Edits.Tree.locate(Directive.Begin), Code::RemovedFeature,
             inQuotes(Include.Name) +
                 " was removed: include <cuda_runtime.h> in its place"});
      else if (needsRuntimeHeader(Edits, File, Include.Begin))
        Edits.add({Directive, "#include <cuda_runtime.h>"}, Fix);
      else
        Edits.add({wholeLineOf(Edits.Tree, Directive), ""}, Fix);
    }
  }
}

} // namespace

const Rule RemovedHeadersRule{write};

} // namespace tex2obj
