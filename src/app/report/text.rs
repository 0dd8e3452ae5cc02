//! Reports for a person at a terminal, with colours that the caller strips where they are not wanted.

use std::fmt::Write;

use anstyle::{AnsiColor, Style};

use super::{Feedback, Report};
use crate::base::text::shorten;
use crate::marking::description::{Cell, CellState, Contrast, Description, Function, Kind, TO_SEE_IT};
use crate::marking::{State, Step};
use crate::transcript::compare::{DiffLine, Origin};

const BOLD: Style = Style::new().bold();
const DIM: Style = Style::new().dimmed();
const RED: Style = AnsiColor::Red.on_default();
const GREEN: Style = AnsiColor::Green.on_default();
const CYAN: Style = AnsiColor::Cyan.on_default();
const YELLOW: Style = AnsiColor::Yellow.on_default();

/// Later fixtures get their explanation, but no diff.
const MOST_DIFFS: usize = 20;

const LINE_WIDTH: usize = 80;

const SIGNS: &str = "· is a space, → a tab, ␍ a CR, ␌ a clear";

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
    let mut out = format!("{BOLD}{headline}{BOLD:#}\n\n{}", steps(feedback));
    for (label, notice) in feedback.notices() {
        _ = writeln!(out, "{YELLOW}{label}:{YELLOW:#} {notice}\n");
    }
    for (number, item) in feedback.numbered() {
        out += &program_fault(item, number, &feedback.name, verbose);
    }
    if verbose {
        for (number, fault) in feedback.numbered_folded() {
            out += &program_fault(fault, number, &feedback.name, verbose);
        }
    }
    if let Some(next) = feedback.next() {
        _ = writeln!(out, "{BOLD}{next}{BOLD:#}");
    }
    if !verbose && let Some(fold) = feedback.fold() {
        _ = writeln!(out, "{fold} (--verbose).");
    }
    for advice in feedback.advice_clauses() {
        _ = writeln!(out, "{YELLOW}note:{YELLOW:#} {advice}");
    }
    _ = writeln!(out, "{DIM}{}{DIM:#}", feedback.standard());
    if let Some(advice) = &feedback.standard_advice {
        _ = writeln!(out, "{advice}");
    }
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
    let body = indented(&of_program(fault, file, verbose), 3);
    format!("{BOLD}{number}. {}{BOLD:#}{colour}{}{colour:#}\n{body}\n", fault.title, fault.cost)
}

pub fn fixture_fault(fault: &Description, number: usize, verbose: bool) -> String {
    let mut body = of_fixture(fault, number <= MOST_DIFFS);
    if verbose {
        write_screens(&mut body, fault);
    }
    format!("{RED}{BOLD}FAIL{BOLD:#} {BOLD}{}{BOLD:#}\n{}\n", fault.title, indented(&body, 2))
}

/// All that the report says of a fault under its title, without colours.
pub fn details(fault: &Description) -> String {
    let styled = if fault.is_of_fixture { of_fixture(fault, true) } else { of_program(fault, "", false) };
    plain(&styled)
}

pub fn plain(styled: &str) -> String {
    anstream::adapter::strip_str(styled).to_string()
}

fn indented(text: &str, depth: usize) -> String {
    text.lines().map(|line| format!("{:depth$}{line}", "").trim_end().to_owned() + "\n").collect()
}

fn of_program(fault: &Description, file: &str, verbose: bool) -> String {
    let mut out = format!("{}\n", fault.explanation);
    for statement in &fault.should_print {
        _ = writeln!(out, "  {GREEN}{statement}{GREEN:#}");
    }
    if let Some(Contrast { expected, actual }) = &fault.lines {
        _ = writeln!(out, "  should be  {GREEN}{expected}{GREEN:#}");
        _ = writeln!(out, "  but is     {RED}{actual}{RED:#}    {DIM}(· is a space){DIM:#}");
    }
    write_board(&mut out, &fault.board);
    if fault.needs_script() || (verbose && !fault.script().is_empty()) {
        _ = writeln!(out, "{TO_SEE_IT} {BOLD}{}{BOLD:#}", fault.script());
    }
    write_test(&mut out, fault);
    write_places(&mut out, fault, file);
    write_repair(&mut out, fault);
    if verbose || log_says_more(fault) {
        for line in &fault.log {
            _ = writeln!(out, "| {line}");
        }
    }
    if verbose {
        write_screens(&mut out, fault);
    }
    out
}

