//! One run of a program against what was expected, and the evidence that it gives.

use super::findings::Key;
use super::{Failure, Kind, Trigger};
use crate::compare::Compare;
use crate::diagnose::{Behaviour, Cause, Fault, Part, Reading, Replies, Slip, Strictness, diagnose};
use crate::process::{Ending, Run};
use crate::suite::{self, Answers, Session, Step};
use crate::text::{inert, shorten};
use crate::toolchain::Error;

/// A run, and all that is needed to judge it.
pub struct Trial<'a> {
    pub answers: &'a Answers,
    pub session: &'a Session,
    /// What is expected, if that is not the engine's transcript.
    pub reference: Option<&'a Run>,
    pub run: &'a Run,
}

#[derive(Clone)]
pub enum Flaw {
    Logic(Fault),
    Format(Slip),
}

/// One flaw, and a script that shows it.
#[derive(Clone)]
pub struct Evidence {
    pub flaw: Flaw,
    pub answers: Answers,
    /// Whether something other than the engine's transcript was expected.
    pub is_against_reference: bool,
    /// Everything that the program printed before the flawed reply.
    before: Vec<u8>,
    /// That reply as expected, and as printed.
    replies: [Vec<u8>; 2],
    log: Vec<String>,
}

impl Trial<'_> {
    pub fn expected(&self) -> &[u8] {
        self.reference.map_or(&self.session.transcript, |reference| &reference.output)
    }

    pub fn diagnose(&self, strictness: Strictness) -> (Reading, Vec<Evidence>) {
        let replies = Replies::new(self.session, self.run);
        let reference = self.reference.map(|run| (Replies::new(self.session, run), run.ending));
        let diagnosis = diagnose(
            self.session,
            reference.as_ref().map(|(replies, ending)| (replies, *ending)),
            &replies,
            self.run.ending,
            strictness,
        );
        let expected = reference.map_or_else(|| Replies::of_engine(self.session), |(replies, _)| replies);
        let reply = |replies: &Replies, at: usize| {
            replies.all().get(at).map_or_else(Vec::new, |reply| reply[..reply.len().min(16 << 10)].to_vec())
        };
        let faults = diagnosis
            .reading
            .faults
            .iter()
            .map(|fault| (Flaw::Logic(fault.clone()), [reply(&expected, fault.at), reply(&replies, fault.at)]));
        let slips = diagnosis.slips.iter().map(|slip| (Flaw::Format(slip.clone()), slip.replies.clone()));
        let evidence = faults
            .chain(slips)
            .map(|(flaw, pair)| self.evidence(replies.all()[..flaw.at()].concat(), flaw, pair))
            .collect();
        (diagnosis.reading, evidence)
    }

    /// Every flaw of the run. There is none exactly when the program ended by itself and its output matches.
    pub fn flaws(&self, compare: Compare) -> Vec<Evidence> {
        let (ending, expected, actual) = (self.run.ending, self.expected(), &self.run.output);
        if matches!(ending, Ending::Exited(_)) && compare.matches(expected, actual) {
            return Vec::new();
        }
        let (_, evidence) =
            self.diagnose(if compare == Compare::Bytes { Strictness::Bytes } else { Strictness::Screen });
        if !evidence.is_empty() {
            return evidence;
        }
        // The diagnosis found nothing to name, but the verdict never rests on it.
        let at = compare.first_difference(expected, actual).map_or(usize::MAX, |difference| difference.byte - 1);
        let at = self.session.reads.partition_point(|&read| read <= at);
        let replies = [expected.to_vec(), actual.clone()];
        let flaw = match ending {
            Ending::Exited(_) => Flaw::Format(Slip {
                part: Part::Other,
                at,
                expected: expected.into(),
                actual: actual.clone(),
                replies: Default::default(),
            }),
            _ => Flaw::Logic(Fault {
                cause: Cause::Stops(ending),
                at,
                step: self.session.steps[at],
                behaviour: Behaviour::PlayAgain,
                is_stale: false,
            }),
        };
        vec![self.evidence(Vec::new(), flaw, replies)]
    }

    fn evidence(&self, before: Vec<u8>, flaw: Flaw, replies: [Vec<u8>; 2]) -> Evidence {
        let errors = self.run.errors.trim_ascii().rsplit(|&byte| byte == b'\n').filter(|line| !line.is_empty()).take(6);
        let mut log: Vec<_> = errors.map(|line| shorten(&inert(&line[..line.len().min(800)]), 200)).collect();
        log.reverse();
        Evidence {
            flaw,
            answers: self.answers.clone(),
            is_against_reference: self.reference.is_some(),
            before,
            replies,
            log,
        }
    }

    /// A fault in a later game is the game's own if it also shows when that game is played alone.
    /// If not, an earlier game left something behind.
    pub fn retry_later_game(&self, flaws: &mut [Evidence], mut flaws_of: impl FlawsOf) -> Result<(), Error> {
        for evidence in flaws {
            let Flaw::Logic(fault) = &mut evidence.flaw else { continue };
            let is_of_game = !Behaviour::OF_SESSION.contains(&fault.behaviour) && fault.cause != Cause::Unclear;
            let Some(answers) = self.later_game(fault.at).filter(|_| is_of_game && !self.run.ending.is_costly()) else {
                continue;
            };
            match flaws_of(&answers)?
                .into_iter()
                .find(|alone| alone.fault().is_some_and(|alone| alone.cause == fault.cause))
            {
                Some(alone) => *evidence = alone,
                None => fault.blame_earlier_game(),
            }
        }
        Ok(())
    }

    /// The game that step `at` belongs to as a session of its own, unless it is the first.
    fn later_game(&self, at: usize) -> Option<Answers> {
        let start = self.session.starts().take_while(|&start| start <= at).skip(1).last()?;
        let length = self.session.steps[start..].iter().position(|step| matches!(step, Step::Over { .. }))?;
        let mut answers = Answers::from_iter([self.session.size()?.side()]);
        answers.extend(self.answers.iter().skip(start).take(length).chain(["n"]));
        Some(answers)
    }
}

