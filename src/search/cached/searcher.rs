//! One thread of the cached search.
//!
//! Every step deals in [`Bounds`], never in bare values, so a bound cannot be mistaken for a value.
//! A node is searched until its bounds settle its window, and no further.

use super::abdada::Abdada;
use super::cache::Entry;
use crate::control::Stop;
use crate::search::polling::Poller;
use crate::search::table::Table;
use crate::search::{Bounds, Informed, Player, StaticBounds, Tally, Window};

/// Nodes this shallow are searched faster than they are looked up.
const SHALLOW: usize = 1;

struct Child<State> {
    state: State,
    action: u32,
    bounds: Bounds,
    /// Below MAX or MIN, how promising it is for that player; below chance, its probability, or how many
    /// of the equally likely actions it stands for.
    weight: f64,
    put_off: bool,
}

pub struct Searcher<'a, G: Informed> {
    pub(super) game: &'a G,
    /// False under min-max, which only reuses positions.
    pub(super) prunes: bool,
    pub tally: Tally,
    table: &'a Table<G::State, Entry>,
    notes: &'a mut G::Notes,
    abdada: Option<&'a Abdada>,
    poller: Poller<'a>,
    /// The children of every node from the root down to the one being searched.
    children: Vec<Child<G::State>>,
}

impl<'a, G: Informed> Searcher<'a, G> {
    pub fn new(
        game: &'a G,
        table: &'a Table<G::State, Entry>,
        prunes: bool,
        notes: &'a mut G::Notes,
        abdada: Option<&'a Abdada>,
        poll: &'a dyn Fn() -> Result<(), Stop>,
    ) -> Self {
        let tally = Tally::default();
        let poller = Poller::new(poll);
        let children = Vec::new();
        Self {
            game,
            prunes,
            tally,
            table,
            notes,
            abdada,
            poller,
            children,
        }
    }

    /// What is known of a position without searching it.
    #[inline]
    pub(super) fn evaluate_statically(
        &mut self,
        state: &G::State,
        depth: usize,
        window: Window,
    ) -> StaticBounds {
        if depth == 0 || self.game.actions(state) == 0 {
            let counted = self.game.is_util_call(state);
            self.tally.util_calls += u64::from(counted);
            self.tally.other_leaves += u64::from(!counted);
            let value = self.game.utility(state);
            return StaticBounds {
                bounds: Bounds::exactly(value),
                guess: value,
            };
        }
        if !self.prunes {
            return StaticBounds {
                bounds: Bounds::UNKNOWN,
                guess: 0.0,
            };
        }
        let estimate = self.game.static_bounds(state, depth, window, self.notes);
        // The world has valued the position, as it would a leaf.
        self.tally.util_calls += u64::from(estimate.bounds.is_exact());
        estimate
    }

    /// Tightens `known` until it settles `window`.
    pub(super) fn refine(
        &mut self,
        state: &G::State,
        depth: usize,
        window: Window,
        known: Bounds,
    ) -> Result<Bounds, Stop> {
        // Step 1: the world's bounds may be enough.
        if known.settle(window) {
            return Ok(known);
        }
        if depth <= SHALLOW {
            return Ok(self.expand(state, depth, window, known, None)?.bounds);
        }

        // Step 2: so may the table's.
        let (key, shift) = self.game.value_key(state, depth);
        let key = (key, depth as u16);
        let entry = self.table.get(&key);
        let known = entry.map_or(known, |entry| known.meet(shift.to_position(entry.bounds)));
        if known.settle(window) {
            self.tally.hits += 1;
            return Ok(known);
        }

        // Step 3: search, and remember.
        let found = self.expand(state, depth, window, known, entry.map(|entry| entry.best))?;
        self.table.insert(
            key,
            Entry {
                bounds: shift.to_entry(found.bounds),
                ..found
            },
        );
        Ok(found.bounds)
    }

    fn expand(
        &mut self,
        state: &G::State,
        depth: usize,
        window: Window,
        known: Bounds,
        favourite: Option<u32>,
    ) -> Result<Entry, Stop> {
        self.poller.tick()?;
        self.tally.inner_nodes += 1;
        let window = match self.prunes {
            true => Window {
                alpha: window.alpha.max(known.low),
                beta: window.beta.min(known.high),
            },
            false => window,
        };
        let first = self.children.len();
        let found = match self.game.player(state) {
            Player::Max => self.choose::<false>(state, depth, window, favourite),
            Player::Min => self.choose::<true>(state, depth, window, favourite),
            Player::Chance => self.average(state, depth, window),
        };
        self.children.truncate(first);
        let found = found?;
        debug_assert!(
            found.bounds.agree(known),
            "the search finds {:?}, against {known:?}",
            found.bounds
        );
        Ok(Entry {
            bounds: found.bounds.meet(known),
            ..found
        })
    }

