// What one parse says of functions, and of the calls and launches that may have
// to pass a handle. A function is an index into the same parse's Functions.

#ifndef TEX2OBJ_MODEL_CALLFACTS_H
#define TEX2OBJ_MODEL_CALLFACTS_H

#include "tool/model/Anchor.h"
#include <optional>

namespace tex2obj {

/// A functor or lambda that is used before any bind can follow its making, so
/// that it can hold the handles itself:
///
///   thrust::transform(first, last, out, Sample());
struct CapturingCallable {
  bool IsLambda = false;
  /// The lambda's statement, or the class's closing brace.
  Anchor Insertion;
  /// The lambda's `[]`, unless it captures by default.
  std::optional<List> Captures;
  /// The `__device__` of constructors that only the host calls.
  std::vector<Span> DeviceMarks;
  /// In C++11, a member with an initializer would end that.
  bool IsAggregate = false;
};

enum class Space { Host, Device, HostAndDevice, Kernel };

/// One declaration of a function: `void blur(float *out);`
struct Signature {
  Anchor Name;
  /// Missing for host functions, and where the brackets cannot be found.
  std::optional<List> Parameters;
  Extent Where;
  bool IsDefinition = false;
  /// For a pointer's type, what is declared: the `Op` of `void (*Op)(int)`.
  std::string PointerName;
};

/// A function or template as written, or the type of a function pointer.
struct DeclaredFunction {
  std::string Name;
  std::string Qualified;
  /// What links it to a declaration in another unit; empty if nothing can.
  std::string Symbol;
  /// Tells overloads with one symbol apart.
  std::string ParameterTypes;
  unsigned ParameterCount = 0;
  Space Runs = Space::Host;
  bool IsMethod = false;
  bool IsTemplate = false;
  bool IsPointerType = false;
  bool IsExternC = false;
  /// Virtual, and neither it nor its class is `final`.
  bool CanBeOverridden = false;
  /// A functor that is handed to a library, such as Thrust.
  bool GoesToLibrary = false;
  std::vector<Signature> Signatures;
  /// Why its parameters cannot change.
  std::optional<Obstacle> Frozen;
  std::optional<CapturingCallable> Capturing;
  /// Hashes of the names that it uses for anything but textures, sorted.
  std::vector<uint64_t> OtherNames;
  /// For a constructor or an operator, which calls do not name: its class.
  /// Empty for a lambda's.
  std::optional<std::string> UnnamedMemberOf;
  /// The templates that launch it, and so do in each unit that uses them.
  std::vector<std::string> LaunchingTemplates;

  bool isDefined() const {
    return std::ranges::any_of(Signatures, &Signature::IsDefinition);
  }
};

/// `&blur<T>`: a function's address, taken in a template.
struct TemplateAddress {
  Anchor Name;
  /// What it may mean, if this unit never instantiates the template.
  unsigned Guess = None;
};

/// Which specialization of a template's static texture a launch reads.
struct MemberHolder {
  unsigned Texture = None;
  /// Ways to spell it at the launch, best first; none if it reads several.
  std::vector<std::string> Spellings;
};

/// Which argument of cudaLaunchKernel is the array.
constexpr unsigned ArgumentArrayPosition = 3;

/// A call or launch of device code, in all its instantiations.
struct Call {
  enum Form {
    /// `sample(x, y)`
    Plain,
    /// `blur<<<grid, block>>>(out)`
    Launch,
    /// `cudaLaunchKernel(blur, grid, block, arguments)`
    ArgumentArray,
  };
  enum Resolution {
    Resolved,
    /// Never instantiated here: the callees are those that its name could mean.
    ByName,
    /// The same, on an object of unknown type: `policy.sample(x)`.
    OnUnknownObject,
  };

  Form Kind = Plain;
  Anchor At;
  unsigned Caller = None;
  /// In all instantiations. They must take the same parameters.
  std::vector<unsigned> Callees;
  /// For ArgumentArray, those of cudaLaunchKernel.
  std::optional<List> Arguments;
  /// The `x` of `T x;`, which has no list.
  bool LacksBrackets = false;
  Resolution Known = Resolved;
  bool InTemplate = false;
  /// `Policy::get(i)`: a template's arguments choose the callee.
  bool HasDependentCallee = false;
  /// Why it cannot be given more arguments.
  std::optional<Obstacle> Frozen;
  /// For ArgumentArray: how many parameters the kernel has.
  unsigned KernelParameters = 0;
  /// One for each instantiation that reads such a texture.
  std::vector<MemberHolder> Members;

  bool isGuessed() const { return Known != Resolved; }
};

struct CallFacts {
  std::vector<DeclaredFunction> Functions;
  /// Functions that must take the same parameters, such as overriders.
  std::vector<std::pair<unsigned, unsigned>> Ties;
  std::vector<Call> Calls;
  std::vector<TemplateAddress> Addresses;
};

} // namespace tex2obj

#endif
