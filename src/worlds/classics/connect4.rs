//! Connect Four.

use std::collections::HashSet;

use plyground::{Fault, Game, Notation, Player, Setting, Values, World};

use super::drawing::{Drawing, unreachable_board};

/// The longest side with which a board fits its bits.
const LONGEST: usize = 10;

static ROWS: Setting<usize> = Setting::whole("rows", 1..=LONGEST, "6", "the number of rows");
static COLUMNS: Setting<usize> = Setting::whole("cols", 1..=LONGEST, "7", "the number of columns");

pub struct ConnectFour {
    rows: usize,
    columns: usize,
}

/// A bit a cell, column by column from the bottom. A spare bit tops each column, so that no line wraps round.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Discs {
    crosses: u128,
    noughts: u128,
}

impl ConnectFour {
    /// `height` counts from the bottom.
    fn cell(&self, column: usize, height: usize) -> u128 {
        1 << (column * (self.rows + 1) + height)
    }

    fn height(&self, discs: &Discs, column: usize) -> usize {
        ((discs.crosses | discs.noughts) >> (column * (self.rows + 1))).trailing_ones() as usize
    }

    fn open_columns(&self, discs: &Discs) -> impl Iterator<Item = usize> {
        (0..self.columns).filter(|&column| self.height(discs, column) < self.rows)
    }

    fn column_of(&self, discs: &Discs, action: usize) -> usize {
        self.open_columns(discs)
            .nth(action)
            .expect("an action is an open column")
    }

    /// For each direction, the first cell of each four in a line among `cells`.
    fn fours(&self, cells: u128) -> [u128; 4] {
        // Up, down to the right, across, and up to the right.
        [1, self.rows, self.rows + 1, self.rows + 2].map(|step| {
            let pairs = cells & cells >> step;
            pairs & pairs >> (2 * step)
        })
    }

    fn has_four(&self, own: u128) -> bool {
        self.fours(own) != [0; 4]
    }

    fn open_lines(&self, discs: &Discs) -> f64 {
        let board: u128 = (0..self.columns)
            .map(|column| self.cell(column, self.rows) - self.cell(column, 0))
            .sum();
        let without = |theirs: u128| {
            self.fours(board & !theirs)
                .map(u128::count_ones)
                .iter()
                .sum::<u32>()
        };
        f64::from(without(discs.noughts)) - f64::from(without(discs.crosses))
    }

    fn is_won(&self, discs: &Discs) -> bool {
        self.has_four(discs.crosses) || self.has_four(discs.noughts)
    }

    /// The boards one move before `discs` on which the game was not over.
    fn parents(&self, discs: Discs) -> impl Iterator<Item = Discs> {
        let last_mover = if self.player(&discs) == Player::Min {
            discs.crosses
        } else {
            discs.noughts
        };
        let top =
            move |column| Some(self.cell(column, self.height(&discs, column).checked_sub(1)?));
        let lifted = move |top: u128| Discs {
            crosses: discs.crosses & !top,
            noughts: discs.noughts & !top,
        };
        let tops = (0..self.columns)
            .filter_map(top)
            .filter(move |top| top & last_mover != 0);
        tops.map(lifted).filter(|parent| !self.is_won(parent))
    }

    /// Takes discs off in turn, depth first, until the board is empty.
    fn check_reachable(&self, discs: Discs) -> Result<(), Fault> {
        // More than all the boards below one of 6 x 7.
        const MOST_BOARDS: usize = 1_000_000;
        let mut seen = HashSet::new();
        let mut pending = vec![discs];
        while let Some(board) = pending.pop() {
            if board == Discs::default() {
                return Ok(());
            } else if seen.len() > MOST_BOARDS {
                return Err(Fault::new("no game that comes to this board was found")
                    .help("`step` can play one"));
            }
            pending.extend(self.parents(board).filter(|&parent| seen.insert(parent)));
        }
        Err(unreachable_board(
            "the discs cannot have been dropped in turn, in a game that ends at its first four",
        ))
    }
}

