//! A recorded search told step by step, with how each node looks at each step.

use serde::Serialize;

use super::payoffs;
use super::sentences::{Earned, conclusion, ending, update, who, window_phrase};
use crate::report::lesson::{Lesson, Look, Stage, Style, preorder};
use crate::report::{Node, NodeKind, Pass, Status, precise};
use crate::sorting::SharedSort;
use crate::text::counted;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Event {
    Start,
    Enter,
    Leaf,
    /// A child has returned.
    Update,
    /// A child has returned, and its value narrows the window.
    Narrow,
    /// The node returns with children untried.
    Cut,
    /// The node returns by the cut-off test, but after its last child, so nothing is pruned.
    LateCut,
    Return,
    End,
    /// An iteration of iterative deepening begins, and ends.
    Deepen,
    Rank,
    /// Monte Carlo tree search takes a child, and takes no more.
    Select,
    Selected,
    Expand,
    Simulate,
    Backup,
}

/// Tells apart the lines of pseudocode that share an event.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "camelCase")]
pub enum Case {
    Usual,
    NullWindow,
    Again,
    AgainstAlpha,
    AgainstBeta,
}

#[derive(Clone, Debug, Serialize)]
pub struct Step {
    /// Nodes are numbered in preorder.
    pub node: usize,
    pub event: Event,
    pub case: Case,
    pub text: String,
}

pub struct Timeline {
    pub steps: Vec<Step>,
    /// For each node, in the order of their steps.
    pub looks: Vec<Vec<Look>>,
}

impl Timeline {
    pub fn of(lesson: &Lesson) -> Self {
        if lesson.method.style == Style::Sampling {
            return Self::of_rounds(lesson);
        }
        let root = &lesson.tree;
        let nodes = preorder(root);
        let waiting = |(node, _): &(&Node, _)| {
            let is_known = lesson.is_written && node.kind == NodeKind::Leaf;
            vec![Look {
                stage: Stage::Waiting,
                value: if is_known {
                    node.value_text()
                } else {
                    String::new()
                },
                ..Look::default()
            }]
        };
        let mut timeline = Self {
            steps: Vec::new(),
            looks: nodes.iter().map(waiting).collect(),
        };
        let earned = Earned::at_root(lesson);
        if root.is_series() {
            timeline.deepen(root, earned);
            return timeline;
        }
        let top = if lesson.is_part { "here" } else { "the root" };
        let start = format!("The search goes depth first, from {top}.");
        timeline.say(0, Event::Start, start);
        timeline.visit(root, 0, earned);
        timeline.say(0, Event::End, conclusion(root, lesson.is_part));
        timeline.mark_principal(root, 0);
        timeline
    }

    /// `series` holds a tree for each depth.
    fn deepen(&mut self, series: &Node, earned: Earned) {
        self.say(
            0,
            Event::Start,
            "The search is run once for each depth.".to_owned(),
        );
        self.change(0, |look| look.stage = Stage::Done);
        let mut number = 1;
        for root in &series.children {
            let order: Vec<&str> = root.children.iter().map(|child| &*child.action).collect();
            let origin = if number == 1 || root.kind == NodeKind::Chance {
                ""
            } else {
                ", which the last depth gave"
            };
            let text = format!(
                "The search to {} takes the moves in the order {}{origin}.",
                root.action,
                order.join(", ")
            );
            self.say(number, Event::Deepen, text);
            self.visit(root, number, earned);
            self.say(number, Event::Rank, conclusion(root, false));
            self.mark_principal(root, number);
            number += root.size();
        }
        let calls = counted(series.calls.unwrap_or_default(), "util call");
        self.say(
            0,
            Event::End,
            format!("The deepest search gives the answer. All depths together took {calls}."),
        );
    }

    /// `first` is the number of `root`.
    pub(super) fn mark_principal(&mut self, root: &Node, first: usize) {
        for (number, (node, _)) in (first..).zip(preorder(root)) {
            if node.is_principal {
                self.change(number, |look| look.best = true);
            }
        }
    }

