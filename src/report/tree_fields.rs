//! A search tree as JSON.

use std::num::NonZeroUsize;

use serde::Serialize;
use serde_json::Value as Json;

use super::round::Score;
use super::{Node, Number, Status};

impl Node {
    /// The node and all below it.
    pub fn to_json(&self) -> Json {
        super::to_json(NodeFields::of(self))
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
    #[serde(skip_serializing_if = "Option::is_none")]
    values: Option<Vec<Number>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    negated: Option<bool>,
    #[serde(skip_serializing_if = "Option::is_none")]
    search: Option<&'static str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    ucb1: Option<&'a Score>,
    #[serde(skip_serializing_if = "Option::is_none")]
    counted_as: Option<Number>,
    #[serde(skip_serializing_if = "Option::is_none")]
    abridged: Option<bool>,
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
    #[serde(skip_serializing_if = "Option::is_none")]
    source: Option<&'a str>,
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
    Cut(String),
    Stopped(bool),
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
            values: node.payoffs.as_deref().map(Number::each),
            negated: node.is_negated.then_some(true),
            search: node.pass.note(),
            ucb1: node.score.as_ref(),
            counted_as: node.used.map(Number),
            abridged: node.is_abridged.then_some(true),
            window: node
                .shown_window()
                .map(|(alpha, beta)| WindowFields::new(alpha, beta)),
            best: node.is_principal.then_some(true),
            current: node.is_current.then_some(true),
            status: match &node.status {
                Status::Searched => None,
                Status::Open => Some(StatusField::Open(true)),
                Status::Waiting => Some(StatusField::Waiting(true)),
                Status::Cut(test) => Some(StatusField::Cut(test.to_string())),
                Status::StoppedEarly => Some(StatusField::Stopped(true)),
                Status::Pruned => Some(StatusField::Pruned(true)),
                Status::Hit(first) => Some(StatusField::Hit(first)),
            },
            util_calls: node.calls,
            visits: node.visits,
            hidden: NonZeroUsize::new(node.hidden),
            source: node.source_line.as_deref(),
            children: node.children.iter().map(Self::of).collect(),
        }
    }
}
