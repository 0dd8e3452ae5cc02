//! Adds to an assessment the small edits that are proved to remove its faults, and a place for each fault that has
//! none. They never change its mark.
//!
//! A file that does not compile is repaired here, for any exercise. A program that runs is left to its exercise's search.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;

use super::{Assessment, Assessor, FirstError, Repair, Repairs, TextFile, Work};
use crate::marking::description::Kind;
use crate::marking::place::{self, FailingRun, Place};
use crate::marking::repair::{Chain, Proposal, is_searchable, make_compile};
use crate::marking::{RepairSearch, Settings};
use crate::program::source::Source;

/// Of the ways to make a file compile, so many are marked.
const MOST_MARKED: usize = 3;

/// What an exercise hands on, so that the causes of a program's faults can be sought.
pub struct Leads<'a> {
    pub search: RepairSearch<'a>,
    pub failing_runs: Vec<FailingRun<'a>>,
}

impl Assessor<'_> {
    pub(super) fn repair(
        &self,
        work: &Work,
        sources: &[Arc<Source>],
        leads: Option<Leads>,
        assessment: &mut Assessment,
    ) {
        let (search, failing_runs) = leads.map(|leads| (leads.search, leads.failing_runs)).unzip();
        let Some(show) = self.repairs else { return };
        let has_faults_to_seek = search.is_some() && !assessment.judgement.faults.is_empty();
        let is_wanted = self.marks && (has_faults_to_seek || assessment.fails_to_compile());
        if !is_wanted || !sources.first().is_some_and(|source| is_searchable(source)) {
            return;
        }
        show(assessment);
        let quiet = Settings { progress: &|_, _| {}, stops_over_budget: true, ..self.settings };
        // Edited programs hang far more often than students' programs do, and the first verdict has waited already.
        let hasty = Settings { timeout: quiet.timeout / 10, ..quiet };
        let search = || match search {
            Some(search) => search(self.toolchain, sources, hasty),
            None => Self { repairs: None, settings: quiet, ..*self }.make_compile(work, sources, assessment),
        };
        // A fault of ours in the search must cost neither this mark nor the rest of a class.
        assessment.repairs = catch_unwind(AssertUnwindSafe(search)).unwrap_or_default();
        let places = || self.places(sources, &failing_runs.unwrap_or_default(), &assessment.repairs, hasty);
        assessment.places = catch_unwind(AssertUnwindSafe(places)).unwrap_or_default();
        // A search that was cut short is no result to keep.
        if let Some(error) = self.toolchain.cancelled() {
            assessment.error = Some(error);
        }
    }

    fn places(
        &self,
        sources: &[Arc<Source>],
        runs: &[FailingRun],
        repairs: &Repairs,
        settings: Settings,
    ) -> Vec<Place> {
        let is_repaired = |fault| repairs.found.iter().any(|repair| repair.faults.contains(&fault));
        let open: Vec<_> = runs.iter().filter(|run| !is_repaired(run.fault)).take(place::MOST_FAULTS).collect();
        place::find(self.toolchain, &Chain::new(sources), &open, settings)
    }

    fn make_compile(&self, work: &Work, sources: &[Arc<Source>], assessment: &Assessment) -> Repairs {
        let (Some(error), Ok(files)) = (&assessment.error, &work.files) else { return Repairs::default() };
        let compiled = make_compile(self.toolchain, sources, error, self.settings.jobs);
        let mut best: Option<(&Chain, Assessment)> = None;
        for chain in compiled.chains.iter().take(MOST_MARKED) {
            // The ways differ in one sign or name, so if one hangs, each would most likely cost its timeouts too.
            if best.as_ref().is_some_and(|(_, best)| best.conforms() || hangs(best)) {
                break;
            }
            let index_of_main = assessment.files[0].index;
            let files = with_file_replaced(files, index_of_main, &chain.source);
            let marked = self.assess(&Work { sent: work.sent.clone(), files: Ok(files) });
            if marked.compiles && best.as_ref().is_none_or(|(_, best)| marked.mark > best.mark) {
                best = Some((chain, marked));
            }
        }

        let best_chain = best.as_ref().map(|(chain, _)| *chain);
        let mut repairs = Repairs::default();
        if let Some(first) = &compiled.first {
            repairs.first_error = Some(first_error(&sources[0], first, best_chain));
        }
        if let Some((chain, marked)) = best {
            repairs.found.push(Repair::new(&sources[0], vec![0], &chain.made));
            repairs.mark = marked.mark;
        }
        repairs
    }
}

fn hangs(assessment: &Assessment) -> bool {
    assessment.judgement.faults.iter().any(|fault| fault.description.kind == Kind::Timeout)
}

fn with_file_replaced(files: &[TextFile], replaced: usize, source: &Source) -> Vec<TextFile> {
    let copy = |(index, file): (usize, &TextFile)| {
        let bytes = if index == replaced { source.saved().to_vec() } else { file.bytes.clone() };
        TextFile { folder: file.folder.clone(), name: file.name.clone(), bytes }
    };
    files.iter().enumerate().map(copy).collect()
}

/// The first error is told by the first edit of the `best` way to compile, which need not be the `likeliest` edit.
fn first_error(source: &Source, likeliest: &Proposal, best: Option<&Chain>) -> FirstError {
    match best {
        Some(chain) if chain.made[0] != likeliest.candidate => FirstError::new(source, &chain.made[0], None),
        _ => FirstError::new(source, &likeliest.candidate, likeliest.opening),
    }
}
