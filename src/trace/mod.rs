//! A recorded search: the one structure between any search and every view of it.
//!
//! A [`Source`] plays a search call by call. It is either our own search, run again ([`LiveSearch`]), or a whole
//! [`SearchTrace`] that was observed elsewhere. A view records the part that it needs, so a search of any size is shown
//! in bounded memory. `reading` then works out bounds and cut-offs from the recorded numbers alone, and `sentences`
//! puts them into words. Neither assumes that the search was right.

pub mod answers;
mod builder;
mod cursor;
mod excerpt;
mod live;
pub mod narration;
mod payoffs;
mod reading;
mod rescaling;
pub mod sampling;
mod sentences;
mod source;
pub mod stops;
mod stored;
#[cfg(test)]
pub mod tests;
mod tree;
mod unsearched;
pub mod variants;
mod visited;

pub use cursor::{Cursor, Goal};
pub use excerpt::{subtree, tree_around, tree_so_far};
pub use live::LiveSearch;
pub use rescaling::Rescaling;
pub use source::{Exit, Interest, Listener, Source};
pub use unsearched::{key_by_action, levels_that_fit, reveal_pruned};
pub use visited::visited;

use std::sync::Arc;

use self::reading::Summary;
use crate::report::{Bound, Pass};
use crate::search::{Player, Rules, Window};

/// The calls of a search, in the order in which they were entered. There may be several roots, a move may be searched
/// twice, and a call may never return. The calls below a call must follow it without a gap, so each thread needs its own.
#[derive(Clone, Debug, Default)]
pub struct SearchTrace {
    pub calls: Vec<Call>,
    /// The search's conventions, such as whether a tie is a cut-off. Where they are unknown, the textbook's.
    pub rules: Rules,
}

/// What was observed of one call. All of it is optional.
#[derive(Clone, Debug, Default)]
pub struct Call {
    /// The index of the call that made this one.
    pub parent: Option<usize>,
    pub label: Label,
    /// The plies that were left to search.
    pub depth: Option<usize>,
    /// α and β, as they were passed.
    pub window: Option<Window>,
    /// Whether its value and its windows are negated, as MIN's are in negamax.
    pub is_negated: bool,
    /// What its parent makes of its value.
    pub used: Rescaling,
    /// As its program drew it.
    pub position: Option<Arc<str>>,
    /// Where the call was made, such as `agent.py:54`.
    pub source_line: Option<String>,
    /// `None` if the call has not returned.
    pub returned: Option<Returned>,
    /// The moves that it has not tried. If that is unknown, it may have left some if it was seen to leave its loop, or
    /// passes the cut-off test.
    pub untried: Option<Vec<Label>>,
    /// Not observed, but filled in as the call returns, so that the calls below it can be dropped.
    pub summary: Summary,
}

/// A move, and the node that it leads to.
#[derive(Clone, Debug, Default)]
pub struct Label {
    /// Tells it from its siblings. The [`Source`] chooses it.
    pub key: usize,
    /// The move's name; empty at a root, or if it is unknown.
    pub action: String,
    /// Whether that name is only a number that we gave to a written tree's edge, such as `a2`.
    pub is_unnamed: bool,
    /// The move's probability, where chance's moves are not equally likely.
    pub probability: Option<f64>,
    /// The node's own name.
    pub name: Option<String>,
    /// Who acts at the node, where there is more to say than its side.
    pub agent: String,
    pub side: Option<Player>,
    pub is_leaf: bool,
    /// Whether a later sibling searches the same move, as after a null window fails. Only the last search counts.
    pub is_searched_again: bool,
    pub pass: Pass,
    /// Whether views show its numbers as MIN's own. Otherwise they are MAX's, however the search has them.
    pub is_shown_negated: bool,
    /// In max^n, the place among the payoffs of the player to move.
    pub mover: Option<usize>,
}

#[derive(Clone, Debug, Default)]
pub struct Returned {
    pub value: f64,
    /// In max^n, where the call `is_valueless`.
    pub payoffs: Option<Arc<[f64]>>,
    pub action: Option<String>,
    /// α and β as they stood after the last child, if that made no cut-off.
    pub window: Option<Window>,
    /// Whether it is a leaf that does not count as a util call.
    pub is_uncounted: bool,
    pub hit: Option<Box<Hit>>,
    /// What it made of its children's best value, or of their mean.
    pub adjusted: Rescaling,
    /// Whether it returned no value, so that `value` means nothing.
    pub is_valueless: bool,
    /// Whether a test was seen to end its loop over the moves.
    pub has_left_loop: bool,
    /// Whether calls below it are missing from the trace.
    pub is_abridged: bool,
    /// Whether it goes by more than its moves' values, as with stand-pat or a null move. Its children then prove nothing.
    pub is_irregular: bool,
}

/// An answer from a transposition table.
#[derive(Clone, Debug)]
pub struct Hit {
    /// The moves that led to the position when it was stored.
    pub first_path: Vec<Label>,
    /// The entry's flag: an exact value, a lower or upper bound, or `Unproven` if it has none.
    pub bound: Bound,
}

impl SearchTrace {
    /// The indices of the calls that have no parent.
    fn roots(&self) -> impl Iterator<Item = usize> {
        (0..self.calls.len()).filter(|&index| self.calls[index].parent.is_none())
    }

    /// For each call, the indices of its children.
    fn children(&self) -> Vec<Vec<usize>> {
        let mut children = vec![Vec::new(); self.calls.len()];
        for (index, call) in self.calls.iter().enumerate() {
            if let Some(parent) = call.parent {
                children[parent].push(index);
            }
        }
        children
    }

    /// The indices from a root down to the call at `index`.
    pub fn path_to(&self, index: usize) -> Vec<usize> {
        let mut path: Vec<usize> =
            std::iter::successors(Some(index), |&index| self.calls[index].parent).collect();
        path.reverse();
        path
    }
}
