//! Shortens a failing script, keeping it a whole and legal session.

use std::ops::Range;

use super::games::Game;
use super::{Answers, Session};
use crate::dialogue::{Engine, Question};

/// How many shorter scripts are tried for one fault.
const ATTEMPTS: usize = 150;

/// The shortest script found for which `shows` gives a result, and that result. `shows` also says
/// after how many answers the fault appears, as `at` does for `answers`.
pub fn shrink<T, E>(
    engine: &Engine,
    answers: &Answers,
    mut at: usize,
    mut shows: impl FnMut(&Answers) -> Result<Option<(usize, T)>, E>,
) -> Result<Option<T>, E> {
    let (mut best, mut result, mut attempts) = (answers.clone(), None, 0);
    let (mut next, mut in_vain) = (0, 0);
    while attempts < ATTEMPTS {
        let cuts = cuts(engine, &best, at);
        if in_vain >= cuts.len() {
            break;
        }
        let cut = &cuts[next % cuts.len()];
        let kept = best.iter().take(at).enumerate().filter(|(index, _)| !cut.contains(index)).map(|(_, answer)| answer);
        if let Some(candidate) =
            complete(engine, kept.collect()).filter(|candidate| !cut.is_empty() || candidate.count() < best.count())
        {
            attempts += 1;
            // What comes before the fault counts most, since all of it is taken for the cause.
            if let Some((shown_at, shown)) =
                shows(&candidate)?.filter(|(shown_at, _)| (*shown_at, candidate.count()) < (at, best.count()))
            {
                (best, at, result, in_vain) = (candidate, shown_at, Some(shown), 0);
                continue;
            }
        }
        (next, in_vain) = (next % cuts.len() + 1, in_vain + 1);
    }
    Ok(result)
}

/// What to try leaving out of the first `length` answers: nothing, whole games, a move of each player, one answer.
fn cuts(engine: &Engine, answers: &Answers, length: usize) -> Vec<Range<usize>> {
    let starts: Vec<_> = Session::play(engine, answers).starts().filter(|&start| start <= length).collect();
    let mut cuts = vec![Range::default()];
    let mut games = starts.len().saturating_sub(1);
    while games > 0 {
        cuts.extend((games..starts.len()).step_by(games).take(8).map(|end| starts[end - games]..starts[end]));
        games /= 2;
    }
    for width in [2, 1] {
        cuts.extend((length.saturating_sub(80)..(length + 1).saturating_sub(width)).map(|start| start..start + width));
    }
    cuts
}

/// Adds the fewest answers that end the session, unless these rely on what the coursework leaves open.
fn complete(engine: &Engine, answers: Answers) -> Option<Answers> {
    let session = Session::play(engine, &answers);
    let mut answers: Answers = answers.iter().take(session.reads.len()).collect();
    match session.question {
        _ if session.is_open => return None,
        None => return Some(answers),
        Some(Question::Size) => answers.push(engine.coursework().sizes().next()?.side()),
        Some(Question::Again) => answers.push('n'),
        Some(_) => answers.extend(Game::from(session.steps.last()?.board()?).finished().moves),
    }
    complete(engine, answers)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::suite::Step;

    #[test]
    fn only_what_shows_the_fault_is_left() {
        let long: Answers = "7 3 0 3 1 4 2 y 4 1 5 3 0 9 2 7 8 6 y 0 3 1 4 2 n".split(' ').collect();
        let refuses = |answers: &Answers| {
            let at = Session::play(Engine::built_in(), answers)
                .steps
                .iter()
                .position(|step| matches!(step, Step::Refused { .. }));
            Ok::<_, ()>(at.map(|at| (at, answers.clone())))
        };
        let short = shrink(Engine::built_in(), &long, 14, refuses).unwrap().unwrap();
        assert_eq!(short.count(), 8, "{short:?}");
        assert!(Session::play(Engine::built_in(), &short).question.is_none());
    }
}
