#include "tool/scan/ForeignText.h"
#include "tool/inputs/FileKinds.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Regex.h"
#include <array>

namespace tex2obj {
namespace {

using llvm::StringRef;

bool isWordCharacter(char Character) {
  return llvm::isAlnum(Character) || Character == '_';
}

/// The text of group \p Group in the first match; null if there is none.
StringRef firstMatch(const llvm::Regex &Pattern, StringRef Text,
                     unsigned Group) {
  llvm::SmallVector<StringRef> Match;
  return Pattern.match(Text, &Match) ? Match[Group] : StringRef();
}

StringRef withoutComment(StringRef Line, OtherSource::Category Kind) {
  if (Kind == OtherSource::Fortran)
    return Line.split('!').first;
  const StringRef Start = Line.ltrim();
  const bool IsComment =
      Start.starts_with("/*") || Start.starts_with("* ") ||
      (Kind == OtherSource::Script &&
       (Start.starts_with("% ") || Start.starts_with("-- ") ||
        (Start.starts_with("#") && !Start.contains("define") &&
         !Start.contains("include"))));
  return IsComment || Start.starts_with("//") ? "" : Line;
}

} // namespace

size_t findReferenceDeclaration(StringRef Text) {
  // A name may be a format's field, or be added between two literals.
  static const llvm::Regex Declaration(
      "(^|[^[:alnum:]_]|\\\\[nt])((texture|surface) *<("
      "[^<>;]+> *[[:alpha:]_][[:alnum:]_]* *[;,(]|"
      "[^<>;]+> *[[:alnum:]_]*[%{$@\"'][^<>;]*;|"
      "[\"']( *[+.,].*)?$))");
  if (!Text.contains('<') ||
      (!Text.contains("texture") && !Text.contains("surface")))
    return StringRef::npos;
  const StringRef Word = firstMatch(Declaration, Text, 2);
  return Word.empty() ? StringRef::npos : Word.begin() - Text.begin();
}

std::vector<std::string> quotedFileNames(StringRef Text) {
  std::vector<std::string> FileNames;
  const auto IsInName = [](char Character) {
    return isWordCharacter(Character) || Character == '.' || Character == '-';
  };
  for (StringRef Rest = Text; !(Rest = Rest.drop_until(IsInName)).empty();) {
    StringRef Name = Rest.take_while(IsInName);
    Rest = Rest.drop_front(Name.size());
    if (!Rest.starts_with("\"") && !Rest.starts_with("'") &&
        !Rest.starts_with("\\\""))
      continue;
    if (isSourceOrHeader(Name))
      FileNames.push_back(Name.str());
    else if (Name.consume_back(".ptx") || Name.consume_back(".cubin") ||
             Name.consume_back(".fatbin"))
      FileNames.push_back(Name.str() + ".cu");
  }
  return FileNames;
}

bool mayCompileSource(StringRef Text) {
  return llvm::any_of(
      std::initializer_list<StringRef>{"nvrtc", "jitify", "cuModule",
                                       "cuLibraryLoad", "cuLink", "\"nvcc",
                                       "/nvcc", "pycuda", "cupy"},
      [&](StringRef Word) { return Text.contains(Word); });
}

ForeignText::ForeignText(OtherSource Source, std::string Text)
    : Source(std::move(Source)), Text(std::move(Text)) {
  const StringRef All = this->Text;
  unsigned Number = 0;
  for (const StringRef Line : llvm::split(All, '\n'))
    readLine(Line.rtrim('\r'), ++Number);
  if (this->Source.Kind != OtherSource::Script)
    return;
  const bool Loads = llvm::any_of(
      std::initializer_list<StringRef>{
          "SourceModule", "module_from_", "RawModule", "RawKernel",
          "cuModuleLoad", "cuModuleGetFunction", "CUDAKernel", "CudaKernel",
          "LoadKernel", "KernelLauncher", "CuModule"},
      [&](StringRef Word) { return All.contains(Word); });
  IsLoader = Loads || !Findings.empty();
  MayCompile = Loads || mayCompileSource(All) ||
               llvm::any_of(Findings, [](const Diagnostic &Finding) {
                 return Finding.Id == Code::DriverApi;
               });
  if (IsLoader)
    FileNames = quotedFileNames(All);
}

void ForeignText::readModule(StringRef Line, unsigned Number) {
  static const llvm::Regex Made(
      "(([[:alnum:]_.]+) *= "
      "*)?([[:alnum:]_.]*(SourceModule|module_from_(file|buffer))) *\\(");
  llvm::SmallVector<StringRef> Match;
  if (!Made.match(Line, &Match) || Line.ltrim().starts_with("def ") ||
      Line.ltrim().starts_with("class "))
    return;
  const std::string Step = Match[2].empty()
                               ? "wrap this call in `tex2obj.Module(...)`"
                               : ("after this statement, write `" + Match[2] +
                                  " = tex2obj.Module(" + Match[2] + ")`")
                                     .str();
  Modules.push_back(
      {{Source.Path, Number,
        static_cast<unsigned>(Match[3].data() - Line.data() + 1), Line.str()},
       Code::HostChange,
       "add `import tex2obj`, and " + Step});
}

void ForeignText::readLine(StringRef Line, unsigned Number) {
  static const llvm::Regex Include("# *include *(\\\\*\"|<)([^\"<>\\\\]+)"),
      // PyCUDA, CuPy, JCuda, cuda-python and ManagedCuda.
      Lookup("((get_(tex|surf)_?ref|(cuM|m)oduleGet(Tex|Surf)Ref(erence)?|"
             "new CudaTexture(Array|Linear|Mipmapped)[[:alnum:]]*|"
             "new CudaSurface) *(<[^<>]*>)? *\\()"),
      PlainName("^\\(([^\"'()]*[, ])?[bu]?[\"'][[:alnum:]_]+[\"'] *[,)]"),
      HostCall("(cuda(Bind|Unbind)(Texture|Surface)[[:alnum:]]*|"
               "cu(Tex|Surf)RefSet[[:alnum:]]+) *\\("),
      Attribute("^[^'\"]*, *(texture) *(,[^'\"]*)?::|"
                "attributes *\\( *texture *\\)",
                llvm::Regex::IgnoreCase);
  const StringRef Live = withoutComment(Line, Source.Kind);
  const auto Report = [&](const char *At, Code Id, std::string Message) {
    Findings.push_back(
        {{Source.Path, Number, static_cast<unsigned>(At - Line.data() + 1),
          Line.str()},
         Id,
         std::move(Message)});
  };
  if (Source.Kind == OtherSource::Fortran) {
    if (Live.contains_insensitive("texture") && Attribute.match(Live))
      Report(Live.data() + Live.find_insensitive("texture"),
             Code::OtherLanguage,
             "this is a texture reference in CUDA Fortran, which tex2obj "
             "does not migrate");
    return;
  }
  for (StringRef Rest = Live; Rest.contains("include");) {
    const StringRef Name = firstMatch(Include, Rest, 2);
    if (Name.empty())
      break;
    Includes.push_back(Name.str());
    Rest = Rest.substr(Name.end() - Rest.begin());
  }
  if (Live.contains("SourceModule") || Live.contains("module_from_"))
    readModule(Line, Number);
  if (!Live.contains_insensitive("tex") && !Live.contains_insensitive("surf"))
    return;
  const bool IsTemplate = Source.Kind == OtherSource::Template;
  if (const size_t At = findReferenceDeclaration(Live); At != StringRef::npos) {
    DeclaresReference = true;
    Report(Live.data() + At,
           IsTemplate ? Code::OtherLanguage : Code::SourceInString,
           IsTemplate ? "this template declares a reference"
                      : "this string declares a reference");
  } else if (const StringRef Call = firstMatch(Lookup, Live, 1);
             !Call.empty() && !Live.ltrim().starts_with("def ")) {
    ComputesLookup |=
        !PlainName.match(Live.substr(Call.end() - 1 - Live.begin()));
    Report(Call.data(), Code::DriverApi,
           "'" + Call.rtrim("( ").str() + "' finds a reference by name");
  } else if (const StringRef Name = firstMatch(HostCall, Live, 1);
             !Name.empty() && Findings.empty()) {
    Report(Name.data(), IsTemplate ? Code::OtherLanguage : Code::DriverApi,
           "'" + Name.str() + "' uses a reference that tex2obj cannot follow");
  }
}

bool ForeignText::mentions(StringRef Word) const {
  for (size_t At = Text.find(Word); At != std::string::npos;
       At = Text.find(Word, At + 1))
    if ((At == 0 || !isWordCharacter(Text[At - 1])) &&
        !isWordCharacter(Text[At + Word.size()]))
      return true;
  return false;
}

bool ForeignText::quotes(StringRef Word) const {
  return llvm::any_of(std::array{"'", "\"", "\\\""}, [&](const char *Quote) {
    return StringRef(Text).contains((Quote + Word + Quote).str());
  });
}

} // namespace tex2obj
