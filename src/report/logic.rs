//! Each break of the rules in words that a first-year student can act on: what it is, an example, and its extent.

use super::description::{Cell, picture};
use crate::coursework::Coursework;
use crate::diagnose::{Logic, Notation, prompt};
use crate::game::{Board, Direction, Illegal, Outcome, boxes_in};
use crate::judge::{Extent, Finding};
use crate::process::Ending;
use crate::suite::{Shape, Step, near_misses};
use crate::text::{Legacy, count, decode, inert, list, quoted, shorten, without_escapes};

/// The most lines that an explanation lists.
const MOST_LISTED: usize = 5;

pub struct Account {
    pub title: String,
    pub explanation: String,
    /// The position that the explanation speaks of, and the boxes that it names.
    pub board: Option<(Board, u64)>,
}

/// What a program printed, in quotes.
pub fn said(text: &[u8]) -> String {
    quoted(&*decode(&without_escapes(text), Legacy::Gbk))
}

/// The question that the program asks when a game is over.
fn again(finding: &Finding) -> String {
    if finding.again.is_empty() { "the question after a game".into() } else { said(&finding.again) }
}

/// A position in the program's own numbers and marks.
pub fn own_picture(board: &Board, named: u64, notation: Notation, coursework: &Coursework) -> Vec<Vec<(String, Cell)>> {
    let mut rows = picture(board, named, coursework);
    for (at, (label, _)) in (0..).zip(rows.iter_mut().flatten()) {
        match (board.owner(at), notation.marks) {
            (Some(owner), Some(marks)) => *label = inert(marks[owner as usize].to_string()),
            (Some(_), None) => {}
            (None, _) if notation.has_rows => *label = ".".into(),
            (None, _) => *label = notation.name(at, board.size().side()),
        }
    }
    rows
}

