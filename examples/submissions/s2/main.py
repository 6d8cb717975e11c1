"""The vacuum exercise, with a function for each kind of node."""

import math
import sys
from collections.abc import Iterator
from typing import NamedTuple

MOVES = [("left", -1j), ("right", 1j), ("down", 1), ("up", -1), ("stop", 0), ("suck", 0)]


class State(NamedTuple):
    places: dict[str, complex]
    dirt: frozenset[complex]
    score: int = 0
    ply: int = 0


class Game:
    def __init__(self, text: str, depth: int, prunes: bool) -> None:
        cells = {complex(r, c): mark for r, row in enumerate(text.splitlines()) for c, mark in enumerate(row)}
        places = {mark: cell for cell, mark in cells.items() if mark not in "x. "}
        self.floor = {cell for cell, mark in cells.items() if mark != "x"}
        self.order = sorted(places, key=lambda mark: (mark != "c", mark))
        self.start = State(places, frozenset(cell for cell, mark in cells.items() if mark == "."))
        self.depth = depth
        self.prunes = prunes
        self.calls = 0

    def children(self, state: State) -> Iterator[tuple[str, State]]:
        agent = self.order[state.ply % len(self.order)]
        for action, step in MOVES:
            cell = state.places[agent] + step
            if cell in self.floor:
                dirt = state.dirt - {cell} if action == "suck" else state.dirt
                gain = (len(state.dirt) - len(dirt)) * (1 if agent == "c" else -1)
                yield action, State({**state.places, agent: cell}, dirt, state.score + gain, state.ply + 1)

    def value(self, state: State, alpha: float, beta: float) -> float:
        has_collided = list(state.places.values()).count(state.places["c"]) > 1
        if has_collided or state.ply == self.depth:
            self.calls += 1
            return -100 if has_collided else state.score
        agent = self.order[state.ply % len(self.order)]
        if agent == "c":
            return self.maximum(state, alpha, beta)[0]
        return self.minimum(state, alpha, beta) if int(agent) % 2 else self.mean(state)

    def maximum(self, state: State, alpha: float, beta: float) -> tuple[float, str]:
        best = (-math.inf, "none")
        for action, child in self.children(state):
            value = self.value(child, max(alpha, best[0]), beta)
            if value > best[0] + 1e-9:
                best = (value, action)
            if self.prunes and best[0] >= beta - 1e-9:
                break
        return best

    def minimum(self, state: State, alpha: float, beta: float) -> float:
        least = math.inf
        for _, child in self.children(state):
            least = min(least, self.value(child, alpha, min(beta, least)))
            if self.prunes and least <= alpha + 1e-9:
                break
        return least

    def mean(self, state: State) -> float:
        return sum(self.value(child, -math.inf, math.inf) for _, child in self.children(state)) / len(MOVES)


with open(sys.argv[2]) as file:
    game = Game(file.read(), int(sys.argv[3]), sys.argv[1] == "alpha-beta")
value, action = game.maximum(game.start, -math.inf, math.inf)
print("Action:", action)
print(f"Value: {value:.2f}")
print("Util calls:", game.calls)
