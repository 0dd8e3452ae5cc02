//! A fresh build of a file with some edits, taken through all the cases, and how it compares with an earlier one.

use std::collections::{BTreeMap, BTreeSet};

use crate::assess::{Stage, score};
use crate::coursework::Points;
use crate::diagnose::{Defect, Logic};
use crate::judge::{Finding, Options, Outcomes, Status};
use crate::repair::Chain;
use crate::suite::Topic;
use crate::toolchain::Program;

pub struct Checked<'a> {
    pub chain: Chain,
    pub outcomes: Outcomes<'a>,
    warnings: Vec<String>,
    /// The functionality that it lacks, which is all of it without a mark.
    lack: Points,
    /// Of the cases that fill the board or leave it, those in which an array index is out of range.
    out_of_range: BTreeSet<usize>,
}

/// Two builds may tell one fault by different examples.
fn family(defect: Defect) -> Defect {
    match defect {
        Defect::Logic(Logic::TieForWin) => Defect::Logic(Logic::MissedWin),
        Defect::Logic(Logic::WrongBox(_)) => Defect::Logic(Logic::WrongBox(0)),
        _ => defect,
    }
}

impl<'a> Checked<'a> {
    pub fn new(chain: Chain, program: &Program, outcomes: Outcomes<'a>, options: Options) -> Self {
        let earned = score::parts(&outcomes).iter().filter(|_| outcomes.review.is_none()).map(|part| part.points).sum();
        let warnings = program.warnings.iter().map(|warning| warning.kind.clone()).collect();
        let lack = outcomes.reading.full_mark() - earned;
        let mut checked = Self { chain, outcomes, warnings, lack, out_of_range: BTreeSet::new() };
        let is_out_of_range = |&task: &usize| {
            let Outcomes { tasks, manner, .. } = &checked.outcomes;
            matches!(tasks[task].case.topic, Topic::Tie | Topic::Refusal(_))
                && manner.is_out_of_range(program, options, &tasks[task].case.answers)
        };
        checked.out_of_range = checked.passing().into_iter().filter(is_out_of_range).collect();
        checked
    }

    pub fn of_play(&self) -> impl Iterator<Item = &Finding> {
        self.outcomes.findings.iter().filter(|own| matches!(own.defect, Defect::Logic(_) | Defect::UnsetVariable))
    }

    /// Beside other faults, an edit may only make an unclear reply easier to read. And a score is not judged in the
    /// games whose winner is wrong.
    pub fn can_prove_repair_of(&self, fault: &Finding) -> bool {
        match fault.defect {
            Defect::Logic(Logic::Unclear) => self.of_play().count() == 1,
            Defect::Logic(Logic::WrongScore) => {
                self.of_play().all(|own| own.defect != Defect::Logic(Logic::WrongWinner))
            }
            _ => true,
        }
    }

    /// The tasks that it plays by the rules, in whatever words.
    pub fn passing(&self) -> BTreeSet<usize> {
        let was_run =
            (0..self.outcomes.tasks.len()).filter(|&task| !matches!(self.outcomes.statuses[task], Status::Skipped(_)));
        &was_run.collect::<BTreeSet<_>>() - &self.of_play().flat_map(Finding::tasks).collect()
    }

    /// The cases go by name, since an edit may change how a program reads what the coursework leaves open.
    fn names(&self, tasks: impl IntoIterator<Item = usize>) -> BTreeSet<&str> {
        tasks.into_iter().map(|task| &*self.outcomes.tasks[task].case.name).collect()
    }

    /// Whether it still has a fault of an `earlier` build.
    pub fn shows(&self, earlier: &Self, index: usize) -> bool {
        let fault = &earlier.outcomes.findings[index];
        let cases = earlier.names(fault.tasks());
        let mut alike = self.outcomes.findings.iter().filter(|own| family(own.defect) == family(fault.defect));
        alike.any(|own| {
            own.extent == fault.extent && own.sides == fault.sides || !self.names(own.tasks()).is_disjoint(&cases)
        })
    }

    pub fn is_no_worse_than(&self, earlier: &Self) -> bool {
        let count = |warnings: &[String], kind: &String| warnings.iter().filter(|own| *own == kind).count();
        let gains_warning =
            self.warnings.iter().any(|kind| count(&self.warnings, kind) > count(&earlier.warnings, kind));
        let mut shown = BTreeMap::<&str, Vec<Defect>>::new();
        for finding in &earlier.outcomes.findings {
            earlier
                .names(finding.tasks())
                .into_iter()
                .for_each(|case| shown.entry(case).or_default().push(finding.defect));
        }
        let passed = earlier.names(earlier.passing());
        let is_new = |own: &Finding| {
            let was_shown = |case| shown.get(case).is_some_and(|defects| defects.contains(&own.defect));
            // Messages that differ in the same way are one finding, under the name of either.
            let is_known = matches!(own.defect, Defect::Format(part) if part.is_message());
            self.names(own.tasks())
                .into_iter()
                .any(|case| passed.contains(case) && !was_shown(case) && !(is_known && shown.contains_key(case)))
        };
        // Such an edit is right only by luck.
        let was_in_range = &passed - &earlier.names(earlier.out_of_range.iter().copied());
        let leaves_array = !self.names(self.out_of_range.iter().copied()).is_disjoint(&was_in_range);
        !gains_warning && !leaves_array && self.lack <= earlier.lack && !self.outcomes.findings.iter().any(is_new)
    }

    pub fn is_better_than(&self, earlier: &Self) -> bool {
        let occurrences = |own: &Self| own.outcomes.findings.iter().map(|finding| finding.shown.len()).sum::<usize>();
        self.is_no_worse_than(earlier) && (self.lack < earlier.lack || occurrences(self) < occurrences(earlier))
    }

    /// An edit may bring a hidden fault to light. It may as well have swapped one for another, so unless the slip
    /// is evident it must then gain much, and the new fault must be in another stage.
    pub fn removes_a_fault_of(&self, earlier: &Self) -> bool {
        let (findings, stage) = (&earlier.outcomes.findings, |own: &Finding| Stage::of(own, &self.outcomes.reading));
        let gone: Vec<_> = (0..findings.len())
            .filter(|&index| !self.shows(earlier, index))
            .map(|index| stage(&findings[index]))
            .collect();
        let is_harmless = |own: &Finding| {
            let alike = findings.iter().filter(|other| family(other.defect) == family(own.defect));
            let known: BTreeSet<_> = alike.flat_map(|other| earlier.names(other.tasks())).collect();
            let is_apart = !gone.contains(&stage(own)) && (!known.is_empty() || self.lack <= earlier.lack.share(1, 2));
            !own.costs_marks || is_apart || self.names(own.tasks()).is_subset(&known)
        };
        let is_evident = self.chain.made[earlier.chain.made.len()..].iter().all(|own| own.kind.is_evident());
        !gone.is_empty() && (is_evident || self.outcomes.findings.iter().all(is_harmless))
    }
}
