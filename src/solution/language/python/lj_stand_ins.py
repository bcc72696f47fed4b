"""Objects that do nothing, in the place of windows, missing modules and pauses.

With them, all of an author's code can run. The judge hears if the step used one, since a wrong
answer may then be the stand-in's doing.
"""

from __future__ import annotations

import builtins
import os
import sys
import time

from lj_loader import Demo
from lj_wire import field, send

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator
    from types import FrameType
    from typing import Any

# These need a screen or a terminal, even where they are installed.
WINDOWS = ("tkinter", "turtle", "pygame", "pyglet", "matplotlib", "pylab", "seaborn", "curses")
# Top-level code that uses stand-ins this often is waiting for a window's events.
MOST_USES_ON_LOADING = 50_000


class Watch:
    """Notes the uses of stand-ins."""

    # The name of the step, until the judge has been told of a use.
    step = ""
    is_loading = True
    uses = 0
    # The names that the file uses and never defines. A `from module import *` may give them.
    unbound: tuple[str, ...] = ()

    @classmethod
    def note(cls, name: str) -> None:
        if cls.is_loading:
            cls.uses += 1
            if cls.uses % MOST_USES_ON_LOADING == 0:
                raise Demo
            return
        frame: FrameType | None = sys._getframe() if cls.step else None
        while frame and frame.f_code.co_name != cls.step:
            frame = frame.f_back
        if frame:
            cls.step = ""
            send("stand-in", field(name))


class StandIn:
    """It takes any call and has any attribute. It is false, empty and zero.

    Like a widget, it gives back the options that it was made with: `Button(text=1)["text"]`.
    """

    def __init__(self, name: str, options: dict[str, object] | None = None) -> None:
        self.lj_name = name
        self.lj_options = options or {}

    def itself(self, *_: object, **__: object) -> Any:
        Watch.note(self.lj_name)
        return self

    def __getattr__(self, name: str) -> Any:
        if name == "__all__":
            return Watch.unbound
        if name.startswith("__"):
            raise AttributeError(name)
        return self.itself()

    def __call__(self, *arguments: Any, **named: object) -> Any:
        # As a decorator, it leaves the function as it is.
        is_decorator = len(arguments) == 1 and not named and hasattr(arguments[0], "__code__")
        if is_decorator:
            return arguments[0]
        return StandIn(self.itself().lj_name, named) if named else self.itself()

    def __getitem__(self, key: object) -> Any:
        unknown = self.itself()
        return self.lj_options.get(key, unknown) if isinstance(key, str) else unknown

    def __iter__(self) -> Iterator[Any]:
        """Nothing, or as many as are unpacked, as in `figure, axes = plt.subplots()`."""
        from opcode import opname

        caller = sys._getframe(1)
        operation, count = caller.f_code.co_code[caller.f_lasti : caller.f_lasti + 2]
        return iter([self.itself()] * (count if opname[operation] == "UNPACK_SEQUENCE" else 0))

    def zero(self) -> int:
        self.itself()
        return 0

    def false(self, *_: object) -> bool:
        return bool(self.zero())

    def __float__(self) -> float:
        return float(self.zero())

    def __mro_entries__(self, _: object) -> tuple[type]:
        """As a base class, it gives its methods to the author's class."""
        members = {
            "__init__": lambda *_, **__: None,
            "__getattr__": lambda _, it: getattr(self, it),
        }
        return (type("StandIn", (), members),)

    __int__ = __index__ = __len__ = zero
    __bool__ = __lt__ = __le__ = __gt__ = __ge__ = __exit__ = false
    __setitem__ = __enter__ = __neg__ = itself
    __add__ = __sub__ = __mul__ = __truediv__ = __floordiv__ = __mod__ = __or__ = itself
    __radd__ = __rsub__ = __rmul__ = __rtruediv__ = __rfloordiv__ = __ror__ = itself


def pause(*_: object) -> int:
    if Watch.is_loading:
        raise Demo
    return 0


def install(folder: str, optional: set[int]) -> None:
    """Gives the files in `folder` stand-ins. They need no import on an `optional` line."""
    real_import = builtins.__import__

    def lenient_import(name: str, names: Any = None, *rest: Any, **named: Any) -> Any:
        package = name.split(".")[0]
        if not str((names or {}).get("__file__")).startswith(folder):
            return real_import(name, names, *rest, **named)
        if package in WINDOWS:
            return StandIn(package)
        try:
            return real_import(name, names, *rest, **named)
        except ModuleNotFoundError:
            from lj_packages import is_missing

            # NumPy holds the board itself, so nothing can stand in for it.
            if (
                package == "numpy"
                or sys._getframe(1).f_lineno in optional
                or not is_missing(package)
            ):
                raise
            return StandIn(package)

    vars(builtins).update(__import__=lenient_import, lj_stand_in=StandIn)
    vars(time)["sleep"] = pause
    vars(os)["system"] = lambda _: 0
