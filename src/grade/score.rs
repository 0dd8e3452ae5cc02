//! Turns the judge's outcomes into points for functionality and losses for format.

use std::collections::BTreeMap;
use std::time::Duration;

use serde::{Deserialize, Serialize};

use crate::coursework::{Behaviour, Coursework, Points, Rubric};
use crate::diagnose::{Change, Defect, Part};
use crate::dialogue::Engine;
use crate::game::{Rules, Size};
use crate::judge::{Finding, Note, Options, Outcomes, Review, Task, judge};
use crate::suite::{RulesSuite, Topic};
use crate::toolchain::{Error, Program};

/// A submission may use the processor for so many timeouts in all.
const BUDGET: u32 = 15;

/// What a program's play earns.
#[derive(Default, Serialize, Deserialize)]
pub struct Score {
    /// One for each size on offer, then one for the session. None if there is a review.
    pub parts: Vec<Functionality>,
    /// The faults of logic.
    pub faults: Vec<Finding>,
    pub format: Vec<FormatLoss>,
    /// What costs nothing, but the student should know.
    pub notes: Vec<Note>,
    /// Why there is no mark.
    pub review: Option<Review>,
}

/// The functionality points for one board size, or for the session.
#[derive(Serialize, Deserialize)]
pub struct Functionality {
    pub side: Option<u8>,
    /// Each behaviour, and whether it works. `None` if it was not reached.
    pub behaviours: Vec<(Behaviour, Option<bool>)>,
    /// How many games of the sample it plays right, and of how many.
    pub sample: Option<[usize; 2]>,
    pub points: Points,
    pub out_of: Points,
}

/// One deduction for format, before the rule's limit.
#[derive(Serialize, Deserialize)]
pub struct FormatLoss {
    pub points: Points,
    /// At least one.
    pub findings: Vec<Finding>,
}

impl Score {
    pub fn functionality(&self) -> Option<Points> {
        self.review.is_none().then(|| self.parts.iter().map(|part| part.points).sum())
    }
}

/// What is the same for every program.
pub struct Scorer<'a> {
    coursework: &'a Coursework,
    timeout: Duration,
    suite: RulesSuite,
}

impl<'a> Scorer<'a> {
    pub fn new(coursework: &'a Coursework, timeout: Duration) -> Self {
        Self { coursework, timeout, suite: RulesSuite::new(coursework) }
    }

    pub fn score(&self, program: &Program) -> Result<Score, Error> {
        let budget = self.timeout.max(Duration::from_secs(2)) * BUDGET;
        let options = Options { budget: Some(budget), ..Options::new(self.timeout, 1) };
        let tasks = |engine: &Engine| self.suite.cases(engine.coursework().rules()).cloned().map(Task::from).collect();
        let outcomes = judge(program, self.coursework, options, tasks)?;
        if outcomes.review.is_some() {
            return Ok(Score { review: outcomes.review, ..Score::default() });
        }
        let rubric = &self.coursework.rubric;
        let mut garbage_may_cost = rubric.unset_variable;
        let part = |rules| {
            let [best, worst] = [false, true].map(|with_garbage| functionality(&outcomes, rules, rubric, with_garbage));
            let cost = (best.points - worst.points).min(garbage_may_cost);
            garbage_may_cost = garbage_may_cost - cost;
            Functionality { points: best.points - cost, ..worst }
        };
        let parts = outcomes.reading.rules().map(Some).chain([None]).map(part).collect();
        let is_format = |finding: &Finding| matches!(finding.defect, Defect::Format(_) | Defect::Procedure(_));
        let (format, faults) = outcomes.findings.into_iter().partition(is_format);
        Ok(Score { parts, faults, format: format_losses(format, rubric), notes: outcomes.notes, review: None })
    }
}

/// The points of one size, or without `rules` of the session.
fn functionality(outcomes: &Outcomes, rules: Option<Rules>, rubric: &Rubric, with_garbage: bool) -> Functionality {
    let size = rules.map(Rules::size);
    let is_possible = |behaviour: &Behaviour| {
        let has = |topic| outcomes.tasks.iter().any(|task| (Some(task.case.size), task.case.topic) == (size, topic));
        match behaviour {
            Behaviour::LongLine => has(Topic::LongLine),
            Behaviour::LastBox => has(Topic::LastBox),
            Behaviour::Tie => has(Topic::Tie),
            _ => true,
        }
    };
    let works = |behaviour| {
        let is_broken = with_garbage && outcomes.broken_by_garbage.contains(&(size, behaviour));
        (behaviour, if is_broken { Some(false) } else { outcomes.works((size, behaviour)) })
    };
    let behaviours: Vec<_> =
        rules.map_or(Behaviour::OF_SESSION.into(), Behaviour::of).into_iter().filter(is_possible).map(works).collect();
    let weight = |all: bool| -> f64 {
        behaviours
            .iter()
            .filter(|(_, works)| all || *works == Some(true))
            .map(|&(behaviour, _)| rubric.weight(behaviour).as_f64())
            .sum()
    };
    let sample = size.map(|size| outcomes.sample[size.index()]);
    let by_sample = sample.map_or(0.0, |_| rubric.sample_share.as_f64() / 100.0);
    let right = sample.map_or(0.0, |[right, played]| right as f64 / played.max(1) as f64);
    let share = (1.0 - by_sample) * weight(false) / weight(true).max(f64::MIN_POSITIVE) + by_sample * right;
    let out_of = size.map_or(rubric.session, |size| rubric.size(size));
    const STEPS: usize = 1_000_000;
    let points = out_of.share((share * STEPS as f64).round() as usize, STEPS);
    Functionality { side: size.map(Size::side), behaviours, sample, points, out_of }
}

/// Each message and each change of procedure counts once, and so do the board and the clear.
fn format_losses(mut findings: Vec<Finding>, rubric: &Rubric) -> Vec<FormatLoss> {
    findings.retain(|finding| finding.costs_marks);
    // A heading goes with the board, and comes after it.
    findings.sort_by_key(|finding| finding.defect == Defect::Format(Part::Heading));
    let mut losses = BTreeMap::new();
    for finding in findings {
        let (item, points) = match finding.defect {
            Defect::Format(Part::Clear | Part::Lead) => (Defect::Format(Part::Clear), rubric.format_clear),
            Defect::Format(Part::Heading) => {
                (Defect::Format(Part::Grid), rubric.format_heading.min(rubric.format_board))
            }
            Defect::Format(Part::Grid | Part::Gap) | Defect::Procedure(Change::BoxesFromOne) => {
                (Defect::Format(Part::Grid), rubric.format_board)
            }
            Defect::Procedure(_) => (finding.defect, rubric.format_procedure),
            message => (message, rubric.format_message),
        };
        losses.entry(item).or_insert_with(|| FormatLoss { points, findings: Vec::new() }).findings.push(finding);
    }
    losses.into_values().collect()
}
