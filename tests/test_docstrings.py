"""`help()` is enough for every public name, and docs/reference.md is made from it."""

import doctest
import inspect

import pytest

import solitaire
from tools.reference import PAGE, members, page, public_names

NAMES = dict(public_names())
each_name = pytest.mark.parametrize("name", NAMES)


def documented(name):
    value = NAMES[name]
    return [(name, value), *((f"{name}.{m}", member) for m, member in members(value))]


@each_name
def test_every_public_name_and_member_has_a_docstring(name):
    value = NAMES[name]
    if inspect.isclass(value) or inspect.isroutine(value):
        assert [each for each, it in documented(name) if not inspect.getdoc(it)] == []
        assert value.__doc__ and not value.__doc__.startswith(f"{value.__name__}(")
    assert f"`{name}`" in page()


@each_name
def test_examples_in_docstrings(name, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    runner = doctest.DocTestRunner(optionflags=doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE)
    for each, value in documented(name):
        names = {public: getattr(solitaire, public) for public in solitaire.__all__}
        names |= {"solitaire": solitaire, name.rpartition(".")[2]: NAMES[name]}
        text = inspect.getdoc(value) or ""
        assert not runner.run(doctest.DocTestParser().get_doctest(text, names, each, "", 0)).failed


def test_the_reference_page_is_up_to_date():
    assert PAGE.read_text(encoding="utf-8") == page(), "run: python tools/reference.py"
