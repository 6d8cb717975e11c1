//! What else fits the results, whether a match is only a guess, and which result would tell.

use std::any::Any;

use ahash::AHashMap;
use serde_json::{Value as Json, json};

use super::findings::includes;
use super::trial::{Evidence, Trial};
use super::variations::Variation;
use crate::control::Stop;
use crate::grading::{Case, Cases, Cause, Claimed, Hypothesis, Mistake, Space};
use crate::options::Value;
use crate::options::standard::DEPTH;
use crate::report::{Report, two_decimals};
use crate::search::Algorithm;
use crate::session::Session;
use crate::text::{counted, listed};
use crate::worlds::vacuum::Board;

/// The mistakes may take so many nodes in all, and one of them so many.
const MISTAKE_NODES: u64 = 25_000_000;
const TRIAL_NODES: u64 = 1_000_000;
/// A mistake is tried with so many causes in all.
const MOST_CAUSES: usize = 3;
const MOST_NAMED: usize = 3;
/// So many explanations are weighed in choosing what to try next, on so many boards.
const MOST_WEIGHED: usize = 24;
const PROBES: usize = 150;
/// A match that turns up by chance more often than this is a guess.
const BY_CHANCE: f64 = 0.02;

/// A search that would tell explanations apart.
struct Probe {
    /// `None` for the session's own position.
    board: Option<Vec<String>>,
    algorithm: Algorithm,
    depth: usize,
}

/// The known mistakes that fit, where the results are of the vacuum exercise.
pub struct Suspects {
    exercise: Option<(Space, Vec<Case>)>,
    pub mistaken: Vec<Hypothesis>,
}

impl Session {
    pub(super) fn suspects(
        &self,
        matches: &[Variation],
        evidence: &[Evidence],
    ) -> Result<Suspects, Stop> {
        let exercise = self
            .exercise(evidence)
            .filter(|_| !matches.first().is_some_and(Vec::is_empty));
        let mistaken = exercise.as_ref().map_or(Ok(Vec::new()), |(space, cases)| {
            self.mistakes_that_fit(space, cases, evidence, matches)
        })?;
        Ok(Suspects { exercise, mistaken })
    }

    /// Users pin what `diagnose` prints, so this is in fields and notes unless it corrects that.
    pub(super) fn doubts(
        &self,
        matches: &[Variation],
        Suspects { exercise, mistaken }: Suspects,
        tried: &[Variation],
        evidence: &[Evidence],
    ) -> Result<Report, Stop> {
        let is_right = matches.first().is_some_and(Vec::is_empty);
        let mut sizes: Vec<usize> = matches
            .iter()
            .map(Vec::len)
            .chain(mistaken.iter().map(|found| found.causes.len()))
            .collect();
        sizes.sort_unstable();

        let mut report = Report::new();
        for found in mistaken
            .iter()
            .filter(|found| found.causes.len() == sizes[0])
            .take(MOST_NAMED)
        {
            let causes: Vec<String> = found.causes.iter().map(Cause::to_string).collect();
            let advice: Vec<&str> = found.mistakes().into_iter().map(Mistake::advice).collect();
            let told = format!("{}. {}", listed(&causes, "and"), advice.join(" "));
            // Where no settings are as simple, they alone would name a wrong cause.
            report = match matches.iter().all(|other| other.len() > found.causes.len()) {
                true => report.prose(format!("A known mistake fits: {told}")),
                false => report.note(format!("a known mistake fits too: {told}")),
            };
        }
        let mut is_guess = false;
        let mut next = None;
        if let Some(&fewest) = sizes.first().filter(|_| !is_right) {
            let explanations = exercise
                .as_ref()
                .map(|(space, _)| (space, self.explanations(space, matches, &mistaken)));
            let twins = explanations
                .as_ref()
                .map_or(0, |(space, all)| twins_of_first(space, all));
            let rivals = sizes[1..]
                .iter()
                .filter(|&&size| size <= fewest + 1)
                .count()
                .saturating_sub(twins);
            let simpler = tried
                .iter()
                .filter(|variation| variation.len() <= fewest)
                .count()
                * (1 + usize::from(exercise.is_some()));
            // On one board, a mistake that we do not know may look just like one that we do.
            is_guess = evidence.len() == 1
                || rivals > 0
                || simpler as f64 * self.chance_of_one(evidence)? > BY_CHANCE;
            if is_guess {
                next = match explanations {
                    Some((space, all)) => self.next_probe(space, all, evidence.len())?,
                    None => self.next_probe_here(matches, evidence)?,
                };
                report = report.note(warning(rivals, next.as_ref(), exercise.is_some()));
            }
        }
        let fields = |found: &Hypothesis| json!({"mistakes": found.mistakes().into_iter().map(Mistake::name).collect::<Vec<_>>(), "conventions": found.conventions()});
        let next = next.map_or(Json::Null, |probe| json!({"board": probe.board, "algorithm": probe.algorithm.title(), "depth": probe.depth}));
        Ok(report
            .field("mistakes", mistaken.iter().map(fields).collect::<Vec<_>>())
            .field("guess", is_guess)
            .field("next", next))
    }

