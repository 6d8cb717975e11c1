//! The one description of every command. The parser, help, completion, hover, the EBNF, the editors'
//! syntax files and the reference page all come from here.

mod commands;

use self::commands::{SHARED, USUAL};
use super::slot::Offer;
use super::words::{Parsed, Words};
use super::{Command, Scope, Slot};
use crate::framework::{Ability, Argument, Roster, Usage, WorldKind};
use crate::options::{Kind, Param, Setting};

#[derive(Clone, Copy)]
pub struct CommandSpec {
    pub name: &'static str,
    pub group: Group,
    pub role: Role,
    /// How it is written, for people.
    pub forms: &'static [&'static str],
    /// What follows the name, in EBNF. The tests write grammar/plyground.ebnf from it.
    #[cfg_attr(not(test), expect(dead_code))]
    pub rule: &'static str,
    pub(super) parse: for<'a> fn(Words<'a>) -> Parsed<'a, Command>,
    /// A world's command has these, in place of a `rule` and a parser.
    pub arguments: &'static [Argument],
    pub summary: &'static str,
    pub details: &'static str,
    /// The slots whose words its help lists as WHAT.
    pub lists: &'static [Slot],
    /// A whole script, which the tests run.
    pub example: &'static str,
    /// Its fields under `--json`. The tests write docs/commands.md from it.
    #[cfg_attr(not(test), expect(dead_code))]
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
    #[strum(to_string = "Added by worlds")]
    OfWorlds,
}

/// What a command does to a session, which is all that the runner, the prompt and the language server need to know.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    /// Puts another position in the session.
    Loads,
    /// Runs a script, which may do anything.
    Sources,
    /// Changes what later answers depend on.
    Changes,
    /// Leaves an answer for `expect`.
    Answers,
    /// Compares the last answer with a claim.
    Expects,
    /// Changes nothing that an answer depends on.
    Shows,
    /// Writes a file.
    Writes,
    /// Hands the session to a person.
    Interacts,
}

impl Role {
    pub fn may_load(self) -> bool {
        matches!(self, Self::Loads | Self::Sources)
    }

    /// Whether the commands after it would run in the wrong position, had it failed.
    pub fn changes_position(self) -> bool {
        matches!(
            self,
            Self::Loads | Self::Sources | Self::Changes | Self::Interacts
        )
    }

    /// Whether the language server runs it, in the dry run that its hints come from.
    pub fn is_dry_run(self) -> bool {
        matches!(
            self,
            Self::Loads | Self::Sources | Self::Changes | Self::Answers | Self::Expects
        )
    }
}

impl From<&Usage> for CommandSpec {
    fn from(usage: &Usage) -> Self {
        Self {
            name: usage.name,
            group: Group::OfWorlds,
            role: if usage.is_edit {
                Role::Changes
            } else {
                Role::Shows
            },
            forms: usage.forms,
            arguments: usage.arguments,
            summary: usage.summary,
            details: usage.details,
            example: usage.example,
            fields: usage.fields,
            ..USUAL
        }
    }
}

impl CommandSpec {
    pub fn works_in(&self, world: &WorldKind) -> bool {
        match self.group {
            Group::OfWorlds => world.command(self.name).is_some(),
            _ => self.ability.is_none_or(|needed| world.can(needed)),
        }
    }

    /// The words that its help lists, after the placeholder that stands for them in its forms.
    pub fn listed_words(&self, scope: Scope<'_>) -> (String, Vec<Offer>) {
        if let [Argument::Choice(noun), ..] = self.arguments {
            return (
                noun.to_uppercase(),
                Slot::Choice(self.name, noun).offers(scope),
            );
        }
        let mut words: Vec<Offer> = Vec::new();
        for offer in self.lists.iter().flat_map(|slot| slot.offers(scope)) {
            if words.iter().all(|other| other.word != offer.word) {
                words.push(offer);
            }
        }
        ("WHAT".to_owned(), words)
    }
}

