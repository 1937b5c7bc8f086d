"""A real disk that can be filled: a tmpfs in the private namespace of a worker process, which saves on it."""

import io
import os
import pickle
import shutil
import subprocess
import sys
import traceback
from contextlib import contextmanager, redirect_stderr, redirect_stdout
from pathlib import Path
from unittest.mock import patch

import pytest

from fgai.cli.main import main
from fgai.world.errors import FgaiError
from stg_tools.errors import FileError
from tests.support.paths import REPO

MOUNT = 'mount -t tmpfs -o size=8m none "$0" && echo && exec "$@"'


class SmallDisk:
    def __init__(self, folder, worker):
        self.folder, self._worker = folder, worker

    def call(self, work, *arguments):
        """In the worker, whose working folder is the disk. Gives what it returns."""
        pickle.dump((work, arguments), self._worker.stdin)
        self._worker.stdin.flush()
        crash, result = pickle.load(self._worker.stdout)
        assert not crash, crash
        return result


@contextmanager
def small_disk(folder):
    if not shutil.which("unshare"):
        pytest.skip("a disk of the test's own needs Linux")
    serve = [sys.executable, "-c", f"import {__name__} as disk; disk.serve()", folder]
    command = ["unshare", "--map-root-user", "--mount", "sh", "-c", MOUNT, folder, *serve]
    with subprocess.Popen(command, cwd=REPO, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as worker:
        if not worker.stdout.readline():
            pytest.skip("this system gives users no mounts of their own")
        yield SmallDisk(folder, worker)


def serve():
    sys.path.insert(0, str(REPO))
    os.chdir(sys.argv[1])
    while sys.stdin.buffer.peek(1):
        work, arguments = pickle.load(sys.stdin.buffer)
        try:
            answer = "", work(*arguments)
        except Exception:
            answer = traceback.format_exc(), None
        pickle.dump(answer, sys.stdout.buffer)
        sys.stdout.buffer.flush()


def fgai(*words):
    """Raises FgaiError with what the program complains of."""
    complaints = io.StringIO()
    with (
        patch("sys.argv", ["fgai", *map(str, words)]),
        patch("sys.stdin", io.StringIO()),
        redirect_stdout(io.StringIO()),
        redirect_stderr(complaints),
        pytest.raises(SystemExit) as end,
    ):
        main()
    if end.value.code and complaints.getvalue():
        raise FgaiError(complaints.getvalue())


def contents():
    """By path: a file's bytes, or the text of a link. The cache is nobody's data."""
    paths = (Path(folder, name) for folder, folders, files in os.walk(".") for name in folders + files)
    return {
        path: os.readlink(path) if path.is_symlink() else path.read_bytes()
        for path in paths
        if (path.is_symlink() or path.is_file()) and ".cache" not in path.parts
    }


def restore(files):
    for path in Path().iterdir():
        shutil.rmtree(path) if path.is_dir() else path.unlink()
    for path, content in files.items():
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content) if isinstance(content, bytes) else path.symlink_to(content)


def attempt(save, free_blocks=None):
    """Gives the message for the user, or None, and what is on the disk afterwards."""
    filler, disk = Path("filler"), os.statvfs(".")
    if free_blocks is not None:
        filler.write_bytes(bytes(disk.f_bsize * (disk.f_bavail - free_blocks)))
    try:
        save()
        message = None
    except (FgaiError, FileError) as error:
        message = str(error)
    finally:
        filler.unlink(missing_ok=True)
    return message, contents()
