//! The worlds: rules, file formats and agents. A world knows no command syntax and no terminal.
//!
//! A new world is one folder, and one line in [`ALL`].

mod context;
mod controls;
mod evaluation;
mod grid;
mod kind;
pub mod playing;
mod position;
mod pursuit;
pub mod searching;
mod tetris;
mod trees;
mod vacuum;
mod wumpus;

pub use context::{Context, Store};
pub use controls::{Controls, Key, KeyMap};
pub use evaluation::{Metric, Results, Study, evaluate};
pub use kind::{Ability, Example, Generator, Loaded, Preset, Topic, Trainer, WorldKind};
pub use position::{
    Agent, Choice, Edit, Playable, Position, Searchable, SharedPosition, Standing, Trainable, TreeRequest,
};

use self::kind::example;
use crate::options::{Param, standard};

/// Every world, in the order in which they are asked whether a file is theirs.
pub static ALL: &[&WorldKind] = &[&trees::KIND, &wumpus::KIND, &tetris::KIND, &pursuit::KIND, &vacuum::KIND];

pub fn named(name: &str) -> Option<&'static WorldKind> {
    ALL.iter().copied().find(|kind| kind.name.eq_ignore_ascii_case(name))
}

/// The world that a text is written for. What nobody else claims is a vacuum board.
pub fn recognise(text: &str) -> &'static WorldKind {
    ALL.iter().copied().find(|kind| (kind.recognises)(text)).unwrap_or(&vacuum::KIND)
}

pub fn examples() -> impl Iterator<Item = (&'static WorldKind, &'static Example)> {
    ALL.iter().rev().flat_map(|&kind| kind.examples.iter().map(move |example| (kind, example)))
}

pub fn presets() -> impl Iterator<Item = &'static Preset> {
    ALL.iter().flat_map(|kind| kind.presets)
}

/// Every setting of every world.
pub fn settings() -> impl Iterator<Item = &'static Param> {
    let own = ALL.iter().rev().flat_map(|kind| kind.settings);
    standard::SEARCH.iter().chain(standard::GENERAL).chain(own).copied()
}

/// Whether `param` is an option of some world's agents, and not of `world`'s.
pub fn is_foreign_option(param: &'static Param, world: &WorldKind) -> bool {
    ALL.iter().flat_map(|kind| kind.agent_options).any(|own| std::ptr::eq(*own, param))
        && !world.agent_options.contains(&param)
}
