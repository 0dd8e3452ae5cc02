//! A check's verdict as JSON: our own form, and Gradescope's `results.json`.

use serde::Serialize;

use super::description::{Description, Kind};
use super::{Report, pretty, text};

#[derive(Serialize)]
struct Verdict<'a> {
    passed: usize,
    failed: usize,
    skipped: usize,
    failures: Vec<Failure<'a>>,
    orphans: &'a [String],
    notes: &'a [String],
    #[serde(skip_serializing_if = "Option::is_none")]
    standard: Option<&'a str>,
}

#[derive(Serialize)]
struct Failure<'a> {
    case: &'a str,
    kind: Kind,
    answers: &'a [String],
    explanation: &'a str,
    cases: usize,
    #[serde(flatten)]
    place: Option<Place>,
    #[serde(skip_serializing_if = "<[_]>::is_empty")]
    log: &'a [String],
    #[serde(flatten)]
    of_program: Option<OfProgram<'a>>,
}

/// In the output.
#[derive(Serialize)]
struct Place {
    line: usize,
    column: usize,
    byte: usize,
    after_answer: usize,
}

#[derive(Serialize)]
struct OfProgram<'a> {
    title: &'a str,
    costs_marks: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    source: Option<Source<'a>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    function: Option<&'a str>,
}

#[derive(Serialize)]
struct Source<'a> {
    file: &'a str,
    line: usize,
}

pub fn report(report: &Report) -> String {
    let [passed, failed, skipped] = report.verdict.totals();
    let failures = report.faults.iter().map(failure).collect();
    let (orphans, notes, standard) = (&report.verdict.orphans, &report.notes, report.standard.as_deref());
    pretty(&Verdict { passed, failed, skipped, failures, orphans, notes, standard })
}

fn failure(fault: &Description) -> Failure<'_> {
    Failure {
        case: &fault.case,
        kind: fault.kind,
        answers: &fault.answers,
        explanation: &fault.explanation,
        cases: fault.cases,
        place: fault.difference.as_ref().map(|difference| Place {
            line: difference.line,
            column: difference.column,
            byte: difference.byte,
            after_answer: fault.trigger.as_ref().map_or(0, |trigger| trigger.number),
        }),
        log: &fault.log,
        of_program: (!fault.is_of_fixture).then(|| OfProgram {
            title: &fault.title,
            costs_marks: !fault.is_free,
            source: fault.source.as_ref().map(|source| Source { file: &source.file, line: source.line }),
            function: fault.function.as_ref().map(|(name, _)| name.as_str()),
        }),
    }
}

/// One test for the cases that passed, and one for each fault. Together they are worth 100 points,
/// shared by the number of cases. Cases left out after repeated hangs earn nothing.
pub fn gradescope(report: &Report) -> String {
    use super::gradescope::{Test, results};
    let ([passed, ..], required) = (report.verdict.totals(), report.verdict.required());
    // Rounding down keeps a program with any failure below 100.
    let score = (passed * 10_000 / required.max(1)) as f64 / 100.0;
    let shown: usize = report.faults.iter().map(|fault| fault.cases).sum();
    let passes =
        (passed > 0).then(|| Test::new(format!("{passed} of {required} cases match"), [score; 2], true, String::new()));
    let failures = (1..).zip(&report.faults).map(|(number, fault)| {
        let share = ((100.0 - score) * fault.cases as f64 / shown as f64 * 100.0).round() / 100.0;
        let name = if fault.is_of_fixture { fault.case.clone() } else { format!("{number}. {}", fault.title) };
        Test::new(name, [0.0, share], false, text::details(fault))
    });
    let output =
        report.headline.iter().cloned().chain([report.totals()]).chain(report.remarks()).chain(report.orphan_notes());
    results(score, output.collect::<Vec<_>>().join("\n"), passes.into_iter().chain(failures).collect())
}

/// Without a file, Gradescope would say only that the autograder failed.
pub fn gradescope_error(cause: &str) -> String {
    super::gradescope::results(
        0.0,
        format!("Nothing could be checked: {}", crate::text::inert_lines(cause)),
        Vec::new(),
    )
}
