//! A check's verdict for CI systems and editors: JUnit XML, GitHub Actions annotations, and a compiler's messages.

use std::fmt::Write;

use quick_junit::{NonSuccessKind, Property, TestCase, TestCaseStatus, TestSuite};

use super::{Report, check, fault, text};
use crate::marking::description::Description;
use crate::transcript::{CaseResult, Status};

/// GitHub shows no more errors than this for one step, and no more warnings.
const MOST_ANNOTATIONS: usize = 10;

/// All text in a report is inert, so it holds nothing that XML 1.0 forbids: a form feed stands there as `␌`.
pub fn junit(report: &Report) -> String {
    let mut suite = TestSuite::new(report.program_name().unwrap_or("engine"));
    if let Some(program) = report.marked()
        && let Some(mark) = program.mark
    {
        suite.add_property(Property::new("mark", mark.to_string()));
        suite.add_property(Property::new("out_of", program.scheme.full_mark.to_string()));
    }
    let failures = report.failures_by_case();
    for (case, told) in report.verdict.cases.iter().zip(share_out(&failures, report)) {
        let shown: Vec<_> = report.shown_by(case).into_iter().map(|index| &failures[index]).collect();
        suite.add_test_case(test_case(case, &shown, &told));
    }
    let remarks = match report.marked() {
        Some(_) => vec![text::plain(&text::report(report, false))],
        None => report.remarks(true),
    };
    if !remarks.is_empty() {
        suite.set_system_out(remarks.join("\n"));
    }
    let mut junit = quick_junit::Report::new("ttt check");
    junit.add_test_suite(suite);
    junit.to_string().expect("memory takes any report")
}

/// Returns, for each case, the failures that its test is to explain.
///
/// GitLab shows only what the tests hold. So each failure goes to one case that shows it, if possible one that explains
/// no other. The failures that show in the fewest cases choose first.
fn share_out<'a>(failures: &'a [Description], report: &Report) -> Vec<Vec<&'a Description>> {
    let cases = &report.verdict.cases;
    let mut cases_showing = vec![Vec::new(); failures.len()];
    for (index, case) in cases.iter().enumerate() {
        for failure in report.shown_by(case) {
            cases_showing[failure].push(index);
        }
    }
    let mut rarest_first: Vec<_> = failures.iter().zip(cases_showing).collect();
    rarest_first.sort_by_key(|(_, candidates)| candidates.len());

    let mut told = vec![Vec::new(); cases.len()];
    for (failure, candidates) in rarest_first {
        let rank =
            |&case: &usize| Rank { failures_told: told[case].len(), is_other_game: cases[case].name != failure.case };
        if let Some(case) = candidates.into_iter().min_by_key(rank) {
            told[case].push(failure);
        }
    }
    told
}

/// How well a case suits a failure that it shows. The least is the best.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Rank {
    failures_told: usize,
    /// Whether the failure's example comes from another case.
    is_other_game: bool,
}

/// `shown` are all the failures that the case runs into, and `told` those that its test explains.
fn test_case(case: &CaseResult, shown: &[&Description], told: &[&Description]) -> TestCase {
    let mut status = match case.status {
        Status::Passed => TestCaseStatus::success(),
        Status::Skipped(_) => TestCaseStatus::skipped(),
        Status::Failed(_) => TestCaseStatus::non_success(NonSuccessKind::Failure),
    };
    if let Some(first) = told.first() {
        let details: Vec<_> = told.iter().map(|failure| fault::as_text(failure)).collect();
        let message = if first.is_of_fixture {
            first.explanation.clone()
        } else {
            format!("{}. {}", first.title, first.explanation)
        };
        status.set_type(first.kind.to_string()).set_message(message).set_description(details.join("\n"));
    } else if let Some(first) = shown.first() {
        // An explanation speaks of one case, which need not be this one, so only the titles are given.
        let titles: Vec<_> = shown.iter().map(|failure| failure.title.as_str()).collect();
        let message = format!("It runs into what another test explains: {}.", titles.join("; "));
        status.set_type(first.kind.to_string()).set_message(message);
    } else if let Status::Skipped(skip) = case.status {
        status.set_message(check::skip(skip));
    }
    let titles: String =
        told.iter().filter(|failure| !failure.is_of_fixture).map(|fault| format!("{}: ", fault.title)).collect();
    let mut test = TestCase::new(titles + &case.name, status);
    test.set_classname(case.name.rsplit_once('/').map_or("ttt", |(group, _)| group));
    test
}

