"""Host code: binds, unbinds, sampler writes and launches. None fetches an unbound texture."""

from dataclasses import dataclass, field

from hidden import Hidden
from scope import Scope, Texture, Use, under

GRIDS = ["1, 32", "dim3(1), dim3(harness::Threads)", "1, 32, 0, harness::stream"]


@dataclass
class Unit:
    """A program's part of one translation unit, with its own copy of each reference not extern."""

    scope: Scope
    kernels: list[Use] = field(default_factory=list)
    exported: list[Use] = field(default_factory=list)
    bound: set[Texture] = field(default_factory=set)
    hidden: Hidden | None = None


def format_of(s: Scope, texture: Texture) -> str:
    if s.rarely(0.5):
        return f"{texture.qualified_name}.channelDesc"
    return f"cudaCreateChannelDesc<{texture.element}>()"


def array_bind(s: Scope, texture: Texture, array: str) -> str:
    name = texture.qualified_name
    if texture.is_surface:
        return f"cudaBindSurfaceToArray({name}, {array})"
    if s.rarely(0.3):
        return f"cudaBindTextureToArray(&{name}, {array}, &{name}.channelDesc)"
    return f"cudaBindTextureToArray({name}, {array}{s.pick('', f', {format_of(s, texture)}')})"


def array_from(s: Scope, source: str, texture: Texture) -> str:
    form = f"cudaCreateChannelDesc<{texture.element}>()"
    return f"harness::{source}({form}, {texture.dimensions}, {s.random.randrange(4)})"


def bind_call(s: Scope, texture: Texture) -> str:
    name, memory = texture.qualified_name, f"harness::memory({s.random.randrange(6)})"
    if texture.fetch == "tex1Dfetch":
        if s.rarely(0.4):
            return "cudaBindTexture" + s.pick(
                f"(0, {name}, {memory})", f"(0, &{name}, {memory}, &{name}.channelDesc, 1024)"
            )
        return "cudaBindTexture" + s.pick(
            f"(0, {name}, {memory}, harness::Bytes)",
            f"(NULL, {name}, {memory}, 16 * sizeof({texture.element}))",
            f"(0, {name}, {memory}, {format_of(s, texture)}, 1024)",
        )
    if texture.fetch == "tex2D" and s.chance(0.4):
        form = s.pick("", f"{format_of(s, texture)}, ")
        return f"cudaBindTexture2D(0, {name}, {memory}, {form}8, 8, harness::Pitch)"
    return array_bind(s, texture, array_from(s, "array", texture))


def bind(s: Scope, texture: Texture) -> str:
    name = texture.qualified_name
    if texture.fetch == "tex1Dfetch" and s.rarely(0.15):
        call = f"cudaBindTexture(&offset, {name}, harness::memory(1) + 32, 512)"
        return f"{{ size_t offset = 1; harness::check({call}); harness::note(offset); }}"
    if texture.fetch == "tex1Dfetch" and s.passes_references and s.chance(0.15):
        helper = s.name("attach")
        s.add(f"template <class T> void {helper}(T &reference, const void *data) {{")
        s.add("  harness::check(cudaBindTexture(0, reference, data, 2048));", "}")
        return f"{helper}({name}, harness::memory({s.random.randrange(6)}));"
    call = bind_call(s, texture)
    if s.rarely(0.15):
        macro = s.macro("BIND")
        s.add(f"#define {macro}() {call}")
        call = f"{macro}()"
    return s.pick(f"{call};", f"harness::check({call});", f"P{s.seed}_CHECK({call});")


def sampler_write(s: Scope, texture: Texture) -> str:
    mode = s.pick("Wrap", "Clamp", "Mirror", "Border")
    fields = [f"normalized = {s.pick('true', '1', 'false')}"]
    fields.append(f"addressMode[{s.random.randrange(texture.dimensions)}] = cudaAddressMode{mode}")
    if texture.filters:
        fields.append(f"filterMode = cudaFilterMode{s.pick('Linear', 'Linear', 'Point')}")
    if s.passes_references and s.chance(0.15):
        helper = s.name("configure")
        s.add(f"static void {helper}(textureReference *sampler) {{ sampler->{s.pick(*fields)}; }}")
        return f"{helper}(&{texture.qualified_name});"
    return f"{texture.qualified_name}.{s.pick(*fields)};"


