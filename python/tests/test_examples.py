import pytest


def test_the_explorer_never_dies_and_beats_chance(session, run):
    session.run(f"new wumpus; agent mine {run('explorer.py')}")
    mine, chance = session.run("evaluate mine random games=200")["results"]
    assert mine["died"] == mine["failed"] == mine["unfinished"] == 0
    assert mine["won"] > chance["won"]


def test_the_explorer_keeps_its_memory_from_step_to_step(session, run):
    played = session.run(f"agent mine {run('explorer.py')}; load @textbook; play mine")["played"]
    session.run("reset")
    assert [session.run("solve mine; step mine")["played"][0] for _ in played] == played


def test_the_stacker_clears_lines(session, run):
    session.run(f"new tetris rows=10; agent mine {run('stacker.py')}")
    assert session.run("evaluate mine games=10")["results"][0]["mean_lines"] > 3


def test_the_cache_changes_no_answer_in_pig(session, run):
    plain = session.run(f"new game {run('pig.py')}; set depth 7; set cache off; solve mm")
    for other in [session.run("set cache on; solve ab"), session.run("set cache-size 4KiB; count ab")]:
        assert (other["action"], other["value"]) == (plain["action"], pytest.approx(plain["value"]))


def test_chess(session, run):
    pytest.importorskip("chess")
    assert session.run(f"new game {run('python_chess.py')}; set depth 3; set cache off; solve mm")["util_calls"] == 8902


def test_open_spiel(session, run):
    pytest.importorskip("pyspiel")
    session.run(f"new game {run('open_spiel_game.py', 'tic_tac_toe')}; set depth 9; set cache off")
    assert session.run("solve mm")["util_calls"] == 255168
    assert session.run('set depth 2; compare mm """x(0,0) o(0,1) = 0\nx(0,0) o(1,0) = 0"""')["got"]["path"] == [
        "x(0,0)",
        "o(1,0)",
    ]
