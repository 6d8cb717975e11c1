//! The mistakes that we know, and a plain solver with a switch for each.

use strum::{IntoStaticStr, VariantArray};

use super::Answer;
use super::causes::Habits;
use crate::options::conventions::{ChancePruning, Cut, DepthUnit, Returns, RootAlpha};
use crate::search::{Algorithm, Player, TIE, Window};
use crate::worlds::vacuum::{Action, Board, COLLISION, player_of};

#[derive(Clone, Copy, Debug, PartialEq, Eq, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "kebab-case")]
pub enum Mistake {
    LastTie,
    AlphaStuck,
    BetaStuck,
    NeverPrunes,
    FirstRoundPruning,
    ReadingOrder,
    DirtNotRestored,
    OwnMoveCollisions,
    OpponentsCollide,
    DivideBySix,
    FloorMean,
    TheirDirtAdded,
    TheirDirtIgnored,
    ParitySwapped,
    AllOptimal,
    OneDeeper,
    OneShallower,
    CountsNodes,
}

impl Mistake {
    pub fn name(self) -> &'static str {
        self.into()
    }

    /// For the student: what the program does, and where to look.
    pub fn advice(self) -> &'static str {
        match self {
            Self::LastTie => {
                "Among equal actions it takes the last. Look for `>=` where the best action is replaced: it should be `>`."
            }
            Self::AlphaStuck => {
                "Nothing is pruned by alpha. Either MAX lacks `alpha = max(alpha, value)` or does not pass it on, or MIN does not stop at `value <= alpha`."
            }
            Self::BetaStuck => {
                "Nothing is pruned by beta. Either MIN lacks `beta = min(beta, value)` or does not pass it on, or MAX does not stop at `value >= beta`."
            }
            Self::NeverPrunes => {
                "Alpha-beta visits every leaf. Look for a missing `break`, alpha and beta that are never updated or passed down, or a call of min-max."
            }
            Self::FirstRoundPruning => {
                "It prunes only in the first round. After the last opponent, check that the recursion goes back to alpha-beta, and not to min-max."
            }
            Self::ReadingOrder => {
                "The opponents act in the order in which they are read from the board. Sort them by their digits."
            }
            Self::DirtNotRestored => {
                "Dirt that is cleaned in one branch stays cleaned in the next. Put it back after the recursive call, or copy the board deeply."
            }
            Self::OwnMoveCollisions => {
                "A collision is noticed only after `c` has moved. Test for it after every agent's action."
            }
            Self::OpponentsCollide => {
                "Two opponents on one cell end the game. Only a cell that is shared with `c` is a collision."
            }
            Self::DivideBySix => {
                "A chance node divides by 6. Divide by the number of actions that are legal there."
            }
            Self::FloorMean => {
                "A chance node's mean is rounded down. Look for `//`, or for a division of integers."
            }
            Self::TheirDirtAdded => "What the opponents clean counts for `c`. Subtract it.",
            Self::TheirDirtIgnored => {
                "What the opponents clean does not count. The utility is our dirt less theirs."
            }
            Self::ParitySwapped => {
                "Odd opponents are taken as random, and even ones as optimal. Test the digit itself, not its index in a list."
            }
            Self::AllOptimal => {
                "Every opponent minimises. One with an even digit is random, and is worth the mean of its actions."
            }
            Self::OneDeeper => {
                "It searches one ply too deep. Check the test that ends the recursion, and whether the root's own action is counted."
            }
            Self::OneShallower => {
                "It searches one ply too few. Check the test that ends the recursion, and the depth that the root starts with."
            }
            Self::CountsNodes => {
                "It counts every node. Count only the calls of the utility function, at the leaves."
            }
        }
    }
}

/// A search's answer, and what it came across.
pub struct Solved {
    pub answer: Answer,
    pub nodes: u64,
    pub has_cleaned: bool,
    pub has_collided: bool,
}

/// Where a search is given up.
#[derive(Clone, Copy)]
pub struct Limits {
    pub nodes: u64,
    pub util_calls: u64,
}

/// What a program with these habits answers, with `c` to act. `None` past the limits.
pub fn solve(
    habits: &Habits,
    board: &Board,
    algorithm: Algorithm,
    depth: usize,
    limits: Limits,
) -> Option<Solved> {
    let mut agents: Vec<(char, usize)> = board
        .field
        .pieces
        .iter()
        .map(|piece| (piece.symbol, piece.cell))
        .collect();
    if habits.has(Mistake::ReadingOrder) {
        agents[1..].sort_by_key(|&(_, cell)| cell);
    }
    let mut plies = depth
        * if habits.depth_unit == DepthUnit::Rounds {
            agents.len()
        } else {
            1
        };
    plies += usize::from(habits.has(Mistake::OneDeeper));
    plies = plies.saturating_sub(usize::from(habits.has(Mistake::OneShallower)));
    let prunes = algorithm == Algorithm::AlphaBeta && !habits.has(Mistake::NeverPrunes);
    let mut solver = Solver {
        habits,
        board,
        agents,
        plies,
        cleaned: Vec::new(),
        dirt: board.dirt_left(),
        calls: 0,
        nodes: 0,
        limits,
        has_cleaned: false,
        has_collided: false,
    };
    let (value, action) = solver.search(0, board.score(), Window::FULL, prunes)?;
    Some(Solved {
        answer: Answer {
            action: action.map_or("none", Action::name).into(),
            value,
            util_calls: solver.calls,
        },
        nodes: solver.nodes,
        has_cleaned: solver.has_cleaned,
        has_collided: solver.has_collided,
    })
}

