// The passes that turn an indexed AST into facts, one to a file.

#ifndef TEX2OBJ_PARSE_EXTRACTORS_H
#define TEX2OBJ_PARSE_EXTRACTORS_H

#include "tool/parse/BuildMacros.h"
#include "tool/parse/FunctionTable.h"
#include "tool/parse/TextureTable.h"

namespace tex2obj {

struct Extraction {
  const AstIndex &Index;
  ParsedUnit &Unit;
  FunctionTable &Functions;
  const TextureTable &Textures;
  /// Each launch's index in UnitFacts::Calls, with one instantiation of it.
  struct LaunchInstance {
    unsigned Call;
    const clang::FunctionDecl *Kernel, *Launcher;
  };
  std::vector<LaunchInstance> Launches;
  /// Names of functions whose address goes into no pointer of ours.
  IndexSet SettledNames;
  const BuildMacros Macros{Unit, Index.Context.Idents};
};

/// Calls and launches of device code, and what is done with its address.
void extractCalls(Extraction &From);
/// Keeps the parameters of functions whose calls an error could have hidden.
void distrustUnnamedCalls(Extraction &From);
/// Keeps the parameters of functions that a name with no meaning here may be.
void distrustUnresolvedNames(Extraction &From);
/// Ties the functions that one call may reach under different flags.
void tieAlternatives(Extraction &From);
/// Keeps the parameters of functions that code we do not see may override, or
/// whose calls could fall to a library's function.
void freezeForUnseenDeclarations(Extraction &From);
/// How the source spells the textures whose names macros make.
void extractMacroMadeNames(Extraction &From);
/// TokenInfo::HasPlainValue.
void extractSurfaceValues(Extraction &From);
/// What is handed to code that we do not see: references and functors.
void extractEscapes(Extraction &From);
/// The functors and lambdas that can hold their handles.
void extractCapturingCallables(Extraction &From);
/// Which specialization of a template's static texture each launch reads.
void extractMemberHolders(Extraction &From);
/// Makes UnitFacts::Types.
void extractTypeUses(ParsedUnit &Unit);
/// Makes UnitFacts::Mentions, once the functions and textures are known.
void extractMentions(Extraction &From);

/// Adds the mentions in inline PTX.
void extractAssemblyUses(ParsedUnit &Unit);
/// Whether \p Callee does nothing with that argument but ask CUDA about the
/// kernel, as a helper around cudaFuncGetAttributes does.
bool onlyInspects(const Extraction &From, const clang::NamedDecl *Callee,
                  unsigned Position);

/// Keeps the parameters of the function that \p Address names, or of all that a
/// pointer of its type may hold.
void freezeAddressed(Extraction &From, const clang::Expr *Address,
                     TokenIndex Where, llvm::StringRef Reason);
/// Null if the statement around the token has none.
const ParseError *errorInStatementAt(const ParsedUnit &Unit, TokenIndex At);

} // namespace tex2obj

#endif
