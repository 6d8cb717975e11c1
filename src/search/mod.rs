//! Game-tree search. Nothing here knows any world.
//!
//! [`Game`] is the rules, and [`Informed`] adds what a world knows beyond them. The searches are
//! monomorphised for each game; [`Engine`] hides the game's type from everything above.

pub mod analysis;
mod cached;
mod engine;
mod game;
mod informed;
mod job;
pub mod mcts;
mod plain;
mod polling;
pub mod replay;
mod standalone;
mod table;

pub use cached::Cache;
pub use engine::{Engine, Rooted};
pub use game::{Game, Player};
pub use informed::{Bounds, Informed, Ply, Shift, StaticBounds};
pub use job::{Algorithm, Job, Resources, Rules, Solution, TIE, Tally, Window};
pub use standalone::{Answer, Search};
