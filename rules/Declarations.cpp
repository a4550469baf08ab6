// References had internal linkage, with or without `static`; holders need it
// said. A texture that is declared only under #if gets an unbound stand-in in
// the other branches, so that signatures and launches need no #if.

#include "rules/Rule.h"
#include "tool/plan/HandleTypes.h"
#include "llvm/ADT/StringExtras.h"

namespace tex2obj {
namespace {

void makeStatic(EditSet &Edits, ReferenceId Id,
                Ref<DeclaredReference> Declared) {
  const Anchor &First = Declared->Where.First;
  if (Declared->isExtern()) {
    // Without relocatable device code, nvcc took it for a static definition.
    const bool StartsSo = First.SpellingLoc.valid() &&
                          Edits.Tree.text(First.SpellingLoc) == "extern";
    Edits.add({StartsSo ? First.SpellingLoc : Span(), "static"}, Id,
              Declared.Parse, First, Remedy::Refuse, Rank::StorageClass);
  } else if (Declared->Links == DeclaredReference::Linkage::Unstated &&
             Declared->WrittenIn != DeclaredReference::Context::Function) {
    if (Declared->Type.StartsWithMacro)
      Edits.add({{First.FileLoc}, "static "}, Id, Rank::StorageClass);
    else
      Edits.add({{First.SpellingLoc.Begin}, "static "}, Id, Declared.Parse,
                First, Remedy::Refuse, Rank::StorageClass);
  }
}

std::string placeholderFor(const EditSet &Edits, ReferenceId Id,
                           llvm::ArrayRef<std::string> Scopes) {
  const DeclaredReference &Declared = Edits.Linked.References[Id].first();
  std::string Type =
      Declared.IsSurface ? "tex2obj::Surface" : "tex2obj::Texture";
  if (!Edits.Planned.References[Id].Typed)
    Type =
        Declared.IsSurface ? "tex2obj::SurfaceReference" : "tex2obj::Reference";
  else if (!portableHandleType(Edits.Linked.References[Id]))
    Type += "<int>"; // parameters take their type from whichever is declared
  else if (Declared.Type.Typedef.empty())
    Type += "<" + llvm::join(Declared.Type.Arguments, ", ") + ">";
  else
    Type = Declared.Type.Typedef;
  const Site Where = Declared.NameToken.FileLoc;
  std::string Line = "static " + Type + " " +
                     Edits.Linked.References[Id].spelledName().str() + ";";
  for (const std::string &Scope : llvm::reverse(Scopes))
    Line = llvm::join_items(" ", Scope, "{", Line, "}");
  return Edits.Tree[Where.File].indentation(Where.Offset).str() + Line +
         " // never bound";
}

void write(EditSet &Edits) {
  for (const auto &[Id, Subject] : Edits.Linked.References.withIds()) {
    if (!Subject.IsShared && !Edits.Planned.References[Id].IsFoundByName)
      for (const Ref<DeclaredReference> &Declared : Subject.Declarations)
        makeStatic(Edits, Id, Declared);
    if (Edits.Planned.References[Id].Passing == HandlePassing::DeviceVariable)
      continue;
    for (const auto &[Where, AddsElse, Scopes, Condition] :
         Edits.Planned.References[Id].Placeholders) {
      const SourceFile &File = Edits.Tree[Where.File];
      std::string Line = placeholderFor(Edits, Id, Scopes);
      if (!Condition.empty())
        Line = llvm::join_items("", "#if ", Condition, "\n", Line, "\n#endif");
      if (!AddsElse) {
        Edits.add({{{File.Id, File.lineEnd(Where.Offset)}}, "\n" + Line}, Id,
                  {Rank::Main, Id});
        continue;
      }
      const Span Start{{File.Id, File.lineBegin(Where.Offset)}};
      Edits.add({Start, File.indentation(Where.Offset).str() + "#else\n"}, Id,
                Rank::NewBranch);
      Edits.add({Start, Line + "\n"}, Id, {Rank::Main, Id});
      // The new branch needs the header too, so that must come before the #if.
      Edits.add({{{File.Id, File.lineEnd(Where.Offset)}}, ""}, Id).NeedsHeader =
          true;
    }
  }
}

} // namespace

const Rule DeclarationsRule{write};

} // namespace tex2obj
