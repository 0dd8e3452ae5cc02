//! Finds how a program wants its answers up to a game's end, by trying ways until its board follows the moves.
//!
//! An *opening* is the list of answers before the first move, in which `None` stands for the size. The coursework's is
//! `[None]`. A program with a menu and two names may want `[Some("1"), Some("Annika"), Some("Borgny"), None]`.

use std::collections::{HashSet, VecDeque};

use memchr::memmem;

use super::prober::Prober;
use super::trial::Trial;
use crate::coursework::diagnose::{NAMES, PROBE_MOVES, Procedure, choices, grid, prompt, shape};
use crate::coursework::suite::{Answers, probes};
use crate::game::Rules;
use crate::game::dialogue::{Engine, Event};
use crate::program::toolchain::Error;

/// The most questions before a game: enough for a menu, two names, a choice of mark and the size.
const MOST_QUESTIONS: usize = 5;
/// The most answers that are tried of those that one question offers.
const MOST_CHOICES: usize = 7;
/// The most ways through all the questions that are tried.
const MOST_OPENINGS: usize = 30;

/// How a move is typed.
#[derive(Clone, Copy)]
struct MoveForm {
    /// What stands between the row and the column, or `None` if a move is one box number.
    separator: Option<char>,
    counts_from: u8,
}

/// The coursework's form comes first.
const MOVE_FORMS: [MoveForm; 8] = [
    MoveForm { separator: None, counts_from: 0 },
    MoveForm { separator: None, counts_from: 1 },
    MoveForm { separator: Some(' '), counts_from: 0 },
    MoveForm { separator: Some(' '), counts_from: 1 },
    MoveForm { separator: Some('\n'), counts_from: 0 },
    MoveForm { separator: Some('\n'), counts_from: 1 },
    MoveForm { separator: Some(','), counts_from: 0 },
    MoveForm { separator: Some(','), counts_from: 1 },
];

/// A procedure, and how many moves of the trial game showed on the board with it.
struct Scored {
    procedure: Procedure,
    score: usize,
}

/// Finds the questions before a game, and the form of a move.
pub fn opening_and_moves(
    prober: &Prober,
    usual: &Procedure,
    usual_score: usize,
    rules: Rules,
) -> Result<Procedure, Error> {
    let game = probes::session(rules, &[&probes::corners(rules)]);
    // Another way must beat the usual one, and show every move of the trial game but at most one.
    let best = best_procedure(prober, usual, usual_score.max(PROBE_MOVES - 2), &game)?;
    // A way can score by chance. The usual one stays if it alone gives a board that can be read box by box.
    if best.procedure != *usual && !prober.shows_boxes(&best.procedure, rules)? && prober.shows_boxes(usual, rules)? {
        return Ok(usual.clone());
    }
    let best = without_unused_name(prober, best, &game)?;
    with_rows_and_columns(prober, best, &game, rules)
}

/// Searches the openings, the shortest first. After each it looks at what the program asks next. That may be a move, so
/// forms of a move are tried. It may also be one more question, so each likely answer makes a longer opening.
fn best_procedure(prober: &Prober, usual: &Procedure, score_to_beat: usize, game: &Answers) -> Result<Scored, Error> {
    let mut best = Scored { procedure: usual.clone(), score: score_to_beat };
    let mut openings = VecDeque::from([Vec::new()]);
    let mut seen_questions = HashSet::new();
    while best.score < PROBE_MOVES && seen_questions.len() < MOST_OPENINGS {
        let Some(opening) = openings.pop_front() else { break };
        let procedure = Procedure { opening, ..usual.clone() };
        let Some(question) = prober.question_after(&procedure, game, procedure.opening.len())? else { continue };

        // A question that comes twice has refused the answer. The same words are a new question, though, if they come
        // under a board, after the size, or after the first player's name.
        let has_board = grid(&question).is_some();
        let has_size = procedure.size_at().is_some();
        let follows_first_name = procedure.opening.last() == Some(&Some(NAMES[0].into()));
        if !seen_questions.insert((shape(prompt(&question)), has_board, has_size, follows_first_name)) {
            continue;
        }

        for &MoveForm { separator, counts_from } in move_forms_to_try(prober.engine, &procedure, &question) {
            if best.score >= PROBE_MOVES {
                break;
            }
            let candidate = Procedure { separator, first: counts_from, ..procedure.clone() };
            let score = prober.try_out(&candidate, game)?;
            if score > best.score {
                best = Scored { procedure: candidate, score };
            }
        }

        if procedure.opening.len() < MOST_QUESTIONS {
            for answer in answers_to_try(prober.engine, &procedure, &question) {
                let mut longer = procedure.opening.clone();
                longer.push(answer);
                openings.push_back(longer);
            }
        }
    }
    Ok(best)
}

