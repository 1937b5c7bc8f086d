"""The benchmarks are too slow for CI, but must not fall behind the code that they measure."""

import ast
import importlib
import inspect

import pytest

from benchmarks import commanders, engagement, routes, ships
from tests.support.paths import REPO

OURS = "benchmarks", "fgai", "stg_tools", "tests"
FILES = sorted((REPO / "benchmarks").glob("[a-z]*.py"))


def stale_uses(source):
    """Where the source uses an attribute that our code lacks, or calls our code with the wrong arguments."""
    nodes = list(ast.walk(ast.parse(source)))
    names = {}
    exec(
        compile(ast.Module([each for each in nodes if isinstance(each, ast.ImportFrom)], []), "", "exec"),
        names,
    )
    local = {each.id for each in nodes if isinstance(each, ast.Name) and isinstance(each.ctx, ast.Store)}
    local |= {each.arg for each in nodes if isinstance(each, ast.arg)}

    def ours(node):
        """The module, class or function of ours that the expression names, if any."""
        found = None
        if isinstance(node, ast.Name) and node.id not in local:
            found = names.get(node.id)
        elif isinstance(node, ast.Attribute) and (owner := ours(node.value)):
            found = getattr(owner, node.attr)
        home = found.__name__ if inspect.ismodule(found) else getattr(found, "__module__", "")
        is_code = inspect.ismodule(found) or inspect.isclass(found) or inspect.isroutine(found)
        return found if is_code and home.partition(".")[0] in OURS else None

    stale = set()
    for node in nodes:
        try:
            ours(node)
            if isinstance(node, ast.Call) and (called := ours(node.func)):
                given = [each for each in node.args if not isinstance(each, ast.Starred)]
                named = {each.arg: None for each in node.keywords if each.arg}
                is_whole = len(given) + len(named) == len(node.args) + len(node.keywords)
                signature = inspect.signature(called)
                (signature.bind if is_whole else signature.bind_partial)(*given, **named)
        except (AttributeError, TypeError) as error:
            stale.add(f"line {node.lineno}: {error}")
    return sorted(stale)


@pytest.mark.parametrize("file", FILES, ids=lambda file: file.stem)
def test_a_benchmark_fits_the_code_that_it_calls(file):
    assert stale_uses(file.read_text("utf-8")) == []


@pytest.mark.parametrize("use", ["geodesy.gone", "geodesy.offset()", "geodesy.LatLon(1, 2, height=3)"])
def test_a_stale_use_is_found(use):
    assert len(stale_uses(f"from fgai.world import geodesy\ngeodesy.LatLon(1, 2)\n{use}")) == 1


@pytest.mark.audit  # some read an airport first
@pytest.mark.parametrize("file", FILES, ids=lambda file: file.stem)
def test_a_benchmark_loads(file):
    importlib.import_module(f"benchmarks.{file.stem}")


@pytest.mark.audit
def test_small_cases_do_the_work_that_is_timed(tmp_path):
    assert routes.in_fgai(3, str(tmp_path))["passed"] >= 3
    assert commanders.look_s(commanders.fleet(10)) > 0 and ships.cpu_s(2) > 0
    engagement.play(battle := engagement.field(10, 2000, seed=0), 5)
    assert engagement.fighting(battle) > 0
