//! What a question to a program costs. It needs `python3`.

use serde_json::Value as Json;

use crate::{at_most, ours, quickest};

/// Walks into a wall twenty times and climbs out. At its end it writes down the processor time that it has taken.
const EXPLORER: &str = "
import json, sys, time
started = time.process_time()
for line in sys.stdin:
    print(json.dumps({'action': 'up' if json.loads(line)['step'] < 20 else 'climb'}), flush=True)
open('spent', 'w').write(str(time.process_time() - started))
";

/// The processor time of this process's children that have ended, where Linux tells it.
fn children_seconds() -> Option<f64> {
    let stat = std::fs::read_to_string("/proc/self/stat").ok()?;
    Some(
        stat.rsplit(')')
            .next()?
            .split(' ')
            .skip(14)
            .take(2)
            .filter_map(|ticks| ticks.parse::<f64>().ok())
            .sum::<f64>()
            / 100.0,
    )
}

pub fn questions() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("explorer.py"), EXPLORER).unwrap();
    let play = |threads, games| -> (Vec<Json>, f64) {
        ours::script(&format!(
            "new wumpus; set threads {threads}; agent mine run=\"python3 explorer.py\" in={:?}; evaluate mine games={games}",
            folder.path()
        ))
    };
    let (replies, seconds) = quickest(|| play("auto", 1000));
    assert_eq!(replies[3]["results"][0]["left"], 1000);
    at_most("seconds for 1,000 caves of 21 questions", seconds, 5.0);

    let before = children_seconds();
    play("1", 10_000);
    let theirs: f64 = std::fs::read_to_string(folder.path().join("spent"))
        .unwrap()
        .parse()
        .unwrap();
    if let Some(both) = children_seconds()
        .zip(before)
        .map(|(after, before)| after - before)
    {
        println!(
            "a question: {:.1} µs of ours, {:.1} µs of Python's",
            (both - theirs) / 0.21,
            theirs / 0.21
        );
        at_most(
            "our processor time, in times Python's",
            (both - theirs) / theirs,
            1.0,
        );
    }
}