/// Each form costs a run, so all are tried only where the question is likely to be for a move.
fn move_forms_to_try(engine: &Engine, procedure: &Procedure, question: &[u8]) -> &'static [MoveForm] {
    let has_board = grid(question).is_some();
    if !has_board && asks_for_size(engine, question) {
        &[]
    } else if has_board || procedure.size_at().is_some() {
        &MOVE_FORMS
    } else {
        &MOVE_FORMS[..1]
    }
}

/// The answers for a question that follows the opening of `procedure`, the likeliest first.
fn answers_to_try(engine: &Engine, procedure: &Procedure, question: &[u8]) -> Vec<Option<String>> {
    const SIZE: Option<String> = None;
    let lacks_size = procedure.size_at().is_none();
    if lacks_size && asks_for_size(engine, question) {
        return vec![SIZE];
    }

    let mut answers = Vec::new();
    if is_menu(question) {
        answers.extend(short_choices(question).into_iter().map(Some));
        if lacks_size {
            answers.push(SIZE);
        }
        return answers;
    }

    if let Some(unused_name) = NAMES.into_iter().find(|&name| !procedure.opening.contains(&Some(name.into()))) {
        answers.push(Some(unused_name.into()));
    }
    if lacks_size {
        answers.push(SIZE);
    }
    let first_mark = engine.coursework().game.marks[0];
    answers.extend(['1', 'y', first_mark].map(|answer| Some(answer.to_string())));
    answers.extend(short_choices(question).into_iter().map(Some));
    answers
}

/// The answers of one character that a question offers. The numbers in the boxes of a board are not such.
fn short_choices(question: &[u8]) -> Vec<String> {
    if grid(question).is_some() {
        return Vec::new();
    }
    choices(question).into_iter().filter(|answer| answer.len() == 1).take(MOST_CHOICES).collect()
}

/// One question alone that takes a name, and never uses it, most likely wants one character. The name then worked only
/// by chance.
fn without_unused_name(prober: &Prober, best: Scored, game: &Answers) -> Result<Scored, Error> {
    let index_of = |name: &str| best.procedure.opening.iter().position(|answer| answer.as_deref() == Some(name));
    let (Some(index), None) = (index_of(NAMES[0]), index_of(NAMES[1])) else { return Ok(best) };
    let output = prober.trial(&best.procedure, game)?.run.output;
    if memmem::find(&output, NAMES[0].as_bytes()).is_some() {
        return Ok(best);
    }
    let character = if best.procedure.is_menu(index) { '1' } else { prober.engine.coursework().game.marks[0] };
    let mut with_character = best.procedure.clone();
    with_character.opening[index] = Some(character.into());
    if prober.try_out(&with_character, game)? >= best.score {
        return Ok(Scored { procedure: with_character, ..best });
    }
    Ok(best)
}

/// Finds just how a row and a column are asked for, if they are.
fn with_rows_and_columns(prober: &Prober, best: Scored, game: &Answers, rules: Rules) -> Result<Procedure, Error> {
    let mut procedure = best.procedure;
    // A program that takes both from one line may still have a prompt for each.
    if procedure.separator == Some(' ') {
        let on_two_lines = Procedure { separator: Some('\n'), ..procedure.clone() };
        let after_row = prober.question_after(&on_two_lines, game, procedure.opening.len() + 1)?;
        let asks_for_column = after_row.is_some_and(|question| !question.trim_ascii().is_empty());
        if asks_for_column && prober.try_out(&on_two_lines, game)? >= best.score {
            procedure = on_two_lines;
        }
    }

    procedure.is_column_first =
        procedure.separator.is_some() && prober.layout(&procedure, rules)?.is_some_and(|layout| layout.is_transposed());

    // A program may refuse a bad row before it reads the column. A column would then be taken for the next row.
    if matches!(procedure.separator, Some(' ' | '\n')) {
        let with_refusal = probes::session(rules, &[&probes::corners_with_refusal(rules)]);
        let checking_row = Procedure { checks_row: true, ..procedure.clone() };
        if prober.try_out(&checking_row, &with_refusal)? > prober.try_out(&procedure, &with_refusal)? {
            procedure = checking_row;
        }
    }
    Ok(procedure)
}

