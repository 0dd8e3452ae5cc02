//! Reads Moodle's status of a submission, such as "Submitted for grading - 2 days late - Graded".

use std::collections::HashMap;

use crate::marking::class::table::key;

/// How Moodle's words for a draft, a reopened attempt and no submission begin, in its commonest languages.
const NOT_SUBMITTED: &[&str] = &[
    "draft",
    "reopened",
    "no submission",
    "entwurf",
    "erneut geöffnet",
    "keine abgabe",
    "brouillon",
    "pas de travail remis",
    "borrador",
    "reabierto",
    "sin entrega",
    "kladwerk",
    "heropend",
    "草稿",
    "下書き",
];

/// The part that says whether the work was handed in.
pub fn state(status: &str) -> &str {
    status.split(" -").next().unwrap_or(status).trim()
}

pub fn lateness(status: &str) -> Option<&str> {
    status.split(" - ").map(str::trim).find(|part| part.ends_with(" late"))
}

pub fn says_not_submitted(status: &str) -> bool {
    let status = key(status);
    NOT_SUBMITTED.iter().any(|start| status.starts_with(start))
}

/// For the statuses of all who have files in the download, whether each may mean that those were not handed in. In a
/// language that we cannot read, that is any status but the commonest.
pub fn in_doubt(statuses: &[String]) -> Vec<bool> {
    let mut holders = HashMap::<&str, usize>::new();
    for status in statuses.iter().filter(|status| !says_not_submitted(status)) {
        *holders.entry(state(status)).or_default() += 1;
    }
    let most = holders.values().copied().max().unwrap_or(0);
    let is_in_doubt = |status: &String| {
        let is_plain = status.is_empty() || key(status).starts_with("submitted");
        says_not_submitted(status) || (!is_plain && holders[state(status)] < most)
    };
    statuses.iter().map(is_in_doubt).collect()
}