    /// A MAX node; or a MIN node, which is one in a mirror.
    fn choose<const MIRRORED: bool>(
        &mut self,
        state: &G::State,
        depth: usize,
        window: Window,
        favourite: Option<u32>,
    ) -> Result<Entry, Stop> {
        let view = |b: Bounds| {
            if MIRRORED {
                Bounds {
                    low: -b.high,
                    high: -b.low,
                }
            } else {
                b
            }
        };
        let mirror = |w: Window| {
            if MIRRORED {
                Window {
                    alpha: -w.beta,
                    beta: -w.alpha,
                }
            } else {
                w
            }
        };
        let Window { alpha, beta } = mirror(window);
        let prunes = self.prunes;
        let beyond = |low: f64| {
            mirror(Window {
                alpha: if prunes { alpha.max(low) } else { alpha },
                beta,
            })
        };
        let mut low = f64::NEG_INFINITY;
        let mut best = favourite.unwrap_or(0);

        // Step 1: take every child's static bounds; one may be good enough as it is.
        let first = self.children.len();
        for action in
            (0..self.game.actions(state)).filter(|&action| self.game.twins(state, action) > 0)
        {
            let child = self.game.child(state, action);
            let StaticBounds { bounds, guess } =
                self.evaluate_statically(&child, depth - 1, beyond(low));
            let action = action as u32;
            if view(bounds).low > low {
                low = view(bounds).low;
                if low >= beta - Bounds::SLACK {
                    self.tally.cuts += 1;
                    return Ok(Entry {
                        bounds: view(Bounds {
                            low,
                            high: f64::INFINITY,
                        }),
                        best: action,
                    });
                }
            }
            let promise = if MIRRORED { -guess } else { guess };
            let weight = if favourite == Some(action) {
                f64::INFINITY
            } else {
                promise
            };
            self.children.push(Child {
                state: child,
                action,
                bounds,
                weight,
                put_off: false,
            });
        }

        // Step 2: search them, the most promising first.
        self.children[first..].sort_by(|one, other| other.weight.total_cmp(&one.weight));
        let mut next = first;
        while next < self.children.len() {
            if !self.refine_child(next, next == first, depth - 1, beyond(low))? {
                continue;
            }
            let child = &self.children[next];
            next += 1;
            if view(child.bounds).low > low {
                low = view(child.bounds).low;
                best = child.action;
                if low >= beta - Bounds::SLACK {
                    self.tally.cuts += u64::from(next < self.children.len());
                    break;
                }
            }
        }
        let high = self.children[first..]
            .iter()
            .map(|child| view(child.bounds).high)
            .fold(low, f64::max);
        Ok(Entry {
            bounds: view(Bounds { low, high }),
            best,
        })
    }

    /// A chance node, by Star1 (Ballard, "The *-minimax search procedure for trees containing chance nodes", 1983):
    /// each child gets the window outside which it alone would settle ours.
    fn average(&mut self, state: &G::State, depth: usize, window: Window) -> Result<Entry, Stop> {
        let first = self.children.len();
        let actions = self.game.actions(state);
        // The sum is made as the plain search makes it, so that the two round alike.
        let total = if self.game.probability(state, 0).is_some() {
            1.0
        } else {
            actions as f64
        };
        for action in 0..actions {
            let each = self.game.probability(state, action).unwrap_or(1.0);
            let weight = each * self.game.twins(state, action) as f64;
            if weight > 0.0 {
                let child = self.game.child(state, action);
                let bounds = self
                    .evaluate_statically(&child, depth - 1, Window::FULL)
                    .bounds;
                self.children.push(Child {
                    state: child,
                    action: action as u32,
                    bounds,
                    weight,
                    put_off: false,
                });
            }
        }
        let mut next = first;
        while next < self.children.len() {
            let mean = self.mean(first, None, total);
            if mean.settle(window) {
                self.tally.cuts += 1;
                return Ok(Entry {
                    bounds: mean,
                    best: 0,
                });
            }
            let others = self.mean(first, Some(next), total);
            let share = self.children[next].weight / total;
            let own = Window {
                alpha: (window.alpha - others.high) / share,
                beta: (window.beta - others.low) / share,
            };
            next += usize::from(self.refine_child(next, false, depth - 1, own)?);
        }
        // Among values that are huge or infinite, rounding can leave the question open after all.
        if !self.mean(first, None, total).settle(window) {
            for index in first..self.children.len() {
                self.refine_child(index, true, depth - 1, Window::FULL)?;
            }
            if self.mean(first, None, total) == Bounds::UNKNOWN {
                return Err(Stop::NoMean);
            }
        }
        Ok(Entry {
            bounds: self.mean(first, None, total),
            best: 0,
        })
    }

    /// The weighted sum of the children's bounds, from index `first` on, divided by `total`.
    fn mean(&self, first: usize, left_out: Option<usize>, total: f64) -> Bounds {
        let mut sum = Bounds::exactly(0.0);
        for (_, child) in (first..)
            .zip(&self.children[first..])
            .filter(|&(index, _)| Some(index) != left_out)
        {
            sum.low += child.weight * child.bounds.low;
            sum.high += child.weight * child.bounds.high;
        }
        // The sum of both infinities is NaN, which says nothing, and which `meet` passes over.
        Bounds::UNKNOWN.meet(Bounds {
            low: sum.low / total,
            high: sum.high / total,
        })
    }

    /// Refines a child; or, if another thread is at it, moves it behind its siblings and returns false.
    #[inline]
    fn refine_child(
        &mut self,
        index: usize,
        eldest: bool,
        depth: usize,
        window: Window,
    ) -> Result<bool, Stop> {
        let child = &mut self.children[index];
        if child.bounds.settle(window) {
            return Ok(true);
        }
        let abdada = self.abdada.filter(|_| depth >= Abdada::SMALLEST_CLAIM);
        let claim = abdada.map(|abdada| (abdada, self.table.hash(&child.state, depth)));
        if claim.is_some_and(|(abdada, hash)| !abdada.claim(hash)) && !eldest && !child.put_off {
            child.put_off = true;
            self.children[index..].rotate_left(1);
            return Ok(false);
        }
        let state = child.state.clone();
        let known = child.bounds;
        self.children[index].bounds = self.refine(&state, depth, window, known)?;
        claim.inspect(|(abdada, hash)| abdada.release(*hash));
        Ok(true)
    }
}
