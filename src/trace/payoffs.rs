//! The sentences of max^n, in which a value is a payoff for each player.

use super::sentences::who;
use crate::report::{Node, NodeKind, Status, precise, precise_share};
use crate::search::{Player, first_best};
use crate::text::counted;

/// The child that a player's node keeps, of those that have returned before the turn `before`: the first of the best.
pub(super) fn kept(node: &Node, before: usize) -> Option<&Node> {
    let mover = node.mover?;
    let returned = node
        .children
        .iter()
        .take(before)
        .filter(|child| child.status != Status::Open);
    let (children, own): (Vec<&Node>, Vec<f64>) = returned
        .filter_map(|child| Some((child, child.payoffs.as_ref()?[mover])))
        .unzip();
    first_best(Player::Max, &own).map(|place| children[place])
}

/// What `node` does with the payoffs of `child`.
pub(super) fn update(node: &Node, child: &Node) -> String {
    let got = format!("{} gets {}", who(node), child.value_text());
    let own = |child: &Node| Some(precise(child.payoffs.as_ref()?[node.mover?]));
    let Some(payoff) = own(child) else {
        let share = child
            .probability
            .unwrap_or(1.0 / node.children.len() as f64);
        return format!("{got}, which has the probability {}.", precise_share(share));
    };
    let is_kept = kept(node, child.turn + 1).is_some_and(|kept| kept.turn == child.turn);
    match kept(node, child.turn).and_then(own) {
        None => format!("{got}, of which {payoff} is its own payoff."),
        Some(best) if is_kept => {
            format!("{got}, and takes that: its own payoff {payoff} is more than {best}.")
        }
        Some(best) => {
            format!("{got}, and keeps what it had: its own payoff {payoff} is no more than {best}.")
        }
    }
}

pub(super) fn ending(node: &Node) -> String {
    let payoffs = node.value_text();
    match node.kind {
        NodeKind::Chance => format!(
            "{} returns each player's expected payoff, {payoffs}.",
            who(node)
        ),
        _ => format!(
            "{} returns {payoffs}, the first child with the most for {}.",
            who(node),
            node.agent
        ),
    }
}

pub(super) fn conclusion(root: &Node) -> String {
    let chosen = root.children.iter().find(|child| child.is_principal);
    let action = chosen.map(|child| {
        format!(
            ", and the best action for {} is {}",
            root.agent, child.action
        )
    });
    format!(
        "The search ends after {}. The root is worth {}{}.",
        counted(root.calls.unwrap_or_default(), "util call"),
        root.value_text(),
        action.unwrap_or_default()
    )
}
