// A launch in another file than its kernel gets the handle from a function:
//
//   cudaTextureObject_t blur_image();                            beside the
//   prototype cudaTextureObject_t blur_image() { return image.object(); }
//   beside the texture

#include "rules/Spelling.h"

namespace tex2obj {
namespace {

void writeAfter(Draft &Out, const Accessor &Each, Ref<Extent> Where,
                bool Defines, int Order) {
  const Spelling Handle{Out.Planned, Each.Texture, Where.Parse, Where->Last};
  const Texture &Declared = Out.Linked.Slots[Each.Texture].first();
  std::string Line;
  if (Where->InExternC != Each.IsExternC)
    Line = Each.IsExternC ? "extern \"C\" " : "extern \"C++\" ";
  Line += Handle.handleType() + " " + Each.Name + "()";
  const bool IsBeside =
      Declared.Where.Namespace == Where->Namespace && !Declared.Where.Nested;
  Line += Defines ? " { return " + Handle.take(IsBeside ? Declared.Name : "") +
                        "; }"
                  : ";";
  Edit &Added =
      Out.add(linesAfter(Out.Tree, Where->Last.Written, {Line}), Each.Texture);
  Added.Order = Order;
  Added.OnConflict = Remedy::UseVariable;
}

void write(Draft &Out) {
  // In the order of the textures' declarations, whichever unit came first.
  std::vector<Accessor> Sorted = Out.Planned.Accessors;
  llvm::sort(Sorted, [&](const Accessor &A, const Accessor &B) {
    return std::tie(Out.Linked.Slots[A.Texture].first().NameToken.Shown,
                    A.Name) <
           std::tie(Out.Linked.Slots[B.Texture].first().NameToken.Shown,
                    B.Name);
  });
  int Order = 10;
  for (const Accessor &Each : Sorted) {
    ++Order;
    if (Out.Planned.Slots[Each.Texture].Route == Way::DeviceVariable)
      continue;
    writeAfter(Out, Each, Each.Definition, /*Defines=*/true, Order);
    // The first declaration in a branch serves the launches of those after it.
    std::map<std::pair<FileId, unsigned>, Ref<Extent>> First;
    for (const Ref<Extent> &Where : Each.Declarations) {
      const Site Last = Where->Last.Shown;
      Ref<Extent> &Kept = First[{
          Last.File, Out.Tree[Last.File].Directives.branchAt(Last.Offset)}];
      if (!Kept.It || Last < Kept->Last.Shown)
        Kept = Where;
    }
    for (const Ref<Extent> &Where : llvm::make_second_range(First))
      writeAfter(Out, Each, Where, /*Defines=*/false, Order);
  }
}

} // namespace

const Rule AccessorsRule{nullptr, write};

} // namespace tex2obj
