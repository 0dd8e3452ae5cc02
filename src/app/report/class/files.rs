//! Every report in the results folder, under its name.

use super::{Paths, data, explain, moodle, pages, pairs};
use crate::marking::class::{Error, Put, Results, names};

pub fn each(results: &Results, put: Put) -> Result<(), Error> {
    let marks = &results.marks;
    let mut class = explain(marks);
    for student in &mut class {
        student.feedback.is_handed_in = true;
    }
    let paths = Paths::of(&marks.students);
    let entries = moodle::entry_names(&class, &results.roster);
    let mut zip = moodle::FeedbackZip::new();
    for (at, (student, paths)) in class.iter().zip(&paths).enumerate() {
        let page = results.page(&paths.feedback, &[at]).unwrap_or_else(|| pages::feedback(student).into());
        if let Some(entry) = &entries[at] {
            zip.add(entry, &page);
        }
        put(&paths.feedback, &page)?;
        if let Ok(files) = &student.marked.submission.work.files {
            for source in &paths.sources {
                put(&source.path, &files[source.index].bytes)?;
            }
        }
    }
    if entries.iter().any(Option::is_some) {
        put(names::FEEDBACK_ZIP, &zip.finish())?;
    }
    for (path, alike) in pairs::all(marks) {
        let page = results.page(&path, &[]).unwrap_or_else(|| pairs::page(marks, alike, &paths).into());
        put(&path, &page)?;
    }
    put(names::INDEX, pages::index(results, &class, &paths, None).as_bytes())?;
    put(names::CSV, &data::csv(&class, &results.marks.scheme))?;
    put(names::JSON, data::json(marks, &class, &paths).as_bytes())
}
