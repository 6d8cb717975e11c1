//! The tree of a program, from its literal and the others that belong to it.

use ahash::AHashMap;

use super::choosing::{Named, by_name, choose, is_table, is_tree, is_tree_name};
use super::graph::kind_named;
use super::objects::is_object;
use super::shapes::{Builder, Scope, name_of};
use super::{Read, nested, plain};
use crate::search::Player;
use crate::text::literal::{Binding, Entry, Literal, Program, Shape, field, is_spelling_of};
use crate::text::{Fault, quoted};

/// The keys under which a file may keep its tree, beside other things.
const WRAPPED: &[&str] = &[
    "tree",
    "gametree",
    "graph",
    "succs",
    "successors",
    "adjacency",
    "root",
    "game",
    "children",
];
const STARTS: &[&str] = &[
    "initial",
    "initialstate",
    "start",
    "startstate",
    "startnode",
    "root",
    "rootnode",
];

pub fn read(text: &str, wanted: Option<&str>) -> Result<Read, Fault> {
    let program = Program::read(text);
    let named: Vec<Named<'_, '_>> = program
        .bindings
        .iter()
        .map(|Binding { name, value }| (*name, value))
        .collect();
    let chosen = choose(text, &named, wanted);
    // A damaged value that is longer than the tree that was found is more likely the tree that was meant.
    if let (Some(fault), Some((name, length))) = (&program.fault, program.damaged) {
        let is_meant = match (&chosen, wanted) {
            (Ok(_), Some(_)) => false,
            (Ok((_, found)), None) => {
                !name.is_empty() && length > found.span.len() && is_tree_name(name)
            }
            (Err(_), Some(wanted)) => wanted == name,
            (Err(_), None) => !named
                .iter()
                .any(|(_, value)| is_tree(value, text, &AHashMap::new())),
        };
        if is_meant {
            return Err(fault.clone());
        }
    }
    let chosen = chosen?;
    let used = |name: &str| {
        name == chosen.0
            || chosen
                .1
                .descendants()
                .any(|part| part.shape == Shape::Name(name))
    };
    if let Some((name, span)) = program
        .changed
        .iter()
        .take(1000)
        .find(|(name, _)| used(name))
    {
        let fault = Fault::new(format!(
            "the program goes on to change {}, and it is never run",
            quoted(name)
        ));
        return Err(fault
            .at(span.clone())
            .help("write the tree as one value, or let the program print it"));
    }
    build(text, &named, chosen, wanted)
}

/// A text that is one literal.
pub fn read_one(text: &str, literal: &Literal<'_>, wanted: Option<&str>) -> Result<Read, Fault> {
    build(text, &[], ("", literal), wanted)
}

fn build<'l, 'a>(
    text: &'l str,
    named: &[Named<'l, 'a>],
    (variable, literal): Named<'l, 'a>,
    wanted: Option<&str>,
) -> Result<Read, Fault> {
    let is_wrapper = |entries: &&[Entry<'_>]| {
        let is_node =
            field(entries, &["children"]).is_some_and(|children| by_name(children, text).is_none());
        entries.len() <= 40 && !is_node
    };
    let wrapped = literal.entries().filter(is_wrapper).and_then(|entries| {
        let is_whole = |value: &&Literal<'_>| {
            value.is_compound()
                && (by_name(value, text).is_some() || value.entries().is_none_or(is_object))
        };
        let tree = WRAPPED
            .iter()
            .filter_map(|key| field(entries, &[key]))
            .find(is_whole)?;
        let names_nodes = tree
            .items()
            .is_some_and(|items| items.iter().any(|item| item.word().is_some()));
        let is_root_node = field(entries, &["root"]).is_some_and(|root| std::ptr::eq(root, tree))
            && (names_nodes || by_name(literal, text).is_some() && entries.len() > 1);
        (!is_root_node).then_some((entries, tree))
    });
    if let Some((entries, tree)) = wrapped {
        let beside: Vec<_> = entries
            .iter()
            .filter_map(|(key, value)| Some((key.word()?, value)))
            .collect();
        let mut read = build(
            text,
            &beside,
            ("", tree),
            wanted.filter(|&wanted| wanted != variable),
        )?;
        let min_first = beside
            .iter()
            .find(|(_, value)| value.word().and_then(kind_named) == Some(Player::Min));
        read.notes.extend(min_first.map(|(key, _)| {
            format!(
                "{} is not read; `set root min` lets MIN act first",
                quoted(key)
            )
        }));
        return Ok(read);
    }

    let wanted = wanted.filter(|&wanted| wanted != variable);
    // What a variable is given after the tree is made does not change the tree.
    let (earlier, later): (Vec<Named<'l, 'a>>, Vec<_>) = named
        .iter()
        .partition(|(_, value)| value.span.start <= literal.span.start);
    let mut scope = Scope {
        variables: later.into_iter().rev().chain(earlier).collect(),
        ..Scope::default()
    };
    if let Some(entries) = by_name(literal, text) {
        let start = named.iter().rev().find(|(name, value)| {
            !value.is_compound() && STARTS.iter().any(|plain| is_spelling_of(name, plain))
        });
        for (_, table) in named.iter().filter(|(_, value)| is_table(value)) {
            add_table(&mut scope, table.entries().unwrap_or_default(), text)?;
        }
        let is_numbered = entries.iter().all(|(key, _)| key.number().is_some());
        let is_flat = |value: &Literal<'_>| {
            value.items().is_some_and(|items| {
                items.iter().any(|item| item.number().is_some())
                    && !items.iter().any(Literal::is_compound)
            })
        };
        if let Some((name, values)) = named
            .iter()
            .find(|(_, value)| is_numbered && scope.values.is_empty() && is_flat(value))
        {
            let fault = Fault::new(format!(
                "which leaf each number of {} belongs to cannot be told",
                quoted(name)
            ));
            return Err(fault
                .at(values.span.clone())
                .help("write the values by their nodes, as in `{3: 30, 4: 120}`"));
        }
        let nodes = entries.iter().map(|(key, definition)| (key, definition));
        return read_by_name(
            text,
            scope,
            nodes.collect(),
            start.map(|&(_, start)| start),
            wanted,
        );
    }
    if let Some(nodes) = listed_objects(literal) {
        return read_by_name(text, scope, nodes, None, wanted);
    }
    if let Some(wanted) = wanted {
        let known: Vec<&str> = [variable]
            .into_iter()
            .filter(|name| !name.is_empty())
            .collect();
        return Err(Fault::unknown("tree", wanted, &known).at(0..0));
    }

    let uses_variables = literal
        .descendants()
        .any(|part| matches!(part.shape, Shape::Name(name) if scope.variables.contains_key(name)));
    let written = &text[literal.span.clone()];
    if !uses_variables
        && plain::is_plain(literal)
        && let Ok(read) = nested::read(written)
    {
        return Ok(read);
    }
    for (_, table) in named
        .iter()
        .filter(|(_, value)| is_table(value) && !std::ptr::eq(*value, literal))
    {
        add_table(&mut scope, table.entries().unwrap_or_default(), text)?;
    }
    // Only names can be looked up here: a number in a list is a leaf.
    scope
        .values
        .retain(|name, _| crate::text::literal::number(name).is_none());
    let mut builder = Builder::new(text, scope);
    let is_slotted = |part: &Literal<'_>| matches!(part.items(), Some([name, slot, _, ..]) if name.word().is_some() && slot.is_nothing());
    builder.has_value_slots = literal.descendants().any(is_slotted);
    let root = builder.tree(literal)?;
    builder.graph.finish(root)
}

