// Turns the calls in a function's AST, written or implicit, into steps.

#ifndef TEX2OBJ_PARSE_CALLSTEPS_H
#define TEX2OBJ_PARSE_CALLSTEPS_H

#include "tool/parse/AstIndex.h"
#include "tool/scan/ControlFlow.h"

namespace tex2obj {

/// A step, before its function's control flow is known.
struct PendingStep {
  HostStep What;
  CodeEvent When;
};

/// What all instantiations of one body have shown.
struct FoundSteps {
  std::vector<PendingStep> Steps;
  /// The `)` of each call that some instantiation resolves.
  IndexSet Resolved;
  /// The `)` of each call that some instantiation does not.
  IndexSet Unresolved;
};

/// Indices into HostFlow::Bodies, by each body's first token.
using BodyIds = IndexMap<unsigned>;

/// Whether it is a kernel, or marked for the device alone.
bool runsOnlyOnDevice(const clang::FunctionDecl *D);

/// Adds the steps of \p Code, other than those in its lambdas' bodies.
void findCallSteps(const clang::Stmt *Code, const ParsedUnit &Unit,
                   const BodyIds &Bodies, FoundSteps &Steps);
/// Adds those of \p D's body and member initializers.
void findCallSteps(const clang::FunctionDecl *D, const ParsedUnit &Unit,
                   const BodyIds &Bodies, FoundSteps &Steps);

} // namespace tex2obj

#endif
