//! Recognises Canvas's download. A student's own `cw_2024_1_zy12345.c` has the form of Canvas's names, so no name
//! counts alone: all of them together must be what Canvas could have written.

use std::collections::{BTreeMap, HashMap, HashSet};

use super::owner::{Owner, Sent};
use crate::base::files::has_any_extension;
use crate::marking::FileName;

/// How well some files' names fit Canvas's download.
pub enum Fit {
    /// What each name stands for.
    Whole(HashMap<String, Reading>),
    /// Most names fit, but this one does not.
    AllBut(String),
    No,
}

/// One way to read `NAME[_LATE]_USER_ATTACHMENT_FILE` or `[LATE_]anon_USER_ATTACHMENT_FILE`.
#[derive(Clone)]
pub struct Reading {
    pub owner: Owner,
    pub sent: Sent,
    /// The file's name by another reading, which would cost the student points.
    pub other_name: Option<String>,
    user: String,
    /// Online text has none.
    attachment: Option<String>,
}

impl Reading {
    fn file(&self) -> Option<&str> {
        if let Sent::File(file) = &self.sent { Some(file) } else { None }
    }
}

pub fn has_its_form(name: &str, pattern: FileName) -> bool {
    !readings(name, pattern).is_empty()
}

/// Whether all or most of the names are Canvas's.
pub fn may_fit(names: &[&str], pattern: FileName) -> bool {
    !matches!(fit(names, pattern), Fit::No)
}

pub fn fit(names: &[&str], pattern: FileName) -> Fit {
    let possible: Vec<_> = names.iter().map(|name| readings(name, pattern)).collect();
    let impossible = reused_attachments(possible.iter().flatten());
    let mut chosen = BTreeMap::new();
    let mut misfits = Vec::new();
    for (&name, readings) in names.iter().zip(possible) {
        if let Some(reading) = choose(readings, &impossible, pattern) {
            chosen.insert(name, reading);
        } else if has_any_extension(name, &["c", "cpp", "cc"]) || pattern.number(name).is_some() {
            // Other files are no misfits, since the teacher's own papers may lie beside the download.
            misfits.push(name);
        }
    }

    let users = Users::count(&chosen, pattern);
    misfits.extend(users.misfits);
    match misfits.first() {
        None if users.with_one_number > 0 && users.with_one_number >= users.with_several_numbers => {
            Fit::Whole(chosen.into_iter().map(|(name, reading)| (name.to_owned(), reading)).collect())
        }
        Some(&misfit) if users.with_one_number > misfits.len() + users.with_several_numbers => {
            Fit::AllBut(misfit.to_owned())
        }
        _ => Fit::No,
    }
}

/// The Canvas users that the chosen readings imply, counted by how believable each is.
#[derive(Default)]
struct Users<'a> {
    /// So many users' files have at most one student's number in their names.
    with_one_number: usize,
    /// So many users' files have several, as if `cw_2024_1_zy10001.c` and `cw_2024_2_zy10002.c` were user 2024's.
    with_several_numbers: usize,
    /// The first file of each user whose files Canvas could not have named so.
    misfits: Vec<&'a str>,
}

impl<'a> Users<'a> {
    fn count(chosen: &BTreeMap<&'a str, Reading>, pattern: FileName) -> Self {
        let reused = reused_attachments(chosen.values());
        let mut files_by_user = BTreeMap::<&str, Vec<(&'a str, &Reading)>>::new();
        for (&name, reading) in chosen {
            files_by_user.entry(&reading.user).or_default().push((name, reading));
        }
        let mut users = Self::default();
        for files in files_by_user.values() {
            let (first_name, first) = files[0];
            let numbers: HashSet<_> = files.iter().filter_map(|(name, _)| pattern.number(name)).collect();
            if files.iter().any(|(_, reading)| reading.owner != first.owner || is_among(reading, &reused)) {
                users.misfits.push(first_name);
            } else if numbers.len() > 1 {
                users.with_several_numbers += 1;
            } else {
                users.with_one_number += 1;
            }
        }
        users
    }
}

/// Canvas gives each file a number of its own. This finds the numbers that stand before several files.
fn reused_attachments<'a>(readings: impl Iterator<Item = &'a Reading>) -> HashSet<String> {
    let mut files = HashMap::new();
    let mut reused = HashSet::new();
    for reading in readings {
        if let Some(attachment) = &reading.attachment
            && *files.entry(attachment).or_insert(reading.file()) != reading.file()
        {
            reused.insert(attachment.clone());
        }
    }
    reused
}

fn is_among(reading: &Reading, attachments: &HashSet<String>) -> bool {
    reading.attachment.as_ref().is_some_and(|attachment| attachments.contains(attachment))
}

/// `team_1_124_457_zy12345.c` may be `zy12345.c` from `team_1`, or `457_zy12345.c` from `team`. Unless the other
/// names rule one out, the student has the benefit of the doubt, and the other reading is kept for the teacher.
fn choose(mut readings: Vec<Reading>, impossible: &HashSet<String>, pattern: FileName) -> Option<Reading> {
    if readings.iter().any(|reading| !is_among(reading, impossible)) {
        readings.retain(|reading| !is_among(reading, impossible));
    }
    let first = readings.first()?.clone();
    let well_named =
        readings.into_iter().skip(1).find(|reading| reading.file().is_some_and(|file| pattern.matches(file)));
    Some(match well_named {
        Some(reading) => Reading { other_name: first.file().map(str::to_owned), ..reading },
        None => first,
    })
}

fn readings(name: &str, pattern: FileName) -> Vec<Reading> {
    let words: Vec<_> = name.split('_').collect();
    (1..words.len()).filter_map(|user| read(&words[..user], &words[user..], pattern)).collect()
}

/// `before` are the words up to the user's number, and `rest` starts with that number.
fn read(before: &[&str], rest: &[&str], pattern: FileName) -> Option<Reading> {
    let (name_words, is_late) = match before {
        ["LATE", "anon"] => (&before[1..], true),
        [name @ .., "LATE"] => (name, true),
        name => (name, false),
    };
    let name = name_words.join("_");
    let user = rest[0];
    // Canvas writes a name in lower case, and leaves no number between two underscores in it.
    let has_inner_number = name_words.iter().skip(1).rev().skip(1).any(|word| is_number(word));
    let has_foreign_sign = name.contains(|c: char| c.is_uppercase() || c == ' ' || c == '.');
    if has_inner_number || has_foreign_sign || pattern.number(&name).is_some() || (name != "anon" && !is_number(user)) {
        return None;
    }
    let (attachment, sent) = match rest[1..] {
        ["text.html" | "link.html"] => (None, Sent::Other),
        [attachment, _, ..] if is_number(attachment) => {
            (Some(attachment.to_owned()), Sent::File(as_first_sent(rest[2..].join("_"), pattern)))
        }
        _ => return None,
    };
    let owner = Owner::Canvas { name, user: user.to_owned(), is_late };
    Some(Reading { owner, sent, other_name: None, user: user.to_owned(), attachment })
}

/// Canvas itself adds `-1` to the name of a file that is sent again.
fn as_first_sent(file: String, pattern: FileName) -> String {
    if let Some((stem, rest)) = file.rsplit_once('-')
        && let Some((count, extension)) = rest.split_once('.')
        && is_number(count)
    {
        let first = format!("{stem}.{extension}");
        if pattern.matches(&first) {
            return first;
        }
    }
    file
}

/// Canvas's numbers never start with a zero, as a month or a week may.
fn is_number(word: &str) -> bool {
    !word.is_empty() && !word.starts_with('0') && word.bytes().all(|byte| byte.is_ascii_digit())
}
