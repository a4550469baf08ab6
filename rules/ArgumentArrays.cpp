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

void writeLaunch(Draft &Out, Ref<Call> Each, const List &Items,
                 LocalNames &Names) {
  const Scope &Kernel = Out.Planned.calleeOf(Each);
  const Span Array = itemOf(Out.Tree, Items, ArgumentArrayPosition);
  const SourceFile &File = Out.Tree[Array.Begin.File];
  const std::string Original = Out.Tree.text(Array).str();
  std::vector<std::string> Lines, Elements, Handles;
  for (unsigned Index = 0; Index < Each->KernelParameters; ++Index)
    Elements.push_back(Original + "[" + std::to_string(Index) + "]");
  for (const auto &[Id, Name] : Kernel.Handles) {
    const Spelling Handle{Out.Planned, Id, Each.Parse, Items.Close};
    const std::string Local =
        Names.make(File, Each->At.Shown, withSuffix(Name, "Handle"));
    Lines.push_back(Handle.handleType() + " " + Local + " = " +
                    Handle.source(Out.Planned.Sources.at(Each.It).at(Id)) +
                    ";");
    Handles.push_back("&" + Local);
  }
  Elements.insert(Elements.begin() +
                      std::min(Kernel.Position, Each->KernelParameters),
                  Handles.begin(), Handles.end());
  const std::string Longer = Names.make(
      File, Each->At.Shown,
      withSuffix(Each->KernelParameters ? Original : "args", "WithHandles"));
  Lines.push_back("void *" + Longer + "[] = {" + llvm::join(Elements, ", ") +
                  "};");
  const SlotId Owner = Kernel.Handles.front().first;
  Out.add(linesBefore(Out.Tree, Out.Planned.statementOf(*Each), Lines), Owner,
          Each.Parse, Items.Close, Remedy::UseVariable, -3);
  Out.add({Array, Longer}, Owner, Each.Parse, Items.Close, Remedy::UseVariable);
}

void write(Draft &Out) {
  LocalNames Names;
  for (const Ref<Call> &Each : Out.Linked.Calls)
    if (const Scope &Kernel = Out.Planned.calleeOf(Each);
        Each->Kind == Call::ArgumentArray && Each->Arguments && !Kernel.Fixed &&
        !Kernel.Handles.empty())
      writeLaunch(Out, Each, *Each->Arguments, Names);
}

} // namespace

const Rule ArgumentArraysRule{nullptr, write};

} // namespace tex2obj
