//! Learning curves and rankings.

use super::{Canvas, GREY, INK, PALE, Type, colour, stroke, text_width};
use crate::report::{Plot, PlotKind, Tone, short};
use crate::text::grouped;

const WIDTH: f64 = 720.0;
const TOP: f64 = 56.0;
const RIGHT: f64 = WIDTH - 40.0;
const BAR: f64 = 34.0;
const CURVE_HEIGHT: f64 = 280.0;
const TONES: [Tone; 3] = [Tone::Good, Tone::Max, Tone::Chance];

/// Round numbers that span the values and zero.
struct Scale(Vec<f64>);

impl Scale {
    fn spanning(values: impl Iterator<Item = f64>) -> Self {
        let (low, high) = values.fold((0.0f64, 0.0f64), |(low, high), value| {
            (low.min(value), high.max(value))
        });
        let rough = (high - low).max(1.0) / 5.0;
        let unit = 10f64.powf(rough.log10().floor());
        let step = [1.0, 2.0, 5.0]
            .into_iter()
            .map(|factor| factor * unit)
            .find(|&step| step >= rough)
            .unwrap_or(10.0 * unit);
        let first = (low / step).floor() as i64;
        Self(
            (first..=((high / step).ceil() as i64).max(first + 1))
                .map(|tick| tick as f64 * step)
                .collect(),
        )
    }

    fn share(&self, value: f64) -> f64 {
        (value - self.0[0]) / (self.0[self.0.len() - 1] - self.0[0])
    }
}

fn label(tick: f64) -> String {
    if tick.abs() >= 1000.0 {
        grouped(tick as i64)
    } else {
        short(tick)
    }
}

pub fn plot(plot: &Plot) -> String {
    let mut canvas = Canvas::default();
    canvas.text((WIDTH / 2.0, 24.0), &plot.title, Type::centred(14.0, INK));
    let bottom = match plot.kind {
        PlotKind::Bars => bars(&mut canvas, plot),
        PlotKind::Curves => curves(&mut canvas, plot),
    };
    canvas.text(
        (WIDTH / 2.0, bottom + 38.0),
        &plot.x_label,
        Type::centred(12.0, GREY),
    );
    canvas.finish(WIDTH, bottom + 58.0)
}

fn bars(canvas: &mut Canvas, plot: &Plot) -> f64 {
    let bars = plot.series.iter().filter_map(|series| {
        Some((
            &series.name,
            *series.values.first()?,
            series.error.unwrap_or_default(),
        ))
    });
    let scale = Scale::spanning(
        bars.clone()
            .flat_map(|(_, mean, error)| [mean - error, mean + error]),
    );
    let left = 36.0
        + bars
            .clone()
            .map(|(name, ..)| text_width(name, 13.0))
            .fold(0.0, f64::max);
    let x = |value| left + scale.share(value) * (RIGHT - left);
    let bottom = TOP + BAR * plot.series.len() as f64;
    for &tick in &scale.0 {
        canvas.line((x(tick), TOP), (x(tick), bottom), &stroke(PALE, 1.0));
        canvas.text(
            (x(tick), bottom + 14.0),
            &label(tick),
            Type::centred(11.0, GREY),
        );
    }
    for (index, (name, mean, error)) in bars.enumerate() {
        let y = TOP + BAR * (index as f64 + 0.5);
        canvas.text(
            (left - 12.0, y),
            name,
            Type::centred(13.0, INK).anchored("end"),
        );
        let paint = format!("fill=\"{}\" fill-opacity=\"0.75\"", colour(Tone::Max));
        canvas.rectangle(
            (x(mean.min(0.0)), y - 11.0),
            ((x(mean) - x(0.0)).abs(), 22.0),
            &paint,
        );
        canvas.line(
            (x(mean - error), y),
            (x(mean + error), y),
            &stroke(INK, 2.0),
        );
    }
    bottom
}

fn curves(canvas: &mut Canvas, plot: &Plot) -> f64 {
    let scale = Scale::spanning(
        plot.series
            .iter()
            .flat_map(|series| series.values.iter().copied()),
    );
    let left = 30.0
        + scale
            .0
            .iter()
            .map(|&tick| text_width(&label(tick), 11.0))
            .fold(0.0, f64::max);
    let top = TOP + 14.0;
    let bottom = TOP + 14.0 + CURVE_HEIGHT;
    let points = plot
        .series
        .iter()
        .map(|series| series.values.len())
        .max()
        .unwrap_or_default();
    let x = |index: usize| left + index as f64 / (points.max(2) - 1) as f64 * (RIGHT - left);
    let y = |value| bottom - scale.share(value) * (bottom - top);
    for &tick in &scale.0 {
        canvas.line((left, y(tick)), (RIGHT, y(tick)), &stroke(PALE, 1.0));
        canvas.text(
            (left - 8.0, y(tick)),
            &label(tick),
            Type::centred(11.0, GREY).anchored("end"),
        );
    }
    for index in (0..points).step_by(points.div_ceil(12).max(1)) {
        canvas.text(
            (x(index), bottom + 14.0),
            &(index + 1).to_string(),
            Type::centred(11.0, GREY),
        );
    }
    let mut legend_x = left;
    for (series, ink) in plot
        .series
        .iter()
        .zip(TONES.map(colour).into_iter().cycle())
    {
        let line: Vec<_> = series
            .values
            .iter()
            .enumerate()
            .map(|(index, &value)| (x(index), y(value)))
            .collect();
        canvas.path(
            "polyline",
            &line,
            &format!("fill=\"none\" {}", stroke(ink, 2.0)),
        );
        line.iter()
            .filter(|_| points <= 60)
            .for_each(|&point| canvas.circle(point, 3.0, &format!("fill=\"{ink}\"")));
        canvas.line(
            (legend_x, TOP - 6.0),
            (legend_x + 18.0, TOP - 6.0),
            &stroke(ink, 3.0),
        );
        canvas.text(
            (legend_x + 24.0, TOP - 6.0),
            &series.name,
            Type::centred(12.0, INK).anchored("start"),
        );
        legend_x += 48.0 + text_width(&series.name, 12.0);
    }
    bottom
}
