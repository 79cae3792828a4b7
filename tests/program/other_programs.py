"""Stand-ins for users' programs."""

import sys
from pathlib import Path


def script(name, body):
    Path(name).write_text(f"#!/bin/sh\n{body}\n")
    Path(name).chmod(0o755)
    return f"./{name}"


def python(name, body):
    Path(name).write_text(body)
    return f"{sys.executable} -S {name}"


def lines_of(name):
    return Path(name).read_text().splitlines()
