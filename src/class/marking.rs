//! Assesses a class in parallel, and keeps each assessment for the next run as soon as it is made.

use std::path::PathBuf;
use std::{env, fs};

use super::digest::Digest;
use super::folder::Folder;
use super::input::Submission;
use crate::assess::{Assessment, Assessor, Work};
use crate::{files, parallel};

/// The assessments, and how many of them an earlier run had made. `progress` is called after each.
pub fn assess(
    class: &mut [Submission],
    assessor: Assessor,
    jobs: usize,
    folder: Option<&Folder>,
    progress: impl Fn() + Sync,
) -> (Vec<Assessment>, usize) {
    let cache = folder.and_then(|folder| Cache::new(folder, &assessor));
    let stored = |work: &Work| cache.as_ref().and_then(|cache| cache.load(work));
    let afresh = |work: &Work| {
        let assessment = Assessment { verdict: Default::default(), ..assessor.assess(work) };
        if let Some(cache) = &cache {
            cache.store(work, &assessment);
        }
        assessment
    };
    let assess = |submission: &Submission| {
        let stored = stored(&submission.work);
        let reused = usize::from(stored.is_some());
        let assessment = stored.unwrap_or_else(|| afresh(&submission.work));
        progress();
        (assessment, reused)
    };
    let (assessments, reused): (_, Vec<_>) = parallel::map(jobs, class, assess).into_iter().unzip();

    // The teacher is shown the mark that a later submission has taken the place of.
    let replaced: Vec<_> = class.iter_mut().flat_map(|submission| &mut submission.replaced).collect();
    let marks = parallel::map(jobs, &replaced, |old| stored(&old.work).unwrap_or_else(|| afresh(&old.work)).mark);
    for (old, mark) in replaced.into_iter().zip(marks) {
        old.mark = mark;
    }
    (assessments, reused.into_iter().sum())
}

struct Cache {
    folder: PathBuf,
    /// All but the submission that bears on an assessment.
    setting: Digest,
}

impl Cache {
    fn new(folder: &Folder, assessor: &Assessor) -> Option<Self> {
        let (build, coursework) = (env::current_exe().and_then(fs::metadata).ok()?, assessor.plan.coursework);
        let tools =
            (env!("CARGO_PKG_VERSION"), build.len(), build.modified().ok()?, assessor.toolchain.fingerprint().ok()?);
        let asked = (coursework.to_toml(), &coursework.rubric, assessor.options.timeout, assessor.repairs.is_some());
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
        if let Some(bytes) = serde_json::to_vec(assessment).ok().filter(|_| assessment.is_repeatable()) {
            _ = files::write_atomically(&self.path(work), &bytes);
        }
    }
}
