//! What the files of weights and of shadows have in common.

use crate::text::{Fault, Word, lines_with_offsets, quoted, words_with_spans};

/// The words of each line of a file that starts with `plyground WHAT FORMAT`. `#` starts a comment.
pub fn versioned_rows<'a>(
    text: &'a str,
    what: &str,
    newest: u32,
) -> Result<impl Iterator<Item = Vec<Word<'a>>> + use<'a>, Fault> {
    const MOST_WORDS: usize = 12;
    let words = |(offset, line): (usize, &'a str)| {
        words_with_spans(offset, line.split('#').next().unwrap_or(line))
            .take(MOST_WORDS)
            .collect()
    };
    let mut rows = lines_with_offsets(text)
        .map(words)
        .filter(|row: &Vec<Word<'a>>| !row.is_empty());
    let first = rows.next().unwrap_or_default();
    match &first[..] {
        [(_, "plyground"), (_, kind), (span, format)] if *kind == what => {
            match format.parse::<u32>() {
                Ok(format) if (1..=newest).contains(&format) => Ok(rows),
                _ => Err(Fault::new(format!(
                    "these {what} are in format {}, and this plyground reads up to {newest}",
                    quoted(format)
                ))
                .at(span.clone())),
            }
        }
        _ => Err(Fault::new(format!(
            "a file of {what} starts with `plyground {what} {newest}`"
        ))
        .at(first.first().map_or(0..0, |(span, _)| span.clone()))
        .help(format!("`export {what} FILE` writes one"))),
    }
}
