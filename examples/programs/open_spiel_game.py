"""Any game of turns from OpenSpiel (`pip install open_spiel`), by its name. Player 0 is MAX.

new game run="python3 examples/programs/open_spiel_game.py tic_tac_toe"; set depth 9; count mm
"""

import sys
from typing import Any

import pyspiel

from plyground import serve_game


class Spiel:
    name = sys.argv[1]
    initial = pyspiel.load_game(name).new_initial_state()
    max_player = 0

    def key(self, state: Any) -> object:
        # A picture tells positions apart in these games; in others only the history is sure to.
        return str(state) if self.name in ("tic_tac_toe", "connect_four") else state.history()

    def to_move(self, state: Any) -> object:
        return "chance" if state.is_chance_node() else state.current_player()

    def numbers(self, state: Any) -> dict[str, int]:
        return {state.action_to_string(number): number for number in state.legal_actions()}

    def actions(self, state: Any) -> list[str]:
        return list(self.numbers(state))

    def result(self, state: Any, action: str) -> Any:
        return state.child(self.numbers(state)[action])

    def probability(self, state: Any, action: str) -> float:
        return float(dict(state.chance_outcomes())[self.numbers(state)[action]])

    def terminal_test(self, state: Any) -> bool:
        return bool(state.is_terminal())

    def utility(self, state: Any, player: int) -> float:
        return float(state.returns()[player])


serve_game(Spiel())
