//! `new vacuum`.

use crate::options::standard::SEED;
use crate::options::{Kind, Param, Values};
use crate::random::Random;
use crate::text::{Fault, counted, quoted};
use crate::worlds::grid::{COLUMNS, Grid, ROWS, connected_floor};

static OPPONENTS: Param = Param::new(
    "opponents",
    Kind::Word(&["1", "2", "124", "none"]),
    "1",
    "the opponents' digits, such as `124`, or `none`",
);
static DIRT: Param = Param::new("dirt", Kind::Decimal(0.0, 1.0), "0.3", "the share of the free floor that is dirty");
static WALLS: Param = Param::new("walls", Kind::Decimal(0.0, 1.0), "0.15", "the share of the inside that is wall");

pub static OPTIONS: &[&Param] = &[&ROWS, &COLUMNS, &OPPONENTS, &DIRT, &WALLS];

/// The size counts the outer wall, which a board too small for one goes without.
pub fn write(options: &Values) -> Result<String, Fault> {
    let agents = agents(&options.text(&OPPONENTS))?;
    let (rows, columns) = (options.count(&ROWS), options.count(&COLUMNS));
    let mut grid = Grid::open(rows, columns);
    if rows.saturating_sub(2) * columns.saturating_sub(2) > agents.len() {
        for cell in 0..grid.cells() {
            let place = grid.coordinates(cell);
            grid.set_wall(cell, [0, rows - 1].contains(&place.row) || [0, columns - 1].contains(&place.column));
        }
    }
    let mut random = Random::new(options.whole(&SEED));
    let grid = connected_floor(grid, options.decimal(&WALLS).unwrap_or_default(), &[], &mut random);
    let mut floor: Vec<usize> = grid.floor().collect();
    let Some(free) = floor.len().checked_sub(agents.len()) else {
        let message =
            format!("{} do not fit on {} of floor", counted(agents.len(), "cleaner"), counted(floor.len(), "cell"));
        return Err(Fault::new(message).help("make the board larger, or `walls=` smaller"));
    };
    random.shuffle(&mut floor);
    let dirt = (free as f64 * options.decimal(&DIRT).unwrap_or_default()).round() as usize;
    let mut symbols = vec![' '; grid.cells()];
    for (cell, symbol) in floor.into_iter().zip(agents.into_iter().chain(std::iter::repeat_n('.', dirt))) {
        symbols[cell] = symbol;
    }
    Ok(grid.text(|cell| symbols[cell]))
}

fn agents(opponents: &str) -> Result<Vec<char>, Fault> {
    let mut agents = vec!['c'];
    for digit in opponents.chars().filter(|_| !opponents.eq_ignore_ascii_case("none")) {
        if !digit.is_ascii_digit() || agents.contains(&digit) {
            let message = format!("opponents must be different digits or `none`, not {}", quoted(opponents));
            return Err(Fault::new(message));
        }
        agents.push(digit);
    }
    Ok(agents)
}
