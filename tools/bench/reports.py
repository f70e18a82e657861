"""Time the command against a plain script, and on many classes, and print a Markdown table.

`make bench` runs it, and so does `python -m tools.bench.reports`. It needs Linux.
"""

import re
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import NamedTuple

import numpy as np
import pandas as pd
from scipy.special import expit

ROUNDS = 5
ACCURACY = 0.8
# A child's own figures. Those that its parent can ask for start from the parent's peak memory.
COMMAND = """
import sys, time
from prmetrics.reporting.command import main

status = main(sys.argv[1:])
print(open("/proc/self/status").read(), "CPU:", time.process_time(), file=sys.stderr)
sys.exit(status)
"""
# What one would write without the command. It gives no interval, and checks nothing.
SCRIPT = """
import sys, time
import pandas as pd
from sklearn.metrics import average_precision_score, roc_auc_score

rows = pd.read_csv(sys.argv[1])
print(average_precision_score(rows.truth, rows.score), roc_auc_score(rows.truth, rows.score))
print(open("/proc/self/status").read(), "CPU:", time.process_time(), file=sys.stderr)
"""


class Job(NamedTuple):
    rows: int
    classes: int = 0  # With none, there is one score.
    slices: int = 0
    prevalence: float = 0.01
    by_script: bool = False

    def __str__(self) -> str:
        if not self.classes:
            name = f"{self.rows:,} rows, one score, {self.prevalence:.0%} positive"
            return f"{name}: a script" if self.by_script else name
        name = f"{self.rows:,} rows, {self.classes:,} classes"
        return f"{name}, {self.slices} slices" if self.slices else name


class Cost(NamedTuple):
    seconds: float
    peak_megabytes: float
    json_megabytes: float


# The second of each pair is set against the first.
PAIRS = [
    (Job(10**6, by_script=True), Job(10**6)),
    (Job(10**6, prevalence=0.1, by_script=True), Job(10**6, prevalence=0.1)),
    (Job(10**6, prevalence=0.5, by_script=True), Job(10**6, prevalence=0.5)),
    (Job(20_000, 1000), Job(20_000, 1000, slices=20)),
    (Job(10**6, 100), Job(10**6, 1000)),
]


def save(job: Job, path: Path) -> None:
    rng = np.random.default_rng(0)
    if not job.classes:
        truth = (rng.random(job.rows) < job.prevalence).astype(int)
        score = expit(rng.normal(2 * truth - 3))
        pd.DataFrame({"truth": truth, "score": score}).to_csv(path, index=False)
        return
    truth, guess = rng.integers(job.classes, size=(2, job.rows))
    answer = np.where(rng.random(job.rows) < ACCURACY, truth, guess)
    site = rng.integers(job.slices or 1, size=job.rows)
    pd.DataFrame({"truth": truth, "answer": answer, "site": site}).to_csv(path, index=False)


def command_for(job: Job, path: Path) -> list[str]:
    save(job, path)
    if job.by_script:
        return [sys.executable, "-c", SCRIPT, str(path)]
    command = [sys.executable, "-c", COMMAND, "report", str(path), "--json", "--label", "truth"]
    command += ["--predicted", "answer"] if job.classes else ["--score", "score"]
    return [*command, "--by", "site"] if job.slices else command


def cost_of(command: list[str]) -> Cost:
    done = subprocess.run(command, capture_output=True, check=True, text=True)
    figures = dict(re.findall(r"(CPU|VmHWM):\s*([\d.]+)", done.stderr))
    peak = 1024 * float(figures["VmHWM"])
    return Cost(float(figures["CPU"]), peak / 1e6, len(done.stdout) / 1e6)


def best_costs(jobs: tuple[Job, ...]) -> list[Cost]:
    """The jobs take turns, so that a busy spell slows them alike."""
    with tempfile.TemporaryDirectory() as folder:
        commands = [command_for(job, Path(folder, f"{i}.csv")) for i, job in enumerate(jobs)]
        rounds = [[cost_of(command) for command in commands] for _ in range(ROUNDS)]
    return [min(costs) for costs in zip(*rounds, strict=True)]


def main() -> None:
    print("| Report as JSON | CPU time | Against the row above | Peak memory | Output |")
    print("| --- | --: | --: | --: | --: |")
    for pair in PAIRS:
        first, second = best_costs(pair)
        ratios = "–", f"{second.seconds / first.seconds:.1f}×"
        for job, cost, ratio in zip(pair, (first, second), ratios, strict=True):
            sizes = f"{cost.peak_megabytes:.0f} MB | {cost.json_megabytes:.1f} MB"
            print(f"| {job} | {cost.seconds:.1f} s | {ratio} | {sizes} |", flush=True)


if __name__ == "__main__":
    main()
