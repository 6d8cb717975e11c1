//! The rules, on compact states.

use std::hash::{Hash, Hasher};
use std::sync::OnceLock;

use super::super::board::Board;
use super::super::rules::{COLLISION, player_of};
use super::arena::{Arena, Exits};
use super::dirt::Dirt;
use super::foresight::Foresight;
use super::tours::Tours;
use crate::search::{Engine, Game, Informed, LastPly, Outlook, Player, Rooted, Shift, Window};

/// A position with up to `N` cleaners.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct State<D, const N: usize> {
    pub dirt: D,
    pub cells: [u16; N],
    /// Our dirt less the opponents'.
    pub score: i32,
    pub turn: u8,
    pub is_over: bool,
    pub has_collided: bool,
    /// Whether there is dirt that `dirt` leaves out, where a clean board would end the game.
    pub has_far_dirt: bool,
}

/// Feeds the hasher whole words, which is several times faster than field by field.
impl<D: Dirt, const N: usize> Hash for State<D, N> {
    #[inline]
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        self.dirt.hash(hasher);
        let rest = u128::from(self.score as u32) << 8 | u128::from(self.turn);
        for cells in self.cells.chunks(4) {
            hasher.write_u128(cells.iter().fold(rest, |word, &cell| word << 16 | u128::from(cell)));
        }
    }
}

pub struct Vacuum<D, const N: usize> {
    pub arena: Arena,
    pub cleaners: usize,
    pub players: [Player; N],
    symbols: [char; N],
    /// The deepest search that this engine serves.
    plies: usize,
    /// Made on first use, so that a plain search never pays for it. `None` if the arena is too large.
    foresight: OnceLock<Option<Foresight<D>>>,
}

impl<D: Dirt, const N: usize> Vacuum<D, N> {
    pub fn rooted(arena: Arena, board: &Board, plies: usize) -> Box<dyn Engine> {
        let cleaner =
            |index: usize| board.field.pieces.get(index).unwrap_or(&board.field.pieces[board.field.pieces.len() - 1]);
        let has_collided = board.field.collided_with().is_some();
        let clean_ends = arena.conventions.clean_ends;
        let root = State {
            dirt: (0..arena.dirt).fold(D::default(), D::flipped),
            cells: std::array::from_fn(|index| {
                arena.number(cleaner(index).cell).filter(|_| index < board.field.pieces.len()).unwrap_or(u16::MAX)
            }),
            score: board.score(),
            turn: board.field.turn as u8,
            is_over: has_collided || (clean_ends && board.dirt_left() == 0),
            has_collided,
            has_far_dirt: clean_ends && board.dirt_left() > arena.dirt,
        };
        let symbols = std::array::from_fn(|index| cleaner(index).symbol);
        let (cleaners, players) = (board.field.pieces.len(), symbols.map(player_of));
        Rooted::boxed(Self { arena, cleaners, players, symbols, plies, foresight: OnceLock::new() }, root)
    }

    #[inline]
    pub fn foresight(&self) -> Option<&Foresight<D>> {
        self.foresight.get_or_init(|| Foresight::new(&self.arena, &self.players[..self.cleaners], self.plies)).as_ref()
    }

    /// The mover's index. The mask lets the compiler drop its bounds checks.
    #[inline(always)]
    fn mover(state: &State<D, N>) -> usize {
        if N.is_power_of_two() { usize::from(state.turn) % N } else { usize::from(state.turn).min(N - 1) }
    }

    #[inline(always)]
    fn exits(&self, state: &State<D, N>) -> &Exits {
        let cell = usize::from(state.cells[Self::mover(state)]);
        &self.arena.exits[cell][usize::from(state.dirt.has(cell))]
    }

    /// Whether the mover collides by ending on `cell`.
    #[inline(always)]
    fn collides(&self, state: &State<D, N>, cell: u16) -> bool {
        match state.turn {
            0 => (1..N).fold(false, |found, other| found | (other < self.cleaners && state.cells[other] == cell)),
            _ => state.cells[0] == cell,
        }
    }

    #[inline(always)]
    fn gain(state: &State<D, N>) -> i32 {
        if state.turn == 0 { 1 } else { -1 }
    }
}

