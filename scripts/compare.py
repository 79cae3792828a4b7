#!/usr/bin/python3
"""Compare the times in two results folders."""

import sys

from boardbench import cli

if __name__ == "__main__":
    sys.exit(cli.run(cli.compare))
