//! What the judge finds, in words.

use super::moment::{moment_of, said, wanted_again_question};
use super::{format, logic, unfinished};
use crate::base::text::{count, inert, inert_lines};
use crate::coursework::diagnose::{Defect, Deviation, Logic, Part};
use crate::coursework::judge::{Extent, Finding, Note, Obstacle, Review};
use crate::game::standard::{Alignment, Behaviour, Coursework};
use crate::marking::description::{Cost, Description, Kind, Words};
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
        case: finding.example.case.clone(),
        cases: finding.tasks().len(),
        cost: Cost { is_free: !finding.costs_marks, ..Cost::default() },
        is_unfinished: finding.evidence.unprinted.is_some(),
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
            "It does not have the coursework's messages and board, so ttt did not play it. Start with the first text.",
        ),
        Defect::Format(part) => {
            description.printed = Some(inert_lines(&finding.evidence.actual).replace('\n', "\\n"));
            description.lines = format::lines(part, finding);
            format::words(part, finding, coursework)
        }
    };
    description.title = words.title;
    description.explanation = words.explanation;
    description.add_warnings(&finding.place.warnings);
    description.should_print = unfinished::statements(finding, coursework);
    if !description.should_print.is_empty() {
        description.explanation += " Print this, and then read an answer:";
    }
    description
}

fn kind(finding: &Finding) -> Kind {
    match finding.defect {
        Defect::Logic(Logic::Stops(ending)) => Kind::from(ending),
        _ => Kind::Mismatch,
    }
}

fn unset_variable(finding: &Finding) -> Words {
    let name = match &finding.reach.extent {
        Extent::Variable(name) => Some(inert(name)),
        _ => None,
    };
    Words::of_unset_variable(name.as_deref(), "the game")
}

fn procedure(deviation: Deviation, finding: &Finding, coursework: &Coursework) -> Words {
    let question = said(&finding.evidence.actual);
    let take_it_out = format!("Your program asks {question} before the game. Take that out.");
    match deviation {
        Deviation::Menu => Words::new("There is an extra menu", take_it_out),
        Deviation::Question => Words::new("There is an extra question", take_it_out),
        Deviation::Names => Words::new(
            "The players are asked for their names",
            format!("Your program asks {question}. Take that out, and call the players 1 and 2."),
        ),
        Deviation::RowsAndColumns => {
            let both =
                if finding.example.notation.is_column_first { "a column and a row" } else { "a row and a column" };
            Words::new("A move should be one box number", format!("Your program takes {both} for each move."))
        }
        Deviation::BoxesFromOne => Words::new("The boxes start at 1", "The first box should be number 0."),
        Deviation::AgainAnswers => {
            let asked = if finding.evidence.actual.is_empty() { "its question after a game" } else { &question };
            let wanted = wanted_again_question(coursework);
            Words::new(
                "The answers for a new game are wrong",
                format!(
                    "Your program has its own answers to {asked}. \
                     Y or y to {wanted} should start a new game, and any other answer should end the program."
                ),
            )
        }
        Deviation::Pause => Words::new(
            "There is an extra pause",
            format!("Your program waits for a key {}. Take that out.", moment_of(finding, coursework)),
        ),
        Deviation::WaitsFurther => Words::new(
            "Your program waits for a second answer",
            "A space or \\n at the end of the text in scanf does this. Take it out.",
        ),
    }
}

/// The note as a clause, without a full stop.
pub fn note(note: &Note) -> String {
    let allowed = "That is allowed, and costs nothing";
    match note {
        Note::WinLength { side, length } => {
            format!("your program needs {length} in a row on {side}x{side}. {allowed}")
        }
        Note::WideLabels(alignment) => {
            let side = if *alignment == Alignment::Left { "left" } else { "right" };
            format!("your numbers from 10 up stand to the {side} in their boxes. {allowed}")
        }
        Note::OutOfRange(line) => format!(
            "{}:{}: an index is outside its array. This works here, but may fail in Code::Blocks",
            line.file, line.line
        ),
        Note::PrintsErrors { is_compared: true } => {
            "your program prints on stderr. A player sees that text too, so it was checked with the rest. Use printf"
                .into()
        }
        Note::PrintsErrors { is_compared: false } => {
            "your program prints on stderr. A player would see that text too, but it was not checked".into()
        }
        Note::LeftChildren(cases) => {
            format!("your program left child processes behind in {}; they were ended", count(*cases, "case"))
        }
    }
}

/// Why the play cannot be marked, in words that follow "No mark: ".
pub fn review(review: &Review) -> String {
    match review.obstacle {
        Obstacle::AnotherGame => "the program plays another game, not the one in the coursework.",
        Obstacle::NoGame => "ttt cannot follow the program. It tried many kinds of answer, but no game started.",
        Obstacle::UnknownQuestion => "ttt cannot follow the program. It does not understand one of the questions.",
        Obstacle::UnclearReplies => "ttt cannot follow the program. It does not understand some of the messages.",
        Obstacle::UnreadableBoard => "ttt cannot follow the board, so it cannot be sure that the game is right.",
        Obstacle::AlikeResults => "ttt cannot follow the results. A win and a tie have the same words.",
        Obstacle::TooSlow => "the program is too slow to test. Does it count to a large number to make a pause?",
        Obstacle::TooManyHangs => "the program gets stuck so often that ttt stopped the test.",
    }
    .into()
}

pub fn behaviour(behaviour: Behaviour) -> &'static str {
    match behaviour {
        Behaviour::Turns => "takes good moves in turn",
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
        Behaviour::RefusesOffBoard => "refuses a box that is not on the board",
        Behaviour::RefusesTwice => "refuses a second bad move",
        Behaviour::SizePrompt => "asks until the size is good",
        Behaviour::PlayAgain => "plays again, or ends",
        Behaviour::NewGame => "starts each game on an empty board",
        Behaviour::Score => "gives the score",
    }
}
