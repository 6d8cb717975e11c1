//! What the search needs to know of a game.

use std::hash::Hash;

use crate::report::NodeKind;

/// Who chooses in a position. Values are always MAX's.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Player {
    /// Takes the highest value.
    Max,
    /// Takes the lowest value.
    Min,
    /// Is worth the mean of its children.
    Chance,
}

impl From<Player> for NodeKind {
    fn from(player: Player) -> Self {
        match player {
            Player::Max => Self::Max,
            Player::Min => Self::Min,
            Player::Chance => Self::Chance,
        }
    }
}

/// The rules of a game.
///
/// An action is its index among the legal ones. The order matters: children are searched in it,
/// and among equal actions the first wins.
pub trait Game: Send + Sync {
    /// A position. Equal states must have equal futures, since the cache takes one for the other.
    type State: Clone + Eq + Hash + Send + Sync + 'static;

    /// Who acts in `state`.
    fn player(&self, state: &Self::State) -> Player;

    /// How many legal actions there are; none when the game is over.
    fn actions(&self, state: &Self::State) -> usize;

    /// The position after `action`, which is less than [`Game::actions`].
    fn child(&self, state: &Self::State, action: usize) -> Self::State;

    /// What a leaf is worth to MAX. It may be infinite, but never NaN.
    fn utility(&self, state: &Self::State) -> f64;

    /// How likely a chance player is to take `action`. `None`, for all of a position's actions,
    /// makes them equally likely; otherwise they must sum to one.
    fn probability(&self, _state: &Self::State, _action: usize) -> Option<f64> {
        None
    }

    /// Whether reaching this leaf counts as a util call.
    fn is_util_call(&self, _state: &Self::State) -> bool {
        true
    }
}
