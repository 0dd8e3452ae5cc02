//! The arguments by which `check` and `record` choose their cases.

use std::path::{Path, PathBuf};

use super::coursework::CourseworkArgs;
use super::exit::Error;
use super::{misnamed, tell};
use crate::base::files::{self, has_extension};
use crate::base::text::{count, inert_path, quoted};
use crate::coursework::check::Fixtures;
use crate::game::Size;
use crate::game::dialogue::Engine;
use crate::transcript::{Filters, Folders};

const FIXTURES: &str = "fixtures";
const SNAPSHOTS: &str = "snapshots";

#[derive(clap::Args)]
pub struct CaseArgs {
    /// Keep only the cases whose name holds one of these words. For check, a C file or an exe is the program
    #[arg(value_name = "FILTER")]
    filters: Vec<String>,
    /// The folder of scripts [default: fixtures]
    #[arg(long, value_name = "DIR")]
    pub fixtures: Option<PathBuf>,
    /// The folder of their transcripts [default: snapshots]
    #[arg(long, value_name = "DIR")]
    pub snapshots: Option<PathBuf>,
    /// Keep only the cases on a board with this side
    #[arg(long, value_name = "N", value_parser = crate::game::script::parse_size)]
    pub size: Option<Size>,
    /// Read the scripts as moves only, on a board with this side
    #[arg(long, value_name = "N", value_parser = crate::game::script::parse_size)]
    moves: Option<Size>,
    #[command(flatten)]
    pub coursework: CourseworkArgs,
}

impl CaseArgs {
    pub fn folders(&self) -> Folders<'_> {
        Folders {
            fixtures: self.fixtures.as_deref().unwrap_or(Path::new(FIXTURES)),
            snapshots: self.snapshots.as_deref().unwrap_or(Path::new(SNAPSHOTS)),
        }
    }

    /// Whether the scripts are other than those in `./fixtures`, while the snapshots are still theirs.
    pub fn borrows_snapshots(&self) -> bool {
        let usual = Path::new(FIXTURES);
        self.snapshots.is_none() && files::is_there(usual) && !files::is_same(usual, self.folders().fixtures)
    }

    pub fn filters(&self) -> Filters {
        Filters::new(&self.filters, self.folders())
    }

    /// The filters for an exercise whose tests are in this folder.
    pub fn filters_in(&self, tests: &Path) -> Filters {
        Filters::new(&self.filters, Folders { fixtures: tests, snapshots: tests })
    }

    /// The flags that only the game's scripts take, each with whether it was given.
    pub fn flags_of_scripts(&self) -> [(&str, bool); 4] {
        [
            ("--fixtures", self.fixtures.is_some()),
            ("--snapshots", self.snapshots.is_some()),
            ("--size", self.size.is_some()),
            ("--moves", self.moves.is_some()),
        ]
    }

    /// Reads all the cases, before any is left out.
    pub fn on_disk(&self) -> Result<Fixtures, Error> {
        let folders = self.folders();
        if let Err(error) = folders.fixtures.read_dir() {
            // Snapshots whose scripts are lost are no wrong call: each of them fails as a case.
            let has_only_snapshots =
                self.fixtures.is_none() && !files::is_there(folders.fixtures) && files::is_there(folders.snapshots);
            if !has_only_snapshots {
                return Err(Error::reading(folders.fixtures, error));
            }
            tell(format!("there is a folder {}, but no folder {FIXTURES}", inert_path(folders.snapshots)));
        }
        let found = Fixtures::on_disk(folders, self.moves).map_err(|(path, error)| Error::reading(&path, error))?;
        if self.fixtures.is_some() && found.cases.is_empty() {
            return Err(Error::usage(self.no_scripts()));
        }
        Ok(found)
    }

    fn no_scripts(&self) -> String {
        format!(
            "there is no case: {} holds no scripts (.txt, .in, .moves or .csv)",
            inert_path(self.folders().fixtures)
        )
    }

    /// Takes out the filters that name a C file or an exe.
    pub fn take_programs(&mut self, is_for_tests: bool) -> Vec<PathBuf> {
        let is_program = |path: &Path| has_extension(path, "c") || has_extension(path, "exe");
        // A case's name could end so too, but then there is no such file, and there are fixtures of the user's own.
        let is_no_case = is_for_tests || self.are_built_in();
        let programs = self
            .filters
            .extract_if(.., |filter| is_program(filter.as_ref()) && (is_no_case || Path::new(filter).is_file()));
        programs.map(PathBuf::from).collect()
    }

    /// The built-in cases would hide that one of the user's two folders is lost, so they serve only if both are absent.
    pub fn are_built_in(&self) -> bool {
        let is_asked_for = self.fixtures.is_some() || self.snapshots.is_some() || self.moves.is_some();
        !is_asked_for && !files::is_there(FIXTURES.as_ref()) && !files::is_there(SNAPSHOTS.as_ref())
    }

    pub fn on_disk_or_built_in(&self, engine: &Engine) -> Result<Fixtures, Error> {
        let all = if self.are_built_in() { Fixtures::built_in() } else { self.on_disk()? };
        Ok(self.filtered(all, engine))
    }

    pub fn filtered(&self, all: Fixtures, engine: &Engine) -> Fixtures {
        let kept = all.filtered(engine, &self.filters(), self.size);
        if kept.left_out > 0 {
            let size = self.size.map(|size| format!("--size {}", size.side()));
            let causes = crate::base::text::list(self.filters.iter().map(quoted).chain(size));
            tell(format!("{} left out by {causes}", count(kept.left_out, "case")));
        }
        kept
    }

    /// Fails if a filter is in none of the `names`.
    pub fn require_each_filter<'a>(
        &self,
        filters: &Filters,
        names: impl Iterator<Item = &'a str> + Clone,
    ) -> Result<(), Error> {
        if let Some(unused) = filters.unused(names) {
            if let Some(advice) = self.filters.iter().find_map(|filter| misnamed::advice(filter.as_ref())) {
                return Err(Error::usage(advice));
            }
            let cases = if self.size.is_some() { "case of that size" } else { "case" };
            return Err(Error::usage(format!("no {cases} has {} in its name", quoted(unused))));
        }
        Ok(())
    }

    /// Fails unless there is a case to judge, and one for each filter. `names` includes cases that will be skipped.
    pub fn require<'a>(&self, names: impl Iterator<Item = &'a str> + Clone, to_judge: usize) -> Result<(), Error> {
        self.require_each_filter(&self.filters(), names.clone())?;
        if to_judge > 0 {
            Ok(())
        } else if names.count() > 0 {
            Err(Error::usage("no case is left: other programs skip engine-only and solo scripts"))
        } else if self.size.is_some() {
            Err(Error::usage("no case has that size"))
        } else {
            Err(Error::usage(self.no_scripts()))
        }
    }
}
