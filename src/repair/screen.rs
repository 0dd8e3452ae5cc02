//! Sifts candidates on a few scripts, the shortest failing ones first, so that only the best need a whole check.

use super::{Candidate, Chain, Coverage, schema};
use crate::diagnose::{Defect, Logic};
use crate::dialogue::Engine;
use crate::judge::{Manner, Options, Outcomes, limits};
use crate::parallel;
use crate::suite::{Answers, Session};
use crate::toolchain::{Program, Toolchain};

/// What the search's budget is counted in: about a millisecond of one core.
const BYTES_PER_WORK: usize = 150;
const RUNS_PER_WORK: usize = 3;
const WORK_PER_BUILD: usize = 50;

/// Each with the number of answers before it.
type Defects = Vec<(Defect, usize)>;

struct Script {
    answers: Answers,
    /// What the program does wrong on it without an edit.
    before: Defects,
    /// The fault that it was chosen for.
    fault: Option<usize>,
}

pub struct Screen<'a> {
    toolchain: &'a Toolchain,
    chain: &'a Chain,
    manner: &'a Manner,
    options: Options<'a>,
    plain: &'a Program,
    /// For a program that seems to ask in its own way.
    engine: Option<Engine>,
    /// The shortest of each fault, and then the others.
    scripts: Vec<Script>,
    shortest: usize,
}

/// A candidate that mends some script, and breaks none.
pub struct Survivor {
    pub candidate: Candidate,
    /// Whether it mends all the scripts of some fault.
    pub is_whole: bool,
    /// How many defects the scripts still show.
    left: usize,
    program: Program,
}

impl Survivor {
    pub fn is_flawless(&self) -> bool {
        self.left == 0
    }

    /// The best has the least. Of two like lines, the later is the one that was copied.
    pub fn rank(&self) -> impl Ord + use<> {
        let Self { candidate: own, is_whole, left, .. } = self;
        let place = std::cmp::Reverse(own.span().start);
        (!is_whole, !own.kind.is_evident(), *left, own.kind, own.size(), place, own.edits[0].with.clone())
    }
}

/// What an edit does to one script.
#[derive(PartialEq)]
enum Effect {
    Breaks,
    Keeps,
    Mends,
}

