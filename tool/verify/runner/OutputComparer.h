// Compares what the programs printed and wrote, allowing for what varies by
// itself.

#ifndef TEX2OBJ_VERIFY_RUNNER_OUTPUTCOMPARER_H
#define TEX2OBJ_VERIFY_RUNNER_OUTPUTCOMPARER_H

#include "tool/verify/common/Verdict.h"

namespace tex2obj::verifier {

/// Compares the output and the written files of all runs so far, given by their
/// folders. A line differs if every original has it and no candidate does.
/// \p MayRound says that the builds have a reason to round differently.
llvm::Expected<std::vector<Finding>>
compareOutput(llvm::ArrayRef<std::string> Originals,
              llvm::ArrayRef<std::string> Candidates, const Settings &How,
              bool MayRound);

} // namespace tex2obj::verifier

#endif
