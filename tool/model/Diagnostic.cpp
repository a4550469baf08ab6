#include "tool/model/Diagnostic.h"
#include "llvm/Support/ErrorHandling.h"

namespace tex2obj {

llvm::ArrayRef<CodeInfo> allCodes() {
  static constexpr CodeInfo Table[] = {
#define CODE(Enumerator, Name, Level, Cause, Example, Fix)                     \
  {Code::Enumerator, Name, Severity::Level, Cause, Example, Fix},
#include "tool/model/Codes.def"
  };
  return Table;
}

const CodeInfo &codeInfo(Code Id) {
  return allCodes()[static_cast<size_t>(Id)];
}

llvm::StringRef severityName(Severity Level) {
  switch (Level) {
  case Severity::Note:
    return "note";
  case Severity::Warning:
    return "warning";
  case Severity::Error:
    return "error";
  }
  llvm_unreachable("unknown severity");
}

const Diagnostic *firstError(llvm::ArrayRef<Diagnostic> Diagnostics) {
  for (const Diagnostic &Reported : Diagnostics)
    if (codeInfo(Reported.Id).Level == Severity::Error)
      return &Reported;
  return nullptr;
}

} // namespace tex2obj
