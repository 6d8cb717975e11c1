//! What is being typed: a position's mistakes, and a command's completions.

use serde_json::{Value as Json, json};

use super::Playground;
use crate::lang::completion::{self, Hint, Surroundings};
use crate::lang::{loading, parse};
use crate::options::Values;
use crate::text::{Fault, normalise};

impl Playground {
    pub(super) fn check(&self, text: &str) -> Json {
        // The page's text has the line ends that an editor gives, so offsets hold in both.
        let plain = normalise(text);
        let fault = match self.world_to_name(&plain) {
            Ok(world) => return json!({"fault": null, "as": world}),
            Err(fault) => fault,
        };
        let span = fault.span().unwrap_or_default();
        let [start, end] = [span.start, span.end]
            .map(|offset| utf16_length(&plain[..plain.floor_char_boundary(offset)]));
        json!({"fault": {"message": fault.message(), "help": advice(&fault), "offers": fault.offers(), "start": start, "end": end}})
    }

    /// Whether it has a reading, or several to choose from.
    pub(super) fn can_be_read(&self, text: &str) -> bool {
        let fault = self.world_to_name(&normalise(text)).err();
        fault.is_none_or(|fault| !fault.offers().is_empty())
    }

    /// Where the text alone does not tell its world, it stays in the one at hand.
    fn world_to_name(&self, text: &str) -> Result<Option<&str>, Fault> {
        let text = crate::text::checksum::strip(text);
        let worlds = self.session.worlds();
        let Err(fault) = loading::read(text, worlds) else {
            return Ok(None);
        };
        let own = self.session.world().ok();
        own.filter(|world| loading::read_as(text, world, &Values::default()).is_ok())
            .map(|world| Some(&*world.name))
            .ok_or(fault)
    }

    pub(super) fn complete(&self, text: &str, rest: &str) -> Json {
        let legal = self.session.legal_actions();
        let folder = self.control.host().working_folder();
        let surroundings = Surroundings {
            scope: self.session.scope(),
            legal: legal.as_deref(),
            folder: &folder,
        }
        .after(text);
        let mut completion = completion::complete(text, surroundings);
        let replaced = if rest.is_empty() {
            0
        } else {
            completion.fit_between(text, rest)
        };
        let hint = completion::hint(text, surroundings)
            .map(|(Hint::Rest(hint) | Hint::Outline(hint))| hint);
        let is_unfinished = parse(text, self.session.worlds()).is_unfinished;

        json!({"start": utf16_length(&text[..completion.start]), "rest": rest[replaced..], "offers": completion.offers, "hint": hint, "isUnfinished": is_unfinished})
    }
}

/// A text in the editor is no file, so advice about one would not help.
pub fn advice(fault: &Fault) -> Option<String> {
    let parts: Vec<&str> = fault
        .advice()?
        .split("; ")
        .filter(|part| !part.contains("FILE"))
        .collect();
    (!parts.is_empty()).then(|| parts.join("; "))
}

/// As JavaScript counts.
fn utf16_length(text: &str) -> usize {
    text.encode_utf16().count()
}
