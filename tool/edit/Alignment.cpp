#include "tool/edit/Alignment.h"

namespace tex2obj {
namespace {

using llvm::StringRef;

/// By where each change ends: how much longer it makes its line.
using Growth = std::map<uint32_t, int>;

int growthBetween(const Growth &Changes, uint32_t Begin, uint32_t End) {
  int Sum = 0;
  for (auto Each = Changes.lower_bound(Begin);
       Each != Changes.end() && Each->first <= End; ++Each)
    Sum += Each->second;
  return Sum;
}

class Aligner {
public:
  Aligner(const SourceFile &File, std::vector<Edit> &Added)
      : Added(Added), File(File) {}

  void note(const Edit &Change) {
    const uint32_t Begin = Change.Where.Begin.Offset,
                   End = Change.Where.end().Offset;
    if (!Noted.emplace(Change.Where, Change.Text).second)
      return;
    if (End <= File.lineEnd(Begin) && !StringRef(Change.Text).contains('\n')) {
      Changes[End] += static_cast<int>(Change.Text.size()) -
                      static_cast<int>(Change.Where.Length);
      return;
    }
    for (uint32_t Line = File.lineEnd(Begin); Line < End;
         Line = File.lineEnd(File.Text.find('\n', Line) + 1))
      Joined.insert(File.Text.find('\n', Line) + 1);
    Broken.insert(End);
  }

  void run() {
    // A line that is moved joins those still to visit.
    for (auto Each = Changes.begin(); Each != Changes.end();) {
      const uint32_t Begin = File.lineBegin(Each->first),
                     End = File.lineEnd(Each->first);
      alignLists(Begin, End);
      alignBackslash(Begin, End);
      Each = Changes.upper_bound(End);
    }
  }

private:
  /// Adds or takes away spaces before \p At; false if there are too few.
  bool shift(uint32_t At, int By) {
    const StringRef Before = StringRef(File.Text).take_front(At);
    const auto Spare =
        static_cast<int>(Before.size() - Before.rtrim(' ').size());
    if (By > 0)
      Added.push_back({.Where = {{File.Id, At}},
                       .Text = std::string(By, ' '),
                       .Order = Rank::Alignment});
    else if (By < 0 && -By <= Spare)
      Added.push_back({Span::between({File.Id, At + By}, {File.Id, At})});
    return -By <= Spare;
  }

  void alignLists(uint32_t Begin, uint32_t End) {
    const llvm::ArrayRef<RawToken> Tokens = File.tokens();
    std::vector<size_t> Open;
    size_t Next = File.tokenAt(Begin);
    for (; Next < Tokens.size() && Tokens[Next].Offset < End; ++Next)
      if (Tokens[Next] == "(")
        Open.push_back(Next);
      else if (Tokens[Next] == ")" && !Open.empty())
        Open.pop_back();
    for (const size_t Bracket : Open) {
      const auto Break = Broken.upper_bound(Begin);
      if (Bracket + 1 < Next &&
          (Break == Broken.end() || *Break > Tokens[Bracket].Offset))
        alignItems(Bracket, Tokens[Bracket + 1].Offset - Begin,
                   growthBetween(Changes, Begin, Tokens[Bracket].Offset));
    }
  }

  /// Moves the lines of the list at \p Bracket that start in \p Column.
  void alignItems(size_t Bracket, size_t Column, int By) {
    int Depth = 0;
    for (const RawToken &Token : File.tokens().drop_front(Bracket)) {
      Depth += (Token == "(") - (Token == ")");
      if (By == 0 || Depth == 0 || Token == ";")
        break;
      const uint32_t Line = File.lineBegin(Token.Offset);
      if (Token.Offset - Line == Column &&
          File.indentation(Line).size() == Column && !Joined.contains(Line) &&
          Moved.insert(Line).second && shift(Token.Offset, By))
        Changes[Token.Offset] += By;
    }
  }

  void alignBackslash(uint32_t Begin, uint32_t End) {
    const StringRef Line = StringRef(File.Text).slice(Begin, End);
    if (!Line.ends_with("  \\"))
      return;
    const int Spare =
        static_cast<int>(Line.size() - Line.drop_back().rtrim(' ').size()) - 2;
    shift(End - 1, -std::min(Spare, growthBetween(Changes, Begin, End - 1)));
  }

  std::vector<Edit> &Added;
  const SourceFile &File;
  std::set<std::pair<Span, std::string>> Noted;
  Growth Changes;
  /// The ends of edits that add or remove line breaks, and the lines that such
  /// an edit joins to the one before.
  std::set<uint32_t> Broken, Joined;
  std::set<uint32_t> Moved;
};

} // namespace

std::vector<Edit> realign(llvm::ArrayRef<Edit> Edits, const SourceTree &Tree) {
  std::vector<Edit> Added;
  std::map<FileId, Aligner> Files;
  for (const Edit &Change : Edits) {
    const FileId Id = Change.Where.Begin.File;
    Files.try_emplace(Id, Tree[Id], Added).first->second.note(Change);
  }
  for (Aligner &InFile : llvm::make_second_range(Files))
    InFile.run();
  return Added;
}

} // namespace tex2obj
