"""Code in which a macro's value selects the overload, specialization, policy or name.

Each idiom adds its definitions, and returns how to launch a kernel that makes the selection.
"""

from collections.abc import Callable

from functions import Spelling, head
from hidden import HEADERS, Hidden
from kernels import OUT, body, plain_kernel
from scope import Scope, Use

Idiom = Callable[[Scope, Hidden], Spelling]
SELECTIONS: list[Idiom] = []
TYPES = ["float", "double", "char"]  # The values of REAL.


def selection(define: Idiom) -> Idiom:
    SELECTIONS.append(define)
    return define


def default(s: Scope, macro: str, value: str) -> str:
    s.add(f"#ifndef {macro}", f"#define {macro} {value}", "#endif")
    return macro


def selected_type(s: Scope, hidden: Hidden, first: str = "float", second: str = "double") -> str:
    name = hidden.name("Selected")
    form = s.pick("condition", "constant", *["macro"] * (first in TYPES))
    if form == "condition" or hidden.kind in HEADERS:
        typedefs = f"typedef {first} {name};\n#else\ntypedef {second} {name};"
        hidden.add(s.condition(), typedefs, "#endif")
    elif form == "constant":
        choose, mode = s.name("Choose"), default(s, "MODE", "0")
        s.add(f"template <bool> struct {choose} {{ typedef {first} type; }};")
        s.add(f"template <> struct {choose}<true> {{ typedef {second} type; }};")
        s.add(f"typedef {choose}<({mode} & 4) != 0>::type {name};")
    else:
        s.add(f"typedef {default(s, 'REAL', 'float')} {name};")
        return s.pick(name, "REAL")
    return name


def alternatives(s: Scope, count: int) -> list[str]:
    """Expressions of `i` that mostly differ in their textures. All but the first may have none."""
    textures = [each for each in s.textures if not each.condition]
    s.random.shuffle(textures)
    fetches = [s.fetch(textures[n % len(textures)], "i") for n in range(count)]
    return [
        f"{s.pick(fetch, fetch, fetch, s.term(), 'i' if n else fetch)} + {n}"
        for n, fetch in enumerate(fetches)
    ]


def folding(expression: str) -> str:
    return f"{{\n  int i = threadIdx.x;\n  out[i] = out[i] * 33 + {expression};\n}}"


def kernel_calling(s: Scope, call: Spelling) -> Spelling:
    """Later code may make the call too."""
    s.functions.append(Use(call, s.reached[:]))
    kernel, expression = s.name("kernel"), call("i")
    if s.chance(0.4):
        between = s.name("between")
        s.add(f"{head(s)} {between}(int i) {{ return {expression}; }}")
        expression = f"{between}(i)"
    s.add(f"__global__ void {kernel}(unsigned *out) {folding(expression)}")
    return lambda grid: f"{kernel}<<<{grid}>>>({OUT});"


def by_type(s: Scope) -> Callable[[str, str], str]:
    """Defines a function for each of TYPES. Its spelling takes the type and the index."""
    name, form = s.name("load"), s.pick("overloads", "specializations", "traits", "members")
    more, scale = s.random.choice([("", ""), (", int k = 3", " * k")])
    bodies = [f"{{ return ({each}){scale}; }}" for each in alternatives(s, len(TYPES))]
    argument = s.pick("", ", 5") if more else ""
    if form == "overloads":
        s.add(*(f"{head(s)} {name}(int i, {t}{more}) {b}" for t, b in zip(TYPES, bodies)))
        return lambda type_name, i: f"{name}({i}, {type_name}(){argument})"
    if form == "members":
        members = (f"__device__ unsigned get(int i, {t}{more}) {b}" for t, b in zip(TYPES, bodies))
        s.add(f"struct {name} {{", *members, "};")
        return lambda type_name, i: f"{name}().get({i}, {type_name}(){argument})"
    if form == "specializations":
        s.add(f"template <class T> __device__ unsigned {name}(int i{more}) {bodies[0]}")
        for t, b in zip(TYPES[1:], bodies[1:]):
            parameters = f"int i{more.removesuffix(' = 3')}"
            s.add(f"template <> inline __device__ unsigned {name}<{t}>({parameters}) {b}")
        return lambda type_name, i: f"{name}<{type_name}>({i}{argument})"
    s.add(f"template <class T> struct {name};")
    for t, b in zip(TYPES, bodies):
        s.add(f"template <> struct {name}<{t}> {{")
        s.add(f"  static __device__ unsigned get(int i{more}) {b}", "};")
    return lambda type_name, i: f"({name}<{type_name}>::get({i}{argument}))"


