//! Somebody's answer, as they type it or as their program prints it.

use std::collections::BTreeSet;

use num_bigint::BigUint;

use super::{Answer, Silence};
use crate::report::decimals;
use crate::text::{Fault, counted, lines_with_offsets, listed, literal, quoted};

/// What somebody says that the answer is. Each part may be left unsaid.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Claimed {
    pub action: Option<String>,
    /// The value, and the decimals to compare.
    pub value: Option<(f64, usize)>,
    pub calls: Option<BigUint>,
    /// The `generated` line of a CS188 solution.
    pub visited: Option<BTreeSet<String>>,
    /// Whether the action is a name, whose case matters.
    pub keeps_case: bool,
}

impl Claimed {
    /// # Errors
    /// With a span in `text`.
    pub fn from_output(text: &str) -> Result<Self, Fault> {
        Self::from_solution(text)
            .or_else(|| Self::from_one_line(text))
            .map_or_else(|| Self::from_labelled_lines(text), Ok)
    }

    /// CS188's `action: "a1"` and `generated: "A B root"`.
    fn from_solution(text: &str) -> Option<Self> {
        let quoted_after = |key: &str| {
            let value = lines_with_offsets(text)
                .filter_map(|(offset, _)| {
                    text[offset..]
                        .trim_start_matches(' ')
                        .strip_prefix(key)?
                        .trim_start()
                        .strip_prefix(':')
                })
                .last()?;
            let fence = if value.trim_start().starts_with("\"\"\"") {
                "\"\"\""
            } else {
                "\""
            };
            Some(
                value
                    .trim_start()
                    .strip_prefix(fence)?
                    .split_once(fence)?
                    .0
                    .trim(),
            )
        };
        let action = Some(quoted_after("action")?.to_owned());
        let visited = quoted_after("generated")
            .map(|names| names.split_whitespace().map(str::to_owned).collect());
        Some(Self {
            action,
            visited,
            ..Self::default()
        })
    }

    /// `left 0.00 7`, as the last line.
    fn from_one_line(text: &str) -> Option<Self> {
        if text.to_lowercase().contains("action:") {
            return None;
        }
        let line = text.lines().rfind(|line| !line.trim().is_empty())?;
        let words = line.split(|symbol: char| symbol.is_whitespace() || ",;()'\"".contains(symbol));
        let [action, value, calls] = words
            .filter(|word| !word.is_empty())
            .take(4)
            .collect::<Vec<_>>()[..]
        else {
            return None;
        };
        Some(Self {
            action: Some(action.to_owned()),
            value: Some(read_value(value)?),
            calls: Some(read_calls(calls)?),
            ..Self::default()
        })
    }

    /// Reads the three lines, in any order and case, from among whatever else a program printed.
    fn from_labelled_lines(text: &str) -> Result<Self, Fault> {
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
                .help("an answer is the three lines that `solve` prints, one line such as `left 0.00 7`, or a CS188 `.solution`")),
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

    pub fn agrees_with(&self, action: &str, value: f64, calls: &BigUint) -> bool {
        self.agrees_on_action(action) && self.agrees_on_value(value) && self.agrees_on_calls(calls)
    }

    pub fn agrees_on_calls(&self, calls: &BigUint) -> bool {
        self.calls.as_ref().is_none_or(|own| own == calls)
    }

    /// How the nodes that a search visited differ from those that are claimed, if they do.
    pub fn unlike_visited(&self, names: &[String]) -> Option<String> {
        const MOST_NAMED: usize = 8;
        let claimed = self.visited.as_ref()?;
        let found: BTreeSet<String> = names.iter().cloned().collect();
        let phrase = |how: &str, names: Vec<&String>| {
            let more = names
                .len()
                .checked_sub(MOST_NAMED + 1)
                .map(|more| format!(", among {}", more + MOST_NAMED + 1));
            (!names.is_empty()).then(|| {
                format!(
                    "{how} {}{}",
                    listed(&names[..names.len().min(MOST_NAMED)], "and"),
                    more.unwrap_or_default()
                )
            })
        };
        let parts = [
            phrase("also visits", found.difference(claimed).collect()),
            phrase("never visits", claimed.difference(&found).collect()),
        ];
        let parts = parts
            .into_iter()
            .flatten()
            .reduce(|all, part| format!("{all}, and {part}"))?;
        Some(format!(
            "the file has other nodes as generated: plyground's search {parts}"
        ))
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
        let visited = self
            .visited
            .as_ref()
            .map(|names| format!("{} generated", counted(names.len(), "node")));
        [action, value, calls, visited]
            .into_iter()
            .flatten()
            .collect::<Vec<_>>()
            .join(", ")
    }
}

