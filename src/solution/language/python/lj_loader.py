"""Runs a solution's file, except for its own demo code, and finds the function in it."""

from __future__ import annotations
import __future__

# Importing `ast` itself takes half as long as starting Python, and each process would pay for it.
import _ast as ast
import builtins
import os
import sys
import types

from lj_wire import summary

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterator
    from typing import Any

    Board = list[list[int]]
    Solve = Callable[[Board], object]

# For each name that a top-level statement failed to define: the statement, and what it raised.
Unset = dict[str, tuple[ast.stmt, "BaseException | None"]]

# LeetCode lets a solution use these modules, and the names in them, without an import.
STAR_MODULES = (
    *("collections", "itertools", "functools", "copy", "math", "heapq", "bisect", "operator"),
    *("typing", "string", "random", "statistics", "re", "json", "sys", "io", "datetime"),
)
# Built-in functions that wait for a user, or for the next frame of a window.
WAITS = ("input", "sleep", "mainloop", "tick", "flip")
# Flags of a code object.
FUNCTION, VARARGS, COROUTINE = 1, 4, 128
# A notebook may use `await` outside a function.
AWAIT_ALLOWED = ast.PyCF_ALLOW_TOP_LEVEL_AWAIT
# As in code/notebook.rs.
CELL_END = "# (end of cell)\n"


class Demo(BaseException):
    """Stops a top-level statement that turns out to be the file's own demo."""


class Unfit(Exception):
    """The function is there, and cannot be called with one board."""


def parse(code: bytes, path: str) -> ast.Module:
    tree = compile(code, path, "exec", ast.PyCF_ONLY_AST, dont_inherit=True)
    assert isinstance(tree, ast.Module)
    return tree


def children(node: ast.AST) -> list[ast.AST]:
    fields = (field if isinstance(field, list) else [field] for field in vars(node).values())
    return [child for field in fields for child in field if isinstance(child, ast.AST)]


def walk(root: ast.AST) -> list[ast.AST]:
    nodes = [root]
    for node in nodes:
        nodes += children(node)
    return nodes


def global_names(code: types.CodeType) -> set[str]:
    inner = (global_names(part) for part in code.co_consts if isinstance(part, types.CodeType))
    return set(code.co_names).union(*inner)


def imported_names(node: ast.AST) -> Iterator[str]:
    """The names that a statement is sure to try to import."""
    if isinstance(node, ast.alias):
        yield node.asname or node.name.split(".")[0]
    elif not isinstance(node, (ast.FunctionDef, ast.ClassDef, ast.If)):
        for child in children(node):
            yield from imported_names(child)


def bound_names(node: ast.AST) -> Iterator[str]:
    """The global names that a top-level statement sets. `*` stands for a whole module's."""
    if isinstance(node, ast.alias):
        yield from imported_names(node)
    elif isinstance(node, (ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef)):
        yield node.name
    elif isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store):
        yield node.id
    elif not isinstance(node, (ast.comprehension, ast.Lambda)):
        for child in children(node):
            yield from bound_names(child)


def optional_imports(tree: ast.Module) -> set[int]:
    """The lines of the imports whose failure the file catches."""
    tried = (part for node in walk(tree) if isinstance(node, ast.Try) for part in node.body)
    return {part.lineno for part in tried if isinstance(part, (ast.Import, ast.ImportFrom))}


def unbound_names(tree: ast.Module) -> tuple[str, ...]:
    """The names that the file uses, and that are neither built in nor set at its top level."""
    used = {node.id for node in walk(tree) if isinstance(node, ast.Name)}
    return tuple(used - set(bound_names(tree)) - vars(builtins).keys())


def lenient_builtins(nodes: list[ast.AST], missing: set[str]) -> dict[str, Any]:
    """The usual built-ins, and whatever LeetCode supplies of the `missing` names."""
    names = dict(vars(builtins), xrange=range, raw_input=input, lj_Demo=Demo)
    missing = missing - names.keys()
    # `copy` and `bisect` are both a module and a function in it.
    called = {getattr(node.func, "id", "") for node in nodes if isinstance(node, ast.Call)}
    dotted = {getattr(node.value, "id", "") for node in nodes if isinstance(node, ast.Attribute)}
    names.update(
        (name, __import__(name)) for name in missing & set(STAR_MODULES) - (called - dotted)
    )
    for module in STAR_MODULES:
        if missing := missing - names.keys():
            found = __import__(module)
            offered = missing.intersection(getattr(found, "__all__", dir(found)))
            names.update((name, getattr(found, name)) for name in offered)
    return names


