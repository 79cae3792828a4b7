"""Writes small results folders, as docs/results.md describes them, from made-up times."""

import csv
import heapq
import itertools
import json
import random
import statistics
from collections import defaultdict

from boardbench.figures.grid import box_shape

MACHINE = {
    "cpu": "Example CPU",
    "os": "Linux",
    "usable_cores": 4,
    "total_cores": 4,
    "memory_bytes": 8 << 30,
    "isas": ["avx2", "scalar"],
    "load": 0.1,
    "ranks": 1,
}
BUILD = {"type": "Release", "compiler": "GCC 12", "flags": "-O3", "libraries": {"oneTBB": "2021.8"}}
KERNELS, RUNTIMES = ("bitmask", "simd"), ("tbb", "openmp", "cilk")
VERSION_2 = {"scheduler": "steal", "grain": "", "device": "cpu", "platform": 1}


def grid_text(size):
    height, width = box_shape(size)
    rows = (
        (str((row % height * width + row // height + column) % size + 1) for column in range(size))
        for row in range(size)
    )
    return "/".join((" " if size > 9 else "").join(row) for row in rows)


class Folder:
    def __init__(self, path, **manifest):
        self.path = path
        self.manifest = {"format_version": 1, "machine": MACHINE, "build": BUILD} | manifest
        self.tables = defaultdict(list)
        self.all_series = {}
        self.stored = {}
        self.last_run = 0

    def add(self, table, **row):
        self.tables[table].append(row)

    def job(self, workload, size, method, **settings):
        job = {"job": len(self.tables["jobs"]) + 1, "workload": workload, "size": size}
        self.add("jobs", **job, method=method, **{"revision": 1} | settings)
        return self.tables["jobs"][-1]

    def queens(self, size=8, method="simd", split_depth=2, first_row=(), **settings):
        job = self.job("queens", size, method, split_depth=split_depth, **settings)
        for column, solutions in enumerate(first_row, 1):
            self.add("queens_first_row", job=job["job"], column=column, solutions=solutions)
        return job

    def sudoku(self, size=9, method="climb", **settings):
        defaults = {"seed": 7, "fresh_seed": 0, "restarts": 20, "max_steps": 10_000, "race": 0}
        return self.job("sudoku", size, method, **defaults | {"instance": "empty"} | settings)

    def program(self, name, size="", workload="command", params=(), **settings):
        job = self.job(workload, size, name, **{"command": f"./{name}"} | settings)
        for param, value in dict(params).items():
            self.add("parameters", job=job["job"], name=param, value=value)
        return job

    def results(self, runs, **values):
        """The same named results or metrics for each of the runs."""
        for run, (name, value) in itertools.product(runs, values.items()):
            self.add("results", run=run["run"], name=name, value=value)

    def runs(self, job, times, threads=1, ranks=1, isa="avx2", tasks=(), summary=(), **columns):
        """A run for each time. `tasks` has the relative lengths of its tasks, and `summary` any
        columns to store for the setting."""
        answer = (
            {"solutions": 92, "distinct": "", "checked": 1} if job["workload"] == "queens" else {}
        )
        if job["workload"] == "sudoku":
            restarts = job["restarts"]
            answer = {"restarts": restarts, "solved": restarts, "steps": 1, "checksum": "h01"}
        if columns.get("status", "ok") != "ok":
            answer = dict.fromkeys(answer, "")
        setting = {"job": job["job"], "isa": isa, "ranks": ranks, "threads": threads}
        if self.manifest["format_version"] > 1:
            setting |= {name: columns.get(name, usual) for name, usual in VERSION_2.items()}
        setting |= {
            axis: columns[axis] for axis in self.manifest.get("axes", ()) if axis in columns
        }
        series = self.all_series.setdefault(tuple(setting.items()), [])
        self.stored[tuple(setting.items())] = dict(summary)
        for time in times:
            self.last_run += 1
            row = {"run": self.last_run, **setting, "repeat": len(series) + 1, "status": "ok"}
            row |= {"timing": "measured", "tasks": len(tasks) or 1, "tasks_done": len(tasks) or 1}
            series.append(row | {"wall_s": time, "cpu_s": time} | answer | columns)
            self.add(f"{job['workload']}_runs", **series[-1])
            if tasks:
                self._tasks(tasks, time, ranks, threads)
        return series

    def _tasks(self, lengths, wall_s, ranks, threads):
        free = [(0, worker) for worker in range(ranks * threads)]
        spans = []
        for length in lengths:
            start, worker = heapq.heapreplace(free, (free[0][0] + length, free[0][1]))
            spans.append((*divmod(worker, threads), start, start + length))
        for task, (rank, worker, start, end) in enumerate(spans):
            scale = wall_s / max(free)[0]
            times = {"start_s": start * scale, "end_s": end * scale}
            self.add(
                "tasks", run=self.last_run, task=task, tasks=1, rank=rank, worker=worker, **times
            )

    def restarts(self, job, steps, puzzle=0, seconds=""):
        """A restart and a curve for each number of steps. One that uses the budget is unsolved."""
        for restart, count in enumerate(steps):
            solved = count < job["max_steps"]
            which = {"job": job["job"], "puzzle": puzzle, "restart": restart}
            result = {"solved": int(solved), "outcome": "solved" if solved else "unsolved"}
            grid = grid_text(job["size"])
            self.add("sudoku_restarts", **which, **result, steps=count, grid=grid, seconds=seconds)
            for step, collisions in ((0, 100), (count // 10, 30), (count, 0 if solved else 4)):
                self.add("sudoku_curves", **which, step=step, collisions=collisions)

    def puzzles(self, givens_and_grades, size=4, **settings):
        job = self.job("puzzles", size, "minimal", seed=1, count=len(givens_and_grades), **settings)
        self.runs(job, around(0.1), count=len(givens_and_grades), checksum="h02")
        solution = grid_text(size)
        for number, (givens, grade) in enumerate(givens_and_grades):
            grids = {"puzzle": solution.replace("1", "0", number + 1), "solution": solution}
            self.add(
                "puzzles", job=job["job"], number=number, givens=givens, difficulty=grade, **grids
            )

    def rank(self, series, verdict, ratio=(1, "", ""), baseline=1, question="N=8", **columns):
        """A row of ranking.csv. Series count from 1, in the order of their first `runs`."""
        setting = dict(list(self.all_series)[series - 1])
        row = {"question": question, "ranks": setting["ranks"], "threads": setting["threads"]}
        row |= {"series": series, "place": "", "baseline": baseline, "verdict": verdict}
        row |= dict(zip(("ratio", "ratio_low", "ratio_high"), ratio, strict=True))
        self.add("ranking", **row | {"reason": "", "time_s": 1} | columns)

    def _summary(self):
        medians = {}
        for series, (setting, runs) in enumerate(self.all_series.items(), 1):
            job, isa, ranks, threads, *rest = dict(setting).values()
            good = (run for run in runs if (run["status"], run["timing"]) == ("ok", "measured"))
            times = sorted(run["wall_s"] for run in good)
            row = dict(setting) | {
                "runs": len(times),
                "workload": self.tables["jobs"][job - 1]["workload"],
            }
            row |= {"series": series} if self.manifest["format_version"] > 2 else {}
            unknown = ("median_s", "ci_low_s", "ci_high_s", "speedup", "efficiency", "karp_flatt")
            row |= dict.fromkeys(unknown, "")
            if times and all(run["status"] != "timeout" for run in runs):
                row["median_s"] = medians[job, isa, ranks * threads, *rest] = statistics.median(
                    times
                )
                if len(times) >= 6:
                    row |= {"ci_low_s": times[0], "ci_high_s": times[-1]}
                if (job, isa, 1, *rest) in medians:
                    speedup = medians[job, isa, 1, *rest] / row["median_s"]
                    row |= {"speedup": speedup, "efficiency": speedup / (ranks * threads)}
            yield row | self.stored[setting]

    def write(self):
        self.path.mkdir(parents=True)
        (self.path / "manifest.json").write_text(json.dumps(self.manifest))
        for name, rows in (self.tables | {"summary": list(self._summary())}).items():
            if rows:
                header = list(dict.fromkeys(column for row in rows for column in row))
                with (self.path / f"{name}.csv").open("w", newline="") as file:
                    writer = csv.DictWriter(file, header, lineterminator="\n")
                    writer.writeheader()
                    writer.writerows(rows)
        return self.path


def around(time, repeats=6):
    """Distinct times within 3% of one, which is their median."""
    return [time * (1 + 0.06 * ((index + 0.5) / repeats - 0.5)) for index in range(repeats)]


def random_steps(mean, count, budget):
    """Exponential, so that k racing walkers are k times as fast."""
    generator = random.Random(mean)
    return [min(budget, 10 + round(generator.expovariate(1 / mean))) for _ in range(count)]


def add_queens_study(folder):
    for size in (8, 9, 10):
        job = folder.queens(size, "bitmask", first_row=[4, 8, 16, 18, 18, 16, 8, 4] * (size == 8))
        folder.runs(job, around(0.01 * 5 ** (size - 8)), isa="scalar", solutions=92 * (size - 7))
    for depth, tasks in ((1, [4, 2, 1, 1]), (2, [1] * 64)):
        job = folder.queens(10, split_depth=depth)
        for threads in (1, 2, 4, 8):
            time = 0.1 * (0.1 + 0.9 / min(threads, 4))
            folder.runs(job, around(time), threads, tasks=tasks, solutions=276)
    folder.runs(job, around(0.2), isa="scalar", solutions=276)
    folder.runs(job, around(0.06), ranks=2, solutions=276)
    folder.runs(job, [0.5], threads=3, status="timeout")
    return folder


def runtime_s(method, size, threads, cutoff=None):
    """In `add_runtimes_study`, where the best cutoff is the size less 8."""
    pace = {"bitmask": 1, "simd": 0.25, "tbb": 1.1, "openmp": 1.3, "cilk": 0.9}[method]
    waste = 0 if cutoff is None else (cutoff - size + 8) ** 2 / 4
    return 0.01 * pace * 4 ** (size - 12) * (1 + waste) / threads**0.9


def add_runtimes_study(folder):
    """Three programs with a cutoff and two kernels, at three sizes and two thread counts."""
    for size in (12, 13, 14):
        jobs = [(folder.queens(size, kernel, size - 10, distinct=0), None) for kernel in KERNELS]
        for name, cutoff in itertools.product(RUNTIMES, (3, 4, 5, 6)):
            jobs.append(
                (folder.program(name, size, params={"cutoff": cutoff}, expect="queens"), cutoff)
            )
        for (job, cutoff), threads in itertools.product(jobs, (1, 2)):
            times = around(runtime_s(job["method"], size, threads, cutoff))
            own = {"isa": "", "scheduler": ""} if cutoff else {}
            runs = folder.runs(job, times, threads, **own)
            folder.results(runs if cutoff else [], steals=(cutoff or 0) * threads)
    return folder


def add_sudoku_study(folder):
    for policy, mean in (("none", 3000), ("luby", 1000)):
        job = folder.sudoku(policy=policy, restarts=200)
        steps = random_steps(mean, 200, job["max_steps"])
        folder.runs(job, around(mean / 1e4), solved=sum(count < 10_000 for count in steps))
        folder.restarts(job, steps)
    race = folder.sudoku(policy="luby", race=1)
    folder.runs(race, [1, 2, 3, 4, 5, 9], checksum="")
    folder.runs(race, [1, 1, 1, 2, 3, 4], threads=2, checksum="", summary={"speedup": 2})
    for givens, solved, seconds in ((20, 20, 0.001), (45, 12, 0.5), (70, 20, 0.0001)):
        job = folder.sudoku(method="tabu", givens=givens, instance=f"{givens}% given")
        folder.runs(job, [20 * seconds], solved=solved)
        for puzzle in range(20):
            folder.restarts(job, [500 if puzzle < solved else 10_000], puzzle, seconds)
    return folder
