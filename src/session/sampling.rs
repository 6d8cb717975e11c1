//! The debugger in Monte Carlo tree search. Each iteration has four stops, and each move runs the search again.

use serde::Serialize;

use super::Session;
use super::trees::find_path;
use crate::framework::searching::Prepared;
use crate::framework::{Ability, Entrant};
use crate::lang::Spanned;
use crate::options::Values;
use crate::report::lesson::Lesson;
use crate::report::round::{Round, Score};
use crate::report::{Line, Node, NodeKind, Number, Report, Table, Tone, short};
use crate::search::mcts::{Budget, Watcher};
use crate::search::{Algorithm, View};
use crate::text::{Fault, counted, grouped};
use crate::trace::sampling::{Phase, choice, keep_visited, place, rewind};
use crate::trace::{Goal, LiveSearch};

#[derive(Clone)]
pub struct SamplingStop {
    /// The agent's own.
    options: Values,
    /// The number of iterations that `solve` makes.
    total: u64,
    round: Round,
    phase: Phase,
}

#[derive(Serialize)]
struct StopFields<'a> {
    stop: u64,
    event: &'static str,
    iteration: u64,
    path: Vec<&'a str>,
    /// For each node that has chosen by UCB1, its children's scores.
    scores: Vec<&'a [Score]>,
    exploration: Number,
    playout: Option<&'a [String]>,
    value: Option<Number>,
    util_calls: u64,
    finished: bool,
}

fn stop_number(iteration: u64, phase: Phase) -> u64 {
    iteration
        .saturating_sub(1)
        .saturating_mul(4)
        .saturating_add(phase as u64 + 1)
}

impl SamplingStop {
    pub fn number(&self) -> u64 {
        stop_number(self.round.number, self.phase)
    }
}

