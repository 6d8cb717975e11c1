//! Markdown, in which users' text stays text.

use super::text::{Style, paint_report};
use crate::report::{Align, Block, Report, Table};
use crate::text::printable;

/// One line that shows as it is written.
pub fn escaped(text: &str) -> String {
    let escape = |letter: char| {
        "\\`*_[]<>#|&~!$"
            .contains(letter)
            .then_some('\\')
            .into_iter()
            .chain([letter])
    };
    printable(text).chars().flat_map(escape).collect()
}

/// A block of code, in a fence that nothing in it can close.
pub fn fenced(text: &str) -> String {
    let longest = text
        .split(|letter| letter != '`')
        .map(str::len)
        .max()
        .unwrap_or_default();
    let fence = "`".repeat(longest.max(2) + 1);
    let lines: String = text
        .lines()
        .map(|line| format!("{}\n", printable(line)))
        .collect();
    format!("{fence}\n{lines}{fence}\n")
}

pub fn report(report: &Report) -> String {
    let block = |block: &Block| match block {
        Block::Line(line) => format!("{}\n", escaped(line.text().trim())),
        Block::Prose(text, _) => format!("{}\n", escaped(text)),
        Block::Table(own) => table(own),
        other => fenced(&paint_report(
            &Report::new().block(other.clone()),
            Style::FILE,
        )),
    };
    report
        .blocks
        .iter()
        .map(block)
        .collect::<Vec<_>>()
        .join("\n")
}

fn table(table: &Table) -> String {
    let row = |cells: Vec<String>| format!("| {} |\n", cells.join(" | "));
    let rule = |(_, align): &(String, Align)| {
        if *align == Align::Right {
            "---:"
        } else {
            "---"
        }
        .to_owned()
    };
    let mut text = row(table
        .columns
        .iter()
        .map(|(heading, _)| escaped(heading))
        .collect());
    text += &row(table.columns.iter().map(rule).collect());
    text.extend(
        table
            .rows
            .iter()
            .map(|cells| row(cells.iter().map(|cell| escaped(&cell.text())).collect())),
    );
    text
}
