//! How far a break of the rules reaches beyond the one game that is shown, in words.
//!
//! Where a function takes `side`, that is the side of the board in that game.

use crate::base::text::list;
use crate::coursework::diagnose::Notation;
use crate::coursework::judge::{BoxSet, Extent, Finding};
use crate::game::{Direction, boxes_in};

/// The most sets of boxes that a sentence lists.
const MOST_LISTED: usize = 5;

/// The boards on which the finding shows, such as "4x4 and 5x5".
pub fn boards(finding: &Finding) -> String {
    list(finding.reach.sides.iter().map(|side| format!("{side}x{side}")))
}

/// A title that says more than the defect's, such as the direction of the wins that are missed.
pub fn title(finding: &Finding, side: u8) -> Option<String> {
    let title = match &finding.reach.extent {
        Extent::NoEnd => "No game ever ends".into(),
        Extent::NoWin => "Your program never sees a win".into(),
        Extent::LateWin => "Your program sees a win one move too late".into(),
        Extent::EveryLine => format!("Your program sees no win on {}", boards(finding)),
        Extent::Direction(direction) => format!("Your program does not see a win {}", along(*direction)),
        Extent::Lines { direction: Some(direction), .. } => {
            format!("Your program does not see every win {}", along(*direction))
        }
        Extent::Lines { direction: None, .. } => "Your program does not see every win".into(),
        Extent::LongLines => "A longer line does not win".into(),
        Extent::ShortLines(1) => "The first move wins".into(),
        Extent::ShortLines(length) => format!("A line of only {length} wins"),
        Extent::BoxesFrom(first) => {
            format!("Boxes from {} up cannot be played", finding.example.notation.name(*first, side))
        }
        Extent::AfterEarlierGame => "Something is left over from the last game".into(),
        _ => return None,
    };
    Some(title)
}

/// What to say after the example, which the title has not said.
pub fn sentence(finding: &Finding, side: u8) -> Option<String> {
    let notation = finding.example.notation;
    let sentence = match &finding.reach.extent {
        Extent::NoEnd => "Test for a win and for a tie after each move.".into(),
        Extent::LateWin => "Do you test before the move is on the board, or for the other player?".into(),
        Extent::Lines { lines, player, .. } if !lines.is_empty() => missed_lines(lines, *player, notation),
        Extent::BoxesFrom(first) if notation.name(*first, side) == "10" => "Do you read only one digit?".into(),
        Extent::AfterEarlierGame => "The first game is right. Set every variable back when a new game starts.".into(),
        Extent::AfterTie => "This happens only after a tie.".into(),
        Extent::Sets { others, are_all } if !others.is_empty() => {
            let more = if *are_all { "" } else { " There are more." };
            format!("These boxes also win by mistake: {}.{more}", sets_of_boxes(others, notation))
        }
        _ => return None,
    };
    Some(sentence)
}

fn missed_lines(lines: &[BoxSet], only_player: Option<u8>, notation: Notation) -> String {
    let whose = only_player.map(|player| format!(", and only for player {player}")).unwrap_or_default();
    match lines.len() {
        1 => format!("It misses only this line{whose}."),
        missed => format!("It misses {missed} lines{whose}: {}.", sets_of_boxes(lines, notation)),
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

/// The words that follow "a win".
fn along(direction: Direction) -> &'static str {
    match direction {
        Direction::Row => "in a row",
        Direction::Column => "in a column",
        Direction::Diagonal => "like this: \\",
        Direction::AntiDiagonal => "like this: /",
    }
}
