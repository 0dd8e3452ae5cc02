//! Reports for a person at a terminal, with colours that the caller strips where they are not wanted.

use std::fmt::Write;

use anstyle::{AnsiColor, Style};

use super::fault::{Detail, of_fixture, of_program, write_screens};
use super::{Feedback, Report};
use crate::marking::description::Description;
use crate::marking::{State, Step};

pub(super) const BOLD: Style = Style::new().bold();
pub(super) const DIM: Style = Style::new().dimmed();
pub(super) const RED: Style = AnsiColor::Red.on_default();
pub(super) const GREEN: Style = AnsiColor::Green.on_default();
pub(super) const CYAN: Style = AnsiColor::Cyan.on_default();
pub(super) const YELLOW: Style = AnsiColor::Yellow.on_default();

/// Later fixtures get their explanation, but no diff.
const MOST_DIFFS: usize = 20;

const LINE_WIDTH: usize = 80;

pub fn report(report: &Report, verbose: bool) -> String {
    let has_totals = verbose || report.marked().is_none();
    let mut out = String::new();
    if let (Some(program), Some(headline)) = (&report.program, report.headline()) {
        out += &feedback_under(&headline, program, verbose);
        if verbose {
            out += &transcript(program);
        }
    }
    for (number, fault) in (1..).zip(&report.fixtures) {
        out += &fixture_fault(fault, number, verbose);
    }
    for note in report.notes(has_totals) {
        _ = writeln!(out, "{YELLOW}note:{YELLOW:#} {note}");
    }
    if has_totals {
        let colour = if report.failures().is_empty() { GREEN } else { RED };
        _ = writeln!(out, "{colour}{}{colour:#}", report.totals());
    }
    out
}

/// The mark, the steps, each fault and loss, and what to do next.
pub fn feedback(feedback: &Feedback, verbose: bool) -> String {
    feedback_under(&feedback.headline(), feedback, verbose)
}

fn feedback_under(headline: &str, feedback: &Feedback, verbose: bool) -> String {
    let mut out = opening(headline, feedback);
    for (number, item) in feedback.numbered() {
        out += &program_fault(item, number, &feedback.name, verbose);
    }
    if verbose {
        for (number, fault) in feedback.numbered_folded() {
            out += &program_fault(fault, number, &feedback.name, verbose);
        }
    }
    out += &closing(feedback, if verbose { None } else { Some(" (--verbose)") });
    if let Some(advice) = &feedback.standard_advice {
        _ = writeln!(out, "{advice}");
    }
    out
}

/// All that stands above and under the faults, without colours.
pub fn summary(feedback: &Feedback) -> String {
    plain(&(opening(&feedback.headline(), feedback) + &closing(feedback, Some(""))))
}

fn opening(headline: &str, feedback: &Feedback) -> String {
    let mut out = format!("{BOLD}{headline}{BOLD:#}\n\n{}", steps(feedback));
    for (label, notice) in feedback.notices() {
        _ = writeln!(out, "{YELLOW}{label}:{YELLOW:#} {notice}\n");
    }
    out
}

/// `way_to_folded` says how to see the differences that cost nothing. It is `None` if they have been shown.
fn closing(feedback: &Feedback, way_to_folded: Option<&str>) -> String {
    let mut out = String::new();
    if let Some(next) = feedback.next() {
        _ = writeln!(out, "{BOLD}{next}{BOLD:#}");
    }
    if let (Some(fold), Some(way)) = (feedback.fold(), way_to_folded) {
        _ = writeln!(out, "{fold}{way}.");
    }
    for advice in feedback.advice_clauses() {
        _ = writeln!(out, "{YELLOW}note:{YELLOW:#} {advice}");
    }
    _ = writeln!(out, "{DIM}{}{DIM:#}", feedback.standard());
    out
}

/// The mark and the first few faults, to show while the repairs are sought.
pub fn outline(feedback: &Feedback) -> String {
    let mut out = format!("{}\n\n", feedback.headline());
    for (number, item) in feedback.numbered().take(5) {
        _ = writeln!(out, "{number}. {}\n   {}", item.heading(), item.explanation);
    }
    out
}

pub fn transcript(feedback: &Feedback) -> String {
    match feedback.transcript() {
        Some(transcript) => format!("\nThe game that could not be followed:\n{}", indented(transcript, 4)),
        None => String::new(),
    }
}

/// The steps, or the tests that take their place.
fn steps(feedback: &Feedback) -> String {
    if let Some(count) = feedback.test_count() {
        return format!("  {count}.\n{}\n", tests(&feedback.listed_tests()));
    }
    let mut out = String::new();
    let mut unreached = Vec::new();
    for Step { key, state } in feedback.steps() {
        match state {
            State::Works => out += &format!("  {GREEN}✓{GREEN:#} {key}"),
            State::Fails => out += &format!("  {RED}✗ {key}{RED:#}"),
            State::NotReached => unreached.push(key.as_str()),
        }
    }
    if !unreached.is_empty() {
        _ = write!(out, "\n  {DIM}not reached: {}{DIM:#}", unreached.join(", "));
    }
    if out.is_empty() { out } else { out + "\n\n" }
}

/// Each test with its tick, on lines that fit a terminal. Those that were never run are left out.
fn tests(tests: &[&Step]) -> String {
    let mut out = String::new();
    let mut width = 0;
    for Step { key, state } in tests {
        let ticked = match state {
            State::Works => format!("  {GREEN}✓{GREEN:#} {key}"),
            State::Fails => format!("  {RED}✗ {key}{RED:#}"),
            State::NotReached => continue,
        };
        let its_width = key.chars().count() + 4;
        if width > 0 && width + its_width > LINE_WIDTH {
            out.push('\n');
            width = 0;
        }
        out += &ticked;
        width += its_width;
    }
    if out.is_empty() { out } else { out + "\n" }
}

/// The steps without colours, and without blank lines after them.
pub fn plain_steps(feedback: &Feedback) -> String {
    plain(&steps(feedback)).trim_end().to_owned()
}

/// Places in another file than `file` are given with its name.
pub fn program_fault(fault: &Description, number: usize, file: &str, verbose: bool) -> String {
    let colour = if fault.cost.is_free || fault.cost.is_waived { DIM } else { RED };
    let detail = if verbose { Detail::Verbose } else { Detail::Usual };
    let body = indented(&of_program(fault, file, detail), 3);
    format!("{BOLD}{number}. {}{BOLD:#}{colour}{}{colour:#}\n{body}\n", fault.title, fault.cost)
}

pub fn fixture_fault(fault: &Description, number: usize, verbose: bool) -> String {
    let mut body = of_fixture(fault, number <= MOST_DIFFS);
    if verbose {
        write_screens(&mut body, fault);
    }
    format!("{RED}{BOLD}FAIL{BOLD:#} {BOLD}{}{BOLD:#}\n{}\n", fault.title, indented(&body, 2))
}

pub fn plain(styled: &str) -> String {
    anstream::adapter::strip_str(styled).to_string()
}

pub(super) fn indented(text: &str, depth: usize) -> String {
    text.lines().map(|line| format!("{:depth$}{line}", "").trim_end().to_owned() + "\n").collect()
}
