//! The one layout of a fault or a loss as text, under its title. Every format but HTML takes it from here.

use std::fmt::Write;

use super::text::{BOLD, CYAN, DIM, GREEN, RED, YELLOW, indented, plain};
use crate::base::text::shorten;
use crate::marking::description::{Cell, CellState, Contrast, Description, Function, Kind, TO_SEE_IT};
use crate::program::source::SourceLine;
use crate::transcript::compare::{DiffLine, Origin};

/// The signs that stand for what cannot be seen, and what each means.
const SIGNS: [(char, &str); 4] = [('·', "a space"), ('→', "a tab"), ('␍', "a CR"), ('␌', "a clear")];
const ALL_SIGNS: &str = "· is a space, → a tab, ␍ a CR, ␌ a clear";

/// How much is said of a fault.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Detail {
    /// Only what still makes sense on one line, beside a place that an editor shows.
    Brief,
    Usual,
    /// Also the compiler's own words, and the whole screens.
    Verbose,
}

/// The usual text, without colours.
pub fn as_text(fault: &Description) -> String {
    plain(&if fault.is_of_fixture { of_fixture(fault, true) } else { of_program(fault, "", Detail::Usual) })
}

/// The lines of the usual text, and then those of the log that it leaves out.
pub fn as_lines(fault: &Description) -> Vec<String> {
    let shown = shown_log(fault, Detail::Usual);
    let left_out = fault.log.iter().filter(|line| !shown.contains(line)).cloned();
    as_text(fault).lines().map(String::from).chain(left_out).collect()
}

pub fn on_one_line(fault: &Description) -> String {
    let text =
        if fault.is_of_fixture { fault.explanation.clone() } else { plain(&of_program(fault, "", Detail::Brief)) };
    text.lines().map(str::trim).collect::<Vec<_>>().join(" ")
}

/// Places in another file than `file` are given with its name.
pub fn of_program(fault: &Description, file: &str, detail: Detail) -> String {
    let mut out = format!("{}\n", fault.explanation);
    for statement in &fault.should_print {
        _ = writeln!(out, "  {GREEN}{statement}{GREEN:#}");
    }
    if detail == Detail::Brief {
        if let Some(input) = &fault.test {
            _ = writeln!(out, "{}", input.on_one_line());
        }
    } else {
        write_contrast(&mut out, fault);
        write_board(&mut out, &fault.board);
        write_test(&mut out, fault);
    }
    if fault.needs_script() || (detail == Detail::Verbose && !fault.script().is_empty()) {
        _ = writeln!(out, "{TO_SEE_IT} {BOLD}{}{BOLD:#}", fault.script());
    }
    if detail != Detail::Brief {
        write_places(&mut out, fault, file);
    }
    write_warnings(&mut out, fault, file);
    if let Some(help) = fault.help() {
        _ = writeln!(out, "{CYAN}{help}{CYAN:#}");
    }
    if detail != Detail::Brief {
        write_change(&mut out, fault);
    }
    for line in shown_log(fault, detail) {
        _ = writeln!(out, "| {line}");
    }
    if detail == Detail::Verbose {
        write_screens(&mut out, fault);
    }
    out
}

/// The compiler's log would only repeat a loss, a warning or an error in harder words. So the usual text has only what
/// the program itself said on standard error. A loss shows in no case.
fn shown_log(fault: &Description, detail: Detail) -> Vec<&String> {
    let is_of_run = fault.cases > 0 && fault.kind != Kind::Compile && fault.repair.is_none();
    let is_shown = |line: &&String| match detail {
        Detail::Brief => false,
        Detail::Usual => is_of_run && !line.contains(": warning: "),
        Detail::Verbose => true,
    };
    fault.log.iter().filter(is_shown).collect()
}

fn write_contrast(out: &mut String, fault: &Description) {
    let Some(Contrast { expected, actual }) = &fault.lines else { return };
    _ = writeln!(out, "  should be  {GREEN}{expected}{GREEN:#}");
    _ = writeln!(out, "  but is     {RED}{actual}{RED:#}    {DIM}({}){DIM:#}", key_to_signs(&[expected, actual]));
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
        let signs = key_to_signs(&difference.diff.iter().map(|line| &line.text).collect::<Vec<_>>());
        let separator = if signs.is_empty() { "" } else { "; " };
        write_diff(out, &difference.diff, &format!("- should be, + yours{separator}{signs}"));
    }
}

fn write_places(out: &mut String, fault: &Description, file: &str) {
    for place in &fault.places {
        write_line(out, place, file);
    }
    if let Some(Function { name, start }) = &fault.function {
        _ = writeln!(out, "Read {name}, which starts at {}:{}.", start.file, start.line);
    }
}

fn write_line(out: &mut String, place: &SourceLine, file: &str) {
    let other_file = if place.file == file { String::new() } else { format!("{}:", place.file) };
    _ = writeln!(out, "{DIM}{other_file}{} |{DIM:#} {}", place.line, shorten(place.text.trim_start(), 110));
}

/// A warning is followed by its line, unless that is one of the fault's own.
fn write_warnings(out: &mut String, fault: &Description, file: &str) {
    for warning in &fault.warnings {
        let sentences = format!("{YELLOW}{}.{YELLOW:#} {}", warning.heading(), warning.explanation);
        _ = writeln!(out, "{}", sentences.trim_end());
        for place in warning.places.iter().filter(|place| !fault.places.contains(place)) {
            write_line(out, place, file);
        }
    }
}

fn write_change(out: &mut String, fault: &Description) {
    for line in fault.repair_diff() {
        let colour = match line.chars().next() {
            Some('-') => RED,
            Some('+') => GREEN,
            _ => DIM,
        };
        _ = writeln!(out, "{colour}{line}{colour:#}");
    }
}

pub fn write_screens(out: &mut String, fault: &Description) {
    let Some(difference) = &fault.difference else { return };
    let [expected, actual] = &difference.screens;
    for (title, lines) in [("Expected", expected), ("Actual", actual)] {
        _ = write!(out, "{title}, {} ({ALL_SIGNS}):\n{}", fault.after(), indented(&lines.join("\n"), 2));
    }
}

pub fn of_fixture(fault: &Description, with_diff: bool) -> String {
    let mut out = format!("{}\n", fault.explanation);
    let (Some(difference), Some(file)) = (&fault.difference, &fault.fixture_file) else { return out };
    let (line, column, byte) = (difference.line, difference.column, difference.byte);
    _ = write!(out, "At line {line}, column {column}, byte {byte} of {}, {}", file.path, fault.after());
    if with_diff {
        out += ":\n";
        write_diff(&mut out, &difference.diff, &format!("- expected, + actual; {ALL_SIGNS}"));
    } else {
        out += ".\n";
    }
    out
}

fn write_diff(out: &mut String, diff: &[DiffLine], key: &str) {
    _ = writeln!(out, "  {DIM}{key}{DIM:#}");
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

/// Explains the signs that these texts hold, as in "· is a space, → a tab".
fn key_to_signs(texts: &[&String]) -> String {
    let used = SIGNS.iter().filter(|(sign, _)| texts.iter().any(|text| text.contains(*sign)));
    let mut meanings = Vec::new();
    for (sign, meaning) in used {
        let verb = if meanings.is_empty() { " is" } else { "" };
        meanings.push(format!("{sign}{verb} {meaning}"));
    }
    meanings.join(", ")
}
