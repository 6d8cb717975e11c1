//! Which actions are legal, under each of the conventions that solutions differ on.

use strum::{EnumString, IntoStaticStr, VariantArray};

use crate::options::standard::{CHANCE_PRUNING, CUT, DEPTH_UNIT, ORDER, ROOT_ALPHA};
use crate::options::{Kind, Param, Values};
use crate::search::Player;
use crate::worlds::Preset;
use crate::worlds::grid::{Direction, Grid, in_order};

/// What a collision is worth, whatever the score.
pub const COLLISION: f64 = -100.0;

static BLOCKED: Param = Param::new(
    "blocked",
    Kind::Choice(&["skip", "stay", "merge"]),
    "skip",
    "a move into a wall is no action, stays put, or (the first such only) replaces `stop`",
);
static IDLE_SUCK: Param =
    Param::new("idle-suck", Kind::Choice(&["allow", "skip"]), "allow", "whether `suck` is an action on a clean cell");
static CLEAN_ENDS: Param = Param::new("clean-ends", Kind::SWITCH, "off", "whether a board without dirt is a leaf");
static COUNT_COLLISIONS: Param =
    Param::new("count-collisions", Kind::SWITCH, "on", "whether a collision counts as a util call");

pub static SETTINGS: &[&Param] = &[&BLOCKED, &IDLE_SUCK, &CLEAN_ENDS, &COUNT_COLLISIONS];

static CONVENTIONS: &[&Param] =
    &[&DEPTH_UNIT, &CUT, &CHANCE_PRUNING, &ROOT_ALPHA, &ORDER, &BLOCKED, &IDLE_SUCK, &CLEAN_ENDS, &COUNT_COLLISIONS];

pub static PRESETS: &[Preset] = &[
    Preset { name: "handout", summary: "the default of every convention", governs: CONVENTIONS, changes: &[] },
    Preset {
        name: "published",
        summary: "the conventions of the public solution cankobanz/multi-agent-vacuum-cleaners",
        governs: CONVENTIONS,
        changes: &[(&DEPTH_UNIT, "rounds"), (&CLEAN_ENDS, "on"), (&COUNT_COLLISIONS, "off"), (&CHANCE_PRUNING, "none")],
    },
];

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "lowercase")]
pub enum Action {
    Left,
    Right,
    Down,
    Up,
    #[default]
    Stop,
    Suck,
}

impl Action {
    pub fn name(self) -> &'static str {
        self.into()
    }

    fn direction(self) -> Option<Direction> {
        Direction::ALL.get(self as usize).copied()
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, EnumString)]
#[strum(serialize_all = "lowercase")]
enum Blocked {
    #[default]
    Skip,
    Stay,
    Merge,
}

pub fn player_of(symbol: char) -> Player {
    match symbol.to_digit(10) {
        None => Player::Max,
        Some(digit) if digit % 2 == 1 => Player::Min,
        Some(_) => Player::Chance,
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Conventions {
    order: Vec<Action>,
    blocked: Blocked,
    pub idle_suck: bool,
    pub clean_ends: bool,
    pub count_collisions: bool,
}

impl Conventions {
    pub fn of(settings: &Values) -> Self {
        Self {
            order: in_order(Action::VARIANTS, Action::name, settings),
            blocked: settings.choice(&BLOCKED),
            idle_suck: settings.text(&IDLE_SUCK) == "allow",
            clean_ends: settings.is_on(&CLEAN_ENDS),
            count_collisions: settings.is_on(&COUNT_COLLISIONS),
        }
    }

    /// The legal actions of a cleaner on `cell`, in order, each with the cell that it ends on.
    pub fn actions<'a>(
        &'a self,
        grid: &Grid,
        cell: usize,
        is_dirty: bool,
    ) -> impl Iterator<Item = (Action, usize)> + use<'a> {
        let neighbours = Direction::ALL.map(|direction| grid.neighbour(cell, direction));
        let is_blocked = move |action: Action| action.direction().is_some() && neighbours[action as usize].is_none();
        let merged = self.order.iter().copied().find(|&action| self.blocked == Blocked::Merge && is_blocked(action));
        let is_legal = move |&action: &Action| match action {
            Action::Suck => is_dirty || self.idle_suck,
            Action::Stop => merged.is_none(),
            _ => !is_blocked(action) || self.blocked == Blocked::Stay || merged == Some(action),
        };
        let end = move |action: Action| neighbours.get(action as usize).copied().flatten().unwrap_or(cell);
        self.order.iter().copied().filter(is_legal).map(move |action| (action, end(action)))
    }
}
