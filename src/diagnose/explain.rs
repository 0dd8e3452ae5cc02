//! Puts each fault and slip into a sentence that a first-year student can act on.

use super::{Behaviour, Cause, Fault, Part, Slip};
use crate::compare::common_prefix;
use crate::game::{Board, Direction, Illegal, Outcome, Player, boxes_in};
use crate::process::Ending;
use crate::suite::Step;
use crate::text::{count, list, quoted, shorten, visible};

impl Fault {
    /// `answer` is the last one that the program read, and `reply` what it printed then.
    pub fn explain(&self, answer: &str, reply: &[u8]) -> String {
        let sentence = self.sentence(&shorten(answer, 20), reply);
        if self.is_stale {
            format!("{sentence} This happens only after an earlier game: is everything reset?")
        } else {
            sentence
        }
    }

    fn sentence(&self, answer: &str, reply: &[u8]) -> String {
        let board = self.step.board();
        let [next, mover] = board.map_or([1, 2], |board| [board.turn().number(), board.turn().other().number()]);
        let line = board.map(|board| winning_line(&board)).unwrap_or_default();
        let (when, refused) = (moment(self.step, answer), refused_move(self.step, answer));
        match self.cause {
            Cause::Stops(Ending::Crashes(cause)) => format!("The program crashes {when}, with {cause}."),
            Cause::Stops(Ending::OutOfMemory) => format!("The program uses up all the memory that it may have {when}."),
            Cause::Stops(Ending::Spins) => format!("The program runs on without end {when}: look for a loop that never stops."),
            Cause::Stops(Ending::Sleeps) => format!("The program sleeps or waits without end {when}."),
            Cause::Stops(Ending::Floods) => format!("The program prints without end {when}."),
            Cause::Stops(_) => format!("The program waits for more input {when}, when no answer is left."),
            Cause::EndsEarly => format!("The program stops {when}, and does not read the answers that follow."),
            Cause::RefusesSize => format!("Size {answer} is valid, but the program does not accept it."),
            Cause::AcceptsSize => format!("Size {answer} is not from 3 to 6, but the program starts a game instead of asking again."),
            Cause::NumbersFromOne => "The program numbers its boxes from 1, but the coursework numbers them from 0.".into(),
            Cause::WrongStarter => "Player 1 starts every game, but the program asks player 2 first.".into(),
            Cause::WrongTurn => format!("After player {mover} takes box {answer} it is player {next}'s turn, but the program asks player {mover} again."),
            Cause::RefusesMove => format!("Box {answer} is free, but the program refuses it."),
            Cause::AcceptsMove => format!("{refused}, but the program accepts the move."),
            Cause::PassesTurn => format!("After a refused move player {next} must move again, but the turn passes to player {mover}."),
            Cause::MissedWin => format!("{line}, but the game goes on."),
            Cause::TieForWin if self.behaviour == Behaviour::LastBox => format!("{line} with the last box, but the program calls it a tie. Test for a win before a tie."),
            Cause::TieForWin => format!("{line}, but the program calls it a tie."),
            Cause::MissedTie => "The board is full and nobody has a line, but the game goes on instead of ending in a tie.".into(),
            Cause::FalseWin => format!("{}, but the program declares a win.", board.map(|board| no_line(&board)).unwrap_or_default()),
            Cause::FalseTie => {
                let free = board.map_or(0, |board| board.free().count_ones() as usize);
                format!("The program ends the game as a tie with {free} {} still free.", if free == 1 { "box" } else { "boxes" })
            }
            Cause::WrongWinner => format!("{line}, but the program names the wrong winner."),
            Cause::SkipsAgain if matches!(self.step, Step::Over { .. }) && !reply.contains(&b'?') => "The program does not ask \"Play again?\" when a game is over.".into(),
            Cause::SkipsAgain => "The program does not wait for an answer to \"Play again?\". It may be reading the newline left after the last move: \
                 scanf(\" %c\", ...), with a space, skips that."
                .into(),
            Cause::IgnoresYes => format!("The answer {answer} to \"Play again?\" must start a new game, but does not."),
            Cause::IgnoresNo => format!("The answer {answer} to \"Play again?\" must end the program, but does not."),
            Cause::AsksSizeAgain => "A new game keeps the board size, but the program asks for it again.".into(),
            Cause::StaleBoard => "A new game must start on an empty board, but marks of the last game are still there.".into(),
            Cause::WrongScore => {
                let Step::Goodbye([one, two]) = self.step else { return String::new() };
                format!("The final score is {one} - {two}, but the program prints {}.", quoted(reply.trim_ascii().split(|&byte| byte == b'\n').next().unwrap_or_default()))
            }
            Cause::Unclear => match reply.trim_ascii().rsplit(|&byte| byte == b'\n').next().filter(|line| !line.is_empty()) {
                Some(line) => format!("The program leaves the coursework's dialogue {when}: its output there ends in {}.", quoted(line)),
                None => format!("The program leaves the coursework's dialogue {when}: it prints nothing before it reads again."),
            },
        }
    }
}

