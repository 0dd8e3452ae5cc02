//! Gets to know a program before its cases: its procedure, its messages, and its reading of the open points.
//!
//! It first finds out how the program wants its answers. It then starts games on neighbouring boxes, since the places
//! where the replies differ show where each box is drawn. Last it plays games whose course it knows, which show the
//! program's own prompts, refusals and results in any language. A *reading* is one choice for each point that the
//! coursework file leaves open, such as five in a row on 5×5.

use std::cell::RefCell;

use super::again::Again;
use super::calibration::{Calibrated, calibrate};
use super::prober::Prober;
use super::search::{self, asks_for_size};
use super::subject::Subject;
use super::survey::Survey;
use super::trial::Trial;
use super::{Options, Playable, Runner};
use crate::coursework::diagnose::{
    Logic, LogicDefect, PROBE_MOVES, Procedure, Replies, grid, is_worded, prompt, shape,
};
use crate::coursework::suite::{Step, probes};
use crate::game::Rules;
use crate::game::dialogue::{Engine, Event};
use crate::game::standard::Coursework;
use crate::program::process::Ending;
use crate::program::toolchain::Error;

/// What probing found.
pub struct Probed<'a> {
    pub subject: Subject<'a>,
    /// The first game that the program was given, in the coursework's way.
    pub first: Trial,
    /// Whether its play could be followed at all, or it fails in a way that no other procedure would explain.
    pub is_understood: bool,
    /// Whether the program is unfinished, or the first game breaks down on an answer that it plainly asked for.
    /// No board need confirm that.
    pub needs_no_board: bool,
    /// Whether it asks something that we may have taken for another question.
    pub is_misread: bool,
    pub is_another_game: bool,
}

pub fn probe<'a>(
    program: &'a dyn Playable,
    coursework: &Coursework,
    options: Options<'a>,
) -> Result<Probed<'a>, Error> {
    let engine = Engine::new(coursework);
    let runner = Runner::new(program, &engine, options);
    let survey = RefCell::new(Survey::new(&engine));
    let prober = Prober::new(&runner, &engine, &survey);
    let FirstGame { rules, trial: first, refuses_every_size } = first_game(&prober, &runner)?;
    let first_score = prober.score(&first);
    // No way of answering helps a program that hangs before it reads, or that has used up its time.
    let hangs_at_once = first.replies(&engine).lines_read() == 0 && first.run.ending.is_costly();
    let is_hopeless = hangs_at_once || runner.is_given_up();

    let mut procedure = first.procedure.clone();
    let mut is_misread = false;
    let mut starts_no_game = false;
    let mut calibrations = Vec::new();
    if !is_hopeless {
        if first_score < PROBE_MOVES {
            procedure = search::opening_and_moves(&prober, &procedure, first_score, rules)?;
        }
        match search::with_size_confirmed(&prober, &procedure, &first)? {
            Some(confirmed) => procedure = confirmed,
            None => is_misread = true,
        }
        // Its games would only teach us that the question for the size asks for a move.
        starts_no_game = procedure == first.procedure && refuses_every_size;
        if !starts_no_game {
            calibrations = calibrate(&prober, coursework, &procedure)?;
        }
    }

    let calibrated = Calibrated::new(&engine, calibrations);
    let parser = &calibrated.parser;
    if let Some((calibration, game)) = calibrated.finished_game() {
        let again = Again { prober: prober.with_engine(&calibration.engine), parser, rules: calibration.rules, game };
        let learnt = again.learn(&procedure)?;
        procedure = learnt.procedure;
        is_misread |= !learnt.is_sure;
    }

    let mut is_understood = parser.reads_boxes() || calibrated.has_a_win();
    let mut needs_no_board = false;
    if let Some(defect) = first.play(&engine, parser).defects.pop() {
        needs_no_board = procedure == first.procedure
            && (starts_no_game
                || is_unfinished(&prober, &first, defect, first_score)
                || breaks_down_on_the_size(&engine, &first, defect)
                || breaks_down_on_a_move(&engine, &first, defect));
        is_understood |= needs_no_board || fails_plainly(&first, defect);
    }

    if ends_after_an_unknown_question(&engine, &first) {
        survey.borrow_mut().add_unknown_question();
    }
    let is_another_game = survey.borrow().finds_another_game(program);

    let engine_of_reading = calibrated.engine_of_best_reading(coursework);
    let subject = Subject { runner, engine: engine_of_reading.into(), procedure, parser: calibrated.parser.into() };
    Ok(Probed { subject, first, is_understood, needs_no_board, is_misread, is_another_game })
}

/// The game by which a program is got to know.
struct FirstGame {
    rules: Rules,
    trial: Trial,
    /// Whether the program refuses every size, as it does with a condition such as `size != 3 || size != 4`.
    refuses_every_size: bool,
}

/// The first game is on the smallest board. But a program may ask for the size again because it wrongly refuses that
/// one, and is then got to know on the next that it plays.
fn first_game(prober: &Prober, runner: &Runner) -> Result<FirstGame, Error> {
    let engine = prober.engine;
    let mut all_rules = engine.coursework().rules();
    let smallest = all_rules.next().expect("a size is on offer");
    let on_smallest = first_trial(prober, runner, smallest)?;
    if !asks_for_size_again(engine, &on_smallest) {
        return Ok(FirstGame { rules: smallest, trial: on_smallest, refuses_every_size: false });
    }
    // A program that asks in its own words may want "3x3".
    let mut refuses_every_size = opens_with_usual_question(engine, &on_smallest);
    for rules in all_rules {
        let trial = first_trial(prober, runner, rules)?;
        if prober.score(&trial) == PROBE_MOVES {
            return Ok(FirstGame { rules, trial, refuses_every_size: false });
        }
        refuses_every_size &= asks_for_size_again(engine, &trial);
    }
    Ok(FirstGame { rules: smallest, trial: on_smallest, refuses_every_size })
}

