//! A worksheet's answers, each with its reason, in the order in which the search reaches them.

use serde::Serialize;

use super::narration::{Event, Timeline};
use super::sentences::{is_same_window, narrowed, who, window_phrase};
use crate::report::lesson::{Lesson, preorder};
use crate::report::{AfterChild, Bound, Node, NodeKind, Status, precise};
use crate::sorting::SharedSort;

#[derive(Serialize)]
pub struct Check {
    node: usize,
    field: Field,
    /// As a figure writes a number; empty for the two fields that are no numbers.
    answer: String,
    /// Another answer that is right, as courses differ on a final window.
    #[serde(skip_serializing_if = "Option::is_none")]
    also: Option<String>,
    /// `≥` or `≤`, if that may stand before the value.
    #[serde(skip_serializing_if = "Option::is_none")]
    sign: Option<&'static str>,
    why: String,
}

impl Check {
    fn new(node: usize, field: Field, answer: Option<f64>, why: String) -> Self {
        let answer = answer.map(precise).unwrap_or_default();
        Self {
            node,
            field,
            answer,
            also: None,
            sign: None,
            why,
        }
    }
}

#[derive(Clone, Copy, Serialize)]
#[serde(rename_all = "camelCase")]
enum Field {
    Reached,
    Pruned,
    Alpha,
    Beta,
    FinalAlpha,
    FinalBeta,
    Value,
}

pub fn checks(lesson: &Lesson) -> Vec<Check> {
    let nodes = preorder(&lesson.tree);
    let mut checks = Vec::new();
    for step in &Timeline::of(lesson).steps {
        let (node, parent) = nodes[step.node];
        let parent = parent.map(|parent| nodes[parent].0);
        let mut check = |field, answer, why| checks.push(Check::new(step.node, field, answer, why));
        match step.event {
            Event::Enter | Event::Leaf => {
                check(Field::Reached, None, why_reached(node, parent));
                if let Some((alpha, beta)) = node.window.filter(|_| lesson.parts.windows) {
                    check(
                        Field::Alpha,
                        Some(alpha),
                        why_window(node, parent, (alpha, beta)),
                    );
                    check(
                        Field::Beta,
                        Some(beta),
                        why_window(node, parent, (alpha, beta)),
                    );
                }
            }
            Event::Cut | Event::LateCut | Event::Return => {
                let pruned = (step.node..step.node + node.size()).filter(|&other| {
                    nodes[other].1 == Some(step.node) && nodes[other].0.status == Status::Pruned
                });
                checks.extend(
                    pruned.map(|node| Check::new(node, Field::Pruned, None, step.text.clone())),
                );
                let mut searched: Vec<&Node> = node
                    .children
                    .iter()
                    .filter(|child| child.status != Status::Pruned)
                    .collect();
                searched.order_by_key(|child| child.turn);
                let values: Vec<String> = searched.iter().map(|child| child.value_text()).collect();
                let why = format!(
                    "The children that were searched gave {}. {}",
                    values.join(", "),
                    step.text
                );
                if let Some(given) = node.window.filter(|_| lesson.parts.windows) {
                    let [own, other] = final_windows(node, given);
                    let why = format!("It was given {}. {why}", window_phrase(given));
                    for (field, own, other) in [
                        (Field::FinalAlpha, own.0, other.0),
                        (Field::FinalBeta, own.1, other.1),
                    ] {
                        checks.push(Check {
                            also: Some(precise(other)),
                            ..Check::new(step.node, field, Some(own), why.clone())
                        });
                    }
                }
                let sign = match (node.bound, node.cut_test.filter(|test| test.passes)) {
                    (Bound::AtLeast | Bound::AtMost, _) => Some(node.bound.sign()),
                    (_, test) => test.map(|test| if test.is_against_beta { "≥" } else { "≤" }),
                };
                checks.push(Check {
                    sign,
                    answer: node.value_text(),
                    ..Check::new(step.node, Field::Value, None, why)
                });
            }
            _ => {}
        }
    }
    checks
}

/// A node's α and β as it returns: without the value that made a cut-off, as the pseudocode has it; and with that value,
/// as in courses that test `α ≥ β`.
pub fn final_windows(node: &Node, given: (f64, f64)) -> [(f64, f64); 2] {
    let afters = || node.children.iter().filter_map(|child| child.parent_after);
    let narrow = |window, after: AfterChild| {
        after
            .best
            .map_or(window, |best| narrowed(window, node.role(), best))
    };
    match node.kind {
        NodeKind::Max | NodeKind::Min => {
            let uncut = afters().filter(|after| !after.cut_test.is_some_and(|test| test.passes));
            [uncut.fold(given, narrow), afters().fold(given, narrow)]
        }
        _ => [given; 2],
    }
}

/// The sibling that was searched just before.
fn elder<'a>(node: &Node, parent: &'a Node) -> Option<&'a Node> {
    parent
        .children
        .iter()
        .find(|sibling| Some(sibling.turn) == node.turn.checked_sub(1))
}

fn why_reached(node: &Node, parent: Option<&Node>) -> String {
    let Some((parent, elder)) = parent.and_then(|parent| Some((parent, elder(node, parent)?)))
    else {
        return "The root is always searched, and so is the first child of a node that is searched.".to_owned();
    };
    let who = who(parent);
    match elder.parent_after.and_then(|after| after.cut_test) {
        Some(test) if test.passes => format!("{who} goes on to this child, although {test:#}."),
        Some(test) => format!(
            "{who} has {} so far. Since {test:#}, that is no cut-off.",
            precise(test.value)
        ),
        None => format!("{who} needs this child's value."),
    }
}

fn why_window(node: &Node, parent: Option<&Node>, window: (f64, f64)) -> String {
    let phrase = window_phrase(window);
    let Some(parent) = parent else {
        return match window {
            (f64::NEG_INFINITY, f64::INFINITY) => {
                "α starts at -∞ and β at ∞, since neither side has a value yet.".to_owned()
            }
            _ => format!("The search starts with {phrase}."),
        };
    };
    if parent.kind == NodeKind::Chance {
        return format!("Below a chance node the conventions decide, and give {phrase}.");
    }
    let who = who(parent);
    let best = elder(node, parent).and_then(|elder| elder.parent_after?.best);
    match (parent.window, best) {
        (Some(given), _) if is_same_window(given, window) => {
            format!("Its parent, {who}, passes on the window that it was given itself: {phrase}.")
        }
        (Some(given), Some(best)) if is_same_window(narrowed(given, parent.kind, best), window) => {
            let effect = match parent.kind {
                NodeKind::Max => "raises α",
                _ => "lowers β",
            };
            format!(
                "Its parent, {who}, has found {} so far. That {effect}, so it passes on {phrase}.",
                precise(best)
            )
        }
        _ => format!("Its parent, {who}, passes on {phrase}."),
    }
}
