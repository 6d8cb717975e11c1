//! Which of a text's literals is the tree.

use ahash::{AHashMap, AHashSet};

use super::graph::kind_named;
use super::objects::is_object;
use super::shapes::name_of;
use crate::text::literal::{Entry, Literal, Shape};
use crate::text::{Fault, listed, quoted};
use crate::worlds::strangers::TREE_FORMS;

pub type Named<'l, 'a> = (&'l str, &'l Literal<'a>);

pub fn is_tree_name(name: &str) -> bool {
    ["tree", "graph", "game", "root"]
        .iter()
        .any(|word| name.to_lowercase().contains(word))
}

/// A map whose keys are nodes, and whose values name other nodes.
pub fn by_name<'l, 'a>(literal: &'l Literal<'a>, text: &str) -> Option<&'l [Entry<'a>]> {
    let entries = literal.entries().filter(|entries| !is_object(entries))?;
    let is_kind = |key: &Literal<'_>| key.word().and_then(kind_named).is_some();
    let has_numbered_nodes = entries
        .iter()
        .all(|(key, _)| matches!(key.shape, Shape::Number(_)));
    let is_reference = |child: &Literal<'_>| {
        (child.word().is_some() && child.number().is_none())
            || (has_numbered_nodes && child.number().is_some())
    };
    let keys: AHashSet<&str> = entries
        .iter()
        .filter_map(|(key, _)| name_of(key, text))
        .collect();
    let names_children = |value: &Literal<'_>| match &value.shape {
        Shape::List(_, items) if items.iter().any(is_reference) => true,
        Shape::Map(entries)
            if !is_object(entries)
                && entries
                    .iter()
                    .any(|(_, child)| child.word().is_some() && is_reference(child)) =>
        {
            true
        }
        _ => {
            value.is_compound()
                && value
                    .descendants()
                    .any(|part| part.word().is_some_and(|word| keys.contains(word)))
        }
    };
    let is_one_root =
        matches!(entries, [(key, children)] if children.is_compound() && !is_kind(key));
    (is_one_root
        || (!entries.iter().all(|(key, _)| is_kind(key))
            && entries.iter().any(|(_, value)| names_children(value))))
    .then_some(entries)
}

/// A map that gives each name a number or a kind, and so is no tree by itself.
pub fn is_table(literal: &Literal<'_>) -> bool {
    literal.entries().is_some_and(|entries| {
        !is_object(entries) && entries.iter().all(|(_, value)| !value.is_compound())
    })
}

/// Whether a value could be a whole tree: it holds a number or a node, and calls nothing but constructors.
pub fn is_tree(
    literal: &Literal<'_>,
    text: &str,
    variables: &AHashMap<&str, &Literal<'_>>,
) -> bool {
    if by_name(literal, text).is_some() {
        return true;
    }
    let mut has_content = false;
    for part in literal.descendants() {
        match &part.shape {
            Shape::Call(call) => {
                let callee = call.callee.to_lowercase();
                let is_node = kind_named(&callee).is_some()
                    || ["node", "leaf", "branch", "tree", "terminal"]
                        .iter()
                        .any(|word| callee.ends_with(word));
                let takes_a_tree = call.arguments.iter().any(|argument| matches!(argument.shape, Shape::Name(name) if variables.get(name).is_some_and(|value| value.is_compound())));
                let is_built = callee.contains('_')
                    && !callee.ends_with("node")
                    && kind_named(&callee).is_none();
                if is_built
                    || (!is_node && (takes_a_tree || !call.callee.starts_with(char::is_uppercase)))
                {
                    return false;
                }
            }
            Shape::Name(name) => match variables.get(name) {
                Some(value) => {
                    has_content |= value.is_compound()
                        || (literal.items().is_some() && value.number().is_some())
                }
                None if kind_named(name).is_some() || name.contains('.') => {}
                None => return false,
            },
            _ => has_content |= part.number().is_some(),
        }
    }
    has_content && literal.is_compound()
}

