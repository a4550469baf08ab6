"""Builds programs before and after migration, into a folder whose `run` needs only a GPU."""

import argparse
import itertools
import shutil
import sys
import tempfile
from pathlib import Path

from program import generate, write_tree
from scope import CONFIGURATIONS
from trees import Failure, add_tool_options, build, common_flags, count_ways, errors_in
from trees import migrate, migrate_apart


def pack(options: argparse.Namespace, tree: Path) -> None:
    generated = (generate(seed, options.rdc) for seed in itertools.count(options.first))
    programs = list(itertools.islice((e for e in generated if not e.refusal), options.count))
    write_tree(tree, programs)
    build_all(options.legacy_nvcc, common_flags(options), tree, options.folder / "before")
    if options.apart:
        tree = tree.with_name("apart")
    messages = migrate_apart(options, tree, programs) if options.apart else migrate(options, tree)
    if errors := errors_in(messages):
        raise Failure("\n".join(errors))
    for way, count in count_ways(messages).items():
        print(f"{count:6} {way}")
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