@selection
def function_by_type(s: Scope, hidden: Hidden) -> Spelling:
    real, call = selected_type(s, hidden), by_type(s)
    return kernel_calling(s, lambda i: call(real, i))


@selection
def template_kernel_by_type(s: Scope, hidden: Hidden) -> Spelling:
    real, call, name = selected_type(s, hidden), by_type(s), s.name("typed")
    s.add(f"template <class T> __global__ void {name}(unsigned *out) {folding(call('T', 'i'))}")
    return lambda grid: f"{name}<{real}><<<{grid}>>>({OUT});"


@selection
def kernel_by_type(s: Scope, hidden: Hidden) -> Spelling:
    real, name, start = selected_type(s, hidden), s.name("fold"), "__global__ void"
    if s.chance(0.5):
        s.add(f"template <class T> {start} {name}(unsigned *out, T) {body(s)}")
        start = s.pick(start, f"template <> {start}")
    for each, expression in zip(TYPES, alternatives(s, len(TYPES))):
        s.add(f"{start} {name}(unsigned *out, {each}) {folding(expression)}")
    return lambda grid: f"{name}<<<{grid}>>>({OUT}, {real}());"


@selection
def function_by_number(s: Scope, hidden: Hidden) -> Spelling:
    name, mode = s.name("pick"), default(s, "MODE", "0")
    first, *others = alternatives(s, 3)
    s.add(f"template <int N> __device__ unsigned {name}(int i) {{ return {first}; }}")
    for n, each in enumerate(others, 2):
        s.add(f"template <> inline __device__ unsigned {name}<{n}>(int i) {{ return {each}; }}")
    return kernel_calling(s, lambda i: f"{name}<({mode} & 3)>({i})")


@selection
def policy(s: Scope, hidden: Hidden) -> Spelling:
    names, static = [s.name("Policy"), s.name("Policy")], s.pick("", "static ")
    more = s.pick("", ", int k = 3")
    for name, each in zip(s.random.sample(names, 2), alternatives(s, 2)):
        s.add(f"struct {name} {{", f"  {static}__device__ unsigned get(int i{more}) {{")
        s.add(f"    return ({each}){' * k' if more else ''};", "  }", "};")
    chosen, member = selected_type(s, hidden, *names), "::get" if static else "().get"
    if s.chance(0.5):
        return kernel_calling(s, lambda i: f"{chosen}{member}({i})")
    kernel = s.name("apply")
    s.add(f"template <class P> __global__ void {kernel}(unsigned *out) {folding(f'P{member}(i)')}")
    return lambda grid: f"{kernel}<{chosen}><<<{grid}>>>({OUT});"


@selection
def pasted_variant(s: Scope, hidden: Hidden) -> Spelling:
    """The value is a part of a name, which nothing in the source suggests."""
    stem, paste, join = s.name("variant"), s.macro("PASTE"), s.macro("JOIN")
    s.add(f"#define {paste}(a, b) a##b", f"#define {join}(a, b) {paste}(a, b)")
    name = f"{join}({stem}, {default(s, 'UNSEEN_VARIANT', 'Low')})"
    is_kernel, argument = s.chance(0.5), s.pick("", ", 5")
    for suffix, each in zip(s.random.sample(["Low", "High"], 2), alternatives(s, 2)):
        if is_kernel:
            s.add(f"__global__ void {stem}{suffix}(unsigned *out, int k = 3)")
            s.add(folding(f"k * ({each})"))
        else:
            s.add(f"{head(s)} {stem}{suffix}(int i, int k = 3) {{ return k * ({each}); }}")
    if is_kernel:
        return lambda grid: f"{name}<<<{grid}>>>({OUT}{argument});"
    return kernel_calling(s, lambda i: f"{name}({i}{argument})")


@selection
def launch_by_condition(s: Scope, hidden: Hidden) -> Spelling:
    name, condition = plain_kernel(s), s.condition()
    if hidden.kind in HEADERS:
        macro = hidden.macro("FLAGS")
        hidden.add(condition, f"#define {macro} 6", "#else", f"#define {macro} 1", "#endif")
        condition = s.pick(f"#if {macro} > 1", f"#if ({macro} & 6) == 6")
    untyped = f"cudaLaunchKernel((const void *){name}, 1, 32, arguments, 0, 0)"
    lines = [condition, f"  void *arguments[] = {{&{OUT}}};", f"  harness::check({untyped});"]
    return lambda grid: "\n".join(
        ["{", *lines, "#else", f"  {name}<<<{grid}>>>({OUT});", "#endif", "  }"]
    )
