// struct Half : thrust::unary_function<float, float> {  ->  struct Half {
//
// The base had only typedefs. The class gets those that the project names.

#include "rules/RemovedApis.h"
#include "llvm/ADT/StringExtras.h"

namespace tex2obj {
namespace {

using llvm::ArrayRef;
using llvm::StringRef;

/// Of the `<...>` at \p At, which then is the index after it.
std::vector<std::string> takeTemplateArguments(const SourceFile &File,
                                               size_t &At) {
  const ArrayRef<RawToken> Tokens = File.tokens();
  std::vector<std::string> Arguments;
  uint32_t Begin = Tokens[At].end();
  for (int Depth = 0, Parentheses = Tokens[At].Depth; At < Tokens.size();) {
    const RawToken &Token = Tokens[At++];
    if (Token.Depth > Parentheses || Token.Kind != RawToken::Other)
      continue;
    Depth += static_cast<int>(Token.Text.count('<') - Token.Text.count('>'));
    if (Depth <= 0 || (Depth == 1 && Token == ",")) {
      Arguments.push_back(
          StringRef(File.Text).slice(Begin, Token.end() - 1).trim().str());
      Begin = Token.end();
    }
    if (Depth <= 0)
      break;
  }
  return Arguments;
}

bool isNamedAnywhere(const SourceTree &Tree, StringRef Typedef) {
  for (FileId Id = 0; Id < Tree.size(); ++Id)
    // Older Thrust takes an iterator's value type from its functor's typedef.
    if (Tree[Id].mentions(Typedef) ||
        (Typedef == "result_type" &&
         (Tree[Id].mentions("transform_iterator") ||
          Tree[Id].mentions("make_transform_iterator"))))
      return true;
  return false;
}

/// \p Body starts at the class's brace.
bool declaresItself(ArrayRef<RawToken> Body, StringRef Typedef) {
  int Depth = 0;
  for (const auto &[Token, Next] : llvm::zip(Body, Body.drop_front())) {
    Depth += (Token == "{") - (Token == "}");
    if (Depth == 0)
      break;
    if (Depth == 1 && Token == Typedef && (Next == ";" || Next == "="))
      return true;
  }
  return false;
}

bool startsWithClass(ArrayRef<RawToken> Tokens, size_t Base) {
  while (Base > 0 && Tokens[Base] != "struct" && Tokens[Base] != "class")
    --Base;
  return Tokens[Base] == "class";
}

} // namespace

bool dropFunctorBase(EditSet &Edits, const RemovalCandidate &Base) {
  const SourceFile &File = Edits.Tree[Base.Name.Begin.File];
  const ArrayRef<RawToken> Tokens = File.tokens();
  size_t First = File.tokenAt(Base.Name.Begin.Offset), Past = First + 1;
  if (Tokens[Past] != "<")
    return false;
  const std::vector<std::string> Types = takeTemplateArguments(File, Past);
  while (First > 1 &&
         llvm::is_contained({"thrust", "::", "public", "private", "protected"},
                            Tokens[First - 1].Text))
    --First;
  const auto Names = llvm::to_vector(llvm::split(Base.Row->Replacement, ", "));
  const auto *Brace =
      llvm::find_if(Tokens.drop_front(Past), [](const RawToken &Token) {
        return Token == "{" || Token == ";" || Token == "(";
      });
  if (First < 2 || Brace == Tokens.end() || *Brace != "{" ||
      Types.size() != Names.size() ||
      !llvm::is_contained({":", ","}, Tokens[First - 1].Text) ||
      !llvm::is_contained({"{", ","}, Tokens[Past].Text) ||
      File.Directives.hasBranchBetween(Tokens[First - 1].Offset, Brace->Offset))
    return false;
  const Owner Fix = Owner::fixAt(Base.Name.Begin);
  const bool TakesCommaAfter = Tokens[Past] == ",";
  Edits.add({Span::between({File.Id, TakesCommaAfter ? Tokens[First].Offset
                                                     : Tokens[First - 2].end()},
                           {File.Id, TakesCommaAfter ? Tokens[Past + 1].Offset
                                                     : Tokens[Past - 1].end()}),
             ""},
            Fix);
  std::vector<std::string> Lines;
  for (const auto &[Type, Name] : llvm::zip(Types, Names))
    if (isNamedAnywhere(Edits.Tree, Name) &&
        !declaresItself({Brace, Tokens.end()}, Name))
      Lines.push_back(File.style().Indent + "typedef " + Type + " " +
                      Name.str() + ";");
  if (!Lines.empty() && startsWithClass(Tokens, First)) {
    Lines.insert(Lines.begin(), "public:");
    if (Brace + 1 == Tokens.end() || Brace[1] != "public")
      Lines.emplace_back("private:");
  }
  if (!Lines.empty())
    Edits.add(linesAfter(Edits.Tree, spanOf(File.Id, *Brace), Lines), Fix);
  return true;
}

} // namespace tex2obj
