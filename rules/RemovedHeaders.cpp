// #include <cuda_texture_types.h> and the other headers that went with the
// references. nvcc includes them by itself, so the line goes; a host file gets
// <cuda_runtime.h> in its place. The headers in Removals.def are renamed or
// reported.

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

bool isMissing(const EditSet &Edits, Site Where) {
  const UnitList &Units = Edits.Linked.Units;
  return llvm::any_of(Units.including(Where.File), [&](UnitId Id) {
    return llvm::any_of(Units[Id].Includes.Missing,
                        [&](const Closure::MissingHeader &Header) {
                          return Header.Where == Where;
                        });
  });
}

const Removal *findRow(llvm::StringRef Header) {
  const auto *Row = llvm::find_if(Removals, [&](const Removal &Listed) {
    return llvm::is_contained(
               {Removal::MovedHeader, Removal::Header, Removal::SampleHeader},
               Listed.Kind) &&
           Header.starts_with(Listed.Name);
  });
  return Row == Removals.end() ? nullptr : Row;
}

void reviewListed(EditSet &Edits, const Removal &Row, FileId Id,
                  const IncludeDirective &Include) {
  const Site Where{Id, Include.Begin};
  const bool IsMoved = Row.Kind == Removal::MovedHeader,
             OptionHelps = IsMoved && !Edits.Options.FixRemovedApis;
  if (Row.Kind == Removal::SampleHeader && !isMissing(Edits, Where))
    return;
  if (IsMoved && !OptionHelps &&
      !Edits.Planned.Learned.DroppedFixes.contains(Where)) {
    const auto Name = static_cast<uint32_t>(
        Edits.Tree[Id].Text.find(Include.Name, Include.Begin));
    Edits.add({{{Id, Name}, static_cast<uint32_t>(Include.Name.size())},
               Row.Replacement.str()},
              Owner::fixAt(Where));
    return;
  }
  const BuildStop Stop{inQuotes(Include.Name) + " was removed",
                       OptionHelps ? "run again with --fix-removed-apis"
                                   : (IsMoved ? "include " : "") +
                                         Row.Replacement.str()};
  Edits.Diagnostics.push_back(
      {Edits.Tree.locate(Where),
       OptionHelps ? Code::RemovedApi : Code::RemovedFeature,
       Stop.message(),
       {},
       Stop});
}

void write(EditSet &Edits) {
  VersionGuards Guards(Edits.Tree, Edits.Linked.Units),
      GuardsOf13(Edits.Tree, Edits.Linked.Units, 13000);
  for (FileId Id = 0; Id < Edits.Tree.size(); ++Id) {
    const SourceFile &File = Edits.Tree[Id];
    for (const IncludeDirective &Include : File.Directives.Includes) {
      const Removal *Row = findRow(Include.Name);
      if (!File.Editable || Include.IsComputed ||
          (!Row && !isRemovedHeader(Include.Name)) ||
          isDead(Edits.Tree.conditionsAt({Id, Include.Begin})) ||
          isProjectsOwn(Edits, Id, Include) ||
          (Row ? GuardsOf13 : Guards).hides({Id, Include.Begin}))
        continue;
      if (Row) {
        reviewListed(Edits, *Row, Id, Include);
        continue;
      }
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
