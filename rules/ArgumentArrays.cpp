// cudaLaunchKernel(warp, grid, block, args)
//   ->  cudaTextureObject_t imageHandle = image.object();
//       void *argsWithHandles[] = {args[0], args[1], &imageHandle};
//       cudaLaunchKernel(warp, grid, block, argsWithHandles)
//
// The kernel's own parameters give the length, so the array is complete however
// the original was filled.

#include "rules/Spelling.h"
#include "llvm/ADT/StringExtras.h"

namespace tex2obj {
namespace {

void writeLaunch(EditSet &Edits, Ref<Call> Use, const List &Items,
                 LocalNames &Names) {
  const SignatureClass &Kernel = Edits.Planned.calleeOf(Use);
  const Span Array = itemOf(Edits.Tree, Items, ArgumentArrayPosition);
  const SourceFile &File = Edits.Tree[Array.Begin.File];
  const std::string Original = Edits.Tree.text(Array).str();
  std::vector<std::string> Lines, Elements, Handles;
  for (unsigned Index = 0; Index < Use->KernelParameters; ++Index)
    Elements.push_back(Original + "[" + std::to_string(Index) + "]");
  for (const auto &[Id, Name] : Kernel.Handles) {
    const Spelling Handle{Edits.Planned, Id, Use.Parse, Items.Close};
    const std::string Local =
        Names.make(File, Use->At.FileLoc, withSuffix(Name, "Handle"));
    Lines.push_back(
        Handle.handleType() + " " + Local + " = " +
        Handle.launchArgument(Edits.Planned.LaunchArguments.at(Use.It).at(Id)) +
        ";");
    Handles.push_back("&" + Local);
  }
  Elements.insert(Elements.begin() +
                      std::min(Kernel.Position, Use->KernelParameters),
                  Handles.begin(), Handles.end());
  const std::string Longer = Names.make(
      File, Use->At.FileLoc,
      withSuffix(Use->KernelParameters ? Original : "args", "WithHandles"));
  Lines.push_back("void *" + Longer + "[] = {" + llvm::join(Elements, ", ") +
                  "};");
  const ReferenceId First = Kernel.Handles.front().first;
  for (const auto &[Index, Piece] : llvm::enumerate(
           surround(Edits.Tree, Edits.Planned.statementOf(*Use), Lines, {})))
    Edits.add(Piece, First, Use.Parse, Items.Close, Remedy::UseVariable,
              {Rank::HandleVariable, Index});
  Edits.add({Array, Longer}, First, Use.Parse, Items.Close,
            Remedy::UseVariable);
}

void write(EditSet &Edits) {
  LocalNames Names;
  for (const Ref<Call> &Use : Edits.Linked.Calls)
    if (const SignatureClass &Kernel = Edits.Planned.calleeOf(Use);
        Use->Kind == Call::ArgumentArray && Use->Arguments && !Kernel.Frozen &&
        !Kernel.Handles.empty())
      writeLaunch(Edits, Use, *Use->Arguments, Names);
}

} // namespace

const Rule ArgumentArraysRule{write};

} // namespace tex2obj
