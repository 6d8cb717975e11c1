//! Checks that every leaf lies within `leaf-range`. Star1 assumes that of the leaves that it prunes.

use super::polling::{NodeCounter, Poller};
use super::table::Table;
use super::{AnyState, Informed, Resources};
use crate::control::Stop;

/// The value of the first leaf within `depth` plies that is outside `range`.
pub fn outside<G: Informed>(
    game: &G,
    root: &G::State,
    depth: usize,
    range: (f64, f64),
    resources: Resources<'_>,
) -> Result<Option<f64>, Stop> {
    let nodes = NodeCounter::new(resources.control);
    let poll = || nodes.poll();
    let mut poller = Poller::new(&poll);
    let walked = Table::new(
        resources.memory,
        game.heap_bytes() + AnyState::heap_bytes::<G::State>(),
        resources.control.host(),
    );
    let mut pending = vec![(root.clone(), depth)];
    while let Some((state, depth)) = pending.pop() {
        poller.tick()?;
        game.check()?;
        if depth == 0 || game.actions(&state) == 0 {
            let value = game.utility(&state);
            if !(range.0..=range.1).contains(&value) {
                return Ok(Some(value));
            }
            continue;
        }
        // One table type for all games keeps the page small.
        let key = (AnyState::new(game.shape_key(&state, depth)), depth as u16);
        if walked.get(&key).is_none() {
            walked.insert(key, ());
            pending.extend(
                (0..game.actions(&state))
                    .rev()
                    .map(|action| (game.child(&state, action), depth - 1)),
            );
        }
    }
    Ok(None)
}
