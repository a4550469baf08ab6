// --style=inline: the texture becomes its object, with a descriptor beside it
// that takes the sampler writes.
//
//   cudaBindTextureToArray(image, array);
//     ->  cudaResourceDesc imageResource = {};  ...
//         cudaCreateTextureObject(&image, &imageResource, &imageSampler, NULL);

#include "rules/HostStyle.h"
#include "rules/Spelling.h"
#include "tool/model/PastedCalls.h"
#include "llvm/ADT/StringExtras.h"

namespace tex2obj {
namespace {

using llvm::StringRef;
using Lines = std::vector<std::string>;

/// What a variable beside the texture adds to the texture's name.
std::string suffixFor(const DeclaredReference &Declared, StringRef Role) {
  return withSuffix(Declared.Name, Role).substr(Declared.Name.size());
}

std::string defaultFormatOf(const DeclaredReference &Declared) {
  const StringRef Texel = Declared.Type.Arguments[0];
  return ("cudaCreateChannelDesc<" + Texel + (Texel.ends_with(">") ? " " : "") +
          ">()")
      .str();
}

/// An object reads as far as its size says, even past the allocation, so a bind
/// with no size has to ask the driver. This needs no -lcuda.
Lines sizeFunction(const std::string &Name, const std::string &Indent) {
  const std::string Arguments = "(\"cuMemGetAddressRange\", (void **)&getRange";
  return {"// The bytes from start to the end of its allocation.",
          "static inline size_t " + Name + "(const void *start) {",
          Indent + "int (*getRange)(size_t *, size_t *, const void *) = NULL;",
          "#if CUDART_VERSION >= 12050",
          Indent + "cudaGetDriverEntryPointByVersion" + Arguments +
              ", 12000, 0);",
          "#else",
          Indent + "cudaGetDriverEntryPoint" + Arguments + ", 0);",
          "#endif",
          Indent + "size_t base, size;",
          Indent + "if (!getRange || getRange(&base, &size, start) != 0)",
          Indent + Indent + "return 0;",
          Indent + "return base + size - (size_t)start;",
          "}"};
}

/// What one texture's calls and fields come to.
struct Uses {
  std::vector<const ApiCall *> Calls;
  /// `.normalized` -> `Sampler.normalizedCoords`, after the texture's name.
  std::vector<Placed> Fields;
  bool HasSampler = false, HasFormat = false;
  /// The function that tells the size for a bind with none, as qualified.
  std::string SizeFunction;
};

bool lacksSize(const SourceTree &Tree, const ApiCall &Call) {
  if (Call.Api->Name != "cudaBindTexture")
    return false;
  const unsigned Count = Call.Arguments->Size;
  return Count == 3 || Call.EndsWith == ApiCall::Format ||
         Tree.text(itemOf(Tree, *Call.Arguments, Count - 1)) == "UINT_MAX";
}

Span extentOf(const ApiCall &Call) {
  return Span::between(Call.Name.SpellingLoc.Begin,
                       Call.Arguments->Close.SpellingLoc.end());
}

bool encloses(Span Outer, Span Inner) {
  return Outer.Begin <= Inner.Begin && Inner.end() <= Outer.end();
}

class CallWriter {
public:
  CallWriter(EditSet &Edits, ReferenceId Id, const Uses &Used,
             const ApiCall &Call)
      : Edits(Edits), Id(Id), Declared(Edits.Linked.References[Id].first()),
        Used(Used), Call(Call), Items(*Call.Arguments),
        File(Edits.Tree[Call.Name.SpellingLoc.Begin.File]),
        Around(statementAround(Edits.Tree, Call.Name.SpellingLoc.Begin)),
        Object(StringRef(item(Call.Api->Position)).trim("&() \t")),
        Kind(Declared.IsSurface ? "Surface" : "Texture") {}

  void writeUnbind(LocalNames &Names) {
    Lines Before{"cudaDeviceSynchronize();"};
    if (Around.Semicolon.valid())
      return add(Before, destroy(Object), {Object + " = 0;"});
    const std::string Old = local(Names, "Old");
    llvm::append_values(Before,
                        "cudaTextureObject_t " + Old + " = " + Object + ";",
                        Object + " = 0;");
    add(Before, destroy(Old));
  }

