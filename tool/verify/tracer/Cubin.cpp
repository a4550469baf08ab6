#include "tool/verify/tracer/Cubin.h"
#include "tool/verify/common/Names.h"
#include "llvm/Object/ELF.h"

using namespace llvm;

namespace tex2obj::verifier {
namespace {

using Elf = object::ELF64LEFile;

// NVIDIA's symbol types and flag, as `cuobjdump -elf` shows them.
constexpr unsigned TextureSymbol = 10, SurfaceSymbol = 12, DataSymbol = 13;
constexpr unsigned KernelFlag = 0x10;

class CubinReader {
public:
  explicit CubinReader(const Elf &File) : File(File) {}

  Expected<Cubin> read() {
    if (Error Failure = File.sections().moveInto(Sections))
      return Failure;
    for (const Elf::Elf_Shdr &Section : Sections)
      if (Section.sh_type == ELF::SHT_SYMTAB)
        if (Error Failure = readSymbols(Section))
          return Failure;
    for (const Elf::Elf_Shdr &Section : Sections)
      if (Error Failure = readReferences(Section))
        return Failure;
    return std::move(Result);
  }

private:
  StringRef sectionName(size_t Index) const {
    if (Index >= Sections.size())
      return "";
    return expectedToOptional(File.getSectionName(Sections[Index]))
        .value_or("");
  }

  Error readSymbols(const Elf::Elf_Shdr &Table) {
    Elf::Elf_Sym_Range Symbols;
    StringRef Strings;
    if (Error Failure = File.symbols(&Table).moveInto(Symbols))
      return Failure;
    if (Error Failure = File.getStringTableForSymtab(Table).moveInto(Strings))
      return Failure;
    for (auto [Index, Symbol] : enumerate(Symbols)) {
      std::string Name(
          expectedToOptional(Symbol.getName(Strings)).value_or(""));
      unsigned Type = Symbol.getType();
      if (Type == TextureSymbol || Type == SurfaceSymbol)
        References[Index] = Name;
      if (Type == ELF::STT_FUNC && (Symbol.st_other & KernelFlag))
        Result.Kernels.try_emplace(Name);
      if (Type != ELF::STT_OBJECT && Type != DataSymbol)
        continue;
      if (plainName(Name).ends_with("_object"))
        Result.Handles.insert(Name);
      if (sectionName(Symbol.st_shndx).starts_with(".nv.global"))
        Result.Variables.insert(Name);
    }
    return Error::success();
  }

  /// A reference reaches a kernel through its constant bank 0, which has a
  /// relocation for each one, those of its callees included.
  Error readReferences(const Elf::Elf_Shdr &Section) {
    if (Section.sh_type != ELF::SHT_REL && Section.sh_type != ELF::SHT_RELA)
      return Error::success();
    StringRef Kernel = sectionName(Section.sh_info);
    if (!Kernel.consume_front(".nv.constant0."))
      return Error::success();
    auto Collect = [&](auto Relocations) -> Error {
      if (!Relocations)
        return Relocations.takeError();
      for (const auto &Each : *Relocations)
        if (auto Found = References.find(Each.getSymbol(/*isMips64EL=*/false));
            Found != References.end())
          Result.Kernels[Kernel.str()].insert(Found->second);
      return Error::success();
    };
    return Section.sh_type == ELF::SHT_REL ? Collect(File.rels(Section))
                                           : Collect(File.relas(Section));
  }

  const Elf &File;
  Elf::Elf_Shdr_Range Sections;
  std::map<size_t, std::string> References;
  Cubin Result;
};

} // namespace

Expected<Cubin> readCubin(StringRef Image) {
  Expected<Elf> File = Elf::create(Image);
  if (!File)
    return File.takeError();
  return CubinReader(*File).read();
}

} // namespace tex2obj::verifier
