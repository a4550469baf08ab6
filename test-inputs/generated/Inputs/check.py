"""Generates legacy programs, migrates them, and prints each fault with its seed.

A program depends on its seed alone, so `--first SEED --count 1` gives it again by itself.
"""

import argparse
import shutil
import sys
from collections import Counter
from pathlib import Path

from program import UNITS, generate, write_tree
from scope import CONFIGURATIONS
from trees import Failure, add_tool_options, build_all_that_can, build_flags, changed_files
from trees import count_ways, errors_in, migrate, migrate_apart, read_files, seed_in
from trees import seed_of_message


class Batch:
    """Programs that share a tree, and so each run of tex2obj and of nvcc."""

    def __init__(self, options: argparse.Namespace, seeds: range) -> None:
        self.options = options
        self.programs = {seed: generate(seed, options.rdc) for seed in seeds}
        self.folder: Path = options.folder.resolve() / str(seeds[0])
        self.legacy, self.migrated = self.folder / "legacy", self.folder / "migrated"
        self.faults: dict[int | None, str] = {}
        self.counts: Counter[str] = Counter(programs=len(seeds))

    def fault(self, seed: int | None, message: str) -> None:
        self.faults.setdefault(seed, message)

    def check_refusals(self, messages: str, source: Path) -> set[int]:
        """Returns the programs that have an error. `source` is the tree as it was before."""
        errors = {seed: "" for seed in self.programs}
        for line in errors_in(messages):
            if (seed := seed_of_message(line, source)) not in errors:
                raise Failure(line)
            errors[seed] += line
        for seed, program in self.programs.items():
            if program.refusal and f"[{program.refusal}]" not in errors[seed]:
                self.fault(seed, f"not refused as {program.refusal}")
            elif errors[seed] and not program.refusal:
                self.fault(seed, f"refused: {errors[seed]}")
        return {seed for seed in errors if errors[seed]}

    def check_second_run(self) -> None:
        again = shutil.copytree(self.migrated, self.folder / "again")
        self.check_refusals(migrate(self.options, again), self.migrated)
        for name in changed_files(read_files(self.migrated), read_files(again)):
            self.fault(seed_in(name), f"a second run changed {name}")

    def check_other_order(self) -> None:
        """Moves the units so that they sort the other way, and parses them in another manner."""
        other = shutil.copytree(self.legacy, self.folder / "reordered")
        folders = sorted((Path(unit).parent for unit in UNITS), reverse=True)
        # They stay ahead of the programs' folders, so that only the units' order changes.
        names = {folder: f"d{rank}" for rank, folder in enumerate(folders)}
        for folder, name in names.items():
            (other / folder).rename(other / name)
        migrate(self.options, other, "-j2", "--no-shortcuts")
        for folder, name in names.items():
            (other / name).rename(other / folder)
        for name in changed_files(read_files(self.migrated), read_files(other)):
            self.fault(seed_in(name), f"another order, -j2 and --no-shortcuts changed {name}")

    def check_builds(self, nvcc: str, seeds: set[int], tree: Path) -> None:
        for configuration in CONFIGURATIONS[:2]:
            flags = [*build_flags(self.options), *configuration]
            errors = build_all_that_can(nvcc, tree, flags, seeds, self.folder / "program")
            for seed, messages in errors.items():
                self.fault(seed, f"with {configuration}: {errors_in(messages[0])[0]}")

    def check_apart(self, seeds: set[int]) -> None:
        tree = self.folder / "apart"
        messages = migrate_apart(self.options, tree, [self.programs[n] for n in sorted(seeds)])
        if errors := errors_in("".join(messages.values())):
            raise Failure(f"refused when alone: {errors}")
        self.check_builds(self.options.nvcc, seeds, tree)

    def run(self) -> None:
        write_tree(self.legacy, list(self.programs.values()))
        shutil.copytree(self.legacy, self.migrated)
        try:
            messages = migrate(self.options, self.migrated, "-j1")
            (self.folder / "messages").write_text(messages)
            refused = self.check_refusals(messages, self.legacy)
            accepted = self.programs.keys() - refused
            self.counts["programs refused"] = len(refused)
            self.counts.update(count_ways(messages))
            # CUDA 12 has no references, so a program that builds with it was migrated whole.
            self.check_builds(self.options.nvcc, accepted, self.migrated)
            # No holder passes for a reference, so a group migrated in part would not build.
            self.check_builds(self.options.legacy_nvcc, refused, self.migrated)
            self.check_second_run()
            self.check_other_order()
            if self.options.apart:
                self.check_apart(accepted)
        except Failure as failure:
            self.fault(None, str(failure))
        self.counts["faults"] = len(self.faults)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="a new folder, where trees with faults are kept")
    add_tool_options(parser)
    options = parser.parse_args()

    options.folder.mkdir(parents=True)
    counts: Counter[str] = Counter()
    end = options.first + options.count
    for first in range(options.first, end, options.batch):
        batch = Batch(options, range(first, min(first + options.batch, end)))
        batch.run()
        counts.update(batch.counts)
        for seed, message in batch.faults.items():
            print(f"{batch.folder if seed is None else f'seed {seed}'}: {message}", flush=True)
        if not batch.faults:
            shutil.rmtree(batch.folder)
    for what, count in counts.items():
        print(f"{count:6} {what}")
    return 1 if counts["faults"] else 0


if __name__ == "__main__":
    sys.exit(main())
