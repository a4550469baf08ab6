"""Runs a command on a terminal, and prints what it wrote, with \\e for each escape."""

import contextlib
import os
import pty
import subprocess
import sys

screen, terminal = pty.openpty()
with subprocess.Popen(
    sys.argv[1:], stdout=terminal, stderr=terminal, env=os.environ | {"TERM": "xterm"}
) as command:
    os.close(terminal)
    written = b""
    with contextlib.suppress(OSError):  # How Linux says that the terminal has closed.
        while chunk := os.read(screen, 4096):
            written += chunk
sys.stdout.buffer.write(written.replace(b"\r\n", b"\n").replace(b"\x1b", rb"\e"))
sys.exit(command.returncode)
