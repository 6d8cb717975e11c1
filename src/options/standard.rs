//! The settings that belong to no one world.

use super::{Kind, Param, Values};

/// The deepest search, and the deepest nesting of a hand-written tree.
pub const PLY_LIMIT: usize = 500;

pub static DEPTH: Param = Param::new(
    "depth",
    Kind::Whole(0, PLY_LIMIT as u64),
    "6",
    "how far a search looks; `set depth 3 rounds` sets the unit too",
);
pub static DEPTH_UNIT: Param = Param::new(
    "depth-unit",
    Kind::Choice(&["plies", "rounds"]),
    "plies",
    "whether depth counts single actions, or one action by every agent",
);
pub static CACHE: Param =
    Param::new("cache", Kind::SWITCH, "on", "`on` is fast; `off` searches as the textbook does, with its exact count");
pub static CACHE_SIZE: Param =
    Param::new("cache-size", Kind::Size, "1GiB", "the most memory that a table may take; it is taken as needed");
pub static THREADS: Param =
    Param::new("threads", Kind::WholeOr(1, 256, "auto"), "auto", "how many threads a long job may use");
pub static TIME_LIMIT: Param =
    Param::new("time-limit", Kind::Time, "off", "answer with the deepest depth that is finished in this time");
pub static SEED: Param = Param::new("seed", Kind::Whole(0, u64::MAX), "0", "the start of every random choice");
pub static MAX_STEPS: Param =
    Param::new("max-steps", Kind::Whole(1, 1_000_000), "2000", "the most actions that one `play` or game takes");
pub static ITERATIONS: Param =
    Param::new("iterations", Kind::Whole(1, 100_000_000), "10000", "how many playouts `mcts` makes");
pub static CUT: Param = Param::new(
    "cut",
    Kind::Choice(&["weak", "strict"]),
    "weak",
    "whether alpha-beta stops at value ≥ β and ≤ α, or only at > and <",
);
pub static CHANCE_PRUNING: Param = Param::new(
    "chance-pruning",
    Kind::Choice(&["reset", "none", "pass"]),
    "reset",
    "below a chance node: a fresh window, min-max, or its own window (a mistake)",
);
pub static ROOT_ALPHA: Param = Param::new(
    "root-alpha",
    Kind::Choice(&["carry", "reset"]),
    "carry",
    "whether the root carries alpha from one child to the next",
);
pub static ORDER: Param = Param::new(
    "order",
    Kind::Order,
    "default",
    "the order of actions, for the search and the tie-break; those left out follow",
);
pub static TIES: Param = Param::new(
    "ties",
    Kind::Choice(&["soonest", "first"]),
    "soonest",
    "among equal actions, `play`, `watch` and `evaluate` take the one that pays soonest, or the first",
);

/// Settings of every world.
pub static GENERAL: &[&Param] = &[&THREADS, &SEED, &MAX_STEPS];

/// Settings of every world that is searched.
pub static SEARCH: &[&Param] = &[
    &DEPTH,
    &DEPTH_UNIT,
    &CACHE,
    &CACHE_SIZE,
    &TIME_LIMIT,
    &ITERATIONS,
    &CUT,
    &CHANCE_PRUNING,
    &ROOT_ALPHA,
    &ORDER,
    &TIES,
];

/// The number of threads that `set threads` allows.
pub fn threads(settings: &Values) -> usize {
    match settings.number(&THREADS) {
        Some(threads) => threads as usize,
        None => std::thread::available_parallelism().map_or(1, usize::from),
    }
}
