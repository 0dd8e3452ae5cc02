//! A check's verdict for CI systems: JUnit XML and GitHub Actions annotations.

use std::fmt::Write;

use quick_junit::{NonSuccessKind, Report, TestCase, TestCaseStatus, TestSuite};

use super::text;
use crate::check::{CaseStatus, Verdict};

/// All text in a verdict is inert, so it holds nothing that XML 1.0 forbids: a form feed stands there as `␌`.
pub fn junit(verdict: &Verdict) -> String {
    let mut suite = TestSuite::new(verdict.program.as_deref().unwrap_or("engine"));
    let mut told = vec![false; verdict.failures.len()];
    for case in &verdict.cases {
        let status = match case.status {
            CaseStatus::Passed => TestCaseStatus::success(),
            CaseStatus::Skipped(skip) => {
                let mut status = TestCaseStatus::skipped();
                status.set_message(skip.reason());
                status
            }
            CaseStatus::Failed(index) => {
                let failure = &verdict.failures[index];
                let mut status = TestCaseStatus::non_success(NonSuccessKind::Failure);
                status.set_type(failure.kind.name()).set_message(&failure.explanation);
                if !std::mem::replace(&mut told[index], true) {
                    status.set_description(text::details(failure, verdict.program.is_some()));
                }
                status
            }
        };
        let mut test = TestCase::new(&case.name, status);
        test.set_classname(case.name.rsplit_once('/').map_or("ttt", |(group, _)| group));
        suite.add_test_case(test);
    }
    // A fault that only ever shows behind another is no case's first failure, but must still be told.
    let untold =
        verdict.failures.iter().zip(told).filter(|(_, told)| !told).map(|(failure, _)| text::details(failure, true));
    let orphans = verdict.orphans.iter().map(|orphan| text::orphan_note(orphan));
    let remarks: Vec<_> = untold.chain(orphans).chain(verdict.notes.clone()).collect();
    if !remarks.is_empty() {
        suite.set_system_out(remarks.join("\n"));
    }
    let mut report = Report::new("ttt check");
    report.add_test_suite(suite);
    report.to_string().expect("memory takes any report")
}

pub fn github(verdict: &Verdict) -> String {
    let mut out = String::new();
    for failure in &verdict.failures {
        let mut properties = Vec::new();
        if let Some((file, line)) = &failure.file {
            properties.push(format!("file={}", property(file)));
            properties.extend(line.map(|line| format!("line={line}")));
            properties
                .extend(line.and(failure.difference.as_ref()).map(|difference| format!("col={}", difference.column)));
        }
        properties.push(format!("title={}", property(&format!("{} ({})", failure.case, failure.kind.name()))));
        let details = text::details(failure, verdict.program.is_some());
        _ = writeln!(out, "::error {}::{}", properties.join(","), message(details.trim_end()));
    }
    for orphan in &verdict.orphans {
        _ = writeln!(out, "::warning file={}::{}", property(orphan), message(&text::orphan_note(orphan)));
    }
    for note in &verdict.notes {
        _ = writeln!(out, "::notice::{}", message(note));
    }
    out + &text::totals(verdict) + "\n"
}

fn message(text: &str) -> String {
    text.replace('%', "%25").replace('\r', "%0D").replace('\n', "%0A")
}

fn property(text: &str) -> String {
    message(text).replace(':', "%3A").replace(',', "%2C")
}
