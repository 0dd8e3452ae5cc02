//! Gets to know a program before its cases: its procedure, its messages, and its reading of the open points.

use std::cell::RefCell;

use super::again::Again;
use super::search::Search;
use super::subject::{Subject, Trial};
use super::survey::Survey;
use super::{Options, Playable, Runner};
use crate::coursework::{Choices, Coursework, SizeKey};
use crate::diagnose::{Logic, LogicDefect, PROBE_MOVES, Procedure, ReplyParser, grid, is_worded, prompt, shape};
use crate::dialogue::Engine;
use crate::game::Rules;
use crate::process::Ending;
use crate::suite::{Answers, Step, probes};
use crate::toolchain::Error;

/// What probing found, beside the subject.
pub struct Probed<'a> {
    pub subject: Subject<'a>,
    /// The first game that it was given, in the coursework's way.
    pub first: Trial,
    /// Whether its play could be followed at all, or it fails in a way that no other procedure would explain.
    pub is_understood: bool,
    /// Whether the program is unfinished, or that game breaks down on an answer that it plainly asked for.
    /// No board need confirm that.
    pub needs_no_board: bool,
    /// Whether it asks something that we may have taken for another question.
    pub is_misread: bool,
    pub is_another_game: bool,
}

/// The games that show a program's messages under one rule.
struct Calibration {
    rules: Rules,
    engine: Engine,
    square: Trial,
    wins: Vec<(Vec<u8>, Trial)>,
    tie: Option<(Vec<u8>, Trial)>,
    refusals: Vec<Trial>,
}

pub fn probe<'a>(
    program: &'a dyn Playable,
    coursework: &Coursework,
    options: Options<'a>,
) -> Result<Probed<'a>, Error> {
    let engine = Engine::new(coursework);
    let runner = Runner::new(program, &engine, options);
    let survey = RefCell::new(Survey::new(&engine));
    let search = Search::new(&runner, &engine, &survey);
    let smallest = coursework.rules().next().expect("a size is on offer");
    let (mut procedure, game) = (Procedure::default(), probes::session(smallest, &[&probes::corners(smallest, false)]));
    let mut first = search.trial(&procedure, &game)?;
    if waits_further(&runner, &first) {
        procedure.waits_further = true;
        first = search.trial(&procedure, &game)?;
    }
    let lines_read = first.replies(&engine).lines_read();
    if first.run.ending == Ending::Spins && lines_read > 0 {
        // It may only be slow. A run that stops short of that place shows how slow.
        runner.unhurried(&first.typed.lines.iter().take(lines_read - 1).collect(), &first.session)?;
    }
    let is_hopeless = lines_read == 0 && first.run.ending.is_costly() || runner.is_given_up();
    let score = search.progress(&first);
    if score < PROBE_MOVES && !is_hopeless {
        procedure = search.opening_and_moves(&procedure, smallest, score)?;
    }
    let confirmed =
        if is_hopeless { Some(procedure.clone()) } else { search.with_size_confirmed(&procedure, &first)? };
    let mut is_misread = confirmed.is_none();
    procedure = confirmed.unwrap_or(procedure);

    let readings = coursework.game.win_length.iter().filter(|_| !is_hopeless);
    let readings =
        readings.flat_map(|(SizeKey(size), lengths)| lengths.0.iter().filter_map(|&length| Rules::new(*size, length)));
    let calibrations: Vec<_> =
        readings.map(|rules| calibrate(&search, coursework, &procedure, rules)).collect::<Result<_, _>>()?;
    let parser = learn(&engine, &calibrations);
    let reaches_result = |calibration: &Calibration, trial: &Trial| {
        trial.play(&calibration.engine, &parser).understood + 1 >= trial.session.steps.len()
    };
    let wins: Vec<Vec<_>> = calibrations
        .iter()
        .map(|own| own.wins.iter().filter(|(_, trial)| reaches_result(own, trial)).collect())
        .collect();
    let won = calibrations.iter().zip(&wins).find_map(|(own, wins)| Some((own, *wins.first()?)));
    let tied = || {
        calibrations
            .iter()
            .find_map(|own| Some((own, own.tie.as_ref().filter(|(_, trial)| reaches_result(own, trial))?)))
    };
    if let Some((own, (game, _))) = won.or_else(tied) {
        let again = Again { search: search.with_engine(&own.engine), parser: &parser, rules: own.rules, game };
        let (whole, is_sure) = again.learn(&procedure)?;
        (procedure, is_misread) = (whole, is_misread || !is_sure);
    }

    // Of the open readings it gets the one that it follows best, and otherwise the first.
    let mut reading = coursework.clone();
    for (SizeKey(size), lengths) in &mut reading.game.win_length {
        let on_size = calibrations.iter().zip(&wins).filter(|(own, _)| own.rules.size() == *size);
        lengths.0 = vec![
            on_size.rev().max_by_key(|(_, wins)| wins.len()).map_or(lengths.0[0], |(own, _)| own.rules.win_length()),
        ];
    }
    let aligned = coursework.screen.wide_labels.0.iter().rev().map(|&alignment| {
        reading.screen.wide_labels = Choices(vec![alignment]);
        Engine::new(&reading)
    });
    let own_engine =
        aligned.max_by_key(|engine| calibrations.iter().map(|own| lines_alike(engine, &own.square)).sum::<usize>());

    let defect = first.play(&engine, &parser).defects.pop();
    // A program that ends may have taken our answer for "quit", or refused it. Then another answer gets further.
    let is_unfinished = |defect: &LogicDefect| match first.session.steps[defect.at] {
        _ if defect.logic != Logic::EndsEarly => false,
        Step::Turn { .. } => score > 0,
        _ => grid(&first.run.output).is_some() == search.has_drawn.get(),
    };
    let needs_no_board = procedure == first.procedure
        && defect.as_ref().is_some_and(|defect| {
            is_unfinished(defect)
                || breaks_down_on_the_size(defect, &first, &search)
                || breaks_down_on_a_move(defect, &first, &engine)
        });
    let fails_plainly = defect.is_some_and(|defect| match defect.logic {
        Logic::Stops(Ending::Crashes(_) | Ending::OutOfMemory) => true,
        Logic::Stops(_) => defect.at == 0,
        Logic::EndsEarly => defect.at == 0 || grid(&first.run.output).is_some(),
        _ => false,
    });
    let is_understood =
        parser.reads_boxes() || wins.iter().any(|wins| !wins.is_empty()) || fails_plainly || needs_no_board;
    if ends_after_an_unknown_question(&first, &search) {
        survey.borrow_mut().add_unknown_question();
    }
    let is_another_game = survey.borrow().finds_another_game(program);
    let subject =
        Subject { runner, engine: own_engine.expect("a list has a value").into(), procedure, parser: parser.into() };
    Ok(Probed { subject, first, is_understood, needs_no_board, is_misread, is_another_game })
}

