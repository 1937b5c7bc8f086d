"""Does what a reader of the manual does: saves its files, and types its commands into a shell."""

import os
import re
import shutil
import signal
import subprocess
from contextlib import suppress

from tests.support.paths import REPO
from tests.support.telnet import wait_until

PATIENCE_S = 120
# What keeps a terminal to itself, and what it prints once the reader can go on in another.
STAYING = {
    "fgai demo --web": "Ctrl+C",
    "fgai run --mqtt": "Connected to the MQTT broker",
    "fgai run": "The world runs",
    "fgai mirror": "Showing the bridge's world",
    "mosquitto -c": " running",
    "mosquitto_sub": "fgai/status online",
}


class Reader:
    def __init__(self, folder, program, environment, replacements=None):
        """`replacements` put the test's own servers in place of those that the manual names."""
        self.folder, self.python = folder, program.with_name("python")
        self.environment = {name: value for name, value in environment.items() if name != "PYTHONPATH"}
        self.environment["PATH"] = f"{program.parent}{os.pathsep}{environment['PATH']}"
        self.replacements = replacements or {}
        self.printed = {}  # by line
        self._terminals = {}  # by the start of its line: a process and its log
        shutil.copytree(REPO / "examples", folder / "examples")

    def follow(self, block):
        if block.is_file:
            (self.folder / block.role).write_text(self._with_replacements(block.text), "utf-8")
        elif block.language == "python":
            self.printed[str(block)] = self._run([self.python, "-c", block.text])
        elif block.language == "console":
            command, *expected = block.text.splitlines()
            printed = self.type(command.removeprefix("$ "))
            assert [line.rstrip() for line in printed.splitlines()] == expected, block
        else:
            for line in block.text.splitlines():
                self.type(line)

    def type(self, line):
        line = re.sub(r"\s+# .*", "", line)
        command = self._with_replacements(line)
        if variable := re.fullmatch(r"export (\w+)=(\S+)", command):
            return self.environment.update([variable.groups()])
        if start := next((start for start in STAYING if line.startswith(start)), None):
            return self.open_terminal(start, command, STAYING[start])
        self.printed[line] = self._run(["sh", "-c", command])
        return self.printed[line]

    def open_terminal(self, start, command, ready):
        if start in self._terminals:
            self._close_terminal(start)
        log = self.folder / f"{start}.log"
        with log.open("w") as stream:
            shell = ["sh", "-c", f"exec {command}"]
            process = subprocess.Popen(
                shell, stdout=stream, stderr=stream, start_new_session=True, **self._surroundings()
            )
        self._terminals[start] = process, log
        wait_until(lambda: ready in self.terminal(start), PATIENCE_S, command)

    def terminal(self, start):
        """What the program that was started so has printed."""
        process, log = self._terminals[start]
        text = log.read_text("utf-8", "replace")
        assert process.poll() is None and "Traceback" not in text, text
        return text

    def close(self):
        for start in list(self._terminals):
            self._close_terminal(start)

    def _with_replacements(self, text):
        for theirs, ours in self.replacements.items():
            text = text.replace(theirs, ours)
        return text

    def _run(self, command):
        result = subprocess.run(command, capture_output=True, encoding="utf-8", **self._surroundings())
        said = result.stdout + result.stderr
        assert result.returncode == 0 and "Traceback" not in said, f"{command[-1]}\n{said}"
        return result.stdout

    def _close_terminal(self, start):
        process, log = self._terminals.pop(start)
        process.terminate()
        with suppress(subprocess.TimeoutExpired):
            process.wait(30)
        with suppress(ProcessLookupError):
            os.killpg(process.pid, signal.SIGKILL)
        process.wait()
        print(log.read_text("utf-8", "replace"))

    def _surroundings(self):
        return {"cwd": self.folder, "env": self.environment, "stdin": subprocess.DEVNULL}
