//! Makes a finding of a group of defects: it chooses an example, shrinks its script, and tries how far the defect reaches.

use std::collections::BTreeSet;
use std::mem::discriminant;

use super::evidence::finding_of;
use super::groups::Group;
use super::occurrence::Occurrence;
use super::subject::Subject;
use super::trial::Trial;
use super::{BoxSet, Expected, Extent, Finding, Reach, Shown, Task};
use crate::coursework::diagnose::{Defect, Logic};
use crate::coursework::suite::{self, Answers, Session, Step};
use crate::game::{Line, boxes_in};
use crate::program::process::Ending;
use crate::program::toolchain::Error;

/// The most sets of boxes that a finding names as false wins.
const MOST_SETS: usize = 4;

/// Shrinking is given up when more of its trials than this have hung.
const MOST_HANGS: usize = 5;

/// Explains one group.
pub struct Explainer<'a> {
    pub subject: &'a Subject<'a>,
    pub tasks: &'a [Task<'a>],
    pub group: &'a Group,
    /// Whether there is time to shrink scripts. If not, an example keeps the script of its case.
    pub shrinks: bool,
}

/// How poor an example an occurrence makes. The least is the best, and an earlier field counts before a later one.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Rank {
    costs_nothing: bool,
    /// A group without an extent is told by its example alone, so that should show the group's own defect.
    is_only_a_sign: bool,
    /// Boxes that cannot be played are best shown by a move, and not by a size or a refusal that is misread.
    is_no_move: bool,
    /// A game that never ends is best shown by a win.
    is_missed_tie: bool,
    /// A program that is not written to its end is best shown by a legal move, since moves come before refusals.
    ends_at_bad_move: bool,
    answers: usize,
    task: usize,
}

impl Explainer<'_> {
    pub fn finding(&self) -> Result<Finding, Error> {
        let (subject, group) = (self.subject, self.group);
        let all: Vec<_> = group.occurrences.iter().collect();
        let mut example = self.best_example(&all)?;
        let mut extent = group.extent.clone();

        let task = &self.tasks[example.task];
        let replay = subject.trial(&example.answers, &task.expected)?;
        if !shows_again(subject, &example, &replay) {
            example.defect = Defect::Logic(Logic::Unclear);
            extent = Extent::Example;
        }
        if example.defect == Defect::Logic(Logic::FalseWin) && extent == Extent::Example {
            extent = self.extent_of_false_win(&example)?;
        }
        if matches!(extent, Extent::NoEnd | Extent::NoWin) && ends_a_move_later(subject, &example)? {
            extent = Extent::LateWin;
        }

        let sides: BTreeSet<_> =
            group.occurrences.iter().filter_map(Occurrence::size).map(|size| size.side()).collect();
        let shown = group.occurrences.iter().map(|found| Shown { task: found.task, behaviour: found.behaviour });
        let reach = Reach { extent, sides: sides.into_iter().collect(), shown: shown.collect() };
        Ok(Finding { reach, ..finding_of(subject, &example, &task.case.name, &replay) })
    }

    fn best_example(&self, among: &[&Occurrence]) -> Result<Occurrence, Error> {
        let best = *among.iter().min_by_key(|found| self.rank(found)).expect("a group is not empty");
        if self.shrinks { shrunk(self.subject, best, &self.tasks[best.task].expected) } else { Ok(best.clone()) }
    }

    fn rank(&self, found: &Occurrence) -> Rank {
        let Group { defect, extent, .. } = self.group;
        Rank {
            costs_nothing: !found.costs_marks,
            is_only_a_sign: *extent != Extent::Example || found.defect != *defect,
            is_no_move: matches!(extent, Extent::BoxesFrom(_)) && !matches!(found.step, Step::Turn { .. }),
            is_missed_tie: *extent == Extent::NoEnd && found.defect == Defect::Logic(Logic::MissedTie),
            ends_at_bad_move: *defect == Defect::Logic(Logic::EndsEarly) && matches!(found.step, Step::Refused { .. }),
            answers: found.answers.count(),
            task: found.task,
        }
    }

    /// Finds the sets of boxes that win though they are no line. If the example shows that 0, 1 and 5 win, that explains
    /// every false win in which the winner holds those three. The best of the rest gives the next set, and so on.
    fn extent_of_false_win(&self, example: &Occurrence) -> Result<Extent, Error> {
        // On a full board any set of boxes could be the one.
        let mut unexplained: Vec<_> =
            self.group.occurrences.iter().filter(|found| matches!(found.step, Step::Turn { .. })).collect();
        if unexplained.is_empty() {
            return Ok(Extent::Example);
        }
        let mut sets = Vec::from_iter(held_by_last_mover(example));
        while let Some(&newest) = sets.last() {
            unexplained.retain(|found| held_by_last_mover(found).is_some_and(|held| !newest.is_within(held)));
            if unexplained.is_empty() || sets.len() == MOST_SETS || !self.shrinks {
                break;
            }
            sets.extend(held_by_last_mover(&self.best_example(&unexplained)?));
        }
        let others = sets.iter().skip(1).copied().collect();
        Ok(Extent::Sets { others, are_all: unexplained.is_empty() })
    }
}

