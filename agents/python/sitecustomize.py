"""Python imports this at its start, because `augur record` puts this folder on PYTHONPATH."""

import importlib.machinery
import importlib.util
import os
import sys


def _run_the_hidden_sitecustomize() -> None:
    here = os.path.dirname(os.path.abspath(__file__))
    elsewhere = [folder for folder in sys.path if os.path.abspath(folder) != here]
    spec = importlib.machinery.PathFinder.find_spec("sitecustomize", elsewhere)
    if spec and spec.loader:
        module = sys.modules["sitecustomize"] = importlib.util.module_from_spec(spec)
        spec.loader.exec_module(module)


try:
    if "AUGUR_PORT" in os.environ:
        from augur_agent import hooks

        hooks.install()
except Exception as failure:
    sys.stderr.write("augur: the Python agent did not start (%r); the tests run on\n" % failure)
_run_the_hidden_sitecustomize()
