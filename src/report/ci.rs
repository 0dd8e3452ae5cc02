//! A check's verdict for CI systems and editors: JUnit XML, GitHub Actions annotations, and a compiler's messages.

use std::fmt::Write;

use quick_junit::{NonSuccessKind, Property, TestCase, TestCaseStatus, TestSuite};

use super::description::Description;
use super::{Report, check, text};
use crate::judge::Status;

/// GitHub shows no more errors than this for one step, and no more warnings.
const MOST_ANNOTATIONS: usize = 10;

/// All text in a report is inert, so it holds nothing that XML 1.0 forbids: a form feed stands there as `␌`.
pub fn junit(report: &Report) -> String {
    let (cases, failures) = (&report.verdict.cases, report.failures_by_case());
    // GitLab shows only what the tests hold, so each fault is told by a case that shows it, and if possible tells no
    // other. The rarest choose first.
    let mut showing = vec![Vec::new(); failures.len()];
    (0..cases.len())
        .for_each(|case| report.shown_by(&cases[case]).into_iter().for_each(|fault| showing[fault].push(case)));
    let mut faults: Vec<_> = failures.iter().zip(&showing).collect();
    faults.sort_by_key(|(_, showing)| showing.len());
    let mut told: Vec<Vec<&Description>> = vec![Vec::new(); cases.len()];
    for (fault, showing) in faults {
        let case = showing.iter().min_by_key(|&&case| (told[case].len(), cases[case].name != fault.case));
        case.into_iter().for_each(|&case| told[case].push(fault));
    }

    let mut suite = TestSuite::new(report.program.as_ref().map_or("engine", |program| &program.name));
    if let Some((mark, program)) = report.marked().and_then(|program| Some((program.mark?, program))) {
        suite.add_properties(
            [("mark", mark), ("out_of", program.coursework.full_mark())]
                .map(|(key, points)| Property::new(key, points.to_string())),
        );
    }
    for (case, told) in cases.iter().zip(told) {
        let mut status = match case.status {
            Status::Passed => TestCaseStatus::success(),
            Status::Skipped(_) => TestCaseStatus::skipped(),
            Status::Failed(_) => TestCaseStatus::non_success(NonSuccessKind::Failure),
        };
        if let Status::Skipped(skip) = case.status {
            status.set_message(check::skip(skip));
        }
        // An explanation speaks of one game, which need not be this one.
        let shown = report.shown_by(case);
        if let Some(&first) = shown.first() {
            let titles: Vec<_> = shown.iter().map(|&fault| &*failures[fault].title).collect();
            let message = format!("Its games run into what another test explains: {}.", titles.join("; "));
            status.set_type(failures[first].kind.to_string()).set_message(message);
        }
        if let Some(first) = told.first() {
            status.set_type(first.kind.to_string()).set_message(&first.explanation);
            status.set_description(told.iter().map(|fault| text::details(fault)).collect::<Vec<_>>().join("\n"));
        }
        let titles = told.iter().filter(|fault| !fault.is_of_fixture).map(|fault| format!("{}: ", fault.title));
        let mut test = TestCase::new(titles.collect::<String>() + &case.name, status);
        test.set_classname(case.name.rsplit_once('/').map_or("ttt", |(group, _)| group));
        suite.add_test_case(test);
    }
    let remarks: Vec<_> = match report.marked() {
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

pub fn github(report: &Report) -> String {
    let (mut out, name) = (String::new(), report.program.as_ref().map(|program| &*program.name));
    if let Some(program) = report.marked() {
        let summary = text::plain(&text::steps(program)).trim().to_owned() + "\n" + &program.next().unwrap_or_default();
        _ = writeln!(out, "::notice title={}::{}", property(&program.headline()), message(&summary));
    }
    annotate(&mut out, "error", &report.failures(), name);
    annotate(&mut out, "warning", &report.program.iter().flat_map(|program| &program.losses).collect::<Vec<_>>(), name);
    report
        .remarks(report.marked().is_none())
        .iter()
        .for_each(|remark| _ = writeln!(out, "::notice::{}", message(remark)));
    // A line that starts with a file's name could be a command.
    match report.marked() {
        Some(program) => out + "ttt: " + &program.headline() + "\n",
        None => out + &report.totals() + "\n",
    }
}

fn annotate(out: &mut String, level: &str, items: &[&Description], program: Option<&str>) {
    // The last annotation that is shown lists the items that get none.
    let is_crowded = items.len() > MOST_ANNOTATIONS && program.is_some();
    let (alone, rest) = items.split_at(if is_crowded { MOST_ANNOTATIONS - 1 } else { items.len() });
    for item in alone {
        let (file, line) = place(item, program);
        let column = item.difference.as_ref().filter(|_| item.is_of_fixture).map(|at| format!(",col={}", at.column));
        let line = line.map(|line| format!(",line={line}")).unwrap_or_default() + &column.unwrap_or_default();
        let (title, details) = (property(&format!("{}{}", item.title, item.cost)), text::details(item));
        _ = writeln!(out, "::{level} file={}{line},title={title}::{}", property(file), message(details.trim_end()));
    }
    if let (Some(program), [_, ..]) = (program, rest) {
        let details: Vec<_> =
            rest.iter().map(|item| format!("{}{}\n{}", item.title, item.cost, text::details(item))).collect();
        let details = message(details.join("\n").trim_end());
        _ = writeln!(out, "::{level} file={},title={} more faults::{details}", property(program), rest.len());
    }
}

/// One line for each fault and loss. What has no line of its own stands at the first.
/// Code::Blocks does not run a program after any `error:` line, so a check that passes gives only warnings.
pub fn gcc(report: &Report) -> String {
    let (mut out, name) = (String::new(), report.program.as_ref().map(|program| &*program.name));
    let mut note = |text: &str| _ = writeln!(out, "{}:1: note: {text}", name.unwrap_or("ttt"));
    note(&report.headline().unwrap_or_else(|| report.totals()));
    report.remarks(false).iter().for_each(|remark| note(remark));
    let faults = report
        .failures()
        .into_iter()
        .map(|fault| (if report.passes || fault.cost.is_free { "warning" } else { "error" }, fault));
    for (level, item) in
        faults.chain(report.program.iter().flat_map(|program| &program.losses).map(|loss| ("warning", loss)))
    {
        let (file, line) = place(item, name);
        let script =
            (item.needs_script() && !item.is_of_fixture).then(|| format!("To see it, type: {}", item.script()));
        let words: Vec<_> = [item.explanation.replace('\n', " ")]
            .into_iter()
            .chain(item.next.clone())
            .chain(item.help())
            .chain(script)
            .collect();
        _ = writeln!(out, "{file}:{}: {level}: {}{}. {}", line.unwrap_or(1), item.title, item.cost, words.join(" "));
    }
    out
}

fn place<'a>(item: &'a Description, program: Option<&'a str>) -> (&'a str, Option<usize>) {
    let own = item.file.as_ref().map(|(file, line)| (&**file, *line));
    own.unwrap_or((program.unwrap_or_default(), item.place().map(|place| place.line)))
}

fn message(text: &str) -> String {
    text.replace('%', "%25").replace('\r', "%0D").replace('\n', "%0A")
}

fn property(text: &str) -> String {
    message(text).replace(':', "%3A").replace(',', "%2C")
}
