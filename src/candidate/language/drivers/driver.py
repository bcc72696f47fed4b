"""Calls a Python solution on the judge's boards. The protocol is in solution/wire.rs.

With one argument it only checks that file's syntax. Two more give the function's name and line.
"""

from __future__ import annotations

import builtins
import os
import sys
import time

# Importing `typing` is slow, and a syntax check should not pay for it.
TYPE_CHECKING = False
if TYPE_CHECKING:
    import ast
    from collections.abc import Callable
    from types import FrameType
    from typing import Any

    Board = list[list[int]]
    Solve = Callable[[Board], object]

# LeetCode lets a solution use these, and the names in the first list, without an import.
STAR_MODULES = (
    "collections",
    "itertools",
    "functools",
    "copy",
    "math",
    "heapq",
    "bisect",
    "operator",
    "typing",
)
MODULES = (*STAR_MODULES, "random", "string", "re", "json", "sys")
DIGITS = bytes.maketrans(b"\0\1", b"01")
FRAME_BYTES = 100


def check_syntax(path: str) -> None:
    try:
        with open(path, "rb") as file:
            compile(file.read(), path, "exec", dont_inherit=True)
    except (SyntaxError, ValueError, RecursionError, MemoryError) as error:
        import re
        import traceback

        report = "".join(traceback.format_exception_only(type(error), error))
        if re.search(
            r"\bprint +[^\s(=]|\bexcept \w+, *\w+:| <> ", getattr(error, "text", "") or ""
        ):
            report += (
                "This looks like Python 2. The judge runs Python 3: write print(x) for print x."
            )
        sys.exit(f"{path} does not compile:\n{report}")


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


def lenient_builtins(tree: ast.Module) -> dict[str, Any]:
    """The usual built-ins, and whatever the file uses without importing it."""
    import ast

    names = dict(vars(builtins), xrange=range)
    used = {n.id for n in ast.walk(tree) if isinstance(n, ast.Name)} - names.keys()
    for module in map(__import__, STAR_MODULES):
        for name in used.intersection(getattr(module, "__all__", dir(module))):
            names.setdefault(name, getattr(module, name))
    # `copy` and `bisect` are both a module and a function in it.
    dotted = {getattr(n.value, "id", "") for n in ast.walk(tree) if isinstance(n, ast.Attribute)}
    modules = used.intersection(MODULES) - (called_names(tree) - dotted)
    names.update((name, __import__(name)) for name in modules)
    return names


def called_name(node: ast.AST) -> str:
    """The name of the function or method, if the node is a call of one, or else ''."""
    function = getattr(node, "func", None)
    return getattr(function, "attr", getattr(function, "id", ""))


def called_names(node: ast.AST) -> set[str]:
    import ast

    return set(map(called_name, ast.walk(node))) - {""}


def with_callers(tree: ast.Module, names: set[str]) -> set[str]:
    """Adds the file's functions that call one of `names`, directly or not."""
    import ast

    functions = (node for node in tree.body if isinstance(node, ast.FunctionDef))
    calls = {node.name: called_names(node) for node in functions}
    while more := {name for name, called in calls.items() if called & names} - names:
        names = names | more
    return names


def load(tree: ast.Module, path: str, entry: str) -> tuple[dict[str, Any], str]:
    """Runs the file, except for its own tests. Returns its names, and a warning or ''."""
    import __future__

    import ast
    import types

    direct = {entry, "input", "raw_input", "main", "exit", "quit"}
    indirect = direct | with_callers(tree, {entry})

    def is_test(node: ast.AST, tests: set[str]) -> bool:
        if isinstance(node, (ast.FunctionDef, ast.ClassDef, ast.Lambda)):
            return False
        if called_name(node) in tests:
            return True
        return any(is_test(child, tests) for child in ast.iter_child_nodes(node))

    module = sys.modules["solution"] = types.ModuleType("solution")
    names = vars(module)
    names.update(__file__=path, __builtins__=lenient_builtins(tree))
    sys.path[0] = os.path.dirname(path)
    warning, has_skipped = "", False
    for statement in tree.body:
        defines = any(getattr(node, "name", "") == entry for node in ast.walk(statement))
        # What a helper gives back may be needed, as a table is.
        tests = direct if isinstance(statement, (ast.Assign, ast.AnnAssign)) else indirect
        if is_test(statement, tests) and not defines:
            has_skipped = True
            continue
        try:
            # Annotations stay unevaluated, so a type that was never imported does no harm.
            flags = __future__.annotations.compiler_flag
            exec(compile(ast.Module([statement], []), path, "exec", flags, True), names)
        except MemoryError:
            raise
        except BaseException as error:  # noqa: BLE001
            if has_skipped and isinstance(error, NameError):
                continue  # It needs a name that a skipped test would have set.
            warning = warning or (
                f"passed over the statement on line {statement.lineno}, "
                f"which raised {summary(error)}"
            )
    return names, warning


def namesakes(tree: ast.Module, name: str, line: int) -> set[int]:
    """The first lines, decorators included, of the other functions that have this name."""
    import ast

    functions = (node for node in ast.walk(tree) if isinstance(node, ast.FunctionDef))
    others = (node for node in functions if node.name == name and node.lineno != line)
    return {min([node.lineno] + [line.lineno for line in node.decorator_list]) for node in others}


