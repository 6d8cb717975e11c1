//! `diagnose`: which settings reproduce somebody's differing result?
//!
//! Work is measured in nodes and never in seconds, so every machine tries the same combinations.

mod variations;

use num_bigint::BigUint;
use rayon::prelude::*;
use serde_json::Value as Json;

use self::variations::{Variation, axes, combinations, rare_axes, with_rare};
use super::Session;
use super::claims::Claimed;
use crate::control::Stop;
use crate::host::Folder;
use crate::lang::{Claim, Expectation, word};
use crate::options::Value;
use crate::options::standard::CACHE_SIZE;
use crate::report::{Fields, Line, Number, Report, Tone, two_decimals};
use crate::search::replay::{too_long, visited};
use crate::search::{Algorithm, Resources};
use crate::text::{Fault, counted, grouped};
use crate::worlds::Context;
use crate::worlds::searching::Prepared;

/// The whole diagnosis may cost as much as counting so many nodes: a few seconds.
const TOTAL_WORK: u64 = 16_000_000;
/// One combination may cost so much.
const TRIAL_WORK: u64 = 400_000;
/// The plain search makes about so many util calls in the time that `count` takes for one node.
const CALLS_PER_WORK: u64 = 50;
/// What setting up one search costs.
const SETUP_WORK: u64 = 100;
/// The work is summed after so many combinations.
const BATCH: usize = 16;
const MOST_SHOWN: usize = 8;
/// A rare convention is tried with so many changes in all.
const MOST_RARE_CHANGES: usize = 3;

struct Reproduced {
    action: String,
    value: f64,
    calls: BigUint,
}

enum Trial {
    Finished(Reproduced),
    /// It is not the claimed result, or these settings cannot be searched at all.
    Excluded,
    TooLarge,
}

#[derive(Default)]
struct Findings {
    matches: Vec<Variation>,
    nearest: Option<(f64, Variation, Reproduced)>,
    tried: usize,
    too_large: Vec<Variation>,
    /// Those that the work did not last for.
    unreached: Vec<Variation>,
}

impl Session {
    pub(super) fn diagnose(
        &self,
        algorithm: Algorithm,
        claim: &Claim,
        folder: &Folder,
    ) -> Result<Report, Fault> {
        let claimed = match claim {
            Claim::Parts(parts) => self.claimed(parts, folder)?,
            Claim::File(file) => self.claimed(&[Expectation::Output(file.clone())], folder)?,
        };
        let kind = self.world()?;
        let world = self
            .position()?
            .searchable()
            .ok_or_else(|| kind.lacks("`diagnose`"))?;
        let all = combinations(&axes(kind, world, algorithm, &self.settings));
        let mut findings = self.try_all(&all, algorithm, &claimed)?;
        let most_changes = findings.matches.first().map_or(MOST_RARE_CHANGES, |first| {
            first.len().saturating_sub(1).min(MOST_RARE_CHANGES)
        });
        let rare = with_rare(
            &all,
            &rare_axes(kind, world, algorithm, &self.settings),
            most_changes,
        );
        findings.add_matches(self.try_all(&rare, algorithm, &claimed)?);
        Ok(findings.report(&claimed))
    }

    fn try_all(
        &self,
        all: &[Variation],
        algorithm: Algorithm,
        claimed: &Claimed,
    ) -> Result<Findings, Stop> {
        let mut findings = Findings::default();
        let mut work = 0;
        let pool = self.control.pool(self.context().threads());
        for (number, batch) in all.chunks(BATCH).enumerate() {
            self.control.advance(
                "combinations",
                (number * BATCH) as u64,
                Some(all.len() as u64),
            )?;
            let batch: Vec<&Variation> = batch
                .iter()
                .filter(|variation| !findings.covers(variation))
                .collect();
            if work > TOTAL_WORK {
                findings.unreached.extend(batch.into_iter().cloned());
                continue;
            }
            let run = |variation: &&Variation| self.try_variation(variation, algorithm, claimed);
            let trials: Result<Vec<_>, Stop> = match &pool {
                Some(pool) => pool.install(|| batch.par_iter().map(run).collect()),
                None => batch.iter().map(run).collect(),
            };
            for (variation, (trial, cost)) in batch.into_iter().zip(trials?) {
                work += cost + SETUP_WORK;
                findings.enter(variation, trial, claimed);
            }
        }
        Ok(findings)
    }