impl<D: Dirt, const N: usize> Game for Vacuum<D, N> {
    type State = State<D, N>;

    #[inline(always)]
    fn player(&self, state: &Self::State) -> Player {
        self.players[Self::mover(state)]
    }

    #[inline(always)]
    fn actions(&self, state: &Self::State) -> usize {
        if state.is_over { 0 } else { self.exits(state).count.into() }
    }

    #[inline(always)]
    fn child(&self, state: &Self::State, action: usize) -> Self::State {
        let exits = self.exits(state);
        let end = exits.ends[action % exits.ends.len()];
        let mut child = state.clone();
        child.cells[Self::mover(state)] = end;
        child.turn = if usize::from(state.turn) + 1 == self.cleaners { 0 } else { state.turn + 1 };
        child.has_collided = self.collides(state, end);
        child.is_over = child.has_collided;
        if action == usize::from(exits.cleaning) {
            child.dirt.flip(end.into());
            child.score += Self::gain(state);
            child.is_over = self.arena.conventions.clean_ends && !child.has_far_dirt && child.dirt.is_empty();
        }
        child
    }

    #[inline(always)]
    fn utility(&self, state: &Self::State) -> f64 {
        if state.has_collided { COLLISION } else { state.score.into() }
    }

    #[inline(always)]
    fn is_util_call(&self, state: &Self::State) -> bool {
        !state.has_collided || self.arena.conventions.count_collisions
    }
}

impl<D: Dirt, const N: usize> Informed for Vacuum<D, N> {
    type Notes = Tours<D>;

    fn identity(&self) -> Vec<u8> {
        let mut identity =
            format!("{:?} {:?} {}", self.arena.conventions, &self.players[..self.cleaners], self.arena.dirt)
                .into_bytes();
        for exits in self.arena.exits.iter().flatten() {
            identity.extend(exits.ends().iter().flat_map(|end| end.to_le_bytes()).chain([exits.count]));
        }
        identity
    }

    fn action_name(&self, state: &Self::State, action: usize) -> String {
        self.exits(state).actions[action].name().to_owned()
    }

    fn agent_name(&self, state: &Self::State) -> String {
        self.symbols[Self::mover(state)].to_string()
    }

    /// Unless the mover can collide, only cleaning changes the score.
    #[inline(always)]
    fn last_ply(&self, state: &Self::State) -> Option<LastPly> {
        let exits = self.exits(state);
        let reaches = |cell: u16| exits.ends.iter().fold(false, |found, &end| found | (end == cell));
        let may_collide = match state.turn {
            0 => state.cells[1..].iter().fold(false, |found, &other| found | reaches(other)),
            _ => reaches(state.cells[0]),
        };
        let cleaning = (exits.cleaning != Exits::NO_CLEANING).then_some(usize::from(exits.cleaning));
        (!state.is_over && !may_collide).then(|| LastPly {
            leaves: exits.count.into(),
            usual: state.score.into(),
            exception: cleaning.map(|action| (action, (state.score + Self::gain(state)).into())),
        })
    }

    #[inline]
    fn twins(&self, state: &Self::State, action: usize) -> usize {
        self.exits(state).twins[action].into()
    }

    #[inline]
    fn outlook(&self, state: &Self::State, depth: usize, window: Window, tours: &mut Tours<D>) -> Outlook {
        match self.prospect(state, depth) {
            Some(prospect) => prospect.outlook(window, tours),
            None => self.blind_outlook(state, depth),
        }
    }

    fn shape_key(&self, state: &Self::State, depth: usize) -> Self::State {
        self.prospect(state, depth).map_or_else(|| state.clone(), |prospect| prospect.shape_key())
    }

    #[inline]
    fn value_key(&self, state: &Self::State, depth: usize) -> (Self::State, Shift) {
        self.prospect(state, depth).map_or_else(|| (state.clone(), Shift::NONE), |prospect| prospect.value_key())
    }

    fn has_whole_values(&self) -> bool {
        !self.players.contains(&Player::Chance)
    }

    fn heap_bytes(&self) -> usize {
        D::heap_bytes(self.arena.dirt)
    }
}
