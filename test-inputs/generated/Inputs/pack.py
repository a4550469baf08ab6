"""Builds programs before and after migration, into a folder whose `run` needs only a GPU."""

import argparse
import itertools
import shutil
import sys
import tempfile
from pathlib import Path

from program import generate, write_tree
from scope import CONFIGURATIONS
from trees import Failure, add_tool_options, build, common_flags, errors_in, migrate


def pack(options: argparse.Namespace, tree: Path) -> None:
    generated = (generate(seed, options.rdc) for seed in itertools.count(options.first))
    programs = (each for each in generated if not each.refusal)
    write_tree(tree, list(itertools.islice(programs, options.count)))
    build_all(options.legacy_nvcc, common_flags(options), tree, options.folder / "before")
    messages = migrate(options, tree)
    if errors := errors_in(messages):
        raise Failure("\n".join(errors))
    print(messages[messages.index("Migrated "):].partition("Changed ")[0], end="")
    build_all(options.nvcc, common_flags(options), tree, options.folder / "after")
    (options.folder / "count").write_text(f"{options.count}\n")
    shutil.copy(Path(__file__).parent / "run", options.folder)


def build_all(nvcc: str, common: list[str], tree: Path, folder: Path) -> None:
    folder.mkdir(parents=True)
    for number, configuration in enumerate(CONFIGURATIONS):
        flags = [*common, *configuration, "-Xlinker=-s"]
        if errors := build(nvcc, tree, flags, folder.resolve() / str(number)):
            raise Failure(errors)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="a new folder")
    add_tool_options(parser)
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        try:
            pack(options, Path(scratch) / "tree")
        except Failure as failure:
            sys.exit(str(failure))


if __name__ == "__main__":
    main()
