// What text that no parse can follow says of references: a script, a template,
// CUDA Fortran, or the strings of a C++ file. It is searched line by line.

#ifndef TEX2OBJ_SCAN_FOREIGNTEXT_H
#define TEX2OBJ_SCAN_FOREIGNTEXT_H

#include "tool/inputs/Project.h"
#include "tool/model/Diagnostic.h"

namespace tex2obj {

/// Where \p Text first has the likes of `texture<float> table;`, perhaps with
/// blanks to be filled in; npos if nowhere.
size_t findReferenceDeclaration(llvm::StringRef Text);

/// The C++ files whose names end a string in \p Text. Compiled code, such as
/// "blur.ptx", stands for its source.
std::vector<std::string> quotedFileNames(llvm::StringRef Text);

/// Whether \p Text names a way to compile or load device code at run time.
bool mayCompileSource(llvm::StringRef Text);

class ForeignText {
public:
  ForeignText(OtherSource Source, std::string Text);

  OtherSource Source;
  /// Its declarations and lookups of references.
  std::vector<Diagnostic> Findings;
  /// Where PyCUDA makes a module, each with what to write there.
  std::vector<Diagnostic> Modules;
  bool DeclaresReference = false;
  /// It asks the driver for a reference whose name is no plain literal.
  bool ComputesLookup = false;
  /// It can compile or load device code at run time.
  bool MayCompile = false;
  /// It loads kernels by name.
  bool IsLoader = false;
  /// What its #includes name, and what else it calls by a C++ file's name.
  std::vector<std::string> Includes, FileNames;

  /// Whether \p Word stands in it, and not as part of a longer one.
  bool mentions(llvm::StringRef Word) const;
  /// Whether a string literal holds just \p Word.
  bool quotes(llvm::StringRef Word) const;

private:
  void readLine(llvm::StringRef Line, unsigned Number);
  void readModule(llvm::StringRef Line, unsigned Number);

  std::string Text;
};

} // namespace tex2obj

#endif
