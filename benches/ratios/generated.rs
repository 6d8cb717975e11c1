//! The cached search on generated boards, which nothing was tuned on.

use std::path::PathBuf;

use crate::board::Board;
use crate::{at_least, geometric_mean, milliseconds, ours, peer};

/// The search was tuned on the seeds 100 to 115.
const FIRST_SEED: u32 = 1000;

/// The commands that make 16 boards, from few walls and little dirt to much of both.
fn boards(opponents: &str) -> impl Iterator<Item = String> {
    (0..16).map(move |index| {
        let walls = 0.08 + 0.17 * f64::from(index % 4) / 3.0;
        let dirt = 0.2 + 0.2 * f64::from(index / 4) / 3.0;
        let seed = FIRST_SEED + index;
        format!("new vacuum rows=10 cols=14 opponents={opponents} walls={walls:.2} dirt={dirt:.2} seed={seed}")
    })
}

fn setup(board: &str, depth: u8, threads: usize) -> String {
    format!("{board}; set depth {depth}; set threads {threads}")
}

fn least(ratios: &[f64]) -> f64 {
    ratios.iter().copied().fold(f64::INFINITY, f64::min)
}

pub fn against_the_peer() {
    const DEPTH: u8 = 34;
    let duels: Vec<(String, &Board)> = boards("1")
        .map(|command| {
            let board = &*Box::leak(Box::new(Board::generated(&command)));
            (command, board)
        })
        .collect();
    let best = peer::quickest_setup(duels.iter().step_by(5).map(|duel| duel.1));
    println!("the crate's best options: {}", best.name);
    let mut ratios = Vec::new();
    for (command, board) in duels {
        let (solved, ours) = ours::solve(&setup(&command, DEPTH, 1), "ab");
        // The crate reuses deeper entries, so its value may differ from the textbook's.
        let (value, theirs) = peer::solve(board, DEPTH, &best);
        let ratio = theirs / ours;
        println!(
            "ours {}  the crate {}  {ratio:>7.0} times  values {} and {value}",
            milliseconds(ours),
            milliseconds(theirs),
            solved.value
        );
        ratios.push(ratio);
    }
    at_least(
        "times the crate, in the geometric mean",
        geometric_mean(&ratios),
        150.0,
    );
    at_least("times the crate, on the worst board", least(&ratios), 25.0);
}

/// Against the program that `PLYGROUND_BASELINE` names. The targets are for a build of commit 15b6ad8.
pub fn against_an_earlier_build() {
    let Some(earlier) = std::env::var_os("PLYGROUND_BASELINE").map(PathBuf::from) else {
        return println!("skipped: PLYGROUND_BASELINE names no program");
    };
    for (opponents, depth, target) in [
        ("1", 42, 6.0),
        ("135", 28, 3.0),
        ("12", 24, 2.0),
        ("2", 26, 2.0),
    ] {
        let mut totals = [0.0; 2];
        let mut ratios = Vec::new();
        for board in boards(opponents) {
            let setup = setup(&board, depth, 1);
            let (then, before) = ours::solve_with(&earlier, &setup, "ab");
            let (now, after) = ours::solve(&setup, "ab");
            assert!(now.agrees_with(&then), "{setup}");
            totals = [totals[0] + before, totals[1] + after];
            ratios.push(before / after);
        }
        let [before, after] = totals.map(milliseconds);
        println!(
            "earlier {before}  now {after}  geometric mean {:.2}  worst board {:.2}",
            geometric_mean(&ratios),
            least(&ratios)
        );
        at_least(
            &format!("opponents {opponents} at depth {depth}, in total time"),
            totals[0] / totals[1],
            target,
        );
    }
}

/// Two boards of each kind, each made deeper until one thread needs a second.
pub fn second_thread() {
    let mut gains = Vec::new();
    for (opponents, start) in [("1", 42), ("135", 28), ("12", 24), ("2", 26)] {
        for board in boards(opponents).skip(6).step_by(7) {
            let solve = |depth| (depth, ours::solve(&setup(&board, depth, 1), "ab"));
            let is_long = |(_, (_, seconds)): &(u8, (ours::Solved, f64))| *seconds > 1.0;
            let Some((depth, (alone, first))) = (start..80).step_by(2).map(solve).find(is_long)
            else {
                continue;
            };
            let (together, second) = ours::solve(&setup(&board, depth, 2), "ab");
            assert!(alone.agrees_with(&together), "{board}");
            println!(
                "opponents {opponents:<3} depth {depth}  one thread {}  two {}",
                milliseconds(first),
                milliseconds(second)
            );
            gains.push(first / second);
        }
    }
    println!("the least gain: {:.2}", least(&gains));
    at_least(
        "a second thread's gain, in the geometric mean",
        geometric_mean(&gains),
        1.6,
    );
}
