//! Reports for a person at a terminal, with colours that the caller strips where they are not wanted.

use std::fmt::Write;

use anstyle::{AnsiColor, Style};

use super::description::{Cell, Description, Kind};
use super::{Feedback, Report};
use crate::assess::State;
use crate::compare::Origin;
use crate::text::shorten;

const BOLD: Style = Style::new().bold();
const DIM: Style = Style::new().dimmed();
const RED: Style = AnsiColor::Red.on_default();
const GREEN: Style = AnsiColor::Green.on_default();
const CYAN: Style = AnsiColor::Cyan.on_default();
const YELLOW: Style = AnsiColor::Yellow.on_default();

/// Later fixtures get their explanation, but no diff.
const MOST_DIFFS: usize = 20;

const SIGNS: &str = "· is a space, → a tab, ␍ a CR, ␌ a clear";

pub fn report(report: &Report, verbose: bool) -> String {
    let has_totals = verbose || report.marked().is_none();
    let mut out = match report.program.as_ref().zip(report.headline()) {
        Some((program, headline)) => feedback_under(&headline, program, verbose),
        None => String::new(),
    };
    out.extend(report.program.iter().filter(|_| verbose).map(transcript));
    out.extend((1..).zip(&report.fixtures).map(|(number, fault)| fixture_fault(fault, number, verbose)));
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
    for (label, lines) in [("Decided", &feedback.decisions), ("Review", &feedback.review)] {
        lines.iter().for_each(|line| _ = writeln!(out, "{YELLOW}{label}:{YELLOW:#} {line}\n"));
    }
    for (number, item) in feedback.numbered(verbose) {
        out += &program_fault(item, number, &feedback.name, verbose);
    }
    feedback.next().iter().for_each(|next| _ = writeln!(out, "{BOLD}{next}{BOLD:#}"));
    feedback.fold().iter().filter(|_| !verbose).for_each(|fold| _ = writeln!(out, "{fold} (--verbose)."));
    feedback.advice.iter().for_each(|(advice, _)| _ = writeln!(out, "{YELLOW}note:{YELLOW:#} {advice}"));
    _ = writeln!(out, "{DIM}{}{DIM:#}", feedback.standard());
    feedback.standard_advice.iter().for_each(|advice| _ = writeln!(out, "{advice}"));
    out
}

/// The mark and the first few faults, to show while the repairs are sought.
pub fn outline(feedback: &Feedback) -> String {
    let items = feedback
        .numbered(false)
        .take(5)
        .map(|(number, item)| format!("{number}. {}{}\n   {}\n", item.title, item.cost, item.explanation));
    format!("{}\n\n{}", feedback.headline(), items.collect::<String>())
}

pub fn transcript(feedback: &Feedback) -> String {
    let shown = |transcript| format!("\nThe game that could not be followed:\n{}", indented(transcript, 4));
    feedback.transcript().map(shown).unwrap_or_default()
}

pub fn steps(feedback: &Feedback) -> String {
    let step = |(key, state)| match state {
        State::Works => Some(format!("  {GREEN}✓{GREEN:#} {key}")),
        State::Fails => Some(format!("  {RED}✗ {key}{RED:#}")),
        State::NotReached => None,
    };
    let mut out: String = feedback.steps().filter_map(step).collect();
    let unreached: Vec<_> =
        feedback.steps().filter(|(_, state)| *state == State::NotReached).map(|(key, _)| key).collect();
    if !unreached.is_empty() {
        _ = write!(out, "\n  {DIM}not reached: {}{DIM:#}", unreached.join(", "));
    }
    if out.is_empty() { out } else { out + "\n\n" }
}

/// Places in another file than `file` are given with its name.
pub fn program_fault(fault: &Description, number: usize, file: &str, verbose: bool) -> String {
    let colour = if fault.cost.is_free || fault.cost.is_waived { DIM } else { RED };
    let body = indented(&of_program(fault, file, verbose), 3);
    format!("{BOLD}{number}. {}{BOLD:#}{colour}{}{colour:#}\n{body}\n", fault.title, fault.cost)
}

