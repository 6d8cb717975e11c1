//! Grading a program that solves the vacuum exercise, and finding the cause of its wrong answers.
//!
//! A cause is named only after it has foretold the program's answers on boards that had no part in choosing it.

mod case;
mod causes;
mod claims;
mod exam;
mod generate;
mod hypotheses;
mod inquiry;
mod mistakes;
mod pattern;
mod shrink;
mod sitting;
#[cfg(test)]
mod tests;

pub use case::{Answer, Case};
pub use causes::{Cause, Hypothesis};
pub use claims::{Claimed, read_calls, read_printed, read_value};
pub use exam::{Exam, Examinee, Grade, Marks, Observation, Run, Silence, Verdict};
pub use generate::{Cases, MOST_CALLS, exposing_boards, unexposed};
pub use hypotheses::{Space, common_orders};
pub use mistakes::Mistake;
