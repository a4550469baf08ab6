#include "tool/parse/ErrorCollector.h"
#include "clang/AST/Decl.h"
#include "clang/Basic/DiagnosticAST.h"
#include "clang/Basic/DiagnosticLex.h"
#include "clang/Basic/DiagnosticSema.h"
#include "clang/Basic/SourceManager.h"

namespace tex2obj {

using namespace clang;

namespace {

/// One fault takes several numbers, by its context and by how many overloads
/// there are.
unsigned familyOf(unsigned Id) {
  if (llvm::is_contained({diag::err_undeclared_use, diag::err_unknown_typename,
                          diag::err_no_template,
                          diag::err_typename_nested_not_found,
                          diag::err_no_member, diag::err_no_member_template,
                          diag::err_expected_class_or_namespace},
                         Id))
    return diag::err_undeclared_var_use;
  if (llvm::is_contained({diag::err_ovl_no_viable_member_function_in_call,
                          diag::err_ovl_no_viable_function_in_init,
                          diag::err_typecheck_call_too_few_args,
                          diag::err_typecheck_call_too_few_args_one,
                          diag::err_typecheck_call_too_few_args_at_least,
                          diag::err_typecheck_call_too_few_args_at_least_one,
                          diag::err_typecheck_call_too_many_args,
                          diag::err_typecheck_call_too_many_args_one,
                          diag::err_typecheck_call_too_many_args_at_most,
                          diag::err_typecheck_call_too_many_args_at_most_one,
                          diag::err_init_conversion_failed},
                         Id))
    return diag::err_ovl_no_viable_function_in_call;
  return Id;
}

std::string subjectOf(const clang::Diagnostic &Info) {
  for (unsigned Index = 0; Index < Info.getNumArgs(); ++Index)
    switch (Info.getArgKind(Index)) {
    case DiagnosticsEngine::ak_identifierinfo:
      if (const IdentifierInfo *Name = Info.getArgIdentifier(Index))
        return Name->getName().str();
      break;
    case DiagnosticsEngine::ak_declarationname:
      return DeclarationName::getFromOpaqueInteger(Info.getRawArg(Index))
          .getAsString();
    case DiagnosticsEngine::ak_nameddecl:
      // NOLINTNEXTLINE(performance-no-int-to-ptr): as Clang stores it.
      return reinterpret_cast<const NamedDecl *>(Info.getRawArg(Index))
          ->getNameAsString();
    default:
      break;
    }
  return "";
}

} // namespace

void ErrorCollector::HandleDiagnostic(DiagnosticsEngine::Level Level,
                                      const clang::Diagnostic &Info) {
  if (!Tokens || Info.getLocation().isInvalid())
    return;
  const SourceManager &Sources = Info.getSourceManager();
  const Site Where = Tokens->siteOf(Sources.getFileLoc(Info.getLocation()));
  if (Level < DiagnosticsEngine::Error) {
    if (!LastWasClash || Where.valid())
      return;
    BlamesLibrary = true;
    if (ClashingFile == NoFile)
      ClashingFile = LastError.File;
    return;
  }
  LastError = Where;
  LastWasClash = llvm::is_contained(
      {diag::err_ambiguous_reference, diag::err_redefinition,
       diag::err_redefinition_different_kind, diag::err_ovl_ambiguous_call,
       diag::err_redefinition_different_type,
       diag::err_redefinition_different_typedef},
      Info.getID());
  // nvcc's inline assembly is laxer, and a bad statement of it hides no call.
  if (!Where.valid() || Info.getID() == diag::err_asm_invalid_escape)
    return;
  SmallString<128> Message;
  Info.FormatDiagnostic(Message);
  Facts.Errors.push_back(
      {Where, Message.str().str(), familyOf(Info.getID()), subjectOf(Info),
       familyOf(Info.getID()) == diag::err_undeclared_var_use,
       llvm::is_contained({diag::err_pp_file_not_found,
                           diag::err_pp_file_not_found_typo_not_fatal},
                          Info.getID())});
  Locations.push_back(Info.getLocation());
}

} // namespace tex2obj
