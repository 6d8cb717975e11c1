//! Figures that need no other program and no particular font.

mod picture;
mod plot;
mod tree;

pub use picture::picture;
pub use plot::plot;
pub use tree::{slides, tree};

use super::palette::{GREY, INK, PALE, cell_fill, colour, text_width};
use crate::text::printable;

#[derive(Clone, Copy)]
struct Type {
    size: f64,
    colour: &'static str,
    is_bold: bool,
    anchor: &'static str,
}

impl Type {
    fn centred(size: f64, colour: &'static str) -> Self {
        Self {
            size,
            colour,
            is_bold: false,
            anchor: "middle",
        }
    }

    fn bold(self) -> Self {
        Self {
            is_bold: true,
            ..self
        }
    }

    fn anchored(self, anchor: &'static str) -> Self {
        Self { anchor, ..self }
    }
}

#[derive(Default)]
struct Canvas(String);

impl Canvas {
    /// `paint` holds the element's other attributes, and never a user's text.
    fn element(&mut self, name: &str, numbers: &[(&str, f64)], paint: &str) {
        let numbers: String = numbers
            .iter()
            .map(|(name, number)| format!(" {name}=\"{number:.1}\""))
            .collect();
        self.0 += &format!("<{name}{numbers} {paint}/>\n");
    }

    fn line(&mut self, from: (f64, f64), to: (f64, f64), paint: &str) {
        self.element(
            "line",
            &[("x1", from.0), ("y1", from.1), ("x2", to.0), ("y2", to.1)],
            paint,
        );
    }

    fn rectangle(&mut self, corner: (f64, f64), size: (f64, f64), paint: &str) {
        self.element(
            "rect",
            &[
                ("x", corner.0),
                ("y", corner.1),
                ("width", size.0),
                ("height", size.1),
            ],
            paint,
        );
    }

    fn circle(&mut self, centre: (f64, f64), radius: f64, paint: &str) {
        self.element(
            "circle",
            &[("cx", centre.0), ("cy", centre.1), ("r", radius)],
            paint,
        );
    }

    /// A `polygon` or a `polyline`.
    fn path(&mut self, name: &str, points: &[(f64, f64)], paint: &str) {
        let points: Vec<String> = points
            .iter()
            .map(|(x, y)| format!("{x:.1},{y:.1}"))
            .collect();
        self.element(
            name,
            &[],
            &format!("points=\"{}\" {paint}", points.join(" ")),
        );
    }

    /// `y` is the middle of the line.
    fn text(
        &mut self,
        (x, y): (f64, f64),
        text: &str,
        Type {
            size,
            colour,
            is_bold,
            anchor,
        }: Type,
    ) {
        let text = printable(text)
            .replace('&', "&amp;")
            .replace('<', "&lt;")
            .replace('>', "&gt;");
        let weight = if is_bold { " font-weight=\"bold\"" } else { "" };
        let baseline = y + size * 0.35;
        self.0 += &format!(
            "<text x=\"{x:.1}\" y=\"{baseline:.1}\" font-size=\"{size}\" fill=\"{colour}\" text-anchor=\"{anchor}\"{weight}>{text}</text>\n"
        );
    }

    fn finish(self, width: f64, height: f64) -> String {
        format!(
            "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{width:.0}\" height=\"{height:.0}\" viewBox=\"0 0 {width:.0} {height:.0}\" \
            font-family=\"'DejaVu Sans Mono', Menlo, Consolas, monospace\">\n\
            <rect width=\"100%\" height=\"100%\" fill=\"white\"/>\n{}</svg>\n",
            self.0
        )
    }
}

fn stroke(colour: &str, width: f64) -> String {
    format!("stroke=\"{colour}\" stroke-width=\"{width}\"")
}
