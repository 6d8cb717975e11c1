"""The shapes of game that `serve_game` takes, and what `solve` and `play` make of them."""

import functools
import random

import pytest

from plyground import Error
from plyground._games import Server

# `utility` means something only at the end.
COUNTERS = """
class Game:
    initial = (14, "A")
    def to_move(self, s): return s[1]
    def actions(self, s): return [n for n in (1, 2) if n <= s[0]]
    def result(self, s, n): return s[0] - n, "AB"[s[1] == "A"]
    def terminal_test(self, s): return s[0] == 0
    def utility(self, s, player): return -1 if s[1] == player else 1
"""

# A die of two faces is rolled before each move, and says how far the mover may go.
RACE = """
from collections import namedtuple
State = namedtuple("State", "to_move left chance")
class Race:
    initial = State("A", 5, FIRST_ROLL)
    def to_move(self, s): return s.to_move
    def actions(self, s): return range(1, min(s.chance, s.left) + 1)
    def result(self, s, n): return State("AB"[s.to_move == "A"], s.left - n, None)
    def terminal_test(self, s): return s.left == 0
    def utility(self, s, player): return -1 if s.to_move == player else 1
    def chances(self, s): return [1, 3]
    def outcome(self, s, chance): return s._replace(chance=chance)
    def probability(self, chance): return 0.25 if chance == 1 else 0.75
serve_game(Race())
"""


def start(session, run, program):
    if "serve_game" not in program:
        program += "\nserve_game(Game())"
    return session.run(f"new game {run(program)}")


def answer(reply):
    return reply["action"], reply["value"], reply["outcome"], reply["ends_in"]


def test_a_game_with_no_evaluation_is_searched_to_its_end(session, run):
    start(session, run, COUNTERS + "Game.utility = lambda self, s, p, old=Game.utility: old(self, s, p) / (not s[0])")
    for commands in ["solve", "set cache off; solve mm"]:
        assert answer(session.run(commands)) == ("2", 1, "win", 9)
    assert len(session.run("show line")["line"]) == 9
    assert session.run("show tree")["tree"]["value"] == session.run("count ab")["value"] == 1
    assert len(session.run("play")["played"]) == 9


def test_a_loss_that_is_worth_0_is_never_called_a_draw(session, run):
    start(session, run, COUNTERS.replace("return -1 if", "return 0 if").replace("14", "6"))
    solved = session.run("solve")
    assert (solved["value"], solved["outcome"]) == (0, "unknown")
    (result,) = session.run("evaluate ab games=1")["results"]
    assert (result["lost"], result["drawn"]) == (1, 0)
    start(session, run, COUNTERS.replace("return -1 if", "return 0 if"))
    assert answer(session.run("solve")) == ("2", 1, "win", 9)


@pytest.mark.parametrize(("loser", "counters"), [("player", "180"), ('"A"', "6")])
def test_nor_is_it_in_a_long_game_or_where_utility_ignores_its_player(session, run, loser, counters):
    start(session, run, COUNTERS.replace("-1 if s[1] == player", f"0 if s[1] == {loser}").replace("14", counters))
    assert session.run("solve")["outcome"] == "unknown"


def test_a_game_too_slow_for_random_games_starts_with_its_draw_in_doubt(monkeypatch):
    names = {}
    exec(COUNTERS, names)
    assert Server(names["Game"]()).start()["draw"] == 0
    monkeypatch.setattr("plyground._rules.PROBE_SECONDS", 0)
    assert Server(names["Game"]()).start()["draw"] is None


def test_an_exception_in_utility_is_an_error_where_the_value_is_needed(session, run):
    start(session, run, COUNTERS + "Game.utility = lambda self, s, player: {0: 1}[s[0]]")
    with pytest.raises(Error, match="KeyError.*evaluate"):
        session.run("set depth 2; solve")
    assert session.run("set depth 14; solve")["value"] == 1


def test_utility_values_the_leaves_once_depth_is_set(session, run):
    start(session, run, COUNTERS + "Game.utility = lambda self, s, player: -s[0]")
    assert answer(session.run("set depth 1; solve")) == ("2", -12, "unknown", None)


def test_an_evaluation_proves_no_outcome(session, run):
    start(session, run, COUNTERS + "Game.evaluate = lambda self, s: 1")
    assert answer(session.run("solve")) == ("1", 1, "unknown", None)


def test_an_endless_game_stops_at_the_work_limit(session, run):
    endless = "Game.result = lambda self, s, n: (s[0] * 2 + n, 'AB'[s[1] == 'A'])"
    start(session, run, COUNTERS + endless)
    reply = session.run("solve")
    assert reply["outcome"] == "unknown" and 6 < reply["plies"] < 100 and "set depth" in str(reply)


