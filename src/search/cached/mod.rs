//! The fast search: the textbook's action and value, by any sound means.

mod abdada;
mod cache;
mod root;
mod searcher;

pub use cache::Cache;

use std::thread;

use self::abdada::Abdada;
use self::searcher::Searcher;
use super::polling::NodeCounter;
use super::{Algorithm, Informed, Job, Resources, Solution, Tally};
use crate::control::{STACK_SIZE, Stop};

/// A search that ends within this many expanded nodes, a few milliseconds, starts no thread.
const SHORT_SEARCH: u64 = 4096;

pub fn solve<G: Informed>(
    game: &G,
    root: &G::State,
    job: Job,
    cache: &Cache,
    resources: Resources<'_>,
) -> Result<Solution, Stop> {
    let table = cache.table_for(game, resources.memory);
    let nodes = NodeCounter::new(resources.control);
    let run = |notes: &mut G::Notes, abdada: Option<&Abdada>, budget: u64| {
        let poll = || abdada.map_or(Ok(()), Abdada::check).and_then(|()| nodes.poll_within(budget));
        let mut searcher = Searcher::new(game, &table, job.algorithm == Algorithm::AlphaBeta, notes, abdada, &poll);
        let answer = searcher.solve(root, job.depth);
        abdada.inspect(|abdada| abdada.finish());
        (answer, searcher.tally)
    };

    let mut notes = G::Notes::default();
    let budget = if resources.threads > 1 { SHORT_SEARCH } else { u64::MAX };
    let (mut answer, mut tally): (_, Tally) = run(&mut notes, None, budget);
    let mut threads = 1;
    if answer == Err(Stop::Abandoned) {
        // Every thread starts again from the root; what was found so far is in the table.
        let abdada = Abdada::new();
        thread::scope(|scope| {
            let help = || run(&mut G::Notes::default(), Some(&abdada), u64::MAX);
            let start = |_| thread::Builder::new().stack_size(STACK_SIZE).spawn_scoped(scope, help).ok();
            let helpers: Vec<_> = (1..resources.threads).map_while(start).collect();
            threads += helpers.len();
            let own = run(&mut notes, Some(&abdada), u64::MAX);
            let theirs =
                helpers.into_iter().map(|helper| helper.join().unwrap_or_else(|p| std::panic::resume_unwind(p)));
            for (other, work) in std::iter::once(own).chain(theirs) {
                tally += work;
                if answer.is_err() && other != Err(Stop::Abandoned) {
                    answer = other;
                }
            }
        });
    }
    answer.map(|(action, value)| Solution { action, value, tally, threads })
}
