// cudaBindTexture(0, table, data, bytes)  ->  table.bind(0, data, bytes)
//
// and likewise for the other removed host functions. Where the reference is
// given by a pointer, or a macro keeps it from moving, only the name changes,
// to one in tex2obj::call.

#include "rules/HostStyle.h"

namespace tex2obj {
namespace {

using llvm::StringRef;

bool isRenamed(const EditSet &Edits, Owner Bound) {
  return Bound.isReference() &&
         Edits.Planned.References[Bound.reference()].VariableKeepsName;
}

/// Whether the text is the call alone, with no comment, directive or macro
/// argument boundary in the part that moves.
bool canMove(const EditSet &Edits, const ApiCall &Api) {
  if (!Api.Arguments || !Api.IsPointer || Api.Api->Replacement.empty() ||
      Edits.Planned.Learned.UnmovableCalls.contains(Api.Name.SpellingLoc.Begin))
    return false;
  const Site Name = Api.Name.SpellingLoc.Begin;
  const SourceFile &File = Edits.Tree[Name.File];
  const StringRef Whole = Edits.Tree.text(
      Span::between(Name, Api.Arguments->Close.SpellingLoc.Begin));
  // A pointer may be null, which must give an error and not a crash.
  if (*Api.IsPointer &&
      !Edits.Tree.text(itemOf(Edits.Tree, *Api.Arguments, Api.Api->Position))
           .starts_with("&"))
    return false;
  const unsigned Next =
      std::min(Api.Api->Position + 1, Api.Arguments->Size - 1);
  const StringRef Head = Edits.Tree.text(
      Span::between(Name, itemOf(Edits.Tree, *Api.Arguments, Next).Begin));
  return File.tokenAt(Api.Name.SpellingLoc.end().Offset) ==
             File.tokenAt(Api.Arguments->Open.SpellingLoc.Begin.Offset) &&
         !Head.contains("/*") && !Head.contains("//") &&
         !Whole.contains("#if") && !Whole.contains("__VA_ARGS__");
}

void writeMethodCall(EditSet &Edits, unsigned Parse, const ApiCall &Api,
                     const List &Items) {
  const unsigned Position = Api.Api->Position;
  const Span Argument = itemOf(Edits.Tree, Items, Position);
  StringRef Reference = Edits.Tree.text(Argument);
  if (Api.IsPointer == true)
    Reference.consume_front("&");
  const Owner OwnedBy = Edits.Linked.ownerOf(Parse, Api.Texture);
  // The suffix that the name has been given moves with it.
  const std::string Suffix =
      isRenamed(Edits, OwnedBy) ? HolderSuffix.str() : "";
  if (!Suffix.empty())
    std::erase_if(Edits.All, [&](const Edit &Change) {
      return Change.Where == Span{Argument.end()} && Change.Text == Suffix;
    });
  const std::string Holder = Api.NeedsParentheses
                                 ? "(" + Reference.trim().str() + Suffix + ")"
                                 : Reference.trim().str() + Suffix;
  // After the macro's `cuda`, this makes a cast that changes nothing.
  const std::string Callee = (Api.Name.Pasted ? "Error_t(" : "") + Holder +
                             "." + Api.Api->Replacement.str();

  Span Removed;
  if (Items.Size == 1)
    Removed = Span::between(Items.Open.SpellingLoc.end(),
                            Items.Close.SpellingLoc.Begin);
  else if (Position == 0)
    Removed = Span::between(Argument.Begin, itemOf(Edits.Tree, Items, 1).Begin);
  else
    Removed = Span::between(Items.Commas[Position - 1].SpellingLoc.Begin,
                            Argument.end());
  const SourceFile &File = Edits.Tree[Argument.Begin.File];
  const RawToken &Before =
      File.tokens()[File.tokenAt(Api.Name.SpellingLoc.Begin.Offset) - 1];
  const Span Name = Before == "::" ? Span::between({File.Id, Before.Offset},
                                                   Api.Name.SpellingLoc.end())
                                   : Api.Name.SpellingLoc;
  Edits.add({Name, Callee}, OwnedBy, Parse, Api.Name, Remedy::KeepArguments);
  Edits.add({Removed, ""}, OwnedBy, Parse, Api.Name, Remedy::KeepArguments,
            {Rank::Main, 1});
  if (Api.Name.Pasted)
    Edits.add({{Items.Close.SpellingLoc.end()}, ")"}, OwnedBy, Parse, Api.Name,
              Remedy::KeepArguments, {Rank::Main, 2});
}

/// Whether another rule must respell the reference where it stands: a
/// template's member, or a renamed holder that a macro names.
bool isRespelled(const EditSet &Edits, Owner Bound, const ApiCall &Api,
                 const List &Items) {
  if (isRenamed(Edits, Bound)) {
    const Span Argument = itemOf(Edits.Tree, Items, Api.Api->Position);
    return Edits.Tree.inMacroDefinition(Argument.Begin) ||
           !Edits.Tree.text(Argument).ends_with(
               Edits.Linked.References[Bound.reference()].first().Name);
  }

  return Bound.isReference() &&
         Edits.Planned.References[Bound.reference()].Passing ==
             HandlePassing::DeviceVariable &&
         Edits.Linked.References[Bound.reference()].first().Kind ==
             DeclaredReference::TemplateMember;
}

} // namespace

void writeHolderCalls(EditSet &Edits, const HostUsesByOwner &Owners) {
  for (const auto &[OwnedBy, Uses] : Owners)
    for (const Ref<ApiCall> &Use : Uses.Calls) {
      if (Use->BracedFormat.valid())
        Edits.add(
            {{Use->BracedFormat.SpellingLoc.Begin}, "cudaChannelFormatDesc"},
            OwnedBy);
      if (const std::optional<List> &Items = Use->Arguments;
          Items && !isRespelled(Edits, OwnedBy, *Use, *Items) &&
          canMove(Edits, *Use) &&
          !Edits.Linked.Units.definesMacro(Use->Name.FileLoc.File,
                                           Use->Api->Replacement))
        writeMethodCall(Edits, Use.Parse, *Use, *Items);
      else
        Edits.add({Use->Name.Pasted ? Span() : Use->Name.SpellingLoc,
                   "tex2obj::" + Use->Api->Alternative.str()},
                  OwnedBy, Use.Parse, Use->Name, Remedy::KeepArguments);
    }
}

} // namespace tex2obj
