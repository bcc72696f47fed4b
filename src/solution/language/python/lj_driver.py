"""Calls a Python solution on the judge's boards. The protocol is in solution/driver/wire.rs.

The arguments are the file, the function to call, the line of the author's step, the package that
the file is in, and the step's name. The function is the step itself, or else an adapter.
"""

from __future__ import annotations

import os
import sys
import time

import lj_loader
from lj_wire import encode, encode_cells, field, send, summary

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

    from lj_loader import Solve, Unset

    Decode = Callable[[bytes, int, int], Any]

# Making a stack trace is slow, so only this many errors of a process get one.
TRACED_ERRORS = 10
# One turn of a loop stands for this many of the switches that other drivers count.
TURN_FUEL = 50


class Switches:
    """Which edits are on, in a search for a fix."""

    def __init__(self) -> None:
        self.settings = bytearray(1 << 16)
        self.fuel = sys.maxsize

    def set(self, request: bytes) -> None:
        self.fuel = int.from_bytes(request[:4], "little")
        self.settings[: len(request) - 4] = request[4:]

    def turn(self) -> bool:
        self.fuel -= TURN_FUEL
        if self.fuel < 0:
            raise lj_loader.Demo
        return True


def send_lack(need: str) -> None:
    remedy = f"Install it for {sys.executable}, or activate a virtual environment that has it."
    send("lacks", field(f"{need}, which is neither installed nor among its files\n\n{remedy}"))


def blames_package(error: BaseException, unset: Unset) -> bool:
    """Tells the judge, if `error` comes from a package that this machine lacks."""
    if not (isinstance(error, ModuleNotFoundError) or unset):
        return False
    import lj_packages

    if package := lj_packages.behind(error, unset):
        send_lack(f"the file needs {package}")
    return bool(package)


def send_error(error: BaseException, detailed: bool, unset: Unset) -> None:
    trace = ""
    if detailed:
        import traceback

        frames = traceback.extract_tb(error.__traceback__)
        own = [f for f in frames if os.path.dirname(f.filename) != os.path.dirname(__file__)]
        lines = traceback.format_list(own[-10:])
        trace = "".join(["Traceback (most recent call last):\n", *lines, summary(error)])
    kind = "memory" if isinstance(error, MemoryError) else "error"
    reason = ""
    if (name := lj_loader.unset_name(error, unset)) and (cause := unset[name][1]):
        kind = "unset"
        reason = f" (setting it at {sys.argv[0]}:{unset[name][0].lineno} raised {summary(cause)})"
    send(kind, field(summary(error) + reason), field(trace))


def as_lists(cells: bytes, rows: int, cols: int) -> Any:
    return memoryview(cells).cast("B", (rows, cols)).tolist()


def as_grown_lists(cells: bytes, rows: int, cols: int) -> Any:
    """Rows that grew have spare room, so a row that takes their place is no larger."""
    return [[cell for cell in row] for row in as_lists(cells, rows, cols)]


def as_set(cells: bytes) -> Any:
    import struct

    return set(struct.iter_unpack("<qq", cells))


def serve(solve: Solve, decode: Decode, switches: Switches, unset: Unset) -> None:
    errors = 0
    with open(3, "rb") as requests:
        while header := requests.read(9):
            request = header[:1]
            rows, cols = int.from_bytes(header[1:5], "little"), int.from_bytes(header[5:], "little")
            cells = requests.read(rows * cols)
            if request == b"w":
                switches.set(cells)
                errors = TRACED_ERRORS
                continue
            board = as_set(cells) if request == b"c" else decode(cells, rows, cols)
            figure = held = 0
            try:
                if request == b"m":
                    result, figure, held = sys.modules["lj_space"].measure(solve, board)
                elif request == b"t":
                    start = time.process_time_ns()
                    result = solve(board)
                    figure = time.process_time_ns() - start
                else:
                    result = solve(board)
                if request == b"c":
                    argument, returned = "", encode_cells(result)
                else:
                    argument = encode(board)
                    returned = argument if result is board else encode(result)
            except BaseException as error:  # noqa: BLE001
                errors += 1
                if not blames_package(error, unset):
                    send_error(error, errors <= TRACED_ERRORS, unset)
            else:
                send("answer", argument, returned, str(figure), str(held))
                del result
            del board


def main() -> None:
    path, entry, line, package, name = sys.argv[1:]
    sys.argv[:] = [path]
    measuring = os.environ.get("LJ_GAUGE") == "space"
    decode = as_grown_lists if measuring else as_lists
    send("hello")
    with open(path, "rb") as file:
        code = file.read()
    tree = lj_loader.parse(code, path)
    if b"multiprocessing" in code or b"ProcessPool" in code:
        import lj_locks

        lj_locks.install()
    if measuring:
        import lj_space

        lj_space.start()
    # LeetCode allows deep recursion.
    sys.setrecursionlimit(10_000)
    switches = Switches()
    supplied: dict[str, Any] = {"lj_at": switches.settings, "lj_turn": switches.turn}
    if lj_loader.CELL_END.encode() in code:
        supplied["display"] = print
    if stand_ins := os.environ.get("LJ_STAND_INS"):
        from lj_stand_ins import Watch, install

        install(os.path.dirname(path), lj_loader.optional_imports(tree))
        Watch.unbound = lj_loader.unbound_names(tree)
    names, unset, warning = lj_loader.load(tree, path, name, package, supplied)
    if stand_ins:
        Watch.is_loading, Watch.step = False, name if stand_ins == "told" else ""
    try:
        solve, first_line = lj_loader.bind(names, entry)
        if first_line != int(line) and first_line in lj_loader.namesakes(tree, name, int(line)):
            if warning:
                raise KeyError(entry)  # An earlier attempt is left where a later one has failed.
            warning = f"the {name} at {path}:{first_line} is the one in force, so that was judged"
    except lj_loader.Unfit as why:
        send("unfit", field(str(why)))
    except (KeyError, AttributeError):
        if not blames_package(NameError(repr(entry.split(".")[0])), unset):
            send("absent", field(warning))
    else:
        send("ready", field(warning))
        serve(solve, decode, switches, unset)