impl Session {
    fn sampler(&self, options: &Values) -> Result<Prepared<'_>, Fault> {
        Prepared::with_options(
            &**self.position()?,
            Algorithm::default(),
            options,
            &self.context(),
        )
    }

    /// The tree after iteration `last`, or once `hear` returns false. `hear` gets each iteration from `first` on.
    fn watch(
        &self,
        options: &Values,
        (first, last): (u64, u64),
        view: &View,
        mut hear: impl FnMut(Round) -> bool,
    ) -> Result<Node, Fault> {
        let search = self.sampler(options)?;
        let budget = Budget {
            iterations: last,
            ..search.budget()
        };
        let watcher = Watcher {
            first,
            hear: &mut hear,
        };
        let sampled = search
            .engine
            .sample(budget, view, Some(watcher), &self.control)?;
        Ok(sampled.tree.unwrap_or_default())
    }

    /// The first iteration from `first` to `last` that `is_wanted`, or else the last.
    fn find_round(
        &self,
        options: &Values,
        range: (u64, u64),
        is_wanted: impl Fn(&Round) -> bool,
    ) -> Result<Round, Fault> {
        let mut found = None;
        self.watch(options, range, &View::default(), |round| {
            !is_wanted(found.insert(round))
        })?;
        found.ok_or_else(|| Fault::new("the search makes no playout"))
    }

    pub(super) fn open_sampling(&self, entrant: &Entrant) -> Result<(String, SamplingStop), Fault> {
        let search = self.sampler(&entrant.options)?;
        let total = search.playouts(&**self.position()?, &self.context())?;
        let depth = search.depth_phrase(search.job.depth);
        let heading = format!(
            "Tracing Monte Carlo tree search, {} to {depth}.",
            counted(total, "playout")
        );
        let options = entrant.options.clone();
        let round = self.find_round(&options, (1, 1), |_| true)?;
        Ok((
            heading,
            SamplingStop {
                options,
                total,
                round,
                phase: Phase::Select,
            },
        ))
    }

    /// The stop with this number, or the nearest one.
    fn sampling_stop(&self, from: &SamplingStop, number: u64) -> Result<SamplingStop, Fault> {
        let index = number.clamp(1, 4 * from.total) - 1;
        let iteration = index / 4 + 1;
        let round = match iteration == from.round.number {
            true => from.round.clone(),
            false => self.find_round(&from.options, (iteration, iteration), |_| true)?,
        };
        Ok(SamplingStop {
            round,
            phase: Phase::ALL[(index % 4) as usize],
            ..from.clone()
        })
    }

    fn next_phase(&self, from: &SamplingStop, phase: Phase) -> Result<SamplingStop, Fault> {
        self.sampling_stop(
            from,
            stop_number(from.round.number + u64::from(phase <= from.phase), phase),
        )
    }

    /// The stop after a move, and a note if the move fell short.
    pub(super) fn move_sampling(
        &self,
        from: &SamplingStop,
        goal: &Goal,
    ) -> Result<(SamplingStop, Option<String>), Fault> {
        let stop = match *goal {
            Goal::Forward(count) => {
                self.sampling_stop(from, from.number().saturating_add(count))?
            }
            Goal::Back(count) => self.sampling_stop(from, from.number().saturating_sub(count))?,
            Goal::Call(call) => self.sampling_stop(from, stop_number(call, Phase::Simulate))?,
            Goal::Over => self.next_phase(from, Phase::Backup)?,
            Goal::NextLeaf => self.next_phase(from, Phase::Simulate)?,
            Goal::NextCut | Goal::Node(_) => {
                let fault = Fault::new("Monte Carlo tree search makes no cut-offs");
                return Err(
                    fault.help("`until` takes `select`, `expand`, `simulate` and `backup` here")
                );
            }
        };
        let note = match *goal {
            Goal::Call(call) => (call > stop.total)
                .then(|| format!("the search makes only {}", counted(stop.total, "playout"))),
            _ if stop.number() != from.number() => None,
            Goal::Back(_) => Some("this is the first stop".to_owned()),
            _ => Some("this is the last stop".to_owned()),
        };
        Ok((stop, note))
    }

    /// To the next stop of a phase, or to the next iteration that comes to a node.
    pub(super) fn sample_until(
        &self,
        from: &SamplingStop,
        words: &[Spanned],
    ) -> Result<SamplingStop, Fault> {
        if let [word] = words
            && let Ok(phase) = word.text.parse()
        {
            return self.next_phase(from, phase);
        }
        let search = self.sampler(&from.options)?;
        let live = LiveSearch::new(&*search.engine, search.job, &self.control);
        let keys = find_path(&live, 0, Some(search.job.depth), words, self.world()?)?;
        let passes = |round: &Round| {
            round.path[1..]
                .iter()
                .map(|node| node.key)
                .take(keys.len())
                .eq(keys.iter().copied())
        };
        let first = from.total.min(from.round.number + 1);
        let round = self.find_round(&from.options, (first, from.total), passes)?;
        if !passes(&round) || round.number == from.round.number {
            return Err(Fault::new("no later iteration comes to that node"));
        }
        let phase = if round.selected().len() > keys.len() {
            Phase::Select
        } else {
            Phase::Expand
        };
        Ok(SamplingStop {
            round,
            phase,
            ..from.clone()
        })
    }

    /// The tree at a stop.
    pub(super) fn sampled_so_far(
        &self,
        stop: &SamplingStop,
        most_nodes: usize,
    ) -> Result<Node, Fault> {
        let view = View {
            most_nodes,
            ..View::default()
        };
        let mut tree = self.watch(
            &stop.options,
            (stop.round.number, stop.round.number),
            &view,
            |_| true,
        )?;
        rewind(&mut tree, &stop.round, stop.phase);
        Ok(tree)
    }

    /// The steps of the first iterations, and a note if there are more than `most`.
    pub(super) fn sampled_steps(
        &self,
        entrant: &Entrant,
        most: u64,
    ) -> Result<(Lesson, Option<String>), Fault> {
        let total = self
            .sampler(&entrant.options)?
            .playouts(&**self.position()?, &self.context())?;
        let shown = total.min(most);
        let view = View {
            most_nodes: usize::MAX,
            ..View::default()
        };
        let mut rounds = Vec::new();
        let mut tree = self.watch(&entrant.options, (1, shown), &view, |round| {
            rounds.push(round);
            true
        })?;
        keep_visited(&mut tree);
        let part = if shown < total {
            format!("the first {shown} of ")
        } else {
            String::new()
        };
        let playouts = format!("{part}{}", counted(total, "playout"));
        let note = (shown < total)
            .then(|| format!("this shows {playouts}; `set iterations` says how many there are"));
        Ok((
            Lesson {
                rounds,
                ..Lesson::of(tree, format!("Monte Carlo tree search, {playouts}"))
            },
            note,
        ))
    }

    pub(super) fn show_sampling_stop(&self, stop: &SamplingStop) -> Result<Report, Fault> {
        let SamplingStop {
            round,
            phase,
            total,
            ..
        } = stop;
        let event: &str = phase.into();
        let heading = Line::toned(format!("Stop {}: ", grouped(stop.number())), Tone::Strong);
        let mut report = Report::new()
            .line(heading.plain(format!("{event}, in iteration {}", grouped(round.number))));
        if *phase == Phase::Select {
            for ply in 0..round.selected().len() - 1 {
                report = report.prose(choice(round, ply));
                report = score_table(round, ply)
                    .into_iter()
                    .fold(report, Report::table);
            }
        }
        report = report.prose(phase.sentence(round));
        let path = phase.path(round);
        let actions: Vec<&str> = path[1..].iter().map(|node| &*node.action).collect();
        if *phase == Phase::Backup {
            report = report.table(backup_table(round));
        } else if self.world()?.can(Ability::Board) {
            let playout = round
                .playout
                .iter()
                .map(String::as_str)
                .filter(|_| *phase == Phase::Simulate);
            let position = self.position_after(actions.iter().copied().chain(playout))?;
            report
                .blocks
                .extend(self.board_unless_large(&*position).blocks);
        }
        let is_played = *phase >= Phase::Simulate;
        let finished = stop.number() == 4 * total;
        if finished {
            report = report.line(Line::toned("The search is finished.", Tone::Good));
        }
        Ok(report.with_fields(StopFields {
            stop: stop.number(),
            event,
            iteration: round.number,
            path: actions,
            scores: path
                .iter()
                .map(|node| &*node.scores)
                .filter(|own| !own.is_empty())
                .collect(),
            exploration: Number(round.exploration),
            playout: is_played.then_some(&round.playout),
            value: is_played.then_some(Number(round.value)),
            util_calls: round.number - u64::from(!is_played),
            finished,
        }))
    }
}

fn score_table(round: &Round, ply: usize) -> Option<Table> {
    let node = Some(&round.path[ply]).filter(|node| !node.scores.is_empty())?;
    let mean = if node.kind == NodeKind::Min {
        "−mean"
    } else {
        "mean"
    };
    let mut table = Table::new()
        .left("action")
        .right("visits")
        .right(mean)
        .right("exploration")
        .right("UCB1");
    for (key, score) in node.scores.iter().enumerate() {
        let tone = if key == round.path[ply + 1].key {
            Tone::Good
        } else {
            Tone::Plain
        };
        let [one, other, sum] =
            [score.exploitation, score.exploration, score.score].map(|own| short(own.0));
        table.row(
            [score.action.clone(), grouped(score.visits), one, other, sum]
                .map(|text| Line::toned(text, tone)),
        );
    }
    Some(table)
}

fn backup_table(round: &Round) -> Table {
    let mut table = Table::new().left("node").right("visits").right("mean");
    for (ply, node) in round.path.iter().enumerate().rev() {
        table.row([
            place(&round.path[..=ply]),
            grouped(node.visits + 1),
            short(round.new_mean(node)),
        ]);
    }
    table
}
