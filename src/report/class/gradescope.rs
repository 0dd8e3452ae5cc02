//! One student's mark as Gradescope's `results.json`.

use super::{Explanation, terminal};
use crate::coursework::Coursework;
use crate::report::gradescope::{Test, results as write};

const NO_MARK: &str = "The score of 0 is not your mark: a teacher must look at this submission.\n";

pub fn results(student: &Explanation, coursework: &Coursework) -> String {
    let test = |name: &str, score: f64, most: f64, output| Test::new(name.into(), [score, most], score >= most, output);
    let functionality = student.marked.assessment.functionality().map(|points| {
        test("Functionality", points.as_f64(), coursework.full_mark().as_f64(), terminal::functionality(student))
    });
    let charged = student.deductions.iter().filter(|deduction| !deduction.is_waived);
    let deductions =
        charged.map(|lost| test(&lost.title, -lost.points.as_f64(), 0.0, terminal::deduction_reasons(lost)));
    let no_mark = if student.marked.mark.is_none() { NO_MARK } else { "" };
    let output = terminal::opening(student, coursework) + no_mark + &terminal::standard(coursework);
    write(
        student.marked.mark.unwrap_or_default().as_f64(),
        output,
        functionality.into_iter().chain(deductions).collect(),
    )
}

/// Without a file, Gradescope would say only that the autograder failed.
pub fn failure(cause: &str) -> String {
    write(0.0, format!("The submission could not be marked: {cause}\n{NO_MARK}"), Vec::new())
}
