//! A class's marks for programs and spreadsheets: `marks.json` and `marks.csv`.

use serde::{Serialize, Serializer};

use super::explanation::cell;
use super::{Explanation, Paths, shared};
use crate::app::report::json::Repair;
use crate::app::report::{csv_row, pretty};
use crate::marking::class::decisions::Decision;
use crate::marking::class::lateness::Lateness;
use crate::marking::class::{Deduction, Marks};
use crate::marking::description::Description;
use crate::marking::{Points, Rule, Scheme};

#[derive(Serialize)]
struct Class<'a> {
    out_of: Points,
    standard: String,
    compiler: &'a Option<String>,
    shared_losses: Vec<String>,
    submissions: Vec<Student<'a>>,
    similar: Vec<Pair<'a>>,
    similar_groups: Vec<Vec<&'a str>>,
    similar_outside: Vec<Outside<'a>>,
}

#[derive(Serialize)]
struct Student<'a> {
    id: &'a str,
    name: &'a Option<String>,
    participant: Option<u64>,
    file: &'a str,
    compiles: bool,
    mark: Option<Points>,
    computed_mark: Option<Points>,
    functionality: Option<Points>,
    #[serde(skip_serializing_if = "Option::is_none")]
    repaired_mark: Option<Points>,
    decisions: Vec<Decided<'a>>,
    review: Vec<String>,
    replaced: Vec<Replaced<'a>>,
    advice: Vec<String>,
    #[serde(serialize_with = "by_key")]
    deductions: Vec<(Deduction, Points)>,
    lateness: HandedIn<'a>,
    evidence: Vec<Evidence<'a>>,
    feedback: Option<&'a str>,
}

#[derive(Serialize)]
struct HandedIn<'a> {
    state: &'static str,
    seconds: Option<u64>,
    words: Option<&'a str>,
}

#[derive(Serialize)]
struct Decided<'a> {
    #[serde(skip_serializing_if = "Option::is_none")]
    mark: Option<Points>,
    #[serde(skip_serializing_if = "Option::is_none")]
    change: Option<f64>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    waive: Vec<&'static str>,
    reason: &'a str,
}

#[derive(Serialize)]
struct Evidence<'a> {
    rule: &'static str,
    points: Points,
    explanation: &'a str,
    #[serde(skip_serializing_if = "Option::is_none")]
    answers: Option<&'a [String]>,
    details: Vec<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    repair: Option<Repair<'a>>,
}

#[derive(Serialize)]
struct Pair<'a> {
    ids: [&'a str; 2],
    share: f64,
}

#[derive(Serialize)]
struct Outside<'a> {
    id: &'a str,
    program: &'a str,
    share: f64,
}

#[derive(Serialize)]
struct Replaced<'a> {
    input: &'a str,
    computed_mark: Option<Points>,
}

fn by_key<S: Serializer>(deductions: &[(Deduction, Points)], serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_map(deductions.iter().map(|(deduction, points)| (deduction.key(), points)))
}

/// `paths` is empty if no pages are written.
pub fn json(marks: &Marks, class: &[Explanation], paths: &[Paths]) -> String {
    let pairs =
        marks.similar.pairs.iter().map(|pair| Pair { ids: pair.students.map(|at| class[at].id), share: pair.share });
    let outside = marks.borrowed.matches.iter().map(|found| Outside {
        id: class[found.student].id,
        program: &marks.borrowed.programs[found.program].name,
        share: found.share,
    });
    let groups = marks.similar.groups.iter().map(|group| group.iter().map(|&at| class[at].id).collect());
    pretty(&Class {
        out_of: marks.scheme.full_mark,
        standard: marks.scheme.standard.clone(),
        compiler: &marks.compiler,
        shared_losses: shared::warnings(class, &marks.scheme),
        submissions: class.iter().enumerate().map(|(at, student)| Student::of(student, paths.get(at))).collect(),
        similar: pairs.collect(),
        similar_groups: groups.collect(),
        similar_outside: outside.collect(),
    })
}

