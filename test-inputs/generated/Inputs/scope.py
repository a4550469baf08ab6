"""What a generated file has declared so far, and random code that uses it."""

import random
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field

# tex2obj is given only the first. Each condition holds in one of the first two, and fails in the
# other. The third mixes them.
CONFIGURATIONS: list[list[str]] = [
    [],
    ["-DWIDE", "-DLEVEL=2", "-DMODE=6", "-DREAL=double", "-DUNSEEN_VARIANT=High"],
    ["-DWIDE", "-DMODE=11", "-DREAL=char"],
]
CONDITIONS = [
    "#ifdef WIDE",
    "#ifndef WIDE",
    "#if LEVEL > 1",
    "#if defined(WIDE) && LEVEL == 2",
    "#if !defined(LEVEL) || LEVEL < 2",
]
MASK_CONDITIONS = [
    "#if (MODE & 2) && (MODE & 4)",
    "#if (MODE & 7) == 6",
    "#if (MODE >> 1) & 1",
    "#if (MODE & 2) && !(MODE & 8)",
    "#if MODE & (1 << LEVEL)",
    "#if (MODE | 1) != 7",
]


@dataclass(frozen=True)
class Texture:
    name: str
    qualified_name: str
    element: str
    type: str
    fetch: str  # Such as tex2D.
    dimensions: int
    filters: bool
    condition: str  # The #if around its declaration, if any.

    @property
    def is_surface(self) -> bool:
        return self.fetch.startswith("surf")

    @property
    def has_sampler(self) -> bool:
        return not self.is_surface and self.fetch != "tex1Dfetch"


@dataclass
class Use:
    """A way to call a function or launch a kernel, and all that it may fetch."""

    spell: Callable[[str], str]
    reached: list[Texture]
    hidden_share: float = 0  # Of its launches, that hidden code makes.


def under(condition: str, text: str) -> str:
    return f"{condition}\n{text}\n#endif" if condition else text


@dataclass
class Scope:
    seed: int
    random: random.Random
    numbers: Iterator[int]
    # All references that a unit uses as values form one group, whichever program they are in.
    passes_references: bool
    # Keeps to common idioms, since one rare idiom moves a whole group to a more general way.
    is_plain: bool
    is_header: bool = True
    # With -rdc, two units cannot both define a reference that is not static.
    needs_static: bool = False
    conditions: list[str] = field(default_factory=CONDITIONS.copy)
    tag_name: str = ""
    textures: list[Texture] = field(default_factory=list)
    functions: list[Use] = field(default_factory=list)
    lines: list[str] = field(default_factory=list)
    reached: list[Texture] = field(default_factory=list)
    outside_files: dict[str, str] = field(default_factory=dict)

    def including(self) -> "Scope":
        """The scope of a file that includes this one."""
        scope = Scope(self.seed, self.random, self.numbers, self.passes_references, self.is_plain)
        scope.is_header = False
        scope.conditions = self.conditions
        scope.textures += self.textures
        scope.functions += self.functions
        return scope

    def chance(self, probability: float) -> bool:
        return self.random.random() < probability

    def rarely(self, probability: float) -> bool:
        """The chance of an idiom that plain programs mostly do without."""
        return self.chance(probability / 8 if self.is_plain else probability)

    def pick(self, *choices: str) -> str:
        return self.random.choice(choices)

    def condition(self) -> str:
        return self.pick(*self.conditions)

    def name(self, stem: str) -> str:
        """New in this program. Other programs use it too, in their namespaces."""
        return f"{stem}{next(self.numbers)}"

    def tag(self) -> str:
        """A type for function pointers, so that none can lead to another file's functions."""
        if not self.tag_name:
            self.tag_name = self.name("Tag")
            self.add(f"struct {self.tag_name} {{}};")
        return self.tag_name

    def functor_name(self) -> str:
        """Mostly new in the whole unit: a functor whose name is ambiguous never gets a member."""
        return self.name("Functor" if self.chance(0.1) else f"Functor{self.seed}_")

    def macro(self, stem: str) -> str:
        return f"P{self.seed}_{self.name(stem)}"

    def add(self, *lines: str) -> None:
        self.lines += lines

    def add_outside(self, text: str, include: str = '"../../outside/{}"') -> None:
        """Includes it from a file beside the tree, which the migration may not edit."""
        path = f"p{self.seed}/{self.name('library')}.cuh"
        self.outside_files[f"../../outside/{path}"] = text + "\n"
        self.add(f"#include {include.format(path)}")

    def add_library(self, text: str) -> None:
        self.add_outside(text, "<{}>")

    def take_reached(self) -> list[Texture]:
        """What the code made since the last call may fetch."""
        reached, self.reached = list(dict.fromkeys(self.reached)), []
        return reached

    def unconditional_texture(self) -> Texture:
        return self.random.choice([each for each in self.textures if not each.condition])

    def surfaces(self) -> list[Texture]:
        return [each for each in self.textures if each.is_surface and not each.condition]

    def fetch(self, texture: Texture, index: str, spelling: str = "") -> str:
        self.reached.append(texture)
        name = spelling or texture.qualified_name
        if texture.fetch == "tex1Dfetch":
            return f"bits(tex1Dfetch({name}, {index}))"
        if texture.is_surface:
            return (
                f"bits({texture.fetch}<{texture.element}>({name}, "
                f"({index} & 7) * sizeof({texture.element}){', 1' * (texture.dimensions - 1)}))"
            )
        place = ", ".join(f"at({index} + {5 * axis})" for axis in range(texture.dimensions))
        return f"bits({texture.fetch}({name}, {place}))"

    def call(self, function: Use, index: str) -> str:
        self.reached += function.reached
        return function.spell(index)

    def term(self, index: str = "i") -> str:
        """An unsigned expression that fetches, directly or through calls."""
        if self.functions and self.chance(0.6):
            return self.call(self.random.choice(self.functions[-3:]), index)
        return self.fetch(self.unconditional_texture(), index)

    def statements(self) -> str:
        """Declares `sum`, and folds some fetches at `i` into it."""
        lines = [f"  unsigned sum = {self.term()};"]
        texture = self.random.choice(self.textures)
        if texture.condition or self.chance(0.3):
            fetch = self.fetch(texture, "i")
            lines.append(under(texture.condition, f"  sum = sum * 31 + {fetch};"))
        if self.chance(0.2):
            lines += [self.condition(), f"  sum ^= {self.term('i + 1')};"]
            lines += ["#else", f"  sum += {self.term('i + 2')};", "#endif"]
        return "\n".join(lines)

    def body(self, result: str = "sum") -> str:
        return f"{{\n{self.statements()}\n  return {result};\n}}"
