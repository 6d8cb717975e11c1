//! A board drawn in `X`, `O` and `.`, top row first. Blanks and bars between the marks mean nothing.

use std::ops::Range;

use plyground::{Fault, Player};

/// Far more than any board has, so that a wrong file is not read to its end.
const MOST_MARKS: usize = 10_000;

pub struct Mark {
    pub side: Option<Player>,
    pub span: Range<usize>,
}

pub struct Drawing {
    /// There is one at least, and all are equally long.
    pub rows: Vec<Vec<Mark>>,
}

impl Drawing {
    pub fn read(text: &str) -> Result<Self, Fault> {
        let mut rows: Vec<Vec<Mark>> = vec![Vec::new()];
        let symbols = text
            .char_indices()
            .filter(|(_, symbol)| !" \t|".contains(*symbol));
        for (count, (at, symbol)) in symbols.enumerate() {
            let span = at..at + symbol.len_utf8();
            let side = match symbol {
                _ if count == MOST_MARKS => {
                    return Err(Fault::new("the board is far too large").at(span));
                }
                '\n' => {
                    rows.push(Vec::new());
                    continue;
                }
                'X' | 'x' => Some(Player::Max),
                'O' | 'o' => Some(Player::Min),
                '.' => None,
                _ => {
                    return Err(
                        Fault::new(format!("expected `X`, `O` or `.`, not `{symbol}`")).at(span),
                    );
                }
            };
            rows.last_mut()
                .expect("it starts with a row")
                .push(Mark { side, span });
        }
        rows.retain(|row| !row.is_empty());
        let width = rows
            .first()
            .ok_or_else(|| Fault::new("the board is empty").at(0..0))?
            .len();
        if let Some(odd) = rows.iter().find(|row| row.len() != width) {
            let span = odd[0].span.start..odd[odd.len() - 1].span.end;
            return Err(Fault::new(format!(
                "this row is {} wide, but the first is {width} wide",
                odd.len()
            ))
            .at(span));
        }
        Ok(Self { rows })
    }

    pub fn columns(&self) -> usize {
        self.rows[0].len()
    }

    /// Refuses counts that no game comes to, given whether `X` and whether `O` has won.
    pub fn check_turn(&self, has_won: [bool; 2]) -> Result<(), Fault> {
        let count = |side| {
            self.rows
                .iter()
                .flatten()
                .filter(|mark| mark.side == Some(side))
                .count()
        };
        let crosses = count(Player::Max);
        let noughts = count(Player::Min);
        let cause = match (crosses.checked_sub(noughts), has_won) {
            (None | Some(2..), _) => {
                format!("`X` moves first, and so cannot have {crosses} where `O` has {noughts}")
            }
            (_, [true, true]) => "both sides have won".to_owned(),
            (Some(0), [true, _]) => "`O` has moved after `X` won".to_owned(),
            (Some(1), [_, true]) => "`X` has moved after `O` won".to_owned(),
            _ => return Ok(()),
        };
        Err(unreachable_board(&cause).at(0..0))
    }
}

pub fn unreachable_board(cause: &str) -> Fault {
    Fault::new(format!("no game comes to this board: {cause}"))
}
