"""What the pages name is there: a runner for each block, and each link, option, test, file and name."""

import ast
import importlib
import re
import shlex
import subprocess
from functools import cache
from urllib.parse import unquote

import pytest
import typer

from fgai.cli.main import app
from tests.docs.blocks import PAGES, blocks, code_spans, inline, tokens
from tests.docs.samples import READERS
from tests.support.paths import REPO

INSTALLER = re.compile(r"make |py(thon3)? -m venv |\. \S+/activate|\.venv\\Scripts\\(pip|pytest) ")
SOURCES = "benchmarks", "docs", "examples", "fgai", "nasal", "property_lists", "stg_tools", "tests"


def test_every_block_is_run_by_something():
    def is_run(block):
        if block.role == "installer":
            return all(INSTALLER.match(line) for line in block.text.splitlines())
        if block.is_file:
            return any(block.role in later.text for later in blocks(block.page) if later.line > block.line)
        return block.is_walked or block.needs_simulator or block.role in READERS

    assert [str(block) for block in blocks() if not is_run(block)] == []


@pytest.mark.parametrize("block", [block for block in blocks() if block.role in READERS], ids=str)
def test_a_sample_is_read(block, tmp_path, monkeypatch):
    READERS[block.role](block.text, tmp_path, monkeypatch)


@cache
def anchors(page):
    """As GitHub makes them."""
    parsed = tokens(page)
    headings = [parsed[index + 1].content for index, each in enumerate(parsed) if each.type == "heading_open"]
    return {re.sub(r"[^\w\- ]", "", heading.lower()).replace(" ", "-") for heading in headings}


@cache
def links(page):
    """Each is a path from the top of the checkout, and an anchor."""
    targets = [token.attrs.get("href") or token.attrs["src"] for token in inline(page, "link_open", "image")]
    targets += re.findall(r'<img src="([^"]+)"', (REPO / page).read_text("utf-8"))
    parts = [unquote(target).partition("#") for target in targets if "://" not in target]
    folder = (REPO / page).parent
    return [
        ((folder / path).resolve().relative_to(REPO).as_posix() if path else page, anchor)
        for path, _, anchor in parts
    ]


def test_links_and_pictures_lead_somewhere():
    broken = [
        f"{page}: {path}#{anchor}"
        for page in PAGES
        for path, anchor in links(page)
        if not (REPO / path).exists() or (anchor and anchor not in anchors(path))
    ]
    assert broken == []


def test_the_readme_lists_every_page_and_every_picture_is_shown():
    assert set(PAGES) - {path for path, _ in links("README.md")} - {"README.md"} == set()
    pictures = {path.relative_to(REPO).as_posix() for path in REPO.glob("docs/images/*")}
    assert pictures - {path for page in PAGES for path, _ in links(page)} == set()


def test_the_code_names_pages_that_exist():
    suffixes = ".py", ".nas", ".xml", ".txt", ".js", ".html"
    files = [file for name in SOURCES for file in (REPO / name).rglob("*") if file.suffix in suffixes]
    named = {
        (file.relative_to(REPO).as_posix(), page)
        for file in files
        for page in re.findall(r"\bdocs/[\w/-]+\.md", file.read_text("utf-8", "replace"))
    }
    assert named and {(file, page) for file, page in named if page not in PAGES} == set()


def test_the_files_and_tests_that_are_named_exist():
    def exists(span):
        path, _, test = span.partition("::")
        file = REPO / "tests" / path if test and not path.startswith("tests/") else REPO / path
        if not test or not file.exists():
            return file.exists()
        return test in {getattr(node, "name", None) for node in ast.parse(file.read_text("utf-8")).body}

    # In the reference, `fgai/...` is an MQTT topic, and capitals stand for any name.
    path = re.compile(rf"({'|'.join(SOURCES)})/[a-z0-9_./-]+|\S+\.py::\w+")
    spans = [(page, span) for page in PAGES for span in code_spans(page) if path.fullmatch(span)]
    topic = re.compile(r"fgai/(status|claim|world|(mirrors|state|events|commands|replies|reports)/[^.]*)")
    assert [(page, span) for page, span in spans if not topic.fullmatch(span) and not exists(span)] == []


