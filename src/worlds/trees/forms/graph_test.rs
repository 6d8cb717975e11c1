//! Reads Berkeley CS188's `.test` files of the class `GraphGameTreeTest`.

use ahash::{AHashMap, AHashSet};

use super::super::tree::{Edge, Tree, Vertex};
use super::Read;
use crate::options::conventions::{CUT, Cut, DEPTH_UNIT, DepthUnit};
use crate::options::standard::{DEPTH, PLY_LIMIT};
use crate::options::{Kind, Values};
use crate::search::{Algorithm, Player};
use crate::text::literal::number;
use crate::text::{Fault, Span, Word, lines_with_offsets, quoted, span_of, words_with_spans};

const CLASS: &str = "GraphGameTreeTest";

pub fn recognises(text: &str) -> bool {
    text.lines()
        .any(|line| line.trim_start().starts_with("class:") && line.contains('"'))
}

fn is_comment(rest: &str) -> bool {
    rest.trim().is_empty() || rest.trim_start().starts_with('#')
}

fn is_fence(line: &str) -> bool {
    line.trim_start()
        .strip_prefix("\"\"\"")
        .is_some_and(is_comment)
}

/// What stands between the first quote, and the first after it that ends the line or comes before a comment.
fn unquoted(written: &str) -> Option<&str> {
    let rest = written.trim_start().strip_prefix('"')?;
    let (end, _) = rest
        .match_indices('"')
        .find(|&(at, _)| is_comment(&rest[at + 1..]))?;
    Some(&rest[..end])
}

/// The line of the key, and the lines of the value with their offsets.
type Entry<'a> = (Span, Vec<(usize, &'a str)>);

struct Entries<'a>(AHashMap<&'a str, Entry<'a>>);

impl<'a> Entries<'a> {
    /// A value is `"one line"`, or lines between two `"""`. A comment may follow any of those, and of two entries
    /// with one key the last wins, as in Berkeley's own parser.
    fn read(text: &'a str) -> Result<Self, Fault> {
        let mut entries = AHashMap::new();
        let mut lines = lines_with_offsets(text);
        while let Some((offset, line)) =
            lines.find(|(_, line)| !line.trim().is_empty() && !line.trim_start().starts_with('#'))
        {
            let whole = offset..offset + line.len();
            let malformed = || Fault::new("expected `key: \"value\"`").at(whole.clone());
            let (key, written) = line.split_once(':').ok_or_else(malformed)?;
            let mut value = Vec::new();
            if is_fence(written) {
                loop {
                    match lines
                        .next()
                        .ok_or_else(|| Fault::new("this block is never closed").at(whole.clone()))?
                    {
                        (_, line) if is_fence(line) => break,
                        line => value.push(line),
                    }
                }
            } else {
                let inside = unquoted(written).ok_or_else(malformed)?;
                value.push((whole.end - written.trim_start().len() + 1, inside));
            }
            entries.insert(key.trim(), (whole, value));
        }
        Ok(Self(entries))
    }

    /// The words of each line that has any; none if the key is missing.
    fn rows(&self, key: &str) -> impl Iterator<Item = Vec<Word<'a>>> {
        let lines = self.0.get(key).into_iter().flat_map(|(_, lines)| lines);
        lines
            .map(|&(offset, line)| {
                words_with_spans(offset, line)
                    .take_while(|(_, word)| !word.starts_with('#'))
                    .collect::<Vec<_>>()
            })
            .filter(|row| !row.is_empty())
    }

    fn word(&self, key: &str) -> Result<Word<'a>, Fault> {
        let (span, _) = self
            .0
            .get(key)
            .ok_or_else(|| Fault::new(format!("the file has no `{key}:` entry")).at(0..0))?;
        match &self.rows(key).flatten().take(2).collect::<Vec<_>>()[..] {
            [word] => Ok(word.clone()),
            _ => Err(Fault::new(format!("`{key}` must be one word")).at(span.clone())),
        }
    }

    fn whole(&self, key: &str, least: u64) -> Result<usize, Fault> {
        let (span, word) = self.word(key)?;
        Kind::Whole(least, PLY_LIMIT as u64)
            .parse(key, word)
            .map_err(|fault| fault.at(span))?;
        Ok(word.parse().unwrap_or_default())
    }
}

/// Numbers the states as they are first named.
struct States<'a> {
    tree: Tree,
    numbers: AHashMap<&'a str, usize>,
    first_named: Vec<Span>,
}

