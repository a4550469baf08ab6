// #include <cuda_texture_types.h> and the other headers that went with the
// references. nvcc includes them by itself, so the line goes; a host file gets
// <cuda_runtime.h> in its place.

#include "rules/Rule.h"
#include "tool/scan/VersionGuards.h"

namespace tex2obj {
namespace {

bool needsRuntimeHeader(const Draft &Out, const SourceFile &File,
                        uint32_t Offset) {
  const Outline &Directives = File.Directives;
  return !Out.Linked.Units.isOnlyCuda(File.Id) &&
         llvm::none_of(Directives.Includes, [&](const IncludeDirective &Each) {
           return (Each.Name == "cuda_runtime.h" ||
                   (Each.Begin < Offset && isRemovedHeader(Each.Name))) &&
                  Directives.encloses(Directives.branchAt(Each.Begin),
                                      Directives.branchAt(Offset));
         });
}

bool isProjectsOwn(const Draft &Out, FileId File,
                   const IncludeDirective &Directive) {
  const UnitList &Units = Out.Linked.Units;
  return llvm::any_of(Units.including(File), [&](UnitId Id) {
    return llvm::is_contained(
        llvm::map_range(Units[Id].Includes.Edges,
                        std::mem_fn(&Closure::Edge::Directive)),
        &Directive);
  });
}

void finish(Draft &Out) {
  VersionGuards Guards(Out.Tree, Out.Linked.Units);
  for (FileId Id = 0; Id < Out.Tree.size(); ++Id) {
    const SourceFile &File = Out.Tree[Id];
    for (const IncludeDirective &Each : File.Directives.Includes) {
      if (!File.Editable || Each.IsComputed || !isRemovedHeader(Each.Name) ||
          isDead(Out.Tree.conditionsAt({Id, Each.Begin})) ||
          isProjectsOwn(Out, Id, Each) || Guards.hides({Id, Each.Begin}))
        continue;
      const Span Directive = Span::between({Id, Each.Begin}, {Id, Each.End});
      if (needsRuntimeHeader(Out, File, Each.Begin))
        Out.add({Directive, "#include <cuda_runtime.h>"}, None);
      else
        Out.add({wholeLineOf(Out.Tree, Directive), ""}, None);
    }
  }
}

} // namespace

const Rule RemovedHeadersRule{nullptr, nullptr, finish};

} // namespace tex2obj
