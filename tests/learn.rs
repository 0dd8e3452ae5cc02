//! `ttt learn`, and the other commands that take a reference.
#![cfg(target_os = "linux")]

use std::fs;
use std::os::unix::fs::PermissionsExt;
use std::process::Command;

use crate::common::{Folder, Ran, TTT, installed, repo, run};
use crate::sweep::{Part, sweep};
use crate::variants::{Edits, OTHER_LAYOUT, OWN_WORDING, SOLUTION, edit, solution_with, with_faults};
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

const ASKS: &str = "    do {\n        printf(\"Please choose the board size from 3 to 6: \");\n        size = ReadNumber();\n    } while (size < MIN_SIZE || size > MAX_SIZE);";

/// The three ways to play only 3×3.
const ONLY_3X3: [(&str, Edits); 3] = [
    ("takes only 3", &[("size > MAX_SIZE", "size > 3")]),
    ("takes any size", &[("while (size < MIN_SIZE || size > MAX_SIZE);", "while (0);\n    size = 3;")]),
    ("asks no size", &[(ASKS, "    size = 3;")]),
];

/// Another heading, rule, last line and two messages.
const OTHER_LOOK: Edits = &[
    ("\\n\\n     %dx%d Tic Tac Toe", "\\n\\tNoughts & crosses, %d x %d "),
    ("\"_____\", \"_____\"", "\"=====\", \"=====\""),
    ("\"     \", \" \")", "\"     \", \"\")"),
    ("A tied game!", "{Drawn}"),
    ("enter a number: ", "enter a number:  "),
];

fn learn(folder: &Folder, reference: &str, more: &[&str]) -> Ran {
    folder.ttt(&[&["learn", reference, "--out", "coursework.toml"], more].concat())
}

fn script(folder: &Folder, name: &str, body: &str) {
    folder.write(name, format!("#!/bin/sh\n{body}\n"));
    fs::set_permissions(folder.path(name), fs::Permissions::from_mode(0o755)).unwrap();
}

fn clone() -> Folder {
    let folder = Folder::new();
    assert_eq!(
        run(Command::new("cp").arg("-r").args(["fixtures", "snapshots"].map(repo)).arg(folder.path("")), "").status,
        0
    );
    folder
}

sweep!(each_kind_of_3x3_reference_becomes_the_standard_on_every_size);
fn each_kind_of_3x3_reference_becomes_the_standard_on_every_size(part: Part) {
    if !installed(&["gcc"]) {
        return;
    }
    for (kind, edits) in part.of(1, ONLY_3X3) {
        let folder = clone();
        folder.write("ref.c", edit(&solution_with(edits), OTHER_LOOK)).write("zy12345.c", solution_with(OTHER_LOOK));
        let learnt = learn(&folder, "ref.c", &[]);
        assert!(
            learnt.status == 0 && learnt.out.contains("screen.heading = ") && !learnt.out.contains("messages.win = "),
            "{kind}: {learnt:?}"
        );
        assert!(
            learnt.out.contains("not seen: screen.heading on 4x4")
                && folder.read("coursework.toml").contains("reference = \"ref.c\"")
        );

        let stale = folder.ttt(&["check", "zy12345.c"]);
        assert!(stale.status == 2 && stale.err.contains("ttt record --force"), "{kind}: {stale:?}");
        let recorded = folder.ttt(&["record", "--program", "ref.c", "--size", "3", "--force"]);
        assert!(recorded.status == 0 && recorded.out.contains("wrote snapshots/3x3/row.out"), "{kind}: {recorded:?}");
        let rest = folder.ttt(&["record", "--force"]);
        assert!(
            rest.status == 0 && !rest.out.contains("3x3/") && folder.ttt(&["check"]).status == 0,
            "{kind}: {rest:?}"
        );
        let twin = folder.ttt(&["check", "zy12345.c"]);
        assert!(twin.status == 0 && twin.out.contains("learnt from ref.c."), "{kind}: {twin:?}");

        folder.write("coursework.toml", folder.read("coursework.toml").replace("Thanks", "Thank you"));
        assert!(
            folder
                .ttt(&["check", "zy12345.c", "--suite", "rules", "tie-1"])
                .out
                .contains("learnt from ref.c, then edited")
        );
    }
}

