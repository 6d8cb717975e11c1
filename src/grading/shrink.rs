//! From a case on which a program fails to the smallest such that small steps lead to.

use super::Case;
use super::case::walled;
use crate::control::Stop;
use crate::search::Algorithm;

type Rows = Vec<Vec<u8>>;

/// Takes the first step that still `fails`, until none does.
pub fn shrink(
    mut case: Case,
    mut fails: impl FnMut(&Case) -> Result<bool, Stop>,
) -> Result<Case, Stop> {
    'smaller: loop {
        for smaller in steps(&case) {
            if fails(&smaller)? {
                case = smaller;
                continue 'smaller;
            }
        }
        return Ok(case);
    }
}

/// The boldest first.
fn steps(case: &Case) -> impl Iterator<Item = Case> + use<> {
    /// On a larger board, single cells are not worth a run each.
    const MOST_CELLS: usize = 40;
    let Case {
        algorithm, depth, ..
    } = *case;
    let rows = inside(case);
    let cells: Vec<(usize, usize)> = (0..rows.len())
        .flat_map(|row| (0..rows[0].len()).map(move |column| (row, column)))
        .collect();
    let changed = |wanted: fn(u8) -> bool, new: fn(u8) -> u8| {
        let places = cells
            .iter()
            .filter(|&&(row, column)| wanted(rows[row][column]))
            .take(MOST_CELLS);
        places
            .map(|&(row, column)| {
                let mut rows = rows.clone();
                rows[row][column] = new(rows[row][column]);
                rows
            })
            .collect::<Vec<Rows>>()
    };
    let boards = [
        cuts(&rows),
        cuts(&transposed(&rows))
            .iter()
            .map(|rows| transposed(rows))
            .collect(),
        changed(|cell| cell.is_ascii_digit(), |_| b' '),
        changed(|cell| b" .".contains(&cell), |_| b'x'),
        changed(|cell| cell == b'.', |_| b' '),
        merged(&rows, &cells),
        changed(
            |cell| (b'3'..=b'9').contains(&cell),
            |digit| 2 - digit % 2 + b'0',
        ),
    ];
    let mut shallower = vec![depth / 2, depth.saturating_sub(1)];
    shallower.dedup();
    let same = walled(&rows);
    let simpler = shallower
        .into_iter()
        .filter(|&depth| depth > 0)
        .map(|depth| (same.clone(), algorithm, depth))
        .collect::<Vec<_>>();
    let smaller = boards
        .into_iter()
        .flatten()
        .map(move |rows| (walled(&trimmed(rows)), algorithm, depth));
    let unpruned = (algorithm == Algorithm::AlphaBeta).then_some((same, Algorithm::MinMax, depth));
    simpler
        .into_iter()
        .chain(smaller)
        .chain(unpruned)
        .filter_map(|(text, algorithm, depth)| Case::new(&text, algorithm, depth))
}

/// The board without its outer wall.
fn inside(case: &Case) -> Rows {
    let field = &case.board.field;
    let symbol = |cell| match field.pieces.iter().find(|piece| piece.cell == cell) {
        Some(piece) => piece.symbol,
        None if case.board.is_dirty(cell) => '.',
        None => ' ',
    };
    trimmed(
        field
            .grid
            .text(symbol)
            .lines()
            .map(|line| line.into())
            .collect(),
    )
}

fn transposed(rows: &[Vec<u8>]) -> Rows {
    (0..rows.first().map_or(0, Vec::len))
        .map(|column| rows.iter().map(|row| row[column]).collect())
        .collect()
}

/// Without the rows and columns of nothing but wall at its sides.
fn trimmed(rows: Rows) -> Rows {
    let trim = |rows: Rows| {
        let has_floor = |row: &Vec<u8>| row.iter().any(|&cell| cell != b'x');
        let first = rows.iter().position(has_floor).unwrap_or_default();
        rows[first
            ..rows
                .iter()
                .rposition(has_floor)
                .map_or(first, |last| last + 1)]
            .to_vec()
    };
    transposed(&trim(transposed(&trim(rows))))
}

/// Without half of its rows, a quarter, and so on down to one.
fn cuts(rows: &[Vec<u8>]) -> Vec<Rows> {
    let widths = std::iter::successors(Some(rows.len() / 2), |width| Some(width / 2))
        .take_while(|&width| width > 0);
    let starts = widths.flat_map(|width| {
        (0..rows.len())
            .step_by(width)
            .map(move |start| (start, width))
    });
    starts
        .take(32)
        .map(|(start, width)| [&rows[..start], &rows[rows.len().min(start + width)..]].concat())
        .collect()
}

/// With an agent or dirt moved onto empty floor, and a wall where it stood.
fn merged(rows: &[Vec<u8>], cells: &[(usize, usize)]) -> Vec<Rows> {
    const MOST_MOVES: usize = 12;
    let holding = |wanted: fn(u8) -> bool| {
        cells
            .iter()
            .filter(move |&&(row, column)| wanted(rows[row][column]))
    };
    let moves = holding(|cell| !b" x".contains(&cell))
        .flat_map(|from| holding(|cell| cell == b' ').map(move |to| (*from, *to)));
    moves
        .take(MOST_MOVES)
        .map(|(from, to)| {
            let mut rows = rows.to_vec();
            rows[to.0][to.1] = std::mem::replace(&mut rows[from.0][from.1], b'x');
            rows
        })
        .collect()
}
