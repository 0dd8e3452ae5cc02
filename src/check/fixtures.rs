//! Finds the scripts in `fixtures/` and their snapshots, on disk or built into the binary.

use std::borrow::Cow;
use std::collections::HashSet;
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};

use include_dir::{Dir, include_dir};

use super::{Failure, Kind};
use crate::dialogue::Event;
use crate::game::Size;
use crate::script::{MAX_SCRIPT, Problem, Script, ScriptError};
use crate::text::inert;
use crate::{files, replay};

static FIXTURES: Dir = include_dir!("$CARGO_MANIFEST_DIR/fixtures");
static SNAPSHOTS: Dir = include_dir!("$CARGO_MANIFEST_DIR/snapshots");

/// The most bytes in one snapshot.
pub const MAX_SNAPSHOT: usize = 64 << 20;

/// A file or folder that could not be read, and why.
pub type Unreadable = (PathBuf, io::Error);

#[derive(Default)]
pub struct Fixtures {
    pub cases: Vec<Fixture>,
    /// The case name and the path of each snapshot that has no script.
    pub orphans: Vec<(String, PathBuf)>,
}

/// A script, and where its snapshot belongs.
pub struct Fixture {
    pub name: String,
    pub script_path: PathBuf,
    pub snapshot_path: PathBuf,
    /// The script and the snapshot, if they are built in.
    built_in: Option<(&'static [u8], Option<&'static [u8]>)>,
    /// Whether an earlier script has the same name apart from its extension.
    is_twin: bool,
}

/// Parts of case names. With none, every case is kept.
pub struct Filters(Vec<String>);

impl Fixtures {
    pub fn on_disk(fixtures: &Path, snapshots: &Path) -> Result<Self, Unreadable> {
        if let Err(error) = fixtures.read_dir() {
            return Err((fixtures.to_owned(), error));
        }
        let list = |folder, wanted| files::walk(folder, wanted).collect::<Result<Vec<_>, _>>();
        let (scripts, stored) = rayon::join(
            || list(fixtures, files::is_script),
            || {
                if snapshots.exists() {
                    list(snapshots, |path| files::has_extension(path, "out"))
                } else {
                    Ok(Vec::new())
                }
            },
        );
        let scripts = scripts?;
        let mut seen = HashSet::with_capacity(scripts.len());
        let mut cases = Vec::with_capacity(scripts.len());
        for script_path in scripts {
            let relative = script_path.strip_prefix(fixtures).unwrap_or(&script_path);
            let (name, snapshot_path) = (case_name(relative), snapshots.join(relative.with_extension("out")));
            cases.push(Fixture {
                is_twin: !seen.insert(name.clone()),
                name,
                script_path,
                snapshot_path,
                built_in: None,
            });
        }
        let named = stored?.into_iter().map(|path| (case_name(path.strip_prefix(snapshots).unwrap_or(&path)), path));
        Ok(Self { cases, orphans: named.filter(|(name, _)| !seen.contains(name)).collect() })
    }

    pub fn built_in() -> Self {
        let scripts = FIXTURES.dirs().flat_map(Dir::files).filter(|file| files::is_script(file.path()));
        let cases = scripts.map(|script| {
            let snapshot = script.path().with_extension("out");
            Fixture {
                name: case_name(script.path()),
                script_path: Path::new("fixtures").join(script.path()),
                snapshot_path: Path::new("snapshots").join(&snapshot),
                built_in: Some((script.contents(), SNAPSHOTS.get_file(&snapshot).map(|file| file.contents()))),
                is_twin: false,
            }
        });
        Self { cases: cases.collect(), orphans: Vec::new() }
    }

    pub fn filtered(mut self, filters: &Filters, size: Option<Size>) -> Self {
        // A script whose size is unknown is faulty, and stays to be reported.
        let has_size = |case: &Fixture| size.is_none_or(|size| case.size().is_none_or(|own| own == size));
        self.cases.retain(|case| filters.keep(&case.name) && has_size(case));
        self.orphans.retain(|(name, _)| filters.keep(name));
        self
    }

    pub fn orphan_paths(&self) -> Vec<String> {
        self.orphans.iter().map(|(_, path)| slashed(path)).collect()
    }
}

