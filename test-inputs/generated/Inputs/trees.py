"""Runs tex2obj and nvcc on a tree of generated programs."""

import argparse
import dataclasses
import re
import subprocess
import tempfile
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from program import PART, UNITS, Program, leave_out, units_of, write_files, write_tree

ERROR = r"^(?!.*: note: )\S.*(?:\berror\b|undefined reference|multiple definition|fatal).*"
CRASH = "no report"
Files = dict[str, bytes]


class Failure(Exception):
    """A fault that cannot be laid on one program."""


def add_tool_options(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--tex2obj", default="tex2obj")
    parser.add_argument("--nvcc", default="nvcc", help="of CUDA 12 or later")
    parser.add_argument("--legacy-nvcc", required=True, help="of CUDA 11.8")
    parser.add_argument("--arch", default="sm_90")
    parser.add_argument("--style", default="header")
    parser.add_argument("--rdc", action="store_true", help="use relocatable device code")
    parser.add_argument("--apart", action="store_true", help="migrate each program alone (slow)")
    parser.add_argument("--first", type=int, default=0, help="the first seed")
    parser.add_argument("--count", type=int, default=100)
    parser.add_argument("--batch", type=int, default=100, help="programs in each tree")
    parser.add_argument("--jobs", type=int, default=1, help="programs to migrate at once")


def common_flags(options: argparse.Namespace) -> list[str]:
    return ["--extended-lambda", "-isystem", "../outside", *["-rdc=true"] * options.rdc]


def build_flags(options: argparse.Namespace) -> list[str]:
    """With those that tex2obj is not given."""
    return [*common_flags(options), "-w", f"-arch={options.arch}", "-I.", "-I../include"]


def read_files(tree: Path) -> Files:
    paths = (path for path in tree.rglob("*") if path.is_file())
    return {str(path.relative_to(tree)): path.read_bytes() for path in paths}


def changed_files(before: Files, after: Files) -> list[str]:
    return sorted(name for name in before | after if before.get(name) != after.get(name))


def migrate(options: argparse.Namespace, tree: Path, *arguments: str) -> str:
    """Migrates in place, and returns the messages."""
    command = [options.tex2obj, "migrate", "--force", f"--style={options.style}", *arguments]
    command += ["--", *common_flags(options)]
    result = subprocess.run(command, cwd=tree, capture_output=True, text=True)
    if result.returncode != (1 if errors_in(result.stderr) else 0):
        raise Failure(f"tex2obj exited with {result.returncode} in {tree}\n{result.stderr[-2000:]}")
    return result.stderr


def migrate_alone(options: argparse.Namespace, program: Program) -> tuple[Files, str]:
    """Returns the migrated tree, and the messages of the last run, or what went wrong."""
    with tempfile.TemporaryDirectory() as scratch:
        tree = Path(scratch, "project", "tree")
        present = {name: text for name, text in program.files.items() if name not in program.absent}
        write_tree(tree, [dataclasses.replace(program, files=present)])
        try:
            messages = migrate(options, tree, "-j1")
            if program.second_round and not errors_in(messages):
                write_files(tree, program.additions(), "a")
                messages = migrate(options, tree, "-j1")
        except Failure as failure:
            messages = f"error: {CRASH}: {failure}"
        return read_files(tree), messages


def migrate_apart(
    options: argparse.Namespace, tree: Path, programs: list[Program]
) -> dict[int, str]:
    """Makes a tree of programs that were each migrated alone, and returns each one's messages.

    Together they would cover for each other: one's #if gets a configuration parsed for all.
    """
    write_tree(tree, programs)
    merged, messages = dict.fromkeys(UNITS, ""), {}
    with ThreadPoolExecutor(options.jobs) as pool:
        results = pool.map(lambda program: migrate_alone(options, program), programs)
        for program, (files, messages[program.seed]) in zip(programs, results):
            for name, content in files.items():
                text = content.decode()
                if name in UNITS:
                    text = merged[name] + text
                elif name in merged and Path(name).name == "tex2obj.h":
                    # It ends by including the parts that its program uses.
                    new = (line for line in text.splitlines(True) if line not in merged[name])
                    text = merged[name] + "".join(new)
                merged[name] = text
    write_files(tree, merged)
    return messages


def build(nvcc: str, tree: Path, flags: list[str], output: Path) -> str:
    """Compiles and links. Returns the errors, if any."""
    command = [nvcc, *flags, *units_of(tree), "main.cpp"]
    result = subprocess.run([*command, "-o", output], cwd=tree, capture_output=True, text=True)
    return f"{result.stdout}{result.stderr}nvcc failed" if result.returncode else ""


def build_all_that_can(
    nvcc: str, tree: Path, flags: list[str], seeds: set[int], output: Path
) -> dict[int, list[str]]:
    """Builds those programs, but for any with errors. Returns these, each with its context."""
    errors: dict[int, list[str]] = {}
    units = {unit: (tree / unit).read_text() for unit in units_of(tree)}
    leave_out(tree, {int(n) for text in units.values() for n in PART.findall(text)} - seeds)
    # Other programs' errors may be hiding behind the first ones.
    while seeds and (messages := build(nvcc, tree, flags, output)):
        for message in re.split(r"\n(?=\S)", messages):
            if errors_in(message) and (seed := seed_in(message)) is not None:
                errors.setdefault(seed, []).append(message.strip())
        broken = seeds & errors.keys()
        if not broken:
            raise Failure(messages)
        leave_out(tree, broken)
        seeds = seeds - broken
    write_files(tree, units)
    return errors


def errors_in(messages: str) -> list[str]:
    return re.findall(ERROR, messages, re.M)


def seed_of_message(message: str, tree: Path) -> int | None:
    """As seed_in, for a message of tex2obj. Those give a unit's own lines, and ignore #line."""
    place = re.match(r"([^:]+):(\d+):", message)
    if not place or place[1] not in UNITS:
        return seed_in(message)
    above = (tree / place[1]).read_text().splitlines()[: int(place[2])]
    return seed_in(next((line for line in reversed(above) if line.startswith("#line")), ""))


def count_ways(messages: str) -> Counter[str]:
    counts: Counter[str] = Counter()
    for count, way in re.findall(r"^ +(\d+) ((?:by|with|of them) .*)", messages, re.M):
        counts[f"references {way}"] += int(count)
    return counts


def seed_in(text: str) -> int | None:
    """The program whose folder or namespace the text names first."""
    text = re.sub(r"_ZNK?(\d)(p\d+)", lambda mangled: mangled[2][: int(mangled[1])] + "::", text)
    found = re.search(r"\bp(\d+)(?:/|::|_)", text)
    return int(found[1]) if found else None