pub fn words(logic: Logic, finding: &Finding, coursework: &Coursework) -> Account {
    let [step, before] = finding.steps(coursework);
    let answer = answer(finding);
    let board = step.board();
    let [next, mover] = board.map_or([1, 2], |board| [board.turn().number(), board.turn().other().number()]);
    let (again, on) = (again(finding), on(&finding.sides));
    let (notation, side) = (finding.notation, board.map_or(3, |board| board.size().side()));
    let when = moment(step, finding);
    let line = board.map(|board| winning_line(&board, notation)).unwrap_or_default();
    let offered = list(coursework.sizes().map(|size| size.side()));
    let last_line = prompt(&finding.actual);
    let (title, explanation) = match logic {
        Logic::Stops(Ending::Crashes(cause)) => {
            ("The program crashes", format!("The program crashes {when}, with {cause}."))
        }
        Logic::Stops(Ending::OutOfMemory) => {
            ("The program runs out of memory", format!("The program uses up all the memory that it may have {when}."))
        }
        Logic::Stops(Ending::Spins) => {
            ("The program hangs", format!("The program runs on without end {when}: look for a loop that never stops."))
        }
        Logic::Stops(Ending::Sleeps) => {
            ("The program hangs", format!("The program sleeps or waits without end {when}."))
        }
        Logic::Stops(Ending::Floods) => (
            "The program prints without end",
            format!("The program prints without end {when}: look for a loop that never stops."),
        ),
        Logic::Stops(_) => {
            ("The program does not end", format!("The program waits for more input {when}, when no answer is left."))
        }
        Logic::EndsEarly => {
            let spares_some = matches!(step, Step::Start { .. }) && finding.sides.len() < coursework.sizes().count();
            (
                if spares_some { "A size is not played" } else { "The program ends too soon" },
                format!("The program ends {when}."),
            )
        }
        Logic::AsksNoSize => {
            ("The size is not asked", "The program starts a game without asking for the board size.".into())
        }
        Logic::RefusesSize => (
            "A size is not played",
            format!("Size {answer} is valid, but the program does not accept it. No game starts {on}."),
        ),
        Logic::DrawsSize(side) => {
            let sizes = if finding.sides.len() > 1 { "sizes" } else { "size" };
            let explanation = format!("The program draws {side}x{side} for {sizes} {}.", list(&finding.sides));
            if finding.sides.len() + 1 == coursework.sizes().count() {
                return Account { title: format!("The program plays only {side}x{side}"), explanation, board: None };
            }
            ("A size is not played", explanation)
        }
        Logic::AcceptsSize => (
            "A wrong size is accepted",
            format!("Size {answer} is not one of {offered}, but the program starts a game instead of asking again."),
        ),
        Logic::WrongStarter => {
            let game = if matches!(step, Step::Start { first: false, .. }) { " in a later game" } else { "" };
            (
                "The wrong player starts",
                format!("Player 1 starts every game, but the program asks player 2 first{game}."),
            )
        }
        Logic::WrongTurn => (
            "The players do not take turns",
            format!("It is player {mover} who takes box {answer}, but the program gives it to player {next}."),
        ),
        Logic::RefusesMove => ("A free box is refused", format!("Box {answer} is free, but the program refuses it.")),
        Logic::WrongBox(marked) => (
            "A move goes to the wrong box",
            format!("The move is {answer}, but the program marks box {}.", notation.name(marked, side)),
        ),
        Logic::NotShown if finding.extent == Extent::NoMarks => (
            "The board never shows a mark",
            format!("Player {mover} takes box {answer}, but the board stays as it was. It never shows any move."),
        ),
        Logic::NotShown => (
            "The board does not show the moves",
            format!(
                "After the move {answer} the board should be as below, but the program draws other marks. That happens {on}."
            ),
        ),
        Logic::AcceptsMove => (
            match finding.extent {
                Extent::TakenBoxes => "A taken box is accepted",
                Extent::BoxesOffBoard => "A box off the board is accepted",
                _ => "A second bad move is accepted",
            },
            format!("{}, but the program accepts the move.", refused_move(step, &answer, notation)),
        ),
        Logic::PassesTurn => (
            "A refused move costs the turn",
            format!("After a refused move player {next} must move again, but the turn passes to player {mover}."),
        ),
        Logic::MissedWin => ("A win is missed", format!("{line}, but the game goes on.")),
        Logic::TieForWin if finding.extent == Extent::LastBox => (
            "A win on the last box is called a tie",
            format!("{line} with the last box, but the program calls it a tie. Test for a win before a tie."),
        ),
        Logic::TieForWin => ("A win is called a tie", format!("{line}, but the program calls it a tie.")),
        Logic::MissedTie => (
            "A tie is missed",
            "The board is full and nobody has a line, but the game goes on instead of ending in a tie.".into(),
        ),
        Logic::FalseWin => (
            if matches!(step, Step::Over { .. }) {
                "A tie is called a win"
            } else {
                "A win is declared without a line"
            },
            format!(
                "{}, but the program declares a win.",
                board.map(|board| no_line(&board, notation)).unwrap_or_default()
            ),
        ),
        Logic::FalseTie => {
            let free = board.map_or(0, |board| board.free().count_ones() as usize);
            (
                "A tie is declared too early",
                format!(
                    "The program ends the game as a tie with {free} {} still free.",
                    if free == 1 { "box" } else { "boxes" }
                ),
            )
        }
        Logic::WrongWinner => ("The wrong winner is named", format!("{line}, but the program names the wrong winner.")),
        Logic::SkipsAgain
            if finding.source.is_none() && matches!(step, Step::Over { .. }) && !finding.actual.contains(&b'?') =>
        {
            let wanted = said(prompt(coursework.messages.again.0.as_bytes()));
            if finding.extent == Extent::AfterTie {
                let explanation =
                    format!("The program offers another game after a win, but does not ask {wanted} after a tie.");
                return Account { title: "No game can be played after a tie".into(), explanation, board: None };
            }
            ("A second game cannot be played", format!("The program does not ask {wanted} when a game is over."))
        }
        Logic::SkipsAgain => (
            "The program does not wait for an answer",
            format!(
                "The program does not wait for an answer to {again}. It may be reading the newline left after the last move: scanf(\" %c\", ...), with a space, skips that."
            ),
        ),
        Logic::IgnoresYes => (
            "A yes does not start a new game",
            format!("The answer {answer} to {again} must start a new game, but does not."),
        ),
        Logic::IgnoresNo => (
            "A no does not end the program",
            format!("The answer {answer} to {again} must end the program, but does not."),
        ),
        Logic::AsksSizeAgain => {
            ("The size is asked again", "A new game keeps the board size, but the program asks for it again.".into())
        }
        Logic::StaleBoard => (
            "A new game does not start afresh",
            "A new game must start on an empty board, but marks of the last game are still there.".into(),
        ),
        Logic::WrongScore => {
            let Step::Goodbye([one, two]) = step else { unreachable!("the score is given at the end") };
            let numbered =
                finding.actual.split(|&byte| byte == b'\n').filter(|line| line.iter().any(u8::is_ascii_digit));
            let printed = list(numbered.take(3).map(|line| said(line.trim_ascii())));
            let printed = if printed.is_empty() { "none" } else { &printed };
            ("The final score is wrong", format!("The final score is {one} - {two}, but the program prints {printed}."))
        }
        Logic::Unclear if last_line.is_empty() => (
            "The dialogue cannot be followed",
            format!("The tool cannot tell what the program does {when}: it prints nothing there."),
        ),
        Logic::Unclear => (
            "The dialogue cannot be followed",
            format!(
                "The tool cannot tell for sure what the program does {when}. Its output there ends in {}.",
                said(last_line)
            ),
        ),
    };
    let (wider_title, mut extent) = extent(&finding.extent, &on, notation, side);
    let may_depend_on_size = matches!(
        logic,
        Logic::Stops(_)
            | Logic::EndsEarly
            | Logic::RefusesMove
            | Logic::WrongBox(_)
            | Logic::AcceptsMove
            | Logic::MissedTie
            | Logic::FalseTie
    );
    if may_depend_on_size && extent.is_empty() && (1..coursework.sizes().count()).contains(&finding.sides.len()) {
        extent = format!("That was seen {on}.");
    }
    let taken = if let Step::Turn { at, .. } | Step::Over { at, .. } = step { 1 << at } else { 0 };
    let board = match logic {
        Logic::Stops(_) | Logic::EndsEarly | Logic::Unclear | Logic::SkipsAgain => None,
        Logic::RefusesMove | Logic::WrongBox(_) => before.board().map(|board| (board, taken)),
        Logic::AcceptsMove => {
            let tried = finding.answers.iter().nth(finding.at - 1).and_then(|at| 1u64.checked_shl(at.parse().ok()?));
            board.map(|board| (board, tried.unwrap_or_default()))
        }
        Logic::FalseWin => {
            board.map(|board| (board, if board.free() == 0 { 0 } else { board.held(board.turn().other()) }))
        }
        Logic::WrongTurn | Logic::NotShown => board.map(|board| (board, taken)),
        _ => board.map(|board| (board, board.winning_lines().fold(0, |boxes, line| boxes | line.boxes))),
    };
    Account {
        title: wider_title.unwrap_or_else(|| title.into()),
        explanation: format!("{explanation} {extent}").trim_end().into(),
        board: board.filter(|(board, named)| *named != 0 || board.free() != board.size().full()),
    }
}

