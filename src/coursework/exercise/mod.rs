//! Makes a [`Plan`] of the game's cases an [`Exercise`]: the judge's outcomes become points, steps and words.

mod confirm;
mod cost;
mod failing_runs;
pub mod score;
mod stage;
mod tables;
#[cfg(all(test, target_os = "linux"))]
mod tests;
mod ticks;

pub use stage::Stage;

use std::time::Duration;

use super::check::Plan;
use super::judge::{Obstacle, Options, Outcomes};
use super::{repairs, words};
use crate::base::text::inert;
use crate::game::standard::{Coursework, Standard};
use crate::marking::description::Description;
use crate::marking::{
    Advice, Exercise, Fault, Judged, Judgement, Points, RepairSearch, RequiredFunction, Review, Rule, Scheme, Settings,
};
use crate::program::toolchain::{Environment, Error, Program};

/// A program that is marked may use the processor for so many timeouts in all.
const BUDGET: u32 = 15;

pub fn scheme(coursework: &Coursework) -> Scheme {
    let Coursework { submission, rubric, .. } = coursework;
    let [for_indentation, for_comments] = rubric.style_parts();
    let function = |name: &String, rule: Rule, points| {
        let setting = format!("`{}` under [submission]", rule.key());
        RequiredFunction { name: name.clone(), rule, points, setting }
    };
    Scheme {
        title: "Tic-tac-toe coursework".into(),
        standard: words::standard::name(coursework),
        full_mark: coursework.full_mark(),
        file_name: submission.file_name.clone(),
        functions: vec![
            function(&submission.board_function, Rule::BoardFunction, rubric.board_function),
            function(&submission.result_function, Rule::ResultFunction, rubric.result_function),
        ],
        environment: Environment::at_console(submission.codeblocks),
        limits: rubric.limits(),
        always_told: Vec::new(),
        for_indentation,
        for_comments,
        for_warning: rubric.warning_kind,
        for_unset_variable: rubric.unset_variable,
        late: coursework.late,
        on_shared_fault: format!(
            "If the class was taught so, the coursework file is the likelier cause. Mend its sizes or win lengths {IN_FILE}."
        ),
        on_shared_format: on_shared_format(coursework),
    }
}

const IN_FILE: &str = "in coursework.toml (`ttt coursework` prints the file), and run again";

fn on_shared_format(coursework: &Coursework) -> String {
    let lead = match coursework.standard() {
        Standard::Learnt { reference, .. } => format!(
            "The standard was learnt from {}, but the class may have followed the coursework's text. To require what they \
             print,",
            inert(reference)
        ),
        Standard::Reconstructed | Standard::Edited => {
            "The coursework file is the likelier cause. Learn the real program's \
             with `ttt learn REF --out coursework.toml`, or"
                .into()
        }
    };
    format!("{lead} mend the message or the board {IN_FILE}.")
}

impl Exercise for Plan<'_> {
    fn scheme(&self) -> &Scheme {
        &self.scheme
    }

    fn fingerprint(&self) -> String {
        // The file that is printed leaves out some of the weights.
        format!("{} {:?}", self.coursework.without_late_policy().to_toml(), self.coursework.rubric)
    }

    fn prepare(&self) {
        self.generate_now();
    }

    fn judge<'a>(&'a self, program: Program, settings: Settings, is_marked: bool) -> Result<Judged<'a>, Error> {
        let budget = is_marked.then_some(settings.timeout.max(Duration::from_secs(2)) * BUDGET);
        let options = Options { budget, ..Options::from(settings) };
        let outcomes = run(self, &program, options)?;
        let overruled = confirm::overruled(self, &program, &outcomes, options, is_marked)?;
        let (program, outcomes) = overruled.unwrap_or((program, outcomes));
        Ok(Judged {
            judgement: judgement(self, &outcomes, is_marked),
            failing_runs: failing_runs::of(&outcomes),
            search: search(self, program, outcomes),
        })
    }

    fn without_program(&self) -> Judgement {
        Judgement { verdict: self.fail_all(), steps: ticks::without_program(), ..Judgement::default() }
    }
}

/// Takes a program through the cases, and puts its findings in building order.
pub fn run<'a>(plan: &Plan<'a>, program: &Program, options: Options) -> Result<Outcomes<'a>, Error> {
    let mut outcomes = plan.run(program, options)?;
    outcomes.findings.sort_by_cached_key(|finding| stage::building_order(finding, &outcomes.reading));
    Ok(outcomes)
}

fn judgement(plan: &Plan, outcomes: &Outcomes, is_marked: bool) -> Judgement {
    let mut judgement = Judgement { verdict: plan.verdict(outcomes), ..Judgement::default() };
    let mut points = vec![Points::ZERO; outcomes.findings.len()];
    if is_marked && outcomes.review.is_none() {
        let parts = score::parts(outcomes);
        points = cost::of_findings(outcomes, &parts);
        judgement.functionality = Some(parts.iter().map(|part| part.points).sum());
        judgement.spared_by_limit = parts.iter().map(|part| part.spared).sum();
        judgement.tables = tables::of(&parts);
        judgement.key_to_tables = tables::KEY.into();
    }
    if plan.covers_the_rules() {
        judgement.steps = ticks::steps(outcomes);
    }
    for (finding, points) in outcomes.findings.iter().zip(points) {
        let cost = cost::of(finding, points);
        judgement.faults.push(Fault {
            description: Description { cost, ..words::finding::describe(finding, plan.coursework) },
            step: Stage::of(finding, &outcomes.reading).key().into(),
        });
    }
    for note in &outcomes.notes {
        judgement.advice.push(Advice { clause: words::finding::note(note), place: note.line().cloned() });
    }
    judgement.review = outcomes.review.as_ref().map(|review| Review {
        reason: words::finding::review(review),
        transcript: review.transcript.clone(),
        is_too_slow: review.obstacle == Obstacle::TooSlow,
    });
    judgement
}

fn search<'a>(plan: &'a Plan<'a>, program: Program, outcomes: Outcomes<'a>) -> Option<RepairSearch<'a>> {
    // No small edit turns another game into the coursework's, and a slow one would be slow with each candidate.
    let obstacle = outcomes.review.as_ref().map(|review| review.obstacle);
    if matches!(obstacle, Some(Obstacle::AnotherGame | Obstacle::TooSlow)) {
        return None;
    }
    Some(Box::new(move |toolchain, sources, settings| {
        repairs::search(plan, toolchain, settings.into(), sources, &program, outcomes)
    }))
}
