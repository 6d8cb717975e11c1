//! A search tree for Graphviz.

use crate::report::{Node, NodeKind, Status, short};
use crate::text::printable;

pub fn tree(root: &Node, caption: &str) -> String {
    let mut lines = vec![
        "digraph search {".to_owned(),
        format!(
            "  graph [label={}, labelloc=t, ordering=out, nodesep=0.9, ranksep=0.7, fontname=\"sans-serif\"];",
            label([caption.to_owned()])
        ),
        "  node [fontname=\"sans-serif\", fontsize=11, margin=0];".to_owned(),
        "  edge [fontname=\"sans-serif\", fontsize=10, arrowhead=none];".to_owned(),
    ];
    add(root, &mut 0, &mut lines);
    lines.join("\n") + "\n}\n"
}

/// A quoted string of several lines. Graphviz reads both backslashes and HTML's entities in it.
fn label(lines: impl IntoIterator<Item = String>) -> String {
    let escaped = |line: String| {
        printable(&line)
            .replace('\\', "\\\\")
            .replace('"', "\\\"")
            .replace('&', "&amp;")
    };
    format!(
        "\"{}\"",
        lines
            .into_iter()
            .filter(|line| !line.is_empty())
            .map(escaped)
            .collect::<Vec<_>>()
            .join("\\n")
    )
}

/// Adds a node and all below it, and returns its number.
fn add(node: &Node, next_number: &mut usize, lines: &mut Vec<String>) -> usize {
    let number = std::mem::replace(next_number, *next_number + 1);
    let shape = match node.kind {
        NodeKind::Max => "triangle",
        NodeKind::Min => "invtriangle",
        NodeKind::Chance => "circle",
        NodeKind::Leaf => "box",
    };
    let name = node.name.clone().filter(|name| *name != node.action);
    let beside = label(
        [
            name,
            Some(node.agent.clone()),
            node.window_text(),
            node.remark(),
        ]
        .into_iter()
        .flatten(),
    );
    lines.push(format!(
        "  n{number} [shape={shape}, label={}, xlabel={beside}{}];",
        label(node.valuation()),
        emphasis(node)
    ));
    for child in &node.children {
        let child_number = add(child, next_number, lines);
        let text = label([
            child.action.clone(),
            child.probability.map(short).unwrap_or_default(),
        ]);
        lines.push(format!(
            "  n{number} -> n{child_number} [label={text}{}];",
            emphasis(child)
        ));
    }
    number
}

fn emphasis(node: &Node) -> &'static str {
    match node.status {
        Status::Pruned => ", style=dashed, color=gray60, fontcolor=gray50",
        _ if node.is_principal => ", color=forestgreen, penwidth=2.5",
        _ => "",
    }
}