/// "on 4x4 and 5x5".
fn on(sides: &[u8]) -> String {
    format!("on {}", list(sides.iter().map(|side| format!("{side}x{side}"))))
}

/// The title that an extent gives, if it gives one, and a sentence about it.
fn extent(extent: &Extent, on: &str, notation: Notation, side: u8) -> (Option<String>, String) {
    let sets = |sets: &[(u8, u64)]| {
        let named = sets.iter().take(MOST_LISTED).map(|&(side, boxes)| {
            let names: Vec<_> = boxes_in(boxes).map(|at| notation.name(at, side)).collect();
            format!("{}{} on {side}x{side}", if names.len() == 1 { "only " } else { "" }, names.join("-"))
        });
        list(named.chain((sets.len() > MOST_LISTED).then(|| format!("{} more", sets.len() - MOST_LISTED))))
    };
    let (title, sentence) = match extent {
        Extent::NoEnd => {
            ("No game ever ends".into(), format!("No game ever ends: no win and no tie is ever seen {on}."))
        }
        Extent::NoWin => ("No win is ever seen".into(), format!("No win is ever seen {on}.")),
        Extent::LateWin => (
            "A win is seen one move too late".into(),
            "It ends only after the next move. Is the result tested before the mark is placed, or for the other player?".into(),
        ),
        Extent::EveryLine => (format!("Every line is missed {on}"), format!("Every line of {} is missed.", &on[3..])),
        Extent::Direction(direction) => (
            format!("Every {} is missed", line_name(*direction)),
            format!("Every {} is missed {on}.", line_name(*direction)),
        ),
        Extent::Lines { direction, lines, player } => {
            let whose = player.map(|player| format!(", for player {player} only")).unwrap_or_default();
            let which = match (lines.len(), player) {
                (0, _) => String::new(),
                (1, None) => "No other such line was missed.".into(),
                (1, Some(player)) => format!("No other such line was missed, and this one only for player {player}."),
                (missed, _) => format!("{} are missed{whose}: {}.", count(missed, "line"), sets(lines)),
            };
            (
                direction.map_or("Some lines are missed".into(), |direction| {
                    format!("A {} is missed", line_name(direction))
                }),
                which,
            )
        }
        Extent::LongLines => {
            ("A longer line does not win".into(), "A line that is longer than needed wins too.".into())
        }
        Extent::ShortLines(1) => ("The first move wins".into(), format!("Any first move wins {on}.")),
        Extent::ShortLines(length) => {
            (format!("{length} in a row win, which is too few"), format!("Any {length} in a row win {on}."))
        }
        Extent::BoxesFrom(first) => {
            let first = notation.name(*first, side);
            let hint = if first == "10" { " Does the program read only one digit?" } else { "" };
            (
                format!("Boxes from {first} up cannot be played"),
                format!("Boxes from {first} up cannot be played.{hint}"),
            )
        }
        Extent::AfterEarlierGame => (
            "A new game does not start afresh".into(),
            "This happens only after an earlier game: is everything reset?".into(),
        ),
        Extent::AfterTie => return (None, "That happens only after a tie.".into()),
        Extent::Sets { others, are_all } if !others.is_empty() => {
            return (
                None,
                format!("It also declares a win for a player who has {}{}.", sets(others), if *are_all { "" } else { ", among others" }),
            );
        }
        _ => return (None, String::new()),
    };
    (Some(title), sentence)
}

