//! Takes one submission through its source measures, the compiler and the scoring.

use std::collections::BTreeSet;
use std::path::Path;

use super::assessment::{Assessment, CompileError};
use super::input::{FileName, Submission};
use super::loss::{Doubt, Loss, Shortfall};
use super::score::Scorer;
use super::source::{self, Sources, Syntax};
use crate::coursework::{Coursework, Points, Rule};
use crate::files;
use crate::toolchain::{Error, MAX_SOURCE, Program, SourceFile, Toolchain, Warning};

/// What is the same for every submission.
pub struct Marker<'a> {
    pub coursework: &'a Coursework,
    pub toolchain: &'a Toolchain,
    pub scorer: Scorer<'a>,
}

impl Marker<'_> {
    /// Nothing that one submission does can fail the call: a fault of ours or of the machine leaves it without a mark.
    pub fn assess(&self, submission: &Submission) -> Assessment {
        let mut assessment = Assessment::default();
        assessment.losses.extend(submission_loss(&submission.sent, self.coursework));
        if let Err(doubt) = self.judge(submission, &mut assessment) {
            assessment.doubts.push(doubt);
        }
        assessment.losses.retain(|loss| loss.points > Points::ZERO);
        assessment
    }

    /// The error is why the program's play has no score.
    fn judge(&self, submission: &Submission, assessment: &mut Assessment) -> Result<(), Doubt> {
        let files = submission.files.as_ref().map_err(|unread| Doubt::Unread(unread.clone()))?;
        let pattern = FileName(&self.coursework.submission.file_name);
        let Sources { mut parts, rivals } = Sources::choose(files, pattern).ok_or(Doubt::NoSource)?;
        let main = &files[parts[0].index];
        assessment.doubts.extend((!rivals.is_empty()).then(|| Doubt::SeveralPrograms { marked: main.name.clone() }));
        assessment.rivals = rivals;

        let source =
            |part: &source::Part| SourceFile { name: part.name.clone(), bytes: files[part.index].bytes.clone() };
        let sources: Vec<_> = parts.iter().map(source).collect();
        let mut built = Program::compile(self.toolchain, &sources);
        // The other files may be drafts rather than parts.
        if matches!(built, Err(Error::Compile { .. }))
            && sources.len() > 1
            && let Ok(alone) = Program::compile(self.toolchain, &sources[..1])
        {
            built = Ok(alone);
            parts.truncate(1);
        }
        assessment.compiles = built.is_ok();
        assessment.files = parts.iter().map(|part| (part.index, part.name.clone())).collect();

        let trees: Option<Vec<_>> = parts.into_iter().map(|part| part.tree).collect();
        if let Some(trees) = &trees {
            let (losses, doubts) = source::measure(trees, self.coursework, assessment.compiles);
            assessment.losses.extend(losses);
            assessment.doubts.extend(doubts);
            assessment.passages = source::fingerprints(trees);
        }
        let program = match built {
            Err(Error::Compile { .. }) if main.is(&["cpp", "cc"]) => return Err(Doubt::Cpp),
            Err(Error::Compile { reason, log, hit_limit: false, .. }) => {
                assessment.compile_error = Some(CompileError { reason, log });
                return Ok(());
            }
            built => built.map_err(doubt)?,
        };
        trees.ok_or(Doubt::Tangled)?;
        assessment.losses.extend(warning_losses(&program.warnings, self.coursework));
        assessment.score = Some(self.scorer.score(&program).map_err(doubt)?);
        Ok(())
    }
}

fn doubt(error: Error) -> Doubt {
    match error {
        Error::Compile { .. } | Error::Unsupported(_) => Doubt::NotBuilt(error.to_string()),
        _ => Doubt::Machine(error.to_string()),
    }
}

/// What a C file that compiles would lose whatever it plays: for its name, functions, style and warnings.
pub fn losses_without_running(path: &Path, warnings: &[Warning], coursework: &Coursework) -> Vec<Loss> {
    let name = path.file_name().unwrap_or_default().to_string_lossy().into_owned();
    let tree = files::read(path, MAX_SOURCE).ok().and_then(|bytes| Syntax::parse(&name, &bytes));
    let mut losses = tree.map(|tree| source::measure(&[tree], coursework, true).0).unwrap_or_default();
    losses.extend(submission_loss(&[name], coursework).into_iter().chain(warning_losses(warnings, coursework)));
    losses.retain(|loss| loss.points.min(coursework.rubric.limit(loss.rule)) > Points::ZERO);
    losses
}

fn submission_loss(sent: &[String], coursework: &Coursework) -> Option<Loss> {
    let shortfall = match sent {
        [] => return None,
        [only] if FileName(&coursework.submission.file_name).matches(only) => return None,
        [only] => Shortfall::WrongName(only.clone()),
        several => Shortfall::SeveralFiles(several.to_vec()),
    };
    Some(Loss { rule: Rule::Submission, points: coursework.rubric.submission, shortfall, lines: Vec::new() })
}

fn warning_losses(warnings: &[Warning], coursework: &Coursework) -> Vec<Loss> {
    let kinds: BTreeSet<_> = warnings.iter().map(|warning| &warning.kind).collect();
    let loss = |kind: &String| {
        let messages = warnings.iter().filter(|warning| warning.kind == *kind).map(|warning| warning.message.clone());
        let shortfall = Shortfall::Warning { kind: kind.clone(), messages: messages.take(5).collect() };
        Loss { rule: Rule::Warnings, points: coursework.rubric.warning_kind, shortfall, lines: Vec::new() }
    };
    kinds.into_iter().take(40).map(loss).collect()
}
