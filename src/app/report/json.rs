//! A check's verdict as JSON.

use serde::Serialize;

use super::{Feedback, Report, pretty};
use crate::marking::Points;
use crate::marking::Step;
use crate::marking::description::{Description, Kind};
use crate::marking::place::Lines;
use crate::transcript::Totals;

#[derive(Serialize)]
struct Verdict<'a> {
    #[serde(flatten)]
    mark: Option<Mark<'a>>,
    passed: usize,
    failed: usize,
    skipped: usize,
    failures: Vec<Failure<'a>>,
    orphans: Vec<&'a str>,
    notes: Vec<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    standard: Option<String>,
}

#[derive(Serialize)]
struct Mark<'a> {
    mark: Option<Points>,
    out_of: Points,
    #[serde(skip_serializing_if = "Option::is_none")]
    mark_if_repaired: Option<Points>,
    steps: Vec<Step>,
    losses: Vec<Loss<'a>>,
    review: &'a [String],
    next: Option<String>,
    standard_advice: Option<&'a str>,
}

#[derive(Serialize)]
struct Loss<'a> {
    rule: Option<&'static str>,
    points: Points,
    title: &'a str,
    explanation: &'a str,
    #[serde(skip_serializing_if = "Option::is_none")]
    source: Option<Source<'a>>,
}

#[derive(Serialize)]
struct Failure<'a> {
    case: &'a str,
    kind: Kind,
    answers: &'a [String],
    explanation: &'a str,
    cases: usize,
    #[serde(flatten)]
    difference: Option<InOutput>,
    #[serde(skip_serializing_if = "<[_]>::is_empty")]
    log: &'a [String],
    #[serde(flatten)]
    of_program: Option<OfProgram<'a>>,
}

/// The place of the first difference in the output.
#[derive(Serialize)]
struct InOutput {
    line: usize,
    column: usize,
    byte: usize,
    after_answer: usize,
}

#[derive(Serialize)]
struct OfProgram<'a> {
    title: &'a str,
    costs_marks: bool,
    points: Option<Points>,
    #[serde(skip_serializing_if = "<[_]>::is_empty")]
    should_print: &'a [String],
    #[serde(skip_serializing_if = "Option::is_none")]
    source: Option<Source<'a>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    function: Option<&'a str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    place: Option<Lines>,
    #[serde(skip_serializing_if = "Option::is_none")]
    repair: Option<Repair<'a>>,
    /// The compiler's warnings that may name the cause. One that costs points is among the losses too.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    warnings: Vec<Loss<'a>>,
}

#[derive(Serialize)]
pub(super) struct Repair<'a> {
    hint: &'a str,
    lines: &'a [usize],
    also: &'a [String],
    #[serde(skip_serializing_if = "Option::is_none")]
    diff: Option<String>,
}

impl<'a> Repair<'a> {
    pub(super) fn of(fault: &'a Description) -> Option<Self> {
        let repair = fault.repair.as_ref()?;
        let diff = repair.diff.as_ref().map(|diff| diff.join("\n"));
        Some(Self { hint: &repair.hint, lines: &repair.lines, also: &fault.also, diff })
    }
}

#[derive(Serialize)]
struct Source<'a> {
    file: &'a str,
    line: usize,
}

pub fn report(report: &Report) -> String {
    let Totals { passed, failed, skipped } = report.verdict.totals();
    let program = report.program.as_ref();
    let failures = report.failures_by_case();
    let mut notes = program.map(notes_on_program).unwrap_or_default();
    notes.extend(report.notes(true));
    pretty(&Verdict {
        mark: program.map(mark),
        passed,
        failed,
        skipped,
        failures: failures.iter().map(failure).collect(),
        orphans: report.verdict.orphans(),
        notes,
        standard: program.map(|program| program.scheme.standard.clone()),
    })
}

fn notes_on_program(program: &Feedback) -> Vec<String> {
    let mut notes: Vec<_> = program.advice_clauses().cloned().collect();
    notes.extend_from_slice(&program.review);
    for loss in program.every_loss() {
        notes.push(format!("{}. {}", loss.heading(), loss.explanation.trim_end_matches('.')));
    }
    notes
}

fn mark<'a>(program: &'a Feedback) -> Mark<'a> {
    Mark {
        mark: program.mark,
        mark_if_repaired: program.assessment.repairs.mark,
        out_of: program.scheme.full_mark,
        steps: program.steps().to_vec(),
        losses: program.every_loss().map(loss).collect(),
        review: &program.review,
        next: program.next(),
        standard_advice: program.standard_advice.as_deref(),
    }
}

fn source(item: &Description) -> Option<Source<'_>> {
    item.places.first().map(|source| Source { file: &source.file, line: source.line })
}

fn loss(loss: &Description) -> Loss<'_> {
    Loss {
        rule: loss.cost.rule.map(|rule| rule.key()),
        points: loss.cost.charged,
        title: &loss.title,
        explanation: &loss.explanation,
        source: source(loss),
    }
}

fn failure(fault: &Description) -> Failure<'_> {
    Failure {
        case: &fault.case,
        kind: fault.kind,
        answers: &fault.answers,
        explanation: &fault.explanation,
        cases: fault.cases,
        difference: fault.difference.as_ref().map(|difference| InOutput {
            line: difference.line,
            column: difference.column,
            byte: difference.byte,
            after_answer: fault.answers_before(),
        }),
        log: &fault.log,
        of_program: if fault.is_of_fixture { None } else { Some(of_program(fault)) },
    }
}

fn of_program(fault: &Description) -> OfProgram<'_> {
    OfProgram {
        title: &fault.title,
        costs_marks: !fault.cost.is_free,
        points: if fault.cost.points.is_some() { Some(fault.cost.charged) } else { None },
        should_print: &fault.should_print,
        source: source(fault),
        function: fault.function.as_ref().map(|function| function.name.as_str()),
        place: fault.lines_to_read(),
        repair: Repair::of(fault),
        warnings: fault.warnings.iter().map(loss).collect(),
    }
}