/// When a step happens, as a phrase.
fn moment(step: Step, answer: &str) -> String {
    match step {
        Step::Opening => "before it reads any answer".into(),
        Step::SizeRefused | Step::Start { first: true, .. } => format!("after the size {answer}"),
        Step::Turn { .. } => format!("after the move {answer}"),
        Step::Refused { why: Illegal::Taken, .. } => format!("after the move {answer}, a box that is taken"),
        Step::Refused { .. } => format!("after the move {answer}, which is off the board"),
        Step::Over { outcome: Outcome::Tie, .. } => format!("after the move {answer}, which ties the game"),
        Step::Over { .. } => format!("after the winning move {answer}"),
        Step::Start { .. } | Step::Goodbye(_) => format!("after the answer {answer} to \"Play again?\""),
    }
}

fn refused_move(step: Step, answer: &str) -> String {
    let Step::Refused { board, why, twice } = step else { return String::new() };
    let fact = match why {
        Illegal::Taken => format!("Box {answer} is taken"),
        _ => format!("Box {answer} is off the board, whose boxes are 0 to {}", board.size().boxes() - 1),
    };
    if twice { format!("{fact} (the second bad move running)") } else { fact }
}

fn direction_name(direction: Direction) -> &'static str {
    match direction {
        Direction::Row => "row",
        Direction::Column => "column",
        Direction::Diagonal | Direction::AntiDiagonal => "diagonal",
    }
}

fn has(player: Player, boxes: u64) -> String {
    format!("Player {} has {}", player.number(), list(boxes_in(boxes)))
}

fn winning_line(board: &Board) -> String {
    let Some(first) = board.winning_lines().next() else { return String::new() };
    let boxes = board
        .winning_lines()
        .filter(|line| line.direction == first.direction)
        .fold(0, |boxes, line| boxes | line.boxes);
    format!("{} in a {}", has(board.turn().other(), boxes), direction_name(first.direction))
}

/// What the last mover holds that a faulty program might take for a line.
fn no_line(board: &Board) -> String {
    let (size, mover) = (board.size(), board.turn().other());
    if board.free() == 0 {
        return "The board is full and nobody has a line".into();
    }
    let misses = crate::suite::near_misses(size).into_iter().filter(|miss| miss.boxes & !board.held(mover) == 0);
    match misses.max_by_key(|miss| (miss.boxes.count_ones(), miss.kind != "wrap")) {
        Some(miss) if miss.kind == "wrap" => {
            format!("{}, which run over the board's edge and are no line", has(mover, miss.boxes))
        }
        Some(miss) if miss.boxes.count_ones() == u32::from(size.run()) => {
            format!("{}, with a gap between them", has(mover, miss.boxes))
        }
        Some(miss) if board.held(mover) == miss.boxes => {
            format!("{}, one short of the {} that win", has(mover, miss.boxes), size.run())
        }
        _ => format!("Nobody has {} in a line", size.run()),
    }
}

impl Part {
    /// What a message is called.
    pub fn name(self) -> &'static str {
        match self {
            Part::Welcome => "welcome message",
            Part::SizePrompt => "size prompt",
            Part::MovePrompt => "move prompt",
            Part::Refusal => "message for an invalid move",
            Part::Win => "message for a win",
            Part::Tie => "message for a tie",
            Part::Again => "\"Play again?\" prompt",
            Part::Score => "final score's message",
            Part::Thanks => "closing message",
            _ => "display",
        }
    }
}

