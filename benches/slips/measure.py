#!/usr/bin/env python3
"""Measures the search for small fixes, and prints each figure beside its target.

It seeds the slips of slips.toml into the solutions in right/, alone and in pairs, and counts how
many `life-judge check` mends. The files in beyond/ must get no fix. Those in blind/ were written
and labelled by a model that never saw the search. It needs the nine toolchains, `patch` and, for
the parts `speed` and `beyond`, a quiet machine.
"""

from __future__ import annotations

import argparse
import csv
import itertools
import json
import os
import random
import subprocess
import sys
import tempfile
import time
import tomllib
import uuid
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any, TypeVar

HERE = Path(__file__).resolve().parent
LANGUAGES = {
    ".py": "python",
    ".java": "java",
    ".cpp": "cpp",
    ".c": "c",
    ".js": "javascript",
    ".ts": "typescript",
    ".go": "go",
    ".rs": "rust",
    ".cs": "csharp",
}
PARTS = ["one", "two", "speed", "beyond", "blind"]
USUAL_LANGUAGES = {"python", "java", "cpp"}
SEED = 289
PAIRS = 50
FIXES_TO_RECHECK = 20
TIMED_PER_LANGUAGE = 3
# About 4,600 exhaustive cases, of both kinds and all sizes, have these digits in their number.
EXHAUSTIVE_PART = ["--exhaustive", "--filter", "137"]

T = TypeVar("T")


@dataclass(frozen=True)
class Slip:
    file: str
    kind: str
    old: str
    new: str

    def start(self) -> int:
        text = right_text(self.file)
        if text.count(self.old) != 1:
            sys.exit(f"slips.toml: {self.old!r} must occur exactly once in {self.file}")
        return text.index(self.old)

    def lines(self, text: str) -> set[int]:
        """The lines that `text` takes up when it stands in this slip's place."""
        return lines_of(text, right_text(self.file).count("\n", 0, self.start()) + 1)


@dataclass(frozen=True)
class Program:
    name: str
    text: str
    slips: tuple[Slip, ...] = ()

    @property
    def language(self) -> str:
        return LANGUAGES[Path(self.name).suffix]

    def renewed(self) -> Program:
        """The same program with a comment that the build cache has never seen."""
        mark = "#" if self.language == "python" else "//"
        return replace(self, text=f"{self.text}{mark} {uuid.uuid4().hex}\n")

    def __str__(self) -> str:
        slips = (f"\n    {slip.kind}: {slip.old!r} -> {slip.new!r}" for slip in self.slips)
        return self.name + "".join(slips)


@dataclass(frozen=True)
class Result:
    program: Program
    verdict: str
    edits: list[dict[str, Any]]
    patch: str
    seconds: float

    def is_on_seeded_line(self) -> bool:
        (slip,) = self.program.slips
        seeded = slip.lines(slip.new)
        return any(seeded & lines_of(edit["old"], edit["line"]) for edit in self.edits)

    def __str__(self) -> str:
        edits = [f"line {edit['line']}: {edit['old']!r} -> {edit['new']!r}" for edit in self.edits]
        return f"{self.program}\n    {self.verdict}; fix: {'; '.join(edits) or 'none'}"


@dataclass(frozen=True)
class Row:
    what: str
    value: float
    relation: str
    target: float
    figures: str

    def is_met(self) -> bool:
        return self.value >= self.target if self.relation == ">=" else self.value <= self.target


