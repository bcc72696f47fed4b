"""Checks a file's syntax. This is all that building a Python solution does.

The arguments are the file and, for a notebook, the line of the function or else 0.
"""

import sys

PYTHON_2 = r"\bprint +[^\s(=]|\bexcept \w+, *\w+:| <> "
COMPILE_ERRORS = (SyntaxError, ValueError, RecursionError, MemoryError)


def describe(error: Exception, path: str) -> str:
    import re

    line, column = (max(getattr(error, name, 1) or 1, 1) for name in ("lineno", "offset"))
    message = f"{type(error).__name__}: {getattr(error, 'msg', error)}"
    if re.search(PYTHON_2, getattr(error, "text", "") or ""):
        message += "\n\tThis looks like Python 2. The judge runs Python 3: write print(x)."
    return f"{path}:{line}:{column}: error: {message}"


def main() -> None:
    path, *entry_line = sys.argv[1:]
    with open(path, "rb") as file:
        code = file.read()
    if entry_line:
        import lj_cells

        sys.exit(lj_cells.check(path, code.decode(), int(entry_line[0])) or 0)
    try:
        compile(code, path, "exec", dont_inherit=True)
    except COMPILE_ERRORS as error:
        sys.exit(describe(error, path))
