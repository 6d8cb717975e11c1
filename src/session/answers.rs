//! The last answer, and how it is compared with somebody's: `expect`.

use num_bigint::BigUint;

use super::Session;
use crate::host::Folder;
use crate::lang::analysis::no_answer;
use crate::lang::loading::with_text;
use crate::lang::{Expectation, Origin};
use crate::report::{Line, Report, Tone, decimals};
use crate::text::{Fault, lines_with_offsets, quoted};
use crate::worlds::{Ability, Calls, Conclusion, Entrant};

#[derive(Clone, Debug)]
pub struct LastAnswer {
    pub entrant: Entrant,
    pub conclusion: Conclusion,
}

/// What somebody says that the answer is. Each part may be left unsaid.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Claimed {
    pub action: Option<String>,
    /// The value, and the decimals to compare.
    pub value: Option<(f64, usize)>,
    pub calls: Option<BigUint>,
    /// Whether the action is a name, whose case matters.
    pub keeps_case: bool,
}

impl Claimed {
    pub fn gather(parts: &[Expectation], keeps_case: bool, folder: &Folder) -> Result<Self, Fault> {
        let mut claimed = Self::default();
        for part in parts {
            match part {
                Expectation::Action(action) => claimed.action = Some(action.clone()),
                Expectation::Value(value) => claimed.value = read_value(value),
                Expectation::Calls(calls) => claimed.calls = read_calls(calls),
                Expectation::Output(file) => {
                    claimed = with_text(&Origin::File(file.clone()), folder, Self::from_output)?
                }
            }
        }
        Ok(Self {
            keeps_case,
            ..claimed
        })
    }

    /// Reads the three lines, in any order and case, from among whatever else a program printed.
    fn from_output(text: &str) -> Result<Self, Fault> {
        let mut claimed = Self::default();
        for (offset, line) in lines_with_offsets(text) {
            let Some((label, written)) = line.split_once(':') else {
                continue;
            };
            let word = written.trim();
            let start = offset + line.len() - written.trim_start().len();
            let wrong = |what| {
                Fault::new(format!("expected {what}, not {}", quoted(word)))
                    .at(start..start + word.len())
            };
            let was_said = match label.trim().to_lowercase().as_str() {
                "action" => claimed.action.replace(word.to_owned()).is_some(),
                "value" => claimed
                    .value
                    .replace(read_value(word).ok_or_else(|| wrong("a number"))?)
                    .is_some(),
                "util calls" => claimed
                    .calls
                    .replace(read_calls(word).ok_or_else(|| wrong("a whole number"))?)
                    .is_some(),
                _ => false,
            };
            if was_said {
                return Err(
                    Fault::new(format!("a second {} line", quoted(label.trim())))
                        .at(offset..offset + line.len()),
                );
            }
        }
        let lines = [
            ("Action:", claimed.action.is_some()),
            ("Value:", claimed.value.is_some()),
            ("Util calls:", claimed.calls.is_some()),
        ];
        match lines.iter().find(|(_, is_there)| !is_there) {
            Some((label, _)) => Err(Fault::new(format!("the file has no `{label}` line"))
                .at(0..0)
                .help("it must hold the three lines that `solve` prints")),
            None => Ok(claimed),
        }
    }

    pub fn agrees_on_action(&self, action: &str) -> bool {
        self.action.as_ref().is_none_or(|own| {
            own == action || (!self.keeps_case && own.eq_ignore_ascii_case(action))
        })
    }

    pub fn agrees_on_value(&self, value: f64) -> bool {
        self.value
            .is_none_or(|(own, places)| decimals(own, places) == decimals(value, places))
    }

    pub fn agrees_on_calls(&self, calls: &BigUint) -> bool {
        self.calls.as_ref().is_none_or(|own| own == calls)
    }

    /// "action left, value 1.00".
    pub fn describe(&self) -> String {
        let action = self
            .action
            .as_ref()
            .map(|action| format!("action {action}"));
        let value = self
            .value
            .map(|(value, places)| format!("value {}", decimals(value, places)));
        let calls = self.calls.as_ref().map(|calls| format!("calls {calls}"));
        [action, value, calls]
            .into_iter()
            .flatten()
            .collect::<Vec<_>>()
            .join(", ")
    }
}

fn read_value(word: &str) -> Option<(f64, usize)> {
    let value: f64 = word.parse().ok().filter(|value: &f64| value.is_finite())?;
    let written = word.split_once('.').map_or(0, |(_, decimals)| {
        decimals.bytes().take_while(u8::is_ascii_digit).count()
    });
    Some((value, written.clamp(2, 9)))
}

/// No count has this many digits, and reading more would take quadratic time.
const MOST_DIGITS: usize = 5000;

fn read_calls(word: &str) -> Option<BigUint> {
    let digits = word.trim_start_matches('0');
    if digits.len() > MOST_DIGITS {
        digits.get(..MOST_DIGITS)?.parse().ok()
    } else {
        word.parse().ok()
    }
}

impl Session {
    pub(super) fn claimed(&self, parts: &[Expectation], folder: &Folder) -> Result<Claimed, Fault> {
        Claimed::gather(parts, self.world()?.can(Ability::Names), folder)
    }

    pub(super) fn expect(
        &self,
        expectation: &Expectation,
        folder: &Folder,
    ) -> Result<Report, Fault> {
        let LastAnswer {
            entrant,
            conclusion: answer,
        } = self.state.answer.as_ref().ok_or_else(no_answer)?;
        let claimed = self.claimed(std::slice::from_ref(expectation), folder)?;
        let lacks = |what| Fault::new(format!("the answer of `{}` has no {what}", entrant.name));
        let mut expected = Claimed::default();
        let mut found = Claimed::default();
        if !claimed.agrees_on_action(&answer.action) {
            expected.action = claimed.action.clone();
            found.action = Some(answer.action.clone());
        }
        if let Some((_, places)) = claimed.value {
            let value = answer.value.ok_or_else(|| lacks("value"))?;
            if !claimed.agrees_on_value(value) {
                expected.value = claimed.value;
                found.value = Some((value, places));
            }
        }
        match (&claimed.calls, &answer.calls) {
            (Some(_), Calls::Uncounted) => return Err(lacks("util calls")),
            (Some(_), Calls::Cached) => {
                let fault = Fault::new("util calls can be compared only with the cache off");
                return Err(fault.help("`set cache off` before `solve`, or use `count`"));
            }
            (_, Calls::Exact(calls)) if !claimed.agrees_on_calls(calls) => {
                expected.calls = claimed.calls.clone();
                found.calls = Some(calls.clone());
            }
            _ => {}
        }
        if expected != found {
            return Err(Fault::new(format!(
                "expected {}, but the answer has {}",
                expected.describe(),
                found.describe()
            )));
        }
        Ok(Report::new()
            .line(Line::toned("ok", Tone::Good).plain(format!(": {}", claimed.describe())))
            .field("met", true))
    }
}
