// The decisions of a migration: how each handle travels, which functions
// change, and what is refused. The same facts and constraints give the same
// plan.

#ifndef TEX2OBJ_PLAN_PLAN_H
#define TEX2OBJ_PLAN_PLAN_H

#include "tool/edit/Layout.h"
#include "tool/model/Migration.h"
#include "tool/plan/Constraints.h"
#include "tool/plan/OwnerGroups.h"

namespace tex2obj {

/// What a holder adds to its name, when its variable has the reference's.
constexpr llvm::StringRef HolderSuffix = "_holder";

struct ReferencePlan {
  HandlePassing Passing = HandlePassing::Unread;
  /// Why a device-side variable, or why not inline.
  Obstacle Why, WhyHeader;
  /// Passed as a Handle, with its fetches left as they are.
  bool Typed = false;
  bool Inline = false;
  /// Its device-side variable takes its name, so that device code needs no
  /// edit. The holder gets another.
  bool VariableKeepsName = false;
  /// The same, with no holder: the host looks the variable up in its module.
  bool IsFoundByName = false;
  /// In the text that is only checked: its handle has a type of its own.
  bool HasDistinctType = false;
  /// Where an unbound holder must stand in for it: after these directives, or
  /// in a new #else before them.
  struct Placeholder {
    Site Where;
    bool AddsElse = false;
    /// What the declaration's own branch opens around it, as "namespace a".
    std::vector<std::string> Scopes;
    /// If a macro declares it in some branches: the #if for all the others.
    std::string Condition;
    auto operator<=>(const Placeholder &) const = default;
  };
  std::set<Placeholder> Placeholders;

  bool changesFunctions() const {
    return Passing == HandlePassing::Parameter ||
           Passing == HandlePassing::Member;
  }
};

/// Functions that take the same handles: a template and its specializations,
/// overriders, the callees of one call. Or one functor or lambda that captures
/// them.
struct SignatureClass {
  std::vector<FunctionId> Members;
  /// With the name that each has inside, in the order of the parameters.
  std::vector<std::pair<ReferenceId, std::string>> Handles;
  /// Which parameter they go before; None for the end.
  unsigned Position = None;
  std::optional<Obstacle> Frozen;
  bool CapturesHandles = false;

  llvm::StringRef nameOf(ReferenceId Id) const;
};

/// A function that gives other units a unit's handle.
struct Accessor {
  ReferenceId Texture = None;
  std::string Name, Namespace;
  bool IsExternC = false;
  /// What it is defined after, and declared after.
  Ref<Extent> Definition;
  std::vector<Ref<Extent>> Declarations;
};

/// Where a launch gets one handle.
struct LaunchArgument {
  /// The holder, spelled for the launch; or else the accessor.
  std::string Holder;
  unsigned Accessor = None;
};

/// How the whole program is to be migrated. Holds no edit, and no AST.
class Plan {
public:
  Plan(const Program &Linked, const Constraints &Learned, Style Output);

  const Program &Linked;
  const Constraints &Learned;
  IdVector<ReferenceId, ReferencePlan> References;
  std::vector<SignatureClass> SignatureClasses;
  std::vector<unsigned> ClassIds;
  std::vector<Accessor> Accessors;
  /// For each launch from the host, one for each of its callee's handles.
  std::map<const Call *, std::map<ReferenceId, LaunchArgument>> LaunchArguments;
  /// The kernels that reach a texture, by whichever way, and that texture.
  std::set<std::pair<FunctionId, ReferenceId>> KernelReads;

  /// The names of the driver API's calls that must go through the support code.
  std::vector<std::pair<Span, ReferenceId>> DriverCalls;
  /// Refusals, and with no owner, warnings.
  std::vector<Refusal> Findings;

  OwnerGroups Groups;

  const SignatureClass &signatureClassOf(unsigned Parse,
                                         unsigned Function) const {
    return SignatureClasses[ClassIds[Linked.functionOf(Parse, Function)]];
  }
  const SignatureClass &calleeOf(Ref<Call> Use) const {
    return signatureClassOf(Use.Parse, Use->Callees.front());
  }
  Space spaceOf(unsigned Parse, unsigned Function) const {
    return Function == None
               ? Space::Host
               : Linked.Functions[Linked.functionOf(Parse, Function)].Runs;
  }
  /// The token that new items of \p Items are written at.
  const Anchor &insertionIn(const List &Items, unsigned Position) const;
  /// An argument-array launch's statement, if a longer array can be made before
  /// it.
  Statement statementOf(const Call &Launch) const;
  bool canEdit(const Anchor &At) const;
  /// Sends the texture by a device-side variable, for this reason.
  void useVariable(ReferenceId Id, const Obstacle &Why);
  /// Gives that variable the reference's name.
  void keepName(ReferenceId Id);
  /// Whether that is still to be tried.
  bool canKeepName(Owner Edited) const;
};

// The planner's steps, in order.
void formSignatureClasses(Plan &Planned);
void findLookupsByName(Plan &Planned);
void chooseHandlePassing(Plan &Planned);
void chooseHandleTypes(Plan &Planned);
void findLaunchArguments(Plan &Planned);
void nameHandles(Plan &Planned);
void formGroups(Plan &Planned);
void chooseInline(Plan &Planned);

} // namespace tex2obj

#endif
