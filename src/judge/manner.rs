//! Judges other builds of a program whose way of talking is known, one session at a time.

use std::sync::Arc;

use memchr::memchr_iter;

use super::subject::Subject;
use super::{Expected, Options, Runner};
use crate::diagnose::{Defect, Procedure, Replies, ReplyParser};
use crate::dialogue::Engine;
use crate::suite::Answers;
use crate::toolchain::{Error, Program};

/// How one program talks, as probing found it.
pub struct Manner {
    engine: Arc<Engine>,
    procedure: Procedure,
    parser: Arc<ReplyParser>,
}

impl Subject<'_> {
    pub fn manner(&self) -> Manner {
        Manner { engine: self.engine.clone(), procedure: self.procedure.clone(), parser: self.parser.clone() }
    }
}

impl Manner {
    fn subject<'a>(&self, program: &'a Program, options: Options<'a>) -> Subject<'a> {
        let runner = Runner::new(program, &self.engine, options);
        Subject { runner, engine: self.engine.clone(), procedure: self.procedure.clone(), parser: self.parser.clone() }
    }

    /// Each with the number of answers before it.
    pub fn defects(
        &self,
        program: &Program,
        options: Options,
        answers: &Answers,
    ) -> Result<Vec<(Defect, usize)>, Error> {
        let subject = self.subject(program, options);
        let (found, _) = subject.occurrences(0, &subject.trial(answers, &Expected::Engine)?);
        Ok(found.iter().map(|found| (found.defect, found.at)).collect())
    }

    /// How many bytes its replies lack, and how many they have too many, whatever their order.
    pub fn wrong_bytes(&self, program: &Program, options: Options, answers: &Answers) -> Result<[usize; 2], Error> {
        let trial = self.subject(program, options).trial(answers, &Expected::Engine)?;
        let (expected, actual) = (trial.expected_replies(&self.engine), trial.replies(&self.engine));
        let beyond = |own: &Replies, other: &Replies| -> usize {
            let count = |replies: &Replies, at, byte| {
                replies.all().get(at).map_or(0, |reply: &&[u8]| memchr_iter(byte, reply).count())
            };
            let places = (0..own.all().len()).flat_map(|at| (0..=u8::MAX).map(move |byte| (at, byte)));
            places.map(|(at, byte)| count(own, at, byte).saturating_sub(count(other, at, byte))).sum()
        };
        Ok([beyond(&expected, &actual), beyond(&actual, &expected)])
    }

    pub fn is_out_of_range(&self, program: &Program, options: Options, answers: &Answers) -> bool {
        self.subject(program, options).out_of_range(answers).is_some()
    }
}
