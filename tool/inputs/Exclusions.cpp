#include "tool/inputs/Exclusions.h"
#include "tool/inputs/Paths.h"
#include "llvm/Support/Path.h"

using namespace llvm;

namespace tex2obj {

Expected<Exclusions> Exclusions::create(ArrayRef<std::string> Globs,
                                        StringRef Root) {
  constexpr size_t MaxAlternatives = 1024;
  Exclusions Result;
  Result.Root = Root;
  for (StringRef Glob : Globs) {
    Expected<GlobPattern> Pattern = GlobPattern::create(
        sys::path::remove_leading_dotslash(Glob).rtrim('/'), MaxAlternatives);
    if (!Pattern)
      return createStringError("--exclude '" + Glob +
                               "': " + toString(Pattern.takeError()));
    Result.Patterns.push_back(std::move(*Pattern));
    Result.TypedPaths.push_back(resolvePath(Glob));
  }
  return Result;
}

bool Exclusions::covers(StringRef Path) const {
  for (; Path.size() > Root.size(); Path = sys::path::parent_path(Path)) {
    StringRef Relative = relativeTo(Path, Root);
    // With a leading slash, "**/x" also matches at the top, and "/x" only
    // there.
    StringRef Anchored = Path.take_back(Relative.size() + 1);
    if (is_contained(TypedPaths, Path) ||
        any_of(Patterns, [&](const GlobPattern &Pattern) {
          return Pattern.match(Relative) || Pattern.match(Anchored) ||
                 Pattern.match(sys::path::filename(Path));
        }))
      return true;
  }
  return false;
}

} // namespace tex2obj
