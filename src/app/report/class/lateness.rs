//! A submission's lateness in words.

use crate::base::text::{count, quoted};
use crate::marking::class::lateness::{Lateness, Unknown};
use crate::marking::class::{Deduction, Marked};
use crate::marking::description::{Cost, Description};
use crate::marking::{LatePolicy, Points, Scheme};

/// A few words for a table. Where lateness costs nothing, only those who are known to be late get any.
pub fn label(marked: &Marked, scheme: &Scheme) -> Option<String> {
    let lateness = &marked.submission.lateness;
    match lateness {
        Lateness::Unknown(_) if scheme.late.is_some() => Some("lateness unknown".into()),
        Lateness::Unknown(Unknown::ByHand(Some(words))) => Some(format!("{words} in Moodle")),
        _ => lateness.words().map(str::to_owned),
    }
}

/// The label with what comes of it, for the teacher.
pub fn outcome(marked: &Marked, scheme: &Scheme) -> Option<String> {
    let label = label(marked, scheme)?;
    let points = marked.for_lateness;
    Some(if scheme.late.is_none() {
        label
    } else if points == Points::ZERO {
        format!("{label}. Nothing is deducted")
    } else if marked.is_set() {
        format!("{label}. That costs {points}, but is not taken from a mark that you set")
    } else if marked.waives(Deduction::Late) {
        format!("{label}. That costs {points}, which you have waived")
    } else {
        format!("{label}. That costs {points}")
    })
}

/// The policy, as a sentence.
pub fn policy(policy: &LatePolicy) -> String {
    let mut sentence = format!("Each day that has begun costs {}", policy.per_day);
    if let Some(most) = policy.most {
        sentence += &format!(", up to {most} in all");
    }
    if policy.grace_minutes > 0 {
        let grace = count(policy.grace_minutes as usize, "minute");
        sentence += &format!(". The days start {grace} after the deadline");
    }
    sentence + "."
}

/// The deduction, as the student reads it among the other losses.
pub fn loss(marked: &Marked, scheme: &Scheme) -> Option<Description> {
    let points = marked.for_lateness;
    if points == Points::ZERO || marked.is_set() {
        return None;
    }
    let words = marked.submission.lateness.words()?;
    let is_waived = marked.waives(Deduction::Late);
    Some(Description {
        title: "The work came late".into(),
        explanation: format!("Moodle says that it was {words}. {}", policy(scheme.late.as_ref()?)),
        cost: Cost { points: Some(points), charged: points, is_waived, ..Cost::default() },
        ..Description::default()
    })
}

/// What the teacher is asked where lateness costs points, and is not known.
pub fn question(cause: &Unknown) -> String {
    let by_hand = "If it was late, change the mark by points.";
    let why = match cause {
        Unknown::NoStatus => "no worksheet gives its status. Give Moodle's with --worksheet.".into(),
        Unknown::UnreadStatus(status) => format!(
            "ttt cannot read it from the status {}. Download the worksheet again, with Moodle set to English.",
            quoted(status)
        ),
        Unknown::MembersDiffer => format!("the worksheet's statuses differ within the group. {by_hand}"),
        Unknown::LateInCanvas => "Canvas calls it late, but not by how much. Change the mark by points.".into(),
        Unknown::ByHand(None) => format!("these files came in no download. {by_hand}"),
        Unknown::ByHand(Some(words)) => {
            format!("these files came in no download, and what Moodle has was {words}. {by_hand}")
        }
    };
    format!("Nothing is deducted for lateness, which is not known: {why}")
}
