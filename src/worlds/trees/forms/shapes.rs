//! From literals to nodes, by a few rules on their shapes.

use ahash::AHashMap;

use super::super::tree::Vertex;
use super::graph::{Branch, Graph, kind_named};
use super::objects::{self, Parts, is_object};
use crate::search::Player;
use crate::text::literal::{self, Call, Literal, Shape};
use crate::text::{Fault, quoted};

/// A list that starts with no name and no kind.
pub fn is_bare_list(literal: &Literal<'_>) -> bool {
    literal.items().is_some_and(|items| {
        items
            .first()
            .is_none_or(|first| first.word().is_none() || first.number().is_some())
    })
}

/// If all of `children` are pairs with a probability on the same side: that side.
pub fn weighted<'l, 'a: 'l>(
    children: impl Iterator<Item = &'l Literal<'a>> + Clone,
) -> Option<usize> {
    let on_side = |side: usize| {
        let number =
            move |child: &Literal<'_>| child.items().filter(|pair| pair.len() == 2)?[side].number();
        children
            .clone()
            .map(number)
            .collect::<Option<Vec<f64>>>()
            .filter(|all| !all.is_empty())
    };
    let sums_to_one = |all: Vec<f64>| {
        all.iter().all(|p| (0.0..=1.0).contains(p)) && (all.iter().sum::<f64>() - 1.0).abs() <= 1e-6
    };
    // Fractions that do not sum to one are still meant as probabilities, and get that error.
    let are_fractions = |all: Vec<f64>| all.iter().all(|&p| 0.0 < p && p < 1.0);
    [0, 1]
        .into_iter()
        .find(|&side| on_side(side).is_some_and(sums_to_one))
        .or_else(|| {
            [0, 1]
                .into_iter()
                .find(|&side| on_side(side).is_some_and(are_fractions))
        })
}

/// `ChanceNode([a, b], [0.75, 0.25])` has a list of children, and one of their probabilities.
fn split_weights(parts: &mut Parts<'_, '_>) {
    let [(None, one), (None, other)] = parts.children[..] else {
        return;
    };
    if weighted([one, other].into_iter()).is_some() {
        return;
    }
    let are_weights = |weights: &Literal<'_>, children: &Literal<'_>| {
        let lists = weights
            .items()
            .zip(children.items())
            .filter(|(weights, children)| weights.len() == children.len());
        lists.is_some_and(|(weights, _)| {
            super::chances::shares(
                weights
                    .iter()
                    .map(|weight| weight.number().filter(|&weight| weight < 1.0)),
            )
            .is_some()
        })
    };
    if let Some((weights, children)) = [(other, one), (one, other)]
        .into_iter()
        .find(|(weights, children)| are_weights(weights, children))
    {
        parts.children.clear();
        parts.adopt(children);
        parts.weights = Some(weights);
    }
}

/// What names stand for.
#[derive(Default)]
pub struct Scope<'l, 'a> {
    /// A program's variables, which bare names stand for.
    pub variables: AHashMap<&'l str, &'l Literal<'a>>,
    /// The entries of a map of children by name, which quoted names stand for too.
    pub nodes: AHashMap<&'l str, &'l Literal<'a>>,
    /// From further maps.
    pub values: AHashMap<&'l str, f64>,
    pub kinds: AHashMap<&'l str, Player>,
}

pub struct Builder<'l, 'a> {
    text: &'l str,
    scope: Scope<'l, 'a>,
    pub graph: Graph,
    /// By their names, and whether those are variables.
    named: AHashMap<(&'l str, bool), usize>,
    /// Named nodes whose definitions are still to be read. A chain of them may be too long for recursion.
    pending: Vec<(usize, &'l Literal<'a>)>,
    /// Whether the second item of a named tuple is its own value, as in MIT's 6.034.
    pub has_value_slots: bool,
    /// Whether a constructor's first number is its name, as in `Node(1, None, [...])`.
    has_numbered_calls: bool,
    /// Whether a constructor's `True` or `False` only tells leaves from inner nodes.
    has_leaf_flags: bool,
}

/// A word, or a number as it is written.
pub fn name_of<'l>(literal: &'l Literal<'_>, text: &'l str) -> Option<&'l str> {
    literal
        .word()
        .or_else(|| literal.number().map(|_| &text[literal.span.clone()]))
}

