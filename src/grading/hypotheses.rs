//! Every program that we can explain, and the simplest of them that fit some answers.

use strum::VariantArray;

use super::causes::Order;
use super::{Answer, Case, Cause, Hypothesis, Mistake};
use crate::control::{Control, Stop};
use crate::options::Values;
use crate::options::conventions::{
    CHANCE_PRUNING, CUT, ChancePruning, DEPTH_UNIT, ORDERING, Ordering, RETURNS, ROOT_ALPHA,
};
use crate::options::standard::EVAL;
use crate::search::Algorithm;
use crate::text::Fault;
use crate::worlds::vacuum::{self, Action};

/// The most conventions that go with no mistake, with one, and with two.
const MOST_CONVENTIONS: [usize; 3] = [4, 4, 1];

/// The orders in which people write the directions.
const DIRECTIONS: [&str; 7] = [
    "left right down up",
    "left right up down",
    "up down left right",
    "up right down left",
    "up left down right",
    "right left down up",
    "right left up down",
];

/// Each order of the directions with the other actions last, last and reversed, and with the very last one first;
/// then the alphabet's, and `actions` backward.
pub fn common_orders(actions: &[&'static str]) -> Vec<Vec<&'static str>> {
    let others: Vec<&str> = actions
        .iter()
        .copied()
        .filter(|action| !DIRECTIONS[0].split(' ').any(|own| own == *action))
        .collect();
    let mut orders: Vec<Vec<&str>> = Vec::new();
    for directions in DIRECTIONS
        .map(|directions| directions.split(' '))
        .into_iter()
        .filter(|_| !others.is_empty())
    {
        let usual: Vec<&str> = directions.clone().chain(others.iter().copied()).collect();
        let mut last_first = usual.clone();
        last_first.rotate_right(1);
        orders.extend([
            usual,
            directions.chain(others.iter().rev().copied()).collect(),
            last_first,
        ]);
    }
    let mut sorted = actions.to_vec();
    sorted.sort_unstable();
    orders.extend([sorted, actions.iter().rev().copied().collect()]);
    let mut seen = ahash::AHashSet::from_iter([actions.to_vec()]);
    orders.retain(|order| seen.insert(order.clone()));
    orders
}

pub struct Space {
    pub settings: Values,
    pub right: Hypothesis,
    conventions: Vec<Cause>,
    /// Every other order, the common ones first.
    orders: Vec<Order>,
    common_orders: usize,
    /// Those that keep the order, the fewest causes first; among equals, the fewest mistakes.
    unordered: Vec<Hypothesis>,
}

fn has_room_for_order(hypothesis: &Hypothesis) -> bool {
    let mistakes = hypothesis.mistakes().len();
    hypothesis.causes.len() - mistakes < MOST_CONVENTIONS[mistakes]
}

impl Space {
    /// # Errors
    /// Under a convention that the exercise cannot have.
    pub fn new(settings: &Values) -> Result<Self, Fault> {
        if settings.get(&EVAL).is_some() {
            return Err(Fault::new(
                "the exercise has its own utility, and no `eval`",
            ));
        }
        if settings.get(&ORDERING) != Ordering::Given
            || settings.get(&CHANCE_PRUNING) == ChancePruning::Bounded
        {
            return Err(Fault::new(
                "programs cannot be graded under `ordering` or `chance-pruning bounded`",
            )
            .help("`order` gives the actions another order"));
        }
        let general = [
            &DEPTH_UNIT.param,
            &CUT.param,
            &CHANCE_PRUNING.param,
            &ROOT_ALPHA.param,
            &RETURNS.param,
        ];
        let mut conventions = Vec::new();
        for param in vacuum::SETTINGS.iter().copied().chain(general) {
            let others = param.kind.offers().into_iter().filter(|&word| {
                word != settings.text(param) && word != <&str>::from(ChancePruning::Bounded)
            });
            conventions.extend(others.map(|word| Cause::Convention(param, word)));
        }
        let mut mixes = vec![Vec::new()];
        for &cause in &conventions {
            let open = mixes.iter().filter(|mix: &&Vec<Cause>| {
                mix.len() < MOST_CONVENTIONS[0] && !mix.iter().any(|own| own.excludes(cause))
            });
            mixes.extend(
                open.map(|mix| [&mix[..], &[cause]].concat())
                    .collect::<Vec<_>>(),
            );
        }
        let mut unordered = Vec::new();
        for mix in mixes {
            let faultless = Hypothesis::new(settings, &mix);
            for (index, &mistake) in Mistake::VARIANTS.iter().enumerate() {
                let one = faultless.and(Cause::Mistake(mistake));
                let seconds = Mistake::VARIANTS[index + 1..]
                    .iter()
                    .filter(|_| mix.len() <= MOST_CONVENTIONS[2]);
                unordered.extend(seconds.map(|&second| one.and(Cause::Mistake(second))));
                unordered.push(one);
            }
            unordered.push(faultless);
        }
        unordered.sort_by_cached_key(|hypothesis| {
            (hypothesis.causes.len(), hypothesis.mistakes().len())
        });

        let right = Hypothesis::new(settings, &[]);
        let names: Vec<&str> = Action::VARIANTS
            .iter()
            .map(|action| action.name())
            .collect();
        let common = [vec![names.clone()], common_orders(&names)].concat();
        let mut orders = every_order();
        orders.retain(|order| *order != right.habits.moves.order);
        orders.sort_by_cached_key(|order| {
            common
                .iter()
                .position(|names| names[..] == order.map(Action::name))
                .unwrap_or(usize::MAX)
        });
        Ok(Self {
            settings: settings.clone(),
            right,
            conventions,
            orders,
            common_orders: common.len() - 1,
            unordered,
        })
    }

    pub fn hypothesis(&self, causes: &[Cause]) -> Hypothesis {
        Hypothesis::new(&self.settings, causes)
    }

    /// Each program with one convention, common order or mistake.
    pub fn single_causes(&self) -> Vec<Hypothesis> {
        self.of_size(1).collect()
    }

    /// The programs with so many causes, in the common orders only.
    pub fn of_size(&self, size: usize) -> impl Iterator<Item = Hypothesis> {
        let orders = &self.orders[..self.common_orders];
        let reordered = self.reorderable(size).flat_map(move |rest| {
            orders
                .iter()
                .map(move |&order| rest.and(Cause::Order(order)))
        });
        self.unordered
            .iter()
            .filter(move |own| own.causes.len() == size)
            .cloned()
            .chain(reordered)
    }

    /// Those that another order would bring to this size.
    fn reorderable(&self, size: usize) -> impl Iterator<Item = &Hypothesis> {
        self.unordered
            .iter()
            .filter(move |own| own.causes.len() + 1 == size && has_room_for_order(own))
    }

    /// All those with the fewest causes that give every answer; none if nothing does.
    pub fn simplest(
        &self,
        answers: &[(&Case, &Answer)],
        control: &Control,
    ) -> Result<Vec<Hypothesis>, Stop> {
        let fits = |hypothesis: &Hypothesis| {
            answers
                .iter()
                .all(|(case, answer)| hypothesis.gives(case, answer))
        };
        let unpruned: Vec<_> = answers
            .iter()
            .filter(|(case, _)| case.algorithm == Algorithm::MinMax)
            .collect();
        // No order changes min-max's value or count, unless one branch spoils the next.
        let fits_in_some_order = |hypothesis: &&Hypothesis| {
            let is_spoilt = hypothesis.habits.has(Mistake::DirtNotRestored);
            unpruned.iter().all(|(case, answer)| {
                let may_differ = is_spoilt
                    && hypothesis
                        .solve(case, 20_000)
                        .is_none_or(|solved| solved.has_cleaned);
                may_differ
                    || hypothesis
                        .solve_like(case, answer.util_calls)
                        .is_some_and(|solved| solved.answer.agreements(answer)[1..] == [true; 2])
            })
        };
        let orders = if unpruned.is_empty() {
            &self.orders[..self.common_orders]
        } else {
            &self.orders[..]
        };
        for size in 0..=MOST_CONVENTIONS[1] + 1 {
            let mut found: Vec<Hypothesis> = self
                .unordered
                .iter()
                .filter(|own| own.causes.len() == size && fits(own))
                .cloned()
                .collect();
            for rest in self.reorderable(size).filter(fits_in_some_order) {
                control.check()?;
                found.extend(
                    orders
                        .iter()
                        .map(|&order| rest.and(Cause::Order(order)))
                        .filter(fits),
                );
            }
            if !found.is_empty() {
                return Ok(found);
            }
        }
        Ok(Vec::new())
    }

    /// The programs that differ from `centre` in one more convention or mistake, or in the place of one action.
    pub fn neighbours(&self, centre: &Hypothesis) -> Vec<Hypothesis> {
        let swapped = (0..5).map(|place| {
            let mut order = centre.habits.moves.order;
            order.swap(place, place + 1);
            Cause::Order(order)
        });
        let changes = self
            .conventions
            .iter()
            .copied()
            .chain(Mistake::VARIANTS.iter().copied().map(Cause::Mistake))
            .chain(swapped);
        let with = |change: Cause| {
            let kept = centre
                .causes
                .iter()
                .copied()
                .filter(|own| !own.excludes(change));
            self.hypothesis(&kept.chain([change]).collect::<Vec<_>>())
        };
        changes
            .filter(|change| !centre.causes.contains(change))
            .map(with)
            .collect()
    }
}

fn every_order() -> Vec<Order> {
    let mut orders: Vec<Vec<Action>> = vec![Vec::new()];
    for &action in Action::VARIANTS {
        let placed = |order: &Vec<Action>| {
            (0..=order.len())
                .rev()
                .map(|place| [&order[..place], &[action], &order[place..]].concat())
                .collect::<Vec<_>>()
        };
        orders = orders.iter().flat_map(placed).collect();
    }
    orders
        .into_iter()
        .filter_map(|order| order.try_into().ok())
        .collect()
}
