//! Plays a few games under each rule that the coursework allows. They teach us the program's board and messages, and
//! show how it reads the points that the coursework leaves open.

use std::cmp::Reverse;

use super::prober::Prober;
use super::trial::{Trial, first_bytes};
use crate::base::text::without_escapes;
use crate::coursework::diagnose::{Procedure, ReplyParser};
use crate::coursework::suite::{Answers, Session, probes};
use crate::game::Rules;
use crate::game::dialogue::Engine;
use crate::game::standard::{Choices, Coursework, SizeKey};
use crate::program::toolchain::Error;

/// The games under one size and win length.
pub struct Calibration {
    pub rules: Rules,
    pub engine: Engine,
    /// A game whose first four moves make a square.
    square: Trial,
    refusals: Vec<Trial>,
    wins: Vec<PlayedGame>,
    tie: Option<PlayedGame>,
}

struct PlayedGame {
    moves: Vec<u8>,
    trial: Trial,
}

/// The calibrations, and the parser that they have taught. They keep only the wins that the program played to the end.
pub struct Calibrated {
    pub parser: ReplyParser,
    calibrations: Vec<Calibration>,
}

/// Plays under each win length that the coursework allows on each size.
pub fn calibrate(prober: &Prober, coursework: &Coursework, procedure: &Procedure) -> Result<Vec<Calibration>, Error> {
    let mut calibrations = Vec::new();
    for (SizeKey(size), lengths) in &coursework.game.win_length {
        for rules in lengths.0.iter().filter_map(|&length| Rules::new(*size, length)) {
            calibrations.push(Calibration::play(prober, coursework, procedure, rules)?);
        }
    }
    Ok(calibrations)
}

impl Calibration {
    fn play(prober: &Prober, coursework: &Coursework, procedure: &Procedure, rules: Rules) -> Result<Self, Error> {
        let engine = Engine::new(&coursework.with_rules(rules));
        let prober = prober.with_engine(&engine);
        let play = |moves: &[u8]| prober.play(procedure, rules, moves);
        let [square_game, refusal_games @ ..] = probes::openings(rules);
        let square = play(&square_game)?;

        let (mut wins, mut tie, mut refusals) = (Vec::new(), None, Vec::new());
        // A size on which the program takes no move has nothing more to show.
        let takes_a_move = square.replies(&engine).all().len() > 2;
        if takes_a_move {
            for moves in probes::wins(rules) {
                wins.push(PlayedGame { trial: play(&moves)?, moves });
            }
            if let Some(moves) = probes::tie(rules) {
                tie = Some(PlayedGame { trial: play(&moves)?, moves });
            }
            for moves in refusal_games {
                refusals.push(play(&moves)?);
            }
        }
        Ok(Self { rules, engine, square, refusals, wins, tie })
    }
}

impl PlayedGame {
    /// Whether every step was understood, except perhaps the goodbye.
    fn reaches_result(&self, engine: &Engine, parser: &ReplyParser) -> bool {
        self.trial.play(engine, parser).understood + 1 >= self.trial.session.steps.len()
    }
}

impl Calibrated {
    pub fn new(engine: &Engine, mut calibrations: Vec<Calibration>) -> Self {
        let parser = learn_parser(engine, &calibrations);
        for Calibration { engine, wins, .. } in &mut calibrations {
            wins.retain(|game| game.reaches_result(engine, &parser));
        }
        Self { parser, calibrations }
    }

    pub fn has_a_win(&self) -> bool {
        self.calibrations.iter().any(|calibration| !calibration.wins.is_empty())
    }

    /// The moves of a game that the program plays to its result, with the calibration that it is from. A win is
    /// preferred to a tie.
    pub fn finished_game(&self) -> Option<(&Calibration, &[u8])> {
        for calibration in &self.calibrations {
            if let Some(win) = calibration.wins.first() {
                return Some((calibration, &win.moves));
            }
        }
        for calibration in &self.calibrations {
            if let Some(tie) = &calibration.tie
                && tie.reaches_result(&calibration.engine, &self.parser)
            {
                return Some((calibration, &tie.moves));
            }
        }
        None
    }

    /// The engine for the reading that the program follows best. Of readings that are as good, it takes the first.
    pub fn engine_of_best_reading(&self, coursework: &Coursework) -> Engine {
        let mut reading = coursework.clone();
        for (SizeKey(size), lengths) in &mut reading.game.win_length {
            let on_size = self.calibrations.iter().filter(|calibration| calibration.rules.size() == *size);
            let most_won = on_size.min_by_key(|calibration| Reverse(calibration.wins.len()));
            lengths.0 = vec![most_won.map_or(lengths.0[0], |calibration| calibration.rules.win_length())];
        }

        let mut engines = Vec::new();
        for &alignment in &coursework.screen.wide_labels.0 {
            reading.screen.wide_labels = Choices(vec![alignment]);
            engines.push(Engine::new(&reading));
        }
        let likeness = |engine: &Engine| -> usize {
            self.calibrations.iter().map(|calibration| lines_alike(engine, &calibration.square)).sum()
        };
        engines.into_iter().min_by_key(|engine| Reverse(likeness(engine))).expect("a list has a value")
    }
}

/// The parser is shown the openings of all the calibrations, and then their ends.
fn learn_parser(engine: &Engine, calibrations: &[Calibration]) -> ReplyParser {
    let mut samples = Vec::new();
    for calibration in calibrations {
        samples.push(calibration.square.sample(engine));
        samples.extend(calibration.refusals.iter().map(|trial| trial.sample(engine)));
    }
    for calibration in calibrations {
        samples.extend(calibration.wins.iter().chain(&calibration.tie).map(|game| game.trial.sample(engine)));
    }
    ReplyParser::learn(engine, &samples)
}

/// How many lines at the start of a trial's output are lines that the engine prints up to its first board.
fn lines_alike(engine: &Engine, trial: &Trial) -> usize {
    let size_alone: Answers = trial.answers.iter().take(1).collect();
    let first_screen = Session::play(engine, &size_alone).transcript;
    let expected: Vec<_> = trimmed_lines(&first_screen).collect();
    let printed = without_escapes(first_bytes(&trial.run.output, 8 << 10));
    trimmed_lines(&printed).filter(|line| expected.contains(line)).count()
}

fn trimmed_lines(text: &[u8]) -> impl Iterator<Item = &[u8]> {
    text.split(|&byte| byte == b'\n').map(<[u8]>::trim_ascii_end)
}
