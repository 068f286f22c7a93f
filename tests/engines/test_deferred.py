import copy
import sys

import pytest

from buzzbox_engines.deferred import Deferred


@pytest.fixture
def module(tmp_path, monkeypatch):
    (tmp_path / "late_rules.py").write_text(
        "class scoring:\n    def add(a, b=0):\n        return a + b\n"
    )
    monkeypatch.syspath_prepend(tmp_path)
    yield "late_rules"
    sys.modules.pop("late_rules", None)


def test_a_module_is_imported_by_the_first_call_and_no_sooner(module):
    add = copy.deepcopy(Deferred(module).scoring.add)
    assert module not in sys.modules
    assert (add(2, b=3), add(4)) == (5, 4)
    assert module in sys.modules


def test_a_function_that_is_not_there_is_named(module):
    with pytest.raises(AttributeError, match="subtract"):
        Deferred(module).scoring.subtract(1)
