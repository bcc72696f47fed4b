"""Checks a file's syntax. This is all that building a Python solution does."""

import sys

PYTHON_2 = r"\bprint +[^\s(=]|\bexcept \w+, *\w+:| <> "


def main() -> None:
    path = sys.argv[1]
    try:
        with open(path, "rb") as file:
            compile(file.read(), path, "exec", dont_inherit=True)
    except (SyntaxError, ValueError, RecursionError, MemoryError) as error:
        import re

        line, column = (max(getattr(error, name, 1) or 1, 1) for name in ("lineno", "offset"))
        message = f"{type(error).__name__}: {getattr(error, 'msg', error)}"
        if re.search(PYTHON_2, getattr(error, "text", "") or ""):
            message += "\n\tThis looks like Python 2. The judge runs Python 3: write print(x)."
        sys.exit(f"{path}:{line}:{column}: error: {message}")
