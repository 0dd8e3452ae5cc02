//! The names of what `grade` keeps in its folder.

pub const INDEX: &str = "index.html";
pub const CSV: &str = "marks.csv";
pub const JSON: &str = "marks.json";
pub const WORKSHEET: &str = "worksheet.csv";
pub const CHANGES: &str = "worksheet-changes.csv";
pub const DECISIONS: &str = "decisions.csv";
pub const FEEDBACK_ZIP: &str = "feedback.zip";
pub const FEEDBACK: &str = "feedback";
pub const SOURCES: &str = "sources";
pub const SIMILAR: &str = "similar";
pub const EARLIER: &str = "earlier";
pub const STATE: &str = ".ttt";

pub fn is_ours(name: &str) -> bool {
    [INDEX, CSV, JSON, WORKSHEET, CHANGES, DECISIONS, FEEDBACK_ZIP, FEEDBACK, SOURCES, SIMILAR, EARLIER, STATE]
        .contains(&name)
}
