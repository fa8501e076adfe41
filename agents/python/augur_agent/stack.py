"""Finds the project's own frames on the stack."""

import functools
import os
import re
import sys
from types import FrameType
from typing import List, NamedTuple, Optional

_ROOT = os.path.realpath(os.environ.get("AUGUR_ROOT", ".")) + os.sep
_AGENT = os.path.dirname(os.path.realpath(__file__)) + os.sep
_LIBRARY = re.compile(r"(^|/)((site|dist)-packages|lib/python\d[\d.]*)/")
_TEST = re.compile(r"(^|/)tests?/|(^|/)(test_[^/]*|[^/]*_test\.py|tests\.py|conftest\.py)$")
_RUNNERS = ("unittest.", "_pytest.")


class Call(NamedTuple):
    frame: FrameType
    path: str
    in_test: bool

    @property
    def method(self) -> str:
        code = self.frame.f_code
        return str(getattr(code, "co_qualname", code.co_name))

    def __str__(self) -> str:
        return f"{self.path}:{self.frame.f_lineno}:{self.method}"


def project_calls() -> List[Call]:
    """Innermost first, without the script that started the test runner."""
    calls: List[Call] = []
    inside_runner = None
    frame: Optional[FrameType] = sys._getframe()
    while frame:
        path = _project_path(frame.f_code.co_filename)
        if path:
            calls.append(Call(frame, path, _is_test(path)))
        elif str(frame.f_globals.get("__name__")).startswith(_RUNNERS):
            inside_runner = len(calls)
        frame = frame.f_back
    return calls[:inside_runner]


def entrance(calls: List[Call]) -> Optional[Call]:
    """The outermost call that a test makes into the application."""
    pairs = reversed(list(zip(calls, calls[1:])))
    return next((call for call, caller in pairs if caller.in_test and not call.in_test), None)


@functools.lru_cache(maxsize=None)
def _project_path(file: str) -> Optional[str]:
    real = os.path.realpath(file)
    if file.startswith("<") or not real.startswith(_ROOT) or real.startswith(_AGENT):
        return None
    path = real[len(_ROOT):].replace(os.sep, "/")
    return None if _LIBRARY.search(path) else path


@functools.lru_cache(maxsize=None)
def _is_test(path: str) -> bool:
    return bool(_TEST.search(path))