/// Runs the program on other answers, and gives that run's flaws.
pub trait FlawsOf: FnMut(&Answers) -> Result<Vec<Evidence>, Error> {}

impl<F: FnMut(&Answers) -> Result<Vec<Evidence>, Error>> FlawsOf for F {}

impl Flaw {
    /// How many answers come before it.
    pub fn at(&self) -> usize {
        match self {
            Self::Logic(fault) => fault.at,
            Self::Format(slip) => slip.at,
        }
    }
}

impl Evidence {
    pub fn fault(&self) -> Option<&Fault> {
        match &self.flaw {
            Flaw::Logic(fault) => Some(fault),
            Flaw::Format(_) => None,
        }
    }

    pub fn fault_mut(&mut self) -> Option<&mut Fault> {
        match &mut self.flaw {
            Flaw::Logic(fault) => Some(fault),
            Flaw::Format(_) => None,
        }
    }

    /// Evidence of the same flaw from the shortest script found. A hang is too costly to try again and again.
    pub fn shrunk(self, mut flaws_of: impl FlawsOf) -> Result<Self, Error> {
        if self.fault().is_some_and(|fault| matches!(fault.cause, Cause::Stops(ending) if ending.is_costly())) {
            return Ok(self);
        }
        let stale_cause = self.fault().filter(|fault| fault.is_stale).map(|fault| fault.cause);
        let shorter = suite::shrink(&self.answers, self.flaw.at(), |answers| {
            let mut flaws = flaws_of(answers)?;
            let second_game = Session::play(answers).starts().nth(1).unwrap_or(usize::MAX);
            let faults = flaws.iter_mut().filter_map(Self::fault_mut);
            faults
                .filter(|fault| Some(fault.cause) == stale_cause && fault.at > second_game)
                .for_each(Fault::blame_earlier_game);
            let same = flaws.into_iter().find(|other| Key::of(&other.flaw) == Key::of(&self.flaw));
            Ok::<_, Error>(same.map(|same| (same.flaw.at(), same)))
        })?;
        Ok(shorter.unwrap_or(self))
    }

    pub fn into_failure(self, case: &str, cases: usize) -> Failure {
        let at = self.flaw.at();
        let answers: Vec<_> = self.answers.iter().map(inert).collect();
        let trigger =
            at.checked_sub(1).map(|index| Trigger { number: at, text: answers[index].clone(), script_line: None });
        let (kind, explanation, board) = match &self.flaw {
            Flaw::Format(slip) => (Kind::Mismatch, slip.explain(), None),
            Flaw::Logic(fault) => {
                let explanation = fault.explain(trigger.as_ref().map_or("", |trigger| &trigger.text), &self.replies[1]);
                (
                    kind_of(fault.cause),
                    explanation,
                    fault.step.board().filter(|board| board.free() != board.size().full()),
                )
            }
        };
        let [expected, actual] = self.replies.map(|reply| [&self.before[..], &reply].concat());
        let difference = Compare::Bytes.first_difference(&expected, &actual);
        Failure { answers, cases, trigger, difference, board, log: self.log, ..Failure::new(case, kind, explanation) }
    }
}

pub fn kind_of(cause: Cause) -> Kind {
    match cause {
        Cause::Stops(Ending::Crashes(_) | Ending::OutOfMemory) => Kind::Crash,
        Cause::Stops(Ending::Spins | Ending::Sleeps) => Kind::Timeout,
        Cause::Stops(Ending::Floods) => Kind::Flood,
        Cause::Stops(Ending::WantsInput) => Kind::WantsInput,
        _ => Kind::Mismatch,
    }
}
