"""The manual's pages and code blocks. The words after a block's opening fence say what runs it.

| Marked | Run by |
|---|---|
| `sh`, `console`, `python` | test_walks.py, in the page's order; a `console` block's output must match |
| `xml NAME.xml` | the same, which saves it under that name for the commands after it |
| `sh simulator`, `python simulator`, `text telnet` | tests/flightgear/test_docs.py |
| `sh setup` | both: it makes what the simulator's blocks need |
| `sh installer`, `bat installer` | nothing; test_pages.py holds them to a few programs |
| any other | its reader in samples.py |
"""

from dataclasses import dataclass

from markdown_it import MarkdownIt

from tests.support.paths import REPO

PAGES = ["README.md", *sorted(page.relative_to(REPO).as_posix() for page in REPO.glob("docs/**/*.md"))]


@dataclass(frozen=True)
class Block:
    page: str
    line: int
    language: str
    role: str
    text: str

    def __str__(self):
        return f"{self.page}:{self.line}"

    @property
    def is_file(self):
        return "." in self.role

    @property
    def is_walked(self):
        return self.is_file or (self.language in ("sh", "console", "python") and self.role in ("", "setup"))

    @property
    def needs_simulator(self):
        return (self.language, self.role) in (
            ("sh", "simulator"),
            ("python", "simulator"),
            ("text", "telnet"),
        )


def tokens(page):
    return MarkdownIt("commonmark").enable("table").parse((REPO / page).read_text("utf-8"))


def inline(page, *types):
    return [child for token in tokens(page) for child in token.children or [] if child.type in types]


def code_spans(page):
    return [token.content for token in inline(page, "code_inline")]


def blocks(*pages):
    for page in pages or PAGES:
        for token in tokens(page):
            if token.type in ("fence", "code_block"):
                language, _, role = token.info.partition(" ")
                yield Block(page, token.map[0] + 1, language, role, token.content)