  void writeBind(LocalNames &Names) {
    const std::string Resource = local(Names, "Resource");
    Lines Before{"cudaResourceDesc " + Resource + " = {};"};
    for (const std::string &Field : resourceFields(Resource))
      Before.push_back(Resource + "." + Field + ";");
    const std::string Indent = File.style().Indent;
    if (Call.Api->Name == "cudaBindTexture2D" && mayBeOneUnalignedRow()) {
      const std::string Pitch = Resource + ".res.pitch2D.pitchInBytes";
      llvm::append_values(Before,
                          "if (" + Resource +
                              ".res.pitch2D.height == 1) /* even one row needs "
                              "an aligned pitch */",
                          Indent + Pitch + " += -" + Pitch + " % 512;");
    }
    llvm::append_values(
        Before, "if (" + Object + ") {", Indent + "cudaDeviceSynchronize();",
        Indent + destroy(Object) + ";", Indent + Object + " = 0;", "}");
    add(Before, "cudaCreate" + Kind + "Object(&" + Object + ", &" + Resource +
                    (Declared.IsSurface
                         ? ")"
                         : ", &" + Object + suffixFor(Declared, "Sampler") +
                               ", NULL)"));
  }

private:
  std::string local(LocalNames &Names, StringRef Role) const {
    return Names.make(File, Call.Name.SpellingLoc.Begin,
                      withSuffix(Declared.Name, Role));
  }
  std::string destroy(const std::string &Handle) const {
    return "cudaDestroy" + Kind + "Object(" + Handle + ")";
  }

  std::string item(unsigned Index) const {
    const Span Whole = itemOf(Edits.Tree, Items, Index);
    std::string Text = Edits.Tree.text(Whole).str();
    for (const Placed &Field : llvm::reverse(Used.Fields))
      if (encloses(Whole, Field.Where))
        Text.replace(Field.Where.Begin.Offset - Whole.Begin.Offset,
                     Field.Where.Length, Field.Text);
    return Text;
  }
  /// As the operand of a cast or of `*`.
  std::string operand(unsigned Index) const {
    const std::string Text = item(Index);
    return Text.find_first_of(" +-?=") == std::string::npos ? Text
                                                            : "(" + Text + ")";
  }

  std::string format(bool IsGiven) const {
    if (!IsGiven)
      return Used.HasFormat ? Object + suffixFor(Declared, "Format")
                            : defaultFormatOf(Declared);
    if (Call.IsPointer != true)
      return item(3);
    return item(3).starts_with("&") ? item(3).substr(1) : "*" + operand(3);
  }

  /// A reference took any pitch for a single row.
  bool mayBeOneUnalignedRow() const {
    unsigned Height = 0, Pitch = 0;
    const std::string PitchText = item(Items.Size - 1);
    if ((!StringRef(item(Items.Size - 2)).getAsInteger(0, Height) &&
         Height > 1) ||
        (!StringRef(PitchText).getAsInteger(0, Pitch) && Pitch % 512 == 0))
      return false;
    // cudaMallocPitch(&data, &pitch, ...)
    bool InAllocation = false;
    return llvm::none_of(
        llvm::zip(File.tokens(), File.tokens().drop_front()), [&](auto Pair) {
          const auto &[Token, Next] = Pair;
          InAllocation =
              Token == "cudaMallocPitch" || (InAllocation && Token != ";");
          return InAllocation && Token == "&" && Next.Text == PitchText;
        });
  }

