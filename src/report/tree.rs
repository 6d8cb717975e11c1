//! A search tree, as far as it is shown.

use std::num::NonZeroUsize;

use std::sync::Arc;

use serde::Serialize;
use serde_json::Value as Json;

use super::{Number, Picture, Tone, short};
use crate::text::counted;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, strum::IntoStaticStr)]
#[strum(serialize_all = "lowercase")]
pub enum NodeKind {
    Max,
    Min,
    Chance,
    #[default]
    Leaf,
}

impl NodeKind {
    pub fn label(self) -> &'static str {
        match self {
            Self::Max => "MAX",
            Self::Min => "MIN",
            Self::Chance => "chance",
            Self::Leaf => "leaf",
        }
    }

    pub fn tone(self) -> Tone {
        match self {
            Self::Max => Tone::Max,
            Self::Min => Tone::Min,
            Self::Chance => Tone::Chance,
            Self::Leaf => Tone::Plain,
        }
    }
}

/// How a node's number relates to its true value.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, strum::IntoStaticStr)]
#[strum(serialize_all = "snake_case")]
pub enum Bound {
    #[default]
    Exact,
    AtLeast,
    AtMost,
    /// A mean of samples.
    Estimate,
}

impl Bound {
    pub fn sign(self) -> &'static str {
        match self {
            Self::Exact => "=",
            Self::AtLeast => "≥",
            Self::AtMost => "≤",
            Self::Estimate => "≈",
        }
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub enum Status {
    #[default]
    Searched,
    /// The search left this node early, because of the inequality.
    Cut(String),
    Pruned,
    /// The position had been searched before, at the end of these actions.
    Hit(Vec<String>),
    /// The search is at this node or below it. Its value is the best so far, and its window the present one.
    Open,
    /// The search has not come so far.
    Waiting,
}

/// Where a node stands once a child has returned.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Standing {
    /// `None` at a chance node.
    pub best: Option<f64>,
    pub window: Option<(f64, f64)>,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Node {
    /// The action that leads here; empty at the root.
    pub action: String,
    /// The action's probability, where they differ.
    pub probability: Option<f64>,
    /// The node's own name, in a world whose nodes have one.
    pub name: Option<String>,
    /// Who acts here; empty where the kind says it all.
    pub agent: String,
    pub kind: NodeKind,
    pub value: Option<f64>,
    pub bound: Bound,
    /// Alpha and beta as the search came in.
    pub window: Option<(f64, f64)>,
    pub status: Status,
    pub is_principal: bool,
    /// The util calls at and below this node.
    pub calls: Option<u64>,
    pub visits: Option<u64>,
    /// How many children are not shown.
    pub hidden: usize,
    /// Whether its action is only a number that a written tree was given, such as `a2`.
    pub is_unnamed: bool,
    /// Whether the debugger has stopped here.
    pub is_current: bool,
    /// Its parent's, once this node has returned.
    pub parent_standing: Option<Standing>,
    /// Siblings are searched in the order of this, and where it is equal as they stand.
    pub turn: usize,
    pub picture: Option<Arc<Picture>>,
    pub children: Vec<Node>,
}

impl Node {
    /// It and all below it.
    pub fn size(&self) -> usize {
        1 + self.children.iter().map(Self::size).sum::<usize>()
    }

    /// "= 3", "≤ -0.25".
    pub fn valuation(&self) -> Option<String> {
        self.value.map(|value| match self.status {
            Status::Open => format!("{} so far", short(value)),
            _ => format!("{} {}", self.bound.sign(), short(value)),
        })
    }

    /// "[-∞, 3]".
    pub fn window_text(&self) -> Option<String> {
        self.window
            .map(|(alpha, beta)| format!("[{}, {}]", short(alpha), short(beta)))
    }

