//! The candidates that Tab goes through, and their list under the line.

use crate::lang::completion::Completion;
use crate::text::printable;

const MOST_ROWS: usize = 10;

pub struct Menu {
    completion: Completion,
    /// The line up to the cursor, as the last Tab left it.
    line: String,
    chosen: Option<usize>,
}

impl Menu {
    /// `line` ends at the cursor. What all the offers start with is filled in.
    pub fn open(completion: Completion, line: &str) -> Self {
        let words = completion.offers.iter().map(|offer| offer.word.as_str());
        let shared = words.reduce(shared_start).unwrap_or_default();
        let (before, typed) = line.split_at(completion.start);
        let word = if shared.len() > typed.len() {
            shared
        } else {
            typed
        };
        Self {
            line: format!("{before}{word}"),
            completion,
            chosen: None,
        }
    }

    /// Whether nothing but Tab has been pressed since it was opened.
    pub fn is_open_at(&self, line: &str) -> bool {
        self.line == line
    }

    pub fn choose_next(&mut self) {
        let Completion { start, offers } = &self.completion;
        let next = self.chosen.map_or(0, |chosen| (chosen + 1) % offers.len());
        self.line.replace_range(*start.., &offers[next].word);
        self.chosen = Some(next);
    }

    /// Where the word starts, and what it is to be now.
    pub fn word(&self) -> (usize, &str) {
        let start = self.completion.start;
        (start, &self.line[start..])
    }

    /// The page that holds the chosen offer. Each row starts with a newline, and is narrower than `width`.
    pub fn rows(&self, width: usize) -> String {
        let offers = &self.completion.offers;
        let first = self.chosen.unwrap_or_default() / MOST_ROWS * MOST_ROWS;
        let page = &offers[first..offers.len().min(first + MOST_ROWS)];
        let widest = page
            .iter()
            .map(|offer| offer.word.chars().count())
            .max()
            .unwrap_or_default();
        let mut rows = String::new();
        for (index, offer) in (first..).zip(page) {
            let mark = if self.chosen == Some(index) { '>' } else { ' ' };
            let row = format!("{mark} {:widest$}  {}", offer.word, offer.summary);
            rows.push('\n');
            rows.extend(
                printable(row.trim_end())
                    .chars()
                    .take(width.saturating_sub(1)),
            );
        }
        if offers.len() > MOST_ROWS {
            rows += &format!(
                "\n  {} to {} of {}",
                first + 1,
                first + page.len(),
                offers.len()
            );
        }
        rows
    }
}

fn shared_start<'a>(one: &'a str, other: &str) -> &'a str {
    let shared = one
        .chars()
        .zip(other.chars())
        .take_while(|(own, theirs)| own == theirs);
    &one[..shared.map(|(letter, _)| letter.len_utf8()).sum()]
}
