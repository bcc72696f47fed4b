"""Writes answers for the judge. The protocol is in solution/driver/wire.rs."""

from __future__ import annotations

import os
import sys
from itertools import chain

# Importing `typing` is slow, and only the type checker needs it.
TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

DIGITS = bytes.maketrans(b"\0\1", b"01")


def field(text: str) -> str:
    return text.replace("\t", " ").replace("\n", "\x1f")


def send(*fields: str) -> None:
    for stream in (sys.stdout, sys.stderr):
        try:
            stream.flush()
        except (ValueError, AttributeError):
            pass  # The solution closed or replaced it.
    data = ("\t".join(fields) + "\n").encode(errors="replace")
    while data:
        data = data[os.write(4, data) :]


def summary(error: BaseException) -> str:
    return f"{type(error).__name__}: {error}".splitlines()[0].removesuffix(": ")


def encode_cell(cell: Any) -> str:
    if type(cell).__name__ in ("bool", "bool_"):
        return "t" if cell else "f"
    if hasattr(cell, "__float__") and not hasattr(cell, "__len__"):
        if cell == 0:
            return "0"
        if cell == 1:
            return "1"
    return "<" + " ".join(repr(cell)[:24].replace(">", ")").split()) + ">"


def is_sequence(value: object) -> bool:
    is_indexed = hasattr(value, "__getitem__") and hasattr(value, "__len__")
    return is_indexed and not isinstance(value, (str, dict)) and getattr(value, "ndim", 1) > 0


def encode_plain(board: Any) -> str:
    """The usual board, quickly, or else ''. Only true integers count, so none is rounded."""
    if type(board) is not list or set(map(type, board)) != {list}:
        return ""
    if set(map(type, chain.from_iterable(board))) != {int}:
        return ""
    try:
        cells = b"/".join(map(bytes, board)) + b"/"
    except ValueError:
        return ""
    return (
        cells.translate(DIGITS).decode()
        if len(cells.translate(None, b"\0\1")) == len(board)
        else ""
    )


def encode(board: Any) -> str:
    if board is None:
        return ""
    # Reading a NumPy array cell by cell is slow.
    if getattr(board, "ndim", 0) == 2 and hasattr(board, "tolist"):
        board = board.tolist()
    if plain := encode_plain(board):
        return plain
    if not is_sequence(board):
        return f"!a value of type {type(board).__name__}"
    if len(board) == 0:
        return "!an empty list"
    for row in board:
        if not is_sequence(row):
            return f"!a list with a row of type {type(row).__name__}"
    return "".join("".join(map(encode_cell, row)) + "/" for row in board)


def is_coordinate(value: Any) -> bool:
    is_number = hasattr(value, "__float__") and not hasattr(value, "__len__")
    return is_number and -(2**63) < value < 2**63 and bool(value == int(value))


def encode_cells(cells: Any) -> str:
    """Live cells of the plane, from any iterable of pairs."""
    if cells is None:
        return ""
    if isinstance(cells, (str, bytes)) or not hasattr(cells, "__iter__"):
        return f"!a value of type {type(cells).__name__}"
    pairs = []
    for cell in cells:
        if not (is_sequence(cell) and len(cell) == 2 and all(map(is_coordinate, cell))):
            shown = " ".join(repr(cell)[:40].split())
            return f"!{shown} among its cells, which is no pair of whole numbers"
        row, col = cell
        pairs.append(f"[{int(row)},{int(col)}]")
    return f"[{','.join(pairs)}]"
