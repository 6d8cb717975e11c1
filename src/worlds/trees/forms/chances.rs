//! Probabilities that are written where values usually stand, as in `Leaf(3, 0.75)` or `D (0.75)`.

use super::graph::{Branch, Graph};
use crate::search::Player;
use crate::text::literal::number;

/// A number that can only be a probability: `3/4` or `75%`.
pub fn ratio(word: &str) -> Option<f64> {
    let (above, below) = word
        .split_once('/')
        .or_else(|| Some((word.strip_suffix('%')?, "100")))?;
    Some(number(above.trim())? / number(below.trim())?)
}

/// The numbers as probabilities, if they sum to 1 or to 100.
pub fn shares(numbers: impl Iterator<Item = Option<f64>>) -> Option<Vec<f64>> {
    let numbers: Vec<f64> = numbers
        .map(|number| number.filter(|&number| number > 0.0))
        .collect::<Option<_>>()?;
    let total: f64 = numbers.iter().sum();
    let whole = [1.0, 100.0]
        .into_iter()
        .find(|whole| (total - whole).abs() <= 1e-6 && numbers.len() > 1)?;
    Some(numbers.into_iter().map(|number| number / whole).collect())
}

/// Gives a chance node's branches the probabilities that its children hold, if they hold such.
pub fn lift(graph: &mut Graph, parent: usize, branches: &mut [Branch]) {
    let vertices = &mut graph.tree.vertices;
    let is_chance = vertices[parent].player == Some(Player::Chance);
    let children = || branches.iter().map(|branch| &vertices[branch.child]);
    let of_pair = |side: usize| {
        shares(children().map(|child| {
            let is_pair = child.player.is_none() && child.edges.len() == 2;
            let half = &vertices[child.edges.get(side).filter(|_| is_pair)?.child];
            half.value
                .filter(|&value| half.edges.is_empty() && (is_chance || value < 1.0))
        }))
    };
    let paired = [0, 1]
        .into_iter()
        .find_map(|side| Some((side, of_pair(side)?)));
    let own = shares(children().map(|child| {
        child
            .value
            .filter(|&value| value < 1.0 && !child.edges.is_empty())
    }));
    let probabilities = match (own, paired) {
        (_, Some(_)) if !is_chance => {
            return graph.note("some pairs look like probabilities with values, and are read as two leaves; `(\"chance\", [(0.5, 3), (0.5, 12)])` is a chance node".to_owned());
        }
        (Some(own), _) if is_chance => {
            branches
                .iter()
                .for_each(|branch| vertices[branch.child].value = None);
            own
        }
        (_, Some((side, probabilities))) => {
            for branch in branches.iter_mut() {
                let pair = &vertices[branch.child];
                let (name, outcome) = (pair.name.clone(), pair.edges[1 - side].child);
                if vertices[outcome].name.is_empty() {
                    vertices[outcome].name = name;
                }
                branch.child = outcome;
            }
            probabilities
        }
        _ => return,
    };
    branches
        .iter_mut()
        .zip(probabilities)
        .for_each(|(branch, probability)| branch.probability = Some(probability));
    graph.note(
        "numbers below a chance node that sum to 1 or to 100 are read as its probabilities"
            .to_owned(),
    );
}
