//! Wumpus World: an explorer in a dark cave.
//!
//! The agents live in `mind`, which is never handed a [`cave::Cave`]: they know only what they perceive.

mod cave;
mod expedition;
mod files;
mod generate;
mod mind;
#[cfg(test)]
mod tests;
mod views;

use super::{Ability, Generator, Topic, WorldKind, example};
use crate::options::{Setting, keywords};

keywords! {
    enum CaveRules {
        Arcade,
        Classic,
    }
}

static CAVE: Setting<CaveRules> = Setting::choice(
    "cave",
    "arcade",
    "the rules: `classic` is Russell and Norvig's, where turning about costs 2 and a dead wumpus still smells",
);

pub static KIND: WorldKind = WorldKind {
    name: "wumpus",
    summary: "Wumpus World, with an explorer whose reasoning is exact",
    guide: "\
The explorer `A` starts facing right, and sees only percepts: a breeze next to a pit, a stench in or next to a \
wumpus's room, glitter on gold, a bump at a wall, a scream at a kill. A cave is drawn top row first, from the top left:
    ..WG
    ....
    P...
    ....
`left`, `right`, `up` and `down` turn to face that way or, when facing it already, walk. Each action costs 1, a shot \
10 more, and death 1000; each gold that is carried out by `climb` earns 1000.
`show board` shows what the explorer knows, and `why ROW,COL` how it knows. Files of Washington State's and UC \
Irvine's courses load too.",
    abilities: &[Ability::Agents, Ability::Board, Ability::Why],
    recognises: files::recognises,
    read: files::read,
    generator: Some(Generator { options: generate::OPTIONS, write: generate::write }),
    examples: &[
        example!("caves", "textbook", "the classic cave of Russell and Norvig"),
        example!("caves", "guarded", "gold behind a wumpus"),
        example!("caves", "breezy", "a breeze in both rooms next to the start"),
    ],
    settings: &[&CAVE.param],
    actions: &["left", "right", "up", "down", "forward", "turn-left", "turn-right", "grab", "shoot", "climb"],
    views: &[
        Topic::new("cave", "the cave as it truly is"),
        Topic::new("risk", "each room's probability of a pit and of a wumpus"),
    ],
    things: &["pit", "wumpus", "gold", "a"],
    agents: &[
        Topic::new("risk", "reasons as `logic` does, and then gambles or shoots when the expected score says so"),
        Topic::new("logic", "enters only rooms that are proved safe, and so never dies"),
    ],
    ..WorldKind::BARE
};