def bind(names: dict[str, Any], entry: str) -> tuple[Solve, int]:
    """A function of the board, and its line. As on LeetCode, each call gets a new instance."""
    import types

    first, *rest = entry.split(".")
    target = names[first]
    if rest:
        for name in rest[:-1]:
            target = getattr(target, name)
        if not isinstance(target, type):
            target = type(target)  # As after `Solution = Solution()`.
        method = getattr(target, rest[-1])
        code = getattr(method, "__code__", None)
        if code and code.co_argcount == 1 and isinstance(method, types.FunctionType):
            return method, code.co_firstlineno
        return lambda board: getattr(target(), rest[-1])(board), code.co_firstlineno if code else 0
    code = getattr(target, "__code__", None)
    if code and code.co_argcount > 1 and code.co_varnames[0] == "self":
        methods = {k: v for k, v in names.items() if isinstance(v, types.FunctionType)}
        owner = type("Solution", (), methods)
        return lambda board: target(owner(), board), code.co_firstlineno
    return target, code.co_firstlineno if code else 0


def encode_cell(cell: Any) -> str:
    if type(cell).__name__ in ("bool", "bool_"):
        return "t" if cell else "f"
    if hasattr(cell, "__float__") and not hasattr(cell, "__len__"):
        if cell == 0:
            return "0"
        if cell == 1:
            return "1"
    return "<" + " ".join(repr(cell)[:24].replace(">", ")").split()) + ">"


def encode_row(row: Any) -> str:
    # The quick way takes only true integers, so that nothing is rounded into a 0 or a 1.
    if type(row) is list and set(map(type, row)) == {int} and set(row) <= {0, 1}:
        return bytes(row).translate(DIGITS).decode()
    return "".join(map(encode_cell, row))


def encode(board: Any) -> str:
    def is_list(value: object) -> bool:
        return isinstance(value, (list, tuple)) or getattr(value, "ndim", 0) > 0

    if board is None:
        return ""
    if not is_list(board):
        return f"!a value of type {type(board).__name__}"
    if len(board) == 0:
        return "!an empty list"
    for row in board:
        if not is_list(row):
            return f"!a list with a row of type {type(row).__name__}"
    return "/".join(map(encode_row, board)) + "/"


def summary(error: BaseException) -> str:
    return f"{type(error).__name__}: {error}".splitlines()[0].removesuffix(": ")


def send_error(error: BaseException, detailed: bool, warning: str) -> None:
    import traceback

    trace = ""
    if detailed:
        frames = [f for f in traceback.extract_tb(error.__traceback__) if f.filename != __file__]
        lines = traceback.format_list(frames)[-10:]
        trace = "".join(["Traceback (most recent call last):\n", *lines, summary(error)])
    kind = "memory" if isinstance(error, MemoryError) else "error"
    reason = f" (the judge {warning})" if warning and isinstance(error, NameError) else ""
    send(kind, field(summary(error) + reason), field(trace))


def measure_space(solve: Solve, board: Board) -> tuple[object, int, int]:
    """The result, the call's peak bytes, and the bytes that the file held before it."""
    import gc
    import tracemalloc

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


def serve(path: str, entry: str, line: str) -> None:
    import ast

    send("hello")
    with open(path, "rb") as file:
        tree = ast.parse(file.read(), path)
    measuring = os.environ.get("LJ_GAUGE") == "space"
    if measuring:
        import tracemalloc

        # Otherwise what is printed waits as strings, which would count as the solution's.
        sys.stdout.reconfigure(write_through=True)  # type: ignore[union-attr]
        tracemalloc.start()
    # LeetCode allows deep recursion.
    sys.setrecursionlimit(10_000)
    name = entry.split(".")[-1]
    names, warning = load(tree, path, name)
    try:
        solve, first_line = bind(names, entry)
        if first_line in namesakes(tree, name, int(line)):
            if warning:
                raise KeyError(entry)  # An earlier attempt is left where a later one has failed.
            warning = f"the {name} on line {first_line} is the one in force, so that was judged"
    except (KeyError, AttributeError):
        why = f"{entry} (line {line}) is not defined once the file has run"
        send("unfit", field(f"{why}\n{warning}"))
        return
    send("ready", field(warning))
    errors = 0
    with open(3, "rb") as requests:
        while header := requests.read(9):
            rows, cols = (int.from_bytes(header[at : at + 4], "little") for at in (1, 5))
            board = [list(requests.read(cols)) for _ in range(rows)]
            if measuring:
                # Rows that grew have spare room, so a row that takes their place is no larger.
                board = [[cell for cell in row] for row in board]
            figure = held = 0
            try:
                if header.startswith(b"m"):
                    result, figure, held = measure_space(solve, board)
                elif header.startswith(b"t"):
                    start = time.process_time_ns()
                    result = solve(board)
                    figure = time.process_time_ns() - start
                else:
                    result = solve(board)
                argument = encode(board)
                returned = argument if result is board else encode(result)
            except BaseException as error:  # noqa: BLE001
                errors += 1
                send_error(error, errors <= 10, warning)
            else:
                send("answer", argument, returned, str(figure), str(held))
                del result
            del board


if __name__ == "__main__":
    if len(sys.argv) == 2:
        check_syntax(sys.argv[1])
    else:
        arguments = sys.argv[1:]
        del sys.argv[1:]
        serve(*arguments)
