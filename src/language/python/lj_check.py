"""Checks a file's syntax. This is all that building a Python solution does."""

import sys

PYTHON_2 = r"\bprint +[^\s(=]|\bexcept \w+, *\w+:| <> "
# `type X = ...`, type parameters, and an f-string's own quotes inside its braces.
NEWER = r"""^\s*(type \w+.*=|(def|class) \w+\[)|\bf(["'])[^"']*\{[^}"']*\3"""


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
        elif sys.version_info < (3, 12) and re.search(NEWER, getattr(error, "text", "") or ""):
            message += "\n\tThis may need Python 3.12 or later. Set PYTHON to use another."
        sys.exit(f"{path}:{line}:{column}: error: {message}")
