//! `where` and `until`, against the debugger's own stops.

use serde_json::Value as Json;

use crate::testing::{fields_in, session};

/// The current node, the actions to it, and the util calls that the tree accounts for.
fn follow(tree: &Json) -> (&Json, Vec<&Json>, u64) {
    let mut node = tree;
    let mut path = Vec::new();
    let mut calls = 0;
    while node["current"] != true {
        let children = node["children"].as_array().unwrap();
        let next = children
            .iter()
            .position(|child| child["open"] == true || child["current"] == true)
            .unwrap();
        assert!(
            children[next + 1..]
                .iter()
                .all(|child| child["waiting"] == true && child["value"].is_null())
        );
        calls += children[..next]
            .iter()
            .filter_map(|child| child["util_calls"].as_u64())
            .sum::<u64>();
        // An open node's window is the one that its next child is given.
        if node["kind"] != "chance"
            && children[next]["current"] == true
            && children[next]["kind"] != "leaf"
        {
            assert_eq!(
                [&node["alpha"], &node["beta"]],
                [&children[next]["alpha"], &children[next]["beta"]]
            );
        }
        node = &children[next];
        path.push(&node["action"]);
    }
    (node, path, calls + node["util_calls"].as_u64().unwrap_or(0))
}

#[test]
fn the_tree_so_far_agrees_with_every_stop() {
    for setup in [
        "load @exam",
        "load @gamble; set ordering reverse",
        "load @trio; set depth 3",
        "new trees depth=4 branching=2; set root-alpha reset",
    ] {
        let mut session = session();
        let mut stop = fields_in(&mut session, &format!("{setup}; trace ab"));
        loop {
            let tree = &fields_in(&mut session, "where")["tree"];
            let (_, path, calls) = follow(tree);
            assert_eq!(serde_json::json!(path), stop["path"], "{setup}");
            assert_eq!(calls, stop["util_calls"], "{setup}");
            if matches!(stop["event"].as_str(), Some("enter" | "leaf")) && !path.is_empty() {
                let actions: Vec<&str> = path.iter().filter_map(|action| action.as_str()).collect();
                assert_eq!(
                    fields_in(
                        &mut session,
                        &format!("next 3; until {}", actions.join(" "))
                    ),
                    stop
                );
            }
            if stop["finished"] == true {
                break;
            }
            stop = fields_in(&mut session, "next");
        }
    }
}

#[test]
fn until_a_pruned_node_stops_at_its_cut_off() {
    let stop = fields_in(&mut session(), "load @exam; trace; until C G a1");
    assert_eq!(
        (&stop["event"], &stop["pruned"][0]),
        (&"cut".into(), &"G".into())
    );
}
