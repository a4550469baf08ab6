// Turns Clang's errors in project files into facts, by their numbers and
// arguments and never by their wording.

#ifndef TEX2OBJ_PARSE_ERRORCOLLECTOR_H
#define TEX2OBJ_PARSE_ERRORCOLLECTOR_H

#include "tool/parse/TokenStream.h"
#include "clang/Basic/Diagnostic.h"

namespace tex2obj {

class ErrorCollector : public clang::DiagnosticConsumer {
public:
  explicit ErrorCollector(UnitFacts &Facts) : Facts(Facts) {}

  void HandleDiagnostic(clang::DiagnosticsEngine::Level Level,
                        const clang::Diagnostic &Info) override;

  const TokenStream *Tokens = nullptr;
  /// One for each of UnitFacts::Errors.
  std::vector<clang::SourceLocation> Locations;
  /// A name clashed with a library's, perhaps only as its header was preloaded.
  bool BlamesLibrary = false;
  /// The project's file with the first such name, if it is in one.
  FileId ClashingFile = NoFile;

private:
  UnitFacts &Facts;
  bool LastWasClash = false;
  Site LastError;
};

} // namespace tex2obj

#endif
