//! A fresh build of a file with some edits, taken through all the cases, and how it compares with an earlier one.

use std::collections::{BTreeMap, BTreeSet};

use crate::coursework::diagnose::{Defect, Logic};
use crate::coursework::exercise::{Stage, score};
use crate::coursework::judge::{Finding, Options, Outcomes};
use crate::coursework::suite::Topic;
use crate::marking::Points;
use crate::marking::repair::{Candidate, Chain, Kind};
use crate::program::toolchain::Program;
use crate::transcript::Status;

pub struct Checked<'a> {
    pub chain: Chain,
    pub outcomes: Outcomes<'a>,
    /// The kind of each warning.
    warnings: Vec<String>,
    /// The points of functionality that it lacks, which is all of them without a mark.
    lost: Points,
    /// Of the cases that fill the board or leave it, those in which an array index is out of range.
    out_of_range: BTreeSet<usize>,
}

/// Two builds may tell one fault by different examples, so defects are compared by their families.
fn family(defect: Defect) -> Defect {
    match defect {
        Defect::Logic(Logic::TieForWin) => Defect::Logic(Logic::MissedWin),
        Defect::Logic(Logic::WrongBox(_)) => Defect::Logic(Logic::WrongBox(0)),
        _ => defect,
    }
}

impl<'a> Checked<'a> {
    pub fn new(chain: Chain, program: &Program, outcomes: Outcomes<'a>, options: Options) -> Self {
        let mut earned = Points::ZERO;
        if outcomes.review.is_none() {
            earned = score::parts(&outcomes).iter().map(|part| part.points).sum();
        }
        let lost = outcomes.reading.full_mark() - earned;
        let warnings = program.warnings.iter().map(|warning| warning.kind.clone()).collect();
        let mut checked = Self { chain, outcomes, warnings, lost, out_of_range: BTreeSet::new() };
        for task in checked.passing() {
            let case = &checked.outcomes.tasks[task].case;
            if matches!(case.topic, Topic::Tie | Topic::Refusal(_))
                && checked.outcomes.manner.is_out_of_range(program, options, &case.answers)
            {
                checked.out_of_range.insert(task);
            }
        }
        checked
    }

    pub fn faults_of_play(&self) -> impl Iterator<Item = &Finding> {
        self.outcomes.findings.iter().filter(|fault| matches!(fault.defect, Defect::Logic(_) | Defect::UnsetVariable))
    }

    /// Whether the fault's going would show that an edit has mended it.
    pub fn can_prove_repair_of(&self, fault: &Finding) -> bool {
        match fault.defect {
            // Beside other faults, an edit may only make an unclear reply easier to read.
            Defect::Logic(Logic::Unclear) => self.faults_of_play().count() == 1,
            // A score is not judged in the games whose winner is wrong.
            Defect::Logic(Logic::WrongScore) => {
                self.faults_of_play().all(|other| other.defect != Defect::Logic(Logic::WrongWinner))
            }
            _ => true,
        }
    }

    /// The tasks that it plays by the rules, in whatever words.
    pub fn passing(&self) -> BTreeSet<usize> {
        let failing: BTreeSet<_> = self.faults_of_play().flat_map(Finding::tasks).collect();
        let was_run = |task: &usize| !matches!(self.outcomes.statuses[*task], Status::Skipped(_));
        (0..self.outcomes.tasks.len()).filter(|task| was_run(task) && !failing.contains(task)).collect()
    }

    /// The names of these tasks' cases. Two builds are compared by name, since an edit may change how a program reads
    /// what the coursework leaves open, and with that its list of tasks.
    fn cases(&self, tasks: impl IntoIterator<Item = usize>) -> BTreeSet<&str> {
        tasks.into_iter().map(|task| &*self.outcomes.tasks[task].case.name).collect()
    }

    fn findings_like(&self, fault: &Finding) -> Vec<&Finding> {
        self.outcomes.findings.iter().filter(|finding| family(finding.defect) == family(fault.defect)).collect()
    }

    /// Whether it still has the fault that has this index in an `earlier` build.
    pub fn shows(&self, earlier: &Self, index: usize) -> bool {
        let fault = &earlier.outcomes.findings[index];
        let its_cases = earlier.cases(fault.tasks());
        self.findings_like(fault).into_iter().any(|finding| {
            let has_same_extent =
                finding.reach.extent == fault.reach.extent && finding.reach.sides == fault.reach.sides;
            has_same_extent || !self.cases(finding.tasks()).is_disjoint(&its_cases)
        })
    }

    pub fn is_no_worse_than(&self, earlier: &Self) -> bool {
        let passed = earlier.cases(earlier.passing());
        self.lost <= earlier.lost
            && !self.gains_warning(earlier)
            && !self.leaves_array(earlier, &passed)
            && !self.breaks_case(earlier, &passed)
    }

