//! Repairs a program that compiles, edit by edit. An edit counts only once a fresh build of it has had every case.

use std::collections::BTreeSet;
use std::sync::Arc;

use tree_sitter::Node;

use super::checked::Checked;
use super::checker::Checker;
use super::sifting::{self, MOST_FAULTS};
use super::wording::Rewordings;
use crate::coursework::check::Plan;
use crate::coursework::diagnose::Defect;
use crate::coursework::judge::{Extent, Finding, Options, Outcomes};
use crate::marking::assess::{Repair, Repairs, Suspects};
use crate::marking::repair::{Candidate, Chain, Coverage, Kind, candidates};
use crate::program::source::{Source, SourceLine};
use crate::program::toolchain::{Program, Toolchain};

/// The most edits of play in one file.
const MOST_EDITS: usize = 5;

/// More lines than this are no help in finding a fault.
const MOST_SUSPECTS: usize = 3;

/// A repair in the making.
struct Found {
    /// The indexes of the findings of the unedited program that it removes.
    faults: Vec<usize>,
    edits: Vec<Candidate>,
}

/// `program` and `outcomes` are those of the unedited `sources`.
pub fn search<'a>(
    plan: &'a Plan<'a>,
    toolchain: &'a Toolchain,
    options: Options<'a>,
    sources: &[Arc<Source>],
    program: &Program,
    outcomes: Outcomes<'a>,
) -> Repairs {
    let mut checker = Checker::new(plan, toolchain, options);
    let mut rewordings = Rewordings::default();
    let original = Checked::new(Chain::new(sources), program, outcomes, options);
    let coverage = checker.coverage(&original.chain);

    let mut found = Vec::new();
    // This is the latest build whose edits have all been credited with a fault.
    let mut proved: Option<Checked> = None;
    // An edit that makes the program better but removes no fault waits here, in case the next one completes it.
    let mut waiting: Option<Checked> = None;
    loop {
        let base = proved.as_ref().unwrap_or(&original);
        let current = waiting.as_ref().unwrap_or(base);
        let known_coverage = if current.chain.made.is_empty() { coverage.as_ref() } else { None };
        let next =
            rewordings.try_new(&mut checker, current).or_else(|| edit_code(&mut checker, current, known_coverage));
        let Some(next) = next else { break };
        if next.removes_a_fault_of(base) {
            let is_gone = |fault: &usize| !next.shows(&original, *fault) && !is_repaired(&found, *fault);
            let faults = (0..original.outcomes.findings.len()).filter(is_gone).collect();
            let edits = next.chain.made[base.chain.made.len()..].to_vec();
            credit(&mut found, Found { faults, edits }, &original.outcomes.findings, &rewordings);
            proved = Some(next);
            waiting = None;
        } else {
            waiting = Some(next);
        }
    }
    Repairs {
        suspects: coverage.map(|coverage| suspects(&original, &coverage, &found)).unwrap_or_default(),
        found: found.into_iter().map(|repair| Repair::new(&sources[0], repair.faults, &repair.edits)).collect(),
        is_cut_short: checker.is_cut_short,
        ..Repairs::default()
    }
}

fn is_repaired(found: &[Found], fault: usize) -> bool {
    found.iter().any(|repair| repair.faults.contains(&fault))
}

/// Adds the edits of one step, and the faults that have gone with them, to the repairs that were `found`.
fn credit(found: &mut Vec<Found>, mut step: Found, findings: &[Finding], rewordings: &Rewordings) {
    // Messages are mended together, but each is told as a repair by itself.
    for (defect, rewording) in rewordings.edits() {
        let fault = step.faults.iter().position(|&fault| findings[fault].defect == defect);
        let edit = step.edits.iter().position(|edit| edit == rewording);
        if let (Some(fault), Some(edit)) = (fault, edit) {
            found.push(Found { faults: vec![step.faults.remove(fault)], edits: vec![step.edits.remove(edit)] });
        }
    }
    // Edits without a fault mend one that the last repair uncovered, and faults without an edit went with that repair.
    let is_incomplete = step.faults.is_empty() || step.edits.is_empty();
    if is_incomplete && let Some(last) = found.last_mut() {
        last.faults.extend(step.faults);
        last.edits.extend(step.edits);
    } else if !step.faults.is_empty() {
        found.push(step);
    }
}

