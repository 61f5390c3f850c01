#!/usr/bin/env python3
"""Put the same questions to `odds` and to icepool, compare the exact answers, and print the ratio of the times.

usage: compare.py PROGRAM [WORKLOAD ...]        needs: pip install icepool

icepool is stopped after a minute. The ratio is then a lower bound, and the answers are compared at a smaller size.
Our time is the whole process, the least of three runs; icepool's is its work alone, run once.
"""

import json
import multiprocessing
import subprocess
import sys
import time
from collections.abc import Callable
from dataclasses import dataclass
from fractions import Fraction
from functools import cache
from pathlib import Path
from typing import Any

import icepool  # type: ignore[import-untyped]

PATIENCE_SECONDS = 60
ATTACK = str(Path(__file__).with_name("attack.odds"))

Answer = list[Fraction]


def attack(edge: int = 14) -> icepool.Die[int]:
    def damage(score: int, base: int) -> int:
        return 0 if score <= 30 else base // 2 if score <= 50 else base if score <= 100 else base * 5 // 4

    return icepool.map(damage, icepool.d(100) + edge, icepool.d(7) + 12)


def ninetieth(die: icepool.Die[int]) -> Answer:
    return [Fraction(die.quantile_low(90))]


def dice(count: int) -> Answer:
    return ninetieth(count @ icepool.d(100))


def total(runs: int) -> Answer:
    return ninetieth(runs @ attack())


def printed(runs: int) -> Answer:
    return list((runs @ attack()).probabilities())


def kill_mean(health: int) -> Answer:
    return [attack().mean_time_to_sum(health)]


def kill_curve(health: int) -> Answer:
    one, dealt, curve = attack(), icepool.Die([0]), []
    for _ in range(health // 10):
        dealt = (dealt + one).clip(None, health)
        curve.append(dealt.probability(health))
    return curve


def sweep(size: int) -> Answer:
    mean = cache(lambda edge: attack(edge).mean())
    return [mean(accuracy - defense) for accuracy in range(size) for defense in range(size)]


def pool(count: int) -> Answer:
    return ninetieth(icepool.d(100).highest(count, count // 2))


def last_cells(document: Any) -> list[str]:
    return [row[-1] for row in document["rows"]]


@dataclass(frozen=True)
class Workload:
    size: int
    small_size: int
    theirs: Callable[[int], Answer]
    arguments: Callable[[int], list[str]]
    answer: Callable[[Any], list[str]] = last_cells


NINETIETH = ["--show", "percentile(value, 90%)"]
WORKLOADS = {
    "dice": Workload(1000, 20, dice, lambda n: ["table", f"{n}d100", *NINETIETH]),
    "total": Workload(1000, 50, total, lambda n: ["table", ATTACK, "--show", f"percentile(total(damage, {n}), 90%)"]),
    "print": Workload(
        1000,
        50,
        printed,
        lambda n: ["dist", ATTACK, "--show", f"x: total(damage, {n})"],
        lambda document: [outcome["p"] for outcome in document["outputs"]["x"]["outcomes"]],
    ),
    "kill-mean": Workload(
        5000, 200, kill_mean, lambda n: ["table", ATTACK, "--show", f"mean(attacks_to_kill(damage, {n}))"]
    ),
    "kill-curve": Workload(
        2000,
        200,
        kill_curve,
        lambda n: ["kill", ATTACK, "--health", str(n), "--attacks", str(n // 10)],
        lambda document: [point["p"] for point in document["dead_by"]],
    ),
    "sweep": Workload(200, 20, sweep, lambda n: ["table", ATTACK, f"accuracy=0..{n - 1}", f"defense=0..{n - 1}"]),
    "pool": Workload(100, 8, pool, lambda n: ["table", f"{n}d100kh{n // 2}", *NINETIETH]),
}


def run(command: list[str], output: int) -> tuple[float, bytes]:
    start = time.perf_counter()
    done = subprocess.run([*command, "--format", "json"], stdout=output, check=True)
    return time.perf_counter() - start, done.stdout


def timed(name: str, size: int) -> tuple[float, Answer]:
    sys.setrecursionlimit(10_000)  # icepool recurses once for each die of a sum
    start = time.perf_counter()
    answer = WORKLOADS[name].theirs(size)
    return time.perf_counter() - start, answer


def compare(program: str, name: str) -> bool:
    """Print one workload's line, and say whether the answers agree."""
    workload = WORKLOADS[name]
    size, bound = workload.size, " "
    ours = min(run([program, *workload.arguments(size)], subprocess.DEVNULL)[0] for _ in range(3))
    with multiprocessing.Pool(1) as worker:
        try:
            seconds, expected = worker.apply_async(timed, (name, size)).get(PATIENCE_SECONDS)
        except multiprocessing.TimeoutError:
            size, bound = workload.small_size, ">"
            seconds, expected = PATIENCE_SECONDS, workload.theirs(size)
    document = json.loads(run([program, *workload.arguments(size)], subprocess.PIPE)[1])
    agree = [Fraction(text) for text in workload.answer(document)] == expected
    print(
        f"{name:11} icepool {bound}{seconds * 1e3:8.0f} ms   odds {ours * 1e3:6.1f} ms   "
        f"ratio {bound}{seconds / ours:5.0f}   answers {'agree' if agree else 'DIFFER'} at size {size}",
        flush=True,
    )
    return agree


def main(arguments: list[str]) -> int:
    if not arguments or not set(arguments[1:]) <= set(WORKLOADS):
        print(__doc__, "workloads: " + " ".join(WORKLOADS), sep="\n", file=sys.stderr)
        return 2
    sys.set_int_max_str_digits(0)
    agreements = [compare(arguments[0], name) for name in arguments[1:] or WORKLOADS]
    return 0 if all(agreements) else 1


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
