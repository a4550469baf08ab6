#include "tool/verify/common/Settings.h"
#include "tool/verify/common/Element.h"
#include "tool/verify/common/Records.h"
#include "llvm/Support/Regex.h"
#include <bit>
#include <cmath>

using namespace llvm;

namespace tex2obj::verifier {

StringRef folderOf(Side Build) {
  constexpr StringRef Names[] = {"original", "migrated", "current"};
  return Names[static_cast<int>(Build)];
}

Error Settings::set(StringRef Name, StringRef Value) {
  bool Malformed = false;
  if (Name == "run")
    RunCommand = Value;
  else if (Name == "ignore")
    Ignore.emplace_back(Value);
  else if (Name == "legacy-cuda")
    LegacyToolkit = Value;
  else if (Name == "tolerance")
    Malformed = Value.getAsDouble(Tolerance);
  else if (Name == "timeout")
    Malformed = Value.getAsInteger(10, TimeoutSeconds);
  else if (Name == "every")
    Malformed = Value.getAsInteger(10, Every);
  else if (Name == "format") {
    Json = Value == "json";
    Malformed = !Json && Value != "text";
  } else
    return createStringError("unknown option '--" + Name + "'");
  if (Malformed)
    return createStringError("'" + Value + "' is not a value for --" + Name);
  return Error::success();
}

Error Settings::check() const {
  if (!std::isfinite(Tolerance) || Tolerance < 0 || Tolerance >= 1)
    return createStringError("--tolerance must be at least 0 and below 1");
  if (TimeoutSeconds == 0 || TimeoutSeconds > UINT32_MAX)
    return createStringError("--timeout must be from 1 to 4294967295 seconds");
  for (const std::string &Pattern : Ignore)
    if (std::string Why; !Regex(Pattern).isValid(Why))
      return createStringError("--ignore '" + Pattern + "': " + Why);
  return Error::success();
}

void Settings::write(raw_ostream &Out) const {
  writeRecord(Out, "migration", IsPort, AcrossToolkits, ReferencesLeft);
  for (const LineSites *Sites : {&OriginalLines, &MigratedLines})
    for (const auto &[Number, Hashes] : *Sites)
      for (uint64_t Hash : Hashes)
        writeRecord(Out, "line", Sites == &MigratedLines, Number, Hash);
  writeRecord(Out, "current", CurrentToolkit, WhyNoCurrent, LegacyToolkit);
  writeRecord(Out, "option", "run", RunCommand);
  for (const std::string &Pattern : Ignore)
    writeRecord(Out, "option", "ignore", Pattern);
  writeRecord(
      Out, "option", "tolerance",
      Element{Element::Float, 8}.print(std::bit_cast<uint64_t>(Tolerance)));
  writeRecord(Out, "option", "timeout", TimeoutSeconds);
  writeRecord(Out, "option", "every", Every);
  writeRecord(Out, "option", "format", Json ? "json" : "text");
}

Expected<Settings> Settings::parse(MemoryBufferRef Text) {
  Settings Result;
  auto Accept = [&](Record &Line) {
    if (Line.keyword() == "migration")
      return Line.read(Result.IsPort, Result.AcrossToolkits,
                       Result.ReferencesLeft);
    if (Line.keyword() == "line") {
      bool IsMigrated = false;
      uint64_t Number = 0, Hash = 0;
      bool IsWhole = Line.read(IsMigrated, Number, Hash);
      (IsMigrated ? Result.MigratedLines : Result.OriginalLines)[Number].insert(
          Hash);
      return IsWhole;
    }
    if (Line.keyword() == "current")
      return Line.read(Result.CurrentToolkit, Result.WhyNoCurrent,
                       Result.LegacyToolkit);
    std::string Name, Value;
    return Line.keyword() == "option" && Line.read(Name, Value) &&
           !errorToBool(Result.set(Name, Value));
  };
  if (Error Failure = readRecords(Text, Accept))
    return Failure;
  return Result;
}

} // namespace tex2obj::verifier
