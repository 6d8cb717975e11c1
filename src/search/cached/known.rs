//! What the cached search knows of a position.

use crate::search::{Bounds, Window};

/// Bounds on a position's value, and the looser ones that also hold for its kin: all the positions that have its
/// [`value_key`](crate::search::Informed::value_key). The two differ only where chance mixes in a lost game.
///
/// Both are backed up by the same rules, and only `own` steers the search.
#[derive(Clone, Copy, Debug)]
pub struct Known {
    pub own: Bounds,
    pub kin: Bounds,
}

impl Known {
    pub const NOTHING: Self = Self::of_all(Bounds::UNKNOWN);

    pub const fn of_all(bounds: Bounds) -> Self {
        Self {
            own: bounds,
            kin: bounds,
        }
    }

    #[inline]
    pub fn settles(self, window: Window) -> bool {
        self.own.settle(window)
    }

    #[inline]
    pub fn map(self, change: impl Fn(Bounds) -> Bounds) -> Self {
        Self {
            own: change(self.own),
            kin: change(self.kin),
        }
    }

    #[inline]
    pub fn join(self, other: Self, join: impl Fn(Bounds, Bounds) -> Bounds) -> Self {
        Self {
            own: join(self.own, other.own),
            kin: join(self.kin, other.kin),
        }
    }

    #[inline]
    pub fn meet(self, other: Self) -> Self {
        self.join(other, Bounds::meet)
    }
}