    /// Also returns what the trial cost.
    fn try_variation(
        &self,
        variation: &Variation,
        algorithm: Algorithm,
        claimed: &Claimed,
    ) -> Result<(Trial, u64), Stop> {
        let settings = (*self.settings)
            .clone()
            .overlaid(&variation.iter().cloned().collect());
        let control = self.control.silent();
        let context = Context {
            settings: &settings,
            control: &control,
            ..self.context()
        };
        let Some(search) = self
            .position()
            .ok()
            .and_then(|position| Prepared::new(&**position, algorithm, &context).ok())
        else {
            return Ok((Trial::Excluded, 0));
        };
        if claimed.visited.is_some() {
            if too_long(&*search.engine, search.job, &control)?.is_some() {
                return Ok((Trial::TooLarge, TRIAL_WORK));
            }
            let (names, _) = visited(&*search.engine, search.job, &control)?;
            if claimed.unlike_visited(&names).is_some() {
                return Ok((Trial::Excluded, names.len() as u64));
            }
        }
        let finished = |action, value, calls| {
            Trial::Finished(Reproduced {
                action: search.engine.name_or_none(action),
                value,
                calls,
            })
        };

        // A search that has run far past the claimed count is neither the match nor near it.
        let limit = claimed
            .calls
            .as_ref()
            .and_then(|calls| u64::try_from(calls * 2u8 + 100u8).ok());
        if let Some(limit) = limit.filter(|limit| limit / CALLS_PER_WORK <= TRIAL_WORK / 20) {
            return match search.engine.solve_within(search.job, limit, &control) {
                Ok(found) => Ok((
                    finished(found.action, found.value, found.tally.util_calls.into()),
                    found.tally.util_calls / CALLS_PER_WORK,
                )),
                Err(Stop::Abandoned) => Ok((Trial::Excluded, limit / CALLS_PER_WORK)),
                Err(Stop::Interrupted) => Err(Stop::Interrupted),
                Err(_) => Ok((Trial::Excluded, 0)),
            };
        }
        let memory = settings.get(&CACHE_SIZE) / BATCH as u64;
        match search.engine.count(
            search.job,
            TRIAL_WORK,
            Resources {
                memory,
                ..search.resources
            },
        ) {
            Ok(found) => Ok((
                finished(found.action, found.value, found.util_calls),
                found.work.inner_nodes,
            )),
            Err(Stop::Abandoned) => Ok((Trial::TooLarge, TRIAL_WORK * 2)),
            Err(Stop::Interrupted) => Err(Stop::Interrupted),
            Err(_) => Ok((Trial::Excluded, 0)),
        }
    }
}

fn commands(variation: &Variation) -> String {
    let written = |value: &Value| match value {
        Value::Words(names) => names
            .iter()
            .map(|name| word(name))
            .collect::<Vec<_>>()
            .join(" "),
        other => other.to_string(),
    };
    variation
        .iter()
        .map(|(param, value)| format!("set {} {}", param.name, written(value)))
        .collect::<Vec<_>>()
        .join("; ")
}

fn fields(variation: &Variation) -> Fields {
    variation
        .iter()
        .map(|(param, value)| (param.name.to_owned(), value.to_json()))
        .collect()
}

fn includes(variation: &Variation, part: &Variation) -> bool {
    part.iter().all(|change| variation.contains(change))
}

impl Findings {
    /// What explains nothing is left unsaid, so that a transcript does not change with each new convention.
    fn add_matches(&mut self, rare: Self) {
        if !rare.matches.is_empty() {
            self.tried += rare.tried;
            self.matches.extend(rare.matches);
            self.matches.sort_by_key(Vec::len);
        }
    }

    /// A match with one more change that makes no difference is no news.
    fn covers(&self, variation: &Variation) -> bool {
        self.matches.iter().any(|found| includes(variation, found))
    }

