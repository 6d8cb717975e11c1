//! Many games for each of several agents, on all cores, summed up as a ranking.

use std::sync::atomic::{AtomicU64, Ordering};

use rayon::prelude::*;
use serde_json::Value as Json;

use super::{AgentSpec, Context, Lineup, Playable, Position, WorldKind};
use crate::options::standard::{SEED, THREADS};
use crate::report::{Fields, Line, Number, Plot, PlotKind, Report, Series, Table, Tone, decimals};
use crate::search::Cache;
use crate::text::{Fault, counted, grouped};

/// One number that every game yields.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Metric {
    /// A quantity, shown as its mean.
    Mean(&'static str),
    /// 1 or 0, shown as a share of the games.
    Share(&'static str),
    /// 1 or 0, shown as a number of games.
    Count(&'static str),
}

impl Metric {
    fn name(self) -> &'static str {
        match self {
            Self::Mean(name) | Self::Share(name) | Self::Count(name) => name,
        }
    }
}

/// Rows for `export results`.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Results {
    pub columns: Vec<&'static str>,
    pub rows: Vec<Vec<Json>>,
}

/// What an evaluation or a training found.
#[derive(Clone, Debug)]
pub struct Study {
    pub report: Report,
    pub plot: Plot,
    pub results: Results,
    /// Whether Ctrl-C cut it short.
    pub is_partial: bool,
}

/// One agent's games, each with one number for each metric.
struct Record {
    /// With the options in which it differs from another of the agents.
    agent: String,
    games: Vec<Vec<f64>>,
}

impl Record {
    fn column(&self, metric: usize) -> impl Iterator<Item = f64> {
        self.games.iter().map(move |game| game[metric])
    }

    /// The number of games with this outcome.
    fn total(&self, metric: usize) -> u64 {
        self.column(metric).sum::<f64>() as u64
    }

    /// The mean, and its standard error if there are two games to tell it from. With games that are won and
    /// games that are lost by an infinite amount, the mean is NaN.
    fn mean(&self, metric: usize) -> (f64, Option<f64>) {
        let games = self.games.len() as f64;
        let mut mean = self.column(metric).sum::<f64>() / games;
        if !mean.is_finite() {
            // The sum may only have overflowed.
            mean = self
                .column(metric)
                .map(|value| value / games / 2.0)
                .sum::<f64>()
                * 2.0;
        }
        let squares: f64 = self
            .column(metric)
            .map(|value| (value - mean).powi(2))
            .sum();
        let error = (squares / (games - 1.0) / games).sqrt();
        (mean, error.is_finite().then_some(error))
    }

    /// Higher is better: the infinite wins less the infinite losses, and then the mean.
    fn rank(&self) -> (f64, f64) {
        let balance: f64 = self
            .column(0)
            .filter(|value| value.is_infinite())
            .map(f64::signum)
            .sum();
        (
            balance,
            Some(self.mean(0).0)
                .filter(|mean| !mean.is_nan())
                .unwrap_or_default(),
        )
    }
}

