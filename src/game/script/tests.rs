//! Properties of reading, writing and playing scripts.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::*;
use crate::game::dialogue::{Engine, Event, Mode, SoloOptions};
use crate::game::{Board, ResultChecking, Size};

fn size() -> impl Strategy<Value = Size> {
    prop::sample::select(&Size::ALL[..])
}

/// Bytes that get far into the parser.
fn near_script() -> impl Strategy<Value = Vec<u8>> {
    let pieces =
        "\n|\r\n|\r|,|;|，|y|n|O|4.0|1e99|\"|“|”|#|#N/A|sep=;|\u{feff}|# ttt: |moves --size 3\n|solo|engine-only";
    let piece = prop_oneof![
        12 => (0..10).prop_map(|at| format!("{at} ").into_bytes()),
        6 => prop::sample::select(pieces.split('|').collect::<Vec<_>>()).prop_map(Vec::from),
        1 => any::<u8>().prop_map(|byte| vec![byte]),
    ];
    prop::collection::vec(piece, 0..30).prop_map(|pieces| pieces.concat())
}

/// The moves of finished games on one size.
fn games() -> impl Strategy<Value = (Size, Vec<Vec<u8>>)> {
    size().prop_flat_map(|size| {
        let finish = move |mut order: Vec<u8>| {
            let mut board = Board::new(size);
            order.retain(|&at| board.play(at).map(|next| board = next).is_ok());
            assert!(ResultChecking(&board).is_some());
            order
        };
        let game = Just((0..size.boxes()).collect::<Vec<_>>()).prop_shuffle().prop_map(finish);
        (Just(size), prop::collection::vec(game, 1..3))
    })
}

/// The games that a move file plays, and its complaints.
fn play(script: &Script, moves: Option<Size>) -> (Vec<Vec<u8>>, Complaints) {
    let mut games: Vec<Vec<u8>> = Vec::new();
    let context = Context { moves, is_move_file: true, snapshot: &|| None };
    let complaints = replay(Engine::built_in(), script, &context, &mut |event| match event {
        Event::Began(_) => games.push(Vec::new()),
        Event::Played(at) => games.last_mut().unwrap().push(at),
        _ => {}
    });
    (games, complaints)
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 2000, rng_seed: RngSeed::Fixed(12), failure_persistence: None, ..ProptestConfig::default()
    })]

    #[test]
    fn any_bytes_play_or_get_an_error_on_one_of_their_lines(bytes in near_script(), moves in prop::option::of(size())) {
        let lines = 1..=1 + bytes.iter().filter(|byte| matches!(byte, b'\n' | b'\r')).count();
        let complaints = Script::parse(bytes).map_or_else(Complaints::from, |script| play(&script, moves).1);
        let errors = complaints.errors(Interface::CommandLine);
        prop_assert_eq!(complaints.is_faulty(), !errors.is_empty());
        prop_assert!(errors.iter().chain(&complaints.notes(Interface::Page)).all(|(line, _)| lines.contains(line)));
    }

    #[test]
    fn written_scripts_read_back(
        answers in prop::collection::vec("[0-9a-z,;#\"“”=，、\u{a0}\u{feff}é张]{1,6}", 1..8),
        (size, level, seed, computer_first) in (size(), 0..LEVELS.len(), any::<u64>(), any::<bool>()),
        solo: bool,
    ) {
        let options = SoloOptions { size, level: LEVELS[level].1, seed, computer_first };
        let mode = if solo { Mode::Solo(options) } else { Mode::TwoPlayers };
        let written: Vec<_> = answers.iter().map(|answer| write_answer(answer.as_bytes())).collect();
        let script = Script::parse((write_header(mode) + &written.join(" ")).into()).unwrap();
        let read: Vec<_> = script.answers().map(|answer| String::from_utf8(answer.text.into()).unwrap()).collect();
        prop_assert_eq!((script.mode, read), (mode, answers));
    }

    #[test]
    fn a_move_file_plays_its_games_or_is_refused_with_an_offer((size, games) in games()) {
        let row = |game: &Vec<u8>| game.iter().map(u8::to_string).collect::<Vec<_>>().join(",") + "\n";
        let script = Script::parse(games.iter().map(row).collect::<String>().into()).unwrap();
        let (played, complaints) = play(&script, Some(size));
        prop_assert_eq!((played, complaints.is_faulty()), (games, false));
        let (_, complaints) = play(&script, None);
        prop_assert!(complaints.is_faulty() && !complaints.offers().is_empty());
    }
}