    /// What a figure says of the node, beside its value and its window.
    pub fn remark(&self) -> Option<String> {
        match (&self.status, self.visits) {
            (Status::Cut(inequality), _) => Some(format!("cut: {inequality}")),
            (Status::Hit(first), _) => Some(format!("hit: {}", first.join(" "))),
            (_, visits) => visits.map(|visits| counted(visits, "visit")),
        }
    }

    /// How many levels are shown below this node.
    pub fn levels(&self) -> usize {
        self.children
            .iter()
            .map(|child| 1 + child.levels())
            .max()
            .unwrap_or_default()
    }

    /// The node and all below it.
    pub fn to_json(&self) -> Json {
        super::to_json(NodeFields::of(self))
    }

    /// Whether some node from this one down has children that are not shown.
    pub fn hides_any(&self) -> bool {
        self.hidden > 0 || self.children.iter().any(Self::hides_any)
    }

    /// Hides everything more than `levels` below this node.
    pub fn truncate(&mut self, levels: usize) {
        match levels.checked_sub(1) {
            Some(below) => self
                .children
                .iter_mut()
                .for_each(|child| child.truncate(below)),
            None => self.hidden += std::mem::take(&mut self.children).len(),
        }
    }
}

/// A node as JSON has it. What does not apply to it is left out.
#[derive(Serialize)]
struct NodeFields<'a> {
    #[serde(skip_serializing_if = "str::is_empty")]
    action: &'a str,
    #[serde(skip_serializing_if = "Option::is_none")]
    probability: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    name: Option<&'a str>,
    #[serde(skip_serializing_if = "str::is_empty")]
    agent: &'a str,
    kind: &'static str,
    #[serde(flatten)]
    valuation: Option<Valuation>,
    #[serde(flatten)]
    window: Option<WindowFields>,
    #[serde(skip_serializing_if = "Option::is_none")]
    best: Option<bool>,
    #[serde(skip_serializing_if = "Option::is_none")]
    current: Option<bool>,
    #[serde(flatten)]
    status: Option<StatusField<'a>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    util_calls: Option<u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    visits: Option<u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    hidden: Option<NonZeroUsize>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    children: Vec<NodeFields<'a>>,
}

#[derive(Serialize)]
struct Valuation {
    value: Number,
    bound: &'static str,
}

/// An open end is null.
#[derive(Serialize)]
pub struct WindowFields {
    alpha: Option<Number>,
    beta: Option<Number>,
}

impl WindowFields {
    pub fn new(alpha: f64, beta: f64) -> Self {
        Self {
            alpha: (alpha > f64::NEG_INFINITY).then_some(Number(alpha)),
            beta: (beta < f64::INFINITY).then_some(Number(beta)),
        }
    }
}

#[derive(Serialize)]
#[serde(rename_all = "lowercase")]
enum StatusField<'a> {
    Cut(&'a str),
    Pruned(bool),
    Hit(&'a [String]),
    Open(bool),
    Waiting(bool),
}

impl<'a> NodeFields<'a> {
    fn of(node: &'a Node) -> Self {
        Self {
            action: &node.action,
            probability: node.probability,
            name: node.name.as_deref(),
            agent: &node.agent,
            kind: node.kind.into(),
            valuation: node.value.map(|value| Valuation {
                value: Number(value),
                bound: node.bound.into(),
            }),
            window: node
                .window
                .map(|(alpha, beta)| WindowFields::new(alpha, beta)),
            best: node.is_principal.then_some(true),
            current: node.is_current.then_some(true),
            status: match &node.status {
                Status::Searched => None,
                Status::Open => Some(StatusField::Open(true)),
                Status::Waiting => Some(StatusField::Waiting(true)),
                Status::Cut(inequality) => Some(StatusField::Cut(inequality)),
                Status::Pruned => Some(StatusField::Pruned(true)),
                Status::Hit(first) => Some(StatusField::Hit(first)),
            },
            util_calls: node.calls,
            visits: node.visits,
            hidden: NonZeroUsize::new(node.hidden),
            children: node.children.iter().map(Self::of).collect(),
        }
    }
}
