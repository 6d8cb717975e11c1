//! Whether a literal can be left to the reader of nested lists.

use super::graph::kind_named;
use super::shapes::{is_bare_list, weighted};
use crate::search::Player;
use crate::text::literal::{Literal, Shape};
use crate::text::quoted;

/// Whether a literal means what the reader of nested lists takes it for.
pub fn is_plain(literal: &Literal<'_>) -> bool {
    let mut named_lists = 0;
    let mut tagged_lists = 0;
    for part in literal.descendants() {
        let items = match &part.shape {
            Shape::List('[' | '(', items) => items,
            Shape::Text(_) | Shape::Name(_) => continue,
            // Lists have no fractions, and no `float('inf')`.
            Shape::Number(number) if number.is_finite() || part.span.len() < "float(inf)".len() => {
                continue;
            }
            _ => return false,
        };
        let words = items
            .iter()
            .take_while(|item| matches!(item.shape, Shape::Text(_)) && item.number().is_none());
        let (heading, children) = items.split_at(words.count());
        let kind = heading.iter().find_map(|word| kind_named(word.word()?));
        let is_tagged = matches!(children, [only] if is_bare_list(only));
        if (kind.is_some() && is_tagged)
            || (kind == Some(Player::Chance) && weighted(children.iter()).is_some())
        {
            return false;
        }
        if !heading.is_empty() && !matches!(children, [only] if !only.is_compound()) {
            named_lists += 1;
            tagged_lists += usize::from(is_tagged);
        }
    }
    tagged_lists == 0 || tagged_lists < named_lists
}

/// Nested lists take the list in `("B", [3, 12])` for a level of its own.
pub fn note_on_lone_list(literal: &Literal<'_>) -> Option<String> {
    let name = literal.descendants().find_map(|part| match part.items()? {
        [name, only] if is_bare_list(only) && name.number().is_none() => name.word(),
        _ => None,
    })?;
    Some(format!(
        "the list after {} is read as its one child; without the list's brackets, its items are the children",
        quoted(name)
    ))
}
