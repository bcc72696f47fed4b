"""Traces an error back to a package that is not installed."""

from __future__ import annotations

import ast
import sys
from importlib.util import find_spec
from traceback import walk_tb

from lj_loader import Unset, unset_name

# A package that is spelt nearly as one of these, or as a name in one, is the author's slip.
USUAL = ("collections", "copy", "functools", "itertools", "math", "random", "typing")


def is_missing(package: str) -> bool:
    from difflib import get_close_matches

    if "." in package or package in sys.modules or find_spec(package):
        return False
    is_member = any(hasattr(__import__(module), package) for module in USUAL)
    return not is_member and not get_close_matches(package.lower(), USUAL, cutoff=0.8)


def imported_packages(statement: ast.stmt) -> list[str]:
    modules = []
    for node in ast.walk(statement):
        if isinstance(node, ast.Import):
            modules += [alias.name for alias in node.names]
        elif isinstance(node, ast.ImportFrom) and node.module and not node.level:
            modules.append(node.module)
    return [module.split(".")[0] for module in modules]


def caught_import(error: BaseException, unset: Unset) -> str:
    """A name that the crashing code uses, and whose failed import the file caught itself, or ''."""
    used = {name for frame, _ in walk_tb(error.__traceback__) for name in frame.f_code.co_names}
    return next((name for name, (_, cause) in unset.items() if not cause and name in used), "")


def behind(error: BaseException, unset: Unset) -> str:
    """The missing package that led to `error`, or ''."""
    if isinstance(error, ModuleNotFoundError):
        return error.name if error.name and is_missing(error.name) else ""
    if not (name := unset_name(error, unset) or caught_import(error, unset)):
        return ""
    statement, cause = unset[name]
    if cause:
        return behind(cause, {other: why for other, why in unset.items() if other != name})
    return next(filter(is_missing, imported_packages(statement)), "")