/// Plays `games` games for each agent; game g uses the context's seed plus g, on any number of threads.
/// When interrupted, it sums up the games that every agent has finished.
pub fn evaluate(
    world: &WorldKind,
    position: &dyn Position,
    agents: &[AgentSpec],
    games: u64,
    context: &Context<'_>,
) -> Result<Study, Fault> {
    let lacking = || world.lacks("agents to evaluate");
    let playable = position.playable().ok_or_else(lacking)?;
    let seed = context.settings.get(&SEED);
    let threads = context.threads();
    let total = games * agents.len() as u64;
    let taken = AtomicU64::new(0);
    let done = AtomicU64::new(0);
    // Each thread seats an agent once, and that plays all of the thread's games.
    let play = |number: u64, lineups: &mut [Option<Lineup>]| {
        context
            .control
            .advance("games", done.load(Ordering::Relaxed), Some(total))?;
        let entrant = (number % agents.len() as u64) as usize;
        let seed = seed.wrapping_add(number / agents.len() as u64);
        let settings = context
            .settings
            .clone()
            .with(&SEED, seed)
            .with(&THREADS, Some(1));
        let control = context.control.apart();
        let own = Context {
            settings: &settings,
            control: &control,
            cache: &Cache::one_of(threads),
            ..*context
        };
        let lineup = match &mut lineups[entrant] {
            Some(lineup) => lineup,
            empty => empty.insert(Lineup::new(&agents[entrant], world, &own)?),
        };
        let dealt = position.playable().ok_or_else(lacking)?.deal(seed)?;
        let numbers = dealt
            .as_deref()
            .unwrap_or(position)
            .playable()
            .ok_or_else(lacking)?
            .trial(lineup, &own);
        done.fetch_add(1, Ordering::Relaxed);
        numbers
    };
    // Games are taken in order, so those finished at an interruption are the first ones.
    let work = |_| {
        let mut played = Vec::new();
        let mut lineups: Vec<Option<Lineup>> = agents.iter().map(|_| None).collect();
        while let Some(number) =
            Some(taken.fetch_add(1, Ordering::Relaxed)).filter(|&number| number < total)
        {
            let numbers = play(number, &mut lineups);
            if numbers.is_err() {
                taken.store(total, Ordering::Relaxed);
            }
            played.push((number, numbers));
        }
        played
    };
    let mut played: Vec<_> = match context.control.pool(threads) {
        Some(pool) => pool.install(|| (0..threads).into_par_iter().flat_map_iter(work).collect()),
        None => work(0),
    };
    played.sort_by_key(|&(number, _)| number);

    let label = |agent: &AgentSpec| {
        let own = agent.options.iter().filter(|option| {
            !agents
                .iter()
                .all(|other| other.options.iter().any(|theirs| theirs == *option))
        });
        own.fold(
            agent.name.clone().unwrap_or_default(),
            |label, (param, value)| format!("{label} {}={value}", param.name),
        )
    };
    let mut records: Vec<Record> = agents
        .iter()
        .map(|agent| Record {
            agent: label(agent),
            games: Vec::new(),
        })
        .collect();
    let mut finished = games as usize;
    for (number, numbers) in played {
        match numbers {
            Ok(numbers) => records[number as usize % agents.len()].games.push(numbers),
            Err(fault) if fault.is_interruption() && number >= agents.len() as u64 => {
                finished = number as usize / agents.len();
                break;
            }
            Err(fault) => return Err(fault),
        }
    }
    records
        .iter_mut()
        .for_each(|record| record.games.truncate(finished));
    Ok(sum_up(&records, playable, seed, finished < games as usize))
}