def may_grow(loop: ast.For) -> bool:
    """Whether a loop could add to the very list that it goes through, and so never end."""
    methods = (node.attr for node in walk(loop) if isinstance(node, ast.Attribute))
    return not isinstance(loop.iter, ast.Call) and not {"append", "extend"}.isdisjoint(methods)


def instrument(nodes: list[ast.AST], counts_loops: bool) -> None:
    """Keeps a bare `except` from catching `Demo`, and lets a search count the turns of loops."""
    for node in nodes:
        if isinstance(node, ast.Try) and node.handlers:
            demo = ast.Name("lj_Demo", ast.Load())
            node.handlers.insert(0, ast.ExceptHandler(demo, None, [ast.Raise(None, None)]))
        elif isinstance(node, ast.While) and counts_loops:
            turn = ast.Call(ast.Name("lj_turn", ast.Load()), [], [])
            node.test = ast.BoolOp(ast.And(), [turn, node.test])
        elif isinstance(node, ast.For) and counts_loops and may_grow(node):
            node.body.insert(0, ast.Expr(ast.Call(ast.Name("lj_turn", ast.Load()), [], [])))
        else:
            continue
        __import__("ast").fix_missing_locations(node)


class Package(types.ModuleType):
    """A package around the solution. Its `__init__.py` runs only if a name of its own is needed."""

    def __init__(self, name: str, folder: str) -> None:
        super().__init__(name)
        self.__path__, self.__package__ = [folder], name
        self.lj_unread = [os.path.join(folder, "__init__.py")]

    def __getattr__(self, name: str) -> Any:
        if name.startswith("__") or not self.lj_unread or not os.path.exists(self.lj_unread[0]):
            raise AttributeError(name)
        with open(self.lj_unread.pop(), "rb") as file:
            exec(compile(file.read(), file.name, "exec"), vars(self))
        return getattr(self, name)


def make_module(path: str, package: str) -> dict[str, Any]:
    """The namespace for the file, inside packages that let its relative imports work."""
    folder = os.path.dirname(path)
    sys.path.insert(0, folder)
    name = package = package or "lj_package"
    while name:
        sys.modules[name] = Package(name, folder)
        name, folder = name.rpartition(".")[0], os.path.dirname(folder)
    module = sys.modules["solution"] = types.ModuleType("solution")
    vars(module).update(__file__=path, __package__=package)
    return vars(module)


