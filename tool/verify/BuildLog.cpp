#include "tool/verify/BuildLog.h"
#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Regex.h"

using namespace llvm;

namespace tex2obj::verifier {

StringRef adviceFor(StringRef Log, bool IsOwnBuild) {
  auto Shows = [&](StringRef Pattern) {
    return Regex(Pattern, Regex::Newline | Regex::IgnoreCase).match(Log);
  };
  if (Shows("CUDA(_|::)(cublas|cufft|curand|cusolver|cusparse|npp|nvrtc)|"
            "cannot find -l(cublas|cufft|curand|cusolver|cusparse|npp|nvrtc)"))
    return "for cuBLAS, cuFFT and their like, run `tex2obj-get-legacy-cuda "
           "--libraries`";
  if (Shows("unsupported (GNU|clang) version"))
    return "that toolkit needs an older host compiler, such as g++-11: name it "
           "with CUDAHOSTCXX or nvcc's -ccbin";
  if (!IsOwnBuild)
    return "give nvcc's flags after `--`, or use --build and --run";
  if (Shows("\\.\\./.*(No such file|not an existing)"))
    return "only the folder that holds each PATH is copied, and the commands "
           "start there: name the other folders that the build needs as PATHs";
  if (Shows("gpu architecture|not defined for option 'gpu-"))
    return "the build must use $NVCC, with an -arch from sm_35 to sm_90; set "
           "its variables in --build";
  if (Shows("error.*(texture|surface)|nvcc: .*(not found|No such)"))
    return "the build must take nvcc from PATH, $NVCC or $CUDA_PATH, as in "
           "--build 'make CUDA_DIR=\"$CUDA_PATH\"'";
  return "--build ran in a copy of the project";
}

std::string firstErrors(StringRef Log) {
  constexpr size_t MaxLines = 5;
  SmallVector<StringRef> Lines = to_vector(split(Log, '\n'));
  auto Errors = filter_to_vector(Lines, [](StringRef Line) {
    return Line.contains("error") || Line.contains("fatal");
  });
  return join(Errors.empty() ? ArrayRef(Lines).take_back(MaxLines)
                             : ArrayRef(Errors).take_front(MaxLines),
              "\n");
}

} // namespace tex2obj::verifier
