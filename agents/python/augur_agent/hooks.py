"""Wraps a few methods of drivers and frameworks, once the application has imported them."""

import functools
import importlib.machinery
import os
import sys
from types import ModuleType
from typing import Any, Callable, Dict, Optional, Sequence

from . import activity, labels, trouble

# Keeps the wrappers out of unittest's and pytest's tracebacks.
__unittest = True
__tracebackhide__ = True

_DJANGO_VERSIONS = ((3, 2), (7, 0))
_HOSTS = {os.environ.get("AUGUR_HOST"), "localhost", "127.0.0.1"}
_PORT = os.environ.get("AUGUR_PORT")

_labelling = True


def install() -> None:
    sys.meta_path.insert(0, _AfterImport())


def _wrap_driver(module: ModuleType) -> None:
    """Beneath Django's cursor, so its log and assertNumQueries see neither comments nor markers."""
    original = module.Connection.query

    def query(connection: Any, sql: Any, *rest: Any, **options: Any) -> Any:
        with trouble.contained():
            if _labelling and _is_to_proxy(connection):
                sql = labels.labelled(bytes(sql) if isinstance(sql, bytearray) else sql)
                labels.announce_test(functools.partial(original, connection))
        return original(connection, sql, *rest, **options)

    module.Connection.query = query


def _is_to_proxy(connection: Any) -> bool:
    if str(connection.port) != _PORT:
        return False
    if hasattr(connection, "unix_socket"):
        return bool(not connection.unix_socket and connection.host in _HOSTS)
    # mysqlclient says "HOST via TCP/IP", and refuses to once the connection is closed.
    host, _, transport = connection.get_host_info().partition(" via ") if connection.open else ("", "", "")
    return host in _HOSTS and transport == "TCP/IP"


def _wrap_unittest(module: ModuleType) -> None:
    original = module.TestCase.run

    @functools.wraps(original)
    def run(test: Any, *arguments: Any, **options: Any) -> Any:
        with activity.testing(test.id()):
            return original(test, *arguments, **options)

    module.TestCase.run = run


def _wrap_django(module: ModuleType) -> None:
    global _labelling
    version = sys.modules["django"].VERSION[:2]
    if not _DJANGO_VERSIONS[0] <= version < _DJANGO_VERSIONS[1]:
        # Tests without their requests would pass for set-up, which is worse than no labels.
        _labelling = False
        trouble.say("the Python agent does not know Django %d.%d" % version)
        return
    handler = module.BaseHandler
    original, original_async = handler.get_response, handler.get_response_async

    def get_response(self: Any, request: Any) -> Any:
        with activity.doing(_django_request(request)):
            return original(self, request)

    async def get_response_async(self: Any, request: Any) -> Any:
        with activity.doing(_django_request(request)):
            return await original_async(self, request)

    handler.get_response, handler.get_response_async = get_response, get_response_async


def _django_request(request: Any) -> activity.Work:
    """Named by its URL pattern, since the path may hold a token."""
    def route() -> Optional[str]:
        match = request.resolver_match
        return f"{request.method} /{match.route.lstrip('^').rstrip('$')}" if match else None

    return activity.Work("route", route)


def _watch_celery(module: ModuleType) -> None:
    tokens: Dict[str, Any] = {}

    def begin(task_id: str, task: Any, **_: Any) -> None:
        tokens[task_id] = activity.current.set(activity.Work("job", lambda: str(task.name)))

    def end(task_id: str, **_: Any) -> None:
        if task_id in tokens:
            activity.current.reset(tokens.pop(task_id))

    module.task_prerun.connect(begin, weak=False)
    module.task_postrun.connect(end, weak=False)


_HOOKS: Dict[str, Callable[[ModuleType], None]] = {
    "MySQLdb.connections": _wrap_driver,
    "pymysql.connections": _wrap_driver,
    "unittest.case": _wrap_unittest,
    "django.core.handlers.base": _wrap_django,
    "celery.signals": _watch_celery,
}


class _AfterImport:
    """A finder that lets the others find a module, and runs its hook once it has loaded."""

    def find_spec(
        self, name: str, path: Optional[Sequence[str]], target: Optional[ModuleType] = None
    ) -> Optional[importlib.machinery.ModuleSpec]:
        # Taking the hook out first lets another agent's finder ask this one again.
        hook = _HOOKS.pop(name, None)
        if hook is None:
            return None
        try:
            for finder in sys.meta_path:
                spec = finder.find_spec(name, path, target) if hasattr(finder, "find_spec") else None
                if spec:
                    _run_after(spec.loader, name, hook)
                    return spec
            return None
        finally:
            _HOOKS[name] = hook


def _run_after(loader: Any, name: str, hook: Callable[[ModuleType], None]) -> None:
    with trouble.contained():
        original = loader.exec_module

        def exec_module(module: ModuleType) -> None:
            original(module)
            if module.__name__ == name:
                with trouble.contained():
                    hook(module)

        loader.exec_module = exec_module
