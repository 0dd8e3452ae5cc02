//! Each faulty program is caught, for the right reason and for no other, and no correct one is.
#![cfg(target_os = "linux")]

mod common;
mod variants;

use common::{Folder, Ran, installed};
use variants::{FORMAT, Fault, LOGIC, OTHER_LAYOUT, OWN_WORDING, correct, edit, with_faults};

fn check(source: impl AsRef<[u8]>, more: &[&str]) -> Ran {
    Folder::new()
        .write("zy12345.c", source)
        .ttt(&[&["check", "--program", "zy12345.c", "--format", "json"], more].concat())
}

fn explanations(ran: &Ran) -> Vec<String> {
    ran.json()["failures"]
        .as_array()
        .unwrap()
        .iter()
        .map(|failure| failure["explanation"].as_str().unwrap().into())
        .collect()
}

/// Runs `check` on each fault, and lists those that do not give exactly their own finding.
fn misjudged(faults: &[Fault], check: impl Fn(String) -> Ran) -> Vec<String> {
    let wrong = faults.iter().filter_map(|(name, _, words)| {
        let ran = check(with_faults(&[name]));
        let found = explanations(&ran);
        (ran.status != 1 || found.len() != 1 || !found[0].contains(words)).then(|| format!("{name}: {found:#?}"))
    });
    wrong.collect()
}

#[test]
fn each_fault_of_logic_gives_one_finding() {
    if installed(&["gcc"]) {
        let wrong = misjudged(LOGIC, |source| check(source, &[]));
        assert!(wrong.is_empty(), "{}", wrong.join("\n"));
    }
}

#[test]
fn each_slip_of_format_gives_one_finding() {
    if installed(&["gcc"]) {
        let wrong = misjudged(FORMAT, |source| check(source, &[]));
        assert!(wrong.is_empty(), "{}", wrong.join("\n"));
    }
}

#[test]
fn a_native_program_gets_the_same_findings() {
    if !installed(&["gcc"]) {
        return;
    }
    let check_built = |source: String| {
        let folder = Folder::new();
        folder.write("game.c", source).gcc("gcc", "game.c", "game");
        folder.ttt(&["check", "--program", "game", "--format", "json"])
    };
    // A native program's crash loses its buffer, and nothing shows whether it has read an answer.
    let visible = |fault: &&Fault| !["crash-off-board", "leftover-newline"].contains(&fault.0);
    let faults: Vec<_> = LOGIC.iter().chain(FORMAT).filter(visible).copied().collect();
    let wrong = misjudged(&faults, check_built);
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
}

#[test]
fn no_correct_program_is_failed() {
    if installed(&["gcc"]) {
        for (name, source) in correct() {
            let ran = check(source, &[]);
            assert_eq!(ran.status, 0, "{name}: {}{}", ran.out, ran.err);
            assert!(ran.json()["passed"].as_u64().unwrap() > 700, "{name}");
        }
    }
}

#[test]
fn no_format_hides_a_fault_of_logic() {
    if !installed(&["gcc"]) {
        return;
    }
    for format in [&[("Welcome to", "Wellcome to")], OTHER_LAYOUT, OWN_WORDING] {
        let found = explanations(&check(edit(&with_faults(&["one-line-missed", "overwrites"]), format), &[]));
        let logic: Vec<_> = found.iter().filter(|finding| finding.contains(", but the ")).collect();
        assert_eq!(logic.len(), 2, "{found:#?}");
        assert!(logic[0].contains("is taken") && logic[1].contains("has 7, 13, 19 and 25 in a column"), "{found:#?}");
        assert!(found.len() > 2);
    }
}

