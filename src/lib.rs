//! A debugger for game-tree search.
//!
//! Most people want the `plyground` program. The library lends its engine to a game of your own:
//! implement [`Game`], and hand it to a [`Search`].

#![forbid(unsafe_code)]
#![warn(missing_docs)]

mod control;
mod front;
#[cfg(any(test, fuzzing))]
#[doc(hidden)]
pub mod fuzzing;
mod lang;
mod options;
mod random;
mod render;
mod report;
mod search;
mod session;
#[cfg(test)]
mod testing;
mod text;
mod worlds;

#[doc(hidden)]
pub use front::main;
pub use options::{Setting, Values};
pub use search::{Algorithm, Answer, Game, Player, Search};
