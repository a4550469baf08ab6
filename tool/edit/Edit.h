// One replacement of bytes in the original text, as a rule asks for it. The
// same edit may be asked for by many parses, and is made once.

#ifndef TEX2OBJ_EDIT_EDIT_H
#define TEX2OBJ_EDIT_EDIT_H

#include "tool/model/Facts.h"
#include "tool/model/Owner.h"

namespace tex2obj {

/// What to try next if an edit cannot be made as it is.
enum class Remedy {
  Refuse,
  /// Give every function that shares the list the same parameters.
  TieList,
  /// Pass typed handles, which need no edit at the fetch.
  UseTypedHandle,
  /// Keep the call's arguments where they are.
  KeepArguments,
  UseVariable,
};

/// Insertions at one place come out in this order.
enum class Rank {
  Alignment,
  Include,
  /// The inline style's `static cudaTextureDesc imageSampler`.
  Descriptor,
  /// The `_holder` after a declarator's name.
  HolderName,
  /// The `{{tex2obj::Late...}}` after a holder's name.
  LateValues,
  /// The inline style's statements around a bind.
  InlineStatement,
  /// A local or a member that holds a handle.
  HandleVariable,
  /// An `#else` for a placeholder.
  NewBranch,
  StorageClass,
  Main,
  /// Around a reference's name: `ns::` and `_object`.
  NamePrefix,
  NameSuffix,
  /// New parameters or arguments.
  ListItems,
  DeviceVariable,
  /// `image.publish();`
  Publish,
  Accessor,
};

/// Also tells apart the edits that one token asks for.
struct EditOrder {
  EditOrder(Rank Kind = Rank::Main, size_t Index = 0)
      : Kind(Kind), Index(Index) {}

  Rank Kind;
  size_t Index;
  auto operator<=>(const EditOrder &) const = default;
};

struct Edit {
  Span Where;
  /// Each "\n" becomes the line end of the text around it.
  std::string Text;
  Owner OwnedBy;
  Remedy OnConflict = Remedy::Refuse;
  /// The token that asks for it, if every expansion of that token must ask for
  /// the same.
  unsigned Parse = None;
  Anchor Origin;
  EditOrder Order;
  bool NeedsHeader = false;
};

} // namespace tex2obj

#endif
