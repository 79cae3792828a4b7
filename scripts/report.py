#!/usr/bin/env -S sh -c 'exec "$(dirname "$(readlink -f "$0")")/python.sh" "$0" "$@"'
"""Turn a results folder into report.html and its figures."""

import sys

from boardbench.cli import report, run

if __name__ == "__main__":
    sys.exit(run(report.main))
