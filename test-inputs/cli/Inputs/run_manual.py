"""Usage: run_manual.py ROOT SCRATCH. Runs the `$ ` lines of the manual's console blocks.

A block that follows `<!-- in: PATH -->` runs in a fresh git repository with a copy of PATH, and
must print the lines that it shows, where `...` stands for any. Of another block, which may speak
of the reader's own project, tex2obj must at least know the options.
"""

import os
import re
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

BLOCK = re.compile(r"(?:<!-- in: (\S+) -->\s*)?^```console\n(.*?)^```", re.M | re.S)
STEP = re.compile(r"^\$ ((?:.*\\\n)*.*)\n((?:(?!\$ ).*\n)*)", re.M)
PROGRAM = re.compile(r"^(\S*scripts/run|\S*tex2obj)(?= )")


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
    if not PROGRAM.match(command):
        return None
    words = shlex.split(re.split(r" (?:--|[|>&#]+)\s", command)[0].replace("\\\n", ""))
    help_text = shell(shlex.join([*words[:2], "--help"]), folder)
    known = re.findall(r"--[a-z-]+", help_text.stdout) + ["--version"]
    unknown = [w for w in words[2:] if w.startswith("--") and w.split("=")[0] not in known]
    return f"is not understood: {unknown}" if unknown or help_text.returncode else None


def main() -> None:
    root, scratch = map(Path, sys.argv[1:])
    os.environ["PATH"] = f"{Path(os.environ['TEX2OBJ']).parent}{os.pathsep}{os.environ['PATH']}"
    problems, ran = [], 0
    for page in [root / "README.md", *sorted(root.glob("docs/*.md"))]:
        for source, block in BLOCK.findall(page.read_text()):
            project = check_out(root / source, scratch) if source else None
            for command, shown in STEP.findall(block):
                if project:
                    ran += 1
                    problem = problem_running(command, shown, project)
                else:
                    problem = problem_with_options(command, root)
                if problem:
                    problems.append(f"{page.name}: `{command}` {problem}")
    if problems or not ran:
        sys.exit("\n".join(problems) or "the manual has no command to run")
    print(f"{ran} commands ran")


if __name__ == "__main__":
    main()