/// A flat list of objects, each of which names its children.
fn listed_objects<'l, 'a>(
    literal: &'l Literal<'a>,
) -> Option<Vec<(&'l Literal<'a>, &'l Literal<'a>)>> {
    let names_children = |object: &Literal<'_>| {
        let children = object
            .entries()
            .and_then(|entries| field(entries, &["children"])?.items());
        children.is_some_and(|children| {
            children
                .iter()
                .any(|child| child.word().is_some() && child.number().is_none())
        })
    };
    let objects = literal
        .items()
        .filter(|objects| objects.iter().any(names_children))?;
    objects
        .iter()
        .map(|object| Some((field(object.entries()?, &["id", "name"])?, object)))
        .collect()
}

fn add_table<'l>(
    scope: &mut Scope<'l, '_>,
    entries: &'l [Entry<'_>],
    text: &'l str,
) -> Result<(), Fault> {
    for (key, value) in entries {
        let Some(name) = name_of(key, text) else {
            continue;
        };
        if let Some(kind) = value.word().and_then(kind_named) {
            scope.kinds.insert(name, kind);
        } else if let Some(number) = value.number()
            && scope
                .values
                .insert(name, number)
                .is_some_and(|other| other != number)
        {
            return Err(
                Fault::new(format!("{} is given two values", quoted(name))).at(key.span.clone())
            );
        }
    }
    Ok(())
}

/// A tree of nodes that name their children. `start` is the root, where the file names it.
pub fn read_by_name<'l, 'a>(
    text: &'l str,
    mut scope: Scope<'l, 'a>,
    nodes: Vec<(&'l Literal<'a>, &'l Literal<'a>)>,
    start: Option<&'l Literal<'a>>,
    wanted: Option<&str>,
) -> Result<Read, Fault> {
    for &(key, definition) in &nodes {
        let name = name_of(key, text).ok_or_else(|| {
            Fault::new("a node's name is a word or a number").at(key.span.clone())
        })?;
        if scope.nodes.insert(name, definition).is_some() {
            return Err(
                Fault::new(format!("the node {} is defined twice", quoted(name)))
                    .at(key.span.clone()),
            );
        }
    }
    let key_of = |name: &str| {
        nodes
            .iter()
            .map(|&(key, _)| key)
            .find(|key| name_of(key, text) == Some(name))
    };
    let start = match wanted {
        Some(wanted) => Some(key_of(wanted).ok_or_else(|| {
            let names: Vec<&str> = nodes
                .iter()
                .take(2000)
                .filter_map(|(key, _)| name_of(key, text))
                .collect();
            Fault::unknown("tree or node", wanted, &names).at(0..0)
        })?),
        None => start.and_then(|start| key_of(name_of(start, text)?)),
    };
    let mut builder = Builder::new(text, scope);
    let root = match start {
        Some(start) => builder.named_tree(start)?,
        None => {
            for (key, _) in &nodes {
                builder.named_tree(key)?;
            }
            builder.graph.find_root()?
        }
    };
    builder.graph.finish(root)
}
