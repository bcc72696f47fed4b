"""Gauges the memory that one call takes."""

from __future__ import annotations

import gc
import sys
import tracemalloc

TYPE_CHECKING = False
if TYPE_CHECKING:
    from types import FrameType

    from lj_loader import Board, Solve

FRAME_BYTES = 100


def start() -> None:
    # Otherwise what is printed waits as strings, which would count as the solution's.
    sys.stdout.reconfigure(write_through=True)  # type: ignore[union-attr]
    tracemalloc.start()


def measure(solve: Solve, board: Board) -> tuple[object, int, int]:
    """The result, the call's peak bytes, and the bytes that the file held before it."""
    gc.collect()
    own = tracemalloc.take_snapshot().filter_traces([tracemalloc.Filter(True, "*/lj_solution.py")])
    held = sum(trace.size for trace in own.traces)
    del own
    depth = deepest = 0

    # Frames are not traced, so recursion would pass for free.
    def count_frames(_frame: FrameType, event: str, _arg: object) -> None:
        nonlocal depth, deepest
        depth += (event == "call") - (event == "return")
        deepest = max(deepest, depth)

    before = tracemalloc.get_traced_memory()[0]
    tracemalloc.reset_peak()
    sys.setprofile(count_frames)
    try:
        result = solve(board)
    finally:
        sys.setprofile(None)
    return result, tracemalloc.get_traced_memory()[1] - before + deepest * FRAME_BYTES, held
