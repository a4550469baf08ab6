"""Device code. Each idiom adds its definitions, and returns how to call them on an index."""

from collections.abc import Callable

from scope import Scope, Use

Spelling = Callable[[str], str]
IDIOMS: list[Callable[[Scope], Spelling]] = []


def idiom(define: Callable[[Scope], Spelling]) -> Callable[[Scope], Spelling]:
    IDIOMS.append(define)
    return define


def define_function(scope: Scope) -> None:
    common = [plain, default_arguments, specializations, method, expression_macro, name_clash]
    spell = scope.random.choice(IDIOMS if scope.rarely(1) else common)(scope)
    scope.functions.append(Use(spell, scope.take_reached()))


def head(s: Scope) -> str:
    choices = ["inline __device__", "static __device__"]
    if not s.is_header:
        choices += ["__device__", "__device__ __noinline__"]
    return f"{s.pick(*choices)} unsigned"


def plain_function(s: Scope, more: str = "") -> str:
    name = s.name("sample")
    signature = f"{head(s)} {name}"
    if s.chance(0.3):
        s.add(f"{signature}({s.pick('int', 'int index')}{more});")
    s.add(f"{signature}(int i{more}) {s.body()}")
    return name


def functor_type(s: Scope) -> str:
    name = s.functor_name()
    if s.chance(0.5):
        s.add(f"struct {name} {{", f"__device__ unsigned operator()(int i) const {s.body()}", "};")
    else:
        s.add(f"struct {name} {{", "  int shift;")
        s.add(f"  __host__ __device__ {name}() : shift(3) {{}}")
        s.add(f"__device__ unsigned operator()(int i) const {s.body('sum + shift')}", "};")
    return name


@idiom
def plain(s: Scope) -> Spelling:
    name = plain_function(s)
    return lambda i: f"{name}({i})"


@idiom
def no_parameters(s: Scope) -> Spelling:
    name = s.name("current")
    s.add(f"{head(s)} {name}({s.pick('', 'void')}) {{ return {s.term('threadIdx.x')}; }}")
    return lambda i: f"{name}()"


@idiom
def default_arguments(s: Scope) -> Spelling:
    name, start = s.name("scaled"), head(s)
    parameters = "int i, int scale = 3, long bias = 7"
    if s.chance(0.5):
        s.add(f"{start} {name}({parameters});")
        parameters = "int i, int scale, long bias"
    s.add(f"{start} {name}({parameters}) {s.body('sum * scale + bias')}")
    return lambda i: f"{name}({i}{s.pick('', ', 5', ', 5, 9')})"


@idiom
def overloads(s: Scope) -> Spelling:
    name = s.name("read")
    s.add(f"{head(s)} {name}(int i) {s.body()}")
    # The second of these is a handle's own type.
    factor = s.pick("int", "unsigned long long")
    s.add(f"{head(s)} {name}(int i, {factor} k) {{ return i * k; }}")
    s.add(f"{head(s)} {name}(float x) {{ return {s.term('int(x)')} + 1; }}")
    return lambda i: f"({name}(int({i})) + {name}({s.pick(f'{i}, 2', f'float({i})')}))"


@idiom
def dependent_overloads(s: Scope) -> Spelling:
    name, caller = s.name("load"), s.name("loadAs")
    s.add(f"{head(s)} {name}(int i, float) {s.body()}")
    s.add(f"{head(s)} {name}(int i, char) {s.body() if s.chance(0.5) else '{ return i; }'}")
    s.add(f"template <class T> __device__ unsigned {caller}(int i) {{ return {name}(i, T()); }}")
    return lambda i: f"{caller}<{s.pick('float', 'char')}>({i})"


@idiom
def specializations(s: Scope) -> Spelling:
    name = s.name("pick")
    primary = s.body() if s.chance(0.5) else "{ return i + N; }"
    s.add(f"template <int N> __device__ unsigned {name}(int i) {primary}")
    s.add(f"template <> inline __device__ unsigned {name}<1>(int i) {s.body()}")
    return lambda i: f"({name}<1>({i}) - 3 * {name}<0>({i}))"


@idiom
def recursive_class_template(s: Scope) -> Spelling:
    name = s.name("Unroll")
    s.add(f"template <class T, int N> struct {name} {{", "static __device__ T run(int i) {")
    s.add(f"  return {name}<T, N - 1>::run(i + 1) * 3 + {s.term() if s.chance(0.5) else 'N'};")
    s.add("}", "};", f"template <class T> struct {name}<T, 0> {{")
    s.add(f"static __device__ T run(int i) {s.body()}", "};")
    return lambda i: f"({name}<unsigned, {s.pick('0', '2')}>::run({i}))"


@idiom
def variadic_template(s: Scope) -> Spelling:
    name = s.name("total")
    s.add(f"{head(s)} {name}(int i) {s.body()}")
    s.add(f"template <class... Rest> __device__ unsigned {name}(int i, int j, Rest... rest) {{")
    s.add(f"  return {s.term()} + 3 * {name}(j, rest...);", "}")
    return lambda i: f"{name}({i}, 2, 4)"


@idiom
def functor(s: Scope) -> Spelling:
    name, apply = functor_type(s), s.name("apply")
    s.add(f"template <class F> __device__ unsigned {apply}(F f, int i) {{ return f(i); }}")
    return lambda i: s.pick(f"{apply}({name}(), {i})", f"{name}()({i})")


