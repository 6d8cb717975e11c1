//! How trees, traces and counts look on while the plain search runs.

use super::Frame;
use crate::control::Stop;
use crate::search::Tally;

/// A finished subtree.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Searched {
    pub value: f64,
    /// The same, before `returns hard` clamps it into the window.
    pub unclamped: f64,
    pub tally: Tally,
}

impl Searched {
    /// A subtree whose value is known without any work.
    pub fn worth(value: f64) -> Self {
        Self {
            value,
            unclamped: value,
            tally: Tally::default(),
        }
    }
}

/// What an observer wants done with the node that the search has come to.
pub enum Flow {
    /// Search it, and tell of its children.
    Descend,
    /// Search it at full speed.
    Quietly,
    /// Do not search it: this is what would come out.
    Known(Searched),
}

/// Is told of each node whose parent it descended into. An error ends the search.
pub trait Observer<State> {
    /// `action` leads here from the parent; it is 0 at the root.
    fn enter(&mut self, state: &State, action: usize, frame: Frame) -> Result<Flow, Stop>;

    /// Follows every `enter`, whatever the flow.
    fn leave(&mut self, state: &State, frame: Frame, result: Searched) -> Result<(), Stop>;
}

/// Lets an observer that needs no states look on in any game.
pub struct Blind<'a>(pub &'a mut dyn Observer<()>);

impl<State> Observer<State> for Blind<'_> {
    fn enter(&mut self, _: &State, action: usize, frame: Frame) -> Result<Flow, Stop> {
        self.0.enter(&(), action, frame)
    }

    fn leave(&mut self, _: &State, frame: Frame, result: Searched) -> Result<(), Stop> {
        self.0.leave(&(), frame, result)
    }
}
