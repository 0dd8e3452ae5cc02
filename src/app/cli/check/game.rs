//! `ttt check` on the tic-tac-toe coursework: the engine against the snapshots, or the plan for a program.

use std::path::Path;

use super::program::{self, Held, Named};
use super::{Args, Suite};
use crate::app::cli::exit::{Error, Status};
use crate::app::cli::{learn, misnamed, programs, tell};
use crate::app::report::{Report, standard};
use crate::base::files::has_extension;
use crate::base::text::{argument, count};
use crate::coursework::check::{self, Fixtures, Generated, Plan, UnlearntReference};
use crate::game::dialogue::Engine;
use crate::game::standard::Coursework;
use crate::program::toolchain::{Program, Toolchain};
use crate::transcript::Remark;

pub fn check_engine(args: &Args, coursework: &Coursework) -> Result<Status, Error> {
    let engine = Engine::new(coursework);
    let fixtures = args.cases.on_disk_or_built_in(&engine)?;
    args.cases.require(fixtures.names(), fixtures.count())?;
    // A student who forgets to name the C file must not take the engine's pass for the file's.
    let c_file_here = misnamed::files_in(Path::new("")).into_iter().find(|file| has_extension(file, "c"));
    let no_program = c_file_here.map(|file| Remark::NoProgram(file.to_string_lossy().into()));
    if args.against.is_some() || args.suite.is_some() || args.min_mark.is_some() || args.repaired.is_some() {
        return Err(Error::usage(
            "--against, --suite, --min-mark and --repaired need a program: give a C file, an exe, or --program",
        ));
    }
    if args.cases.are_built_in() {
        if !coursework.speaks_like(Coursework::built_in()) {
            let how = match &no_program {
                Some(remark) => remark.to_string(),
                None => "To check a program, name it".into(),
            };
            return Err(Error::usage(format!(
                "there is no ./fixtures, and the built-in snapshots belong to the built-in coursework file. {how}"
            )));
        }
        tell("there is no ./fixtures and no ./snapshots, so the built-in cases are used");
    }
    let mut verdict = check::check_engine(&engine, &fixtures, args.compare());
    verdict.remarks.extend(no_program);
    args.print(&Report::new(&verdict, None))?;
    Ok(if verdict.is_pass() { Status::Done } else { Status::Failed })
}

pub fn check_program(args: &Args, loaded: &Coursework, path: &Path) -> Result<Status, Error> {
    let named = Named::read(args, path)?;
    let toolchain = args.running.toolchain()?;
    let Target { coursework, reference } = choose_target(args, &toolchain, loaded)?;
    let plan = args.plan(&coursework, loaded, reference.as_ref())?;
    let command = format!("ttt check {}", argument(&path.to_string_lossy()));
    let held = Held {
        exercise: &plan,
        has_all_cases: args.suite.is_none() && plan.covers_the_rules() && reference.is_none(),
        reference: reference.as_ref(),
        standard_advice: standard::advice(&coursework, args.cases.coursework.nearby(path).as_ref(), &command),
    };
    program::check(args, named, held, &toolchain)
}

/// What a program is held to.
struct Target {
    coursework: Coursework,
    /// A reference that could not be learnt. Its output is expected in place of the engine's.
    reference: Option<Program>,
}

fn choose_target(args: &Args, toolchain: &Toolchain, loaded: &Coursework) -> Result<Target, Error> {
    let Some(path) = &args.against else {
        return Ok(Target { coursework: loaded.clone(), reference: None });
    };
    let program = programs::open_reference(toolchain, path)?;
    match learn::lesson(&program, path, loaded, &args.running, false)? {
        Ok(lesson) => Ok(Target { coursework: lesson.coursework, reference: None }),
        Err(why) => {
            tell(format!("note: {why}\nIts own output is expected, case by case."));
            Ok(Target { coursework: loaded.clone(), reference: Some(program) })
        }
    }
}

impl Args {
    /// The cases that are made from the rules. A folder of scripts that the user names stands alone.
    fn generated(&self) -> Option<Generated> {
        match self.suite {
            None if self.cases.fixtures.is_some() => None,
            None | Some(Suite::Rules) => Some(Generated::Rules),
            Some(Suite::Exhaustive) => Some(Generated::Exhaustive),
            Some(Suite::Fixtures) => None,
        }
    }

    /// Chooses a program's cases. The program is held to `coursework`, which may have been learnt from a reference,
    /// while the user's scripts were written for `loaded`, the coursework file in use.
    fn plan<'a>(
        &self,
        coursework: &'a Coursework,
        loaded: &Coursework,
        reference: Option<&'a Program>,
    ) -> Result<Plan<'a>, Error> {
        // The built-in scripts still serve under another coursework file, but their snapshots do not.
        let are_scripts_foreign = self.cases.are_built_in() && !loaded.speaks_like(Coursework::built_in());
        let engine = Engine::new(if are_scripts_foreign { Coursework::built_in() } else { loaded });
        let fixtures = match self.suite {
            None | Some(Suite::Fixtures) => self.cases.on_disk_or_built_in(&engine)?,
            Some(Suite::Rules | Suite::Exhaustive) => Fixtures::default(),
        };
        let generated = self.generated();
        let uses_snapshots = !are_scripts_foreign && (self.against.is_none() || self.cases.snapshots.is_some());
        let mut plan = Plan::new(coursework, generated, self.cases.filters(), self.cases.size);
        plan.reference = reference.map(|program| UnlearntReference { program, is_for_fixtures: !uses_snapshots });
        let counts_skipped = generated.is_none() || !self.cases.filters().is_empty();
        plan.add_fixtures(&fixtures, &engine, uses_snapshots.then_some(self.compare()), counts_skipped);
        if !plan.covers_the_rules() {
            let contents = plan.contents();
            self.cases.require(contents.names.iter().map(String::as_str), contents.to_judge)?;
        }
        if let Some(first) = plan.contradictions.first()
            && generated.is_some()
            && reference.is_none()
        {
            return Err(Error::usage(format!(
                "{first} contradicts the coursework file in use ({} in all), so no program could conform to both. If the \
                 snapshots come from a reference, run `ttt learn REF --out coursework.toml`. Then `ttt record --force` \
                 makes them all follow the file. `--suite fixtures` goes by the snapshots alone",
                count(plan.contradictions.len(), "snapshot")
            )));
        }
        Ok(plan)
    }
}
