//! From a program's answers to its grade: mark it, guess at the causes, put the guess to the test, and shrink.

use rayon::ThreadPool;

use super::exam::Observation;
use super::generate::{DEEPEST, right_answer};
use super::shrink::shrink;
use super::sitting::{MOST_RUNS, Sitting};
use super::{Answer, Case, Cases, Exam, Examinee, Grade, Hypothesis, Marks, Verdict, pattern};
use crate::control::{Control, Stop};
use crate::search::Algorithm;

/// Each cause must change the answer on so many fresh boards.
const CONFIRMATIONS: usize = 30;
/// Fresh boards of any kind, for what no known cause would make us look for.
const SECOND_LOOK: usize = 40;
/// The runs that are kept for the edges and for shrinking.
const RESERVE: usize = 90;
/// The answers are looked at after so many runs.
const BATCH: usize = 10;
/// So many cases are looked through, for one that tells two programs apart, and for those that confirm one.
const SEPARATING_SCAN: usize = 1500;
const CONFIRMING_SCAN: usize = 12_000;
/// The nodes of a case that is chosen for a program: at first, and if too few such serve.
const SIZES: [u64; 2] = [4000, 60_000];

/// Its name, a board, and the test for any other such board.
type Edge = (&'static str, &'static str, fn(&Case) -> bool);

/// Boards that real programs stumble on, whatever else they do right.
const EDGES: [Edge; 3] = [
    ("no opponent", "xxxxx\nxc. x\nxxxxx\n", |case| {
        case.agents() == 1
    }),
    ("no dirt", "xxxxx\nxc  x\nx  1x\nxxxxx\n", |case| {
        case.board.dirt_left() == 0
    }),
    ("an opponent `0`", "xxxxx\nxc.0x\nx   x\nxxxxx\n", |case| {
        case.text.contains('0')
    }),
];

pub struct Inquiry<'a> {
    exam: &'a Exam,
    sitting: Sitting<'a>,
    control: &'a Control,
    /// The streams of cases that have been drawn from. The first few are the exam's own.
    streams: u64,
}

impl<'a> Inquiry<'a> {
    pub fn new(
        exam: &'a Exam,
        examinee: &'a dyn Examinee,
        pool: Option<&'a ThreadPool>,
        control: &'a Control,
    ) -> Self {
        Self {
            exam,
            sitting: Sitting::new(examinee, pool),
            control,
            streams: 10,
        }
    }

    pub fn conclude(mut self) -> Result<Grade, Stop> {
        let marks = self.mark()?;
        let is_broken = self.sitting.answers().count() * 5 < self.sitting.observations.len();
        let mut candidates = if is_broken {
            Vec::new()
        } else {
            self.explain()?
        }
        .into_iter();
        let explanation = candidates.next();
        let is_flawless = marks.passed == marks.cases
            && self.sitting.observations.iter().all(Observation::is_right);
        let explanation = explanation.filter(|found| !found.causes.is_empty());
        let verdict = match &explanation {
            _ if is_broken => Verdict::Broken,
            _ if is_flawless => Verdict::Correct,
            Some(_) => Verdict::Explained,
            None => Verdict::Unexplained,
        };
        let stumbles = if is_broken {
            Vec::new()
        } else {
            self.try_edges(explanation.as_ref())?
        };
        // A board without an opponent is no game, and would convince nobody.
        let is_safe = |case: &Case| {
            case.agents() > 1 && stumbles.iter().all(|&(edge, _)| !EDGES[edge].2(case))
        };
        let smallest = match &explanation {
            _ if is_broken => self.failures().into_iter().next(),
            Some(explanation) => self.smallest_foretold(explanation, is_safe)?,
            None => self.smallest_tried(is_safe)?,
        };
        Ok(Grade {
            verdict,
            marks,
            alike: candidates.filter(|_| explanation.is_some()).collect(),
            explanation: explanation.unwrap_or_else(|| self.exam.space.right.clone()),
            pattern: pattern::describe(
                &self.exam.space,
                &self.sitting.observations,
                &self.sitting.shrunk,
            ),
            edges: stumbles.into_iter().map(|(_, how)| how).collect(),
            smallest,
            runs: self.sitting.runs,
        })
    }

