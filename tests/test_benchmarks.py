"""The benchmarks are too slow for CI, but must not fall behind the code that they measure."""

import ast

import pytest

from tests.support.paths import REPO


@pytest.mark.parametrize("file", sorted((REPO / "benchmarks").glob("[a-z]*.py")), ids=lambda file: file.stem)
def test_a_benchmark_finds_all_that_it_imports(file):
    nodes = ast.walk(ast.parse(file.read_text(encoding="utf-8")))
    imports = [node for node in nodes if isinstance(node, ast.ImportFrom)]
    names = {}
    exec(compile(ast.Module(imports, []), str(file), "exec"), names)
    assert {alias.asname or alias.name for node in imports for alias in node.names} <= names.keys()
