//! Reports of a recorded assessment, which need no compiler.

use serde_json::json;

use super::{Feedback, Report, ci, gradescope, html, json, text};
use crate::coursework::diagnose::{Defect, Logic, Part};
use crate::coursework::judge::{Evidence, Finding, Place};
use crate::coursework::scheme;
use crate::coursework::words::finding::describe;
use crate::coursework::words::tests::finding;
use crate::game::standard::Coursework;
use crate::marking::assess::{Assessment, Work};
use crate::marking::description::Description;
use crate::marking::{Fault, Rule};

/// A game that misses a row and has a space too many, in a file with a warning. `name` is the file's.
fn recorded(name: &str) -> Assessment {
    let line = |line: usize, text: &str| json!({"file": name, "line": line, "text": text});
    let warning = json!({"kind": "-Wunused-variable", "message": "m", "words": "unused variable 'i'", "source": line(2, "int i;"), "function": "main"});
    let fault = |finding: Finding, step: &str, rule: Option<Rule>, points: f64| {
        let cost = json!({"is_free": !finding.costs_marks, "rule": rule, "points": points, "charged": points, "is_waived": false});
        let cost = serde_json::from_value(cost).unwrap();
        Fault { description: Description { cost, ..describe(&finding, Coursework::built_in()) }, step: step.into() }
    };
    let extra_newline = Finding {
        costs_marks: false,
        evidence: Evidence { expected: "Bye".into(), actual: "Bye\n".into(), ..Evidence::default() },
        place: Place { source: serde_json::from_value(line(3, "puts(\"<b>\");")).unwrap(), ..Place::default() },
        ..finding(Defect::Format(Part::Thanks))
    };
    let faults = [
        fault(finding(Defect::Logic(Logic::MissedWin)), "results", None, 6.4),
        fault(extra_newline, "score", Some(Rule::Format), 0.0),
    ];
    let step = |key: &str, state: &str| json!({"key": key, "state": state});
    serde_json::from_value(json!({
        "files": [{"index": 0, "name": name}], "rivals": [], "compiles": true, "doubts": [], "passages": [], "places": [],
        "repairs": {"found": []},
        "judgement": {
            "steps": [step("compiles", "works"), step("results", "fails"), step("score", "not-reached")],
            "tests": [], "faults": faults, "advice": [], "functionality": 93.6, "tables": [], "key_to_tables": "", "spared_by_limit": 0,
        },
        "losses": [{"rule": "Warnings", "points": 5, "charged": 5, "shortfall": {"Warnings": [warning]}, "lines": [line(2, "int i;")]}],
        "deductions": {"Warnings": 5}, "mark": 88.6,
    }))
    .unwrap()
}

fn render(name: &str, format: impl Fn(&Report) -> String) -> String {
    let (assessment, work) = (recorded(name), Work::of_one(name.into(), b"//\nint i;\nputs(\"<b>\");\n".into()));
    let scheme = scheme(Coursework::built_in());
    let feedback = Feedback::new(name.into(), &assessment, Some(&work), &scheme, true);
    format(&Report::new(&assessment.judgement.verdict, Some(feedback)))
}

#[test]
fn the_mark_leads_and_what_costs_nothing_is_one_line() {
    insta::assert_snapshot!(render("a.c", |report| text::plain(&text::report(report, false))), @r#"
    a.c: 88.6 of 100

      ✓ compiles  ✗ results
      not reached: score

    1. Your program does not see a win (-6.4)
       Player 1 has 0, 1 and 2 in a row, but the game goes on.
        [O] [O] [O]
         X   X   5
         6   7   8
       To see it, type these answers, one a line: 3 0 3 1 4 2 n

    2. Warning: a variable is never used (-5)
       Use `i`, or take it out.
       2 | int i;

    Next: fault 1.
    There is also 1 small difference, at line 3. It costs nothing (--verbose).
    The standard is reconstructed from the coursework's text, not recorded from its exe.
    "#);
}

#[test]
fn every_format_gives_the_mark_and_the_line_of_a_loss() {
    for (format, mark, loss) in [
        (
            ci::gcc as fn(&Report) -> String,
            "a.c:1: note: a.c: 88.6 of 100\n",
            "\na.c:2: warning: Warning: a variable is never used",
        ),
        (ci::github, "::notice title=a.c%3A 88.6 of 100::", "\n::warning file=a.c,line=2,title=Warning%3A a variable"),
        (ci::junit, "<property name=\"mark\" value=\"88.6\"/>", "2 | int i;"),
        (gradescope::check, "\"score\": 88.6,", "a.c:2 | int i;"),
        (json::report, "\"mark\": 88.6,", "\"line\": 2"),
        (html::report, "88.6 / 100", "<a href=\"#line-1-2\">a.c:2</a>"),
    ] {
        let report = render("a.c", format);
        assert!(report.find(mark).is_some_and(|at| report.find(loss) > Some(at)), "{report}");
    }
}

#[test]
fn a_page_links_a_line_and_its_fault_whatever_the_file_is_called() {
    let page = render("a:1: <i>.c", html::report);
    assert!(page.contains("id=\"line-1-2\" class=\"marked\"") && page.contains("href=\"#fault-2\""), "{page}");
    assert!(!page.contains("<i>") && !page.contains("\"<b>"), "{page}");
}
