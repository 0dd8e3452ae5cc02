//! A check's verdict for a person at a terminal.

use std::fmt::Write;

use anstyle::{AnsiColor, Style};

use crate::check::{Failure, Kind, Verdict};
use crate::compare::Side;
use crate::game::{Board, Player};
use crate::text::{count, shorten};

const BOLD: Style = Style::new().bold();
const DIM: Style = Style::new().dimmed();
const RED: Style = AnsiColor::Red.on_default();
const GREEN: Style = AnsiColor::Green.on_default();
const YELLOW: Style = AnsiColor::Yellow.on_default();

/// Later failures get their explanation, but no diff.
const MOST_DIFFS: usize = 20;

/// The report, with colours that the caller strips where they are not wanted.
pub fn verdict(verdict: &Verdict) -> String {
    let mut out = String::new();
    for (index, found) in verdict.failures.iter().enumerate() {
        out += &failure(found, verdict.program.is_some(), index);
    }
    for orphan in &verdict.orphans {
        _ = writeln!(out, "{YELLOW}note:{YELLOW:#} {}", orphan_note(orphan));
    }
    for note in &verdict.notes {
        _ = writeln!(out, "{YELLOW}note:{YELLOW:#} {note}");
    }
    if let Some(headline) = headline(verdict) {
        _ = writeln!(out, "{headline}");
    }
    let colour = if verdict.failures.is_empty() { GREEN } else { RED };
    _ = writeln!(out, "{colour}{}{colour:#}", totals(verdict));
    out
}

/// One failure, after `index` others.
pub fn failure(failure: &Failure, of_program: bool, index: usize) -> String {
    let spread = if failure.cases > 1 { format!(", seen in {} cases", failure.cases) } else { String::new() };
    let mut out = format!("{RED}{BOLD}FAIL{BOLD:#} {BOLD}{}{BOLD:#} ({}{spread})\n", failure.case, failure.kind.name());
    let body = styled_details(failure, of_program, index < MOST_DIFFS);
    body.lines().for_each(|line| _ = writeln!(out, "{}", format!("  {line}").trim_end()));
    out + "\n"
}

pub fn totals(verdict: &Verdict) -> String {
    let [passed, failed, skipped] = verdict.totals();
    format!("{passed} passed, {failed} failed, {skipped} skipped")
}

/// What the verdict means for a program.
pub fn headline(verdict: &Verdict) -> Option<String> {
    let program = verdict.program.as_ref()?;
    Some(match verdict.failures.len() {
        0 => format!("{program} conforms."),
        faults => format!("{program} does not conform: {}.", count(faults, "fault")),
    })
}

pub fn orphan_note(orphan: &str) -> String {
    format!("the snapshot {orphan} has no script")
}

/// All that is known of a failure, without colours.
pub fn details(failure: &Failure, with_script: bool) -> String {
    anstream::adapter::strip_str(&styled_details(failure, with_script, true)).to_string()
}

/// The answers, in a form to type or to save as a script.
pub fn script(answers: &[String]) -> String {
    shorten(&answers.join(" "), 600)
}

/// Where the first difference is, and which answer led to it.
pub fn place(failure: &Failure, of_program: bool) -> Option<String> {
    let difference = failure.difference.as_ref()?;
    let after = failure.trigger.as_ref().map_or_else(
        || "before the first answer".to_owned(),
        |trigger| {
            let line = trigger.script_line.map_or_else(String::new, |line| format!(", line {line} of the script"));
            format!("after answer {} (\"{}\"{line})", trigger.number, shorten(&trigger.text, 20))
        },
    );
    let file = failure.file.as_ref().filter(|_| !of_program).map_or("the output", |(file, _)| file);
    Some(format!(
        "At line {}, column {}, byte {} of {file}, {after}",
        difference.line, difference.column, difference.byte
    ))
}

fn styled_details(failure: &Failure, of_program: bool, with_diff: bool) -> String {
    let mut out = format!("{}\n", failure.explanation);
    if let Some(board) = &failure.board {
        _ = write!(out, "\n{}\n", small_board(board));
    }
    if of_program && !failure.answers.is_empty() && failure.kind != Kind::BadScript {
        _ = writeln!(out, "To see it, type these answers, one a line: {BOLD}{}{BOLD:#}", script(&failure.answers));
    }
    if let Some(place) = place(failure, of_program) {
        _ = writeln!(out, "{place}{}", if with_diff { ":" } else { "." });
    }
    if let Some(difference) = failure.difference.as_ref().filter(|_| with_diff) {
        _ = writeln!(out, "  {DIM}- expected, + actual; · is a space, → a tab, ␍ a CR, ␌ a clear{DIM:#}");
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
    failure.log.iter().for_each(|line| _ = writeln!(out, "  | {line}"));
    out
}

/// A box's mark, or its number while it is free.
pub fn label(board: &Board, at: u8) -> String {
    match board.owner(at) {
        Some(Player::One) => "O".into(),
        Some(Player::Two) => "X".into(),
        None => at.to_string(),
    }
}

/// The boxes of the winning lines, as a bitboard.
pub fn winning_boxes(board: &Board) -> u64 {
    board.winning_lines().fold(0, |boxes, line| boxes | line.boxes)
}

/// The board in a few lines, with a winning line in brackets.
fn small_board(board: &Board) -> String {
    let (side, winning) = (board.size().side(), winning_boxes(board));
    let cell = |at: u8| match board.owner(at) {
        Some(_) if winning >> at & 1 == 1 => format!(" {BOLD}[{}]{BOLD:#}", label(board, at)),
        Some(_) => format!("  {BOLD}{}{BOLD:#} ", label(board, at)),
        None => format!(" {DIM}{at:2}{DIM:#} "),
    };
    (0..side).map(|row| (0..side).map(|column| cell(row * side + column)).collect::<String>() + "\n").collect()
}
