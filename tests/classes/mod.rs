//! Builds classes to mark, and reads their marks.

use std::collections::BTreeMap;
use std::io::{Cursor, Write};

use serde_json::{Value, json};
use zip::write::SimpleFileOptions;

use crate::common::{Folder, Ran, installed, run};
use crate::sweep::Part;

/// Flags that make a run several times quicker, for a class in which no program is played.
pub const ONLY_3X3: [&str; 2] =
    ["--coursework", concat!(env!("CARGO_MANIFEST_DIR"), "/tests/data/class/only-3x3.toml")];

pub fn zip(files: &[(&str, impl AsRef<[u8]>)]) -> Vec<u8> {
    let mut writer = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (name, bytes) in files {
        writer.start_file(*name, SimpleFileOptions::default()).unwrap();
        writer.write_all(bytes.as_ref()).unwrap();
    }
    writer.finish().unwrap().into_inner()
}

/// Replaces the rows of `marks/decisions.csv`.
pub fn decide(folder: &Folder, rows: &str) {
    folder.write("marks/decisions.csv", format!("id,mark,change,waive,reason\n{rows}\n"));
}

/// The name and the bytes of each file in the folder.
pub fn files_in(folder: &Folder) -> BTreeMap<String, Vec<u8>> {
    let files = walkdir::WalkDir::new(folder.path("")).into_iter().flatten().filter(|entry| entry.path().is_file());
    let name = |path: &std::path::Path| path.strip_prefix(folder.path("")).unwrap().display().to_string();
    files.map(|entry| (name(entry.path()), std::fs::read(entry.path()).unwrap())).collect()
}

pub fn folder_with(files: &BTreeMap<String, Vec<u8>>) -> Folder {
    let folder = Folder::new();
    files.iter().for_each(|(name, bytes)| _ = folder.write(name, bytes));
    folder
}

/// The six deductions, zero unless given.
pub fn deductions(lost: &[(&str, u64)]) -> Value {
    let mut all =
        json!({"board_function": 0, "result_function": 0, "style": 0, "format": 0, "submission": 0, "warnings": 0});
    lost.iter().for_each(|(key, points)| all[key] = json!(points));
    all
}

pub struct Marks {
    pub ran: Ran,
    pub entries: Vec<Value>,
}

impl Marks {
    /// Runs `ttt grade` into the folder `marks`.
    pub fn of(folder: &Folder, args: &[&str], status: i32) -> Self {
        Self::read(folder, folder.ttt(&[&["grade", "--out", "marks"], args].concat()), status)
    }

    /// The same, and quicker, for a class in which no program gets as far as a game.
    pub fn unplayed(folder: &Folder, args: &[&str], status: i32) -> Self {
        Self::of(folder, &[args, &ONLY_3X3].concat(), status)
    }

    /// The same with no compiler, which is quick, and leaves every mark to the decisions.
    pub fn unbuilt(folder: &Folder, args: &[&str], status: i32) -> Self {
        let mut command = folder.command(&[&["grade", "--out", "marks"], args].concat());
        if !folder.path("coursework.toml").exists() {
            command.args(ONLY_3X3);
        }
        Self::read(folder, run(command.env("CC", "no-such-compiler"), ""), status)
    }

    pub fn read(folder: &Folder, ran: Ran, status: i32) -> Self {
        assert_eq!(ran.status, status, "{}{}", ran.out, ran.err);
        let marks: Value = serde_json::from_str(&folder.read("marks/marks.json")).unwrap();
        Self { ran, entries: marks["submissions"].as_array().unwrap().clone() }
    }

    /// The values at these JSON pointers, for each student.
    pub fn columns(&self, pointers: &[&str]) -> Value {
        let row = |entry: &Value| pointers.iter().map(|pointer| entry.pointer(pointer).cloned()).collect::<Vec<_>>();
        json!(self.entries.iter().map(row).collect::<Vec<_>>())
    }

    #[track_caller]
    pub fn assert_told(&self, words: &str) {
        assert!(self.ran.err.contains(words) || self.ran.out.contains(words), "no {words:?} in {:?}", self.ran);
    }

    pub fn by_id(&self, id: &str) -> &Value {
        self.entries.iter().find(|entry| entry["id"] == id).unwrap_or_else(|| panic!("no {id} in\n{}", self.ran.out))
    }
}

/// What is special about a submission, its source, its functionality, and its deductions.
pub type Expected = (&'static str, String, f64, &'static [(&'static str, u64)]);

/// Marks the sources as one class, and compares every figure. The first source is the sample.
pub fn assert_marks(part: Part, class: Vec<Expected>) {
    assert_marks_by("", part.of(1, class));
}

pub fn assert_marks_by(rubric: &str, class: Vec<Expected>) {
    if !installed(&["gcc"]) {
        return;
    }
    let folder = Folder::new();
    for (index, (_, source, ..)) in class.iter().enumerate() {
        folder.write(&format!("class/zy{index:05}.c"), source);
    }
    let marks = Marks::of(folder.write("rubric.toml", rubric), &["class", "--rubric", "rubric.toml", "--no-repair"], 0);
    let wrong = class.iter().enumerate().filter_map(|(index, (name, _, functionality, lost))| {
        let entry = marks.by_id(&format!("zy{index:05}"));
        let mark = (functionality - lost.iter().map(|(_, points)| points).sum::<u64>() as f64).max(0.0);
        let is_near =
            |key: &str, expected: f64| entry[key].as_f64().is_some_and(|found| (found - expected).abs() < 0.001);
        let is_right = is_near("mark", mark)
            && is_near("functionality", *functionality)
            && entry["deductions"] == deductions(lost)
            && entry["review"] == json!([]);
        (!is_right).then(|| format!("{name}: expected {functionality} {lost:?}, found {entry}"))
    });
    let wrong: Vec<_> = wrong.collect();
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
}
