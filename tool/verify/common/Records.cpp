#include "tool/verify/common/Records.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;

namespace tex2obj::verifier {

/// Thrust's longest symbols are a few kilobytes.
constexpr size_t MaxLineBytes = 1 << 20;

void writeField(raw_ostream &Out, StringRef Text) {
  Out << ' ';
  for (char Byte : Text)
    if (Byte == '%' || Byte == ' ' || !isPrint(Byte))
      Out << '%' << toHex(StringRef(&Byte, 1));
    else
      Out << Byte;
}

void writeField(raw_ostream &Out, uint64_t Number) { Out << ' ' << Number; }

Record::Record(StringRef Line)
    : Keyword(Line.substr(0, Line.find(' '))),
      Rest(Line.substr(Keyword.size())) {}

bool Record::readField(std::string &Text) {
  if (!Rest.consume_front(" "))
    return false;
  StringRef Field = Rest.substr(0, Rest.find(' '));
  Rest = Rest.substr(Field.size());
  Text.clear();
  for (size_t At = 0; At < Field.size(); ++At) {
    uint8_t Byte = Field[At];
    if (Byte == '%') {
      if (At + 2 >= Field.size() ||
          !tryGetHexFromNibbles(Field[At + 1], Field[At + 2], Byte))
        return false;
      At += 2;
    }
    Text += static_cast<char>(Byte);
  }
  return true;
}

Error readRecords(MemoryBufferRef Text, function_ref<bool(Record &)> Accept) {
  StringRef Rest = Text.getBuffer();
  for (uint64_t Number = 1;; ++Number) {
    size_t End = Rest.find('\n');
    if (End == StringRef::npos)
      return Error::success();
    Record Line(Rest.take_front(End));
    if (End > MaxLineBytes || !Accept(Line))
      return createFileError(Text.getBufferIdentifier(), Number,
                             createStringError("malformed record"));
    Rest = Rest.substr(End + 1);
  }
}

Expected<std::unique_ptr<MemoryBuffer>> mapFile(const Twine &Path) {
  auto File = MemoryBuffer::getFile(Path, /*IsText=*/false,
                                    /*RequiresNullTerminator=*/false);
  if (!File)
    return createFileError(Path, File.getError());
  return std::move(*File);
}

} // namespace tex2obj::verifier