fn held_by_last_mover(found: &Occurrence) -> Option<BoxSet> {
    let board = found.step.board()?;
    Some(BoxSet { side: board.size().side(), boxes: board.held(board.turn().other()) })
}

fn shows_again(subject: &Subject, found: &Occurrence, replay: &Trial) -> bool {
    // A hang is not held to its place, since one that follows another defect is told too.
    if found.defect.is_hang() {
        return replay.run.ending.is_costly();
    }
    match found.defect {
        Defect::Logic(_) => {
            subject.observe(found.task, replay).occurrences.iter().any(|again| again.defect == found.defect)
        }
        _ => true,
    }
}

/// Whether a program that has missed a win stops asking for moves after one more.
fn ends_a_move_later(subject: &Subject, missed: &Occurrence) -> Result<bool, Error> {
    let Some(board) = missed.step.board() else { return Ok(false) };
    let Some(free_box) = boxes_in(board.free()).next() else { return Ok(false) };
    let mut answers: Answers = missed.answers.iter().take(missed.at).collect();
    answers.push(free_box);
    // The rules have no step for a move after the end. The last step stands in for it, so that it is typed as a move.
    let session = Session::play(&subject.engine, &missed.answers);
    let steps = [&session.steps[..=missed.at], &[missed.step]].concat();
    let lines = subject.procedure.translate(&answers, &steps).lines;

    let run = subject.runner.probe(&lines, &session)?;
    let last_read = run.reads.as_ref().and_then(|reads| reads.get(lines.count() - 1));
    let last_reply = last_read.and_then(|&start| run.output.get(start..));
    let is_sound = matches!(run.ending, Ending::WantsInput | Ending::Exited(_));
    Ok(is_sound && last_reply.is_some_and(|reply| !subject.parser.asks_for_move(reply, missed.step)))
}

/// The same defect from the shortest script found.
fn shrunk(subject: &Subject, found: &Occurrence, expected: &Expected) -> Result<Occurrence, Error> {
    // A hang is too costly to try again and again, and a snapshot holds only for its own script.
    if found.defect.is_hang() || matches!(expected, Expected::Snapshot(_)) {
        return Ok(found.clone());
    }
    let mut hangs = 0;
    let shows = |answers: &Answers| -> Result<Option<(usize, Occurrence)>, Error> {
        if hangs > MOST_HANGS {
            return Ok(None);
        }
        let trial = subject.trial(answers, expected)?;
        if trial.run.ending.is_costly() {
            hangs += 1;
        }
        let occurrences = subject.observe(found.task, &trial).occurrences;
        let same = occurrences.into_iter().find(|candidate| is_same_fault(found, candidate, &trial.session));
        Ok(same.map(|same| (same.at, same)))
    };
    let shorter = suite::shrink(&subject.engine, &found.answers, found.at, shows)?;
    Ok(shorter.unwrap_or_else(|| found.clone()))
}

/// Whether the `candidate`, which comes from the shorter `session`, has the same cause as the `original`. The same kind
/// of defect is not enough: a missed row must not shrink to a missed column.
fn is_same_fault(original: &Occurrence, candidate: &Occurrence, session: &Session) -> bool {
    if candidate.defect != original.defect || candidate.costs_marks != original.costs_marks {
        return false;
    }
    if original.needs_earlier_game {
        return session.starts().nth(1).is_some_and(|second_game| candidate.at > second_game);
    }
    match original.defect {
        Defect::Logic(Logic::FalseWin) => match (held_by_last_mover(candidate), held_by_last_mover(original)) {
            (Some(held_now), Some(held_before)) => held_now.is_within(held_before),
            _ => false,
        },
        Defect::Logic(Logic::EndsEarly) => discriminant(&candidate.step) == discriminant(&original.step),
        Defect::Logic(Logic::MissedWin | Logic::TieForWin) => winning_lines(candidate) == winning_lines(original),
        Defect::Logic(Logic::AcceptsMove | Logic::RefusesMove | Logic::WrongBox(_)) => {
            candidate.answer() == original.answer() && candidate.behaviour == original.behaviour
        }
        _ => true,
    }
}

fn winning_lines(found: &Occurrence) -> Option<Vec<Line>> {
    Some(found.step.board()?.winning_lines().collect())
}
