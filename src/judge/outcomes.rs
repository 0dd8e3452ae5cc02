//! Takes a program through all its cases, to what `check` reports, `grade` scores and `learn` requires.

use std::collections::{BTreeMap, BTreeSet};

use super::cases::{Ability, Occurrence, Results, Skip, Status, Successes, ability};
use super::groups::{Group, groups, settle};
use super::probe::{Probed, probe};
use super::subject::{Subject, Trial};
use super::{Expected, Extent, Finding, Note, Obstacle, Options, Review, Task, limits};
use crate::compare::common_prefix;
use crate::coursework::Coursework;
use crate::diagnose::{Defect, Logic, Part};
use crate::dialogue::Engine;
use crate::process::Ending;
use crate::suite::{Answers, Topic};
use crate::text::{inert_lines, without_crlf, without_escapes};
use crate::toolchain::{Error, Program};

/// Only so many findings are shrunk.
const MOST_SHRUNK: usize = 16;

/// A program goes to review if more than one case in so many has a reply that cannot be read.
const CASES_PER_UNCLEAR: usize = 100;

pub struct Outcomes<'a> {
    /// The coursework in the program's own reading.
    pub reading: Coursework,
    pub tasks: Vec<Task<'a>>,
    /// For each task, how it ended and the indexes of the findings that it shows.
    pub statuses: Vec<(Status, Vec<usize>)>,
    pub findings: Vec<Finding>,
    pub notes: Vec<Note>,
    pub review: Option<Review>,
    /// By the index of the task, if they are kept.
    pub outputs: BTreeMap<usize, Vec<u8>>,
    successes: Successes,
    broken: BTreeSet<Ability>,
    /// What only the garbage in an unset variable breaks.
    pub broken_by_garbage: BTreeSet<Ability>,
    /// For each size, how many games of the sample were right, and how many were played.
    pub sample: [[usize; 2]; 4],
}

impl Outcomes<'_> {
    /// `None` if it was not reached.
    pub fn works(&self, ability: Ability) -> Option<bool> {
        if self.broken.contains(&ability) { Some(false) } else { self.successes.shows(ability).then_some(true) }
    }
}

/// One build of the program, taken through the cases.
struct Judged<'a, 'b> {
    probed: Probed<'b>,
    tasks: Vec<Task<'a>>,
    results: Results,
}

/// `tasks` gives the cases for the program's reading of what the coursework leaves open.
pub fn judge<'a>(
    program: &Program,
    coursework: &Coursework,
    options: Options,
    tasks: impl Fn(&Engine) -> Vec<Task<'a>>,
) -> Result<Outcomes<'a>, Error> {
    let with_garbage = program.with_garbage(options.toolchain);
    let mut best = Judged::new(program, coursework, options, &tasks)?;
    let mut worst = None;
    if let Some(twin) = &with_garbage
        && best.differs_from(twin)?
    {
        // Whichever values do less harm stand for the program, so that an unset variable is charged only as that.
        let mut other = Judged::new(twin, coursework, Options { progress: &|_| {}, ..options }, &tasks)?;
        if other.harm() < best.harm() {
            std::mem::swap(&mut best, &mut other);
        }
        worst = Some(other);
    }

    let review = best.review();
    let Judged { probed: Probed { subject, .. }, tasks, results } = &best;
    let mut occurrences = results.occurrences.clone();
    if review.as_ref().is_some_and(|review| review.obstacle == Obstacle::NoGame) {
        // Whatever else seems wrong may only be our answers.
        occurrences.retain(|found| matches!(found.defect, Defect::Logic(_) | Defect::Format(Part::Welcome)));
        occurrences
            .iter_mut()
            .filter(|found| found.behaviour.is_some())
            .for_each(|found| found.defect = Defect::Logic(Logic::Unclear));
    }
    let mut findings = Vec::new();
    for (index, group) in groups(occurrences, &results.successes, subject.parser.never_marks()).into_iter().enumerate()
    {
        let finding = subject.finding(&group, tasks, index < MOST_SHRUNK && !subject.runner.is_too_slow())?;
        add(&mut findings, finding, &group);
    }
    let mut statuses: Vec<_> = results.statuses.values().map(|&status| (status, Vec::new())).collect();
    let mut broken_by_garbage = BTreeSet::new();
    if let Some(worst) = &worst {
        broken_by_garbage = &worst.broken() - &best.broken();
        if let Some((finding, cases)) = best.unset_variable(worst, program)? {
            let place = findings.partition_point(|(other, _): &(Finding, _)| other.defect < finding.defect);
            findings.insert(place, (finding, cases));
        }
    }
    for (index, (_, cases)) in findings.iter().enumerate() {
        for &case in cases {
            let (status, shown) = &mut statuses[case];
            *status = if *status == Status::Passed { Status::Failed(0) } else { *status };
            shown.push(index);
        }
    }
    let notes = best.notes(coursework, findings.iter().all(|(finding, _)| matches!(finding.defect, Defect::Format(_))));
    Ok(Outcomes {
        reading: subject.engine.coursework().clone(),
        statuses,
        findings: findings.into_iter().map(|(finding, cases)| Finding { cases: cases.len(), ..finding }).collect(),
        notes,
        review,
        broken: best.broken(),
        broken_by_garbage,
        sample: results.sample,
        successes: best.results.successes,
        outputs: best.results.outputs,
        tasks: best.tasks,
    })
}

