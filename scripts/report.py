#!/usr/bin/python3
"""Turn a results folder into report.html and its figures."""

import sys

from boardbench.cli import report, run

if __name__ == "__main__":
    sys.exit(run(report.main))
