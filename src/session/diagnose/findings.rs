//! What the trials have shown, and how it is told.

use num_bigint::BigUint;
use serde_json::Value as Json;

use super::trial::{Reproduced, Trial};
use super::variations::Variation;
use crate::grading::Claimed;
use crate::lang::word;
use crate::options::Value;
use crate::report::{Fields, Line, Number, Report, Tone, two_decimals};
use crate::text::{counted, grouped};

const MOST_SHOWN: usize = 8;

#[derive(Default)]
pub struct Findings {
    pub matches: Vec<Variation>,
    nearest: Option<(f64, Variation, Reproduced)>,
    tried: usize,
    too_large: Vec<Variation>,
    /// Those that the work did not last for.
    pub unreached: Vec<Variation>,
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

pub fn includes(variation: &Variation, part: &Variation) -> bool {
    part.iter().all(|change| variation.contains(change))
}

impl Findings {
    /// What explains nothing is left unsaid, so that a transcript does not change with each new convention.
    pub fn add_matches(&mut self, rare: Self) {
        if !rare.matches.is_empty() {
            self.tried += rare.tried;
            self.matches.extend(rare.matches);
            self.matches.sort_by_key(Vec::len);
        }
    }

    /// A match with one more change that makes no difference is no news.
    pub fn covers(&self, variation: &Variation) -> bool {
        self.matches.iter().any(|found| includes(variation, found))
    }

    pub fn enter(&mut self, variation: &Variation, trial: Trial, claimed: &Claimed) {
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

    /// The nearest result is no news where a mistake `is_explained`.
    pub fn report(self, claim: &str, is_explained: bool) -> Report {
        let pasted = |variation: &Variation| {
            Line::toned(format!("  {}", commands(variation)), Tone::Command)
        };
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
                _ if is_explained => report,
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
