// The other things that CUDA 12 and 13 removed. They are found in the tokens of
// every file, as most of them stand far from any texture.
//
//   cudaThreadSynchronize()  ->  cudaDeviceSynchronize()
//   saturate(x)              ->  __saturatef(x)
//   props.clockRate
//     ->  tex2obj::deviceAttribute(props, cudaDevAttrClockRate)

#include "rules/Rule.h"
#include "llvm/ADT/StringExtras.h"

namespace tex2obj {
namespace {

using llvm::ArrayRef;
using llvm::StringRef;

struct Removal {
  enum Form { Function, Property, Intrinsic, Manual, Changed };
  StringRef Name;
  Form Kind;
  /// The new name, the attribute, or advice.
  StringRef Replacement;

  bool isAdvice() const { return Kind == Manual || Kind == Changed; }
};

constexpr StringRef AddSync = "use the _sync form, with the mask of the lanes "
                              "that take part (0xffffffff for a whole warp)";
constexpr StringRef AddRounding =
    "use the intrinsic that names the rounding, such as __float2int_rz";
constexpr StringRef AddEdges = "add a null cudaGraphEdgeData argument";
constexpr StringRef DropCall = "it did nothing, so delete the call";
constexpr std::array Removals = std::to_array<Removal>({
    {"cudaThreadSynchronize", Removal::Function, "cudaDeviceSynchronize"},
    {"cudaThreadExit", Removal::Function, "cudaDeviceReset"},
    {"cudaThreadSetLimit", Removal::Function, "cudaDeviceSetLimit"},
    {"cudaThreadGetLimit", Removal::Function, "cudaDeviceGetLimit"},
    {"cudaThreadSetCacheConfig", Removal::Function, "cudaDeviceSetCacheConfig"},
    {"cudaThreadGetCacheConfig", Removal::Function, "cudaDeviceGetCacheConfig"},
    {"clockRate", Removal::Property, "cudaDevAttrClockRate"},
    {"memoryClockRate", Removal::Property, "cudaDevAttrMemoryClockRate"},
    {"computeMode", Removal::Property, "cudaDevAttrComputeMode"},
    {"deviceOverlap", Removal::Property, "cudaDevAttrGpuOverlap"},
    {"kernelExecTimeoutEnabled", Removal::Property,
     "cudaDevAttrKernelExecTimeout"},
    {"maxTexture1DLinear", Removal::Property,
     "cudaDevAttrMaxTexture1DLinearWidth"},
    {"singleToDoublePrecisionPerfRatio", Removal::Property,
     "cudaDevAttrSingleToDoublePrecisionPerfRatio"},
    {"saturate", Removal::Intrinsic, "__saturatef"},
    {"mulhi", Removal::Manual, "use __mulhi or __umulhi"},
    {"mul24", Removal::Intrinsic, "__mul24"},
    {"umul24", Removal::Intrinsic, "__umul24"},
    {"int_as_float", Removal::Intrinsic, "__int_as_float"},
    {"float_as_int", Removal::Intrinsic, "__float_as_int"},
    {"uint_as_float", Removal::Intrinsic, "__uint_as_float"},
    {"float_as_uint", Removal::Intrinsic, "__float_as_uint"},
    {"mul64hi", Removal::Manual, "use __mul64hi or __umul64hi"},
    {"float2int", Removal::Manual, AddRounding},
    {"float2uint", Removal::Manual, AddRounding},
    {"int2float", Removal::Manual, AddRounding},
    {"uint2float", Removal::Manual, AddRounding},
    {"cooperativeMultiDeviceLaunch", Removal::Manual,
     "multi-device cooperative launches are gone: launch on each device"},
    {"cudaLaunchCooperativeKernelMultiDevice", Removal::Manual,
     "launch on each device"},
    {"cudaSetDoubleForDevice", Removal::Manual, DropCall},
    {"cudaSetDoubleForHost", Removal::Manual, DropCall},
    {"cudaMemAdvise", Removal::Changed, "give the device as a cudaMemLocation"},
    {"cudaMemPrefetchAsync", Removal::Changed,
     "give the device as a cudaMemLocation, and then flags of 0"},
    {"cudaGraphAddDependencies", Removal::Changed, AddEdges},
    {"cudaGraphRemoveDependencies", Removal::Changed, AddEdges},
    {"cudaGraphGetEdges", Removal::Changed, AddEdges},
    {"cudaGraphNodeGetDependencies", Removal::Changed, AddEdges},
    {"cudaGraphNodeGetDependentNodes", Removal::Changed, AddEdges},
    {"cudaStreamUpdateCaptureDependencies", Removal::Changed, AddEdges},
    {"cudaGraphExecUpdate", Removal::Changed,
     "take the result in one cudaGraphExecUpdateResultInfo"},
    {"cuCtxCreate", Removal::Changed, "add a null second argument"},
    {"__shfl", Removal::Manual, AddSync},
    {"__shfl_up", Removal::Manual, AddSync},
    {"__shfl_down", Removal::Manual, AddSync},
    {"__shfl_xor", Removal::Manual, AddSync},
    {"__ballot", Removal::Manual, AddSync},
    {"__any", Removal::Manual, AddSync},
    {"__all", Removal::Manual, AddSync},
});

/// Whether the name at \p At is being declared or defined, not called.
bool isDeclaration(ArrayRef<RawToken> Tokens, size_t At) {
  return Tokens[At - 1].Kind == RawToken::Identifier &&
         !llvm::is_contained({"return", "else", "do"}, Tokens[At - 1].Text) &&
         // In a macro's body, the name before is the macro's own.
         !(At > 2 && Tokens[At - 2] == "define");
}

/// Whether it declares a macro or a function that a bare call could mean.
bool declaresFreeFunction(ArrayRef<RawToken> Tokens, size_t At) {
  // A statement macro with no semicolon looks like a type too.
  if (Tokens[At].Text.starts_with("cuda"))
    return redeclaresRuntimeName(Tokens[At - 1].Text);
  if (!isDeclaration(Tokens, At))
    return false;
  int Depth = 0;
  for (size_t Brace = At; Brace > 0; --Brace) {
    Depth += (Tokens[Brace] == "}") - (Tokens[Brace] == "{");
    if (Depth >= 0)
      continue;
    while (Brace > 0 && !llvm::is_contained({";", "}", "struct", "class"},
                                            Tokens[Brace].Text))
      --Brace;
    // A device member could still be what its class's other members call.
    return Tokens[Brace].Kind != RawToken::Identifier ||
           llvm::is_contained(Tokens.slice(At - std::min<size_t>(At, 5),
                                           std::min<size_t>(At, 5)),
                              "__device__");
  }
  return true;
}

/// The token before any subscripts that end at \p At.
size_t beforeSubscripts(ArrayRef<RawToken> Tokens, size_t At) {
  for (int Depth = 0; At > 1 && (Depth > 0 || Tokens[At] == "]"); --At)
    Depth += (Tokens[At] == "]") - (Tokens[At] == "[");
  return At;
}

/// Whether the branch is kept for toolkits that still have everything.
bool isForOldToolkits(ArrayRef<std::string> Conditions) {
  // Not CUDA_VERSION: it is undefined, and so old, without the driver's header.
  const MacroValues Current{{"CUDART_VERSION", 13000}};
  return llvm::any_of(Conditions, [&](const std::string &Each) {
    return llvm::all_of(
               macrosIn(Each),
               [&](StringRef Name) { return Current.contains(Name); }) &&
           evaluateCondition(Each, Current) == 0;
  });
}

class RemovalFinder {
public:
  explicit RemovalFinder(Draft &Out) : Out(Out), Tree(Out.Tree) {}

