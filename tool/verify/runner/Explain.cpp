#include "tool/verify/runner/Explain.h"
#include "llvm/Support/FormatVariadic.h"
#include <cmath>

using namespace llvm;

namespace tex2obj::verifier {

static Finding atStep(const Round &Runs, unsigned Process,
                      const RegionView &Original, StringRef Kind) {
  const Step &During = Original.During;
  return {
      Outcome::Different, Kind,
      "memory differs after " +
          Runs.Original.describe(Process, During.First, During.Last),
      json::Object{
          {"process", Process + 1},
          {"launch", During.Last},
          {"kernel", jsonText(Original.Process.kernelOf(During.Last).Name)}}};
}

Finding explainValues(const Round &Runs, unsigned Process,
                      const RegionView &Original, const RegionView &Candidate,
                      Typing Values, const ValueDifferences &Found,
                      bool IsPartial) {
  const Region &Memory = *Original.Memory;
  Element Type = Values.Type;
  Finding Result = atStep(Runs, Process, Original, "memory");
  raw_string_ostream Out(Result.Message);
  Out << formatv("\n{0}: {1}{2} of {3} {4} values{5}, largest error {6}",
                 Memory.describe(), IsPartial ? "at least " : "", Found.Count,
                 divideCeil(Memory.Bytes, Type.Bytes), Type.name(),
                 Values.IsGuess ? " (type guessed)" : "",
                 rounded(Found.LargestError));
  Out << "\nfirst at byte " << Found.Offset;
  if (Memory.RowBytes)
    Out << formatv(" (row {0}, value {1})", Found.Offset / Memory.RowBytes,
                   Found.Offset % Memory.RowBytes / Type.Bytes);
  else
    Out << formatv(" (value {0})", Found.Offset / Type.Bytes);
  Out << formatv(": original {0}, migrated {1}", Type.print(Found.Left),
                 Type.print(Found.Right));
  for (const std::string &Sampler : Original.During.Samplers)
    Out << "\noriginal " << Sampler;
  for (const std::string &Sampler : Candidate.During.Samplers)
    Out << "\nmigrated " << Sampler;

  json::Object &Facts = Result.Facts;
  Facts["region"] = jsonText(Memory.Name);
  Facts["offset"] = Found.Offset;
  Facts["count"] = Found.Count;
  Facts["countIsPartial"] = IsPartial;
  Facts["type"] = Type.name();
  Facts["typeIsGuess"] = Values.IsGuess;
  Facts["original"] = Type.print(Found.Left);
  Facts["migrated"] = Type.print(Found.Right);
  // JSON has no infinity.
  Facts["largestError"] = std::isfinite(Found.LargestError)
                              ? json::Value(Found.LargestError)
                              : json::Value(nullptr);
  Facts["originalSamplers"] =
      json::Array(map_range(Original.During.Samplers, jsonText));
  Facts["migratedSamplers"] =
      json::Array(map_range(Candidate.During.Samplers, jsonText));
  return Result;
}

Finding explainShape(const Round &Runs, unsigned Process,
                     const RegionView &Original, const RegionView &Candidate) {
  auto Describe = [](const RegionView &View) {
    return View.Memory ? View.Memory->describe() : "no such memory";
  };
  Finding Result = atStep(Runs, Process, Original, "allocation");
  Result.Message += formatv("\noriginal: {0}\nmigrated: {1}",
                            Describe(Original), Describe(Candidate));
  return Result;
}

Finding explainSequence(const Round &Runs, LaunchId Launch,
                        const Trace &Original, const Trace &Candidate) {
  auto Describe = [Number = Launch.Number](const Trace &Process) {
    if (Number > Process.Launches.size())
      return std::string("no further launch");
    return Process.kernelOf(Number).Name +
           (Process.Launches[Number - 1].Started ? "" : ", failed to start");
  };
  return {Outcome::Different, "launches",
          formatv("the launches differ from {0} on\noriginal: {1}\n"
                  "migrated: {2}",
                  Runs.Original.describe(Launch.Process, Launch.Number,
                                         Launch.Number),
                  Describe(Original), Describe(Candidate)),
          json::Object{{"process", Launch.Process + 1},
                       {"launch", Launch.Number},
                       {"original", jsonText(Describe(Original))},
                       {"migrated", jsonText(Describe(Candidate))}}};
}

} // namespace tex2obj::verifier
