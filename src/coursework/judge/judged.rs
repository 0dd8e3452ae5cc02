//! One build of a program taken through the cases, and whether what it showed can be trusted.

use std::collections::{BTreeMap, BTreeSet};

use super::cases::run_cases;
use super::groups::blame_plainest_cause;
use super::occurrence::Occurrence;
use super::probe::Probed;
use super::results::Results;
use super::successes::{Ability, ability};
use super::{Expected, Note, Obstacle, Review, Task};
use crate::coursework::diagnose::{Defect, Logic};
use crate::coursework::suite::{Answers, Topic};
use crate::game::standard::Coursework;
use crate::program::source::SourceLine;
use crate::program::toolchain::Error;
use crate::transcript::Status;

pub struct Judged<'t, 'p> {
    pub probed: Probed<'p>,
    pub tasks: Vec<Task<'t>>,
    pub results: Results,
}

/// How badly a build does. The least is the best, and an earlier field counts before a later one.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
pub struct Harm {
    is_not_understood: bool,
    /// The cases that were skipped, and the occurrences that break a rule.
    lost_play: usize,
    occurrences: usize,
}

impl<'t, 'p> Judged<'t, 'p> {
    pub fn new(probed: Probed<'p>, tasks: Vec<Task<'t>>) -> Result<Self, Error> {
        let mut results = run_cases(&probed.subject, &tasks, hanging_start(&probed).as_ref())?;
        blame_plainest_cause(&mut results.occurrences);
        Ok(Self { probed, tasks, results })
    }

    /// What the cases that earn points show to be broken.
    pub fn broken(&self) -> BTreeSet<Ability> {
        let mut broken = BTreeSet::new();
        for found in &self.results.occurrences {
            let case = &self.tasks[found.task].case;
            if let Some(behaviour) = found.behaviour
                && case.earns()
            {
                broken.insert(ability(case.size, behaviour));
            }
        }
        broken
    }

    pub fn harm(&self) -> Harm {
        let Results { statuses, occurrences, .. } = &self.results;
        let skipped = statuses.values().filter(|status| matches!(status, Status::Skipped(_))).count();
        let breaks = occurrences.iter().filter(|found| found.behaviour.is_some()).count();
        Harm {
            is_not_understood: !self.probed.is_understood,
            lost_play: skipped + breaks,
            occurrences: occurrences.len(),
        }
    }

