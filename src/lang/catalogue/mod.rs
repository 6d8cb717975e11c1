//! The one description of every command. The parser, help, completion, hover, the EBNF, the editors'
//! syntax files and the reference page all come from here.

mod commands;

pub use commands::COMMANDS;

use super::Command;
use super::words::{Parsed, Words};
use crate::options::{Kind, Param, Setting};
use crate::worlds::searching::{AB, MM};
use crate::worlds::{Ability, Topic};

pub struct CommandSpec {
    pub name: &'static str,
    pub group: Group,
    /// How it is written, for people.
    pub forms: &'static [&'static str],
    /// What follows the name, in EBNF.
    #[cfg_attr(not(test), expect(dead_code, reason = "the tests write grammar/plyground.ebnf from it"))]
    pub rule: &'static str,
    pub(super) parse: for<'a> fn(Words<'a>) -> Parsed<'a, Command>,
    pub summary: &'static str,
    pub details: &'static str,
    /// A whole script, which the tests run.
    pub example: &'static str,
    /// Its fields under `--json`.
    #[cfg_attr(not(test), expect(dead_code, reason = "the tests write docs/commands.md from it"))]
    pub fields: &'static str,
    pub needs_position: bool,
    /// What the loaded world must be able to do.
    pub ability: Option<Ability>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::Display, strum::VariantArray)]
pub enum Group {
    Positions,
    Searching,
    Debugging,
    Playing,
    Scripts,
}

pub fn command(name: &str) -> Option<&'static CommandSpec> {
    COMMANDS.iter().find(|command| command.name == name)
}

/// Other spellings of keywords.
pub const ALIASES: &[(&str, &str)] = &[("alpha-beta", "ab"), ("min-max", "mm"), ("minimax", "mm"), ("exit", "quit")];

pub fn canonical(keyword: &str) -> &str {
    ALIASES.iter().find(|(alias, _)| *alias == keyword).map_or(keyword, |(_, meant)| meant)
}

/// What a world must be able to do for the keyword `name` of the list `topics`.
pub fn ability_for(topics: &[Topic], name: &str) -> Option<Ability> {
    match name {
        _ if topics != VIEWS && topics != EXPORTS => None,
        "tree" => Some(Ability::Tree),
        "moves" | "line" | "stats" => Some(Ability::Search),
        "visited" => Some(Ability::Names),
        "plot" | "results" => Some(Ability::Agents),
        "board" if topics == EXPORTS => Some(Ability::Board),
        _ => None,
    }
}

pub static ALGORITHMS: &[Topic] = &[AB, MM];

pub static VIEWS: &[Topic] = &[
    Topic::new("board", "the position"),
    Topic::new("tree", "the search as a tree, with its windows, cut-offs and pruned children"),
    Topic::new("moves", "each legal action's exact value"),
    Topic::new("line", "the best line of play"),
    Topic::new("stats", "the work of the last search, and the cache's size"),
    Topic::new("visited", "the nodes of a hand-written tree that the search reached, and those that it pruned"),
    Topic::new("history", "the actions and edits so far"),
    Topic::new("settings", "every setting and its value"),
];

pub static EXPORTS: &[Topic] = &[
    Topic::new("tree", "the search tree, as .svg, .dot or .json"),
    Topic::new("board", "the position, as .svg"),
    Topic::new("plot", "the last evaluation or training, as .svg"),
    Topic::new("results", "each game of the last evaluation, or each step of the last training, as .csv or .json"),
];

pub static EXPECTED: &[Topic] = &[
    Topic::new("action", "the last answer's action"),
    Topic::new("value", "its value, to two decimals or as many as are written"),
    Topic::new("calls", "its util calls, with the cache off"),
    Topic::new("output", "all three, as a file of three lines gives them"),
];

pub static UNTIL: &[Topic] = &[Topic::new("cut", "the next cut-off"), Topic::new("leaf", "the next leaf")];
pub static AS: &[Topic] = &[Topic::new("as", "names the world, rather than have it told from the content")];
pub static PRESET: &[Topic] = &[Topic::new("preset", "sets all the conventions at once")];
pub static CACHED: &[Topic] = &[Topic::new("cached", "what transpositions would save")];
pub static DEPTH_WORD: &[Topic] = &[Topic::new("depth", "how many levels to show")];
pub static CLEARED: &[Topic] = &[
    Topic::new("cache", "the table of searched positions"),
    Topic::new("session", "the position, the settings and all that was learned"),
];
pub static HUMAN: &[Topic] = &[Topic::new("human", "you play, by the keys")];
pub static OFF: &[Topic] = &[Topic::new("off", "stops logging")];

pub static GAMES: Setting<u64> = Setting::large("games", 1..=1_000_000, "100", "how many games each agent plays");

pub static CLAIMS: &[&Param] = &[
    &Param::new("action", Kind::Word(&[]), "", "the other result's action"),
    &Param::new("value", Kind::Word(&[]), "", "the other result's value"),
    &Param::new("calls", Kind::Word(&[]), "", "the other result's util calls"),
];
