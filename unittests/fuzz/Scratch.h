#ifndef TEX2OBJ_UNITTESTS_FUZZ_SCRATCH_H
#define TEX2OBJ_UNITTESTS_FUZZ_SCRATCH_H

#include "tool/inputs/CompileFlags.h"
#include <cstdint>

namespace tex2obj {

/// A folder of this process's own, which holds a.cu, b.c, c.cpp and args.
const std::string &scratchFolder();
void writeScratchFile(llvm::StringRef Name, llvm::StringRef Bytes);

/// The fuzzer's bytes, changed so that the files they name are scratch files.
std::string confine(const uint8_t *Data, size_t Size);

/// Aborts unless \p Flags are as CompileFlags.h promises.
void checkFlags(const CompileFlags &Flags);
/// The same for a result that may also be an error with a message.
void checkResult(llvm::Expected<CompileFlags> Flags);
void require(bool Holds, const char *Promise);

} // namespace tex2obj

#endif