    /// Runs the suite, a depth at a time, and then the teacher's tests.
    fn mark(&mut self) -> Result<Marks, Stop> {
        let Exam {
            suite,
            tests,
            timeout,
            ..
        } = self.exam;
        for depth in 1..=DEEPEST {
            self.sitting.ask(
                suite
                    .iter()
                    .filter(|(case, _)| case.depth == depth)
                    .cloned()
                    .collect(),
                Sitting::may_ask,
            )?;
            self.sitting.limit_reach(depth, *timeout);
        }
        let in_suite = self.sitting.observations.len();
        self.sitting.ask(tests.clone(), |sitting, test| {
            let is_easier = |late: &Case| {
                late.file == test.file
                    && late.algorithm == test.algorithm
                    && late.depth <= test.depth
            };
            let has_tried_one = sitting.observations.len() > in_suite;
            !(sitting.timeouts().any(is_easier) || (has_tried_one && sitting.is_mute(3)))
        })?;
        // A case that is left out because it would time out counts as failed.
        let (cases, marked) = match tests.len() {
            0 => (
                suite
                    .iter()
                    .filter(|(case, _)| self.sitting.is_within_reach(case))
                    .count(),
                &self.sitting.observations[..],
            ),
            cases => (cases, &self.sitting.observations[in_suite..]),
        };
        let agreements: Vec<[bool; 3]> = marked
            .iter()
            .filter_map(|seen| Some(seen.answer()?.agreements(&seen.right)))
            .collect();
        let right_in = |part: usize| agreements.iter().filter(|parts| parts[part]).count();
        let passed = marked.iter().filter(|seen| seen.is_right()).count();
        Ok(Marks {
            passed,
            cases,
            left_out: if tests.is_empty() {
                suite.len() - cases
            } else {
                0
            },
            action: right_in(0),
            value: right_in(1),
            count: right_in(2),
        })
    }

    /// The simplest programs that give all the answers and have passed the test; none if none has.
    fn explain(&mut self) -> Result<Vec<Hypothesis>, Stop> {
        let mut has_looked_again = false;
        while self.sitting.runs < MOST_RUNS - RESERVE {
            let runs = self.sitting.runs;
            let mut answers: Vec<_> = self.sitting.answers().collect();
            answers.sort_by_key(|(_, answer)| answer.util_calls);
            let candidates = self.exam.space.simplest(&answers, self.control)?;
            let Some(leader) = candidates.first() else {
                break;
            };
            let mut rivals = self.exam.space.neighbours(leader);
            rivals.retain(|rival| {
                answers
                    .iter()
                    .all(|(case, answer)| rival.gives(case, answer))
            });
            rivals.extend(candidates.iter().skip(1).take(200).cloned());
            let separating = self.separating(leader, rivals)?;
            self.ask(separating)?;
            if self.sitting.runs == runs && !std::mem::replace(&mut has_looked_again, true) {
                let cases = self
                    .fresh()
                    .filter(|case| leader.solve(case, SIZES[0]).is_some())
                    .take(SECOND_LOOK)
                    .collect();
                self.ask(cases)?;
            }
            if self.sitting.runs > runs {
                continue;
            }
            if self.confirm(leader)? {
                return Ok(candidates);
            }
            if self
                .sitting
                .answers()
                .all(|(case, answer)| leader.gives(case, answer))
            {
                // It is not refuted, but too few boards bear it out.
                break;
            }
        }
        Ok(Vec::new())
    }

    /// Cases on boards that the program has not seen.
    fn fresh(&mut self) -> impl Iterator<Item = Case> {
        self.streams += 1;
        let sitting = &self.sitting;
        let mut drawn = ahash::AHashSet::new();
        let cases =
            Cases::new(&self.exam.space, self.exam.seed, self.streams).take(CONFIRMING_SCAN);
        cases.filter(move |case| {
            sitting.is_new(case)
                && sitting.may_ask(case)
                && !sitting.is_hopeless(case)
                && drawn.insert((case.text.clone(), case.algorithm.keyword(), case.depth))
        })
    }

