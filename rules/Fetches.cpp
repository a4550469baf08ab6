// tex2D(image, x, y)  ->  tex2D<float4>(image, x, y)
//
// In device code a texture's name comes to mean its handle: a parameter, a
// member or a device-side variable. It is respelled only where that has another
// name.

#include "rules/Spelling.h"
#include "tool/plan/HandleTypes.h"

namespace tex2obj {
namespace {

using llvm::StringRef;

void noteAliases(ParsedUnit &Unit, TokenIndex At, unsigned Texture) {
  for (const Anchor &Each : Unit.Tokens.standIns(At))
    if (Unit.Facts.Expansions.contains(Each.Written.Begin) ||
        Unit.Tokens.tree().inMacroDefinition(Each.Written.Begin) ||
        Unit.Tokens.tree().text(Each.Written) != Unit.Tokens[At])
      Unit.Facts.Aliases.push_back(
          {Each.Context, Texture, Unit.Tokens.tree().text(Each.Written).str()});
}

void classify(ParsedUnit &Unit, Mention &Found) {
  const TokenStream &Tokens = Unit.Tokens;
  const TokenIndex Last = Found.Name.Token;
  const TokenIndex First =
      Found.First.Token - (Tokens[Found.First.Token - 1] == "&");
  const ArgumentPlace Place = argumentAt(Tokens, First, Last);
  const LegacyName *Api = Unit.legacyAt(Place.Callee);
  if (Tokens[Last + 1] == ".") {
    Found.Use = Mention::Field;
    Unit.Names.ReferenceField.set(Last + 2);
  } else if (Api && Api->isDeviceFunction()) {
    Found.Use = Mention::Fetched;
    Found.InDevice = true;
    Found.Fetch = Tokens.anchor(Place.Callee);
    Found.FetchApi = Api;
    Found.NeedsTypedHandle = Unit.Facts.Textures[Found.Texture].IsSurface
                                 ? !Unit.Names.HasPlainValue[Place.Callee]
                                 : Unit.Names.MayBeOtherTexture[Last];
    if (const std::optional<List> Items = Tokens.list(Place.Open, false);
        Items && Items->Size > 3 && Api->Name.ends_with("gather") &&
        StringRef(
            Tokens.spell(Items->Commas[2].Token + 1, Items->Close.Token - 1))
            .getAsInteger(0, Found.Channel))
      Found.Channel = None;
    const Anchor Close = Tokens.anchor(Place.Open - 1);
    if (Place.Open > Place.Callee + 1)
      Found.FetchArguments =
          Close.Context == Found.Fetch.Context
              ? Span::between(Found.Fetch.Written.end(), Close.Written.end())
              : Span();
    else
      Found.FetchArguments = {Found.Fetch.Written.end()};
  } else if (Api && Api->Kind == LegacyName::Host &&
             !Api->Replacement.empty()) {
    Found.Use = Mention::ApiArgument;
  } else if (Place.Callee != None && !Api && !Unit.Facts.Errors.empty() &&
             !Unit.Names.Project[Place.Callee] &&
             Tokens[Tokens.qualifierOf(Place.Callee)] != "std" &&
             llvm::none_of(Unit.Facts.Functions, [&](const Function &Each) {
               return Each.Name == Tokens[Place.Callee];
             })) {
    Unit.Facts.ReferenceHandovers.push_back(
        {Tokens.anchor(Place.Callee).Shown, Tokens[Place.Callee].str()});
  }
}

void match(ParsedUnit &Unit) {
  const TokenStream &Tokens = Unit.Tokens;
  for (const auto &[At, Texture] :
       std::map(Unit.Names.Textures.begin(), Unit.Names.Textures.end())) {
    Mention Found{Texture, Unit.Names.Owner[At], Tokens.anchor(At),
                  Tokens.anchor(Tokens.qualifierOf(At))};
    Found.InDevice = Unit.inDevice(At);
    classify(Unit, Found);
    // A __host__ __device__ function may bind, in its host branch.
    if (Found.InDevice && Found.Use == Mention::ApiArgument)
      Found.InDevice = false;
    if (const std::vector<Anchor> StandIns = Tokens.standIns(At);
        StandIns.size() > 1)
      for (const Anchor &Each : StandIns)
        (Tokens.tree().inMacroDefinition(Each.Written.Begin)
             ? Found.AsParameter
             : Found.AsMacroUse) = Each.Written;
    noteAliases(Unit, At, Texture);
    Unit.Facts.Mentions.push_back(Found);
  }
  for (const auto &[Index, Each] : llvm::enumerate(Unit.Facts.Textures))
    noteAliases(Unit, Each.NameToken.Token, Index);
  // A fetch through a value stays as it is.
  for (TokenIndex At = 0; At < Tokens.size(); ++At)
    if (const LegacyName *Api = Unit.legacyAt(At);
        Api && Api->isDeviceFunction())
      Unit.Names.Explained.set(At);
}

/// Gives the mention the handle's name: the texture's, with \p Suffix.
void respell(Draft &Out, SlotId Id, Ref<Mention> Use, StringRef Suffix,
             bool KeepsQualifier) {
  const Anchor &Name = Use->Name, &First = Use->First;
  const auto Add = [&](Placed What, const Anchor &Origin, int Order) {
    Out.add(std::move(What), Id, Use.Parse, Origin, Remedy::UseVariable, Order);
  };
  const Span Qualifier =
      First.Context == Name.Context
          ? Span::between(First.Written.Begin, Name.Written.Begin)
          : Span();
  if (First.Token != Name.Token && !KeepsQualifier)
    Add({Qualifier, ""}, First, 2);
  // A using-declaration brings in the holder's name, but not the variable's.
  if (const Texture &Declared = Out.Linked.Slots[Id].first();
      KeepsQualifier && First.Token == Name.Token && Declared.NameIsShared &&
      !Declared.Where.Namespace.empty() && Use->Function != None &&
      !Out.Linked.Parses[Use.Parse]
           .Functions[Use->Function]
           .Qualified.starts_with(Declared.Where.Namespace + "::"))
    Add({{Name.Written.Begin}, Declared.Where.Namespace + "::"}, Name, 2);
  if (Suffix.empty())
    return;
  // A macro's argument may name the holder too, elsewhere in the macro.
  const bool IsShared =
      Out.Linked.Parses[Use.Parse].expansionsOf(Name.Written.Begin) > 1;
  if (IsShared && Use->AsMacroUse.valid() && Use->AsMacroUse != Name.Written) {
    Add({{Use->AsMacroUse.Begin}, PasteMacro.str() + "("}, Anchor(), 2);
    Add({{Use->AsMacroUse.end()}, ", " + Suffix.str() + ")"}, Anchor(), 3);
  } else if (IsShared && Use->AsParameter.valid() &&
             Use->AsParameter != Name.Written) {
    Add({{Use->AsParameter.end()}, "##" + Suffix.str()}, Anchor(), 3);
  } else {
    Add({{Name.Written.end()}, (Name.Pasted ? "##" : "") + Suffix.str()}, Name,
        3);
  }
}

/// A template's member keeps its name, which tells the handle's type.
void wrapMember(Draft &Out, SlotId Id, Ref<Mention> Use) {
  std::string Before =
      Use->InDevice ? "TEX2OBJ_ON_DEVICE(" : "TEX2OBJ_ON_HOST(";
  std::string After = ")";
  if (Out.Planned.Slots[Id].Route != Way::DeviceVariable) {
    if (!Use->InDevice)
      return;
    Before = "typename decltype(";
    After = ")::Handle{" +
            Out.Planned.scopeOf(Use.Parse, Use->Function).nameOf(Id).str() +
            "}";
  }
  const bool InOnePiece = Use->First.Context == Use->Name.Context;
  Out.add({{InOnePiece ? Use->First.Written.Begin : Site()}, Before}, Id,
          Use.Parse, Use->First, Remedy::UseVariable, 2);
  Out.add({{Use->Name.Written.end()}, After}, Id, Use.Parse, Use->Name,
          Remedy::UseVariable, 3);
}

void write(Draft &Out) {
  for (const auto &[Index, Each] : llvm::enumerate(Out.Linked.Slots)) {
    const auto Id = static_cast<SlotId>(Index);
    const SlotPlan &Planned = Out.Planned.Slots[Id];
    const Texture &Declared = Each.first();
    for (const Ref<Mention> &Use : Each.Mentions) {
      if (Declared.Kind == Texture::TemplateMember)
        wrapMember(Out, Id, Use);
      if (!Use->InDevice || Declared.Kind != Texture::Global)
        continue;
      if (Planned.Route == Way::DeviceVariable)
        respell(Out, Id, Use, VariableSuffix, /*KeepsQualifier=*/true);
      else
        respell(Out, Id, Use,
                Out.Planned.scopeOf(Use.Parse, Use->Function)
                    .nameOf(Id)
                    .substr(Declared.Name.size()),
                /*KeepsQualifier=*/false);
      if (!Planned.Typed && !Declared.IsSurface)
        Out.add({Use->FetchArguments,
                 "<" + fetchType(Out.Linked, Use).value_or("") + ">"},
                Id, Use.Parse, Use->Fetch, Remedy::UseTypedHandle);
    }
  }
}

} // namespace

const Rule FetchesRule{match, write};

} // namespace tex2obj
