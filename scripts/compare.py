#!/usr/bin/python3
"""Compare the times in two results folders."""

import sys

from boardbench.cli import compare, run

if __name__ == "__main__":
    sys.exit(run(compare.main))
