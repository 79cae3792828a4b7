#!/usr/bin/env -S sh -c 'exec "$(dirname "$(readlink -f "$0")")/python.sh" "$0" "$@"'
"""Compare the times in two results folders."""

import sys

from boardbench.cli import compare, run

if __name__ == "__main__":
    sys.exit(run(compare.main))
