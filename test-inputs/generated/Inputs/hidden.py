"""What a program keeps from tex2obj, and where that code goes."""

import enum
import re
from dataclasses import dataclass, field

from scope import Scope, Texture


class Kind(enum.Enum):
    HEADER_BESIDE = "a header beside PATH"
    HEADER_ABSENT = "a header that is absent"
    INCLUDING_CLIENT = "a client that includes a header"
    LINKED_CLIENT = "a client that links"
    MACRO_VALUES = "macros' values"
    SECOND_ROUND = "a second round of code"


HEADERS = (Kind.HEADER_BESIDE, Kind.HEADER_ABSENT)
CLIENTS = (Kind.INCLUDING_CLIENT, Kind.LINKED_CLIENT)
# In the name of each file that tex2obj cannot be expected to read, of all that such a header
# declares, and of each macro whose value it cannot guess. Only errors that involve one are allowed.
UNSEEN = "unseen"


@dataclass
class Hidden:
    kind: Kind
    scope: Scope  # Of the code that tex2obj sees.
    prototypes: list[str]  # Of the header that all units include.
    writes_samplers: bool
    headers: dict[str, str] = field(default_factory=dict)
    lines: list[str] = field(default_factory=list)

    def name(self, stem: str) -> str:
        mark = UNSEEN if self.kind is Kind.HEADER_ABSENT else "hidden"
        return self.scope.name(mark + stem)

    def macro(self, stem: str) -> str:
        return f"P{self.scope.seed}_{self.name(stem).upper()}"

    def add(self, *lines: str) -> None:
        """A header is included here, and the code below may use it. A client comes after all."""
        self.lines += lines
        if self.kind in HEADERS:
            path = f"p{self.scope.seed}{self.scope.pick('/', '_')}{self.name('Header')}.cuh"
            self.headers[f"../../include/{path}"] = "\n".join(lines) + "\n"
            self.scope.add(f'#include "{path}"')
        elif self.kind not in CLIENTS:
            self.scope.add(*lines)

    def export(self, prototype: str) -> None:
        """Lets a client that sees no definitions use one."""
        if self.kind is Kind.LINKED_CLIENT:
            self.prototypes.append(prototype)

    def names_a_reference(self, textures: list[Texture]) -> bool:
        """If so, and tex2obj reads that code, it may refuse: it cannot edit there."""
        names = [each.name for each in textures] + [r"P\d+_(FETCH|FROM|BIND)\d+"]
        return bool(re.search(rf"\b({'|'.join(names)})\b", "\n".join(self.lines)))
