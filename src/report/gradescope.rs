//! Gradescope's `results.json`.

use serde::Serialize;

use super::{Feedback, Report, loss, text};
use crate::coursework::{Points, Rule};
use crate::text::inert_lines;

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
    status: &'static str,
    output: String,
    output_format: &'static str,
}

fn test(name: String, [score, max_score]: [f64; 2], passed: bool, output: String) -> Test {
    Test { name, score, max_score, status: if passed { "passed" } else { "failed" }, output, output_format: "text" }
}

fn results(score: f64, output: impl IntoIterator<Item = String>, tests: Vec<Test>) -> String {
    let output = output.into_iter().collect::<Vec<_>>().join("\n");
    super::pretty(&Results { score, output, output_format: "text", visibility: "visible", tests })
}

/// The score is the mark. One test holds the functionality, and one for each rule takes its deduction away.
pub fn mark(feedback: &Feedback) -> String {
    mark_with_notes(feedback, Vec::new())
}

fn mark_with_notes(feedback: &Feedback, notes: Vec<String>) -> String {
    let Feedback { assessment, coursework, .. } = feedback;
    let of_rule =
        |rule| feedback.numbered(false).filter(move |(_, item)| item.cost.rule == rule && !item.cost.is_waived);
    let told = |rule| {
        text::plain(
            &of_rule(rule).map(|(number, item)| text::program_fault(item, number, "", false)).collect::<String>(),
        )
    };
    let functionality = assessment.functionality.map(|points| {
        let full_mark = coursework.full_mark();
        test("Functionality".into(), [points.as_f64(), full_mark.as_f64()], points == full_mark, told(None))
    });
    let deducted = Rule::ALL.into_iter().zip(assessment.deductions);
    let deducted = deducted.filter(|&(rule, points)| points > Points::ZERO && of_rule(Some(rule)).next().is_some());
    let deductions = deducted
        .map(|(rule, points)| test(loss::title(rule, coursework), [-points.as_f64(), 0.0], false, told(Some(rule))));
    let output = [feedback.headline(), text::plain(&text::steps(feedback)).trim_end().to_owned()]
        .into_iter()
        .chain(feedback.decisions.iter().map(|decision| format!("Decided: {decision}")))
        .chain(feedback.review.iter().map(|review| format!("Review: {review}")))
        .chain(feedback.mark.is_none().then(|| NO_MARK.into()))
        .chain(feedback.next())
        .chain(feedback.fold().map(|fold| fold + "."))
        .chain(feedback.advice.iter().map(|(advice, _)| format!("Advice: {advice}.")))
        .chain(notes)
        .chain([feedback.standard()]);
    results(feedback.mark.unwrap_or_default().as_f64(), output, functionality.into_iter().chain(deductions).collect())
}

/// Without a mark, there is one test for the cases that passed, and one for each fault. Together they are worth
/// 100 points, shared by the number of cases. Cases left out after repeated hangs earn nothing.
pub fn check(report: &Report) -> String {
    if let Some(program) = report.marked() {
        let faulty_fixtures = report.fixtures.iter().map(|fault| format!("Not your fault: {}", fault.explanation));
        return mark_with_notes(program, faulty_fixtures.collect());
    }
    let ([passed, ..], required, failures) = (report.verdict.totals(), report.verdict.required(), report.failures());
    // Rounding down keeps a program with any failure below 100.
    let score = (passed * 10_000 / required.max(1)) as f64 / 100.0;
    let shown: usize = failures.iter().map(|fault| fault.cases).sum();
    let passes =
        (passed > 0).then(|| test(format!("{passed} of {required} cases match"), [score; 2], true, String::new()));
    let failures = (1..).zip(failures).map(|(number, fault)| {
        let share = ((100.0 - score) * fault.cases as f64 / shown as f64 * 100.0).round() / 100.0;
        let name = match fault.cases {
            _ if !fault.is_of_fixture => format!("{number}. {}", fault.title),
            1 => fault.case.clone(),
            cases => format!("{} and {} more", fault.case, cases - 1),
        };
        test(name, [0.0, share], false, text::details(fault))
    });
    let output = report.headline().into_iter().chain([report.totals()]).chain(report.remarks(true));
    results(score, output, passes.into_iter().chain(failures).collect())
}

/// Without a file, Gradescope would say only that the autograder failed.
pub fn failure(cause: &str) -> String {
    results(0.0, [format!("Nothing could be checked: {}", inert_lines(cause)), NO_MARK.into()], Vec::new())
}
