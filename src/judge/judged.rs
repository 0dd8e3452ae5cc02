//! One build of a program taken through the cases, and whether what it showed can be trusted.

use std::collections::{BTreeMap, BTreeSet};

use super::groups::settle;
use super::probe::Probed;
use super::results::{Ability, Occurrence, Results, Status, ability};
use super::subject::{Subject, Trial};
use super::{Expected, Note, Obstacle, Review, Task};
use crate::coursework::{Behaviour, Coursework};
use crate::diagnose::{Defect, Logic};
use crate::dialogue::Engine;
use crate::suite::{Answers, Topic};
use crate::text::{inert_lines, without_crlf, without_escapes};
use crate::toolchain::Error;

pub struct Judged<'a, 'b> {
    pub probed: Probed<'b>,
    pub tasks: Vec<Task<'a>>,
    pub results: Results,
}

impl<'a, 'b> Judged<'a, 'b> {
    pub fn new(probed: Probed<'b>, tasks: Vec<Task<'a>>) -> Result<Self, Error> {
        let Probed { subject, first, .. } = &probed;
        let lines_read = first.replies(&subject.engine).lines_read();
        let hanging: Option<Answers> =
            (first.run.ending.is_costly() && subject.procedure == first.procedure && lines_read <= 1)
                .then(|| first.answers.iter().take(lines_read).collect());
        let mut results = subject.run_cases(&tasks, hanging.as_ref())?;
        settle(&mut results.occurrences);
        Ok(Self { probed, tasks, results })
    }

    pub fn broken(&self) -> BTreeSet<Ability> {
        self.results
            .occurrences
            .iter()
            .map(|found| (&self.tasks[found.task].case, found.behaviour))
            .filter_map(|(case, behaviour)| Some(ability(case.size, behaviour.filter(|_| case.earns())?)))
            .collect()
    }

    pub fn harm(&self) -> (bool, usize, usize) {
        let unplayed = self.results.statuses.values().filter(|status| matches!(status, Status::Skipped(_))).count();
        let all = &self.results.occurrences;
        (!self.probed.is_understood, unplayed + all.iter().filter(|found| found.behaviour.is_some()).count(), all.len())
    }

    /// The last case of each size and topic, which between them reach all of a program.
    pub fn spot_checks(&self) -> impl Iterator<Item = &Task<'a>> {
        let was_run = self
            .tasks
            .iter()
            .zip(self.results.statuses.values())
            .filter(|(_, status)| !matches!(status, Status::Skipped(_)));
        let own = was_run.map(|(task, _)| task).filter(|task| matches!(task.expected, Expected::Engine));
        own.map(|task| ((task.case.size, task.case.topic), task)).collect::<BTreeMap<_, _>>().into_values()
    }

    pub fn review(&self) -> Option<Review> {
        let Probed { subject, is_understood, needs_no_board, is_misread, .. } = &self.probed;
        let mut logic: Vec<_> = self.results.occurrences.iter().filter(|found| found.behaviour.is_some()).collect();
        // Fixtures are no reason for a review, unless they are all that there is.
        let earning = self.tasks.iter().filter(|task| task.case.earns()).count();
        logic.retain(|found| earning == 0 || self.tasks[found.task].case.earns());
        let unclear: Vec<_> =
            logic.iter().copied().filter(|found| found.defect == Defect::Logic(Logic::Unclear)).collect();
        let is_of_session =
            |found: &&Occurrence| found.behaviour.is_some_and(|behaviour| Behaviour::OF_SESSION.contains(&behaviour));
        let (obstacle, examples) = match () {
            () if subject.runner.is_too_slow() => (Obstacle::TooSlow, Vec::new()),
            () if !is_understood && !logic.is_empty() => (Obstacle::NoGame, Vec::new()),
            () if subject.runner.hangs_too_often() => (Obstacle::TooManyHangs, Vec::new()),
            () if *is_misread && !logic.is_empty() => (Obstacle::UnknownQuestion, logic),
            () if !unclear.is_empty() => (Obstacle::UnclearReplies, unclear),
            () if subject.parser.is_unreadable() && !needs_no_board && !logic.iter().all(is_of_session) => {
                (Obstacle::UnreadableBoard, logic)
            }
            () if subject.parser.results_are_alike() => (Obstacle::AlikeResults, Vec::new()),
            () => return None,
        };
        Some(self.review_of(obstacle, examples.into_iter().map(|found| &found.answers).min_by_key(|own| own.count())))
    }

    /// With the run of these answers, or else of the first game.
    pub fn review_of(&self, obstacle: Obstacle, answers: Option<&Answers>) -> Review {
        let Probed { subject, first, .. } = &self.probed;
        let trial = answers.and_then(|answers| subject.trial(answers, &Expected::Engine).ok());
        Review { obstacle, transcript: with_answers(trial.as_ref().unwrap_or(first), &subject.engine, usize::MAX) }
    }

    /// An index out of range is looked for only in a program that `plays_right`.
    pub fn notes(&self, coursework: &Coursework, plays_right: bool) -> Vec<Note> {
        let subject @ Subject { engine, .. } = &self.probed.subject;
        let is_tried = |size| self.tasks.iter().any(|task| task.case.size == size);
        let lengths = engine
            .coursework()
            .rules()
            .zip(coursework.rules())
            .filter(|(own, first)| own != first && is_tried(own.size()));
        let mut notes: Vec<_> =
            lengths.map(|(own, _)| Note::WinLength { side: own.size().side(), length: own.win_length() }).collect();
        let alignment = engine.coursework().screen.wide_labels.0[0];
        notes.extend((alignment != coursework.screen.wide_labels.0[0]).then_some(Note::WideLabels(alignment)));

        let far_off = |task: &&Task| matches!(task.case.topic, Topic::Tie | Topic::Refusal(_) | Topic::Fixture);
        let mut tried = self.spot_checks().filter(far_off).take_while(|_| plays_right);
        notes.extend(tried.find_map(|task| subject.out_of_range(&task.case.answers)).map(Note::OutOfRange));

        if self.results.prints_errors {
            let is_compared = subject.runner.program.built().is_some_and(|program| !program.is_native());
            notes.push(Note::PrintsErrors { is_compared });
        }
        let left = self.results.left_children;
        notes.extend((left > 0).then_some(Note::LeftChildren(left)));
        notes
    }
}

/// A run as a person would have seen it, with each answer where it was typed.
pub fn with_answers(trial: &Trial, engine: &Engine, most_replies: usize) -> String {
    const MOST_LINES: usize = 200;
    let (replies, mut text) = (trial.replies(engine), Vec::new());
    for (index, line) in trial.typed.lines.iter().chain([""]).enumerate().take(most_replies) {
        let Some(reply) = replies.after(index) else { break };
        text.extend(&reply[..reply.len().min(4 << 10)]);
        text.extend(format!("{line}\n").bytes().filter(|_| index < replies.lines_read()));
    }
    inert_lines(without_escapes(&without_crlf(&text))).lines().take(MOST_LINES).collect::<Vec<_>>().join("\n")
}
