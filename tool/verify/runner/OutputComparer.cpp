#include "tool/verify/runner/OutputComparer.h"
#include "tool/verify/common/Folders.h"
#include "tool/verify/common/Records.h"
#include "tool/verify/runner/Numbers.h"
#include "tool/verify/runner/Rounding.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/Regex.h"
#include <set>

using namespace llvm;

namespace tex2obj::verifier {
namespace {

/// None past the end, or for a file that is not there.
using Line = std::optional<StringRef>;

bool isBinary(StringRef Bytes) {
  return any_of(Bytes.take_front(8 << 10), [](char Byte) {
    return isASCII(Byte) && !isPrint(Byte) && !isSpace(Byte) &&
           !StringRef("\a\b\x1b").contains(Byte);
  });
}

/// One run's version of a file, line by line. A binary file is one line.
struct Cursor {
  std::unique_ptr<MemoryBuffer> File;
  StringRef Rest;
  uint64_t Number = 0;

  Line next(bool AsOne, ArrayRef<Regex> Ignore) {
    if (AsOne)
      return File && Number++ == 0 ? Line(Rest) : std::nullopt;
    while (!Rest.empty()) {
      ++Number;
      StringRef Whole =
          Rest.take_front(std::min(Rest.find('\n'), Rest.size() - 1) + 1);
      Rest = Rest.substr(Whole.size());
      if (none_of(Ignore, [&](const Regex &Pattern) {
            return Pattern.match(Whole.rtrim("\r\n"));
          }))
        return Whole;
    }
    return std::nullopt;
  }
};

std::string quote(Line Text, size_t From) {
  constexpr size_t Width = 160;
  if (!Text)
    return "(nothing)";
  size_t Start = From < Width ? 0 : From - Width / 2;
  StringRef Whole = Text->rtrim('\n'), Shown = Whole.substr(Start, Width);
  return formatv("{0}{1}{2}", Start ? "..." : "", Shown,
                 Start + Shown.size() < Whole.size() ? "..." : "");
}

Finding explainLine(StringRef Title, bool IsBinary, uint64_t Number,
                    Line Original, Line Candidate) {
  StringRef A = Original.value_or(""), B = Candidate.value_or("");
  size_t Offset = std::ranges::mismatch(A, B).in1 - A.begin();
  Finding Result{Outcome::Different, "output", "",
                 json::Object{{"where", jsonText(Title)}}};
  if (IsBinary && (!Original || !Candidate)) {
    Result.Message = formatv("only the {0} program wrote {1}",
                             Original ? "original" : "migrated", Title);
  } else if (IsBinary) {
    Result.Message =
        formatv("{0} differs from byte {1} on (original {2} bytes, migrated "
                "{3})",
                Title, Offset, A.size(), B.size());
    Result.Facts["offset"] = Offset;
  } else {
    Result.Message =
        formatv("{0} differs at line {1}\noriginal: {2}\nmigrated: {3}", Title,
                Number, quote(Original, Offset), quote(Candidate, Offset));
    Result.Facts["line"] = Number;
    Result.Facts["original"] = jsonText(quote(Original, Offset));
    Result.Facts["migrated"] = jsonText(quote(Candidate, Offset));
  }
  return Result;
}

/// The lines of one file that differ for a reason other than a wrong result.
class Excuses {
public:
  Excuses(const Settings &How, bool MayRound) : How(How), MayRound(MayRound) {}

  bool cover(uint64_t Number, Line Original, Line Candidate) {
    if (!Original || !Candidate)
      return false;
    if (differInLineNumbers(*Original, *Candidate, How)) {
      ++LineNumbers;
      return true;
    }
    double Size = relativeDifference(*Original, *Candidate);
    if (How.Tolerance > 0 && Size <= How.Tolerance) {
      ++Tolerated;
      return true;
    }
    if (!MayRound || Size > AtomicRounding)
      return false;
    FirstRounded = FirstRounded ? FirstRounded : Number;
    LargestRounded = std::max(LargestRounded, Size);
    return true;
  }

