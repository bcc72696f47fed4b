"""Compiles each cell of a notebook by itself, as Jupyter does."""

from __future__ import annotations

import ast

from lj_check import COMPILE_ERRORS, describe
from lj_loader import AWAIT_ALLOWED, CELL_END, bound_names, global_names


def first_fault(cell: str, path: str) -> Exception | None:
    try:
        compile(cell, path, "exec", AWAIT_ALLOWED, dont_inherit=True)
    except COMPILE_ERRORS as error:
        return error
    return None


def defines(cell: str, name: str) -> bool:
    """Whether a cell that cannot be parsed seems meant to define `name`."""
    import re

    definition = rf"^((def|class) +{name}\b|{name} *(:.*)?=[^=]|(from|import) .*\b{name}\b)"
    return bool(re.search(definition, cell, re.MULTILINE))


def undefined_names(code: str, path: str, entry_line: int) -> set[str]:
    """The names that the solution needs, directly or not, and that `code` does not define."""
    flags = AWAIT_ALLOWED | ast.PyCF_ONLY_AST
    statements = compile(code, path, "exec", flags, dont_inherit=True).body
    pending = [part for part in statements if part.lineno <= entry_line <= part.end_lineno]
    needed: set[str] = set()
    while pending:
        part = pending.pop()
        compiled = compile(ast.Module([part], []), path, "exec", AWAIT_ALLOWED, dont_inherit=True)
        read = {node.id for node in ast.walk(part) if isinstance(node, ast.Name)}
        new = (read & global_names(compiled)) - needed
        needed |= new
        pending += [other for other in statements if not new.isdisjoint(bound_names(other))]
    return needed.difference(*map(bound_names, statements))


def check(path: str, code: str, entry_line: int) -> str:
    """Returns the error that keeps the solution from running, or ''.

    Other cells that do not compile are emptied in the file, and their errors go to `lj_skipped`.
    """
    sound, broken, before = "", [], 0
    for cell in code.split(CELL_END):
        lines = cell.count("\n") + 1
        if fault := first_fault("\n" * before + cell, path):
            if before < entry_line <= before + lines:
                return describe(fault, path)
            broken.append((cell, describe(fault, path)))
        sound += ("\n" * (lines - 1) if fault else cell) + CELL_END
        before += lines
    missing = undefined_names(sound, path, entry_line) if broken else set()
    for cell, error in broken:
        if not entry_line or any(defines(cell, name) for name in missing):
            return error
    with open(path, "w", encoding="utf-8") as file, open("lj_skipped", "wb") as skipped:
        file.write(sound)
        skipped.write("\n".join(error.splitlines()[0] for _, error in broken).encode())
    return ""
