"""A string for any state, which is equal for two only if all that they hold is."""

from __future__ import annotations

import copyreg
import enum
import hashlib
import types
from collections import OrderedDict
from typing import Any

LONGEST = 120
CONTAINERS = (dict, set, frozenset, list, tuple)
NAMED = (type, enum.Enum, types.FunctionType, types.BuiltinFunctionType, types.ModuleType)


def name_of(state: object) -> str:
    """The same in every run of a program, and readable where that is short."""
    try:
        text = _written(state, [])
    except RecursionError:
        raise ValueError("a state is nested too deeply; give the game a `key(state)`") from None
    return text if len(text) <= LONGEST else hashlib.blake2b(text.encode(errors="replace"), digest_size=16).hexdigest()


def _written(thing: Any, holders: list[int]) -> str:
    """`holders` are the objects that lead to this one, which it may lead back to."""
    if thing is None or type(thing) in (bool, int, float, complex, str, bytes, range):
        return repr(thing)
    if isinstance(thing, NAMED):
        return str(thing) if isinstance(thing, enum.Enum) else getattr(thing, "__qualname__", thing.__name__)
    if id(thing) in holders:
        return f"^{holders.index(id(thing))}"
    holders = [*holders, id(thing)]
    kind = type(thing).__name__
    own = _written(vars(thing), holders) if getattr(thing, "__dict__", None) and isinstance(thing, CONTAINERS) else ""
    if type(thing) not in CONTAINERS:
        own += f":{kind}"
    if isinstance(thing, dict):
        entries = [f"{_written(key, holders)}: {_written(value, holders)}" for key, value in thing.items()]
        return "{" + ", ".join(entries if isinstance(thing, OrderedDict) else sorted(entries)) + "}" + own
    if isinstance(thing, (set, frozenset)):
        return f"{kind}({', '.join(sorted(_written(item, holders) for item in thing))}){own}"
    if isinstance(thing, (list, tuple)):
        items = ", ".join(_written(item, holders) for item in thing)
        return (f"[{items}]" if isinstance(thing, list) else f"({items})") + own
    # What pickle would keep of it: attributes, slots, or the bytes of an array.
    reduce = copyreg.dispatch_table.get(type(thing))
    reduced: Any = reduce(thing) if reduce else thing.__reduce_ex__(2)
    parts = [reduced] if isinstance(reduced, str) else reduced[1:]
    return kind + _written([list(part) if hasattr(part, "__next__") else part for part in parts], holders)
