#!/usr/bin/env python3
"""Runs every speed comparison side by side, and prints each ratio beside its target.

Usage: benches/compare.py [NAME...]
It needs the toolchains, bgolly, GNU time and a quiet machine.
"""

from __future__ import annotations

import json
import os
import random
import re
import shutil
import subprocess
import sys
import tempfile
import time
import uuid
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
BENCHES = ROOT / "benches"
FIXTURES = ROOT / "tests/fixtures"
RIGHT = BENCHES / "slips/right"
JUDGE = ROOT / "target/release/life-judge"
# The flags with which the judge builds a C solution.
SANITIZED = [
    "-O0", "-g1", "-fno-pie", "-no-pie", "-fsanitize=address,undefined",
    "-fno-sanitize-recover=all", "-ftrivial-auto-var-init=pattern",
]  # fmt: skip

Command = Sequence[str | Path]


@dataclass
class Cost:
    wall: float
    cpu: float


@dataclass
class Row:
    what: str
    value: float
    # With no relation it is a plain figure, and has no target.
    relation: str
    target: float
    figures: str

    def verdict(self) -> str:
        is_met = self.value >= self.target if self.relation == ">=" else self.value <= self.target
        return f"{self.relation} {self.target:<5} {'met' if is_met else 'MISSED'}"


def run(command: Command, codes: tuple[int, ...] = (0,)) -> Cost:
    start = time.perf_counter()
    with open("stdout", "wb") as out:
        child = subprocess.Popen(command, stdout=out, stderr=subprocess.DEVNULL)
        _, status, usage = os.wait4(child.pid, 0)
    child.returncode = os.waitstatus_to_exitcode(status)
    if child.returncode not in codes:
        sys.exit(f"{command} exited with {child.returncode}")
    return Cost(time.perf_counter() - start, usage.ru_utime + usage.ru_stime)


def best(
    commands: Sequence[Command],
    rounds: int,
    codes: tuple[int, ...] = (0,),
    prepare: Callable[[], object] = lambda: None,
) -> list[float]:
    """The least wall time of each command. They take turns, so that drift hits all alike."""
    times = []
    for _ in range(rounds):
        prepare()
        times.append([run(command, codes).wall for command in commands])
    return [min(column) for column in zip(*times, strict=True)]


def at_most(what: str, ours: float, theirs: float, target: float) -> Row:
    return Row(what, ours / theirs, "<=", target, f"{ours:.2f} s / {theirs:.2f} s")


def figure(what: str, ours: float, theirs: float) -> Row:
    return replace(at_most(what, ours, theirs, 0), relation="")


def write_new(source: Path, target: str) -> None:
    """Copies a solution, with a comment that the build cache has never seen."""
    mark = "#" if source.suffix == ".py" else "//"
    Path(target).parent.mkdir(parents=True, exist_ok=True)
    Path(target).write_text(f"{source.read_text()}\n{mark} {uuid.uuid4().hex}\n")


def soup_file(side: int) -> str:
    """A 50% soup as RLE, on a board that is bounded for bgolly too."""
    path = Path(f"soup-{side}.rle")
    if not path.exists():
        bits = random.Random(1)
        with open("soup.txt", "w") as digits:
            digits.writelines(f"{bits.getrandbits(side):0{side}b}\n" for _ in range(side))
        run([JUDGE, "step", "soup.txt", "-n", "0", "--to", "rle"])
        half = side // 2
        header = (
            f"#CXRLE Pos=-{half},-{half}\nx = {side}, y = {side}, rule = B3/S23:P{side},{side}\n"
        )
        path.write_text(header + Path("stdout").read_text().split("\n", 1)[1])
    return str(path)


def bgolly(side: int, generations: int, *more: str) -> Command:
    return ["bgolly", "-q", "-q", "-m", str(generations), *more, soup_file(side)]


def rates(*args: str) -> dict[tuple[int, str, int], dict[str, float]]:
    run([JUDGE, "bench", "--format", "json", *args])
    timings = json.loads(Path("stdout").read_text())["timings"]
    return {(row["rows"], row["strategy"], row["threads"]): row for row in timings}


