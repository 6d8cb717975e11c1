//! Who plays a vacuum game, and how a game is measured.

use std::sync::Arc;

use super::KIND;
use super::board::Board;
use super::rules::Action;
use crate::options::Values;
use crate::text::{Fault, counted};
use crate::worlds::playing::{Ending, play_out};
use crate::worlds::searching::{self, AB, MCTS, RANDOM};
use crate::worlds::{Agent, Choice, Context, Controls, KeyMap, Metric, Playable, Searchable, Topic};

pub const GREEDY: Topic = Topic::new("greedy", "sucks, or walks toward the nearest dirt, and minds no opponent");

/// `agent` plays `c`. The opponents stay what the board says they are: optimal, or random.
pub fn choose(board: &Board, agent: &Agent, context: &Context<'_>) -> Result<Choice, Fault> {
    choose_as(board, if board.field.turn == 0 { agent.name_in(&KIND) } else { AB.name }, context)
}

pub fn choose_as(board: &Board, agent: &str, context: &Context<'_>) -> Result<Choice, Fault> {
    if agent == GREEDY.name { Ok(greedy(board, context.settings)) } else { searching::choose(board, agent, context) }
}

fn greedy(board: &Board, settings: &Values) -> Choice {
    let here = board.field.mover().cell;
    if board.is_dirty(here) {
        return Choice::new(Action::Suck.name(), "there is dirt here");
    }
    let steps_to_dirt = |start| {
        let reached = board.field.grid.spread(start, usize::MAX).into_iter();
        reached.filter(|&(cell, _)| board.is_dirty(cell)).map(|(_, steps)| steps).next()
    };
    let options = board.moves(settings).into_iter().map(|(action, end)| (action, steps_to_dirt(end), end != here));
    match options.min_by_key(|&(_, steps, moves)| (steps, moves)) {
        Some((action, Some(steps), _)) => {
            Choice::new(action.name(), format!("the nearest dirt is {} away", counted(steps + 1, "step")))
        }
        other => Choice::new(other.map_or(Action::Stop, |option| option.0).name(), "no dirt is in reach"),
    }
}

impl Playable for Board {
    fn metrics(&self) -> &'static [Metric] {
        &[Metric::Mean("score"), Metric::Mean("steps"), Metric::Share("collided"), Metric::Count("unfinished")]
    }

    fn trial(&self, agent: &Agent, context: &Context<'_>) -> Result<Vec<i64>, Fault> {
        let mut steps = 0;
        let (end, ending) = play_out(Arc::new(self.clone()), agent, context, |_| steps += 1)?;
        let standing = end.standing(context.settings);
        let score = standing.fields["score"].as_i64().unwrap_or_default();
        let collided = standing.fields["collided"] == true;
        Ok(vec![score, steps, collided.into(), (!matches!(ending, Ending::Over(_))).into()])
    }

    fn controls(&self, _: &Values) -> Option<Box<dyn Controls>> {
        (self.field.turn == 0).then(|| Box::new(KeyMap(&[(' ', "suck"), ('.', "stop")])) as _)
    }

    fn repetition_key(&self, agent: &Agent, _: &Values) -> Option<Vec<usize>> {
        let is_random = [RANDOM.name, MCTS.name].contains(&agent.name_in(&KIND)) || self.has_chance();
        // Dirt only ever goes, so within one game its amount tells which is left.
        (!is_random).then(|| [self.field.key(), vec![self.dirt_left()]].concat())
    }
}
