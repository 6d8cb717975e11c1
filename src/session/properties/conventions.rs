//! The courses' conventions on random trees, against a search that is written straight from the manual.

use proptest::prelude::*;
use proptest::sample::select;

use super::cases;
use crate::search::Player;
use crate::testing::{fields_in, last_fields, run, session};

const RANGE: (f64, f64) = (-4.0, 8.0);

#[derive(Clone, Debug)]
enum Node {
    Leaf(f64),
    Inner(Player, Vec<Node>),
}

/// Chance has two or four children, so that every mean is exact.
fn tree() -> impl Strategy<Value = Node> {
    let inner = |child: BoxedStrategy<Node>| {
        (
            select(vec![Player::Max, Player::Min, Player::Min, Player::Chance]),
            prop::collection::vec(child, 2..5),
        )
            .prop_map(|(player, mut children)| {
                if player == Player::Chance && children.len() == 3 {
                    children.pop();
                }
                Node::Inner(player, children)
            })
    };
    let below = (-4..=8)
        .prop_map(|value| Node::Leaf(f64::from(value)))
        .prop_recursive(4, 60, 4, inner);
    (
        select(vec![Player::Max, Player::Min]),
        prop::collection::vec(below, 1..4),
    )
        .prop_map(|(player, children)| Node::Inner(player, children))
}

impl Node {
    fn text(&self) -> String {
        match self {
            Self::Leaf(value) => value.to_string(),
            Self::Inner(player, children) => {
                let children: Vec<String> = children.iter().map(Self::text).collect();
                format!(
                    "({} {})",
                    format!("{player:?}").to_lowercase(),
                    children.join(" ")
                )
            }
        }
    }

    fn value(&self) -> f64 {
        match self {
            Self::Leaf(value) => *value,
            Self::Inner(Player::Max, children) => {
                children.iter().map(Self::value).fold(f64::MIN, f64::max)
            }
            Self::Inner(Player::Min, children) => {
                children.iter().map(Self::value).fold(f64::MAX, f64::min)
            }
            Self::Inner(Player::Chance, children) => {
                children.iter().map(Self::value).sum::<f64>() / children.len() as f64
            }
        }
    }
}

#[derive(Debug)]
struct Manual {
    ordering: &'static str,
    is_hard: bool,
    is_bounded: bool,
    calls: u64,
}

impl Manual {
    fn search(&mut self, node: &Node, mut alpha: f64, mut beta: f64) -> f64 {
        let Node::Inner(player, children) = node else {
            self.calls += 1;
            return node.value();
        };
        let mut children: Vec<&Node> = children.iter().collect();
        let sign = if *player == Player::Max { 1.0 } else { -1.0 };
        match (self.ordering, player) {
            (_, Player::Chance) => return self.mean(&children, alpha, beta),
            ("reverse", _) => children.reverse(),
            ("best", _) => children.sort_by(|one, other| {
                (sign * other.value())
                    .partial_cmp(&(sign * one.value()))
                    .unwrap()
            }),
            ("worst", _) => children.sort_by(|one, other| {
                (sign * one.value())
                    .partial_cmp(&(sign * other.value()))
                    .unwrap()
            }),
            _ => {}
        }
        let window = (alpha, beta);
        let mut best = -sign * f64::INFINITY;
        for child in children {
            let value = self.search(child, alpha, beta);
            if *player == Player::Max {
                best = best.max(value);
                alpha = alpha.max(best);
            } else {
                best = best.min(value);
                beta = beta.min(best);
            }
            if alpha >= beta {
                break;
            }
        }
        if self.is_hard {
            best.clamp(window.0, window.1)
        } else {
            best
        }
    }