/// Messages that lose and gain the same words have one defect.
fn add(findings: &mut Vec<(Finding, BTreeSet<usize>)>, finding: Finding, group: &Group) {
    let cases = group.occurrences.iter().map(|found| found.task);
    let own = edit(&finding);
    match findings.iter_mut().find(|(other, _)| own.is_some() && edit(other) == own) {
        Some((_, shown)) => shown.extend(cases),
        None => findings.push((finding, cases.collect())),
    }
}

/// The words that a message loses and gains, without its numbers.
fn edit(finding: &Finding) -> Option<[Vec<u8>; 2]> {
    let [expected, actual] = [&finding.expected, &finding.actual]
        .map(|text| text.iter().map(|&byte| if byte.is_ascii_digit() { b'0' } else { byte }).collect::<Vec<_>>());
    let start = if actual.ends_with(&expected) { 0 } else { common_prefix(&expected, &actual) };
    let end = expected[start..]
        .iter()
        .rev()
        .zip(actual[start..].iter().rev())
        .take_while(|(one, other)| one == other)
        .count();
    let edit = [expected, actual].map(|text| text[start..text.len() - end].trim_ascii().to_vec());
    let is_message = matches!(finding.defect, Defect::Format(part) if part.is_message());
    (is_message && edit.iter().flatten().any(u8::is_ascii_alphabetic)).then_some(edit)
}

impl<'a, 'b> Judged<'a, 'b> {
    fn new(
        program: &'b Program,
        coursework: &Coursework,
        options: Options<'b>,
        tasks: impl Fn(&Engine) -> Vec<Task<'a>>,
    ) -> Result<Self, Error> {
        let probed = probe(program, coursework, options)?;
        let Probed { subject, first, .. } = &probed;
        let tasks = tasks(&subject.engine);
        let lines_read = first.replies(&subject.engine).lines_read();
        let hanging: Option<Answers> =
            (first.run.ending.is_costly() && subject.procedure == first.procedure && lines_read <= 1)
                .then(|| first.answers.iter().take(lines_read).collect());
        let mut results = subject.run_cases(&tasks, hanging.as_ref())?;
        settle(&mut results.occurrences);
        Ok(Self { probed, tasks, results })
    }

    fn broken(&self) -> BTreeSet<Ability> {
        self.results
            .occurrences
            .iter()
            .filter_map(|found| Some(ability(self.tasks[found.task].case.size, found.behaviour?)))
            .collect()
    }