class Sequence:
    def __init__(self, units: list[Unit], shared: list[Texture], frees_arrays: bool) -> None:
        self.units = units
        self.shared = shared
        self.frees_arrays = frees_arrays
        self.random = units[0].scope.random
        self.statements: list[tuple[Unit, Hidden | None, str]] = []

    def add(self, unit: Unit, statement: str, condition: str = "", hides: bool = False) -> None:
        place = unit.hidden if hides else None
        self.statements.append((unit, place, under(condition, f"  {statement}")))

    def sharers(self, unit: Unit, texture: Texture) -> list[Unit]:
        """The units to which the texture's name means what it does to `unit`."""
        return self.units if texture in self.shared else [unit]

    def mark_bound(self, unit: Unit, texture: Texture) -> None:
        for each in self.sharers(unit, texture):
            each.bound.add(texture)

    def bind(self, unit: Unit, texture: Texture) -> None:
        binder = self.random.choice(self.sharers(unit, texture))
        self.add(binder, bind(binder.scope, texture), texture.condition)
        self.mark_bound(unit, texture)

    def unbind(self, unit: Unit, texture: Texture) -> None:
        if not texture.is_surface:
            name = unit.scope.pick("", "&") + texture.qualified_name
            self.add(unit, f"harness::check(cudaUnbindTexture({name}));", texture.condition)
        for each in self.sharers(unit, texture):
            each.bound.discard(texture)

    def write_sampler(self, unit: Unit, texture: Texture) -> None:
        if not texture.has_sampler:
            return
        unit = self.random.choice(self.sharers(unit, texture))
        statement = sampler_write(unit.scope, texture)
        hides = bool(unit.hidden and unit.hidden.writes_samplers and unit.scope.chance(0.6))
        if not hides and unit.scope.is_plain and unit.scope.chance(0.8):
            statement += f"\n  {bind(unit.scope, texture)}"
        self.add(unit, statement, texture.condition, hides)

    def launch(self, unit: Unit, kernel: Use) -> None:
        s = unit.scope
        for texture in kernel.reached:
            if texture not in unit.bound:
                self.bind(unit, texture)
        launcher = self.random.choice(self.units) if kernel in unit.exported else unit
        start = s.pick("", "", "", "if (harness::out) ", "for (int n = 0; n < 2; ++n) ")
        hides = kernel.hidden_share > 0 and s.chance(kernel.hidden_share)
        self.add(launcher, start + kernel.spell(s.pick(*GRIDS)), hides=hides)
        again = kernel.spell(GRIDS[0])
        if s.chance(0.1) and "#if" not in again:  # Nested conditions could contradict each other.
            self.add(launcher, again, s.condition(), hides)

    def launch_on_temporary_array(self, unit: Unit, kernel: Use, texture: Texture) -> None:
        s, array = unit.scope, unit.scope.name("temporary")
        s.add(f"static cudaArray *{array};")
        self.add(unit, f"{array} = {array_from(s, 'newArray', texture)};")
        self.add(unit, f"{array_bind(s, texture, array)};", texture.condition)
        self.mark_bound(unit, texture)
        self.launch(unit, kernel)
        self.unbind(unit, texture)
        self.add(unit, f"harness::check(cudaFreeArray({array}));")

    def free_while_bound(self, unit: Unit, kernel: Use, texture: Texture, hidden: Hidden) -> None:
        """Frees an array, changes the sampler, and launches a kernel that could fetch but does not.

        The next array usually gets the freed one's handle.
        """
        s, array, idle = unit.scope, unit.scope.name("frame"), unit.scope.name("idle")
        s.add(f"cudaArray *{array};", f"__global__ void {idle}(unsigned *out, bool reads) {{")
        s.add(f"  out[threadIdx.x] += reads ? {s.fetch(texture, '1')} : 7;", "}")
        s.take_reached()
        hidden.export(f"extern cudaArray *{array};")
        for _ in range(2):
            self.add(unit, f"{array} = {array_from(s, 'newArray', texture)};")
            self.add(unit, f"{array_bind(s, texture, array)};")
            self.mark_bound(unit, texture)
            self.launch(unit, kernel)
            self.add(unit, f"{idle}<<<1, 32>>>(harness::out, true);")
            self.add(unit, f"harness::check(cudaFreeArray({array}));", hides=s.chance(0.6))
            for _ in range(self.random.randint(0, 2)):
                self.add(unit, sampler_write(s, texture), s.pick("", "", s.condition()))
            self.add(unit, f"{idle}<<<1, 32>>>(harness::out, false);")
        self.unbind(unit, texture)

    def exercise(self, unit: Unit, kernel: Use) -> None:
        """Launches a kernel, changes what it fetches, and launches it again."""
        self.launch(unit, kernel)
        for _ in range(self.random.randint(1, 3)):
            change = self.random.choice([self.bind, self.unbind, *[self.write_sampler] * 2])
            change(unit, self.random.choice(kernel.reached))
        texture = self.random.choice(kernel.reached)
        can_dangle = texture.has_sampler and not texture.condition
        if unit.hidden and can_dangle and unit.scope.chance(0.3):
            self.free_while_bound(unit, kernel, texture, unit.hidden)
        elif self.frees_arrays and texture.fetch != "tex1Dfetch" and unit.scope.chance(0.25):
            self.launch_on_temporary_array(unit, kernel, texture)
        else:
            self.launch(unit, kernel)

    def define_steps(self) -> list[str]:
        """Cuts the statements into functions, and returns their names in calling order."""
        steps: list[tuple[Unit, Hidden | None, list[str]]] = []
        for unit, hidden, statement in self.statements:
            follows = steps and steps[-1][0] is unit and steps[-1][1] is hidden
            if not follows or unit.scope.chance(0.15):
                steps.append((unit, hidden, []))
            steps[-1][2].append(statement)
        names = []
        for unit, hidden, statements in steps:
            names.append(unit.scope.name("step"))
            (hidden or unit.scope).add(f"void {names[-1]}() {{", *statements, "}")
        return names
