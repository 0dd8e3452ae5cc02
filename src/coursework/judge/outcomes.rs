//! Takes a program through all its cases, to what `check` reports, `grade` scores and `learn` requires.

use std::collections::{BTreeMap, BTreeSet};

use super::example::Explainer;
use super::garbage::{self, Builds};
use super::groups::groups;
use super::judged::Judged;
use super::occurrence::Occurrence;
use super::probe::probe;
use super::results::Results;
use super::successes::{Abilities, Ability};
use super::{Finding, Manner, Note, Obstacle, Options, Playable, Review, Tally, Task, another_game};
use crate::base::parallel;
use crate::coursework::diagnose::{Defect, Logic, Part, ReplyParser};
use crate::game::dialogue::Engine;
use crate::game::standard::Coursework;
use crate::program::process::Ending;
use crate::program::toolchain::{Error, Program};
use crate::transcript::Status;
use crate::transcript::compare::common_prefix;

/// Only so many findings are shrunk.
const MOST_SHRUNK: usize = 16;

pub struct Outcomes<'a> {
    /// The coursework in the program's own reading.
    pub reading: Coursework,
    pub tasks: Vec<Task<'a>>,
    /// There is one status for each task.
    pub statuses: Vec<Status>,
    pub findings: Vec<Finding>,
    pub notes: Vec<Note>,
    pub review: Option<Review>,
    /// The output of each task, by its index, if the options ask to keep it.
    pub outputs: BTreeMap<usize, Vec<u8>>,
    pub manner: Manner,
    /// What some case that earns points shows to work.
    pub earned: Abilities,
    /// What some case that earns points shows to be broken.
    pub broken: BTreeSet<Ability>,
    /// What only the garbage in an unset variable breaks.
    pub broken_by_garbage: BTreeSet<Ability>,
    /// For each size, how the games of the sample went.
    pub sample: [Tally; 4],
}

impl Outcomes<'_> {
    /// The answer is `None` if no case got as far as the ability.
    pub fn works(&self, ability: Ability) -> Option<bool> {
        if self.broken.contains(&ability) {
            Some(false)
        } else if self.earned.has(ability) {
            Some(true)
        } else {
            None
        }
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
    let original = Judged::new(probed, first_tasks)?;
    let Builds { best, worst } = Builds::compare(original, &twins, coursework, options, tasks)?;
    let subject = &best.probed.subject;

    let mut review = best.review();
    let mut occurrences = best.results.occurrences.clone();
    let is_unread = review.as_ref().is_some_and(|review| leaves_play_unread(review.obstacle, &subject.parser));
    if is_unread {
        keep_what_is_certain(&mut occurrences);
    }
    let mut findings = findings(&best, occurrences, options.jobs)?;
    if review.is_none() {
        review = review_of_unclear_finding(&best, &findings);
    }

    let mut broken_by_garbage = BTreeSet::new();
    if let (Some(worst), Some(program)) = (&worst, program.built()) {
        broken_by_garbage = &worst.broken() - &best.broken();
        findings.extend(garbage::unset_variable(&best, worst, program)?);
    }

    let plays_right = findings.iter().all(|finding| matches!(finding.defect, Defect::Format(_)));
    Ok(Outcomes {
        reading: subject.engine.coursework().clone(),
        statuses: statuses(&best.results, &findings),
        findings,
        notes: best.notes(coursework, plays_right),
        review,
        broken: best.broken(),
        broken_by_garbage,
        sample: best.results.sample,
        manner: Manner::of(subject),
        earned: if is_unread { Abilities::default() } else { best.results.earned() },
        outputs: best.results.outputs,
        tasks: best.tasks,
    })
}

/// Whether, with this obstacle, no board shows what became of our answers.
fn leaves_play_unread(obstacle: Obstacle, parser: &ReplyParser) -> bool {
    match obstacle {
        Obstacle::UnknownQuestion => true,
        Obstacle::TooSlow | Obstacle::TooManyHangs => parser.is_unreadable(),
        _ => !parser.reads_boxes(),
    }
}

/// Where a game went astray and no board shows how, whatever seems wrong after its welcome may only be our answers.
fn keep_what_is_certain(occurrences: &mut Vec<Occurrence>) {
    occurrences.retain(|found| match found.defect {
        Defect::Format(part) => part != Part::SizePrompt && found.at == 0,
        _ => true,
    });
    for found in occurrences {
        let crashes = matches!(found.defect, Defect::Logic(Logic::Stops(Ending::Crashes(_))));
        if found.behaviour.is_some() && !crashes {
            found.defect = Defect::Logic(Logic::Unclear);
            found.needs_earlier_game = false;
        }
    }
}

