// References had internal linkage, with or without `static`; holders need it
// said. A texture that is declared only under #if gets an unbound stand-in in
// the other branches, so that signatures and launches need no #if.

#include "rules/Rule.h"
#include "tool/plan/HandleTypes.h"
#include "llvm/ADT/StringExtras.h"

namespace tex2obj {
namespace {

void makeStatic(Draft &Out, SlotId Id, Ref<Texture> Declared) {
  const Anchor &First = Declared->Where.First;
  if (Declared->IsExtern) {
    // Without relocatable device code, nvcc took it for a static definition.
    const bool StartsSo =
        First.Written.valid() && Out.Tree.text(First.Written) == "extern";
    Out.add({StartsSo ? First.Written : Span(), "static"}, Id, Declared.Parse,
            First, Remedy::Refuse, -1);
  } else if (!Declared->HasStorageClass && !Declared->InFunction) {
    if (Declared->StartsWithTypeMacro)
      Out.add({{First.Shown}, "static "}, Id).Order = -1;
    else
      Out.add({{First.Written.Begin}, "static "}, Id, Declared.Parse, First,
              Remedy::Refuse, -1);
  }
}

std::string placeholderFor(const Draft &Out, SlotId Id,
                           llvm::ArrayRef<std::string> Scopes) {
  const Texture &Declared = Out.Linked.Slots[Id].first();
  std::string Type =
      Declared.IsSurface ? "tex2obj::Surface" : "tex2obj::Texture";
  if (!Out.Planned.Slots[Id].Typed)
    Type =
        Declared.IsSurface ? "tex2obj::SurfaceReference" : "tex2obj::Reference";
  else if (!portableHandleType(Out.Linked.Slots[Id]))
    Type += "<int>"; // parameters take their type from whichever is declared
  else if (Declared.Typedef.empty())
    Type += "<" + llvm::join(Declared.Arguments, ", ") + ">";
  else
    Type = Declared.Typedef;
  const Site Where = Declared.NameToken.Shown;
  std::string Line =
      "static " + Type + " " + Out.Linked.Slots[Id].spelledName().str() + ";";
  for (const std::string &Scope : llvm::reverse(Scopes))
    Line = llvm::join_items(" ", Scope, "{", Line, "}");
  return Out.Tree[Where.File].indentation(Where.Offset).str() + Line +
         " // never bound";
}

void write(Draft &Out) {
  for (const auto &[Id, Each] : llvm::enumerate(Out.Linked.Slots)) {
    if (!Each.IsShared)
      for (const Ref<Texture> &Declared : Each.Declarations)
        makeStatic(Out, Id, Declared);
    if (Out.Planned.Slots[Id].Route == Way::DeviceVariable)
      continue;
    for (const auto &[Where, AddsElse, Scopes] :
         Out.Planned.Slots[Id].Placeholders) {
      const SourceFile &File = Out.Tree[Where.File];
      const std::string Line = placeholderFor(Out, Id, Scopes);
      if (!AddsElse) {
        Out.add({{{File.Id, File.lineEnd(Where.Offset)}}, "\n" + Line}, Id)
            .Order = static_cast<int>(Id);
        continue;
      }
      const Span Start{{File.Id, File.lineBegin(Where.Offset)}};
      Out.add({Start, File.indentation(Where.Offset).str() + "#else\n"}, Id)
          .Order = -2;
      Out.add({Start, Line + "\n"}, Id).Order = static_cast<int>(Id);
      // The new branch needs the header too, so that must come before the #if.
      Out.add({{{File.Id, File.lineEnd(Where.Offset)}}, ""}, Id).NeedsHeader =
          true;
    }
  }
}

} // namespace

const Rule DeclarationsRule{nullptr, write};

} // namespace tex2obj
