"""A game, served to plyground."""

from __future__ import annotations

import contextlib
import io
import math
from collections.abc import Iterable
from typing import Any, Protocol

from ._serving import Message, serve
from ._states import name_of


class Game(Protocol):
    """Shaped as aima-python's `Game` is. docs/programs.md lists what else it may have."""

    @property
    def initial(self) -> Any: ...

    def actions(self, state: Any, /) -> Iterable[Any]: ...

    def result(self, state: Any, action: Any, /) -> Any: ...

    def terminal_test(self, state: Any, /) -> bool: ...

    def utility(self, state: Any, player: Any, /) -> float: ...

    def to_move(self, state: Any, /) -> Any: ...


class Server:
    """Answers for a game, and keeps each state that it has named."""

    def __init__(self, game: Game) -> None:
        self.game = game
        self.states: dict[str, Any] = {}
        self.ours = game.max_player if hasattr(game, "max_player") else game.to_move(game.initial)

    def answer(self, question: Message) -> Message:
        if question["ask"] == "start":
            if is_chance(self.ours):
                raise ValueError("chance moves first, so the game must say who is MAX, as `max_player`")
            name = getattr(self.game, "name", type(self.game).__name__)
            agents = getattr(self.game, "agents", 2)
            return {**self.enter(self.game.initial), "name": str(name), "agents": agents if type(agents) is int else 2}
        if question["ask"] == "moves":
            return self.moves(question["state"])
        if question["ask"] == "picture":
            return {"picture": self.picture(self.states[question["state"]])}
        raise ValueError("this program serves a game, and was started as an agent")

    def name(self, state: Any) -> str:
        return name_of(self.game.key(state) if hasattr(self.game, "key") else state)

    def enter(self, state: Any) -> Message:
        name = self.name(state)
        self.states.setdefault(name, state)
        value = self.value(state)
        if math.isnan(value):
            raise ValueError(f"the value of {name} is NaN")
        return {"state": name, "value": value if math.isfinite(value) else str(value)}

    def value(self, state: Any) -> float:
        if self.game.terminal_test(state):
            return float(self.game.utility(state, self.ours))
        if hasattr(self.game, "evaluate"):
            return float(self.game.evaluate(state))
        try:
            return float(self.game.utility(state, self.ours) or 0)
        except (LookupError, AssertionError, NotImplementedError, ValueError):
            # Many games know a utility only at their end.
            return 0.0

    def moves(self, name: str) -> Message:
        state = self.states[name]
        if self.game.terminal_test(state):
            return {"moves": []}
        mover = self.game.to_move(state)
        moves = []
        for action in list(self.game.actions(state)):
            move = {"action": action_name(action), **self.enter(self.game.result(state, action))}
            if is_chance(mover) and hasattr(self.game, "probability"):
                move["probability"] = float(self.game.probability(state, action))
            moves.append(move)
        if self.name(state) != name:
            raise ValueError(
                "`result` has changed the state that it was given; return a new one, or, if the state only "
                "caches something, give the game a `key(state)`"
            )
        player = "chance" if is_chance(mover) else "max" if mover == self.ours else "min"
        return {"player": player, "agent": "" if str(mover).lower() == player else str(mover), "moves": moves}

    def picture(self, state: Any) -> str:
        if hasattr(self.game, "picture"):
            return str(self.game.picture(state))
        if not hasattr(self.game, "display"):
            return str(state)
        with contextlib.redirect_stdout(io.StringIO()) as printed:
            self.game.display(state)
        return printed.getvalue()


def action_name(action: object) -> str:
    """An object that Python names by its address is named by what it holds."""
    name = str(action)
    if " at 0x" not in name:
        return name
    held = getattr(action, "__dict__", None)
    return name_of(tuple(held.values()) if held else action)


def is_chance(mover: object) -> bool:
    return isinstance(mover, str) and mover.lower() == "chance"


def serve_game(game: Game) -> None:
    """Answers for `game` in `new game run="..."`, until plyground has no more questions."""
    serve(Server(game).answer)
