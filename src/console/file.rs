//! A coursework file that has the table `[exercise]`.

use std::collections::BTreeMap;
use std::path::PathBuf;

use serde::Deserialize;

use super::folder::Test;
use crate::base::text::quoted;
use crate::base::toml_file::{FileError, TomlFile};
use crate::marking::{FileName, LatePolicy, Points, RequiredFunction, Rule};
use crate::program::toolchain::CodeBlocks;
use crate::transcript::compare::Compare;

const FORMAT: u32 = 1;
const MOST_WEIGHT: f64 = 1_000_000.0;

/// `docs/exercises.md` says what each key means. Stored files must keep their meaning, so no key is renamed or removed.
#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Tables {
    format: Option<u32>,
    pub exercise: Exercise,
    pub submission: Submission,
    pub rubric: Rubric,
    pub late: Option<LatePolicy>,
}

#[derive(Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Exercise {
    pub title: Option<String>,
    pub tests: Option<PathBuf>,
    pub compare: Compare,
    pub functions: Vec<String>,
    weights: BTreeMap<String, f64>,
}

#[derive(Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Submission {
    pub file_name: Option<String>,
    pub codeblocks: Option<CodeBlocks>,
}

#[derive(Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Rubric {
    functions: Option<Points>,
    style: Option<Points>,
    submission: Option<Points>,
    warnings: Option<Points>,
    style_indentation: Option<Points>,
    style_comments: Option<Points>,
    warning_kind: Option<Points>,
    pub unset_variable: Option<Points>,
}

/// The file's tables, and its text for the errors that only the tests bring to light.
pub struct ExerciseFile {
    pub tables: Tables,
    pub toml: TomlFile,
}

impl Default for ExerciseFile {
    fn default() -> Self {
        Self { tables: Tables::default(), toml: TomlFile::new(b"") }
    }
}

impl ExerciseFile {
    /// Returns `None` for a coursework file without `[exercise]`.
    pub fn parse(bytes: &[u8]) -> Result<Option<Self>, FileError> {
        let toml = TomlFile::new(bytes);
        if !toml.table()?.get_ref().contains_key("exercise") {
            return Ok(None);
        }
        let file = Self { tables: toml.read()?, toml };
        file.validate()?;
        Ok(Some(file))
    }

    fn validate(&self) -> Result<(), FileError> {
        let Tables { format, exercise, submission, .. } = &self.tables;
        let refuse = |keys: &[&str], cause: &str| Err(self.toml.error_at(keys.iter().copied(), cause));
        if format.is_some_and(|format| format != FORMAT) {
            return refuse(&["format"], &format!("this ttt knows only format {FORMAT}"));
        }
        if submission.file_name.as_ref().is_some_and(|name| !FileName(name).is_sound()) {
            return refuse(&["submission", "file_name"], FileName::MUST_BE);
        }
        for (index, name) in exercise.functions.iter().enumerate() {
            let keys = ["exercise", "functions", &index.to_string()];
            if !RequiredFunction::may_be_named(name) {
                return refuse(&keys, RequiredFunction::MUST_BE);
            }
            if exercise.functions[..index].contains(name) {
                return refuse(&keys, &format!("{name} is named twice"));
            }
        }
        for (name, weight) in &exercise.weights {
            if !(0.0..=MOST_WEIGHT).contains(weight) {
                return refuse(&["exercise", "weights", name], &format!("a weight is from 0 to {MOST_WEIGHT}"));
            }
        }
        Ok(())
    }

    /// Lets the keys of a `--rubric` file win over the file's own.
    pub fn add_rubric(&mut self, bytes: &[u8]) -> Result<(), FileError> {
        let given: Rubric = TomlFile::new(bytes).read()?;
        let rubric = &mut self.tables.rubric;
        *rubric = Rubric {
            functions: given.functions.or(rubric.functions),
            style: given.style.or(rubric.style),
            submission: given.submission.or(rubric.submission),
            warnings: given.warnings.or(rubric.warnings),
            style_indentation: given.style_indentation.or(rubric.style_indentation),
            style_comments: given.style_comments.or(rubric.style_comments),
            warning_kind: given.warning_kind.or(rubric.warning_kind),
            unset_variable: given.unset_variable.or(rubric.unset_variable),
        };
        Ok(())
    }

    /// Gives each test the weight of its own name, or else of the nearest folder that has one.
    pub fn weigh(&self, tests: &mut [Test]) -> Result<(), FileError> {
        let mut weights: Vec<_> = self.tables.exercise.weights.iter().collect();
        // A name is longer than that of any folder above it, and so has the last word.
        weights.sort_by_key(|(key, _)| name_in(key).len());
        for (key, &weight) in weights {
            let name = name_in(key);
            let is_named = |test: &&mut Test| {
                test.case.name.strip_prefix(&name).is_some_and(|rest| rest.is_empty() || rest.starts_with('/'))
            };
            let named: Vec<_> = tests.iter_mut().filter(is_named).collect();
            if named.is_empty() {
                let cause = format!("no test, and no folder of tests, is named {}", quoted(key));
                return Err(self.toml.error_at(["exercise", "weights", key], &cause));
            }
            for test in named {
                test.weight = weight;
            }
        }
        if tests.iter().all(|test| test.weight == 0.0) {
            return Err(self.toml.error_at(["exercise", "weights"], "every test weighs 0, so there can be no mark"));
        }
        Ok(())
    }
}

/// A key may be written as a path, such as `edge\` or `edge/empty.in`.
fn name_in(key: &str) -> String {
    key.replace('\\', "/").trim_end_matches('/').trim_end_matches(".in").to_owned()
}

impl Rubric {
    /// The most that each rule deducts. A rule whose parts alone have points deducts as much as they ask for.
    pub fn limits(&self) -> BTreeMap<Rule, Points> {
        let style = self.style.unwrap_or([self.style_indentation, self.style_comments].into_iter().flatten().sum());
        let warnings = self.warnings.or(self.warning_kind.map(|_| super::FULL_MARK));
        BTreeMap::from([
            (Rule::Functions, self.functions.unwrap_or_default()),
            (Rule::Style, style),
            (Rule::Submission, self.submission.unwrap_or_default()),
            (Rule::Warnings, warnings.unwrap_or_default()),
        ])
    }

    /// The deductions for indentation and for comments.
    pub fn style_parts(&self) -> [Points; 2] {
        let half = self.style.unwrap_or_default().share(1, 2);
        [self.style_indentation.unwrap_or(half), self.style_comments.unwrap_or(half)]
    }

    pub fn for_warning(&self) -> Points {
        self.warning_kind.unwrap_or(Points::whole(5))
    }
}
