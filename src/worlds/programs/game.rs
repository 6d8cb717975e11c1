//! A program's game as the search sees it.

use std::sync::Arc;
use std::sync::atomic::Ordering;

use super::remote::{Move, Moves, Remote, State, Terms};
use crate::search::{Game, Informed, Player};
use crate::text::Fault;
use crate::worlds::door::engine::place_in;

/// The places of the moves: those that `order` names, and then the rest.
pub fn in_order(moves: &Moves, order: &[String]) -> Vec<usize> {
    let mut places: Vec<usize> = (0..moves.moves.len()).collect();
    places.sort_by_cached_key(|&place| place_in(order, &moves.moves[place].action));
    places
}

pub struct Asked {
    pub remote: Arc<Remote>,
    pub terms: Terms,
    pub order: Option<Vec<String>>,
}

impl Asked {
    /// None, once the program has failed.
    fn moves(&self, state: &State) -> Arc<Moves> {
        self.remote
            .moves(state, &self.terms)
            .unwrap_or_else(|fault| {
                self.terms.control.fail(fault);
                Arc::default()
            })
    }

    fn with_move<T>(
        &self,
        state: &State,
        action: usize,
        read: impl FnOnce(&Move) -> T,
    ) -> Option<T> {
        let moves = self.moves(state);
        let place = self.order.as_ref().map_or(Some(action), |order| {
            in_order(&moves, order).get(action).copied()
        });
        let found = place.and_then(|place| moves.moves.get(place)).map(read);
        if found.is_none() {
            self.terms.control.fail(Fault::new(
                "the game's program gave one state other moves when it was asked again",
            ));
        }
        found
    }
}

impl Game for Asked {
    type State = State;

    fn player(&self, state: &State) -> Player {
        self.moves(state).player()
    }

    fn actions(&self, state: &State) -> usize {
        self.moves(state).moves.len()
    }

    fn child(&self, state: &State, action: usize) -> State {
        self.with_move(state, action, |own| own.state.clone())
            .unwrap_or_else(|| state.clone())
    }

    fn utility(&self, state: &State) -> f64 {
        state.value()
    }

    fn probability(&self, state: &State, action: usize) -> Option<f64> {
        self.with_move(state, action, |own| own.probability)?
    }
}

impl Informed for Asked {
    type Notes = ();

    fn identity(&self) -> Vec<u8> {
        format!("{} {:?}", self.remote.serial_number, self.order).into_bytes()
    }

    fn action_name(&self, state: &State, action: usize) -> String {
        self.with_move(state, action, |own| own.action.clone())
            .unwrap_or_default()
    }

    fn agent_name(&self, state: &State) -> String {
        self.moves(state).agent.clone()
    }

    fn heap_bytes(&self) -> usize {
        self.remote.longest_state.load(Ordering::Relaxed) as usize + 32
    }
}
