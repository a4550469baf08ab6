// A reference that the host finds by name has no holder. It becomes a handle
// that cuModuleGetGlobal finds, with a marker beside it:
//
//   texture<float, 2> image;  ->  __device__ cudaTextureObject_t image;
//                                 __device__ bool image_is_texture;
//   cuTexRefSetArray(...)     ->  tex2objTexRefSetArray(...)

#include "rules/HostStyle.h"
#include "rules/Spelling.h"
#include "tool/model/DriverCalls.h"
#include "llvm/ADT/StringExtras.h"

namespace tex2obj {
namespace {

void writeType(EditSet &Edits, ReferenceId Id,
               Ref<DeclaredReference> Declared) {
  const auto Add = [&](Placed What, Rank Order) {
    Edits.add(std::move(What), Id, Declared.Parse, Declared->Where.First,
              Remedy::Refuse, Order);
  };
  // A static variable has another name with relocatable device code.
  const Span First = Declared->Where.First.SpellingLoc;
  if (Declared->Type.StartsWithMacro)
    Edits.add({{Declared->Where.First.FileLoc}, "__device__ "}, Id,
              Rank::StorageClass);
  else if (First.valid() &&
           llvm::is_contained({"static", "extern"}, Edits.Tree.text(First)) &&
           !(Declared->isExtern() && Edits.Linked.References[Id].IsShared))
    Add({First, "__device__"}, Rank::StorageClass);
  else
    Add({{First.Begin}, "__device__ "}, Rank::StorageClass);

  const Span Text = Declared->Type.Text;
  if (!Declared->Type.IsSpelled)
    return;
  if (!Edits.Planned.References[Id].Typed)
    return Add(
        {Text, Spelling{Edits.Planned, Id, Declared.Parse, Declared->NameToken}
                   .objectType()},
        Rank::Main);
  const llvm::StringRef Old = Declared->IsSurface ? "surface" : "texture";
  Add({{Text.Begin, static_cast<uint32_t>(Old.size())},
       "tex2obj::" + findLegacyName(Old)->Alternative.str()},
      Rank::Main);
}

/// The constructor never ran where the driver loaded the module.
void dropInitializer(EditSet &Edits, ReferenceId Id,
                     Ref<DeclaredReference> Declared) {
  const UnitFacts &Facts = Edits.Linked.Parses[Declared.Parse];
  const Site End =
      Facts.Flow.DeclaratorEnds[Declared.It - Facts.Textures.data()];
  Span Arguments;
  if (End.valid()) {
    const SourceFile &File = Edits.Tree[End.File];
    llvm::ArrayRef<RawToken> Rest =
        File.tokens().drop_front(File.tokenAt(End.Offset));
    if (!Rest.empty() && Rest.front() == "(" && !takeList(Rest).empty())
      Arguments = Span::between(End, {File.Id, std::prev(Rest.begin())->end()});
  }
  Edits.add({Arguments, ""}, Id);
}

class NamedStyle : public HostStyle {
  std::string handleOf(const std::string &, bool) const override {
    llvm_unreachable("no launch passes such a handle");
  }

  void write(EditSet &Edits, const HostUsesByOwner &Owners) const override {
    // One statement may declare several, which then have one type.
    std::map<std::pair<unsigned, TokenIndex>,
             std::vector<std::pair<ReferenceId, Ref<DeclaredReference>>>>
        Statements;

    for (const Owner Named : llvm::make_first_range(Owners))
      for (const Ref<DeclaredReference> &Declared :
           Edits.Linked.References[Named.reference()].Declarations) {
        Statements[{Declared.Parse, Declared->Where.Last.Token}].emplace_back(
            Named.reference(), Declared);
      }
    for (const auto &Declarators : llvm::make_second_range(Statements)) {
      std::vector<std::string> Markers;
      for (const auto &[Id, Declared] : Declarators)
        if (!Declared->isExtern() || !Edits.Linked.References[Id].IsShared)
          Markers.push_back(
              "__device__ bool " +
              Spelling{Edits.Planned, Id, Declared.Parse, Declared->Where.Last}
                  .name(markerSuffix(Declared->IsSurface)) +
              ";");
      const auto &[First, Statement] = Declarators.front();
      writeType(Edits, First, Statement);
      for (const auto &[Id, Declared] : Declarators) {
        if (Declared->HasInitializer)
          dropInitializer(Edits, Id, Declared);
        if (!Markers.empty())
          Edits.add(
              linesAfter(Edits.Tree, Declared->Where.Last.SpellingLoc, Markers),
              Id, Declared.Parse, Declared->Where.Last, Remedy::Refuse,
              Rank::DeviceVariable);
      }
    }
    for (const auto &[Name, Id] : Edits.Planned.DriverCalls)
      Edits.add({Name, (SupportPrefix +
                        Edits.Tree.text(Name).drop_front(DriverPrefix.size()))
                           .str()},
                Id);
  }
};

} // namespace

const HostStyle &namedStyle() {
  static const NamedStyle Style;
  return Style;
}

} // namespace tex2obj
