#!/usr/bin/python3
"""Builds programs before and after migration, into a folder whose `run` needs only a GPU.

It prints each fault that shows without one. `--seeds SEED... --keep` gives programs again.
"""

import argparse
import dataclasses
import re
import shutil
import sys
from collections import Counter
from pathlib import Path

from hidden import UNSEEN
from hiding_program import generate_hiding
from program import UNITS, Program, generate, write_tree
from scope import CONFIGURATIONS
from trees import CRASH, Failure, add_tool_options, build_all_that_can, build_flags, count_ways
from trees import errors_in, migrate, migrate_apart

BUILT = "migrated, and built in each configuration"
BROKEN_UNSEEN = "migrated, and failed to compile in unseen code"
REFUSED = "refused, as they were made to be"
REFUSED_ANYWAY = "refused, though not made to be"
FAULTY = "faulty"


def with_second_round(program: Program) -> Program:
    files = {k: text + program.second_round.get(k, "") for k, text in program.files.items()}
    return dataclasses.replace(program, files=files)


def source_line(tree: Path, message: str) -> str:
    """As it is written: nvcc shows it with its macros expanded."""
    place = re.match(r"(\S+?)[(:](\d+)", message)
    if not place:
        return ""
    file, directive = tree / place[1], f'#line 1 "{place[1]}"\n'
    texts = [file.read_text()] if file.exists() else []
    texts += [(tree / unit).read_text().partition(directive)[2] for unit in UNITS]
    return "".join(next(filter(None, texts), "").splitlines()[int(place[2]) - 1:][:1])


class Batch:
    """Programs that share each run of nvcc, and a process on the GPU."""

    def __init__(self, options: argparse.Namespace, programs: list[Program]) -> None:
        self.options = options
        self.programs = {program.seed: program for program in programs}
        self.folder: Path = options.folder.resolve() / str(programs[0].seed)
        self.sources = self.folder / "sources"
        self.legacy, self.migrated = self.sources / "legacy/tree", self.sources / "migrated/tree"
        self.outcomes = dict.fromkeys(self.programs, BUILT)
        self.ways: Counter[str] = Counter()
        self.runnable: list[tuple[int, int]] = []  # Each is a configuration and a seed.

    def fault(self, seed: int, message: str) -> None:
        if self.outcomes[seed] != FAULTY:
            print(f"seed {seed}: {message}", flush=True)
        self.outcomes[seed] = FAULTY

    def migrate(self) -> None:
        programs = list(self.programs.values())
        if not self.options.apart and not self.options.hide:
            write_tree(self.migrated, programs)
            messages = migrate(self.options, self.migrated)
            if errors := errors_in(messages):
                raise Failure("\n".join(errors))
            self.ways = count_ways(messages)
            return
        for seed, messages in migrate_apart(self.options, self.migrated, programs).items():
            (self.migrated / f"p{seed}" / "messages").write_text(messages)
            self.ways += count_ways(messages)
            if not (errors := errors_in(messages)):
                continue
            if CRASH in errors[0] or "[parser-crash]" in messages:
                self.fault(seed, messages)
            elif self.programs[seed].may_be_refused:
                self.outcomes[seed] = REFUSED
            else:
                self.outcomes[seed] = REFUSED_ANYWAY
                print(f"seed {seed} is refused: {errors[0]}", flush=True)

    def build(self, nvcc: str, tree: Path, seeds: set[int], side: str) -> None:
        for number, configuration in enumerate(CONFIGURATIONS):
            flags = [*build_flags(self.options), *configuration, "-Xlinker=-s"]
            errors = build_all_that_can(nvcc, tree, flags, seeds, self.folder / f"{side}-{number}")
            # They would most likely cost the other configurations a second build too.
            seeds = seeds - errors.keys()
            if tree == self.migrated:
                self.runnable += [(number, seed) for seed in sorted(seeds)]
            for seed, messages in errors.items():
                seen = [e for e in messages if UNSEEN not in (e + source_line(tree, e)).lower()]
                if seen or tree == self.legacy:
                    self.fault(seed, f"{side}, with {configuration}: {(seen or messages)[0]}")
                elif self.outcomes[seed] == BUILT:
                    self.outcomes[seed] = BROKEN_UNSEEN

    def having(self, *outcomes: str) -> set[int]:
        return {seed for seed, outcome in self.outcomes.items() if outcome in outcomes}

    def pack(self) -> None:
        write_tree(self.legacy, [with_second_round(each) for each in self.programs.values()])
        self.build(self.options.legacy_nvcc, self.legacy, set(self.programs), "before")
        self.migrate()
        self.build(self.options.nvcc, self.migrated, self.having(BUILT), "after")
        # Their other groups were migrated. Legacy code that uses a holder builds with no toolkit.
        refused = self.having(REFUSED, REFUSED_ANYWAY)
        refused = {seed for seed in refused if not self.programs[seed].second_round}
        self.build(self.options.legacy_nvcc, self.migrated, refused, "refused")
        lines = (f"{number} {seed} {self.outcomes[seed]}\n" for number, seed in self.runnable)
        (self.folder / "programs").write_text("".join(lines))
        if not self.options.keep:
            shutil.rmtree(self.sources)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="a new folder")
    add_tool_options(parser)
    parser.add_argument("--hide", action="store_true", help="hide code from tex2obj (no --rdc)")
    parser.add_argument("--keep", action="store_true", help="keep the sources and the messages")
    parser.add_argument("--seeds", type=int, nargs="+", help="instead of --first and --count")
    options = parser.parse_args()

    seeds = options.seeds or range(options.first, options.first + options.count)
    made = (generate_hiding(n) if options.hide else generate(n, options.rdc) for n in seeds)
    programs = [program for program in made if not program.refusal]
    # A compile error costs its batch another build, and some kinds have none.
    programs.sort(key=lambda program: str(program.hides))
    options.folder.mkdir(parents=True)
    shutil.copy(Path(__file__).parent / "run", options.folder)
    outcomes = Counter(dict.fromkeys([BUILT, BROKEN_UNSEEN, REFUSED, REFUSED_ANYWAY, FAULTY], 0))
    details: Counter[str] = Counter()
    for first in range(0, len(programs), options.batch):
        batch = Batch(options, programs[first:][: options.batch])
        try:
            batch.pack()
        except Failure as failure:
            sys.exit(str(failure))
        outcomes.update(batch.outcomes.values())
        details.update(batch.ways)
    details.update(f"programs hide {each.hides.value}" for each in programs if each.hides)
    counts = [(what, details[what]) for what in sorted(details)]
    counts += [("programs", len(programs)), *outcomes.items()]
    for what, count in counts:
        print(f"{count:6} {what}")
    return int(outcomes[FAULTY] > 0 or outcomes[REFUSED_ANYWAY] > 0.05 * len(programs))


if __name__ == "__main__":
    sys.exit(main())
