//! `solve exact` against a backward analysis with a queue, one state at a time.

use std::collections::VecDeque;

use crate::{at_least, milliseconds, ours, quickest, timed};

const NEVER: u8 = u8::MAX;

/// The plies to capture for two chasers on an open square of 256 cells at most, by the state's number.
fn solve_with_a_queue(side: usize) -> Vec<u8> {
    let cells = side * side;
    let steps_from = |cell: usize| {
        let ways = [
            (!cell.is_multiple_of(side), cell.wrapping_sub(1)),
            (cell % side + 1 < side, cell + 1),
            (cell >= side, cell.wrapping_sub(side)),
        ];
        ways.into_iter()
            .chain([(cell + side < cells, cell + side), (true, cell)])
            .filter(|way| way.0)
            .map(|way| way.1)
            .collect()
    };
    let steps: Vec<Vec<usize>> = (0..cells).map(steps_from).collect();
    let mut plies = vec![NEVER; 3 << 24];
    let mut queue = VecDeque::new();
    let mut escapes: Vec<u8> = (0..1 << 24)
        .map(|state: usize| steps.get(state & 0xff).map_or(0, |steps| steps.len() as u8))
        .collect();
    for (runner, other) in
        (0..cells).flat_map(|runner| (0..cells).map(move |other| (runner, other)))
    {
        for state in (0..3).flat_map(|turn| {
            [
                number(turn, [runner, runner, other]),
                number(turn, [runner, other, runner]),
            ]
        }) {
            if std::mem::replace(&mut plies[state], 0) == NEVER {
                queue.push_back(state as u32);
            }
        }
    }
    while let Some(state) = queue.pop_front().map(|state| state as usize) {
        let mover = ((state >> 24) + 2) % 3;
        let rest = state & 0xff_ffff & !(0xff << (8 * mover)) | mover << 24;
        for before in steps[state >> (8 * mover) & 0xff]
            .iter()
            .map(|cell| rest | cell << (8 * mover))
        {
            if plies[before] == NEVER {
                if mover == 0 {
                    escapes[before] -= 1;
                }
                if mover > 0 || escapes[before] == 0 {
                    plies[before] = plies[state] + 1;
                    queue.push_back(before as u32);
                }
            }
        }
    }
    plies
}

fn number(turn: usize, [runner, one, other]: [usize; 3]) -> usize {
    turn << 24 | other << 16 | one << 8 | runner
}

pub fn against_a_queue() {
    let (plies, baseline) = quickest(|| timed(|| solve_with_a_queue(16)));
    let (replies, seconds) = quickest(|| {
        ours::script(
            "new pursuit rows=16 cols=16 runner=9,4 chaser=0,1 chaser=13,15; solve exact; show map",
        )
    });
    for runner in 0..256 {
        assert_eq!(
            replies[2]["map"][runner / 16][runner % 16],
            plies[number(0, [runner, 1, 13 * 16 + 15])]
        );
    }
    println!(
        "16 x 16, one thread {}  baseline {}",
        milliseconds(seconds),
        milliseconds(baseline)
    );
    at_least("times a queue", baseline / seconds, 10.0);
    let (_, seconds) =
        ours::script("new pursuit rows=24 cols=24; set cache-size 1GiB; solve exact");
    println!(
        "24 x 24 is solved within a cache-size of 1 GiB, in {}",
        milliseconds(seconds)
    );
}

/// `wary` and `ab` at depth 6 against perfect play, from the starts on generated boards that the chasers can win.
pub fn wary_against_perfect_play() {
    for agent in ["ab", "wary"] {
        let [mut lasted, mut optimum, mut caught, mut starts] = [0.0; 4];
        let mut worst: f64 = 1.0;
        for seed in 1000..1120 {
            let walls = 0.05 * f64::from(seed % 4);
            let (replies, _) = ours::script(&format!(
                "new pursuit rows=8 cols=8 walls={walls} seed={seed}; solve exact; set max-steps 600; \
                 set chasers exact; play {agent}; reset; set chasers {agent}; play exact"
            ));
            let Some(best) = replies[1]["capture_plies"].as_f64() else {
                continue;
            };
            let plies = replies[4]["played"].as_array().unwrap().len() as f64;
            lasted += plies;
            optimum += best;
            worst = worst.min(plies / best);
            caught += f64::from(replies[7]["caught"] == true);
            starts += 1.0;
        }
        println!(
            "{agent}: {starts} starts; lasts {:.3} of the optimum, and {worst:.2} at worst; catches {:.3}",
            lasted / optimum,
            caught / starts
        );
        if agent == "wary" {
            at_least(
                "the share of the optimum that it lasts",
                lasted / optimum,
                0.95,
            );
            at_least(
                "the share of starts from which it catches",
                caught / starts,
                0.85,
            );
        }
    }
}
