//! One program's runs: what it has answered, and what it can still be asked without a long wait.

use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use ahash::AHashSet;
use rayon::ThreadPool;
use rayon::prelude::*;

use super::exam::Observation;
use super::generate::DEEPEST;
use super::{Answer, Case, Examinee, Silence};
use crate::control::Stop;
use crate::search::Player;

/// Beside the teacher's tests.
pub const MOST_RUNS: usize = 400;
/// So many runs may take their whole time; half as many if the program has never answered.
const MOST_TIMEOUTS: usize = 4;
/// No depth is asked for at which a program would make more util calls.
const MOST_CALLS: f64 = 100_000.0;

pub struct Sitting<'a> {
    examinee: &'a dyn Examinee,
    pool: Option<&'a ThreadPool>,
    pub observations: Vec<Observation>,
    /// Those of shrinking, which are no evidence for or against a cause.
    pub shrunk: Vec<Observation>,
    pub runs: usize,
    boards: AHashSet<std::sync::Arc<str>>,
    /// The deepest case that is quick enough, by its number of agents.
    reach: [usize; 12],
}

impl<'a> Sitting<'a> {
    pub fn new(examinee: &'a dyn Examinee, pool: Option<&'a ThreadPool>) -> Self {
        Self {
            examinee,
            pool,
            observations: Vec::new(),
            shrunk: Vec::new(),
            runs: 0,
            boards: AHashSet::new(),
            reach: [DEEPEST; 12],
        }
    }

    pub fn answers(&self) -> impl Iterator<Item = (&Case, &Answer)> + Clone {
        self.observations
            .iter()
            .filter_map(|seen| Some((&seen.case, seen.answer()?)))
    }

    fn silences(&self) -> impl Iterator<Item = (&Case, &Silence)> {
        self.observations
            .iter()
            .filter_map(|seen| Some((&seen.case, seen.run.reply.as_ref().err()?)))
    }

    pub fn timeouts(&self) -> impl Iterator<Item = &Case> {
        self.silences()
            .filter(|(_, silence)| silence.is_costly())
            .map(|(case, _)| case)
    }

    /// Whether it has never answered, and so many runs have timed out or it cannot start.
    pub fn is_mute(&self, timeouts: usize) -> bool {
        let cannot_start = || {
            self.silences()
                .any(|(_, silence)| matches!(silence, Silence::NotStarted(_)))
        };
        self.answers().next().is_none() && (self.timeouts().count() >= timeouts || cannot_start())
    }

    pub fn is_new(&self, case: &Case) -> bool {
        !self.boards.contains(&case.text)
    }

    pub fn is_within_reach(&self, case: &Case) -> bool {
        case.depth <= self.reach[case.agents()]
    }

    /// Whether a case is of a kind on which the program has often been tried, and has never answered.
    pub fn is_hopeless(&self, case: &Case) -> bool {
        const OFTEN: usize = 8;
        let kinds: [fn(&Case) -> bool; 5] = [
            |case| case.has_opponent(Player::Chance),
            |case| case.has_opponent(Player::Min),
            |case| case.agents() > 2,
            |case| case.algorithm == crate::search::Algorithm::AlphaBeta,
            |case| case.algorithm == crate::search::Algorithm::MinMax,
        ];
        let is_deep = |own: &Case| own.depth >= case.depth.min(own.agents());
        kinds.into_iter().filter(|is_of| is_of(case)).any(|is_of| {
            self.silences().filter(|(own, _)| is_of(own)).count() >= OFTEN
                && !self.answers().any(|(own, _)| is_of(own) && is_deep(own))
        })
    }

    /// Whether a generated case is worth a run.
    pub fn may_ask(&self, case: &Case) -> bool {
        let would_time_out = |late: &Case| {
            let has_its_opponents = [Player::Min, Player::Chance]
                .into_iter()
                .all(|kind| case.has_opponent(kind) || !late.has_opponent(kind));
            late.file.is_none()
                && late.algorithm == case.algorithm
                && late.depth <= case.depth
                && late.agents() <= case.agents()
                && has_its_opponents
        };
        self.runs < MOST_RUNS
            && self.is_within_reach(case)
            && self.timeouts().filter(|late| late.file.is_none()).count() < MOST_TIMEOUTS
            && !self.is_mute(MOST_TIMEOUTS / 2)
            && !self.timeouts().any(would_time_out)
    }

    /// Runs the cases that `is_wanted` lets through. It is asked again after each run that timed out.
    pub fn ask(
        &mut self,
        mut cases: Vec<(Case, Answer)>,
        is_wanted: impl Fn(&Self, &Case) -> bool,
    ) -> Result<(), Stop> {
        loop {
            cases.retain(|(case, _)| is_wanted(self, case));
            if cases.is_empty() {
                return Ok(());
            }
            let is_halted = AtomicBool::new(false);
            let examinee = self.examinee;
            let run = |(index, (case, _)): (usize, &(Case, Answer))| {
                let run = (!is_halted.load(Ordering::Relaxed))
                    .then(|| examinee.run(case))
                    .transpose()?;
                let silence = run.as_ref().and_then(|run| run.reply.as_ref().err());
                is_halted.fetch_or(
                    silence.is_some_and(|silence| {
                        silence.is_costly() || matches!(silence, Silence::NotStarted(_))
                    }),
                    Ordering::Relaxed,
                );
                Ok((index, run))
            };
            let runs: Result<Vec<_>, Stop> = match self.pool {
                Some(pool) => {
                    pool.install(|| cases.iter().enumerate().par_bridge().map(run).collect())
                }
                None => cases.iter().enumerate().map(run).collect(),
            };
            let mut runs = runs?;
            runs.sort_by_key(|&(index, _)| index);
            for ((case, right), (_, run)) in std::mem::take(&mut cases).into_iter().zip(runs) {
                match run {
                    Some(run) => self.record(Observation { case, right, run }),
                    None => cases.push((case, right)),
                }
            }
        }
    }

    fn record(&mut self, observation: Observation) {
        self.runs += usize::from(observation.case.file.is_none());
        self.boards.insert(observation.case.text.clone());
        self.observations.push(observation);
    }

    /// A run that is no evidence for or against a cause.
    pub fn ask_apart(&mut self, case: Case, right: Answer) -> Result<Observation, Stop> {
        self.runs += 1;
        Ok(Observation {
            run: self.examinee.run(&case)?,
            case,
            right,
        })
    }

    /// Keeps to `depth` wherever the runs at that depth foretell that one more would be slow.
    pub fn limit_reach(&mut self, depth: usize, timeout: Duration) {
        let start = self
            .observations
            .iter()
            .map(|seen| seen.run.time)
            .min()
            .unwrap_or_default();
        for seen in self
            .observations
            .iter()
            .filter(|seen| seen.case.depth == depth)
        {
            let Some(answer) = seen.answer() else {
                continue;
            };
            let calls = answer.util_calls as f64;
            let growth = calls.powf(1.0 / depth as f64);
            // The time of a small search is only noise.
            let seconds = if calls < 100.0 {
                0.0
            } else {
                (seen.run.time - start).as_secs_f64() * growth
            };
            if calls * growth > MOST_CALLS || seconds > timeout.as_secs_f64() / 2.0 {
                self.reach[seen.case.agents()..]
                    .iter_mut()
                    .for_each(|reach| *reach = depth.min(*reach));
            }
        }
    }
}
