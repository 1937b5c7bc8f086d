"""The command port, and finding and starting FlightGear's programs."""

import asyncio
import os
import sys

import pytest

from fgai.commands.parsing import MAX_LINE
from fgai.link import control, fgfsrc
from fgai.link.installation import Installation, find_installation
from fgai.link.launch import fgfs_command
from tests.support.ports import unused_port


def test_the_command_port_carries_any_line_and_hangs_up_on_other_talk():
    port, heard = unused_port(), []
    lines = ['dock "Hlið 4"\nlist', "\U0001f6eb" * MAX_LINE]

    async def execute(line, wait):
        heard.append(line)
        return {"ok": True, "text": line, "data": None}

    async def talk():
        async with control.serve(port, execute):
            reader, writer = await asyncio.open_connection("127.0.0.1", port)
            writer.write(b'POST / HTTP/1.1\r\n\r\n{"line": "list"}\n')
            assert await reader.read() == b""
            writer.close()
            return [(await asyncio.to_thread(control.send, port, line))["text"] for line in lines]

    assert asyncio.run(talk()) == lines == heard


@pytest.mark.skipif(sys.platform == "win32", reason="needs symbolic links")
def test_data_is_found_through_a_link_to_fgfs(tmp_path, monkeypatch):
    for name in ("fg/bin/fgfs", "fg/data/version"):
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).touch(0o755)
    (tmp_path / "fgfs").symlink_to(tmp_path / "fg/bin/fgfs")
    monkeypatch.setenv("FGFS", str(tmp_path / "fgfs"))
    monkeypatch.delenv("FG_ROOT", raising=False)
    assert find_installation().fg_root == tmp_path / "fg/data"


def test_an_option_in_a_file_has_an_equals_sign_or_a_space():
    lines = b"--fg-scenery=/a=b\r\n  --fg-scenery /c d\n--fg-scenery-more=/e\n# --fg-scenery=/f\n"
    assert fgfsrc.values(lines, "fg-scenery") == ["/a=b", "/c d"]


def test_the_users_scenery_goes_before_flightgears_own(tmp_path, monkeypatch):
    for name in ("Scenery", "TerraSync"):
        (tmp_path / name).mkdir()
    monkeypatch.setenv("FG_HOME", str(tmp_path))
    monkeypatch.delenv("FG_SCENERY", raising=False)
    command = fgfs_command(Installation(tmp_path / "fgfs", tmp_path), [tmp_path / "my own"], 1, [])
    assert [word.removeprefix("--fg-scenery=") for word in command[-2:]] == [
        str(tmp_path / "my own"),
        f"{tmp_path / 'TerraSync'}{os.pathsep}{tmp_path / 'Scenery'}",
    ]