/// What a running program printed. The last count is the answer's, with the action and the value nearest before it;
/// the rest is for debugging.
///
/// # Errors
/// When one of the three is missing.
pub fn read_printed(text: &str) -> Result<Answer, Silence> {
    let mut parts = text.split('\u{1b}');
    let uncoloured = parts
        .next()
        .into_iter()
        .chain(parts.map(|part| part.split_once('m').map_or(part, |(_, rest)| rest)));
    let text = uncoloured.collect::<String>();
    let lower = text.to_ascii_lowercase().replace(['_', '-'], " ");
    // Each word that follows the label and `sign`, with its place.
    let words = |label: &'static str, sign: char| {
        let text = &text;
        lower.match_indices(label).filter_map(move |(at, _)| {
            let rest = text[at + label.len()..]
                .trim_start_matches([' ', '\t'])
                .strip_prefix(sign)?;
            Some((
                at,
                rest.lines()
                    .next()?
                    .split_whitespace()
                    .next()?
                    .trim_matches(['\'', '"', ',', ';']),
            ))
        })
    };
    let finite = |word: &str| read_value(word).map(|(value, _)| value.clamp(f64::MIN, f64::MAX));
    let whole = |word: &str| {
        read_calls(&word.strip_suffix(".0").unwrap_or(word).replace(',', ""))
            .map(|calls| calls.try_into().unwrap_or(u64::MAX))
    };
    let action = |word: &str| word.chars().take(40).collect::<String>().into();
    let last_line = text
        .lines()
        .rfind(|line| !line.trim().is_empty())
        .unwrap_or_default()
        .trim();
    let lacks = |label| Silence::Lacks(label, last_line.chars().take(80).collect());
    let labelled = |sign| {
        let counts = words("util calls", sign).filter_map(|(at, word)| Some((at, whole(word)?)));
        let (end, util_calls) = counts.last().ok_or_else(|| lacks("Util calls:"))?;
        let remoteness = |at: usize| (at > end, at.abs_diff(end));
        let values = words("value", sign).filter_map(|(at, word)| Some((at, finite(word)?)));
        Ok(Answer {
            action: action(
                words("action", sign)
                    .min_by_key(|&(at, _)| remoteness(at))
                    .ok_or_else(|| lacks("Action:"))?
                    .1,
            ),
            value: values
                .min_by_key(|&(at, _)| remoteness(at))
                .ok_or_else(|| lacks("Value:"))?
                .1,
            util_calls,
        })
    };
    labelled(':')
        .or_else(|silence| labelled('=').or(Err(silence)))
        .or_else(|silence| match Claimed::from_one_line(&text) {
            Some(Claimed {
                action: Some(word),
                value: Some((value, _)),
                calls: Some(calls),
                ..
            }) if value.is_finite() => Ok(Answer {
                action: action(&word),
                value,
                util_calls: calls.try_into().unwrap_or(u64::MAX),
            }),
            _ => Err(silence),
        })
}

/// The number, and the decimals to compare.
pub fn read_value(word: &str) -> Option<(f64, usize)> {
    let value: f64 = word
        .parse()
        .ok()
        .filter(|value: &f64| !value.is_nan())
        .or_else(|| literal::number(word))?;
    let written = word.split_once('.').map_or(0, |(_, decimals)| {
        decimals.bytes().take_while(u8::is_ascii_digit).count()
    });
    Some((value, written.clamp(2, 9)))
}

/// No count has this many digits, and reading more would take quadratic time.
const MOST_DIGITS: usize = 5000;

pub fn read_calls(word: &str) -> Option<BigUint> {
    let digits = word.trim_start_matches('0');
    if digits.len() > MOST_DIGITS {
        digits.get(..MOST_DIGITS)?.parse().ok()
    } else {
        word.parse().ok()
    }
}
