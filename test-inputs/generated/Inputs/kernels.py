"""Kernels and their launches. Each idiom adds its definitions, and returns how to launch them."""

from collections.abc import Callable

from functions import Spelling, functor_type
from scope import Scope, Use

OUT = "harness::out"
IDIOMS: list[Callable[[Scope], Spelling]] = []


def idiom(define: Callable[[Scope], Spelling]) -> Callable[[Scope], Spelling]:
    IDIOMS.append(define)
    return define


def define_kernel(scope: Scope) -> Use:
    """Its spelling takes what goes between <<< and >>>, and gives a statement."""
    common = [plain, default_arguments, overloads, specializations]
    spell = scope.random.choice(IDIOMS if scope.rarely(1) else common)(scope)
    return Use(spell, scope.take_reached())


def body(s: Scope, result: str = "sum") -> str:
    return f"{{\n  int i = threadIdx.x;\n{s.statements()}\n  out[i] = out[i] * 33 + {result};\n}}"


def plain_kernel(s: Scope, more: str = "") -> str:
    name = s.name("kernel")
    start = s.pick("{}", "static {}", "{} __launch_bounds__(64)").format("__global__ void")
    s.add(f"{start} {name}(unsigned *out{more}) {body(s)}")
    return name


@idiom
def plain(s: Scope) -> Spelling:
    name = plain_kernel(s)
    return lambda grid: f"{name}<<<{grid}>>>({OUT});"


@idiom
def default_arguments(s: Scope) -> Spelling:
    name = s.name("scale")
    s.add(f"__global__ void {name}(unsigned *out, int factor = 3) {body(s, 'sum * factor')}")
    return lambda grid: f"{name}<<<{grid}>>>({OUT}{s.pick('', ', 5')});"


@idiom
def overloads(s: Scope) -> Spelling:
    name = s.name("fold")
    s.add(f"__global__ void {name}(unsigned *out, int) {body(s)}")
    s.add(f"__global__ void {name}(unsigned *out, float) {body(s)}")
    return lambda grid: f"{name}<<<{grid}>>>({OUT}, {s.pick('1', '1.0f')});"


@idiom
def specializations(s: Scope) -> Spelling:
    name = s.name("typed")
    s.add(f"template <class T> __global__ void {name}(unsigned *out, T k) {body(s, 'sum * k')}")
    if s.chance(0.6):
        s.add(f"template <> __global__ void {name}<char>(unsigned *out, char) {body(s)}")
    if s.chance(0.3):
        s.add(f"template __global__ void {name}<long>(unsigned *, long);")
    return lambda grid: f"{name}{s.pick('', '<char>', '<long>')}<<<{grid}>>>({OUT}, 3);"


def applying_kernel(s: Scope, add: Callable[[str], None]) -> str:
    name = s.name("each")
    add(
        f"template <class F> __global__ void {name}(unsigned *out, F f) {{\n"
        "  out[threadIdx.x] = out[threadIdx.x] * 33 + f(threadIdx.x);\n}"
    )
    return name


@idiom
def functor_argument(s: Scope) -> Spelling:
    name, functor = applying_kernel(s, s.add), functor_type(s)
    return lambda grid: f"{name}<<<{grid}>>>({OUT}, {functor}());"


@idiom
def lambda_argument(s: Scope) -> Spelling:
    name, term = applying_kernel(s, s.add), s.term()
    return lambda grid: f"{name}<<<{grid}>>>({OUT}, [=] __device__(int i) {{ return {term}; }});"


def library_call(s: Scope) -> Spelling:
    """Applies a functor on the device, by code that the migration cannot edit."""
    kernel, name = applying_kernel(s, s.add_library), s.name("forEach")
    if s.chance(0.7):
        return lambda functor: f"{kernel}<<<1, 32>>>({OUT}, {functor});"
    s.add_library(f"template <class F> void {name}(F f) {{ {kernel}<<<1, 32>>>({OUT}, f); }}")
    return lambda functor: f"{name}({functor});"


@idiom
def functor_for_library(s: Scope) -> Spelling:
    apply, functor = library_call(s), functor_type(s)
    return lambda grid: s.pick(apply(f"{functor}()"), f"{{ {functor} f; {apply('f')} }}")


@idiom
def kept_functor(s: Scope) -> Spelling:
    """It outlives binds, so a handle stored in it would go stale."""
    apply, functor, kept = library_call(s), functor_type(s), s.name("kept")
    s.add(f"static {functor} &{kept}() {{ static {functor} f; return f; }}")
    return lambda grid: apply(f"{kept}()")


@idiom
def lambda_for_library(s: Scope) -> Spelling:
    apply, term = library_call(s), s.term()
    return lambda grid: apply(f"[=] __device__(int i) {{ return {term}; }}")


@idiom
def launch_in_macro(s: Scope) -> Spelling:
    names, macro = [plain_kernel(s), plain_kernel(s)], s.macro("LAUNCH")
    if s.chance(0.5):
        s.add(f"#define {macro}(kernel, ...) kernel<<<1, harness::Threads>>>(__VA_ARGS__)")
        return lambda grid: f"{macro}({s.pick(*names)}, {OUT});"
    s.add(f"#define {macro}(kernel) \\", f"  do {{ kernel<<<1, 32>>>({OUT}); }} while (0)")
    return lambda grid: f"{macro}({s.pick(*names)});"


@idiom
def pasted(s: Scope) -> Spelling:
    define, launch, name = s.macro("KERNEL"), s.macro("RUN"), s.name("made")
    s.add(f"#define {define}(k) __global__ void {name}_##k(unsigned *out) {{ \\")
    s.add(f"  out[threadIdx.x] += k * {s.term('threadIdx.x')}; }}", f"{define}(3)", f"{define}(5)")
    s.add(f"#define {launch}(k) {name}_##k<<<1, 32>>>({OUT})")
    return lambda grid: f"{launch}({s.pick('3', '5')});"


@idiom
def table(s: Scope) -> Spelling:
    tag, name = s.tag(), s.name("kernels")
    first, second = plain_kernel(s, f", {tag}"), plain_kernel(s, f", {tag}")
    s.add(f"static void (*const {name}[])(unsigned *, {tag}) = {{{first}, {second}}};")
    return lambda grid: f"{name}[{s.pick('0', '1')}]<<<{grid}>>>({OUT}, {tag}());"


@idiom
def launcher(s: Scope) -> Spelling:
    kernel, name = plain_kernel(s, f", {s.tag()}"), s.name("launch")
    s.add(f"template <class K> void {name}(K kernel) {{ kernel<<<1, 32>>>({OUT}, {s.tag()}()); }}")
    return lambda grid: f"{name}({kernel});"


@idiom
def argument_array(s: Scope) -> Spelling:
    name = plain_kernel(s)
    launch = f"cudaLaunchKernel((const void *){name}, 1, 32, arguments, 0, 0)"
    return lambda grid: f"{{ void *arguments[] = {{&{OUT}}}; harness::check({launch}); }}"


def define_exported_kernel(s: Scope, prototypes: list[str]) -> Use:
    """A kernel that any file may launch."""
    linkage = s.pick("", "", 'extern "C" ')
    name = s.name(f"exported{s.seed}_")
    prototypes.append(f"{linkage}__global__ void {name}(unsigned *{s.pick('', 'out')});")
    s.add(f"{linkage}__global__ void {name}(unsigned *out) {body(s)}")
    return Use(lambda grid: f"{name}<<<{grid}>>>({OUT});", s.take_reached())