impl Game for ConnectFour {
    type State = Discs;

    fn player(&self, discs: &Discs) -> Player {
        if discs.crosses.count_ones() == discs.noughts.count_ones() {
            Player::Max
        } else {
            Player::Min
        }
    }

    fn actions(&self, discs: &Discs) -> usize {
        if self.is_won(discs) {
            0
        } else {
            self.open_columns(discs).count()
        }
    }

    fn child(&self, discs: &Discs, action: usize) -> Discs {
        let column = self.column_of(discs, action);
        let cell = self.cell(column, self.height(discs, column));
        match self.player(discs) {
            Player::Max => Discs {
                crosses: discs.crosses | cell,
                ..*discs
            },
            _ => Discs {
                noughts: discs.noughts | cell,
                ..*discs
            },
        }
    }

    fn utility(&self, discs: &Discs) -> f64 {
        f64::from(self.has_four(discs.crosses)) - f64::from(self.has_four(discs.noughts))
    }
}

impl Notation for ConnectFour {
    fn action_name(&self, discs: &Discs, action: usize) -> String {
        format!("c{}", self.column_of(discs, action) + 1)
    }

    fn picture(&self, discs: &Discs) -> String {
        let mark = |cell: u128| match (discs.crosses & cell, discs.noughts & cell) {
            (0, 0) => '.',
            (0, _) => 'O',
            _ => 'X',
        };
        let row = |height| {
            (0..self.columns)
                .map(move |column| mark(self.cell(column, height)))
                .chain(['\n'])
        };
        (0..self.rows).rev().flat_map(row).collect()
    }
}

fn read(text: &str) -> Result<(ConnectFour, Discs), Fault> {
    let drawing = Drawing::read(text)?;
    let game = ConnectFour {
        rows: drawing.rows.len(),
        columns: drawing.columns(),
    };
    if game.rows.max(game.columns) > LONGEST {
        return Err(Fault::new(format!(
            "a board of Connect Four may be {LONGEST} x {LONGEST} at most"
        ))
        .at(0..0));
    }
    let mut discs = Discs::default();
    for (height, row) in drawing.rows.iter().rev().enumerate() {
        for (column, mark) in row
            .iter()
            .enumerate()
            .filter(|(_, mark)| mark.side.is_some())
        {
            if game.height(&discs, column) < height {
                return Err(
                    unreachable_board("this disc has nothing under it").at(mark.span.clone())
                );
            }
            let own = if mark.side == Some(Player::Max) {
                &mut discs.crosses
            } else {
                &mut discs.noughts
            };
            *own |= game.cell(column, height);
        }
    }
    drawing.check_turn([game.has_four(discs.crosses), game.has_four(discs.noughts)])?;
    game.check_reachable(discs)
        .map_err(|fault| fault.at(0..0))?;
    Ok((game, discs))
}

pub fn world() -> World<ConnectFour> {
    let guide = "\
`X` (MAX) moves first. An action is a column with room, from `c1` on the left. A game that `X` has won is worth 1, one \
that `O` has won -1, and any other position 0. A board drawn in `X`, `O` and `.` loads with `as connect4`.
    new connect4 rows=4 cols=5; set depth 20; solve ab; show line";
    let start = |options: &Values| {
        Ok((
            ConnectFour {
                rows: options.get(&ROWS),
                columns: options.get(&COLUMNS),
            },
            Discs::default(),
        ))
    };
    World::new("connect4", "four in a line, with discs that fall", start)
        .guide(guide)
        .option(&ROWS)
        .option(&COLUMNS)
        .reader(read)
        .feature(
            "lines",
            "the lines still open to MAX, less those open to MIN; a win is worth 1, so use `lines / 100`",
            ConnectFour::open_lines,
        )
        .sides("X", "O")
        .grid(&["1", "2", "3", "4", "5", "6", "7", "8", "9", "10"], &[])
}
