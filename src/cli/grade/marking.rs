//! Assesses a class in parallel, and keeps each assessment for the next run as soon as it is made.

use std::path::PathBuf;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::{env, fs};

use rayon::prelude::*;

use super::folder::Folder;
use crate::cli::exit::Error;
use crate::cli::programs::RunArgs;
use crate::cli::{progress_bar, tell};
use crate::coursework::Coursework;
use crate::files;
use crate::grade::input::Submission;
use crate::grade::score::Scorer;
use crate::grade::{Assessment, Digest, Marker};
use crate::toolchain::Toolchain;

pub fn assess(
    class: &[Submission],
    coursework: &Coursework,
    toolchain: &Toolchain,
    running: &RunArgs,
    folder: Option<&Folder>,
) -> Result<Vec<Assessment>, Error> {
    let timeout = running.timeout([]);
    let marker = Marker { coursework, toolchain, scorer: Scorer::new(coursework, timeout) };
    let cache = folder.and_then(|folder| {
        let build = env::current_exe().and_then(fs::metadata).ok()?;
        let build = (env!("CARGO_PKG_VERSION"), build.len(), build.modified().ok()?);
        let setting =
            Digest::of(&(build, toolchain.fingerprint().ok()?, coursework.to_toml(), &coursework.rubric, timeout));
        Some(Cache { folder: folder.cache(), setting })
    });
    let (bar, reused) = (progress_bar(class.len(), "submissions"), AtomicUsize::new(0));
    let assess = |submission| {
        let stored = cache.as_ref().and_then(|cache| cache.load(submission));
        reused.fetch_add(stored.is_some().into(), Ordering::Relaxed);
        let assessment = stored.unwrap_or_else(|| {
            let assessment = marker.assess(submission);
            cache.iter().for_each(|cache| cache.store(submission, &assessment));
            assessment
        });
        bar.inc(1);
        assessment
    };
    let pool = rayon::ThreadPoolBuilder::new().num_threads(running.jobs()).build().map_err(Error::machine)?;
    let assessments = pool.install(|| class.par_iter().with_max_len(1).map(assess).collect());
    drop(bar);
    if let reused @ 1.. = reused.into_inner() {
        tell(format!("{reused} of {} unchanged, and not run again", class.len()));
    }
    Ok(assessments)
}

struct Cache {
    folder: PathBuf,
    /// All but the submission that bears on an assessment.
    setting: Digest,
}

impl Cache {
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
