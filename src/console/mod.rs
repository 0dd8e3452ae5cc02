//! Any console program with a folder of tests, as an [`Exercise`]. Nothing here knows the game.
//!
//! [`folder`] reads the tests and [`file`] the coursework file. [`builds`] runs a program on one test, [`failure`] says
//! how it fails, and [`faults`] tells once what has one cause. [`record`] makes the expected outputs.

mod builds;
mod failing_runs;
mod failure;
mod faults;
mod file;
mod folder;
mod judge;
pub mod record;
mod repairs;
mod slip;
mod words;

pub use file::ExerciseFile;
pub use folder::{FolderError, Listing, Test, TestFiles};

use std::path::Path;

use sha2::{Digest, Sha256};

use crate::base::text::{count, inert};
use crate::base::toml_file::FileError;
use crate::marking::{Exercise, Judged, Judgement, Points, RepairSearch, RequiredFunction, Rule, Scheme, Settings};
use crate::program::toolchain::{Environment, Error, Program, Streams};
use crate::transcript::compare::Compare;
use crate::transcript::{CLEAR, Filters, Remark};

const FULL_MARK: Points = Points::whole(100);

pub struct ConsoleExercise {
    /// The hidden tests come last.
    tests: Vec<Test>,
    pub compare: Compare,
    scheme: Scheme,
    /// What the coursework file says that bears on a mark.
    settings: String,
}

/// Reads the tests that students see, and then the hidden ones.
pub fn read_tests(open: &Path, hidden: Option<&Path>) -> Result<Vec<Test>, FolderError> {
    let mut tests = Vec::new();
    for (listing, is_hidden) in Listing::of_both(open, hidden)?.iter().zip([false, true]) {
        tests.extend(listing.read()?.into_iter().map(|test| Test { is_hidden, ..test }));
    }
    Ok(tests)
}

impl ConsoleExercise {
    pub fn new(file: &ExerciseFile, mut tests: Vec<Test>) -> Result<Self, FileError> {
        file.weigh(&mut tests)?;
        // A name such as `minus-five` would give the input away.
        for (number, test) in (1..).zip(tests.iter_mut().filter(|test| test.is_hidden)) {
            test.case.name = format!("hidden/{number}");
        }
        let tables = &file.tables;
        Ok(Self {
            scheme: scheme(file, &tests),
            tests,
            compare: tables.exercise.compare,
            settings: format!("{:?} {:?} {:?}", tables.exercise, tables.submission, tables.rubric),
        })
    }

    pub fn names(&self) -> impl Iterator<Item = &str> + Clone {
        self.tests.iter().map(|test| test.case.name.as_str())
    }

    /// Leaves out the other tests. What is left can give a verdict, but no mark.
    pub fn keep_only(&mut self, filters: &Filters) {
        self.tests.retain(|test| filters.keep(&test.case.name));
        self.scheme.standard = standard(&self.tests);
    }

    /// What the user should know of the way in which the tests were saved.
    pub fn remarks(&self) -> Vec<Remark> {
        let mut remarks = Vec::new();
        let outputs = self.tests.iter().filter(|test| test.saved_on_windows.is_some()).count();
        if outputs > 0 {
            remarks.push(Remark::OutputsSavedOnWindows(outputs));
        }
        let inputs = self.tests.iter().filter(|test| folder::has_only_crlf(&test.case.input)).count();
        if inputs > 0 && self.scheme.environment.is_linux() {
            remarks.push(Remark::InputsWithCrlf(inputs));
        }
        remarks
    }
}

fn scheme(file: &ExerciseFile, tests: &[Test]) -> Scheme {
    let file::Tables { exercise, submission, rubric, late, .. } = &file.tables;
    let limits = rubric.limits();
    let shares = limits[&Rule::Functions].split(&vec![1.0; exercise.functions.len()]);
    let function = |(name, points): (&String, Points)| RequiredFunction {
        name: name.clone(),
        rule: Rule::Functions,
        points,
        setting: "`functions` under [exercise]".into(),
    };
    let mut always_told = vec![Rule::Functions];
    if submission.file_name.is_some() {
        always_told.push(Rule::Submission);
    }
    // Where no test shows a clear, `system("cls")` is as invisible as it is to `cmp` on Linux.
    let keeps_clears = tests.iter().any(|test| test.case.expected.contains(&CLEAR));
    let [for_indentation, for_comments] = rubric.style_parts();
    Scheme {
        title: inert(exercise.title.as_deref().unwrap_or("Exercise")),
        standard: standard(tests),
        full_mark: FULL_MARK,
        file_name: submission.file_name.clone().unwrap_or_default(),
        functions: exercise.functions.iter().zip(shares).map(function).collect(),
        environment: Environment { codeblocks: submission.codeblocks, streams: Streams::Redirected { keeps_clears } },
        limits,
        always_told,
        for_indentation,
        for_comments,
        for_warning: rubric.for_warning(),
        for_unset_variable: rubric.unset_variable.unwrap_or(FULL_MARK),
        late: *late,
        on_shared_fault: "If the class was taught so, the tests are the likelier cause. Mend their .out files, or set \
            `compare = \"screen\"` under [exercise], and run again."
            .into(),
        // An exercise deducts nothing for format.
        on_shared_format: String::new(),
    }
}

fn standard(tests: &[Test]) -> String {
    let all = count(tests.len(), "test");
    match tests.iter().filter(|test| test.is_hidden).count() {
        0 => format!("the output of {all}"),
        hidden => format!("the output of {all}, {hidden} of them hidden"),
    }
}

impl Exercise for ConsoleExercise {
    fn scheme(&self) -> &Scheme {
        &self.scheme
    }

    fn fingerprint(&self) -> String {
        let mut digest = Sha256::new();
        for Test { case, saved_on_windows, is_hidden, weight } in &self.tests {
            let saved = saved_on_windows.as_ref().unwrap_or(&case.expected);
            digest.update(format!("{:?} {is_hidden} {weight} {} {}", case.name, case.input.len(), saved.len()));
            digest.update(&case.input);
            digest.update(saved);
        }
        format!("{} {:?} {:x?}", self.settings, self.compare, digest.finalize().as_slice())
    }

    fn judge<'a>(&'a self, program: Program, settings: Settings, is_marked: bool) -> Result<Judged<'a>, Error> {
        let builds = builds::Builds::new(program)?;
        let failures = self.run(&builds, settings)?;
        let judgement = self.judgement(&failures, &builds.fast.warnings, is_marked);
        let failing_runs = self.failing_runs(&failures);
        let search: RepairSearch =
            Box::new(move |toolchain, sources, settings| self.repairs(&failures, toolchain, sources, settings));
        Ok(Judged { judgement, search: Some(search), failing_runs })
    }

    fn without_program(&self) -> Judgement {
        self.judgement_without_program()
    }
}