def test_each_capability_names_a_test():
    text = (REPO / "docs/capabilities.md").read_text("utf-8")
    rows = [line for line in text.splitlines() if line.startswith("| ") and line != "| Capability | Test |"]
    assert text.count("\n## ") == 5
    assert [row for row in rows if not re.search(r"\| `\S+\.py::test_\w+`", row)] == []


def written(program):
    """The command lines of one program, in the text and in the blocks."""
    lines = [(page, span) for page in PAGES for span in code_spans(page)]
    lines += [(block.page, line) for block in blocks() for line in block.text.splitlines()]
    return [(page, line) for page, line in lines if line.startswith(f"{program} ")]


def test_the_programs_commands_and_options_exist():
    unknown, program = [], typer.main.get_command(app)
    for page, line in written("fgai"):
        command, words = program, re.findall(r"[^\s\[\]]+", line.partition(" # ")[0])[1:]
        while words and words[0] in getattr(command, "commands", {}):
            command = command.commands[words.pop(0)]
        known = {"--help", *(name for each in command.params for name in (*each.opts, *each.secondary_opts))}
        ours = words[: words.index("--")] if "--" in words else words
        options = {word.partition("=")[0] for word in ours if re.match("--?[a-z]", word)}
        if options - known or (hasattr(command, "commands") and words and not options):
            unknown.append((page, line))
    assert unknown == []


def test_each_of_the_programs_options_is_documented():
    def options(command):
        own = {name for each in command.params for name in (*each.opts, *each.secondary_opts)}
        return own.union(*map(options, getattr(command, "commands", {}).values()))

    text = "".join((REPO / page).read_text("utf-8") for page in PAGES)
    named = set(re.findall(r"--[a-z-]+", text))
    assert {name for name in options(typer.main.get_command(app)) if name.startswith("--")} - named == set()


def test_users_pages_name_no_tests():
    ours = "docs/architecture.md", "docs/capabilities.md", "docs/development.md", "docs/measurements.md"
    spans = [(page, span) for page in PAGES if page not in ours for span in code_spans(page)]
    assert [(page, span) for page, span in spans if re.search(r"\btest_|^tests/", span)] == []


def test_each_of_the_programs_commands_is_run_in_a_block():
    def lines(command, line):
        below = getattr(command, "commands", {}).items()
        return [each for name, one in below for each in lines(one, f"{line} {name}")] or [line]

    text = "".join(block.text for block in blocks() if block.is_walked or block.needs_simulator)
    assert [line for line in lines(typer.main.get_command(app), "fgai") if line not in text] == []


def test_makes_targets_exist():
    targets = {shlex.split(line, comments=True)[1] for _, line in written("make")}
    result = subprocess.run(["make", "-n", *targets], cwd=REPO, capture_output=True, text=True)
    assert {"demo", "test"} <= targets and result.returncode == 0, result.stderr


def table(page, heading):
    """The rows of a page's section, each as the names in its two cells."""
    section = (REPO / page).read_text("utf-8").split(f"## {heading}\n")[1].split("\n## ")[0]
    rows = [line.split("|")[1:3] for line in section.splitlines() if line.startswith("| `")]
    return [[re.findall(r"`([^`]+)`", cell) for cell in row] for row in rows]


def test_the_public_names_are_there_and_all_listed():
    rows = table("docs/reference/python.md", "Public names")
    assert rows
    for (name,), listed in rows:
        module = importlib.import_module(name)
        assert [each for each in listed if not hasattr(module, each)] == []
        if name in ("fgai.plugin", "fgai.api.client"):
            assert set(module.__all__) - {"connect"} == set(listed)


def test_the_layers_are_the_folders():
    folders = {file.parent.name for file in REPO.glob("fgai/*/__init__.py")}
    assert {name for (name,), _ in table("docs/architecture.md", "Layers")} - {"fgai/"} == folders


def test_the_wheel_carries_the_licence(fgai_program):
    (packed,) = fgai_program.parents[1].glob("lib/*/site-packages/fgai-*.dist-info/licenses/LICENSE")
    assert "GPL-2.0-or-later" in packed.read_text() and packed.read_bytes() == (REPO / "LICENSE").read_bytes()
