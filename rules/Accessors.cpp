// A launch in another file than its kernel gets the handle from a function:
//
//   cudaTextureObject_t blur_image();  // beside the kernel's prototype
//   cudaTextureObject_t blur_image() { return image.object(); }

#include "rules/Spelling.h"

namespace tex2obj {
namespace {

void writeAfter(EditSet &Edits, const Accessor &Getter, Ref<Extent> Where,
                bool Defines, EditOrder Order) {
  const Spelling Handle{Edits.Planned, Getter.Texture, Where.Parse,
                        Where->Last};
  const DeclaredReference &Declared =
      Edits.Linked.References[Getter.Texture].first();
  std::string Line;
  if (Where->InExternC != Getter.IsExternC)
    Line = Getter.IsExternC ? "extern \"C\" " : "extern \"C++\" ";
  Line += Handle.handleType() + " " + Getter.Name + "()";
  const bool IsBeside =
      Declared.Where.Namespace == Where->Namespace && !Declared.Where.Nested;
  Line += Defines ? " { return " + Handle.take(IsBeside ? Declared.Name : "") +
                        "; }"
                  : ";";
  Edits
      .add(linesAfter(Edits.Tree, Where->Last.SpellingLoc, {Line}),
           Getter.Texture, Order)
      .OnConflict = Remedy::UseVariable;
}

void write(EditSet &Edits) {
  // In the order of the textures' declarations, whichever unit came first.
  std::vector<Accessor> Sorted = Edits.Planned.Accessors;
  llvm::sort(Sorted, [&](const Accessor &A, const Accessor &B) {
    return std::tie(
               Edits.Linked.References[A.Texture].first().NameToken.FileLoc,
               A.Name) <
           std::tie(
               Edits.Linked.References[B.Texture].first().NameToken.FileLoc,
               B.Name);
  });
  EditOrder Order(Rank::Accessor);
  for (const Accessor &Getter : Sorted) {
    ++Order.Index;
    if (Edits.Planned.References[Getter.Texture].Passing ==
        HandlePassing::DeviceVariable)
      continue;
    writeAfter(Edits, Getter, Getter.Definition, /*Defines=*/true, Order);
    // The first declaration in a branch serves the launches of those after it.
    std::map<Region, Ref<Extent>> First;
    for (const Ref<Extent> &Where : Getter.Declarations) {
      const Site Last = Where->Last.FileLoc;
      Ref<Extent> &Kept = First[{
          Last.File, Edits.Tree[Last.File].Directives.branchAt(Last.Offset)}];
      if (!Kept.It || Last < Kept->Last.FileLoc)
        Kept = Where;
    }
    for (const Ref<Extent> &Where : llvm::make_second_range(First))
      writeAfter(Edits, Getter, Where, /*Defines=*/false, Order);
  }
}

} // namespace

const Rule AccessorsRule{write};

} // namespace tex2obj
