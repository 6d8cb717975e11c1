//! plyground with a game of one's own: Pig, in which each player rolls a die for as long as they dare.
//!
//!     cargo run --example own_game -- -c 'new pig goal=20; set depth 8; solve ab; show tree'
//!
//! With no arguments it opens the prompt. Every other form works too, such as `test` and `lsp`.

use std::process::ExitCode;

use plyground::{Game, Notation, Player, Setting, World, Worlds};

static GOAL: Setting<usize> = Setting::whole("goal", 2..=100, "12", "the score that wins");

struct Pig {
    goal: usize,
}

#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
struct Table {
    scores: [usize; 2],
    /// Whose turn it is, and what they stand to win or lose in it.
    turn: usize,
    stake: usize,
    is_rolling: bool,
}

impl Table {
    fn passed(self) -> Self {
        Self {
            scores: self.scores,
            turn: 1 - self.turn,
            ..Self::default()
        }
    }
}

impl Game for Pig {
    type State = Table;

    fn player(&self, table: &Table) -> Player {
        if table.is_rolling {
            Player::Chance
        } else {
            [Player::Max, Player::Min][table.turn]
        }
    }

    fn actions(&self, table: &Table) -> usize {
        match table {
            _ if table.scores.iter().any(|&score| score >= self.goal) => 0,
            Table {
                is_rolling: true, ..
            } => 6,
            Table { stake: 0, .. } => 1,
            _ => 2,
        }
    }

    fn child(&self, table: &Table, action: usize) -> Table {
        let mut next = Table {
            is_rolling: false,
            ..*table
        };
        match (table.is_rolling, action) {
            (true, 0) => return next.passed(),
            (true, face) => next.stake += face + 1,
            (false, 0) => next.is_rolling = true,
            (false, _) => {
                next.scores[table.turn] += table.stake;
                return next.passed();
            }
        }
        next
    }

    /// A win is worth the goal; until then, the lead counts.
    fn utility(&self, table: &Table) -> f64 {
        let goal = self.goal as f64;
        match table.scores.map(|score| score as f64) {
            [ours, _] if ours >= goal => goal,
            [_, theirs] if theirs >= goal => -goal,
            [ours, theirs] => ours - theirs,
        }
    }
}

impl Notation for Pig {
    fn action_name(&self, table: &Table, action: usize) -> String {
        let names: &[&str] = if table.is_rolling {
            &["one", "two", "three", "four", "five", "six"]
        } else {
            &["roll", "hold"]
        };
        names[action].to_owned()
    }

    fn picture(&self, table: &Table) -> String {
        let stake = |player| {
            if player == table.turn {
                format!(" + {} at stake", table.stake)
            } else {
                String::new()
            }
        };
        format!(
            "A {}{}\nB {}{}",
            table.scores[0],
            stake(0),
            table.scores[1],
            stake(1)
        )
    }
}

fn main() -> ExitCode {
    let pig = World::new("pig", "roll on or hold; a one loses the stake", |options| {
        Ok((
            Pig {
                goal: options.get(&GOAL),
            },
            Table::default(),
        ))
    });
    Worlds::default()
        .with(pig.option(&GOAL).sides("A", "B"))
        .run()
}

#[test]
fn a_stake_that_wins_is_held() {
    let table = Table {
        stake: 12,
        ..Table::default()
    };
    let answer = plyground::Search::to_depth(2).solve(&Pig { goal: 12 }, &table);
    assert_eq!((answer.action, answer.value), (Some(1), 12.0));
}
