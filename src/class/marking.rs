//! Assesses a class in parallel, and keeps each assessment for the next run as soon as it is made.

use std::path::PathBuf;
use std::{env, fs};

use super::digest::Digest;
use super::folder::Folder;
use super::input::Submission;
use crate::assess::{Assessment, Assessor};
use crate::{files, parallel};

/// The assessments, and how many of them an earlier run had made. `progress` is called after each.
pub fn assess(
    class: &[Submission],
    assessor: Assessor,
    jobs: usize,
    folder: Option<&Folder>,
    progress: impl Fn() + Sync,
) -> (Vec<Assessment>, usize) {
    let cache = folder.and_then(|folder| Cache::new(folder, &assessor));
    let assess = |submission: &Submission| {
        let stored = cache.as_ref().and_then(|cache| cache.load(submission));
        let reused = usize::from(stored.is_some());
        let assessment = stored.unwrap_or_else(|| {
            let assessment = Assessment { verdict: Default::default(), ..assessor.assess(&submission.work) };
            cache.iter().for_each(|cache| cache.store(submission, &assessment));
            assessment
        });
        progress();
        (assessment, reused)
    };
    let (assessments, reused): (_, Vec<_>) = parallel::map(jobs, class, assess).into_iter().unzip();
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

    fn path(&self, submission: &Submission) -> PathBuf {
        self.folder.join(Digest::of(&(&self.setting, submission.digest())).0)
    }

    fn load(&self, submission: &Submission) -> Option<Assessment> {
        serde_json::from_slice(&fs::read(self.path(submission)).ok()?).ok()
    }

    /// A failure costs only time, and a full disk is reported with the results.
    fn store(&self, submission: &Submission, assessment: &Assessment) {
        if let Some(bytes) = serde_json::to_vec(assessment).ok().filter(|_| assessment.is_repeatable()) {
            _ = files::write_atomically(&self.path(submission), &bytes);
        }
    }
}
