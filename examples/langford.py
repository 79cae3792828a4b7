"""Counts Langford pairings: rows of 1, 1, 2, 2, ... N, N with k numbers between the two k's."""

import sys

from boardbench_search import serve

n = int(sys.argv[1])


def places(k):
    """Each way to put the pair of k's in the row, as a bit mask."""
    ways = [(1 | 1 << k + 1) << first for first in range(2 * n - k - 1)]
    return ways[: n - 1] if k == 1 else ways  # A row and its reverse count once.


def count(k, taken):
    """The solutions and the nodes, once the pairs above k are placed."""
    solutions, nodes = int(k == 0), 1
    for pair in PLACES[k]:
        if not pair & taken:
            found, visited = count(k - 1, taken | pair)
            solutions, nodes = solutions + found, nodes + visited
    return solutions, nodes


PLACES = [[], *(places(k) for k in range(1, n + 1))]
tasks = [a | b for a in PLACES[n] for b in PLACES[n - 1] if not a & b]  # The two longest pairs.

serve(len(tasks), lambda task: count(n - 2, tasks[task]), solutions="sum", nodes="sum")