pub fn github(report: &Report) -> String {
    let mut out = String::new();
    if let Some(program) = report.marked() {
        let summary = format!("{}\n{}", text::plain_steps(program).trim_start(), program.next().unwrap_or_default());
        _ = writeln!(out, "::notice title={}::{}", escape_property(&program.headline()), escape_message(&summary));
    }
    annotate(&mut out, "error", &report.failures(), report.program_name());
    annotate(&mut out, "warning", &report.losses(), report.program_name());
    for remark in report.remarks(report.marked().is_none()) {
        _ = writeln!(out, "::notice::{}", escape_message(&remark));
    }
    // The headline starts with a file's name, which at the start of a line could be a command.
    match report.marked() {
        Some(program) => out + "ttt: " + &program.headline() + "\n",
        None => out + &report.totals() + "\n",
    }
}

fn annotate(out: &mut String, level: &str, items: &[&Description], program: Option<&str>) {
    match program {
        // The last annotation that GitHub shows lists the items that get none.
        Some(file) if items.len() > MOST_ANNOTATIONS => {
            let (first, rest) = items.split_at(MOST_ANNOTATIONS - 1);
            annotate_each(out, level, first, program);
            annotate_together(out, level, rest, file);
        }
        _ => annotate_each(out, level, items, program),
    }
}

fn annotate_each(out: &mut String, level: &str, items: &[&Description], program: Option<&str>) {
    for item in items {
        let place = Place::of(item, program);
        _ = write!(out, "::{level} file={}", escape_property(place.file));
        if let Some(line) = place.line {
            _ = write!(out, ",line={line}");
        }
        // For a program the column is one of its output, and not of the file.
        if item.is_of_fixture
            && let Some(difference) = &item.difference
        {
            _ = write!(out, ",col={}", difference.column);
        }
        let details = escape_message(fault::as_text(item).trim_end());
        _ = writeln!(out, ",title={}::{details}", escape_property(&item.heading()));
    }
}

fn annotate_together(out: &mut String, level: &str, items: &[&Description], file: &str) {
    let details: Vec<_> = items.iter().map(|item| format!("{}\n{}", item.heading(), fault::as_text(item))).collect();
    let details = escape_message(details.join("\n").trim_end());
    _ = writeln!(out, "::{level} file={},title={} more faults::{details}", escape_property(file), items.len());
}

fn escape_message(text: &str) -> String {
    text.replace('%', "%25").replace('\r', "%0D").replace('\n', "%0A")
}

fn escape_property(text: &str) -> String {
    escape_message(text).replace(':', "%3A").replace(',', "%2C")
}

/// One line for each fault and loss. What has no line of its own stands at the first.
/// Code::Blocks does not run a program after any `error:` line, so a check that passes gives only warnings.
pub fn gcc(report: &Report) -> String {
    let program = report.program_name();
    let file = program.unwrap_or("ttt");
    let mut out = format!("{file}:1: note: {}\n", report.headline().unwrap_or_else(|| report.totals()));
    for remark in report.remarks(false) {
        _ = writeln!(out, "{file}:1: note: {remark}");
    }
    for fault in report.failures() {
        let level = if report.passes || fault.cost.is_free { "warning" } else { "error" };
        out += &gcc_line(level, fault, program);
    }
    for loss in report.losses() {
        out += &gcc_line("warning", loss, program);
    }
    out
}

fn gcc_line(level: &str, item: &Description, program: Option<&str>) -> String {
    let Place { file, line } = Place::of(item, program);
    format!("{file}:{}: {level}: {}. {}\n", line.unwrap_or(1), item.heading(), fault::on_one_line(item))
}

/// Where an editor should show a fault or a loss.
struct Place<'a> {
    file: &'a str,
    line: Option<usize>,
}

impl<'a> Place<'a> {
    fn of(item: &'a Description, program: Option<&'a str>) -> Self {
        match &item.fixture_file {
            Some(file) => Self { file: &file.path, line: file.line },
            None => Self { file: program.unwrap_or_default(), line: item.place().map(|place| place.line) },
        }
    }
}
