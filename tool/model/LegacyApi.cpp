#include "tool/model/LegacyApi.h"
#include "llvm/ADT/StringMap.h"

namespace tex2obj {

llvm::ArrayRef<LegacyName> legacyNames() {
  static const std::vector<LegacyName> Names = {
#define TYPE(Name, Holder, Handle) {#Name, LegacyName::Type, Holder, Handle},
#define HOST(Name, Position, Method, Function)                                 \
  {#Name, LegacyName::Host, Method, Function, Position},
#define FETCH(Name, ...) {#Name, LegacyName::Fetch},
#define SURFACE(Shape, ...)                                                    \
  {"surf" #Shape "read", LegacyName::SurfaceRead},                             \
      {"surf" #Shape "write", LegacyName::SurfaceWrite},
#define FIELD(Name, InDescriptor) {#Name, LegacyName::Field, #InDescriptor},
#include "tool/model/LegacyApi.def"
  };
  return Names;
}

const LegacyName *findLegacyName(llvm::StringRef Name) {
  static const llvm::StringMap<const LegacyName *> ByName = [] {
    llvm::StringMap<const LegacyName *> Rows;
    for (const LegacyName &Row : legacyNames())
      Rows[Row.Name] = &Row;
    return Rows;
  }();
  return ByName.lookup(Name);
}

const LegacyName *findLegacyName(llvm::StringRef Name, LegacyName::Role Kind) {
  const LegacyName *Row = findLegacyName(Name);
  return Row && Row->Kind == Kind ? Row : nullptr;
}

} // namespace tex2obj
