//! From the settings to a search.

mod agents;

pub use agents::{AB, MCTS, MM, RANDOM, agent_for, count};

use std::time::Duration;

use super::{Context, Position, Searchable};
use crate::options::Values;
use crate::options::conventions::{ChancePruning, DEPTH_UNIT, DepthUnit};
use crate::options::standard::{CACHE, CACHE_SIZE, DEPTH, ITERATIONS, PLY_LIMIT, TIME_LIMIT};
use crate::search::mcts::{Budget, Sampled};
use crate::search::replay::View;
use crate::search::{Algorithm, Engine, Job, Resources, Rules, Solution, analysis};
use crate::text::{Fault, counted};

/// The number of plies in one unit of the `depth` setting.
pub fn plies_per_unit(world: &dyn Searchable, settings: &Values) -> usize {
    match settings.get(&DEPTH_UNIT) {
        DepthUnit::Plies => 1,
        DepthUnit::Rounds => world.agents(),
    }
}

/// The `depth` setting, in plies.
fn plies(world: &dyn Searchable, settings: &Values) -> Result<usize, Fault> {
    let depth = settings.get(&DEPTH);
    let unit = plies_per_unit(world, settings);
    if depth * unit > PLY_LIMIT {
        let message = format!(
            "{} are {} plies here, and the limit is {PLY_LIMIT}",
            counted(depth, "round"),
            depth * unit
        );
        return Err(
            Fault::new(message).help(format!("`set depth {}` is the deepest", PLY_LIMIT / unit))
        );
    }
    Ok(depth * unit)
}

fn searchable(position: &dyn Position) -> Result<&dyn Searchable, Fault> {
    position
        .searchable()
        .ok_or_else(|| Fault::new("this world has no min-max search"))
}

/// A search that is ready to run.
pub struct Prepared<'a> {
    pub engine: Box<dyn Engine>,
    pub job: Job,
    pub resources: Resources<'a>,
    /// Plies in one unit of the `depth` setting.
    pub unit: usize,
    /// What the search has over the settings.
    options: Values,
    time_limit: Option<Duration>,
    iterations: u64,
    seed: u64,
}

impl<'a> Prepared<'a> {
    pub fn new(
        position: &dyn Position,
        algorithm: Algorithm,
        context: &Context<'a>,
    ) -> Result<Self, Fault> {
        Self::with_options(position, algorithm, &Values::default(), context)
    }

    /// With `options` over the settings.
    pub fn with_options(
        position: &dyn Position,
        algorithm: Algorithm,
        options: &Values,
        context: &Context<'a>,
    ) -> Result<Self, Fault> {
        let world = searchable(position)?;
        context.under(options, |own| {
            let settings = own.settings;
            let job = Job {
                algorithm,
                depth: plies(world, settings)?,
                rules: Rules::of(settings),
            };
            let engine = world.engine(job.depth, own)?;
            let search = Self {
                job,
                resources: Resources {
                    control: context.control,
                    threads: if position.is_parallel() {
                        own.threads()
                    } else {
                        1
                    },
                    memory: settings.get(&CACHE_SIZE),
                    cache: (settings.get(&CACHE) && world.uses_cache()).then_some(context.cache),
                },
                unit: plies_per_unit(world, settings),
                // A written tree has no values at shallower depths.
                time_limit: settings
                    .get(&TIME_LIMIT)
                    .filter(|_| engine.node_name().is_none()),
                options: options.clone(),
                iterations: settings.get(&ITERATIONS),
                seed: own.random().word(),
                engine,
            };
            search.check_leaf_range()?;
            Ok(search)
        })
    }

    /// Star1 gives wrong values if any leaf is outside the range, even one that it prunes.
    fn check_leaf_range(&self) -> Result<(), Fault> {
        let Job {
            algorithm,
            depth,
            rules,
        } = self.job;
        if rules.chance_pruning != ChancePruning::Bounded || algorithm != Algorithm::AlphaBeta {
            return Ok(());
        }
        let no_range = || {
            Fault::new("`chance-pruning bounded` needs to know the range of the leaves")
                .help("give the least and the most, as in `set leaf-range 0 10`")
        };
        let (least, most) = rules.leaf_range.ok_or_else(no_range)?;
        match self
            .engine
            .leaf_outside((least, most), depth, self.resources)?
        {
            Some(value) => Err(Fault::new(format!(
                "a leaf is worth {value}, which is outside `leaf-range {least} {most}`"
            ))
            .help("widen it with `set leaf-range`")),
            None => Ok(()),
        }
    }

    /// Whether the values are those of a mistaken algorithm, which only the plain search reproduces.
    pub fn is_mistaken(&self) -> bool {
        self.job.rules.chance_pruning == ChancePruning::Pass
    }

    /// Whether [`Prepared::solve`] uses the cache.
    pub fn is_cached(&self) -> bool {
        self.resources.cache.is_some() && !self.is_mistaken()
    }

    pub fn is_timed(&self) -> bool {
        self.time_limit.is_some()
    }

    /// Searches the `position` that this was prepared for. Under a time limit, this becomes the search of the depth
    /// that was reached.
    pub fn solve(
        &mut self,
        position: &dyn Position,
        context: &Context<'_>,
    ) -> Result<Solution, Fault> {
        let resources = Resources {
            cache: self.resources.cache.filter(|_| self.is_cached()),
            ..self.resources
        };
        let Some(limit) = self.time_limit else {
            return Ok(self.engine.solve(self.job, resources)?);
        };
        let world = searchable(position)?;
        let engine_for = |depth| context.under(&self.options, |own| world.engine(depth, own));
        let deepest =
            analysis::iterative_deepening(engine_for, self.job, self.unit, limit, resources)?;
        self.engine = deepest.engine;
        self.job.depth = deepest.depth;
        Ok(deepest.solution)
    }

    pub fn sample(&self, view: &View) -> Result<Sampled, Fault> {
        let budget = Budget {
            iterations: self.iterations,
            depth: self.job.depth,
            seed: self.seed,
            memory: self.resources.memory,
        };
        Ok(self.engine.sample(budget, view, self.resources.control)?)
    }

    /// "8 plies", or "4 rounds".
    pub fn depth_phrase(&self, plies: usize) -> String {
        if self.unit == 1 {
            counted(plies, "ply")
        } else {
            counted(plies / self.unit, "round")
        }
    }
}
