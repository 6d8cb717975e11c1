//! Bounds on a position's value, found without searching it.
//!
//! # Why the bounds are sound
//!
//! A value is at least what any one strategy of ours is sure of, and at most what any one of theirs holds us to.
//! Each bound is the result of a strategy that takes no notice of the other side. Three facts carry them: dirt only
//! ever goes; nobody blocks anybody, so a walk that is open stays open; and a collision is worth less than any score
//! that could still come about, which [`Vacuum::horizon`] checks before any bound is used.
//!
//! - **At most:** the score, plus our best tour, less what they are sure of. We cannot clean more than we could
//!   alone. Dirt out of our reach is theirs for the taking: each optimal opponent walks a tour of its own through it,
//!   and the random ones clean the rest with their chances, since their walks depend on nothing that we do. A
//!   collision can cut that short, but only for a lower value.
//! - **At least:** the score, plus a safe tour of ours, less the most that they can clean. A tour is safe if it keeps
//!   to dirt that no opponent can come to, since one that could meet us on the way could follow us to its end. With no
//!   such dirt we stand still if nobody can reach us, or flee if there is one threat and it cannot force a collision.
//!   Failing all three, the bound is the collision.
//! - **Exactly the collision:** an optimal opponent can force one alone, and no clean board can end the game first.
//! - **Long tours.** Past 20 moves, the sure tour is the best of 20 moves. The most is that, plus one dirt for each two
//!   further moves, rounded up: every dirt after the first takes a step and a suck.
//! - **A clean board** that ends the game ends it when all the dirt of every tour above is gone, so it changes none.
//!
//! `tests.rs` holds every bound and key against min-max at every state of many games, and a debug build asserts that
//! no search contradicts a bound.

use super::super::rules::COLLISION;
use super::dirt::Dirt;
use super::game::{Vacuum, VacuumState};
use super::tables::Tables;
use super::tours::Tours;
use crate::search::{Bounds, Player, StaticBounds, Window};

/// A position, and how many moves each cleaner has left in it.
pub struct Horizon<'a, D, const N: usize> {
    pub game: &'a Vacuum<D, N>,
    pub depth: usize,
    pub tables: &'a Tables<D>,
    pub state: &'a VacuumState<D, N>,
    pub moves: [usize; N],
    /// One bit for each opponent that is near enough for a collision.
    pub threats: u16,
}

impl<D: Dirt, const N: usize> Vacuum<D, N> {
    /// `None` without the tables, or where the score could sink so low that a collision would be a gain.
    #[inline(always)]
    pub(super) fn horizon<'a>(
        &'a self,
        state: &'a VacuumState<D, N>,
        depth: usize,
    ) -> Option<Horizon<'a, D, N>> {
        let tables = self.tables()?;
        if f64::from(state.score - depth.min(self.arena.dirt) as i32) <= COLLISION {
            return None;
        }
        let turn = usize::from(state.turn);
        let distances = tables.distances_from(state.cells[0].into());
        let mut horizon = Horizon {
            game: self,
            depth,
            tables,
            state,
            moves: [0; N],
            threats: 0,
        };
        for cleaner in 0..self.cleaners.min(N) {
            let wait = if cleaner >= turn {
                cleaner - turn
            } else {
                cleaner + self.cleaners - turn
            };
            horizon.moves[cleaner] = tables.whole_rounds(depth + self.cleaners - 1 - wait);
            let is_near = usize::from(distances[usize::from(state.cells[cleaner])])
                <= horizon.moves[0] + horizon.moves[cleaner];
            horizon.threats |= u16::from(cleaner > 0 && is_near) << cleaner;
        }
        Some(horizon)
    }

    /// Bounds from the number of moves alone.
    pub(super) fn crude_bounds(&self, state: &VacuumState<D, N>, depth: usize) -> StaticBounds {
        let score = f64::from(state.score);
        let each = depth.div_ceil(self.cleaners).div_ceil(2) as f64;
        let low = if self.cleaners == 1 {
            score
        } else {
            COLLISION.min(score - each * (self.cleaners - 1) as f64)
        };
        StaticBounds {
            bounds: Bounds {
                low,
                high: COLLISION.max(score + each),
            },
            guess: score,
        }
    }
}