fn sum_up(records: &[Record], playable: &dyn Playable, seed: u64, is_partial: bool) -> Study {
    let metrics = playable.metrics();
    let games = records.first().map_or(0, |record| record.games.len());
    let mut ranked: Vec<&Record> = records.iter().collect();
    ranked.sort_by(|one, other| {
        other
            .rank()
            .partial_cmp(&one.rank())
            .expect("a rank is never NaN")
    });

    let mut table = metrics
        .iter()
        .fold(Table::new().left("agent"), |table, metric| {
            table.right(metric.name())
        });
    let cells = |record: &&Record| {
        metrics
            .iter()
            .enumerate()
            .map(|(index, &metric)| cell(record, index, metric))
            .collect()
    };
    let rows: Vec<Vec<(String, String)>> = ranked.iter().map(cells).collect();
    for (record, row) in ranked.iter().zip(&rows) {
        // The errors are padded alike, so that the means stand in line.
        let aligned = row.iter().enumerate().map(|(index, (mean, error))| {
            let width = rows
                .iter()
                .map(|row| row[index].1.chars().count())
                .max()
                .unwrap_or_default();
            Line::from(mean.as_str()).with(format!("{error:<width$}"), Tone::Faint)
        });
        table.row(std::iter::once(Line::toned(&record.agent, Tone::Strong)).chain(aligned));
    }
    let caption = format!(
        "{} each {}, from seed {seed}; ± is the standard error",
        counted(games, "game"),
        playable.venue()
    );
    let summaries: Vec<Json> = records
        .iter()
        .map(|record| summary(record, metrics).into())
        .collect();
    let report = Report::new()
        .table(table)
        .aside(&caption)
        .field("games", games)
        .field("seed", seed);

    let bar = |record: &&Record| {
        let (mean, error) = record.mean(0);
        // No axis reaches so far.
        if mean.is_nan() || mean.abs() > 1e18 {
            let name = format!(
                "{} ({})",
                record.agent,
                if mean.is_nan() {
                    "no mean"
                } else {
                    "off the scale"
                }
            );
            return Series {
                name,
                values: vec![0.0],
                error: None,
            };
        }
        Series {
            name: record.agent.clone(),
            values: vec![mean],
            error: error.filter(|&error| error < 1e18),
        }
    };
    let x_label = format!(
        "mean {}",
        metrics.first().map_or("", |metric| metric.name())
    );
    let plot = Plot {
        kind: PlotKind::Bars,
        title: caption,
        x_label,
        series: ranked.iter().map(bar).collect(),
    };

    let mut results = Results {
        columns: vec!["agent", "game", "seed"],
        rows: Vec::new(),
    };
    results
        .columns
        .extend(metrics.iter().map(|metric| metric.name()));
    for record in records {
        for (game, numbers) in (0u64..).zip(&record.games) {
            let row = [
                record.agent.as_str().into(),
                game.into(),
                seed.wrapping_add(game).into(),
            ];
            results.rows.push(
                row.into_iter()
                    .chain(numbers.iter().map(|&number| measured(number)))
                    .collect(),
            );
        }
    }
    Study {
        report: report.field("results", summaries),
        plot,
        results,
        is_partial,
    }
}

/// Most measures are counts, and are written as whole numbers.
fn measured(number: f64) -> Json {
    if number == number as i64 as f64 {
        (number as i64).into()
    } else {
        serde_json::json!(Number(number))
    }
}

/// The mean and its error, as they are written.
fn cell(record: &Record, index: usize, metric: Metric) -> (String, String) {
    let (mean, error) = record.mean(index);
    let (scale, unit, places) = match metric {
        Metric::Count(_) => return (grouped(record.total(index)), String::new()),
        Metric::Share(_) => (100.0, "%", 1),
        Metric::Mean(_) if mean.is_nan() => return ("none".to_owned(), String::new()),
        Metric::Mean(_) if mean.is_infinite() => return (mean.to_string(), String::new()),
        Metric::Mean(_) if mean.abs() >= 1000.0 => (1.0, "", 0),
        Metric::Mean(_) => (1.0, "", 1),
    };
    let written = |value: f64| {
        if places == 0 {
            grouped(decimals(value, 0))
        } else {
            decimals(value * scale, places)
        }
    };
    let error = error
        .map(|error| format!(" ± {}", written(error)))
        .unwrap_or_default();
    (format!("{}{unit}", written(mean)), error)
}

fn summary(record: &Record, metrics: &[Metric]) -> Fields {
    let mut fields = Fields::from_iter([("agent".to_owned(), record.agent.as_str().into())]);
    for (index, &metric) in metrics.iter().enumerate() {
        let name = metric.name();
        let (mean, error) = record.mean(index);
        if let Metric::Mean(_) = metric {
            fields.insert(format!("mean_{name}"), serde_json::json!(Number(mean)));
            fields.insert(format!("{name}_error"), error.into());
            fields.insert(
                name.to_owned(),
                record.column(index).map(measured).collect(),
            );
        } else {
            fields.insert(name.to_owned(), record.total(index).into());
        }
    }
    fields
}
