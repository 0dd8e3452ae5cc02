//! What a student reads of a failed test.

use super::failure::{Failure, Symptom};
use super::faults::{FailedTest, Group};
use super::slip::Slip;
use crate::base::text::{count, inert, list, shorten};
use crate::marking::Advice;
use crate::marking::description::{Contrast, Description, Kind, TestInput, Words};
use crate::marking::words::is_of_unused_code;
use crate::program::toolchain::Warning;
use crate::transcript::compare::Difference;
use crate::transcript::{Case, Trigger};

/// So many of the other tests with the same cause are named.
const MOST_NAMES: usize = 5;

/// So many lines of an input are shown, and JSON gets so many.
const LINES_SHOWN: usize = 12;
const MOST_ANSWERS: usize = 1_000;
const LONGEST_LINE: usize = 200;

pub fn describe(group: &Group, warnings: &[Warning]) -> Description {
    let FailedTest { test, failure, .. } = group.example();
    let mut description = if test.is_hidden { of_hidden(failure) } else { of_open(&test.case, failure) };
    description.case = test.case.name.clone();
    description.cases = group.tests.len();
    description.explanation += &other_tests(group);
    description.add_warnings(likely_causes(warnings, failure));
    description
}

/// Of a hidden test a student learns only that it fails, and the line at which the program stops.
fn of_hidden(failure: &Failure) -> Description {
    if let Symptom::Prints(_) = failure.symptom {
        return Description {
            title: "A hidden test fails".into(),
            explanation: "The output is wrong. Think of inputs that the other tests do not try.".into(),
            ..Description::default()
        };
    }
    outline(failure, "a hidden test")
}

fn of_open(case: &Case, failure: &Failure) -> Description {
    let lines: Vec<_> = case.input_lines().collect();
    let lines_read = failure.lines_read.unwrap_or_default().min(lines.len());
    let trigger = lines_read.checked_sub(1).map(|index| Trigger {
        number: lines_read,
        text: shown(lines[index]),
        script_line: Some(lines_read),
    });
    Description {
        answers: lines.iter().take(MOST_ANSWERS).map(|line| shown(line)).collect(),
        test: Some(test_input(&lines, lines_read, case.input.ends_with(b"\n"))),
        trigger,
        difference: failure.difference.clone(),
        log: failure.log.clone(),
        ..outline(failure, &format!("the test {}", case.name))
    }
}

/// The title, the explanation and the line. `test` is such as "the test small/1".
fn outline(failure: &Failure, test: &str) -> Description {
    let (kind, Words { title, explanation }) = match &failure.symptom {
        Symptom::Stops(ending) => (Kind::from(*ending), Words::of_stop(*ending, &format!("in {test}"))),
        Symptom::UnsetVariable(name) => {
            (Kind::Mismatch, Words::of_unset_variable(name.as_deref(), &format!("the output in {test}")))
        }
        Symptom::Prints(slip) => (Kind::Mismatch, wrong_output(*slip, failure, test)),
    };
    Description { title, kind, explanation, places: Vec::from_iter(failure.place.clone()), ..Description::default() }
}

fn wrong_output(slip: Slip, failure: &Failure, test: &str) -> Words {
    let (Some(Difference { line, .. }), Some(Contrast { expected, actual })) = (&failure.difference, &failure.sides)
    else {
        unreachable!("a wrong output has a difference")
    };
    let differs = format!("line {line} of the output should have {expected}, but it has {actual}");
    let (title, what) = match slip {
        Slip::Nothing => ("Your program prints nothing", format!("the output should start with {expected}")),
        Slip::LastNewline => ("The last newline is missing", "the output should end with \\n".into()),
        Slip::EndsEarly => ("The output ends too soon", differs),
        Slip::GoesOn => ("Your program prints too much", differs),
        Slip::Spacing => ("A space or a newline is wrong", differs),
        Slip::Capitals => ("A big or small letter is wrong", differs),
        Slip::FormOfNumber => ("A number has the wrong format", differs),
        Slip::Number => ("A number is wrong", differs),
        Slip::Text => ("The text is wrong", differs),
    };
    let printer = match &failure.place {
        Some(place) if failure.is_omission => format!(" Line {} of your program printed just before that.", place.line),
        Some(place) => format!(" Line {} of your program printed it.", place.line),
        None => String::new(),
    };
    Words::new(title, format!("In {test}, {what}.{printer}"))
}

/// The lines that end with the last one that was read, or else the first ones.
fn test_input(lines: &[&[u8]], lines_read: usize, ends_in_newline: bool) -> TestInput {
    let end = lines_read.max(LINES_SHOWN).min(lines.len());
    let start = end.saturating_sub(LINES_SHOWN);
    let heading = if lines.is_empty() {
        "The input is empty.".into()
    } else if lines.len() > LINES_SHOWN {
        format!("The input, lines {} to {end} of {}:", start + 1, lines.len())
    } else if ends_in_newline {
        "The input:".into()
    } else {
        "The input, with no newline at its end:".into()
    };
    TestInput { heading, lines: lines[start..end].iter().map(|line| shown(line)).collect() }
}

fn shown(line: &[u8]) -> String {
    // A character takes at most four bytes, so this keeps more than is shown.
    shorten(&inert(&line[..line.len().min(4 * LONGEST_LINE + 4)]), LONGEST_LINE)
}

/// The sentence on the tests beside the example, with a space before it.
fn other_tests(group: &Group) -> String {
    let example = group.example();
    let others = group.tests.iter().filter(|failed| failed.index != example.index);
    let mut names: Vec<_> = others.take(MOST_NAMES).map(|failed| failed.test.case.name.clone()).collect();
    if names.is_empty() {
        return String::new();
    }
    if example.test.is_hidden {
        return format!(" This happens in {}.", count(group.tests.len(), "hidden test"));
    }
    let unnamed = group.tests.len() - 1 - names.len();
    if unnamed > 0 {
        names.push(format!("{unnamed} more"));
    }
    let tests = if names.len() == 1 { "test" } else { "tests" };
    format!(" This also happens in the {tests} {}.", list(names))
}

/// The compiler's first warnings that may name the cause. Those about the fault's own line come first.
fn likely_causes<'a>(warnings: &'a [Warning], failure: &Failure) -> Vec<&'a Warning> {
    let mut likely: Vec<_> = warnings.iter().filter(|warning| !is_of_unused_code(warning)).collect();
    likely.sort_by_key(|warning| failure.place.as_ref() != Some(&warning.source));
    likely.truncate(2);
    likely
}

/// An index that is out of range may be the cause of a fault on another line.
pub fn advice_on_index(groups: &[Group]) -> Option<Advice> {
    let failures = groups.iter().map(|group| group.example().failure);
    let place = failures
        .filter(|failure| failure.out_of_range != failure.place)
        .find_map(|failure| failure.out_of_range.clone())?;
    let clause = format!("{}:{}: an index is outside its array in a test that fails", place.file, place.line);
    Some(Advice { clause, place: Some(place) })
}