/// The literal that is the tree, with its variable.
pub fn choose<'l, 'a>(
    text: &str,
    named: &[Named<'l, 'a>],
    wanted: Option<&str>,
) -> Result<Named<'l, 'a>, Fault> {
    if let Some(&found) = named
        .iter()
        .rev()
        .find(|(name, value)| Some(*name) == wanted && value.is_compound())
    {
        return Ok(found);
    }
    // A variable stands for what it was given before it is used, or else for the list that it is given first.
    let mut variables: AHashMap<&str, &Literal<'_>> = named
        .iter()
        .rev()
        .filter(|(_, value)| value.items().is_some())
        .copied()
        .collect();
    let mut trees: Vec<Named<'l, 'a>> = Vec::new();
    let mut parts = AHashSet::new();
    let mut arguments = Vec::new();
    for &(name, value) in named {
        if is_tree(value, text, &variables)
            || (named.len() == 1 && value.is_compound() && !matches!(value.shape, Shape::Call(_)))
        {
            let is_alias = matches!(&value.shape, Shape::Call(call) if kind_named(call.callee).is_none() && matches!(call.arguments[..], [Literal { shape: Shape::Name(_), .. }]));
            if !is_alias {
                parts.extend(value.descendants().filter_map(|part| {
                    if let Shape::Name(name) = part.shape {
                        Some(name)
                    } else {
                        None
                    }
                }));
                trees.push((name, value));
            }
        } else if matches!(value.shape, Shape::Call(_)) {
            let written = value
                .descendants()
                .find(|part| !matches!(part.shape, Shape::Call(_)) && part.is_compound());
            arguments.extend(
                written
                    .filter(|part| is_tree(part, text, &variables))
                    .map(|part| ("", part)),
            );
        }
        variables.insert(name, value);
    }
    trees.retain(|(name, _)| !parts.contains(name));
    if trees.is_empty() {
        trees = arguments;
    }

    // A flat list or a table beside a deeper value is that one's leaves, or nothing at all.
    let is_deep = |(_, value): &Named<'_, '_>| {
        !is_table(value)
            && value
                .descendants()
                .skip(1)
                .any(|part| part.is_compound() || parts.contains(part.word().unwrap_or_default()))
    };
    if trees.iter().any(is_deep) {
        trees.retain(is_deep);
    }
    if wanted.is_none() && trees.iter().filter(|(name, _)| is_tree_name(name)).count() == 1 {
        let is_other_tree = |value: &Literal<'_>| {
            value
                .descendants()
                .filter(|part| part.is_compound())
                .count()
                > 2
                && !is_rows(value)
        };
        trees.retain(|(name, value)| is_tree_name(name) || is_other_tree(value));
    }
    let mut names: Vec<&str> = trees
        .iter()
        .map(|&(name, _)| name)
        .filter(|name| !name.is_empty())
        .collect();
    names.dedup();
    match (&trees[..], wanted) {
        ([], _) => Err(Fault::new("no tree was found in this text")
            .at(0..0)
            .help(TREE_FORMS)),
        ([only], _) => Ok(*only),
        (_, Some(wanted)) => Err(Fault::unknown("tree", wanted, &names).at(0..0)),
        ([_, (_, second), ..], None) if names.len() > 1 => {
            let fault = Fault::new(format!(
                "the file has several trees: {}",
                listed(&names[..names.len().min(12)], "and")
            ));
            Err(fault
                .at(second.span.clone())
                .help(format!("pick one, as in `load FILE name={}`", names[0])))
        }
        ([_, (name, second), ..], None) if !name.is_empty() => {
            let fault = Fault::new(format!("{} is given several trees", quoted(name)))
                .at(second.span.clone());
            Err(fault.help(format!(
                "`load FILE name={name}` takes the last, and `line=N` the one on that line"
            )))
        }
        ([_, (_, second), ..], None) => Err(Fault::new(
            "the file has several trees, with no names to tell them by",
        )
        .at(second.span.clone())
        .help("if each has a line of its own, pick one, as in `load FILE line=1`")),
    }
}

/// A list of tuples of small whole numbers, as a program's directions or lines are.
fn is_rows(literal: &Literal<'_>) -> bool {
    let is_row = |row: &Literal<'_>| matches!(&row.shape, Shape::List('(', items) if items.iter().all(|item| item.number().is_some()));
    literal.items().is_some_and(|rows| rows.iter().all(is_row))
}
