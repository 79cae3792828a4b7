"""The one list of the workloads that have words and figures of their own."""

from functools import cache

from ..workload import Workload
from . import command, puzzles, queens, sudoku

_KNOWN = {module.WORKLOAD.name: module.WORKLOAD for module in (queens, sudoku, puzzles, command)}
COLOURS = {method: colour for each in _KNOWN.values() for method, colour in each.colours.items()}


@cache
def find(name: str) -> Workload:
    """A workload that is not in the list gets the general figures."""
    return _KNOWN.get(name) or Workload(name, name.capitalize())
