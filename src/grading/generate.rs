//! Small random cases, and sets of them that expose every cause.

use super::case::walled;
use super::{Answer, Case, Hypothesis, Space};
use crate::control::{Control, Stop};
use crate::options::conventions::DepthUnit;
use crate::random::Random;
use crate::search::Algorithm;

pub const DEEPEST: usize = 6;
/// About the most leaves of a case's whole tree, under min-max and under alpha-beta. Python visits them in a blink.
const MOST_LEAVES: [f64; 2] = [2000.0, 6000.0];
/// No generated case comes near so many nodes, under the exercise's own conventions.
pub const AMPLE_NODES: u64 = 1_000_000;

const SHAPES: [(usize, usize); 10] = [
    (1, 3),
    (1, 4),
    (1, 5),
    (4, 1),
    (2, 2),
    (2, 3),
    (2, 3),
    (3, 2),
    (2, 4),
    (3, 3),
];
const OPPONENTS: [&str; 19] = [
    "9", "67", "1246", "1", "1", "1", "2", "2", "3", "4", "12", "12", "12", "13", "23", "24", "58",
    "123", "135",
];

/// An endless stream of cases. Each board has dirt and an opponent, and none has the opponent `0`.
pub struct Cases {
    random: Random,
    counts_rounds: bool,
}

impl Cases {
    /// Each `stream` has other cases.
    pub fn new(space: &Space, seed: u64, stream: u64) -> Self {
        Self {
            random: Random::at(seed, stream),
            counts_rounds: space.right.habits.depth_unit == DepthUnit::Rounds,
        }
    }

    fn draw(&mut self) -> Option<Case> {
        let random = &mut self.random;
        let (rows, columns) = SHAPES[random.below(SHAPES.len())];
        let mut cells = [b"c.", OPPONENTS[random.below(OPPONENTS.len())].as_bytes()].concat();
        let free = (rows * columns).checked_sub(cells.len())?;
        cells.extend((0..free).map(|_| b"   ..x"[random.below(6)]));
        random.shuffle(&mut cells);
        let text = walled(
            &cells
                .chunks(columns)
                .map(<[u8]>::to_vec)
                .collect::<Vec<_>>(),
        );
        let prunes = random.happens(0.6);
        // Most causes show only in deeper trees.
        let depth = 1 + random.below(DEEPEST).max(random.below(DEEPEST));
        let case = Case::new(
            &text,
            if prunes {
                Algorithm::AlphaBeta
            } else {
                Algorithm::MinMax
            },
            depth,
        )?;

        let grid = &case.board.field.grid;
        let exits = || grid.floor().map(|cell| grid.spread(cell, 1).count() - 1);
        let actions = 2.0 + exits().sum::<usize>() as f64 / exits().count() as f64;
        let plies = depth * if self.counts_rounds { case.agents() } else { 1 };
        let is_connected = grid
            .spread(case.board.field.pieces[0].cell, usize::MAX)
            .count()
            == exits().count();
        (is_connected && actions.powi(plies as i32) <= MOST_LEAVES[usize::from(prunes)])
            .then_some(case)
    }
}

impl Iterator for Cases {
    type Item = Case;

    fn next(&mut self) -> Option<Case> {
        std::iter::repeat_with(|| self.draw()).flatten().next()
    }
}

pub fn right_answer(space: &Space, case: &Case) -> Option<Answer> {
    space
        .right
        .solve(case, AMPLE_NODES)
        .map(|solved| solved.answer)
}

