//! The `exhaustive` suite: all 255,168 games of 3×3.

use super::{Answers, Case, Topic};
use crate::game::{Board, ResultChecking, Size, boxes_in};

/// Games share a session, since starting a process takes longer than many games.
const GAMES_IN_A_SESSION: usize = 500;

pub fn exhaustive() -> Vec<Case> {
    let mut games = Vec::new();
    collect(Board::new(Size::CLASSIC), &mut Vec::new(), &mut games);
    let session = |(index, games): (usize, &[Vec<u8>])| {
        let mut answers = Answers::from_iter([3]);
        for (number, game) in (1..).zip(games) {
            answers.extend(game);
            answers.push(if number < games.len() { 'y' } else { 'n' });
        }
        let first = index * GAMES_IN_A_SESSION;
        let name = format!("exhaustive/games-{}-{}", first + 1, first + games.len());
        Case { name, answers, size: Size::CLASSIC, topic: Topic::AllGames, weight: games.len() }
    };
    games.chunks(GAMES_IN_A_SESSION).enumerate().map(session).collect()
}

fn collect(board: Board, moves: &mut Vec<u8>, games: &mut Vec<Vec<u8>>) {
    if ResultChecking(&board).is_some() {
        return games.push(moves.clone());
    }
    for at in boxes_in(board.free()) {
        moves.push(at);
        collect(board.play(at).expect("the box is free"), moves, games);
        moves.pop();
    }
}

#[cfg(test)]
mod tests {
    use crate::suite::{Session, Step};

    #[test]
    fn the_dialogue_scores_all_games_as_known() {
        let (mut wins, mut games) = ([0, 0], 0);
        for case in super::exhaustive() {
            let Some(&Step::Goodbye([one, two])) =
                Session::play(crate::dialogue::Engine::built_in(), &case.answers).steps.last()
            else {
                panic!("{}", case.name)
            };
            wins = [wins[0] + one, wins[1] + two];
            games += case.weight as u64;
        }
        assert_eq!((wins, games - wins[0] - wins[1]), ([131_184, 77_904], 46_080));
    }
}
