//! One question to a program, and an answer to it.

use std::borrow::Cow;
use std::path::Path;
use std::sync::Arc;

use serde::Serialize;

use crate::report::two_decimals;
use crate::search::{Algorithm, Player};
use crate::worlds::vacuum::{Board, player_of};

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Answer {
    pub action: Cow<'static, str>,
    pub value: f64,
    pub util_calls: u64,
}

impl Answer {
    /// Whether the action, the value and the count agree. A value may have been rounded to two decimals, either way.
    pub fn agreements(&self, other: &Self) -> [bool; 3] {
        [
            self.action.eq_ignore_ascii_case(&other.action),
            (self.value - other.value).abs() <= 0.005 + 1e-6,
            self.util_calls == other.util_calls,
        ]
    }

    pub fn agrees_with(&self, other: &Self) -> bool {
        self.agreements(other) == [true; 3]
    }

    /// As `solve` prints it.
    pub fn three_lines(&self) -> String {
        format!(
            "Action: {}\nValue: {}\nUtil calls: {}\n",
            self.action,
            two_decimals(self.value),
            self.util_calls
        )
    }
}

#[derive(Clone, Debug)]
pub struct Case {
    pub text: Arc<str>,
    pub board: Board,
    pub algorithm: Algorithm,
    /// In the exercise's unit.
    pub depth: usize,
    /// A teacher's board is handed to programs as it is.
    pub file: Option<Arc<Path>>,
}

impl Case {
    /// `None` if the text is no board.
    pub fn new(text: &str, algorithm: Algorithm, depth: usize) -> Option<Self> {
        Some(Self {
            board: Board::read(text).ok()?,
            text: text.into(),
            algorithm,
            depth,
            file: None,
        })
    }

    pub fn at(&self, algorithm: Algorithm, depth: usize) -> Self {
        Self {
            algorithm,
            depth,
            ..self.clone()
        }
    }

    pub fn rows(&self) -> Vec<&str> {
        self.text.lines().collect()
    }

    pub fn agents(&self) -> usize {
        self.board.field.pieces.len()
    }

    pub fn has_opponent(&self, kind: Player) -> bool {
        self.board
            .field
            .others()
            .iter()
            .any(|other| player_of(other.symbol) == kind)
    }

    /// What shrinking makes smaller, the most important first.
    pub fn size(&self) -> [usize; 5] {
        let grid = &self.board.field.grid;
        [
            grid.floor().count(),
            self.agents(),
            self.board.dirt_left(),
            self.depth,
            grid.cells(),
        ]
    }
}

/// The text of a board with these rows inside its outer wall.
pub fn walled(rows: &[Vec<u8>]) -> String {
    let wall = "x".repeat(rows.first().map_or(0, Vec::len) + 2);
    let inside: String = rows
        .iter()
        .map(|row| format!("x{}x\n", String::from_utf8_lossy(row)))
        .collect();
    format!("{wall}\n{inside}{wall}\n")
}
