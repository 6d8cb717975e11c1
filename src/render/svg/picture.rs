//! A board.

use super::{Canvas, GREY, INK, PALE, Type, cell_fill, colour, stroke, text_width};
use crate::report::{Look, Picture, Rulers, Tone};

const MARGIN: f64 = 30.0;

/// Each character is placed by itself, so that no font and no run of spaces can move one.
fn verbatim(picture: &Picture) -> String {
    const SIZE: f64 = 18.0;
    let across = text_width("m", SIZE);
    let down = SIZE * 1.3;
    let mut canvas = Canvas::default();
    for (row, cells) in picture.rows.iter().enumerate() {
        for (column, cell) in cells
            .iter()
            .enumerate()
            .filter(|(_, cell)| cell.text != " ")
        {
            let centre = (
                MARGIN / 2.0 + (column as f64 + 0.5) * across,
                MARGIN / 2.0 + (row as f64 + 0.5) * down,
            );
            canvas.text(centre, &cell.text, Type::centred(SIZE, colour(cell.tone)));
        }
    }
    canvas.finish(
        picture.columns() as f64 * across + MARGIN,
        picture.rows.len() as f64 * down + MARGIN,
    )
}

pub fn picture(picture: &Picture) -> String {
    if picture.rulers == Rulers::Verbatim {
        return verbatim(picture);
    }
    let side = (picture.cell_width() as f64 * 9.0 + 12.0).max(32.0);
    let width = picture.columns() as f64 * side;
    let height = picture.rows.len() as f64 * side;
    let middle = |index: usize| MARGIN + (index as f64 + 0.5) * side;
    let mut canvas = Canvas::default();
    for column in 0..picture.columns() {
        canvas.text(
            (middle(column), MARGIN - 10.0),
            &picture.column_label(column),
            Type::centred(11.0, GREY),
        );
    }
    for (row, cells) in picture.rows.iter().enumerate() {
        canvas.text(
            (MARGIN - 6.0, middle(row)),
            &picture.row_label(row),
            Type::centred(11.0, GREY).anchored("end"),
        );
        for (column, cell) in cells.iter().enumerate() {
            let centre = (middle(column), middle(row));
            let ink = colour(cell.tone);
            let fill = cell_fill(cell);
            canvas.rectangle(
                (centre.0 - side / 2.0, centre.1 - side / 2.0),
                (side, side),
                &format!("fill=\"{fill}\" {}", stroke(PALE, 1.0)),
            );
            match cell.look {
                Look::Dot => canvas.circle(centre, side * 0.14, &format!("fill=\"{ink}\"")),
                Look::Token => {
                    canvas.circle(centre, side * 0.42, &format!("fill=\"{ink}\""));
                    canvas.text(centre, &cell.text, Type::centred(14.0, "white").bold());
                }
                // A terminal needs a faint dot to show an empty cell; a figure has its lines.
                _ if cell.text.trim().is_empty()
                    || (cell.text == "." && cell.tone == Tone::Faint) => {}
                Look::Heat(_) => canvas.text(centre, &cell.text, Type::centred(13.0, INK)),
                Look::Floor | Look::Fog => {
                    canvas.text(centre, &cell.text, Type::centred(13.0, ink))
                }
                Look::Solid => {}
            }
        }
    }
    canvas.finish(width + MARGIN * 1.5, height + MARGIN * 1.5)
}
