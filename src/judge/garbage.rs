//! Finds a variable that has no value, by comparing a program with its twins, whose unset variables hold garbage.

use std::collections::{BTreeMap, BTreeSet};

use super::judged::Judged;
use super::probe::probe;
use super::results::{Occurrence, Status, ability};
use super::subject::{Subject, Trial};
use super::{Extent, Finding, Options, Runner, Task, limits};
use crate::compare::common_prefix;
use crate::coursework::{Behaviour, Coursework};
use crate::diagnose::Defect;
use crate::dialogue::Engine;
use crate::parallel;
use crate::process::{Ending, Run};
use crate::suite::Topic;
use crate::toolchain::{Error, Program};

/// The index of a task, and what goes wrong in it.
type Broken = (usize, Option<Behaviour>);

impl<'a, 'b> Judged<'a, 'b> {
    /// Whichever values do less harm stand for the program, so that an unset variable is charged only as that.
    /// There is no worst if its twins play alike.
    pub fn best_and_worst(
        self,
        twins: &'b [Program],
        coursework: &Coursework,
        options: Options<'b>,
        tasks: impl Fn(&Engine) -> Vec<Task<'a>>,
    ) -> Result<(Self, Option<Self>), Error> {
        let differing = parallel::try_map(options.jobs, twins, |twin| self.differs_from(twin))?;
        let Some((twin, _)) = twins.iter().zip(differing).find(|&(_, differs)| differs) else {
            return Ok((self, None));
        };
        let probed = probe(twin, coursework, Options { progress: &|_, _| {}, ..options })?;
        let tasks = tasks(&probed.subject.engine);
        let other = Self::new(probed, tasks)?;
        Ok(if other.harm() < self.harm() { (other, Some(self)) } else { (self, Some(other)) })
    }

    fn differs_from(&self, twin: &Program) -> Result<bool, Error> {
        let Subject { runner, engine, procedure, .. } = &self.probed.subject;
        let twin = Runner::new(twin, engine, runner.options);
        let hangs = self.results.occurrences.iter().filter(|found| found.defect.is_hang());
        let hung: BTreeSet<_> = hangs.map(|found| found.answers.as_bytes()).collect();
        // A stale value shows only after the right games in the right order.
        let sessions = self.tasks.iter().enumerate().filter(|(index, task)| {
            let was_run = matches!(self.results.statuses.get(index), Some(Status::Passed | Status::Failed(_)));
            was_run && task.case.topic == Topic::Session && task.case.size == self.tasks[0].case.size
        });
        let tasks = self.spot_checks().chain(sessions.map(|(_, task)| task));
        for task in tasks.filter(|task| !hung.contains(task.case.answers.as_bytes()) && !runner.is_given_up()) {
            let trial = |runner: &Runner| {
                Trial::new(engine, procedure, &task.case.answers, |lines, session| runner.probe(lines, session))
            };
            let Trial { run: other, session, .. } = trial(&twin)?;
            // A program that is right in every case need not be run again to know what it prints.
            if self.results.occurrences.is_empty() && other.is_complete() && other.output == session.transcript {
                continue;
            }
            let own = trial(runner)?;
            if !own.run.ending.is_costly() && self.plays_otherwise(&own, &other) {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// What follows a defect is not judged, so it may differ.
    fn plays_otherwise(&self, own: &Trial, other: &Run) -> bool {
        let Subject { engine, parser, .. } = &self.probed.subject;
        let prints_otherwise = own.run.output != other.output;
        if !prints_otherwise && (own.run.ending == other.ending || matches!(other.ending, Ending::Exited(_))) {
            return false;
        }
        let play = own.play(engine, parser);
        let judged = own.replies(engine).before(play.followed + 1).len();
        play.defects.is_empty() || prints_otherwise && common_prefix(&own.run.output, &other.output) < judged
    }

    /// The finding for the cases that go wrong only in the `other` build.
    pub fn unset_variable(&self, other: &Self, program: &Program) -> Result<Option<Finding>, Error> {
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
        let variable = program
            .unset_variable(subject.runner.input(&trial.typed.lines), limits(options.timeout / 10, &trial.session));
        let warnings = program.warnings.iter().filter(|warning| warning.kind.contains("uninitialized"));
        let mut shown: BTreeSet<_> = new.iter().filter_map(|found| Some((own_task(found)?, found.behaviour))).collect();
        shown.extend(self.out_of_reach(other, &shown));
        let finding = Finding {
            defect: Defect::UnsetVariable,
            extent: variable.as_ref().map_or(Extent::Example, |variable| Extent::Variable(variable.name.clone())),
            costs_marks: found.behaviour.is_some(),
            source: variable.map(|variable| variable.source),
            function: None,
            shown,
            log: warnings.take(2).map(|warning| warning.message.clone()).collect(),
            ..subject.evidence(found, &task.case.name, &trial)
        };
        Ok(Some(finding))
    }

    /// The behaviours that the `other` build never gets to show, each with a case that it `breaks` on the way.
    fn out_of_reach(&self, other: &Self, breaks: &BTreeSet<Broken>) -> Vec<Broken> {
        let [own, others] = [self, other].map(|judged| judged.results.successes.earned);
        let mut lost = Vec::new();
        for rules in self.probed.subject.engine.coursework().rules() {
            let (size, case) = (rules.size(), |task: usize| &self.tasks[task].case);
            let is_on_the_way =
                |&&(task, broken): &&Broken| broken.is_some() && case(task).earns() && case(task).size == size;
            let Some(&(task, _)) = breaks.iter().find(is_on_the_way) else { continue };
            let is_lost = |&behaviour: &_| own.has(ability(size, behaviour)) && !others.has(ability(size, behaviour));
            let behaviours = Behaviour::of(rules).into_iter().chain(Behaviour::OF_SESSION);
            lost.extend(behaviours.filter(is_lost).map(|behaviour| (task, Some(behaviour))));
        }
        lost
    }
}