  Lines resourceFields(const std::string &Resource) const {
    const unsigned Last = Items.Size - 1;
    if (Call.Api->bindsArray())
      return {"resType = cudaResourceTypeArray",
              "res.array.array = (cudaArray_t)" + operand(1)};
    if (Call.Api->Name == "cudaBindTexture")
      return {
          "resType = cudaResourceTypeLinear",
          "res.linear.devPtr = (void *)" + operand(2),
          "res.linear.desc = " +
              format(Items.Size == 5 || Call.EndsWith == ApiCall::Format),
          "res.linear.sizeInBytes = " +
              (lacksSize(Edits.Tree, Call)
                   ? Used.SizeFunction + "(" + Resource + ".res.linear.devPtr)"
                   : item(Last))};
    return {"resType = cudaResourceTypePitch2D",
            "res.pitch2D.devPtr = (void *)" + operand(2),
            "res.pitch2D.desc = " + format(Items.Size == 7),
            "res.pitch2D.width = " + item(Last - 2),
            "res.pitch2D.height = " + item(Last - 1),
            "res.pitch2D.pitchInBytes = " + item(Last)};
  }

  void add(const Lines &Before, StringRef Replacement,
           const Lines &After = {}) {
    for (Placed &Piece : surround(Edits.Tree, Around, Before, After))
      Edits.add(std::move(Piece), Id, Rank::InlineStatement);
    // A checking macro may paste `cuda` to the name.
    if (Call.Name.Pasted)
      Replacement = nameBeforePasting(Replacement);
    Edits.add({extentOf(Call), Replacement.str()}, Id);
  }

