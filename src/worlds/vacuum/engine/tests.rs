//! The bounds, the keys and the cached search against the oracle, at every state of many small games.

use super::super::board::Board;
use super::super::rules::Conventions;
use super::arena::Arena;
use super::game::Vacuum;
use crate::random::Random;
use crate::search::oracle;
use crate::testing::{fields_in, session};

fn check(setup: &str, depth: usize) -> usize {
    println!("{setup}; set depth {depth}");
    let mut session = session();
    fields_in(&mut session, setup);
    let board: &Board = session.position().unwrap().of_world();
    let arena = Arena::around(board, Conventions::of(session.settings()), depth);
    let (game, root) = Vacuum::<u64, 4>::new(arena, board, depth);
    oracle::check(&game, &root, depth)
}

fn conventions(random: &mut Random) -> String {
    let changes = [
        "blocked stay",
        "blocked merge",
        "idle-suck skip",
        "clean-ends on",
        "order suck stop up",
    ];
    changes
        .iter()
        .filter(|_| random.happens(0.25))
        .map(|change| format!("set {change}; "))
        .collect()
}

#[test]
fn the_bounds_and_keys_hold_at_every_state() {
    let mut states = 0;
    for seed in 0..120 {
        let mut random = Random::new(seed);
        let (opponents, depth) = [
            ("1", 15),
            ("1", 16),
            ("2", 13),
            ("12", 12),
            ("13", 12),
            ("24", 10),
            ("135", 11),
            ("none", 14),
        ][seed as usize % 8];
        let size = format!("rows={} cols={}", 4 + random.below(4), 6 + random.below(5));
        let shares = format!("dirt=0.{} walls=0.{}", 1 + random.below(5), random.below(3));
        let steps = format!(
            "set max-steps {}; set depth 1; play random",
            1 + random.below(4)
        );
        let board = format!("new vacuum {size} opponents={opponents} {shares} seed={seed}");
        states += check(
            &format!("{}{board}; {steps}", conventions(&mut random)),
            depth,
        );
    }
    assert!(states > 200_000, "{states}");
}

/// In dead ends a random opponent may trap us, so collisions are mixed into values, and the score counts.
#[test]
fn partial_keys_hold_where_a_collision_is_worth_a_risk() {
    for seed in 0..24 {
        let opponents = ["2", "2", "12", "24"][seed % 4];
        let depth = if opponents == "2" { 18 } else { 13 };
        check(
            &format!(
                "new vacuum rows=5 cols=7 opponents={opponents} dirt=0.6 walls=0.3 seed={seed}"
            ),
            depth,
        );
    }
}

#[test]
fn a_large_board_keeps_its_tables() {
    let mut session = session();
    fields_in(&mut session, "new vacuum rows=256 cols=256 seed=1");
    let board: &Board = session.position().unwrap().of_world();
    let arena = Arena::around(board, Conventions::of(session.settings()), 80);
    assert!(arena.cells.len() > 4000);
    let (game, _) = Vacuum::<num_bigint::BigUint, 4>::new(arena, board, 80);
    assert!(game.tables().is_some());
}

/// Past 20 moves a tour is no longer found whole.
#[test]
fn the_bounds_hold_for_long_tours() {
    for seed in 0..12 {
        let rules = conventions(&mut Random::new(seed));
        check(
            &format!(
                "{rules}new vacuum rows=5 cols=16 opponents=none dirt=0.3 walls=0.3 seed={seed}"
            ),
            27,
        );
    }
    for (corridor, depth) in [
        (".       c        .   . .          1  .", 46),
        ("c .          .     .  .x.  .          .      2  .", 45),
    ] {
        check(&format!("load \"\"\"\n{corridor}\n\"\"\""), depth);
    }
}