impl<'l, 'a> Builder<'l, 'a> {
    pub fn new(text: &'l str, scope: Scope<'l, 'a>) -> Self {
        Self {
            text,
            scope,
            graph: Graph::default(),
            named: AHashMap::new(),
            pending: Vec::new(),
            has_value_slots: false,
            has_numbered_calls: false,
            has_leaf_flags: false,
        }
    }

    /// The node that a literal is, and all below it.
    pub fn tree(&mut self, literal: &'l Literal<'a>) -> Result<usize, Fault> {
        let calls = || {
            literal.descendants().filter_map(|part| {
                if let Shape::Call(call) = &part.shape {
                    Some(&call.arguments[..])
                } else {
                    None
                }
            })
        };
        self.has_numbered_calls = calls().any(|arguments| matches!(arguments, [name, slot, list] if name.number().is_some() && slot.is_nothing() && list.items().is_some()));
        let flags = || {
            calls().filter_map(|arguments| {
                let flag = arguments.iter().find_map(|item| {
                    if let Shape::Truth(flag) = item.shape {
                        Some(flag)
                    } else {
                        None
                    }
                })?;
                Some((
                    flag,
                    arguments.iter().any(|item| {
                        item.is_compound() && item.items().is_none_or(|items| !items.is_empty())
                    }),
                ))
            })
        };
        self.has_leaf_flags = flags().any(|(_, is_inner)| !is_inner)
            && (flags().all(|(flag, is_inner)| flag != is_inner)
                || flags().all(|(flag, is_inner)| flag == is_inner));
        if flags().next().is_some() {
            let meaning = if self.has_leaf_flags {
                "tell the leaves from the inner nodes, and the levels alternate"
            } else {
                "mean MAX and MIN"
            };
            self.graph
                .note(format!("`True` and `False` are taken to {meaning}"));
        }
        let root = self.branch(literal)?.child;
        self.read_pending().map(|()| root)
    }

    /// The node of this name, and all below it.
    pub fn named_tree(&mut self, name: &'l Literal<'a>) -> Result<usize, Fault> {
        let root = self.reference(name_of(name, self.text).unwrap_or_default(), name, false)?;
        self.read_pending().map(|()| root)
    }

    fn read_pending(&mut self) -> Result<(), Fault> {
        while let Some((vertex, definition)) = self.pending.pop() {
            self.graph.place(vertex, definition.span.clone());
            let parts = self.parts(definition)?;
            self.fill(vertex, parts)?;
        }
        Ok(())
    }

    fn is_node_name(&self, name: &str) -> bool {
        self.scope.nodes.contains_key(name) || self.scope.values.contains_key(name)
    }

    fn variable(&self, literal: &Literal<'_>) -> Option<&'l Literal<'a>> {
        let Shape::Name(name) = literal.shape else {
            return None;
        };
        self.scope
            .variables
            .get(name)
            .copied()
            .filter(|_| !self.is_node_name(name))
    }

    fn reference(
        &mut self,
        name: &'l str,
        written: &Literal<'a>,
        is_variable: bool,
    ) -> Result<usize, Fault> {
        if let Some(&known) = self.named.get(&(name, is_variable)) {
            return Ok(known);
        }
        let vertex = Vertex {
            name: name.to_owned(),
            player: self.scope.kinds.get(name).copied(),
            value: self.scope.values.get(name).copied(),
            edges: Vec::new(),
        };
        let vertex = self.graph.add(vertex, written.span.clone())?;
        self.named.insert((name, is_variable), vertex);
        let definitions = if is_variable {
            &self.scope.variables
        } else {
            &self.scope.nodes
        };
        self.pending.extend(
            definitions
                .get(name)
                .map(|&definition| (vertex, definition)),
        );
        Ok(vertex)
    }

