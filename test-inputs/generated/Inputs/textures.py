"""Declarations of references."""

from scope import Scope, Texture, under

# Few, so that they clash between files and programs, and with what the migration writes.
NAMES = ["tex", "image", "table", "texRef", "object", "handle", "lut", "field"]
FETCHES = [("tex1Dfetch", 1)] * 4 + [("tex2D", 2)] * 3 + [("tex1D", 1), ("tex3D", 3)]
# The element, and whether it is read as a normalized float.
ELEMENTS = [(name, False) for name in ("float", "float", "int", "float4", "int2", "uchar4")]
ELEMENTS += [("uchar4", True), ("short", True)]


def configured_element(scope: Scope) -> str:
    name = scope.name("Element")
    scope.add(scope.condition(), f"typedef int2 {name};", "#else")
    scope.add(f"typedef float {name};", "#endif")
    return name


def declaration(scope: Scope, type_name: str, name: str) -> str:
    form = scope.pick("typedef", "macro", "pasted") if scope.rarely(0.4) else "plain"
    static = "static " if scope.needs_static or scope.chance(0.2) else ""
    if form == "typedef" and scope.passes_references:
        alias = scope.name("Reference")
        return f"typedef {type_name} {alias};\n{static}{alias} {name};"
    if form == "macro":
        macro = scope.macro("DECLARE")
        return f"#define {macro}(name) {static}{type_name} name\n{macro}({name});"
    if form == "pasted":
        macro = scope.macro("DECLARE")
        return f"#define {macro}(rest) {static}{type_name} {name[0]}##rest;\n{macro}({name[1:]})"
    return f"{static}{type_name} {name};"


def declare_texture(scope: Scope, suffix: str, is_extern: bool = False) -> None:
    taken = {each.name for each in scope.textures}
    name = scope.pick(*(each + suffix for each in NAMES if each + suffix not in taken))
    fetch, dimensions = scope.random.choice(FETCHES)
    element, normalized = scope.random.choice(ELEMENTS)
    if not normalized and scope.rarely(0.12):
        element = configured_element(scope)
    arguments = [element, scope.pick(str(dimensions), f"cudaTextureType{dimensions}D")]
    if normalized or scope.chance(0.5):
        arguments.append("cudaReadModeNormalizedFloat" if normalized else "cudaReadModeElementType")
    elif dimensions == 1:
        arguments.pop()
    type_name = f"texture<{', '.join(arguments)}>"
    if (scope.textures or is_extern) and scope.rarely(0.3):
        dimensions = scope.random.choice([2, 2, 3])
        fetch, type_name = f"surf{dimensions}Dread", f"surface<void, {dimensions}>"
        element = scope.pick(element, *(each.element for each in scope.surfaces()))

    text = f"extern {type_name} {name};" if is_extern else declaration(scope, type_name, name)
    qualified_name = name
    if not is_extern and scope.chance(0.12):
        inner = scope.name("inner")
        text, qualified_name = f"namespace {inner} {{\n{text}\n}}", f"{inner}::{name}"
    condition = scope.condition() if scope.textures and scope.rarely(0.2) else ""
    scope.add(under(condition, text))
    filters = normalized or element.startswith("float")
    scope.textures.append(
        Texture(name, qualified_name, element, type_name, fetch, dimensions, filters, condition)
    )
