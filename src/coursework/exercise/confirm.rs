//! Lets the plain build overrule the fast one, so that our own headers, library and edits never cost a point.

use std::collections::BTreeSet;

use super::{cost, run, score};
use crate::coursework::check::Plan;
use crate::coursework::diagnose::{Defect, Logic};
use crate::coursework::judge::{Finding, Options, Outcomes};
use crate::coursework::suite::Answers;
use crate::marking::Points;
use crate::program::process::Ending;
use crate::program::toolchain::{Error, Program};
use crate::transcript::Status;

/// A fault is replayed with its own script, and with so many more of the cases that show it.
const MORE_CASES: usize = 3;

/// The fast build has waited for a hang already, so its replay gets only this part of the time.
const HASTE: u32 = 20;

/// How badly a build does. The order of the fields is that of their weight.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Harm {
    has_no_mark: bool,
    lost: Points,
    unpassed_cases: usize,
}

struct Script<'a> {
    answers: &'a Answers,
    may_hang: bool,
}

/// A script on which the fast build goes wrong, and how it does.
struct Replay<'a> {
    answers: &'a Answers,
    options: Options<'a>,
    defects: BTreeSet<Defect>,
}

/// The plain build and its outcomes, if they are to count in place of those of the `fast` one.
///
/// They are if the plain build lacks a fault of the fast one, no difference of Windows explains that, and it does better
/// on the whole. Where it does worse, the program leans on Windows in a way that only the fast build knows.
pub fn overruled<'a>(
    plan: &Plan<'a>,
    fast: &Program,
    outcomes: &Outcomes,
    options: Options,
    is_marked: bool,
) -> Result<Option<(Program, Outcomes<'a>)>, Error> {
    let scripts = scripts_at_fault(outcomes);
    if scripts.is_empty() {
        return Ok(None);
    }
    let Some(plain) = fast.plain_build().transpose()? else { return Ok(None) };

    let mut unconfirmed = Vec::new();
    for Script { answers, may_hang } in scripts {
        let timeout = if may_hang { options.timeout / HASTE } else { options.timeout };
        let options = Options { timeout, ..options };
        let replay = Replay { answers, options, defects: defects(fast, outcomes, options, answers)? };
        if !replay.shows_in(&plain, outcomes)? {
            unconfirmed.push(replay);
        }
    }
    if unconfirmed.is_empty() || is_of_windows(fast, outcomes, &unconfirmed)? {
        return Ok(None);
    }

    let of_plain = run(plan, &plain, Options { progress: &|_, _| {}, ..options })?;
    let does_better = Harm::of(&of_plain, is_marked) < Harm::of(outcomes, is_marked);
    Ok(does_better.then_some((plain, of_plain)))
}

impl Harm {
    fn of(outcomes: &Outcomes, is_marked: bool) -> Self {
        let has_no_mark = outcomes.review.is_some();
        let mut lost = Points::ZERO;
        if is_marked && !has_no_mark {
            lost = cost::of_findings(outcomes, &score::parts(outcomes)).into_iter().sum();
        }
        let unpassed_cases = outcomes.statuses.iter().filter(|status| **status != Status::Passed).count();
        Self { has_no_mark, lost, unpassed_cases }
    }
}

impl Replay<'_> {
    fn shows_in(&self, program: &Program, outcomes: &Outcomes) -> Result<bool, Error> {
        Ok(self.defects.is_subset(&defects(program, outcomes, self.options, self.answers)?))
    }
}

fn defects(
    program: &Program,
    outcomes: &Outcomes,
    options: Options,
    answers: &Answers,
) -> Result<BTreeSet<Defect>, Error> {
    // Whether a loop runs out of time or of memory first depends on the build, so all hangs count as one.
    let any_hang = Defect::Logic(Logic::Stops(Ending::Spins));
    let symptoms = outcomes.manner.symptoms(program, options, answers)?;
    Ok(symptoms.into_iter().map(|symptom| if symptom.defect.is_hang() { any_hang } else { symptom.defect }).collect())
}

/// The scripts that show the faults.
///
/// The garbage in an unset variable is a difference of Windows, which the plain build need not show.
fn scripts_at_fault<'a>(outcomes: &'a Outcomes) -> Vec<Script<'a>> {
    let findings: Vec<&Finding> =
        outcomes.findings.iter().filter(|finding| finding.defect != Defect::UnsetVariable).collect();
    let hung: BTreeSet<_> =
        findings.iter().filter(|finding| finding.defect.is_hang()).flat_map(|finding| finding.tasks()).collect();
    let mut scripts = Vec::new();
    for finding in findings {
        let may_hang = finding.defect.is_hang() || !hung.is_empty();
        scripts.push(Script { answers: &finding.example.answers, may_hang });
        let others = &finding.tasks() - &hung;
        let spread = others.iter().step_by(others.len().div_ceil(MORE_CASES).max(1));
        scripts.extend(spread.map(|&task| Script { answers: &outcomes.tasks[task].case.answers, may_hang: false }));
    }
    // A program that could not be followed may have no finding.
    if outcomes.review.is_some() {
        scripts.extend(outcomes.tasks.first().map(|task| Script { answers: &task.case.answers, may_hang: true }));
    }
    scripts
}

/// Whether all of these faults go when the fast build loses its differences of Windows, such as a `long` of 32 bits.
fn is_of_windows(fast: &Program, outcomes: &Outcomes, unconfirmed: &[Replay]) -> Result<bool, Error> {
    let Some(as_here) = fast.without_differences_of_windows() else { return Ok(false) };
    for replay in unconfirmed {
        if replay.shows_in(&as_here, outcomes)? {
            return Ok(false);
        }
    }
    Ok(true)
}
