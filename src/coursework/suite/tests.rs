//! What the `rules` suite promises to hold.

use std::collections::HashSet;

use super::*;
use crate::game::dialogue::Engine;
use crate::game::standard::Coursework;
use crate::game::{Board, Outcome, Player, Rules, Size};

/// The cases of these rules, played.
fn played(rules: Rules) -> Vec<(Case, Session)> {
    let engine = Engine::new(&Coursework::built_in().with_rules(rules));
    RulesSuite::new(engine.coursework())
        .cases([rules])
        .map(|case| (case.clone(), Session::play(&engine, &case.answers)))
        .collect()
}

/// Every rule of the built-in file, with its open point.
fn built_in() -> impl Iterator<Item = Rules> {
    Size::ALL.map(Rules::usual).into_iter().chain(Rules::new(Size::ALL[2], 5))
}

/// The positions in which nobody has won.
fn without_a_line(rules: Rules) -> Vec<Board> {
    let steps = played(rules).into_iter().flat_map(|(_, session)| session.steps);
    steps
        .filter(|step| matches!(step, Step::Turn { .. } | Step::Over { outcome: Outcome::Tie, .. }))
        .filter_map(Step::board)
        .collect()
}

#[test]
fn the_suite_is_pinned() {
    let cases: Vec<_> = RulesSuite::new(Coursework::built_in()).cases(Size::ALL.map(Rules::usual)).cloned().collect();
    let text: Vec<u8> =
        cases.iter().flat_map(|case| [case.name.as_bytes(), case.answers.as_bytes()].concat()).collect();
    assert_eq!((cases.len(), &crate::base::files::sha256(&text)[..16]), (1544, "e56687e8b2cadcd1"));
}

#[test]
fn any_win_length_gives_whole_sessions_with_every_line_and_a_tie() {
    let all = Size::ALL.into_iter().flat_map(|size| (3..=6).filter_map(move |length| Rules::new(size, length)));
    for rules in all {
        let played = played(rules);
        for (case, session) in &played {
            assert!(session.question.is_none() && !session.is_open, "{rules:?} {}", case.name);
            assert_eq!(session.reads.len(), case.answers.count(), "{rules:?} {}", case.name);
        }
        assert_eq!(played.iter().map(|(case, _)| &case.name).collect::<HashSet<_>>().len(), played.len());
        let mut ends = HashSet::new();
        for step in played.iter().flat_map(|(_, session)| &session.steps) {
            if let Step::Over { board, outcome, .. } = step {
                ends.insert((*outcome, board.winning_lines().map(|line| line.boxes).collect::<Vec<_>>()));
            }
        }
        assert!(ends.contains(&(Outcome::Tie, Vec::new())), "{rules:?}");
        for (line, player) in rules.lines().iter().flat_map(|line| Player::BOTH.map(|player| (line, player))) {
            assert!(ends.contains(&(Outcome::Win(player), vec![line.boxes])), "{rules:?} {player:?} {line:?}");
        }
    }
}

#[test]
fn each_player_holds_every_near_miss_and_every_set_that_is_no_line() {
    assert_eq!(
        built_in().map(|rules| cover::non_lines(rules).count()).collect::<Vec<_>>(),
        [76, 1_810, 12_622, 58_851, 53_118]
    );
    for rules in built_in() {
        let boards = without_a_line(rules);
        for player in Player::BOTH {
            for miss in near_misses(rules) {
                assert!(boards.iter().any(|board| miss.is_on(board, player)), "{rules:?} {player:?} {:#x}", miss.boxes);
            }
            let mut held: Vec<_> = boards.iter().map(|board| board.held(player)).collect();
            held.sort_by_key(|held| held.count_zeros());
            let missed = cover::non_lines(rules).find(|set| held.iter().all(|held| set & !held != 0));
            assert_eq!(missed, None, "{rules:?} {player:?}");
        }
    }
}