/// The cases that give the marks where a teacher gives none: each cause shows in two at least. The shallowest come first.
pub fn suite(space: &Space, seed: u64) -> Vec<(Case, Answer)> {
    const SIZE: usize = 60;
    // How a program's work grows with the depth and the agents is learned from these.
    const OPENERS: [&str; 3] = [
        "xxxxx\nxc. x\nx  1x\nxxxxx\n",
        "xxxxx\nxc.2x\nx 1 x\nxxxxx\n",
        "xxxxx\nxc.2x\nx3 1x\nxxxxx\n",
    ];
    let answered =
        |case: Case| Some((right_answer(space, &case)?, case)).map(|(answer, case)| (case, answer));
    let deepest_opener = if space.right.habits.depth_unit == DepthUnit::Rounds {
        1
    } else {
        2
    };
    let openers = OPENERS.iter().flat_map(|text| {
        (1..=deepest_opener).filter_map(|depth| Case::new(text, Algorithm::MinMax, depth))
    });
    let pruned = Case::new(OPENERS[0], Algorithm::AlphaBeta, 1);
    // Few random boards have high digits, or as many opponents.
    let crowded = Case::new(
        "xxxxx\nx.6xx\nx7c9x\nxx8xx\nxxxxx\n",
        Algorithm::MinMax,
        if deepest_opener == 1 { 1 } else { 5 },
    );
    let mut suite: Vec<_> = openers
        .chain(crowded)
        .chain(pruned)
        .filter_map(answered)
        .collect();
    // The first two runs try both algorithms.
    let last = suite.len() - 1;
    suite.swap(1, last);

    let mut hidden = [space.single_causes(), space.single_causes()];
    for (case, answer) in Cases::new(space, seed, 0).take(1000).filter_map(answered) {
        let shows =
            |hidden: &Vec<Hypothesis>| hidden.iter().any(|cause| !cause.gives(&case, &answer));
        if let Some(hidden) = hidden.iter_mut().find(|hidden| shows(hidden)) {
            hidden.retain(|cause| cause.gives(&case, &answer));
            suite.push((case, answer));
        }
    }
    let missing = SIZE.saturating_sub(suite.len());
    suite.extend(
        Cases::new(space, seed, 1)
            .filter_map(answered)
            .take(missing),
    );
    suite.sort_by_key(|(case, _)| case.depth);
    suite
}

/// A test with more util calls is too large to try every cause on.
pub const MOST_CALLS: u64 = 5_000_000;

/// The causes that change no answer of those `tests` that are small enough, though they change some on other boards.
pub fn unexposed(
    space: &Space,
    tests: &[(Case, Answer)],
    control: &Control,
) -> Result<Vec<Hypothesis>, Stop> {
    let witnesses = suite(space, 0);
    let mut hidden = space.single_causes();
    hidden.retain(|cause| {
        witnesses
            .iter()
            .any(|(case, answer)| !cause.gives(case, answer))
    });
    let mut tests: Vec<_> = tests
        .iter()
        .filter(|(_, answer)| answer.util_calls <= MOST_CALLS)
        .collect();
    tests.sort_by_key(|(_, answer)| answer.util_calls);
    for (case, answer) in tests {
        control.check()?;
        hidden.retain(|cause| control.check().is_ok() && cause.gives(case, answer));
    }
    control.check().map(|()| hidden)
}

/// A few boards that, at `depths` and under both algorithms, expose every cause that can show there.
pub fn exposing_boards(
    space: &Space,
    seed: u64,
    depths: &[usize],
    control: &Control,
) -> Result<Vec<Case>, Stop> {
    const CANDIDATES: usize = 200;
    const MOST_NODES: u64 = 50_000;
    let causes = space.single_causes();
    let mut candidates = Vec::new();
    for board in Cases::new(space, seed, 2).take(CANDIDATES) {
        control.check()?;
        let tests = depths.iter().flat_map(|&depth| {
            [Algorithm::MinMax, Algorithm::AlphaBeta].map(|algorithm| board.at(algorithm, depth))
        });
        let tests: Vec<_> = tests
            .filter_map(|case| Some((space.right.solve(&case, MOST_NODES)?.answer, case)))
            .collect();
        let exposed: Vec<bool> = causes
            .iter()
            .map(|cause| {
                tests
                    .iter()
                    .any(|(answer, case)| !cause.gives(case, answer))
            })
            .collect();
        candidates.push((board, exposed));
    }
    // The greedy cover: always the board that exposes the most of what is left.
    let mut is_hidden = vec![true; causes.len()];
    let mut boards = Vec::new();
    loop {
        let gain = |exposed: &[bool]| {
            exposed
                .iter()
                .zip(&is_hidden)
                .filter(|(exposed, hidden)| **exposed && **hidden)
                .count()
        };
        let (board, exposed) = candidates
            .iter()
            .rev()
            .max_by_key(|(_, exposed)| gain(exposed))
            .expect("there are candidates");
        if gain(exposed) == 0 && !boards.is_empty() {
            return Ok(boards);
        }
        boards.push(board.clone());
        is_hidden
            .iter_mut()
            .zip(exposed)
            .for_each(|(hidden, exposed)| *hidden &= !exposed);
    }
}
