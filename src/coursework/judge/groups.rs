//! Groups the defects of all cases by their root, and works out how far each reaches.

use std::collections::{BTreeMap, BTreeSet};

use super::Extent;
use super::missed::{MissedWins, missed_lines};
use super::occurrence::Occurrence;
use super::successes::{Successes, has_line_of};
use crate::coursework::diagnose::{Defect, Logic, plainer};
use crate::coursework::suite::Step;
use crate::game::Size;
use crate::game::dialogue::number;
use crate::game::standard::Behaviour;
use crate::program::process::Ending;

/// The occurrences that have one cause.
pub struct Group {
    pub defect: Defect,
    pub extent: Extent,
    pub occurrences: Vec<Occurrence>,
}

/// Lays each special failure to the plain one that explains it, so that one cause counts once. A program that sees no
/// row, for example, also misses a row that fills the last box.
pub fn blame_plainest_cause(occurrences: &mut [Occurrence]) {
    let broken: BTreeSet<_> = occurrences.iter().map(|found| (found.size(), found.behaviour)).collect();
    for found in occurrences {
        let (Defect::Logic(logic), Some(behaviour)) = (found.defect, found.behaviour) else { continue };
        let is_broken = |&cause: &Behaviour| broken.contains(&(found.size(), Some(cause)));
        if let Some(cause) = plainer(logic, behaviour, found.step).into_iter().find(is_broken) {
            found.behaviour = Some(cause);
        }
    }
}

/// The gravest group comes first. `never_marks` says that no board ever changes.
pub fn groups(occurrences: Vec<Occurrence>, successes: &Successes, never_marks: bool) -> Vec<Group> {
    let overview = Overview {
        seen: occurrences.iter().filter(|found| !found.needs_earlier_game).map(|found| found.defect).collect(),
        missed_wins: MissedWins::new(&occurrences, successes),
        first_unplayable: first_unplayable(&occurrences, successes),
        short_lines: Size::ALL.map(|size| short_line(&occurrences, size, successes)),
        never_marks,
    };
    let mut by_cause = BTreeMap::<_, Vec<_>>::new();
    for found in occurrences {
        let cause = match found.defect {
            Defect::Logic(logic) => {
                let root = overview.root(logic, &found);
                (Defect::Logic(root), overview.extent(root, &found))
            }
            defect => (defect, Extent::Example),
        };
        by_cause.entry(cause).or_default().push(found);
    }

    let mut groups = Vec::new();
    for ((defect, mut extent), occurrences) in by_cause {
        // These extents can be told only from the whole group.
        if follows_only_ties(defect, &occurrences, successes) {
            extent = Extent::AfterTie;
        } else if let Extent::Lines { direction, .. } = extent {
            extent = missed_lines(direction, &occurrences, successes);
        }
        groups.push(Group { defect, extent, occurrences });
    }
    groups
}

/// What all the cases show together.
struct Overview {
    /// The defects that show without an earlier game.
    seen: BTreeSet<Defect>,
    missed_wins: MissedWins,
    /// The box from which on none can be played.
    first_unplayable: Option<u8>,
    /// For each size, the length of a line that wins though it is too short.
    short_lines: [Option<u8>; 4],
    never_marks: bool,
}

impl Overview {
    fn has_seen(&self, logic: Logic) -> bool {
        self.seen.contains(&Defect::Logic(logic))
    }

    /// The fault that this one is only a sign of, or else itself.
    fn root(&self, logic: Logic, found: &Occurrence) -> Logic {
        if logic == Logic::Unclear {
            return logic;
        }
        if found.needs_earlier_game {
            return Logic::StaleBoard;
        }
        if self.is_out_of_reach(found) {
            return Logic::RefusesMove;
        }
        if self.has_seen(Logic::AcceptsSize) && found.behaviour == Some(Behaviour::SizePrompt) {
            return Logic::AcceptsSize;
        }
        match logic {
            Logic::PassesTurn if self.has_seen(Logic::WrongTurn) => Logic::WrongTurn,
            Logic::MissedTie if self.missed_wins.everywhere == Some(Extent::NoEnd) => Logic::MissedWin,
            Logic::TieForWin => Logic::MissedWin,
            // Marks in wrong boxes are one fault, whichever the boxes are, and so are both ways to hang.
            Logic::WrongBox(_) => Logic::WrongBox(0),
            Logic::Stops(Ending::Sleeps) => Logic::Stops(Ending::Spins),
            _ => logic,
        }
    }

