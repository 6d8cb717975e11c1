//! A flat list of leaves, from which `branching=` makes a full tree.

use super::Read;
use super::graph::{Branch, Graph};
use super::lines::{span_in, written_lines};
use crate::text::literal::{self, Binding, Literal, Program, number};
use crate::text::{Fault, Span, counted, listed, quoted};

fn words(text: &str) -> impl Iterator<Item = &str> {
    let parts = written_lines(text)
        .flat_map(|line| line.split(|c: char| c.is_whitespace() || ",;".contains(c)));
    parts.filter(|word| !word.is_empty())
}

/// Numbers alone, with no brackets and no outline's indentation.
pub fn is_bare(text: &str) -> bool {
    words(text).next().is_some()
        && words(text).all(|word| number(word).is_some())
        && !super::outline::recognises(text)
}

/// The least branching that makes a full tree of several plies from so many leaves.
pub fn likely_branching(leaves: usize) -> Option<usize> {
    (2..=leaves.isqrt()).find(|&branching| branching.pow(leaves.ilog(branching)) == leaves)
}

pub fn needs_branching(text: &str) -> Fault {
    let leaves = words(text).count();
    let first = words(text).next().map_or(0..0, |word| span_in(text, word));
    let branching = likely_branching(leaves).unwrap_or(leaves.max(2));
    Fault::new(format!(
        "this seems to be a list of {}, and says nothing of the tree above them",
        counted(leaves, "leaf")
    ))
    .at(first)
    .help(format!(
        "`load FILE branching={branching}` makes a full tree of them"
    ))
}

pub fn read(text: &str, wanted: Option<&str>, branching: usize) -> Result<Read, Fault> {
    let leaves = leaves(text, wanted)?;
    let count = leaves.len();
    let lower = branching.pow(count.max(1).ilog(branching));
    if lower != count {
        let fault = Fault::new(format!(
            "{} make no full tree of branching {branching}, as {lower} or {} would",
            counted(count, "leaf"),
            lower.saturating_mul(branching)
        ));
        let fault = fault.at(leaves.last().map_or(0..0, |(_, span)| span.clone()));
        return Err(match likely_branching(count) {
            Some(other) => fault.help(format!("`branching={other}` fits")),
            None => fault,
        });
    }
    let mut graph = Graph::default();
    let mut level = leaves
        .into_iter()
        .map(|(value, span)| graph.leaf(value, span))
        .collect::<Result<Vec<_>, _>>()?;
    while level.len() > 1 {
        let mut above = Vec::new();
        for children in level.chunks(branching) {
            let parent = graph.add(Default::default(), 0..0)?;
            graph.connect(parent, children.iter().copied().map(Branch::to).collect())?;
            above.push(parent);
        }
        level = above;
    }
    graph.finish(level[0])
}

fn leaves(text: &str, wanted: Option<&str>) -> Result<Vec<(f64, Span)>, Fault> {
    let no_number = |span: Span| {
        Fault::new(format!(
            "expected a leaf's value, not {}",
            quoted(&text[span.clone()])
        ))
        .at(span)
    };
    let inside = literal::skip_blanks(text)
        .trim_end()
        .strip_prefix(['[', '(', '{'])
        .and_then(|rest| rest.strip_suffix([']', ')', '}']));
    let bare = inside.unwrap_or(text);
    if !bare.contains(['[', '(', '{']) {
        let leaf = |word| {
            number(word)
                .map(|value| (value, span_in(text, word)))
                .ok_or_else(|| no_number(span_in(text, word)))
        };
        return words(bare)
            .take(super::super::tree::NODE_LIMIT + 1)
            .map(leaf)
            .collect();
    }
    let program = Program::read(text);
    let is_flat = |value: &Literal<'_>| {
        value.items().is_some_and(|items| {
            items.len() > 1 && items.iter().all(|item| item.number().is_some())
        })
    };
    let is_wanted = |binding: &&Binding<'_>| {
        is_flat(&binding.value) && wanted.is_none_or(|wanted| wanted == binding.name)
    };
    match program
        .bindings
        .iter()
        .filter(is_wanted)
        .collect::<Vec<_>>()[..]
    {
        [only] => Ok(only
            .value
            .items()
            .into_iter()
            .flatten()
            .filter_map(|item| Some((item.number()?, item.span.clone())))
            .collect()),
        [] => Err(program
            .fault
            .clone()
            .filter(|_| program.bindings.is_empty())
            .unwrap_or_else(|| {
                Fault::new("`branching=` takes a flat list of numbers, and none was found")
                    .at(0..0)
                    .help("a nested tree loads without it")
            })),
        ref several => {
            let names: Vec<&str> = several
                .iter()
                .take(12)
                .map(|binding| binding.name)
                .collect();
            let fault = Fault::new(format!(
                "the file has several lists: {}",
                listed(&names, "and")
            ));
            Err(fault
                .at(several[1].value.span.clone())
                .help("pick one with `name=` or `line=`"))
        }
    }
}
