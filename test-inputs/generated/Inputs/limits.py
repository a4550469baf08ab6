"""Writes a program whose one fetch lies COUNT deep in SHAPE, into a new FOLDER."""

import argparse
from pathlib import Path

FETCH = "*out = tex1Dfetch(table, 0);\n"


def nested_ifs(count: int, folder: Path) -> str:
    return "#if 1\n" * count + FETCH + "#endif\n" * count


def nested_macros(count: int, folder: Path) -> str:
    return "".join(f"#ifdef OPTION{each}\n" for each in range(count)) + FETCH + "#endif\n" * count


def configurations(count: int, folder: Path) -> str:
    branches = "".join(f"#elif MODE == {each + 1}\n{FETCH}" for each in range(count))
    return f"#if MODE == 0\n{branches}#endif\n"


def parentheses(count: int, folder: Path) -> str:
    return f"*out = {'(' * count}tex1Dfetch(table, 0){')' * count};\n"


def condition(count: int, folder: Path) -> str:
    return f"#if {'(' * count}OPTION{')' * count}\n{FETCH}#endif\n"


def includes(count: int, folder: Path) -> str:
    for each in range(1, count):
        (folder / f"{each}.h").write_text(f'#include "{each + 1}.h"\n')
    (folder / f"{count}.h").write_text(FETCH)
    return '#include "1.h"\n'


def main() -> None:
    shapes = [nested_ifs, nested_macros, configurations, parentheses, condition, includes]
    by_name = {shape.__name__: shape for shape in shapes}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("shape", choices=by_name)
    parser.add_argument("count", type=int)
    parser.add_argument("folder", type=Path)
    options = parser.parse_args()
    options.folder.mkdir(parents=True)
    (options.folder / "main.cu").write_text(
        "texture<int> table;\n__global__ void read(int *out) {\n"
        + by_name[options.shape](options.count, options.folder)
        + "}\nvoid run(int *out) {\n  cudaBindTexture(0, table, out);\n  read<<<1, 1>>>(out);\n}\n"
    )


if __name__ == "__main__":
    main()
