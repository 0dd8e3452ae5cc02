//! The small edits that are proved to remove an assessment's faults. They never change its mark.

mod checked;
mod record;
mod search;

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;

use record::Repair;
pub use record::{FirstError, Repairs};

use super::{Assessment, Assessor, TextFile, Work};
use crate::judge::{Options, Outcomes, Review};
use crate::repair::{Chain, make_compile};
use crate::source::Source;
use crate::toolchain::Program;

/// Larger files are not searched.
const MOST_BYTES: usize = 100 << 10;

/// Of the ways to make a file compile, so many are marked.
const MOST_MARKED: usize = 3;

impl<'a> Assessor<'a> {
    pub(super) fn repair(
        &self,
        work: &Work,
        sources: &[Arc<Source>],
        played: Option<(Program, Outcomes<'a>)>,
        assessment: &mut Assessment,
    ) {
        // No small edit turns another game into the coursework's.
        if assessment.review.as_ref().is_some_and(Review::is_of_another_game) {
            return;
        }
        let is_faulty = assessment.fails_to_compile() || !assessment.faults.is_empty();
        let is_small = sources.first().is_some_and(|source| source.text().len() <= MOST_BYTES);
        let Some(show) = self.repairs.filter(|_| is_faulty && is_small && self.marks && !assessment.is_too_slow())
        else {
            return;
        };
        show(assessment);
        // Candidates hang far more often than students' programs do, and the first verdict has waited already.
        let timeout = self.options.timeout / if played.is_some() { 10 } else { 1 };
        let options = Options { progress: &|_, _| {}, stops_over_budget: true, timeout, ..self.options };
        let quiet = Self { repairs: None, options, ..*self };
        let search = || match played {
            Some((program, outcomes)) => search::search(quiet, sources, &program, outcomes),
            None => quiet.make_compile(work, sources, assessment),
        };
        // A fault of ours in the search must cost neither this mark nor the rest of a class.
        assessment.repairs = catch_unwind(AssertUnwindSafe(search)).unwrap_or_default();
        // A search that was cut short is no result to keep.
        assessment.error = self.toolchain.cancelled().or(assessment.error.take());
    }

    fn make_compile(&self, work: &Work, sources: &[Arc<Source>], assessment: &Assessment) -> Repairs {
        let (Some(error), Ok(files)) = (&assessment.error, &work.files) else { return Repairs::default() };
        let compiled = make_compile(self.toolchain, sources, error, self.options.jobs);
        let assess = |chain: &Chain| {
            let file = |(index, file): (usize, &TextFile)| {
                let bytes = if index == assessment.files[0].0 { chain.source.saved() } else { &file.bytes }.to_vec();
                TextFile { folder: file.folder.clone(), name: file.name.clone(), bytes }
            };
            self.assess(&Work { sent: work.sent.clone(), files: Ok(files.iter().enumerate().map(file).collect()) })
        };
        let mut best: Option<(&Chain, Assessment)> = None;
        for chain in compiled.chains.iter().take(MOST_MARKED) {
            if best.as_ref().is_some_and(|(_, best)| best.conforms()) {
                break;
            }
            let own = Some(assess(chain))
                .filter(|own| own.compiles && best.as_ref().is_none_or(|(_, best)| own.mark > best.mark));
            best = own.map(|own| (chain, own)).or(best);
        }
        let first = compiled.first.map(|(first, opening)| {
            let chosen = best.as_ref().map_or(&first, |(chain, _)| &chain.made[0]);
            FirstError::new(&sources[0], chosen, opening.filter(|_| *chosen == first))
        });
        let found = best.iter().map(|(chain, _)| Repair::new(&sources[0], vec![0], &chain.made)).collect();
        Repairs { found, first_error: first, mark: best.and_then(|(_, best)| best.mark), ..Repairs::default() }
    }
}