@idiom
def method(s: Scope) -> Spelling:
    name = s.name("Reader")
    s.add(f"struct {name} {{", "  __device__ unsigned get(int i) const;")
    s.add("  __device__ unsigned twice(int i) const { return get(i) + 3 * this->get(i + 1); }")
    s.add("};", f"inline __device__ unsigned {name}::get(int i) const {s.body()}")
    return lambda i: f"{name}().{s.pick('get', 'twice')}({i})"


@idiom
def constructor(s: Scope) -> Spelling:
    name = s.name("Texel")
    s.add(f"struct {name} {{", "  unsigned value;")
    s.add(f"  __device__ {name}(int i) : value({s.term()}) {{}}", "};")
    return lambda i: f"{name}({i}).value"


@idiom
def subscript(s: Scope) -> Spelling:
    name = s.name("View")
    s.add(f"struct {name} {{", f"__device__ unsigned operator[](int i) const {s.body()}", "};")
    return lambda i: f"{name}()[{i}]"


@idiom
def local_lambda(s: Scope) -> Spelling:
    name = s.name("nearby")
    s.add(f"{head(s)} {name}(int i) {{")
    s.add(f"  auto get = [{s.pick('', '&', '=')}](int j) {{ return {s.term('j')}; }};")
    s.add("  return get(i) + 3 * get(i + 1);", "}")
    return lambda i: f"{name}({i})"


@idiom
def recursion(s: Scope) -> Spelling:
    even, odd, start = s.name("even"), s.name("odd"), head(s)
    s.add(f"{start} {odd}(int i, int depth);")
    s.add(f"{start} {even}(int i, int depth) {{ return depth ? {odd}(i + 1, depth - 1) : 1; }}")
    s.add(f"{start} {odd}(int i, int depth) {s.body(f'sum + 3 * {even}(i, depth)')}")
    return lambda i: f"{even}({i}, 2)"


@idiom
def function_pointer(s: Scope) -> Spelling:
    tag, name = s.tag(), s.name("either")
    first, second = plain_function(s, f", {tag}"), plain_function(s, f", {tag}")
    s.add(f"{head(s)} {name}(int i) {{")
    s.add(f"  unsigned (*get)(int, {tag}) = i & 1 ? {first} : {second};")
    s.add(f"  return get(i, {tag}());", "}")
    return lambda i: f"{name}({i})"


@idiom
def expression_macro(s: Scope) -> Spelling:
    name = s.macro("FETCH")
    if s.chance(0.3):
        s.add(s.condition(), f"#define {name}(i) {s.term('(i)')}", "#else")
        s.add(f"#define {name}(i) {s.term('(i)')}", "#endif")
    else:
        s.add(f"#define {name}(i) \\", f"  ({s.term('(i)')} + 1)")
    return lambda i: f"{name}({i})"


@idiom
def pasted_texture(s: Scope) -> Spelling:
    name, texture = s.macro("FROM"), s.unconditional_texture()
    start, rest = texture.qualified_name[:-2], texture.qualified_name[-2:]
    s.add(f"#define {name}(rest, i) {s.fetch(texture, '(i)', f'{start}##rest')}")
    return lambda i: f"{name}({rest}, {i})"


@idiom
def functions_from_macro(s: Scope) -> Spelling:
    macro, name = s.macro("DEFINE"), s.name("made")
    s.add(f"#define {macro}(suffix, k) \\")
    s.add(f"  {head(s)} {name}##suffix(int i) {{ return {s.term()} * k; }}")
    s.add(f"{macro}(Low, 3)", f"{macro}(High, 5)")
    return lambda i: f"{name}{s.pick('Low', 'High')}({i})"


@idiom
def reference_as_value(s: Scope) -> Spelling:
    if not s.passes_references:
        return plain(s)
    name, texture = s.name("through"), s.unconditional_texture()
    start = s.pick(f"unsigned {name}({texture.type}", f"unsigned {name}(const {texture.type}")
    s.add(f"__device__ __forceinline__ {start} source, int i) {{")
    s.add(f"  return {s.fetch(texture, 'i', 'source')};", "}")
    return lambda i: f"{name}({texture.qualified_name}, {i})"


@idiom
def host_and_device(s: Scope) -> Spelling:
    name = s.name("anywhere")
    s.add(f"inline __host__ __device__ unsigned {name}(int i) {{", "#ifdef __CUDA_ARCH__")
    s.add(f"  return {s.term()};", "#else", "  return i;", "#endif", "}")
    s.add(f"inline unsigned {name}OnHost() {{ return {name}(1); }}")
    return lambda i: f"{name}({i})"


@idiom
def name_clash(s: Scope) -> Spelling:
    """A variable has the name that a new parameter would take."""
    inner, name = plain_function(s), s.name("shadow")
    taken = s.random.choice(s.reached).name
    if s.chance(0.5):
        s.add(f"{head(s)} {name}(int {taken}) {{ return {inner}({taken}) + {taken}; }}")
    else:
        s.add(f"{head(s)} {name}(int i) {{", f"  for (unsigned long long {taken} = 0; i < 99;)")
        s.add(f"    return {inner}(i) + {taken};", "  return 0;", "}")
    return lambda i: f"{name}({i})"


@idiom
def inner_namespace(s: Scope) -> Spelling:
    space = s.name("detail")
    s.add(f"namespace {space} {{")
    name = plain_function(s)
    s.add("}", s.pick(f"using {space}::{name};", f"using namespace {space};"))
    return lambda i: f"{s.pick('', f'{space}::')}{name}({i})"
