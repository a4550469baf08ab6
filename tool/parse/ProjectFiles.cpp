#include "tool/parse/ProjectFiles.h"
#include "llvm/Support/Path.h"

namespace tex2obj {
namespace {

namespace vfs = llvm::vfs;

class TextFile : public vfs::File {
public:
  TextFile(vfs::Status Status, std::string RealPath, llvm::StringRef Text)
      : Status(std::move(Status)), RealPath(std::move(RealPath)), Text(Text) {}

  llvm::ErrorOr<vfs::Status> status() override { return Status; }
  llvm::ErrorOr<std::string> getName() override { return RealPath; }
  llvm::ErrorOr<std::unique_ptr<llvm::MemoryBuffer>>
  getBuffer(const llvm::Twine &Name, int64_t, bool, bool) override {
    return llvm::MemoryBuffer::getMemBuffer(Text, Name.str());
  }
  std::error_code close() override { return {}; }

private:
  vfs::Status Status;
  std::string RealPath;
  llvm::StringRef Text;
};

class ProjectFileSystem : public vfs::ProxyFileSystem {
public:
  ProjectFileSystem(llvm::IntrusiveRefCntPtr<vfs::FileSystem> Base,
                    const SourceTree &Tree, const IncludeGraph &Graph,
                    const Replacements &Replaced)
      : ProxyFileSystem(std::move(Base)), Tree(Tree), Graph(Graph),
        Replaced(Replaced) {}

  llvm::ErrorOr<vfs::Status> status(const llvm::Twine &Path) override {
    if (auto Opened = openFileForRead(Path))
      return (*Opened)->status();
    const auto Entry = ProxyFileSystem::status(spelled(Path.str()));
    return Entry ? vfs::Status::copyWithNewName(*Entry, Path) : Entry;
  }

  llvm::ErrorOr<std::unique_ptr<vfs::File>>
  openFileForRead(const llvm::Twine &Path) override {
    const std::string Spelled = spelled(Path.str());
    auto Opened = ProxyFileSystem::openFileForRead(Spelled);
    llvm::SmallString<256> Real;
    Path.toVector(Real);
    llvm::sys::path::remove_dots(Real, /*remove_dot_dot=*/true);
    if (Opened)
      Real = (*Opened)->getName().get();
    // Clang takes a respelled file to be in the folder that was written, so the
    // new header's relative path would not lead there as it does on Windows.
    AnyRespelled |= Opened && Spelled != Path.str();
    if (!Opened && AnyRespelled && !Replaced.contains(Real))
      for (const llvm::StringRef Word : Replaced.keys())
        if (Tree.find(Word) == NoFile &&
            llvm::sys::path::filename(Word) == llvm::sys::path::filename(Real))
          Real = Word;
    const std::string *Text = textOf(Real);
    if (!Text)
      return Opened;
    const llvm::sys::fs::UniqueID Identity(0, hashName(Real));
    const vfs::Status Status(Path, Identity, {}, 0, 0, Text->size(),
                             llvm::sys::fs::file_type::regular_file,
                             llvm::sys::fs::all_read);
    return std::make_unique<TextFile>(Status, Real.str().str(), *Text);
  }

private:
  std::string spelled(const std::string &Path) {
    const std::string Respelled = Graph.respell(Path);
    return Respelled.empty() || ProxyFileSystem::exists(Path) ? Path
                                                              : Respelled;
  }

  const std::string *textOf(llvm::StringRef Path) const {
    if (const auto Entry = Replaced.find(Path); Entry != Replaced.end())
      return &Entry->second;
    const FileId Known = Tree.find(Path);
    return Known == NoFile ? nullptr : &Tree[Known].textForClang();
  }

  const SourceTree &Tree;
  const IncludeGraph &Graph;
  const Replacements &Replaced;
  bool AnyRespelled = false;
};

} // namespace

llvm::IntrusiveRefCntPtr<vfs::FileSystem>
projectFiles(llvm::IntrusiveRefCntPtr<vfs::FileSystem> Base,
             const SourceTree &Tree, const IncludeGraph &Graph,
             const Replacements &Replaced) {
  return llvm::makeIntrusiveRefCnt<ProjectFileSystem>(std::move(Base), Tree,
                                                      Graph, Replaced);
}

} // namespace tex2obj
