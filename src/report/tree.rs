//! A search tree, as far as it is shown.

use serde_json::Value as Json;

use super::{Tone, short};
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
    pub children: Vec<Node>,
}

impl Node {
    /// "= 3", "≤ -0.25".
    pub fn valuation(&self) -> Option<String> {
        self.value.map(|value| format!("{} {}", self.bound.sign(), short(value)))
    }

    /// "[-∞, 3]".
    pub fn window_text(&self) -> Option<String> {
        self.window.map(|(alpha, beta)| format!("[{}, {}]", short(alpha), short(beta)))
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
        self.children.iter().map(|child| 1 + child.levels()).max().unwrap_or_default()
    }

    /// The node and all below it. What does not apply to a node is left out; an open end of a window is null.
    pub fn to_json(&self) -> Json {
        let text = |text: &str| (!text.is_empty()).then(|| Json::from(text));
        let fields = [
            ("action", text(&self.action)),
            ("probability", self.probability.map(Json::from)),
            ("name", self.name.as_deref().map(Json::from)),
            ("agent", text(&self.agent)),
            ("kind", text(self.kind.into())),
            ("value", self.value.map(Json::from)),
            ("bound", self.value.and_then(|_| text(self.bound.into()))),
            ("alpha", self.window.map(|(alpha, _)| alpha.into())),
            ("beta", self.window.map(|(_, beta)| beta.into())),
            ("best", self.is_principal.then_some(true.into())),
            match &self.status {
                Status::Searched => ("", None),
                Status::Cut(inequality) => ("cut", text(inequality)),
                Status::Pruned => ("pruned", Some(true.into())),
                Status::Hit(first) => ("hit", Some(first.clone().into())),
            },
            ("util_calls", self.calls.map(Json::from)),
            ("visits", self.visits.map(Json::from)),
            ("hidden", (self.hidden > 0).then(|| self.hidden.into())),
            ("children", (!self.children.is_empty()).then(|| self.children.iter().map(Self::to_json).collect())),
        ];
        fields.into_iter().filter_map(|(name, value)| Some((name, value?))).collect()
    }

    /// Whether some node from this one down has children that are not shown.
    pub fn hides_any(&self) -> bool {
        self.hidden > 0 || self.children.iter().any(Self::hides_any)
    }

    /// Hides everything more than `levels` below this node.
    pub fn truncate(&mut self, levels: usize) {
        match levels.checked_sub(1) {
            Some(below) => self.children.iter_mut().for_each(|child| child.truncate(below)),
            None => self.hidden += std::mem::take(&mut self.children).len(),
        }
    }
}
