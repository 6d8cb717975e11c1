//! Users' text within Markdown.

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
