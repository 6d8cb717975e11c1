//! The `minimax` crate, with a fair adapter: a compact state, a good hash, and cleaning tried first.

use minimax::{
    Evaluation, Evaluator, IterativeOptions, IterativeSearch, ParallelOptions, ParallelSearch,
    Replacement, Strategy, Winner,
};

use crate::board::{Board, Move, State};
use crate::timed;

const TABLE_BYTES: usize = 1 << 30;

#[derive(Clone, Copy)]
struct Position {
    board: &'static Board,
    state: State,
}

#[derive(Clone, Copy)]
struct Duel;

impl minimax::Game for Duel {
    type S = Position;
    type M = Move;

    /// An idle `suck` is left out, since it equals `stop`.
    fn generate_moves(position: &Position, moves: &mut Vec<Move>) -> Option<Winner> {
        let Position { board, state } = position;
        let (suck, others) = board.moves_in(state).split_last()?;
        if !state.has_collided {
            moves.extend(Some(*suck).filter(|&suck| board.cleans(state, suck)));
            moves.extend_from_slice(others);
        }
        Self::get_winner(position)
    }

    fn apply(position: &mut Position, step: Move) -> Option<Position> {
        Some(Position {
            state: position.board.apply(position.state, step),
            ..*position
        })
    }

    fn get_winner(Position { state, .. }: &Position) -> Option<Winner> {
        state.has_collided.then_some(if state.turn == 0 {
            Winner::PlayerJustMoved
        } else {
            Winner::PlayerToMove
        })
    }

    fn zobrist_hash(Position { state, .. }: &Position) -> u64 {
        let mix = |word: u64| (word ^ word >> 31).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let rest = u64::from(u32::from_le_bytes([
            state.cells[0],
            state.cells[1],
            state.score as u8,
            state.turn,
        ]));
        let word = mix(mix(mix(state.dirt)) ^ rest);
        mix(word) ^ word >> 29
    }

    fn table_index((action, end): Move) -> u16 {
        u16::from(end) * 6 + u16::from(action)
    }

    fn max_table_index() -> u16 {
        256 * 6
    }
}

impl Evaluator for Duel {
    type G = Self;

    fn evaluate(&self, Position { state, .. }: &Position) -> Evaluation {
        Evaluation::from(if state.turn == 0 {
            state.score
        } else {
            -state.score
        })
    }
}

pub struct Setup {
    pub name: &'static str,
    options: IterativeOptions,
    is_parallel: bool,
}

/// The crate's exact options, in the combinations that could be its best.
fn setups() -> Vec<Setup> {
    let base = IterativeOptions::new()
        .with_table_byte_size(TABLE_BYTES)
        .with_replacement_strategy(Replacement::TwoTier);
    let double = base.with_double_step_increment();
    let serial = [
        ("null windows", base),
        ("null windows, double steps", double),
        (
            "null windows, double steps, countermoves",
            double.with_countermoves(),
        ),
        ("MTD(f), double steps", double.with_mtdf()),
        (
            "MTD(f), double steps, countermoves",
            double.with_mtdf().with_countermoves(),
        ),
    ];
    let parallel = [
        ("parallel, double steps", double),
        (
            "parallel, double steps, countermoves",
            double.with_countermoves(),
        ),
    ];
    let setup = |is_parallel| {
        move |(name, options)| Setup {
            name,
            options,
            is_parallel,
        }
    };
    serial
        .map(setup(false))
        .into_iter()
        .chain(parallel.map(setup(true)))
        .collect()
}

/// The quickest serial setup and the quickest parallel one, in a heat that is a little less deep.
pub fn finalists(board: &'static Board) -> Vec<Setup> {
    const HEAT_DEPTH: u8 = 24;
    let mut heat: Vec<(f64, Setup)> = setups()
        .into_iter()
        .map(|setup| (solve(board, HEAT_DEPTH, &setup).1, setup))
        .collect();
    heat.sort_by(|one, other| {
        one.1
            .is_parallel
            .cmp(&other.1.is_parallel)
            .then(one.0.total_cmp(&other.0))
    });
    heat.dedup_by_key(|(_, setup)| setup.is_parallel);
    heat.into_iter().map(|(_, setup)| setup).collect()
}

/// The value and the time. The table is allocated before the clock starts.
pub fn solve(board: &'static Board, depth: u8, setup: &Setup) -> (f64, f64) {
    let root = Position {
        board,
        state: board.start,
    };
    let run = |search: &mut dyn Strategy<Duel>| {
        search.set_max_depth(depth);
        timed(|| search.choose_move(&root)).1
    };
    if setup.is_parallel {
        let mut search = ParallelSearch::new(Duel, setup.options, ParallelOptions::new());
        let seconds = run(&mut search);
        (search.root_value().into(), seconds)
    } else {
        let mut search = IterativeSearch::new(Duel, setup.options);
        let seconds = run(&mut search);
        (search.root_value().into(), seconds)
    }
}