  void run() {
    for (const Removal &Each : Removals) {
      Unfixed.clear();
      for (FileId Id = 0; Id < Tree.size(); ++Id)
        if (Tree[Id].Editable)
          searchSpellings(Tree[Id], Each);
      report(Each);
    }
  }

private:
  /// Whether \p Test holds for the file or any that is compiled with it.
  bool
  anyCompiledWith(const SourceFile &File,
                  llvm::function_ref<bool(const SourceFile &)> Test) const {
    const auto [Entry, IsNew] =
        Together.try_emplace(File.Id, std::set{File.Id});
    if (IsNew)
      for (const UnitId Id : Out.Linked.Units.including(File.Id))
        Entry->second.insert(Out.Linked.Units[Id].Includes.Files.begin(),
                             Out.Linked.Units[Id].Includes.Files.end());
    return llvm::any_of(Entry->second,
                        [&](FileId Each) { return Test(Tree[Each]); });
  }

  static bool
  anyUse(const SourceFile &File, StringRef Name,
         llvm::function_ref<bool(ArrayRef<RawToken>, size_t)> Test) {
    if (!File.mentions(Name))
      return false;
    const ArrayRef<RawToken> Tokens = File.tokens();
    for (size_t At = 1; At + 1 < Tokens.size(); ++At)
      if (Tokens[At] == Name && Test(Tokens, At))
        return true;
    return false;
  }

  /// Whether the nearest declaration of the name at \p At gives it that type.
  bool isDeviceProperties(const SourceFile &File, size_t At) const {
    const auto TypeBefore = [](ArrayRef<RawToken> Tokens, size_t Name) {
      while (Name > 1 &&
             llvm::is_contained({"*", "&", "const"}, Tokens[Name - 1].Text))
        --Name;
      return isDeclaration(Tokens, Name) ? Tokens[Name - 1].Text : "";
    };
    const ArrayRef<RawToken> Tokens = File.tokens();
    for (size_t Earlier = At - 1; Earlier > 0; --Earlier)
      if (Tokens[Earlier] == Tokens[At].Text &&
          !TypeBefore(Tokens, Earlier).empty())
        return TypeBefore(Tokens, Earlier) == "cudaDeviceProp";
    return anyCompiledWith(File, [&](const SourceFile &Other) {
      return anyUse(Other, Tokens[At].Text,
                    [&](ArrayRef<RawToken> All, size_t Name) {
                      return TypeBefore(All, Name) == "cudaDeviceProp";
                    });
    });
  }

