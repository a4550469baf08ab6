"""Runs tex2obj and nvcc on a tree of generated programs."""

import argparse
import re
import shutil
import subprocess
from collections import Counter
from pathlib import Path

from program import UNITS, Program, write_tree

ERROR = r"^(?!.*: note: )\S.*(?:\berror\b|undefined reference|multiple definition).*"
Files = dict[str, bytes]


class Failure(Exception):
    """A fault that cannot be laid on one program."""


def add_tool_options(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--tex2obj", default="tex2obj")
    parser.add_argument("--nvcc", default="nvcc", help="of CUDA 12 or later")
    parser.add_argument("--legacy-nvcc", required=True, help="of CUDA 11.8")
    parser.add_argument("--style", default="header")
    parser.add_argument("--rdc", action="store_true", help="use relocatable device code")
    parser.add_argument("--apart", action="store_true", help="migrate each program alone (slow)")
    parser.add_argument("--first", type=int, default=0, help="the first seed")
    parser.add_argument("--count", type=int, default=100)


def common_flags(options: argparse.Namespace) -> list[str]:
    return ["--extended-lambda", "-isystem", "../outside", *["-rdc=true"] * options.rdc]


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


def migrate_apart(options: argparse.Namespace, tree: Path, programs: list[Program]) -> str:
    """Makes a tree of programs that were each migrated alone, and returns the messages.

    Together they would cover for each other: one's #if gets a configuration parsed for all.
    """
    write_tree(tree, programs)
    units, messages = dict.fromkeys(UNITS, ""), ""
    for program in programs:
        alone = tree.with_name("alone")
        write_tree(alone, [program])
        messages += migrate(options, alone)
        for unit in UNITS:
            units[unit] += (alone / unit).read_text()
        shutil.copytree(alone, tree, dirs_exist_ok=True)
        shutil.rmtree(alone)
    for unit, text in units.items():
        (tree / unit).write_text(text)
    return messages


def build(nvcc: str, tree: Path, flags: list[str], output: Path) -> str:
    """Compiles and links. Returns the errors, if any."""
    command = [nvcc, "-w", "-arch=sm_90", *flags, *UNITS, "main.cpp", "-o", str(output)]
    result = subprocess.run(command, cwd=tree, capture_output=True, text=True)
    return f"{result.stdout}{result.stderr}nvcc failed" if result.returncode else ""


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
    found = re.search(r"\bp(\d+)(?:/|::)", text)
    return int(found[1]) if found else None
