//! Gradescope's `results.json`.

use serde::Serialize;

use super::{Feedback, Report, fault, loss, text};
use crate::base::text::inert_lines;
use crate::marking::description::Description;
use crate::marking::{Points, Rule};

const NO_MARK: &str = "The score of 0 is not your mark: a teacher must look at this submission.";

#[derive(Serialize)]
struct Results {
    score: f64,
    output: String,
    output_format: &'static str,
    visibility: &'static str,
    tests: Vec<Test>,
}

#[derive(Serialize)]
struct Test {
    name: String,
    score: f64,
    max_score: f64,
    status: Status,
    output: String,
    output_format: &'static str,
}

#[derive(Serialize)]
#[serde(rename_all = "lowercase")]
enum Status {
    Passed,
    Failed,
}

impl Test {
    fn new(name: String, status: Status, score: f64, max_score: f64, output: String) -> Self {
        Self { name, score, max_score, status, output, output_format: "text" }
    }
}

fn results(score: f64, lines: &[String], tests: Vec<Test>) -> String {
    super::pretty(&Results { score, output: lines.join("\n"), output_format: "text", visibility: "visible", tests })
}

/// The score is the mark. One test holds the functionality, and one for each rule takes its deduction away.
pub fn mark(feedback: &Feedback) -> String {
    mark_beside_fixtures(feedback, &[])
}

fn mark_beside_fixtures(feedback: &Feedback, faulty_fixtures: &[Description]) -> String {
    results(feedback.mark.unwrap_or_default().as_f64(), &summary(feedback, faulty_fixtures), tests_of_mark(feedback))
}

/// The lines that stand above the tests.
fn summary(feedback: &Feedback, faulty_fixtures: &[Description]) -> Vec<String> {
    let mut lines = vec![text::summary(feedback).trim_end().to_owned()];
    if feedback.mark.is_none() {
        lines.push(NO_MARK.into());
    }
    lines.extend(faulty_fixtures.iter().map(|fault| format!("Not your fault: {}", fault.explanation)));
    lines
}

fn tests_of_mark(feedback: &Feedback) -> Vec<Test> {
    let Feedback { assessment, scheme, .. } = feedback;
    let mut tests = Vec::new();
    if let Some(points) = assessment.judgement.functionality {
        let full_mark = scheme.full_mark;
        let status = if points == full_mark { Status::Passed } else { Status::Failed };
        let reasons = reasons_under(None, feedback);
        tests.push(Test::new("Functionality".into(), status, points.as_f64(), full_mark.as_f64(), reasons));
    }
    for (&rule, &deducted) in &assessment.deductions {
        if deducted == Points::ZERO {
            continue;
        }
        // A deduction that is waived has no reasons left, and gets no test.
        let reasons = reasons_under(Some(rule), feedback);
        if !reasons.is_empty() {
            tests.push(Test::new(loss::title(rule, scheme), Status::Failed, -deducted.as_f64(), 0.0, reasons));
        }
    }
    tests
}

/// The faults and losses that count under `rule`, or with `None` under functionality, as the text report gives them.
fn reasons_under(rule: Option<Rule>, feedback: &Feedback) -> String {
    let counts = |item: &Description| item.cost.rule == rule && !item.cost.is_waived;
    let mut styled = String::new();
    for (number, item) in feedback.numbered() {
        if counts(item) {
            styled += &text::program_fault(item, number, "", false);
        }
        for warning in item.warnings.iter().filter(|warning| rule.is_some() && counts(warning)) {
            styled += &format!("{}. See fault {number}.\n\n", warning.heading());
        }
    }
    text::plain(&styled)
}

pub fn check(report: &Report) -> String {
    match report.marked() {
        Some(program) => mark_beside_fixtures(program, &report.fixtures),
        None => share_of_cases(report),
    }
}

/// Without a mark, there is one test for the cases that passed, and one for each fault. Together they are worth
/// 100 points, shared by the number of cases. Cases left out after repeated hangs earn nothing.
fn share_of_cases(report: &Report) -> String {
    let passed = report.verdict.totals().passed;
    let required = report.verdict.required();
    // Rounding down keeps a program with any failure below 100.
    let score = (passed * 10_000 / required.max(1)) as f64 / 100.0;

    let mut tests = Vec::new();
    if passed > 0 {
        tests.push(Test::new(
            format!("{passed} of {required} cases match"),
            Status::Passed,
            score,
            score,
            String::new(),
        ));
    }
    let failures = report.failures();
    let failing_cases: usize = failures.iter().map(|fault| fault.cases).sum();
    for (number, fault) in (1..).zip(failures) {
        let share = (100.0 - score) * fault.cases as f64 / failing_cases as f64;
        let rounded = (share * 100.0).round() / 100.0;
        tests.push(Test::new(test_name(number, fault), Status::Failed, 0.0, rounded, fault::as_text(fault)));
    }

    let mut lines = Vec::new();
    if let Some(headline) = report.headline() {
        lines.push(headline);
    }
    lines.push(report.totals());
    lines.extend(report.remarks(true));
    results(score, &lines, tests)
}

fn test_name(number: usize, fault: &Description) -> String {
    if !fault.is_of_fixture {
        format!("{number}. {}", fault.title)
    } else if fault.cases == 1 {
        fault.case.clone()
    } else {
        format!("{} and {} more", fault.case, fault.cases - 1)
    }
}

/// The results of a check that could not be made. Without a file, Gradescope would say only that the autograder failed.
pub fn failure(cause: &str) -> String {
    results(0.0, &[format!("Nothing could be checked: {}", inert_lines(cause)), NO_MARK.into()], Vec::new())
}
