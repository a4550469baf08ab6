"""Code that depends on a hidden header. Each idiom returns how to launch a kernel of it."""

from functions import Spelling, head, plain_function
from hidden import Hidden
from kernels import OUT, body, plain_kernel
from scope import Scope
from selections import Idiom, folding, kernel_calling
from sequences import bind_call

DEPENDENTS: list[Idiom] = []


def dependent(define: Idiom) -> Idiom:
    DEPENDENTS.append(define)
    return define


@dependent
def kernel_prototype(s: Scope, hidden: Hidden) -> Spelling:
    name, default = hidden.name("Kernel"), s.pick("", " = 3")
    hidden.add(f"__global__ void {name}(unsigned *out, int factor{default});")
    s.add(f"__global__ void {name}(unsigned *out, int factor) {body(s, 'sum * factor')}")
    return lambda grid: f"{name}<<<{grid}>>>({OUT}{s.pick('' if default else ', 4', ', 5')});"


@dependent
def function_prototype(s: Scope, hidden: Hidden) -> Spelling:
    name, caller = hidden.name("Scaled"), hidden.name("Caller")
    hidden.add(
        f"inline __device__ unsigned {name}(int i, int scale = 3);",
        f"inline __device__ unsigned {caller}(int i) {{ return {name}(i{s.pick('', ', 5')}); }}",
    )
    s.add(f"inline __device__ unsigned {name}(int i, int scale) {s.body('sum * scale')}")
    call = s.pick(f"{name}({{}})", f"{name}({{}}, 7)", f"{caller}({{}})")
    return kernel_calling(s, call.format)


@dependent
def befriended(s: Scope, hidden: Hidden) -> Spelling:
    name, owner = hidden.name("Friend"), hidden.name("Owner")
    signature = f"__device__ unsigned {name}(const {owner} &owner, int i)"
    hidden.add(f"class {owner} {{", "  int shift = 3;", f"  friend {signature};", "};")
    s.add(f"{signature} {s.body('sum + owner.shift')}")
    return kernel_calling(s, lambda i: f"{name}({owner}(), {i})")


@dependent
def launching_macro(s: Scope, hidden: Hidden) -> Spelling:
    macro, name = hidden.macro("LAUNCH"), s.name("scale")
    definition, launch = s.random.choice(
        [
            ("(kernel, ...) kernel<<<1, 32>>>(__VA_ARGS__)", f"{macro}({name}, {OUT}, 5);"),
            ("(kernel) kernel<<<1, 32>>>", f"{macro}({name})({OUT}, 5);"),
            ("(blocks) <<<blocks, 32>>>", f"{name} {macro}(1)({OUT}, 5);"),
            (f"(kernel) kernel<<<1, 32>>>({OUT}, 5)", f"{macro}({name});"),
        ]
    )
    hidden.add(f"#define {macro}{definition}")
    s.add(f"__global__ void {name}(unsigned *out, int k{s.pick('', ' = 3')}) {body(s, 'sum * k')}")
    return lambda grid: s.pick(launch, launch, f"{name}<<<{grid}>>>({OUT}, 4);")


@dependent
def pasting_macro(s: Scope, hidden: Hidden) -> Spelling:
    macro, stem = hidden.macro("NAME"), hidden.name("Stem")
    hidden.add(f"#define {macro}(stem) stem##F")
    names = [f"{macro}({stem})", f"{stem}F"]
    s.add(f"__global__ void {s.pick(*names)}(unsigned *out, int k = 3) {body(s, 'sum * k')}")
    return lambda grid: f"{s.pick(*names)}<<<{grid}>>>({OUT}{s.pick('', ', 5')});"


@dependent
def unknown_base(s: Scope, hidden: Hidden) -> Spelling:
    base, name, get = hidden.name("Base"), hidden.name("Derived"), s.name("get")
    is_virtual = s.chance(0.7)
    start, this = ("", "this") if is_virtual else ("template <class D> ", "((const D *)this)")
    hidden.add(
        f"{start}struct {base} {{",
        f"  {'virtual ' * is_virtual}__device__ unsigned {get}(int i) const {{ return i; }}",
        f"  __device__ unsigned twice(int i) const {{ return 2 * {this}->{get}(i); }}",
        "};",
    )
    s.add(f"struct {name} : {base if is_virtual else f'{base}<{name}>'} {{")
    s.add(f"__device__ unsigned {get}(int i) const {s.body()}", "};")
    call = s.pick(f"{name}().twice({{0}})", f"({name}().twice({{0}}) + {name}().{get}({{0}}))")
    return kernel_calling(s, call.format)


@dependent
def overload(s: Scope, hidden: Hidden) -> Spelling:
    """It takes the arguments that the visible one would with a handle."""
    name, second = hidden.name("Read"), s.pick("int", "size_t", "unsigned long long")
    hidden.add(f"inline __device__ unsigned {name}(int i, {second} k) {{ return i * k; }}")
    s.add(f"{head(s)} {name}(int i) {s.body()}")
    return kernel_calling(s, lambda i: f"({name}({i}) + {name}({i}, 2))")


@dependent
def qualifiers_and_types(s: Scope, hidden: Hidden) -> Spelling:
    macro, options, name = hidden.macro("DEVICE"), hidden.name("Options"), s.name("sample")
    hidden.add(f"#define {macro} inline __device__", f"struct {options} {{ int shift = 3; }};")
    start = s.pick(f"{macro} unsigned", head(s))
    s.add(f"{start} {name}(int i, {options} options) {s.body('sum + options.shift')}")
    return kernel_calling(s, lambda i: f"{name}({i}, {options}())")


@dependent
def calling_macro(s: Scope, hidden: Hidden) -> Spelling:
    macro, name = hidden.macro("TWICE"), plain_function(s)
    if s.chance(0.5):
        hidden.add(f"#define {macro}(f, i) (f(i) + 3 * f((i) + 1))")
        return kernel_calling(s, lambda i: f"({macro}({name}, {i}) + {name}({i}))")
    hidden.add(f"#define {macro}(value) (2 * (value))")
    return kernel_calling(s, lambda i: f"{macro}({name}({i}))")


@dependent
def checking_macro(s: Scope, hidden: Hidden) -> Spelling:
    macro, name = hidden.macro("SAFE"), plain_kernel(s)
    hidden.add(f"#define {macro}(call) do {{ harness::check(call); }} while (0)")
    texture = s.random.choice([each for each in s.reached if not each.condition])
    return lambda grid: f"{{ {macro}({bind_call(s, texture)}); {name}<<<{grid}>>>({OUT}); }}"


@dependent
def generic_launcher(s: Scope, hidden: Hidden) -> Spelling:
    launcher, name = hidden.name("Launch"), s.name("kernel")
    typed = f"kernel<<<1, 32>>>({OUT});"
    untyped = f"void *all[] = {{&{OUT}}}; cudaLaunchKernel((const void *)kernel, 1, 32, all, 0, 0);"
    hidden.add(f"template <class K> void {launcher}(K kernel) {{ {s.pick(typed, untyped)} }}")
    s.add(f"__global__ void {name}(unsigned *out) {folding(s.term())}")
    return lambda grid: s.pick(f"{launcher}({name});", f"{name}<<<{grid}>>>({OUT});")