impl Fixture {
    /// The script, or the failure that it is.
    pub fn script(&self) -> Result<Script, Box<Failure>> {
        let unusable = |cause: String| self.failure(Kind::BadScript, &self.script_path, None, &cause);
        if self.is_twin {
            return Err(unusable("another script has the same name and so the same snapshot; rename one".into()));
        }
        let bytes = match self.built_in {
            Some((script, _)) => script.to_vec(),
            None => files::read(&self.script_path, MAX_SCRIPT).map_err(|error| match error.kind() {
                ErrorKind::FileTooLarge => self.bad_script(&Problem::TooLarge.at(1)),
                _ => unusable(format!("cannot read it: {error}")),
            })?,
        };
        Script::parse(bytes).map_err(|error| self.bad_script(&error))
    }

    fn size(&self) -> Option<Size> {
        let mut size = None;
        _ = replay::session(&self.script().ok()?, &mut |event| {
            if let Event::Began(began) = event {
                size = Some(began);
            }
        });
        size
    }

    /// The snapshot, or `None` if there is no such file.
    pub fn stored(&self) -> io::Result<Option<Cow<'static, [u8]>>> {
        match self.built_in {
            Some((_, snapshot)) => Ok(snapshot.map(Cow::from)),
            None => match files::read_regular(&self.snapshot_path, MAX_SNAPSHOT as u64) {
                Err(error) if error.kind() == ErrorKind::NotFound => Ok(None),
                read => read.map(|bytes| Some(bytes.into())),
            },
        }
    }

    /// The snapshot, or the failure that its absence is.
    pub fn snapshot(&self) -> Result<Cow<'static, [u8]>, Box<Failure>> {
        let cause = match self.stored() {
            Ok(Some(snapshot)) => return Ok(snapshot),
            Ok(None) => "this snapshot is missing; `ttt record` writes it".to_owned(),
            Err(error) => format!("cannot read it: {error}"),
        };
        let mut failure = self.failure(Kind::MissingSnapshot, &self.snapshot_path, None, &cause);
        failure.file = Some((slashed(&self.script_path), None));
        Err(failure)
    }

    pub fn bad_script(&self, error: &ScriptError) -> Box<Failure> {
        self.failure(Kind::BadScript, &self.script_path, Some(error.line), &error.problem.to_string())
    }

    fn failure(&self, kind: Kind, path: &Path, line: Option<usize>, cause: &str) -> Box<Failure> {
        let place = slashed(path) + &line.map_or_else(String::new, |line| format!(":{line}"));
        Box::new(Failure {
            file: Some((slashed(path), line)),
            ..Failure::new(&self.name, kind, format!("{place}: {cause}"))
        })
    }

    pub fn shown_snapshot(&self) -> String {
        slashed(&self.snapshot_path)
    }
}

impl Filters {
    /// A filter may also be the path of a script or a snapshot, as a shell completes it.
    pub fn new(filters: &[String], folders: [&Path; 2]) -> Self {
        let name = |filter: &String| {
            let path = Path::new(filter);
            let is_file = files::is_script(path) || files::has_extension(path, "out");
            let inside = folders.iter().find_map(|folder| path.strip_prefix(folder).ok()).filter(|_| path.exists());
            if is_file { case_name(inside.unwrap_or(path)) } else { slashed(inside.unwrap_or(path)) }
        };
        Self(filters.iter().map(name).collect())
    }

    pub fn keep(&self, name: &str) -> bool {
        self.0.is_empty() || self.0.iter().any(|filter| name.contains(filter))
    }

    /// A filter that none of `names` holds: most likely a typing error, which must not pass unseen.
    pub fn unused<'a>(&self, names: impl Iterator<Item = &'a str> + Clone) -> Option<&str> {
        self.0.iter().find(|filter| !names.clone().any(|name| name.contains(*filter))).map(String::as_str)
    }
}

fn case_name(relative: &Path) -> String {
    slashed(&relative.with_extension(""))
}

/// A path as inert text, with forward slashes on every system.
fn slashed(path: &Path) -> String {
    let text = inert(path.as_os_str().as_encoded_bytes());
    if cfg!(windows) { text.replace('\\', "/") } else { text }
}
