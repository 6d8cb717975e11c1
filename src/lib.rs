//! A debugger for game-tree search.

mod control;
mod options;
mod random;
mod report;
mod search;
mod text;

pub use search::{Algorithm, Answer, Game, Player, Search};
