//! Inputs that are large, wide or deep get answers of a bearable size.

use crate::testing::{fields_in, last_fields, session, transcript};

#[test]
fn a_wide_node_shows_some_children_and_among_them_the_best() {
    let leaves: Vec<String> = (0..20_000)
        .map(|leaf| (leaf % 7 + 9 * u32::from(leaf == 12_345)).to_string())
        .collect();
    let load = format!("load [{}]; solve ab; show tree", leaves.join(","));
    let shown = transcript(&load);
    assert!(
        shown.lines().count() < 45 && shown.contains("*a12346"),
        "{shown}"
    );
    assert!(shown.contains("19,968 more children"), "{shown}");
    assert_eq!(
        last_fields(&load)["tree"]["children"]
            .as_array()
            .unwrap()
            .len(),
        20_000
    );
    assert!(transcript(&format!("{load} depth 1")).lines().count() > 20_000);
}

#[test]
fn paths_that_would_fill_the_memory_are_not_listed() {
    let tree = format!(
        "{}{}1{}",
        "[".repeat(400),
        "1,".repeat(40_000),
        "]".repeat(400)
    );
    assert!(transcript(&format!("load {tree}; show visited")).contains("too long to list"));
}

#[test]
fn a_board_that_is_not_drawn_has_the_same_rows() {
    for setup in [
        "new vacuum rows=50 cols=60 opponents=12; put 1 3,3; put 2 3,3",
        "new pursuit rows=50 cols=60",
    ] {
        let mut session = session();
        fields_in(&mut session, &format!("set depth 2; {setup}"));
        let unasked = fields_in(&mut session, "step stop");
        assert_eq!(
            unasked["board"],
            fields_in(&mut session, "show board")["board"]
        );
    }
}