/// The answer that leads to the defect.
fn answer(finding: &Finding) -> String {
    shorten(&inert(&finding.answer), 20)
}

/// When the finding's step happens, as a phrase.
pub fn moment(step: Step, finding: &Finding) -> String {
    let (answer, again) = (answer(finding), again(finding));
    match step {
        Step::Opening if finding.typed_before > 0 => "before the game starts".into(),
        Step::Opening => "before it reads any answer".into(),
        Step::Start { first: true, .. } if answer.is_empty() => "when the game starts".into(),
        Step::SizeRefused | Step::Start { first: true, .. } => format!("after the size {answer}"),
        Step::Turn { .. } => format!("after the move {answer}"),
        Step::Refused { why: Illegal::Taken, .. } => format!("after the move {answer}, a box that is taken"),
        Step::Refused { .. } => format!("after the move {answer}, which is off the board"),
        Step::Over { outcome: Outcome::Tie, .. } => format!("after the move {answer}, which ties the game"),
        Step::Over { .. } => format!("after the winning move {answer}"),
        Step::Start { .. } | Step::Goodbye(_) => format!("after the answer {answer} to {again}"),
    }
}

fn refused_move(step: Step, answer: &str, notation: Notation) -> String {
    let Step::Refused { board, why, twice } = step else { return String::new() };
    let [first, last] = [0, board.size().boxes() - 1].map(|at| notation.name(at, board.size().side()));
    let fact = match why {
        Illegal::Taken => format!("Box {answer} is taken"),
        _ => format!("Box {answer} is off the board, whose boxes are {first} to {last}"),
    };
    if twice { format!("{fact} (the second bad move running)") } else { fact }
}

fn line_name(direction: Direction) -> &'static str {
    ["row", "column", "diagonal down to the right", "diagonal down to the left"][direction as usize]
}

/// What the player who moved last holds.
fn has(board: &Board, boxes: u64, notation: Notation) -> String {
    let names = boxes_in(boxes).map(|at| notation.name(at, board.size().side()));
    format!("Player {} has {}", board.turn().other().number(), list(names))
}

fn winning_line(board: &Board, notation: Notation) -> String {
    let Some(first) = board.winning_lines().next() else { return String::new() };
    let boxes = board
        .winning_lines()
        .filter(|line| line.direction == first.direction)
        .fold(0, |boxes, line| boxes | line.boxes);
    format!("{} in a {}", has(board, boxes, notation), line_name(first.direction).split(' ').next().unwrap_or_default())
}

/// What the last mover holds that a faulty program takes for a line.
fn no_line(board: &Board, notation: Notation) -> String {
    let (held, length) = (board.held(board.turn().other()), board.rules().win_length());
    let is_line_sized = held.count_ones() == u32::from(length);
    let shapes: Vec<_> =
        near_misses(board.rules()).into_iter().filter(|miss| miss.boxes == held).map(|miss| miss.shape).collect();
    let what = match shapes.first() {
        _ if board.free() == 0 => return "The board is full and nobody has a line".into(),
        Some(Shape::Wrap) => "which run over the board's edge and are no line".into(),
        Some(_) if is_line_sized => "with a gap between them".into(),
        Some(_) => format!("one short of the {length} that win"),
        None if held.count_ones() == 1 => "and no other box".into(),
        None if held.count_ones() < length.into() => format!("fewer than the {length} that win"),
        None => "which are no line".into(),
    };
    format!("{}, {what}", has(board, held, notation))
}
