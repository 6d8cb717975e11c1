//! What the two learners know, and its file.

use std::sync::Arc;

use strum::VariantArray;

use super::features::{FeatureSet, MOST_FEATURES, Weights};
use super::versioned::versioned_rows;
use crate::text::{Fault, Word, quoted, span_of};
use crate::worlds::Store;

const FORMAT: u32 = 1;
const AGENTS: [&str; 2] = ["qlearn", "genetic"];

pub const QLEARN_START: Weights = Weights {
    set: FeatureSet::Surface,
    values: [-1.0, -1.0, -1.0, -30.0, 0.0, 0.0, 0.0, 0.0, 0.0],
};
/// Evolution starts from no knowledge but each feature's sign.
pub const GENETIC_START: Weights = Weights {
    set: FeatureSet::Basic,
    values: [1.0, -1.0, -1.0, -1.0, -1.0, -1.0, -1.0, 0.0, 0.0],
};

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Learned {
    pub qlearn: Weights,
    pub genetic: Weights,
}

/// The weights that training starts from.
impl Default for Learned {
    fn default() -> Self {
        Self {
            qlearn: QLEARN_START,
            genetic: GENETIC_START,
        }
    }
}

impl Learned {
    pub fn current(store: &Store) -> Arc<Self> {
        store.get().unwrap_or_default()
    }

    pub fn write(&self) -> String {
        let mut text = format!("plyground weights {FORMAT}\n");
        for (agent, weights) in AGENTS.into_iter().zip([self.qlearn, self.genetic]) {
            text += &format!("\nagent {agent} features {}\n", <&str>::from(weights.set));
            text.extend(
                weights
                    .set
                    .names()
                    .iter()
                    .zip(weights.values)
                    .map(|(name, weight)| format!("  {name} {weight:?}\n")),
            );
        }
        text
    }

    /// These weights, with those in `text` in place of their agents'; and which agents those are.
    pub fn overlaid(mut self, text: &str) -> Result<(Self, Vec<&str>), Fault> {
        let mut rows = versioned_rows(text, "weights", FORMAT)?.peekable();
        let mut agents = Vec::new();
        while let Some(heading) = rows.next() {
            let whole = span_of(&heading);
            let [
                (_, "agent"),
                (agent_span, agent),
                (_, "features"),
                (set_span, set),
            ] = &heading[..]
            else {
                return Err(
                    Fault::new("expected a line such as `agent qlearn features surface`").at(whole),
                );
            };
            let sets: Vec<&str> = FeatureSet::VARIANTS.iter().map(<&str>::from).collect();
            let set: FeatureSet = set
                .parse()
                .map_err(|_| Fault::unknown("set of features", set, &sets).at(set_span.clone()))?;
            let mut values = [None; MOST_FEATURES];
            while let Some(row) = rows.next_if(|row| row[0].1 != "agent") {
                read_weight(&row, set, &mut values)?;
            }
            if let Some((missing, _)) = set
                .names()
                .iter()
                .zip(values)
                .find(|(_, value)| value.is_none())
            {
                return Err(Fault::new(format!("the weight of `{missing}` is missing")).at(whole));
            }
            let weights = Weights {
                set,
                values: values.map(Option::unwrap_or_default),
            };
            match *agent {
                _ if agents.contains(agent) => {
                    return Err(Fault::new(format!(
                        "a second set of weights for {}",
                        quoted(agent)
                    ))
                    .at(whole));
                }
                "qlearn" => self.qlearn = weights,
                "genetic" => self.genetic = weights,
                _ => {
                    return Err(
                        Fault::unknown("agent that learns", agent, &AGENTS).at(agent_span.clone())
                    );
                }
            }
            agents.push(agent);
        }
        if agents.is_empty() {
            Err(Fault::new("the file holds no weights").at(0..0))
        } else {
            Ok((self, agents))
        }
    }
}

fn read_weight(
    row: &[Word<'_>],
    set: FeatureSet,
    values: &mut [Option<f64>; MOST_FEATURES],
) -> Result<(), Fault> {
    let [(name_span, name), (span, word)] = row else {
        return Err(Fault::new("expected a feature and its weight").at(span_of(row)));
    };
    let index = set
        .names()
        .iter()
        .position(|own| own == name)
        .ok_or_else(|| Fault::unknown("feature", name, set.names()).at(name_span.clone()))?;
    let weight = word.parse().ok().filter(|weight: &f64| weight.abs() <= 1e9);
    let weight = weight.ok_or_else(|| {
        Fault::new(format!(
            "expected a number from -1e9 to 1e9, not {}",
            quoted(word)
        ))
        .at(span.clone())
    })?;
    match values[index].replace(weight) {
        Some(_) => {
            Err(Fault::new(format!("a second weight for {}", quoted(name))).at(name_span.clone()))
        }
        None => Ok(()),
    }
}