#[test]
fn a_finding_has_a_short_script_that_shows_it() {
    if !installed(&["gcc"]) {
        return;
    }
    for (fault, most) in
        [("gap-counts", 11), ("rows-wrap", 9), ("one-line-missed", 9), ("board-not-reset", 13), ("one-digit-score", 71)]
    {
        let source = with_faults(&[fault]);
        let answers = check(&source, &[]).json()["failures"][0]["answers"].clone();
        let answers: Vec<_> = answers.as_array().unwrap().iter().map(|answer| answer.as_str().unwrap()).collect();
        assert!(answers.len() <= most, "{fault}: {answers:?}");
        let folder = Folder::new();
        folder.write("fixtures/shrunk.txt", answers.join("\n")).write("game.c", source);
        assert_eq!(folder.ttt(&["record"]).status, 0, "{fault}: the script is legal");
        assert_eq!(folder.ttt(&["check", "--program", "game.c", "--suite", "fixtures"]).status, 1, "{fault}");
    }
}

#[test]
fn a_program_that_is_right_by_luck_is_told_so() {
    if !installed(&["gcc"]) {
        return;
    }
    let unset = ("score[3] = {0, 0, 0}", "score[3]");
    let outside = ("    int player = 1;\n", "    int player = 1;\n    volatile char peek = board[size * size];\n");
    for (edits, words) in
        [(&[unset][..], "never given a value"), (&[outside], "on 6x6 the program uses an array index"), (&[], "[]")]
    {
        let ran = check(variants::solution_with(edits), &["3x3/row"]);
        assert!(ran.status == 0 && ran.json()["notes"].to_string().contains(words), "{ran:?}");
    }
}

#[test]
fn boxes_numbered_from_one_are_one_fault_of_play() {
    if installed(&["gcc"]) {
        let shifted = [("box = ReadNumber()", "box = ReadNumber() - 1"), ("\", box)", "\", box + 1)")];
        let found = explanations(&check(variants::solution_with(&shifted), &[]));
        assert!(found[0].contains("numbers its boxes from 1") && !found.concat().contains("goes on"), "{found:#?}");
    }
}

#[test]
fn screen_forgives_only_what_nobody_sees() {
    if installed(&["gcc"]) {
        let unseen = with_faults(&["padded-last-row", "final-newline"]).replace("\\n\"", "\\r\\n\"");
        assert_eq!(check(&unseen, &["--compare", "screen"]).status, 0);
        let found = explanations(&check(edit(&unseen, &[("a number: ", "a number:")]), &["--compare", "screen"]));
        assert!(found.len() == 1 && found[0].contains("lacks its last space"), "{found:?}");
    }
}

#[test]
fn exhaustive_plays_every_game_and_finds_a_rare_fault() {
    if !installed(&["gcc"]) {
        return;
    }
    assert_eq!(check(variants::SOLUTION, &["--suite", "exhaustive"]).json()["passed"], 255_168);
    let rare = [(
        "    int empty = 0;\n",
        "    int empty = 0;\n    if (!memcmp(board, \"XXO OOX O\", 9))\n        return GOING_ON;\n",
    )];
    let ran = check(variants::solution_with(&rare), &["--suite", "exhaustive"]);
    assert_eq!(explanations(&ran), ["Player 1 has 2, 5 and 8 in a column, but the game goes on."]);
    assert_eq!(ran.json()["failures"][0]["answers"].as_array().unwrap().len(), 9);
}

#[test]
fn a_reference_takes_the_place_of_the_engine() {
    if !installed(&["gcc"]) {
        return;
    }
    let folder = Folder::new();
    let only_3x3 = [("size > MAX_SIZE", "size > 3")];
    folder.write("ref.c", edit(&with_faults(&["title"]), &only_3x3));
    folder.write("same.c", with_faults(&["title"])).write("plain.c", variants::SOLUTION);
    let against =
        |program| folder.ttt(&["check", "--program", program, "--against", "ref.c", "--size", "3", "--format", "json"]);
    assert_eq!(against("same.c").status, 0);
    assert!(explanations(&against("plain.c"))[0].contains("where it should be \"·····3x3·Tic-Tac-Toe\""));

    let all_sizes = folder.ttt(&["check", "--program", "same.c", "--against", "ref.c"]);
    assert!(
        all_sizes.status == 2 && all_sizes.err.contains("ref.c") && all_sizes.err.contains("--size"),
        "{all_sizes:?}"
    );
}