def load(
    tree: ast.Module, path: str, entry: str, package: str, supplied: dict[str, Any]
) -> tuple[dict[str, Any], Unset, str]:
    """Runs the file. Returns its names, those that it failed to set, and a warning or ''.

    A top-level statement is the file's own demo if it calls the function or `main`, waits,
    or exits. It is stopped there, and the next one runs.
    """

    def stop_demo(frame: types.FrameType, event: str, called: object) -> None:
        code = frame.f_code
        is_own = event == "call" and code.co_filename == path and code.co_flags & FUNCTION
        waits = event == "c_call" and getattr(called, "__name__", "") in WAITS
        if waits or (is_own and code.co_name in (entry, "main")):
            raise Demo

    nodes = walk(tree)
    used = {node.id for node in nodes if isinstance(node, ast.Name)}
    instrument(nodes, "lj_at" in used)
    # Annotations stay unevaluated, so a type that was never imported does no harm.
    flags = __future__.annotations.compiler_flag | AWAIT_ALLOWED
    codes = [compile(ast.Module([part], []), path, "exec", flags, True) for part in tree.body]
    # A name that the file imports is never ours to supply, even if its import fails.
    own = {*imported_names(tree), *(getattr(part, "name", "") for part in tree.body), *supplied}
    missing = used & set().union(*map(global_names, codes)) - own
    names = make_module(path, package)
    # The switches of a search can be in any of the files.
    vars(builtins).update(supplied)
    names["__builtins__"] = lenient_builtins(nodes, missing)
    warning, has_stopped = "", False
    unset: Unset = {}
    for statement, code in zip(tree.body, codes):
        cause = None
        # Watching calls would slow an import down, and a definition makes none of note.
        if not isinstance(statement, (ast.Import, ast.ImportFrom, ast.FunctionDef)):
            sys.setprofile(stop_demo)
        try:
            if code.co_flags & COROUTINE:
                __import__("asyncio").run(eval(code, names))
            else:
                exec(code, names)
        except (Demo, SystemExit):
            has_stopped = True
        except MemoryError:
            raise
        except BaseException as error:  # noqa: BLE001
            cause = error
            # After a demo, a missing name is one that the demo would have set.
            if not warning and not (has_stopped and isinstance(error, NameError)):
                line, frames = statement.lineno, error.__traceback__
                while frames:
                    if frames.tb_frame.f_code.co_filename == path:
                        line = frames.tb_lineno
                    frames = frames.tb_next
                place = f"{path}:{line}"
                warning = f"passed over the statement at {place}, which raised {summary(error)}"
        sys.setprofile(None)
        # A file that catches a failed import may set the name to None.
        lost = {name for name in imported_names(statement) if names.get(name) is None}
        for name in lost:
            names["__builtins__"].pop(name, None)
        for name in set(bound_names(statement)) - names.keys() if cause else lost - {"*"}:
            unset[name] = statement, cause
    return names, unset, warning


def unset_name(error: BaseException | None, unset: Unset) -> str:
    """The key in `unset` that accounts for a NameError, or ''."""
    if type(error) is not NameError or "'" not in str(error):
        return ""
    return next((name for name in (str(error).split("'")[1], "*") if name in unset), "")


def namesakes(tree: ast.Module, name: str, line: int) -> set[int]:
    """The first lines, decorators included, of the other functions that have this name."""
    functions = (node for node in walk(tree) if isinstance(node, ast.FunctionDef))
    others = (node for node in functions if node.name == name and node.lineno != line)
    return {min([node.lineno] + [line.lineno for line in node.decorator_list]) for node in others}


def signature(function: Any) -> tuple[tuple[str, ...], int, int]:
    """Its parameters, how many of them a call has to give, and its first line."""
    while hasattr(function, "__wrapped__"):
        function = function.__wrapped__
    if not isinstance(function, types.FunctionType):
        return ("self", "*"), 0, 0
    code = function.__code__
    names = code.co_varnames[: code.co_argcount] + ("*",) * bool(code.co_flags & VARARGS)
    return names, code.co_argcount - len(function.__defaults__ or ()), code.co_firstlineno


def bind(names: dict[str, Any], entry: str) -> tuple[Solve, int]:
    """A function of the board, and its line. As on LeetCode, each call gets a new instance."""
    first, *rest = entry.split(".")
    owner, function = None, names[first]
    for name in rest:
        # After `Solution = Solution()`, the name is that of an instance.
        owner = function if isinstance(function, type) else type(function)
        function = getattr(owner, name)
    parameters, required, line = signature(function)
    has_self = parameters[:1] == ("self",) and line > 0
    if owner is None and has_self:
        methods = {
            key: value for key, value in names.items() if isinstance(value, types.FunctionType)
        }
        owner = type("Solution", (), methods)
    takes_instance = owner is not None and (
        has_self or len(parameters) != 1 or parameters == ("*",)
    )
    if required > 1 + takes_instance or len(parameters) < 1 + has_self:
        raise Unfit(f"It takes ({', '.join(parameters)}), and the judge has one board to give.")
    if owner is None or not takes_instance:
        return function, line
    if signature(owner.__init__)[1] > 1:  # type: ignore[misc]
        raise Unfit("Its class needs arguments to be made, and the judge has none to give.")
    make, method = owner, entry.split(".")[-1]
    return lambda board: getattr(make(), method)(board), line
