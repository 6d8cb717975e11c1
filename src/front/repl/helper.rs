//! Completion, hints, colours and unfinished blocks, for rustyline. The answers come from `lang`.

use std::borrow::Cow;
use std::sync::Arc;

use rustyline::completion::{Completer, Pair};
use rustyline::highlight::{CmdKind, Highlighter};
use rustyline::hint::{Hinter, HistoryHinter};
use rustyline::validate::{ValidationContext, ValidationResult, Validator};
use rustyline::{Context, hint};

use crate::host::{Folder, Host};

use crate::lang::completion::{self, Hint, Surroundings};
use crate::lang::{Class, Scope, parse};
use crate::render::text::ansi;
use crate::report::Tone;
use crate::session::Session;
use crate::text::printable;
use crate::worlds::{WorldKind, Worlds};

pub struct Helper {
    worlds: Worlds,
    folder: Folder,
    world: Option<Arc<WorldKind>>,
    legal: Option<Vec<String>>,
    /// Without colour, a hint could not be told from what was typed.
    shows_hints: bool,
}

impl Helper {
    pub fn new(worlds: Worlds, has_colour: bool) -> Self {
        Self {
            worlds,
            folder: Host::native().working_folder(),
            world: None,
            legal: None,
            shows_hints: has_colour,
        }
    }

    pub fn observe(&mut self, session: &Session) {
        self.worlds = session.worlds().clone();
        self.world = session.world().ok().cloned();
        self.legal = session
            .position()
            .ok()
            .map(|position| position.actions(session.settings()));
    }

    fn surroundings(&self, line: &str) -> Surroundings<'_> {
        let scope = Scope {
            worlds: &self.worlds,
            world: self.world.as_deref(),
        };
        Surroundings {
            scope,
            legal: self.legal.as_deref(),
            folder: &self.folder,
        }
        .after(line)
    }
}

impl rustyline::Helper for Helper {}

impl Completer for Helper {
    type Candidate = Pair;

    fn complete(
        &self,
        line: &str,
        cursor: usize,
        _: &Context<'_>,
    ) -> rustyline::Result<(usize, Vec<Pair>)> {
        let completion = completion::complete(&line[..cursor], self.surroundings(&line[..cursor]));
        let is_only = completion.offers.len() == 1 && cursor == line.len();
        let pair = |word: String| {
            let is_whole = is_only && !word.ends_with(['/', '=']);
            Pair {
                display: printable(&word).into_owned(),
                replacement: if is_whole { word + " " } else { word },
            }
        };
        Ok((
            completion.start,
            completion
                .offers
                .into_iter()
                .map(|offer| pair(offer.word))
                .collect(),
        ))
    }
}

impl hint::Hint for Hint {
    fn display(&self) -> &str {
        let (Self::Rest(text) | Self::Outline(text)) = self;
        text
    }

    fn completion(&self) -> Option<&str> {
        if let Self::Rest(text) = self {
            Some(text)
        } else {
            None
        }
    }
}

impl Hinter for Helper {
    type Hint = Hint;

    fn hint(&self, line: &str, cursor: usize, context: &Context<'_>) -> Option<Hint> {
        if !self.shows_hints || cursor < line.len() {
            return None;
        }
        let remembered = || {
            HistoryHinter::new()
                .hint(line, cursor, context)
                .filter(|rest| !rest.contains(char::is_control))
        };
        completion::hint(line, self.surroundings(line)).or_else(|| remembered().map(Hint::Rest))
    }
}

fn toned(text: &str, tone: Tone) -> String {
    format!("{0}{text}{0:#}", ansi(tone))
}

impl Highlighter for Helper {
    fn highlight<'l>(&self, line: &'l str, cursor: usize) -> Cow<'l, str> {
        let script = parse(line, &self.worlds);
        let tone = |class| match class {
            Class::Command => Tone::Max,
            Class::Keyword | Class::Setting => Tone::Command,
            Class::Name => Tone::Plain,
            Class::Number => Tone::Chance,
            Class::Text => Tone::Prize,
            Class::Comment => Tone::Faint,
        };
        let mut parts: Vec<_> = script
            .classes()
            .into_iter()
            .map(|(span, class)| (span, tone(class)))
            .collect();
        // A word that is still being typed is no mistake yet.
        let strays = script
            .statements
            .iter()
            .filter_map(|statement| statement.tokens.iter().find(|token| token.slot.is_none()));
        parts.extend(
            strays
                .filter(|token| token.span.end != cursor)
                .map(|token| (token.span.clone(), Tone::Bad)),
        );
        parts.sort_by_key(|(span, _)| span.start);
        let mut painted = String::new();
        let mut end = 0;
        for (span, tone) in parts {
            painted += &line[end..span.start];
            end = span.end;
            painted += &toned(&line[span], tone);
        }
        Cow::Owned(painted + &line[end..])
    }

    fn highlight_prompt<'b, 's: 'b, 'p: 'b>(&'s self, prompt: &'p str, _: bool) -> Cow<'b, str> {
        Cow::Owned(toned(prompt, Tone::Strong))
    }

    fn highlight_hint<'h>(&self, hint: &'h str) -> Cow<'h, str> {
        Cow::Owned(toned(hint, Tone::Faint))
    }

    fn highlight_char(&self, _: &str, _: usize, kind: CmdKind) -> bool {
        kind != CmdKind::MoveCursor
    }
}

impl Validator for Helper {
    fn validate(&self, context: &mut ValidationContext<'_>) -> rustyline::Result<ValidationResult> {
        Ok(if parse(context.input(), &self.worlds).is_unfinished {
            ValidationResult::Incomplete
        } else {
            ValidationResult::Valid(None)
        })
    }
}
