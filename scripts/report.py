#!/usr/bin/python3
"""Turn a results folder into report.html and its figures."""

import sys

from boardbench import cli

if __name__ == "__main__":
    sys.exit(cli.run(cli.report))
