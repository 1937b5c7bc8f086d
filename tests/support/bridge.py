"""Runs a bridge, and reads what it reports."""

import json
import signal
import subprocess

from tests.support.telnet import wait_until


class BridgeProcess:
    def __init__(self, command, environment, report):
        self.report = report
        with report.open("w") as stream:
            self.process = subprocess.Popen(
                command, env=environment, cwd=report.parent, stdout=stream, stderr=stream
            )

    def said(self, kind):
        """The `news`, `problem` or `event` lines so far."""
        text = self.report.read_text()
        assert "Traceback" not in text, text
        return [line[kind] for line in map(json.loads, text.split("\n")[:-1]) if kind in line]

    def events(self, name):
        return [
            each
            for each in map(json.loads, self.report.read_text().split("\n")[:-1])
            if each.get("event") == name
        ]

    def wait_until_connected(self, times=1):
        def count():
            return sum("Connected to FlightGear" in text for text in self.said("news"))

        wait_until(lambda: count() >= times, 60, "the connection")
        return self

    def stop(self, how=signal.SIGTERM):
        self.process.send_signal(how)
        return self.process.wait(60)

    def __enter__(self):
        return self

    def __exit__(self, *_):
        if self.process.poll() is None:
            self.process.send_signal(signal.SIGCONT)  # in case it was frozen
            self.stop()
        print(self.report.read_text())
