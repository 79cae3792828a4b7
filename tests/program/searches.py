"""Small programs that speak the protocol of `search`, and what the engine made of them."""

import shlex
import sys
from pathlib import Path

from harness import BUILD, RANK, ROOT, mpirun, table

LANGFORD = shlex.join([str(BUILD / "examples" / "langford"), "{size}"])
GOLOMB = shlex.join([str(BUILD / "examples" / "golomb"), "{size}"])
LANGFORD_IN_PYTHON = shlex.join([sys.executable, str(ROOT / "examples" / "langford.py"), "{size}"])


def searching(program, options=""):
    return ["search", "--run", program, *shlex.split(options)]


def telling_ranks(ranks):
    """A launcher under which a program finds its rank in `$RANK`."""
    return [*mpirun(ranks), "sh", "-c", f'RANK={RANK} exec "$@"', "sh"]


def script(first_line, body, before="", after=""):
    """Writes a shell script that runs `body` for each `$task` and `$bound`. It may `answer`."""
    loop = f'answer() {{ echo "task=$task" "$@"; }}\nwhile read task bound; do\n{body}\ndone'
    Path("it.sh").write_text(f"{before}\necho {first_line}\n{loop}\n{after}\n")
    return "sh it.sh"


def results(folder, name):
    return [row["value"] for row in table(folder, "results") if row["name"] == name]