def kernel() -> Iterator[Row]:
    found = rates("--strategy", "packed", "--threads", "1,2", "--size", "1024,8192")

    def ratio(what: str, ours: float, theirs: float, target: float) -> Row:
        return Row(
            what, ours / theirs, ">=", target, f"{ours / 1e9:.1f} / {theirs / 1e9:.1f} G cells/s"
        )

    def rate(side: int, strategy: str = "packed", threads: int = 1) -> float:
        return found[side, strategy, threads]["cells_per_second"]

    for side, target in [(1024, 35), (8192, 30)]:
        loading, stepping = best([bgolly(side, 0), bgolly(side, 100)], 3)
        theirs = side * side * 100 / (stepping - loading)
        yield ratio(f"packed / bgolly, {side} x {side}", rate(side), theirs, target)
    yield ratio("packed / memcpy, 8192 x 8192", rate(8192), rate(8192, "memcpy"), 0.25)
    yield ratio("2 threads / 1 thread, 8192 x 8192", rate(8192, threads=2), rate(8192), 1.7)
    small = {
        key[1]: row["one_step_ns"] for key, row in rates("--size", "25", "--threads", "2").items()
    }
    other = min(small["copy"], small["in-place"])
    figures = f"{other:.0f} ns / {small['packed']:.0f} ns"
    yield Row(
        "next best strategy / packed, one 25 x 25 step", other / small["packed"], ">=", 1, figures
    )


def threads() -> Iterator[Row]:
    """Seconds of work, in which a virtual machine's host can give each thread its own core."""
    for side, generations, target in [(1024, 200_000, 1), (8192, 4000, 1.7)]:
        # The kernel has no branches, so a dead board takes as long as a soup, and loads at once.
        Path("dead.rle").write_text(f"x = {side}, y = {side}\n!")
        step: Command = [JUDGE, "step", "dead.rle", "-n", str(generations), "--to", "rle"]
        one, two = best([[*step, "--jobs", jobs] for jobs in "12"], 3)
        what = f"2 threads / 1 thread, a long step -n, {side} x {side}"
        yield Row(what, one / two, ">=", target, f"{one:.2f} s / {two:.2f} s")


def rle() -> Iterator[Row]:
    soup = soup_file(8192)
    ours: Command = [JUDGE, "step", soup, "-n", "0", "--to", "rle"]
    theirs = bgolly(8192, 0, "-o", "out.rle")
    read, their_read, both, their_both = best(
        [[JUDGE, "cases", "list", soup], bgolly(8192, 0), ours, theirs], 3
    )
    yield at_most("reading 8192 x 8192 RLE / bgolly", read, their_read, 1)
    yield at_most("writing it / bgolly", both - read, their_both - their_read, 1)


def generated_cases(count: int) -> str:
    generator = f"kind: random, count: {count}, rows: [1, 25], cols: [1, 25], density: 0.5, seed: 1"
    Path(f"soup-{count}.yaml").write_text(f"- name: soup\n  generate: {{{generator}}}\n")
    return f"soup-{count}.yaml"


def million() -> Iterator[Row]:
    commands: list[Command] = [[JUDGE, "run", generated_cases(count)] for count in (10**6, 10**5)]
    large, small = best(commands, 2)
    yield at_most("1,000,000 cases / 100,000 cases", large, small, 11)
    # A child's peak starts at its parent's size, so a small parent has to do the measuring.
    run(["time", "-f", "%M", "-o", "peak", *commands[0]])
    yield Row("peak MB on 1,000,000 cases", int(Path("peak").read_text()) / 1024, "<=", 50, "")


def export_boards(*cases: str) -> None:
    """Writes boards.jsonl, a board on each line."""
    with tempfile.TemporaryDirectory() as folder:
        run([JUDGE, "cases", "export", folder, *cases])
        boards = (path.read_text() for path in sorted(Path(folder).rglob("*.in")))
        Path("boards.jsonl").write_text("".join(boards))


def commands() -> Iterator[Row]:
    cases = generated_cases(1000)
    export_boards(cases)
    run(["cc", "-O2", "-o", "life", FIXTURES / "commands/main.c"])
    run(["cc", "-O2", "-pthread", "-o", "spawn_loop", BENCHES / "spawn_loop.c"])
    for jobs in "12":
        judge: Command = [JUDGE, "run", cases, "--exec", "./life", "--jobs", jobs]
        ours, floor = best([judge, ["./spawn_loop", jobs, "./life", "boards.jsonl"]], 7)
        yield at_most(
            f"1,000 cases of a C program / bare spawn loop, {jobs} job(s)", ours, floor, 1.3
        )


