//! A search tree as a textbook draws it.
//!
//! Each node is a column of its own: the action, the shape, the value, and small print. A subtree is
//! as wide as its widest label or its children together, and edges run only between the rows of
//! columns, so no two labels can meet and no edge crosses one.

use super::{Canvas, GREY, INK, PALE, Type, colour, stroke, text_width};
use crate::report::{Bound, Node, NodeKind, Status, Tone, short};

const MARGIN: f64 = 20.0;
const GAP: f64 = 12.0;
const SHAPE: f64 = 30.0;
const LARGE: f64 = 14.0;
const SMALL: f64 = 11.0;
const LINE: f64 = 16.0;
const EDGE: f64 = 46.0;
const HEADING: f64 = 34.0;
const LEGEND: f64 = 44.0;

struct Laid<'a> {
    node: &'a Node,
    above: String,
    /// Inside a leaf's box.
    inside: String,
    below: Vec<(String, Type)>,
    width: f64,
    children: Vec<Laid<'a>>,
}

impl<'a> Laid<'a> {
    fn new(node: &'a Node) -> Self {
        let faded = |own| {
            if node.status == Status::Pruned {
                GREY
            } else {
                own
            }
        };
        let name = node.name.as_ref().filter(|name| **name != node.action);
        let words = [
            Some(node.action.clone()),
            node.probability.map(|p| format!("({})", short(p))),
            name.cloned(),
        ];
        let above = words
            .into_iter()
            .flatten()
            .filter(|word| !word.is_empty())
            .collect::<Vec<_>>()
            .join(" ");
        let value = if node.bound == Bound::Exact {
            node.value.map(short)
        } else {
            node.valuation()
        };
        let (inside, value) = if node.kind == NodeKind::Leaf {
            (value.unwrap_or_default(), None)
        } else {
            (String::new(), value)
        };
        let remark_colour = if matches!(node.status, Status::Cut(_)) {
            colour(Tone::Bad)
        } else {
            colour(Tone::Prize)
        };
        let below = [
            (value, Type::centred(LARGE, faded(INK)).bold()),
            (node.window_text(), Type::centred(SMALL, GREY)),
            (node.remark(), Type::centred(SMALL, remark_colour)),
            (
                (node.hidden > 0).then(|| "…".to_owned()),
                Type::centred(LARGE, GREY),
            ),
        ];
        let below: Vec<_> = below
            .into_iter()
            .filter_map(|(text, kind)| Some((text?, kind)))
            .collect();
        let children: Vec<Self> = node.children.iter().map(Self::new).collect();
        let own = below
            .iter()
            .map(|(text, kind)| text_width(text, kind.size))
            .fold(SHAPE + 6.0, f64::max);
        let own = own
            .max(text_width(&above, SMALL + 1.0))
            .max(text_width(&inside, LARGE) + 12.0)
            + GAP;
        Self {
            node,
            above,
            inside,
            below,
            width: own.max(children.iter().map(|child| child.width).sum()),
            children,
        }
    }

    /// The most lines of small print on each level.
    fn measure(&self, level: usize, lines: &mut Vec<usize>) {
        lines.resize(lines.len().max(level + 1), 0);
        lines[level] = lines[level].max(self.below.len());
        self.children
            .iter()
            .for_each(|child| child.measure(level + 1, lines));
    }

    /// `tops` holds the top of this node's row, and of each below it.
    fn draw(&self, canvas: &mut Canvas, left: f64, tops: &[f64]) {
        let x = left + self.width / 2.0;
        let top = tops[0];
        let node = self.node;
        let is_pruned = node.status == Status::Pruned;
        let label = Type::centred(
            SMALL + 1.0,
            if node.is_principal {
                colour(Tone::Good)
            } else if is_pruned {
                GREY
            } else {
                INK
            },
        );
        canvas.text(
            (x, top + LINE / 2.0),
            &self.above,
            if node.is_principal {
                label.bold()
            } else {
                label
            },
        );
        let middle = top + LINE + 2.0 + SHAPE / 2.0;
        shape(
            canvas,
            node.kind,
            (x, middle),
            (text_width(&self.inside, LARGE) + 12.0).max(SHAPE),
            is_pruned,
        );
        match node.kind {
            NodeKind::Leaf => canvas.text(
                (x, middle),
                &self.inside,
                Type::centred(LARGE, if is_pruned { GREY } else { INK }).bold(),
            ),
            // A longer name would not fit the shape, whose kind says enough.
            _ if node.agent.chars().count() == 1 => {
                let shift = [(NodeKind::Max, 5.0), (NodeKind::Min, -5.0)]
                    .iter()
                    .find(|(kind, _)| *kind == node.kind)
                    .map_or(0.0, |pair| pair.1);
                canvas.text(
                    (x, middle + shift),
                    &node.agent,
                    Type::centred(SMALL + 1.0, if is_pruned { GREY } else { INK }),
                );
            }
            _ => {}
        }
        let mut y = middle + SHAPE / 2.0 + 2.0;
        for (text, kind) in &self.below {
            canvas.text((x, y + LINE / 2.0), text, *kind);
            y += LINE;
        }

        let mut child_left = x - self.children.iter().map(|child| child.width).sum::<f64>() / 2.0;
        for child in &self.children {
            // Edges fan out below the whole row's small print, so that they cross no neighbour's.
            let fork = (x, tops[1] - EDGE);
            let end = (child_left + child.width / 2.0, tops[1] - 1.0);
            let paint = edge_paint(child.node.is_principal, child.node.status == Status::Pruned);
            canvas.path(
                "polyline",
                &[(x, y.min(fork.1)), fork, end],
                &format!("fill=\"none\" {paint}"),
            );
            if child.node.status == Status::Pruned && !is_pruned {
                scissors(
                    canvas,
                    (
                        fork.0 + (end.0 - fork.0) * 0.7,
                        fork.1 + (end.1 - fork.1) * 0.7,
                    ),
                );
            }
            child.draw(canvas, child_left, &tops[1..]);
            child_left += child.width;
        }
    }
}

