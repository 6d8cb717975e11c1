//! A cave as a grid of `.`, `P`, `W`, `G` and `A`, top row first. Spaces between rooms mean nothing.

use super::super::cave::{Cave, Room, SIDE_LIMIT, Thing};
use super::{Row, too_large};
use crate::text::{Fault, Span, quoted};

const LETTERS: [(char, Thing); 3] = [('P', Thing::Pit), ('W', Thing::Wumpus), ('G', Thing::Gold)];

fn symbols<'a>(row: &'a Row<'_>) -> impl Iterator<Item = (Span, char)> + 'a {
    let letters = |(span, word): &'a (Span, &str)| {
        word.char_indices()
            .map(|(at, symbol)| (span.start + at..span.start + at + symbol.len_utf8(), symbol))
    };
    row.0.iter().flat_map(letters)
}

fn is_known(symbol: char) -> bool {
    ".PWGA".contains(symbol.to_ascii_uppercase())
}

/// A grid with gold in it is a cave even if a character or two are wrong, so that the error names those.
pub fn recognises(rows: &[Row<'_>]) -> bool {
    let all = || {
        rows.iter()
            .flat_map(symbols)
            .map(|(_, symbol)| symbol.to_ascii_uppercase())
    };
    let strays = all().filter(|&symbol| !is_known(symbol)).count();
    all().any(|symbol| symbol == 'G')
        && (strays == 0
            || (strays <= 2
                && strays * 8 <= all().count()
                && !all().any(|symbol| "CR#".contains(symbol))))
}

pub fn read(rows: &[Row<'_>]) -> Result<Cave, Fault> {
    let mut things = Vec::new();
    let mut start = None;
    let width = symbols(&rows[0]).count();
    for (index, row) in rows.iter().enumerate() {
        if let Some((span, symbol)) = symbols(row).find(|&(_, symbol)| !is_known(symbol)) {
            let fault = Fault::new(format!(
                "unknown character {} in the cave",
                quoted(&symbol.to_string())
            ))
            .at(span);
            return Err(fault
                .help("a cave has `.` for an empty room, `P`, `W`, `G`, and `A` for the start"));
        } else if index == SIDE_LIMIT || width > SIDE_LIMIT {
            return Err(too_large(row.span()));
        } else if symbols(row).count() != width {
            return Err(Fault::new(format!(
                "this row has {} rooms, but the first has {width}",
                symbols(row).count()
            ))
            .at(row.span()));
        }
        for (room, (span, symbol)) in (index * width..).zip(symbols(row)) {
            let symbol = symbol.to_ascii_uppercase();
            if symbol == 'A' && start.replace(room).is_some() {
                return Err(Fault::new("a second `A` in the cave").at(span));
            }
            things.extend(
                LETTERS
                    .iter()
                    .filter(|(letter, _)| *letter == symbol)
                    .map(|&(_, thing)| (thing, room, span.clone())),
            );
        }
    }
    let mut cave = Cave {
        start: start.unwrap_or_default(),
        ..Cave::empty(rows.len(), width, false)
    };
    things.into_iter().try_for_each(|(thing, room, span)| {
        cave.put(thing, room).map_err(|fault| fault.at(span))
    })?;
    Ok(cave)
}

pub fn write(cave: &Cave) -> String {
    let letter = |room: &Room| {
        LETTERS
            .iter()
            .find(|&&(_, thing)| room.has(thing))
            .map_or('.', |&(letter, _)| letter)
    };
    cave.rooms
        .chunks(cave.layout.columns)
        .flat_map(|row| row.iter().map(letter).chain(['\n']))
        .collect()
}
