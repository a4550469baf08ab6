// What host code does that bears on a binding, and in which order.

#ifndef TEX2OBJ_MODEL_HOSTFACTS_H
#define TEX2OBJ_MODEL_HOSTFACTS_H

#include "tool/model/Anchor.h"
#include "tool/model/CudaCalls.h"
#include "tool/model/FlowGraph.h"
#include "tool/model/LegacyApi.h"
#include <optional>

namespace tex2obj {

/// `cudaBindTexture(0, image, data)`, or a call of another removed host
/// function.
struct ApiCall {
  enum LastArgument { Unknown, Size, Format };

  Anchor Name;
  const LegacyName *Api = nullptr;
  unsigned Function = None;
  /// Missing where they are not written right after the name.
  std::optional<List> Arguments;
  /// The reference, if the argument names one.
  unsigned Texture = None;
  /// Of the reference's argument; unknown in code that does not parse.
  std::optional<bool> IsPointer;
  bool NeedsParentheses = false;
  LastArgument EndsWith = Unknown;
  /// The `{` of a format that is written as a bare list.
  Anchor BracedFormat;
  /// The last `&&`, `else`, `if (...)` or the like before it in its function.
  Site LastCondition;
};

/// A sampler field that is assigned, or whose address is taken:
///
///   image.addressMode[0] = cudaAddressModeWrap;
struct SamplerWrite {
  /// The field's name, or the `=` that assigns a whole reference.
  Anchor Field;
  unsigned Texture = None;
  unsigned Function = None;
  /// Null for a whole reference.
  const LegacyName *Api = nullptr;
  /// The text before the field, with its `.` or `->`; empty if the write's
  /// time cannot be told, as when the field's address is taken.
  std::string Object;
  Anchor Semicolon;
  bool IsWholeStatement = false;
  /// The index of `addressMode`, if that is the same in every build.
  std::optional<unsigned> Axis;
  /// All the values that it can assign in any build; empty if unknown.
  std::vector<double> Values;
};

/// One thing that host code does. Calls that are known to be harmless are left
/// out.
struct HostStep {
  enum Form {
    /// `prepare()`, which this parse defines as Body.
    Call,
    /// `prepare()`, which this parse only declares.
    Declared,
    /// `stage->prepare()`: any method of that name, or a client's.
    Virtual,
    /// `prepare()` where the name is not resolved: a function or a macro.
    Named,
    /// `CHECK(cudaFree(data))` or `__mul24(a, b)`: as Named, but harmless if
    /// the project does not define it.
    Helper,
    /// `cudaSetDevice(1)`, declared by a library.
    Library,
    /// `hook()`, through a pointer or a std::function.
    Indirect,
    /// `&prepare`, or a lambda. It may be called from then on.
    Address,
    /// `PREPARE` where the name is not resolved: a macro, a class or a
    /// function's address.
    Mentioned,
    /// Text that this parse did not see, such as a branch that is off.
    Unparsed,
    /// `blur<<<1, 1>>>()`
    Launch,
    Bind,
    Unbind,
    /// `image.filterMode = mode`
    Write,
  };

  Form Kind = Indirect;
  /// Of the function or kernel. For a bind, an unbind or a write, a text that
  /// is the same only where the reference surely is.
  std::string Name;
  /// The method's class.
  std::string Class;
  /// An index into HostFlow::Bodies.
  unsigned Body = None;
  /// Where a reader sees it.
  Site Where;
  /// The token that completes it; None in text that is not parsed.
  TokenIndex At = None;
  unsigned Texture = None;
  /// An index into UnitFacts::SamplerWrites.
  unsigned WriteIndex = None;
  /// What is unparsed, or the body of a lambda in such text.
  Span Text;
  /// The function that an address is given to.
  CallEffect Receiver = CallEffect::Unknown;
};

/// A function, lambda or macro that may run on the host, with the steps of all
/// its instantiations.
struct HostBody {
  std::string Name, Class;
  /// Its `{`, or the start of a macro's text.
  Site Where;
  /// A destructor or an operator, which runs without being named.
  bool RunsUnnamed = false;
  std::vector<HostStep> Steps;
  ControlFlow Order;
};

/// Whether the step may change what a texture fetches, apart from the code that
/// it is known to call. \p Effect is that of the code that it calls unseen.
inline bool mayChangeBinding(const HostStep &Step, CallEffect Effect) {
  return Step.Kind == HostStep::Bind || Step.Kind == HostStep::Unbind ||
         Step.Kind == HostStep::Write || changesContext(Effect) ||
         mayCallBack(Effect);
}

/// The effect of the code that the step calls, if the project defines none of
/// it.
inline CallEffect effectIfUnseen(const HostStep &Step) {
  if (Step.Kind == HostStep::Named || Step.Kind == HostStep::Library)
    return effectOfCall(Step.Name);
  return Step.Kind == HostStep::Declared || Step.Kind == HostStep::Virtual ||
                 Step.Kind == HostStep::Indirect ||
                 Step.Kind == HostStep::Unparsed
             ? CallEffect::Unknown
             : CallEffect::Harmless;
}

/// `exit(1)` counts as `abort()`: what its handlers do changes no result.
inline llvm::StringRef nameOfCall(llvm::StringRef Name, bool ReportsFailure) {
  return Name == "exit" && ReportsFailure ? "abort" : Name;
}

/// The step for `Name(FirstWord ...)`, where the name is not resolved.
inline HostStep stepByName(llvm::StringRef Name, llvm::StringRef FirstWord,
                           bool HasOneCallInside) {
  const bool IsHelper = Name.starts_with("__") ||
                        (HasOneCallInside && FirstWord.starts_with("cuda"));
  return {IsHelper ? HostStep::Helper : HostStep::Named,
          nameOfCall(Name, llvm::is_contained({"1", "2", "-", "EXIT_FAILURE"},
                                              FirstWord))
              .str()};
}

struct HostFlow {
  /// The first holds what is written outside any function, in no order.
  std::vector<HostBody> Bodies;
  /// For each of UnitFacts::Textures, where its declarator's name ends: in the
  /// macro's definition, if a macro declares it.
  std::vector<Site> DeclaratorEnds;
};

struct HostFacts {
  std::vector<ApiCall> ApiCalls;
  std::vector<SamplerWrite> SamplerWrites;
  HostFlow Flow;
};

} // namespace tex2obj

#endif
