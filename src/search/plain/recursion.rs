//! The one recursion behind `solve` with the cache off, `count`, `show tree` and `trace`.

use super::fold::Fold;
use super::{Flow, Frame, Observer, Outcome};
use crate::control::Stop;
use crate::search::job::first_best;
use crate::search::pulse::Pulse;
use crate::search::{Informed, Job, LastPly, Rules, Solution, Tally};

/// The methods' `OBSERVED` and `ROOT` are constants, so that an unobserved search below the root
/// pays for neither.
pub struct Recursion<'a, G: Informed> {
    game: &'a G,
    rules: Rules,
    pulse: Pulse<'a>,
    observer: Option<&'a mut dyn Observer<G::State>>,
    tally: Tally,
    most_calls: u64,
    root_values: Vec<f64>,
}

impl<'a, G: Informed> Recursion<'a, G> {
    pub fn new(game: &'a G, rules: Rules, beat: &'a dyn Fn() -> Result<(), Stop>) -> Self {
        Self {
            game,
            rules,
            pulse: Pulse::new(beat),
            observer: None,
            tally: Tally::default(),
            most_calls: u64::MAX,
            root_values: Vec::new(),
        }
    }

    pub fn observed_by(self, observer: &'a mut dyn Observer<G::State>) -> Self {
        Self { observer: Some(observer), ..self }
    }

    /// Abandons the search soon after it has made more util calls than this.
    pub fn within(self, most_calls: u64) -> Self {
        Self { most_calls, ..self }
    }

    pub fn solve(mut self, root: &G::State, job: Job) -> Result<Solution, Stop> {
        let value = self.visit::<true>(root, 0, Frame::root(job))?;
        let action = first_best(self.game.player(root), &self.root_values);
        Ok(Solution { action, value, tally: self.tally, threads: 1 })
    }

    /// Searches one subtree of a larger search.
    pub(super) fn subtree(mut self, state: &G::State, frame: Frame) -> Result<Outcome, Stop> {
        let value = self.search::<false, false>(state, frame)?;
        Ok(Outcome { value, tally: self.tally })
    }

    /// Searches a node as the observer wishes.
    fn visit<const ROOT: bool>(&mut self, state: &G::State, action: usize, frame: Frame) -> Result<f64, Stop> {
        let before = self.tally;
        let flow = self.observer.as_mut().map_or(Ok(Flow::Quietly), |observer| observer.enter(state, action, frame));
        let value = match flow? {
            Flow::Descend => self.search::<true, ROOT>(state, frame)?,
            Flow::Quietly => self.search::<false, ROOT>(state, frame)?,
            Flow::Known(outcome) => {
                self.tally += outcome.tally;
                outcome.value
            }
        };
        if let Some(observer) = &mut self.observer {
            observer.leave(state, frame, Outcome { value, tally: self.tally - before })?;
        }
        Ok(value)
    }

    #[inline(always)]
    fn search<const OBSERVED: bool, const ROOT: bool>(&mut self, state: &G::State, frame: Frame) -> Result<f64, Stop> {
        if frame.depth == 0 {
            return Ok(self.leaf(state));
        }
        if frame.depth == 1
            && !OBSERVED
            && !ROOT
            && let Some(last_ply) = self.game.last_ply(state)
        {
            return Ok(self.fold_last_ply(state, frame, last_ply));
        }
        self.expand::<OBSERVED, ROOT>(state, frame)
    }

    #[inline(always)]
    fn leaf(&mut self, state: &G::State) -> f64 {
        if self.game.is_util_call(state) {
            self.tally.util_calls += 1;
        } else {
            self.tally.other_leaves += 1;
        }
        self.game.utility(state)
    }

    fn expand<const OBSERVED: bool, const ROOT: bool>(&mut self, state: &G::State, frame: Frame) -> Result<f64, Stop> {
        let game = self.game;
        let actions = game.actions(state);
        if actions == 0 {
            return Ok(self.leaf(state));
        }
        self.pulse.tick()?;
        if self.tally.util_calls > self.most_calls {
            return Err(Stop::Abandoned);
        }
        self.tally.inner_nodes += 1;
        let mut fold = Fold::new(game.player(state), frame, self.rules, ROOT);
        for action in 0..actions {
            let child = game.child(state, action);
            let value = if OBSERVED {
                self.visit::<false>(&child, action, fold.below)?
            } else {
                self.search::<false, false>(&child, fold.below)?
            };
            if ROOT {
                self.root_values.push(value);
            }
            if fold.absorb(value, 1, || game.probability(state, action)) {
                self.tally.cuts += u64::from(action + 1 < actions);
                break;
            }
        }
        Ok(fold.value())
    }

    /// Does what `expand` would, but takes each run of equal leaves in one step.
    #[inline(always)]
    fn fold_last_ply(&mut self, state: &G::State, frame: Frame, last_ply: LastPly) -> f64 {
        let LastPly { leaves, usual, exception } = last_ply;
        let mut fold = Fold::new(self.game.player(state), frame, self.rules, false);
        let mut run =
            |value, from: usize, to: usize| (from < to && fold.absorb(value, to - from, || None)).then_some(from + 1);
        let cut_after = match exception {
            None => run(usual, 0, leaves),
            Some((at, value)) => {
                run(usual, 0, at).or_else(|| run(value, at, at + 1)).or_else(|| run(usual, at + 1, leaves))
            }
        };
        let reached = cut_after.unwrap_or(leaves);
        self.tally.inner_nodes += 1;
        self.tally.util_calls += reached as u64;
        self.tally.cuts += u64::from(reached < leaves);
        fold.value()
    }
}
