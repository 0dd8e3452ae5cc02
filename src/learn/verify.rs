//! Holds a reference to the file inferred from it, on every case that it can play.

use super::messages::{WINS, Wins};
use super::observe::{Observer, numbers_in};
use super::{Inexpressible, Inferred, Refusal, infer};
use crate::coursework::{Coursework, Learnt};
use crate::diagnose::{Change, Defect, Logic};
use crate::dialogue::Engine;
use crate::game::Size;
use crate::judge::{Finding, Options, Playable, Runner, Task, judge};
use crate::suite::{RulesSuite, Session, Topic};

/// The file that reproduces a reference.
pub struct Lesson {
    pub coursework: Coursework,
    /// On how many cases that was shown.
    pub cases: usize,
    /// What the reference does and no program may: its pauses, and with the rules kept, its breaks of them.
    pub not_learnt: Vec<Finding>,
    pub takes_any_size: bool,
}

pub struct Reference<'a> {
    pub program: &'a dyn Playable,
    pub name: String,
    pub sha256: String,
    /// Whether only its messages and its screen are learnt, whatever rules it plays by.
    pub keeps_rules: bool,
}

impl Reference<'_> {
    pub fn learn(&self, base: &Coursework, options: Options) -> Result<Lesson, Refusal> {
        let first = self.learn_from(WINS[0], base, options);
        let mut others = WINS[1..].iter().filter(|_| self.keeps_rules);
        match first.or_else(|refusal| others.find_map(|&wins| self.learn_from(wins, base, options).ok()).ok_or(refusal))
        {
            // A program that does not play by the rules is better told that.
            Err(Refusal::Inexpressible(why))
                if !matches!(why, Inexpressible::NulByte | Inexpressible::Colours | Inexpressible::Sizes(_)) =>
            {
                Err(self.first_breach(options)?.map_or(why.into(), |finding| Refusal::Finding(finding.into())))
            }
            lesson => lesson,
        }
    }

    fn learn_from(&self, wins: Wins, base: &Coursework, options: Options) -> Result<Lesson, Refusal> {
        let mut inferred = infer(self.program, base, wins, options)?;
        self.refuse_other_sizes(&inferred, options)?;
        if self.keeps_rules {
            inferred.coursework.game.win_length.clone_from(&base.game.win_length);
        }
        inferred.coursework.validate().map_err(|(key, cause)| Inexpressible::Impossible(key, cause))?;
        let tasks = |engine: &Engine| {
            let suite = RulesSuite::new(engine.coursework());
            let cases = suite.cases(inferred.sizes.iter().filter_map(|&size| engine.rules(size)));
            cases
                .filter(|case| case.topic != Topic::Size || inferred.can_play(&Session::play(engine, &case.answers)))
                .cloned()
                .map(Task::from)
                .collect()
        };
        let options = Options { supplies_size_prompt: !inferred.asks_size, ..options };
        let outcomes = judge(self.program, &inferred.coursework, options, tasks)?;
        let (not_learnt, refused): (Vec<_>, Vec<_>) =
            outcomes.findings.into_iter().partition(|finding| match finding.defect {
                Defect::Format(_) | Defect::Logic(Logic::Unclear) => false,
                Defect::Procedure(change) => change == Change::Pause,
                Defect::Logic(_) | Defect::UnsetVariable => self.keeps_rules,
            });
        if let Some(finding) = refused.into_iter().next() {
            return Err(Refusal::Finding(finding.into()));
        }
        let (learnt, takes_any_size) = (Some(self.record(&inferred)), inferred.asks_size && !inferred.refuses_sizes);
        let mut coursework = inferred.coursework;
        coursework.learnt = learnt;
        Ok(Lesson { coursework, cases: outcomes.tasks.len(), not_learnt, takes_any_size })
    }

    /// A file that left out some of the reference's sizes would fail the programs that play them, and pass the others.
    fn refuse_other_sizes(&self, inferred: &Inferred, options: Options) -> Result<(), Refusal> {
        if !inferred.asks_size {
            return Ok(());
        }
        let observer = Observer { runner: Runner::new(self.program, Engine::built_in(), options), asks_size: true };
        let sides = observer.other_sides()?;
        // With the rules kept, such a size is only the reference's bug, unless its prompt offers it.
        let prompt = &inferred.coursework.messages.size.0;
        let is_offered = numbers_in(prompt).into_iter().any(|number| number == 2 || number > 6);
        if sides.is_empty() || self.keeps_rules && !is_offered {
            return Ok(());
        }
        Err(Inexpressible::Sizes(sides).into())
    }

    fn first_breach(&self, options: Options) -> Result<Option<Finding>, Refusal> {
        let tasks = |engine: &Engine| {
            let suite = RulesSuite::new(engine.coursework());
            let cases = suite.cases(engine.rules(Size::CLASSIC)).filter(|case| case.topic != Topic::Size);
            cases.cloned().map(Task::from).collect()
        };
        let is_breach = |finding: &Finding| {
            !matches!(
                finding.defect,
                Defect::Format(_) | Defect::Logic(Logic::Unclear) | Defect::Procedure(Change::Pause)
            )
        };
        Ok(judge(self.program, Coursework::built_in(), options, tasks)?.findings.into_iter().find(is_breach))
    }

    /// Which facts the reference showed, and which it did not.
    fn record(&self, inferred: &Inferred) -> Learnt {
        let Inferred { coursework, sizes, asks_size, refuses_sizes } = inferred;
        let unseen: Vec<_> =
            coursework.sizes().filter(|size| !sizes.contains(size)).map(|size| size.side().to_string()).collect();
        let is_seen = |key: &String| match key.as_str() {
            "messages.size" => *asks_size,
            "messages.invalid_size" => *refuses_sizes,
            "screen.wide_labels" => sizes.len() > 1,
            _ => key
                .strip_prefix("game.win_length.")
                .is_none_or(|side| !self.keeps_rules && !unseen.iter().any(|own| own == side)),
        };
        let (seen, kept) = coursework.dialogue_facts().into_iter().map(|(key, _)| key).partition(is_seen);
        let extended =
            unseen.iter().flat_map(|side| ["heading", "board"].map(|part| format!("screen.{part} on {side}x{side}")));
        Learnt {
            reference: self.name.clone(),
            sha256: self.sha256.clone(),
            seen,
            extended: extended.collect(),
            kept,
            dialogue_sha256: coursework.dialogue_sha256(),
            by_page: false,
        }
    }
}
