//! Judges other builds of a program whose way of talking is known, one session at a time.

use std::sync::Arc;

use super::subject::Subject;
use super::{Expected, Options, Runner};
use crate::diagnose::{Defect, Procedure, ReplyParser};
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

    pub fn is_out_of_range(&self, program: &Program, options: Options, answers: &Answers) -> bool {
        self.subject(program, options).out_of_range(answers).is_some()
    }
}