    fn ask(&mut self, cases: Vec<Case>) -> Result<(), Stop> {
        let answered = |case: Case| {
            Some((right_answer(&self.exam.space, &case)?, case))
                .map(|(answer, case)| (case, answer))
        };
        self.sitting.ask(
            cases.into_iter().filter_map(answered).collect(),
            Sitting::may_ask,
        )
    }

    /// A few cases, on each of which `leader` differs from one of its rivals at least.
    fn separating(
        &mut self,
        leader: &Hypothesis,
        mut rivals: Vec<Hypothesis>,
    ) -> Result<Vec<Case>, Stop> {
        let control = self.control;
        let mut chosen = Vec::new();
        for (index, case) in self.fresh().take(SEPARATING_SCAN).enumerate() {
            control.check()?;
            if rivals.is_empty() || chosen.len() == BATCH {
                break;
            }
            let Some(foretold) =
                leader.solve(&case, SIZES[usize::from(index >= SEPARATING_SCAN * 9 / 10)])
            else {
                continue;
            };
            let before = rivals.len();
            rivals.retain(|rival| rival.gives(&case, &foretold.answer));
            chosen.extend((rivals.len() < before).then_some(case));
        }
        Ok(chosen)
    }

    /// Whether `leader` foretells the answers on enough fresh boards for each cause, where that cause matters.
    fn confirm(&mut self, leader: &Hypothesis) -> Result<bool, Stop> {
        let without = |cause| {
            self.exam.space.hypothesis(
                &leader
                    .causes
                    .iter()
                    .copied()
                    .filter(|own| own != cause)
                    .collect::<Vec<_>>(),
            )
        };
        let lessers: Vec<Hypothesis> = leader.causes.iter().map(without).collect();
        let in_play = |case: &Case, answer: &Answer| -> Vec<usize> {
            lessers
                .iter()
                .map(|lesser| usize::from(!lesser.gives(case, answer)))
                .collect()
        };
        let control = self.control;
        let mut confirmed = vec![0; lessers.len()];
        // A second and a third round make up for the runs that gave no answer.
        for most_nodes in [SIZES[0], SIZES[1], SIZES[1]] {
            let mut planned = confirmed.clone();
            let mut chosen: Vec<Case> = Vec::new();
            for case in self.fresh() {
                control.check()?;
                if planned.iter().all(|&count| count >= CONFIRMATIONS) {
                    break;
                }
                let Some(foretold) = leader.solve(&case, most_nodes) else {
                    continue;
                };
                let plays = in_play(&case, &foretold.answer);
                let is_needed = plays
                    .iter()
                    .zip(&planned)
                    .any(|(&plays, &count)| plays > 0 && count < CONFIRMATIONS);
                if is_needed && chosen.iter().all(|other| other.text != case.text) {
                    planned
                        .iter_mut()
                        .zip(plays)
                        .for_each(|(count, plays)| *count += plays);
                    chosen.push(case);
                }
            }
            for batch in chosen.chunks(BATCH) {
                let known = self.sitting.observations.len();
                if self.sitting.runs + batch.len() > MOST_RUNS - RESERVE {
                    return Ok(false);
                }
                self.ask(batch.to_vec())?;
                for seen in &self.sitting.observations[known..] {
                    let Some(answer) = seen.answer() else {
                        continue;
                    };
                    if !leader.gives(&seen.case, answer) {
                        return Ok(false);
                    }
                    confirmed
                        .iter_mut()
                        .zip(in_play(&seen.case, answer))
                        .for_each(|(count, plays)| *count += plays);
                }
            }
        }
        Ok(confirmed.iter().all(|&count| count >= CONFIRMATIONS))
    }