    fn mean(&mut self, children: &[&Node], alpha: f64, beta: f64) -> f64 {
        let share = 1.0 / children.len() as f64;
        let mut sum = 0.0;
        for (index, child) in children.iter().enumerate() {
            if !self.is_bounded {
                sum += share * self.search(child, f64::NEG_INFINITY, f64::INFINITY);
                continue;
            }
            let rest = share * (children.len() - index - 1) as f64;
            let low = (alpha - sum - RANGE.1 * rest) / share;
            let high = (beta - sum - RANGE.0 * rest) / share;
            let value = self.search(child, low, high);
            sum += share * value;
            if value <= low {
                return sum + RANGE.1 * rest;
            } else if value >= high {
                return sum + RANGE.0 * rest;
            }
        }
        sum
    }
}

proptest! {
    #![proptest_config(cases(600))]

    #[test]
    fn each_convention_counts_as_the_manual_says(tree in tree(), ordering in select(vec!["given", "best", "worst"]), is_hard: bool, is_bounded: bool) {
        let mut manual = Manual { ordering, is_hard, is_bounded, calls: 0 };
        manual.search(&tree, f64::NEG_INFINITY, f64::INFINITY);
        let mut session = session();
        let returns = if is_hard { "hard" } else { "soft" };
        let chance = if is_bounded { "bounded" } else { "reset" };
        let setup = format!("set ordering {ordering}; set returns {returns}; set leaf-range -4 8; set chance-pruning {chance}");
        let solved = fields_in(&mut session, &format!("load \"\"\"{}\"\"\"; {setup}; solve ab", tree.text()));
        prop_assert_eq!(&solved["value"], tree.value());
        prop_assert_eq!(&solved["util_calls"], manual.calls);
        prop_assert_eq!(&fields_in(&mut session, "count ab")["util_calls"], &manual.calls.to_string());
    }
}

#[test]
fn a_leaf_outside_the_range_is_an_error() {
    let script = "load [(chance 1 9), 3]; set leaf-range 0 5; set chance-pruning bounded; solve";
    assert!(
        run(&mut session(), script)
            .unwrap_err()
            .message()
            .contains("leaf-range")
    );
}

#[test]
fn diagnose_names_a_rare_convention_only_where_it_is_the_simplest_cause() {
    let matches = |script: &str| last_fields(script)["matches"][0].clone();
    assert_eq!(
        matches("load [[3, 12], [2, 4]]; diagnose action=a2 value=4"),
        serde_json::json!({"root": "min"})
    );
    let reversed = "new connect4; set depth 5; set cache off; step c4 c4 c3";
    let calls = &last_fields(&format!("{reversed}; set ordering reverse; solve"))["util_calls"];
    assert_eq!(
        matches(&format!("{reversed}; diagnose calls={calls}")),
        serde_json::json!({"ordering": "reverse"})
    );
}

#[test]
fn diagnose_knows_mistakes_and_grows_sure_with_the_results_that_it_asks_for() {
    let mut session = session();
    let folder = session.control().host().working_folder();
    let unpruned = |setup: &str| {
        last_fields(&format!("{setup}; set cache off; solve mm"))["util_calls"].clone()
    };
    let mut script = format!(
        "load @corridor; set depth 3; diagnose ab calls={}",
        unpruned("load @corridor; set depth 3")
    );
    let mut found = fields_in(&mut session, &script);
    assert_eq!(found["guess"], true);
    for file in ["a.txt", "b.txt", "c.txt"] {
        let Some(rows) = found["next"]["board"].as_array() else {
            break;
        };
        let board: String = rows
            .iter()
            .map(|row| format!("{}\n", row.as_str().unwrap()))
            .collect();
        folder.write(file, &board).unwrap();
        let (algorithm, depth) = (
            found["next"]["algorithm"].as_str().unwrap(),
            &found["next"]["depth"],
        );
        let calls = unpruned(&format!("load \"\"\"{board}\"\"\"; set depth {depth}"));
        script += &format!(" and {algorithm} board={file} depth={depth} calls={calls}");
        found = fields_in(&mut session, &script);
    }
    assert_eq!(
        (&found["guess"], &found["matches"]),
        (&false.into(), &serde_json::json!([]))
    );
    assert_eq!(
        found["mistakes"][0],
        serde_json::json!({"mistakes": ["never-prunes"], "conventions": {}})
    );
}
