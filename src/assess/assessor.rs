//! Takes one student's work through the compiler, the source measures and the cases.

use std::sync::Arc;
use std::time::Duration;

use super::work::Chosen;
use super::{Assessment, Doubt, Work, cost, functions, loss, score, stage, style};
use crate::check::Plan;
use crate::coursework::{FileName, Points};
use crate::judge::{Note, Options, Outcomes};
use crate::parallel;
use crate::source::{Source, fingerprints};
use crate::toolchain::{Error, Program, Toolchain};

/// A program that is marked may use the processor for so many timeouts in all.
const BUDGET: u32 = 15;

/// What is the same for every program.
#[derive(Clone, Copy)]
pub struct Assessor<'a> {
    pub plan: &'a Plan<'a>,
    /// [`Toolchain::with_cancel`] gives one through which an assessment can be ended.
    pub toolchain: &'a Toolchain,
    /// The options also say who is told of the progress.
    pub options: Options<'a>,
    /// Whether a mark is wanted. The plan must then hold all the cases of [`Plan::for_marking`].
    pub marks: bool,
    /// Whether repairs are wanted. If so, this is shown the assessment as soon as only they are missing.
    pub repairs: Option<&'a (dyn Fn(&Assessment) + Sync)>,
}

impl<'a> Assessor<'a> {
    /// Nothing that the work does can fail the call: a fault of ours or of the machine leaves it without a mark.
    pub fn assess(&self, work: &Work) -> Assessment {
        let toolchain = &self.toolchain.for_release(self.plan.coursework.submission.codeblocks);
        Assessor { toolchain, ..*self }.assess_with_these_tools(work)
    }

    fn assess_with_these_tools(&self, work: &Work) -> Assessment {
        let coursework = self.plan.coursework;
        let mut assessment = Assessment::default();
        assessment.losses.extend(loss::of_submission(&work.sent, coursework));
        let mut sources = Vec::new();
        let mut played = None;
        match Chosen::from(work, FileName(&coursework.submission.file_name)) {
            Ok(mut chosen) => {
                played = self.build_and_play(&mut chosen, &mut assessment);
                sources = chosen.sources;
            }
            Err(doubt) => assessment.doubts.push(doubt),
        }
        if !assessment.compiles && !assessment.cannot_be_built_here() {
            assessment.verdict = self.plan.fail_all();
        }
        if assessment.fails_to_compile() || matches!(assessment.doubts[..], [Doubt::NoSource]) {
            assessment.stages = stage::without_program();
            assessment.functionality = if self.marks { Some(Points::ZERO) } else { None };
        }
        cost::charge(&mut assessment, &coursework.rubric);
        assessment.doubts.extend(assessment.doubt_of_garbage());
        self.repair(work, &sources, played, &mut assessment);
        assessment
    }

    /// For a program that comes without its source, and so gets no mark.
    pub fn assess_built(&self, program: &Program) -> Assessment {
        let mut assessment = Assessment { compiles: true, ..Assessment::default() };
        assessment.error = Self { marks: false, ..*self }.play(program.clone(), &mut assessment).err();
        assessment
    }

    pub(super) fn compile(&self, sources: &[Arc<Source>]) -> Result<Program, Error> {
        Program::compile(self.toolchain, sources)
    }

    /// The findings are in building order. All runs together may use the processor for so long as the `budget` says.
    pub(super) fn run(&self, program: &Program, budget: Option<Duration>) -> Result<Outcomes<'a>, Error> {
        let mut outcomes = self.plan.run(program, Options { budget, ..self.options })?;
        outcomes.findings.sort_by_cached_key(|finding| stage::building_order(finding, &outcomes.reading));
        Ok(outcomes)
    }

    fn build_and_play(&self, chosen: &mut Chosen, assessment: &mut Assessment) -> Option<(Program, Outcomes<'a>)> {
        let built = self.build(chosen);
        assessment.compiles = built.is_ok();
        assessment.files =
            chosen.indexes.iter().zip(&chosen.sources).map(|(index, source)| (*index, source.name.clone())).collect();
        assessment.rivals = chosen.rivals.clone();
        if !chosen.rivals.is_empty() {
            assessment.doubts.push(Doubt::SeveralPrograms { marked: chosen.main.name.clone() });
        }

        let is_parsed = chosen.sources.iter().all(|source| source.root().is_some());
        if is_parsed {
            self.measure(&chosen.sources, assessment);
        }
        let played = built.and_then(|program| {
            assessment.losses.extend(loss::of_warnings(&program.warnings, self.plan.coursework));
            if !is_parsed {
                assessment.doubts.push(Doubt::Tangled);
            }
            Self { marks: self.marks && is_parsed, ..*self }.play(program, assessment)
        });
        match played {
            Ok(played) => Some(played),
            Err(error) => {
                if matches!(error, Error::Compile { .. }) && chosen.main.is_cpp() {
                    assessment.doubts.push(Doubt::Cpp);
                }
                assessment.error = Some(error);
                None
            }
        }
    }

    /// If only the file with `main` compiles, the others are drafts rather than parts, and leave the `chosen`.
    fn build(&self, chosen: &mut Chosen) -> Result<Program, Error> {
        let ((), built) = parallel::join(|| self.plan.prepare(), || self.compile(&chosen.sources));
        if matches!(built, Err(Error::Compile { .. }))
            && chosen.sources.len() > 1
            && let Ok(alone) = self.compile(&chosen.sources[..1])
        {
            chosen.sources.truncate(1);
            return Ok(alone);
        }
        built
    }

    /// Adds what the text alone shows.
    fn measure(&self, sources: &[Arc<Source>], assessment: &mut Assessment) {
        let coursework = self.plan.coursework;
        let sources: Vec<&Source> = sources.iter().map(Arc::as_ref).collect();
        functions::check(&sources, coursework, assessment);
        assessment.losses.extend(style::losses(&sources, &coursework.rubric));
        if let Some(line) = sources.iter().find_map(|source| source.call("fflush", "(stdin)")) {
            let works = coursework.submission.codeblocks.flushes_input();
            assessment.notes.push(Note::FlushesInput { line, works });
        }
        assessment.passages = fingerprints(sources);
    }

    /// One pass over the cases gives both the verdict and the points. The result is the build that was judged.
    fn play(&self, program: Program, assessment: &mut Assessment) -> Result<(Program, Outcomes<'a>), Error> {
        let budget = self.marks.then_some(self.options.timeout.max(Duration::from_secs(2)) * BUDGET);
        let outcomes = self.run(&program, budget)?;
        if program.has_wide_long && !outcomes.findings.is_empty() {
            assessment.doubts.push(Doubt::WideLong);
        }
        let (program, outcomes) = self.overruled(&program, &outcomes, budget)?.unwrap_or((program, outcomes));
        assessment.verdict = self.plan.verdict(&outcomes);
        let mut points = vec![Points::ZERO; outcomes.findings.len()];
        if self.marks && outcomes.review.is_none() {
            assessment.parts = score::parts(&outcomes);
            assessment.functionality = Some(assessment.parts.iter().map(|part| part.points).sum());
            points = cost::of_findings(&outcomes, &assessment.parts);
        }
        if self.plan.covers_the_rules() {
            assessment.stages = stage::states(&outcomes);
        }
        let faults = outcomes.findings.iter().cloned().zip(points);
        assessment.faults = faults.map(|(finding, points)| cost::fault(finding, points, &outcomes.reading)).collect();
        assessment.notes.extend(outcomes.notes.clone());
        assessment.review = outcomes.review.clone();
        Ok((program, outcomes))
    }
}
