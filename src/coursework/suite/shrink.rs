//! Shortens a failing script, keeping it a whole and legal session.

use std::ops::Range;

use super::games::Game;
use super::{Answers, Session};
use crate::game::dialogue::{Engine, Question};

/// How many shorter scripts are tried for one fault.
const ATTEMPTS: usize = 150;

/// The most runs of games of one length that are tried for leaving out.
const MOST_RUNS: usize = 8;

/// Single moves are left out only among so many answers before the fault.
const NEAR_THE_FAULT: usize = 80;

/// A script that shows the fault.
struct Failing {
    answers: Answers,
    /// How many answers come before the fault.
    at: usize,
}

/// Looks for a shorter script than `answers`, whose fault appears after `at` of them. `shows` tries a script. If the
/// fault is there, it says after how many answers, with a result of its choice. The result for the shortest script is
/// returned, and there is none if no shorter script shows the fault.
pub fn shrink<T, E>(
    engine: &Engine,
    answers: &Answers,
    at: usize,
    mut shows: impl FnMut(&Answers) -> Result<Option<(usize, T)>, E>,
) -> Result<Option<T>, E> {
    let mut best = Failing { answers: answers.clone(), at };
    let mut result = None;
    let mut attempts = 0;
    // The cuts are tried round and round, until a whole round is in vain. One that works is tried again at once.
    let mut next_cut = 0;
    let mut cuts_in_vain = 0;
    while attempts < ATTEMPTS {
        let cuts = best.cuts(engine);
        if cuts_in_vain >= cuts.len() {
            break;
        }
        let cut_index = next_cut % cuts.len();
        if let Some(candidate) = best.without(engine, &cuts[cut_index]) {
            attempts += 1;
            if let Some((shown_at, shown)) = shows(&candidate)? {
                let candidate = Failing { answers: candidate, at: shown_at };
                if candidate.is_shorter_than(&best) {
                    best = candidate;
                    result = Some(shown);
                    cuts_in_vain = 0;
                    continue;
                }
            }
        }
        next_cut = cut_index + 1;
        cuts_in_vain += 1;
    }
    Ok(result)
}

impl Failing {
    /// What comes before the fault counts most, since all of it is taken for the cause.
    fn is_shorter_than(&self, other: &Self) -> bool {
        self.at < other.at || (self.at == other.at && self.answers.count() < other.answers.count())
    }

    /// What to try leaving out before the fault: nothing, whole games, a move of each player, one answer.
    fn cuts(&self, engine: &Engine) -> Vec<Range<usize>> {
        let starts: Vec<_> = Session::play(engine, &self.answers).starts().filter(|&start| start <= self.at).collect();
        // The empty cut changes only what follows the fault.
        let mut cuts = vec![Range::default()];
        // All the earlier games go at once, then half of them at a time, then a quarter, and so on.
        let mut games = starts.len().saturating_sub(1);
        while games > 0 {
            for end in (games..starts.len()).step_by(games).take(MOST_RUNS) {
                cuts.push(starts[end - games]..starts[end]);
            }
            games /= 2;
        }
        for width in [2, 1] {
            for start in self.at.saturating_sub(NEAR_THE_FAULT)..(self.at + 1).saturating_sub(width) {
                cuts.push(start..start + width);
            }
        }
        cuts
    }

    /// The script up to the fault without the answers in `cut`, and then the quickest end. There is none if that is not
    /// worth a try.
    fn without(&self, engine: &Engine, cut: &Range<usize>) -> Option<Answers> {
        let before_fault = self.answers.iter().take(self.at).enumerate();
        let kept = before_fault.filter(|(index, _)| !cut.contains(index)).map(|(_, answer)| answer);
        let candidate = complete(engine, kept.collect())?;
        if cut.is_empty() && candidate.count() >= self.answers.count() {
            return None;
        }
        Some(candidate)
    }
}

/// Adds the fewest answers that end the session, unless it relies on what the coursework leaves open.
fn complete(engine: &Engine, answers: Answers) -> Option<Answers> {
    let session = Session::play(engine, &answers);
    if session.is_open {
        return None;
    }
    let mut answers: Answers = answers.iter().take(session.reads.len()).collect();
    match session.question {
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
    use crate::coursework::suite::Step;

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
