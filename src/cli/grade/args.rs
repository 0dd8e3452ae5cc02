//! The arguments of `ttt grade`.

use std::path::PathBuf;

use crate::cli::coursework::CourseworkArgs;
use crate::cli::programs::RunArgs;

#[derive(clap::Args)]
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
    /// A TOML file that changes the weights
    #[arg(long, value_name = "FILE")]
    pub rubric: Option<PathBuf>,
    /// Learn the standard from this program
    #[arg(long, value_name = "REF")]
    pub against: Option<PathBuf>,
    /// The form of standard output; gradescope takes all of PATH as one student's
    #[arg(long, value_enum, default_value_t, conflicts_with = "out")]
    pub format: Format,
    #[command(flatten)]
    pub coursework: CourseworkArgs,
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