def test_the_fourth_edition(session, run):
    program = """
from collections import defaultdict
class Pile(defaultdict):
    def __init__(self, **held): self.__dict__.update(held)
class Game:
    initial = Pile(left=7, to_move="X")
    def actions(self, s): return {1, 2}
    def result(self, s, n): return Pile(left=s.left - n, to_move="XO"[s.to_move == "X"])
    def is_terminal(self, s): return s.left <= 0
    def utility(self, s, player): return -1 if s.to_move == player else 1
"""
    start(session, run, program)
    assert answer(session.run("solve")) == ("1", 1, "win", 5)


@pytest.mark.parametrize("first_roll", [None, 1, 3])
def test_a_stochastic_game_is_solved_with_its_chance(session, run, first_roll):
    def after(left, roll):
        return max(-before(left - n) for n in range(1, min(roll, left) + 1))

    def before(left):
        return 0.25 * after(left, 1) + 0.75 * after(left, 3) if left else -1

    start(session, run, RACE.replace("FIRST_ROLL", str(first_roll)))
    reply = session.run("solve")
    assert reply["value"] == pytest.approx(after(5, first_roll) if first_roll else before(5))
    assert (reply["action"] == "none", reply["outcome"]) == (first_roll is None, "unknown")
    assert session.run("play")["ending"] == "over"


def test_a_player_with_no_actions_in_an_unfinished_game_is_an_error(session, run):
    start(session, run, COUNTERS + "Game.actions = lambda self, s: [1] * (s[0] > 10)")
    with pytest.raises(Error, match="has no actions"):
        session.run("solve")


@pytest.mark.parametrize("seed", range(8))
def test_play_wins_a_game_with_cycles_in_the_plies_promised(session, run, seed):
    """Whoever moves to node 0 has won."""
    rng = random.Random(seed)
    edges = [[]] + [rng.sample(range(max(0, node - 3), min(12, node + 2)), 2) for node in range(1, 12)]

    @functools.cache
    def is_decided(node, plies, wins):
        if node == 0 or plies == 0:
            return node == 0 and not wins
        return (any if wins else all)(is_decided(after, plies - 1, not wins) for after in edges[node])

    ends = [("win" if plies % 2 else "loss", plies) for plies in range(25) if is_decided(7, plies, plies % 2 == 1)]
    rules = f"""
Game.initial = (7, "A")
Game.actions = lambda self, s: {edges}[s[0]]
Game.result = lambda self, s, node: (node, "AB"[s[1] == "A"])
"""
    start(session, run, COUNTERS + rules)
    solved, played = session.run("solve"), session.run("play")
    assert (solved["outcome"], solved["ends_in"]) == (ends[0] if ends else ("unknown", None))
    if ends:
        assert (played["value"], len(played["played"])) == (solved["value"], solved["ends_in"])


def test_forgotten_states_are_found_again(session, run):
    start(session, run, COUNTERS)
    assert answer(session.run('set cache-size 1KiB; step "1"; solve; undo; solve')) == ("2", 1, "win", 9)
    assert len(session.run("play")["played"]) == 9


def test_an_action_that_only_goes_round_a_cycle_is_passed_over(session, run):
    start(
        session,
        run,
        """
class Game:
    initial = "start"
    def to_move(self, s): return "chance" if s == "die" else "A"
    def actions(self, s): return ["wait", "roll"] if s == "start" else [1, 2, 3]
    def result(self, s, a): return {"wait": "start", "roll": "die", 1: "lost"}.get(a, "won")
    def terminal_test(self, s): return s in ("won", "lost")
    def utility(self, s, player): return 1 if s == "won" else -1
""",
    )
    assert session.run("solve")["action"] == "roll"
    assert session.run("show line")["line"][0]["action"] == "roll"
    assert session.run("why roll")["verdict"] == "best"


def test_the_states_kept_fit_the_cache_size():
    class Heavy:
        initial = (0, b"")

        def key(self, state):
            return state[0]

        def to_move(self, state):
            return "A"

        def actions(self, state):
            return [1]

        def result(self, state, action):
            return state[0] + 1, bytes(10_000)

        def utility(self, state, player):
            return 0

    server = Server(Heavy())
    names = [server.answer({"ask": "start"})["state"]]
    for _ in range(500):
        names.append(server.answer({"ask": "moves", "state": names[-1], "memory": 200_000})["moves"][0]["state"])
        assert len(server.memory.positions) <= 20
    assert server.answer({"ask": "moves", "state": names[1]}) == {"forgotten": True}
