//! Gives the plain search a transposition table, to show what transpositions alone would save.

use crate::control::{Control, Stop};
use crate::report::Bound;
use crate::search::plain::{Flow, Frame, Observer, Searched};
use crate::search::table::Table;
use crate::search::{AnyState, Informed, Job, Rules, Tally};

#[derive(Clone)]
struct Seen {
    value: f64,
    bound: Bound,
    /// The actions that led to the position when it was searched.
    path: Box<[u32]>,
}

#[derive(Clone, Copy)]
struct Open {
    /// Whether the observer was told of this node, and whether it wants its children too.
    told: Option<bool>,
    is_stored: bool,
}

/// Stands between the search and an observer, and answers for positions that it has seen.
pub struct Transposer<'a, G: Informed> {
    game: &'a G,
    rules: Rules,
    /// One table type for all games keeps the page small, at the price of an allocation for each key.
    table: Table<AnyState, Seen>,
    observer: &'a mut dyn Observer<G::State>,
    path: Vec<u32>,
    open: Vec<Open>,
}

impl<'a, G: Informed> Transposer<'a, G> {
    pub fn new(
        game: &'a G,
        job: Job,
        observer: &'a mut dyn Observer<G::State>,
        bytes: u64,
        control: &Control,
    ) -> Self {
        let heap_bytes = game.heap_bytes()
            + AnyState::heap_bytes::<G::State>()
            + 16
            + job.depth * size_of::<u32>();
        let table = Table::new(bytes, heap_bytes, control.host());
        Self {
            game,
            rules: job.rules,
            table,
            observer,
            path: Vec::new(),
            open: Vec::new(),
        }
    }

    /// The stored result, if it is exact or is a bound outside the window.
    fn answer(&self, state: &G::State, frame: Frame) -> Option<Seen> {
        self.table
            .get(&(AnyState::new(state.clone()), frame.depth as u16))
            .filter(|seen| match seen.bound {
                Bound::AtLeast => self.rules.passes(seen.value, frame.window.beta),
                Bound::AtMost => self.rules.passes(frame.window.alpha, seen.value),
                Bound::Exact => true,
                Bound::Estimate | Bound::Unproven => false,
            })
    }
}

impl<G: Informed> Observer<G::State> for Transposer<'_, G> {
    fn enter(&mut self, state: &G::State, action: usize, frame: Frame) -> Result<Flow, Stop> {
        let told = match self.open.last() {
            None
            | Some(Open {
                told: Some(true), ..
            }) => Some(matches!(
                self.observer.enter(state, action, frame)?,
                Flow::Descend
            )),
            Some(_) => None,
        };
        let is_leaf = frame.depth == 0 || self.game.actions(state) == 0;
        let seen = if is_leaf {
            None
        } else {
            self.answer(state, frame)
        };
        self.path.push(action as u32);
        self.open.push(Open {
            told,
            is_stored: !is_leaf && seen.is_none(),
        });
        let Some(seen) = seen else {
            return Ok(Flow::Descend);
        };
        if told.is_some() {
            self.observer.hit(&seen.path, seen.bound);
        }
        Ok(Flow::Known(Searched {
            tally: Tally {
                hits: 1,
                ..Tally::default()
            },
            ..Searched::worth(seen.value)
        }))
    }

    fn leave(&mut self, state: &G::State, frame: Frame, result: Searched) -> Result<(), Stop> {
        let Some(open) = self.open.pop() else {
            return Ok(());
        };
        if open.is_stored {
            let bound = self.rules.bound(
                frame.window,
                self.game.player(state),
                result.value,
                result.tally,
            );
            let seen = Seen {
                value: result.value,
                bound,
                path: self.path[1..].into(),
            };
            self.table
                .insert((AnyState::new(state.clone()), frame.depth as u16), seen);
        }
        self.path.pop();
        open.told
            .map_or(Ok(()), |_| self.observer.leave(state, frame, result))
    }
}
