//! The edits that add, drop, move or regroup statements.

use super::site::{LOOPS, Site, Variable, Ways, edit};
use crate::source::Edit;

const BLOCK: [&str; 1] = ["compound_statement"];
const JUMPS: [&str; 3] = ["break_statement", "continue_statement", "return_statement"];

pub fn semicolon(site: Site) -> Ways {
    let body = site.body().filter(|_| !site.is(&["do_statement"]))?;
    if body.text() == ";" {
        return body.becomes([""]);
    }
    let is_on_later_line = body.node.start_position().row > site.node.start_position().row;
    let condition = site.of(&["while_statement"])?.field("condition")?;
    Some(vec![vec![condition.after(";")]]).filter(|_| is_on_later_line && !body.is(&BLOCK))
}

/// Adds a statement at the end of a body, with braces if it has none.
fn append(owner: Site, statement: &str) -> Option<Vec<Edit>> {
    let body = owner.body()?;
    Some(match body.of(&BLOCK) {
        Some(block) => vec![block.children().pop().filter(|last| !last.is(&JUMPS))?.line_after(statement)],
        None => vec![body.before("{ "), body.after(format!(" {statement} }}"))],
    })
}

pub fn braces(site: Site) -> Ways {
    let body =
        site.body().filter(|body| body.text() != ";" && !(body.is(&["if_statement"]) && site.is(&["else_clause"])))?;
    // The statement that ends with this body.
    let whole =
        [site].into_iter().chain(site.ancestors()).take_while(|outer| outer.range().end == body.range().end).last();
    let following = whole.map(Site::following).unwrap_or_default();
    let following = following.iter().take_while(|next| next.is_statement()).take(3);
    let Some(block) = body.of(&BLOCK) else {
        let mut earlier = std::iter::successors(body.node.prev_sibling(), |own| own.prev_sibling());
        let head = earlier.find(|own| own.kind() != "comment")?.end_byte();
        let open = edit(head..head, " {");
        return Some(following.map(|last| vec![open.clone(), last.after(format!("\n{}}}", site.indent()))]).collect());
    };
    let last = block.children().pop()?;
    let inwards = following.take(1).map(|next| vec![last.line_after(&next.text()), next.delete()]);
    let outwards = Some(last).filter(|last| last.is_statement() && block.children().len() > 1 && last.fits_at(site));
    let outwards = outwards.map(|last| vec![last.delete(), site.after(format!("\n{}{}", site.indent(), last.text()))]);
    Some(inwards.chain(outwards.filter(|_| !site.is(&["else_clause"]))).collect())
}

/// Drops an `else` that holds one simple statement, which `is_jump` or not.
fn without_else(site: Site, is_jump: bool) -> Ways {
    let body = site.body()?;
    let only = if body.is(&BLOCK) { body.children() } else { vec![body] };
    matches!(only[..], [one] if one.body().is_none() && one.is(&JUMPS) == is_jump).then(|| vec![vec![site.delete()]])
}

pub fn stray_jump(site: Site) -> Ways {
    // `else return 0;` gives up in a loop's first round.
    if site.is(&["else_clause"]) {
        return without_else(site, true);
    }
    let is_in_block = site.of(&JUMPS)?.parent()?.is(&["compound_statement", "case_statement"]);
    let is_in_loop = site.ancestors().any(|outer| outer.is(&LOOPS));
    let others = ["break;", "continue;"].into_iter().filter(|other| is_in_loop && *other != site.text());
    Some(is_in_block.then(|| vec![site.delete()]).into_iter().chain(site.becomes(others)?).collect())
}

pub fn missing_jump(site: Site) -> Ways {
    if site.is(&["case_statement"]) {
        let last = site.children().pop().filter(|last| last.is_statement() && !last.is(&JUMPS))?;
        return Some(vec![vec![last.line_after("break;")]]);
    }
    let function = site.function()?;
    let has_value = function.field("type")?.text() != "void";
    if site.is(&["expression_statement"]) {
        let call = site.children().pop()?.of(&["call_expression"])?;
        return Some(vec![vec![call.before("return ")]]).filter(|_| has_value && site.following().is_empty());
    }
    let last = if site.node == function.node {
        site.field("body")?
    } else {
        site.of(&["if_statement", "else_clause"])?.body()?
    };
    let last = if last.is(&BLOCK) { last.children().pop()? } else { last };
    let numbers = last
        .variables()
        .into_iter()
        .chain(last.declares())
        .filter(|own| own.shape.is_empty())
        .take(4)
        .map(|own| own.name);
    let mut jumps: Vec<_> =
        ["0", "1", "-1"].map(String::from).into_iter().chain(numbers).map(|value| format!("return {value};")).collect();
    if !has_value {
        jumps = vec!["return;".into()];
    }
    if site.node == function.node {
        return Some(
            jumps.iter().filter(|_| has_value && !last.is(&JUMPS)).map(|jump| vec![last.line_after(jump)]).collect(),
        );
    }
    let in_loop = ["break;", "continue;"].into_iter().filter(|_| site.ancestors().any(|outer| outer.is(&LOOPS)));
    Some(
        in_loop
            .chain(jumps.iter().take(2).map(|jump| &**jump))
            .filter(|_| !last.is(&JUMPS))
            .filter_map(|jump| append(site, jump))
            .collect(),
    )
}

