"""`fgai send`, with a stand-in for the bridge."""

import threading

from typer.testing import CliRunner

from fgai.cli import send
from fgai.cli.main import app
from fgai.link import control


def test_a_negative_number_is_no_option(monkeypatch, tmp_path):
    sent = []
    monkeypatch.setattr(send, "QUIET_S", 600.0)
    monkeypatch.setenv("FGAI_SETTINGS", str(tmp_path / "none.toml"))
    monkeypatch.setattr(control, "send", lambda *asked: sent.append(asked) or {"ok": True, "text": ""})
    words = ["send", "ground", "-.5", "-22.6", "--wait", "--command-port", "9"]
    assert CliRunner().invoke(app, words).exit_code == 0
    assert CliRunner().invoke(app, ["send", "list", "--wiat"]).exit_code == 2
    assert sent == [(9, "ground -.5 -22.6", True)]


def test_a_long_wait_is_told_of(monkeypatch):
    said, told = [], threading.Event()
    monkeypatch.setattr(send, "QUIET_S", 0.0)
    monkeypatch.setattr(send, "complain", lambda text: (said.append(text), told.set()))
    monkeypatch.setattr(control, "send", lambda *asked: {"ok": told.wait(60), "text": "7 wait done"})
    result = CliRunner().invoke(app, ["send", "--wait", "task A wait 100"])
    for timer in threading.enumerate():  # it asks the bridge too, and so must not outlive the stand-in
        if isinstance(timer, threading.Timer):
            timer.join(60)
    assert result.stdout == "ok 7 wait done\n" and "waiting for the task" in said[0]
