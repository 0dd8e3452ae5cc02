//! What the judge finds, in words.

use super::moment::{moment_of, said, wanted_again_question};
use super::{format, logic};
use crate::base::text::{count, inert, inert_lines};
use crate::coursework::diagnose::{Defect, Deviation, Logic, Part, Unprinted};
use crate::coursework::judge::{Extent, Finding, Note, Obstacle, Review};
use crate::game::standard::{Alignment, Behaviour, Coursework};
use crate::marking::description::{Cost, Description, Kind, Words};
use crate::program::process::Ending;
use crate::transcript::Trigger;

pub fn describe(finding: &Finding, coursework: &Coursework) -> Description {
    let answers: Vec<_> = finding.example.typed.iter().map(inert).collect();
    let trigger = finding.example.typed_before.checked_sub(1).map(|index| Trigger {
        number: index + 1,
        text: answers[index].clone(),
        script_line: None,
    });
    let mut description = Description {
        kind: kind(finding),
        is_of_colours: finding.defect == Defect::Format(Part::Colours),
        case: finding.example.case.clone(),
        cases: finding.tasks().len(),
        cost: Cost { is_free: !finding.costs_marks, ..Cost::default() },
        answers,
        game: finding.evidence.game.clone(),
        trigger,
        places: finding.place.source.iter().cloned().collect(),
        function: finding.place.function.clone(),
        difference: finding.evidence.difference.clone(),
        log: finding.place.log.clone(),
        ..Description::default()
    };
    let words = match finding.defect {
        Defect::Logic(defect) => {
            let account = logic::account(defect, finding, coursework);
            if let Some(position) = account.position {
                description.board = position.picture(finding.example.notation, coursework);
            }
            account.words
        }
        Defect::Procedure(deviation) => procedure(deviation, finding, coursework),
        Defect::UnsetVariable => unset_variable(finding),
        Defect::Format(Part::Dialogue) => Words::new(
            "This is another game",
            "The tool saw few or none of the coursework's messages, and did not see its board. So it did not test how \
             the program plays.",
        ),
        Defect::Format(part) => {
            description.printed = Some(inert_lines(&finding.evidence.actual).replace('\n', "\\n"));
            description.lines = format::lines(part, finding);
            format::words(part, finding, coursework)
        }
    };
    description.title = words.title;
    description.explanation = words.explanation;
    add_what_comes_next(&mut description, finding);
    description
}

fn kind(finding: &Finding) -> Kind {
    match finding.defect {
        Defect::Logic(Logic::Stops(Ending::Crashes(_) | Ending::OutOfMemory)) => Kind::Crash,
        Defect::Logic(Logic::Stops(Ending::Spins | Ending::Sleeps)) => Kind::Timeout,
        Defect::Logic(Logic::Stops(Ending::Floods)) => Kind::Flood,
        Defect::Logic(Logic::Stops(Ending::WantsInput)) => Kind::WantsInput,
        _ => Kind::Mismatch,
    }
}

/// Tells the student of a program that is not written to its end what to write next.
fn add_what_comes_next(description: &mut Description, finding: &Finding) {
    let Some(Unprinted { text, .. }) = &finding.evidence.unprinted else { return };
    if !text.is_empty() {
        description.explanation += if finding.defect == Defect::Format(Part::Dialogue) {
            " The program should print this first, and then read an answer:"
        } else {
            " It should print this next, and then read an answer:"
        };
        description.should_print = format::as_statements(text);
    } else if finding.defect == Defect::Logic(Logic::EndsEarly) {
        description.explanation += " It should read an answer there, with scanf.";
    }
}

fn unset_variable(finding: &Finding) -> Words {
    let variable = match &finding.reach.extent {
        Extent::Variable(name) => format!("`{}`", inert(name)),
        _ => "A variable".into(),
    };
    Words::new(
        "A variable has no value",
        format!(
            "{variable} is used before it is given a value, so the game changes with whatever garbage it holds. \
             It may work on your computer and fail on the teacher's. Give it a value where it is declared."
        ),
    )
}

