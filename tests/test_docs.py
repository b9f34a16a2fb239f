"""The pages' examples run and print what the pages show, and their links lead somewhere.

A page's `python` and `console` blocks run in order, in one empty folder. In shown output, `...` stands for any text.
"""

import os
import re
import shlex
import shutil
import subprocess
import sys
from doctest import ELLIPSIS, NORMALIZE_WHITESPACE, OutputChecker
from pathlib import Path
from urllib.parse import unquote, urlsplit

import pytest
from markdown_it import MarkdownIt

from seqsg2sl_core.models import available_models

ROOT = Path(__file__).parents[1]
PAGES = sorted(page for place in ("*.md", "docs/*.md", "checkpoints/*/*.md") for page in ROOT.glob(place))
COMMAND = re.compile(r"^\$ ((?:.*\\\n)*.*)\n", re.MULTILINE)
SHELL_FUNCTIONS = 'python() { "$PYTHON" "$@"; }; seqsg2sl() { python -m seqsg2sl_core "$@"; }; set -o pipefail; '


def tokens(page):
    return MarkdownIt().enable("table").parse(page.read_text(encoding="utf-8"))


def examples(page):
    return [token for token in tokens(page) if token.type == "fence" and token.info in ("python", "console")]


def name(page):
    return page.relative_to(ROOT).as_posix()


def run_line(line, command):
    """A line's exit code, with its standard output and error. A plain `seqsg2sl` line runs in this process."""
    unquoted = re.sub(r"'[^']*'|\"[^\"$`]*\"", "", line)
    if line.startswith("seqsg2sl ") and not re.search(r"[|&;<>$`*~]", unquoted):
        return command(*shlex.split(line.replace("\\\n", ""), comments=True)[1:])
    if not (bash := shutil.which("bash")):
        pytest.skip("this page's examples need bash")
    environment = os.environ | {"PYTHON": sys.executable, "PYTHONPATH": str(ROOT)}
    result = subprocess.run(
        [bash, "-c", SHELL_FUNCTIONS + line], env=environment, input="", capture_output=True, encoding="utf-8"
    )
    return result.returncode, result.stdout, result.stderr


def check_console(block, command):
    _, *parts = COMMAND.split(block)
    assert parts, "a console block needs a line that starts with `$ `"
    for line, shown in zip(parts[::2], parts[1::2], strict=True):
        code, out, err = run_line(line, command)
        transcript = f"$ {line}\n{err}{out}"
        assert code == 0 or "error" in shown, transcript
        matches = (
            OutputChecker().check_output(shown.strip(), printed.strip(), ELLIPSIS | NORMALIZE_WHITESPACE)
            for printed in (out, err + out, out + err)
        )
        assert not shown.strip() or any(matches), f"the page shows\n{shown}but it is\n{transcript}"


@pytest.mark.parametrize("page", [page for page in PAGES if examples(page)], ids=name)
def test_examples_run_as_shown(page, tmp_path, monkeypatch, command, capsys):
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path))  # no example may count on a fetched corpus
    namespace = {"__name__": "__main__"}
    for block in examples(page):
        if (reason := available_models()["paper"]) and re.search(r'--model paper|"paper"', block.content):
            pytest.skip(f"the rest of this page uses the model `paper`, but {reason}")
        if block.info == "python":
            exec(compile("\n" * (block.map[0] + 1) + block.content, page, "exec"), namespace)
            capsys.readouterr()
        else:
            check_console(block.content, command)


def links(page):
    for token in tokens(page):
        for part in token.children or [token]:
            if part.type.startswith("html"):
                yield from re.findall(r'(?:href|src)="([^"]+)"', part.content)
            else:
                yield from filter(None, map(part.attrs.get, ("href", "src")))


def anchors(page):
    """The names that GitHub gives to a page's headings."""
    parts = tokens(page)
    headings = (parts[index + 1].content for index, part in enumerate(parts) if part.type == "heading_open")
    return {re.sub(r"[^\w\- ]", "", heading.lower()).replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", PAGES, ids=name)
def test_relative_links_lead_somewhere(page):
    def leads_somewhere(link):
        target = page.parent / unquote(link.path) if link.path else page
        has_headings = link.fragment and target.suffix == ".md"
        return target.exists() and (not has_headings or unquote(link.fragment) in anchors(target))

    assert [link.geturl() for link in map(urlsplit, links(page)) if not (link.scheme or leads_somewhere(link))] == []
