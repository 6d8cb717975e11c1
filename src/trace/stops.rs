//! What the debugger says at each of its stops.

use crate::report::{Bound, Node, NodeKind, Status};

/// The moves of `node` that have not been tried.
pub fn untried_actions(node: &Node) -> Vec<String> {
    let untried = node
        .children
        .iter()
        .filter(|child| matches!(child.status, Status::Pruned | Status::Waiting));
    untried.map(|child| child.action.clone()).collect()
}

/// What happens at one of the debugger's stops: its name in JSON, and a phrase.
pub fn at_stop(node: &Node, is_entering: bool) -> (&'static str, String) {
    let who = match (node.agent.as_str(), node.kind) {
        (_, NodeKind::Unknown) => "the node".to_owned(),
        _ if node.agent_beside_side().is_none() => node.side().to_owned(),
        (agent, kind) => format!("{agent} ({})", kind.label()),
    };
    let for_min = if node.is_negated { " to MIN" } else { "" };
    let value = node
        .short_value()
        .map(|value| value + for_min)
        .unwrap_or_default();
    let who = node
        .pass
        .note()
        .filter(|_| is_entering)
        .map_or(who.clone(), |note| format!("{who}, in a {note},"));
    let untried = match untried_actions(node).join(", ") {
        none if none.is_empty() => "any moves that are left".to_owned(),
        some => some,
    };
    match &node.status {
        _ if is_entering && node.children.is_empty() => ("enter", format!("{who} is entered")),
        _ if is_entering => ("enter", format!("{who} is to try {untried}")),
        Status::Open => ("unfinished", format!("{who} never returns")),
        _ if node.kind == NodeKind::Leaf => {
            let uncounted = if node.calls == Some(0) {
                " (no util call)"
            } else {
                ""
            };
            ("leaf", format!("a leaf, worth {value}{uncounted}"))
        }
        Status::Cut(test) => (
            "cut",
            format!("{who} cuts, as {test}, and prunes {untried}"),
        ),
        Status::StoppedEarly => {
            let although = node.cut_test.map(|test| format!(", although {test}"));
            let although = although.unwrap_or_default();
            (
                "cut",
                format!("{who} stops early{although}, and skips {untried}"),
            )
        }
        _ if value.is_empty() => ("return", format!("{who} returns no value")),
        Status::Hit(_) => (
            "return",
            format!("{who} returns {value} from the transposition table"),
        ),
        _ if node.is_abridged => (
            "return",
            format!("{who} returns {value}; calls below it were left out of the recording"),
        ),
        _ if node.bound == Bound::Unproven => (
            "return",
            format!("{who} returns {value}, which the calls below it do not prove"),
        ),
        _ if let Some(sum) = super::sentences::weighted_sum(node) => {
            ("return", format!("{who} returns {sum} = {value}"))
        }
        _ => (
            "return",
            format!("{who} returns, with a value {} {value}", node.bound.sign()),
        ),
    }
}
