#ifndef TEX2OBJ_PLAN_PLAN_H
#define TEX2OBJ_PLAN_PLAN_H

#include "tool/migrate/Migration.h"
#include "tool/plan/DisjointSets.h"
#include "tool/plan/Program.h"

namespace tex2obj {

/// What earlier attempts have ruled out. Each retry only adds to it.
struct Lessons {
  /// Lists in macros whose callees must all take the same parameters.
  std::set<Site> TiedLists;
  /// Calls of the removed API whose arguments cannot be moved.
  std::set<Site> UnmovableCalls;
  std::set<SlotId> Typed;
  std::map<SlotId, Obstacle> Variables;
  std::map<SlotId, Obstacle> NotInline;
  std::set<Site> DroppedFixes;

  size_t count() const {
    return TiedLists.size() + UnmovableCalls.size() + Typed.size() +
           Variables.size() + NotInline.size() + DroppedFixes.size();
  }
};

struct SlotPlan {
  Way Route = Way::Unread;
  /// Why a device-side variable, or why not inline.
  Obstacle Why, WhyHeader;
  /// Passed as a Handle, with its fetches left as they are.
  bool Typed = false;
  bool Inline = false;
  /// In the text that is only checked: its handle has a type of its own.
  bool HasDistinctType = false;
  /// Where an unbound holder must stand in for it: after these directives, or
  /// in a new #else before them.
  struct Placeholder {
    Site Where;
    bool AddsElse = false;
    /// What the declaration's own branch opens around it, as "namespace a".
    std::vector<std::string> Scopes;
    auto operator<=>(const Placeholder &) const = default;
  };
  std::set<Placeholder> Placeholders;
};

/// Functions that take the same handles: a template and its specializations,
/// overriders, the callees of one call. Or one carrier.
struct Scope {
  std::vector<RoutineId> Members;
  /// With the name that each has inside, in the order of the parameters.
  std::vector<std::pair<SlotId, std::string>> Handles;
  /// Which parameter they go before; None for the end.
  unsigned Position = None;
  std::optional<Obstacle> Fixed;
  bool IsCarrier = false;

  llvm::StringRef nameOf(SlotId Id) const;
};

/// A function that gives other units a unit's handle.
struct Accessor {
  SlotId Texture = None;
  std::string Name, Namespace;
  bool IsExternC = false;
  /// What it is defined after, and declared after.
  Ref<Extent> Definition;
  std::vector<Ref<Extent>> Declarations;
};

/// Where a launch gets one handle.
struct Source {
  /// The holder, spelled for the launch; or else the accessor.
  std::string Holder;
  unsigned Accessor = None;
};

/// A name as a message shows it.
inline std::string inQuotes(const llvm::Twine &Name) {
  return ("'" + Name + "'").str();
}

struct Refusal {
  /// The owners whose groups it leaves untouched.
  std::vector<unsigned> Owners;
  Code Id;
  Site Where;
  std::string Message;
  /// For a warning: the owner whose refusal would make it moot.
  unsigned Subject = None;
};

/// How the whole program is to be migrated. Holds no edit, and no AST.
class Plan {
public:
  Plan(const Program &Linked, const Lessons &Learned, Style Output);

  const Program &Linked;
  const Lessons &Learned;
  std::vector<SlotPlan> Slots;
  std::vector<Scope> Scopes;
  std::vector<unsigned> ScopeIds;
  std::vector<Accessor> Accessors;
  /// For each launch from the host, one for each of its callee's handles.
  std::map<const Call *, std::map<SlotId, Source>> Sources;
  /// The kernels that reach a texture, by whichever way, and that texture.
  std::set<std::pair<RoutineId, SlotId>> KernelReads;
  /// Some textures' functions are called by a library's kernels.
  std::set<SlotId> LibraryReads;
  /// Refusals, and with no owner, warnings.
  std::vector<Refusal> Findings;

  /// Every edit has an owner: a slot, or the references that a unit handles as
  /// values. Owners form groups, and a group is migrated whole or not at all.
  DisjointSets Groups;
  unsigned valuesOf(UnitId Unit) const { return Slots.size() + Unit; }
  unsigned ownerOf(unsigned Parse, unsigned Texture) const {
    return Texture == None ? valuesOf(Linked.unitOf(Parse))
                           : Linked.slotOf(Parse, Texture);
  }

  const Scope &scopeOf(unsigned Parse, unsigned Function) const {
    return Scopes[ScopeIds[Linked.routineOf(Parse, Function)]];
  }
  const Scope &calleeOf(Ref<Call> Each) const {
    return scopeOf(Each.Parse, Each->Callees.front());
  }
  Space spaceOf(unsigned Parse, unsigned Function) const {
    return Function == None
               ? Space::Host
               : Linked.Routines[Linked.routineOf(Parse, Function)].Runs;
  }
  /// The token that new items of \p Items are written at.
  const Anchor &insertionIn(const List &Items, unsigned Position) const;
  /// The first token of an argument-array launch's statement, if a longer array
  /// can be made before it.
  Span statementOf(const Call &Launch) const;
  bool canEdit(const Anchor &At) const;
  /// Sends the texture by a device-side variable, for this reason.
  void useVariable(SlotId Id, const Obstacle &Why);
};

// The planner's steps, in order.
void formScopes(Plan &Made);
void routeHandles(Plan &Made);
void chooseHandleTypes(Plan &Made);
void findSources(Plan &Made);
void nameHandles(Plan &Made);
void formGroups(Plan &Made);
void chooseInline(Plan &Made);

} // namespace tex2obj

#endif
