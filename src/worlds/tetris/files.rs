//! A well as text: rows of `#` and `.`, the top one first, and perhaps the lines `pieces KIND` and `seed N`.

use super::feed::Feed;
use super::game::Tetris;
use super::position::TetrisPosition;
use super::well::{MOST_COLUMNS, MOST_ROWS, SMALLEST_SIDE, Well};
use crate::options::standard::SEED;
use crate::options::{Param, Setting, Values};
use crate::text::{Fault, Word, lines_with_offsets, quoted, words_with_spans};
use crate::worlds::Loaded;

static ROWS: Setting<usize> = Setting::whole(
    "rows",
    SMALLEST_SIDE..=MOST_ROWS,
    "20",
    "the height of the well",
);
static COLUMNS: Setting<usize> = Setting::whole(
    "cols",
    SMALLEST_SIDE..=MOST_COLUMNS,
    "10",
    "the width of the well",
);
static PIECES: Setting<String> = Setting::word_such_as(
    "pieces",
    &["random", "bag", "pi"],
    "random",
    "`random`, `bag`, `pi`, or letters of SZJLIOT to loop",
);

pub static OPTIONS: &[&Param] = &[&ROWS.param, &COLUMNS.param, &PIECES.param];

fn is_option(line: &str) -> bool {
    line.split_whitespace().next().is_some_and(|word| {
        [PIECES.param.name, SEED.param.name]
            .iter()
            .any(|name| word.eq_ignore_ascii_case(name))
    })
}

/// A well is a well even if a character or two are wrong, so that the error names those.
pub fn recognises(text: &str) -> bool {
    let cells = || {
        text.lines()
            .filter(|line| !is_option(line))
            .flat_map(|line| line.trim().chars())
    };
    let strays: Vec<char> = cells()
        .filter(|cell| !"#.".contains(*cell))
        .take(3)
        .collect();
    let is_damaged = strays.len() <= 2
        && !strays.iter().any(|stray| "cCrR".contains(*stray))
        && cells().any(|cell| cell == '#');
    cells().next().is_some() && (strays.is_empty() || is_damaged)
}

pub fn write(options: &Values) -> Result<String, Fault> {
    Feed::parse(&options.get(&PIECES))?;
    let rows = format!("{}\n", ".".repeat(options.get(&COLUMNS))).repeat(options.get(&ROWS));
    Ok(format!(
        "{rows}pieces {}\nseed {}\n",
        options.get(&PIECES),
        options.get(&SEED)
    ))
}

pub fn read(text: &str) -> Result<Loaded, Fault> {
    let mut feed = Feed::default();
    let mut seed = None;
    let mut rows = Vec::new();
    for (offset, line) in lines_with_offsets(text).filter(|(_, line)| !line.trim().is_empty()) {
        let start = offset + line.len() - line.trim_start().len();
        let row = line.trim();
        let whole = start..start + line.trim().len();
        if !is_option(line) {
            if let Some((at, stray)) = row.char_indices().find(|(_, cell)| !"#.".contains(*cell)) {
                let fault = Fault::new(format!(
                    "unknown character {} in the well",
                    quoted(&stray.to_string())
                ));
                return Err(fault
                    .at(start + at..start + at + stray.len_utf8())
                    .help("a well has `#` for a block and `.` for an empty cell"));
            } else if rows.len() == MOST_ROWS || row.len() > MOST_COLUMNS {
                return Err(Fault::new(format!(
                    "a well may have {MOST_ROWS} rows and {MOST_COLUMNS} columns at most"
                ))
                .at(whole));
            }
            rows.push((whole, row));
            continue;
        }
        match &words_with_spans(offset, line).take(3).collect::<Vec<_>>()[..] {
            [(_, name), (span, word)] if name.eq_ignore_ascii_case(PIECES.param.name) => {
                feed = Feed::parse(word).map_err(|fault| fault.at(span.clone()))?
            }
            [_, (span, word)] => {
                seed = Some(SEED.parse(word).map_err(|fault| fault.at(span.clone()))?)
            }
            _ => return Err(Fault::new("expected `pieces KIND` or `seed N`").at(whole)),
        }
    }
    let position = TetrisPosition::new(
        Tetris::new(well(&rows)?, feed, seed.unwrap_or_default()),
        seed.is_some(),
    );
    Ok(Loaded::new(position))
}

fn well(rows: &[Word<'_>]) -> Result<Well, Fault> {
    let (first, width) = rows
        .first()
        .map_or((0..0, 0), |(span, row)| (span.clone(), row.len()));
    if rows.len().min(width) < SMALLEST_SIDE {
        return Err(Fault::new(format!(
            "a well needs {SMALLEST_SIDE} rows and {SMALLEST_SIDE} columns at least"
        ))
        .at(first));
    }
    let mut well = Well::empty(rows.len(), width);
    for (index, (span, row)) in rows.iter().enumerate() {
        if row.len() != width {
            return Err(Fault::new(format!(
                "this row is {} wide, but the first is {width} wide",
                row.len()
            ))
            .at(span.clone()));
        } else if !row.contains('.') {
            return Err(
                Fault::new("this row is full, and would have been cleared").at(span.clone())
            );
        }
        row.match_indices('#')
            .for_each(|(column, _)| well.flip(index, column));
    }
    Ok(well)
}
