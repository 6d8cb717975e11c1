//! The trees of lectures and exams, written by hand.

mod graph_test;
mod nested;
mod position;
mod tree;

use std::sync::Arc;

use self::position::Place;
use super::searching::{AB, MCTS, MM, RANDOM};
use super::{Ability, AgentKind, Loaded, WorldKind, example};
use crate::text::Fault;

const GUIDE: &str = "\
A tree is nested lists, in brackets or parentheses, with or without commas. Levels alternate MAX, MIN from the root, \
unless a list starts with `max`, `min` or `chance`. A list may also start with a name; otherwise actions are called \
a1, a2, and so on. A child of a chance node may have a probability.
    [[3, 12, 8], [2, 4, 6], [14, 5, 2]]
    (max (chance 0.9:2 0.1:30) (min 3 4))
    ['A', ['B', ('H', 6), ('I', 2)], ('C', 5)]
Berkeley CS188 `.test` files of the class GraphGameTreeTest load too. A tree is always searched as the textbook \
does, and `show visited` lists the nodes that the search reached.";

static AGENTS: &[&AgentKind] = &[&AB, &MM, &MCTS, &RANDOM];

pub fn world() -> WorldKind {
    WorldKind {
        name: "trees".to_owned(),
        summary: "game trees written by hand, as nested lists or CS188 test files".to_owned(),
        guide: GUIDE.to_owned(),
        abilities: &[Ability::Search, Ability::Tree, Ability::Why, Ability::Names],
        recogniser: Some(Box::new(|text| {
            graph_test::recognises(text) || nested::recognises(text)
        })),
        reader: Some(Arc::new(read)),
        examples: &[
            example!("trees", "lecture", "the two-ply tree of many a lecture"),
            example!(
                "trees",
                "exam",
                "three plies, with named nodes and two cut-offs"
            ),
            example!("trees", "gamble", "a chance node with probabilities"),
            example!("trees", "graph", "a tree in the format of CS188's tests"),
        ],
        agents: AGENTS,
        ..WorldKind::default()
    }
}

fn read(text: &str) -> Result<Loaded, Fault> {
    let (tree, implied) = if graph_test::recognises(text) {
        graph_test::read(text)?
    } else {
        nested::read(text)?
    };
    Ok(Loaded {
        implied,
        ..Loaded::new(Place::root(tree))
    })
}