pub fn keyword(site: Site) -> Ways {
    if site.is(&["while_statement"]) {
        let jumps = site.descendants().into_iter().any(|inner| inner.is(&JUMPS[..2]));
        return site.token("while").filter(|_| !jumps)?.becomes(["if"]);
    }
    site.of(&["if_statement"]).filter(|site| site.field("alternative").is_none())?.token("if")?.becomes(["while"])
}

pub fn missing_else(site: Site) -> Ways {
    let last_branch =
        std::iter::successors(site.of(&["if_statement"]), |own| own.field("alternative")?.body()).last()?;
    let next =
        site.following().into_iter().next().filter(|next| next.is_statement() && last_branch.is(&["if_statement"]));
    let stray = site.field("alternative").and_then(|own| Some(edit(own.range().start..own.body()?.range().start, "")));
    Some(next.map(|next| next.before("else ")).into_iter().chain(stray).map(|edit| vec![edit]).collect())
}

/// An `else` takes all other cases, where none is meant, or one: the next value, or a part of the condition.
pub fn bare_else(site: Site) -> Ways {
    // `else found = 0;` forgets a loop's earlier rounds.
    if site.is(&["else_clause"]) {
        return without_else(site, false);
    }
    let word = site
        .field("alternative")
        .filter(|own| own.body().is_some_and(|body| !body.is(&["if_statement"])))?
        .token("else")?;
    let condition = site.field("condition")?.children().pop()?;
    let tests = match condition.binary(&["&&", "=="])? {
        [left, operator, right] if operator.is(&["&&"]) => vec![left.text(), right.text()],
        [subject, _, value] => {
            let value = i32::from(value.text().parse::<i16>().ok()?);
            [value + 1, value - 1, -value].map(|other| format!("{} == {other}", subject.text())).into()
        }
    };
    Some(tests.iter().map(|test| vec![word.after(format!(" if ({test})"))]).collect())
}

pub fn first_value(site: Site) -> Ways {
    site.of(&["declaration"])?.ancestors().find(|outer| outer.is(&BLOCK))?;
    let unset: Vec<_> = site.declares().into_iter().filter(|own| !own.site.is(&["init_declarator"])).collect();
    let set = |own: &Variable, value: &str| match own.site.kind() {
        _ if own.shape.is_empty() => Some(own.site.after(format!(" = {value}"))),
        "array_declarator" if value == "0" => Some(own.site.after(" = {0}")),
        _ => None,
    };
    let each =
        ["0", "1"].into_iter().flat_map(|value| unset.iter().filter_map(move |own| Some(vec![set(own, value)?])));
    Some(each.chain([unset.iter().filter_map(|own| set(own, "0")).collect()]).collect())
}