#[test]
#[ignore = "slow: a process for each case"]
fn a_reference_for_every_size_is_learnt_from_its_source_and_from_its_program_alike() {
    if !installed(&["gcc"]) {
        return;
    }
    let own_rules =
        [("size == 3 ? 3 : 4", "size == 6 ? 4 : size"), ("\"  %-2d \"", "\" %2d  \""), ("MAX_SIZE 6", "MAX_SIZE 5")];
    let own_rule_on_4x4 = [
        ("\"-----\", \"-----\"", "\"-----\", size == 4 ? \"--\" : \"-----\""),
        ("    system(\"cls\");", "    puts(\"\");"),
    ];
    let source = [OWN_WORDING, &own_rules, &own_rule_on_4x4]
        .iter()
        .fold(solution_with(OTHER_LAYOUT), |source, edits| edit(&source, edits));
    let folder = Folder::new();
    folder.write("ref.c", source).gcc("gcc", "ref.c", "ref");
    let dialogues = ["ref.c", "ref"].map(|reference| {
        let ran = learn(&folder, reference, &["--force"]);
        assert_eq!(ran.status, 0, "{ran:?}");
        folder.read("coursework.toml").split("[learnt]").next().unwrap().to_owned()
    });
    assert_eq!(dialogues[0], dialogues[1]);
    for fact in ["5 = 5\n\n", "wide_labels = \"right\"", "move = \"Your turn, P{player} > \"", "[screen.sizes.4]"] {
        assert!(dialogues[0].contains(fact), "{fact}: {}", dialogues[0]);
    }
}

sweep!(a_reference_that_cannot_be_learnt_gets_the_reason_and_changes_nothing);
fn a_reference_that_cannot_be_learnt_gets_the_reason_and_changes_nothing(part: Part) {
    if !installed(&["gcc"]) {
        return;
    }
    let folder = Folder::new();
    folder.write("coursework.toml", "[rubric]\nstyle = 7\n");
    let rows = [
        (with_faults(&["crash-off-board"]), "crashes. This happens after the move"),
        (solution_with(&[("size == 3 ? 3 : 4", "2")]), "A line of only 2 wins"),
        (solution_with(&[("%-2d", "%02d")]), "they start with 00, 01 and 02"),
        (with_faults(&["one-line-missed"]), "has 7, 13, 19 and 25 in a column"),
        (solution_with(&[("printf(\"\\nA tied game!\");", "for (;;) {}")]), "gets stuck"),
        (
            solution_with(&[("box = ReadNumber()", "box = ReadNumber() - 1"), ("\", box)", "\", box + 1)")]),
            "start at 1",
        ),
        (solution_with(&[("Player %d, enter a number: \", player", "Which box? \"")]), "must hold {player}"),
        (solution_with(&[("wins!\", winner", "wins game %d!\", winner, score[1] + score[2] + 1")]), "cannot express"),
    ];
    for (source, words) in part.of(1, rows) {
        let ran = learn(folder.write("ref.c", source), "ref.c", &["--force"]);
        assert!(ran.status == 1 && ran.err.contains(words), "{words}: {ran:?}");
        assert_eq!(folder.read("coursework.toml"), "[rubric]\nstyle = 7\n");
    }
    if part == Part::Rest {
        assert_eq!(folder.ttt(&["grade", "ref.c", "--against", "ref.c"]).status, 2);
        // Check can still hold a program to that very output.
        assert_eq!(folder.ttt(&["check", "ref.c", "--against", "ref.c", "--size", "3"]).status, 0);

        folder.write("ref.c", SOLUTION);
        assert_eq!(learn(&folder, "ref.c", &[]).status, 2);
        assert!(
            learn(&folder, "ref.c", &["--force"]).status == 0 && folder.read("coursework.toml").contains("style = 7")
        );
    }
}

#[test]
#[ignore = "slow: learns a program twice"]
fn a_reference_with_a_bug_gives_its_look_and_a_note_for_each_trap() {
    if !installed(&["gcc"]) {
        return;
    }
    let folder = Folder::new();
    let pauses = ("    printf(\"\\nPlay again", "    system(\"pause\");\n    printf(\"\\nPlay again");
    let buggy =
        [OTHER_LOOK, ONLY_3X3[1].1, &[pauses]].iter().fold(with_faults(&["no-rows"]), |own, edits| edit(&own, edits));
    let refused = learn(folder.write("ref.c", buggy), "ref.c", &[]);
    assert!(
        refused.status == 1 && refused.err.contains("in a row") && refused.err.contains("--keep-rules"),
        "{refused:?}"
    );
    let learnt = learn(&folder, "ref.c", &["--keep-rules"]);
    for words in ["does not see a win in a row", "an extra pause", "accepts size 7", "`move`, `invalid` and `tie`"] {
        assert!(learnt.status == 0 && learnt.out.contains(words), "{words}: {learnt:?}");
    }
    assert_eq!(folder.write("zy12345.c", solution_with(OTHER_LOOK)).ttt(&["check", "zy12345.c"]).status, 0);
}

