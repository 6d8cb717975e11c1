//! The vacuum game under its default rules, with a compact state, for all the baselines.

pub const NAMES: [&str; 6] = ["left", "right", "down", "up", "stop", "suck"];
const SUCK: u8 = 5;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct State {
    pub dirt: u64,
    pub cells: [u8; 4],
    pub score: i8,
    pub turn: u8,
    pub has_collided: bool,
}

/// An action's number, and the cell that it ends on.
pub type Move = (u8, u8);

pub struct Board {
    /// For each cell, its legal moves.
    pub moves: Vec<Vec<Move>>,
    /// For each cell, its bit of the dirt, or 0.
    pub dirt_bits: Vec<u64>,
    pub symbols: Vec<u8>,
    pub start: State,
}

impl Board {
    /// Reads one of the walled example boards.
    pub fn example(name: &str) -> Self {
        let text = std::fs::read_to_string(format!(
            "{}/examples/boards/{name}.txt",
            env!("CARGO_MANIFEST_DIR")
        ))
        .unwrap();
        Self::read(&text)
    }

    /// The board that a `new` command makes.
    pub fn generated(command: &str) -> Self {
        let (replies, _) = crate::ours::script(&format!("{command}; show board"));
        let rows = replies[1]["board"].as_array().unwrap();
        let rows = rows
            .iter()
            .map(|row| format!("{}\n", row.as_str().unwrap()));
        Self::read(&rows.collect::<String>())
    }

    fn read(text: &str) -> Self {
        let width = text.find('\n').unwrap();
        let cells = text.replace('\n', "").into_bytes();
        let mut symbols: Vec<u8> = cells.iter().copied().filter(u8::is_ascii_digit).collect();
        symbols.sort_unstable();
        symbols.insert(0, b'c');
        let mut start = State {
            dirt: 0,
            cells: [0; 4],
            score: 0,
            turn: 0,
            has_collided: false,
        };
        for (slot, symbol) in start.cells.iter_mut().zip(&symbols) {
            *slot = cells.iter().position(|cell| cell == symbol).unwrap() as u8;
        }
        let mut dirt_bits = vec![0; cells.len()];
        for (bit, cell) in (0..cells.len())
            .filter(|&cell| cells[cell] == b'.')
            .enumerate()
        {
            dirt_bits[cell] = 1 << bit;
            start.dirt |= 1 << bit;
        }
        let moves_from = |cell: usize| {
            let ends = [
                cell.wrapping_sub(1),
                cell + 1,
                cell + width,
                cell.wrapping_sub(width),
                cell,
                cell,
            ];
            (0..)
                .zip(ends)
                .filter(|&(_, end)| cells.get(end).is_some_and(|&symbol| symbol != b'x'))
                .map(|(action, end)| (action, end as u8))
                .collect()
        };
        Self {
            moves: (0..cells.len()).map(moves_from).collect(),
            dirt_bits,
            symbols,
            start,
        }
    }

    #[inline]
    pub fn moves_in(&self, state: &State) -> &[Move] {
        &self.moves[usize::from(state.cells[usize::from(state.turn)])]
    }

    #[inline]
    pub fn cleans(&self, state: &State, (action, end): Move) -> bool {
        action == SUCK && state.dirt & self.dirt_bits[usize::from(end)] != 0
    }

    #[inline]
    pub fn apply(&self, mut state: State, step: Move) -> State {
        if self.cleans(&state, step) {
            state.dirt ^= self.dirt_bits[usize::from(step.1)];
            state.score += if state.turn == 0 { 1 } else { -1 };
        }
        state.cells[usize::from(state.turn)] = step.1;
        state.has_collided = state.cells[1..].contains(&state.cells[0]);
        state.turn = if usize::from(state.turn) + 1 == self.symbols.len() {
            0
        } else {
            state.turn + 1
        };
        state
    }
}

impl State {
    #[inline]
    pub fn utility(&self) -> f64 {
        if self.has_collided {
            -100.0
        } else {
            self.score.into()
        }
    }
}
