"""Adapts aima-python's `Game` and `StochasticGame`, and the 4th edition's `Game`, to one interface."""

from __future__ import annotations

import contextlib
import itertools
import math
import random
import time
from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple, Protocol

from ._states import name_of

CHANCE = "chance"
# How many random games, and how many plies in all, show what a draw is worth.
PROBES, PROBED_PLIES = 40, 1500
# A slow game must still start within the `reply-limit`.
PROBE_SECONDS = 1.0


class Game(Protocol):
    """The interface of aima-python's `Game`. docs/programs.md lists the other members that plyground uses."""

    @property
    def initial(self) -> Any: ...

    def actions(self, state: Any, /) -> Iterable[Any]: ...

    def result(self, state: Any, action: Any, /) -> Any: ...

    def utility(self, state: Any, player: Any, /) -> float: ...


class Position(NamedTuple):
    state: Any
    is_over: bool
    is_rolling: bool = False
    """In a `StochasticGame`, whether the chance event before the next move is still to come."""


class Move(NamedTuple):
    action: object
    position: Position
    probability: float | None = None


class Rules:
    def __init__(self, game: Game) -> None:
        self.game: Any = game
        self.is_stochastic = hasattr(game, "chances") and hasattr(game, "outcome")
        self.has_evaluation = hasattr(game, "evaluate")
        self.terminal_test = terminal_test_of(game)
        initial = game.initial
        is_over = bool(self.terminal_test(initial))
        self.start = Position(initial, is_over, self.is_stochastic and not is_over and self.rolls_first(initial))
        self.max_player = self.game.max_player if hasattr(self.game, "max_player") else self.to_move(initial)
        if is_chance(self.max_player):
            raise ValueError("chance moves first, so the game must say who is MAX, as `max_player`")

    def rolls_first(self, initial: Any) -> bool:
        """Whether the game starts at a chance node.

        Both forms are in use: aima's `play_game` rolls before the first move, but `expect_minmax` starts after a roll.
        """
        if hasattr(self.game, "rolls_first"):
            return bool(self.game.rolls_first)
        if getattr(initial, "chance", ...) is None:
            outcomes = {self.name_of(self.game.outcome(initial, chance)) for chance in self.game.chances(initial)}
            return len(outcomes) > 1
        try:
            return not [self.game.result(initial, action) for action in self.game.actions(initial)]
        except Exception:
            # Assume that moving needs a roll first. An exception with another cause will recur after the roll.
            return True

    def name_of(self, state: Any) -> str:
        return name_of(self.game.key(state) if hasattr(self.game, "key") else state)

    def name(self, position: Position) -> str:
        return ("before the roll: " if position.is_rolling else "") + self.name_of(position.state)

    def to_move(self, state: Any) -> object:
        if hasattr(self.game, "to_move"):
            return self.game.to_move(state)
        if hasattr(state, "to_move"):
            return state.to_move
        raise TypeError("the game must say who is to move, by `to_move(state)` or by `state.to_move`")

    def mover(self, position: Position) -> object:
        return CHANCE if position.is_rolling else self.to_move(position.state)

    def moves(self, position: Position) -> Iterator[Move]:
        game, state = self.game, position.state
        if position.is_rolling:
            for chance in in_order(game.chances(state)):
                yield Move(chance, self.position(game.outcome(state, chance)), float(game.probability(chance)))
            return
        has_probabilities = hasattr(game, "probability") and is_chance(self.to_move(state))
        for action in in_order(game.actions(state)):
            after = self.position(game.result(state, action), rolls=self.is_stochastic)
            yield Move(action, after, float(game.probability(state, action)) if has_probabilities else None)

    def position(self, state: Any, *, rolls: bool = False) -> Position:
        is_over = bool(self.terminal_test(state))
        return Position(state, is_over, rolls and not is_over)

    def value(self, position: Position) -> float:
        """The position's value for MAX, as a leaf of the search."""
        if position.is_over:
            return float(self.game.utility(position.state, self.max_player))
        if self.has_evaluation:
            return float(self.game.evaluate(position.state))
        try:
            return float(self.game.utility(position.state, self.max_player) or 0)
        except Exception as error:
            raise ValueError(
                f"`utility` raised {error!r} where `depth` ends the search of an unfinished game; "
                "give the game an `evaluate(state)`, or `set depth auto` to search to the end"
            ) from error

    def draw(self) -> float | None:
        """What a draw is worth, as far as a few random games show; `None` if they leave that in doubt.

        It is half of the two players' utilities where their sum is constant, so 0.5 if a win is 1 and a loss 0.
        """
        if hasattr(self.game, "draw_value"):
            return float(self.game.draw_value)
        ends: list[tuple[float, float]] = []
        deadline = time.monotonic() + PROBE_SECONDS
        # A fault in the game is reported where a search meets it.
        with contextlib.suppress(Exception):
            for end in itertools.islice(self.random_ends(deadline), PROBES):
                if min(end) < 0:
                    return 0
                ends.append(end)
        if any(one != other for one, other in ends):
            total = sum(ends[0])
            return total / 2 if math.isfinite(total) and all(math.isclose(sum(end), total) for end in ends) else None
        # `utility` ignores its player. If it varies and is never below 0, then 0 may be a loss or a draw.
        values = sorted({value for value, _ in ends})
        if len(values) == 3 and values[:2] == [0, values[2] / 2]:
            return values[1]
        return None if len(values) > 1 or time.monotonic() >= deadline else 0

    def random_ends(self, deadline: float) -> Iterator[tuple[float, float]]:
        """The utilities for MAX and for its opponent at the ends of random games."""
        chooser = random.Random(0)
        opponents: list[object] = []
        position = self.start
        for _ in range(PROBED_PLIES):
            if time.monotonic() >= deadline:
                return
            mover = self.mover(position)
            if not opponents and mover != self.max_player and not is_chance(mover):
                opponents.append(mover)
            if is_chance(mover):
                position = chooser.choice(list(self.moves(position))).position
            else:
                action = chooser.choice(in_order(self.game.actions(position.state)))
                position = self.position(self.game.result(position.state, action), rolls=self.is_stochastic)
            if position.is_over:
                if opponents:
                    yield self.value(position), float(self.game.utility(position.state, opponents[0]))
                position = self.start


def terminal_test_of(game: Any) -> Any:
    """The game's `terminal_test` or `is_terminal`, whichever overrides the other. The default is: no actions left."""
    names = ("terminal_test", "is_terminal")
    owners = [getattr(game, "__dict__", {}), *map(vars, type(game).__mro__)]
    defined = [name for owner in owners for name in names if name in owner]
    for name in [*defined, *names]:
        if hasattr(game, name):
            return getattr(game, name)
    return lambda state: not list(game.actions(state))


def in_order(actions: Iterable[Any]) -> list[Any]:
    """The actions in the game's own order. A set whose order could change from run to run is sorted instead."""
    if isinstance(actions, (set, frozenset)) and not all(map(has_fixed_hash, actions)):
        return sorted(actions, key=name_of)
    return list(actions)


def has_fixed_hash(thing: object) -> bool:
    return all(map(has_fixed_hash, thing)) if isinstance(thing, tuple) else type(thing) in (bool, int, float)


def is_chance(mover: object) -> bool:
    return isinstance(mover, str) and mover.lower() == CHANCE