    /// The results as cases of the vacuum exercise, if they all are such.
    fn exercise(&self, evidence: &[Evidence]) -> Option<(Space, Vec<Case>)> {
        let case = |own: &Evidence| {
            let board = (&*own.position as &dyn Any)
                .downcast_ref::<Board>()
                .filter(|board| board.field.turn == 0)?;
            Some(Case {
                text: "".into(),
                board: board.clone(),
                algorithm: own.algorithm,
                depth: own.settings.get(&DEPTH),
                file: None,
            })
        };
        let cases = evidence.iter().map(case).collect::<Option<_>>()?;
        Some((Space::new(&self.settings).ok()?, cases))
    }

    /// The fewest causes first. One that only adds to a simpler explanation is no news.
    fn mistakes_that_fit(
        &self,
        space: &Space,
        cases: &[Case],
        evidence: &[Evidence],
        matches: &[Variation],
    ) -> Result<Vec<Hypothesis>, Stop> {
        let mut found: Vec<Hypothesis> = Vec::new();
        let mut nodes = 0;
        for hypothesis in (1..=MOST_CAUSES)
            .flat_map(|size| space.of_size(size))
            .filter(|own| !own.mistakes().is_empty())
        {
            self.control.check()?;
            // Among the many with more causes, some fit by chance.
            let fewest = found
                .iter()
                .map(|own| own.causes.len())
                .chain(matches.iter().map(Vec::len))
                .min();
            if nodes > MISTAKE_NODES
                || fewest.is_some_and(|fewest| hypothesis.causes.len() > fewest + 1)
            {
                break;
            }
            let settings: Variation = hypothesis
                .causes
                .iter()
                .filter_map(|cause| cause.setting())
                .collect();
            let adds_to = |simpler: &Hypothesis| {
                simpler
                    .causes
                    .iter()
                    .all(|cause| hypothesis.causes.contains(cause))
            };
            let mut gives = |case: &Case, claimed: &Claimed| {
                let calls = claimed
                    .calls
                    .as_ref()
                    .map_or(Ok(TRIAL_NODES), u64::try_from)
                    .unwrap_or(u64::MAX);
                let solved = hypothesis.solve_within(case, TRIAL_NODES, calls);
                nodes += solved
                    .as_ref()
                    .map_or(calls.saturating_mul(2).min(TRIAL_NODES), |solved| {
                        solved.nodes
                    });
                solved.is_some_and(|solved| {
                    claimed.agrees_with(
                        &solved.answer.action,
                        solved.answer.value,
                        &solved.answer.util_calls.into(),
                    )
                })
            };
            if !found.iter().any(adds_to)
                && !matches.iter().any(|simpler| includes(&settings, simpler))
                && cases
                    .iter()
                    .zip(evidence)
                    .all(|(case, own)| gives(case, &own.claimed))
            {
                found.push(hypothesis);
            }
        }
        Ok(found)
    }

    /// About how likely a wrong combination is to give all the results. Counts spread over about half their size.
    fn chance_of_one(&self, evidence: &[Evidence]) -> Result<f64, Stop> {
        let mut chance = 1.0;
        let mut seen = Vec::new();
        for own in evidence {
            let is_telling = !seen.contains(&&own.claimed)
                && !self.try_variation(&Vec::new(), own)?.0.gives(&own.claimed);
            let calls = own
                .claimed
                .calls
                .as_ref()
                .map_or(0, |calls| u64::try_from(calls).unwrap_or(u64::MAX));
            chance /= if is_telling {
                3.0 + calls as f64 / 2.0
            } else {
                1.0
            };
            seen.push(&own.claimed);
        }
        Ok(chance)
    }

    /// The matches and the mistakes as programs, the fewest causes first.
    fn explanations(
        &self,
        space: &Space,
        matches: &[Variation],
        mistaken: &[Hypothesis],
    ) -> Vec<Hypothesis> {
        let singles: Vec<Cause> = space
            .single_causes()
            .iter()
            .map(|single| single.causes[0])
            .collect();
        let cause = |(param, value): &(_, Value)| match value {
            Value::Whole(depth) if *depth as usize > self.settings.get(&DEPTH) => {
                Some(Cause::Mistake(Mistake::OneDeeper))
            }
            Value::Whole(_) => Some(Cause::Mistake(Mistake::OneShallower)),
            _ => singles
                .iter()
                .copied()
                .find(|cause| cause.setting() == Some((*param, value.clone()))),
        };
        let matching = matches.iter().filter_map(|variation| {
            Some(space.hypothesis(&variation.iter().map(cause).collect::<Option<Vec<_>>>()?))
        });
        let mut all: Vec<Hypothesis> = matching.chain(mistaken.iter().cloned()).collect();
        all.sort_by_key(|hypothesis| hypothesis.causes.len());
        all
    }

