//! Repairs a program that compiles, edit by edit. An edit counts only once a fresh build of it has had every case.

use std::sync::Arc;

use tree_sitter::Node;

use super::checked::Checked;
use super::checker::Checker;
use super::sifting::{self, MOST_FAULTS};
use super::wording::Rewordings;
use crate::coursework::check::Plan;
use crate::coursework::diagnose::Defect;
use crate::coursework::judge::{Extent, Finding, Options, Outcomes};
use crate::marking::assess::Repairs;
use crate::marking::repair::{Chain, Credited, Credits, Kind, candidates};
use crate::program::source::Source;
use crate::program::toolchain::{Program, Toolchain};

/// The most edits of play in one file.
const MOST_EDITS: usize = 5;

/// `program` and `outcomes` are those of the unedited `sources`.
pub fn search<'a>(
    plan: &'a Plan<'a>,
    toolchain: &'a Toolchain,
    options: Options<'a>,
    sources: &[Arc<Source>],
    program: &Program,
    outcomes: Outcomes<'a>,
) -> Repairs {
    let mut checker = Checker::new(plan, toolchain, options, &Chain::new(sources));
    let mut rewordings = Rewordings::default();
    // Each build has the edits of the one before it, and more.
    let mut builds = vec![Checked::new(Chain::new(sources), program, outcomes, options)];
    while let Some(current) = builds.last()
        && let Some(next) = rewordings.try_new(&mut checker, current).or_else(|| edit_code(&mut checker, current))
    {
        if let [.., before, last] = &builds[..]
            && let Some(shorter) = without_needless_edit(&mut checker, before, last, &next)
        {
            builds.pop();
            builds.push(shorter);
        } else {
            builds.push(next);
        }
    }
    Repairs { is_cut_short: checker.is_cut_short, ..Repairs::of(&sources[0], credits(&builds, &rewordings)) }
}

/// The program that is `next`, but without the edit that led from `before` to `last`, if it does as well. That edit then
/// only made up for a part of the fault.
fn without_needless_edit<'a>(
    checker: &mut Checker<'a>,
    before: &Checked,
    last: &Checked,
    next: &Checked,
) -> Option<Checked<'a>> {
    if last.edits_since(before).iter().any(|edit| edit.kind == Kind::Message) {
        return None;
    }
    let edits = [&before.chain.made, next.edits_since(last)].concat();
    let shorter = checker.check(before.chain.with_only(edits))?;
    let does_as_well = shorter.is_no_worse_than(next) && !next.is_better_than(&shorter);
    (does_as_well && shorter.proves_repair_of(before) && !checker.gains_warning(&shorter)).then_some(shorter)
}

/// Which edits repair which faults of the first build. Edits that prove no repair go with the later ones that do.
fn credits(builds: &[Checked], rewordings: &Rewordings) -> Credits {
    let original = &builds[0];
    let mut credits = Credits::default();
    let mut proved = original;
    for next in &builds[1..] {
        if next.proves_repair_of(proved) {
            let is_gone = |fault: &usize| !next.shows(original, *fault) && !credits.has(*fault);
            let faults = (0..original.outcomes.findings.len()).filter(is_gone).collect();
            let edits = next.edits_since(proved).to_vec();
            credit(&mut credits, Credited { faults, edits }, &original.outcomes.findings, rewordings);
            proved = next;
        }
    }
    credits
}

/// Adds the edits of one step, and the faults that have gone with them.
fn credit(credits: &mut Credits, mut step: Credited, findings: &[Finding], rewordings: &Rewordings) {
    // Messages are mended together, but each is told as a repair by itself.
    for (defect, rewording) in rewordings.edits() {
        let fault = step.faults.iter().position(|&fault| findings[fault].defect == defect);
        let edit = step.edits.iter().position(|edit| edit == rewording);
        if let (Some(fault), Some(edit)) = (fault, edit) {
            credits.add(Credited { faults: vec![step.faults.remove(fault)], edits: vec![step.edits.remove(edit)] });
        }
    }
    credits.add(step);
}

/// The program with one more edit of its code, which makes it better and nothing worse.
fn edit_code<'a>(checker: &mut Checker<'a>, current: &Checked) -> Option<Checked<'a>> {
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
    let coverage = checker.coverage(current)?;
    sifting::best_edit(checker, current, &faults, &coverage)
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
    for candidate in checker.budget.pay_for_steps(|| candidates(source, |kind, _| kind == Kind::FirstValue, is_on_line))
    {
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