pub fn fixture_fault(fault: &Description, number: usize, verbose: bool) -> String {
    let body = of_fixture(fault, number <= MOST_DIFFS) + &if verbose { screens(fault) } else { String::new() };
    format!("{RED}{BOLD}FAIL{BOLD:#} {BOLD}{}{BOLD:#}\n{}\n", fault.title, indented(&body, 2))
}

/// All that the report says of a fault under its title, without colours.
pub fn details(fault: &Description) -> String {
    plain(&if fault.is_of_fixture { of_fixture(fault, true) } else { of_program(fault, "", false) })
}

pub fn plain(styled: &str) -> String {
    anstream::adapter::strip_str(styled).to_string()
}

fn indented(text: &str, depth: usize) -> String {
    text.lines().map(|line| format!("{:depth$}{line}", "").trim_end().to_owned() + "\n").collect()
}

fn of_program(fault: &Description, file: &str, verbose: bool) -> String {
    let mut out = format!("{}\n", fault.explanation);
    fault.next.iter().for_each(|line| _ = writeln!(out, "  {GREEN}{line}{GREEN:#}"));
    if let Some([expected, actual]) = &fault.lines {
        _ = writeln!(
            out,
            "  should be  {GREEN}{expected}{GREEN:#}\n  but is     {RED}{actual}{RED:#}    {DIM}(· is a space){DIM:#}"
        );
    }
    for row in &fault.board {
        for (label, cell) in row {
            _ = match cell {
                Cell::Named => write!(out, "{BOLD}{:>4}{BOLD:#}", format!("[{label}]")),
                Cell::Taken => write!(out, " {BOLD}{label:>2}{BOLD:#} "),
                Cell::Free => write!(out, " {DIM}{label:>2}{DIM:#} "),
            };
        }
        out.push('\n');
    }
    if fault.needs_script() || verbose && !fault.script().is_empty() {
        _ = writeln!(out, "To see it, type these answers, one a line: {BOLD}{}{BOLD:#}", fault.script());
    }
    for place in &fault.places {
        let file = if place.file == file { String::new() } else { format!("{}:", place.file) };
        _ = writeln!(out, "{DIM}{file}{} |{DIM:#} {}", place.line, shorten(place.text.trim_start(), 110));
    }
    fault
        .function
        .iter()
        .for_each(|(name, at)| _ = writeln!(out, "Read {name}, which starts at {}:{}.", at.file, at.line));
    fault.help().iter().for_each(|help| _ = writeln!(out, "{CYAN}{help}{CYAN:#}"));
    for line in fault.repair.iter().flat_map(|repair| &repair.diff).flatten() {
        let colour = if line.starts_with('-') { RED } else { GREEN };
        _ = writeln!(out, "{colour}{line}{colour:#}");
    }
    // The compiler's log would only repeat a loss or an error, in harder words.
    let says_more = fault.cases > 0 && fault.kind != Kind::Compile && fault.repair.is_none();
    fault.log.iter().filter(|_| verbose || says_more).for_each(|line| _ = writeln!(out, "| {line}"));
    if verbose { out + &screens(fault) } else { out }
}

fn screens(fault: &Description) -> String {
    let screens =
        fault.difference.iter().flat_map(|difference| ["Expected", "Actual"].into_iter().zip(&difference.screens));
    screens
        .map(|(title, lines)| format!("{title}, {} ({SIGNS}):\n{}", fault.after(), indented(&lines.join("\n"), 2)))
        .collect()
}

fn of_fixture(fault: &Description, with_diff: bool) -> String {
    let mut out = format!("{}\n", fault.explanation);
    let Some((difference, (file, _))) = fault.difference.as_ref().zip(fault.file.as_ref()) else { return out };
    let (line, column, byte) = (difference.line, difference.column, difference.byte);
    _ = writeln!(
        out,
        "At line {line}, column {column}, byte {byte} of {file}, {}{}",
        fault.after(),
        if with_diff { ":" } else { "." }
    );
    if with_diff {
        _ = writeln!(out, "  {DIM}- expected, + actual; {SIGNS}{DIM:#}");
        for line in &difference.diff {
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
    out
}
