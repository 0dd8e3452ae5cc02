//! A check's verdict as JSON: our own form, and Gradescope's `results.json`.

use serde_json::{Value, json};

use super::text;
use crate::check::{Failure, Verdict};

pub fn verdict(verdict: &Verdict) -> String {
    let [passed, failed, skipped] = verdict.totals();
    pretty(&json!({
        "passed": passed,
        "failed": failed,
        "skipped": skipped,
        "failures": verdict.failures.iter().map(failure).collect::<Vec<_>>(),
        "orphans": verdict.orphans,
        "notes": verdict.notes,
    }))
}

fn failure(failure: &Failure) -> Value {
    let mut entry = json!({
        "case": failure.case,
        "kind": failure.kind.name(),
        "answers": failure.answers,
        "explanation": failure.explanation,
        "cases": failure.cases,
    });
    if let Some(difference) = &failure.difference {
        entry["line"] = difference.line.into();
        entry["column"] = difference.column.into();
        entry["byte"] = difference.byte.into();
        entry["after_answer"] = failure.trigger.as_ref().map_or(0, |trigger| trigger.number).into();
    }
    if !failure.log.is_empty() {
        entry["log"] = json!(failure.log);
    }
    entry
}

/// One test for the cases that passed, and one for each failure. Together they are worth 100 points,
/// shared by the number of cases. Cases left out after repeated hangs earn nothing.
pub fn gradescope(verdict: &Verdict) -> String {
    let [passed, ..] = verdict.totals();
    let owed = verdict.owed();
    // Rounding down keeps a program with any failure below 100.
    let score = (passed * 10_000 / owed.max(1)) as f64 / 100.0;
    let shown: usize = verdict.failures.iter().map(|failure| failure.cases).sum();
    let test = |name: String, score: f64, max_score: f64, status: &str, output: String| json!({"name": name, "score": score, "max_score": max_score, "status": status, "output": output, "output_format": "text"});
    let passes =
        (passed > 0).then(|| test(format!("{passed} of {owed} cases match"), score, score, "passed", String::new()));
    let failures = verdict.failures.iter().map(|failure| {
        let share = ((100.0 - score) * failure.cases as f64 / shown as f64 * 100.0).round() / 100.0;
        test(failure.case.clone(), 0.0, share, "failed", text::details(failure, verdict.program.is_some()))
    });
    let orphans = verdict.orphans.iter().map(|orphan| text::orphan_note(orphan));
    let output =
        text::headline(verdict).into_iter().chain([text::totals(verdict)]).chain(verdict.notes.clone()).chain(orphans);
    pretty(&json!({
        "score": score,
        "output": output.collect::<Vec<_>>().join("\n"),
        "output_format": "text",
        "visibility": "visible",
        "tests": passes.into_iter().chain(failures).collect::<Vec<_>>(),
    }))
}

pub fn pretty(value: &impl serde::Serialize) -> String {
    serde_json::to_string_pretty(value).expect("reports are plain data") + "\n"
}