/// One finding for each cause of these occurrences, the gravest first.
fn findings(judged: &Judged, occurrences: Vec<Occurrence>, jobs: usize) -> Result<Vec<Finding>, Error> {
    let subject = &judged.probed.subject;
    let groups = groups(occurrences, &judged.results.successes, subject.parser.never_marks());
    let numbered: Vec<_> = groups.iter().enumerate().collect();
    let explained = parallel::try_map(jobs, &numbered, |&(index, group)| {
        let shrinks = index < MOST_SHRUNK && !subject.runner.is_given_up();
        Explainer { subject, tasks: &judged.tasks, group, shrinks }.finding()
    })?;
    let mut findings = Vec::new();
    for finding in explained {
        add_or_merge(&mut findings, finding);
    }
    Ok(findings)
}

/// A finding becomes unclear when its replay does not show the defect again.
fn review_of_unclear_finding(judged: &Judged, findings: &[Finding]) -> Option<Review> {
    let unclear = findings.iter().find(|finding| {
        finding.defect == Defect::Logic(Logic::Unclear)
            && finding.reach.shown.iter().any(|shown| judged.tasks[shown.task].case.earns())
    })?;
    Some(judged.review_of(Obstacle::UnclearReplies, Some(&unclear.example.answers)))
}

/// A case that passed in the best build still fails if it shows a finding, as it may with an unset variable.
fn statuses(results: &Results, findings: &[Finding]) -> Vec<Status> {
    let mut statuses: Vec<_> = results.statuses.values().copied().collect();
    for task in findings.iter().flat_map(Finding::tasks) {
        if statuses[task] == Status::Passed {
            statuses[task] = Status::Failed(0);
        }
    }
    statuses
}

/// Messages that lose and gain the same words have one defect. "player" for "Player" in the prompt and in the win is one.
fn add_or_merge(findings: &mut Vec<Finding>, finding: Finding) {
    if let Some(rewording) = Rewording::of(&finding)
        && let Some(earlier) = findings.iter_mut().find(|earlier| Rewording::of(earlier).as_ref() == Some(&rewording))
    {
        // Text that stands above the prompt and above a result belongs to neither.
        let is_above_prompt = earlier.defect == Defect::Format(Part::MovePrompt)
            && earlier.evidence.actual.ends_with(&earlier.evidence.expected);
        if is_above_prompt && matches!(finding.defect, Defect::Format(Part::Win | Part::Tie)) {
            earlier.defect = Defect::Format(Part::Footer);
        }
        earlier.reach.shown.extend(finding.reach.shown);
    } else {
        findings.push(finding);
    }
}

/// The text that a message loses and gains between its unchanged start and end, with 0 for each digit.
#[derive(PartialEq, Eq)]
struct Rewording {
    lost: Vec<u8>,
    gained: Vec<u8>,
}

impl Rewording {
    /// There is none unless the finding is about a message, and a letter changes.
    fn of(finding: &Finding) -> Option<Self> {
        let is_message = matches!(finding.defect, Defect::Format(part) if part.is_message() || part == Part::Footer);
        if !is_message {
            return None;
        }
        let (expected, actual) = (with_zeros(&finding.evidence.expected), with_zeros(&finding.evidence.actual));
        // Text that is put before the whole message may by chance start as the message does.
        let same_start = if actual.ends_with(&expected) { 0 } else { common_prefix(&expected, &actual) };
        let (expected, actual) = (&expected[same_start..], &actual[same_start..]);
        let same_end = expected.iter().rev().zip(actual.iter().rev()).take_while(|(one, other)| one == other).count();
        let lost = expected[..expected.len() - same_end].trim_ascii().to_vec();
        let gained = actual[..actual.len() - same_end].trim_ascii().to_vec();
        let changes_a_letter = lost.iter().chain(&gained).any(u8::is_ascii_alphabetic);
        changes_a_letter.then_some(Self { lost, gained })
    }
}

fn with_zeros(text: &[u8]) -> Vec<u8> {
    text.iter().map(|&byte| if byte.is_ascii_digit() { b'0' } else { byte }).collect()
}
