//! Runs the real program. Each run is a new process, and so starts from a cold cache.

use std::path::Path;
use std::process::Command;

use serde_json::Value as Json;

use crate::{quickest, timed};

const PROGRAM: &str = env!("CARGO_BIN_EXE_plyground");

/// The output, and the time from the process's start to its end.
pub fn process(arguments: &[&str]) -> (String, f64) {
    run(Path::new(PROGRAM), arguments)
}

fn run(program: &Path, arguments: &[&str]) -> (String, f64) {
    let (output, seconds) = timed(|| Command::new(program).args(arguments).output().unwrap());
    assert!(output.status.success(), "{arguments:?}: {output:?}");
    (String::from_utf8(output.stdout).unwrap(), seconds)
}

/// Each command's JSON, and the whole process's time.
pub fn script(commands: &str) -> (Vec<Json>, f64) {
    script_with(Path::new(PROGRAM), commands)
}

fn script_with(program: &Path, commands: &str) -> (Vec<Json>, f64) {
    let (output, seconds) = run(program, &["--json", "-c", commands]);
    (
        output
            .lines()
            .map(|line| serde_json::from_str(line).unwrap())
            .collect(),
        seconds,
    )
}

pub struct Solved {
    pub action: String,
    pub value: f64,
    pub util_calls: u64,
    pub memory: u64,
}

impl Solved {
    pub fn agrees_with(&self, other: &Self) -> bool {
        self.action == other.action && (self.value - other.value).abs() < 1e-9
    }
}

/// The time is that of `show stats`: all of the `solve` command, its tables and threads included.
pub fn solve(setup: &str, algorithm: &str) -> (Solved, f64) {
    solve_with(Path::new(PROGRAM), setup, algorithm)
}

pub fn solve_with(program: &Path, setup: &str, algorithm: &str) -> (Solved, f64) {
    quickest(|| {
        let (replies, _) = script_with(program, &format!("{setup}; solve {algorithm}; show stats"));
        let [.., answer, stats] = &replies[..] else {
            panic!("{replies:?}")
        };
        let solved = Solved {
            action: answer["action"].as_str().unwrap().to_owned(),
            value: answer["value"].as_f64().unwrap(),
            util_calls: answer["util_calls"].as_u64().unwrap(),
            memory: stats["memory"].as_u64().unwrap(),
        };
        (solved, stats["seconds"].as_f64().unwrap())
    })
}