  EditSet &Edits;
  const ReferenceId Id;
  const DeclaredReference &Declared;
  const Uses &Used;
  const ApiCall &Call;
  const List &Items;
  const SourceFile &File;
  const Statement Around;
  const std::string Object, Kind;
};

void findFields(const EditSet &Edits, ReferenceId Id, Uses &Used) {
  const DeclaredReference &Declared = Edits.Linked.References[Id].first();
  std::map<Span, std::string> Fields;
  for (const Ref<Mention> &Use : Edits.Linked.References[Id].Mentions) {
    if (Use->Use != Mention::Field)
      continue;
    const Span Name = Use->Name.SpellingLoc;
    const SourceFile &File = Edits.Tree[Name.Begin.File];
    const RawToken &Field = File.tokens()[File.tokenAt(Name.Begin.Offset) + 2];
    const LegacyName *Sampler = findLegacyName(Field.Text, LegacyName::Field);
    (Sampler ? Used.HasSampler : Used.HasFormat) = true;
    Fields[Span::between(Name.end(), {File.Id, Field.end()})] =
        Sampler
            ? suffixFor(Declared, "Sampler") + "." + Sampler->Replacement.str()
            : suffixFor(Declared, "Format");
  }
  for (const auto &[Where, Text] : Fields)
    Used.Fields.push_back({Where, Text});
}

void writeDeclaration(EditSet &Edits, ReferenceId Id, const Uses &Used) {
  const DeclaredReference &Declared = Edits.Linked.References[Id].first();
  Edits.add({Declared.Type.Text, Declared.IsSurface ? "cudaSurfaceObject_t"
                                                    : "cudaTextureObject_t"},
            Id);
  const std::string Indent =
      Edits.Tree[Declared.NameToken.FileLoc.File].style().Indent;
  const std::string Mode = Declared.Type.Arguments.size() > 2
                               ? Declared.Type.Arguments[2]
                               : "cudaReadModeElementType";
  Lines Beside;
  if (Used.HasSampler && !Declared.IsSurface)
    Beside = {"static cudaTextureDesc " + Declared.Name +
                  suffixFor(Declared, "Sampler") + " = {",
              Indent + "{cudaAddressModeClamp, cudaAddressModeClamp, "
                       "cudaAddressModeClamp},",
              Indent + "cudaFilterModePoint, " + Mode + "};"};
  if (Used.HasFormat)
    Beside.push_back("static cudaChannelFormatDesc " + Declared.Name +
                     suffixFor(Declared, "Format") + " = " +
                     defaultFormatOf(Declared) + ";");
  if (!Beside.empty())
    Edits.add(linesAfter(Edits.Tree, Declared.Where.Last.SpellingLoc, Beside),
              Id, {Rank::Descriptor, Id});
}

/// Writes one for each file and namespace, between the textures that need it
/// and their binds.
void writeSizeFunctions(EditSet &Edits, std::map<ReferenceId, Uses> &Textures) {
  std::map<std::pair<FileId, std::string>, std::map<Site, ReferenceId>> Users;
  for (const auto &[Id, Used] : Textures)
    if (const DeclaredReference &Declared = Edits.Linked.References[Id].first();
        llvm::any_of(Used.Calls, [&](const ApiCall *Api) {
          return lacksSize(Edits.Tree, *Api);
        }))
      Users[{Declared.NameToken.FileLoc.File, Declared.Where.Namespace}]
           [Declared.NameToken.FileLoc] = Id;
  std::map<UnitId, unsigned> Counts;
  for (const auto &[Place, References] : Users) {
    const SourceFile &File = Edits.Tree[Place.first];
    unsigned Number = 1;
    for (const UnitId Unit : Edits.Linked.Units.including(File.Id))
      Number = std::max(Number, Counts[Unit] + 1);
    for (const UnitId Unit : Edits.Linked.Units.including(File.Id))
      Counts[Unit] = Number;
    const std::string Name =
        "bytesToEnd" + (Number > 1 ? std::to_string(Number) : "");
    const auto PrecedesCalls = [&](const auto &Declared) {
      return llvm::all_of(
          llvm::make_second_range(References), [&](ReferenceId Id) {
            return llvm::all_of(Textures[Id].Calls, [&](const ApiCall *Api) {
              return Api->Name.FileLoc.File == File.Id &&
                     Declared.first < Api->Name.FileLoc;
            });
          });
    };
    ReferenceId After = References.begin()->second;
    for (const auto &Declared :
         llvm::make_filter_range(References, PrecedesCalls))
      After = Declared.second;
    const Span Last =
        Edits.Linked.References[After].first().Where.Last.SpellingLoc;
    // Its directives need lines of their own.
    const bool EndsParagraph = StringRef(File.Text)
                                   .substr(File.lineEnd(Last.Begin.Offset))
                                   .take_while(llvm::isSpace)
                                   .count('\n') > 1;
    const Placed Function{
        linesAfter(Edits.Tree, Last, {}).Where,
        "\n\n" + llvm::join(sizeFunction(Name, File.style().Indent), "\n") +
            (EndsParagraph ? "" : "\n")};
    for (const ReferenceId Id : llvm::make_second_range(References)) {
      Textures[Id].SizeFunction =
          Place.second.empty() ? Name : Place.second + "::" + Name;
      Edits.add(Function, Id, {Rank::Main, 1});
    }
  }
}

void writeObjects(EditSet &Edits, const HostUsesByOwner &Owners) {
  std::map<ReferenceId, Uses> Textures;
  for (const auto &[OwnedBy, OnHost] : Owners) {
    Uses &Used = Textures[OwnedBy.reference()];
    findFields(Edits, OwnedBy.reference(), Used);
    for (const Ref<ApiCall> &Use : OnHost.Calls) {
      Used.Calls.push_back(Use.It);
      Used.HasSampler |= Use->Api->binds();
    }
  }
  writeSizeFunctions(Edits, Textures);
  LocalNames Names;
  for (const auto &[Id, Used] : Textures) {
    for (const ApiCall *Api : Used.Calls) {
      CallWriter Writer(Edits, Id, Used, *Api);
      if (Api->Api->binds())
        Writer.writeBind(Names);
      else
        Writer.writeUnbind(Names);
    }
    for (const Placed &Field : Used.Fields)
      if (llvm::none_of(Used.Calls, [&](const ApiCall *Api) {
            return encloses(extentOf(*Api), Field.Where);
          }))
        Edits.add(Field, Id);
    writeDeclaration(Edits, Id, Used);
  }
}

class InlineStyle : public HostStyle {
  std::string handleOf(const std::string &Variable, bool) const override {
    return Variable;
  }
  void write(EditSet &Edits, const HostUsesByOwner &Owners) const override {
    writeObjects(Edits, Owners);
  }
};

} // namespace

const HostStyle &inlineStyle() {
  static const InlineStyle Style;
  return Style;
}

} // namespace tex2obj
