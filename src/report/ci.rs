//! A check's verdict for CI systems: JUnit XML and GitHub Actions annotations.

use std::fmt::Write;

use quick_junit::{NonSuccessKind, TestCase, TestCaseStatus, TestSuite};

use super::description::Description;
use super::{Report, text, verdict};
use crate::judge::Status;

/// GitHub shows no more errors than this for one step.
const MOST_ANNOTATIONS: usize = 10;

/// All text in a report is inert, so it holds nothing that XML 1.0 forbids: a form feed stands there as `␌`.
pub fn junit(report: &Report) -> String {
    let cases = &report.verdict.cases;
    // GitLab shows only what the tests hold, so each fault is told by a case that shows it, and if possible tells no
    // other. The rarest choose first.
    let mut showing = vec![Vec::new(); report.faults.len()];
    (0..cases.len()).for_each(|case| cases[case].failures.iter().for_each(|&fault| showing[fault].push(case)));
    let mut faults: Vec<_> = report.faults.iter().zip(&showing).collect();
    faults.sort_by_key(|(_, showing)| showing.len());
    let mut told: Vec<Vec<&Description>> = vec![Vec::new(); cases.len()];
    for (fault, showing) in faults {
        let case = showing.iter().min_by_key(|&&case| (told[case].len(), cases[case].name != fault.case));
        case.into_iter().for_each(|&case| told[case].push(fault));
    }

    let mut suite = TestSuite::new(report.verdict.program.as_deref().unwrap_or("engine"));
    for (case, told) in cases.iter().zip(told) {
        let mut status = match case.status {
            Status::Passed => TestCaseStatus::success(),
            Status::Skipped(_) => TestCaseStatus::skipped(),
            Status::Failed(_) => TestCaseStatus::non_success(NonSuccessKind::Failure),
        };
        if let Status::Skipped(skip) = case.status {
            status.set_message(verdict::skip(skip));
        }
        if let Some(fault) = told.first().copied().or(case.failures.first().map(|&fault| &report.faults[fault])) {
            status.set_type(fault.kind.to_string()).set_message(&fault.explanation);
        }
        if !told.is_empty() {
            status.set_description(told.iter().map(|fault| text::details(fault)).collect::<Vec<_>>().join("\n"));
        }
        let titles = told.iter().filter(|fault| !fault.is_of_fixture).map(|fault| format!("{}: ", fault.title));
        let mut test = TestCase::new(titles.collect::<String>() + &case.name, status);
        test.set_classname(case.name.rsplit_once('/').map_or("ttt", |(group, _)| group));
        suite.add_test_case(test);
    }
    let remarks: Vec<_> = report.orphan_notes().chain(report.remarks()).collect();
    if !remarks.is_empty() {
        suite.set_system_out(remarks.join("\n"));
    }
    let mut junit = quick_junit::Report::new("ttt check");
    junit.add_test_suite(suite);
    junit.to_string().expect("memory takes any report")
}

pub fn github(report: &Report) -> String {
    let mut out = String::new();
    // The last annotation that is shown lists the faults that get none.
    let is_crowded = report.faults.len() > MOST_ANNOTATIONS && report.verdict.program.is_some();
    let (alone, rest) = report.faults.split_at(if is_crowded { MOST_ANNOTATIONS - 1 } else { report.faults.len() });
    for fault in alone {
        let line = fault.source.as_ref().or(fault.function.as_ref().map(|(_, line)| line)).map(|source| source.line);
        let place = fault.file.clone().or(report.verdict.program.clone().map(|program| (program, line)));
        let mut properties = Vec::new();
        if let Some((file, line)) = place {
            properties.push(format!("file={}", property(&file)));
            properties.extend(line.map(|line| format!("line={line}")));
            properties.extend(
                fault
                    .difference
                    .as_ref()
                    .filter(|_| fault.is_of_fixture)
                    .map(|difference| format!("col={}", difference.column)),
            );
        }
        properties.push(format!("title={}", property(&fault.title)));
        _ = writeln!(out, "::error {}::{}", properties.join(","), message(text::details(fault).trim_end()));
    }
    if let (Some(program), [_, ..]) = (&report.verdict.program, rest) {
        let details: Vec<_> = rest.iter().map(|fault| format!("{}\n{}", fault.title, text::details(fault))).collect();
        _ = writeln!(
            out,
            "::error file={},title={} more faults::{}",
            property(program),
            rest.len(),
            message(details.join("\n").trim_end())
        );
    }
    for (orphan, note) in report.verdict.orphans.iter().zip(report.orphan_notes()) {
        _ = writeln!(out, "::warning file={}::{}", property(orphan), message(&note));
    }
    report.remarks().for_each(|remark| _ = writeln!(out, "::notice::{}", message(&remark)));
    out + &report.totals() + "\n"
}

fn message(text: &str) -> String {
    text.replace('%', "%25").replace('\r', "%0D").replace('\n', "%0A")
}

fn property(text: &str) -> String {
    message(text).replace(':', "%3A").replace(',', "%2C")
}
