"""Speaks the protocol of `boardbench search`. Copy this file to the folder of your program.

    from boardbench_search import serve

    serve(100, lambda task: (task, task * task), total="sum", largest="max")

Once this module is imported, all that the program prints goes to standard error. That includes the
output of C libraries and child processes, so no stray line can be taken for an answer.
"""

from __future__ import annotations

import operator
import os
import sys
from collections.abc import Callable, Iterable
from typing import Any

_engine = os.fdopen(os.dup(1), "w")
os.dup2(2, 1)
sys.stdout = sys.stderr


def serve(tasks: int, solve: Callable[..., Any], /, **results: str) -> None:
    """Answers tasks, numbered from 0 to `tasks - 1`, until the engine has no more.

    Each keyword names a result and its rule: "sum", "min" or "max". `solve(task)` returns a whole
    number for each result, or None where it has no value for a "min" or a "max". If a rule is
    "min,shared" or "max,shared", the call is `solve(task, bound)`, and the bound is the best value
    so far, or None.
    """
    _say(f"tasks={tasks}", *(f"{name}={rule}" for name, rule in results.items()))
    for line in sys.stdin:
        task, *bound = (None if word == "-" else int(word) for word in line.split())
        answer = solve(task, *bound)
        values = answer if isinstance(answer, Iterable) else [answer]
        _say(f"task={task}", *("-" if v is None else str(operator.index(v)) for v in values))


def _say(*words: str) -> None:
    _engine.write(" ".join(words) + "\n")
    _engine.flush()
