//! The forms in which people write trees, and which of them a text is in.
//!
//! Nested lists and CS188's tests have readers of their own. Every other form becomes literals, whose shapes
//! `shapes` turns into a `graph`.

mod chances;
mod choosing;
mod flat;
mod graph;
mod graph_test;
mod lines;
mod nested;
mod objects;
mod outline;
mod plain;
mod programs;
mod shapes;

use super::tree::{Tree, Vertex};
use crate::options::conventions::{DEPTH_UNIT, DepthUnit};
use crate::options::standard::DEPTH;
use crate::options::{Param, Setting, Values};
use crate::search::Player;
use crate::text::{Fault, literal};
use crate::worlds::Likeness;

static NAME: Setting<Option<String>> = Setting::optional_word(
    "name",
    "which of a file's trees, by its variable or its root",
);
static LINE: Setting<Option<usize>> = Setting::optional_whole(
    "line",
    1..=100_000_000,
    "which line, in a file of one tree a line",
);
static BRANCHING: Setting<Option<usize>> = Setting::optional_whole(
    "branching",
    2..=1_000_000,
    "makes a full tree of a flat list of leaves, with so many children a node",
);

pub static OPTIONS: &[&Param] = &[&NAME.param, &LINE.param, &BRANCHING.param];

pub struct Read {
    pub tree: Tree,
    pub implied: Values,
    pub notes: Vec<String>,
}

impl Read {
    /// A tree that is searched to its deepest leaf, `height` plies down.
    fn whole(tree: Tree, height: usize, notes: Vec<String>) -> Self {
        let implied = Values::default()
            .with(&DEPTH, height)
            .with(&DEPTH_UNIT, DepthUnit::Plies);
        Self {
            tree,
            implied,
            notes,
        }
    }
}

pub fn likeness(text: &str) -> Likeness {
    if graph_test::recognises(text) || nested::recognises(text) {
        return Likeness::Likely;
    }
    let has_structure =
        text.contains(['[', '(', '{']) || lines::recognises(text) || outline::recognises(text);
    Likeness::Faint.when(has_structure || flat::is_bare(text))
}

pub fn read(text: &str, options: &Values) -> Result<Read, Fault> {
    let name = options.get(&NAME);
    let mut read = match (options.get(&LINE), options.get(&BRANCHING)) {
        (Some(line), branching) => {
            let (offset, own) = lines::pick(text, line)?;
            read_form(own, name.as_deref(), branching).map_err(|fault| fault.shifted(offset))?
        }
        (None, branching) => read_form(text, name.as_deref(), branching)?,
    };
    read.notes.extend(note_on_min_root(&read.tree));
    Ok(read)
}

fn read_form(text: &str, name: Option<&str>, branching: Option<usize>) -> Result<Read, Fault> {
    if let Some(branching) = branching {
        return flat::read(text, name, branching);
    } else if flat::is_bare(text) {
        return Err(flat::needs_branching(text));
    } else if graph_test::recognises(text) {
        return refuse_name(name).and_then(|()| graph_test::read(text));
    } else if lines::are_pairs(text) {
        return lines::read_pairs(text, name);
    } else if lines::recognises(text) {
        return lines::read(text, name);
    } else if outline::recognises(text) {
        return refuse_name(name).and_then(|()| outline::read(text));
    } else if !nested::recognises(text) {
        return programs::read(text, name);
    }

    // Plain lists are read as they always were, with or without commas.
    let literal = literal::read(text);
    let is_plain = literal.as_ref().map_or(true, plain::is_plain);
    let lists = (is_plain && name.is_none()).then(|| nested::read(text));
    match (lists, literal) {
        (Some(Ok(mut read)), literal) => {
            read.notes.extend(
                literal
                    .ok()
                    .and_then(|literal| plain::note_on_lone_list(&literal)),
            );
            Ok(read)
        }
        (Some(Err(fault)), Ok(_)) => Err(fault),
        (_, Ok(literal)) => programs::read_one(text, &literal, name),
        (lists, Err(fault)) => {
            let faults = lists.and_then(Result::err).into_iter().chain([fault]);
            let furthest = faults
                .rev()
                .max_by_key(|fault| fault.span().map(|span| span.start))
                .expect("there is one");
            Err(furthest)
        }
    }
}

fn refuse_name(name: Option<&str>) -> Result<(), Fault> {
    name.map_or(Ok(()), |_| {
        Err(Fault::new("this file holds one tree, so `name=` has none to pick").at(0..0))
    })
}

fn note_on_min_root(tree: &Tree) -> Option<String> {
    let root = &tree.vertices[tree.root];
    let has_no_kind = |vertex: &Vertex| vertex.player.is_none() && !vertex.edges.is_empty();
    let is_doubled = root.player == Some(Player::Min)
        && root
            .edges
            .iter()
            .any(|edge| has_no_kind(&tree.vertices[edge.child]));
    is_doubled.then(|| {
        "the root is MIN, and so is the level below it, which names no kind and keeps its turn; \
         `set root min` makes that level MAX"
            .to_owned()
    })
}
