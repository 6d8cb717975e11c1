//! Reads nested lists, as Python and Lisp write them.

use ahash::AHashSet;
use nom::branch::alt;
use nom::bytes::complete::{take_till, take_till1, take_while1};
use nom::character::complete::{char, one_of};
use nom::combinator::{opt, recognize};
use nom::multi::many0_count;
use nom::sequence::terminated;
use nom::{IResult, Parser};

use super::super::tree::{Edge, Tree, Vertex, usual_action};
use super::{Read, flat};
use crate::options::standard::PLY_LIMIT;
use crate::search::Player;
use crate::text::literal::{number, string};
use crate::text::{Fault, Span, quoted};

#[derive(Clone, Debug, PartialEq)]
enum Token<'a> {
    Open(char),
    Close(char),
    Word(&'a str),
    Quoted(String),
    /// A word with a colon after it.
    Probability(&'a str),
    Stray,
    End,
}

fn skip_blanks(input: &str) -> &str {
    let blank = take_while1::<_, _, ()>(|c: char| c.is_whitespace() || c == ',');
    let comment = recognize((char('#'), take_till(|c| c == '\n')));
    many0_count(alt((blank, comment)))
        .parse(input)
        .map_or(input, |(rest, _)| rest)
}

pub fn recognises(text: &str) -> bool {
    skip_blanks(text).starts_with(['(', '['])
}

fn token(input: &str) -> IResult<&str, Token<'_>, ()> {
    let word = take_till1(|c: char| c.is_whitespace() || "()[],:#'\"‘“".contains(c));
    let colon = opt(terminated(take_till(|c| c != ' '), char(':')));
    let word = (word, colon).map(|(word, colon)| {
        if colon.is_some() {
            Token::Probability(word)
        } else {
            Token::Word(word)
        }
    });
    let stray = nom::character::complete::anychar.map(|_| Token::Stray);
    alt((
        one_of("([").map(Token::Open),
        one_of(")]").map(Token::Close),
        string.map(|text| Token::Quoted(text.into_owned())),
        word,
        stray,
    ))
    .parse(input)
}

struct Reader<'a> {
    text: &'a str,
    token: Token<'a>,
    span: Span,
    tree: Tree,
    /// Of each list that holds only numbers: its bracket, and their number. `None` once two differ.
    lowest_lists: Option<Vec<(char, usize)>>,
    notes: Vec<String>,
}

/// A node, and the plies from it to its deepest leaf.
type Subtree = (usize, usize);

pub fn read(text: &str) -> Result<Read, Fault> {
    let mut reader = Reader {
        text,
        token: Token::End,
        span: 0..0,
        tree: Tree::default(),
        lowest_lists: Some(Vec::new()),
        notes: Vec::new(),
    };
    reader.advance();
    let (root, height) = reader.node(0)?;
    if reader.token != Token::End {
        return Err(reader
            .fault("the tree has ended before this")
            .help("is a bracket closed too early?"));
    }
    reader.tree.root = root;
    reader.note_other_readings(height);
    Ok(Read::whole(reader.tree, height, reader.notes))
}

