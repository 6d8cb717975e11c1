//! A recorded search as a lecturer tells it: step by step, with how each node looks at each step.
//!
//! Nothing is searched here. Every number is one that the search left in the tree.

use serde::Serialize;

use super::{Bound, Node, NodeKind, Status, precise, precise_share};
use crate::text::counted;

/// What is to be drawn of a tree.
#[derive(Clone, Debug)]
pub struct Lesson {
    pub tree: Node,
    pub title: String,
    pub form: Form,
    pub parts: Parts,
    pub method: Method,
    /// Whether somebody wrote the tree out, so that its leaves are known before the search comes to them.
    pub is_written: bool,
    /// Whether the tree starts below the search's root.
    pub is_part: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Form {
    /// The tree as it stands.
    Tree,
    Steps,
    /// The leaves, and empty boxes.
    Worksheet,
    /// The worksheet, filled in.
    Solution,
}

impl Form {
    /// Whether its nodes have boxes to write in.
    pub fn is_sheet(self) -> bool {
        matches!(self, Self::Worksheet | Self::Solution)
    }
}

/// What a figure may leave out.
#[derive(Clone, Copy, Debug)]
pub struct Parts {
    pub legend: bool,
    pub windows: bool,
    /// `None` for all but those that are only numbers.
    pub actions: Option<bool>,
    pub positions: bool,
}

impl Parts {
    /// An action that is also its node's name is not said twice.
    pub fn shows_action(self, node: &Node) -> bool {
        self.actions.unwrap_or(!node.is_unnamed) && node.name.as_ref() != Some(&node.action)
    }
}

/// The search, as far as its pseudocode differs.
#[derive(Clone, Debug, Default)]
pub struct Method {
    pub is_strict: bool,
    pub is_hard: bool,
    /// A sentence on each convention that matters to this tree.
    pub conventions: Vec<String>,
}

impl Lesson {
    pub fn of(tree: Node, title: String) -> Self {
        let parts = Parts {
            legend: true,
            windows: true,
            actions: None,
            positions: false,
        };
        Self {
            tree,
            title,
            form: Form::Tree,
            parts,
            method: Method::default(),
            is_written: false,
            is_part: false,
        }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Stage {
    Waiting,
    Open,
    #[default]
    Done,
    Pruned,
}

/// How a node looks from some step on.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
pub struct Look {
    pub from: usize,
    pub stage: Stage,
    pub value: String,
    pub window: String,
    pub remark: String,
    /// Whether it is on the best line.
    pub best: bool,
}

impl Look {
    /// As the tree has it.
    pub fn of(node: &Node) -> Self {
        let stage = match node.status {
            Status::Pruned => Stage::Pruned,
            Status::Open => Stage::Open,
            Status::Waiting => Stage::Waiting,
            Status::Searched | Status::Cut(_) | Status::Hit(_) => Stage::Done,
        };
        let value = node.value.map(precise).map(|value| match node.bound {
            Bound::Exact => value,
            _ if node.status == Status::Open => format!("{value} so far"),
            bound => format!("{} {value}", bound.sign()),
        });
        Self {
            from: 0,
            stage,
            value: value.unwrap_or_default(),
            window: node.window.map(window_text).unwrap_or_default(),
            remark: node.remark().unwrap_or_default(),
            best: node.is_principal,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Event {
    Start,
    Enter,
    Leaf,
    /// A child has returned.
    Update,
    /// The same, and the window narrows.
    Narrow,
    Cut,
    Return,
    End,
}

#[derive(Clone, Debug, Serialize)]
pub struct Step {
    /// Nodes are numbered in preorder.
    pub node: usize,
    pub event: Event,
    pub text: String,
}

pub struct Timeline {
    pub steps: Vec<Step>,
    /// For each node, in the order of their steps.
    pub looks: Vec<Vec<Look>>,
}

/// Each node with its parent's number, in preorder.
pub fn preorder(root: &Node) -> Vec<(&Node, Option<usize>)> {
    let mut nodes = Vec::new();
    let mut pending = vec![(root, None)];
    while let Some((node, parent)) = pending.pop() {
        pending.extend(
            node.children
                .iter()
                .rev()
                .map(|child| (child, Some(nodes.len()))),
        );
        nodes.push((node, parent));
    }
    nodes
}

/// "B (MIN)", or "MIN".
pub fn who(node: &Node) -> String {
    match node
        .name
        .as_ref()
        .or(Some(&node.agent).filter(|agent| !agent.is_empty()))
    {
        Some(name) => format!("{name} ({})", node.kind.label()),
        None if node.kind == NodeKind::Chance => "Chance".to_owned(),
        None => node.kind.label().to_owned(),
    }
}

fn window_text((alpha, beta): (f64, f64)) -> String {
    format!("[{}, {}]", precise(alpha), precise(beta))
}

pub fn window_phrase((alpha, beta): (f64, f64)) -> String {
    format!("α = {} and β = {}", precise(alpha), precise(beta))
}

impl Timeline {
    pub fn of(lesson: &Lesson) -> Self {
        let root = &lesson.tree;
        let nodes = preorder(root);
        let waiting = |(node, _): &(&Node, _)| {
            let is_known = lesson.is_written && node.kind == NodeKind::Leaf;
            vec![Look {
                stage: Stage::Waiting,
                value: node
                    .value
                    .filter(|_| is_known)
                    .map(precise)
                    .unwrap_or_default(),
                ..Look::default()
            }]
        };
        let mut timeline = Self {
            steps: Vec::new(),
            looks: nodes.iter().map(waiting).collect(),
        };
        let top = if lesson.is_part { "here" } else { "the root" };
        timeline.say(
            0,
            Event::Start,
            format!("The search goes depth first, from {top}."),
        );
        timeline.visit(root, 0);

        let best = root
            .children
            .iter()
            .find(|child| child.is_principal)
            .map(|best| match best.is_unnamed {
                true => format!(
                    ", and the best action is {}, its child number {}",
                    best.action,
                    &best.action[1..]
                ),
                false => format!(", and the best action is {}", best.action),
            });
        let calls = root
            .calls
            .map(|calls| format!(" after {}", counted(calls, "util call")));
        let value = root.value.map(precise).unwrap_or_default();
        let end = if lesson.is_part {
            format!("This part of the search ends, and gives {value} to the node above.")
        } else {
            format!(
                "The search ends{}. The root is worth {value}{}.",
                calls.unwrap_or_default(),
                best.unwrap_or_default()
            )
        };
        timeline.say(0, Event::End, end);
        for (number, _) in nodes
            .iter()
            .enumerate()
            .filter(|(_, (node, _))| node.is_principal)
        {
            timeline.change(number, |look| look.best = true);
        }
        timeline
    }

    fn say(&mut self, node: usize, event: Event, text: String) {
        self.steps.push(Step { node, event, text });
    }

    /// From the last step on.
    fn change(&mut self, node: usize, change: impl FnOnce(&mut Look)) {
        let looks = &mut self.looks[node];
        let mut look = Look {
            from: self.steps.len() - 1,
            ..looks[looks.len() - 1].clone()
        };
        change(&mut look);
        looks.push(look);
    }

    fn visit(&mut self, node: &Node, number: usize) {
        let after = if node.action.is_empty() || node.is_unnamed || node.name.is_some() {
            String::new()
        } else {
            format!("After {}: ", node.action)
        };
        let last = Look::of(node);
        if node.kind == NodeKind::Leaf {
            let name = node
                .name
                .as_ref()
                .map_or("A leaf".to_owned(), |name| format!("The leaf {name}"));
            self.say(
                number,
                Event::Leaf,
                format!("{after}{name} is worth {}.", last.value),
            );
            return self.change(number, |look| {
                (look.stage, look.value) = (Stage::Done, last.value)
            });
        }
        let given = node.window.map_or("is searched".to_owned(), |window| {
            format!("is given {}", window_phrase(window))
        });
        self.say(
            number,
            Event::Enter,
            format!("{after}{} {given}.", who(node)),
        );
        self.change(number, |look| {
            (look.stage, look.window) = (Stage::Open, last.window)
        });

        let mut next = number + 1;
        let numbered = node.children.iter().map(|child| {
            let own = next;
            next += child.size();
            (child, own..next)
        });
        let mut children: Vec<_> = numbered.collect();
        children.sort_by_key(|(child, _)| child.turn);
        let (pruned, searched): (Vec<_>, Vec<_>) = children
            .into_iter()
            .partition(|(child, _)| child.status == Status::Pruned);
        let mut before = super::Standing {
            best: None,
            window: node.window,
        };
        for (child, numbers) in searched {
            self.visit(child, numbers.start);
            before = self.update(node, number, child, before);
        }

        let (event, text) = parting(node, pruned.len());
        self.say(number, event, text);
        self.change(number, |look| {
            (look.stage, look.value, look.remark) = (Stage::Done, last.value, last.remark)
        });
        for below in pruned.into_iter().flat_map(|(_, numbers)| numbers) {
            self.change(below, |look| look.stage = Stage::Pruned);
        }
    }

    fn update(
        &mut self,
        node: &Node,
        number: usize,
        child: &Node,
        before: super::Standing,
    ) -> super::Standing {
        let now = child.parent_standing.unwrap_or(before);
        let got = format!(
            "{} gets {}",
            who(node),
            child.value.map(precise).unwrap_or_default()
        );
        let narrowed = now.window.filter(|&window| Some(window) != before.window);
        let text = match (now.best, narrowed) {
            (None, _) => format!(
                "{got}{}.",
                child
                    .probability
                    .map(|own| format!(", which has the probability {}", precise_share(own)))
                    .unwrap_or_default()
            ),
            (_, Some((alpha, _))) if node.kind == NodeKind::Max => {
                format!(
                    "{got}, its best so far, and raises α to {}.",
                    precise(alpha)
                )
            }
            (_, Some((_, beta))) => {
                format!("{got}, its best so far, and lowers β to {}.", precise(beta))
            }
            (Some(best), None) if before.best == Some(best) => {
                format!("{got}, and keeps {}.", precise(best))
            }
            (Some(_), None) => format!("{got}, its best so far."),
        };
        self.say(
            number,
            if narrowed.is_some() {
                Event::Narrow
            } else {
                Event::Update
            },
            text,
        );
        self.change(number, |look| {
            look.value = now.best.map(precise).unwrap_or_default();
            look.window = now.window.map(window_text).unwrap_or_default();
        });
        now
    }
}

/// How an inner node ends.
pub fn parting(node: &Node, pruned: usize) -> (Event, String) {
    let who = who(node);
    let value = node.value.map(precise).unwrap_or_default();
    let bound = match node.bound {
        Bound::AtLeast => "; its true value is that or more",
        Bound::AtMost => "; its true value is that or less",
        Bound::Exact | Bound::Estimate => "",
    };
    let unseen = if node.hidden > 0 {
        " Its children are not drawn."
    } else {
        ""
    };
    match &node.status {
        Status::Cut(inequality) => {
            let why = match node.kind {
                NodeKind::Max => "MIN has as good a way elsewhere",
                NodeKind::Min => "MAX has as good a way elsewhere",
                NodeKind::Chance | NodeKind::Leaf => {
                    "the rest cannot bring its mean into the window"
                }
            };
            let prunes = if pruned > 0 {
                counted(pruned, "child")
            } else {
                "the rest".to_owned()
            };
            (
                Event::Cut,
                format!(
                    "{who} stops, as {inequality}: {why}. It prunes {prunes}, and returns {value}{bound}.{unseen}"
                ),
            )
        }
        Status::Hit(first) => (
            Event::Return,
            format!(
                "{who} returns {value} from the table, where {} had put it.",
                first.join(" ")
            ),
        ),
        _ if node.kind == NodeKind::Chance => (
            Event::Return,
            format!("{who} returns its children's mean, {value}.{unseen}"),
        ),
        _ => (
            Event::Return,
            format!("{who} returns {value}{bound}.{unseen}"),
        ),
    }
}
