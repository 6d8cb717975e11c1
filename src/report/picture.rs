//! A board as a grid of cells, for the terminal and for SVG alike.

use super::Tone;

/// What kind of thing a cell shows.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Look {
    /// Open ground, with the cell's text written on it.
    #[default]
    Floor,
    /// A wall or a block.
    Solid,
    /// An agent.
    Token,
    /// A small thing lying on the floor.
    Dot,
    /// Ground that nobody has seen.
    Fog,
    /// Ground coloured by a quantity from 0 to 1.
    Heat(f32),
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Cell {
    pub text: String,
    pub tone: Tone,
    pub look: Look,
}

impl Cell {
    pub fn new(text: impl Into<String>, tone: Tone, look: Look) -> Self {
        Self { text: text.into(), tone, look }
    }
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Picture {
    /// The top row first.
    pub rows: Vec<Vec<Cell>>,
}

impl Picture {
    pub fn from_fn(rows: usize, columns: usize, mut cell: impl FnMut(usize, usize) -> Cell) -> Self {
        Self { rows: (0..rows).map(|row| (0..columns).map(|column| cell(row, column)).collect()).collect() }
    }

    /// The most characters in one cell.
    pub fn cell_width(&self) -> usize {
        self.rows.iter().flatten().map(|cell| cell.text.chars().count()).max().unwrap_or_default().max(1)
    }

    /// Each row as bare text; cells of more than one character are set apart by spaces.
    pub fn text_rows(&self) -> Vec<String> {
        let width = self.cell_width();
        let cells = |row: &Vec<Cell>| row.iter().map(|cell| format!("{:<width$}", cell.text)).collect::<Vec<_>>();
        self.rows.iter().map(|row| cells(row).join(if width == 1 { "" } else { " " })).collect()
    }

    pub fn columns(&self) -> usize {
        self.rows.first().map_or(0, Vec::len)
    }
}
