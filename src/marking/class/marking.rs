//! Assesses a class in parallel, and keeps each assessment for the next run as soon as it is made.

use std::path::PathBuf;
use std::{env, fs};

use super::digest::Digest;
use super::folder::Folder;
use super::input::Submission;
use crate::base::{files, parallel};
use crate::marking::assess::{Assessment, Assessor, Work};

/// The assessments of a class, in its order.
pub struct Assessed {
    pub assessments: Vec<Assessment>,
    /// How many of them an earlier run had made.
    pub reused: usize,
}

/// `progress` is called after each submission.
pub fn assess(
    class: &mut [Submission],
    assessor: Assessor,
    jobs: usize,
    folder: Option<&Folder>,
    progress: impl Fn() + Sync,
) -> Assessed {
    let cache = folder.and_then(|folder| Cache::new(folder, &assessor));
    let outcomes = parallel::map(jobs, class, |submission| {
        let outcome = load_or_assess(&submission.work, &assessor, cache.as_ref());
        progress();
        outcome
    });

    // The teacher is shown the mark that a later submission has taken the place of.
    let replaced: Vec<_> = class.iter_mut().flat_map(|submission| &mut submission.replaced).collect();
    let marks =
        parallel::map(jobs, &replaced, |old| load_or_assess(&old.work, &assessor, cache.as_ref()).assessment.mark);
    for (old, mark) in replaced.into_iter().zip(marks) {
        old.mark = mark;
    }

    let reused = outcomes.iter().filter(|outcome| outcome.is_reused).count();
    Assessed { assessments: outcomes.into_iter().map(|outcome| outcome.assessment).collect(), reused }
}

struct Outcome {
    assessment: Assessment,
    is_reused: bool,
}

fn load_or_assess(work: &Work, assessor: &Assessor, cache: Option<&Cache>) -> Outcome {
    if let Some(assessment) = cache.and_then(|cache| cache.load(work)) {
        return Outcome { assessment, is_reused: true };
    }
    let mut assessment = assessor.assess(work);
    // A class has no use for the result of each case, which would take most of its memory.
    assessment.judgement.verdict = Default::default();
    if let Some(cache) = cache {
        cache.store(work, &assessment);
    }
    Outcome { assessment, is_reused: false }
}

struct Cache {
    folder: PathBuf,
    /// All but the submission that bears on an assessment.
    setting: Digest,
}

impl Cache {
    fn new(folder: &Folder, assessor: &Assessor) -> Option<Self> {
        let build = env::current_exe().and_then(fs::metadata).ok()?;
        let tools =
            (env!("CARGO_PKG_VERSION"), build.len(), build.modified().ok()?, assessor.toolchain.fingerprint().ok()?);
        let asked = (assessor.exercise.fingerprint(), assessor.settings.timeout, assessor.repairs.is_some());
        Some(Self { folder: folder.cache(), setting: Digest::of(&(tools, asked)) })
    }

    fn path(&self, work: &Work) -> PathBuf {
        self.folder.join(Digest::of(&(&self.setting, Digest::of_work(work))).0)
    }

    fn load(&self, work: &Work) -> Option<Assessment> {
        serde_json::from_slice(&fs::read(self.path(work)).ok()?).ok()
    }

    /// A failure costs only time, and a full disk is reported with the results.
    fn store(&self, work: &Work, assessment: &Assessment) {
        if assessment.is_repeatable()
            && let Ok(bytes) = serde_json::to_vec(assessment)
        {
            _ = files::write_atomically(&self.path(work), &bytes);
        }
    }
}
