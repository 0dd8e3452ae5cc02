//! What `ttt learn` found, or why it refuses.

use std::fmt::Write;
use std::path::Path;

use super::text;
use crate::base::text::{count, inert_lines, inert_path, list};
use crate::coursework::diagnose::{Defect, Logic};
use crate::coursework::judge::Finding;
use crate::coursework::learn::{Inexpressible, Lesson, Refusal};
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
    match refusal {
        Refusal::Toolchain(error) => error.to_string(),
        Refusal::Finding(found) => refusal_for_fault(found, coursework, keeps_rules),
        Refusal::Inexpressible(what) => {
            format!("it cannot be learnt, since a coursework file cannot express it: {}.", inexpressible(what))
        }
    }
}

fn refusal_for_fault(found: &Finding, coursework: &Coursework, keeps_rules: bool) -> String {
    let lead = match found.defect {
        Defect::Format(_) => "no coursework file reproduces it. Held to the nearest one",
        _ => "it does not play by the rules",
    };
    let details = text::details(&finding::describe(found, coursework));
    let breaks_rules = match found.defect {
        Defect::Logic(logic) => logic != Logic::Unclear,
        Defect::UnsetVariable => true,
        Defect::Format(_) | Defect::Procedure(_) => false,
    };
    let advice = if !breaks_rules {
        ""
    } else if keeps_rules {
        "\nThat fault keeps it from showing all its messages."
    } else {
        "\nTo learn only its messages and its screen, and keep the written rules, give ttt learn --keep-rules."
    };
    format!("it cannot be learnt: {lead}:\n{}{advice}", details.trim_end())
}

fn inexpressible(what: &Inexpressible) -> String {
    match what {
        Inexpressible::NoBoard => "it does not play 3x3 on a board that shows the boxes 0 to 8 in order".into(),
        Inexpressible::Sizes(sides) => format!(
            "it also plays {}, and a coursework file holds only the sizes 3 to 6.\nIf it should refuse the others, mend \
             it. If students must play them too, it is another exercise, to be checked \
             by a folder of tests with --tests, which this version of ttt does not have yet",
            list(sides.iter().map(|side| format!("{side}x{side}")))
        ),
        Inexpressible::Screens => "its screens are not all the same heading, board and footer, \
                                   drawn when a game starts and after each legal move"
            .into(),
        Inexpressible::NotText => "it prints bytes that are not UTF-8".into(),
        Inexpressible::NulByte => "it prints the control byte 0, as printf(\"%c\", 0) does".into(),
        Inexpressible::Colours => "its board holds escape sequences, such as colours".into(),
        Inexpressible::Labels(first) if first.is_empty() => "its free boxes show no numbers".into(),
        Inexpressible::Labels(first) => {
            format!("the numbers on its empty board are not just 0, 1, 2 and so on: they start with {}", list(first))
        }
        Inexpressible::Message(key) => format!("its message `{key}` changes in a way that no placeholder stands for"),
        Inexpressible::Impossible(key, cause) => format!("in `{key}`, {cause}"),
    }
}