impl<'a> States<'a> {
    fn number(&mut self, (span, name): &Word<'a>) -> Result<usize, Fault> {
        if let Some(&known) = self.numbers.get(name) {
            return Ok(known);
        }
        let vertex = self
            .tree
            .add(Vertex {
                name: (*name).to_owned(),
                ..Vertex::default()
            })
            .map_err(|fault| fault.at(span.clone()))?;
        self.numbers.insert(name, vertex);
        self.first_named.push(span.clone());
        Ok(vertex)
    }
}

pub fn read(text: &str) -> Result<Read, Fault> {
    // The class is looked at first, since a file of another class may follow other rules.
    let class_line = lines_with_offsets(text)
        .filter(|(_, line)| line.trim_start().starts_with("class:"))
        .last();
    if let Some((offset, line)) =
        class_line.filter(|(_, line)| line.split('"').nth(1) != Some(CLASS))
    {
        let fault = Fault::new(format!(
            "a test of the class {} holds no tree",
            quoted(line.split('"').nth(1).unwrap_or_default())
        ));
        return Err(fault
            .at(offset..offset + line.len())
            .help(format!("only `{CLASS}` files load")));
    }
    let entries = Entries::read(text)?;
    let is_agent = |agent| entries.rows("alg").flatten().any(|(_, name)| name == agent);
    let is_expectimax = is_agent("ExpectimaxAgent");
    let tree = Tree::new(
        entries.whole("num_agents", 1)?,
        if is_expectimax {
            Player::Chance
        } else {
            Player::Min
        },
    );
    let mut states = States {
        tree,
        numbers: AHashMap::new(),
        first_named: Vec::new(),
    };
    states.tree.root = states.number(&entries.word("start_state")?)?;

    let ends: AHashSet<&str> = entries
        .rows("win_states")
        .chain(entries.rows("lose_states"))
        .flatten()
        .map(|(_, name)| name)
        .collect();
    let mut listed = AHashSet::new();
    for row in entries.rows("successors") {
        let [state, (action_span, action), next] = &row[..] else {
            return Err(
                Fault::new("a successor is three words: state, action, next state")
                    .at(span_of(&row)),
            );
        };
        if !listed.insert((state.1, *action)) {
            return Err(Fault::new(format!(
                "{} has the action {} twice",
                quoted(state.1),
                quoted(action)
            ))
            .at(action_span.clone()));
        }
        if !ends.contains(state.1) {
            let parent = states.number(state)?;
            let child = states.number(next)?;
            states.tree.vertices[parent].edges.push(Edge {
                action: (*action).to_owned(),
                child,
                probability: None,
            });
        }
    }
    for row in entries.rows("evaluation") {
        let [(_, state), (span, word)] = &row[..] else {
            return Err(Fault::new("an evaluation is two words: state, value").at(span_of(&row)));
        };
        let value = number(word).ok_or_else(|| {
            Fault::new(format!("expected a number, not {}", quoted(word))).at(span.clone())
        })?;
        states
            .numbers
            .get(state)
            .into_iter()
            .for_each(|&vertex| states.tree.vertices[vertex].value = Some(value));
    }

    let depth = entries.whole("depth", 0)?;
    let mut tree = states.tree;
    if let Some(leaf) = valueless_leaf(&tree, depth * tree.agents) {
        return Err(Fault::new(format!(
            "the leaf {} has no value",
            quoted(&tree.vertices[leaf].name)
        ))
        .at(states.first_named[leaf].clone())
        .help("give it one under `evaluation`"));
    }
    tree.test = Some(text.into());
    if is_agent("MinimaxAgent") {
        tree.algorithm = Algorithm::MinMax;
    }
    let implied = Values::default()
        .with(&DEPTH, depth)
        .with(&DEPTH_UNIT, DepthUnit::Rounds);
    Ok(Read {
        tree,
        implied: implied.with(&CUT, Cut::Strict),
        notes: Vec::new(),
    })
}

/// A leaf without a value that the test's own search can come to. The others are ignored.
fn valueless_leaf(tree: &Tree, plies: usize) -> Option<usize> {
    let mut is_seen = vec![false; tree.vertices.len()];
    let mut level = vec![tree.root];
    for _ in 0..=plies {
        level.retain(|&vertex| !std::mem::replace(&mut is_seen[vertex], true));
        let is_valueless = |&vertex: &usize| {
            tree.vertices[vertex].edges.is_empty() && tree.vertices[vertex].value.is_none()
        };
        if let Some(leaf) = level.iter().copied().find(is_valueless) {
            return Some(leaf);
        }
        level = level
            .iter()
            .flat_map(|&vertex| &tree.vertices[vertex].edges)
            .map(|edge| edge.child)
            .collect();
    }
    None
}
