//! A chart.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PlotKind {
    /// Each series is a curve over 1, 2, 3, ...
    Curves,
    /// Each series is one bar, as long as its first value.
    Bars,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Series {
    pub name: String,
    pub values: Vec<f64>,
    /// The standard error of a bar.
    pub error: Option<f64>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Plot {
    pub kind: PlotKind,
    pub title: String,
    /// What a curve runs over, or what a bar measures.
    pub x_label: String,
    pub series: Vec<Series>,
}
