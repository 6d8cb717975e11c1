//! Tetris, as a laboratory for comparing kinds of agent.

mod agents;
mod features;
mod feed;
mod files;
mod game;
mod human;
mod learning;
mod piece;
mod position;
#[cfg(test)]
mod tests;
mod well;

use super::{Ability, Generator, Topic, WorldKind, example};
use crate::options::standard::ITERATIONS;

pub static KIND: WorldKind = WorldKind {
    name: "tetris",
    summary: "Tetris, and agents that search, follow rules, sample, learn and evolve",
    guide: "\
An action is a rotation and a column, such as `r1c4`; the piece drops straight down. One piece is previewed. One to \
four lines score 40, 100, 300 and 1200, and the game ends when a piece fits nowhere. A well drawn in `#` and `.` loads too.
    new tetris rows=10; solve dfs1; show tree
    evaluate dfs1 rules bcts games=20
    train qlearn; watch qlearn
`solve AGENT` shows each feature's part in the choice, and `watch human` lets you play.",
    abilities: &[Ability::Agents, Ability::Board, Ability::Tree, Ability::Training],
    recognises: files::recognises,
    read: files::read,
    generator: Some(Generator { options: files::OPTIONS, write: files::write }),
    examples: &[example!("wells", "gap", "four rows that wait for an I"), example!("wells", "jagged", "a well with a hole to mend")],
    borrowed_settings: &[(&ITERATIONS.param, "300")],
    things: &["block"],
    agents: agents::TOPICS,
    agent_options: agents::OPTIONS,
    trainers: learning::TRAINERS,
    documents: &[
        Topic::new("weights", "what `qlearn` and `genetic` have learned"),
        Topic::new("shadows", "the knowledge base of the `rules` agent"),
    ],
    ..WorldKind::BARE
};