    fn gains_warning(&self, earlier: &Self) -> bool {
        let count = |warnings: &[String], kind: &String| warnings.iter().filter(|warning| *warning == kind).count();
        self.warnings.iter().any(|kind| count(&self.warnings, kind) > count(&earlier.warnings, kind))
    }

    /// Whether an index is newly out of range in a case that had `passed`. Such an edit is right only by luck.
    fn leaves_array(&self, earlier: &Self, passed: &BTreeSet<&str>) -> bool {
        let known = earlier.cases(earlier.out_of_range.iter().copied());
        self.cases(self.out_of_range.iter().copied()).iter().any(|case| passed.contains(case) && !known.contains(case))
    }

    /// Whether a case that had `passed` shows a new defect. It may have had defects of format before.
    fn breaks_case(&self, earlier: &Self, passed: &BTreeSet<&str>) -> bool {
        let mut earlier_defects = BTreeMap::<&str, Vec<Defect>>::new();
        for finding in &earlier.outcomes.findings {
            for case in earlier.cases(finding.tasks()) {
                earlier_defects.entry(case).or_default().push(finding.defect);
            }
        }
        self.outcomes.findings.iter().any(|finding| {
            // Messages that differ in the same way are one finding, under the name of either.
            let is_message = finding.defect.is_message();
            let was_in = |case: &str| {
                earlier_defects.get(case).is_some_and(|defects| is_message || defects.contains(&finding.defect))
            };
            self.cases(finding.tasks()).into_iter().any(|case| passed.contains(case) && !was_in(case))
        })
    }

    pub fn is_better_than(&self, earlier: &Self) -> bool {
        self.is_no_worse_than(earlier) && (self.lost < earlier.lost || self.occurrences() < earlier.occurrences())
    }

    fn occurrences(&self) -> usize {
        self.outcomes.findings.iter().map(|finding| finding.reach.shown.len()).sum()
    }

    /// Whether a fault of the `earlier` build has gone, and seems not just to have been swapped for another. That is
    /// enough to search on from here.
    pub fn removes_a_fault_of(&self, earlier: &Self) -> bool {
        let mut mended_stages = Vec::new();
        for (index, fault) in earlier.outcomes.findings.iter().enumerate() {
            if !self.shows(earlier, index) {
                mended_stages.push(Stage::of(fault, &self.outcomes.reading));
            }
        }
        if mended_stages.is_empty() {
            return false;
        }
        let is_evident = self.edits_since(earlier).iter().all(|edit| edit.kind.is_evident());
        is_evident || !self.outcomes.findings.iter().any(|fault| self.may_be_swapped_in(fault, earlier, &mended_stages))
    }

    /// Whether its edits since the `earlier` build may be told to the student.
    ///
    /// A wrong guess often ends a fault too, as by keeping a loop from its work. We cannot tell the fault that it leaves
    /// from one that a right guess brings to light. So a guess counts only once that fault is repaired as well.
    pub fn proves_repair_of(&self, earlier: &Self) -> bool {
        let is_in_doubt = self.has_guess_since(earlier) && self.has_new_fault(earlier);
        !is_in_doubt && self.removes_a_fault_of(earlier)
    }

    pub fn edits_since(&self, earlier: &Self) -> &[Candidate] {
        &self.chain.made[earlier.chain.made.len()..]
    }

    fn has_guess_since(&self, earlier: &Self) -> bool {
        self.edits_since(earlier).iter().any(|edit| !edit.kind.is_evident() && edit.kind != Kind::Message)
    }

    /// A wrong message does not count, since no guess writes one.
    fn has_new_fault(&self, earlier: &Self) -> bool {
        let is_new = |fault: &Finding| earlier.findings_like(fault).iter().all(|like| !like.costs_marks);
        self.outcomes.findings.iter().any(|fault| fault.costs_marks && !fault.defect.is_message() && is_new(fault))
    }

    /// Whether one of its faults may have been made by the edit, rather than been there before.
    ///
    /// An edit may bring a hidden fault to light, as a mended test for a win shows a wrong score. That is believed only
    /// if the fault is in another stage than those mended, and either its like was seen before or the edit gains much.
    fn may_be_swapped_in(&self, fault: &Finding, earlier: &Self, mended_stages: &[Stage]) -> bool {
        if !fault.costs_marks {
            return false;
        }
        let known_cases = earlier.cases(earlier.findings_like(fault).into_iter().flat_map(Finding::tasks));
        if self.cases(fault.tasks()).is_subset(&known_cases) {
            return false;
        }
        let is_in_other_stage = !mended_stages.contains(&Stage::of(fault, &self.outcomes.reading));
        let gains_much = self.lost <= earlier.lost.share(1, 2);
        let was_hidden = is_in_other_stage && (!known_cases.is_empty() || gains_much);
        !was_hidden
    }
}
