// A functor for a library gets a member that takes the handle when it is built:
//
//   cudaTextureObject_t curve = ::curve.object();
//
// and a lambda captures a local that is made just before it.

#include "rules/Spelling.h"

namespace tex2obj {
namespace {

Placed addMembers(const EditSet &Edits, Span Brace,
                  llvm::ArrayRef<std::string> Lines) {
  const SourceFile &File = Edits.Tree[Brace.Begin.File];
  const uint32_t Start = File.lineBegin(Brace.Begin.Offset);
  const llvm::StringRef Indent = File.indentation(Brace.Begin.Offset);
  if (Start + Indent.size() != Brace.Begin.Offset)
    return linesBefore(Edits.Tree, Brace, Lines);
  std::string Text;
  for (const std::string &Line : Lines)
    Text += Indent.str() + File.style().Indent + Line + "\n";
  return {{{File.Id, Start}}, Text};
}

void writeCaptures(EditSet &Edits, const SignatureClass &Within, unsigned Parse,
                   const CapturingCallable &Capturing) {
  const Anchor &At = Capturing.Insertion;
  std::vector<std::string> Lines, Names;
  for (const auto &[Id, Name] : Within.Handles) {
    const Spelling Handle{Edits.Planned, Id, Parse, At};
    Lines.push_back((Capturing.IsLambda ? "const " : "") + Handle.handleType() +
                    " " + Name + " = " + Handle.take() + ";");
    Names.push_back(Name);
  }
  const ReferenceId First = Within.Handles.front().first;
  Edits.add(Capturing.IsLambda ? linesBefore(Edits.Tree, At.SpellingLoc, Lines)
                               : addMembers(Edits, At.SpellingLoc, Lines),
            First, Parse, At, Remedy::UseVariable, Rank::HandleVariable);
  for (Span Mark : Capturing.DeviceMarks) {
    Mark.Length += Edits.Tree.text({Mark.end(), 1}) == " ";
    Edits.add({Mark, ""}, First).OnConflict = Remedy::UseVariable;
  }
  if (const std::optional<List> &Captures = Capturing.Captures)
    Edits.add(insertItems(Edits.Tree, *Captures, Captures->Close, Names), First,
              Parse, Captures->Close, Remedy::UseVariable);
}

void write(EditSet &Edits) {
  for (const SignatureClass &Class : Edits.Planned.SignatureClasses)
    if (Class.CapturesHandles && !Class.Handles.empty())
      for (const Ref<DeclaredFunction> &Version :
           Edits.Linked.Functions[Class.Members.front()].Versions)
        if (Version->Capturing)
          writeCaptures(Edits, Class, Version.Parse, *Version->Capturing);
}

} // namespace

const Rule CapturesRule{write};

} // namespace tex2obj
