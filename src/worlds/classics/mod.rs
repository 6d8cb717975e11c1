//! Three classic games. Each goes through the public door, and uses nothing that a user's game could not.
//!
//! `tests/program/own_game.rs` holds them to that, by compiling them outside the crate.

mod connect4;
mod drawing;
mod nim;
mod tictactoe;

use super::WorldKind;

pub fn worlds() -> [WorldKind; 3] {
    let worth_one = |kind| WorldKind {
        win: Some(1.0),
        ..kind
    };
    [
        worth_one(tictactoe::world().into_kind()),
        worth_one(connect4::world().into_kind()),
        nim::world().into_kind(),
    ]
}
