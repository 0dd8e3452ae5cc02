//! Takes one student's work through the compiler, the measures of its source and the exercise's cases.

use std::sync::Arc;

use super::repairs::Leads;
use super::work::Chosen;
use super::{Assessment, Doubt, FileOfWork, Work, functions, loss, style};
use crate::base::parallel;
use crate::marking::{Advice, Exercise, FileName, Judged, Points, Settings};
use crate::program::source::{Outline, Source, fingerprints};
use crate::program::toolchain::{CodeBlocks, Error, Program, Toolchain};

/// What is the same for every program.
#[derive(Clone, Copy)]
pub struct Assessor<'a> {
    pub exercise: &'a dyn Exercise,
    /// [`Toolchain::with_cancel`] gives one through which an assessment can be ended.
    pub toolchain: &'a Toolchain,
    pub settings: Settings<'a>,
    /// Whether a mark is wanted. The exercise must then have all of its cases.
    pub marks: bool,
    /// Whether repairs are wanted. If so, this is shown the assessment as soon as only they are missing.
    pub repairs: Option<&'a (dyn Fn(&Assessment) + Sync)>,
}

impl<'a> Assessor<'a> {
    /// Nothing that the work does can fail the call: a fault of ours or of the machine leaves it without a mark.
    pub fn assess(&self, work: &Work) -> Assessment {
        let toolchain = &self.toolchain.in_environment(self.exercise.scheme().environment);
        Assessor { toolchain, ..*self }.assess_with_these_tools(work)
    }

    /// For a program that comes without its source, and so gets no mark.
    pub fn assess_built(&self, program: &Program) -> Assessment {
        let mut assessment = Assessment { compiles: true, ..Assessment::default() };
        match self.exercise.judge(program.clone(), self.settings, false) {
            Ok(judged) => assessment.judgement = judged.judgement,
            Err(error) => assessment.error = Some(error),
        }
        assessment
    }

    fn assess_with_these_tools(&self, work: &Work) -> Assessment {
        let scheme = self.exercise.scheme();
        let mut assessment = Assessment::default();
        assessment.losses.extend(loss::of_submission(&work.sent, scheme));
        let mut sources = Vec::new();
        let mut leads = None;
        match Chosen::from(work, FileName(&scheme.file_name)) {
            Ok(mut chosen) => {
                leads = self.build_and_judge(&mut chosen, &mut assessment);
                sources = chosen.sources;
            }
            Err(doubt) => assessment.doubts.push(doubt),
        }
        if !assessment.compiles && !assessment.cannot_be_built_here() {
            self.judge_without_program(&mut assessment);
        }
        if let Some(advice) = advice_on_flush(&sources, scheme.environment.codeblocks) {
            assessment.judgement.advice.insert(0, advice);
        }
        assessment.make_mark(scheme);
        self.repair(work, &sources, leads, &mut assessment);
        assessment
    }

    fn build_and_judge(&self, chosen: &mut Chosen, assessment: &mut Assessment) -> Option<Leads<'a>> {
        let built = self.build(chosen);
        assessment.compiles = built.is_ok();
        let files = chosen.indexes.iter().zip(&chosen.sources);
        assessment.files = files.map(|(&index, source)| FileOfWork { index, name: source.name.clone() }).collect();
        assessment.rivals = chosen.rivals.clone();
        if !chosen.rivals.is_empty() {
            assessment.doubts.push(Doubt::SeveralPrograms { marked: chosen.main.name.clone() });
        }

        let is_parsed = are_parsed(&chosen.sources);
        if is_parsed {
            self.measure(&chosen.sources, assessment);
        }
        match built.and_then(|program| self.judge(program, is_parsed, assessment)) {
            Ok(leads) => {
                if !assessment.judgement.faults.is_empty() && is_parsed && starts_processes(&chosen.sources) {
                    assessment.doubts.push(Doubt::StartsProcesses);
                }
                leads
            }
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
        let ((), built) =
            parallel::join(|| self.exercise.prepare(), || Program::compile(self.toolchain, &chosen.sources));
        if matches!(built, Err(Error::Compile { .. }))
            && chosen.sources.len() > 1
            && let Ok(alone) = Program::compile(self.toolchain, &chosen.sources[..1])
        {
            chosen.sources.truncate(1);
            return Ok(alone);
        }
        built
    }

    /// Adds what the text alone shows.
    fn measure(&self, sources: &[Arc<Source>], assessment: &mut Assessment) {
        let scheme = self.exercise.scheme();
        let sources: Vec<&Source> = sources.iter().map(Arc::as_ref).collect();
        functions::check(&sources, scheme, assessment);
        assessment.losses.extend(style::losses(&sources, scheme));
        assessment.passages = fingerprints(sources);
    }

    /// A source that cannot be parsed gets its verdict but no mark, since its losses are not known.
    fn judge(
        &self,
        program: Program,
        is_parsed: bool,
        assessment: &mut Assessment,
    ) -> Result<Option<Leads<'a>>, Error> {
        assessment.losses.extend(loss::of_warnings(&program.warnings, self.exercise.scheme()));
        if !is_parsed {
            assessment.doubts.push(Doubt::Tangled);
        }
        let has_wide_long = program.has_wide_long;
        let Judged { judgement, search, failing_runs } =
            self.exercise.judge(program, self.settings, self.marks && is_parsed)?;
        if has_wide_long && !judgement.faults.is_empty() {
            assessment.doubts.push(Doubt::WideLong);
        }
        assessment.judgement = judgement;
        Ok(search.map(|search| Leads { search, failing_runs }))
    }

    /// Every case fails. That earns 0 only if the student is at fault, and not if the files could not be read.
    fn judge_without_program(&self, assessment: &mut Assessment) {
        assessment.judgement = self.exercise.without_program();
        let is_students_fault = assessment.fails_to_compile() || matches!(assessment.doubts[..], [Doubt::NoSource]);
        if !is_students_fault {
            assessment.judgement.steps.clear();
        } else if self.marks {
            assessment.judgement.functionality = Some(Points::ZERO);
        }
    }
}

fn are_parsed(sources: &[Arc<Source>]) -> bool {
    sources.iter().all(|source| source.root().is_some())
}

fn starts_processes(sources: &[Arc<Source>]) -> bool {
    let outline = Outline::of(sources.iter().map(Arc::as_ref));
    let reached = outline.reached();
    ["fork", "vfork", "posix_spawn"]
        .into_iter()
        .any(|name| reached.contains(name) && !outline.functions.contains_key(name))
}

fn advice_on_flush(sources: &[Arc<Source>], codeblocks: Option<CodeBlocks>) -> Option<Advice> {
    if !are_parsed(sources) {
        return None;
    }
    let place = sources.iter().find_map(|source| source.call("fflush", "(stdin)"))?;
    let effect = match codeblocks {
        Some(CodeBlocks::WithGcc8) => "works in Code::Blocks 20.03, but not in 25.03",
        Some(CodeBlocks::WithGcc14) => "does nothing in Code::Blocks 25.03",
        None => "does nothing on Linux, or in Code::Blocks 25.03",
    };
    let clause = format!(
        "{}:{}: fflush(stdin) {effect}. A space in scanf(\" %c\", ...) is the safe way to skip a newline",
        place.file, place.line
    );
    Some(Advice { clause, place: Some(place) })
}
