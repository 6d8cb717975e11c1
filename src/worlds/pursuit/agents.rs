//! Who plays each side of a chase, and how a game is measured.

use std::sync::Arc;

use super::chase::Chase;
use super::{CHASERS, KIND, RUNNER, perfect};
use crate::options::Values;
use crate::options::standard::MAX_STEPS;
use crate::text::Fault;
use crate::worlds::playing::{Ending, play_out};
use crate::worlds::searching::{self, MCTS, RANDOM};
use crate::worlds::{Agent, Choice, Context, Controls, KeyMap, Metric, Playable, Topic};

pub const GREEDY: Topic = Topic::new("greedy", "looks one ply ahead: the runner gains distance, a chaser closes in");
pub const EXACT: Topic = Topic::new("exact", "perfect play, from the whole game solved backward");

/// The runner's agent and the chasers'. One that is named plays the runner.
pub fn sides(agent: &Agent, settings: &Values) -> [String; 2] {
    [agent.name.map_or_else(|| settings.get(&RUNNER), str::to_owned), settings.get(&CHASERS)]
}

pub fn choose(chase: &Chase, agent: &str, context: &Context<'_>) -> Result<Choice, Fault> {
    match agent {
        _ if agent == GREEDY.name => Ok(greedy(chase, context.settings)),
        _ if agent == EXACT.name => perfect::choose(chase, context),
        _ => searching::choose(chase, agent, context),
    }
}

fn greedy(chase: &Chase, settings: &Values) -> Choice {
    let is_runner = chase.field.turn == 0;
    let foes = if is_runner { chase.field.others() } else { &chase.field.pieces[..1] };
    let rulers: Vec<_> = foes.iter().map(|foe| chase.ruler(foe.cell, settings)).collect();
    let nearest = |(action, end)| (action, rulers.iter().map(|ruler| ruler(end)).min().unwrap_or_default());
    let options = chase.moves(settings).into_iter().map(nearest);
    let (action, distance) =
        options.min_by_key(|&(_, distance)| if is_runner { !distance } else { distance }).unwrap_or(("stop", 0));
    Choice::new(action, format!("the {} is then {distance} away", if is_runner { "nearest chaser" } else { "runner" }))
}

impl Playable for Chase {
    fn metrics(&self) -> &'static [Metric] {
        &[Metric::Mean("plies"), Metric::Share("caught")]
    }

    /// A runner that is never caught lasts `max-steps`, even if a repetition ends the game sooner.
    fn trial(&self, agent: &Agent, context: &Context<'_>) -> Result<Vec<i64>, Fault> {
        let mut plies = 0;
        Ok(match play_out(Arc::new(self.clone()), agent, context, |_| plies += 1)? {
            (_, Ending::Over(_)) => vec![plies, 1],
            _ => vec![context.settings.get(&MAX_STEPS) as i64, 0],
        })
    }

    fn configured_agent(&self, settings: &Values) -> Option<&'static str> {
        KIND.agents.iter().map(|agent| agent.name).find(|&name| name == settings.get(&RUNNER))
    }

    fn controls(&self, _: &Values) -> Option<Box<dyn Controls>> {
        (self.field.turn == 0).then(|| Box::new(KeyMap(&[(' ', "stop")])) as _)
    }

    fn repetition_key(&self, agent: &Agent, settings: &Values) -> Option<Vec<usize>> {
        let is_random = sides(agent, settings).iter().any(|side| [RANDOM.name, MCTS.name].contains(&side.as_str()));
        (!is_random).then(|| self.field.key())
    }
}
