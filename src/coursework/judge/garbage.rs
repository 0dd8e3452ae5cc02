//! Finds a variable that has no value, by comparing a program with its twins, whose unset variables hold garbage.

use std::collections::{BTreeMap, BTreeSet};

use super::evidence::finding_of;
use super::judged::Judged;
use super::occurrence::Occurrence;
use super::probe::probe;
use super::subject::Subject;
use super::successes::ability;
use super::trial::Trial;
use super::{Extent, Finding, Options, Place, Reach, Runner, Shown, Task, limits};
use crate::base::parallel;
use crate::coursework::diagnose::Defect;
use crate::coursework::suite::Topic;
use crate::game::dialogue::Engine;
use crate::game::standard::{Behaviour, Coursework};
use crate::program::process::{Ending, Run};
use crate::program::toolchain::{Error, Program};
use crate::transcript::compare::common_prefix;

/// A program as it plays with different values in its unset variables.
pub struct Builds<'t, 'p> {
    /// Whichever values do less harm stand for the program, so that an unset variable is charged only as that.
    pub best: Judged<'t, 'p>,
    /// There is no worst build if the twins play alike.
    pub worst: Option<Judged<'t, 'p>>,
}

/// An occurrence that the worst build has and the best does not.
struct OnlyInWorst<'a> {
    found: &'a Occurrence,
    /// The index of its case among the tasks of the best build. The two may follow different readings, and so have
    /// different tasks.
    task_of_best: usize,
}

impl<'t, 'p> Builds<'t, 'p> {
    /// Takes the first of the `twins` that plays otherwise than the `original` through all the cases too.
    pub fn compare(
        original: Judged<'t, 'p>,
        twins: &'p [Program],
        coursework: &Coursework,
        options: Options<'p>,
        tasks: impl Fn(&Engine) -> Vec<Task<'t>>,
    ) -> Result<Self, Error> {
        let differences = parallel::try_map(options.jobs, twins, |twin| differs(&original, twin))?;
        let Some(index) = differences.iter().position(|&differs| differs) else {
            return Ok(Self { best: original, worst: None });
        };
        let probed = probe(&twins[index], coursework, Options { progress: &|_, _| {}, ..options })?;
        let tasks = tasks(&probed.subject.engine);
        let twin = Judged::new(probed, tasks)?;
        if twin.harm() < original.harm() {
            Ok(Self { best: twin, worst: Some(original) })
        } else {
            Ok(Self { best: original, worst: Some(twin) })
        }
    }
}

/// Whether the twin plays otherwise in a few cases that between them reach all of the program.
fn differs(original: &Judged, twin: &Program) -> Result<bool, Error> {
    let subject = &original.probed.subject;
    let twin_runner = Runner::new(twin, &subject.engine, subject.runner.options);
    let occurrences = &original.results.occurrences;
    let hanging_scripts: BTreeSet<_> =
        occurrences.iter().filter(|found| found.defect.is_hang()).map(|found| found.answers.as_bytes()).collect();
    // A stale value shows only after the right games in the right order, so every session of one size is tried.
    let sessions = original
        .tasks_run()
        .filter(|task| task.case.topic == Topic::Session && task.case.size == original.tasks[0].case.size);

    for task in original.spot_checks().chain(sessions) {
        let answers = &task.case.answers;
        if hanging_scripts.contains(answers.as_bytes()) || subject.runner.is_given_up() {
            continue;
        }
        let trial_by = |runner: &Runner| {
            Trial::new(&subject.engine, &subject.procedure, answers, |lines, session| runner.probe(lines, session))
        };
        let of_twin = trial_by(&twin_runner)?;
        // A program that is right in every case need not be run again to know what it prints.
        if occurrences.is_empty() && of_twin.run.is_complete() && of_twin.run.output == of_twin.session.transcript {
            continue;
        }
        let of_original = trial_by(&subject.runner)?;
        if !of_original.run.ending.is_costly() && plays_otherwise(subject, &of_original, &of_twin.run) {
            return Ok(true);
        }
    }
    Ok(false)
}

