//! From the settings to a search, and the agents that every searched world shares.

use super::{Choice, Context, Searchable, Topic};
use crate::options::Values;
use crate::options::conventions::{ChancePruning, DEPTH_UNIT, DepthUnit};
use crate::options::standard::{self, CACHE, CACHE_SIZE, DEPTH, ITERATIONS, PLY_LIMIT, TIES, TIME_LIMIT, Ties};
use crate::report::{Line, Tone, two_decimals};
use crate::search::mcts::{Budget, Sampled};
use crate::search::replay::View;
use crate::search::{Algorithm, Engine, Job, Player, Resources, Rules, Solution, analysis};
use crate::text::{Fault, counted};

pub const AB: Topic = Topic::new("ab", "alpha-beta, to the `depth` setting");
pub const MM: Topic = Topic::new("mm", "min-max, to the `depth` setting");
pub const MCTS: Topic = Topic::new("mcts", "Monte Carlo tree search: `iterations` playouts to the `depth` setting");
pub const RANDOM: Topic = Topic::new("random", "any legal action, by the seed");

/// The number of plies in one unit of the `depth` setting.
pub fn plies_per_unit(world: &dyn Searchable, settings: &Values) -> usize {
    if settings.get(&DEPTH_UNIT) == DepthUnit::Rounds { world.agents() } else { 1 }
}

/// The `depth` setting, in plies.
pub fn plies(world: &dyn Searchable, settings: &Values) -> Result<usize, Fault> {
    let (depth, unit) = (settings.get(&DEPTH), plies_per_unit(world, settings));
    if depth * unit > PLY_LIMIT {
        let message =
            format!("{} are {} plies here, and the limit is {PLY_LIMIT}", counted(depth, "round"), depth * unit);
        return Err(Fault::new(message).help(format!("`set depth {}` is the deepest", PLY_LIMIT / unit)));
    }
    Ok(depth * unit)
}

/// A search that is ready to run.
pub struct Prepared<'a> {
    pub engine: Box<dyn Engine>,
    pub job: Job,
    pub resources: Resources<'a>,
    /// Plies in one unit of the `depth` setting.
    pub unit: usize,
    context: Context<'a>,
}

impl<'a> Prepared<'a> {
    pub fn new(world: &dyn Searchable, algorithm: Algorithm, context: &Context<'a>) -> Result<Self, Fault> {
        let settings = context.settings;
        let job = Job { algorithm, depth: plies(world, settings)?, rules: Rules::of(settings) };
        let resources = Resources {
            control: context.control,
            threads: standard::threads(settings),
            memory: settings.get(&CACHE_SIZE),
            cache: (settings.get(&CACHE) && world.uses_cache()).then_some(context.cache),
        };
        let (engine, unit) = (world.engine(settings, job.depth)?, plies_per_unit(world, settings));
        Ok(Self { engine, job, resources, unit, context: *context })
    }

    /// Whether the values are those of a mistaken algorithm, which only the plain search reproduces.
    pub fn is_mistaken(&self) -> bool {
        self.job.rules.chance_pruning == ChancePruning::Pass
    }

    /// Whether [`Prepared::solve`] uses the cache.
    pub fn is_cached(&self) -> bool {
        self.resources.cache.is_some() && !self.is_mistaken()
    }

    /// Whether a time limit applies. A written tree has no values at shallower depths.
    pub fn is_timed(&self) -> bool {
        self.context.settings.get(&TIME_LIMIT).is_some() && self.engine.node_name().is_none()
    }

    /// The answer, and the depth in plies that it is for; less than the job's only under a time limit.
    pub fn solve(&self) -> Result<(Solution, usize), Fault> {
        let resources = Resources { cache: self.resources.cache.filter(|_| self.is_cached()), ..self.resources };
        Ok(match self.context.settings.get(&TIME_LIMIT) {
            Some(limit) if self.is_timed() => {
                analysis::iterative_deepening(&*self.engine, self.job, self.unit, limit, resources)?
            }
            _ => (self.engine.solve(self.job, resources)?, self.job.depth),
        })
    }

    pub fn sample(&self, view: &View) -> Result<Sampled, Fault> {
        let budget = Budget {
            iterations: self.context.settings.get(&ITERATIONS),
            depth: self.job.depth,
            seed: self.context.random().word(),
            memory: self.resources.memory,
        };
        Ok(self.engine.sample(budget, view, self.context.control)?)
    }

    /// "8 plies", or "4 rounds".
    pub fn depth_phrase(&self, plies: usize) -> String {
        if self.unit == 1 { counted(plies, "ply") } else { counted(plies / self.unit, "round") }
    }

    fn best_choice(&self) -> Result<Choice, Fault> {
        let (solution, depth) = self.solve()?;
        let (engine, job) = (&*self.engine, self.job.at_depth(depth));
        let first = solution.action.ok_or_else(no_lookahead)?;
        let mut reason = format!("worth {} at {}", two_decimals(solution.value), self.depth_phrase(depth));
        // A written tree has no values at shallower depths to break a tie by.
        if self.context.settings.get(&TIES) == Ties::First || self.is_mistaken() || engine.node_name().is_some() {
            return Ok(Choice::new(engine.action_name(first), reason));
        }
        let values = analysis::action_values(engine, job, self.resources)?;
        let tied = analysis::best_actions(engine.player(), &values);
        let (action, decided_at) = analysis::soonest(engine, tied, job, self.resources)?;
        if let Some(shallower) = decided_at {
            reason += &format!("; of its equals, the best at {}", counted(shallower, "ply"));
        }
        let detail = |(index, &value)| {
            let tone = if index == action { Tone::Good } else { Tone::Faint };
            Line::toned(format!("{:<6}{:>9}", engine.action_name(index), two_decimals(value)), tone)
        };
        Ok(Choice {
            action: engine.action_name(action),
            reason,
            details: values.iter().enumerate().map(detail).collect(),
        })
    }
}

fn no_lookahead() -> Fault {
    Fault::new("a search of depth 0 chooses no action").help("`set depth 1`, or more")
}

/// The choice of the agent `ab`, `mm`, `mcts` or `random`. A chance player chooses by chance, whoever is asked.
pub fn choose(world: &dyn Searchable, agent: &str, context: &Context<'_>) -> Result<Choice, Fault> {
    let search = Prepared::new(world, Algorithm::named(agent).unwrap_or_default(), context)?;
    let engine = &search.engine;
    if agent == RANDOM.name || engine.player() == Player::Chance {
        let action = context.random().weighted(engine.actions(), |action| engine.probability(action));
        return Ok(Choice::new(engine.action_name(action), format!("at random, 1 of {}", engine.actions())));
    }
    if agent != MCTS.name {
        return search.best_choice();
    }
    let sampled = search.sample(&View { levels: Some(0), ..View::default() })?;
    let reason = format!(
        "the most visited in {}, with a mean of {}",
        counted(sampled.playouts, "playout"),
        two_decimals(sampled.value)
    );
    Ok(Choice::new(engine.action_name(sampled.action.ok_or_else(no_lookahead)?), reason))
}