    /// Each edge on which the program does neither what is right nor what `explanation` would, and how.
    fn try_edges(
        &mut self,
        explanation: Option<&Hypothesis>,
    ) -> Result<Vec<(usize, String)>, Stop> {
        let mut stumbles = Vec::new();
        for (index, (name, text, _)) in EDGES.into_iter().enumerate() {
            for algorithm in [Algorithm::MinMax, Algorithm::AlphaBeta] {
                let Some(case) = [3, 2]
                    .into_iter()
                    .filter_map(|depth| Case::new(text, algorithm, depth))
                    .find(|case| self.sitting.may_ask(case))
                else {
                    continue;
                };
                let Some(right) = right_answer(&self.exam.space, &case) else {
                    continue;
                };
                let seen = self.sitting.ask_apart(case, right)?;
                let is_foretold = explanation
                    .zip(seen.answer())
                    .is_some_and(|(explanation, answer)| explanation.gives(&seen.case, answer));
                if !seen.is_right() && !is_foretold {
                    stumbles.push((
                        index,
                        format!("with {name}, {}", pattern::describe_one(&seen)),
                    ));
                    break;
                }
            }
        }
        Ok(stumbles)
    }

    /// The smallest first; wrong answers before runs without one.
    fn failures(&self) -> Vec<Observation> {
        let mut failures: Vec<_> = self
            .sitting
            .observations
            .iter()
            .filter(|seen| !seen.is_right())
            .cloned()
            .collect();
        failures.sort_by_cached_key(|seen| (seen.answer().is_none(), seen.case.size()));
        failures
    }

    /// Shrinks without the program, which is run only on the result.
    fn smallest_foretold(
        &mut self,
        explanation: &Hypothesis,
        is_safe: impl Fn(&Case) -> bool,
    ) -> Result<Option<Observation>, Stop> {
        let space = &self.exam.space;
        let fails = |case: &Case| {
            Ok(is_safe(case)
                && self.sitting.is_within_reach(case)
                && right_answer(space, case).is_some_and(|right| !explanation.gives(case, &right)))
        };
        let starts = self
            .failures()
            .into_iter()
            .filter(|seen| seen.answer().is_some())
            .take(25);
        let shrunk = starts
            .map(|start| shrink(start.case, fails))
            .collect::<Result<Vec<_>, Stop>>()?;
        if let Some(case) = shrunk.into_iter().min_by_key(Case::size)
            && let Some(right) = right_answer(space, &case)
        {
            let seen = self.sitting.ask_apart(case, right)?;
            self.sitting.shrunk.push(seen.clone());
            if seen.answer().is_some() && !seen.is_right() {
                return Ok(Some(seen));
            }
        }
        self.smallest_tried(is_safe)
    }

    /// Shrinks by running the program, from several failures while the runs last.
    fn smallest_tried(
        &mut self,
        is_safe: impl Fn(&Case) -> bool,
    ) -> Result<Option<Observation>, Stop> {
        const SMALL_FLOOR: usize = 3;
        let failures = self.failures();
        let Some(mut smallest) = failures.first().cloned() else {
            return Ok(None);
        };
        let has_answer = smallest.answer().is_some();
        let mut tried = ahash::AHashSet::new();
        let mut timeouts = 0;
        for start in failures
            .into_iter()
            .filter(|seen| seen.answer().is_some() == has_answer)
            .take(4)
        {
            shrink(start.case, |case| {
                let is_worth_a_run = self.sitting.runs < MOST_RUNS
                    && timeouts < 2
                    && is_safe(case)
                    && tried.insert((case.text.clone(), case.algorithm.keyword(), case.depth));
                let Some(right) = right_answer(&self.exam.space, case).filter(|_| is_worth_a_run)
                else {
                    return Ok(false);
                };
                let seen = self.sitting.ask_apart(case.clone(), right)?;
                self.sitting.shrunk.push(seen.clone());
                timeouts += usize::from(
                    seen.run
                        .reply
                        .as_ref()
                        .is_err_and(|silence| silence.is_costly()),
                );
                let fails = !seen.is_right() && seen.answer().is_some() == has_answer;
                if fails && seen.case.size() <= smallest.case.size() {
                    smallest = seen;
                }
                Ok(fails)
            })?;
            if smallest.case.size()[0] <= SMALL_FLOOR {
                break;
            }
        }
        Ok(Some(smallest))
    }
}
