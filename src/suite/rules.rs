//! The `rules` suite: every rule on every size, the same on every run.

use std::collections::HashSet;

use super::games::Game;
use super::{Answers, Case, Topic, near_miss};
use crate::game::{Board, Direction, Illegal, Outcome, Player, ResultChecking, Size, boxes_in};
use crate::random::Random;

const TIES: usize = 4;

pub fn rules() -> Vec<Case> {
    Size::ALL.into_iter().flat_map(|size| Generator::new(size).all()).collect()
}

/// For each size, one session with a little of everything: a refused move, a tie, and a win for each player.
pub fn samples() -> Vec<Answers> {
    let sample = |size: Size| {
        let mut generator = Generator::new(size);
        let ([one, two], tie) = (generator.win_for_each(), [vec![size.boxes()], generator.tie()].concat());
        generator.session(Topic::Session, "sample", &[(&tie, 'y'), (&one, 'y'), (&two, 'n')]);
        generator.cases.remove(0).answers
    };
    Size::ALL.map(sample).into()
}

struct Generator {
    size: Size,
    random: Random,
    cases: Vec<Case>,
}

impl Generator {
    fn new(size: Size) -> Self {
        Self { size, random: Random::new(size.side().into()), cases: Vec::new() }
    }

    fn all(mut self) -> Vec<Case> {
        self.lines();
        self.full_boards();
        for (miss, player, game) in near_miss::games(self.size, &mut self.random) {
            self.game(
                Topic::NearMiss,
                format!("{}-{}-player{}", miss.kind, dashed(miss.boxes), player.number()),
                &game.moves,
            );
        }
        self.refusals();
        self.sessions();
        let mut names = HashSet::new();
        for (index, case) in self.cases.iter_mut().enumerate() {
            if !names.insert(case.name.clone()) {
                case.name += &format!("-{index}");
            }
        }
        self.cases
    }

    fn add(&mut self, topic: Topic, name: &str, answers: Answers) {
        let name = format!("rules/{0}x{0}/{name}", self.size.side());
        self.cases.push(Case { name, answers, size: self.size, topic, weight: 1 });
    }

    fn game(&mut self, topic: Topic, name: String, moves: &[impl ToString]) {
        self.session(topic, &name, &[(&moves.iter().map(ToString::to_string).collect::<Vec<_>>(), 'n')]);
    }

    /// Games, each with the answer to "Play again?" that follows it.
    fn session(&mut self, topic: Topic, name: &str, games: &[(&Vec<impl std::fmt::Display>, char)]) {
        let mut answers = Answers::from_iter([self.size.side()]);
        for (moves, again) in games {
            answers.extend(moves.iter());
            answers.push(again);
        }
        self.add(topic, name, answers);
    }

    fn win(&mut self, winner: Player, boxes: u64, last: u8) -> Vec<u8> {
        Game::won_with(self.size, winner, boxes, last, &mut self.random).expect("every line can be won").moves
    }

    /// Every line, ended on each of its boxes in turn by alternating players, and every longer line that a last move can join.
    fn lines(&mut self) {
        let size = self.size;
        let mut winner = Player::One;
        for length in size.run()..=size.side() {
            for line in size.lines_of(length) {
                for last in boxes_in(line.boxes).filter(|last| !size.has_line(line.boxes & !(1 << last))) {
                    let (topic, kind) = if length == size.run() {
                        (Topic::Line(line.direction), "line")
                    } else {
                        (Topic::LongLine, "long")
                    };
                    let moves = self.win(winner, line.boxes, last);
                    self.game(
                        topic,
                        format!("{kind}-{}-player{}-last{last}", dashed(line.boxes), winner.number()),
                        &moves,
                    );
                    winner = winner.other();
                }
                if boxes_in(line.boxes).count() == 4 {
                    winner = winner.other();
                }
            }
        }
    }

    fn tie(&mut self) -> Vec<u8> {
        Game::filling(self.size, &mut self.random, |board| ResultChecking(board) == Some(Outcome::Tie)).moves
    }

    fn full_boards(&mut self) {
        for (direction, name) in Direction::ALL.into_iter().zip(["row", "column", "diagonal", "anti-diagonal"]) {
            let wanted = |board: &Board| board.winning_lines().map(|line| line.direction).eq([direction]);
            let game = Game::filling(self.size, &mut self.random, wanted);
            self.game(Topic::LastBox, format!("last-box-{name}"), &game.moves);
        }
        for number in 1..=TIES {
            let moves = self.tie();
            self.game(Topic::Tie, format!("tie-{number}"), &moves);
        }
    }