    pub(super) fn say(&mut self, node: usize, event: Event, text: String) {
        self.say_in(Case::Usual, node, event, text);
    }

    fn say_in(&mut self, case: Case, node: usize, event: Event, text: String) {
        self.steps.push(Step {
            node,
            event,
            case,
            text,
        });
    }

    /// Changes how a node looks, from the last step on.
    pub(super) fn change(&mut self, node: usize, change: impl FnOnce(&mut Look)) {
        let looks = &mut self.looks[node];
        let mut look = Look {
            from: self.steps.len() - 1,
            ..looks[looks.len() - 1].clone()
        };
        change(&mut look);
        looks.push(look);
    }

    fn visit(&mut self, node: &Node, number: usize, earned: Earned) {
        let after = if node.action.is_empty()
            || node.is_unnamed
            || node.name.is_some()
            || node.pass == Pass::Iteration
        {
            String::new()
        } else {
            format!("After {}: ", node.action)
        };
        let last = Look::of(node);
        if node.kind == NodeKind::Leaf {
            let name = node.name.as_ref();
            let name = name.map_or("A leaf".to_owned(), |name| format!("The leaf {name}"));
            let text = match node.value.filter(|_| node.is_negated) {
                Some(own) => format!(
                    "{after}{name} is worth {} to MAX, and so {} to MIN, whose turn it is.",
                    precise(0.0 - own),
                    last.value
                ),
                None => format!("{after}{name} is worth {}.", last.value),
            };
            self.say(number, Event::Leaf, text);
            return self.change(number, |look| {
                (look.stage, look.value) = (Stage::Done, last.value)
            });
        }
        let given = node.window.map_or("is searched".to_owned(), |window| {
            let how = match node.pass {
                Pass::NullWindow => "is given the null window",
                Pass::Again => "is searched again, with",
                Pass::Usual | Pass::Iteration => "is given",
            };
            format!("{how} {}", window_phrase(window))
        });
        self.say(
            number,
            Event::Enter,
            format!("{after}{} {given}.", who(node)),
        );
        self.change(number, |look| {
            look.stage = Stage::Open;
            look.window = Look::window_text(node.window);
        });

        // Each child, with the numbers of the nodes from it down.
        let mut children = Vec::new();
        let mut next = number + 1;
        for child in &node.children {
            let first = next;
            next += child.size();
            children.push((child, first..next));
        }
        children.order_by_key(|(child, _)| child.turn);
        let (untried, searched): (Vec<_>, Vec<_>) = children
            .into_iter()
            .partition(|(child, _)| matches!(child.status, Status::Pruned | Status::Waiting));
        let mut best = None;
        let mut window = node.window;
        for (child, numbers) in searched {
            self.visit(child, numbers.start, earned.below(node, best, child));
            if child.status == Status::Open {
                continue;
            }
            let (event, text) = update(node, child, best, window);
            let case = match child.pass {
                Pass::NullWindow => Case::NullWindow,
                Pass::Again => Case::Again,
                Pass::Usual | Pass::Iteration => Case::Usual,
            };
            self.say_in(case, number, event, text);
            if let Some(kept) = payoffs::kept(node, child.turn + 1) {
                self.change(number, |look| look.value = kept.value_text());
            } else if let Some(after) = child.parent_after {
                (best, window) = (after.best, after.window.or(window));
                self.change(number, |look| {
                    look.value = best.map(precise).unwrap_or_default();
                    look.window = Look::window_text(window);
                });
            }
        }

        let (event, text) = ending(node, untried.len(), earned);
        let is_against_beta = node.cut_test.is_some_and(|test| test.is_against_beta);
        self.say_in(
            if is_against_beta {
                Case::AgainstBeta
            } else {
                Case::AgainstAlpha
            },
            number,
            event,
            text,
        );
        self.change(number, |look| {
            (look.stage, look.value, look.remark) = (last.stage, last.value, last.remark)
        });
        if node.status != Status::Open {
            for below in untried.into_iter().flat_map(|(_, numbers)| numbers) {
                self.change(below, |look| look.stage = Stage::Pruned);
            }
        }
    }
}