/// What is done once before a loop or a call belongs in each round, or the other way round.
pub fn reset(site: Site) -> Ways {
    if let Some(keyword) = site.of(&["storage_class_specifier"]).filter(|own| own.text() == "static") {
        let range = keyword.range().start..keyword.node.next_sibling()?.start_byte();
        let zeros = first_value(site.parent()?)?.pop()?;
        return Some(vec![[vec![edit(range, "")], zeros].concat()])
            .filter(|_| site.ancestors().any(|outer| outer.is(&BLOCK)));
    }
    // A count of things in a row starts again where the row is broken.
    if let Some(branch) = site.of(&["if_statement"]).filter(|own| own.field("alternative").is_none()) {
        let counts = branch
            .body()?
            .descendants()
            .into_iter()
            .filter_map(|own| own.of(&["update_expression"])?.field("argument"));
        let restart = |count: Site| ["0", "1"].map(|value| format!("else {} = {value};", count.text()));
        return Some(counts.flat_map(restart).map(|own| vec![branch.before(""), branch.line_after(&own)]).collect());
    }
    let body = site.of(&[&LOOPS[..], &["function_definition"]].concat())?.field("body")?.of(&BLOCK)?;
    let first = body.children().into_iter().find(|first| first.is_statement())?;
    let used: Vec<_> = body.descendants().into_iter().filter(|own| own.is(&["identifier"])).map(Site::text).collect();
    let assign = |own: Variable| {
        let is_global = own.site.function().is_none();
        let value = own.site.field("value").map_or("0".into(), Site::text);
        let (name, declarator) =
            (&own.name, own.site.field("declarator").filter(|_| own.site.is(&["init_declarator"])).unwrap_or(own.site));
        let is_zeros = declarator.is(&["array_declarator"])
            && value.chars().all(|c| "{0, }".contains(c))
            && !own.site.parent()?.is(&["parameter_declaration"]);
        let header =
            (!site.source.includes().iter().any(|own| own == "string.h")).then(|| edit(0..0, "#include <string.h>\n"));
        match () {
            () if !used.contains(name) && !is_global => None,
            () if is_zeros => Some(
                header.into_iter().chain([first.line_before(&format!("memset({name}, 0, sizeof {name});"))]).collect(),
            ),
            () => own.shape.is_empty().then(|| vec![first.line_before(&format!("{name} = {value};"))]),
        }
    };
    let mut ways: Vec<_> = site.variables().into_iter().filter_map(assign).collect();
    let counts = body.descendants().into_iter().filter_map(|own| own.of(&["update_expression"])?.field("argument"));
    let members = counts.filter(|count| count.is(&["field_expression"]) && count.fits_at(first));
    ways.extend(members.map(|member| vec![first.line_before(&format!("{} = 0;", member.text()))]));
    let earlier = site.parent()?.of(&BLOCK).map(Site::children).unwrap_or_default();
    for earlier in earlier.into_iter().filter(|earlier| earlier.range().end <= site.range().start).rev().take(8) {
        let is_array = earlier.declares().iter().any(|own| !own.shape.is_empty() && own.site.field("value").is_some());
        if earlier.is(&["expression_statement", "for_statement"]) || is_array {
            let place = if is_array { body.children()[0] } else { first };
            ways.push(vec![earlier.delete(), place.line_before(&earlier.text())]);
        }
    }
    let outwards = body
        .children()
        .into_iter()
        .take(4)
        .filter(|own| own.is(&["expression_statement"]) && site.is(&LOOPS) && own.fits_at(site));
    Some(ways.into_iter().chain(outwards.map(|own| vec![site.line_before(&own.text()), own.delete()])).collect())
}

pub fn order(site: Site) -> Ways {
    // The first two branches of `if … else if`.
    let second = site.field("alternative").and_then(Site::body).and_then(|second| second.of(&["if_statement"]));
    let branches = second.and_then(|second| {
        Some([site.field("condition")?.swap(second.field("condition")?), site.body()?.swap(second.body()?)].concat())
    });
    let is_movable = |own: Site| {
        own.is_statement()
            || own.is(&["declaration"]) && own.declares().iter().all(|own| own.site.field("value").is_some())
    };
    let uses = |user: Site, declaration: Site| {
        let names = declaration.declares();
        user.descendants()
            .into_iter()
            .any(|own| own.is(&["identifier"]) && names.iter().any(|name| name.name == own.text()))
    };
    let following: Vec<_> = site.following().into_iter().take_while(|_| is_movable(site)).collect();
    // A statement moves a few places, or to either end of its block.
    let is_near = |at: usize| at < 3 || at + 2 >= following.len();
    let later = following
        .iter()
        .take_while(|&&next| !uses(next, site))
        .enumerate()
        .filter(|(at, next)| is_near(*at) && !next.is(&JUMPS));
    let later = later.map(|(_, next)| vec![site.delete(), next.line_after(&site.text())]);
    let can_pass = |next: Site| is_movable(next) && [site].iter().chain(&following).all(|&passed| !uses(next, passed));
    let is_first = site
        .parent()
        .and_then(|block| block.children().into_iter().find(|own| own.is_statement()))
        .is_some_and(|first| first.node == site.node);
    let sooner = following
        .iter()
        .enumerate()
        .skip(1)
        .filter(|&(at, &next)| (at < 3 || is_first && is_near(at)) && can_pass(next));
    Some(
        branches
            .into_iter()
            .chain(later)
            .chain(sooner.map(|(_, next)| vec![site.line_before(&next.text()), next.delete()]))
            .collect(),
    )
}