    fn extent(&self, root: Logic, found: &Occurrence) -> Extent {
        match root {
            Logic::StaleBoard if !self.has_seen(Logic::StaleBoard) => Extent::AfterEarlierGame,
            Logic::RefusesMove if self.is_out_of_reach(found) => {
                self.first_unplayable.map_or(Extent::Example, Extent::BoxesFrom)
            }
            Logic::EndsEarly if found.step == Step::SizeRefused => Extent::WrongSizes,
            Logic::MissedWin => self.missed_wins.extent(found),
            Logic::FalseWin => {
                let length = found.size().and_then(|size| self.short_lines[size.index()]);
                length.map_or(Extent::Example, Extent::ShortLines)
            }
            Logic::NotShown if self.never_marks => Extent::NoMarks,
            Logic::AcceptsMove => match found.behaviour {
                Some(Behaviour::RefusesTaken) => Extent::TakenBoxes,
                Some(Behaviour::RefusesOffBoard) => Extent::BoxesOffBoard,
                _ => Extent::SecondRefusal,
            },
            _ => Extent::Example,
        }
    }

    /// Whether the defect comes from an answer that is higher than any box which the program can play.
    fn is_out_of_reach(&self, found: &Occurrence) -> bool {
        let (Some(limit), Some(answer)) = (self.first_unplayable, number(found.answer().as_bytes())) else {
            return false;
        };
        // A program that reads one digit also misreads sizes, and boxes off the board.
        let reads_one_digit = limit == 10;
        answer >= limit && (fails_a_legal_move(found) || reads_one_digit)
    }
}

/// Whether a fault between two games follows only ties, in a program that plays again after a win.
fn follows_only_ties(defect: Defect, occurrences: &[Occurrence], successes: &Successes) -> bool {
    defect.is_between_games()
        && occurrences.iter().all(|found| found.follows_tie)
        && successes.shown.has((None, Behaviour::PlayAgain))
}

fn fails_a_legal_move(found: &Occurrence) -> bool {
    let is_move = matches!(found.step, Step::Turn { .. } | Step::Over { .. });
    let is_not_played = matches!(
        found.defect,
        Defect::Logic(Logic::RefusesMove | Logic::WrongBox(_) | Logic::Stops(_) | Logic::EndsEarly)
    );
    is_move && is_not_played && !found.needs_earlier_game
}

/// The box after the highest that is ever taken, if it and at least two higher ones fail. That is box 9 in a program
/// which checks moves against a 3×3 board on every size.
fn first_unplayable(occurrences: &[Occurrence], successes: &Successes) -> Option<u8> {
    let ever_taken = successes.boxes.iter().fold(0u64, |all, boxes| all | boxes);
    let limit = ever_taken.checked_ilog2()? as u8 + 1;
    let failing: BTreeSet<_> = occurrences
        .iter()
        .filter(|found| fails_a_legal_move(found))
        .filter_map(|found| number(found.answer().as_bytes()))
        .collect();
    (failing.contains(&limit) && failing.range(limit..).count() > 2).then_some(limit)
}

/// The length of a line that is too short, if every such line wins on this size. That is so if no game goes on past
/// one, and there are at least two false wins, each of which has one.
fn short_line(occurrences: &[Occurrence], size: Size, successes: &Successes) -> Option<u8> {
    let false_wins: Vec<_> = occurrences
        .iter()
        .filter(|found| found.defect == Defect::Logic(Logic::FalseWin) && found.size() == Some(size))
        .filter_map(|found| found.step.board())
        .collect();
    if false_wins.len() < 2 {
        return None;
    }
    let length = successes.longest_line[size.index()] + 1;
    let is_short = length < false_wins[1].rules().win_length();
    (is_short && false_wins.iter().all(|board| has_line_of(board, length))).then_some(length)
}