@dataclass(frozen=True)
class Judge:
    binary: Path
    jobs: int | None

    def check(self, program: Program, *flags: str, patch: str = "") -> Result:
        """Judges the program in a folder of its own, after applying `patch` if there is one."""
        command = [str(self.binary), "check", program.name, "--format", "json", *flags]
        command += ["--jobs", str(self.jobs)] if self.jobs else []
        with tempfile.TemporaryDirectory() as folder:
            Path(folder, program.name).write_text(program.text)
            if patch:
                patched = subprocess.run(
                    ["patch", "-p0", "--batch"],
                    cwd=folder,
                    input=patch.encode(),
                    capture_output=True,
                )
                if patched.returncode != 0:
                    return Result(program, "the patch does not apply", [], "", 0)
            start = time.perf_counter()
            done = subprocess.run(command, cwd=folder, capture_output=True, text=True)
            seconds = time.perf_counter() - start
        if not done.stdout:
            return Result(program, f"judge-error: {done.stderr.strip()}", [], "", seconds)
        candidate = json.loads(done.stdout)["candidates"][0]
        fix = candidate.get("fix") or {"edits": [], "patch": ""}
        return Result(program, candidate["verdict"], fix["edits"], fix["patch"], seconds)

    def check_all(self, programs: Sequence[Program]) -> list[Result]:
        """Judges several programs at once, so their times mean nothing."""
        with ThreadPoolExecutor(max(1, (os.cpu_count() or 1) // (self.jobs or 1))) as pool:
            return list(pool.map(self.check, programs))

    def time(self, program: Program) -> tuple[Result, Result]:
        """The results with and without the search, each from a new file."""
        return self.check(program.renewed()), self.check(program.renewed(), "--no-explain")


def right_text(file: str) -> str:
    return (HERE / "right" / file).read_text()


def lines_of(text: str, first: int) -> set[int]:
    return set(range(first, first + text.count("\n") + 1))


def programs_in(folder: str) -> list[Program]:
    paths = sorted(path for path in (HERE / folder).iterdir() if path.suffix in LANGUAGES)
    return [Program(path.name, path.read_text()) for path in paths]


def seed(*slips: Slip) -> Program:
    text = right_text(slips[0].file)
    # From the end backwards, so that one slip does not move the place of the next.
    for slip in sorted(slips, key=Slip.start, reverse=True):
        text = text[: slip.start()] + slip.new + text[slip.start() + len(slip.old) :]
    return Program(slips[0].file, text, slips)


def sample(items: Sequence[T], count: int) -> list[T]:
    return random.Random(SEED).sample(items, min(count, len(items)))


def all_programs() -> dict[str, list[Program]]:
    slips = [Slip(**entry) for entry in tomllib.loads((HERE / "slips.toml").read_text())["slip"]]
    pairs = [
        (a, b)
        for a, b in itertools.combinations(slips, 2)
        if a.file == b.file and not a.lines(a.old) & b.lines(b.old)
    ]
    return {
        "one": [seed(slip) for slip in slips],
        "two": [seed(*pair) for pair in sample(pairs, PAIRS)],
        "speed": [seed(slip) for slip in slips],
        "beyond": programs_in("beyond"),
        "blind": programs_in("blind"),
    }


def warm_up(judge: Judge, languages: set[str], singles: Sequence[Program]) -> None:
    """Checks the right solutions, and pays for all that is built once for each language."""
    right = [program for program in programs_in("right") if program.language in languages]
    for result in judge.check_all(right):
        if result.verdict != "accepted":
            sys.exit(f"right/{result.program.name} is not accepted: {result.verdict}")
    # A slip that builds, so that the search has to build its tries too.
    wrong = {one.language: one for one in singles if one.slips[0].kind == "comparison"}
    judge.check_all([wrong[language].renewed() for language in sorted(languages)])


def show(heading: str, results: Sequence[Result]) -> None:
    for result in results:
        print(f"{heading}: {result}", flush=True)


def none_of(what: str, faulty: Sequence[Result], total: int) -> Row:
    show(what, faulty)
    return Row(what, len(faulty), "<=", 0, f"of {total}")


def share(what: str, hits: int, total: int, target: float) -> Row:
    return Row(f"{what}, %", 100 * hits / total, ">=", target, f"{hits} of {total}")


def ratio(what: str, timed: tuple[Result, Result], target: float) -> Row:
    searched, plain = timed
    figures = f"{searched.seconds:.2f} s / {plain.seconds:.2f} s, {searched.program.name}"
    return Row(what, slowdown(timed), "<=", target, figures)


def slowdown(timed: tuple[Result, Result]) -> float:
    return timed[0].seconds / timed[1].seconds


def show_groups(results: Sequence[Result]) -> None:
    """Prints how single slips fare in each language, and then for each kind."""
    for names in (
        [result.program.language for result in results],
        [result.program.slips[0].kind for result in results],
    ):
        print(f"{'':14} {'seeded':>7} {'mended':>7} {'on line':>8}")
        for name in dict.fromkeys(names):
            group = [result for result, its in zip(results, names, strict=True) if its == name]
            mended = sum(bool(result.edits) for result in group)
            on_line = sum(result.is_on_seeded_line() for result in group)
            print(f"{name:14} {len(group):7} {mended:7} {on_line:8}")
        print(flush=True)


def seeded_rows(
    judge: Judge, singles: Sequence[Program], pairs: Sequence[Program], verbose: bool
) -> Iterator[Row]:
    ones, twos = judge.check_all(singles), judge.check_all(pairs)
    results = ones + twos
    if verbose:
        show("not mended", [result for result in results if not result.edits])
        show(
            "mended elsewhere",
            [one for one in ones if one.edits and not one.is_on_seeded_line()],
        )
    if ones:
        show_groups(ones)
        yield share("one slip mended", sum(bool(one.edits) for one in ones), len(ones), 95)
        on_line = sum(one.is_on_seeded_line() for one in ones)
        yield share("one slip mended on the seeded line", on_line, len(ones), 90)
    if twos:
        yield share("two slips mended", sum(bool(two.edits) for two in twos), len(twos), 75)
    accepted = [result for result in results if result.verdict == "accepted"]
    yield none_of("seeded files that are accepted", accepted, len(results))
    unjudged = [result for result in results if result.verdict.startswith("judge-error")]
    yield none_of("seeded files that could not be judged", unjudged, len(results))

    fixes = sample([result for result in results if result.edits], FIXES_TO_RECHECK)
    failing = []
    for fix in fixes:
        again = judge.check(fix.program, "--no-explain", *EXHAUSTIVE_PART, patch=fix.patch)
        if again.verdict != "accepted":
            failing.append(replace(fix, verdict=again.verdict))
    yield none_of("fixes that fail a part of --exhaustive", failing, len(fixes))


def speed_rows(judge: Judge, singles: Sequence[Program]) -> Iterator[Row]:
    for language in LANGUAGES.values():
        own = [one for one in singles if one.language == language]
        every = (judge.time(one) for one in sample(own, len(own)))
        mended = (pair for pair in every if len(pair[0].edits) == 1)
        timed = sorted(itertools.islice(mended, TIMED_PER_LANGUAGE), key=slowdown)
        if timed:
            middle = timed[len(timed) // 2]
            yield ratio(f"one-edit fix / --no-explain, median, {language}", middle, 2.5)


def blind_rows(judge: Judge, programs: Sequence[Program], verbose: bool) -> Iterator[Row]:
    with (HERE / "blind/labels.tsv").open() as file:
        rows = csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE)
        labels = {row["file"]: row["slips"] for row in rows}
    results = judge.check_all(programs)

    def labelled(label: str) -> list[Result]:
        return [result for result in results if labels[result.program.name] == label]

    for label, what, target in [("1", "one slip", 90), ("2", "two slips", 75)]:
        every = labelled(label)
        usual = [result for result in every if result.program.language in USUAL_LANGUAGES]
        others = [result for result in every if result not in usual]
        if verbose:
            show("not mended", [result for result in every if not result.edits])
        for name, group in [
            ("all", every),
            ("Python, Java, C++", usual),
            ("the rest", others),
        ]:
            if group:
                mended = sum(bool(result.edits) for result in group)
                yield share(f"blind, {what} mended, {name}", mended, len(group), target)
    stubs = labelled("stub")
    yield none_of("blind, fixes offered for stubs", [s for s in stubs if s.edits], len(stubs))


def beyond_rows(judge: Judge, programs: Sequence[Program]) -> Iterator[Row]:
    timed = [judge.time(program) for program in programs]
    results = [searched for searched, _ in timed]
    offered = [result for result in results if result.edits]
    yield none_of("fixes offered for files beyond repair", offered, len(results))
    odd = [result for result in results if result.verdict.startswith(("accepted", "judge-error"))]
    yield none_of("files beyond repair that do not fail", odd, len(results))
    yield ratio("no fix / --no-explain, worst", max(timed, key=slowdown), 6)


def positive(text: str) -> int:
    if int(text) < 1:
        raise argparse.ArgumentTypeError("must be at least 1")
    return int(text)


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    add = parser.add_argument
    add(
        "binary",
        nargs="?",
        type=Path,
        default=HERE.parent.parent / "target/release/life-judge",
    )
    add(
        "--language",
        action="append",
        choices=LANGUAGES.values(),
        help="only this (repeatable)",
    )
    add("--part", action="append", choices=PARTS, help="only this (repeatable)")
    add(
        "--every",
        type=positive,
        default=1,
        metavar="N",
        help="only every Nth file of each part",
    )
    add("--jobs", type=positive, metavar="N", help="the judge's --jobs")
    add("--verbose", action="store_true", help="list each miss, with the fix offered")
    return parser.parse_args()


def main() -> int:
    arguments = parse_arguments()
    judge = Judge(arguments.binary.resolve(), arguments.jobs)
    if not judge.binary.is_file():
        sys.exit(f"{judge.binary} does not exist; run `cargo build --release`")
    programs = all_programs()
    chosen: dict[str, list[Program]] = {part: [] for part in PARTS}
    wanted = arguments.language or LANGUAGES.values()
    for part in arguments.part or PARTS:
        chosen[part] = [one for one in programs[part] if one.language in wanted][:: arguments.every]
    languages = {program.language for part in chosen.values() for program in part}
    if not languages:
        sys.exit("these options leave no file to judge")

    rows: list[Row] = []
    with tempfile.TemporaryDirectory() as cache:
        os.environ.update(LIFE_JUDGE_CACHE=cache, PYTHON=sys.executable)
        warm_up(judge, languages, programs["one"])
        if chosen["one"] or chosen["two"]:
            rows += seeded_rows(judge, chosen["one"], chosen["two"], arguments.verbose)
        rows += speed_rows(judge, chosen["speed"])
        if chosen["beyond"]:
            rows += beyond_rows(judge, chosen["beyond"])
        if chosen["blind"]:
            rows += blind_rows(judge, chosen["blind"], arguments.verbose)
    for row in rows:
        verdict = "met" if row.is_met() else "MISSED"
        target = f"{row.relation} {row.target}"
        print(f"{row.what:48} {row.value:6.1f}  {target:6} {verdict:7} {row.figures}")
    return int(not all(row.is_met() for row in rows))


if __name__ == "__main__":
    sys.exit(main())
