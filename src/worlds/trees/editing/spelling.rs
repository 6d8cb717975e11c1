//! Small edits of a text that may make a change to its tree, the likeliest first. The caller tests each.

use std::ops::Range;

use super::Change;
use super::sketch::{Sketch, read_value};
use crate::sorting::SharedSort;
use crate::text::literal;

/// Each try reads the whole text again.
const MOST_TRIES: usize = 200;

/// What stands between a pair of brackets.
struct Group {
    /// From the opening bracket to just after the closing one.
    span: Range<usize>,
    items: Vec<Range<usize>>,
}

/// The words and the groups of a text, outside its comments; each list in the order of their starts.
struct Scan<'a> {
    text: &'a str,
    words: Vec<Range<usize>>,
    groups: Vec<Group>,
}

impl<'a> Scan<'a> {
    fn of(text: &'a str) -> Self {
        let mut scan = Self {
            text,
            words: Vec::new(),
            groups: Vec::new(),
        };
        let mut open: Vec<usize> = Vec::new();
        let mut at = 0;
        // Whether what comes next is a part of the last item, as after `0.5:` or `min` in `min(3, 4)`.
        let mut is_joined = false;
        loop {
            let rest = literal::skip_blanks(&text[at..]);
            let start = text.len() - rest.len();
            let Some(first) = rest.chars().next() else {
                return scan;
            };
            is_joined |= start == at && text[..at].ends_with(char::is_alphanumeric);
            let length = match first {
                '"' | '\'' => rest[1..].find(first).map_or(1, |end| end + 2),
                _ => rest
                    .find(|letter: char| letter.is_whitespace() || "()[]{},:=;".contains(letter))
                    .unwrap_or(rest.len()),
            };
            at = start + length.max(first.len_utf8());
            match first {
                ',' | ';' => {}
                ')' | ']' | '}' => {
                    if let Some(group) = open.pop() {
                        scan.groups[group].span.end = at;
                    }
                }
                _ => {
                    let items = open.last().map(|&group| &mut scan.groups[group].items);
                    if let Some(items) = items
                        && (items.is_empty() || !(is_joined || ":=".contains(first)))
                    {
                        items.push(start..at);
                    }
                }
            }
            if !",;".contains(first)
                && let Some(&group) = open.last()
                && let Some(item) = scan.groups[group].items.last_mut()
            {
                item.end = at;
            }
            if "([{".contains(first) {
                open.push(scan.groups.len());
                scan.groups.push(Group {
                    span: start..at,
                    items: Vec::new(),
                });
            } else if length > 0 {
                scan.words.push(start..at);
            }
            is_joined = ":=".contains(first);
        }
    }

    fn replaced(&self, span: Range<usize>, new: &str) -> String {
        format!(
            "{}{new}{}",
            &self.text[..span.start],
            &self.text[span.end..]
        )
    }

