//! What `ttt learn` found, or why it refuses.

use std::fmt::Write;
use std::path::Path;

use super::{finding, text};
use crate::coursework::Coursework;
use crate::diagnose::{Defect, Logic};
use crate::learn::{Inexpressible, Lesson, Refusal};
use crate::text::{count, inert_lines, inert_path, list};

/// What differs from the built-in file, and which facts the reference showed.
pub fn summary(lesson: &Lesson) -> String {
    let Lesson { coursework, cases, not_learnt, .. } = lesson;
    let learnt = coursework.learnt.clone().unwrap_or_default();
    let mut out = format!("Learnt from {} (SHA-256 {}).\n", learnt.reference, learnt.sha256);
    let (cases, breaks_rules) =
        (count(*cases, "case"), not_learnt.iter().any(|own| !matches!(own.defect, Defect::Procedure(_))));
    let extent = if breaks_rules { "as far as it keeps the rules in" } else { "on all" };
    _ = writeln!(out, "With this file the engine equals it byte for byte, {extent} {cases} that it can play.\n");
    let (own, built_in) = (coursework.dialogue_facts(), Coursework::built_in().dialogue_facts());
    let changed = own
        .iter()
        .filter(|fact| !built_in.contains(fact))
        .map(|(key, value)| format!("  {key} = {}\n", value.replace('\n', "\n  ")));
    let gone = built_in
        .iter()
        .filter(|(key, _)| own.iter().all(|(other, _)| other != key))
        .map(|(key, _)| format!("  {key} is left out\n"));
    let changes: String = changed.chain(gone).collect();
    out += if changes.is_empty() {
        "Nothing differs from the built-in file.\n"
    } else {
        "It differs from the built-in file in:\n"
    };
    out += &(changes + "\n");
    for (heading, keys) in [
        ("Seen", learnt.seen),
        ("Extended from 3x3, not seen", learnt.extended),
        ("Kept as they were, not seen", learnt.kept),
    ] {
        _ = writeln!(out, "{heading}: {}.", if keys.is_empty() { "nothing".into() } else { keys.join(", ") });
    }
    notes(lesson).iter().for_each(|note| _ = writeln!(out, "\nNote: {note}"));
    inert_lines(out)
}

/// Where the file holds students to something else than the reference does, or than the coursework's text says.
fn notes(Lesson { coursework, not_learnt, takes_any_size, .. }: &Lesson) -> Vec<String> {
    let fault = |found| {
        let words = finding::describe(found, coursework);
        format!("this was not learnt, so a student who copies it loses marks. {}: {}", words.title, words.explanation)
    };
    let mut notes: Vec<_> = not_learnt.iter().map(fault).collect();
    notes.extend(takes_any_size.then(|| {
        "the reference accepts size 7. Students must still refuse it, so the reference does not pass its own standard.".into()
    }));
    let pairs = coursework.messages.by_key().into_iter().zip(Coursework::built_in().messages.by_key());
    let is_given = |key| !matches!(key, "invalid_size" | "first_game" | "next_game");
    let changed: Vec<_> =
        pairs.filter(|(own, given)| own != given && is_given(own.0)).map(|(own, _)| format!("`{}`", own.0)).collect();
    notes.extend((!changed.is_empty()).then(|| {
        format!(
            "the reference and the coursework's text differ in the {} {}. A student who copies such a printf from the text \
             loses {} for it. Either tell your students to follow the reference, or delete {} under [messages] in the \
             file, and the text counts again.",
            if changed.len() == 1 { "message" } else { "messages" },
            list(&changed),
            coursework.rubric.format_message,
            if changed.len() == 1 { "that line" } else { "those lines" },
        )
    }));
    notes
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

/// To follow the reference's name.
pub fn refusal(refusal: &Refusal, coursework: &Coursework, keeps_rules: bool) -> String {
    let why = match refusal {
        Refusal::Toolchain(error) => return error.to_string(),
        Refusal::Finding(found) => {
            let lead = match found.defect {
                Defect::Format(_) => "no coursework file reproduces it. Held to the nearest one",
                _ => "it does not play by the rules",
            };
            let details = text::details(&finding::describe(found, coursework));
            let is_of_rules = matches!(found.defect, Defect::Logic(logic) if logic != Logic::Unclear) || found.defect == Defect::UnsetVariable;
            let advice = match (is_of_rules, keeps_rules) {
                (true, false) => "\nTo learn only its messages and its screen, and keep the written rules, give ttt learn --keep-rules.",
                (true, true) => "\nThat fault keeps it from showing all its messages.",
                (false, _) => "",
            };
            return format!("it cannot be learnt: {lead}:\n{}{advice}", details.trim_end());
        }
        Refusal::Inexpressible(Inexpressible::NoBoard) => "it does not play 3x3 on a board that shows the boxes 0 to 8 in order".into(),
        Refusal::Inexpressible(Inexpressible::Sizes(sides)) => format!(
            "it also plays {}, and a coursework file holds only the sizes 3 to 6.\nIf it should refuse the others, mend \
             it. If students must play them too, it is another exercise, to be checked \
             by a folder of tests with --tests, which this version of ttt does not have yet",
            list(sides.iter().map(|side| format!("{side}x{side}")))
        ),
        Refusal::Inexpressible(Inexpressible::Screens) => {
            "its screens are not all the same heading, board and footer, drawn when a game starts and after each legal move".into()
        }
        Refusal::Inexpressible(Inexpressible::NotText) => "it prints bytes that are not UTF-8".into(),
        Refusal::Inexpressible(Inexpressible::NulByte) => "it prints the control byte 0, as printf(\"%c\", 0) does".into(),
        Refusal::Inexpressible(Inexpressible::Colours) => "its board holds escape sequences, such as colours".into(),
        Refusal::Inexpressible(Inexpressible::Labels(first)) if first.is_empty() => "its free boxes show no numbers".into(),
        Refusal::Inexpressible(Inexpressible::Labels(first)) => {
            format!("the numbers on its empty board are not just 0, 1, 2 and so on: they start with {}", list(first))
        }
        Refusal::Inexpressible(Inexpressible::Message(key)) => format!("its message `{key}` changes in a way that no placeholder stands for"),
        Refusal::Inexpressible(Inexpressible::Impossible(key, cause)) => format!("in `{key}`, {cause}"),
    };
    format!("it cannot be learnt, since a coursework file cannot express it: {why}.")
}
