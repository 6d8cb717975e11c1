//! Solves a game of one's own with plyground's engine: `cargo run --example own_game`.

use plyground::{Algorithm, Game, Player, Search};

/// The squares that each side holds, one bit a square.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
struct Grid {
    crosses: u16,
    noughts: u16,
}

impl Grid {
    fn free_squares(self) -> impl Iterator<Item = usize> {
        (0..9).filter(move |square| (self.crosses | self.noughts) >> square & 1 == 0)
    }
}

fn has_line(squares: u16) -> bool {
    [0o700, 0o070, 0o007, 0o444, 0o222, 0o111, 0o421, 0o124].iter().any(|line| line & !squares == 0)
}

struct TicTacToe;

impl Game for TicTacToe {
    type State = Grid;

    fn player(&self, grid: &Grid) -> Player {
        if grid.crosses.count_ones() == grid.noughts.count_ones() { Player::Max } else { Player::Min }
    }

    fn actions(&self, grid: &Grid) -> usize {
        if has_line(grid.crosses) || has_line(grid.noughts) { 0 } else { grid.free_squares().count() }
    }

    fn child(&self, grid: &Grid, action: usize) -> Grid {
        let square = grid.free_squares().nth(action).map_or(0, |square| 1 << square);
        match self.player(grid) {
            Player::Max => Grid { crosses: grid.crosses | square, ..*grid },
            _ => Grid { noughts: grid.noughts | square, ..*grid },
        }
    }

    fn utility(&self, grid: &Grid) -> f64 {
        f64::from(has_line(grid.crosses)) - f64::from(has_line(grid.noughts))
    }
}

fn main() {
    let textbook = Search::to_depth(9).cache(None);
    for (name, search) in
        [("min-max", textbook.algorithm(Algorithm::MinMax)), ("alpha-beta", textbook), ("cached", Search::to_depth(9))]
    {
        let answer = search.solve(&TicTacToe, &Grid::default());
        println!("{name}: value {}, {} util calls", answer.value, answer.util_calls);
    }
}

#[test]
fn the_game_is_a_draw_and_has_its_known_number_of_endings() {
    let whole =
        Search::to_depth(9).cache(None).algorithm(Algorithm::MinMax).threads(2).solve(&TicTacToe, &Grid::default());
    assert_eq!((whole.action, whole.value, whole.util_calls), (Some(0), 0.0, 255_168));
    assert_eq!(Search::to_depth(9).solve(&TicTacToe, &Grid::default()).value, 0.0);
}
