//! A search laid over the whole tree, in the world's own order, so that nothing in its shape tells what was pruned.

use super::recorder::describe;
use crate::report::{Node, NodeKind, Status};
use crate::search::Engine;

/// The whole tree of `depth` plies, all of it marked as pruned; `None` if it has more than `most_nodes`.
pub fn whole_tree(root: &dyn Engine, depth: usize, mut most_nodes: usize) -> Option<Node> {
    grow(root, None, depth, &mut most_nodes)
}

fn grow(
    engine: &dyn Engine,
    way: Option<(&dyn Engine, usize)>,
    depth: usize,
    nodes_left: &mut usize,
) -> Option<Node> {
    *nodes_left = nodes_left.checked_sub(1)?;
    let mut node = Node {
        status: Status::Pruned,
        turn: usize::MAX,
        ..describe(engine, way, depth)
    };
    if node.kind == NodeKind::Leaf {
        node.value = Some(engine.utility());
        return Some(node);
    }
    for action in 0..engine.actions() {
        node.children.push(grow(
            &*engine.child(action),
            Some((engine, action)),
            depth - 1,
            nodes_left,
        )?);
    }
    Some(node)
}

impl Node {
    /// This whole tree, with all that `searched` has recorded of it.
    pub fn overlaid(self, mut searched: Self) -> Self {
        let mut children: Vec<Option<Self>> = std::mem::take(&mut searched.children)
            .into_iter()
            .map(Some)
            .collect();
        let own = |whole: Self| {
            let is_it = |child: &Option<Self>| {
                child.as_ref().is_some_and(|child| {
                    child.action == whole.action && child.status != Status::Pruned
                })
            };
            match children
                .iter()
                .position(is_it)
                .and_then(|turn| Some((turn, children[turn].take()?)))
            {
                Some((turn, child)) => Self {
                    turn,
                    ..whole.overlaid(child)
                },
                None => whole,
            }
        };
        Self {
            children: self.children.into_iter().map(own).collect(),
            ..searched
        }
    }
}