/// Takes a second look at the question that gets the size, since a program may take a 3 for something else and always
/// play on 3×3. `first` is the program's first trial.
///
/// The procedure comes back as it is if that question is for the size, or if we cannot check. If it is a menu, it gets
/// "1" in place of the size. The result is `None` if the size went to the wrong question, and we know no better answer.
pub fn with_size_confirmed(prober: &Prober, procedure: &Procedure, first: &Trial) -> Result<Option<Procedure>, Error> {
    let engine = prober.engine;
    let Some(size_at) = procedure.size_at() else { return Ok(Some(procedure.clone())) };
    let question = if size_at == 0 {
        first.replies(engine).after(0).map(<[u8]>::to_vec)
    } else {
        prober.question_after(procedure, &first.answers, size_at)?
    };
    let Some(question) = question else { return Ok(Some(procedure.clone())) };
    let all_rules: Vec<_> = engine.coursework().rules().collect();
    let is_for_size = asks_for_size(engine, &question);

    // If a later question is the real one for the size, it has been getting a fixed answer.
    if let Some(later) = later_question_for_size(prober, procedure, first, size_at)? {
        if !is_for_size {
            return Ok(None);
        }
        // A program that asks once before its loop, and again in it, goes by the second answer.
        if draws_one_size_only(prober, procedure, &all_rules)? {
            let mut swapped = Procedure { ignored_size_at: Some(size_at), ..procedure.clone() };
            swapped.opening.swap(size_at, later);
            return Ok(if draws_one_size_only(prober, &swapped, &all_rules)? { None } else { Some(swapped) });
        }
    }

    if is_for_size || !draws_one_size_only(prober, procedure, &all_rules)? {
        return Ok(Some(procedure.clone()));
    }
    if is_menu(&question) {
        let mut as_menu = procedure.clone();
        as_menu.opening[size_at] = Some("1".into());
        if prober.shows_boxes(&as_menu, all_rules[0])? {
            return Ok(Some(as_menu));
        }
    }
    Ok(if all_rules.len() > 1 { None } else { Some(procedure.clone()) })
}

/// The index in the opening of the next question for the size, after the one at `size_at`.
fn later_question_for_size(
    prober: &Prober,
    procedure: &Procedure,
    first: &Trial,
    size_at: usize,
) -> Result<Option<usize>, Error> {
    for later in size_at + 1..procedure.opening.len() {
        let question = prober.question_after(procedure, &first.answers, later)?;
        if question.is_some_and(|question| asks_for_size(prober.engine, &question)) {
            return Ok(Some(later));
        }
    }
    Ok(None)
}

fn draws_one_size_only(prober: &Prober, procedure: &Procedure, all_rules: &[Rules]) -> Result<bool, Error> {
    let mut has_drawn_one = false;
    for &rules in all_rules {
        if prober.shows_boxes(procedure, rules)? {
            if has_drawn_one {
                return Ok(false);
            }
            has_drawn_one = true;
        }
    }
    Ok(has_drawn_one)
}

/// Whether a question is the coursework's, speaks of the size, or gives the least and the greatest.
pub fn asks_for_size(engine: &Engine, question: &[u8]) -> bool {
    let asked = prompt(question);
    if shape(asked) == shape(prompt(&engine.text(Event::SizePrompt))) {
        return true;
    }
    if memmem::find(&asked.to_ascii_lowercase(), b"size").is_some() {
        return true;
    }
    let offered = choices(asked);
    let sides: Vec<_> = engine.coursework().sizes().map(|size| size.side().to_string()).collect();
    !is_menu(question) && offered.contains(&sides[0]) && offered.contains(&sides[sides.len() - 1])
}

/// Whether a question without a board offers the choices 1 and 2, or 1 and 0: on its last line, or each at a line's start.
fn is_menu(question: &[u8]) -> bool {
    let mut offered = choices(prompt(question));
    for line in question.split(|&byte| byte == b'\n') {
        if let Some(&first) = line.iter().find(|byte| byte.is_ascii_alphanumeric()) {
            offered.push(char::from(first).into());
        }
    }
    let offers = |answer: &str| offered.iter().any(|choice| choice == answer);
    offers("1") && (offers("2") || offers("0")) && grid(question).is_none()
}
