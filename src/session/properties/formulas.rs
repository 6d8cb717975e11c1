//! Formulas, in every world that has features.

use crate::random::Random;
use crate::testing::{fields_in, last_fields, session, transcript};

/// Min-max over the session's own positions, with each leaf valued by `show features`.
fn by_hand(session: &mut super::Session, depth: usize) -> f64 {
    let position = session.position().unwrap().clone();
    let actions = position.actions(session.settings());
    if actions.is_empty() {
        return fields_in(session, "set depth 0; solve mm")["value"]
            .as_f64()
            .unwrap();
    }
    if depth == 0 {
        return fields_in(session, "show features")["value"]
            .as_f64()
            .unwrap();
    }
    let value = |action: &String| {
        fields_in(session, &format!("step {action}"));
        let value = by_hand(session, depth - 1);
        fields_in(session, "undo");
        value
    };
    let values: Vec<f64> = actions.iter().map(value).collect();
    match position.player(session.settings()) {
        crate::search::Player::Max => values.into_iter().fold(f64::MIN, f64::max),
        crate::search::Player::Min => values.into_iter().fold(f64::MAX, f64::min),
        crate::search::Player::Chance => values.iter().sum::<f64>() / values.len() as f64,
    }
}

#[test]
fn both_searches_value_leaves_by_the_formula_of_the_moment() {
    let vacuum = [
        "3 * score - dirt_distance / 4",
        "opponent_distance * 0.3 - dirt_left",
        "min(score, 1) - abs(dirt_distance - 2)",
    ];
    for seed in 0..30 {
        let (position, formulas) = match seed % 5 {
            0 => ("vacuum rows=5 cols=6 opponents=1".to_owned(), &vacuum[..]),
            1 => (
                "vacuum rows=18 cols=18 opponents=12 dirt=0.03".to_owned(),
                &vacuum[..],
            ),
            2 => (
                "vacuum rows=4 cols=5 opponents=2 dirt=0.2; set clean-ends on".to_owned(),
                &vacuum[..],
            ),
            3 => (
                format!("tictactoe; step b{}", 1 + seed % 3),
                &["lines / 10", "-lines / 9"][..],
            ),
            _ => ("connect4 rows=4 cols=4".to_owned(), &["lines / 100"][..]),
        };
        let mut session = session();
        let depth = 1 + Random::new(seed).below(4);
        fields_in(
            &mut session,
            &format!("set seed {seed}; new {position}; set depth {depth}; solve ab"),
        );
        for formula in formulas {
            let setup = format!("set eval \"{formula}\"; set depth {depth}");
            let [cached, plain] = ["on", "off"].map(|cache| {
                fields_in(
                    &mut session,
                    &format!("{setup}; set cache {cache}; solve ab"),
                )
            });
            let counted = fields_in(&mut session, "count ab");
            let expected = by_hand(&mut session, depth);
            for found in [&cached, &plain, &counted] {
                assert!(
                    (found["value"].as_f64().unwrap() - expected).abs() < 1e-9,
                    "seed {seed}: {formula}"
                );
                assert_eq!(found["action"], plain["action"]);
            }
        }
    }
}

#[test]
fn features_are_what_their_names_say() {
    let features =
        |script: &str| last_fields(&format!("{script}; show features"))["features"].to_string();
    assert_eq!(
        features("load \"\"\"\nr x1\n    \n\"\"\""),
        r#"{"nearest":3.0,"total":5.0,"territory":4.0,"mobility":3.0}"#
    );
    assert_eq!(features("new tictactoe; step b2 a1"), r#"{"lines":1.0}"#);
    assert_eq!(features("new connect4; step c4"), r#"{"lines":7.0}"#);
}

#[test]
fn a_formula_that_fails_is_an_error_and_never_a_value() {
    assert!(transcript("load @duel; set eval 1 / score; solve ab").contains("divides by zero"));
    assert!(
        transcript("load @corner; set eval territory; load @duel; solve ab")
            .contains("not for the vacuum world")
    );
    assert!(transcript("agent a ab eval=\"1 + teritory\"").contains("did you mean `territory`?"));
}
