#include "tool/verify/Pack.h"
#include "tool/inputs/Paths.h"
#include "tool/verify/common/Folders.h"
#include "tool/verify/common/Records.h"
#include "llvm/Object/ELF.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/Path.h"
#include <set>

using namespace llvm;

namespace tex2obj::verifier {

constexpr StringRef RunnerName = "tex2obj-runner";

Expected<std::string> findGpuHalf() {
  std::string Folder = resolvePath(
      "../libexec/tex2obj",
      sys::path::parent_path(sys::fs::getMainExecutable("tex2obj", nullptr)));
  for (StringRef Name : {RunnerName, TracerName, ShimName})
    if (!sys::fs::exists(joinPath(Folder, Name)))
      return createStringError("this installation is incomplete: '" +
                               joinPath(Folder, Name) + "' is missing");
  return Folder;
}

/// None for anything but a dynamically linked ELF file.
static std::vector<std::string> neededLibraries(const Twine &Path) {
  auto Bytes = expectedToOptional(mapFile(Path));
  if (!Bytes || !(*Bytes)->getBuffer().starts_with("\177ELF\2\1"))
    return {};
  auto File =
      expectedToOptional(object::ELF64LEFile::create((*Bytes)->getBuffer()));
  auto Sections = File ? expectedToOptional(File->sections()) : std::nullopt;
  if (!Sections)
    return {};
  std::vector<std::string> Names;
  for (const auto &Section : *Sections) {
    if (Section.sh_type != ELF::SHT_DYNAMIC)
      continue;
    auto Strings = expectedToOptional(File->getLinkAsStrtab(Section));
    auto Entries = expectedToOptional(File->dynamicEntries());
    if (!Strings || !Entries)
      continue;
    for (const auto &Entry : *Entries)
      if (Entry.getTag() == ELF::DT_NEEDED)
        Names.emplace_back(Strings->substr(Entry.getVal()).split('\0').first);
  }
  return Names;
}

static Error install(const std::string &From, const std::string &To) {
  std::error_code Failure =
      sys::fs::create_directories(sys::path::parent_path(To));
  if (!Failure)
    Failure = sys::fs::copy_file(From, To);
  if (!Failure)
    Failure = sys::fs::setPermissions(
        To, sys::fs::owner_all | sys::fs::all_read | sys::fs::all_exe);
  return Failure ? createFileError(To, Failure) : Error::success();
}

static Expected<std::vector<std::string>>
addLegacyLibraries(const std::string &Pack, const Toolkit &Legacy,
                   const Settings &How) {
  std::vector<std::string> Wanted;
  for (Side Which : {Side::Original, Side::Migrated}) {
    if (Which == Side::Migrated && How.AcrossToolkits)
      continue;
    std::string Tree = joinPath(Pack, folderOf(Which));
    if (Error Failure = forEachFile(Tree, [&](StringRef Name) {
          append_range(Wanted, neededLibraries(Tree + "/" + Name));
          return Error::success();
        }))
      return Failure;
  }
  std::vector<std::string> Folders = libraryFolders(Legacy.Root);
  std::set<std::string> Seen;
  std::vector<std::string> Missing;
  while (!Wanted.empty()) {
    std::string Name = std::move(Wanted.back());
    Wanted.pop_back();
    auto Folder = find_if(Folders, [&](StringRef Each) {
      return sys::fs::is_regular_file(Each + "/" + Name);
    });
    if (StringRef(Name).contains('/') || !Seen.insert(Name).second)
      continue;
    if (Folder == Folders.end()) {
      StringRef Stem = StringRef(Name).split(".so").first;
      // The driver's own libraries have stubs too.
      if (Stem != "libcuda" && !Stem.starts_with("libnvidia") &&
          any_of(Folders, [&](StringRef Each) {
            // A stub holds its soname. Another version is not that toolkit's.
            auto Stub =
                expectedToOptional(mapFile(Each + "/stubs/" + Stem + ".so"));
            return Stub && (*Stub)->getBuffer().contains(Name);
          }))
        Missing.push_back(Name);
      continue;
    }
    if (Error Failure = install(*Folder + "/" + Name, Pack + "/lib/" + Name))
      return Failure;
    append_range(Wanted, neededLibraries(*Folder + "/" + Name));
    // NVRTC opens this one itself.
    if (StringRef(Name).starts_with("libnvrtc.so"))
      Wanted.push_back(formatv("libnvrtc-builtins.so.{0}.{1}",
                               Legacy.Version / 1000,
                               Legacy.Version % 1000 / 10));
  }
  return Missing;
}

static bool areInterchangeable(const Twine &First, const Twine &Second) {
  sys::fs::file_status A, B;
  if (sys::fs::status(First, A, /*follow=*/false) ||
      sys::fs::status(Second, B) || !sys::fs::is_regular_file(A) ||
      A.getSize() != B.getSize() || A.permissions() != B.permissions() ||
      A.getLastModificationTime() != B.getLastModificationTime())
    return false;
  auto Left = expectedToOptional(mapFile(First));
  auto Right = expectedToOptional(mapFile(Second));
  return Left && Right && (*Left)->getBuffer() == (*Right)->getBuffer();
}

Error shareEqualFiles(const std::string &Pack) {
  std::string Originals = joinPath(Pack, folderOf(Side::Original));
  for (Side Which : {Side::Migrated, Side::Current}) {
    std::string Tree = joinPath(Pack, folderOf(Which));
    if (Error Failure = forEachFile(Tree, [&](StringRef Name) -> Error {
          std::string Kept = joinPath(Originals, Name),
                      Copy = joinPath(Tree, Name);
          if (!areInterchangeable(Kept, Copy))
            return Error::success();
          // Where there are no hard links, the copy stays.
          std::string Link = Pack + "/link";
          if (!sys::fs::create_hard_link(Kept, Link) &&
              sys::fs::rename(Link, Copy))
            return errorCodeToError(sys::fs::remove(Link));
          return Error::success();
        }))
      return Failure;
  }
  return Error::success();
}

Expected<std::vector<std::string>> completePack(const std::string &Pack,
                                                const std::string &GpuHalf,
                                                const Toolkit &Legacy,
                                                const Settings &How) {
  if (Error Failure = install(joinPath(GpuHalf, RunnerName), Pack + "/run"))
    return Failure;
  for (StringRef Name : {TracerName, ShimName})
    if (Error Failure = install(joinPath(GpuHalf, Name), joinPath(Pack, Name)))
      return Failure;
  if (Error Failure = writeText(Pack + "/settings", How))
    return Failure;
  return addLegacyLibraries(Pack, Legacy, How);
}

} // namespace tex2obj::verifier
