//! What a command has to say, as data. `render` turns it into text, JSON, SVG or DOT.

pub mod lesson;
mod line;
mod number;
mod picture;
mod plot;
pub mod round;
mod table;
mod tree;
mod tree_fields;

pub use line::{Line, Tone};
pub use number::{Number, decimals, payoffs_text, precise, precise_share, short, two_decimals};
pub use picture::{Cell, Look, Picture, Rulers};
pub use plot::{Plot, PlotKind, Series};
pub use table::{Align, Table};
pub use tree::{AfterChild, Bound, CutTest, Node, NodeKind, Pass, Status};
pub use tree_fields::WindowFields;

use serde::Serialize;
use serde_json::{Map, Value};

/// The fields of a JSON object, in order.
pub type Fields = Map<String, Value>;

/// The fields of a struct, in its order.
pub fn fields(object: impl Serialize) -> Fields {
    match to_json(object) {
        Value::Object(fields) => fields,
        other => unreachable!("only structs are given, and {other} is none"),
    }
}

fn to_json(value: impl Serialize) -> Value {
    serde_json::to_value(value).expect("every key is a string")
}

/// One piece of the output for people.
#[derive(Clone, Debug)]
pub enum Block {
    /// Printed as it is.
    Line(Line),
    /// A paragraph, wrapped to the terminal.
    Prose(String, Tone),
    Table(Table),
    Picture(Picture),
    Tree(Box<Node>),
    Plot(Plot),
}

/// A remark beside the result, for standard error.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Remark {
    Note(String),
    Warning(String),
}

/// A command's result, once for people and once for programs.
#[derive(Clone, Debug, Default)]
pub struct Report {
    pub blocks: Vec<Block>,
    pub fields: Fields,
    pub remarks: Vec<Remark>,
}

impl Report {
    pub fn new() -> Self {
        Self::default()
    }

    pub fn block(mut self, block: Block) -> Self {
        self.blocks.push(block);
        self
    }

    pub fn line(self, line: impl Into<Line>) -> Self {
        self.block(Block::Line(line.into()))
    }

    pub fn lines(self, lines: impl IntoIterator<Item = Line>) -> Self {
        lines.into_iter().fold(self, Self::line)
    }

    /// "Label: value".
    pub fn labelled(self, label: &str, value: impl Into<String>) -> Self {
        self.line(Line::labelled(label, value))
    }

    pub fn prose(self, text: impl Into<String>) -> Self {
        self.block(Block::Prose(text.into(), Tone::Plain))
    }

    /// A paragraph that only helps to read the rest.
    pub fn aside(self, text: impl Into<String>) -> Self {
        self.block(Block::Prose(text.into(), Tone::Faint))
    }

    pub fn table(self, table: Table) -> Self {
        self.block(Block::Table(table))
    }

    pub fn tree(self, root: Node) -> Self {
        self.block(Block::Tree(Box::new(root)))
    }

    pub fn picture(self, picture: Picture) -> Self {
        self.block(Block::Picture(picture))
    }

    pub fn field(mut self, name: &str, value: impl Serialize) -> Self {
        self.fields.insert(name.to_owned(), to_json(value));
        self
    }

    /// Adds each field of a struct.
    pub fn with_fields(mut self, object: impl Serialize) -> Self {
        self.fields.extend(fields(object));
        self
    }

    pub fn note(mut self, text: impl Into<String>) -> Self {
        self.remarks.push(Remark::Note(text.into()));
        self
    }

    pub fn warning(mut self, text: impl Into<String>) -> Self {
        self.remarks.push(Remark::Warning(text.into()));
        self
    }

    /// This report followed by `other`.
    pub fn and(mut self, other: Self) -> Self {
        self.blocks.extend(other.blocks);
        self.fields.extend(other.fields);
        self.remarks.extend(other.remarks);
        self
    }
}
