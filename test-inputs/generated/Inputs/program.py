"""Legacy programs, each made from its seed alone, and the tree that holds many of them."""

import itertools
import random
import re
import shutil
from dataclasses import dataclass, field
from pathlib import Path

from carriers import ALGORITHMS, carrier
from functions import define_function
from hidden import UNSEEN, Kind
from kernels import OUT, define_exported_kernel, define_kernel
from scope import Scope, Texture, Use, under
from sequences import Sequence, Unit
from surfaces import painting_kernel
from textures import declare_texture

# Each translation unit of a tree has this part of every program.
UNITS = {"a/first.cu": "first.cuh", "b/second.cu": "second.cuh", "c/host.cpp": "host.h"}
# A unit outside the tree, for programs that have a client.
CLIENT = {f"../client/{UNSEEN}.cu": f"{UNSEEN}.cuh"}
PART = re.compile(r'#line 1 "p(\d+)/.*?(?=#line|\Z)', re.S)
OBSTACLES = ["outside-path", "driver-api", "unreached-branch"]


@dataclass
class Program:
    seed: int
    files: dict[str, str]
    refusal: str  # The code with which it must be refused, if any.
    in_main_files: bool  # Whether the units hold its parts, instead of including them.
    hides: Kind | None = None
    may_be_refused: bool = False  # Whether it was made so that a refusal would have a true reason.
    absent: list[str] = field(default_factory=list)  # The files that are missing while it migrates.
    second_round: dict[str, str] = field(default_factory=dict)  # What is then appended to files.

    @property
    def folder(self) -> str:
        return f"p{self.seed}"

    def additions(self) -> dict[str, str]:
        """The second round, by its paths in a tree that holds this program alone."""
        units = {part: unit for unit, part in UNITS.items() if self.in_main_files}
        return {units.get(k, f"{self.folder}/{k}"): text for k, text in self.second_round.items()}


def declare(scope: Scope, textures: int, functions: int, suffix: str) -> None:
    for _ in range(textures):
        declare_texture(scope, suffix)
    for _ in range(functions if scope.textures else 0):
        define_function(scope)


def joining_kernel(scope: Scope) -> Use:
    """Fetches every reference, which makes them one group."""
    scope.add("__global__ void join(unsigned *out) {")
    for texture in scope.textures:
        scope.add(under(texture.condition, f"  out[threadIdx.x] += {scope.fetch(texture, '1')};"))
    scope.add("}")
    return Use(lambda grid: f"join<<<{grid}>>>({OUT});", scope.take_reached())


def add_obstacle(scope: Scope, refusal: str) -> None:
    """Adds what must be refused with that code."""
    texture = scope.textures[0]
    if refusal == "outside-path":
        scope.add_outside(f"inline void drop() {{ cudaUnbindTexture({texture.qualified_name}); }}")
    elif refusal == "driver-api":
        scope.add("inline void find(CUtexref *found, CUmodule module) {")
        scope.add(f'  cuModuleGetTexRef(found, module, "{texture.name}");', "}")
    else:
        scope.add("#if WIDTH * WIDTH == 1024")
        scope.add(f"inline void normalize() {{ {texture.qualified_name}.normalized = 1; }}")
        scope.add("#endif")


def source(seed: int, includes: list[str], lines: list[str], guard: str = "") -> str:
    start = [f"#include {each}" for each in includes]
    text = "\n".join([*start, "", f"namespace p{seed} {{", "", *lines, "", "}"])
    return under(guard and f"#ifndef P{seed}_{guard}\n#define P{seed}_{guard}", text) + "\n"


def define_shared(texture: Texture, owner: Scope) -> None:
    """Defines the header's extern reference, and the function that it declares."""
    owner.add(f"{texture.type} {texture.name};")
    owner.add(f"__device__ unsigned remote(int i) {{ return {owner.fetch(texture, 'i')}; }}")
    owner.take_reached()


def add_kernels(unit: Unit, prototypes: list[str], has_carriers: bool, suffix: str = "") -> None:
    scope, dice = unit.scope, unit.scope.random
    declare(scope, dice.randint(0 if scope.textures else 1, 2), dice.randint(1, 3), suffix)
    if scope.chance(0.3):
        unit.exported.append(define_exported_kernel(scope, prototypes))
    unit.kernels = [*unit.exported, define_kernel(scope)]
    for _ in range(dice.randint(1, 2) if has_carriers else 0):
        unit.kernels.append(Use(carrier(scope), scope.take_reached()))
    for surface in scope.surfaces():
        unit.kernels.append(Use(painting_kernel(scope, surface), scope.take_reached()))


def exercise_all(sequence: Sequence, units: list[Unit]) -> list[str]:
    """Returns the names of the steps, in calling order."""
    launches = [(unit, kernel) for unit in units for kernel in unit.kernels]
    for unit, kernel in sequence.random.sample(launches, len(launches)):
        sequence.exercise(unit, kernel)
    return sequence.define_steps()


