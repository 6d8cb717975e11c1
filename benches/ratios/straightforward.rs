//! What a good programmer would write first: the textbook's recursion, and the same with a hash map.

use ahash::AHashMap;

use crate::board::{Board, NAMES, State};

const TIE: f64 = 1e-9;

pub struct Search<'a> {
    board: &'a Board,
    prunes: bool,
    pub util_calls: u64,
    /// A position's lower and upper bound at a depth.
    cache: AHashMap<(State, u8), (f64, f64)>,
}

impl<'a> Search<'a> {
    pub fn new(board: &'a Board, prunes: bool) -> Self {
        Self {
            board,
            prunes,
            util_calls: 0,
            cache: AHashMap::new(),
        }
    }

    /// The first best action, and its value.
    pub fn solve<const CACHED: bool>(&mut self, depth: u8) -> (&'static str, f64) {
        let board = self.board;
        let mut best = ("none", f64::NEG_INFINITY);
        for &step in board.moves_in(&board.start) {
            let alpha = if self.prunes {
                best.1
            } else {
                f64::NEG_INFINITY
            };
            let value = self.value::<CACHED>(
                board.apply(board.start, step),
                depth - 1,
                alpha,
                f64::INFINITY,
            );
            if value > best.1 + TIE {
                best = (NAMES[usize::from(step.0)], value);
            }
        }
        best
    }

    fn value<const CACHED: bool>(&mut self, state: State, depth: u8, alpha: f64, beta: f64) -> f64 {
        if depth == 0 || state.has_collided {
            self.util_calls += 1;
            return state.utility();
        }
        // The last ply is searched faster than it is looked up.
        if !CACHED || depth == 1 {
            return self.expand::<CACHED>(state, depth, alpha, beta);
        }
        let (low, high) = self
            .cache
            .get(&(state, depth))
            .copied()
            .unwrap_or((f64::NEG_INFINITY, f64::INFINITY));
        if low == high || low >= beta {
            return low;
        } else if high <= alpha {
            return high;
        }
        let value = self.expand::<CACHED>(state, depth, alpha, beta);
        let is_chance =
            state.turn > 0 && self.board.symbols[usize::from(state.turn)].is_multiple_of(2);
        let bounds = match value {
            _ if !is_chance && value <= alpha + TIE => (low, value),
            _ if !is_chance && value >= beta - TIE => (value, high),
            _ => (value, value),
        };
        self.cache.insert((state, depth), bounds);
        value
    }

    #[inline]
    fn expand<const CACHED: bool>(
        &mut self,
        state: State,
        depth: u8,
        mut alpha: f64,
        mut beta: f64,
    ) -> f64 {
        let board = self.board;
        let moves = board.moves_in(&state);
        let is_max = state.turn == 0;
        if !is_max && board.symbols[usize::from(state.turn)].is_multiple_of(2) {
            let values = moves.iter().map(|&step| {
                self.value::<CACHED>(
                    board.apply(state, step),
                    depth - 1,
                    f64::NEG_INFINITY,
                    f64::INFINITY,
                )
            });
            return values.sum::<f64>() / moves.len() as f64;
        }
        let mut best = if is_max {
            f64::NEG_INFINITY
        } else {
            f64::INFINITY
        };
        for &step in moves {
            let value = self.value::<CACHED>(board.apply(state, step), depth - 1, alpha, beta);
            best = if is_max {
                best.max(value)
            } else {
                best.min(value)
            };
            if self.prunes {
                (alpha, beta) = if is_max {
                    (alpha.max(best), beta)
                } else {
                    (alpha, beta.min(best))
                };
                if alpha >= beta - TIE {
                    break;
                }
            }
        }
        best
    }
}
