// Small helpers that keep a user's text harmless on a terminal and in a shell.

#ifndef TEX2OBJ_REPORT_TEXT_H
#define TEX2OBJ_REPORT_TEXT_H

#include "llvm/ADT/StringRef.h"
#include "llvm/Support/raw_ostream.h"
#include <string>

namespace tex2obj {

constexpr llvm::StringLiteral ByteOrderMark = "\xEF\xBB\xBF";

/// Removes the first character of \p Text, which must not be empty: a UTF-8
/// sequence, or else one byte.
llvm::StringRef takeCharacter(llvm::StringRef &Text);

/// \p Text as valid UTF-8 that cannot control a terminal. Other bytes become
/// `<FF>`, and control and formatting characters `<U+001B>`, but for the ASCII
/// ones in \p Keep.
std::string printable(llvm::StringRef Text, llvm::StringRef Keep = "");

/// \p Word as one word of a POSIX shell, quoted only if it needs to be.
std::string shellQuoted(llvm::StringRef Word);

/// Such as "1 file" or "2 files".
std::string counted(size_t Count, llvm::StringRef Noun);

/// \p Path relative to \p WorkingDir if it is under it, and otherwise whole.
llvm::StringRef shortPath(llvm::StringRef Path, llvm::StringRef WorkingDir);

/// Prints a paragraph that fits 80 columns. Its first line starts with
/// \p Lead, and the others are indented as far.
void printWrapped(llvm::raw_ostream &OS, llvm::StringRef Lead,
                  llvm::StringRef Text);

/// Prints bold text, if \p OS has colours enabled.
void printBold(
    llvm::raw_ostream &OS, llvm::StringRef Text,
    llvm::raw_ostream::Colors Colour = llvm::raw_ostream::SAVEDCOLOR);

} // namespace tex2obj

#endif