impl<'a> HandedIn<'a> {
    fn of(lateness: &'a Lateness) -> Self {
        let state = match lateness {
            Lateness::OnTime => "on time",
            Lateness::Late { .. } => "late",
            Lateness::Unknown(_) => "unknown",
        };
        Self { state, seconds: lateness.late_by().map(|by| by.as_secs()), words: lateness.words() }
    }

    /// Such as "on time", "2 days late" or "unknown".
    fn cell(&self) -> String {
        match (self.seconds, self.words) {
            (Some(_), Some(words)) => words.into(),
            (None, Some(words)) => format!("{} (the download says: {words})", self.state),
            (_, None) => self.state.into(),
        }
    }
}

impl<'a> Evidence<'a> {
    fn of_lateness(item: &'a Description) -> Self {
        Self { rule: Deduction::Late.key(), explanation: &item.title, answers: None, ..Self::of(item) }
    }

    fn of(item: &'a Description) -> Self {
        let is_of_play = item.cost.rule.is_none();
        Self {
            rule: item.cost.rule.map_or("functionality", Rule::key),
            points: item.cost.points.unwrap_or_default(),
            explanation: if is_of_play { &item.explanation } else { &item.title },
            answers: if is_of_play { Some(&item.answers[..]) } else { None },
            details: crate::app::report::fault::as_lines(item),
            repair: Repair::of(item),
        }
    }
}

impl<'a> Student<'a> {
    fn of(student: &'a Explanation, paths: Option<&'a Paths>) -> Self {
        let marked = student.marked;
        let mut evidence: Vec<_> = student.reasons().collect();
        evidence.sort_by_key(|item| item.cost.rule);
        let evidence = evidence.into_iter().map(Evidence::of).chain(student.late().map(Evidence::of_lateness));
        let mut deductions: Vec<_> = marked.by_rule().collect();
        if student.feedback.scheme.late.is_some() {
            deductions.push((Deduction::Late, marked.for_lateness));
        }
        let decided = |Decision { mark, change, waive, reason }: &'a Decision| Decided {
            mark: *mark,
            change: *change,
            waive: waive.iter().map(|deduction| deduction.key()).collect(),
            reason,
        };
        let replaced =
            marked.submission.replaced.iter().map(|old| Replaced { input: &old.input, computed_mark: old.mark });
        Self {
            id: student.id,
            name: &student.name,
            participant: marked.submission.participant(),
            file: &student.file,
            compiles: marked.assessment.compiles,
            mark: marked.mark,
            computed_mark: marked.computed_mark(),
            functionality: marked.assessment.judgement.functionality,
            repaired_mark: student.repaired_mark(),
            decisions: marked.decisions.iter().map(decided).collect(),
            review: student.review(),
            replaced: replaced.collect(),
            advice: student.advice(),
            deductions,
            lateness: HandedIn::of(&marked.submission.lateness),
            evidence: evidence.collect(),
            feedback: paths.map(|paths| &*paths.feedback),
        }
    }
}

/// With a BOM and CRLF, which is how Excel recognises UTF-8.
pub fn csv(class: &[Explanation], scheme: &Scheme) -> Vec<u8> {
    let header =
        ["id", "name", "file", "compiles", "mark", "functionality"].into_iter().chain(scheme.rules().map(Rule::key));
    let header = header.chain(["review", "computed_mark", "decisions", Deduction::Late.key(), "lateness"]);
    let mut out = ["\u{feff}".as_bytes(), &csv_row(header, b"\r\n")].concat();
    for student in class {
        let marked = student.marked;
        let mut cells = vec![student.id.to_owned(), student.name.clone().unwrap_or_default(), student.file.clone()];
        cells.push(if marked.assessment.compiles { "yes" } else { "no" }.into());
        cells.extend([cell(&marked.mark), cell(&marked.assessment.judgement.functionality)]);
        cells.extend(marked.assessment.deductions.values().map(Points::to_string));
        cells.extend([
            student.review().join(" "),
            cell(&marked.computed_mark()),
            student.feedback.decisions.join(". "),
            marked.for_lateness.to_string(),
            HandedIn::of(&marked.submission.lateness).cell(),
        ]);
        out.extend(csv_row(cells.iter().map(String::as_str), b"\r\n"));
    }
    out
}