  void report(StringRef Title, std::vector<Finding> &Findings) const {
    auto Add = [&](Outcome Effect, StringRef Kind, const std::string &What) {
      Findings.push_back({Effect, Kind, (Title + " differs " + What).str(),
                          json::Object{{"where", jsonText(Title)}}});
    };
    if (LineNumbers)
      Add(Outcome::Equivalent, "line-numbers",
          "by the source's line numbers in " + counted(LineNumbers, "line"));
    if (Tolerated)
      Add(Outcome::Equivalent, "tolerated-output",
          "within the tolerance in " + counted(Tolerated, "line"));
    if (!FirstRounded)
      return;
    double Tolerance = toleranceFor(std::max(LargestRounded, 1e-7));
    Add(Outcome::Inconclusive, "rounding",
        formatv("by the size of a rounding error, first at line {0}\n"
                "--tolerance {1} would pass it",
                FirstRounded, rounded(Tolerance)));
    Findings.back().Facts["tolerance"] = Tolerance;
  }

private:
  const Settings &How;
  bool MayRound;
  uint64_t LineNumbers = 0, Tolerated = 0, FirstRounded = 0;
  double LargestRounded = 0;
};

/// The first \p OriginalCount of \p Runs are the originals.
void compareFile(StringRef Title, MutableArrayRef<Cursor> Runs,
                 size_t OriginalCount, ArrayRef<Regex> Ignore, Excuses Excused,
                 std::vector<Finding> &Findings) {
  bool AsOne = any_of(Runs, [](const Cursor &Each) {
    return !Each.File || isBinary(Each.Rest);
  });
  std::optional<Finding> Difference;
  bool DiffersAfterVarying = false;
  uint64_t VaryingCount = 0, FirstVarying = 0;
  for (;;) {
    SmallVector<Line> Lines;
    for (Cursor &Each : Runs)
      Lines.push_back(Each.next(AsOne, Ignore));
    auto Originals = ArrayRef(Lines).take_front(OriginalCount);
    auto Candidates = ArrayRef(Lines).drop_front(OriginalCount);
    size_t Ended = count(Originals, std::nullopt);
    if (all_equal(Lines) && Ended)
      break;
    if (all_equal(Lines))
      continue;
    bool Differs = all_equal(Originals)
                       ? !is_contained(Candidates, Originals.front())
                       : !Ended && all_equal(Candidates) && !Candidates.front();
    uint64_t Number = Runs.front().Number + !Lines.front();
    if (!Differs && VaryingCount++ == 0)
      FirstVarying = Number;
    if (Differs && !Difference &&
        (AsOne ||
         !Excused.cover(Number, Originals.front(), Candidates.front()))) {
      Difference = explainLine(Title, AsOne, Number, Originals.front(),
                               Candidates.front());
      DiffersAfterVarying = VaryingCount != 0;
    }
    // Originals of different lengths are out of step from where they vary.
    if (Ended && Ended < OriginalCount) {
      if (DiffersAfterVarying)
        Difference.reset();
      break;
    }
  }

  if (Difference)
    Findings.push_back(std::move(*Difference));
  Excused.report(Title, Findings);
  if (VaryingCount)
    Findings.push_back(
        {Outcome::Equivalent, "nondeterministic-output",
         AsOne
             ? formatv("{0} varies by itself and was not compared", Title).str()
             : formatv("{0} varies by itself in {1}, from line {2} on; those "
                       "were not compared",
                       Title, counted(VaryingCount, "line"), FirstVarying)
                   .str(),
         json::Object{{"where", jsonText(Title)}, {"count", VaryingCount}}});
}

} // namespace

Expected<std::vector<Finding>> compareOutput(ArrayRef<std::string> Originals,
                                             ArrayRef<std::string> Candidates,
                                             const Settings &How,
                                             bool MayRound) {
  std::vector<std::string> Folders = Originals;
  append_range(Folders, Candidates);
  std::vector<std::pair<std::string, std::string>> Files = {
      {"stdout", "standard output"}, {"stderr", "standard error"}};
  std::set<std::string> Written;
  for (const std::string &Folder : Folders)
    if (Error Failure = forEachFile(Folder + "/files", [&](StringRef Name) {
          Written.emplace(Name);
          return Error::success();
        }))
      return Failure;
  for (const std::string &Name : Written)
    Files.emplace_back("files/" + Name, "the file " + Name);

  std::vector<Regex> Patterns(How.Ignore.begin(), How.Ignore.end());
  std::vector<Finding> Findings;
  for (const auto &[Name, Title] : Files) {
    std::vector<Cursor> Runs(Folders.size());
    for (auto [Folder, Run] : zip(Folders, Runs)) {
      if (!sys::fs::is_regular_file(Folder + "/" + Name))
        continue;
      if (Error Failure = mapFile(Folder + "/" + Name).moveInto(Run.File))
        return Failure;
      Run.Rest = Run.File->getBuffer();
    }
    compareFile(Title, Runs, Originals.size(), Patterns, {How, MayRound},
                Findings);
  }
  return Findings;
}

} // namespace tex2obj::verifier
