"""Hidden code that uses what tex2obj sees. Each idiom returns the launch, and who makes it."""

from collections.abc import Callable

from carriers import carrier, change, consumer, device_lambda, functor
from functions import Spelling, default_arguments, define_function
from hidden import Hidden, Kind
from kernels import OUT, body, define_kernel
from scope import Scope, Use
from selections import by_type, folding

User = Callable[[Scope, Hidden], Use]
USERS: list[User] = []


def user(define: User) -> User:
    USERS.append(define)
    return define


def launched_in_hiding(s: Scope, spell: Spelling, share: float = 1) -> Use:
    return Use(spell, s.take_reached(), share)


def share_of(s: Scope, hidden: Hidden, launch: str) -> float:
    """All launches, or some.

    A kernel that gains a parameter is still accepted with an array of the old arguments. If it has
    a launch in sight, nothing tells of such an array in code that cannot be read.
    """
    can_mix = "cudaLaunchKernel" not in launch or hidden.kind is Kind.HEADER_BESIDE
    return 0.5 if can_mix and s.chance(0.4) else 1


@user
def any_launch(s: Scope, hidden: Hidden) -> Use:
    kernel = define_kernel(s)
    kernel.hidden_share = share_of(s, hidden, kernel.spell(""))
    return kernel


@user
def any_carrier(s: Scope, hidden: Hidden) -> Use:
    return launched_in_hiding(s, carrier(s), 0.5)


@user
def exported_kernel(s: Scope, hidden: Hidden) -> Use:
    name, default = s.name(f"exported{s.seed}_"), s.pick("", " = 3", " = 3")
    start = s.pick("", 'extern "C" ') + "__global__ void"
    prototype = f"{start} {name}(unsigned *out, int factor{default});"
    if hidden.kind is Kind.LINKED_CLIENT and s.chance(0.4):
        hidden.add(prototype)
    else:
        hidden.prototypes.append(prototype)
    s.add(f"{start} {name}(unsigned *out, int factor) {body(s, 'sum * factor')}")
    paste = f"P{s.seed}_{name.upper()}"
    hidden.add(f"#define {paste}(rest) {name[0]}##rest")
    untyped = f"cudaLaunchKernel((const void *){name}, 1, 32, all, 0, 0)"
    seen = f"{name}<<<1, 32>>>({OUT}, 4);"
    launch = s.pick(
        f"{name}<<<1, 32>>>({OUT}, 5);",
        f"{name}<<<1, 32>>>({OUT}{'' if default else ', 6'});",
        f"{paste}({name[1:]})<<<1, 32>>>({OUT}, 5);",
        f"{{ int k = 5; void *all[] = {{&{OUT}, &k}}; harness::check({untyped}); }}",
    )
    if share_of(s, hidden, launch) < 1:
        s.add(f"void {s.name('selfTest')}() {{ {seen} }}")
    return launched_in_hiding(s, lambda grid: launch)


@user
def own_kernel(s: Scope, hidden: Hidden) -> Use:
    if s.chance(0.6):
        s.functions.append(Use(default_arguments(s), s.take_reached()))
    else:
        define_function(s)
    name = hidden.name("Kernel")
    hidden.add(f"__global__ void {name}(unsigned *out) {folding(s.call(s.functions[-1], 'i'))}")
    return launched_in_hiding(s, lambda grid: f"{name}<<<{grid}>>>({OUT});")


def generic_run(s: Scope, expression: str, argument: str) -> str:
    """A function template that launches for any `T`. The visible code may use it for `argument`."""
    kernel, name = s.name("generic"), s.name("run")
    s.add(f"template <class T> __global__ void {kernel}(unsigned *out) {folding(expression)}")
    s.add(f"template <class T> void {name}() {{ {kernel}<T><<<1, 32>>>({OUT}); }}")
    if s.chance(0.7):
        s.add(f"void {s.name('selfTest')}() {{ {name}<{argument}>(); }}")
    return name


