//! The vacuum engine, side by side with the baselines.

use crate::board::Board;
use crate::straightforward::Search;
use crate::{at_least, geometric_mean, milliseconds, ours, quickest, timed};

/// On one thread, and on all; the two must agree.
fn cached(name: &str, depth: u8) -> (ours::Solved, [f64; 2]) {
    let [(alone, first), (together, second)] = ["1", "auto"].map(|threads| {
        ours::solve(
            &format!("load @{name}; set depth {depth}; set threads {threads}"),
            "ab",
        )
    });
    assert!(alone.agrees_with(&together));
    (alone, [first, second])
}

fn sum_up(ratios: &[[f64; 2]], what: &str, target: f64) {
    for (index, threads) in ["one thread", "all threads"].into_iter().enumerate() {
        at_least(
            &format!("{what}, on {threads}"),
            geometric_mean(&ratios.iter().map(|pair| pair[index]).collect::<Vec<_>>()),
            target,
        );
    }
}

fn print_row(name: &str, depth: u8, times: [f64; 2], baseline: f64, remark: &str) {
    let [alone, together] = times.map(milliseconds);
    println!(
        "{name:<10} {depth}  one thread {alone}  all {together}  baseline {}  {remark}",
        milliseconds(baseline)
    );
}

pub fn against_a_plain_cache() {
    let ratios = [("pack", 20), ("drifter", 28), ("mixed", 24)].map(|(name, depth)| {
        let (solved, times) = cached(name, depth);
        let board = Board::example(name);
        let ((action, value), seconds) = quickest(|| {
            let mut search = Search::new(&board, true);
            timed(|| search.solve::<true>(depth))
        });
        assert!(solved.action == action && (solved.value - value).abs() < 1e-9);
        print_row(name, depth, times, seconds, "");
        times.map(|ours| seconds / ours)
    });
    sum_up(&ratios, "times alpha-beta with a hash map", 40.0);
}

pub fn against_a_plain_recursion() {
    let mut ratios = Vec::new();
    let mut gains = Vec::new();
    for (name, algorithm, depth) in [
        ("duel-hall", "mm", 12),
        ("duel-hall", "ab", 18),
        ("mixed", "mm", 12),
        ("mixed", "ab", 14),
    ] {
        let board = Board::example(name);
        let (expected, seconds) = quickest(|| {
            let mut search = Search::new(&board, algorithm == "ab");
            timed(|| (search.solve::<false>(depth), search.util_calls))
        });
        let times = [1, 2].map(|threads| {
            let (solved, seconds) = ours::solve(
                &format!("load @{name}; set cache off; set depth {depth}; set threads {threads}"),
                algorithm,
            );
            assert!(
                solved.action == expected.0.0
                    && (solved.value - expected.0.1).abs() < 1e-9
                    && solved.util_calls == expected.1
            );
            seconds
        });
        print_row(
            name,
            depth,
            times,
            seconds,
            &format!(
                "({algorithm}, {:.0} million leaves a second)",
                expected.1 as f64 / times[0] / 1e6
            ),
        );
        ratios.push(seconds / times[0]);
        gains.extend((algorithm == "mm").then(|| times[0] / times[1]));
    }
    at_least(
        "times a plain recursion's leaves a second, on one thread",
        geometric_mean(&ratios),
        3.0,
    );
    at_least(
        "min-max's gain from a second thread",
        geometric_mean(&gains),
        1.7,
    );
}
