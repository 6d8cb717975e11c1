//! What a program's failures have in common, in words. Each phrase holds of every run that was made.

use super::Space;
use super::exam::Observation;
use super::generate::{AMPLE_NODES, DEEPEST};
use crate::search::{Algorithm, Player};
use crate::text::counted;

const PARTS: [&str; 3] = ["the action", "the value", "the count"];
/// A condition is named only if failures at random would all meet it less often than this.
const BY_CHANCE: f64 = 0.01;

/// `shrunk` were chosen to fail, so they can refute a pattern, but not suggest one.
pub fn describe(
    space: &Space,
    observations: &[Observation],
    shrunk: &[Observation],
) -> Vec<String> {
    let mut phrases = Vec::new();
    let answered: Vec<&Observation> = observations
        .iter()
        .filter(|seen| seen.answer().is_some())
        .collect();
    let wrong: Vec<_> = answered
        .iter()
        .copied()
        .chain(shrunk)
        .filter(|seen| !seen.is_right())
        .filter_map(|seen| Some((seen.answer()?, &seen.right)))
        .collect();
    if answered.iter().any(|seen| !seen.is_right()) {
        let is_right =
            [0, 1, 2].map(|part| wrong.iter().all(|(got, right)| got.agreements(right)[part]));
        let mut conditions = conditions(space, &answered, shrunk, |seen| {
            seen.answer().is_some() && !seen.is_right()
        })
        .into_iter();
        let parts = if is_right.contains(&true) {
            format!("only {}", wrong_parts(is_right))
        } else {
            format!("{} are each wrong at times", wrong_parts(is_right))
        };
        phrases.push(
            conditions
                .next()
                .map_or(parts.clone(), |first| format!("{parts}, and {first}")),
        );
        phrases.extend(conditions);
        let excesses: Vec<i128> = wrong
            .iter()
            .map(|(got, right)| i128::from(got.util_calls) - i128::from(right.util_calls))
            .filter(|&excess| excess != 0)
            .collect();
        phrases.extend(describe_counts(&excesses));
    }
    let silences: Vec<_> = observations
        .iter()
        .filter_map(|seen| seen.run.reply.as_ref().err())
        .collect();
    if let Some(first) = silences.first() {
        let when = conditions(
            space,
            &observations.iter().collect::<Vec<_>>(),
            shrunk,
            |seen| seen.answer().is_none(),
        );
        let when: String = when
            .iter()
            .map(|condition| format!(", {condition}"))
            .collect();
        phrases.push(format!(
            "no answer in {} of {}{when}; {first}",
            silences.len(),
            counted(observations.len(), "run")
        ));
    }
    phrases
}

/// "the count is wrong", or why there is no answer.
pub fn describe_one(seen: &Observation) -> String {
    match &seen.run.reply {
        Ok(answer) => format!(
            "it is wrong in {}",
            wrong_parts(answer.agreements(&seen.right))
        ),
        Err(silence) => silence.to_string(),
    }
}

fn wrong_parts(is_right: [bool; 3]) -> String {
    match PARTS
        .into_iter()
        .zip(is_right)
        .filter(|(_, is_right)| !is_right)
        .map(|(part, _)| part)
        .collect::<Vec<_>>()[..]
    {
        [action, value, count] => format!("{action}, {value} and {count}"),
        ref fewer => fewer.join(" and "),
    }
}

fn describe_counts(excesses: &[i128]) -> Option<String> {
    const ENOUGH: usize = 7;
    let first = *excesses.first().filter(|_| excesses.len() >= ENOUGH)?;
    let side = if first > 0 { "high" } else { "low" };
    if excesses.iter().all(|&excess| excess == first) {
        return Some(format!(
            "a wrong count is always {} too {side}",
            first.abs()
        ));
    }
    excesses
        .iter()
        .all(|excess| excess.signum() == first.signum())
        .then(|| format!("a wrong count is always too {side}"))
}

/// What all the runs that `fail` have in common, and many others lack.
fn conditions(
    space: &Space,
    drawn: &[&Observation],
    shrunk: &[Observation],
    fails: fn(&Observation) -> bool,
) -> Vec<String> {
    let runs: Vec<&Observation> = drawn
        .iter()
        .copied()
        .chain(shrunk.iter().filter(|seen| fails(seen)))
        .collect();
    let searched: Vec<_> = runs
        .iter()
        .map(|seen| {
            space.right.solve(
                &seen.case.at(Algorithm::MinMax, seen.case.depth),
                AMPLE_NODES,
            )
        })
        .collect();
    let least_depth = runs
        .iter()
        .filter(|seen| fails(seen))
        .map(|seen| seen.case.depth)
        .min()
        .unwrap_or(DEEPEST);
    let case = |index: usize| &runs[index].case;
    let known: [(String, &dyn Fn(usize) -> bool); 9] = [
        ("under alpha-beta".to_owned(), &|run| {
            case(run).algorithm == Algorithm::AlphaBeta
        }),
        ("under min-max".to_owned(), &|run| {
            case(run).algorithm == Algorithm::MinMax
        }),
        ("on the teacher's boards".to_owned(), &|run| {
            case(run).file.is_some()
        }),
        ("with a random opponent".to_owned(), &|run| {
            case(run).has_opponent(Player::Chance)
        }),
        ("with an optimal opponent".to_owned(), &|run| {
            case(run).has_opponent(Player::Min)
        }),
        ("with two opponents or more".to_owned(), &|run| {
            case(run).agents() > 2
        }),
        ("where dirt can be cleaned".to_owned(), &|run| {
            searched[run]
                .as_ref()
                .is_none_or(|solved| solved.has_cleaned)
        }),
        ("where a collision can happen".to_owned(), &|run| {
            searched[run]
                .as_ref()
                .is_none_or(|solved| solved.has_collided)
        }),
        (format!("from depth {least_depth}"), &|run| {
            case(run).depth >= least_depth
        }),
    ];
    // Each is judged among the runs that meet the earlier ones, so that none is named for another's sake.
    let mut left: Vec<usize> = (0..drawn.len()).collect();
    let failures = drawn.iter().filter(|seen| fails(seen)).count();
    let mut named = Vec::new();
    for (phrase, holds) in known {
        let meeting: Vec<usize> = left.iter().copied().filter(|&run| holds(run)).collect();
        let is_shared = (0..runs.len()).all(|run| holds(run) || !fails(runs[run]));
        let by_chance: f64 = (0..failures)
            .map(|taken| meeting.len().saturating_sub(taken) as f64 / (left.len() - taken) as f64)
            .product();
        if is_shared && by_chance < BY_CHANCE {
            named.push(format!("only {phrase}"));
            left = meeting;
        }
    }
    named
}