/// A call whose result should have been kept.
pub fn repeated_call(site: Site) -> Ways {
    let statement =
        Some(site).filter(|site| site.is_statement() && site.parent().is_some_and(|parent| parent.is(&BLOCK)))?;
    let is_value = |call: &Site| {
        call.is(&["call_expression"]) && !call.parent().is_some_and(|parent| parent.is(&["expression_statement"]))
    };
    let calls = |site: Site<'_>| {
        site.descendants().into_iter().filter(is_value).map(|call| (call.text(), call.range())).collect::<Vec<_>>()
    };
    let (text, _) = calls(statement.field("condition").unwrap_or(statement))
        .into_iter()
        .next()
        .filter(|_| !statement.is(&LOOPS))?;
    let same = [statement]
        .into_iter()
        .chain(statement.following().into_iter().take(2))
        .flat_map(calls)
        .filter(|(other, _)| *other == text);
    let name = ["result", "value", "kept"]
        .into_iter()
        .find(|name| statement.variables().iter().all(|own| own.name != *name))?;
    let uses: Vec<_> = same.map(|(_, range)| edit(range, name)).collect();
    (uses.len() > 1).then(|| vec![[vec![statement.line_before(&format!("int {name} = {text};"))], uses].concat()])
}

pub fn stray_statement(site: Site) -> Ways {
    site.of(&["expression_statement"])?.parent()?.of(&BLOCK).map(|_| vec![vec![site.delete()]])
}

/// What starts each round of a loop may be needed after the last one too.
pub fn last_round(site: Site) -> Ways {
    site.of(&LOOPS)?.parent()?.of(&BLOCK)?;
    let start = site.body()?.of(&BLOCK)?.children().into_iter().filter(|own| own.is_statement()).take(2);
    let start = start.filter(|own| own.is(&["expression_statement"]) && own.fits_at(site));
    Some(start.map(|own| vec![site.line_after(&own.text())]).collect())
}

/// A statement that stands elsewhere in the function, or the step of a counter that nothing changes.
pub fn missing_statement(site: Site) -> Ways {
    let function = site.function()?;
    if site.is(&["continue_statement"]) {
        // The round that is tried again must not count.
        let step = site.ancestors().find(|outer| outer.is(&LOOPS))?.field("update")?.text();
        let undo = if step.contains("++") { step.replace("++", "--") } else { step };
        return Some(vec![vec![site.line_before(&(undo + ";"))]])
            .filter(|_| site.parent().is_some_and(|own| own.is(&BLOCK)));
    }
    if site.is(&["while_statement"]) {
        // What was worked out for the first test must be worked out for the next.
        let earlier = site.parent()?.children().into_iter().rev().filter(|own| own.range().end <= site.range().start);
        let earlier: Vec<_> =
            earlier.take_while(|own| own.is(&["expression_statement"])).take(3).map(Site::text).collect();
        let last = |count| earlier[..count].iter().rev().cloned().collect::<Vec<_>>().join(" ");
        return Some((1..=earlier.len()).filter_map(|count| append(site, &last(count))).collect());
    }
    site.of(&["expression_statement"])?.parent()?.of(&BLOCK)?;
    let is_copied = |own: &Site| own.is(&["expression_statement"]) && !own.text().contains('"') && own.fits_at(site);
    let mut missing = site.nearest(function, 15, is_copied);
    let changes = |own: &Site| {
        own.is(&["update_expression", "pointer_expression"])
            || own.of(&["assignment_expression", "init_declarator"]).is_some_and(|own| {
                own.token("=").is_none() || own.children().last().is_some_and(|value| !value.is(&["number_literal"]))
            })
    };
    let all = site.ancestors().last()?.descendants();
    let changed: Vec<_> =
        all.into_iter().filter(changes).filter_map(|own| Some(own.children().first()?.text())).collect();
    let is_still = |own: &Variable| {
        own.shape.is_empty()
            && !changed.contains(&own.name)
            && own.site.parent().is_some_and(|own| own.is(&["declaration"]))
    };
    missing.extend(site.variables().into_iter().filter(is_still).map(|own| own.name + "++;"));
    Some(missing.into_iter().filter(|own| *own != site.text()).map(|own| vec![site.line_after(&own)]).collect())
}
