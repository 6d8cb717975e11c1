//! A runner, and the chasers that hunt it.

mod agents;
mod chase;
mod game;
mod generate;
mod perfect;
mod retrograde;

use super::grid::rows_of;
use super::searching::{AB, MCTS, MM, RANDOM};
use super::{Ability, Generator, Topic, WorldKind, example};
use crate::options::{Setting, keywords};

const SIDES: &[&str] = &["ab", "greedy", "mcts", "exact", "random"];

static RUNNER: Setting<String> = Setting::one_of("runner", SIDES, "ab", "the agent that plays the runner");
static CHASERS: Setting<String> = Setting::one_of("chasers", SIDES, "ab", "the agent that plays the chasers");

keywords! {
    enum Distance {
        Manhattan,
        Path,
    }
}

static DISTANCE: Setting<Distance> = Setting::choice(
    "distance",
    "manhattan",
    "a leaf is worth the distance to the nearest chaser: through walls, or round them",
);

pub static KIND: WorldKind = WorldKind {
    name: "pursuit",
    summary: "a runner and its chasers, searched or solved exactly",
    guide: "\
`r` is the runner (MAX), and the digits 1 to 9 are chasers (MIN). `x` is a wall; a space or `.` is floor.
    xxxxxxx
    xr    x
    x xxx x
    x    1x
    xxxxxxx
The runner acts first, then each chaser by rising digit. It is caught as soon as it shares a cell with one. A leaf is \
worth the distance to the nearest chaser, and a capture -1000 plus the plies to it.
`solve exact` solves the whole game, and `show map` draws how long the runner would last from each cell.",
    abilities: &[Ability::Search, Ability::Agents, Ability::Board, Ability::Tree, Ability::Why],
    recognises: |text| {
        let rows = rows_of(text).rows;
        let has = |symbol: char| rows.iter().any(|(_, row)| row.contains([symbol, symbol.to_ascii_uppercase()]));
        has('r') && !has('c')
    },
    read: chase::read,
    generator: Some(Generator { options: generate::OPTIONS, write: generate::write }),
    examples: &[
        example!("chases", "corner", "an open field, where a greedy runner corners itself"),
        example!("chases", "yard", "two chasers among obstacles"),
        example!("chases", "ring", "a loop, round which one chaser never catches up"),
    ],
    settings: &[&DISTANCE.param, &RUNNER.param, &CHASERS.param],
    conventions: &[&DISTANCE.param],
    actions: &chase::ACTIONS,
    views: &[Topic::new("map", "the plies to capture, for each cell where the runner could stand")],
    things: &["wall", "r", "1", "2", "3", "4", "5", "6", "7", "8", "9"],
    agents: &[AB, MM, MCTS, agents::GREEDY, agents::EXACT, RANDOM],
    ..WorldKind::BARE
};
