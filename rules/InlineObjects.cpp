// --style=inline: the texture becomes its object, with a descriptor beside it
// that takes the sampler writes.
//
//   cudaBindTextureToArray(image, array);
//     ->  cudaResourceDesc imageResource = {};  ...
//         cudaCreateTextureObject(&image, &imageResource, &imageSampler, NULL);

#include "rules/Spelling.h"

namespace tex2obj {
namespace {

using llvm::StringRef;

std::string samplerSuffix(const Texture &Declared) {
  return withSuffix(Declared.Name, "Sampler").substr(Declared.Name.size());
}

void writeDeclaration(Draft &Out, SlotId Id, bool IsBound) {
  const Texture &Declared = Out.Linked.Slots[Id].first();
  Out.add({Declared.TypeText, "cudaTextureObject_t"}, Id);
  const std::string Indent =
      Out.Tree[Declared.NameToken.Shown.File].habits().Indent;
  const std::string Mode = Declared.Arguments.size() > 2
                               ? Declared.Arguments[2]
                               : "cudaReadModeElementType";
  if (IsBound)
    Out.add(linesAfter(Out.Tree, Declared.Where.Last.Written,
                       {"static cudaTextureDesc " + Declared.Name +
                            samplerSuffix(Declared) + " = {",
                        Indent + "{cudaAddressModeClamp, cudaAddressModeClamp, "
                                 "cudaAddressModeClamp},",
                        Indent + "cudaFilterModePoint, " + Mode + "};"}),
            Id)
        .Order =
        static_cast<int>(Id) - static_cast<int>(Out.Linked.Slots.size());
}

void writeField(Draft &Out, SlotId Id, const Mention &Use) {
  const SourceFile &File = Out.Tree[Use.Name.Written.Begin.File];
  const RawToken &Field =
      File.tokens()[File.tokenAt(Use.Name.Written.Begin.Offset) + 2];
  Out.add({Span::between(Use.Name.Written.end(), {File.Id, Field.end()}),
           samplerSuffix(Out.Linked.Slots[Id].first()) + "." +
               findLegacyName(Field.Text)->Replacement.str()},
          Id);
}

class CallWriter {
public:
  CallWriter(Draft &Out, SlotId Id, const ApiCall &Call, const List &Items)
      : Out(Out), Id(Id), Call(Call), Items(Items),
        File(Out.Tree[Call.Name.Shown.File]),
        Object(StringRef(item(Call.Api->Position)).ltrim("& ")) {}

  void writeUnbind() {
    add({"cudaDeviceSynchronize();"},
        "cudaDestroyTextureObject(" + Object + ")");
    Out.add(linesAfter(Out.Tree,
                       semicolonAfter(Out.Tree, Items.Close.Written.Begin),
                       {Object + " = 0;"}),
            Id)
        .Order = -4;
  }

  void writeBind(LocalNames &Names) {
    const Texture &Declared = Out.Linked.Slots[Id].first();
    const std::string Resource = Names.make(
        File, Call.Name.Shown, withSuffix(Declared.Name, "Resource"));
    std::vector<std::string> Lines{"cudaResourceDesc " + Resource + " = {};"};
    for (const std::string &Field : resourceFields())
      Lines.push_back(Resource + "." + Field + ";");
    const std::string Indent = File.habits().Indent;
    llvm::append_values(Lines, "if (" + Object + ") {",
                        Indent + "cudaDeviceSynchronize();",
                        Indent + "cudaDestroyTextureObject(" + Object + ");",
                        Indent + Object + " = 0;", "}");
    add(Lines, "cudaCreateTextureObject(&" + Object + ", &" + Resource + ", &" +
                   Object + samplerSuffix(Declared) + ", NULL)");
  }

private:
  std::string item(unsigned Index) const {
    return Out.Tree.text(itemOf(Out.Tree, Items, Index)).str();
  }
  /// As the operand of a cast or of `*`.
  std::string operand(unsigned Index) const {
    const std::string Text = item(Index);
    return Text.find_first_of(" +-?") == std::string::npos ? Text
                                                           : "(" + Text + ")";
  }

  std::string format(bool IsGiven) const {
    if (!IsGiven)
      return "cudaCreateChannelDesc<" +
             Out.Linked.Slots[Id].first().Arguments[0] + ">()";
    if (Call.IsPointer != true)
      return item(3);
    return item(3).starts_with("&") ? item(3).substr(1) : "*" + operand(3);
  }

  std::vector<std::string> resourceFields() const {
    const unsigned Last = Items.Size - 1;
    if (Call.Api->bindsArray())
      return {"resType = cudaResourceTypeArray",
              "res.array.array = (cudaArray_t)" + operand(1)};
    if (Call.Api->Name == "cudaBindTexture")
      return {"resType = cudaResourceTypeLinear",
              "res.linear.devPtr = (void *)" + operand(2),
              "res.linear.desc = " + format(Items.Size == 5),
              "res.linear.sizeInBytes = " + item(Last)};
    return {"resType = cudaResourceTypePitch2D",
            "res.pitch2D.devPtr = (void *)" + operand(2),
            "res.pitch2D.desc = " + format(Items.Size == 7),
            "res.pitch2D.width = " + item(Last - 2),
            "res.pitch2D.height = " + item(Last - 1),
            "res.pitch2D.pitchInBytes = " + item(Last)};
  }

  void add(llvm::ArrayRef<std::string> Before, std::string Replacement) {
    Out.add(linesBefore(Out.Tree,
                        plainStatementAround(Out.Tree, Call.Name.Shown),
                        Before),
            Id);
    Out.add({Span::between(Call.Name.Written.Begin, Items.Close.Written.end()),
             std::move(Replacement)},
            Id);
  }

  Draft &Out;
  SlotId Id;
  const ApiCall &Call;
  const List &Items;
  const SourceFile &File;
  std::string Object;
};

void write(Draft &Out) {
  LocalNames Names;
  std::set<SlotId> NeedSampler;
  Out.forEach(&UnitFacts::ApiCalls, [&](unsigned Parse, const ApiCall &Each) {
    const SlotId Id = Out.Planned.ownerOf(Parse, Each.Texture);
    if (Each.Texture == None || !Out.Planned.Slots[Id].Inline ||
        !Each.Arguments)
      return;
    CallWriter Writer(Out, Id, Each, *Each.Arguments);
    if (!Each.Api->binds())
      return Writer.writeUnbind();
    Writer.writeBind(Names);
    NeedSampler.insert(Id);
  });
  for (const auto &[Id, Each] : llvm::enumerate(Out.Linked.Slots)) {
    if (!Out.Planned.Slots[Id].Inline)
      continue;
    for (const Ref<Mention> &Use : Each.Mentions)
      if (Use->Use == Mention::Field) {
        writeField(Out, Id, *Use);
        NeedSampler.insert(Id);
      }
    writeDeclaration(Out, Id, NeedSampler.contains(Id));
  }
}

} // namespace

const Rule InlineObjectsRule{nullptr, write};

} // namespace tex2obj