fn procedure(deviation: Deviation, finding: &Finding, coursework: &Coursework) -> Words {
    let question = said(&finding.evidence.actual);
    let mut words = match deviation {
        Deviation::Menu => Words::new(
            "There is an extra menu",
            format!("The program asks {question} before the game. The coursework has no menu, so take it out."),
        ),
        Deviation::Names => Words::new(
            "The players are asked for their names",
            format!("The program asks {question}. The coursework asks for no names, and knows the players by number."),
        ),
        Deviation::Question => Words::new(
            "There is an extra question",
            format!("The program asks {question} before the game, which the coursework does not."),
        ),
        Deviation::RowsAndColumns => {
            let both =
                if finding.example.notation.is_column_first { "a column and a row" } else { "a row and a column" };
            Words::new(
                "A move is a row and a column",
                format!("The program takes {both} for each move, but the coursework takes one box number."),
            )
        }
        Deviation::BoxesFromOne => Words::new(
            "Boxes are numbered from 1",
            "The program numbers its boxes from 1, but the coursework numbers them from 0.",
        ),
        Deviation::AgainAnswers => {
            let asked = if finding.evidence.actual.is_empty() { "its question after a game" } else { &question };
            let wanted = wanted_again_question(coursework);
            Words::new(
                "Playing again takes other answers",
                format!(
                    "The program has its own answers to {asked}. \
                     In the coursework Y or y to {wanted} plays again, and anything else ends."
                ),
            )
        }
        Deviation::Pause => {
            let when = moment_of(finding, coursework);
            Words::new(
                "The program pauses",
                format!("The program waits for a key {when}. The coursework has no pause there, so take it out."),
            )
        }
        Deviation::WaitsFurther => Words::new(
            "The program waits for a further answer",
            "The program has its answer, but waits until another one is typed. \
             A space or \\n at the end of a scanf format does that, so take it out.",
        ),
    };
    if !matches!(deviation, Deviation::Pause) {
        words.explanation += " The game behind it was tested in the program's own way.";
    }
    words
}

/// The note as a clause, without a full stop.
pub fn note(note: &Note) -> String {
    let open = "The coursework leaves that open, so it costs nothing";
    match note {
        Note::WinLength { side, length } => {
            format!("the program needs {length} in a row on {side}x{side}, and was held to that. {open}")
        }
        Note::WideLabels(alignment) => {
            let side = if *alignment == Alignment::Left { "left" } else { "right" };
            format!("the program's two-digit numbers are aligned to the {side}, and it was held to that. {open}")
        }
        Note::OutOfRange(line) => format!(
            "{}:{}: an array index is out of range. That does no harm here, but may in Code::Blocks",
            line.file, line.line
        ),
        Note::PrintsErrors { is_compared: true } => {
            "the program prints on stderr. A console shows that text with the rest, so it was checked with the rest. \
             Use printf for the game's text"
                .into()
        }
        Note::PrintsErrors { is_compared: false } => {
            "the program prints on stderr. A console would show that text too, but it was not checked".into()
        }
        Note::LeftChildren(cases) => {
            format!("the program left child processes behind in {}; they were ended", count(*cases, "case"))
        }
    }
}

/// Why the play cannot be marked, in words that follow "No mark: ".
pub fn review(review: &Review) -> String {
    match review.obstacle {
        Obstacle::AnotherGame => "the program plays another game, not the one in the coursework.",
        Obstacle::NoGame => {
            "the tool cannot follow the program's dialogue. It tried a menu, names, boxes from 1, and rows and columns, and no game got going."
        }
        Obstacle::UnknownQuestion => "the tool cannot follow the program's dialogue: it is not sure what one of its questions asks.",
        Obstacle::UnclearReplies => "the tool cannot follow the program's dialogue: it could not tell for sure what some replies mean.",
        Obstacle::UnreadableBoard => "the program seems to break a rule, but the tool cannot follow its board to confirm that.",
        Obstacle::AlikeResults => "the tool cannot follow the results: the program announces wins and ties in the same words.",
        Obstacle::TooSlow => "the program is too slow to test within its time. Does it count to a large number to make a pause?",
        Obstacle::TooManyHangs => "the program hangs in so many ways that the tool gave up.",
    }
    .into()
}

pub fn behaviour(behaviour: Behaviour) -> &'static str {
    match behaviour {
        Behaviour::Turns => "takes legal moves in turn",
        Behaviour::ShowsMoves => "shows every move in its box",
        Behaviour::Row => "wins in a row",
        Behaviour::Column => "wins in a column",
        Behaviour::Diagonal => "wins in a diagonal ╲",
        Behaviour::AntiDiagonal => "wins in a diagonal ╱",
        Behaviour::LongLine => "wins with a longer line",
        Behaviour::LastBox => "a win on the last box",
        Behaviour::NoFalseWin => "no win without a line",
        Behaviour::Winner => "names the winner",
        Behaviour::Tie => "ties",
        Behaviour::RefusesTaken => "refuses a taken box",
        Behaviour::RefusesOffBoard => "refuses a box off the board",
        Behaviour::RefusesTwice => "refuses twice running",
        Behaviour::SizePrompt => "asks until the size is valid",
        Behaviour::PlayAgain => "plays again, or ends",
        Behaviour::NewGame => "starts each game afresh",
        Behaviour::Score => "gives the score",
    }
}
