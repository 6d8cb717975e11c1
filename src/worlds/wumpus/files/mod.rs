//! The three formats of a cave: a grid, Washington State's, and UC Irvine's.
//!
//! The first two may also hold the lines `arrows N` and `pit-chance P`, which override the tables.

mod drawn;
mod listed;

use std::sync::Arc;

use super::cave::{CAVE, Cave, CaveRules, SIDE_LIMIT};
use super::expedition::Expedition;
use super::generate::{ARROWS, PIT_CHANCE};

use crate::options::{Value, Values};
use crate::text::{Fault, Span, Word, lines_with_offsets, span_of, words_with_spans};
use crate::worlds::Loaded;

/// No cave needs more lines, or more words on one.
const MOST_LINES: usize = 4 * SIDE_LIMIT * SIDE_LIMIT;
const MOST_WORDS: usize = 2 * SIDE_LIMIT;

/// The words of a line that has some.
struct Row<'a>(Vec<Word<'a>>);

impl Row<'_> {
    fn span(&self) -> Span {
        span_of(&self.0)
    }

    fn starts_with(&self, keywords: &[&str]) -> bool {
        keywords
            .iter()
            .any(|keyword| self.0[0].1.eq_ignore_ascii_case(keyword))
    }

    fn is_override(&self) -> bool {
        self.starts_with(&[ARROWS.param.name, PIT_CHANCE.param.name])
    }
}

fn rows(text: &str) -> impl Iterator<Item = Row<'_>> {
    let row = |(offset, line)| Row(words_with_spans(offset, line).take(MOST_WORDS).collect());
    lines_with_offsets(text)
        .map(row)
        .filter(|row| !row.0.is_empty())
        .take(MOST_LINES + 1)
}

pub fn recognises(text: &str) -> bool {
    let rows: Vec<Row<'_>> = rows(text).filter(|row| !row.is_override()).collect();
    listed::is_washington(&rows) || listed::is_irvine(&rows) || drawn::recognises(&rows)
}

pub fn read(text: &str) -> Result<Loaded, Fault> {
    if let Some(row) = rows(text).nth(MOST_LINES) {
        return Err(
            Fault::new(format!("a cave may have {MOST_LINES} lines at most")).at(row.span()),
        );
    }
    let (overrides, rows): (Vec<_>, Vec<_>) = rows(text).partition(Row::is_override);
    let mut notes = Vec::new();
    let mut cave = match rows.first() {
        None => return Err(Fault::new("the cave is empty").at(0..0)),
        Some(first) if first.starts_with(&["size"]) => listed::read_washington(&rows)?,
        Some(first) if first.0[0].1.starts_with(|c: char| c.is_ascii_digit()) => {
            listed::read_irvine(&rows, &mut notes)?
        }
        Some(_) => drawn::read(&rows)?,
    };
    for row in overrides {
        let param = if row.starts_with(&[ARROWS.param.name]) {
            &ARROWS.param
        } else {
            &PIT_CHANCE.param
        };
        let [_, (span, word)] = &row.0[..] else {
            return Err(Fault::new(format!("`{}` takes one number", param.name)).at(row.span()));
        };
        match param
            .kind
            .parse(param.name, word)
            .map_err(|fault| fault.at(span.clone()))?
        {
            Value::Decimal(chance) => cave.pit_chance = chance,
            _ => cave.arrows = word.parse().unwrap_or_default(),
        }
    }
    let implied = Values::default().with(
        &CAVE,
        if cave.is_exclusive {
            CaveRules::Arcade
        } else {
            CaveRules::Classic
        },
    );
    Ok(Loaded {
        position: Arc::new(Expedition::new(cave)),
        implied,
        notes,
    })
}

/// A generated cave, in the format of its kind.
pub fn write(cave: &Cave) -> String {
    let rooms = if cave.is_exclusive {
        drawn::write(cave)
    } else {
        listed::write_washington(cave)
    };
    format!(
        "{rooms}{} {}\n{} {}\n",
        ARROWS.param.name, cave.arrows, PIT_CHANCE.param.name, cave.pit_chance
    )
}

fn too_large(span: Span) -> Fault {
    Fault::new(format!("a cave may be {SIDE_LIMIT} x {SIDE_LIMIT} at most")).at(span)
}
