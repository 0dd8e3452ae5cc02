//! Takes a program through all its cases, to what `check` reports, `grade` scores and `learn` requires.

use std::collections::{BTreeMap, BTreeSet};

use super::groups::groups;
use super::judged::Judged;
use super::probe::{Probed, probe};
use super::results::{Abilities, Ability, Occurrence, Status};
use super::{Finding, Manner, Note, Obstacle, Options, Playable, Review, Task, another_game};
use crate::compare::common_prefix;
use crate::coursework::Coursework;
use crate::diagnose::{Defect, Logic, Part};
use crate::dialogue::Engine;
use crate::parallel;
use crate::process::Ending;
use crate::toolchain::{Error, Program};

/// Only so many findings are shrunk.
const MOST_SHRUNK: usize = 16;

pub struct Outcomes<'a> {
    /// The coursework in the program's own reading.
    pub reading: Coursework,
    pub tasks: Vec<Task<'a>>,
    /// One for each task.
    pub statuses: Vec<Status>,
    pub findings: Vec<Finding>,
    pub notes: Vec<Note>,
    pub review: Option<Review>,
    /// By the index of the task, if they are kept.
    pub outputs: BTreeMap<usize, Vec<u8>>,
    pub manner: Manner,
    /// What some case shows to work, and what some case breaks. Both go by the cases that earn points.
    pub earned: Abilities,
    pub broken: BTreeSet<Ability>,
    /// What only the garbage in an unset variable breaks.
    pub broken_by_garbage: BTreeSet<Ability>,
    /// For each size, how many games of the sample were right, and how many were played.
    pub sample: [[usize; 2]; 4],
}

impl Outcomes<'_> {
    /// `None` if it was not reached.
    pub fn works(&self, ability: Ability) -> Option<bool> {
        if self.broken.contains(&ability) { Some(false) } else { self.earned.has(ability).then_some(true) }
    }
}

/// `tasks` gives the cases for the program's reading of what the coursework leaves open.
pub fn judge<'a>(
    program: &dyn Playable,
    coursework: &Coursework,
    options: Options,
    tasks: impl Fn(&Engine) -> Vec<Task<'a>>,
) -> Result<Outcomes<'a>, Error> {
    let twins = program.built().map(Program::with_garbage).unwrap_or_default();
    let probed = probe(program, coursework, options)?;
    let first_tasks = tasks(&probed.subject.engine);
    if let Some(outcomes) = another_game::outcomes(&probed, &first_tasks) {
        return Ok(outcomes);
    }
    let (best, worst) = Judged::new(probed, first_tasks)?.best_and_worst(&twins, coursework, options, tasks)?;

    let mut review = best.review();
    let Judged { probed: Probed { subject, .. }, tasks, results } = &best;
    let mut occurrences = results.occurrences.clone();
    let is_unread = review.as_ref().is_some_and(|review| match review.obstacle {
        Obstacle::TooSlow | Obstacle::TooManyHangs => subject.parser.is_unreadable(),
        obstacle => obstacle == Obstacle::UnknownQuestion || !subject.parser.reads_boxes(),
    });
    if is_unread {
        keep_what_is_certain(&mut occurrences);
    }
    let groups: Vec<_> =
        groups(occurrences, &results.successes, subject.parser.never_marks()).into_iter().enumerate().collect();
    let explain =
        |(index, group): &_| subject.finding(group, tasks, *index < MOST_SHRUNK && !subject.runner.is_given_up());
    let mut findings = Vec::new();
    for finding in parallel::try_map(options.jobs, &groups, explain)? {
        add(&mut findings, finding);
    }
    let is_unclear = |finding: &&Finding| {
        finding.defect == Defect::Logic(Logic::Unclear)
            && finding.shown.iter().any(|&(task, _)| tasks[task].case.earns())
    };
    let unclear = findings.iter().find(is_unclear).filter(|_| review.is_none());
    review = review.or(unclear.map(|finding| best.review_of(Obstacle::UnclearReplies, Some(&finding.answers))));
    let mut broken_by_garbage = BTreeSet::new();
    if let Some((worst, program)) = worst.as_ref().zip(program.built()) {
        broken_by_garbage = &worst.broken() - &best.broken();
        findings.extend(best.unset_variable(worst, program)?);
    }
    let mut statuses: Vec<_> = results.statuses.values().copied().collect();
    for finding in &mut findings {
        let cases = finding.tasks();
        finding.cases = cases.len();
        for case in cases {
            statuses[case] = if statuses[case] == Status::Passed { Status::Failed(0) } else { statuses[case] };
        }
    }
    let notes = best.notes(coursework, findings.iter().all(|finding| matches!(finding.defect, Defect::Format(_))));
    Ok(Outcomes {
        reading: subject.engine.coursework().clone(),
        statuses,
        findings,
        notes,
        review,
        broken: best.broken(),
        broken_by_garbage,
        sample: results.sample,
        manner: subject.manner(),
        earned: if is_unread { Abilities::default() } else { results.earned() },
        outputs: best.results.outputs,
        tasks: best.tasks,
    })
}

/// Where a game went astray and no board shows how, whatever seems wrong after its welcome may only be our answers.
fn keep_what_is_certain(occurrences: &mut Vec<Occurrence>) {
    occurrences.retain(|found| match found.defect {
        Defect::Format(part) => part != Part::SizePrompt && found.at == 0,
        _ => true,
    });
    let crashes = |found: &Occurrence| matches!(found.defect, Defect::Logic(Logic::Stops(Ending::Crashes(_))));
    for found in occurrences.iter_mut().filter(|found| found.behaviour.is_some() && !crashes(found)) {
        (found.defect, found.needs_earlier_game) = (Defect::Logic(Logic::Unclear), false);
    }
}

/// Messages that lose and gain the same words have one defect.
fn add(findings: &mut Vec<Finding>, finding: Finding) {
    let own = edit(&finding);
    let Some(other) = findings.iter_mut().find(|other| own.is_some() && edit(other) == own) else {
        return findings.push(finding);
    };
    let is_above_prompt = other.defect == Defect::Format(Part::MovePrompt) && other.actual.ends_with(&other.expected);
    if is_above_prompt && matches!(finding.defect, Defect::Format(Part::Win | Part::Tie)) {
        other.defect = Defect::Format(Part::Footer);
    }
    other.shown.extend(finding.shown);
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
    let is_message = matches!(finding.defect, Defect::Format(part) if part.is_message() || part == Part::Footer);
    (is_message && edit.iter().flatten().any(u8::is_ascii_alphabetic)).then_some(edit)
}
