//! A check's verdict for a person at a terminal, with colours that the caller strips where they are not wanted.

use std::fmt::Write;

use anstyle::{AnsiColor, Style};

use super::Report;
use super::description::{Cell, Description, Kind};
use crate::compare::Side;

const BOLD: Style = Style::new().bold();
const DIM: Style = Style::new().dimmed();
const RED: Style = AnsiColor::Red.on_default();
const GREEN: Style = AnsiColor::Green.on_default();
const YELLOW: Style = AnsiColor::Yellow.on_default();

/// Later fixtures get their explanation, but no diff.
const MOST_DIFFS: usize = 20;

const SIGNS: &str = "· is a space, → a tab, ␍ a CR, ␌ a clear";

pub fn report(report: &Report, verbose: bool) -> String {
    let (of_fixtures, own): (Vec<_>, Vec<_>) = report.faults.iter().partition(|fault| fault.is_of_fixture);
    let mut out: String = (1..).zip(of_fixtures).map(|(number, fault)| fixture_fault(fault, number, verbose)).collect();
    out.extend((1..).zip(&own).map(|(number, fault)| program_fault(fault, number, verbose)));
    if own.iter().any(|fault| !fault.answers.is_empty()) {
        let signs = own.iter().any(|fault| verbose || fault.lines.is_some()).then(|| format!(" In a screen, {SIGNS}."));
        _ = writeln!(
            out,
            "{DIM}To see a fault, run your program and type its answers, one a line.{}{DIM:#}",
            signs.unwrap_or_default()
        );
    }
    for note in report.orphan_notes().chain(report.notes.iter().cloned()) {
        _ = writeln!(out, "{YELLOW}note:{YELLOW:#} {note}");
    }
    report.standard.iter().for_each(|standard| _ = writeln!(out, "{DIM}The standard is {standard}.{DIM:#}"));
    let colour = if report.faults.is_empty() { GREEN } else { RED };
    let totals = format!("{colour}{}{colour:#}\n", report.totals());
    let headline = report.headline.as_ref().map(|headline| format!("{BOLD}{headline}{BOLD:#}\n")).unwrap_or_default();
    if own.is_empty() {
        return out + &headline + &totals;
    }
    let item = |(number, fault): (usize, &&Description)| {
        let place = fault.source.as_ref().map(|line| format!(" ({}:{})", line.file, line.line)).unwrap_or_default();
        format!("  {number}. {}{place}{}\n", fault.title, cost(fault))
    };
    out + &totals + &headline + &(1..).zip(&own).map(item).collect::<String>()
}

fn cost(fault: &Description) -> &'static str {
    if fault.is_free { " (costs no marks)" } else { "" }
}

pub fn program_fault(fault: &Description, number: usize, verbose: bool) -> String {
    format!(
        "{RED}{BOLD}Fault {number}:{BOLD:#} {BOLD}{}{BOLD:#}{}\n{}\n",
        fault.title,
        cost(fault),
        indented(&of_program(fault, verbose))
    )
}

pub fn fixture_fault(fault: &Description, number: usize, verbose: bool) -> String {
    let body = of_fixture(fault, number <= MOST_DIFFS) + &if verbose { screens(fault) } else { String::new() };
    format!("{RED}{BOLD}FAIL{BOLD:#} {BOLD}{}{BOLD:#} ({})\n{}\n", fault.case, fault.kind, indented(&body))
}

/// All that the report says of a fault under its title, without colours.
pub fn details(fault: &Description) -> String {
    let styled = if fault.is_of_fixture { of_fixture(fault, true) } else { of_program(fault, false) };
    anstream::adapter::strip_str(&styled).to_string()
}

fn indented(text: &str) -> String {
    text.lines().map(|line| format!("  {line}").trim_end().to_owned() + "\n").collect()
}

fn of_program(fault: &Description, verbose: bool) -> String {
    let mut out = format!("{}\n", fault.explanation);
    if let Some([expected, actual]) = &fault.lines {
        _ = writeln!(out, "  should be  {GREEN}{expected}{GREEN:#}\n  but is     {RED}{actual}{RED:#}");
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
    // A compiler's own words say where its error is.
    fault
        .citation()
        .filter(|_| fault.kind != Kind::Compile)
        .into_iter()
        .for_each(|citation| _ = writeln!(out, "{citation}"));
    fault.log.iter().for_each(|line| _ = writeln!(out, "| {line}"));
    // A message shows in any game, so the way to it is of no use.
    let is_everywhere = fault.printed.is_some() && fault.source.is_some() && !verbose;
    if !fault.answers.is_empty() && !is_everywhere {
        _ = writeln!(out, "Answers: {BOLD}{}{BOLD:#}", fault.script());
    }
    if verbose { out + &screens(fault) } else { out }
}

fn screens(fault: &Description) -> String {
    let screens =
        fault.difference.iter().flat_map(|difference| ["Expected", "Actual"].into_iter().zip(&difference.screens));
    screens.map(|(title, lines)| format!("{title}, {}:\n{}", fault.after(), indented(&lines.join("\n")))).collect()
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
            let (style, sign) = match line.side {
                Side::Both => (DIM, ' '),
                Side::Expected => (RED, '-'),
                Side::Actual => (GREEN, '+'),
                Side::Remark => (YELLOW, '\\'),
            };
            match format!("{sign} {}", line.text).trim_end() {
                "" => out.push('\n'),
                text => _ = writeln!(out, "  {style}{text}{style:#}"),
            }
        }
    }
    out
}
