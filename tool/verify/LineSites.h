// Finds the lines whose numbers a program may print. A migration moves lines,
// and output that says so is no difference.
#ifndef TEX2OBJ_VERIFY_LINESITES_H
#define TEX2OBJ_VERIFY_LINESITES_H

#include "tool/verify/Trees.h"
#include "tool/verify/common/Settings.h"

namespace tex2obj::verifier {

/// By a path within the tree.
using SourceTexts = std::map<std::string, std::string>;

SourceTexts readSources(const SourceVersion &Version);

/// The lines that use `__LINE__`, directly or through macros, in the files of
/// \p Texts that \p Other lacks or has otherwise. It reads text, not tokens, so
/// a comment can add a line.
LineSites findLineSites(const SourceTexts &Texts, const SourceTexts &Other);

} // namespace tex2obj::verifier

#endif
