//! The agents. Each takes a legal placement whenever there is one.

mod controllers;
mod explaining;
mod lookahead;
mod sampling;
mod screening;
mod shadows;

pub use controllers::CONTROLLERS;
pub use lookahead::best_single;
pub use shadows::Shadows;

use std::sync::Arc;

use self::controllers::Controller;
use self::sampling::Sampler;
use super::KIND;
use super::features::Weights;
use super::game::Tetris;
use super::learning::Learned;
use super::well::Placement;
use crate::control::{Control, Stop};
use crate::options::standard::{CACHE_SIZE, ITERATIONS};
use crate::options::{Param, Setting, keywords};
use crate::worlds::{Agent, Context, Topic};

pub static TOPICS: &[Topic] = &[
    Topic::new("dfs2", "depth-first search of the current piece and the previewed one, by the basic score"),
    Topic::new("dfs1", "depth-first search of the current piece, by the basic score"),
    Topic::new("local", "greedy ascent: keeps only the best first placement, and looks at the preview from there"),
    Topic::new("rules", "a knowledge base of shadows: the profiles of the crest on which a rotation fits"),
    Topic::new("mcts", "Monte Carlo tree search over the two known pieces and a sampled one"),
    Topic::new("qlearn", "the weights that Q-learning has found; `train qlearn` improves them"),
    Topic::new("genetic", "`dfs2` with evolved weights; `train genetic` improves them"),
    Topic::new("dellacherie", "Dellacherie's hand-tuned controller, of six features"),
    Topic::new("bcts", "Thiery and Scherrer's controller, of eight features"),
    Topic::new("dt10", "a controller of nine features, learned on 10 rows by approximate policy iteration"),
    Topic::new("dt20", "a controller of nine features, learned on 20 rows by approximate policy iteration"),
];

static RESTARTS: Setting<usize> = Setting::whole("restarts", 0..=1000, "0", "how many random restarts `local` adds");
static SCAN: Setting<Scan> = Setting::choice("scan", "full", "whether `mcts` expands all placements, or a random half");

keywords! {
    pub enum Scan {
        Full,
        Random,
    }
}

pub static MAX_PIECES: Setting<Option<u64>> =
    Setting::optional_large("max-pieces", 1, "ends a game of `evaluate` early; else 100,000 on more than 10 rows");

pub static OPTIONS: &[&Param] = &[&RESTARTS.param, &SCAN.param, &MAX_PIECES.param];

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
    pub fn of(agent: &Agent, context: &Context<'_>) -> Self {
        let name = agent.name_in(&KIND);
        match name {
            "dfs1" => Self::Single(Weights::BASIC),
            "local" => Self::Local { restarts: agent.options.get(&RESTARTS) },
            "rules" => Self::Rules(Shadows::current(context.store)),
            "qlearn" => Self::Single(Learned::current(context.store).qlearn),
            "genetic" => Self::Pair(Learned::current(context.store).genetic),
            "mcts" => Self::Sampler(Sampler {
                iterations: context.settings.get(&ITERATIONS),
                memory: context.settings.get(&CACHE_SIZE),
                scans_all: agent.options.get(&SCAN) == Scan::Full,
            }),
            _ => CONTROLLERS
                .iter()
                .find(|controller| controller.name == name)
                .map_or(Self::Pair(Weights::BASIC), Self::Controller),
        }
    }

    /// `None` when the game is over.
    pub fn place(&self, game: &Tetris, control: &Control) -> Result<Option<Placement>, Stop> {
        Ok(match self {
            Self::Single(weights) => best_single(&game.well, game.piece(), weights).map(|(placement, _)| placement),
            Self::Pair(weights) => lookahead::best_pair(game, weights).map(|pair| pair.first),
            Self::Local { restarts } => lookahead::ascend(game, *restarts).map(|pair| pair.first),
            Self::Rules(shadows) => match shadows.fire(game) {
                Some((placement, _)) => Some(placement),
                None => Self::Single(Weights::BASIC).place(game, control)?,
            },
            Self::Sampler(sampler) => sampler.choose(game, control)?.map(|(placement, _)| placement),
            Self::Controller(controller) => controller.choose(&game.well, game.piece()),
        })
    }

    /// Plays until the game is over or has `most_pieces`, and says whether it was that cap that ended it.
    pub fn play(&self, game: &mut Tetris, most_pieces: u64, control: &Control) -> Result<bool, Stop> {
        if let Self::Controller(controller) = self {
            controller.play(game, most_pieces, control)?;
        }
        while game.pieces < most_pieces {
            control.check()?;
            let Some(placement) = self.place(game, control)? else { break };
            game.place(placement);
        }
        Ok(game.placements().next().is_some())
    }
}
