"""Functors and lambdas that a library calls, so that they may have to hold a handle.

Some are used at once. Others see a bind or sampler write first, which would leave a handle stale.
"""

from collections.abc import Callable

from functions import Spelling
from kernels import OUT, applying_kernel
from scope import Scope, Texture
from sequences import bind, sampler_write

# tex2obj trusts the algorithms of this namespace to run at once. The real ones are slow to build.
ALGORITHMS = """#pragma once
namespace cub {
template <class F> __global__ void eachKernel(unsigned *out, F f) {
  out[threadIdx.x] = out[threadIdx.x] * 33 + f(threadIdx.x);
}
template <class F> void forEach(unsigned *out, F f) { eachKernel<<<1, 32>>>(out, f); }
template <class F> struct Doubled {
  F f;
  __device__ unsigned operator()(int i) const { return 2 * f(i); }
};
template <class F> Doubled<F> doubled(F f) { return {f}; }
}
"""


def consumer(s: Scope) -> Spelling:
    form = s.pick("kernel", "algorithm", "adapted")
    if form == "kernel":
        kernel = applying_kernel(s, s.add_library)
        return lambda functor: f"{kernel}<<<1, 32>>>({OUT}, {functor});"
    adapt = "cub::doubled({})" if form == "adapted" else "{}"
    return lambda functor: f"cub::forEach({OUT}, {adapt.format(functor)});"


def functor(s: Scope) -> Callable[[str], str]:
    """Its spelling takes a variable's name and gives a declaration, or else a temporary."""
    name, form = s.functor_name(), s.pick("empty", "constructed", "aggregate", "derived")
    call = f"__device__ unsigned operator()(int i) const {s.body('sum + shift')}"
    arguments = "(5)"
    if form == "empty":
        s.add(f"struct {name} {{", "  static const int shift = 3;", call, "};")
        arguments = "{}"
    elif form == "constructed":
        s.add(f"class {name} {{", "  int shift;", "public:")
        s.add(f"  explicit {name}(int by) : shift(by) {{}}", call, "};")
    elif form == "aggregate":
        s.add(f"struct {name} {{", call, "  int shift;", "};")
        arguments = "{5}"
    else:
        s.add(f"struct {name}Base {{ int shift; }};", f"struct {name} : {name}Base {{")
        s.add(f"  {name}(int by) {{ shift = by; }}", call, "};")
    return lambda variable: f"{name} {variable}{arguments};" if variable else name + arguments


def device_lambda(s: Scope) -> Callable[[str], str]:
    """Spelled as a functor is."""
    start = f"[{s.pick('=', '=', '')}] __device__(int i)"
    text = f"{start} {s.body()}" if s.chance(0.3) else f"{start} {{ return {s.term()}; }}"
    return lambda variable: f"auto {variable} = {text};" if variable else text


def change(s: Scope, texture: Texture) -> str:
    """A statement after which the texture needs another handle."""
    statement = (sampler_write if texture.has_sampler and s.chance(0.5) else bind)(s, texture)
    if s.chance(0.5):
        return statement
    name = s.name("prepare")
    if s.chance(0.5):
        s.add(f"static void {name}() {{ {statement} }}")
        return f"{name}();"
    s.add(f"struct {name} {{ ~{name}() {{ {statement} }} }};")
    return f"{{ {name} guard; }}"


def carrier(s: Scope) -> Spelling:
    apply, make = consumer(s), (functor if s.chance(0.6) else device_lambda)(s)
    texture = s.random.choice([each for each in s.reached if not each.condition])
    made, use, other = make("f"), apply("f"), change(s, texture)
    fresh = [
        [apply(make(""))],
        [apply(make(""))],
        [made, use],
        [made, use, use, other],
        [other, made, "for (int n = 0; n < 2; ++n)", use],
        ["for (int n = 0; n < 2; ++n) {", made, use, other, "}"],
    ]
    stale = [
        [made, other, use],
        [made, use, other, use],
        [made, "for (int n = 0; n < 2; ++n) {", use, other, "}"],
        [made, "#ifdef WIDE", other, "#endif", use],
        [made, "auto copy = f;", other, apply("copy")],
    ]
    lines = s.random.choice(stale if s.chance(0.25) else fresh)
    return lambda grid: "\n    ".join(["{", *lines]) + "\n  }"