    /// The search on which the fewest explanations agree with each other, or with the right answer.
    fn next_probe(
        &self,
        space: &Space,
        mut weighed: Vec<Hypothesis>,
        results: usize,
    ) -> Result<Option<Probe>, Stop> {
        weighed.truncate(MOST_WEIGHED);
        weighed.push(space.right.clone());
        let mut scored = Vec::new();
        for case in Cases::new(space, 0, results as u64).take(PROBES) {
            self.control.check()?;
            let answers: Option<Vec<_>> = weighed
                .iter()
                .map(|own| Some(own.solve(&case, 20_000)?.answer))
                .collect();
            let Some(answers) = answers else { continue };
            // The count is what people give. Among equals, a large one is the least likely to be met by chance.
            scored.push((
                agreeing_pairs(answers.iter().map(|answer| answer.util_calls.to_string())),
                (
                    agreeing_pairs(answers.iter().map(|answer| answer.three_lines())),
                    u64::MAX - answers[0].util_calls,
                ),
                case,
            ));
        }
        let best = scored
            .into_iter()
            .min_by_key(|&(pairs, smallness, _)| (pairs, smallness));
        Ok(best.map(|(.., case)| Probe {
            board: Some(case.rows().into_iter().map(str::to_owned).collect()),
            algorithm: case.algorithm,
            depth: case.depth,
        }))
    }

    /// Outside the exercise there are no boards to choose from, only depths and algorithms.
    fn next_probe_here(
        &self,
        matches: &[Variation],
        evidence: &[Evidence],
    ) -> Result<Option<Probe>, Stop> {
        let own = self.settings.get(&DEPTH);
        let weighed: Vec<&Variation> = matches.iter().take(MOST_NAMED * 2).collect();
        let mut scored = Vec::new();
        for (algorithm, depth) in [own, own.saturating_sub(1).max(1), own + 1]
            .into_iter()
            .flat_map(|depth| [(Algorithm::AlphaBeta, depth), (Algorithm::MinMax, depth)])
        {
            let probe = Evidence {
                algorithm,
                settings: (*self.settings).clone().with(&DEPTH, depth),
                claimed: Claimed::default(),
                ..evidence[0].clone()
            };
            let is_known = evidence
                .iter()
                .any(|known| known.algorithm == algorithm && known.settings.get(&DEPTH) == depth);
            let mut answers = Vec::new();
            for variation in weighed
                .iter()
                .copied()
                .chain([&Vec::new()])
                .filter(|_| !is_known)
            {
                let (Trial::Finished(found), _) = self.try_variation(variation, &probe)? else {
                    break;
                };
                answers.push(format!(
                    "{} {} {}",
                    found.action,
                    two_decimals(found.value),
                    found.calls
                ));
            }
            if answers.len() > weighed.len() && answers.iter().any(|answer| *answer != answers[0]) {
                scored.push((
                    agreeing_pairs(answers.into_iter()),
                    Probe {
                        board: None,
                        algorithm,
                        depth,
                    },
                ));
            }
        }
        Ok(scored
            .into_iter()
            .min_by_key(|&(pairs, _)| pairs)
            .map(|(_, probe)| probe))
    }
}

/// How many explanations, with one more cause at most, only say what the first does in other words.
fn twins_of_first(space: &Space, explanations: &[Hypothesis]) -> usize {
    let Some((first, others)) = explanations.split_first() else {
        return 0;
    };
    let answers: Vec<_> = Cases::new(space, 0, 0)
        .take(PROBES)
        .filter_map(|case| Some((first.solve(&case, 20_000)?.answer, case)))
        .collect();
    let near = others
        .iter()
        .filter(|other| other.causes.len() <= first.causes.len() + 1)
        .take(MOST_WEIGHED);
    near.filter(|other| {
        answers
            .iter()
            .all(|(answer, case)| other.gives(case, answer))
    })
    .count()
}

fn agreeing_pairs(answers: impl Iterator<Item = String>) -> usize {
    let mut counts = AHashMap::new();
    answers.for_each(|answer| *counts.entry(answer).or_insert(0) += 1);
    counts.values().map(|count| count * (count - 1) / 2).sum()
}

fn warning(rivals: usize, next: Option<&Probe>, is_exercise: bool) -> String {
    let why = match rivals {
        0 => "so few results may fit by chance, or have a cause that we do not know".to_owned(),
        _ => format!(
            "{} about as simple would give the same",
            counted(rivals, "other explanation")
        ),
    };
    let next = next.map(|Probe { board, algorithm, depth }| {
        let (place, option) = match board {
            Some(rows) => (format!("a board of the rows {}", listed(rows, "and")), " board=FILE"),
            None => ("this position".to_owned(), ""),
        };
        format!(" Run the program's {} at depth {depth} on {place}, and add `and {}{option} depth={depth} action=A value=V calls=N`.", algorithm.title(), algorithm.keyword())
    });
    let grade = if is_exercise {
        " `plyground grade` does all this by itself."
    } else {
        ""
    };
    format!(
        "this is only a guess: {why}.{}{grade}",
        next.unwrap_or_default()
    )
}
