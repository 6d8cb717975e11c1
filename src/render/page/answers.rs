//! What a student should have written, in the order in which the search gets to it, and why.

use serde::Serialize;

use crate::report::lesson::{Event, Lesson, Timeline, parting, preorder, who, window_phrase};
use crate::report::{Node, NodeKind, Status, precise};

#[derive(Serialize)]
pub struct Check {
    node: usize,
    field: Field,
    /// As a figure writes a number; empty for the two fields that are no numbers.
    answer: String,
    why: String,
}

#[derive(Clone, Copy, Serialize)]
#[serde(rename_all = "lowercase")]
enum Field {
    Reached,
    Pruned,
    Alpha,
    Beta,
    Value,
}

pub fn checks(lesson: &Lesson, timeline: &Timeline) -> Vec<Check> {
    let nodes = preorder(&lesson.tree);
    let mut checks = Vec::new();
    for step in &timeline.steps {
        let (node, parent) = nodes[step.node];
        let parent = parent.map(|parent| nodes[parent].0);
        let mut check = |field, answer: Option<f64>, why| {
            checks.push(Check {
                node: step.node,
                field,
                answer: answer.map(precise).unwrap_or_default(),
                why,
            })
        };
        match step.event {
            Event::Enter | Event::Leaf => {
                check(Field::Reached, None, why_reached(node, parent));
                if let Some((alpha, beta)) = node.window.filter(|_| lesson.parts.windows) {
                    check(Field::Alpha, Some(alpha), why_window(node, parent));
                    check(Field::Beta, Some(beta), why_window(node, parent));
                }
            }
            Event::Cut | Event::Return => {
                let pruned = (step.node..step.node + node.size()).filter(|&other| {
                    nodes[other].1 == Some(step.node) && nodes[other].0.status == Status::Pruned
                });
                let pruned: Vec<usize> = pruned.collect();
                let (_, parting) = parting(node, pruned.len());
                checks.extend(pruned.into_iter().map(|node| Check {
                    node,
                    field: Field::Pruned,
                    answer: String::new(),
                    why: parting.clone(),
                }));
                let mut searched: Vec<&Node> = node
                    .children
                    .iter()
                    .filter(|child| child.status != Status::Pruned)
                    .collect();
                searched.sort_by_key(|child| child.turn);
                let values: Vec<String> = searched
                    .iter()
                    .filter_map(|child| child.value)
                    .map(precise)
                    .collect();
                let why = format!(
                    "The children that were searched gave {}. {parting}",
                    values.join(", ")
                );
                checks.push(Check {
                    node: step.node,
                    field: Field::Value,
                    answer: node.value.map(precise).unwrap_or_default(),
                    why,
                });
            }
            Event::Start | Event::Update | Event::Narrow | Event::End => {}
        }
    }
    checks
}

/// The sibling that was searched just before.
fn elder<'a>(node: &Node, parent: &'a Node) -> Option<&'a Node> {
    parent
        .children
        .iter()
        .find(|sibling| Some(sibling.turn) == node.turn.checked_sub(1))
}

fn why_reached(node: &Node, parent: Option<&Node>) -> String {
    let Some((parent, standing)) =
        parent.and_then(|parent| Some((parent, elder(node, parent)?.parent_standing?)))
    else {
        return "The root is always searched, and so is the first child of a node that is searched.".to_owned();
    };
    match (parent.kind, standing.best.zip(standing.window)) {
        (NodeKind::Max, Some((best, (_, beta)))) => format!(
            "{} has {} so far, and with β = {} that is no cut-off.",
            who(parent),
            precise(best),
            precise(beta)
        ),
        (_, Some((best, (alpha, _)))) => format!(
            "{} has {} so far, and with α = {} that is no cut-off.",
            who(parent),
            precise(best),
            precise(alpha)
        ),
        (_, None) => format!("{} needs this child's value.", who(parent)),
    }
}

fn why_window(node: &Node, parent: Option<&Node>) -> String {
    let window = node.window.map(window_phrase).unwrap_or_default();
    let Some(parent) = parent else {
        return format!("Nobody is sure of anything yet, so the root starts with {window}.");
    };
    let standing = elder(node, parent).and_then(|elder| elder.parent_standing);
    match standing.and_then(|standing| standing.best) {
        _ if parent.kind == NodeKind::Chance => {
            format!("Below a chance node the conventions decide, and give {window}.")
        }
        Some(best) if node.window != parent.window => {
            let how = if parent.kind == NodeKind::Max {
                "raises α"
            } else {
                "lowers β"
            };
            format!(
                "Its parent, {}, is by now sure of {}. That {how}, so it passes on {window}.",
                who(parent),
                precise(best)
            )
        }
        _ => format!(
            "Its parent, {}, passes on the window that it was given itself: {window}.",
            who(parent)
        ),
    }
}