  /// The rewritten read of the property at \p At; invalid if it is anything
  /// else.
  Placed readProperty(const SourceFile &File, size_t At,
                      const Removal &Each) const {
    const ArrayRef<RawToken> Tokens = File.tokens();
    size_t First = At;
    while (First > 2 && (Tokens[First - 1] == "." || Tokens[First - 1] == "->"))
      First = beforeSubscripts(Tokens, First - 2);
    const Span Object = Span::between({File.Id, Tokens[First].Offset},
                                      {File.Id, Tokens[At - 2].end()});
    const bool IsWritten =
        Tokens[At + 1] == "=" ||
        (Tokens[First - 1] == "&" && Tokens[First - 2] != ")" &&
         Tokens[First - 2].Kind == RawToken::Other);
    if (Tokens[First].Kind != RawToken::Identifier ||
        Tokens[First - 1] == "::" || IsWritten ||
        !whyNoSupportHeader(Out.Linked, Object.Begin).empty())
      return {};
    return {Span::between(Object.Begin, {File.Id, Tokens[At].end()}),
            (StringRef("tex2obj::deviceAttribute(") +
             (Tokens[At - 1] == "->" ? "*" : "") + Tree.text(Object) + ", " +
             Each.Replacement + ")")
                .str()};
  }

  void search(const SourceFile &File, const Removal &Each) {
    const bool IsCall = Each.Kind != Removal::Property;
    if (IsCall && anyCompiledWith(File, [&](const SourceFile &Other) {
          return anyUse(Other, Each.Name, declaresFreeFunction);
        }))
      return;
    // OpenCL and shader code have functions of these names too.
    if (Each.Kind != Removal::Function && IsCall &&
        !Each.Name.starts_with("cu") &&
        !anyCompiledWith(File, [](const SourceFile &Other) {
          return Other.mentions("__device__") || Other.mentions("__global__");
        }))
      return;
    const ArrayRef<RawToken> Tokens = File.tokens();
    for (size_t At = 2; At + 1 < Tokens.size(); ++At) {
      const Site Where{File.Id, Tokens[At].Offset};
      if (Tokens[At] != Each.Name || isDead(Tree.conditionsAt(Where)) ||
          isForOldToolkits(Tree.conditionsAt(Where)))
        continue;
      const bool IsMember = Tokens[At - 1] == "." || Tokens[At - 1] == "->";
      Placed Fix{{Where, static_cast<uint32_t>(Each.Name.size())},
                 Each.Replacement.str()};
      if (Each.Kind == Removal::Property) {
        if (!IsMember ||
            !isDeviceProperties(File, beforeSubscripts(Tokens, At - 2)))
          continue;
        Fix = readProperty(File, At, Each);
      } else if (Each.Kind == Removal::Intrinsic &&
                 (IsMember || Tokens[At + 1] != "(" || Tokens[At - 1] == "::" ||
                  isDeclaration(Tokens, At))) {
        continue;
      }
      const bool CanFix = !Each.isAdvice() && Fix.Where.valid();
      if (CanFix && Out.Options.FixRemovedApis)
        Out.add(std::move(Fix), None);
      else
        Unfixed[CanFix].push_back(Where);
    }
  }

  void searchSpellings(const SourceFile &File, Removal Each) {
    if (File.mentions(Each.Name))
      search(File, Each);
    if (Each.Name.consume_front("cuda") &&
        Each.Replacement.consume_front("cuda") && File.mentions(Each.Name) &&
        anyCompiledWith(
            File, [](const SourceFile &Other) { return Other.pastes("cuda"); }))
      search(File, Each);
  }

  /// One diagnostic for a name, at its first use: there can be hundreds.
  void report(const Removal &Each) {
    for (const auto &[CanFix, Uses] : Unfixed) {
      std::string Message =
          inQuotes(Each.Name) + (Each.Kind == Removal::Changed
                                     ? " has other parameters now"
                                     : " was removed");
      if (Uses.size() > 1)
        Message += ", and is used " + std::to_string(Uses.size()) + " times";
      if (Each.isAdvice())
        Message += ": " + Each.Replacement.str();
      else if (!CanFix)
        Message += ": ask cudaDeviceGetAttribute for " + Each.Replacement.str();
      Out.Diagnostics.push_back(
          {Tree.locate(Uses.front()),
           CanFix ? Code::RemovedApi : Code::RemovedFeature, Message});
    }
  }

  Draft &Out;
  const SourceTree &Tree;
  mutable std::map<FileId, std::set<FileId>> Together;
  std::map<bool, std::vector<Site>> Unfixed;
};

void finish(Draft &Out) { RemovalFinder(Out).run(); }

} // namespace

const Rule RemovedApisRule{nullptr, nullptr, finish};

} // namespace tex2obj
