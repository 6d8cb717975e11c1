//! The cached search at a MAX or a MIN node.

use super::entry::Entry;
use super::node_bounds::NodeBounds;
use super::searcher::{Child, Found, SHALLOW, Searcher};
use crate::control::Stop;
use crate::search::{Bounds, Informed, Shortcuts, Window};
use crate::sorting::SharedSort;

/// What a node has found so far. Negamax: MIN's values and window are negated.
struct Choice<const MIRRORED: bool> {
    window: Window,
    prunes: bool,
    /// The greatest bounds among the children so far.
    greatest: NodeBounds,
    best: u32,
}

impl<const MIRRORED: bool> Choice<MIRRORED> {
    #[inline]
    fn view(bounds: Bounds) -> Bounds {
        match MIRRORED {
            true => Bounds {
                low: -bounds.high,
                high: -bounds.low,
            },
            false => bounds,
        }
    }

    #[inline]
    fn view_window(window: Window) -> Window {
        match MIRRORED {
            true => Window {
                alpha: -window.beta,
                beta: -window.alpha,
            },
            false => window,
        }
    }

    /// The window of the next child.
    #[inline]
    fn beyond(&self) -> Window {
        let Window { alpha, beta } = self.window;
        let alpha = if self.prunes {
            alpha.max(self.greatest.own.low)
        } else {
            alpha
        };
        Self::view_window(Window { alpha, beta })
    }

    /// Raises the node's lower bounds to a child's, and says whether that is a cut-off.
    #[inline]
    fn cuts_with(&mut self, action: u32, child: NodeBounds) -> bool {
        let NodeBounds { own, shared } = child.map(Self::view);
        self.greatest.shared.low = self.greatest.shared.low.max(shared.low);
        if own.low <= self.greatest.own.low {
            return false;
        }
        self.greatest.own.low = own.low;
        self.best = action;
        own.low >= self.window.beta - Bounds::SLACK
    }

    /// Sets the node's upper bounds from those of all its children.
    #[inline]
    fn conclude(mut self, children: impl Iterator<Item = NodeBounds>) -> Found {
        let raise = |greatest: Bounds, child: Bounds| Bounds {
            high: greatest.high.max(Self::view(child).high),
            ..greatest
        };
        self.greatest = self.greatest.map(|greatest| Bounds::exactly(greatest.low));
        let known = children.fold(self.greatest, |greatest, child| greatest.join(child, raise));
        Found {
            known: known.map(Self::view),
            best: self.best,
        }
    }
}

impl<G: Informed> Searcher<'_, G> {
    pub(super) fn choose<const MIRRORED: bool>(
        &mut self,
        state: &G::State,
        depth: usize,
        window: Window,
        hash_move: Option<u32>,
    ) -> Result<Found, Stop> {
        let mut choice = Choice::<MIRRORED> {
            window: Choice::<MIRRORED>::view_window(window),
            prunes: self.prunes,
            greatest: NodeBounds::NOTHING,
            best: Entry::NO_ACTION,
        };
        let situation = G::Shortcuts::situation(self.game, state).filter(|_| self.prunes);
        let record = self.scratch.history.of(situation);

        // Step 1: get every child's static bounds, and return if one of them is a cut-off.
        let first = self.children.len();
        for action in
            (0..self.game.actions(state)).filter(|&action| self.game.twins(state, action) > 0)
        {
            let child = self.game.child(state, action);
            let (known, guess) = self.evaluate_statically(&child, depth - 1, choice.beyond());
            if choice.cuts_with(action as u32, known) {
                self.tally.cuts += 1;
                return Ok(choice.conclude([NodeBounds::NOTHING].into_iter()));
            }
            let guess = if MIRRORED { -guess } else { guess };
            let promise = match hash_move == Some(action as u32) {
                true => f64::INFINITY,
                false => guess + record.bonus(action),
            };
            self.children
                .push(Child::new(child, action, known, promise));
        }
        self.children[first..].order_by(|one, other| other.weight.total_cmp(&one.weight));

        // Step 2: look every child up in the table, and return if one is a cut-off. These are the enhanced
        // transposition cut-offs of Plaat, Schaeffer, Pijls and de Bruin ("Exploiting graph properties of game trees",
        // 1996).
        let mut is_cut = false;
        if self.prunes && depth - 1 > SHALLOW && choice.window.beta < f64::INFINITY {
            for index in first..self.children.len() {
                if self.children[index].known.settles(choice.beyond()) {
                    continue;
                }
                self.look_up(index, depth - 1);
                let child = &self.children[index];
                if choice.cuts_with(child.action, child.known) {
                    self.tally.hits += 1;
                    is_cut = true;
                    break;
                }
            }
        }

        // Step 3: search the children. Move ordering puts the hash move first, and the rest by their guesses and
        // history.
        let mut next = first;
        while !is_cut && next < self.children.len() {
            if self.refine_child(next, next == first, depth - 1, choice.beyond())? {
                let child = &self.children[next];
                is_cut = choice.cuts_with(child.action, child.known);
                next += 1;
            }
        }
        self.tally.cuts += u64::from(next < self.children.len());
        if choice.greatest.own.low > choice.window.alpha {
            self.scratch.history.credit(situation, choice.best);
        }
        Ok(choice.conclude(self.children[first..].iter().map(|child| child.known)))
    }
}
