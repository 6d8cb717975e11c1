//! A figure of a tree.

use super::super::figure::{Anchor, Figure, Mark, Stroke};
use super::{Canvas, INK, Type, stroke, text_width};
use crate::report::lesson::Lesson;

pub fn tree(lesson: &Lesson) -> String {
    let figure = Figure::of(lesson, true);
    canvas_at(&figure, 0).finish(figure.width, figure.height)
}

/// One for each step, all of one size, with the step's sentence at the foot.
pub fn slides(lesson: &Lesson) -> Vec<String> {
    const SIZE: f64 = 18.0;
    const LINE: f64 = 26.0;
    let figure = Figure::of(lesson, true);
    let letters = ((figure.width - 2.0 * LINE) / text_width("m", SIZE)) as usize;
    let sentences: Vec<_> = figure
        .steps
        .iter()
        .map(|step| textwrap::wrap(&step.text, letters.max(8)))
        .collect();
    let height = figure.height
        + LINE * (sentences.iter().map(Vec::len).max().unwrap_or_default() as f64 + 0.5);
    let slide = |(step, lines): (usize, &Vec<std::borrow::Cow<'_, str>>)| {
        let mut canvas = canvas_at(&figure, step);
        for (row, line) in lines.iter().enumerate() {
            canvas.text(
                (
                    figure.width / 2.0,
                    figure.height + LINE * (row as f64 + 0.5),
                ),
                line,
                Type::centred(SIZE, INK),
            );
        }
        canvas.finish(figure.width, height)
    };
    sentences.iter().enumerate().map(slide).collect()
}

fn canvas_at(figure: &Figure, step: usize) -> Canvas {
    let paint = |fill: &str, own: &Stroke| {
        let dashes = if own.is_dashed {
            " stroke-dasharray=\"5 4\""
        } else {
            ""
        };
        format!(
            "fill=\"{fill}\" {}{dashes} stroke-linejoin=\"round\"",
            stroke(own.colour, own.width)
        )
    };
    let mut canvas = Canvas::default();
    for (_, mark) in figure
        .marks
        .iter()
        .filter(|(steps, _)| steps.contains(&step))
    {
        match mark {
            Mark::Line(from, to, own) => canvas.line(*from, *to, &paint("none", own)),
            Mark::Polygon(points, fill, own) => canvas.path("polygon", points, &paint(fill, own)),
            Mark::Circle(centre, radius, fill, own) => {
                canvas.circle(*centre, *radius, &paint(fill, own))
            }
            &Mark::Text {
                at,
                ref text,
                size,
                colour,
                is_bold,
                anchor,
            } => {
                let anchor = match anchor {
                    Anchor::Start => "start",
                    Anchor::Middle => "middle",
                    Anchor::End => "end",
                };
                canvas.text(
                    at,
                    text,
                    Type {
                        size,
                        colour,
                        is_bold,
                        anchor,
                    },
                );
            }
        }
    }
    canvas
}
