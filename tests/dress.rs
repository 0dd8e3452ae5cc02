//! Two hunts on random programs. Dress: no change of look or procedure moves the points for logic, unless the program
//! goes to review. Truth: what each finding says did happen. `TTT_DRESSES=2000` makes the large run.
#![cfg(target_os = "linux")]

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::{Mutex, OnceLock};

use crate::common::{Folder, installed};
use crate::dresses::truth::Replayer;
use crate::dresses::{Dress, logics};
use crate::sweep::{Part, sweep};
use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::{Rng, SeedableRng};
use serde_json::Value;

/// How many combinations the hunt tries, unless `TTT_DRESSES` says otherwise.
const SMALL_RUN: usize = 50;

fn number(variable: &str, usual: usize) -> usize {
    std::env::var(variable).map_or(usual, |text| text.parse().unwrap())
}

fn check(folder: &Folder, source: String) -> Value {
    // Nothing is deducted, so the mark is the functionality.
    let rubric = "[rubric]\nboard_function = 0\nresult_function = 0\nstyle = 0\nformat = 0\nwarnings = 0\n";
    folder.write("zy12345.c", source).write("coursework.toml", rubric);
    folder.ttt(&["check", "zy12345.c", "--format", "json", "--no-repair", "--jobs", "1"]).json()
}

sweep!(own_words_change_no_early_tie_passed_turn_or_score);
fn own_words_change_no_early_tie_passed_turn_or_score(part: Part) {
    if !installed(&["gcc"]) {
        return;
    }
    let logics = logics().concat();
    for (name, wording) in
        part.of(1, [("solution/early-tie", 2), ("solution/refusal-passes-turn", 4), ("solution/never-asks-again", 4)])
    {
        let (_, source) = logics.iter().find(|(own, _)| own == name).unwrap();
        let [plain, dressed] =
            [0, wording].map(|own| check(&Folder::new(), Dress([0, 0, 0, 0, 0, own, 0, 0, 0]).on(source)));
        assert!(plain["mark"].is_number() && plain["mark"] == dressed["mark"], "{dressed:#}");
    }
}

#[test]
fn a_menu_that_was_given_the_size_is_no_fault_of_the_program() {
    if installed(&["gcc"]) {
        let (_, source) = logics().concat().into_iter().find(|(own, _)| own == "jumps/last-box-refused").unwrap();
        let report = check(&Folder::new(), Dress([1, 4, 1, 2, 1, 0, 1, 0, 2]).on(&source));
        let said = report["failures"].to_string();
        assert!(
            report["mark"].is_null() && !said.contains("does not see") && !said.contains("question for the size"),
            "{report:#}"
        );
    }
}

#[test]
fn a_question_that_the_script_does_not_reach_is_not_quoted() {
    if installed(&["gcc"]) {
        let (_, source) = logics().concat().into_iter().find(|(own, _)| own == "solution/never-changes-turn").unwrap();
        let report = check(&Folder::new(), Dress([2, 0, 4, 3, 0, 0, 0, 0, 1]).on(&source));
        assert!(report.to_string().contains("its own answers to its question after a game."), "{report:#}");
    }
}

#[test]
#[ignore = "slow: checks a hundred programs"]
fn no_dress_moves_a_mark_and_every_sentence_is_true() {
    if !installed(&["gcc", "gcov"]) {
        return;
    }
    let mut random = ChaCha8Rng::seed_from_u64(number("TTT_DRESS_SEED", 1) as u64);
    let mut below = |count: usize| random.next_u32() as usize % count;
    let logics: Vec<_> = logics().into_iter().flatten().map(|logic| (logic, OnceLock::new())).collect();
    // The step shares no factor with their number, so each comes in turn, and a short run still meets every program.
    let combinations: Vec<_> = (0..number("TTT_DRESSES", SMALL_RUN))
        .map(|index| &logics[index * 37 % logics.len()])
        .map(|logic| (logic, Dress::random(&mut below, &logic.0.0)))
        .collect();

    let (next, claims) = (AtomicUsize::new(0), AtomicUsize::new(0));
    let [wrong, reviewed, other_games, untrue] = [(); 4].map(|()| Mutex::new(Vec::new()));
    let note = |list: &Mutex<Vec<String>>, line: String| {
        eprintln!("{line}");
        list.lock().unwrap().push(line);
    };
    let hunt = || {
        while let Some((((name, source), plain), dress)) = combinations.get(next.fetch_add(1, Relaxed)) {
            let plain = *plain.get_or_init(|| check(&Folder::new(), Dress::default().on(source))["mark"].as_f64());
            let folder = Folder::new();
            let report = check(&folder, dress.on(source));
            let is_another_game = report["failures"][0]["title"] == "This is another game";
            match report["mark"].as_f64() {
                None if is_another_game && dress.may_be_another_game() => {
                    note(&other_games, format!("another game: {name} {dress:?}"))
                }
                None if is_another_game => note(&wrong, format!("wrong: {name} {dress:?}: taken for another game")),
                None => note(&reviewed, format!("review: {name} {dress:?}: {}", report["review"])),
                Some(mark) if plain.is_some_and(|plain| (mark - plain).abs() <= 1.0) => {}
                Some(mark) => note(&wrong, format!("wrong: {name} {dress:?}: {mark}, and plain {plain:?}")),
            }
            let replayer = Replayer::new(&folder);
            for finding in report["failures"].as_array().unwrap() {
                let all = replayer.claims(finding);
                claims.fetch_add(all.len(), Relaxed);
                for (claim, _) in all.into_iter().filter(|(_, is_true)| !is_true) {
                    note(&untrue, format!("untrue: {name} {dress:?}: {claim}: {}", finding["explanation"]));
                }
            }
        }
    };
    std::thread::scope(|scope| {
        (0..std::thread::available_parallelism().map_or(1, usize::from)).for_each(|_| _ = scope.spawn(hunt));
    });

    let [wrong, reviewed, other_games, untrue] =
        [wrong, reviewed, other_games, untrue].map(|list| list.into_inner().unwrap().len());
    let (count, claims) = (combinations.len(), claims.into_inner());
    let marks = format!("{count} combinations: {wrong} wrong, {reviewed} for review, {other_games} other games");
    let figures = format!("{marks}; {claims} claims: {untrue} untrue");
    eprintln!("{figures}");
    // At most a tenth may go to review, but in a small run a few more do so by chance.
    let most_reviewed = (count - other_games) / 10 + if count < logics.len() { 4 } else { 0 };
    assert!(wrong == 0 && reviewed <= most_reviewed && untrue == 0 && claims > count, "{figures}");
}
