"""The examples in the README and the docs run, each page from top to bottom in a folder of sample files.

`pycon` blocks are doctests, `python` blocks are executed, and in `console` blocks each `$ tutee` line must succeed and
print the words below it, where numbers may differ and `...` stands for anything.
"""

import doctest
import inspect
import pkgutil
import re
import shlex
import shutil
from operator import attrgetter
from pathlib import Path

import pytest

import tutee
from tutee import Tutee
from tutee.cli import main

ROOT = Path(__file__).parents[1]
BLOCK = re.compile(r"^```(python|pycon|console)\n(.*?)^```", re.DOTALL | re.MULTILINE)
PAGES = [*ROOT.glob("*.md"), *ROOT.glob("docs/*.md")]


def words(text):
    return " ".join(re.sub(r"\d+\.\d+", "#", text.replace("─", "")).split())


@pytest.mark.parametrize(
    "page", [page for page in PAGES if BLOCK.search(page.read_text("utf-8"))], ids=lambda p: p.name
)
def test_examples(page, demo, tmp_path, monkeypatch, capfd):
    monkeypatch.chdir(shutil.copytree(demo, tmp_path / "here"))
    names = {}
    for language, code in BLOCK.findall(page.read_text("utf-8")):
        if language == "python":
            exec(code, names)
        elif language == "pycon":
            test = doctest.DocTestParser().get_doctest(code, names, page.name, str(page), 0)
            assert not doctest.DocTestRunner(optionflags=doctest.ELLIPSIS).run(test, clear_globs=False).failed
            names = test.globs
        else:
            for command, shown in re.findall(r"^\$ tutee(.*)\n((?:[^$].*\n)*)", code, re.MULTILINE):
                capfd.readouterr()
                assert main(shlex.split(command, comments=True)) == 0, command
                pattern = ".*".join(re.escape(part.strip()) for part in words(shown).split("..."))
                assert re.search(pattern, words(capfd.readouterr().out)), command
    for value in names.values():
        if isinstance(value, Tutee):
            value.close()


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    targets = re.findall(r"\]\((?!https?:)([^)#]+)", page.read_text("utf-8"))
    assert [target for target in targets if not (page.parent / target).exists()] == []


def test_the_reference_has_every_public_name_with_its_own_arguments(robot):
    text = (ROOT / "docs/reference.md").read_text("utf-8")
    assert [name for name in tutee.__all__ if f"`{name}" not in text] == []
    for section in text.split("\n## ")[1:]:
        title = section.split("\n")[0].strip("`")
        owner = {"Tutee": robot, "Subject": robot.objects}.get(title) or getattr(robot, title, tutee)
        for name, arguments in re.findall(r"`([\w.]+)\((.*?)\)`", section):
            if name.startswith("tutee."):
                thing = pkgutil.resolve_name(name)
            else:
                thing = attrgetter(name)(tutee if name[0].isupper() else owner)
            assert list(inspect.signature(thing).parameters)[: arguments.count(",") + bool(arguments)] == re.findall(
                r"\w+", arguments
            ), name
