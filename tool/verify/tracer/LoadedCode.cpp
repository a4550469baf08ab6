#include "tool/verify/tracer/LoadedCode.h"

using namespace llvm;

namespace tex2obj::verifier {

void LoadedCode::add(StringRef Image) {
  std::optional<Cubin> Module = expectedToOptional(readCubin(Image));
  if (!Module)
    return;
  std::scoped_lock Hold(Lock);
  Cubin &Kept = Cubins.emplace_back(std::move(*Module));
  for (const auto &[Symbol, Code] : std::exchange(Kept.Kernels, {})) {
    Found &Entry = Kernels[Symbol];
    if (Entry.Code.References.empty() && !Code.References.empty())
      NewReaders.push_back(Symbol);
    Entry.Code.merge(Code);
    Entry.Modules.push_back(&Kept);
  }
}

LoadedCode::Found LoadedCode::find(StringRef Symbol) {
  std::scoped_lock Hold(Lock);
  return Kernels.lookup(Symbol);
}

std::vector<std::string> LoadedCode::takeNewReaders() {
  std::scoped_lock Hold(Lock);
  return std::exchange(NewReaders, {});
}

} // namespace tex2obj::verifier
