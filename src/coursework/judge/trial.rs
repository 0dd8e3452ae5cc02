//! One run of a program, beside what the rules make of the same answers.

use crate::base::text::{inert_lines, without_crlf, without_escapes};
use crate::coursework::diagnose::{Play, Procedure, Replies, ReplyParser, Sample, Typed, follow};
use crate::coursework::suite::{Answers, Session};
use crate::game::dialogue::Engine;
use crate::program::process::Run;
use crate::program::toolchain::Error;

pub struct Trial {
    /// The answers in the coursework's terms.
    pub answers: Answers,
    /// The engine's play of the answers.
    pub session: Session,
    pub procedure: Procedure,
    /// The answers as the procedure has them typed. Box 4 may be "2 2" there.
    pub typed: Typed,
    pub run: Run,
    /// The run that the program is held to, if that is not the engine's.
    pub expected_run: Option<Run>,
}

impl Trial {
    /// `run` gives the program the lines to type.
    pub fn new(
        engine: &Engine,
        procedure: &Procedure,
        answers: &Answers,
        run: impl FnOnce(&Answers, &Session) -> Result<Run, Error>,
    ) -> Result<Self, Error> {
        let session = Session::play(engine, answers);
        let typed = procedure.translate(answers, &session.steps);
        let run = run(&typed.lines, &session)?;
        Ok(Self { answers: answers.clone(), session, procedure: procedure.clone(), typed, run, expected_run: None })
    }

    pub fn replies(&self, engine: &Engine) -> Replies<'_> {
        Replies::new(engine, &self.session, &self.typed, &self.run)
    }

    pub fn expected_replies(&self, engine: &Engine) -> Replies<'_> {
        match &self.expected_run {
            Some(run) => Replies::new(engine, &self.session, &self.typed, run),
            None => Replies::of_engine(&self.session),
        }
    }

    pub fn expected_output(&self) -> &[u8] {
        self.expected_run.as_ref().map_or(&self.session.transcript, |run| &run.output)
    }

    /// The first step at which the program waits for a key, unless the program that it is held to does so too.
    pub fn pause(&self, engine: &Engine) -> Option<usize> {
        if self.run.pauses.is_empty() || self.expected_replies(engine).paused_steps().next().is_some() {
            return None;
        }
        self.replies(engine).paused_steps().next()
    }

    pub fn sample(&self, engine: &Engine) -> Sample<'_> {
        Sample { steps: &self.session.steps, replies: self.replies(engine).all().to_vec() }
    }

    pub fn play(&self, engine: &Engine, parser: &ReplyParser) -> Play {
        let (expected, actual) = (self.expected_replies(engine), self.replies(engine));
        follow(&self.session.steps, &expected, &actual, self.run.ending, parser, &self.procedure)
    }

    /// The lines that were typed between the reply to the step before and the reply to step `at`.
    pub fn typed_for(&self, at: usize) -> impl Iterator<Item = &str> {
        let start = if at == 0 { 0 } else { self.typed.ends[at - 1] };
        self.typed.lines.iter().take(self.typed.ends[at]).skip(start)
    }

    /// The run as a person would have seen it, with each answer where it was typed.
    pub fn transcript_with_answers(&self, engine: &Engine, most_replies: usize) -> String {
        const MOST_LINES: usize = 200;
        const MOST_REPLY_BYTES: usize = 4 << 10;
        let replies = self.replies(engine);
        let mut text = Vec::new();
        // There is one reply more than there are lines.
        for (index, line) in self.typed.lines.iter().chain([""]).enumerate().take(most_replies) {
            let Some(reply) = replies.after(index) else { break };
            text.extend(first_bytes(reply, MOST_REPLY_BYTES));
            if index < replies.lines_read() {
                text.extend(line.bytes());
                text.push(b'\n');
            }
        }
        inert_lines(without_escapes(&without_crlf(&text))).lines().take(MOST_LINES).collect::<Vec<_>>().join("\n")
    }
}

/// A program may print without end, so only the start of its text is kept or read.
pub fn first_bytes(text: &[u8], most: usize) -> &[u8] {
    &text[..text.len().min(most)]
}
