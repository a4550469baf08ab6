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
  const TokenIndex First = Found.First.Token - (Tokens[Found.First.Token - 1] == "&");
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
    const Anchor Close = Tokens.anchor(Place.Open - 1);
    if (Place.Open > Place.Callee + 1)
      Found.FetchArguments =
          Close.Context == Found.Fetch.Context
              ? Span::between(Found.Fetch.Written.end(), Close.Written.end())
              : Span();
    else
      Found.FetchArguments = {Found.Fetch.Written.end()};
  } else if (Api && Api->Kind == LegacyName::Host && !Api->Replacement.empty()) {
    Found.Use = Mention::ApiArgument;
  } else if (Place.Callee != None && !Api && !Unit.Names.Explained[Place.Callee] &&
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
      Found.AsParameter = StandIns.back().Written;
    noteAliases(Unit, At, Texture);
    Unit.Facts.Mentions.push_back(std::move(Found));
  }
  for (const auto &[Index, Each] : llvm::enumerate(Unit.Facts.Textures))
    noteAliases(Unit, Each.NameToken.Token, Index);
  // A fetch through a value stays as it is.
  for (TokenIndex At = 0; At < Tokens.size(); ++At)
    if (const LegacyName *Api = Unit.legacyAt(At); Api && Api->isDeviceFunction())
      Unit.Names.Explained.set(At);
}

/// Gives the mention the handle's name: the texture's, with \p Suffix.
void respell(Draft &Out, SlotId Id, Ref<Mention> Use, StringRef Suffix,
             bool KeepsQualifier) {
  const Anchor &Name = Use->Name, &First = Use->First;
  const auto Add = [&](Placed What, const Anchor &Origin, int Order) {
    Out.add(std::move(What), Id, Use.Parse, Origin, Remedy::UseVariable, Order);
  };
  const Span Qualifier = First.Context == Name.Context
                             ? Span::between(First.Written.Begin, Name.Written.Begin)
                             : Span();
  if (Out.Linked.Slots[Id].first().Kind == Texture::TemplateMember) {
    const std::string Handle = Out.Linked.Slots[Id].first().Name + Suffix.str();
    Add({{Qualifier.Begin}, "typename decltype("}, First, 2);
    Add({{Name.Written.end()}, ")::Handle{" + Handle + "}"}, Name, 3);
    return;
  }
  if (First.Token != Name.Token && !KeepsQualifier)
    Add({Qualifier, ""}, First, 2);
  if (Suffix.empty())
    return;
  // A macro's argument may name the holder too, elsewhere in the macro.
  if (Out.Linked.Parses[Use.Parse].expansionsOf(Name.Written.Begin) > 1 &&
      Use->AsParameter.valid() &&
      Out.Tree.inMacroDefinition(Use->AsParameter.Begin))
    Add({{Use->AsParameter.end()}, "##" + Suffix.str()}, Anchor(), 3);
  else
    Add({{Name.Written.end()}, (Name.Pasted ? "##" : "") + Suffix.str()}, Name, 3);
}

void write(Draft &Out) {
  for (const auto &[Index, Each] : llvm::enumerate(Out.Linked.Slots)) {
    const auto Id = static_cast<SlotId>(Index);
    const SlotPlan &Planned = Out.Planned.Slots[Id];
    const Texture &Declared = Each.first();
    for (const Ref<Mention> &Use : Each.Mentions) {
      if (!Use->InDevice || Declared.Kind == Texture::NeverWorked)
        continue;
      if (Planned.Route == Way::DeviceVariable)
        respell(Out, Id, Use, VariableSuffix, /*KeepsQualifier=*/true);
      else
        respell(Out, Id, Use,
                Out.Planned.scopeOf(Use.Parse, Use->Function)
                    .nameOf(Id)
                    .substr(Declared.Name.size()),
                /*KeepsQualifier=*/false);
      if (!Planned.Typed && !Declared.IsSurface && Declared.Kind == Texture::Global)
        Out.add({Use->FetchArguments,
                 "<" + fetchType(Out.Linked, Use).value_or("") + ">"},
                Id, Use.Parse, Use->Fetch, Remedy::UseTypedHandle);
    }
  }
}

} // namespace

const Rule FetchesRule{match, write};

} // namespace tex2obj
