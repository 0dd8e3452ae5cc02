//! Works out which wins a program misses.

use std::collections::BTreeSet;

use super::occurrence::Occurrence;
use super::successes::Successes;
use super::{BoxSet, Extent};
use crate::coursework::diagnose::{Defect, Logic};
use crate::game::standard::Behaviour;
use crate::game::{Direction, Line, Player, Size};

/// The one line that a missed win is about.
struct MissedLine {
    size: Size,
    line: Line,
    winner: Player,
}

impl MissedLine {
    /// There is none if the miss may have another cause, such as an earlier game or a full board.
    fn of(found: &Occurrence) -> Option<Self> {
        let is_missed = matches!(found.defect, Defect::Logic(Logic::MissedWin | Logic::TieForWin));
        if !is_missed || found.needs_earlier_game || broken_direction(found).is_none() {
            return None;
        }
        let board = found.step.board()?;
        if board.winning_lines().count() != 1 {
            return None;
        }
        Some(Self { size: board.size(), line: board.winning_lines().next()?, winner: board.turn().other() })
    }

    fn wins_for(&self, player: Player, successes: &Successes) -> bool {
        successes.lines.contains(&(self.size, self.line.boxes, player))
    }
}

/// The direction of the plain win that an occurrence breaks, if that is what it breaks.
fn broken_direction(found: &Occurrence) -> Option<Direction> {
    let index = Behaviour::LINES.iter().position(|&line| Some(line) == found.behaviour)?;
    Some(Direction::ALL[index])
}

/// Which wins a program misses, over all its cases.
pub struct MissedWins {
    /// The sizes and directions in which every line was tried, and none ever won.
    wholly: BTreeSet<(Size, Direction)>,
    /// The sizes and directions in which at least one line was missed.
    partly: BTreeSet<(Size, Direction)>,
    /// The extent of every missed win, if the program never sees one.
    pub everywhere: Option<Extent>,
}

impl MissedWins {
    pub fn new(occurrences: &[Occurrence], successes: &Successes) -> Self {
        let mut partly = BTreeSet::new();
        let mut never_won = BTreeSet::new();
        for missed in occurrences.iter().filter_map(MissedLine::of) {
            partly.insert((missed.size, missed.line.direction));
            if Player::BOTH.iter().all(|&player| !missed.wins_for(player, successes)) {
                never_won.insert((missed.size, missed.line.direction, missed.line.boxes));
            }
        }

        let all_rules: BTreeSet<_> =
            occurrences.iter().filter_map(|found| found.step.board()).map(|board| board.rules()).collect();
        let mut wholly = BTreeSet::new();
        for rules in all_rules {
            for direction in Direction::ALL {
                let mut lines = rules.lines().iter().filter(|line| line.direction == direction);
                if lines.all(|line| never_won.contains(&(rules.size(), direction, line.boxes))) {
                    wholly.insert((rules.size(), direction));
                }
            }
        }

        let sees_no_win =
            !successes.shown.has((None, Behaviour::Winner)) && wholly.len() >= Direction::ALL.len() && wholly == partly;
        let sees_no_tie = !successes.shown.has((None, Behaviour::Tie))
            && occurrences.iter().any(|found| found.defect == Defect::Logic(Logic::MissedTie));
        let everywhere = match (sees_no_win, sees_no_tie) {
            (true, true) => Some(Extent::NoEnd),
            (true, false) => Some(Extent::NoWin),
            (false, _) => None,
        };
        Self { wholly, partly, everywhere }
    }

    /// The widest extent that this missed win is part of. [`missed_lines`] completes an [`Extent::Lines`] later.
    pub fn extent(&self, found: &Occurrence) -> Extent {
        let Some(size) = found.size() else { return Extent::Example };
        if let Some(everywhere) = &self.everywhere {
            return everywhere.clone();
        }
        if self.misses_every_line(size) {
            return Extent::EveryLine;
        }
        let Some(direction) = broken_direction(found) else {
            return if found.behaviour == Some(Behaviour::LastBox) { Extent::LastBox } else { Extent::LongLines };
        };

        // A size on which every line is missed has a finding of its own, and says nothing about a direction.
        let misses: Vec<_> = self.partly.iter().copied().filter(|&(size, _)| !self.misses_every_line(size)).collect();
        let directions: BTreeSet<_> = misses.iter().map(|&(_, direction)| direction).collect();
        // Lines missed in all four directions have one cause, which is not the direction.
        if directions.len() == Direction::ALL.len() {
            return Extent::Lines { direction: None, lines: Vec::new(), player: None };
        }
        let mut in_direction = misses.iter().filter(|&&(_, missed)| missed == direction);
        if in_direction.all(|miss| self.wholly.contains(miss)) {
            Extent::Direction(direction)
        } else {
            Extent::Lines { direction: Some(direction), lines: Vec::new(), player: None }
        }
    }

    fn misses_every_line(&self, size: Size) -> bool {
        Direction::ALL.iter().all(|&direction| self.wholly.contains(&(size, direction)))
    }
}

/// The extent that names the lines which a group of occurrences misses.
pub fn missed_lines(direction: Option<Direction>, occurrences: &[Occurrence], successes: &Successes) -> Extent {
    let all_missed: Vec<_> = occurrences.iter().filter_map(MissedLine::of).collect();
    let lines: BTreeSet<_> =
        all_missed.iter().map(|missed| BoxSet { side: missed.size.side(), boxes: missed.line.boxes }).collect();
    let player = only_player(&all_missed, successes).map(Player::number);
    Extent::Lines { direction, lines: lines.into_iter().collect(), player }
}

/// The player for whom all these lines are missed, if each of them does win for the other.
fn only_player(all_missed: &[MissedLine], successes: &Successes) -> Option<Player> {
    let player = all_missed.first()?.winner;
    let is_only = all_missed.iter().all(|missed| missed.winner == player && missed.wins_for(player.other(), successes));
    is_only.then_some(player)
}
