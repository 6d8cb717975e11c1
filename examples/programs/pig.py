"""Pig, a game with a die: roll on, and lose the turn's points on a 1, or hold. The first to 20 wins.

new game run="python3 examples/programs/pig.py"; set depth 8; show moves
"""

from typing import NamedTuple

from plyground import serve_game


class State(NamedTuple):
    scores: tuple[int, int] = (0, 0)
    turn: int = 0
    points: int = 0
    is_rolling: bool = False


class Pig:
    initial = State()
    goal = 20

    def to_move(self, state: State) -> str:
        return "chance" if state.is_rolling else "AB"[state.turn]

    def actions(self, state: State) -> list[str]:
        return ["one", "two", "three", "four", "five", "six"] if state.is_rolling else ["roll", "hold"]

    def result(self, state: State, action: str) -> State:
        if action == "roll":
            return state._replace(is_rolling=True)
        if action not in ("one", "hold"):
            return State(state.scores, state.turn, state.points + 1 + self.actions(state).index(action))
        kept = state.points if action == "hold" else 0
        first, second = state.scores
        return State((first, second + kept) if state.turn else (first + kept, second), 1 - state.turn)

    def terminal_test(self, state: State) -> bool:
        return max(state.scores) >= self.goal

    def utility(self, state: State, player: str) -> float:
        return 100 if state.scores["AB".index(player)] >= self.goal else -100

    def evaluate(self, state: State) -> float:
        return state.scores[0] - state.scores[1] + state.points * (-0.8 if state.turn else 0.8)

    def picture(self, state: State) -> str:
        return f"A {state.scores[0]}, B {state.scores[1]}; {'AB'[state.turn]} has {state.points} at stake"


serve_game(Pig())