def placeholders() -> Iterator[Row]:
    """One C program, which gets its board on stdin or else from the file that it is told."""
    source = (FIXTURES / "commands/main.c").read_text()
    Path("either.c").write_text(
        f"#define main step\n{source}\n#undef main\n"
        "int main(int count, char **words) {\n"
        '    if (count > 1 && !freopen(words[1], "r", stdin)) return 1;\n'
        "    step();\n"
        "}\n"
    )
    run(["cc", "-O2", "-o", "either", "either.c"])
    judge: Command = [JUDGE, "run", generated_cases(1000), "--jobs", "1", "--exec"]
    with_file, on_stdin = best([[*judge, "./either {file}"], [*judge, "./either"]], 7)
    yield at_most("a C program with {file} / on stdin", with_file, on_stdin, 1.15)


def steps() -> Iterator[Row]:
    soup = soup_file(1024)
    (alone,) = best([[JUDGE, "step", soup, "-n", "1000", "--jobs", "1"]], 7)
    case: Command = [JUDGE, "run", soup, "--steps", "1000", "--strategy", "packed", "--jobs", "1"]
    whole = run([*case, "--format", "json"]).wall
    in_case = json.loads(Path("stdout").read_text())["candidates"][0]["usage"]["cpu_seconds"]
    yield at_most("packed's own time in a case of 1,000 steps / step -n 1000", in_case, alone, 1.2)
    yield figure("that whole run, with the oracle's steps / step -n 1000", whole, alone)


def frames() -> Iterator[Row]:
    side, boards = 1024, []
    for generation in range(100):
        run([JUDGE, "step", soup_file(side), "-n", str(generation), "--to", "art"])
        boards.append(Path("stdout").read_text())
    for count in (10, 100):
        Path(f"frames-{count}.txt").write_text("\n".join(boards[:count]))
    # Ten frames side by side, and ten such strips below each other, have as many cells.
    with open("tiled.txt", "w") as tiled:
        for first in range(0, 100, 10):
            strip = zip(*(board.splitlines() for board in boards[first : first + 10]), strict=True)
            tiled.writelines("".join(rows) + "\n" for rows in strip)
    ours, floor = best(
        [[JUDGE, "frames", "frames-100.txt"], [JUDGE, "step", "tiled.txt", "-n", "0"]], 3
    )
    yield at_most("100 frames of 1024 x 1024 / step -n 0 on as many cells", ours, floor, 2)
    peaks = []
    for count in (10, 100):
        run(["time", "-f", "%M", "-o", "peak", JUDGE, "frames", f"frames-{count}.txt"])
        peaks.append(int(Path("peak").read_text()) / 1024)
    figures = f"{peaks[1]:.0f} MB / {peaks[0]:.0f} MB"
    yield Row("peak memory, 100 frames / 10 frames", peaks[1] / peaks[0], "<=", 1.1, figures)


def python() -> Iterator[Row]:
    export_boards()
    right, wrong = ROOT / "examples/right.py", ROOT / "examples/wrong.py"
    loop: Command = [sys.executable, BENCHES / "plain_loop.py", right, "boards.jsonl"]
    for jobs in "12":
        ours, floor = best([[JUDGE, "check", right, "--jobs", jobs], loop], 7)
        yield at_most(f"Python solution / plain loop, {jobs} job(s)", ours, floor, 1.25)
    # The search for a fix has a benchmark of its own, in slips/.
    check: Command = [JUDGE, "check", wrong]
    explained, judged = best([[*check, "--suggest", "none"], [*check, "--no-explain"]], 7, (1,))
    yield at_most("explaining a wrong Python solution / judging it", explained - judged, judged, 1)


def cpp() -> Iterator[Row]:
    def edit() -> None:
        write_new(RIGHT / "two_bits.cpp", "life.cpp")
        shutil.rmtree("empty", ignore_errors=True)

    Path("main.h").write_text("#include <bits/stdc++.h>\nusing namespace std;\nint main();\n")
    # Without a call, the compiler would leave the method out.
    call = "int main() { vector<vector<int>> board{{1}}; Solution().gameOfLife(board); }"
    Path("main.cpp").write_text(f'#include "main.h"\n#include "life.cpp"\n{call}\n')
    check: Command = [JUDGE, "check", "life.cpp"]
    cold: Command = ["env", f"LIFE_JUDGE_CACHE={Path.cwd()}/empty", *check]
    alone: Command = ["g++", "-std=gnu++2b", *SANITIZED, "-o", "life", "main.cpp"]
    edited, first, floor = best([check, cold, alone], 5, prepare=edit)
    yield at_most("C++ after an edit / g++ alone", edited, floor, 0.35)
    yield at_most("C++ with an empty cache / g++ alone", first, floor, 1.5)