    fn branch(&mut self, literal: &'l Literal<'a>) -> Result<Branch, Fault> {
        if literal.is_compound() {
            let mut parts = self.parts(literal)?;
            let action = parts
                .action
                .and_then(|action| name_of(action, self.text))
                .map(str::to_owned);
            let probability = parts.probability;
            let child = match parts
                .target
                .take_if(|_| parts.name.is_none() || action.is_some() || probability.is_some())
            {
                Some(target) => self.branch(target)?.child,
                None => {
                    let vertex = self.graph.add(Vertex::default(), literal.span.clone())?;
                    self.fill(vertex, parts).map(|()| vertex)?
                }
            };
            return Ok(Branch {
                child,
                action,
                probability,
            });
        }
        self.atom(literal).map(Branch::to)
    }

    /// A number, or a name.
    fn atom(&mut self, literal: &'l Literal<'a>) -> Result<usize, Fault> {
        let span = literal.span.clone();
        let Some(name) = name_of(literal, self.text) else {
            let written = quoted(&self.text[span.clone()]);
            return Err(Fault::new(format!(
                "expected a number, a name or a node, not {written}"
            ))
            .at(span));
        };
        match (
            self.variable(literal),
            literal.number().or_else(|| literal::number(name)),
        ) {
            (Some(value), _) => match value.number() {
                Some(number) => self.graph.leaf(number, span),
                None => self.reference(name, literal, true),
            },
            (None, Some(number)) if !self.is_node_name(name) => self.graph.leaf(number, span),
            (None, _) => self.reference(name, literal, false),
        }
    }

    fn fill(&mut self, vertex: usize, mut parts: Parts<'l, 'a>) -> Result<(), Fault> {
        if let Some(target) = parts.target {
            match self.variable(target).unwrap_or(target) {
                number if number.number().is_some() => parts.value = number.number(),
                compound if compound.is_compound() && !std::ptr::eq(compound, target) => {
                    parts.adopt(compound)
                }
                _ => parts.adopt(target),
            }
        }
        if parts.stranger.is_some() {
            self.graph.note("its players are not called `max`, `min` or `chance`, so the levels simply alternate".to_owned());
        }
        let name = parts.name.and_then(|name| name_of(name, self.text));
        let own = &mut self.graph.tree.vertices[vertex];
        own.player = parts.kind.or(own.player);
        own.value = parts.value.or(own.value);
        if let Some(name) = name {
            name.clone_into(&mut own.name);
        }

        if own.player == Some(Player::Chance) && parts.weights.is_none() {
            split_weights(&mut parts);
        }
        let children = parts.children.iter().map(|&(_, child)| child);
        let has_fraction = |side: &usize| {
            children.clone().any(|pair| {
                pair.items()
                    .is_some_and(|pair| pair[*side].number().is_some_and(|p| p.fract() != 0.0))
            })
        };
        let leads_to_names = |side: &usize| {
            children.clone().all(|pair| {
                pair.items()
                    .is_some_and(|pair| pair[1 - side].number().is_none())
            })
        };
        let is_chance = own.player == Some(Player::Chance);
        let side = weighted(children.clone()).filter(|side| {
            is_chance
                || (own.player.is_none()
                    && *side == 0
                    && has_fraction(side)
                    && leads_to_names(side))
        });

        let mut branches = Vec::with_capacity(parts.children.len());
        for &(action, child) in &parts.children {
            let mut branch = match side.zip(child.items()) {
                Some((side, pair)) => Branch {
                    probability: pair[side].number(),
                    ..self.branch(&pair[1 - side])?
                },
                None => self.branch(child)?,
            };
            if let Some(action) = action {
                self.label(&mut branch, action, child, is_chance);
            }
            branches.push(branch);
        }
        if let Some(weights) = parts.weights {
            let numbers: Option<Vec<f64>> = weights
                .items()
                .and_then(|items| items.iter().map(objects::amount).collect());
            let numbers = numbers.filter(|numbers| numbers.len() == branches.len());
            let numbers = numbers.ok_or_else(|| {
                Fault::new("expected one probability for each child").at(weights.span.clone())
            })?;
            branches
                .iter_mut()
                .zip(numbers)
                .for_each(|(branch, number)| branch.probability = Some(number));
        }
        self.graph.connect(vertex, branches)
    }

