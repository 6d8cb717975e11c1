//! The knowledge base: the rules for each room that has been seen, and the percepts.
//!
//! `W` is a wumpus that is alive now, so a stench that a dead one may have given is left out. So are the shots, and
//! the number of wumpuses where it is more than one: the exact inference has those.

use super::super::mind::{Assumption, Fact, Hazard, Knowledge, Layout};

#[derive(
    Clone,
    Copy,
    Debug,
    PartialEq,
    Eq,
    PartialOrd,
    Ord,
    Hash,
    strum::IntoStaticStr,
    strum::VariantArray,
)]
pub enum Letter {
    /// A breeze.
    B,
    /// A stench.
    S,
    /// Visited.
    V,
    /// Gold was there.
    G,
    P,
    W,
}

impl From<Hazard> for Letter {
    fn from(hazard: Hazard) -> Self {
        if hazard == Hazard::Pit {
            Self::P
        } else {
            Self::W
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Literal {
    pub letter: Letter,
    pub room: usize,
    pub is_true: bool,
}

impl Letter {
    pub fn at(self, room: usize, is_true: bool) -> Literal {
        Literal {
            letter: self,
            room,
            is_true,
        }
    }
}

impl Literal {
    pub fn negated(self) -> Self {
        Self {
            is_true: !self.is_true,
            ..self
        }
    }

    /// "P2,1", after `not` if it is false.
    pub fn text(self, not: &str, layout: Layout) -> String {
        format!(
            "{}{}{}",
            if self.is_true { "" } else { not },
            <&str>::from(self.letter),
            layout.coordinates(self.room)
        )
    }
}

/// A disjunction, sorted.
pub type Clause = Vec<Literal>;

pub fn clause(literals: impl IntoIterator<Item = Literal>) -> Clause {
    let mut clause: Clause = literals.into_iter().collect();
    clause.sort_unstable();
    clause.dedup();
    clause
}

pub fn joined(literals: &[Literal], joint: &str, layout: Layout) -> String {
    literals
        .iter()
        .map(|literal| literal.text("¬", layout))
        .collect::<Vec<_>>()
        .join(joint)
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, strum::IntoStaticStr)]
#[strum(serialize_all = "lowercase")]
pub enum Given {
    Rule,
    Percept,
    /// The opposite of the claim.
    Goal,
}

pub struct Sentence {
    pub given: Given,
    pub text: String,
    pub clauses: Vec<Clause>,
}

impl Sentence {
    pub fn of(assumption: Assumption, given: Given, layout: Layout) -> Self {
        let literals = clause(
            assumption
                .hazards
                .iter()
                .map(|&hazard| Letter::from(hazard).at(assumption.room, assumption.is_there)),
        );
        match assumption.is_there {
            true => Self {
                given,
                text: joined(&literals, " ∨ ", layout),
                clauses: vec![literals],
            },
            false => Self {
                given,
                text: joined(&literals, " ∧ ", layout),
                clauses: literals.into_iter().map(|literal| vec![literal]).collect(),
            },
        }
    }
}

fn rule(text: String, clauses: impl IntoIterator<Item = Clause>) -> Sentence {
    Sentence {
        given: Given::Rule,
        text,
        clauses: clauses.into_iter().collect(),
    }
}

/// `sign` is true exactly when one of `causes` is.
fn equivalence(sign: Literal, causes: Clause, layout: Layout) -> Sentence {
    let text = format!(
        "{} ⇔ ({})",
        sign.text("¬", layout),
        joined(&causes, " ∨ ", layout)
    );
    let some = clause(causes.iter().copied().chain([sign.negated()]));
    rule(
        text,
        std::iter::once(some).chain(causes.iter().map(|cause| clause([sign, cause.negated()]))),
    )
}

/// `death` is what the explorer's last step found, if that killed it.
pub fn knowledge_base(knowledge: &Knowledge, death: Option<Assumption>) -> Vec<Sentence> {
    let layout = knowledge.briefing.layout;
    let facts = knowledge.facts();
    let kills = facts
        .iter()
        .filter(|fact| matches!(fact, Fact::Shot { has_hit: true, .. }))
        .count();
    let mut rules = Vec::new();
    let mut percepts = Vec::new();
    for &fact in facts {
        let room = fact.room();
        match fact {
            Fact::Entered { had_gold, .. } => {
                let harmless = [Letter::P, Letter::W].map(|hazard| hazard.at(room, false));
                let visited = Letter::V.at(room, true);
                let text = format!(
                    "{} ⇒ ({})",
                    visited.text("¬", layout),
                    joined(&harmless, " ∧ ", layout)
                );
                rules.push(rule(
                    text,
                    harmless.map(|harmless| clause([visited.negated(), harmless])),
                ));
                percepts.extend([visited, Letter::G.at(room, had_gold)]);
            }
            Fact::Breeze { is_felt, .. } => {
                let pits = clause(layout.neighbours(room).map(|next| Letter::P.at(next, true)));
                rules.push(equivalence(Letter::B.at(room, true), pits, layout));
                percepts.push(Letter::B.at(room, is_felt));
            }
            Fact::Stench {
                is_felt,
                kills: then,
                dead_smell,
                ..
            } => {
                let stench = Letter::S.at(room, is_felt);
                if (!is_felt || (then == kills && !dead_smell)) && !percepts.contains(&stench) {
                    let wumpuses =
                        clause(layout.vicinity(room).map(|near| Letter::W.at(near, true)));
                    rules.push(equivalence(Letter::S.at(room, true), wumpuses, layout));
                    percepts.push(stench);
                }
            }
            Fact::Shot { .. } => {}
        }
    }
    rules.extend(general_rules(knowledge, kills));
    let percept = |literal: Literal| Sentence {
        given: Given::Percept,
        text: literal.text("¬", layout),
        clauses: vec![vec![literal]],
    };
    let death = death.map(|death| Sentence::of(death, Given::Percept, layout));
    rules
        .into_iter()
        .chain(percepts.into_iter().map(percept))
        .chain(death)
        .collect()
}

fn general_rules(knowledge: &Knowledge, kills: usize) -> Vec<Sentence> {
    let rooms = 0..knowledge.briefing.layout.rooms();
    let no_wumpus = |room| Letter::W.at(room, false);
    let mut rules = Vec::new();
    match (knowledge.briefing.wumpuses, kills) {
        (0, _) => rules.push(rule(
            "There is no wumpus.".to_owned(),
            rooms.clone().map(|room| vec![no_wumpus(room)]),
        )),
        (1, 0) => {
            let some = clause(rooms.clone().map(|room| no_wumpus(room).negated()));
            let pairs = rooms.clone().flat_map(|room| {
                (0..room).map(move |other| vec![no_wumpus(other), no_wumpus(room)])
            });
            rules.push(rule(
                "There is exactly one wumpus.".to_owned(),
                pairs.chain([some]),
            ));
        }
        _ => {}
    }
    if knowledge.briefing.is_exclusive {
        let apart = rooms.map(|room| vec![Letter::P.at(room, false), no_wumpus(room)]);
        rules.push(rule(
            "No room holds both a pit and a wumpus.".to_owned(),
            apart,
        ));
    }
    rules
}