    fn enter(&mut self, variation: &Variation, trial: Trial, claimed: &Claimed) {
        match trial {
            _ if self.covers(variation) => return,
            Trial::TooLarge => return self.too_large.push(variation.clone()),
            Trial::Excluded => {}
            Trial::Finished(outcome) => match distance(&outcome, claimed) {
                None => self.matches.push(variation.clone()),
                Some(distance) => {
                    // Each change must bring the result much nearer to be worth naming.
                    let distance = distance * 2f64.powi(variation.len() as i32);
                    if self
                        .nearest
                        .as_ref()
                        .is_none_or(|(best, ..)| distance < *best)
                    {
                        self.nearest = Some((distance, variation.clone(), outcome));
                    }
                }
            },
        }
        self.tried += 1;
    }

    fn report(self, claimed: &Claimed) -> Report {
        let pasted = |variation: &Variation| {
            Line::toned(format!("  {}", commands(variation)), Tone::Command)
        };
        let claim = claimed.describe();
        let mut nearest_fields = Json::Null;
        let mut report = match &self.matches[..] {
            [] => Report::new().prose(format!("No settings that were tried give {claim}.")),
            [unchanged] if unchanged.is_empty() => {
                Report::new().prose(format!("The settings as they are give {claim}."))
            }
            all => Report::new()
                .prose(format!(
                    "These settings give {claim}, the fewest changes first:"
                ))
                .lines(all.iter().take(MOST_SHOWN).map(pasted)),
        };
        if self.matches.len() > MOST_SHOWN {
            report = report.aside(format!(
                "  and {} more, which `--json` lists",
                self.matches.len() - MOST_SHOWN
            ));
        }
        if let Some((
            _,
            variation,
            Reproduced {
                action,
                value,
                calls,
            },
        )) = self.nearest.as_ref().filter(|_| self.matches.is_empty())
        {
            let result = format!(
                "The nearest is action {action}, value {}, calls {calls}",
                two_decimals(*value)
            );
            report = match variation.is_empty() {
                true => report.prose(format!("{result}, with the settings as they are.")),
                false => report
                    .prose(format!("{result}, with:"))
                    .line(pasted(variation)),
            };
            nearest_fields = serde_json::json!({"settings": fields(variation), "action": action, "value": Number(*value), "util_calls": calls.to_string()});
        }
        report
            .aside(self.coverage())
            .field(
                "matches",
                self.matches.iter().map(fields).collect::<Vec<_>>(),
            )
            .field("nearest", nearest_fields)
            .field("tried", self.tried)
            .field("left_out", self.too_large.len() + self.unreached.len())
    }

    /// What was tried, and what was not.
    fn coverage(&self) -> String {
        let mut text = format!(
            "Tried {} of conventions, orders and depths.",
            counted(self.tried, "combination")
        );
        let mut causes: Vec<&Variation> = Vec::new();
        for variation in &self.too_large {
            if !causes.iter().any(|cause| includes(variation, cause)) {
                causes.push(variation);
            }
        }
        if let Some(first) = causes.first() {
            let named: Vec<String> = causes
                .iter()
                .take(3)
                .map(|cause| format!("`{}`", commands(cause)))
                .collect();
            let which = if first.is_empty() {
                "the settings as they are; try a smaller depth".to_owned()
            } else {
                format!("those with {}", named.join(" or "))
            };
            text += &format!(
                " Left out {} as too large, among them {which}.",
                grouped(self.too_large.len())
            );
        }
        if let Some(first) = self.unreached.first() {
            let count = grouped(self.unreached.len());
            let changes = counted(first.len(), "change");
            text += &format!(
                " Left out {count} with {changes} or more, as too much work; set what you know, and diagnose again."
            );
        }
        text
    }
}

/// How far an outcome is from the claim; `None` if it is the claim.
fn distance(outcome: &Reproduced, claimed: &Claimed) -> Option<f64> {
    let agreements = [
        claimed.agrees_on_action(&outcome.action),
        claimed.agrees_on_value(outcome.value),
    ];
    let wrong = agreements.iter().filter(|agrees| !**agrees).count();
    let magnitude = |calls: &BigUint| {
        (calls
            .to_string()
            .parse::<f64>()
            .unwrap_or(f64::MAX)
            .min(f64::MAX)
            + 1.0)
            .ln()
    };
    let apart = claimed.calls.as_ref().map_or(0.0, |calls| {
        (magnitude(calls) - magnitude(&outcome.calls)).abs()
    });
    (wrong > 0 || !claimed.agrees_on_calls(&outcome.calls)).then_some(wrong as f64 + apart)
}
