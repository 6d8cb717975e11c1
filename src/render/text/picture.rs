//! A board, with the labels of its rows and columns.

use unicode_width::UnicodeWidthStr;

use crate::report::{Cell, Line, Look, Picture, Rulers, Tone};

/// Cells stand a space apart, which makes them about square, unless the terminal is too narrow for that.
pub fn picture(picture: &Picture, width: usize) -> Vec<Line> {
    if picture.rulers == Rulers::Verbatim {
        let line = |row: &Vec<_>| {
            row.iter().fold(Line::default(), |line, cell: &Cell| {
                line.with(&cell.text, cell.tone)
            })
        };
        return picture.rows.iter().map(line).collect();
    }
    let columns = picture.columns();
    let cell_width = match &picture.rulers {
        Rulers::Labelled {
            columns: labels, ..
        } => labels
            .iter()
            .take(columns)
            .map(|label| label.width())
            .fold(picture.cell_width(), usize::max),
        _ => picture.cell_width(),
    };
    let margin = (0..picture.rows.len())
        .map(|row| picture.row_label(row).width())
        .max()
        .unwrap_or_default();
    let gap = if cell_width > 1 || margin + 1 + 2 * columns <= width {
        " "
    } else {
        ""
    };
    let ruler = |label: &dyn Fn(usize) -> String| {
        let labels: Vec<String> = (0..columns)
            .map(|column| format!("{:^cell_width$}", label(column)))
            .collect();
        Line::toned(format!("{:margin$} {}", "", labels.join(gap)), Tone::Faint)
    };
    let mut lines = Vec::new();
    if picture.column_label(columns.saturating_sub(1)).width() <= cell_width {
        lines.push(ruler(&|column| picture.column_label(column)));
        lines.retain(|ruler| !ruler.text().trim().is_empty());
    } else {
        for unit in [100, 10].into_iter().filter(|&unit| columns > unit) {
            lines.push(ruler(&|column| {
                if column >= unit {
                    (column / unit % 10).to_string()
                } else {
                    String::new()
                }
            }));
        }
        lines.push(ruler(&|column| (column % 10).to_string()));
    }
    for (number, row) in picture.rows.iter().enumerate() {
        let start = Line::toned(
            format!("{:>margin$} ", picture.row_label(number)),
            Tone::Faint,
        );
        lines.push(row.iter().fold(start, |line, cell| match cell.look {
            Look::Fog if cell.text.trim().is_empty() => {
                line.with("░".repeat(cell_width) + gap, cell.tone)
            }
            _ => line.with(format!("{:^cell_width$}{gap}", cell.text), cell.tone),
        }));
    }
    lines
}
