"""How `fgai send` makes a line of its arguments."""

from typer.testing import CliRunner

from fgai.cli.main import app
from fgai.link import control


def test_a_negative_number_is_no_option(monkeypatch, tmp_path):
    sent = []
    monkeypatch.setenv("FGAI_SETTINGS", str(tmp_path / "none.toml"))
    monkeypatch.setattr(control, "send", lambda *asked: sent.append(asked) or {"ok": True, "text": ""})
    words = ["send", "ground", "-.5", "-22.6", "--wait", "--command-port", "9"]
    assert CliRunner().invoke(app, words).exit_code == 0
    assert CliRunner().invoke(app, ["send", "list", "--wiat"]).exit_code == 2
    assert sent == [(9, "ground -.5 -22.6", True)]
