"""The agent's own failures cost one line, and never a test."""

import contextlib
import sys
from typing import Iterator

_said = False


def say(problem: str) -> None:
    global _said
    if not _said:
        _said = True
        print(f"augur: {problem}; the tests run on, but findings may lack requests or lines", file=sys.stderr)


@contextlib.contextmanager
def contained() -> Iterator[None]:
    try:
        yield
    except Exception as failure:
        say(f"the Python agent failed with {type(failure).__name__}")