fn edge_paint(is_best: bool, is_pruned: bool) -> String {
    match (is_best, is_pruned) {
        (true, _) => stroke(colour(Tone::Good), 3.0),
        (_, true) => format!("{} stroke-dasharray=\"4 3\"", stroke(GREY, 1.0)),
        _ => stroke(INK, 1.0),
    }
}

/// The cross on an edge that was never followed.
fn scissors(canvas: &mut Canvas, (x, y): (f64, f64)) {
    for slope in [-5.0, 5.0] {
        canvas.line(
            (x - 5.0, y - slope),
            (x + 5.0, y + slope),
            &stroke(colour(Tone::Bad), 2.0),
        );
    }
}

fn shape(canvas: &mut Canvas, kind: NodeKind, (x, y): (f64, f64), box_width: f64, is_pruned: bool) {
    let ink = if is_pruned { PALE } else { colour(kind.tone()) };
    let half = SHAPE / 2.0;
    let paint = format!(
        "fill=\"{ink}\" fill-opacity=\"{}\" {}",
        if kind == NodeKind::Leaf { 0.04 } else { 0.15 },
        stroke(ink, 1.6)
    );
    match kind {
        NodeKind::Max => canvas.path(
            "polygon",
            &[
                (x, y - half),
                (x - half - 3.0, y + half),
                (x + half + 3.0, y + half),
            ],
            &paint,
        ),
        NodeKind::Min => canvas.path(
            "polygon",
            &[
                (x, y + half),
                (x - half - 3.0, y - half),
                (x + half + 3.0, y - half),
            ],
            &paint,
        ),
        NodeKind::Chance => canvas.circle((x, y), half, &paint),
        NodeKind::Leaf => canvas.rectangle(
            (x - box_width / 2.0, y - half + 2.0),
            (box_width, SHAPE - 4.0),
            &paint,
        ),
    }
}

fn contains(node: &Node, test: &impl Fn(&Node) -> bool) -> bool {
    test(node) || node.children.iter().any(|child| contains(child, test))
}

/// Explains what the figure holds, and returns where the legend ends.
fn legend(canvas: &mut Canvas, root: &Node, y: f64) -> f64 {
    let mut x = MARGIN;
    let mut entry = |canvas: &mut Canvas, text: &str, symbol: &dyn Fn(&mut Canvas, f64)| {
        symbol(canvas, x + 18.0);
        canvas.text(
            (x + 42.0, y),
            text,
            Type::centred(SMALL, GREY).anchored("start"),
        );
        x += 42.0 + text_width(text, SMALL) + GAP;
    };
    for kind in [NodeKind::Max, NodeKind::Min, NodeKind::Chance]
        .into_iter()
        .filter(|&kind| contains(root, &|node| node.kind == kind))
    {
        entry(canvas, kind.label(), &|canvas, x| {
            shape(canvas, kind, (x, y), SHAPE, false)
        });
    }
    entry(canvas, "best line", &|canvas, x| {
        canvas.line((x - 16.0, y), (x + 16.0, y), &edge_paint(true, false))
    });
    if contains(root, &|node| node.status == Status::Pruned) {
        entry(canvas, "pruned", &|canvas, x| {
            canvas.line((x - 16.0, y), (x + 16.0, y), &edge_paint(false, true));
            scissors(canvas, (x, y));
        });
    }
    if root.window.is_some() {
        entry(canvas, "window", &|canvas, x| {
            canvas.text((x, y), "[α, β]", Type::centred(SMALL, GREY))
        });
    }
    x
}

pub fn tree(root: &Node, caption: &str) -> String {
    let laid = Laid::new(root);
    let mut lines = Vec::new();
    laid.measure(0, &mut lines);
    let mut tops = vec![MARGIN + HEADING - LINE / 2.0];
    for count in lines {
        tops.push(tops[tops.len() - 1] + LINE + SHAPE + 6.0 + count as f64 * LINE + EDGE);
    }
    let bottom = tops[tops.len() - 1] - EDGE;
    let mut canvas = Canvas::default();
    let width = legend(&mut canvas, root, bottom + LEGEND - 10.0)
        .max(MARGIN + laid.width.max(text_width(caption, LARGE)))
        + MARGIN;
    canvas.text(
        (width / 2.0, MARGIN + 4.0),
        caption,
        Type::centred(LARGE, INK),
    );
    laid.draw(&mut canvas, (width - laid.width) / 2.0, &tops);
    canvas.finish(width, bottom + LEGEND + MARGIN)
}
