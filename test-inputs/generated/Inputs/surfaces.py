"""Kernels that write surfaces. No thread reads what another writes, whatever is bound."""

from functions import Spelling, head
from kernels import OUT
from scope import Scope, Texture


def place(surface: Texture, column: str, row: str) -> str:
    layer = ", i & 1" if surface.dimensions == 3 else ""
    return f"(({column}) & 7) * sizeof({surface.element}), {row}{layer}"


def copy(s: Scope, source: Texture, target: Texture) -> list[str]:
    """Moves the texel that `key` picks from the lower rows to thread i's own, in the upper ones."""
    read, element = f"surf{source.dimensions}Dread", source.element
    there = f"{source.qualified_name}, {place(source, 'key', '4 + i / 8')}"
    here = f"{target.qualified_name}, {place(target, 'i', 'i / 8')}"
    mode = s.pick("", ", cudaBoundaryModeClamp", ", cudaBoundaryModeZero")
    return [
        s.pick(
            f"  {element} texel = {read}<{element}>({there});",
            f"  {element} texel; {read}(&texel, {there}{mode});",
        ),
        f"  surf{target.dimensions}Dwrite{s.pick('', f'<{element}>')}(texel, {here}{mode});",
    ]


def painting_kernel(s: Scope, target: Texture) -> Spelling:
    alike = [e for e in s.surfaces() if e.element == target.element]
    source = s.random.choice(alike)
    s.reached += [source, target]
    lines, name = copy(s, source, target), s.name("paint")
    form = s.pick("kernel", "function", "macro")
    if form == "function":
        s.add(f"{head(s)} {name}One(int i, unsigned key) {{", *lines, "  return bits(texel);", "}")
        lines = [f"  out[i] += {name}One(i, key);"]
    elif form == "macro":
        macro = s.macro("PAINT")
        s.add(" \\\n".join([f"#define {macro}(i, key)", *lines]))
        lines = [f"  {macro}(i, key)"]
    s.add(f"__global__ void {name}(unsigned *out) {{", "  int i = threadIdx.x;")
    s.add("  unsigned key = out[i] + 3 * i;", *lines, "}")
    return lambda grid: f"{name}<<<{grid}>>>({OUT});"