    /// A key is its child's action, and the name of one that has none; under a chance node, a number is a probability.
    fn label(
        &mut self,
        branch: &mut Branch,
        key: &'l Literal<'a>,
        child: &Literal<'a>,
        is_chance: bool,
    ) {
        if let Some(probability) = objects::amount(key).filter(|_| is_chance) {
            branch.probability = Some(probability);
            return;
        }
        let action = name_of(key, self.text).unwrap_or(&self.text[key.span.clone()]);
        branch.action = Some(action.to_owned());
        let own = &mut self.graph.tree.vertices[branch.child];
        if own.name.is_empty() && child.word().is_none() {
            action.clone_into(&mut own.name);
        }
    }

    fn parts(&self, literal: &'l Literal<'a>) -> Result<Parts<'l, 'a>, Fault> {
        let mut parts = Parts::default();
        match &literal.shape {
            Shape::List(bracket, items) => self.sequence(&mut parts, items, *bracket == '('),
            Shape::Call(call) => return self.call(call),
            Shape::Map(entries) if is_object(entries) => return objects::read(entries),
            Shape::Map(entries) => match &entries[..] {
                [(key, children)]
                    if children.is_compound() && key.word().and_then(kind_named).is_some() =>
                {
                    parts.kind = key.word().and_then(kind_named);
                    parts.adopt(children);
                }
                // Among its siblings, `{"B": [3, 5]}` is the node B.
                [(key, children)] if self.scope.nodes.is_empty() && self.is_listed(literal) => {
                    parts.name = Some(key);
                    parts.target = Some(children);
                }
                _ => parts.adopt(literal),
            },
            Shape::Nothing => {}
            _ => parts.target = Some(literal),
        }
        Ok(parts)
    }

    /// Whether a literal stands in a list, and not under a key.
    fn is_listed(&self, literal: &Literal<'_>) -> bool {
        !self.text[..literal.span.start]
            .trim_end()
            .ends_with([':', '='])
    }

