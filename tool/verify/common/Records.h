// Writes and reads the lines of the files that pass between processes.

#ifndef TEX2OBJ_VERIFY_COMMON_RECORDS_H
#define TEX2OBJ_VERIFY_COMMON_RECORDS_H

#include "llvm/ADT/STLFunctionalExtras.h"
#include "llvm/Support/Error.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/raw_ostream.h"

/// The text format of traces, plans and settings: on each line a keyword, then
/// fields separated by spaces. Any bytes can stand in a field, escaped as %XX.
namespace tex2obj::verifier {

void writeField(llvm::raw_ostream &Out, llvm::StringRef Text);
void writeField(llvm::raw_ostream &Out, uint64_t Number);

template <typename... Field>
void writeRecord(llvm::raw_ostream &Out, llvm::StringRef Keyword,
                 const Field &...Fields) {
  Out << Keyword;
  (writeField(Out, Fields), ...);
  Out << '\n';
}

class Record {
public:
  explicit Record(llvm::StringRef Line);

  llvm::StringRef keyword() const { return Keyword; }

  /// Whether the line holds exactly such fields.
  template <typename... Field> bool read(Field &...Fields) {
    return (readField(Fields) && ...) && Rest.empty();
  }

private:
  bool readField(std::string &Text);
  template <typename Integer> bool readField(Integer &Number) {
    return Rest.consume_front(" ") && !Rest.consumeInteger(10, Number);
  }

  llvm::StringRef Keyword, Rest;
};

/// Hands each whole line to \p Accept, which returns whether it made sense. A
/// killed writer's last, unfinished line is left out.
llvm::Error readRecords(llvm::MemoryBufferRef Text,
                        llvm::function_ref<bool(Record &)> Accept);

/// Saves what \p What's `write` prints.
template <typename T>
llvm::Error writeText(llvm::StringRef Path, const T &What) {
  return llvm::writeToOutput(Path, [&](llvm::raw_ostream &Out) {
    What.write(Out);
    return llvm::Error::success();
  });
}

/// Maps a file; an error names it.
llvm::Expected<std::unique_ptr<llvm::MemoryBuffer>>
mapFile(const llvm::Twine &Path);

} // namespace tex2obj::verifier

#endif