impl Reader<'_> {
    /// Says so where the lists probably mean something else than they are read as.
    fn note_other_readings(&mut self, height: usize) {
        let root = &self.tree.vertices[self.tree.root];
        let leaves = root.edges.len();
        let is_flat = height == 1 && root.player.is_none() && root.name.is_empty();
        if let Some(branching) = flat::likely_branching(leaves).filter(|_| is_flat) {
            self.notes.push(format!(
                "this is read as one node with {leaves} leaves; `load FILE branching={branching}` makes a full tree of them"
            ));
        }
        if let Some([('(', length @ 2..)]) = self
            .lowest_lists
            .as_deref()
            .filter(|_| self.text.contains('['))
        {
            self.notes.push(format!(
                "each tuple is read as a node with {length} leaves; if it holds the payoffs of {length} players, \
                 write only MAX's in its place, since a value is one number"
            ));
        }
    }

    /// Keeps track of whether all the leaves stand in tuples of one length.
    fn survey(&mut self, vertex: &Vertex, bracket: char, height: usize) {
        let is_leaf = |edge: &Edge| self.tree.vertices[edge.child].edges.is_empty();
        let own = (bracket, vertex.edges.len());
        let is_bare = height == 1 && vertex.player.is_none() && vertex.name.is_empty();
        if vertex.edges.iter().any(is_leaf) {
            let is_alike = is_bare
                && self
                    .lowest_lists
                    .as_ref()
                    .is_some_and(|lists| lists.iter().all(|&other| other == own));
            self.lowest_lists = is_alike.then(|| vec![own]);
        }

        let first_of_pair = |edge: &Edge| match &self.tree.vertices[edge.child].edges[..] {
            [first, _] => self.tree.vertices[first.child]
                .value
                .filter(|&value| 0.0 < value && value < 1.0),
            _ => None,
        };
        let total: Option<f64> = vertex.edges.iter().map(first_of_pair).sum();
        if total.is_some_and(|total| (total - 1.0).abs() <= 1e-6) && self.notes.is_empty() {
            self.notes.push(
                "pairs such as (0.25, 4) are read as nodes with two children; \
                 for probabilities, write `(chance 0.25:4 0.75:12)`"
                    .to_owned(),
            );
        }
    }

    fn advance(&mut self) {
        let input = skip_blanks(&self.text[self.span.end..]);
        let (rest, next) = token(input).unwrap_or((input, Token::End));
        self.token = next;
        self.span = self.text.len() - input.len()..self.text.len() - rest.len();
    }

    fn fault(&self, message: impl Into<String>) -> Fault {
        Fault::new(message).at(self.span.clone())
    }

    fn add(&mut self, vertex: Vertex) -> Result<usize, Fault> {
        self.tree
            .add(vertex)
            .map_err(|fault| fault.at(self.span.clone()))
    }

    fn node(&mut self, nesting: usize) -> Result<Subtree, Fault> {
        let written = quoted(&self.text[self.span.clone()]);
        match self.token {
            Token::Open(_) if nesting == PLY_LIMIT => {
                Err(self.fault(format!("the lists are nested deeper than the limit of {PLY_LIMIT}")))
            }
            Token::Open(bracket) => self.list(bracket, nesting),
            Token::Word(word) if number(word).is_some() => {
                let leaf = self.add(Vertex { value: number(word), ..Vertex::default() })?;
                self.advance();
                Ok((leaf, 0))
            }
            Token::Quoted(ref word) if number(word).is_some_and(f64::is_infinite) => {
                let leaf = self.add(Vertex { value: number(word), ..Vertex::default() })?;
                self.advance();
                Ok((leaf, 0))
            }
            Token::Stray if self.text[self.span.clone()] != *":" => Err(self.fault("this quote is never closed")),
            Token::End => Err(self.fault("expected a number or a list, but the text ends")),
            _ => Err(self
                .fault(format!("expected a number or a list, not {written}"))
                .help("a name or a kind goes first in its list, as in `(B 3 4)`; a named leaf is `(H 6)`")),
        }
    }

    /// The kind and the name that a list may start with, in either order.
    fn heading(&mut self) -> Vertex {
        let mut vertex = Vertex::default();
        loop {
            let word = match &self.token {
                Token::Word(word) if number(word).is_some() || word.eq_ignore_ascii_case("nan") => {
                    return vertex;
                }
                Token::Quoted(word) if number(word).is_some_and(f64::is_infinite) => return vertex,
                Token::Word(word)
                    if !word.starts_with(|c: char| c.is_ascii_digit() || "+-−–.".contains(c)) =>
                {
                    word
                }
                Token::Quoted(word) => word.as_str(),
                _ => return vertex,
            };
            let kinds = [
                ("max", Player::Max),
                ("min", Player::Min),
                ("chance", Player::Chance),
            ];
            match kinds
                .into_iter()
                .find(|(kind, _)| word.eq_ignore_ascii_case(kind))
            {
                Some((_, player)) if vertex.player.is_none() => vertex.player = Some(player),
                _ if vertex.name.is_empty() => vertex.name = word.to_owned(),
                _ => return vertex,
            }
            self.advance();
        }
    }

    fn probability(&mut self, parent: &Vertex) -> Result<Option<f64>, Fault> {
        let Token::Probability(word) = self.token else {
            return Ok(None);
        };
        if parent.player != Some(Player::Chance) {
            return Err(self
                .fault("only the child of a chance node has a probability")
                .help("start its list with `chance`"));
        }
        let (above, below) = word.split_once('/').unwrap_or((word, "1"));
        let probability = number(above)
            .zip(number(below))
            .map(|(above, below)| above / below)
            .filter(|p| (0.0..=1.0).contains(p));
        let wrong = || {
            self.fault(format!(
                "a probability is a number from 0 to 1, such as `0.25` or `1/3`, not {}",
                quoted(word)
            ))
        };
        let probability = probability.ok_or_else(wrong)?;
        self.advance();
        Ok(Some(probability))
    }

    fn list(&mut self, bracket: char, nesting: usize) -> Result<Subtree, Fault> {
        let opening = self.span.clone();
        let closing = if bracket == '(' { ')' } else { ']' };
        self.advance();
        let mut vertex = self.heading();
        let mut height = 0;
        let mut actions = AHashSet::new();
        while !matches!(self.token, Token::Close(_) | Token::End) {
            let start = self.span.clone();
            let probability = self.probability(&vertex)?;
            if vertex
                .edges
                .first()
                .is_some_and(|first| first.probability.is_some() != probability.is_some())
            {
                return Err(Fault::new(
                    "either every child of a chance node has a probability, or none",
                )
                .at(start));
            }
            let (child, below) = self.node(nesting + 1)?;
            let name = &self.tree.vertices[child].name;
            let action = if name.is_empty() {
                usual_action(vertex.edges.len())
            } else {
                name.clone()
            };
            if !actions.insert(action.clone()) {
                return Err(Fault::new(format!(
                    "two children of one node are called {}",
                    quoted(&action)
                ))
                .at(start));
            }
            vertex.edges.push(Edge {
                action,
                child,
                probability,
            });
            height = height.max(below + 1);
        }
        let total: Option<f64> = vertex.edges.iter().map(|edge| edge.probability).sum();
        match (&self.token, total) {
            (Token::End, _) => {
                return Err(Fault::new(format!("this `{bracket}` is never closed")).at(opening));
            }
            (&Token::Close(other), _) if other != closing => {
                return Err(self.fault(format!("expected `{closing}`, not `{other}`")));
            }
            _ if vertex.edges.is_empty() => {
                return Err(
                    Fault::new("this list has no children").at(opening.start..self.span.end)
                );
            }
            (_, Some(total)) if (total - 1.0).abs() > 1e-6 => {
                let fault = Fault::new(format!(
                    "the probabilities sum to {}, not to 1",
                    total as f32
                ));
                return Err(fault
                    .at(opening)
                    .help("fractions such as `1/3` are allowed"));
            }
            _ => self.advance(),
        }
        self.survey(&vertex, bracket, height);
        // A name with one bare number is a named leaf.
        if let ([Edge { child, .. }], None, false) =
            (&vertex.edges[..], vertex.player, vertex.name.is_empty())
            && height == 1
            && self.tree.vertices[*child].name.is_empty()
        {
            self.tree.vertices[*child].name = vertex.name;
            return Ok((*child, 0));
        }
        Ok((self.add(vertex)?, height))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn complaint(text: &str) -> (String, &str) {
        let fault = read(text).err().unwrap();
        (fault.message().to_owned(), &text[fault.span().unwrap()])
    }

    #[test]
    fn malformed_trees_are_refused_at_the_right_place() {
        for (text, cause, place) in [
            ("[[1, 2], [3", "never closed", "["),
            ("[1, 2)", "expected `]`", ")"),
            ("[1, 2] 3", "has ended", "3"),
            ("[1, []]", "no children", "[]"),
            ("[1, two]", "expected a number", "two"),
            ("[1, 1e999]", "expected a number", "1e999"),
            ("[(B 1), (B 2)]", "two children", "("),
            (
                "(max 0.5:1 0.5:2)",
                "only the child of a chance node",
                "0.5:",
            ),
            ("(chance 0.5:1 2)", "every child", "2"),
            ("(chance 0.5:1 0.4:2)", "sum to 0.9", "("),
            ("['A, 1]", "quote is never closed", "'"),
        ] {
            let (message, underlined) = complaint(text);
            assert!(
                message.contains(cause) && underlined == place,
                "{text}: {message} at {underlined}"
            );
        }
    }

    #[test]
    fn nesting_stops_at_the_limit() {
        let nested = |depth| format!("{}1{}", "[".repeat(depth), "]".repeat(depth));
        assert_eq!(
            read(&nested(500))
                .unwrap()
                .implied
                .get(&crate::options::standard::DEPTH),
            500
        );
        assert!(complaint(&nested(100_000)).0.contains("limit of 500"));
    }
}
