//! `ttt grade`: marks a class, and writes the results.

use std::path::{Path, PathBuf};
use std::{fs, io};

use rayon::prelude::*;

use super::exit::{Error, Status, shown};
use super::programs::{self, RunArgs};
use super::{print, progress_bar, tell};
use crate::grade::{Class, Exam, Marked, Marker, Rubric, Worksheet};
use crate::report::{class_pages, marks};
use crate::text::quoted;
use crate::{files, interrupt};

const MAX_WORKSHEET: u64 = 16 << 20;

#[derive(clap::Args)]
pub struct Args {
    /// A C file, a folder of submissions, or Moodle's zip
    path: PathBuf,
    /// The folder for marks.csv, marks.json, index.html and the feedback pages
    #[arg(long, value_name = "DIR")]
    out: PathBuf,
    /// A TOML file that changes the weights
    #[arg(long, value_name = "FILE")]
    rubric: Option<PathBuf>,
    /// Hold the format against this program's output instead of the engine's
    #[arg(long, value_name = "REF")]
    against: Option<PathBuf>,
    /// Moodle's offline grading worksheet; a filled copy becomes DIR/worksheet.csv
    #[arg(long, value_name = "FILE")]
    worksheet: Option<PathBuf>,
    #[command(flatten)]
    coursework: super::coursework::CourseworkArgs,
    #[command(flatten)]
    running: RunArgs,
}

pub fn grade(args: Args) -> Result<Status, Error> {
    // Every input is read first, so that a mistake in one costs no time.
    let coursework = args.coursework.load()?;
    let rubric = match &args.rubric {
        Some(path) => super::coursework::with_rubric(coursework, path)?.rubric,
        None => coursework.rubric,
    };
    let worksheet = load(args.worksheet.as_deref(), MAX_WORKSHEET, Worksheet::parse)?;
    let class =
        Class::read(&args.path, &args.out).map_err(|cause| Error::usage(format!("{}: {cause}", shown(&args.path))))?;
    class
        .ignored
        .iter()
        .for_each(|name| tell(format!("note: {} is nobody's submission, and is left out", quoted(name))));
    if class.submissions.is_empty() {
        return Err(Error::usage(format!("{}: it holds no submission", shown(&args.path))));
    }
    let unwritable = |error| Error::writing(&args.out, error);
    fs::create_dir_all(&args.out).and_then(|()| tempfile::tempfile_in(&args.out)).map_err(unwritable)?;

    let marked = mark_all(&args, &class, &rubric)?;
    let pages = marks::feedback_paths(&marked);
    let mut summaries = vec![
        ("index.html", class_pages::index(&marked, &pages, &rubric).into_bytes()),
        ("marks.csv", marks::csv(&marked)),
    ];
    if let Some(worksheet) = worksheet {
        let (filled, without_row) = worksheet.fill(&marked, rubric.full_mark());
        without_row.iter().for_each(|marked| tell(format!("warning: the worksheet has no row for {}", marked.id)));
        summaries.push(("worksheet.csv", filled));
    }
    summaries.push(("marks.json", marks::json(&marked, &pages, rubric.full_mark()).into_bytes()));
    let feedback = marked
        .iter()
        .zip(&pages)
        .map(|(marked, page)| (page.as_str(), class_pages::feedback(marked, &rubric).into_bytes()));
    publish(&args.out, feedback.chain(summaries)).map_err(unwritable)?;

    print(marks::table(&marked))?;
    let first_page = if let [only] = &pages[..] { only } else { "index.html" };
    tell(format!("open {} for the details", shown(&args.out.join(first_page))));
    Ok(if marked.iter().all(|marked| marked.mark().is_some()) { Status::Done } else { Status::Machine })
}

/// Reads an optional file with a parser whose errors start with a line number.
fn load<T>(path: Option<&Path>, limit: u64, parse: fn(Vec<u8>) -> Result<T, String>) -> Result<Option<T>, Error> {
    let Some(path) = path else { return Ok(None) };
    let bytes = files::read(path, limit).map_err(|error| Error::reading(path, error))?;
    parse(bytes).map(Some).map_err(|error| Error::usage(format!("{}:{error}", shown(path))))
}

fn mark_all(args: &Args, class: &Class, rubric: &Rubric) -> Result<Vec<Marked>, Error> {
    let toolchain = args.running.toolchain()?;
    let reference = args.against.as_ref().map(|path| programs::open_reference(&toolchain, path)).transpose()?;
    let exam = Exam::new(args.running.timeout([]), reference.as_ref(), args.running.jobs());
    let exam = exam.map_err(|error| programs::about(args.against.as_ref().unwrap_or(&args.path), error))?;
    let marker = Marker { toolchain: &toolchain, rubric, exam: &exam };
    let bar = progress_bar(class.submissions.len(), "submissions");
    let pool = rayon::ThreadPoolBuilder::new().num_threads(args.running.jobs()).build().map_err(Error::machine)?;
    let mark = |submission| {
        let marked = marker.mark(submission);
        bar.inc(1);
        marked
    };
    Ok(pool.install(|| class.submissions.par_iter().with_max_len(1).map(mark).collect()))
}

/// Writes every file aside, and only then moves them into place, so that a full disk or Ctrl-C leaves earlier results whole.
fn publish<'a>(out: &Path, files: impl Iterator<Item = (&'a str, Vec<u8>)>) -> io::Result<()> {
    let _uninterrupted = interrupt::postpone();
    let draft = tempfile::Builder::new().prefix(".ttt-").tempdir_in(out)?;
    fs::create_dir(draft.path().join("feedback"))?;
    let names: Vec<_> = files
        .map(|(name, bytes)| fs::write(draft.path().join(name), bytes).map(|()| name))
        .collect::<Result<_, _>>()?;
    let earlier = earlier_pages(out);
    fs::create_dir_all(out.join("feedback"))?;
    for name in &names {
        fs::rename(draft.path().join(name), out.join(name))?;
    }
    let names: std::collections::HashSet<_> = names.into_iter().map(str::to_lowercase).collect();
    earlier
        .iter()
        .filter(|page| !names.contains(&page.to_lowercase()))
        .for_each(|page| _ = fs::remove_file(out.join(page)));
    Ok(())
}

/// The feedback pages that an earlier run wrote. Only those are ours to remove.
fn earlier_pages(out: &Path) -> Vec<String> {
    let marks: serde_json::Value =
        fs::read(out.join("marks.json")).ok().and_then(|bytes| serde_json::from_slice(&bytes).ok()).unwrap_or_default();
    let pages = marks["submissions"].as_array().into_iter().flatten().filter_map(|entry| entry["feedback"].as_str());
    pages.filter(|page| Path::new(page).parent() == Some(Path::new("feedback"))).map(str::to_owned).collect()
}