def java() -> Iterator[Row]:
    def edit() -> None:
        sources = sorted(RIGHT.glob("*.java"))
        for number in range(40):
            source = sources[number % len(sources)]
            # javac wants a public class in a file of its own name.
            name = "GameOfLife" if "class GameOfLife" in source.read_text() else "Solution"
            write_new(source, f"java/{number}/{name}.java")
        write_new(sources[0], "Solution.java")
        write_new(FIXTURES / "wrong/ignores-input/Tutorial.java", "Tutorial.java")

    each = "find java -name '*.java' | xargs -P 2 -n 1 javac -d classes"
    check: Command = [JUDGE, "check", "java", "--jobs", "2"]
    ours, floor = best([check, ["sh", "-c", each]], 2, prepare=edit)
    yield at_most("40 new Java files / javac on each, 2 jobs", ours, floor, 0.6)
    commands: list[Command] = [
        [JUDGE, "check", f"{name}.java"] for name in ("Tutorial", "Solution")
    ]
    ignoring, right = best(commands, 5, (0, 1), edit)
    yield at_most("Java that ignores its input / a right solution", ignoring, right, 4)


def forms() -> Iterator[Row]:
    """One step in LeetCode's form and in another, each time after an edit."""
    pairs = [
        ("markers.py", "field.py"),
        ("markers.py", "characters.py"),
        ("next_board.js", "constructor.js"),
        ("Markers.java", "field.java"),
        ("two_bits.c", "struct.c"),
        ("two_bits.cpp", "field.cpp"),
    ]
    for name, form in pairs:
        code = (RIGHT / name).read_text().replace("gameOfLife", "work")
        Path(form).write_text(f"{code}\n\n{(FIXTURES / 'rewrites' / form).read_text()}")

        def edit(name: str = name, form: str = form) -> None:
            write_new(RIGHT / name, f"usual/{name}")
            write_new(Path(form), f"other/{form}")

        commands: list[Command] = [
            [JUDGE, "check", it] for it in (f"other/{form}", f"usual/{name}")
        ]
        other, usual = best(commands, 4, prepare=edit)
        yield at_most(f"the form of {form} / LeetCode's", other, usual, 1.5)
        for folder in ("usual", "other"):
            shutil.rmtree(folder)


def slow_build() -> Iterator[Row]:
    """A file that compiles slowly must not hold up the builds of the others."""
    # Inferring the type of so many generic arguments takes javac very long.
    entries = ", ".join(f"java.util.Map.entry({key}, 0)" for key in range(300))
    table = f"java.util.Map.ofEntries({entries})"
    slow = f"class Solution {{ void gameOfLife(int[][] b) {{ Object o = {table}; }} }}"

    def seconds(has_slow: bool) -> float:
        """Until the build cache holds the 39 others."""
        shutil.rmtree("mixed", ignore_errors=True)
        for number in range(1, 40):
            write_new(RIGHT / "Markers.java", f"mixed/{number:02}/Solution.java")
        if has_slow:
            Path("mixed/00").mkdir()
            Path("mixed/00/Solution.java").write_text(f"{slow}\n// {uuid.uuid4().hex}\n")
        before, start = set(Path("cache").rglob("done")), time.time()
        whole = run([JUDGE, "check", "mixed", "--jobs", "2", "--suggest", "none"], (0, 1, 3)).wall
        built = sorted(path.stat().st_mtime for path in set(Path("cache").rglob("done")) - before)
        if has_slow and whole < built[38] - start + 5:
            sys.exit("the slow file was not slow")
        return built[38] - start

    times = [[seconds(has_slow) for has_slow in (False, True)] for _ in range(2)]
    alone, beside = (min(column) for column in zip(*times, strict=True))
    yield at_most("39 Java files beside a slow one / alone", beside, alone, 1.3)