/// The shared commands, and then those that worlds add. A name may be in both parts.
pub fn commands(scope: Scope<'_>) -> Vec<CommandSpec> {
    let mut added: Vec<CommandSpec> = Vec::new();
    for command in scope.kinds().flat_map(|kind| &kind.extensions.commands) {
        if added.iter().all(|other| other.name != command.name) {
            added.push((&command.description).into());
        }
    }
    [SHARED, &added].concat()
}

pub fn shared(name: &str) -> Option<&'static CommandSpec> {
    SHARED.iter().find(|command| command.name == name)
}

/// The command of this name: that of the scope's world, or else the shared one, or else any world's.
pub fn command(name: &str, scope: Scope<'_>) -> Option<CommandSpec> {
    let added_by = |kind: &WorldKind| Some((&kind.command(name)?.description).into());
    (scope.world.and_then(added_by))
        .or_else(|| shared(name).copied())
        .or_else(|| scope.worlds.iter().find_map(|kind| added_by(kind)))
}

/// Other spellings of keywords.
pub const ALIASES: &[(&str, &str)] = &[
    ("alpha-beta", "ab"),
    ("min-max", "mm"),
    ("minimax", "mm"),
    ("expectiminimax", "mm"),
    ("analyze", "analyse"),
    ("exit", "quit"),
    ("?", "help"),
];

pub fn canonical(keyword: &str) -> &str {
    ALIASES
        .iter()
        .find(|(alias, _)| *alias == keyword)
        .map_or(keyword, |(_, meant)| meant)
}

/// The same, unless the word is the name of a user's agent.
pub fn meant<'a>(word: &'a str, roster: &Roster) -> &'a str {
    if roster.get(word).is_some() {
        word
    } else {
        canonical(word)
    }
}

/// The same for a command's name.
pub fn canonical_command(keyword: &str) -> &str {
    if keyword == "expectiminimax" {
        "solve"
    } else {
        canonical(keyword)
    }
}

/// One of a command's own words, and what it means.
#[derive(Debug, PartialEq, Eq)]
pub struct Topic {
    pub name: &'static str,
    pub summary: &'static str,
    /// What the loaded world must be able to do.
    pub ability: Option<Ability>,
}

impl Topic {
    const fn new(name: &'static str, summary: &'static str) -> Self {
        Self {
            name,
            summary,
            ability: None,
        }
    }

    const fn needing(self, ability: Ability) -> Self {
        Self {
            ability: Some(ability),
            ..self
        }
    }
}

const ALPHA_BETA: Topic = Topic::new("ab", "alpha-beta, as deep as the `depth` setting");
const MIN_MAX: Topic = Topic::new("mm", "min-max, as deep as the `depth` setting");

pub static ALGORITHMS: &[Topic] = &[ALPHA_BETA, MIN_MAX];

pub static TRACED: &[Topic] = &[
    ALPHA_BETA,
    MIN_MAX,
    Topic::new("negamax", "alpha-beta with negated values and windows").needing(Ability::Search),
    Topic::new("pvs", "principal variation search, with its null windows").needing(Ability::Search),
    Topic::new("deepening", "iterative deepening, one depth after another")
        .needing(Ability::Search),
    Topic::new("mcts", "Monte Carlo tree search, phase by phase").needing(Ability::Search),
    Topic::new("maxn", "max^n, in a tree of payoffs").needing(Ability::OwnSearch),
];

pub static VIEWS: &[Topic] = &[
    Topic::new("board", "the position"),
    Topic::new(
        "tree",
        "the search tree, with its windows, cut-offs and pruned nodes",
    )
    .needing(Ability::Tree),
    Topic::new("moves", "the exact value of each legal action").needing(Ability::Trace),
    Topic::new(
        "line",
        "the principal variation: the best play for both sides",
    )
    .needing(Ability::Search),
    Topic::new(
        "stats",
        "how much work the last search did, and the size of the cache",
    )
    .needing(Ability::Search),
    Topic::new(
        "visited",
        "which nodes of your tree the search visited, and which it pruned",
    )
    .needing(Ability::Names),
    Topic::new(
        "features",
        "this position's features, which a formula of `set eval` can use",
    )
    .needing(Ability::Features),
    Topic::new("history", "the actions and edits so far"),
    Topic::new("settings", "every setting and its value"),
    Topic::new("agents", "the agents that you have named"),
];

