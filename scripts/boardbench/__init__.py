"""Boardbench's results in pandas, and any figure of them. docs/plotting.md is the manual.

    results = boardbench.load("results/first")
    figure = boardbench.plot(results, x="threads", y="speedup", by="method")

Only `load`, `plot` and `InputError` are public. The modules within may change in any release.
"""

from typing import TYPE_CHECKING

from .results.errors import InputError

if TYPE_CHECKING:
    from .api import load, plot

__all__ = ["InputError", "load", "plot"]


def __getattr__(name: str) -> object:
    """Imports pandas and matplotlib on first use, so that a command's --help answers at once."""
    if name not in __all__:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    from . import api

    return getattr(api, name)