impl<'a> Screen<'a> {
    /// `shortest` has a script for each fault, and `others` more of them, each with its fault if it shows one.
    pub fn new<'b>(
        toolchain: &'a Toolchain,
        chain: &'a Chain,
        (outcomes, options): (&'a Outcomes, Options<'a>),
        coverage: &'a Coverage,
        shortest: &[&'b Answers],
        others: impl Iterator<Item = (&'b Answers, Option<usize>)>,
    ) -> Self {
        let (manner, asks_otherwise) = (&outcomes.manner, outcomes.findings.iter().any(|own| own.typed != own.answers));
        let engine = asks_otherwise.then(|| Engine::new(&outcomes.reading));
        let mut screen = Self {
            toolchain,
            chain,
            manner,
            options,
            plain: &coverage.program,
            engine,
            scripts: Vec::new(),
            shortest: shortest.len(),
        };
        shortest
            .iter()
            .copied()
            .zip((0..).map(Some))
            .chain(others)
            .for_each(|(answers, fault)| screen.add(answers, fault));
        screen
    }

    pub fn add(&mut self, answers: &Answers, fault: Option<usize>) {
        let before = self.defects(self.plain, answers).unwrap_or_default();
        self.scripts.push(Script { answers: answers.clone(), before, fault });
    }

    fn defects(&self, program: &Program, answers: &Answers) -> Option<Defects> {
        // A slip can look like another way of asking, which the manner would then hold against its repair.
        if let Some(engine) = &self.engine {
            let session = Session::play(engine, answers);
            let run = program.run(answers.as_bytes(), limits(self.options.timeout, &session)).ok()?;
            if run.is_complete() && run.output == session.transcript {
                return Some(Vec::new());
            }
        }
        self.manner.defects(program, self.options, answers).ok()
    }

    /// The survivors among as many of the candidates as the `budget` pays for, beyond a `reserve`.
    pub fn sift(&self, candidates: &[Candidate], budget: &mut usize, reserve: usize) -> Vec<Survivor> {
        let spare = budget.saturating_sub(reserve);
        let mut bytes_left = spare * BYTES_PER_WORK;
        let runs = self.shortest * BYTES_PER_WORK / RUNS_PER_WORK;
        let is_paid = |candidate: &&Candidate| {
            let bytes = schema::weight(&self.chain.source, candidate).unwrap_or(WORK_PER_BUILD * BYTES_PER_WORK);
            bytes_left.checked_sub(bytes + runs).inspect(|left| bytes_left = *left).is_some()
        };
        let paid: Vec<_> = candidates.iter().filter(is_paid).collect();
        *budget -= spare - bytes_left / BYTES_PER_WORK;
        let jobs = self.options.jobs.min(paid.len().div_ceil(50));
        let shares: Vec<Vec<_>> = (0..jobs).map(|job| paid.iter().copied().skip(job).step_by(jobs).collect()).collect();
        let sift = |share: &Vec<&Candidate>| {
            let mut order: Vec<_> = (0..self.scripts.len()).collect();
            let programs = schema::programs(self.toolchain, self.chain, share).into_iter().zip(share);
            programs
                .filter_map(|(program, candidate)| self.try_one(candidate, program?, &mut order))
                .collect::<Vec<_>>()
        };
        parallel::map(jobs, &shares, sift).into_iter().flatten().collect()
    }

    /// `order` is that of the scripts. One that rejects a candidate moves up, since it may reject the next too.
    fn try_one(&self, candidate: &Candidate, program: Program, order: &mut [usize]) -> Option<Survivor> {
        let (mut mends_any, mut whole, mut left) = (false, vec![true; self.shortest], 0);
        for at in 0..order.len() {
            if at == self.shortest && !mends_any {
                return None;
            }
            let script = &self.scripts[order[at]];
            let after = self.defects(&program, &script.answers)?;
            let effect = effect(&script.before, &after);
            if effect == Effect::Breaks || effect == Effect::Mends && self.only_hides(&program, script, &after) {
                order[self.shortest.min(at)..=at].rotate_right(1);
                return None;
            }
            mends_any |= effect == Effect::Mends;
            script
                .fault
                .into_iter()
                .for_each(|fault| whole[fault] &= effect == Effect::Mends || script.before.is_empty());
            left += after.len();
        }
        mends_any.then(|| Survivor { candidate: candidate.clone(), is_whole: whole.contains(&true), left, program })
    }

    /// One fault of format can cover another, as a screen that is left out covers its wrong gap. So an edit that
    /// mends only format must bring the output nearer to what it should be.
    fn only_hides(&self, program: &Program, script: &Script, after: &Defects) -> bool {
        let others = |all: &Defects| -> Defects {
            all.iter().filter(|(defect, _)| !matches!(defect, Defect::Format(_))).copied().collect()
        };
        let is_no_nearer = || {
            let [old, new] =
                [self.plain, program].map(|own| self.manner.wrong_bytes(own, self.options, &script.answers));
            old.ok().zip(new.ok()).is_none_or(|(old, new)| new == old || new[0] > old[0] || new[1] > old[1])
        };
        !after.is_empty() && others(after) == others(&script.before) && is_no_nearer()
    }

    /// Whether it is also unharmed by the scripts that were added since it was sifted.
    pub fn still_stands(&self, survivor: &Survivor, added: usize) -> bool {
        let breaks = |script: &Script| {
            self.defects(&survivor.program, &script.answers)
                .is_none_or(|after| effect(&script.before, &after) == Effect::Breaks)
        };
        !self.scripts.iter().rev().take(added).any(breaks)
    }
}

fn is_of_play((defect, _): &(Defect, usize)) -> bool {
    matches!(defect, Defect::Logic(_))
}

/// A new defect is no harm where the program without the edit never got so far.
fn effect(before: &Defects, after: &Defects) -> Effect {
    let reach = before.iter().filter(|defect| is_of_play(defect)).map(|(_, at)| *at).max();
    let is_harm = |own @ &(defect, at): &(Defect, usize)| match defect {
        Defect::Logic(Logic::Unclear | Logic::SkipsAgain | Logic::WrongWinner) => {
            !before.contains(own) && reach.is_none_or(|reach| at < reach)
        }
        Defect::Logic(_) => !before.contains(own) && reach.is_none_or(|reach| at <= reach),
        _ => before.iter().all(|(other, _)| *other != defect) && reach.is_none_or(|reach| at < reach),
    };
    let is_gone = |own: &(Defect, usize)| {
        if is_of_play(own) { !after.contains(own) } else { after.iter().all(|(other, _)| *other != own.0) }
    };
    match () {
        () if after.iter().any(is_harm) => Effect::Breaks,
        () if before.iter().any(is_gone) => Effect::Mends,
        () => Effect::Keeps,
    }
}