pub static EXPORTS: &[Topic] = &[
    Topic::new(
        "tree",
        "the search tree as .svg, .tex, .dot or .json; an .html page that steps through it; or a .txt that `load` reads").needing(Ability::Tree),
    Topic::new("steps", "each step of the search, as a Beamer frame (.tex) or as numbered .svg files").needing(Ability::Trace),
    Topic::new("worksheet", "an exercise with the leaves and empty boxes, as .svg or .tex; or an .html page that checks the answers").needing(Ability::Worksheet),
    Topic::new("where", "the debugger's tree so far, as .svg, .tex, .dot or .json").needing(Ability::Trace),
    Topic::new("board", "the position, as .svg or as a .txt that `load` reads").needing(Ability::Board),
    Topic::new("plot", "a chart of the last `evaluate`, `match` or `train`, as .svg").needing(Ability::Agents),
    Topic::new(
        "results",
        "each game of the last `evaluate` or `match`, or each step of the last `train`, as .csv or .json",
    )
    .needing(Ability::Agents),
];

pub static EXPECTED: &[Topic] = &[
    Topic::new("action", "the last answer's action"),
    Topic::new(
        "value",
        "its value, to two decimals or as many as are written",
    ),
    Topic::new("calls", "its util calls, with the cache off"),
    Topic::new(
        "output",
        "the result in a file: a program's output, or a CS188 `.solution`",
    ),
];

pub static UNTIL: &[Topic] = &[
    Topic::new("cut", "the next cut-off"),
    Topic::new("leaf", "the next leaf"),
    Topic::new("calls", "the leaf that makes this util call"),
    Topic::new("fault", "the first fault in a recording").needing(Ability::Recording),
];
pub static AS: &[Topic] = &[Topic::new("as", "says which world the text belongs to")];
pub static PRESET: &[Topic] = &[Topic::new("preset", "sets all the conventions at once")];
pub static CACHED: &[Topic] = &[Topic::new(
    "cached",
    "shows what a transposition table would save",
)];
pub static DEPTH_WORD: &[Topic] = &[Topic::new("depth", "how many levels to show")];
pub static CLEARED: &[Topic] = &[
    Topic::new("cache", "the transposition table"),
    Topic::new(
        "session",
        "the position, the settings and all that was learned",
    ),
];
pub static HUMAN: &[Topic] = &[Topic::new("human", "you play, with the keyboard")];
pub static OFF: &[Topic] = &[Topic::new("off", "stops logging")];

pub static GAMES: Setting<u64> = Setting::large(
    "games",
    1..=1_000_000,
    "100",
    "how many games each agent plays",
);

pub static MATCH_GAMES: Setting<u64> = Setting::large(
    "games",
    1..=100_000,
    "100",
    "how many games the match has: two for each opening",
);

pub static BOARDS: Setting<Option<String>> =
    Setting::optional_word("boards", "a folder of positions to play, in turn");
pub static AND: &[Topic] = &[Topic::new("and", "one more result of the same program")];
pub static BOARD: Setting<Option<String>> =
    Setting::optional_word("board", "the board that this result is for");
pub static FURTHER: &[&Param] = &[&BOARD.param, &crate::options::standard::DEPTH.param];

pub static CLAIMS: &[&Param] = &[
    &Param::new("action", Kind::Word(&[]), "", "the other result's action"),
    &Param::new("value", Kind::Word(&[]), "", "the other result's value"),
    &Param::new(
        "calls",
        Kind::Word(&[]),
        "",
        "the other result's util calls",
    ),
];
