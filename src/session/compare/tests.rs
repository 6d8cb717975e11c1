use crate::testing::last_fields;

#[test]
fn each_kind_of_difference_is_told() {
    for (log, leaf, cause) in [
        (
            "a1 a1 = 3\na1 a2 = 12\na2 a1 = 2\na2 a2 = 4",
            4,
            "A cut was missed",
        ),
        ("a1 a1\na2 a1", 2, "too early"),
        ("['a1', 'a2']: 12\n['a1', 'a1']: 3", 1, "Another order"),
        ("starting\na1 a1 = 3\na1 a2 = -12", 2, "another value"),
        ("a1 = 3", 1, "too soon"),
        ("a1 a1 a1 = 3", 1, "goes deeper"),
        ("a1 a3 = 3", 1, "not legal"),
        ("3\n12", 3, "The log ends"),
        ("3\n12\n2\n4", 4, "values alone"),
    ] {
        let script = format!("load [[3, 12], [2, 4]]; compare ab \"\"\"{log}\"\"\"");
        let found = last_fields(&script);
        assert!(
            found["leaf"] == leaf && found["cause"].as_str().unwrap().contains(cause),
            "{log}: {found:?}"
        );
        assert_eq!(
            last_fields(&format!("{script}; back; next"))["util_calls"],
            leaf.min(3)
        );
    }
    assert_eq!(
        last_fields("load [[3, 12], [2, 4]]; compare \"\"\"3\n12.0\n2\"\"\"")["agrees"],
        true
    );
}
