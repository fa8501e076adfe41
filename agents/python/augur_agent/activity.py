"""What the process is doing: which test, and which request or job."""

import contextlib
import contextvars
import os
import threading
from typing import Callable, Iterator, Optional, Tuple

from .stack import Call


class Work:
    """A request, a job, or a test's call into the application. Its name may become known only later."""

    def __init__(self, key: str, name: Callable[[], Optional[str]]) -> None:
        self.id = os.urandom(8).hex()
        self.key = key
        self.name = name


current: "contextvars.ContextVar[Optional[Work]]" = contextvars.ContextVar("augur_work", default=None)
_unittest: Optional[str] = None
_last_call = threading.local()


@contextlib.contextmanager
def doing(work: Work) -> Iterator[None]:
    token = current.set(work)
    try:
        yield
    finally:
        current.reset(token)


@contextlib.contextmanager
def testing(name: str) -> Iterator[None]:
    global _unittest
    outer, _unittest = _unittest, name
    try:
        yield
    finally:
        _unittest = outer
        call_from_test(None)


def test_name() -> Optional[str]:
    """pytest writes `NAME (setup)`, and so on, into the environment."""
    return os.environ.get("PYTEST_CURRENT_TEST", "").rpartition(" ")[0] or _unittest


def call_from_test(entrance: Optional[Call]) -> Optional[Work]:
    """The same work for as long as the same frame runs. Holding the frame keeps Python from reusing it."""
    last: Optional[Tuple[Call, Work]] = getattr(_last_call, "value", None)
    if entrance is None or not test_name():
        last = None
    elif last is None or last[0].frame is not entrance.frame:
        name = entrance.method
        last = entrance, Work("route", lambda: name)
    _last_call.value = last
    return last[1] if last else None
