#!/usr/bin/env -S sh -c 'exec "$(dirname "$(readlink -f "$0")")/python.sh" "$0" "$@"'
"""Draw any column of a results folder against another, as a figure or a table."""

import sys

from boardbench.cli import plot, run

if __name__ == "__main__":
    sys.exit(run(plot.main))
