//! The `rules` suite: every rule on every size, the same on every run.

use std::collections::HashSet;
use std::sync::OnceLock;

use super::games::Game;
use super::{Answers, Case, Topic, cover, near_miss};
use crate::coursework::Coursework;
use crate::game::{Direction, Illegal, Player, Rules, Size, boxes_in};
use crate::random::Random;

const TIES: usize = 4;

/// The random games of each size, whose share earns functionality points.
const SAMPLE: usize = 50;

/// The cases for the sizes that a coursework offers, each made when it is first wanted.
pub struct RulesSuite {
    offered: Vec<Size>,
    /// By size and win length.
    cases: [[OnceLock<Vec<Case>>; 4]; 4],
}

impl RulesSuite {
    pub fn new(coursework: &Coursework) -> Self {
        Self { offered: coursework.sizes().collect(), cases: Default::default() }
    }

    /// A case that the rules make impossible is left out.
    pub fn cases(&self, rules: impl IntoIterator<Item = Rules>) -> impl Iterator<Item = &Case> {
        rules.into_iter().flat_map(|rules| {
            let (size, offered) = (rules.size(), &self.offered);
            let generate =
                || Generator { rules, size, offered, random: Random::new(size.side().into()), cases: Vec::new() }.all();
            self.cases[size.index()][usize::from(rules.win_length() - 3)].get_or_init(generate)
        })
    }
}

struct Generator<'a> {
    rules: Rules,
    size: Size,
    offered: &'a [Size],
    random: Random,
    cases: Vec<Case>,
}

impl Generator<'_> {
    fn all(mut self) -> Vec<Case> {
        self.lines();
        self.full_boards();
        for (miss, player, game) in near_miss::games(self.rules, &mut self.random) {
            self.game(
                Topic::NearMiss,
                format!("{:?}-{}-player{}", miss.shape, dashed(miss.boxes), player.number()).to_lowercase(),
                &game.moves,
            );
        }
        self.refusals();
        self.sessions();
        for (number, game) in (1..).zip(cover::games(self.rules, &mut self.random)) {
            self.game(Topic::Cover, format!("no-line-{number}"), &game.moves);
        }
        // The sample has a seed of its own, so that marks stay as they are when other cases are added.
        let mut random = Random::new(100 + u64::from(self.size.side()));
        for number in 1..=SAMPLE {
            self.game(Topic::Sample, format!("sample-{number}"), &Game::random(self.rules, &mut random).moves);
        }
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

    fn win(&mut self, winner: Player, boxes: u64, last: u8) -> Option<Vec<u8>> {
        Some(Game::won_with(self.rules, winner, boxes, last, &mut self.random)?.moves)
    }

    /// Every line, ended on each of its boxes in turn by alternating players, and every longer line that a last move can join.
    fn lines(&mut self) {
        let rules = self.rules;
        let mut winner = Player::One;
        for length in rules.win_length()..=self.size.side() {
            for line in rules.lines_of(length) {
                for last in boxes_in(line.boxes).filter(|last| !rules.has_line(line.boxes & !(1 << last))) {
                    let (topic, kind) = if length == rules.win_length() {
                        (Topic::Line(line.direction), "line")
                    } else {
                        (Topic::LongLine, "long")
                    };
                    let Some(moves) = self.win(winner, line.boxes, last) else { continue };
                    self.game(
                        topic,
                        format!("{kind}-{}-player{}-last{last}", dashed(line.boxes), winner.number()),
                        &moves,
                    );
                    winner = winner.other();
                }
                if line.boxes.count_ones().is_multiple_of(2) {
                    winner = winner.other();
                }
            }
        }
    }

    fn tie(&mut self) -> Option<Vec<u8>> {
        Some(Game::filling(self.rules, None, &mut self.random)?.moves)
    }

    fn full_boards(&mut self) {
        for (direction, name) in Direction::ALL.into_iter().zip(["row", "column", "diagonal", "anti-diagonal"]) {
            if let Some(game) = Game::filling(self.rules, Some(direction), &mut self.random) {
                self.game(Topic::LastBox, format!("last-box-{name}"), &game.moves);
            }
        }
        for number in 1..=TIES {
            if let Some(moves) = self.tie() {
                self.game(Topic::Tie, format!("tie-{number}"), &moves);
            }
        }
        // Even a program that lets three in a row win can show that it knows a tie.
        let threes = Rules::new(self.size, 3).filter(|&threes| threes != self.rules);
        if let Some(game) = threes.and_then(|threes| Game::filling(threes, None, &mut self.random)) {
            self.game(Topic::Tie, "tie-without-threes".into(), &game.moves);
        }
    }

    fn refusals(&mut self) {
        let boxes = u32::from(self.size.boxes());
        let last = boxes - 1;
        // The game opens on the first and the last box, and comes back to them.
        let opening = [0, last, 1, last - 1];
        let mut game = Game::new(self.rules);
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
        let Some(tie) = self.tie() else { return };
        let doubled: Vec<_> = tie.iter().flat_map(|&at| [at, at]).take(2 * tie.len() - 1).collect();
        self.game(taken, "every-box-taken".into(), &doubled);
    }

    /// Each size wins in its own direction, so that one missed direction leaves the session testable.
    fn win_for_each(&mut self) -> [Option<Vec<u8>>; 2] {
        let direction = Direction::ALL[self.size.index()];
        let lines: Vec<_> = self.rules.lines().iter().filter(|line| line.direction == direction).collect();
        [(Player::One, lines[0]), (Player::Two, lines[lines.len() - 1])]
            .map(|(winner, line)| self.win(winner, line.boxes, line.boxes.ilog2() as u8))
    }

    fn sessions(&mut self) {
        let [Some(one), Some(two)] = self.win_for_each() else { return };
        let tie = self.tie().unwrap_or_default();

        let not_offered =
            Size::ALL.into_iter().filter(|size| !self.offered.contains(size)).map(|size| vec![size.side()]);
        let refused =
            [&[2][..], &[7], &[0], &[1], &[33], &[7, 2, 10]].map(<[u8]>::to_vec).into_iter().chain(not_offered);
        for refused in refused.collect::<Vec<_>>() {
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
            if games.iter().all(|(moves, _)| !moves.is_empty()) {
                self.session(Topic::Session, name, &games);
            }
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
