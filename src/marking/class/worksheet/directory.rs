//! Looks students up in the worksheet, by Moodle's number, their group, their name or their address.

use std::collections::{BTreeSet, HashMap};

use super::Unplaced;
use super::sheet::Worksheet;
use crate::marking::FileName;
use crate::marking::class::input::Owner;
use crate::marking::class::table::key;

/// The rows that hold each key.
pub struct Directory<'a> {
    sheet: &'a Worksheet,
    pattern: FileName<'a>,
    by_participant: HashMap<u64, Vec<usize>>,
    /// By the letters of a group's name, and then by the whole name, since "Group 1.1" is not "Group 11".
    by_group: HashMap<String, HashMap<String, Vec<usize>>>,
    /// By a whole cell, or by an address up to its `@`.
    by_text: HashMap<String, Vec<usize>>,
    /// By a student's number, such as the one in `zy12345@example.edu`.
    by_number: HashMap<String, Vec<usize>>,
    by_word_of_name: HashMap<String, Vec<usize>>,
}

impl<'a> Directory<'a> {
    pub fn new(sheet: &'a Worksheet, pattern: FileName<'a>) -> Self {
        let mut directory = Self {
            sheet,
            pattern,
            by_participant: HashMap::new(),
            by_group: HashMap::new(),
            by_text: HashMap::new(),
            by_number: HashMap::new(),
            by_word_of_name: HashMap::new(),
        };
        for (row, student) in sheet.students.iter().enumerate() {
            directory.by_participant.entry(student.participant).or_default().push(row);
            for &column in &sheet.columns.groups {
                let group = student.text(column);
                add(directory.by_group.entry(letters(&group)).or_default(), key(&group), row);
            }
            for text in sheet.identity(student) {
                add(&mut directory.by_text, key(&text), row);
                add(&mut directory.by_number, pattern.number(&text).unwrap_or_default(), row);
            }
            for word in words(&student.text(sheet.columns.name)) {
                add(&mut directory.by_word_of_name, word, row);
            }
        }
        directory
    }

    /// The rows of the student or the group that the download or a folder names. No file's name has a say in it.
    pub fn rows_of_owner(&self, owner: &Owner) -> Result<Vec<usize>, Unplaced> {
        if let Some(members) = self.members(owner) {
            return Ok(members.to_vec());
        }
        let Owner::Moodle { name, number: Some(number) } = owner else {
            let row = owner.name().and_then(|name| self.row_with_text(name));
            return row.map(|row| vec![row]).ok_or(Unplaced::NoRow);
        };
        let rows = self.by_participant.get(number).ok_or(Unplaced::NoRow)?;
        if self.may_be_called(rows[0], name) {
            Ok(rows.clone())
        } else {
            Err(Unplaced::OtherName(self.name_in(rows[0])))
        }
    }

    /// Whether the download's `name` fits this row. It does not if the download's number is really a group's.
    fn may_be_called(&self, row: usize, name: &str) -> bool {
        let student = &self.sheet.students[row];
        let columns = &self.sheet.columns;
        // Under blind marking both sides say "Participant".
        if names_agree(name, &student.text(columns.identifier)) {
            return true;
        }
        let Some(column) = columns.name else { return columns.groups.is_empty() };
        // A name in an unknown encoding cannot be compared.
        str::from_utf8(student.row.cell(column)).is_err() || names_agree(name, &student.text(column))
    }

    /// The rows of the group that has the owner's name. A name that two groups may have is neither's.
    pub(super) fn members(&self, owner: &Owner) -> Option<&[usize]> {
        let name = key(owner.name()?);
        let groups = self.by_group.get(&letters(&name))?;
        let mut fitting: Vec<_> = groups.keys().filter(|group| as_downloaded(group) == as_downloaded(&name)).collect();
        if fitting.is_empty() {
            // A folder may be spelt more freely, as in "Team-1", so long as its numbers are the group's.
            fitting = groups.keys().filter(|group| digit_runs(group) == digit_runs(&name)).collect();
        }
        if let [group] = fitting[..] { Some(groups[group].as_slice()) } else { None }
    }

    pub(super) fn row_of_participant(&self, participant: u64) -> Option<usize> {
        self.by_participant.get(&participant).map(|rows| rows[0])
    }

    pub fn row_with_text(&self, text: &str) -> Option<usize> {
        sole(self.by_text.get(&key(text))?)
    }

    pub fn row_with_number(&self, number: &str) -> Option<usize> {
        sole(self.by_number.get(number)?)
    }

    /// The students' numbers that these rows hold, and no other row.
    pub fn numbers_in(&self, rows: &[usize]) -> Vec<String> {
        let texts = rows.iter().flat_map(|&row| self.sheet.identity(&self.sheet.students[row]));
        let numbers: BTreeSet<_> = texts.filter_map(|text| self.pattern.number(&text)).collect();
        numbers.into_iter().filter(|number| self.row_with_number(number).is_some()).collect()
    }

    /// The rows whose name has all the words of `label`, or whose whole name is among those words.
    pub fn rows_named_in(&self, label: &str) -> Vec<usize> {
        let given = words(label);
        let rows: BTreeSet<_> = given.iter().filter_map(|word| self.by_word_of_name.get(word)).flatten().collect();
        let is_named = |&row: &usize| {
            let name = words(&self.sheet.students[row].text(self.sheet.columns.name));
            given.is_subset(&name) || name.is_subset(&given)
        };
        rows.into_iter().copied().filter(is_named).collect()
    }

    /// The student's name, as inert text.
    pub fn name_in(&self, row: usize) -> String {
        self.sheet.name_of(&self.sheet.students[row])
    }
}

fn add(index: &mut HashMap<String, Vec<usize>>, key: String, row: usize) {
    if key.is_empty() {
        return;
    }
    let rows = index.entry(key).or_default();
    if rows.last() != Some(&row) {
        rows.push(row);
    }
}

fn sole(rows: &[usize]) -> Option<usize> {
    if let [row] = rows { Some(*row) } else { None }
}

fn words(name: &str) -> BTreeSet<String> {
    key(name).split(|c: char| !c.is_alphabetic()).filter(|word| !word.is_empty()).map(str::to_owned).collect()
}

/// Moodle drops punctuation from the names in its download.
fn letters(name: &str) -> String {
    key(name).replace(|c: char| !c.is_alphanumeric(), "")
}

/// A name without the signs that a download may drop or replace, since a file's name cannot hold them everywhere.
fn as_downloaded(name: &str) -> String {
    name.replace(|c: char| c.is_whitespace() || "&<>\"`|':\\/*?_".contains(c), "")
}

fn digit_runs(name: &str) -> Vec<&str> {
    name.split(|c: char| !c.is_numeric()).filter(|run| !run.is_empty()).collect()
}

/// Whether one name has all the words of the other, in any order.
fn names_agree(name: &str, other: &str) -> bool {
    let holds = |whole: &str, parts: &str| parts.split([' ', ',']).all(|word| letters(whole).contains(&letters(word)));
    holds(name, other) || holds(other, name)
}
