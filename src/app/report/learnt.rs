//! What `ttt learn` found, or why it refuses.

use std::fmt::Write;
use std::path::Path;

use super::fault;
use crate::base::text::{count, inert_lines, inert_path, list};
use crate::coursework::diagnose::Defect;
use crate::coursework::learn::{Lesson, Refusal};
use crate::coursework::words::finding;
use crate::game::standard::Coursework;

/// What differs from the built-in file, and which facts the reference showed.
pub fn summary(lesson: &Lesson) -> String {
    let Lesson { coursework, cases, not_learnt, .. } = lesson;
    let learnt = coursework.learnt.clone().unwrap_or_default();
    let mut out = format!("Learnt from {} (SHA-256 {}).\n", learnt.reference, learnt.sha256);
    let cases = count(*cases, "case");
    let breaks_rules = not_learnt.iter().any(|finding| !matches!(finding.defect, Defect::Procedure(_)));
    let extent = if breaks_rules { "as far as it keeps the rules in" } else { "on all" };
    _ = writeln!(out, "With this file the engine equals it byte for byte, {extent} {cases} that it can play.\n");
    let changes = changes_from_built_in(coursework);
    if changes.is_empty() {
        out += "Nothing differs from the built-in file.\n\n";
    } else {
        _ = writeln!(out, "It differs from the built-in file in:\n{changes}");
    }
    for (heading, keys) in [
        ("Seen", learnt.seen),
        ("Extended from 3x3, not seen", learnt.extended),
        ("Kept as they were, not seen", learnt.kept),
    ] {
        let keys = if keys.is_empty() { "nothing".into() } else { keys.join(", ") };
        _ = writeln!(out, "{heading}: {keys}.");
    }
    for note in notes(lesson) {
        _ = writeln!(out, "\nNote: {note}");
    }
    inert_lines(out)
}

/// An indented line for each fact that is new, changed or gone.
fn changes_from_built_in(coursework: &Coursework) -> String {
    let learnt = coursework.dialogue_facts();
    let built_in = Coursework::built_in().dialogue_facts();
    let mut out = String::new();
    for (key, value) in learnt.iter().filter(|fact| !built_in.contains(fact)) {
        _ = writeln!(out, "  {key} = {}", value.replace('\n', "\n  "));
    }
    for (key, _) in &built_in {
        if !learnt.iter().any(|(learnt_key, _)| learnt_key == key) {
            _ = writeln!(out, "  {key} is left out");
        }
    }
    out
}

/// Where the file holds students to something else than the reference does, or than the coursework's text says.
fn notes(Lesson { coursework, not_learnt, takes_any_size, .. }: &Lesson) -> Vec<String> {
    let mut notes = Vec::new();
    for found in not_learnt {
        let fault = finding::describe(found, coursework);
        notes.push(format!(
            "this was not learnt, so a student who copies it loses marks. {}: {}",
            fault.title, fault.explanation
        ));
    }
    if *takes_any_size {
        let note = "the reference accepts size 7. \
                    Students must still refuse it, so the reference does not pass its own standard.";
        notes.push(note.into());
    }
    if let Some(note) = note_on_changed_messages(coursework) {
        notes.push(note);
    }
    notes
}

fn note_on_changed_messages(coursework: &Coursework) -> Option<String> {
    let mut changed = Vec::new();
    let built_in = Coursework::built_in().messages.by_key();
    for ((key, learnt), (_, given)) in coursework.messages.by_key().into_iter().zip(built_in) {
        let is_in_coursework_text = !matches!(key, "invalid_size" | "first_game" | "next_game");
        if is_in_coursework_text && learnt != given {
            changed.push(format!("`{key}`"));
        }
    }
    let (messages, those_lines) = match changed.len() {
        0 => return None,
        1 => ("message", "that line"),
        _ => ("messages", "those lines"),
    };
    Some(format!(
        "the reference and the coursework's text differ in the {messages} {}. A student who copies such a printf from \
         the text loses {} for it. Either tell your students to follow the reference, or delete {those_lines} under \
         [messages] in the file, and the text counts again.",
        list(&changed),
        coursework.rubric.format_message,
    ))
}

/// What to do with the file that was written.
pub fn hand_out(file: &Path) -> String {
    let named = if file.file_name() == Some("coursework.toml".as_ref()) { "" } else { ", renamed to coursework.toml" };
    format!(
        "\nHand your students one folder with ttt.exe and {}{named}. ttt uses a coursework.toml that lies beside it, or in \
         the working folder, without being told.\n",
        inert_path(file)
    )
}

/// Why the reference cannot be learnt, in words that follow its name.
pub fn refusal(refusal: &Refusal, coursework: &Coursework, keeps_rules: bool) -> String {
    refusal.words(keeps_rules, |found| {
        let described = finding::describe(found, coursework);
        format!("{}. {}", described.title, fault::as_text(&described))
    })
}
