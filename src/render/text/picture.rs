//! A board, with the numbers of its rows and columns.

use crate::report::{Line, Look, Picture, Tone};

/// Cells stand a space apart, which makes them about square, unless the terminal is too narrow for that.
pub fn picture(picture: &Picture, width: usize) -> Vec<Line> {
    let (cell_width, columns) = (picture.cell_width(), picture.columns());
    let margin = picture.rows.len().saturating_sub(1).to_string().len();
    let gap = if cell_width > 1 || margin + 1 + 2 * columns <= width { " " } else { "" };
    let ruler = |label: &dyn Fn(usize) -> String| {
        let labels: Vec<String> = (0..columns).map(|column| format!("{:^cell_width$}", label(column))).collect();
        Line::toned(format!("{:margin$} {}", "", labels.join(gap)), Tone::Faint)
    };
    let mut lines = Vec::new();
    if columns.saturating_sub(1).to_string().len() <= cell_width {
        lines.push(ruler(&|column| column.to_string()));
    } else {
        for unit in [100, 10].into_iter().filter(|&unit| columns > unit) {
            lines.push(ruler(&|column| if column >= unit { (column / unit % 10).to_string() } else { String::new() }));
        }
        lines.push(ruler(&|column| (column % 10).to_string()));
    }
    for (number, row) in picture.rows.iter().enumerate() {
        let start = Line::toned(format!("{number:>margin$} "), Tone::Faint);
        lines.push(row.iter().fold(start, |line, cell| match cell.look {
            Look::Fog if cell.text.trim().is_empty() => line.with("░".repeat(cell_width) + gap, cell.tone),
            _ => line.with(format!("{:^cell_width$}{gap}", cell.text), cell.tone),
        }));
    }
    lines
}