/// The compiler's log would only repeat a loss or an error, in harder words. A loss shows in no case.
fn log_says_more(fault: &Description) -> bool {
    fault.cases > 0 && fault.kind != Kind::Compile && fault.repair.is_none()
}

fn write_board(out: &mut String, board: &[Vec<Cell>]) {
    for row in board {
        for Cell { label, state } in row {
            _ = match state {
                CellState::Named => write!(out, "{BOLD}{:>4}{BOLD:#}", format!("[{label}]")),
                CellState::Taken => write!(out, " {BOLD}{label:>2}{BOLD:#} "),
                CellState::Free => write!(out, " {DIM}{label:>2}{DIM:#} "),
            };
        }
        out.push('\n');
    }
}

fn write_test(out: &mut String, fault: &Description) {
    let Some(input) = &fault.test else { return };
    _ = write!(out, "{}\n{}", input.heading, indented(&input.lines.join("\n"), 2));
    if let Some(difference) = &fault.difference {
        out.push_str("The output:\n");
        write_diff(out, &difference.diff, "- should be, + yours");
    }
}

fn write_places(out: &mut String, fault: &Description, file: &str) {
    for place in &fault.places {
        let other_file = if place.file == file { String::new() } else { format!("{}:", place.file) };
        _ = writeln!(out, "{DIM}{other_file}{} |{DIM:#} {}", place.line, shorten(place.text.trim_start(), 110));
    }
    if let Some(Function { name, start }) = &fault.function {
        _ = writeln!(out, "Read {name}, which starts at {}:{}.", start.file, start.line);
    }
}

fn write_repair(out: &mut String, fault: &Description) {
    if let Some(help) = fault.help() {
        _ = writeln!(out, "{CYAN}{help}{CYAN:#}");
    }
    for line in fault.repair_diff() {
        let colour = if line.starts_with('-') { RED } else { GREEN };
        _ = writeln!(out, "{colour}{line}{colour:#}");
    }
}

fn write_screens(out: &mut String, fault: &Description) {
    let Some(difference) = &fault.difference else { return };
    let [expected, actual] = &difference.screens;
    for (title, lines) in [("Expected", expected), ("Actual", actual)] {
        _ = write!(out, "{title}, {} ({SIGNS}):\n{}", fault.after(), indented(&lines.join("\n"), 2));
    }
}

fn of_fixture(fault: &Description, with_diff: bool) -> String {
    let mut out = format!("{}\n", fault.explanation);
    let (Some(difference), Some(file)) = (&fault.difference, &fault.fixture_file) else { return out };
    let (line, column, byte) = (difference.line, difference.column, difference.byte);
    _ = write!(out, "At line {line}, column {column}, byte {byte} of {}, {}", file.path, fault.after());
    if with_diff {
        out += ":\n";
        write_diff(&mut out, &difference.diff, "- expected, + actual");
    } else {
        out += ".\n";
    }
    out
}

fn write_diff(out: &mut String, diff: &[DiffLine], sides: &str) {
    _ = writeln!(out, "  {DIM}{sides}; {SIGNS}{DIM:#}");
    for line in diff {
        let (style, sign) = match line.origin {
            Origin::Both => (DIM, ' '),
            Origin::Expected => (RED, '-'),
            Origin::Actual => (GREEN, '+'),
            Origin::Remark => (YELLOW, '\\'),
        };
        match format!("{sign} {}", line.text).trim_end() {
            "" => out.push('\n'),
            text => _ = writeln!(out, "  {style}{text}{style:#}"),
        }
    }
}