struct Solver<'a> {
    habits: &'a Habits,
    board: &'a Board,
    /// Each one's symbol and cell, in the order of play.
    agents: Vec<(char, usize)>,
    plies: usize,
    /// The cells that are clean now and were dirty at the root, of `dirt` in all.
    cleaned: Vec<usize>,
    dirt: usize,
    calls: u64,
    nodes: u64,
    limits: Limits,
    has_cleaned: bool,
    has_collided: bool,
}

impl Solver<'_> {
    fn has(&self, mistake: Mistake) -> bool {
        self.habits.has(mistake)
    }

    fn player(&self, symbol: char) -> Player {
        match player_of(symbol) {
            Player::Max => Player::Max,
            _ if self.has(Mistake::AllOptimal) => Player::Min,
            Player::Min if self.has(Mistake::ParitySwapped) => Player::Chance,
            Player::Chance if self.has(Mistake::ParitySwapped) => Player::Min,
            player => player,
        }
    }

    fn is_collision(&self, ply: usize) -> bool {
        let is_after_own_move = ply % self.agents.len() == 1 % self.agents.len();
        if self.has(Mistake::OwnMoveCollisions) && !is_after_own_move {
            return false;
        }
        let meets_later = |index: usize| {
            self.agents[index + 1..]
                .iter()
                .any(|other| other.1 == self.agents[index].1)
        };
        if self.has(Mistake::OpponentsCollide) {
            (0..self.agents.len()).any(meets_later)
        } else {
            meets_later(0)
        }
    }

    /// What one dirt that `symbol` cleans adds to the score.
    fn gain(&self, symbol: char) -> i32 {
        match symbol {
            'c' => 1,
            _ if self.has(Mistake::TheirDirtAdded) => 1,
            _ if self.has(Mistake::TheirDirtIgnored) => 0,
            _ => -1,
        }
    }

    fn mean(&self, sum: f64, children: u32) -> f64 {
        let mean = sum
            / f64::from(if self.has(Mistake::DivideBySix) {
                6
            } else {
                children
            });
        if self.has(Mistake::FloorMean) {
            mean.floor()
        } else {
            mean
        }
    }

    fn is_closed(&self, low: f64, high: f64) -> bool {
        if self.habits.cut == Cut::Weak {
            low >= high - TIE
        } else {
            low > high + TIE
        }
    }

    /// The value if the search ends here.
    fn leaf(&mut self, ply: usize, score: i32) -> Option<f64> {
        if self.is_collision(ply) {
            self.has_collided = true;
            self.calls += u64::from(self.habits.moves.count_collisions);
            return Some(COLLISION);
        }
        let is_leaf =
            ply >= self.plies || (self.habits.moves.clean_ends && self.cleaned.len() == self.dirt);
        self.calls += u64::from(is_leaf || self.has(Mistake::CountsNodes));
        is_leaf.then_some(score.into())
    }

    fn search(
        &mut self,
        ply: usize,
        score: i32,
        mut given: Window,
        mut prunes: bool,
    ) -> Option<(f64, Option<Action>)> {
        self.nodes += 1;
        if self.nodes > self.limits.nodes || self.calls > self.limits.util_calls {
            return None;
        }
        if let Some(value) = self.leaf(ply, score) {
            return Some((value, None));
        }
        let habits = self.habits;
        let turn = ply % self.agents.len();
        let (symbol, here) = self.agents[turn];
        let player = self.player(symbol);
        prunes &= !(self.has(Mistake::FirstRoundPruning) && ply >= self.agents.len());
        if player == Player::Chance && habits.chance_pruning != ChancePruning::Pass {
            given = Window::FULL;
            prunes &= habits.chance_pruning == ChancePruning::Reset;
        }

        let is_dirty =
            |solver: &Self| solver.board.is_dirty(here) && !solver.cleaned.contains(&here);
        let mut window = given;
        let mut best = if player == Player::Max {
            f64::NEG_INFINITY
        } else {
            f64::INFINITY
        };
        let mut choice = None;
        let mut sum = 0.0;
        let mut children = 0;
        for (action, there) in habits
            .moves
            .actions(&self.board.field.grid, here, is_dirty(self))
        {
            let cleans = action == Action::Suck && is_dirty(self);
            self.agents[turn].1 = there;
            self.cleaned.extend(cleans.then_some(here));
            self.has_cleaned |= cleans;
            let (value, _) = self.search(
                ply + 1,
                score + i32::from(cleans) * self.gain(symbol),
                window,
                prunes,
            )?;
            if cleans && !self.has(Mistake::DirtNotRestored) {
                self.cleaned.pop();
            }
            self.agents[turn].1 = here;

            match player {
                Player::Max => {
                    if value > best + TIE || (self.has(Mistake::LastTie) && value >= best - TIE) {
                        choice = Some(action);
                    }
                    best = best.max(value);
                    if prunes && self.is_closed(best, window.beta) {
                        break;
                    }
                    if !self.has(Mistake::AlphaStuck)
                        && (ply > 0 || habits.root_alpha == RootAlpha::Carry)
                    {
                        window.alpha = window.alpha.max(best);
                    }
                }
                Player::Min => {
                    best = best.min(value);
                    if prunes && self.is_closed(window.alpha, best) {
                        break;
                    }
                    if !self.has(Mistake::BetaStuck) {
                        window.beta = window.beta.min(best);
                    }
                }
                Player::Chance => {
                    sum += value;
                    children += 1;
                }
            }
        }
        Some(match player {
            Player::Chance => (self.mean(sum, children), None),
            _ if prunes && habits.returns == Returns::Hard => {
                (best.max(given.alpha).min(given.beta), choice)
            }
            _ => (best, choice),
        })
    }
}