def api_header(seed: int, steps: list[str], prototypes: list[str]) -> str:
    api = [f"#define P{seed}_CHECK(call) do {{ harness::check(call); }} while (0)"]
    api += [f"void {step}();" for step in steps]
    api += [under("#ifdef __CUDACC__", each) for each in prototypes]
    return source(seed, ['"../harness.h"'], api, "API_H")


def running(seed: int, steps: list[str]) -> list[str]:
    run = ["static void run() {", *(f"  {step}();" for step in steps), "}"]
    return [*run, f"static harness::Program program({seed}, run);"]


def generate(seed: int, relocatable: bool) -> Program:
    """With `relocatable`, it is for -rdc=true, and its units may share an extern reference."""
    dice = random.Random(seed)
    refusal = dice.choice(OBSTACLES) if dice.random() < 0.06 else ""
    is_plain = not refusal and dice.random() < 0.45
    has_carriers = is_plain and dice.random() < 0.5
    passes_references = not refusal and not is_plain and dice.random() < 0.3
    header = Scope(seed, dice, itertools.count(1), passes_references, is_plain)
    header.needs_static = relocatable
    # An obstacle that goes by name would rightly refuse other programs' references of that name.
    suffix = f"Of{seed}x" if refusal else ""
    if relocatable and not refusal and header.rarely(0.7):
        declare_texture(header, suffix, is_extern=True)
        header.add("__device__ unsigned remote(int i);")
        header.functions.append(Use(lambda i: f"remote({i})", header.textures[:]))
    shared = header.textures[:]
    declare(header, dice.choice([0, 0, 1, 2]), dice.randint(0, 2), suffix)

    units = [Unit(header.including()), Unit(header.including())]
    units[1].scope.needs_static = relocatable
    prototypes: list[str] = []
    with_kernels = units[: 1 if refusal or (not shared and header.chance(0.7)) else 2]
    if shared:
        define_shared(shared[0], dice.choice(units).scope)
    for unit in with_kernels:
        add_kernels(unit, prototypes, has_carriers, suffix)

    first = units[0]
    includes = [f'"../p{seed}/{name}"' for name in ("api.h", "shared.cuh")]
    includes += ["<algorithms.cuh>"] if has_carriers else []
    first_includes = ["<cuda.h>", *includes] if refusal == "driver-api" else includes
    second_includes = includes if units[1].kernels else includes[:1]
    if refusal:
        first.kernels.append(joining_kernel(first.scope))
        add_obstacle(first.scope, refusal)

    steps = exercise_all(Sequence(units, shared, frees_arrays=not refusal), units)
    files = {
        "api.h": api_header(seed, steps, prototypes),
        "shared.cuh": source(seed, includes[:1], header.lines, "SHARED_CUH"),
        "first.cuh": source(seed, first_includes, first.scope.lines),
        "second.cuh": source(seed, second_includes, units[1].scope.lines),
        "host.h": source(seed, includes[:1], running(seed, steps)),
    }
    for unit in units:
        files |= unit.scope.outside_files
    return Program(seed, files, refusal, has_carriers or (not refusal and header.chance(0.5)))


def write_files(folder: Path, files: dict[str, str], mode: str = "w") -> None:
    for name, text in files.items():
        file = (folder / name).resolve()
        file.parent.mkdir(parents=True, exist_ok=True)
        with file.open(mode) as stream:
            stream.write(text)


def write_tree(tree: Path, programs: list[Program]) -> None:
    shutil.copytree(Path(__file__).parent / "harness", tree)
    files = dict.fromkeys(UNITS, "") | {"../outside/algorithms.cuh": ALGORITHMS}
    for program in programs:
        own = {f"{program.folder}/{name}": text for name, text in program.files.items()}
        for unit, part in (CLIENT | UNITS).items():
            path = f"{program.folder}/{part}"
            if path in own:
                is_inline = program.in_main_files or unit in CLIENT
                text = own.pop(path) if is_inline else f'#include "../{path}"\n'
                # #line makes nvcc's messages name the program.
                files[unit] = files.get(unit, "") + f'#line 1 "{path}"\n{text}'
        files |= own
    write_files(tree, files)


def units_of(tree: Path) -> list[str]:
    return [unit for unit in CLIENT | UNITS if (tree / unit).exists()]


def leave_out(tree: Path, seeds: set[int]) -> None:
    """Takes programs out of the units, but for any #include that the migration added there."""

    def filtered(part: re.Match[str]) -> str:
        added = "".join(re.findall(r'#include ".*tex2obj.h"\n', part[0]))
        return added if int(part[1]) in seeds else part[0]

    for unit in units_of(tree):
        (tree / unit).write_text(PART.sub(filtered, (tree / unit).read_text()))