fn plays_otherwise(subject: &Subject, original: &Trial, twin: &Run) -> bool {
    let prints_otherwise = original.run.output != twin.output;
    let stops_otherwise = original.run.ending != twin.ending && !matches!(twin.ending, Ending::Exited(_));
    if !prints_otherwise && !stops_otherwise {
        return false;
    }
    let play = original.play(&subject.engine, &subject.parser);
    if play.defects.is_empty() {
        return true;
    }
    // What follows a defect is not judged, so it may differ.
    let judged_bytes = original.replies(&subject.engine).before(play.followed + 1).len();
    prints_otherwise && common_prefix(&original.run.output, &twin.output) < judged_bytes
}

/// The finding for the cases that go wrong only in the `worst` build.
pub fn unset_variable(best: &Judged, worst: &Judged, program: &Program) -> Result<Option<Finding>, Error> {
    let only_in_worst = only_in_worst(best, worst);
    // The example is the shortest that breaks a rule, or else the shortest of all.
    let candidates = only_in_worst.iter().map(|only| only.found);
    let Some(example) = candidates.min_by_key(|found| (found.behaviour.is_none(), found.answers.count())) else {
        return Ok(None);
    };
    let (subject, task) = (&worst.probed.subject, &worst.tasks[example.task]);
    let replay = subject.trial(&example.answers, &task.expected)?;
    let short_limits = limits(subject.runner.options.timeout / 10, &replay.session);
    let variable = program.unset_variable(subject.runner.input(&replay.typed.lines), short_limits);
    let warnings = program.warnings.iter().filter(|warning| warning.kind.contains("uninitialized"));

    let mut shown: BTreeSet<_> =
        only_in_worst.iter().map(|only| Shown { task: only.task_of_best, behaviour: only.found.behaviour }).collect();
    shown.extend(out_of_reach(best, worst, &shown));
    let extent = variable.as_ref().map_or(Extent::Example, |variable| Extent::Variable(variable.name.clone()));
    Ok(Some(Finding {
        defect: Defect::UnsetVariable,
        costs_marks: example.behaviour.is_some(),
        reach: Reach { extent, sides: Vec::new(), shown },
        place: Place {
            source: variable.map(|variable| variable.source),
            warnings: warnings.take(2).cloned().collect(),
            ..Place::default()
        },
        ..finding_of(subject, example, &task.case.name, &replay)
    }))
}

fn only_in_worst<'a>(best: &Judged, worst: &'a Judged) -> Vec<OnlyInWorst<'a>> {
    let in_best: BTreeSet<_> = best.results.occurrences.iter().map(|found| (found.task, found.defect)).collect();
    let index_by_name: BTreeMap<_, _> =
        best.tasks.iter().enumerate().map(|(index, task)| (&task.case.name, index)).collect();
    let mut only_in_worst = Vec::new();
    for found in &worst.results.occurrences {
        if let Some(&task_of_best) = index_by_name.get(&worst.tasks[found.task].case.name)
            && !in_best.contains(&(task_of_best, found.defect))
        {
            only_in_worst.push(OnlyInWorst { found, task_of_best });
        }
    }
    only_in_worst
}

/// The behaviours that the `worst` build never gets to show. One that refuses every move, for example, shows no win.
/// Each is laid to the first case of its size that is `shown` to break on the way.
fn out_of_reach(best: &Judged, worst: &Judged, shown: &BTreeSet<Shown>) -> Vec<Shown> {
    let mut lost = Vec::new();
    for rules in best.probed.subject.engine.coursework().rules() {
        let first_break = shown.iter().find(|Shown { task, behaviour }| {
            let case = &best.tasks[*task].case;
            behaviour.is_some() && case.earns() && case.size == rules.size()
        });
        let Some(&Shown { task, .. }) = first_break else { continue };
        for behaviour in Behaviour::of(rules).into_iter().chain(Behaviour::OF_SESSION) {
            let ability = ability(rules.size(), behaviour);
            if best.results.successes.earned.has(ability) && !worst.results.successes.earned.has(ability) {
                lost.push(Shown { task, behaviour: Some(behaviour) });
            }
        }
    }
    lost
}