/// Such a program takes two lines at once, or wants one more than there is.
fn waits_further(runner: &Runner, trial: &Trial) -> bool {
    let takes_two = trial.run.reads.iter().any(|reads| reads.windows(2).any(|pair| pair[0] == pair[1]));
    let trace = || runner.trace(&trial.typed.lines, &trial.session, 20);
    (takes_two || trial.run.ending == Ending::WantsInput) && trace().is_some_and(|trace| trace.waits_further.is_some())
}

fn ends_after_an_unknown_question(trial: &Trial, search: &Search) -> bool {
    let replies = trial.replies(search.engine);
    let opening = replies.after(0).unwrap_or_default();
    // A read after a whole line, such as "Hello world!\n", may only hold the window open.
    let is_question = is_worded(prompt(opening)) && !opening.ends_with(b"\n");
    let ends_after_it = replies.lines_read() > 0 && matches!(trial.run.ending, Ending::Exited(_));
    is_question && ends_after_it && !search.asks_for_size(opening)
}

/// Whether it asks for the size, gets a valid one, and then hangs or prints without end.
fn breaks_down_on_the_size(defect: &LogicDefect, trial: &Trial, search: &Search) -> bool {
    let is_stuck = matches!(defect.logic, Logic::Stops(ending) if ending != Ending::WantsInput);
    let question = trial.replies(search.engine).after(0).unwrap_or_default();
    is_stuck && defect.at == 1 && search.asks_for_size(question)
}

fn breaks_down_on_a_move(defect: &LogicDefect, trial: &Trial, engine: &Engine) -> bool {
    if !matches!(trial.session.steps[defect.at], Step::Turn { .. }) {
        return false;
    }
    let asked = [trial.expected_replies(engine), trial.replies(engine)]
        .map(|replies| replies.all().get(defect.at - 1).map(|reply| shape(prompt(reply))));
    let ends_the_game = match defect.logic {
        Logic::Stops(ending) => ending != Ending::WantsInput,
        logic => matches!(logic, Logic::FalseWin | Logic::FalseTie | Logic::RefusesMove | Logic::EndsEarly),
    };
    ends_the_game && asked[0] == asked[1]
}

fn calibrate(
    search: &Search,
    coursework: &Coursework,
    procedure: &Procedure,
    rules: Rules,
) -> Result<Calibration, Error> {
    let engine = Engine::new(&coursework.with_rules(rules));
    let search = search.with_engine(&engine);
    let play = |moves: &[u8]| search.trial(procedure, &probes::session(rules, &[moves]));
    let [square, refusals @ ..] = probes::openings(rules);
    let square = play(&square)?;
    // A size that it does not play has nothing more to show.
    let is_played = square.replies(&engine).all().len() > 2;
    let with_moves = |moves: Vec<u8>| play(&moves).map(|trial| (moves, trial));
    let wins = probes::wins(rules).into_iter().filter(|_| is_played).map(with_moves).collect::<Result<_, _>>()?;
    let tie = probes::tie(rules).filter(|_| is_played).map(with_moves).transpose()?;
    let refusals = refusals.iter().filter(|_| is_played).map(|moves| play(moves)).collect::<Result<_, _>>()?;
    Ok(Calibration { rules, engine, square, wins, tie, refusals })
}

fn learn(engine: &Engine, calibrations: &[Calibration]) -> ReplyParser {
    let openings = calibrations.iter().flat_map(|own| [&own.square].into_iter().chain(&own.refusals));
    let ends = calibrations.iter().flat_map(|own| own.wins.iter().chain(&own.tie)).map(|(_, trial)| trial);
    ReplyParser::learn(engine, &openings.chain(ends).map(|trial| trial.sample(engine)).collect::<Vec<_>>())
}

/// How many lines of a trial's first screen the engine also prints.
fn lines_alike(engine: &Engine, trial: &Trial) -> usize {
    let start: Answers = trial.answers.iter().take(1).collect();
    let own = crate::suite::Session::play(engine, &start).transcript;
    let lines = |text: &[u8]| -> Vec<Vec<u8>> {
        text.split(|&byte| byte == b'\n').map(|line| line.trim_ascii_end().to_vec()).collect()
    };
    let own = lines(&own);
    let printed = crate::text::without_escapes(&trial.run.output[..trial.run.output.len().min(8 << 10)]);
    lines(&printed).iter().filter(|line| own.contains(line)).count()
}
