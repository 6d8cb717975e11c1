//! Questions that take several searches to answer.

use std::time::Duration;

use super::job::first_best;
use super::{Engine, Job, Player, Resources, Rules, Solution, ties};
use crate::control::Stop;
use crate::options::conventions::ChancePruning;

/// `job`, without the one convention that gives wrong values.
fn sound(mut job: Job) -> Job {
    if job.rules.chance_pruning == ChancePruning::Pass {
        job.rules.chance_pruning = ChancePruning::Reset;
    }
    job
}

fn value_after(
    engine: &dyn Engine,
    action: usize,
    job: Job,
    resources: Resources<'_>,
) -> Result<f64, Stop> {
    Ok(engine
        .child(action)
        .solve(sound(job).at_depth(job.depth - 1), resources)?
        .value)
}

/// Each action's exact value; none at a leaf.
pub fn action_values(
    engine: &dyn Engine,
    job: Job,
    resources: Resources<'_>,
) -> Result<Vec<f64>, Stop> {
    let actions = if job.depth == 0 { 0 } else { engine.actions() };
    (0..actions)
        .map(|action| value_after(engine, action, job, resources))
        .collect()
}

/// The indices of the values that tie for `player`'s best; the one that wins the tie is first.
pub fn best_actions(player: Player, values: &[f64], rules: Rules) -> Vec<usize> {
    let Some(best) = first_best(player, values) else {
        return Vec::new();
    };
    rules
        .tie_order(values.len())
        .filter(|&action| ties(values[action], values[best]))
        .collect()
}

/// Among `tied` actions, the one that is best at the shallowest depth where they differ, and that depth.
pub fn soonest(
    engine: &dyn Engine,
    mut tied: Vec<usize>,
    job: Job,
    resources: Resources<'_>,
) -> Result<(usize, Option<usize>), Stop> {
    let mut decided_at = None;
    for depth in 1..job.depth {
        if tied.len() < 2 {
            break;
        }
        let value = |&action: &usize| value_after(engine, action, job.at_depth(depth), resources);
        let values = tied.iter().map(value).collect::<Result<Vec<_>, _>>()?;
        let kept = best_actions(engine.player(), &values, Rules::default());
        if kept.len() < tied.len() {
            decided_at = Some(depth);
        }
        tied = kept.into_iter().map(|index| tied[index]).collect();
    }
    Ok((tied.first().copied().unwrap_or_default(), decided_at))
}

/// One action of a line of play.
#[derive(Clone, Debug, PartialEq)]
pub struct Move {
    pub agent: String,
    pub player: Player,
    pub action: String,
    /// The value of the position after it.
    pub value: f64,
}

/// Best play from here to a leaf. A chance player takes its most typical action: the one whose value
/// is nearest to the mean.
pub fn principal_variation(
    engine: &dyn Engine,
    job: Job,
    resources: Resources<'_>,
) -> Result<Vec<Move>, Stop> {
    let mut line = Vec::new();
    let mut reached: Option<Box<dyn Engine>> = None;
    for depth in (1..=job.depth).rev() {
        let here = reached.as_deref().unwrap_or(engine);
        let job = sound(job).at_depth(depth);
        let solution = here.solve(job, resources)?;
        let step = match solution.action {
            Some(action) => Some((action, solution.value)),
            None => {
                let values = action_values(here, job, resources)?;
                let distances: Vec<f64> = values
                    .iter()
                    .map(|&value| {
                        if value == solution.value {
                            0.0
                        } else {
                            (value - solution.value).abs()
                        }
                    })
                    .collect();
                first_best(Player::Min, &distances).map(|action| (action, values[action]))
            }
        };
        let Some((action, value)) = step else { break };
        line.push(Move {
            agent: here.agent_name(),
            player: here.player(),
            action: here.action_name(action),
            value,
        });
        reached = Some(here.child(action));
    }
    Ok(line)
}

/// The deepest search that was finished in time.
pub struct Deepest {
    pub engine: Box<dyn Engine>,
    pub depth: usize,
    pub solution: Solution,
}

/// Iterative deepening: searches `step` plies deeper each time until `limit` is up.
///
/// Each depth gets its own engine from `engine_for`, so the work up to a depth is the same however deep `job` is.
pub fn iterative_deepening<E: From<Stop>>(
    engine_for: impl Fn(usize) -> Result<Box<dyn Engine>, E>,
    job: Job,
    step: usize,
    limit: Duration,
    resources: Resources<'_>,
) -> Result<Deepest, E> {
    let control = resources.control.within(limit);
    let timed = Resources {
        control: &control,
        ..resources
    };
    // The first depth is always finished, so that there is an answer.
    let depth = step.min(job.depth);
    let engine = engine_for(depth)?;
    let solution = engine.solve(job.at_depth(depth), resources)?;
    let mut deepest = Deepest {
        engine,
        depth,
        solution,
    };
    while deepest.depth < job.depth {
        let depth = job.depth.min(deepest.depth + step);
        let engine = engine_for(depth)?;
        match engine.solve(job.at_depth(depth), timed) {
            Ok(solution) => {
                deepest = Deepest {
                    engine,
                    depth,
                    solution,
                }
            }
            Err(Stop::OutOfTime) => break,
            Err(stop) => return Err(stop.into()),
        }
    }
    resources.control.check()?;
    Ok(deepest)
}
