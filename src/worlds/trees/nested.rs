//! Reads nested lists, as Python and Lisp write them.

use ahash::AHashSet;
use nom::branch::alt;
use nom::bytes::complete::{take_till, take_till1, take_while1};
use nom::character::complete::{char, one_of};
use nom::combinator::{opt, recognize};
use nom::multi::many0_count;
use nom::sequence::terminated;
use nom::{IResult, Parser};

use super::tree::{Edge, Tree, Vertex, number};
use crate::options::Values;
use crate::options::conventions::{DEPTH_UNIT, DepthUnit};
use crate::options::standard::{DEPTH, PLY_LIMIT};
use crate::search::Player;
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

/// Python's quotes, and a word processor's. A backslash keeps the character after it.
fn quoted_name(input: &str) -> IResult<&str, String, ()> {
    let (input, opening) = one_of("'\"‘“")(input)?;
    let closing = [('‘', '’'), ('“', '”')]
        .into_iter()
        .find(|pair| pair.0 == opening)
        .map_or(opening, |pair| pair.1);
    let mut name = String::new();
    let mut letters = input.chars();
    loop {
        match letters
            .next()
            .filter(|&letter| letter != '\n')
            .ok_or(nom::Err::Error(()))?
        {
            letter if letter == closing => return Ok((letters.as_str(), name)),
            '\\' => name.extend(letters.next()),
            letter => name.push(letter),
        }
    }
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
        quoted_name.map(Token::Quoted),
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
}

/// A node, and the plies from it to its deepest leaf.
type Subtree = (usize, usize);

pub fn read(text: &str) -> Result<(Tree, Values), Fault> {
    let mut reader = Reader {
        text,
        token: Token::End,
        span: 0..0,
        tree: Tree::new(2, Player::Min),
    };
    reader.advance();
    let (root, height) = reader.node(0)?;
    if reader.token != Token::End {
        return Err(reader
            .fault("the tree has ended before this")
            .help("is a bracket closed too early?"));
    }
    let implied = Values::default()
        .with(&DEPTH, height)
        .with(&DEPTH_UNIT, DepthUnit::Plies);
    Ok((
        Tree {
            root,
            ..reader.tree
        },
        implied,
    ))
}

impl Reader<'_> {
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
                format!("a{}", vertex.edges.len() + 1)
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
        let fault = read(text).unwrap_err();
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
        assert_eq!(read(&nested(500)).unwrap().1.get(&DEPTH), 500);
        assert!(complaint(&nested(100_000)).0.contains("limit of 500"));
    }
}