/// The program with one more edit of its code, which makes it better and nothing worse.
fn edit_code<'a>(checker: &mut Checker<'a>, current: &Checked, coverage: Option<&Coverage>) -> Option<Checked<'a>> {
    if current.chain.made.iter().filter(|edit| edit.kind != Kind::Message).count() >= MOST_EDITS {
        return None;
    }
    if let Some(next) = set_variable(checker, current) {
        return Some(next);
    }
    let faults = faults_to_seek(current);
    if faults.is_empty() {
        return None;
    }
    match coverage {
        Some(coverage) => sifting::best_edit(checker, current, &faults, coverage),
        None => {
            let coverage = checker.coverage(&current.chain)?;
            sifting::best_edit(checker, current, &faults, &coverage)
        }
    }
}

/// The first few faults of play, and then of format.
fn faults_to_seek<'c>(current: &'c Checked) -> Vec<&'c Finding> {
    let of_play = current
        .faults_of_play()
        .filter(|fault| fault.defect != Defect::UnsetVariable && current.can_prove_repair_of(fault));
    let of_format =
        current.outcomes.findings.iter().filter(|fault| fault.costs_marks && matches!(fault.defect, Defect::Format(_)));
    of_play.chain(of_format).take(MOST_FAULTS).collect()
}

/// Gives an unset variable a first value. A schema has no garbage to sift by, but the line and the name are known.
fn set_variable<'a>(checker: &mut Checker<'a>, current: &Checked) -> Option<Checked<'a>> {
    let line =
        current.faults_of_play().find(|fault| fault.defect == Defect::UnsetVariable)?.place.source.as_ref()?.line;
    let name = current.faults_of_play().find_map(|fault| match &fault.reach.extent {
        Extent::Variable(name) => Some(name),
        _ => None,
    })?;
    let source = &current.chain.source;
    let is_on_line = |node: Node| (node.start_position().row..=node.end_position().row).contains(&(line - 1));
    for candidate in candidates(source, |kind, _| kind == Kind::FirstValue, is_on_line) {
        if candidate.edits.iter().any(|edit| follows_name(source, edit.range.start, name))
            && let Some(chain) = current.chain.then(&candidate)
            && let Some(next) = checker.check(chain)
            && next.is_better_than(current)
        {
            return Some(next);
        }
    }
    None
}

/// Whether the text before this byte ends in the name, as `int a, count` and `int count[3]` do for `count`.
fn follows_name(source: &Source, at: usize, name: &str) -> bool {
    let before = source.decoded(0..at);
    let last_word = before.rsplit([',', ' ', '\t']).next();
    last_word.is_some_and(|word| word.split('[').next() == Some(name))
}

/// The lines to suspect for each of the first faults of play that have no repair.
fn suspects(original: &Checked, coverage: &Coverage, found: &[Found]) -> Vec<Suspects> {
    let findings = original.outcomes.findings.iter().enumerate();
    let open =
        findings.filter(|(index, fault)| !is_repaired(found, *index) && matches!(fault.defect, Defect::Logic(_)));
    let with_lines =
        |(index, fault)| Some(Suspects { fault: index, lines: lines_only_run_by(fault, original, coverage)? });
    open.take(MOST_FAULTS).filter_map(with_lines).collect()
}

/// The lines that a fault's games all run and no passing game does, if they are few and its line is not known already.
fn lines_only_run_by(fault: &Finding, original: &Checked, coverage: &Coverage) -> Option<Vec<SourceLine>> {
    if fault.example.typed != fault.example.answers || fault.place.source.is_some() {
        return None;
    }
    let run_by = |task: usize| coverage.run(original.outcomes.tasks[task].case.answers.as_bytes());
    let mut statements: BTreeSet<usize> = coverage.run(fault.example.answers.as_bytes());
    // A sample of the passing games goes first, since it most often leaves nothing, and so spares the others.
    let passing = original.passing();
    for task in sifting::sample_of_passing(passing.clone()).chain(passing) {
        if statements.is_empty() {
            return None;
        }
        statements = &statements - &run_by(task);
    }
    for task in sifting::sample_of_failing(fault.tasks()) {
        statements = &statements & &run_by(task);
    }
    let mut lines: Vec<_> = statements.into_iter().filter_map(|at| original.chain.source.line_at(at)).collect();
    lines.dedup();
    if lines.is_empty() || lines.len() > MOST_SUSPECTS { None } else { Some(lines) }
}
