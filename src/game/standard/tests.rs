//! Seeded properties of the coursework file.

use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

use super::facts::BUILT_IN;
use super::*;
use crate::game::Size;
use crate::game::dialogue::Engine;

#[test]
fn a_late_policy_is_written_back_and_leaves_the_standard_as_it_was() {
    let coursework = Coursework::parse("[late]\nper_day = 2.5\nmost = 30\n".into()).unwrap();
    assert_eq!(coursework.late.unwrap().per_day.as_f64(), 2.5);
    assert_eq!(Coursework::parse(coursework.to_toml().into()).unwrap(), coursework);
    assert_eq!(coursework.standard(), Standard::Reconstructed);
    assert_eq!(Coursework::parse("\n[late]\nmost = 30\n".into()).unwrap_err().line, 2);
}

proptest! {
    #![proptest_config(Config { cases: 200, rng_seed: RngSeed::Fixed(12), failure_persistence: None, ..Config::default() })]

    #[test]
    fn a_damaged_file_is_refused_with_one_of_its_lines_or_else_works(edits in prop::collection::vec((0..2400usize, 0..6usize, "[ -~\n│]{0,3}"), 1..3)) {
        let mut bytes = BUILT_IN.as_bytes().to_vec();
        for (at, length, text) in edits {
            bytes.splice(at..at + length, text.bytes());
        }
        match Coursework::parse(bytes.clone()) {
            Err(error) => prop_assert!(error.line <= bytes.split(|&byte| byte == b'\n').count()),
            Ok(coursework) => {
                _ = Engine::new(&coursework);
                prop_assert_eq!(Coursework::parse(coursework.to_toml().into()).unwrap(), coursework);
            }
        }
    }

    #[test]
    fn any_text_and_any_frame_that_is_written_reads_back(text in "[^\0\u{fffd}]{0,30}", frame in prop::collection::vec("[ |+\t─\"\\\\]{0,4}", 5)) {
        let mut coursework = Coursework::built_in().clone();
        coursework.messages.tie = Template::literal(&text);
        let row = |first: u8| format!("{}{first} {}{} {}{}{}", frame[0], frame[1], first + 1, frame[2], first + 2, frame[3]);
        coursework.screen.board = vec![row(0), frame[4].clone(), row(3), row(6)];
        prop_assert_eq!(coursework.messages.tie.fill(&[]), text);
        prop_assert_eq!(&Coursework::parse(coursework.to_toml().into()).unwrap(), &coursework);
        for alignment in [Alignment::Left, Alignment::Right] {
            let grown = Picture::parse(&coursework.screen.board, Size::CLASSIC, alignment).unwrap().grown(Size::ALL[3]);
            prop_assert_eq!(grown.numbered().1.len(), 36);
        }
    }
}