/// Whether the program answers a good size only by asking for the size again.
fn asks_for_size_again(engine: &Engine, trial: &Trial) -> bool {
    let replies = trial.replies(engine);
    let asks = |at| replies.after(at).is_some_and(|reply| grid(reply).is_none() && asks_for_size(engine, reply));
    asks(0) && asks(1)
}

fn opens_with_usual_question(engine: &Engine, trial: &Trial) -> bool {
    let question = trial.replies(engine).after(0).map(|opening| shape(prompt(opening)));
    question == Some(shape(prompt(&engine.text(Event::SizePrompt))))
}

/// Plays one game in the coursework's way.
fn first_trial(prober: &Prober, runner: &Runner, rules: Rules) -> Result<Trial, Error> {
    let moves = probes::corners(rules);
    let mut trial = prober.play(&Procedure::default(), rules, &moves)?;
    if waits_further(runner, &trial) {
        trial = prober.play(&Procedure { waits_further: true, ..Procedure::default() }, rules, &moves)?;
    }
    let lines_read = trial.replies(prober.engine).lines_read();
    if matches!(trial.run.ending, Ending::Spins | Ending::OutOfMemory) && lines_read > 0 {
        // The program may only be slow. A run that stops short of that place shows the runner how slow.
        runner.unhurried(&trial.typed.lines.iter().take(lines_read - 1).collect(), &trial.session)?;
    }
    Ok(trial)
}

/// Whether the program has its answer and still waits for the next, as `scanf("%d\n")` does.
fn waits_further(runner: &Runner, trial: &Trial) -> bool {
    // A trace costs a run. Such a program takes two lines at once, or wants one more than there is.
    let takes_two = trial.run.reads.as_ref().is_some_and(|reads| reads.windows(2).any(|pair| pair[0] == pair[1]));
    if !takes_two && trial.run.ending != Ending::WantsInput {
        return false;
    }
    runner.trace(&trial.typed.lines, &trial.session, 20).is_some_and(|trace| trace.waits_further.is_some())
}

/// Whether the program ends early because it is not yet written to its end. It may instead have taken our answer for
/// "quit", or refused it. But then it shows none of our moves, or another answer gets it as far as a board.
fn is_unfinished(prober: &Prober, trial: &Trial, defect: LogicDefect, moves_shown: usize) -> bool {
    if defect.logic != Logic::EndsEarly {
        return false;
    }
    match trial.session.steps[defect.at] {
        Step::Turn { .. } => moves_shown > 0,
        _ => grid(&trial.run.output).is_some() == prober.has_drawn(),
    }
}

/// Whether the program asks for the size, gets a valid one, and then crashes, hangs or prints without end.
fn breaks_down_on_the_size(engine: &Engine, trial: &Trial, defect: LogicDefect) -> bool {
    let is_stuck = matches!(defect.logic, Logic::Stops(ending) if ending != Ending::WantsInput);
    let question = trial.replies(engine).after(0).unwrap_or_default();
    is_stuck && defect.at == 1 && asks_for_size(engine, question)
}

/// Whether the program asks for a move in the coursework's words, gets a legal one, and does not play on.
fn breaks_down_on_a_move(engine: &Engine, trial: &Trial, defect: LogicDefect) -> bool {
    if !matches!(trial.session.steps[defect.at], Step::Turn { .. }) {
        return false;
    }
    let ends_the_game = match defect.logic {
        Logic::Stops(ending) => ending != Ending::WantsInput,
        Logic::FalseWin | Logic::FalseTie | Logic::RefusesMove | Logic::EndsEarly => true,
        _ => false,
    };
    let prompt_before = |replies: Replies| replies.all().get(defect.at - 1).map(|reply| shape(prompt(reply)));
    ends_the_game && prompt_before(trial.expected_replies(engine)) == prompt_before(trial.replies(engine))
}

/// Whether the defect is one that our way of answering cannot be blamed for.
fn fails_plainly(trial: &Trial, defect: LogicDefect) -> bool {
    match defect.logic {
        Logic::Stops(Ending::Crashes(_) | Ending::OutOfMemory) => true,
        Logic::Stops(_) => defect.at == 0,
        Logic::EndsEarly => defect.at == 0 || grid(&trial.run.output).is_some(),
        _ => false,
    }
}

fn ends_after_an_unknown_question(engine: &Engine, trial: &Trial) -> bool {
    let replies = trial.replies(engine);
    let opening = replies.after(0).unwrap_or_default();
    // A read after a whole line, such as "Hello world!\n", may only hold the window open.
    let is_question = is_worded(prompt(opening)) && !opening.ends_with(b"\n");
    let ends_after_it = replies.lines_read() > 0 && matches!(trial.run.ending, Ending::Exited(_));
    is_question && ends_after_it && !asks_for_size(engine, opening)
}