    fn harm(&self) -> (bool, usize, usize) {
        let unplayed = self.results.statuses.values().filter(|status| matches!(status, Status::Skipped(_))).count();
        let all = &self.results.occurrences;
        (!self.probed.is_understood, unplayed + all.iter().filter(|found| found.behaviour.is_some()).count(), all.len())
    }

    /// The last case of each size and topic, which between them reach all of a program.
    fn spot_checks(&self) -> impl Iterator<Item = &Task<'a>> {
        let was_run = self
            .tasks
            .iter()
            .zip(self.results.statuses.values())
            .filter(|(_, status)| !matches!(status, Status::Skipped(_)));
        let own = was_run.map(|(task, _)| task).filter(|task| matches!(task.expected, Expected::Engine));
        own.map(|task| ((task.case.size, task.case.topic), task)).collect::<BTreeMap<_, _>>().into_values()
    }

    fn differs_from(&self, twin: &Program) -> Result<bool, Error> {
        let Subject { runner, engine, procedure, .. } = &self.probed.subject;
        let twin = super::Runner::new(twin, engine, runner.options);
        let stops =
            |found: &&Occurrence| matches!(found.defect, Defect::Logic(Logic::Stops(ending)) if ending.is_costly());
        let hung: BTreeSet<_> =
            self.results.occurrences.iter().filter(stops).map(|found| &found.answers).map(Answers::as_bytes).collect();
        for task in
            self.spot_checks().filter(|task| !hung.contains(task.case.answers.as_bytes()) && !runner.is_too_slow())
        {
            let own = Trial::new(engine, procedure, &task.case.answers, |lines, session| runner.probe(lines, session))?;
            // What follows a defect is not judged, so it may differ.
            let play = own.play(engine, &self.probed.subject.parser);
            let judged = own.replies(engine).before(play.followed + 1).len();
            let other = if own.run.ending.is_costly() { continue } else { twin.probe(&own.typed.lines, &own.session)? };
            if common_prefix(&own.run.output, &other.output) < judged && own.run.output != other.output
                || play.defects.is_empty()
                    && (!matches!(other.ending, Ending::Exited(_)) || own.run.output != other.output)
            {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// The finding for the cases that go wrong only in the `other` build, with those cases.
    fn unset_variable(&self, other: &Self, program: &Program) -> Result<Option<(Finding, BTreeSet<usize>)>, Error> {
        let known: BTreeSet<_> = self.results.occurrences.iter().map(|found| (found.task, found.defect)).collect();
        let index_of: BTreeMap<_, _> =
            self.tasks.iter().enumerate().map(|(index, task)| (&task.case.name, index)).collect();
        let own_task = |found: &Occurrence| index_of.get(&other.tasks[found.task].case.name).copied();
        let new: Vec<_> = other
            .results
            .occurrences
            .iter()
            .filter(|found| own_task(found).is_some_and(|task| !known.contains(&(task, found.defect))))
            .collect();
        let Some(found) = new.iter().min_by_key(|found| (found.behaviour.is_none(), found.answers.count())) else {
            return Ok(None);
        };
        let (subject, task) = (&other.probed.subject, &other.tasks[found.task]);
        let (trial, options) = (subject.trial(&found.answers, &task.expected)?, subject.runner.options);
        let variable = program.unset_variable(
            options.toolchain,
            subject.runner.input(&trial.typed.lines),
            limits(options.timeout / 10, &trial.session),
        );
        let warnings = program.warnings.iter().filter(|warning| warning.kind.contains("uninitialized"));
        let finding = Finding {
            defect: Defect::UnsetVariable,
            extent: variable.as_ref().map_or(Extent::Example, |variable| Extent::Variable(variable.name.clone())),
            costs_marks: found.behaviour.is_some(),
            source: variable.map(|variable| variable.source),
            function: None,
            log: warnings.take(2).map(|warning| warning.message.clone()).collect(),
            ..subject.evidence(found, &task.case.name, &trial)
        };
        Ok(Some((finding, new.iter().filter_map(|found| own_task(found)).collect())))
    }

    fn review(&self) -> Option<Review> {
        let Probed { subject, first, is_understood } = &self.probed;
        let logic: Vec<_> = self.results.occurrences.iter().filter(|found| found.behaviour.is_some()).collect();
        let unclear: Vec<_> =
            logic.iter().copied().filter(|found| found.defect == Defect::Logic(Logic::Unclear)).collect();
        let is_of_session = |found: &&Occurrence| {
            found.behaviour.is_some_and(|behaviour| ability(crate::game::Size::CLASSIC, behaviour).0.is_none())
        };
        let (obstacle, examples) = match () {
            () if subject.runner.is_too_slow() => (Obstacle::TooSlow, Vec::new()),
            () if !is_understood && !logic.is_empty() => (Obstacle::NoGame, Vec::new()),
            () if subject.runner.hangs_too_often() => (Obstacle::TooManyHangs, Vec::new()),
            () if unclear.len() * CASES_PER_UNCLEAR > self.tasks.len() || unclear.iter().any(is_of_session) => {
                (Obstacle::UnclearReplies, unclear)
            }
            () if subject.parser.is_unreadable() && !logic.iter().all(is_of_session) => {
                (Obstacle::UnreadableBoard, logic)
            }
            () if subject.parser.results_are_alike() => (Obstacle::AlikeResults, Vec::new()),
            () => return None,
        };
        let example = examples.into_iter().min_by_key(|found| found.answers.count());
        let trial = example.and_then(|found| subject.trial(&found.answers, &Expected::Engine).ok());
        Some(Review { obstacle, transcript: with_answers(trial.as_ref().unwrap_or(first), &subject.engine) })
    }

    /// An index out of range is looked for only in a program that `plays_right`.
    fn notes(&self, coursework: &Coursework, plays_right: bool) -> Vec<Note> {
        let Subject { runner, engine, procedure, .. } = &self.probed.subject;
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
        let out_of_range = self.spot_checks().filter(far_off).take_while(|_| plays_right).find_map(|task| {
            let session = crate::suite::Session::play(engine, &task.case.answers);
            let typed = procedure.translate(&task.case.answers, &session.steps);
            runner
                .program
                .trace(runner.options.toolchain, runner.input(&typed.lines), limits(runner.options.timeout, &session))?
                .out_of_range
        });
        notes.extend(out_of_range.map(Note::OutOfRange));

        let weights = || self.tasks.iter().map(|task| task.case.weight).zip(self.results.statuses.values());
        let skipped = weights()
            .filter(|(_, status)| **status == Status::Skipped(Skip::AfterHang))
            .map(|(weight, _)| weight)
            .sum();
        let left = self.results.left_children;
        notes.extend((left > 0).then_some(Note::LeftChildren(left)));
        notes.extend(
            weights()
                .any(|(weight, status)| matches!(status, Status::Failed(passed) if passed + 1 < weight))
                .then_some(Note::SkippedAfterFault),
        );
        notes.extend((skipped > 0).then_some(Note::SkippedAfterHang(skipped)));
        notes
    }
}

/// A run as a person would have seen it, with each answer where it was typed.
fn with_answers(trial: &Trial, engine: &Engine) -> String {
    const MOST_LINES: usize = 200;
    let (replies, mut text) = (trial.replies(engine), Vec::new());
    for (index, line) in trial.typed.lines.iter().chain([""]).enumerate() {
        let Some(reply) = replies.after(index) else { break };
        text.extend(&reply[..reply.len().min(4 << 10)]);
        text.extend(format!("{line}\n").bytes().filter(|_| index < replies.lines_read()));
    }
    inert_lines(without_escapes(&without_crlf(&text))).lines().take(MOST_LINES).collect::<Vec<_>>().join("\n")
}
