//! The `exhaustive` suite: all 255,168 games of 3×3.

use super::{Case, Topic, probes};
use crate::game::{Board, ResultChecking, Rules, Size, boxes_in};

/// Games share a session, since starting a process takes longer than many games.
const GAMES_IN_A_SESSION: usize = 500;

pub fn exhaustive() -> Vec<Case> {
    let mut games = Vec::new();
    collect(Board::new(Size::CLASSIC), &mut Vec::new(), &mut games);
    let session = |(index, games): (usize, &[Vec<u8>])| {
        let games: Vec<_> = games.iter().map(Vec::as_slice).collect();
        let answers = probes::session(Rules::usual(Size::CLASSIC), &games);
        let first = index * GAMES_IN_A_SESSION;
        let name = format!("exhaustive/games-{}-{}", first + 1, first + games.len());
        Case { name, answers, size: Size::CLASSIC, topic: Topic::AllGames, weight: games.len() }
    };
    games.chunks(GAMES_IN_A_SESSION).enumerate().map(session).collect()
}

/// Adds every game that goes on from `moves`, which have led to `board`.
fn collect(board: Board, moves: &mut Vec<u8>, games: &mut Vec<Vec<u8>>) {
    if ResultChecking(&board).is_some() {
        games.push(moves.clone());
        return;
    }
    for at in boxes_in(board.free()) {
        moves.push(at);
        collect(board.play(at).expect("the box is free"), moves, games);
        moves.pop();
    }
}

#[cfg(test)]
mod tests {
    use crate::coursework::suite::{Session, Step};

    #[test]
    fn the_dialogue_scores_all_games_as_known() {
        let (mut wins, mut games) = ([0, 0], 0);
        for case in super::exhaustive() {
            let Some(&Step::Goodbye([one, two])) =
                Session::play(crate::game::dialogue::Engine::built_in(), &case.answers).steps.last()
            else {
                panic!("{}", case.name)
            };
            wins = [wins[0] + one, wins[1] + two];
            games += case.weight as u64;
        }
        assert_eq!((wins, games - wins[0] - wins[1]), ([131_184, 77_904], 46_080));
    }
}
