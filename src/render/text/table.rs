//! Columns of text. The last one wraps, if it is too wide for the terminal.

use super::{Style, shown, width_of, wrap};
use crate::report::{Align, Line, Table, Tone};

const GAP: usize = 2;
const NARROWEST_WRAP: usize = 16;

/// A row for a narrow screen: its first cell, and under it each other one with its heading.
fn record(headings: &[Line], row: &[Line]) -> Vec<Line> {
    let field = |(heading, cell): (&Line, &Line)| {
        Line::from("  ")
            .and(heading.clone())
            .plain(" ")
            .and(cell.clone())
    };
    row.iter()
        .take(1)
        .cloned()
        .chain(headings.iter().zip(row).skip(1).map(field))
        .collect()
}

pub fn table(table: &Table, style: Style) -> Vec<Line> {
    let has_heading = table.columns.iter().any(|(heading, _)| !heading.is_empty());
    let heading = has_heading.then(|| {
        table
            .columns
            .iter()
            .map(|(heading, _)| Line::toned(heading, Tone::Faint))
            .collect()
    });
    let body = table
        .rows
        .iter()
        .map(|row| row.iter().map(|cell| shown(cell, style)).collect());
    let rows: Vec<Vec<Line>> = heading.into_iter().chain(body).collect();
    let widest = |column| {
        rows.iter()
            .filter_map(|row| row.get(column))
            .map(width_of)
            .max()
            .unwrap_or_default()
    };
    let widths: Vec<usize> = (0..table.columns.len()).map(widest).collect();

    let is_too_wide =
        widths.iter().sum::<usize>() + GAP * widths.len().saturating_sub(1) > style.width;
    if style.is_screen
        && is_too_wide
        && table.columns.iter().all(|(heading, _)| !heading.is_empty())
    {
        return rows[1..]
            .iter()
            .flat_map(|row| record(&rows[0], row))
            .collect();
    }

    let mut lines = Vec::new();
    for row in rows {
        let mut line = Line::default();
        let mut overflow = Vec::new();
        for (column, (cell, (_, align))) in row.into_iter().zip(&table.columns).enumerate() {
            let indent = width_of(&line);
            let padding = " ".repeat(widths[column] - width_of(&cell));
            let room = style.width.saturating_sub(indent).max(NARROWEST_WRAP);
            line = match (align, &cell.parts[..]) {
                (Align::Left, [(text, tone)])
                    if column + 1 == widths.len() && width_of(&cell) > room =>
                {
                    let mut wrapped = wrap(text, *tone, room).into_iter();
                    let first = wrapped.next().unwrap_or_default();
                    overflow.extend(wrapped.map(|rest| Line::from(" ".repeat(indent)).and(rest)));
                    line.and(first)
                }
                (Align::Left, _) => line.and(cell).plain(padding),
                (Align::Right, _) => line.plain(padding).and(cell),
            };
            line = line.plain(if column + 1 < widths.len() {
                " ".repeat(GAP)
            } else {
                String::new()
            });
        }
        lines.push(line);
        lines.extend(overflow);
    }
    lines
}
