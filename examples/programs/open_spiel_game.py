"""A game from OpenSpiel (`pip install open_spiel`), by its name. Player 0 is MAX.

new game run="python3 examples/programs/open_spiel_game.py tic_tac_toe"; count mm
"""

import sys
from collections import Counter
from typing import Any, NamedTuple

import pyspiel

from plyground import serve_game


def obstacle(game: Any) -> str:
    """Why min-max would give a wrong answer for `game`; empty if it would not."""
    kind, types = game.get_type(), pyspiel.GameType
    if kind.dynamics != types.Dynamics.SEQUENTIAL:
        return "its players move simultaneously"
    if kind.information != types.Information.PERFECT_INFORMATION:
        return "it has hidden information"
    if game.num_players() > 2:
        return f"it has {game.num_players()} players"
    if game.num_players() == 2 and kind.utility not in (types.Utility.ZERO_SUM, types.Utility.CONSTANT_SUM):
        return "it is not zero-sum"
    if kind.chance_mode == types.ChanceMode.SAMPLED_STOCHASTIC:
        return "it does not list its chance events"
    return ""


class Action(NamedTuple):
    name: str
    number: int
    probability: float

    def __str__(self) -> str:
        return self.name


class Spiel:
    max_player = 0
    draw_value = 0

    def __init__(self, name: str) -> None:
        self.name = name
        self.game = pyspiel.load_game(name)
        # A picture tells positions apart in these games; in others only the history is sure to.
        self.is_pictured = self.game.get_type().short_name in ("tic_tac_toe", "connect_four")

    @property
    def initial(self) -> Any:
        if cause := obstacle(self.game):
            raise ValueError(f"min-max cannot solve {self.name}: {cause}")
        return self.game.new_initial_state()

    def key(self, state: Any) -> object:
        return str(state) if self.is_pictured else state.history()

    def to_move(self, state: Any) -> object:
        return "chance" if state.is_chance_node() else state.current_player()

    def actions(self, state: Any) -> list[Action]:
        """Actions that share a name have their numbers in it."""
        names = {number: state.action_to_string(number) for number in state.legal_actions()}
        uses = Counter(names.values())
        probabilities = dict(state.chance_outcomes()) if state.is_chance_node() else {}
        return [
            Action(name if uses[name] == 1 else f"{name} ({number})", number, probabilities.get(number, 0))
            for number, name in names.items()
        ]

    def result(self, state: Any, action: Action) -> Any:
        return state.child(action.number)

    def probability(self, state: Any, action: Action) -> float:
        return action.probability

    def terminal_test(self, state: Any) -> bool:
        return bool(state.is_terminal())

    def utility(self, state: Any, player: int) -> float:
        """Of two players, each is measured from their mean, so that a draw is worth 0 in a constant-sum game too."""
        returns = state.returns()
        return float(returns[player] - (sum(returns) / 2 if len(returns) == 2 else 0))


serve_game(Spiel(sys.argv[1]))