#[test]
#[ignore = "slow: learns five references"]
fn against_means_the_learnt_file_on_every_size() {
    if !installed(&["gcc"]) {
        return;
    }
    let folder = Folder::new();
    let marks = |reference: String| {
        let ran = folder.write("ref.c", reference).ttt(&[
            "grade",
            "class",
            "--no-repair",
            "--against",
            "ref.c",
            "--format",
            "json",
        ]);
        assert_eq!(ran.json()["standard"], "learnt from ref.c");
        ran.json()["submissions"]
            .as_array()
            .unwrap()
            .iter()
            .map(|entry| entry["mark"].as_f64().unwrap())
            .collect::<Vec<_>>()
    };
    let five = solution_with(&[("size == 3 ? 3 : 4", "size == 6 ? 4 : size")]);
    folder
        .write("class/zy00001.c", &five)
        .write("class/zy00002.c", solution_with(&[("Toe\\n\\n\", size, size", "Toe\\n\\n\", 3, 3")]));
    assert_eq!(marks(solution_with(ONLY_3X3[0].1)), [100.0, 95.0]);
    assert_eq!(marks(solution_with(ONLY_3X3[1].1)), [100.0, 95.0]);
    let held_to_five = marks(five);
    assert!(held_to_five[0] == 100.0 && held_to_five[1] < 90.0, "{held_to_five:?}");
    assert_eq!(folder.ttt(&["check", "class/zy00001.c", "--against", "ref.c", "--size", "5"]).status, 0);
    folder.write("ref.c", solution_with(ONLY_3X3[2].1));
    assert_eq!(folder.ttt(&["check", "class/zy00001.c", "--against", "ref.c", "--size", "3"]).status, 0);
}

#[test]
#[ignore = "slow: records and checks many times"]
fn snapshots_never_give_a_program_two_orders_and_are_recorded_only_from_a_whole_game() {
    if !installed(&["gcc"]) {
        return;
    }
    let folder = clone();
    folder
        .write("zy12345.c", with_faults(&["title"]))
        .write("crashes.c", solution_with(&[("printf(\"\\nA tied game!\");", "abort();")]));
    folder.gcc("gcc", "crashes.c", "crashes");
    script(&folder, "silent.sh", "echo 'cannot open the game'");
    script(&folder, "wraps.sh", &format!("{} || true", folder.path("crashes").display()));
    for program in ["silent.sh", "wraps.sh"] {
        let ran = folder.ttt(&["record", "--program", program, "--force", "--size", "3", "--allow-read", "crashes"]);
        assert!(
            ran.status == 1 && ran.out.contains("nothing was recorded") && folder.ttt(&["check"]).status == 0,
            "{ran:?}"
        );
    }

    assert_eq!(folder.ttt(&["record", "--program", "zy12345.c", "--size", "3", "--force"]).status, 0);
    let ran = folder.ttt(&["check", "zy12345.c"]);
    assert!(ran.status == 2 && ran.err.contains("ttt learn"), "{ran:?}");
    assert_eq!(folder.ttt(&["check", "zy12345.c", "--fixtures", "fixtures", "--size", "3"]).status, 0);

    let folder = clone();
    fs::remove_file(folder.path("snapshots/3x3/row.out")).unwrap();
    let ran = folder.write("fixtures/users.csv", "name,age\n").write("zy12345.c", SOLUTION).ttt(&[
        "check",
        "zy12345.c",
        "--size",
        "3",
    ]);
    assert!(
        ran.status == 1
            && ran.out.contains("the fault in 2 fixtures is not the program's")
            && !ran.out.contains("does not conform"),
        "{ran:?}"
    );
}

