//! The questions that a class raises about one submission, in words for the teacher.

use super::lateness;
use crate::base::text::quoted;
use crate::marking::class::Question;

pub fn words(question: &Question) -> String {
    match question {
        Question::SameNumber { number, other, folder: Some(folder) } => format!(
            "The submission {} also has the number {number}, and no address in a worksheet shows that one student sent \
             both. If one did, put the later work in a folder named \"{folder}\", inside a later PATH.",
            quoted(other)
        ),
        Question::SameNumber { number, other, folder: None } => format!(
            "The submission {} also has the number {number}. If one student sent both, take away the one that does \
             not count.",
            quoted(other)
        ),
        Question::SameName { other } => format!(
            "The submission {} is in a folder of the same name. If one student sent both, take away the one that does \
             not count.",
            quoted(other)
        ),
        Question::SameRow { other } => format!(
            "The submission {} has the same row in the worksheet, so neither mark goes there. Take away the one that \
             does not count, or give the one that counts in a later PATH.",
            quoted(other)
        ),
        Question::NameOrNumber { by_name, by_number } => format!(
            "The name on it points to {by_name}, but the worksheet gives its number to {by_number}. If you decide on \
             it, {by_number} gets the mark and the source. If it is someone else's, correct the number instead."
        ),
        Question::NotSubmitted(status) => {
            format!("Moodle's status is {}, so the student may not have handed these files in.", quoted(status))
        }
        Question::HowLate(cause) => lateness::question(cause),
        Question::OtherFileName(name) => format!(
            "Canvas's name for the file can be read in two ways. If the student called it {}, its name is wrong, which \
             has cost nothing here.",
            quoted(name)
        ),
    }
}
