//! What grading costs beside the programs that it runs. It needs `python3`.

use std::process::Command;

use serde_json::Value as Json;

use crate::{at_least, at_most, milliseconds, ours, timed};

const SUBMISSIONS: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/examples/submissions");

/// A grade's exit status says whether the programs are right, which most here are not.
fn grade(arguments: &[&str]) -> (Vec<Json>, f64) {
    let (output, seconds) = timed(|| {
        Command::new(env!("CARGO_BIN_EXE_plyground"))
            .args(["--json", "grade"])
            .args(arguments)
            .output()
            .unwrap()
    });
    (
        String::from_utf8(output.stdout)
            .unwrap()
            .lines()
            .map(|line| serde_json::from_str(line).unwrap())
            .collect(),
        seconds,
    )
}

pub fn submissions() {
    for (name, verdict) in [
        ("s1", "correct"),
        ("s2", "explained"),
        ("s3", "unexplained"),
    ] {
        let program = format!("{SUBMISSIONS}/{name}/main.py");
        let (grades, seconds) = grade(&["--seed", "7", "--", "python3", &program]);
        assert_eq!(grades[0]["verdict"], verdict);
        at_most(
            &format!("seconds for a submission that is {verdict}"),
            seconds,
            20.0,
        );
        at_most("its runs", grades[0]["runs"].as_f64().unwrap(), 400.0);
    }
    // With a submission that takes next to no time, nearly all of it is ours.
    let on_one_thread =
        |command: &[&str]| grade(&[&["--set", "threads=1", "--"], command].concat()).1;
    let own = on_one_thread(&[env!("CARGO_BIN_EXE_plyground"), "--set", "cut=strict"]);
    at_most(
        "our share of the time, at most",
        own / on_one_thread(&["python3", &format!("{SUBMISSIONS}/s2/main.py")]),
        0.5,
    );

    let class = tempfile::tempdir().unwrap();
    let folders: Vec<String> = (0..100)
        .map(|number| class.path().join(number.to_string()).display().to_string())
        .collect();
    folders
        .iter()
        .for_each(|folder| std::fs::create_dir(folder).unwrap());
    let [alone, together] = ["threads=1", "threads=2"].map(|threads| {
        let each = folders.iter().map(String::as_str);
        grade(
            &["--set", threads, "--each"]
                .into_iter()
                .chain(each)
                .chain(["--", env!("CARGO_BIN_EXE_plyground")])
                .collect::<Vec<_>>(),
        )
        .1
    });
    at_least(
        "a second thread's gain on a class of 100",
        alone / together,
        1.5,
    );
}

pub fn diagnoses() {
    let mut slowest = 0.0f64;
    for (side, depth) in [(8, 10), (14, 100), (40, 100), (256, 100), (256, 500)] {
        for claim in ["calls=12345", "value=3"] {
            let seconds = ours::script(&format!("new vacuum rows={side} cols={side} opponents=12 seed=5; set depth {depth}; diagnose {claim}")).1;
            println!(
                "{side} x {side} at depth {depth}, {claim}: {}",
                milliseconds(seconds)
            );
            slowest = slowest.max(seconds);
        }
    }
    at_most("seconds for the slowest", slowest, 6.0);
}
