#include "tool/verify/tracer/Cubin.h"
#include "tool/verify/common/Element.h"
#include "tool/verify/common/Names.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Object/ELF.h"

using namespace llvm;

namespace tex2obj::verifier {
namespace {

using Elf = object::ELF64LEFile;

// NVIDIA's symbol types and flag, as `cuobjdump -elf` shows them.
constexpr unsigned TextureSymbol = 10, SurfaceSymbol = 12, DataSymbol = 13;
constexpr unsigned KernelFlag = 0x10;

/// From sm_70 to sm_90, an instruction has 16 bytes and starts with a 9-bit
/// opcode. These are those of ATOM, ATOMG, ATOMS, RED and REDG, as `cuobjdump
/// -sass` shows them.
bool mayHoldAtomics(StringRef Text, unsigned Architecture) {
  if (Architecture < 70 || Architecture > 90)
    return true;
  for (size_t At = 0; At < Text.size(); At += 16)
    if (is_contained<uint64_t>({0x18a, 0x18b, 0x18c, 0x18d, 0x18e, 0x1a2, 0x1a3,
                                0x1a6, 0x1a8, 0x1a9},
                               bitsAt(Text, At, 2) & 0x1ff))
      return true;
  return false;
}

/// Whether a function's attributes list \p Symbol under EIATTR_EXTERNS. Each
/// has a format, a name and two bytes, which for one format count further ones.
bool listsExternal(StringRef Attributes, uint64_t Symbol) {
  constexpr char SizedFormat = 4, Externals = 0x0f;
  while (Attributes.size() >= 4) {
    size_t Bytes = Attributes[0] == SizedFormat ? bitsAt(Attributes, 2, 2) : 0;
    for (size_t At = 0; Attributes[1] == Externals && At < Bytes; At += 4)
      if (bitsAt(Attributes, 4 + At, 4) == Symbol)
        return true;
    Attributes = Attributes.substr(4 + Bytes);
  }
  return false;
}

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
    for (auto [Index, Section] : enumerate(Sections))
      readFunction(sectionName(Index), Section);
    // `child<<<1, 1>>>()` in device code leaves no mark on its caller.
    if (LaunchesFromDevice)
      for (const KernelCode &Child : make_second_range(Result.Kernels))
        Callees.merge(Child);
    for (KernelCode &Kernel : make_second_range(Result.Kernels))
      Kernel.merge(Callees);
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
      if (Type == ELF::STT_FUNC && Name == "malloc")
        Malloc = Index;
      LaunchesFromDevice |= Name.starts_with("cudaLaunchDevice") ||
                            Name.starts_with("__cudaCDP2LaunchDevice");
      if (Type != ELF::STT_OBJECT && Type != DataSymbol)
        continue;
      if (plainName(Name).ends_with("_object"))
        Result.Handles.insert(Name);
      // A vtable holds addresses of code, and never changes.
      if (sectionName(Symbol.st_shndx).starts_with(".nv.global") &&
          !Name.starts_with("_ZTV"))
        Result.Variables.insert(Name);
    }
    return Error::success();
  }

  unsigned architecture() const {
    const Elf::Elf_Ehdr &Header = File.getHeader();
    return Header.e_flags >> (Header.e_ident[ELF::EI_ABIVERSION] < 8 ? 0 : 8) &
           0xff;
  }

  void readFunction(StringRef Name, const Elf::Elf_Shdr &Section) {
    bool IsText = Name.consume_front(".text.");
    if (!IsText && !(Malloc && Name.consume_front(".nv.info.")))
      return;
    StringRef Bytes =
        toStringRef(expectedToOptional(File.getSectionContents(Section))
                        .value_or(ArrayRef<uint8_t>()));
    auto Kernel = Result.Kernels.find(Name.str());
    KernelCode &Code =
        Kernel == Result.Kernels.end() ? Callees : Kernel->second;
    if (IsText)
      Code.MayUseAtomics |= mayHoldAtomics(Bytes, architecture());
    else
      Code.UsesHeap |= listsExternal(Bytes, *Malloc);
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
          Result.Kernels[Kernel.str()].References.insert(Found->second);
      return Error::success();
    };
    return Section.sh_type == ELF::SHT_REL ? Collect(File.rels(Section))
                                           : Collect(File.relas(Section));
  }

  const Elf &File;
  Elf::Elf_Shdr_Range Sections;
  std::map<size_t, std::string> References;
  std::optional<size_t> Malloc;
  bool LaunchesFromDevice = false;
  /// The functions that were not inlined, which any kernel may call.
  KernelCode Callees;
  Cubin Result;
};

} // namespace

void KernelCode::merge(const KernelCode &Other) {
  References.insert(Other.References.begin(), Other.References.end());
  MayUseAtomics |= Other.MayUseAtomics;
  UsesHeap |= Other.UsesHeap;
}

Expected<Cubin> readCubin(StringRef Image) {
  Expected<Elf> File = Elf::create(Image);
  if (!File)
    return File.takeError();
  return CubinReader(*File).read();
}

} // namespace tex2obj::verifier