    fn refusals(&mut self) {
        let boxes = u32::from(self.size.boxes());
        let last = boxes - 1;
        // The game opens on the first and the last box, and comes back to them.
        let opening = [0, last, 1, last - 1];
        let mut game = Game::new(self.size);
        opening.iter().for_each(|&at| _ = game.play(at as u8));
        let moves: Vec<u32> = game.finished().moves.into_iter().map(u32::from).collect();
        let (taken, off) = (Topic::Refusal(Illegal::Taken), Topic::Refusal(Illegal::OffBoard));
        for (player, before) in [(1, 2), (2, 3)] {
            for (topic, name, refused) in [
                (taken, "taken-first-box", vec![0]),
                (taken, "taken-last-box", vec![last]),
                (off, "just-off-board", vec![boxes]),
                (off, "off-board", vec![boxes + 1]),
                (off, "box-99", vec![99]),
                // Box 2 to a program that keeps the answer in a `char`.
                (off, "box-258", vec![258]),
                (off, "far-off-board", vec![100_000_000]),
                (taken, "taken-twice", vec![0, last]),
                (off, "off-board-twice", vec![boxes, 99]),
                (taken, "taken-then-off-board", vec![last, boxes]),
                (off, "off-board-then-taken", vec![boxes, 0]),
                (taken, "refused-five-times", vec![0, 0, boxes, last, 40]),
            ] {
                self.game(
                    topic,
                    format!("{name}-player{player}"),
                    &[&moves[..before], &refused, &moves[before..]].concat(),
                );
            }
        }
        self.game(off, "off-board-first-move".into(), &[&[boxes], &moves[..]].concat());
        // Each box is tried again once it is taken. A refused move must not count towards a full board.
        let tie = self.tie();
        let doubled: Vec<_> = tie.iter().flat_map(|&at| [at, at]).take(2 * tie.len() - 1).collect();
        self.game(taken, "every-box-taken".into(), &doubled);
    }

    /// Each size wins in its own direction, so that one missed direction leaves the session testable.
    fn win_for_each(&mut self) -> [Vec<u8>; 2] {
        let direction = Direction::ALL[self.size.index()];
        let lines: Vec<_> = self.size.lines().iter().filter(|line| line.direction == direction).collect();
        [(Player::One, lines[0]), (Player::Two, lines[lines.len() - 1])]
            .map(|(winner, line)| self.win(winner, line.boxes, line.boxes.ilog2() as u8))
    }

    fn sessions(&mut self) {
        let [one, two] = self.win_for_each();
        let tie = self.tie();

        for refused in [&[2][..], &[7], &[0], &[1], &[33], &[7, 2, 10]] {
            let name = format!("size-{}", refused.iter().map(u8::to_string).collect::<Vec<_>>().join("-"));
            let mut answers: Answers = refused.iter().chain(&[self.size.side()]).chain(&one).collect();
            answers.push('n');
            self.add(Topic::Size, &name, answers);
        }
        for (name, games) in [
            ("again-upper-y", vec![(&one, 'Y'), (&one, 'n')]),
            ("again-upper-n", vec![(&one, 'N')]),
            ("again-other-letter", vec![(&one, 'q')]),
            ("after-win", vec![(&one, 'y'), (&two, 'n')]),
            ("after-loss", vec![(&two, 'y'), (&one, 'n')]),
            ("after-tie", vec![(&tie, 'y'), (&one, 'n')]),
            ("tie-after-win", vec![(&one, 'y'), (&tie, 'n')]),
            ("tie-after-tie", vec![(&tie, 'y'), (&tie, 'n')]),
            ("mixed-score", vec![(&two, 'y'), (&one, 'Y'), (&tie, 'y'), (&two, 'N')]),
        ] {
            self.session(Topic::Session, name, &games);
        }
        for (player, wins, loses) in [(1, &one, &two), (2, &two, &one)] {
            let games = [vec![(wins, 'y'); 11], vec![(loses, 'n')]].concat();
            self.session(Topic::Session, &format!("two-digit-score-player{player}"), &games);
        }
    }
}

fn dashed(boxes: u64) -> String {
    boxes_in(boxes).map(|at| at.to_string()).collect::<Vec<_>>().join("-")
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::suite::{Session, Step};

    #[test]
    fn every_case_is_a_whole_session_with_nothing_left_open() {
        let cases = rules();
        for case in &cases {
            let session = Session::play(&case.answers);
            assert!(session.question.is_none() && !session.is_open, "{}", case.name);
            assert_eq!(session.reads.len(), case.answers.count(), "{}", case.name);
        }
        assert_eq!(cases.iter().map(|case| &case.name).collect::<HashSet<_>>().len(), cases.len());
        assert!(cases.iter().zip(rules()).all(|(case, again)| case.answers == again.answers));
    }

    #[test]
    fn each_player_wins_with_every_line_and_survives_every_near_miss() {
        let steps: Vec<_> = rules().iter().flat_map(|case| Session::play(&case.answers).steps).collect();
        for (size, player) in Size::ALL.into_iter().flat_map(|size| Player::BOTH.map(|player| (size, player))) {
            let steps: Vec<_> =
                steps.iter().filter(|step| step.board().is_some_and(|board| board.size() == size)).collect();
            for line in size.lines() {
                let wins = |step: &&Step| matches!(step, Step::Over { board, outcome, .. } if *outcome == Outcome::Win(player) && board.winning_lines().eq([*line]));
                assert!(steps.iter().any(wins), "{size:?} {player:?} {line:?}");
            }
            for miss in near_miss::near_misses(size) {
                let is_no_win = |step: &&Step| matches!(step, Step::Turn { board, .. } | Step::Over { board, outcome: Outcome::Tie, .. } if miss.is_on(board, player));
                assert!(steps.iter().any(is_no_win), "{size:?} {player:?} {} {}", miss.kind, dashed(miss.boxes));
            }
        }
    }
}
