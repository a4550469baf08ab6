// A functor for a library gets a member that takes the handle when it is built:
//
//   cudaTextureObject_t curve = ::curve.object();
//
// and a lambda captures a local that is made just before it.

#include "rules/Spelling.h"

namespace tex2obj {
namespace {

Placed addMembers(const Draft &Out, Span Brace,
                  llvm::ArrayRef<std::string> Lines) {
  const SourceFile &File = Out.Tree[Brace.Begin.File];
  const uint32_t Start = File.lineBegin(Brace.Begin.Offset);
  const llvm::StringRef Indent = File.indentation(Brace.Begin.Offset);
  if (Start + Indent.size() != Brace.Begin.Offset)
    return linesBefore(Out.Tree, Brace, Lines);
  std::string Text;
  for (const std::string &Line : Lines)
    Text += Indent.str() + File.habits().Indent + Line + "\n";
  return {{{File.Id, Start}}, Text};
}

void writeCarrier(Draft &Out, const Scope &Within, unsigned Parse,
                  const Carrier &Holds) {
  const Anchor &At = Holds.Insertion;
  std::vector<std::string> Lines, Names;
  for (const auto &[Id, Name] : Within.Handles) {
    const Spelling Handle{Out.Planned, Id, Parse, At};
    Lines.push_back((Holds.IsLambda ? "const " : "") + Handle.handleType() +
                    " " + Name + " = " + Handle.take() + ";");
    Names.push_back(Name);
  }
  const SlotId Owner = Within.Handles.front().first;
  Out.add(Holds.IsLambda ? linesBefore(Out.Tree, At.Written, Lines)
                         : addMembers(Out, At.Written, Lines),
          Owner, Parse, At, Remedy::UseVariable, -3);
  for (Span Mark : Holds.DeviceMarks) {
    Mark.Length += Out.Tree.text({Mark.end(), 1}) == " ";
    Out.add({Mark, ""}, Owner).OnConflict = Remedy::UseVariable;
  }
  if (const std::optional<List> &Captures = Holds.Captures)
    Out.add(insertItems(Out.Tree, *Captures, Captures->Close, Names), Owner,
            Parse, Captures->Close, Remedy::UseVariable);
}

void write(Draft &Out) {
  for (const Scope &Each : Out.Planned.Scopes)
    if (Each.IsCarrier && !Each.Handles.empty())
      for (const Ref<Function> &Version :
           Out.Linked.Routines[Each.Members.front()].Versions)
        if (Version->Holds)
          writeCarrier(Out, Each, Version.Parse, *Version->Holds);
}

} // namespace

const Rule CarriersRule{nullptr, write};

} // namespace tex2obj
