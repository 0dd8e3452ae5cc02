//! Makes a finding of a group of defects: the shortest script that shows it, and what its replay shows.

use std::collections::BTreeSet;

use super::groups::Group;
use super::results::Occurrence;
use super::subject::{Defects, Subject, Trial};
use super::{Expected, Extent, Finding, Task};
use crate::compare::Compare;
use crate::diagnose::{Change, Defect, Logic, prompt, unprinted};
use crate::game::boxes_in;
use crate::process::Ending;
use crate::suite;
use crate::text::{inert, shorten};
use crate::toolchain::Error;

/// The most sets of boxes that a finding names as false wins.
const MOST_SETS: usize = 4;

/// A finding keeps so much of a reply.
const MOST_BYTES: usize = 16 << 10;

impl Subject<'_> {
    /// Without `shrinks`, the script is that of the shortest case.
    pub fn finding(&self, group: &Group, tasks: &[Task], shrinks: bool) -> Result<Finding, Error> {
        let shortest = |among: &[&Occurrence]| {
            // What is plainest to see comes first.
            let rank = |found: &&&Occurrence| {
                let is_plain = group.extent == Extent::Example && found.defect == group.defect;
                let is_root =
                    !matches!(group.extent, Extent::BoxesFrom(_)) || matches!(found.step, suite::Step::Turn { .. });
                let is_tie = found.defect == Defect::Logic(Logic::MissedTie) && group.extent == Extent::NoEnd;
                (!found.costs_marks, !is_plain, !is_root, is_tie, found.answers.count(), found.task)
            };
            let found = among.iter().min_by_key(rank).expect("a group is not empty");
            if shrinks { self.shrunk(found, &tasks[found.task].expected) } else { Ok((*found).clone()) }
        };
        let mut rest: Vec<_> = group.occurrences.iter().collect();
        let (mut example, mut extent) = (shortest(&rest)?, group.extent.clone());
        let task = &tasks[example.task];
        let replay = self.trial(&example.answers, &task.expected)?;
        if !self.shows_again(&example, &replay) {
            (example.defect, extent) = (Defect::Logic(Logic::Unclear), Extent::Example);
        }
        // On a full board any set of boxes could be the one.
        rest.retain(|found| matches!(found.step, suite::Step::Turn { .. }));
        if example.defect == Defect::Logic(Logic::FalseWin) && extent == Extent::Example && !rest.is_empty() {
            let mut sets = Vec::from_iter(winning_set(&example));
            while let Some(&(side, set)) = sets.last() {
                rest.retain(|found| winning_set(found).is_some_and(|(own, held)| own != side || set & !held != 0));
                if rest.is_empty() || sets.len() == MOST_SETS || !shrinks {
                    break;
                }
                sets.extend(winning_set(&shortest(&rest)?));
            }
            extent = Extent::Sets { others: sets.split_off(sets.len().min(1)), are_all: rest.is_empty() };
        }
        if matches!(extent, Extent::NoEnd | Extent::NoWin) && self.ends_a_move_later(&example)? {
            extent = Extent::LateWin;
        }
        let sides: BTreeSet<_> =
            group.occurrences.iter().filter_map(Occurrence::size).map(|size| size.side()).collect();
        Ok(Finding {
            extent,
            sides: sides.into_iter().collect(),
            shown: group.occurrences.iter().map(|found| (found.task, found.behaviour)).collect(),
            ..self.evidence(&example, &task.case.name, &replay)
        })
    }

    /// A hang is not held to its place, since one that follows another defect is told too.
    fn shows_again(&self, found: &Occurrence, replay: &Trial) -> bool {
        match found.defect {
            defect if defect.is_hang() => replay.run.ending.is_costly(),
            Defect::Logic(_) => self.occurrences(found.task, replay).0.iter().any(|again| again.defect == found.defect),
            _ => true,
        }
    }

    /// Whether a program that has missed a win stops asking for moves after one more.
    fn ends_a_move_later(&self, missed: &Occurrence) -> Result<bool, Error> {
        let Some(free) = missed.step.board().and_then(|board| boxes_in(board.free()).next()) else { return Ok(false) };
        let session = suite::Session::play(&self.engine, &missed.answers);
        let mut answers: suite::Answers = missed.answers.iter().take(missed.at).collect();
        answers.push(free);
        let lines = self.procedure.translate(&answers, &[&session.steps[..=missed.at], &[missed.step]].concat()).lines;
        let run = self.runner.probe(&lines, &session)?;
        let last_reply = run.reads.as_ref().and_then(|reads| run.output.get(*reads.get(lines.count() - 1)?..));
        let is_sound = matches!(run.ending, Ending::WantsInput | Ending::Exited(_));
        Ok(is_sound && last_reply.is_some_and(|reply| !self.parser.asks_for_move(reply, missed.step)))
    }

    /// The same defect from the shortest script found. A hang is too costly to try again and again, and a snapshot
    /// holds only for its own script.
    fn shrunk(&self, found: &Occurrence, expected: &Expected) -> Result<Occurrence, Error> {
        if found.defect.is_hang() || matches!(expected, Expected::Snapshot(_)) {
            return Ok(found.clone());
        }
        let mut hangs = 0;
        let shorter = suite::shrink(&self.engine, &found.answers, found.at, |answers| {
            if hangs > 5 {
                return Ok(None);
            }
            let trial = self.trial(answers, expected)?;
            hangs += usize::from(trial.run.ending.is_costly());
            let is_later = |at| trial.session.starts().nth(1).is_some_and(|second| at > second);
            let lines = |found: &Occurrence| found.step.board().map(|board| board.winning_lines().collect::<Vec<_>>());
            let is_same = |other: &Occurrence| {
                let is_missed = matches!(found.defect, Defect::Logic(Logic::MissedWin | Logic::TieForWin));
                (other.defect, other.costs_marks) == (found.defect, found.costs_marks)
                    && match found.defect {
                        _ if found.needs_earlier_game => is_later(other.at),
                        Defect::Logic(Logic::FalseWin) => winning_set(other)
                            .zip(winning_set(found))
                            .is_some_and(|(own, first)| own.0 == first.0 && own.1 & !first.1 == 0),
                        _ if is_missed => lines(other) == lines(found),
                        Defect::Logic(Logic::AcceptsMove | Logic::RefusesMove | Logic::WrongBox(_)) => {
                            other.answer() == found.answer() && other.behaviour == found.behaviour
                        }
                        _ => true,
                    }
            };
            let same = self.occurrences(found.task, &trial).0.into_iter().find(is_same);
            Ok::<_, Error>(same.map(|same| (same.at, same)))
        })?;
        Ok(shorter.unwrap_or_else(|| found.clone()))
    }

    /// The finding of one occurrence. `trial` is a run of its answers.
    pub fn evidence(&self, found: &Occurrence, case: &str, trial: &Trial) -> Finding {
        let (expected, actual) = (trial.expected_replies(&self.engine), trial.replies(&self.engine));
        let Defects { play, format } = self.diagnose(trial);
        let of_format =
            format.iter().map(|(defect, _)| defect).find(|defect| found.defect == Defect::Format(defect.part));
        let at = of_format.map_or(found.at, |defect| defect.at);
        let reply =
            |reply: Option<&[u8]>| reply.map_or_else(Vec::new, |reply| reply[..reply.len().min(MOST_BYTES)].to_vec());
        let replies = [&expected, &actual].map(|replies| reply(replies.all().get(at).copied()));
        let replies = of_format.map_or(replies, |defect| defect.replies.clone());
        let before = actual.before(at);
        let errors =
            trial.run.errors.trim_ascii().rsplit(|&byte| byte == b'\n').filter(|line| !line.is_empty()).take(6);
        let mut log: Vec<_> = errors.map(|line| shorten(&inert(&line[..line.len().min(800)]), 200)).collect();
        log.reverse();
        // A game that goes astray does not come to its last question where the script does.
        let is_unreached =
            found.defect == Defect::Procedure(Change::AgainAnswers) && play.understood + 1 < trial.session.steps.len();
        let mut changes = trial.procedure.changes().into_iter().filter(|_| !is_unreached);
        let question = changes.find(|(change, _)| found.defect == Defect::Procedure(*change));
        let question =
            question.and_then(|(_, line)| actual.after(line.min(trial.typed.ends[trial.typed.ends.len() - 2])));
        let [wanted, printed] = match (of_format, question) {
            (Some(defect), _) => [defect.expected.clone(), defect.actual.clone()],
            (_, Some(question)) => [Vec::new(), reply(Some(prompt(question)))],
            _ if is_unreached => Default::default(),
            _ => replies.clone(),
        };
        let offset = match found.defect {
            Defect::Procedure(Change::BoxesFromOne) => None,
            Defect::Procedure(_) => question
                .filter(|text| !text.trim_ascii().is_empty())
                .map(|text| actual.offset(text) + text.trim_ascii_end().len() - 1),
            _ => of_format.and_then(|defect| defect.offset),
        };
        let is_unfinished = match found.defect {
            Defect::Logic(Logic::SkipsAgain) => {
                matches!(found.step, suite::Step::Over { .. }) && self.parser.board(&replies[1], found.step).is_some()
            }
            defect => defect == Defect::Logic(Logic::EndsEarly),
        };
        let unprinted =
            is_unfinished.then(|| unprinted(&self.engine, &self.parser, found.step, [&replies[0], &replies[1]]));
        let is_of_play = matches!(found.defect, Defect::Logic(_));
        let own_terms = match found.defect {
            Defect::Logic(_) => self.in_own_terms(trial, found.step, [&replies[0], &replies[1]]),
            Defect::Format(_) => replies[0].clone(),
            _ => replies[1].clone(),
        };
        let [whole_expected, whole_actual] = [&own_terms, &replies[1]].map(|reply| [before, reply].concat());
        let last_result = trial.session.steps[..=at].iter().rposition(|step| matches!(step, suite::Step::Over { .. }));
        let mut finding = Finding {
            defect: found.defect,
            extent: Extent::Example,
            sides: Vec::new(),
            costs_marks: found.costs_marks,
            case: case.into(),
            cases: 1,
            shown: BTreeSet::new(),
            answers: trial.answers.clone(),
            rules: trial.session.rules().map(|rules| [rules.size().side(), rules.win_length()]),
            at,
            typed: trial.typed.lines.clone(),
            typed_before: trial.typed.ends[at],
            answer: self.answer(trial, at),
            again: reply(last_result.and_then(|over| actual.all().get(over)).map(|result| prompt(result))),
            notation: self.notation(trial),
            expected: wanted,
            actual: printed,
            difference: Compare::Bytes.first_difference(&whole_expected, &whole_actual),
            unprinted,
            game: if is_of_play { self.game(trial, at, &own_terms) } else { Vec::new() },
            source: None,
            function: None,
            log,
        };
        self.locate(&mut finding, trial, offset);
        finding
    }
}

/// The board's side, and the boxes of the player who moved last.
fn winning_set(found: &Occurrence) -> Option<(u8, u64)> {
    found.step.board().map(|board| (board.size().side(), board.held(board.turn().other())))
}