@user
def override(s: Scope, hidden: Hidden) -> Use:
    base, get, through, name = s.name("Shape"), s.name("get"), s.name("ask"), hidden.name("Solid")
    signature, seen = f"__device__ unsigned {get}(int i) const", base
    if s.chance(0.5):
        s.add(f"struct {base} {{", f"virtual {signature} {s.body()}", "};")
    else:
        seen = s.name("Cloud")
        s.add(f"struct {base} {{", f"virtual {signature} {s.pick('= 0;', '{ return 1; }')}", "};")
        s.add(f"struct {seen} : {base} {{", f"{signature} {s.body()}", "};")
    s.add(f"inline __device__ unsigned {through}(const {base} &any, int i) {{")
    s.add(f"  return any.{get}(i);", "}")
    run = generic_run(s, f"{through}(T(), i)", seen)
    hidden.add(f"struct {name} : {s.pick(base, seen)} {{ {signature} {{ return 5 * i; }} }};")
    return launched_in_hiding(s, lambda grid: f"{{ {run}<{name}>(); {run}<{seen}>(); }}")


@user
def other_type(s: Scope, hidden: Hidden) -> Use:
    run = generic_run(s, by_type(s)("T", "i"), "float")
    return launched_in_hiding(s, lambda grid: f"{run}<{s.pick('double', 'char')}>();")


@user
def own_policy(s: Scope, hidden: Hidden) -> Use:
    seen, get, name = s.name("Policy"), s.name("get"), hidden.name("Policy")
    s.add(f"struct {seen} {{", f"static __device__ unsigned {get}(int i) {s.body()}", "};")
    run = generic_run(s, f"T::{get}(i)", seen)
    rest = s.pick(") { return i; }", ", int k = 2) { return i * k; }")
    hidden.add(f"struct {name} {{ static __device__ unsigned {get}(int i{rest} }};")
    return launched_in_hiding(s, lambda grid: f"{{ {run}<{name}>(); {run}<{seen}>(); }}")


def hook(s: Scope, hidden: Hidden, action: str) -> tuple[str, str, str]:
    """Lets hidden code call `action`: the parameter, its call, which gives 1, and the argument."""
    name, form = hidden.name("Hook"), s.pick("pointer", "virtual", "global", "external")
    if form == "virtual":
        base = s.name("Listener")
        hidden.prototypes.append(f"struct {base} {{ virtual int notify() const = 0; }};")
        hidden.add(f"struct {name} : {base} {{ int notify() const {{ {action}(); return 1; }} }};")
        return f"const {base} &listener", "listener.notify()", f"{name}()"
    hidden.add(f"int {name}() {{ {action}(); return 1; }}")
    if form == "external":
        s.add(f"int {name}();")
        return "", f"{name}()", ""
    if form == "global":
        pointer = s.name("installed")
        hidden.prototypes.append(f"extern int (*{pointer})();")
        hidden.add(f"int (*{pointer})() = {name};")
        return "", f"{pointer}()", ""
    return "int (*callback)()", "callback()", name


@user
def binding_callback(s: Scope, hidden: Hidden) -> Use:
    """The binding changes in a launch's own arguments, or between a functor's making and use."""
    if s.chance(0.5):
        apply, make = consumer(s), (functor if s.chance(0.6) else device_lambda)(s)
        lines = [make("f"), apply("f"), "CALL;", apply("f")]
    else:
        kernel = s.name("kernel")
        s.add(f"__global__ void {kernel}(unsigned *out, int k) {body(s, 'sum * k')}")
        lines = [kernel + s.pick(f"<<<1, 32>>>({OUT}, CALL);", f"<<<CALL, 32>>>({OUT}, 3);")]
    texture = s.random.choice([each for each in s.reached if not each.condition])
    action, sweep = s.name("reload"), s.name("sweep")
    statement = change(s, texture)
    s.add(f"void {action}() {{ {statement} }}")
    hidden.export(f"void {action}();")
    parameter, call, argument = hook(s, hidden, action)
    s.add(f"void {sweep}({parameter}) {{", *(f"  {e.replace('CALL', call)}" for e in lines), "}")
    hidden.export(f"void {sweep}({parameter});")
    return launched_in_hiding(s, lambda grid: f"{sweep}({argument});")


# These need no definition to be visible.
LINKED_USERS = [exported_kernel, exported_kernel, binding_callback]
