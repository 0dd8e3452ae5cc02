//! Holds a reference to the file inferred from it, on every case that it can play.

use super::messages::{WINS, Wins};
use super::observe::{Observer, numbers_in};
use super::{Inexpressible, Inferred, Refusal, infer};
use crate::coursework::diagnose::{Defect, Deviation, Logic};
use crate::coursework::judge::{Finding, Options, Playable, Runner, Task, judge};
use crate::coursework::suite::{RulesSuite, Session, Topic};
use crate::game::Size;
use crate::game::dialogue::Engine;
use crate::game::standard::{Coursework, Learnt};

/// The file that reproduces a reference.
pub struct Lesson {
    pub coursework: Coursework,
    /// On how many cases the file was shown to reproduce it.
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
        let why = match self.learn_from_any_wins(base, options) {
            Err(Refusal::Inexpressible(why)) => why,
            lesson_or_refusal => return lesson_or_refusal,
        };
        // The other causes may only come of broken rules, and a program that breaks them is better told that.
        let is_certain = matches!(why, Inexpressible::NulByte | Inexpressible::Colours | Inexpressible::Sizes(_));
        if !is_certain && let Some(finding) = self.first_breach(options)? {
            return Err(Refusal::Finding(finding.into()));
        }
        Err(why.into())
    }

    /// With the rules kept, a reference may miss some wins, so the others are tried too. The refusal is that of the
    /// first.
    fn learn_from_any_wins(&self, base: &Coursework, options: Options) -> Result<Lesson, Refusal> {
        let first = self.learn_from(WINS[0], base, options);
        if first.is_err() && self.keeps_rules {
            for &wins in &WINS[1..] {
                if let Ok(lesson) = self.learn_from(wins, base, options) {
                    return Ok(lesson);
                }
            }
        }
        first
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
        let mut not_learnt = Vec::new();
        for finding in outcomes.findings {
            if !self.tolerates(finding.defect) {
                return Err(Refusal::Finding(finding.into()));
            }
            not_learnt.push(finding);
        }
        inferred.coursework.learnt = Some(self.record(&inferred));
        let takes_any_size = inferred.asks_size && !inferred.refuses_sizes;
        Ok(Lesson { coursework: inferred.coursework, cases: outcomes.tasks.len(), not_learnt, takes_any_size })
    }

    /// Whether the file stands even though the reference has this defect against it.
    fn tolerates(&self, defect: Defect) -> bool {
        match defect {
            Defect::Format(_) | Defect::Logic(Logic::Unclear) => false,
            Defect::Procedure(deviation) => deviation == Deviation::Pause,
            Defect::Logic(_) | Defect::UnsetVariable => self.keeps_rules,
        }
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
        if sides.is_empty() || (self.keeps_rules && !is_offered) {
            return Ok(());
        }
        Err(Inexpressible::Sizes(sides).into())
    }

    /// The first way in which the reference breaks the built-in rules on 3×3.
    fn first_breach(&self, options: Options) -> Result<Option<Finding>, Refusal> {
        let tasks = |engine: &Engine| {
            let suite = RulesSuite::new(engine.coursework());
            let cases = suite.cases(engine.rules(Size::CLASSIC)).filter(|case| case.topic != Topic::Size);
            cases.cloned().map(Task::from).collect()
        };
        let is_breach = |finding: &Finding| {
            !matches!(
                finding.defect,
                Defect::Format(_) | Defect::Logic(Logic::Unclear) | Defect::Procedure(Deviation::Pause)
            )
        };
        Ok(judge(self.program, Coursework::built_in(), options, tasks)?.findings.into_iter().find(is_breach))
    }

    /// Which facts the reference showed, and which it did not.
    fn record(&self, inferred: &Inferred) -> Learnt {
        let Inferred { coursework, sizes, asks_size, refuses_sizes } = inferred;
        let unseen_sides: Vec<_> =
            coursework.sizes().filter(|size| !sizes.contains(size)).map(|size| size.side().to_string()).collect();
        let is_seen = |key: &String| match key.as_str() {
            "messages.size" => *asks_size,
            "messages.invalid_size" => *refuses_sizes,
            "screen.wide_labels" => sizes.len() > 1,
            _ => match key.strip_prefix("game.win_length.") {
                Some(side) => !self.keeps_rules && !unseen_sides.iter().any(|unseen| unseen == side),
                None => true,
            },
        };
        let (seen, kept) = coursework.dialogue_facts().into_iter().map(|(key, _)| key).partition(is_seen);
        let mut extended = Vec::new();
        for side in &unseen_sides {
            extended.push(format!("screen.heading on {side}x{side}"));
            extended.push(format!("screen.board on {side}x{side}"));
        }
        Learnt {
            reference: self.name.clone(),
            sha256: self.sha256.clone(),
            seen,
            extended,
            kept,
            dialogue_sha256: coursework.dialogue_sha256(),
            by_page: false,
        }
    }
}