impl Slip {
    pub fn explain(&self) -> String {
        let (expected, actual) = (&self.expected[..], &self.actual[..]);
        let name = match self.part {
            Part::LineEndings => return "Lines end in CR LF. Print \"\\n\" alone.".into(),
            Part::Colours => {
                return "The output holds escape sequences, such as colours, which the reference does not print."
                    .into();
            }
            Part::Lead => return format!("The program prints {} before it clears the screen.", quoted(actual)),
            Part::Clear if actual.is_empty() => {
                return "The screen is not cleared before the board is drawn. Call system(\"cls\") first.".into();
            }
            Part::Clear if expected.is_empty() => {
                return "The screen is cleared where the reference does not clear it.".into();
            }
            Part::Clear => {
                return format!(
                    "The screen is cleared {} before the board is drawn, not once.",
                    count(actual.len(), "time")
                );
            }
            Part::Gap => {
                let blank_lines = |text: &[u8]| count(memchr::memchr_iter(b'\n', text).count(), "blank line");
                return format!(
                    "The board has {} under it, where it should have {}.",
                    blank_lines(actual),
                    blank_lines(expected)
                );
            }
            Part::Grid if actual.is_empty() => {
                return "The screen is not drawn here. It is drawn when a game starts, and after every move.".into();
            }
            Part::Heading => return line_by_line("the heading above the board", expected, actual),
            Part::Grid => return line_by_line("the board", expected, actual),
            Part::Other => return line_by_line("the output", expected, actual),
            message => message.name(),
        };
        format!("The {name} {}.", how_it_differs(expected, actual))
    }
}

fn line_by_line(name: &str, expected: &[u8], actual: &[u8]) -> String {
    let at = common_prefix(expected, actual);
    let number = memchr::memchr_iter(b'\n', &expected[..at]).count();
    let [wanted, seen] = [expected, actual].map(|text| text.split_inclusive(|&byte| byte == b'\n').nth(number));
    let dotted = |line: &[u8]| format!("\"{}\"", shorten(&visible(line.strip_suffix(b"\n").unwrap_or(line)), 70));
    let how = match (wanted, seen) {
        (Some(wanted), Some(seen)) if dotted(wanted) == dotted(seen) => how_it_differs(wanted, seen),
        (Some(wanted), Some(seen)) => format!("is {} where it should be {}", dotted(seen), dotted(wanted)),
        (Some(b"\n"), None) => "should be a blank line, but is missing".into(),
        (Some(wanted), None) => format!("should be {}, but is missing", dotted(wanted)),
        (None, Some(b"\n")) => "is a blank line too many".into(),
        (None, seen) => format!("is one too many: {}", dotted(seen.unwrap_or_default())),
    };
    let legend = if how.contains('·') { " (· is a space)" } else { "" };
    format!("Line {} of {name} {how}{legend}.", number + 1)
}

fn how_it_differs(expected: &[u8], actual: &[u8]) -> String {
    let as_in_c = |text: &[u8]| quoted(text).replace('␊', "\\n");
    let should = format!("it should be {}", as_in_c(expected));
    let how = match (
        expected.strip_prefix(actual),
        actual.strip_prefix(expected),
        expected.strip_suffix(actual),
        actual.strip_suffix(expected),
    ) {
        _ if actual.trim_ascii().is_empty() => "is missing",
        (Some(b" "), ..) => "lacks its last space",
        (Some(b"\n"), ..) => "lacks the newline at its end",
        (_, Some(b" "), ..) => "has a space too many at its end",
        (_, Some(b"\n"), ..) => "has a newline too many at its end",
        (_, _, Some(b"\n"), _) => "lacks the newline before it",
        (.., Some(b"\n")) => "has a newline too many before it",
        (.., Some(b"\x0c")) => "has a clear of the screen before it, which the reference has not",
        _ if expected.eq_ignore_ascii_case(actual) => {
            return format!("is {}, with a letter in the wrong case: {should}", as_in_c(actual));
        }
        _ => return format!("is {} where {should}", as_in_c(actual)),
    };
    format!("{how}: {should}")
}