    /// What parts a group's items on one line: a comma and a space, or a space alone as in Lisp.
    fn separator(&self) -> &'static str {
        let parts_with_space = |group: &Group| {
            group
                .items
                .windows(2)
                .any(|pair| !self.text[pair[0].end..pair[1].start].contains(','))
        };
        if self.groups.iter().any(parts_with_space) {
            " "
        } else {
            ", "
        }
    }

    fn without_item(&self, group: &Group, place: usize) -> String {
        let items = &group.items;
        let span = match (place.checked_sub(1), items.get(place + 1)) {
            (_, Some(next)) => items[place].start..next.start,
            (Some(before), None) => items[before].end..items[place].end,
            (None, None) => items[place].clone(),
        };
        self.replaced(span, "")
    }

    /// The edits of `group`, if it is the node that has `children`, or that node's parent in a removal.
    fn of_group(
        &self,
        group: &Group,
        children: usize,
        change: &Change,
        place: usize,
    ) -> Vec<String> {
        // In `("MIN", [3, 6])` the kind is in one group, and the children are in another.
        let is_kind_change = matches!(change, Change::Kind(_)) && !group.items.is_empty();
        let heading = if is_kind_change {
            Some(group.items.len().min(2))
        } else {
            group.items.len().checked_sub(children)
        };
        let Some(heading) = heading else {
            return Vec::new();
        };
        let (first, last) = (&group.items[0], &group.items[group.items.len() - 1]);
        match change {
            Change::Add => {
                vec![self.replaced(last.end..last.end, &format!("{}0", self.separator()))]
            }
            Change::Remove if children == 1 => {
                vec![self.replaced(group.span.clone(), &self.text[last.clone()])]
            }
            Change::Remove => vec![self.without_item(group, heading + place)],
            Change::Kind(kind) => {
                let word: &str = kind.into();
                let is_kind = |span: &Range<usize>| {
                    ["max", "min", "chance"].contains(
                        &&*self.text[span.clone()]
                            .trim_matches(['"', '\''])
                            .to_lowercase(),
                    )
                };
                let respelled = |span: &Range<usize>| {
                    let old = self.text[span.clone()].trim_matches(['"', '\'']);
                    let new = if old == old.to_uppercase() {
                        word.to_uppercase()
                    } else {
                        word.to_owned()
                    };
                    self.replaced(span.clone(), &self.text[span.clone()].replace(old, &new))
                };
                let callee = self
                    .words
                    .iter()
                    .find(|span| span.end == group.span.start && is_kind(span));
                match group.items[..heading].iter().position(is_kind) {
                    // A kind that was only added by a click goes again, and the `root` setting turns the node again.
                    Some(own)
                        if self.text[group.items[own].clone()]
                            .chars()
                            .all(char::is_lowercase)
                            && self.names_few_kinds() =>
                    {
                        vec![self.without_item(group, own), respelled(&group.items[own])]
                    }
                    Some(own) => vec![respelled(&group.items[own])],
                    None => callee
                        .map(respelled)
                        .into_iter()
                        .chain([self.replaced(
                            first.start..first.start,
                            &format!("{word}{}", self.separator()),
                        )])
                        .collect(),
                }
            }
            // Python has no `0.5:3`, but it has `(0.5, 3)`.
            Change::Probabilities(shares) => [false, true]
                .map(|as_pairs| self.with_shares(&group.items[heading..], shares, as_pairs))
                .into(),
            Change::Value(_) | Change::Plain => Vec::new(),
        }
    }

    fn with_shares(&self, children: &[Range<usize>], shares: &[String], as_pairs: bool) -> String {
        let is_share = |word: &str| {
            word.chars()
                .all(|letter| letter.is_ascii_digit() || "./ ".contains(letter))
        };
        let mut text = self.text.to_owned();
        for (place, span) in children.iter().enumerate().rev() {
            let own = &self.text[span.clone()];
            let pair = own
                .strip_prefix('(')
                .and_then(|rest| rest.strip_suffix(')')?.split_once(','));
            let child = match pair.filter(|_| as_pairs).or(own.split_once(':')) {
                Some((share, child)) if is_share(share) => child.trim_start(),
                _ => own,
            };
            let new = match shares.get(place).map(|share| share.replace(',', ".")) {
                Some(share) if as_pairs => format!("({share}, {child})"),
                Some(share) => format!("{share}:{child}"),
                None => child.to_owned(),
            };
            text.replace_range(span.clone(), &new);
        }
        text
    }

    fn names_few_kinds(&self) -> bool {
        let is_headed = |group: &&Group| {
            group
                .items
                .first()
                .is_some_and(|first| ["max", "min", "chance"].contains(&&self.text[first.clone()]))
        };
        self.groups.len() == 1 || self.groups.iter().filter(is_headed).count() < self.groups.len()
    }
}

/// `items` from the one at `likeliest` outwards.
fn outwards<T>(items: Vec<T>, likeliest: usize) -> impl Iterator<Item = T> {
    let mut numbered: Vec<(usize, T)> = items.into_iter().enumerate().collect();
    numbered.order_by_key(|(number, _)| number.abs_diff(likeliest));
    numbered.into_iter().map(|(_, item)| item).take(MOST_TRIES)
}

pub fn edits<'a>(
    text: &'a str,
    tree: &Sketch,
    places: &[usize],
    change: &'a Change,
) -> Box<dyn Iterator<Item = String> + 'a> {
    let scan = Scan::of(text);
    let node = tree.at(places);
    if node.kind.is_none() && !matches!(change, Change::Remove) {
        let has_value = |span: &&Range<usize>| {
            literal::number(text[(*span).clone()].trim_matches(['"', '\''])) == node.value
        };
        let numbers: Vec<Range<usize>> = scan.words.iter().filter(has_value).cloned().collect();
        let likeliest = tree.count_before(places, &|other| other.value == node.value);
        let is_round = scan
            .groups
            .first()
            .is_some_and(|group| text[group.span.start..].starts_with('('));
        return Box::new(outwards(numbers, likeliest).map(move |span| {
            let (old, separator) = (&text[span.clone()], scan.separator());
            let new = match change {
                Change::Value(typed) => read_value(typed)
                    .map(|(_, written)| written)
                    .unwrap_or_default(),
                _ if is_round => format!("({old}{separator}0)"),
                _ => format!("[{old}{separator}0]"),
            };
            scan.replaced(span, &new)
        }));
    }
    let (places, place) = match (change, places) {
        (Change::Remove, [above @ .., last]) => (above, *last),
        _ => (places, 0),
    };
    let children = tree.at(places).children.len();
    let likeliest = tree.count_before(places, &|other| other.kind.is_some());
    let groups = outwards((0..scan.groups.len()).collect(), likeliest);
    Box::new(
        groups.flat_map(move |group| scan.of_group(&scan.groups[group], children, change, place)),
    )
}
