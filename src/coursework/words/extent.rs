//! How far a break of the rules reaches beyond the one game that is shown, in words.
//!
//! Where a function takes `side`, that is the side of the board in that game.

use crate::base::text::{count, list};
use crate::coursework::diagnose::Notation;
use crate::coursework::judge::{BoxSet, Extent, Finding};
use crate::game::{Direction, boxes_in};

/// The most sets of boxes that a sentence lists.
const MOST_LISTED: usize = 5;

/// The boards on which the finding shows, such as "4x4 and 5x5".
pub fn boards(finding: &Finding) -> String {
    list(finding.reach.sides.iter().map(|side| format!("{side}x{side}")))
}

/// A title that says more than the defect's: "Every row is missed" in place of "A win is missed".
pub fn title(finding: &Finding, side: u8) -> Option<String> {
    let title = match &finding.reach.extent {
        Extent::NoEnd => "No game ever ends".into(),
        Extent::NoWin => "No win is ever seen".into(),
        Extent::LateWin => "A win is seen one move too late".into(),
        Extent::EveryLine => format!("Every line is missed on {}", boards(finding)),
        Extent::Direction(direction) => format!("Every {} is missed", line_name(*direction)),
        Extent::Lines { direction: Some(direction), .. } => format!("A {} is missed", line_name(*direction)),
        Extent::Lines { direction: None, .. } => "Some lines are missed".into(),
        Extent::LongLines => "A longer line does not win".into(),
        Extent::ShortLines(1) => "The first move wins".into(),
        Extent::ShortLines(length) => format!("{length} in a row win, which is too few"),
        Extent::BoxesFrom(first) => {
            format!("Boxes from {} up cannot be played", finding.example.notation.name(*first, side))
        }
        Extent::AfterEarlierGame => "A new game does not start afresh".into(),
        _ => return None,
    };
    Some(title)
}

/// What to say after the example.
pub fn sentence(finding: &Finding, side: u8) -> Option<String> {
    let (boards, notation) = (boards(finding), finding.example.notation);
    let sentence = match &finding.reach.extent {
        Extent::NoEnd => format!("No game ever ends: no win and no tie is ever seen on {boards}."),
        Extent::NoWin => format!("No win is ever seen on {boards}."),
        Extent::LateWin => "It ends only after the next move. \
                            Is the result tested before the mark is placed, or for the other player?"
            .into(),
        Extent::EveryLine => format!("Every line of {boards} is missed."),
        Extent::Direction(direction) => format!("Every {} is missed on {boards}.", line_name(*direction)),
        Extent::Lines { lines, player, .. } if !lines.is_empty() => missed_lines(lines, *player, notation),
        Extent::LongLines => "A line that is longer than needed wins too.".into(),
        Extent::ShortLines(1) => format!("Any first move wins on {boards}."),
        Extent::ShortLines(length) => format!("Any {length} in a row win on {boards}."),
        Extent::BoxesFrom(first) => {
            let first = notation.name(*first, side);
            let hint = if first == "10" { " Does the program read only one digit?" } else { "" };
            format!("Boxes from {first} up cannot be played.{hint}")
        }
        Extent::AfterEarlierGame => "This happens only after an earlier game: is everything reset?".into(),
        Extent::AfterTie => "That happens only after a tie.".into(),
        Extent::Sets { others, are_all } if !others.is_empty() => {
            let more = if *are_all { "" } else { ", among others" };
            format!("It also declares a win for a player who has {}{more}.", sets_of_boxes(others, notation))
        }
        _ => return None,
    };
    Some(sentence)
}

fn missed_lines(lines: &[BoxSet], only_player: Option<u8>, notation: Notation) -> String {
    match (lines.len(), only_player) {
        (1, None) => "No other such line was missed.".into(),
        (1, Some(player)) => format!("No other such line was missed, and this one only for player {player}."),
        (missed, _) => {
            let whose = only_player.map(|player| format!(", for player {player} only")).unwrap_or_default();
            format!("{} are missed{whose}: {}.", count(missed, "line"), sets_of_boxes(lines, notation))
        }
    }
}

/// For example, "0-1-2 on 3x3 and only 5 on 4x4".
fn sets_of_boxes(sets: &[BoxSet], notation: Notation) -> String {
    let mut listed = Vec::new();
    for &BoxSet { side, boxes } in sets.iter().take(MOST_LISTED) {
        let names: Vec<_> = boxes_in(boxes).map(|at| notation.name(at, side)).collect();
        let only = if names.len() == 1 { "only " } else { "" };
        listed.push(format!("{only}{} on {side}x{side}", names.join("-")));
    }
    if sets.len() > MOST_LISTED {
        listed.push(format!("{} more", sets.len() - MOST_LISTED));
    }
    list(listed)
}

fn line_name(direction: Direction) -> &'static str {
    match direction {
        Direction::Row => "row",
        Direction::Column => "column",
        Direction::Diagonal => "diagonal down to the right",
        Direction::AntiDiagonal => "diagonal down to the left",
    }
}