impl<D: Dirt, const N: usize> Horizon<'_, D, N> {
    #[inline]
    pub fn cell(&self, cleaner: usize) -> usize {
        self.state.cells[cleaner].into()
    }

    #[inline]
    pub fn opponents(&self) -> std::ops::Range<usize> {
        1..self.game.cleaners.min(N)
    }

    /// The optimal opponents.
    #[inline]
    pub fn hunters(&self) -> impl Iterator<Item = usize> {
        self.opponents()
            .filter(|&other| self.game.players[other] == Player::Min)
    }

    #[inline]
    pub fn acts_before_us(&self, opponent: usize) -> bool {
        (1..=opponent).contains(&self.state.turn.into())
    }

    /// Whether a clean board could end the game in time.
    #[inline]
    pub fn may_end_clean(&self) -> bool {
        self.game.arena.conventions.clean_ends && !self.shape_key().has_far_dirt
    }

    #[inline]
    pub fn lone_threat(&self) -> Option<usize> {
        self.threats
            .is_power_of_two()
            .then(|| self.threats.ilog2() as usize)
    }

    #[inline]
    pub fn is_threat(&self, cleaner: usize) -> bool {
        self.threats >> cleaner & 1 == 1
    }

    /// The dirt, there or not, that a cleaner could clean in time.
    #[inline]
    pub fn cleanable(&self, cleaner: usize) -> &D {
        self.tables
            .cleanable(self.cell(cleaner), self.moves[cleaner])
    }

    #[inline]
    pub fn static_bounds(&self, window: Window, tours: &mut Tours<D>) -> StaticBounds {
        if self.is_doomed() {
            return StaticBounds {
                bounds: Bounds::exactly(COLLISION),
                guess: COLLISION,
            };
        }
        let score = f64::from(self.state.score);
        let dirt = &self.state.dirt;
        let our_best = tours.most(self.tables, self.cell(0), self.moves[0], dirt) as f64;
        let high = score + our_best - self.their_least(&dirt.without(self.cleanable(0)), tours);
        if high <= window.alpha {
            return StaticBounds {
                bounds: Bounds {
                    low: COLLISION,
                    high,
                },
                guess: high,
            };
        }
        let their_most = self.their_most(dirt, tours);
        let low = self
            .our_safe_gain(tours)
            .map_or(COLLISION, |gain| (score + gain - their_most).max(COLLISION));
        debug_assert!(
            low <= high + Bounds::SLACK,
            "the bounds cross: {low} and {high}"
        );
        StaticBounds {
            bounds: Bounds { low, high },
            guess: score + our_best - their_most + self.elbow_room(),
        }
    }

    /// Among equal guesses, we do well to keep away from the nearest hunter, and it to close in.
    #[inline]
    fn elbow_room(&self) -> f64 {
        if self.game.has_drifters {
            return 0.0;
        }
        let distances = self
            .hunters()
            .map(|hunter| self.tables.distance(self.cell(0), self.cell(hunter)));
        0.1 * distances.min().unwrap_or(0).min(20) as f64
    }

    /// Whether `opponent`, alone, forces a collision in time.
    #[inline]
    pub fn catches(&self, opponent: usize) -> Option<bool> {
        self.tables.catches(
            self.cell(0),
            self.cell(opponent),
            self.acts_before_us(opponent),
            self.moves[opponent],
        )
    }

    /// Whether an optimal opponent forces a collision, and no clean board can end the game before it.
    #[inline]
    fn is_doomed(&self) -> bool {
        let catches = |hunter| self.is_threat(hunter) && self.catches(hunter) == Some(true);
        self.hunters().any(catches) && !self.may_end_clean()
    }

    /// How much of `dirt` the opponents are sure to clean, if we leave it alone: the optimal ones each
    /// take a tour, and the random ones their chances on the rest.
    #[inline]
    fn their_least(&self, dirt: &D, tours: &mut Tours<D>) -> f64 {
        let mut left = dirt.clone();
        for other in self.hunters() {
            left =
                left.without(&tours.sure(self.tables, self.cell(other), self.moves[other], &left));
        }
        dirt.without(&left).len() as f64 + self.drift(&left)
    }

    /// How much of `dirt` they can clean at most, or, the random ones, on average.
    #[inline]
    pub fn their_most(&self, dirt: &D, tours: &mut Tours<D>) -> f64 {
        let mut most = 0;
        let mut in_reach = D::default();
        for other in self
            .opponents()
            .filter(|&other| self.chances(other).is_none())
        {
            most += tours.most(self.tables, self.cell(other), self.moves[other], dirt);
            in_reach = in_reach.or(self.cleanable(other));
        }
        most.min(dirt.and(&in_reach).len()) as f64 + self.drift(dirt)
    }

    #[inline]
    fn chances(&self, other: usize) -> Option<&[f64]> {
        let is_random = self.game.players[other] == Player::Chance;
        if is_random {
            self.tables.chances(self.cell(other), self.moves[other])
        } else {
            None
        }
    }

    /// How much of `dirt` the random opponents clean on average. Their walks are independent.
    #[inline]
    pub fn drift(&self, dirt: &D) -> f64 {
        if !self.game.has_drifters || dirt.is_empty() {
            return 0.0;
        }
        if let Some(only) = self.game.lone_drifter {
            let chances = self.chances(only).unwrap_or_default();
            let cells = dirt.and(self.cleanable(only)).cells();
            return cells.filter_map(|cell| chances.get(cell)).sum();
        }
        let mut drift_tables = [[].as_slice(); N];
        let mut drifters = 0;
        let mut in_reach = D::default();
        for other in self.opponents() {
            if let Some(chances) = self.chances(other) {
                drift_tables[drifters] = chances;
                drifters += 1;
                in_reach = in_reach.or(self.cleanable(other));
            }
        }
        let dirt = dirt.and(&in_reach);

        let missed = |cell: usize| {
            drift_tables[..drifters]
                .iter()
                .map(|chances| 1.0 - chances[cell])
                .product::<f64>()
        };
        dirt.cells().map(|cell| 1.0 - missed(cell)).sum()
    }

    /// What we are sure to clean without a collision; `None` if no way to escape one is known.
    #[inline]
    fn our_safe_gain(&self, tours: &mut Tours<D>) -> Option<f64> {
        let theirs = |other| {
            self.tables.cleanable(
                self.cell(other),
                self.moves[other] + usize::from(self.is_threat(other)),
            )
        };
        let ours = self
            .opponents()
            .fold(self.state.dirt.clone(), |dirt, other| {
                dirt.without(theirs(other))
            });
        let gain = tours
            .sure(self.tables, self.cell(0), self.moves[0], &ours)
            .len();
        let can_wait = || {
            self.opponents().all(|other| {
                self.tables.distance(self.cell(0), self.cell(other)) > self.moves[other]
            })
        };
        let can_flee = || self.lone_threat().and_then(|threat| self.catches(threat)) == Some(false);
        (gain > 0 || can_wait() || can_flee()).then_some(gain as f64)
    }
}
