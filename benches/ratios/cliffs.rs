//! Places where a little more input could cost a great deal more.

use crate::{at_least, at_most, milliseconds, ours, quickest};

const LARGE: &str = "new vacuum rows=256 cols=256 seed=1; set threads 1";

fn time(commands: &str) -> f64 {
    quickest(|| ours::script(commands)).1
}

pub fn all() {
    deeper_on_a_large_board();
    a_deeper_wish();
    playing_on_a_large_board();
    sourcing();
}

fn deeper_on_a_large_board() {
    let times = [40, 42, 44, 46, 48]
        .map(|depth| ours::solve(&format!("{LARGE}; set depth {depth}"), "ab").1);
    println!(
        "256 x 256 at depths 40 to 48: {}",
        times.map(milliseconds).join("")
    );
    let steepest = times
        .windows(2)
        .map(|pair| pair[1] / pair[0])
        .fold(0.0, f64::max);
    at_most("the steepest cost of a further round", steepest, 10.0);
}

fn a_deeper_wish() {
    let reached = |depth: usize| {
        let board = "new vacuum rows=64 cols=64 seed=1; set time-limit 1s";
        let (replies, _) = ours::script(&format!("{board}; set depth {depth}; solve ab"));
        replies.last().unwrap()["plies"].as_f64().unwrap()
    };
    at_least(
        "plies in a second on 64 x 64, wishing for 100 against 40",
        reached(100) / reached(40),
        1.0,
    );
}

fn playing_on_a_large_board() {
    let [greedy, ab] = ["greedy", "ab"].map(|agent| {
        let (replies, seconds) = quickest(|| ours::script(&format!("{LARGE}; play {agent}")));
        (seconds - time(LARGE)) / replies[2]["played"].as_array().unwrap().len() as f64
    });
    at_most(
        "an action of `play greedy` in times one of `play ab`, on 256 x 256",
        greedy / ab,
        1.0,
    );
}

fn sourcing() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("step.plyg"), "step stop\n").unwrap();
    let [few, many] = [2000, 8000].map(|count| {
        let path = folder.path().join("main.plyg");
        std::fs::write(
            &path,
            format!("load @duel\n{}", "source step.plyg\n".repeat(count)),
        )
        .unwrap();
        quickest(|| ours::process(&[path.to_str().unwrap()])).1
    });
    at_most("8,000 `source` commands in times 2,000", many / few, 5.0);
}
