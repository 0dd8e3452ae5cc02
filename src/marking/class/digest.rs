//! A checksum, to tell whether something has changed since an earlier run.

use serde::{Deserialize, Serialize};

use crate::marking::assess::Work;

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Digest(pub String);

impl Digest {
    pub fn of_bytes(bytes: &[u8]) -> Self {
        Self(crate::base::files::sha256(bytes))
    }

    pub fn of_file(path: &std::path::Path) -> Option<Self> {
        std::fs::read(path).ok().map(|bytes| Self::of_bytes(&bytes))
    }

    /// It changes with all that bears on the mark.
    pub fn of_work(work: &Work) -> Self {
        let files = work.files.as_ref().map(|files| {
            files.iter().map(|file| (&file.folder, &file.name, Self::of_bytes(&file.bytes))).collect::<Vec<_>>()
        });
        Self::of(&(&work.sent, files))
    }

    pub fn of(value: &impl Serialize) -> Self {
        Self::of_bytes(&serde_json::to_vec(value).expect("the value is plain data"))
    }
}
