"""What can be seen of an agent or a game in Python, by which a run tells whether it has changed.

Only the user's own code is followed. A library's objects may hold clocks and addresses, so all that
counts of them is their type, and the numbers in them if they are arrays or models.
"""

import argparse
import copy
import dis
import enum
import functools
import hashlib
import importlib.util
import numbers
import site
import sys
import sysconfig
from collections import deque
from collections.abc import Iterator, Mapping
from collections.abc import Set as AbstractSet
from pathlib import Path, PurePath
from types import CodeType, FunctionType, MethodType, ModuleType

from pardal._native import Agent, Game

_LIBRARIES = (
    sysconfig.get_path("stdlib"),
    site.getusersitepackages(),
    *site.getsitepackages(),
    str(Path(__file__).parent),
)
_PLAIN = (str, bytes, numbers.Number, enum.Enum, PurePath, range, Agent)
# Clocks, and the making of a set, whose order is another in each process.
_VARYING = {"time", "perf_counter", "monotonic", "process_time", "now", "set", "BUILD_SET"}
# Objects within objects are parts of their own, so that a cache in one hides none of the settings.
_MOST_NESTED = 4
# A search tree or a table of millions is told by its first so many values.
_MOST_VALUES = 100_000


def duplicate(agent: object) -> object:
    """A copy that shares no memory with the agent. It raises if there can be none."""
    return copy.deepcopy(agent)


def digests(agent: object) -> tuple[dict[str, str], dict[str, str], bool]:
    """A digest of the agent's code, and one of each of its settings and of the values it reads.

    The third value says whether the same code may choose otherwise in another run.
    """
    survey = _Survey(agent)
    code = _digest(sorted(survey.code))
    # Another Python compiles the same source to other code.
    name = f"its code in Python {sys.version_info[0]}.{sys.version_info[1]}"
    return {name: code}, survey.data, survey.may_vary


class _Survey:
    def __init__(self, agent: object) -> None:
        self.code: set[str] = set()
        self.data: dict[str, str] = {}
        self.may_vary = False
        self._package = type(agent).__module__.partition(".")[0]
        # It holds each object, so that no other can get its id.
        self._seen: dict[int, object] = {}
        self._left = 0
        self._pending: deque[tuple[str, object, int]] = deque()
        self._add_attributes("self", agent, 0)
        while self._pending:
            self._add_part(*self._pending.popleft())

    def _is_own(self, module: str | None) -> bool:
        """Whether it is the user's, or of the package from which the agent comes."""
        package = (module or "").partition(".")[0]
        if package == "pardal" or package in sys.stdlib_module_names:
            return False
        file = getattr(sys.modules.get(module or ""), "__file__", None) or ""
        return package == self._package or not file.startswith(_LIBRARIES)

    def _is_new(self, value: object) -> bool:
        is_new = id(value) not in self._seen
        self._seen[id(value)] = value
        return is_new

    def _add_part(self, name: str, value: object, nesting: int) -> None:
        if nesting < _MOST_NESTED and self._is_own_object(value):
            if self._is_new(value):
                self._add_attributes(name, value, nesting + 1)
            return
        self._left = _MOST_VALUES
        is_empty = value is None or (
            isinstance(value, Mapping | AbstractSet | list | deque) and not value
        )
        try:
            items = value if isinstance(value, list | tuple) else [value]
            mark = "=" if all(isinstance(item, _PLAIN) for item in items) else ""
            self.data[f"`{name}`"] = "" if is_empty else mark + self._value(value, ())
        except Exception:  # noqa: BLE001, S110 - a user's object may raise anything
            pass

    def _is_own_object(self, value: object) -> bool:
        is_whole = isinstance(value, (*_PLAIN, type, Mapping, AbstractSet, list, tuple))
        return self._is_own(type(value).__module__) and not is_whole and not _is_model(value)

    def _add_attributes(self, name: str, value: object, nesting: int) -> None:
        self._add_class(type(value))
        for key, item in _attributes(value).items():
            self._pending.append((f"{name}.{key}", item, nesting))
        if _is_model(value):
            self._pending.append((name, value, nesting))

    def _add_class(self, kind: type) -> None:
        for base in kind.__mro__:
            if self._is_own(base.__module__) and self._is_new(base):
                for key, item in vars(base).items():
                    if functions := _functions(item):
                        for function in functions:
                            self._add_function(function)
                    elif not key.startswith("__"):
                        self._pending.append((f"{base.__name__}.{key}", item, 1))

    def _add_function(self, function: FunctionType) -> None:
        if not self._is_own(function.__module__) or not self._is_new(function):
            return
        name, code = function.__qualname__, function.__code__
        self.code.add(_digest([name, *_instructions(code)]))
        defaults = [
            *enumerate(function.__defaults__ or ()),
            *(function.__kwdefaults__ or {}).items(),
        ]
        self._pending.extend((f"{name}, default {key}", item, 1) for key, item in defaults)
        for key, cell in zip(code.co_freevars, function.__closure__ or (), strict=True):
            try:
                self._pending.append((f"{key} in {name}", cell.cell_contents, 1))
            except ValueError:
                continue
        loads = [own for part in _code_objects(code) for own in dis.get_instructions(part)]
        read = {own.argval for own in loads if own.opname in ("LOAD_GLOBAL", "LOAD_NAME")}
        words = {word for part in _code_objects(code) for word in part.co_names}
        self._add_globals("", function.__globals__, read, words)
        self.may_vary |= not _VARYING.isdisjoint({*words, *(own.opname for own in loads)})
        for own in loads:
            # A module that is imported within a function may not have been loaded yet.
            if own.opname == "IMPORT_NAME" and (source := _own_source(own.argval)):
                self.code.add(hashlib.sha256(source.read_bytes()).hexdigest())

    def _add_globals(
        self, prefix: str, space: dict[str, object], names: set[str], words: set[str]
    ) -> None:
        for key in sorted(names & space.keys()):
            value = space[key]
            if isinstance(value, argparse.Namespace):
                self._add_globals(f"{prefix}{key}.", vars(value), words, words)
            elif not isinstance(value, ModuleType):
                if not key.startswith("__"):
                    self._pending.append((prefix + key, value, 1))
            elif self._is_own(value.__name__) and f"{key}." not in prefix:
                self._add_globals(f"{prefix}{key}.", vars(value), words, words)

    def _value(self, value: object, within: tuple[int, ...]) -> str:
        self._left -= 1
        if id(value) in within or self._left < 0:
            return "…"
        parts = self._parts(value, (*within, id(value)))
        return _digest([type(value).__name__, *parts])

    def _parts(self, value: object, within: tuple[int, ...]) -> list[str]:
        def each(*items: object) -> list[str]:
            return [self._value(item, within) for item in items if self._left > 0]

        if functions := _functions(value):
            for function in functions:
                self._add_function(function)
            bound = [value.__self__] if isinstance(value, MethodType) else []
            names = [function.__qualname__ for function in functions]
            return names + each(*(item for item in bound if id(item) not in self._seen))
        if isinstance(value, type):
            self._add_class(value)
            return [value.__name__]
        if isinstance(value, Game):
            return [value.identity]
        if isinstance(value, _PLAIN):
            return [repr(value)]
        if isinstance(value, functools.partial):
            return each(value.func, value.args, value.keywords)
        if isinstance(value, Mapping):
            # Its order may come from a set, which is another in each process.
            return (
                sorted(each(*value.items())) if len(value) < self._left // 3 else [str(len(value))]
            )
        if isinstance(value, AbstractSet):
            return sorted(each(*value)) if len(value) < self._left else [str(len(value))]
        if isinstance(value, list | tuple | deque):
            return [str(len(value)), *each(*value)]
        self._add_class(type(value))
        if _is_model(value):
            return each(value.state_dict())  # type: ignore[attr-defined]
        if hasattr(value, "__array__"):
            return _array(value)
        is_own = self._is_own(type(value).__module__) or type(value).__name__.endswith("Namespace")
        return each(_attributes(value)) if is_own else []


