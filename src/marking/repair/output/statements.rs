//! The edits that take a whole print out, or add one.

use super::Expected;
use super::print::{Format, Print};
use crate::marking::repair::Kind;
use crate::marking::repair::candidate::List;
use crate::marking::repair::site::{LOOPS, Site};

const READERS: [&str; 4] = ["scanf", "getchar", "fgets", "gets"];

fn reads(site: Site) -> bool {
    site.inwards().any(|part| part.calls(&READERS))
}

/// Each print goes by itself, and all the prompts go together.
pub fn add_extra_prints(prints: &[Print], list: &mut List) {
    let mut prompts = Vec::new();
    for print in prints {
        let Some(statement) = print.statement() else { continue };
        // A branch that prints a value is there for some input, although no test may have it.
        if print.format.only_text().is_none() && statement.is_inside(&["if_statement"]) {
            continue;
        }
        let Some(removal) = statement.removal() else { continue };
        let has_words = print.format.texts.iter().any(|text| super::has_letter(text));
        if has_words && statement.following().first().is_some_and(|next| reads(*next)) {
            prompts.push(removal.clone());
        }
        list.add(Kind::ExtraPrint, vec![removal]);
    }
    list.add(Kind::ExtraPrint, prompts);
}

pub fn add_prompts(sites: &[Site], expected: &Expected, list: &mut List) {
    let is_read =
        |site: &&Site| site.is(&["expression_statement"]) && site.parent_is(&["compound_statement"]) && reads(**site);
    for prompt in expected.prompts() {
        let statement = Format::plain(prompt).statement();
        for read in sites.iter().filter(is_read) {
            list.add(Kind::MissingPrompt, vec![read.line_before(&statement)]);
        }
    }
}

/// Ends the line after a loop or a branch that prints, or after a call of one of the program's functions.
pub fn add_line_ends(sites: &[Site], prints: &[Print], list: &mut List) {
    let line_end = Format::plain("\n").statement();
    for &site in sites.iter().filter(|site| site.is_statement() && site.parent_is(&["compound_statement"])) {
        let may_print = if site.is(&LOOPS) || site.is(&["if_statement", "switch_statement"]) {
            prints.iter().any(|print| print.is_inside(site))
        } else {
            let call = site.of(&["expression_statement"]).and_then(|statement| statement.children().pop());
            call.is_some_and(|call| call.is(&["call_expression"]) && !call.calls(&READERS) && Print::of(call).is_none())
        };
        if may_print {
            list.add(Kind::MissingLineEnd, vec![site.line_after(&line_end)]);
        }
    }
}
