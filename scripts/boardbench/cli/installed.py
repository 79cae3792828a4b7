"""The three commands that pip installs."""

from . import compare, plot, report, run


def boardbench_report() -> int:
    return run(report.main)


def boardbench_compare() -> int:
    return run(compare.main)


def boardbench_plot() -> int:
    return run(plot.main)