def _digest(parts: list[str]) -> str:
    return hashlib.sha256(repr(parts).encode(errors="backslashreplace")).hexdigest()[:16]


def _own_source(module: str) -> Path | None:
    try:
        spec = importlib.util.find_spec(module)
    except (ImportError, ValueError):
        return None
    file = spec.origin if spec and spec.has_location else None
    return Path(file) if file and not file.startswith(_LIBRARIES) else None


def _is_model(value: object) -> bool:
    return callable(getattr(type(value), "state_dict", None))


def _array(value: object) -> list[str]:
    import numpy

    on_host = value.detach().cpu() if hasattr(value, "detach") else value
    array = numpy.asarray(on_host)
    content = b"" if array.dtype.hasobject else array.tobytes()
    return [str(array.shape), hashlib.sha256(content).hexdigest()]


def _attributes(value: object) -> dict[str, object]:
    slots = (slot for base in type(value).__mro__ for slot in getattr(base, "__slots__", ()))
    filled = {slot: getattr(value, slot, None) for slot in slots if not slot.startswith("__")}
    return {**filled, **getattr(value, "__dict__", {})}


def _functions(value: object) -> list[FunctionType]:
    """The functions behind a function, a method, a property or a decorator's wrapper."""
    if isinstance(value, property):
        return _functions(value.fget)
    if isinstance(value, functools.cached_property):
        return _functions(value.func)
    if isinstance(value, MethodType | staticmethod | classmethod):
        return _functions(value.__func__)
    inner = getattr(value, "__dict__", {}).get("__wrapped__") if callable(value) else None
    own = [value] if isinstance(value, FunctionType) else []
    return own + (_functions(inner) if inner else [])


def _code_objects(code: CodeType) -> Iterator[CodeType]:
    yield code
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from _code_objects(constant)


def _instructions(code: CodeType) -> Iterator[str]:
    """What the code does, with no regard to comments, docstrings, lines or files."""
    for part in _code_objects(code):
        for own in dis.get_instructions(part):
            if isinstance(own.argval, frozenset):
                yield f"{own.opname} {sorted(map(repr, own.argval))}"
            elif not isinstance(own.argval, CodeType):
                yield f"{own.opname} {own.argval!r}"