def exhaustive() -> Iterator[Row]:
    solution = FIXTURES / "complexity/constant-linear/two-bit.c"
    run(["cc", *SANITIZED, "-o", "exhaustive_loop", BENCHES / "exhaustive_loop.c", solution])
    judge: Command = [JUDGE, "check", solution, "--exhaustive", "--jobs", "1"]
    ours, floor = best([judge, ["./exhaustive_loop"]], 2)
    yield at_most("--exhaustive on C, 1 job / plain C loop", ours, floor, 2)


def folder() -> Iterator[Row]:
    def pick(group: str, extension: str, count: int) -> list[Path]:
        return sorted((FIXTURES / group).rglob(f"*.{extension}"))[:count]

    right = [
        ("py", 4),
        ("cpp", 2),
        ("java", 2),
        ("js", 1),
        ("ts", 1),
        ("c", 1),
        ("go", 1),
        ("rs", 1),
    ]
    wrong = [("py", 3), ("cpp", 1), ("java", 1), ("js", 1), ("c", 1)]
    sample = [path for kind in right for path in pick("forms", *kind)]
    sample += [path for kind in wrong for path in pick("wrong", *kind)]
    costs = []
    # The first run pays for what is built once per machine.
    for batch, count in enumerate([20, 20, 200]):
        for number in range(count):
            source = sample[number % len(sample)]
            write_new(source, f"class-{batch}/{number:03}{source.suffix}")
        costs.append(run([JUDGE, "check", f"class-{batch}", "--jobs", "2"], (1,)))
        if not re.search(
            rf"\b{13 * count // 20} of {count} candidates", Path("stdout").read_text()
        ):
            sys.exit("the submissions did not get their verdicts")
    _, small, large = costs
    yield Row(
        "200 submissions: share of 2 cores in use", large.cpu / large.wall / 2, ">=", 0.85, ""
    )
    yield figure("200 submissions / 20 submissions", large.wall, small.wall)


def grade() -> Iterator[Row]:
    sample = [RIGHT / name for name in ("markers.py", "Markers.java", "markers.cpp")]
    sample += [ROOT / "examples/wrong.py", BENCHES / "slips/beyond/stub.py"]
    costs, peaks = [], []
    # The first class pays for what is built once per machine.
    for count in (5, 30, 300):
        for number in range(count):
            source = sample[number % len(sample)]
            write_new(source, f"course-{count}/student {number}/{source.name}")
        grading: Command = [JUDGE, "grade", f"course-{count}", "--feedback", f"feedback-{count}"]
        start, child = (time.perf_counter(), subprocess.Popen(grading, stdout=subprocess.DEVNULL))
        # The system's own figure for a child would be that of the largest compiler below it.
        while child.poll() is None:
            status = Path(f"/proc/{child.pid}/status").read_text()
            for found in re.findall(r"VmHWM:\s*(\d+)", status):
                peak = int(found) / 1024
            time.sleep(0.02)
        if child.returncode != 0:
            sys.exit("the class was not graded")
        costs.append(time.perf_counter() - start)
        peaks.append(peak)
    yield figure("grading 300 students / 30", costs[2], costs[1])
    figures = f"{peaks[2]:.0f} MB / {peaks[1]:.0f} MB"
    yield Row("the judge's peak memory, 300 students / 30", peaks[2] / peaks[1], "", 0, figures)


COMPARISONS: list[Callable[[], Iterator[Row]]] = [
    kernel,
    threads,
    rle,
    million,
    commands,
    placeholders,
    steps,
    frames,
    python,
    cpp,
    java,
    forms,
    slow_build,
    exhaustive,
    folder,
    grade,
]


def main(names: list[str]) -> int:
    known = {comparison.__name__: comparison for comparison in COMPARISONS}
    if not set(names) <= known.keys():
        sys.exit(f"{__doc__}\nThe names are: {', '.join(known)}")
    subprocess.run(["cargo", "build", "--release", "--quiet"], cwd=ROOT, check=True)
    missed = 0
    with tempfile.TemporaryDirectory() as scratch:
        os.chdir(scratch)
        # Both sides of a comparison then start the same interpreter in the same way.
        os.environ.update(LIFE_JUDGE_CACHE=f"{scratch}/cache", PYTHON=sys.executable)
        for name in names or known:
            for row in known[name]():
                verdict = row.verdict() if row.relation else ""
                missed += verdict.endswith("MISSED")
                print(f"{row.what:58} {row.value:6.2f}  {verdict:16} {row.figures}", flush=True)
    return int(missed > 0)


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
