//! The `rules` suite: every rule on every size, the same on every run.

use std::collections::HashSet;
use std::fmt::Display;
use std::sync::OnceLock;

use super::games::Game;
use super::near_miss::{self, Goal};
use super::{Answers, Case, Topic, cover};
use crate::game::random::Random;
use crate::game::standard::Coursework;
use crate::game::{Direction, Illegal, Player, Rules, Size, boxes_in};

const TIES: usize = 4;

/// The random games of each size, whose share earns functionality points.
const SAMPLE: usize = 50;

/// The cases for the sizes that a coursework offers, each made when it is first wanted.
pub struct RulesSuite {
    offered: Vec<Size>,
    /// The cases by the index of the size, and then by the win length, from 3 up.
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

/// All the cases draw on one `random`, so a change to their order changes the later ones.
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
        self.near_misses();
        self.refusals();
        self.sessions();
        self.cover();
        self.sample();
        self.make_names_distinct();
        self.cases
    }

    fn near_misses(&mut self) {
        for (Goal { miss, player }, game) in near_miss::games(self.rules, &mut self.random) {
            let name = format!("{:?}-{}-player{}", miss.shape, dashed(miss.boxes), player.number()).to_lowercase();
            self.game(Topic::NearMiss, name, &game.moves);
        }
    }

    fn cover(&mut self) {
        for (number, game) in (1..).zip(cover::games(self.rules, &mut self.random)) {
            self.game(Topic::Cover, format!("no-line-{number}"), &game.moves);
        }
    }

    fn sample(&mut self) {
        // The sample has a seed of its own, so that marks stay as they are when other cases are added.
        let mut random = Random::new(100 + u64::from(self.size.side()));
        for number in 1..=SAMPLE {
            self.game(Topic::Sample, format!("sample-{number}"), &Game::random(self.rules, &mut random).moves);
        }
    }

    fn make_names_distinct(&mut self) {
        let mut names = HashSet::new();
        for (index, case) in self.cases.iter_mut().enumerate() {
            if !names.insert(case.name.clone()) {
                case.name += &format!("-{index}");
            }
        }
    }

    fn add(&mut self, topic: Topic, name: &str, answers: Answers) {
        let name = format!("rules/{0}x{0}/{name}", self.size.side());
        self.cases.push(Case { name, answers, size: self.size, topic, weight: 1 });
    }

    /// Adds a session of one game.
    fn game(&mut self, topic: Topic, name: String, moves: &[impl Display]) {
        self.session(topic, &name, &[(moves, 'n')]);
    }

    /// Adds a session of these games, each of which comes with the answer to "Play again?" that follows it.
    fn session(&mut self, topic: Topic, name: &str, games: &[(&[impl Display], char)]) {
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
                // After an even number of games the same player would start the next line too.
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
        if let Some(threes) = Rules::new(self.size, 3)
            && threes != self.rules
            && let Some(game) = Game::filling(threes, None, &mut self.random)
        {
            self.game(Topic::Tie, "tie-without-threes".into(), &game.moves);
        }
    }

    fn refusals(&mut self) {
        let boxes = u32::from(self.size.boxes());
        let last = boxes - 1;
        // The game opens on the first and the last box, and comes back to them.
        let opening = [0, last, 1, last - 1];
        let mut game = Game::new(self.rules);
        for at in opening {
            game.play(at as u8);
        }
        let moves: Vec<u32> = game.finished().moves.into_iter().map(u32::from).collect();
        let (taken, off) = (Topic::Refusal(Illegal::Taken), Topic::Refusal(Illegal::OffBoard));
        for (player, moves_before) in [(1, 2), (2, 3)] {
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
                let answers = [&moves[..moves_before], &refused, &moves[moves_before..]].concat();
                self.game(topic, format!("{name}-player{player}"), &answers);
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
        let [Some(won_by_one), Some(won_by_two)] = self.win_for_each() else { return };
        let tie = self.tie().unwrap_or_default();
        self.refused_sizes(&won_by_one);
        self.games_in_a_row(&won_by_one, &won_by_two, &tie);
    }

    /// Sessions in which one or more sizes are refused before this game is played.
    fn refused_sizes(&mut self, game: &[u8]) {
        let mut all_refused = vec![vec![2], vec![7], vec![0], vec![1], vec![33], vec![7, 2, 10]];
        for size in Size::ALL {
            if !self.offered.contains(&size) {
                all_refused.push(vec![size.side()]);
            }
        }
        for refused in all_refused {
            let name = format!("size-{}", refused.iter().map(u8::to_string).collect::<Vec<_>>().join("-"));
            let mut answers = Answers::from_iter(refused);
            answers.push(self.size.side());
            answers.extend(game);
            answers.push('n');
            self.add(Topic::Size, &name, answers);
        }
    }

    /// `one` and `two` are games that those players win. `tie` is empty if none was found.
    fn games_in_a_row(&mut self, one: &[u8], two: &[u8], tie: &[u8]) {
        for (name, games) in [
            ("again-upper-y", vec![(one, 'Y'), (one, 'n')]),
            ("again-upper-n", vec![(one, 'N')]),
            ("again-other-letter", vec![(one, 'q')]),
            ("after-win", vec![(one, 'y'), (two, 'n')]),
            ("after-loss", vec![(two, 'y'), (one, 'n')]),
            ("after-tie", vec![(tie, 'y'), (one, 'n')]),
            ("tie-after-win", vec![(one, 'y'), (tie, 'n')]),
            ("tie-after-tie", vec![(tie, 'y'), (tie, 'n')]),
            ("mixed-score", vec![(two, 'y'), (one, 'Y'), (tie, 'y'), (two, 'N')]),
        ] {
            if games.iter().all(|(moves, _)| !moves.is_empty()) {
                self.session(Topic::Session, name, &games);
            }
        }
        for (player, wins, loses) in [(1, one, two), (2, two, one)] {
            let games = [vec![(wins, 'y'); 11], vec![(loses, 'n')]].concat();
            self.session(Topic::Session, &format!("two-digit-score-player{player}"), &games);
        }
    }
}

fn dashed(boxes: u64) -> String {
    boxes_in(boxes).map(|at| at.to_string()).collect::<Vec<_>>().join("-")
}
