//! The ways of choosing a placement. Each takes a legal placement whenever there is one.

mod controllers;
mod explaining;
mod lookahead;
mod sampling;
mod screening;
mod shadows;

pub use controllers::{BCTS, DELLACHERIE, DT10, DT20};
pub use lookahead::best_single;
pub use sampling::Sampler;
pub use shadows::Shadows;

use std::sync::Arc;

use self::controllers::Controller;
use super::features::Weights;
use super::game::Tetris;
use super::well::Placement;
use crate::control::{Control, Stop};

pub enum Policy {
    /// The best placement of the current piece.
    Single(Weights),
    /// The best of the current piece and the preview together.
    Pair(Weights),
    Local {
        restarts: usize,
    },
    Rules(Arc<Shadows>),
    Sampler(Sampler),
    Controller(&'static Controller),
}

impl Policy {
    /// `None` when the game is over.
    pub fn place(&self, game: &Tetris, control: &Control) -> Result<Option<Placement>, Stop> {
        Ok(match self {
            Self::Single(weights) => {
                best_single(&game.well, game.piece(), weights).map(|(placement, _)| placement)
            }
            Self::Pair(weights) => lookahead::best_pair(game, weights).map(|pair| pair.first),
            Self::Local { restarts } => lookahead::ascend(game, *restarts).map(|pair| pair.first),
            Self::Rules(shadows) => match shadows.fire(game) {
                Some((placement, _)) => Some(placement),
                None => Self::Single(Weights::BASIC).place(game, control)?,
            },
            Self::Sampler(sampler) => sampler
                .choose(game, control)?
                .map(|(placement, _)| placement),
            Self::Controller(controller) => controller.choose(&game.well, game.piece()),
        })
    }

    /// Plays until the game is over or has `most_pieces`, .
    pub fn play(&self, game: &mut Tetris, most_pieces: u64, control: &Control) -> Result<(), Stop> {
        if let Self::Controller(controller) = self {
            screening::play(controller, game, most_pieces, control)?;
        }
        while game.pieces < most_pieces {
            control.check()?;
            let Some(placement) = self.place(game, control)? else {
                break;
            };
            game.place(placement);
        }
        Ok(())
    }
}
