"""Legacy programs that each keep something from tex2obj."""

import itertools
import random

from hidden import CLIENTS, HEADERS, Hidden, Kind
from hidden_headers import DEPENDENTS
from hidden_users import LINKED_USERS, USERS
from program import CLIENT, Program, add_kernels, api_header, declare, exercise_all, running, source
from scope import MASK_CONDITIONS, Scope, Use
from selections import SELECTIONS
from sequences import Sequence, Unit


def add_hiding_kernel(unit: Unit, hidden: Hidden) -> None:
    s = unit.scope
    if hidden.kind in CLIENTS or (hidden.kind in HEADERS and s.chance(0.35)):
        users = LINKED_USERS if hidden.kind is Kind.LINKED_CLIENT else USERS
        unit.kernels.append(s.random.choice(users)(s, hidden))
    else:
        idioms = DEPENDENTS if hidden.kind in HEADERS and s.chance(0.75) else SELECTIONS
        unit.kernels.append(Use(s.random.choice(idioms)(s, hidden), s.take_reached()))


def add_second_round(
    program: Program, header: Scope, first: Unit, includes: list[str]
) -> list[str]:
    """Adds legacy code for after the first migration, to either unit. Returns its steps."""
    is_appended, uses_old_code = header.chance(0.6), header.chance(0.7)
    unit = Unit((first.scope if is_appended else header).including())
    if not uses_old_code:
        unit.scope.textures, unit.scope.functions = [], []
    program.may_be_refused = bool(unit.scope.textures)
    declare(unit.scope, 1, 0, "New")
    add_kernels(unit, [], has_carriers=False, suffix="New")
    if is_appended and uses_old_code:
        unit.kernels.append(first.scope.random.choice(first.kernels))
    steps = exercise_all(Sequence([unit], [], frees_arrays=True), [unit])
    part = "first.cuh" if is_appended else "second.cuh"
    program.second_round[part] = source(program.seed, includes, unit.scope.lines)
    program.files |= unit.scope.outside_files
    return steps


def generate_hiding(seed: int) -> Program:
    dice = random.Random(f"hiding {seed}")
    kind = dice.choices(list(Kind), weights=[4, 4, 4, 2, 4, 2])[0]
    is_plain = dice.random() < 0.75
    header = Scope(seed, dice, itertools.count(1), not is_plain and dice.random() < 0.2, is_plain)
    if kind is Kind.MACRO_VALUES or header.chance(0.2):
        header.conditions += MASK_CONDITIONS
    declare(header, dice.choice([0, 0, 1]), dice.randint(0, 1), "")

    units = first, second = Unit(header.including()), Unit(header.including())
    scope, prototypes = first.scope, list[str]()
    sees_references = kind in (*HEADERS, Kind.INCLUDING_CLIENT)
    hidden = first.hidden = Hidden(kind, scope, prototypes, sees_references and header.chance(0.2))
    declare(scope, 2, 0, "")
    if kind is Kind.SECOND_ROUND or header.chance(0.5):
        add_kernels(first, prototypes, has_carriers=header.chance(0.2))
    for _ in range(0 if kind is Kind.SECOND_ROUND else dice.choice([1, 1, 2])):
        add_hiding_kernel(first, hidden)
    steps = exercise_all(Sequence(list(units), [], frees_arrays=True), [first])

    api = f'"../p{seed}/api.h"'
    includes = [api, f'"../p{seed}/shared.cuh"', "<algorithms.cuh>"]
    files = scope.outside_files | hidden.headers
    files["shared.cuh"] = source(seed, [api], header.lines, "SHARED_CUH")
    files["first.cuh"] = source(seed, includes, scope.lines)
    files["second.cuh"] = source(seed, [api], second.scope.lines)
    in_main_files = kind is not Kind.INCLUDING_CLIENT and header.chance(0.5)
    program = Program(seed, files, "", in_main_files, kind)
    if kind is Kind.SECOND_ROUND:
        steps += add_second_round(program, header, first, includes)
    files["api.h"] = api_header(seed, steps, prototypes)

    if kind in CLIENTS:
        library = "api.h"
        if kind is Kind.INCLUDING_CLIENT:
            library = "library.cuh"
            files[library] = files.pop("first.cuh")
            if header.chance(0.5):
                files["demo.cu"] = f'#include "{library}"\n'
        (client,) = CLIENT.values()
        files[client] = source(seed, [f'"p{seed}/{library}"'], hidden.lines + running(seed, steps))
        program.absent = [client] if header.chance(0.5) else []
    else:
        files["host.h"] = source(seed, [api], running(seed, steps))
    if kind is Kind.HEADER_ABSENT:
        program.absent = list(hidden.headers)
    if sees_references and not program.absent:
        program.may_be_refused = hidden.names_a_reference(scope.textures)
    return program
