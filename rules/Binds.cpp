// cudaBindTexture(0, table, data, bytes)  ->  table.bind(0, data, bytes)
//
// and likewise for the other removed host functions. Where the reference is
// given by a pointer, or a macro keeps it from moving, only the name changes,
// to one in tex2obj::call.

#include "rules/Spelling.h"

namespace tex2obj {
namespace {

using llvm::StringRef;

/// Whether the text is the call alone, with no comment, directive or macro
/// argument boundary in the part that moves.
bool canMove(const Draft &Out, const ApiCall &Each) {
  if (!Each.Arguments || !Each.IsPointer || Each.Api->Replacement.empty() ||
      Out.Planned.Learned.UnmovableCalls.contains(Each.Name.Written.Begin))
    return false;
  const Site Name = Each.Name.Written.Begin;
  const SourceFile &File = Out.Tree[Name.File];
  const StringRef Whole =
      Out.Tree.text(Span::between(Name, Each.Arguments->Close.Written.Begin));
  // A pointer may be null, which must give an error and not a crash.
  if (*Each.IsPointer &&
      !Out.Tree.text(itemOf(Out.Tree, *Each.Arguments, Each.Api->Position))
           .starts_with("&"))
    return false;
  const unsigned Next =
      std::min(Each.Api->Position + 1, Each.Arguments->Size - 1);
  const StringRef Head = Out.Tree.text(
      Span::between(Name, itemOf(Out.Tree, *Each.Arguments, Next).Begin));
  return File.tokenAt(Each.Name.Written.end().Offset) ==
             File.tokenAt(Each.Arguments->Open.Written.Begin.Offset) &&
         !Head.contains("/*") && !Head.contains("//") &&
         !Whole.contains("#if") && !Whole.contains("__VA_ARGS__");
}

void writeMethodCall(Draft &Out, unsigned Parse, const ApiCall &Each,
                     const List &Items) {
  const unsigned Position = Each.Api->Position;
  const Span Argument = itemOf(Out.Tree, Items, Position);
  StringRef Reference = Out.Tree.text(Argument);
  if (Each.IsPointer == true)
    Reference.consume_front("&");
  const std::string Holder = Each.NeedsParentheses
                                 ? "(" + Reference.trim().str() + ")"
                                 : Reference.trim().str();
  // After the macro's `cuda`, this makes a cast that changes nothing.
  const std::string Callee = (Each.Name.Pasted ? "Error_t(" : "") + Holder +
                             "." + Each.Api->Replacement.str();

  Span Removed;
  if (Items.Size == 1)
    Removed =
        Span::between(Items.Open.Written.end(), Items.Close.Written.Begin);
  else if (Position == 0)
    Removed = Span::between(Argument.Begin, itemOf(Out.Tree, Items, 1).Begin);
  else
    Removed =
        Span::between(Items.Commas[Position - 1].Written.Begin, Argument.end());
  const unsigned Owner = Out.Planned.ownerOf(Parse, Each.Texture);
  const SourceFile &File = Out.Tree[Argument.Begin.File];
  const RawToken &Before =
      File.tokens()[File.tokenAt(Each.Name.Written.Begin.Offset) - 1];
  const Span Name = Before == "::" ? Span::between({File.Id, Before.Offset},
                                                   Each.Name.Written.end())
                                   : Each.Name.Written;
  Out.add({Name, Callee}, Owner, Parse, Each.Name, Remedy::KeepArguments);
  Out.add({Removed, ""}, Owner, Parse, Each.Name, Remedy::KeepArguments, 1);
  if (Each.Name.Pasted)
    Out.add({{Items.Close.Written.end()}, ")"}, Owner, Parse, Each.Name,
            Remedy::KeepArguments, 2);
}

void write(Draft &Out) {
  Out.forEach(&UnitFacts::ApiCalls, [&](unsigned Parse, const ApiCall &Each) {
    const unsigned Owner = Out.Planned.ownerOf(Parse, Each.Texture);
    if (Each.Texture != None
            ? Out.Planned.Slots[Owner].Inline
            : Out.isLibraryHelper(Parse, Each.Function, Each.Name))
      return;
    if (Each.BracedFormat.valid())
      Out.add({{Each.BracedFormat.Written.Begin}, "cudaChannelFormatDesc"},
              Owner);
    // Another rule wraps such a member's name where it stands.
    const bool IsWrapped =
        Each.Texture != None &&
        Out.Planned.Slots[Owner].Route == Way::DeviceVariable &&
        Out.Linked.Slots[Owner].first().Kind == Texture::TemplateMember;
    if (Each.Arguments && !IsWrapped && canMove(Out, Each))
      writeMethodCall(Out, Parse, Each, *Each.Arguments);
    else
      Out.add({Each.Name.Pasted ? Span() : Each.Name.Written,
               "tex2obj::" + Each.Api->Alternative.str()},
              Owner, Parse, Each.Name, Remedy::KeepArguments);
  });
}

} // namespace

const Rule BindsRule{nullptr, write};

} // namespace tex2obj
