//! Builds classes to mark, and reads their marks.

// Each test file uses its own part of this module.
#![allow(dead_code)]

use std::io::{Cursor, Write};

use serde_json::{Value, json};
use zip::write::SimpleFileOptions;

use crate::common::{Folder, Ran};

pub fn zip(files: &[(&str, impl AsRef<[u8]>)]) -> Vec<u8> {
    let mut writer = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (name, bytes) in files {
        writer.start_file(*name, SimpleFileOptions::default()).unwrap();
        writer.write_all(bytes.as_ref()).unwrap();
    }
    writer.finish().unwrap().into_inner()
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
        let ran = folder.ttt(&[&["grade", "--out", "marks"], args].concat());
        assert_eq!(ran.status, status, "{}{}", ran.out, ran.err);
        let marks: Value = serde_json::from_str(&folder.read("marks/marks.json")).unwrap();
        Self { ran, entries: marks["submissions"].as_array().unwrap().clone() }
    }

    pub fn by_id(&self, id: &str) -> &Value {
        self.entries.iter().find(|entry| entry["id"] == id).unwrap_or_else(|| panic!("no {id} in\n{}", self.ran.out))
    }
}