/// A coursework file with a random look, for 3×3 and 4×4.
fn random_file() -> impl Strategy<Value = String> {
    let words = || "(\n{0,2}|\x0c)[A-Za-zé棋]{3,8}( [a-z]{3,6}){0,2}";
    let message = move |placeholders: &'static str| {
        (words(), placeholders, "(!|: |\\? |> | |:\n|)").prop_map(|(words, names, end)| format!("{words}{names}{end}"))
    };
    let messages = [
        "",
        "",
        " \\{player\\}( \\(0-\\{last\\}\\))?",
        "( \\{mark\\})?",
        " \\{(player|mark)\\}",
        "",
        "",
        " \\{score1\\}(:| to )\\{score2\\}",
        "",
    ]
    .map(message);
    let board =
        (0..3usize, "[|:│ ]", "(|-|=|_|─)", "(|\t|  |\\|)", " {0,2}").prop_map(|(pad, bar, rule, left, trail)| {
            let space = " ".repeat(pad);
            let row = |first: u8| {
                format!("{left}{}{trail}", [0, 1, 2].map(|at| format!("{space}{}{space}", first + at)).join(&bar))
            };
            let rule = format!("{left}{}", vec![rule.repeat(2 * pad + 1); 3].join(&bar));
            [row(0), rule.clone(), row(3), rule, row(6)]
        });
    let screen = ("\x0c?\n{0,2}([A-Z]{4} \\{n\\}x\\{n\\} ?\n{1,2})?", board, "\n{0,2}", "(left|right)");
    (messages, screen, "[O○A*]", "[XxB#]", 3..=4).prop_map(
        |(messages, (heading, board, footer, labels), one, two, length)| {
            let keys = ["welcome", "size", "move", "invalid", "win", "tie", "again", "score", "thanks"];
            let messages: serde_json::Map<_, _> =
                keys.into_iter().zip(messages).map(|(key, text)| (key.into(), text.into())).collect();
            let game = serde_json::json!({"marks": [one, two], "win_length": {"3": 3, "4": length}});
            let screen =
                serde_json::json!({"heading": heading, "board": board, "footer": footer, "wide_labels": labels});
            toml::to_string(&serde_json::json!({"game": game, "messages": messages, "screen": screen})).unwrap()
        },
    )
}

proptest! {
    #![proptest_config(Config { cases: 4, rng_seed: RngSeed::Fixed(8), failure_persistence: None, max_shrink_iters: 0, ..Config::default() })]

    #[test]
    #[ignore = "slow: a process for each case"]
    fn a_random_file_that_the_engine_plays_is_learnt_back(file in random_file()) {
        let folder = Folder::new();
        script(&folder, "ref.sh", &format!("exec {TTT} play --coursework {}", folder.write("random.toml", &file).path("random.toml").display()));
        let ran = learn(&folder, "ref.sh", &["--allow-read", TTT, "--allow-read", "random.toml"]);
        prop_assert_eq!(ran.status, 0, "{}\n{}", file, ran.err);
        for session in ["5 2 3 4 4 9 1 5 3 0 2 7 8 6 y 0 3 1 4 8 5 n", "4 15 10 16 0 4 1 5 2 6 3 n"] {
            let [original, learnt] = ["random.toml", "coursework.toml"].map(|name| run(&mut folder.command(&["play", "--coursework", name]), session).out);
            prop_assert_eq!(original, learnt);
        }
    }
}

sweep!(a_reference_that_plays_other_sizes_is_refused);
fn a_reference_that_plays_other_sizes_is_refused(part: Part) {
    if !installed(&["gcc"]) {
        return;
    }
    let folder = Folder::new();
    let to_eight = [("MAX_SIZE 6", "MAX_SIZE 8"), ("from 3 to 6", "from 3 to 8")];
    let skips_seven = [to_eight[0], ("size > MAX_SIZE", "size > MAX_SIZE || size == 7")];
    let rows = [
        (&to_eight[..], &[][..], "plays 7x7 and 8x8,"),
        (&to_eight, &["--keep-rules"], "plays 7x7 and 8x8,"),
        (&skips_seven, &[], "plays 8x8,"),
        (&[("MIN_SIZE 3", "MIN_SIZE 2")], &[], "plays 2x2,"),
    ];
    for (edits, flags, sizes) in part.of(1, rows) {
        let ran = learn(folder.write("ref.c", solution_with(edits)), "ref.c", flags);
        assert!(ran.status == 1 && ran.err.contains(sizes) && ran.err.contains("--tests"), "{ran:?}");
        assert!(!folder.path("coursework.toml").exists());
    }
    if part == Part::Rest {
        // Its prompt offers only 3 to 6, so the larger boards are a bug that the written rules overrule.
        assert_eq!(learn(folder.write("ref.c", solution_with(&to_eight[..1])), "ref.c", &["--keep-rules"]).status, 0);
    }
}
