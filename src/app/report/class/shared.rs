//! The losses that most of a class has in the same way, which point at the standard or the download.

use std::collections::{BTreeMap, BTreeSet};

use super::Explanation;
use crate::base::text::{inert, list, quoted, shorten};
use crate::marking::Scheme;
use crate::marking::assess::{FunctionProblem, Shortfall};
use crate::marking::class::Deduction;
use crate::marking::{FileName, Points};

const FEWEST_STUDENTS: usize = 3;
const MOST_SHOWN: usize = 5;

/// Losses that as many students have are shown in the order that this derives.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum Shared {
    /// The shapes of the names of the files.
    Files(Vec<String>),
    /// A required function is missing. `written` is the name that it has instead, and is empty if there is none.
    Function {
        name: String,
        written: String,
    },
    Format {
        title: String,
        printed: Option<String>,
    },
    Fault(String),
}

/// A paragraph for each, the commonest first.
pub fn warnings(class: &[Explanation], scheme: &Scheme) -> Vec<String> {
    let mut holders = BTreeMap::<_, usize>::new();
    for loss in class.iter().flat_map(|student| losses(student, scheme)) {
        *holders.entry(loss).or_default() += 1;
    }
    let senders = class.iter().filter(|student| !student.marked.submission.work.sent.is_empty()).count();
    let mut shared: Vec<_> =
        holders.into_iter().filter(|(_, students)| *students >= FEWEST_STUDENTS && students * 2 > senders).collect();
    shared.sort_by_key(|(_, students)| std::cmp::Reverse(*students));
    let paragraph =
        |(loss, students): (Shared, usize)| format!("{students} of {senders} students {}", loss.words(scheme));
    shared.into_iter().take(MOST_SHOWN).map(paragraph).collect()
}

fn losses(student: &Explanation, scheme: &Scheme) -> BTreeSet<Shared> {
    let shape = |name: &String| FileName(&scheme.file_name).shape(name);
    let losses = student.marked.assessment.losses.iter();
    let charged =
        losses.filter(|loss| loss.points > Points::ZERO && !student.marked.waives(Deduction::Rule(loss.rule)));
    let of_source = charged.filter_map(|loss| match &loss.shortfall {
        Shortfall::WrongName(name) => Some(Shared::Files(vec![shape(name)])),
        Shortfall::SeveralFiles(names) => Some(Shared::Files(names.iter().map(shape).collect())),
        Shortfall::Function { name, problem: FunctionProblem::Misspelt(written) } => {
            Some(Shared::Function { name: name.clone(), written: written.clone() })
        }
        Shortfall::Function { name, problem: FunctionProblem::Missing } => {
            Some(Shared::Function { name: name.clone(), written: String::new() })
        }
        _ => None,
    });
    let mut losses: BTreeSet<_> = of_source.collect();
    if !student.marked.assessment.compiles {
        return losses;
    }
    for fault in &student.feedback.faults {
        if !fault.cost.is_waived && fault.cost.points.is_some_and(|points| points > Points::ZERO) {
            losses.insert(match fault.cost.rule {
                Some(_) => Shared::Format { title: fault.title.clone(), printed: fault.printed.clone() },
                None => Shared::Fault(fault.title.clone()),
            });
        }
    }
    losses
}

impl Shared {
    fn words(&self, scheme: &Scheme) -> String {
        let in_file = "The coursework file is the likelier cause.";
        let edit = "in coursework.toml (`ttt coursework` prints the file), and run again";
        match self {
            Self::Files(shapes) => format!(
                "sent {}, where {} is asked for. The download or the coursework file is the likelier cause. Download \
                 again in a form that keeps the students' own files and names; or set `file_name`, or the rubric's \
                 `submission` to 0, {edit}.",
                list(shapes.iter().take(5).map(quoted)),
                inert(&scheme.file_name),
            ),
            Self::Function { name, written } => {
                let function = scheme.functions.iter().find(|function| function.name == *name);
                format!(
                    "have no function {name}{}. {in_file} Set {} {edit}.",
                    if written.is_empty() { String::new() } else { format!(", but one named {}", inert(written)) },
                    function.map_or("its name", |function| &function.setting),
                )
            }
            Self::Format { title, printed } => format!(
                "lose format in the same way: {}{}. {}",
                title.trim_end_matches('.'),
                printed.as_ref().map(|printed| format!(" (they print {})", shorten(printed, 120))).unwrap_or_default(),
                scheme.on_shared_format,
            ),
            Self::Fault(title) => {
                format!("have the same fault: {}. {}", title.trim_end_matches('.'), scheme.on_shared_fault)
            }
        }
    }
}
