//! The arguments of `ttt grade`.

use std::path::PathBuf;

use crate::app::cli::coursework::CourseworkArgs;
use crate::app::cli::exercise::ExerciseArgs;
use crate::app::cli::gui::ServeArgs;
use crate::app::cli::programs::RunArgs;

#[derive(clap::Args)]
#[command(group(clap::ArgGroup::new("serving").args(["port", "no_open"]).multiple(true).requires("review")))]
pub struct Args {
    /// A C file, a folder of submissions, or Moodle's or Canvas's zip. A student's later submission replaces the earlier
    #[arg(required = true, value_name = "PATH")]
    pub paths: Vec<PathBuf>,
    /// The folder for the marks, the pages and decisions.csv. Without it, nothing is written
    #[arg(long, value_name = "DIR")]
    pub out: Option<PathBuf>,
    /// The teacher's decisions [default: DIR/decisions.csv]
    #[arg(long, value_name = "FILE")]
    pub decisions: Option<PathBuf>,
    /// Moodle's offline grading worksheet; a filled copy becomes DIR/worksheet.csv
    #[arg(long, value_name = "FILE", requires = "out")]
    pub worksheet: Option<PathBuf>,
    /// Programs of earlier years, or published ones, to search for copies. They are never run or marked
    #[arg(long, value_name = "PATH")]
    pub compare_with: Vec<PathBuf>,
    /// A TOML file that changes the weights
    #[arg(long, value_name = "FILE")]
    pub rubric: Option<PathBuf>,
    /// Learn the standard from this program
    #[arg(long, value_name = "REF")]
    pub against: Option<PathBuf>,
    /// The form of standard output; gradescope takes all of PATH as one student's
    #[arg(long, value_enum, default_value_t, conflicts_with = "out")]
    pub format: Format,
    /// Also show each repair's changed lines
    #[arg(long)]
    pub show_repair: bool,
    /// Do not look for repairs
    #[arg(long, conflicts_with = "show_repair")]
    pub no_repair: bool,
    /// Then open the class in a browser, with a form for decisions
    #[arg(long, requires = "out")]
    pub review: bool,
    #[command(flatten)]
    pub serve: ServeArgs,
    #[command(flatten)]
    pub coursework: CourseworkArgs,
    #[command(flatten)]
    pub exercise: ExerciseArgs,
    #[command(flatten)]
    pub running: RunArgs,
}

#[derive(Clone, Copy, Default, PartialEq, Eq, clap::ValueEnum)]
pub enum Format {
    #[default]
    Text,
    Json,
    Gradescope,
}