    /// The tasks that were not skipped.
    pub fn tasks_run(&self) -> impl Iterator<Item = &Task<'t>> {
        let statuses = self.results.statuses.iter();
        statuses.filter(|(_, status)| !matches!(status, Status::Skipped(_))).map(|(&index, _)| &self.tasks[index])
    }

    /// The last case of each size and topic, which between them reach all of a program.
    pub fn spot_checks(&self) -> impl Iterator<Item = &Task<'t>> {
        let mut last_of_each = BTreeMap::new();
        for task in self.tasks_run().filter(|task| matches!(task.expected, Expected::Engine)) {
            last_of_each.insert((task.case.size, task.case.topic), task);
        }
        last_of_each.into_values()
    }

    /// Why a person should look at the program, if there is a reason. Of several reasons, it gives the first.
    pub fn review(&self) -> Option<Review> {
        let Probed { subject, is_understood, needs_no_board, is_misread, .. } = &self.probed;
        let breaks = self.breaks_to_review();
        if subject.runner.is_too_slow() {
            return Some(self.review_of(Obstacle::TooSlow, None));
        }
        if !is_understood && !breaks.is_empty() {
            return Some(self.review_of(Obstacle::NoGame, None));
        }
        if subject.runner.hangs_too_often() {
            return Some(self.review_of(Obstacle::TooManyHangs, None));
        }
        if *is_misread && !breaks.is_empty() {
            return Some(self.review_of(Obstacle::UnknownQuestion, shortest_script(&breaks)));
        }
        let unclear: Vec<_> =
            breaks.iter().copied().filter(|found| found.defect == Defect::Logic(Logic::Unclear)).collect();
        if !unclear.is_empty() {
            return Some(self.review_of(Obstacle::UnclearReplies, shortest_script(&unclear)));
        }
        let needs_board = !needs_no_board && !breaks.iter().all(|found| found.breaks_the_session());
        if needs_board && subject.parser.is_unreadable() {
            return Some(self.review_of(Obstacle::UnreadableBoard, shortest_script(&breaks)));
        }
        if subject.parser.results_are_alike() {
            return Some(self.review_of(Obstacle::AlikeResults, None));
        }
        None
    }

    /// The occurrences that break a rule. Fixtures are no reason for a review, unless they are all that there is.
    fn breaks_to_review(&self) -> Vec<&Occurrence> {
        let has_only_fixtures = self.tasks.iter().all(|task| !task.case.earns());
        let breaks = self.results.occurrences.iter().filter(|found| found.behaviour.is_some());
        breaks.filter(|found| has_only_fixtures || self.tasks[found.task].case.earns()).collect()
    }

    /// The review shows a run of these answers, or else the first game.
    pub fn review_of(&self, obstacle: Obstacle, answers: Option<&Answers>) -> Review {
        let Probed { subject, first, .. } = &self.probed;
        let trial = answers.and_then(|answers| subject.trial(answers, &Expected::Engine).ok());
        let transcript = trial.as_ref().unwrap_or(first).transcript_with_answers(&subject.engine, usize::MAX);
        Review { obstacle, transcript }
    }

    /// An index out of range is looked for only in a program that `plays_right`.
    pub fn notes(&self, coursework: &Coursework, plays_right: bool) -> Vec<Note> {
        let mut notes = self.notes_on_reading(coursework);
        if plays_right && let Some(line) = self.out_of_range() {
            notes.push(Note::OutOfRange(line));
        }
        if self.results.prints_errors {
            let is_compared = self.probed.subject.runner.program.built().is_some_and(|program| !program.is_native());
            notes.push(Note::PrintsErrors { is_compared });
        }
        if self.results.left_children > 0 {
            notes.push(Note::LeftChildren(self.results.left_children));
        }
        notes
    }

    /// A note for each open point on which the program does not take the coursework's first choice.
    fn notes_on_reading(&self, coursework: &Coursework) -> Vec<Note> {
        let reading = self.probed.subject.engine.coursework();
        let mut notes = Vec::new();
        for (followed, first_choice) in reading.rules().zip(coursework.rules()) {
            if followed != first_choice && self.tasks.iter().any(|task| task.case.size == followed.size()) {
                notes.push(Note::WinLength { side: followed.size().side(), length: followed.win_length() });
            }
        }
        let alignment = reading.screen.wide_labels.0[0];
        if alignment != coursework.screen.wide_labels.0[0] {
            notes.push(Note::WideLabels(alignment));
        }
        notes
    }

    /// Full boards and refused moves are where an index is most likely to leave its array.
    fn out_of_range(&self) -> Option<SourceLine> {
        self.spot_checks()
            .filter(|task| matches!(task.case.topic, Topic::Tie | Topic::Refusal(_) | Topic::Fixture))
            .find_map(|task| self.probed.subject.out_of_range(&task.case.answers))
    }
}

/// The answers after which the first game hung, if that was before its first move. Every case that starts so will hang.
fn hanging_start(Probed { subject, first, .. }: &Probed) -> Option<Answers> {
    let lines_read = first.replies(&subject.engine).lines_read();
    let hangs_early = first.run.ending.is_costly() && subject.procedure == first.procedure && lines_read <= 1;
    hangs_early.then(|| first.answers.iter().take(lines_read).collect())
}

fn shortest_script<'a>(occurrences: &[&'a Occurrence]) -> Option<&'a Answers> {
    occurrences.iter().map(|&found| &found.answers).min_by_key(|answers| answers.count())
}
