//! Charts made of characters.

use crate::report::{Line, Plot, PlotKind, Tone, decimals};
use crate::text::grouped;

const ROWS: usize = 10;
const MOST_COLUMNS: usize = 60;
const MARKS: [(char, Tone); 3] = [('●', Tone::Good), ('○', Tone::Max), ('·', Tone::Chance)];

fn label(value: f64) -> String {
    if value.abs() >= 100.0 {
        grouped(decimals(value, 0))
    } else {
        decimals(value, 1)
    }
}

pub fn plot(plot: &Plot, width: usize) -> Vec<Line> {
    let values = plot
        .series
        .iter()
        .flat_map(|series| series.values.iter().copied());
    let (low, high) = values.fold((0.0f64, f64::EPSILON), |(low, high), value| {
        (low.min(value), high.max(value))
    });
    let share = |value: f64| (value - low) / (high - low);
    let mut lines = vec![Line::toned(&plot.title, Tone::Strong)];
    if plot.kind == PlotKind::Bars {
        let margin = plot
            .series
            .iter()
            .map(|series| series.name.len())
            .max()
            .unwrap_or_default();
        let room = width.saturating_sub(margin + 14).min(MOST_COLUMNS) as f64;
        for (series, &value) in plot
            .series
            .iter()
            .filter_map(|series| Some((series, series.values.first()?)))
        {
            let bar = "█".repeat((share(value) * room).round() as usize);
            lines.push(
                Line::from(format!("{:margin$} ", series.name))
                    .with(bar, Tone::Max)
                    .plain(format!(" {}", label(value))),
            );
        }
        return lines;
    }

    let points = plot
        .series
        .iter()
        .map(|series| series.values.len())
        .max()
        .unwrap_or_default();
    let margin = label(low).len().max(label(high).len());
    let room = width.saturating_sub(margin + 3).clamp(1, MOST_COLUMNS);
    let columns = if points < room {
        (points.max(1) - 1) * (room / points.max(1)).min(4) + 1
    } else {
        room
    };
    let mut canvas = vec![vec![(' ', Tone::Plain); columns]; ROWS];
    for (series, mark) in plot.series.iter().zip(MARKS).rev() {
        for (index, &value) in series.values.iter().enumerate() {
            let row = ((1.0 - share(value)) * (ROWS - 1) as f64).round() as usize;
            canvas[row.min(ROWS - 1)][index * (columns - 1) / (points - 1).max(1)] = mark;
        }
    }
    for (row, marks) in canvas.into_iter().enumerate() {
        let tick = [(0, high), (ROWS - 1, low)]
            .into_iter()
            .find(|&(at, _)| at == row)
            .map(|(_, value)| label(value));
        let axis = Line::toned(
            format!("{:>margin$} │", tick.unwrap_or_default()),
            Tone::Faint,
        );
        lines.push(
            marks
                .into_iter()
                .fold(axis, |line, (mark, tone)| line.with(mark, tone)),
        );
    }
    lines.push(Line::toned(
        format!("{:margin$} └{}", "", "─".repeat(columns)),
        Tone::Faint,
    ));
    let axis = Line::toned(
        format!("{:margin$}  {} 1 to {points}", "", plot.x_label),
        Tone::Faint,
    );
    lines.push(
        plot.series
            .iter()
            .zip(MARKS)
            .fold(axis, |line, (series, (mark, tone))| {
                line.with(format!("  {mark} "), tone).plain(&series.name)
            }),
    );
    lines
}
