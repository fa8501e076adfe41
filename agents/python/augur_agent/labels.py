"""Writes the comment of a statement, and the marker that begins a test."""

import functools
import re
from typing import AnyStr, Callable, Optional, Union
from urllib.parse import quote

from . import activity, stack

_MOST_FRAMES = 12
# The server would keep a comment in a view or a stored program.
_DEFINITION = re.compile(rb"\s*(create|alter)\b", re.IGNORECASE)

_announced: Optional[str] = None


def announce_test(send: Callable[[str], object]) -> None:
    global _announced
    name = activity.test_name()
    if name and name != _announced:
        _announced = name
        send("DO 0 /* augur:test %s */" % re.sub(r"[^\w ./:\[\]-]", "_", name, flags=re.ASCII))


def labelled(sql: AnyStr) -> AnyStr:
    start: Union[str, bytes] = sql[:80]
    if _DEFINITION.match(start.encode("ascii", "replace") if isinstance(start, str) else start):
        return sql
    comment = _comment()
    if not comment:
        return sql
    # After a semicolon, the comment would be a statement of its own.
    if isinstance(sql, str):
        return sql.rstrip("; \t\r\n") + comment
    return sql.rstrip(b"; \t\r\n") + comment.encode()


def _comment() -> str:
    calls = stack.project_calls()
    work = activity.current.get()
    if work:
        calls = [call for call in calls if not call.in_test]
    else:
        work = activity.call_from_test(stack.entrance(calls))
    pairs = {"request_id": work.id, work.key: work.name()} if work else {}
    pairs["augur_frames"] = "|".join(map(str, calls[:_MOST_FRAMES]))
    text = ",".join(f"{key}='{_encoded(value)}'" for key, value in pairs.items() if value)
    return f" /*{text}*/" if text else ""


@functools.lru_cache(maxsize=4096)
def _encoded(value: str) -> str:
    return quote(value, errors="replace")