    /// `("B", "min", child, child)`, `("min", [child, child])`, `("B", None, child)`, `("B", 3)`, or only children.
    fn sequence(&self, parts: &mut Parts<'l, 'a>, mut items: &'l [Literal<'a>], is_tuple: bool) {
        let has_nodes = !self.scope.nodes.is_empty();
        if let [action, target] = items
            && is_tuple
            && has_nodes
            && action
                .word()
                .is_some_and(|word| !self.is_node_name(word) && kind_named(word).is_none())
            && target.word().is_some_and(|word| self.is_node_name(word))
        {
            parts.action = Some(action);
            parts.target = Some(target);
            return;
        }
        let length = items.len();
        while let [first, rest @ ..] = items {
            let is_child = first.number().is_some()
                || self
                    .variable(first)
                    .is_some_and(|value| value.word().is_none());
            let Some(word) = first
                .word()
                .filter(|word| !is_child && literal::number(word).is_none())
            else {
                break;
            };
            let is_pair = is_tuple && matches!(rest, [value] if value.number().is_some());
            if self.is_node_name(word) && !is_pair {
                break;
            } else if parts.kind.is_none() && kind_named(word).is_some() && !rest.is_empty() {
                parts.kind = kind_named(word);
            } else if parts.name.is_none()
                && (!has_nodes || is_tuple)
                && rest.iter().any(|item| item.word().is_none() || !has_nodes)
                && matches!(first.shape, Shape::Text(_))
            {
                parts.name = Some(first);
            } else {
                break;
            }
            items = rest;
        }
        if items.len() == length {
            parts.children.extend(
                items
                    .iter()
                    .filter(|item| !item.is_nothing())
                    .map(|item| (None, item)),
            );
            return;
        }
        self.content(parts, items, self.has_value_slots);
    }

    /// What follows a node's name and kind: its value, its children, or a list of those.
    fn content(
        &self,
        parts: &mut Parts<'l, 'a>,
        mut items: &'l [Literal<'a>],
        has_value_slot: bool,
    ) {
        let is_listing = |item: &Literal<'_>| match &self.variable(item).unwrap_or(item).shape {
            Shape::List(bracket, inside) => {
                let starts_with_node = inside.first().and_then(Literal::word).is_none_or(|word| {
                    self.is_node_name(word) || self.scope.variables.contains_key(word)
                });
                is_bare_list(item)
                    || starts_with_node
                    || (*bracket == '[' && !self.scope.nodes.is_empty())
            }
            _ => false,
        };
        if let [first, rest @ ..] = items {
            let is_alone = rest.iter().all(Literal::is_nothing) && parts.kind.is_none();
            let is_own = has_value_slot
                || is_alone
                || matches!(rest, [list] if is_listing(list) && parts.kind.is_none());
            if first.is_nothing() || (first.number().is_some() && is_own) {
                parts.value = first.number();
                items = rest;
            }
        }
        match items {
            [only]
                if is_listing(only)
                    || only.entries().is_some_and(|entries| !is_object(entries)) =>
            {
                parts.adopt(self.variable(only).unwrap_or(only))
            }
            _ => parts.children.extend(
                items
                    .iter()
                    .filter(|item| !item.is_nothing())
                    .map(|item| (None, item)),
            ),
        }
    }

    /// `min(3, 4)`, `Leaf(3)`, `Node("B", [...])`, `Node(0, left, right)` and `Node(value=3)`.
    fn call(&self, call: &'l Call<'a>) -> Result<Parts<'l, 'a>, Fault> {
        let mut parts = objects::read(&call.keywords)?;
        parts.kind = parts.kind.or_else(|| kind_named(call.callee));
        let describes = |item: &Literal<'_>| match &item.shape {
            Shape::Text(word) => item.number().is_none() && !self.is_node_name(word),
            Shape::Name(word) => {
                kind_named(word).is_some()
                    && self.variable(item).is_none_or(|value| !value.is_compound())
            }
            Shape::Truth(_) => true,
            _ => false,
        };
        let items = &call.arguments[..];
        let start = items.iter().take_while(|item| describes(item)).count();
        let end = items.len()
            - items[start..]
                .iter()
                .rev()
                .take_while(|item| describes(item))
                .count();
        for item in items[..start].iter().chain(&items[end..]) {
            match (&item.shape, item.word().and_then(kind_named)) {
                (Shape::Truth(_), _) if self.has_leaf_flags => {}
                (Shape::Truth(is_max), _) => {
                    parts.kind = Some(if *is_max { Player::Max } else { Player::Min })
                }
                (_, Some(kind)) => parts.kind = Some(kind),
                _ => parts.name = Some(item),
            }
        }
        let mut items = &items[start..end];
        if let [name, rest @ ..] = items
            && self.has_numbered_calls
            && !rest.is_empty()
        {
            parts.name = Some(name);
            items = rest;
        }
        let is_node = |item: &Literal<'_>| {
            item.is_nothing() || self.variable(item).unwrap_or(item).is_compound()
        };
        let has_value_slot = kind_named(call.callee).is_none() && items.iter().skip(1).all(is_node);
        self.content(&mut parts, items, has_value_slot);
        Ok(parts)
    }
}
