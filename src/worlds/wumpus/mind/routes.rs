//! The cheapest ways through the rooms that are known to be safe, turns included.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::{Belief, Explorer, Facing, Layout};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Route {
    pub cost: u32,
    /// The direction to give as the first action; `None` if the explorer is there already.
    pub first: Option<Facing>,
}

/// One for each room and each way of facing in it.
pub struct Routes(Vec<[Option<Route>; 4]>);

impl Routes {
    pub fn new(layout: Layout, beliefs: &[Belief], explorer: Explorer, is_classic: bool) -> Self {
        let mut routes = vec![[None; 4]; layout.rooms()];
        let mut pending =
            BinaryHeap::from([Reverse((0, explorer.room, explorer.facing as usize, None))]);
        while let Some(Reverse((cost, room, facing, first))) = pending.pop() {
            if routes[room][facing].is_some() {
                continue;
            }
            routes[room][facing] = Some(Route {
                cost,
                first: first.map(|first: usize| Facing::ALL[first]),
            });
            for way in Facing::ALL {
                let (end, price) = match way as usize == facing {
                    true => (
                        layout
                            .ahead(room, way)
                            .filter(|&ahead| beliefs[ahead].is_safe()),
                        1,
                    ),
                    false => (
                        Some(room),
                        Facing::ALL[facing].cost_of_turning(way, is_classic),
                    ),
                };
                let end = end.filter(|&end| routes[end][way as usize].is_none());
                pending.extend(end.map(|end| {
                    Reverse((
                        cost + price,
                        end,
                        way as usize,
                        first.or(Some(way as usize)),
                    ))
                }));
            }
        }
        Self(routes)
    }

    pub fn to(&self, room: usize) -> Option<Route> {
        self.0[room]
            .into_iter()
            .flatten()
            .min_by_key(|route| route.cost)
    }

    /// To a safe room next to `room`, facing it; and that facing.
    pub fn to_threshold(&self, layout: Layout, room: usize) -> Option<(Route, Facing)> {
        let from = |facing: Facing| {
            Some((
                self.0[layout.ahead(room, facing.turned(2))?][facing as usize]?,
                facing,
            ))
        };
        Facing::ALL
            .into_iter()
            .filter_map(from)
            .min_by_key(|(route, _)| route.cost)
    }
}
