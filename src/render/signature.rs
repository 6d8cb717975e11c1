//! How a file that an export wrote is told from somebody's own file of the same ending.

pub const MARK: &str = "Made by plyground.";

/// The first two columns of each table that is written.
const HEADINGS: [[&str; 2]; 5] = [
    ["agent", "game"],
    ["generation", "best_score"],
    ["generation", "best_lines"],
    ["game", "greedy_score"],
    ["submission", "verdict"],
];

/// Whether `text`, or the start of it, is what this or an earlier release writes to a file of that `ending`.
pub fn is_exported(ending: &str, text: &str) -> bool {
    let line = |number| text.lines().nth(number).unwrap_or_default();
    match ending {
        "cnf" => text.starts_with("c P is a pit"),
        "csv" => is_heading(line(0).split(',')),
        "dot" => line(0) == "digraph search {" && line(1).contains("ordering=out"),
        "html" => line(1).contains(MARK),
        "json" => is_exported_json(text),
        "md" => text.trim_end().ends_with(&markdown_mark()),
        "svg" => text.starts_with("<svg ") && line(0).contains("'DejaVu Sans Mono', Menlo"),
        "tex" => line(0).contains(MARK),
        _ => false,
    }
}

/// `page` with a last line that no reader shows.
pub fn signed_markdown(page: &str) -> String {
    format!("{page}\n{}\n", markdown_mark())
}

fn markdown_mark() -> String {
    format!("<!-- {MARK} -->")
}

fn is_heading<'a>(mut columns: impl Iterator<Item = &'a str>) -> bool {
    let first = [columns.next(), columns.next()];
    HEADINGS.iter().any(|heading| heading.map(Some) == first)
}

/// Ours has one key a line.
fn is_exported_json(text: &str) -> bool {
    let lines = text.lines().take(10);
    let keys: Vec<&str> = lines.filter_map(|line| line.split('"').nth(1)).collect();
    match text.lines().next() {
        Some("[]") => true,
        Some("[") => is_heading(keys.into_iter()),
        // A hand-written tree has kinds too, but nothing of a search.
        _ => {
            keys.contains(&"kind")
                && ["bound", "alpha", "open"]
                    .iter()
                    .any(|key| keys.contains(key))
        }
    }
}
