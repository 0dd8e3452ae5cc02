//! The form of Gradescope's `results.json`.

use serde::Serialize;

#[derive(Serialize)]
struct Results {
    score: f64,
    output: String,
    output_format: &'static str,
    visibility: &'static str,
    tests: Vec<Test>,
}

#[derive(Serialize)]
pub struct Test {
    name: String,
    score: f64,
    max_score: f64,
    status: &'static str,
    output: String,
    output_format: &'static str,
}

impl Test {
    pub fn new(name: String, [score, max_score]: [f64; 2], passed: bool, output: String) -> Self {
        Self { name, score, max_score, status: if passed { "passed" } else { "failed" }, output, output_format: "text" }
    }
}

pub fn results(score: f64, output: String, tests: Vec<Test>) -> String {
    super::pretty(&Results { score, output, output_format: "text", visibility: "visible", tests })
}
