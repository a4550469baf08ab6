"""Usage: run_manual.py ROOT SCRATCH. Runs the `$ ` lines of the manual's console blocks.

A block that follows `<!-- in: PATH -->` runs in a fresh git repository with a copy of PATH, and
must print the lines that it shows, where `...` stands for any. Other blocks, `sh` ones too, speak
of the reader's own project or machine: there tex2obj must at least know the options.
"""

import os
import re
import shlex
import shutil
import subprocess
import sys
from itertools import takewhile
from pathlib import Path

RUNNABLE_BLOCK = re.compile(r"<!-- in: (\S+) -->\s*^```console\n(.*?)^```", re.M | re.S)
STEP = re.compile(r"^\$ ((?:.*\\\n)*.*)\n((?:(?!\$ ).*\n)*)", re.M)
SHELL_BLOCK = re.compile(r"^```(?:sh|console)\n(.*?)^```", re.M | re.S)
PROGRAM = re.compile(r"^(\S*scripts/run|\S*tex2obj)(?= (migrate|check|verify|explain|--))")


def shell(command: str, folder: Path) -> subprocess.CompletedProcess[str]:
    # `tex2obj` stands in for scripts/run, which would start a build.
    return subprocess.run(
        ["bash", "-c", PROGRAM.sub("tex2obj", command)],
        cwd=folder,
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
    )


def check_out(source: Path, scratch: Path) -> Path:
    shutil.rmtree(scratch, ignore_errors=True)
    project = scratch / "project"
    project.mkdir(parents=True)
    if source.is_dir():
        shutil.copytree(source, project, dirs_exist_ok=True)
    else:
        shutil.copy(source, project)
    shell("git init && git add . && git commit -m Save", project).check_returncode()
    return project


def problem_running(command: str, shown: str, project: Path) -> str | None:
    result = shell(command, project)
    lines = [
        r"(.*\n)*" if line == "..." else re.escape(line.rstrip()) + r" *\n"
        for line in shown.splitlines()
    ]
    # tex2obj's findings and inconclusive verdicts are outcomes that the manual may show.
    succeeded = result.returncode in ((0, 1, 3) if PROGRAM.match(command) else (0,))
    if succeeded and (not shown or re.fullmatch("".join(lines), result.stdout)):
        return None
    return f"exited {result.returncode}, and printed:\n{result.stdout}"


def problem_with_options(command: str, folder: Path) -> str | None:
    words = list(takewhile(lambda word: word not in ("--", "|", "&&"), shlex.split(command, True)))
    help_text = shell(shlex.join([*words[:2], "--help"]), folder)
    known = re.findall(r"--[a-z-]+", help_text.stdout) + ["--version"]
    unknown = [w for w in words[2:] if w.startswith("--") and w.split("=")[0] not in known]
    return f"is not understood: {unknown}" if unknown or help_text.returncode else None


def main() -> None:
    root, scratch = map(Path, sys.argv[1:])
    os.environ["PATH"] = f"{Path(os.environ['TEX2OBJ']).parent}{os.pathsep}{os.environ['PATH']}"
    outcomes = []
    for page in [root / "README.md", *sorted(root.glob("docs/*.md"))]:
        text = page.read_text()
        for source, block in RUNNABLE_BLOCK.findall(text):
            project = check_out(root / source, scratch)
            for command, shown in STEP.findall(block):
                outcomes.append((page.name, command, problem_running(command, shown, project)))
        for line in "".join(SHELL_BLOCK.findall(text)).replace("\\\n", "").splitlines():
            if PROGRAM.match(command := line.removeprefix("$ ")):
                outcomes.append((page.name, command, problem_with_options(command, root)))
    problems = [f"{page}: `{command}` {problem}" for page, command, problem in outcomes if problem]
    if problems or not outcomes:
        sys.exit("\n".join(problems) or "the manual has no commands")
    print(f"checked {len(outcomes)} commands")


if __name__ == "__main__":
    main()
