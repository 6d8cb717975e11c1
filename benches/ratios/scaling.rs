//! plyground against itself: how its costs grow, and that small jobs stay small.

use crate::{at_most, milliseconds, ours, quickest};

pub fn growth() {
    for (name, depths) in [
        ("duel-maze", [24, 32, 40, 48]),
        ("pack", [20, 24, 28, 32]),
        ("drifter", [20, 24, 28, 32]),
    ] {
        for depth in depths {
            let (solved, seconds) = ours::solve(
                &format!("load @{name}; set depth {depth}; set threads 1"),
                "ab",
            );
            println!(
                "{name:<10} {depth}  {}  {:>8.2} MiB",
                milliseconds(seconds),
                solved.memory as f64 / f64::from(1 << 20)
            );
        }
    }
}

pub fn startup() {
    let board = concat!(env!("CARGO_MANIFEST_DIR"), "/examples/boards/trio.txt");
    let median = |arguments: &[&str]| {
        let mut times: Vec<f64> = (0..301).map(|_| ours::process(arguments).1).collect();
        times.sort_by(f64::total_cmp);
        times[times.len() / 2]
    };
    let version = median(&["--version"]);
    let course = median(&["min-max", board, "5"]);
    println!(
        "--version {}  min-max at depth 5 {}",
        milliseconds(version),
        milliseconds(course)
    );
    at_most(
        "the course's form, in times `--version`",
        course / version,
        2.0,
    );
}

/// The same neighbourhood twice: alone, and in the corner of a large board that repeats its dirt.
pub fn large_board() {
    let folder = tempfile::tempdir().unwrap();
    let solve = |side: usize, cache: &str| {
        let symbol = |row: usize, column: usize| match (row, column) {
            (6, 6) => 'c',
            (7, 7) => '1',
            _ if (row * 7 + column * 3).is_multiple_of(10) => '.',
            _ => ' ',
        };
        let text: String = (0..side)
            .flat_map(|row| {
                (0..side)
                    .map(move |column| symbol(row, column))
                    .chain(['\n'])
            })
            .collect();
        let path = folder.path().join("board.txt");
        std::fs::write(&path, text).unwrap();
        ours::solve(
            &format!("load {path:?}; set depth 12; set threads 1; set cache {cache}"),
            "ab",
        )
    };
    for cache in ["on", "off"] {
        let [(small, near), (large, far)] = [14, 200].map(|side| solve(side, cache));
        assert_eq!((small.action, small.value), (large.action, large.value));
        println!(
            "cache {cache:<3}  14 x 14 {}  200 x 200 {}",
            milliseconds(near),
            milliseconds(far)
        );
        at_most(
            &format!("200 x 200 in times 14 x 14, cache {cache}"),
            far / near,
            1.5,
        );
    }
}

pub fn diagnostics() {
    const TEN_LINES: &str = "load \"\"\"\nxxxxxx\nxc .1x\nxxxxxx\n\"\"\"\nset depth 4 # a comment\nsolve ab\nexpect value 1\nstep right\nshow tree\n";
    let folder = tempfile::tempdir().unwrap();
    let [empty, short, long] = [0, 100, 1000].map(|tens| {
        let path = folder.path().join("script.plyg");
        std::fs::write(&path, TEN_LINES.repeat(tens)).unwrap();
        quickest(|| ours::process(&["check", path.to_str().unwrap()])).1
    });
    println!(
        "no lines {}  1,000 lines {}  10,000 lines {}",
        milliseconds(empty),
        milliseconds(short),
        milliseconds(long)
    );
    at_most(
        "10,000 lines in times 1,000, less the start of the process",
        (long - empty) / (short - empty),
        11.0,
    );
}

pub fn wumpus_decisions() {
    let mut times: Vec<f64> = (0..41)
        .map(|seed| {
            let (replies, seconds) =
                ours::script(&format!("new wumpus size=10 seed={seed}; play risk"));
            let idle = ours::script(&format!("new wumpus size=10 seed={seed}")).1;
            (seconds - idle).max(0.0) / replies[1]["steps"].as_f64().unwrap()
        })
        .collect();
    times.sort_by(f64::total_cmp);
    println!(
        "a decision of `risk` in the slowest of 41 caves: {}",
        milliseconds(times[times.len() - 1])
    );
    at_most(
        "milliseconds for a decision in the median cave of 10 x 10",
        times[times.len() / 2] * 1e3,
        1.0,
    );
}
