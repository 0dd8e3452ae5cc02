//! Reads Moodle's status of a submission, such as "Submitted for grading - 2 days late - Graded".

use std::collections::HashMap;
use std::time::Duration;

use crate::base::text::inert;
use crate::marking::class::lateness::{Lateness, Unknown};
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

/// A status with no lateness in it means "on time" only if we can read all of it. So it must be in English, and hold
/// no figure that we cannot explain, as it would on a site that has its own word for "late".
pub fn lateness(status: &str) -> Lateness {
    let plain = key(status).split_whitespace().collect::<Vec<_>>().join(" ");
    if plain.is_empty() {
        return Lateness::Unknown(Unknown::NoStatus);
    }
    let unread = Lateness::Unknown(Unknown::UnreadStatus(inert(status.trim_end_matches([' ', '-']))));
    if !plain.starts_with("submitted") && !plain.starts_with("draft") {
        return unread;
    }
    // The date of an extension comes last. Moodle has already counted the lateness from it.
    let before_extension = plain.split("extension granted").next().unwrap_or_default();
    let mut parts = before_extension.split(['-', '–', '—']).map(str::trim);
    let Some(words) = parts.find(|part| part.contains(char::is_numeric) || part.ends_with("late")) else {
        return Lateness::OnTime;
    };
    match words.strip_suffix(" late").and_then(duration) {
        Some(by) => Lateness::Late { words: words.to_owned(), by },
        None => unread,
    }
}

/// Reads what Moodle's `format_time` writes, such as "2 days 3 hours". That drops all below its two largest units.
fn duration(text: &str) -> Option<Duration> {
    let words: Vec<_> = text.split(' ').collect();
    let mut total = Duration::ZERO;
    for pair in words.chunks(2) {
        let [number, unit] = pair else { return None };
        let unit = match unit.trim_end_matches('s') {
            "year" => Duration::from_hours(365 * 24),
            "day" => Duration::from_hours(24),
            "hour" => Duration::from_hours(1),
            "min" | "minute" => Duration::from_mins(1),
            "sec" | "second" => Duration::from_secs(1),
            _ => return None,
        };
        total = total.checked_add(unit.checked_mul(number.parse().ok()?)?)?;
    }
    Some(total)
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn lateness_is_read_in_each_of_moodles_forms() {
        for (status, seconds) in [
            ("Submitted for grading", 0),
            ("Submitted for grading - Graded - follow up submission received -  - ", 0),
            ("Submitted for grading - Extension granted until: Friday, 1 March 2024, 5:00 PM", 0),
            ("Submitted for grading - 1 sec late", 1),
            ("Submitted for grading - 15 mins 1 sec late - Graded", 901),
            ("Submitted for grading - 1 hour 2 mins late -  - ", 3720),
            ("Draft (not submitted) - 2 days late", 172_800),
            ("Submitted for grading - 1 day 3 hours late - Extension granted until: 2024-03-01", 97_200),
            ("Submitted for grading - 1 year 1 day late", 366 * 86_400),
            ("SUBMITTED FOR GRADING – 2\u{a0}DAYS  LATE", 172_800),
        ] {
            assert_eq!(lateness(status).late_by(), Some(Duration::from_secs(seconds)), "{status}");
        }
    }

    #[test]
    fn a_status_that_cannot_be_read_is_never_on_time() {
        for status in [
            "",
            "Zur Bewertung abgegeben",
            "Zur Bewertung abgegeben - 2 Tage später",
            "Submitted for grading - 2 days after the deadline",
            "Submitted for grading - 2 weeks late",
            "Submitted for grading - late",
            "Submitted for grading - 99999999999999999999 days late",
            "No submission - Assignment is overdue by: 2 days",
            "Reopened - 9 days late",
        ] {
            assert_eq!(lateness(status).late_by(), None, "{status}");
        }
    }
}
