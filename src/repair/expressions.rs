//! The edits within one expression.

use super::site::{Site, Variable, Ways, edit};

const COMPARISONS: [&str; 6] = ["<", "<=", ">", ">=", "==", "!="];
const LOGIC: [&str; 2] = ["&&", "||"];

/// Each operator becomes the others of its group.
fn operator(site: Site, groups: &[&[&str]]) -> Ways {
    let operator = site.of(&["binary_expression", "assignment_expression", "update_expression"])?.field("operator")?;
    let own = groups.iter().filter(|group| operator.is(group)).flat_map(|group| group.iter());
    operator.becomes(own.filter(|other| **other != operator.kind()))
}

pub fn bound(site: Site) -> Ways {
    operator(site, &[&["<", "<="], &[">", ">="]])
}

pub fn comparison(site: Site) -> Ways {
    // Whether one letter comes before another is mere luck.
    let is_letter = site.binary(&["==", "!="]).is_some_and(|[.., right]| right.is(&["char_literal"]));
    operator(site, &[if is_letter { &["==", "!="] } else { &COMPARISONS }])
}

pub fn logic(site: Site) -> Ways {
    operator(site, &[&LOGIC, &["&", "&&"], &["|", "||"]]).map(|mut ways| {
        ways.retain(|edits| edits[0].with.len() == 2);
        // `a && b && c` may need all of them changed.
        let is_same = |link: &Site| link.field("operator").map(Site::kind) == site.field("operator").map(Site::kind);
        let links: Vec<_> = std::iter::successors(Some(site), |link| link.field("left").filter(is_same)).collect();
        if let ([first, ..], [_, _, ..], false) =
            (&ways[..], &links[..], site.parent().is_some_and(|outer| is_same(&outer)))
        {
            let other = String::from_utf8_lossy(&first[0].with);
            ways.push(links.iter().filter_map(|link| Some(link.field("operator")?.replace(&other))).collect());
        }
        ways
    })
}

pub fn arithmetic(site: Site) -> Ways {
    // Between a digit and its value lies only `+ '0'` or `- '0'`.
    if site.binary(&["+", "-"]).is_some_and(|operands| operands.iter().any(|own| own.is(&["char_literal"]))) {
        return operator(site, &[&["+", "-"]])
            .filter(|_| site.field("right").is_some_and(|own| own.is(&["char_literal"])));
    }
    // `a % a` and its like only switch code off.
    if site.binary(&["*", "+"]).is_some_and(|[left, _, right]| left.text() == right.text()) {
        return operator(site, &[&["+", "*"]]);
    }
    // And so does adding nothing.
    if site.binary(&["="]).is_some_and(|[.., right]| right.is(&["false"]) || right.text() == "0") {
        return None;
    }
    operator(site, &[&["+", "-", "*"], &["*", "/", "%"], &["++", "--"], &["=", "+=", "-="]])
}

fn is_condition(site: Site) -> bool {
    site.parent().is_some_and(|parent| {
        parent.field("condition").is_some_and(|condition| condition.node == site.node)
            || parent.binary(&LOGIC).is_some()
            || parent.is(&["return_statement"])
            || parent.is(&["parenthesized_expression"]) && is_condition(parent)
    })
}

pub fn assignment(site: Site) -> Ways {
    match site.binary(&["=", "=="])? {
        [_, operator, _] if operator.is(&["="]) => operator.becomes(is_condition(site).then_some("==")),
        [_, operator, _] => {
            operator.becomes(site.parent()?.of(&["expression_statement", "for_statement"]).map(|_| "="))
        }
    }
}

pub fn chain(site: Site) -> Ways {
    // `a < b < c`
    if let Some([left, ..]) = site.binary(&COMPARISONS) {
        let [.., middle] = left.binary(&COMPARISONS)?;
        return Some(LOGIC.map(|and| vec![left.after(format!(" {and} {}", middle.text()))]).into());
    }
    // `a == b || c`
    let [left, _, right] =
        site.binary(&LOGIC).filter(|[.., right]| right.is(&["number_literal", "char_literal", "identifier"]))?;
    let [subject, operator, _] = left.binary(&COMPARISONS)?;
    Some(vec![vec![right.before(format!("{} {} ", subject.text(), operator.text()))]])
}

pub fn negation(site: Site) -> Ways {
    if site.is(&["unary_expression"]) {
        return site.field("operator")?.becomes([""]);
    }
    let is_minus = |own: &Site| own.text().starts_with('-');
    let is_beside_minus =
        site.parent()?.of(&["argument_list"]).is_some_and(|list| list.children().iter().any(is_minus));
    let sign = if is_condition(site) { Some("!") } else { is_beside_minus.then_some("-") };
    Some(vec![vec![site.of(&["call_expression", "identifier", "subscript_expression"])?.before(sign?)]])
}

/// `a + b * c` becomes `(a + b) * c`, and `*p++` becomes `(*p)++`.
pub fn brackets(site: Site) -> Ways {
    let around = |first: Site, last: Site| vec![first.before("("), last.after(")")];
    if site.is(&["update_expression"]) {
        let pointer =
            site.field("argument")?.of(&["pointer_expression"]).or(site.parent()?.of(&["pointer_expression"]))?;
        return Some(vec![around(pointer, site.field("argument")?)]);
    }
    let (left, right) = (site.of(&["binary_expression"])?.field("left")?, site.field("right")?);
    let differs = |inner: &Site| {
        inner.field("operator").map(Site::kind) != site.field("operator").map(Site::kind)
            && inner.binary(&COMPARISONS).is_none()
    };
    let inner = |side: Site<'_>, end| side.of(&["binary_expression"]).filter(differs)?.field(end).map(Site::range);
    let wrap = |start: usize, end: usize| vec![edit(start..start, "("), edit(end..end, ")")];
    let ways = [
        inner(right, "left").map(|to| wrap(left.range().start, to.end)),
        inner(left, "right").map(|from| wrap(from.start, right.range().end)),
    ];
    Some(ways.into_iter().flatten().collect()).filter(|_| site.binary(&COMPARISONS).is_none())
}

/// A number, also as the whole body of a macro.
fn number(site: Site, others: impl Fn(i64) -> Vec<i64>) -> Ways {
    let text = site.of(&["number_literal", "preproc_arg"])?.text();
    let digits = text.split([' ', '\t', '/']).next()?;
    let is_length = site.parent()?.is(&["array_declarator"]);
    let own: i64 = digits.parse().ok().filter(|own: &i64| own.abs() < 1 << 20)?;
    // `a + 1` becomes `a`, not `a + 0`.
    let term = site.parent()?.binary(&["+", "-"]).filter(|[.., right]| right.node == site.node);
    let way = |other: i64| match term {
        Some([left, ..]) if other == 0 => Some(vec![edit(left.range().end..site.range().end, "")]),
        Some(_) if other < 0 => None,
        _ => Some(vec![edit(site.range().start..site.range().start + digits.len(), other.to_string())]),
    };
    Some(others(own).into_iter().filter(|&other| other != own && (other > own || !is_length)).filter_map(way).collect())
}

pub fn off_by_one(site: Site) -> Ways {
    number(site, |own| vec![own - 1, own + 1])
}

pub fn other_number(site: Site) -> Ways {
    number(site, |own| vec![-own, 0, 1, own - 2, own + 2])
}

/// Another of the file's characters, the other letter case, or the digit's value.
pub fn character(site: Site) -> Ways {
    // A letter is tested in one case only.
    if let Some([left, operator, right]) = site.binary(&["==", "!="]) {
        let &[_, letter, _] = right.of(&["char_literal"])?.text().as_bytes() else { return None };
        let and = if operator.is(&["=="]) { "||" } else { "&&" };
        let other = format!(" {and} {} {} '{}'", left.text(), operator.text(), char::from(letter ^ 0x20));
        let is_part = site.parent()?.binary(&LOGIC).is_some();
        return letter.is_ascii_alphabetic().then(|| {
            vec![if is_part { vec![site.before("("), site.after(other + ")")] } else { vec![site.after(other)] }]
        });
    }
    let text = site.of(&["char_literal"])?.text();
    let mut others = site.nearest(site.ancestors().last()?, 12, |other| other.is(&["char_literal"]));
    if let [_, own, _] = text.as_bytes() {
        others.extend(
            [own ^ 0x20].into_iter().filter(u8::is_ascii_alphabetic).map(|other| format!("'{}'", char::from(other))),
        );
        others.extend(own.is_ascii_digit().then(|| char::from(*own).into()));
        others.extend(
            [own - 1, own.saturating_add(1)]
                .into_iter()
                .filter(u8::is_ascii_digit)
                .map(|other| format!("'{}'", char::from(other))),
        );
    }
    site.becomes(others.into_iter().filter(|other| *other != text))
}

/// A bound, an index, an argument or a result that lacks its `+ 1` or `- 1`.
pub fn missing_one(site: Site) -> Ways {
    let parent = site
        .of(&["identifier", "binary_expression", "subscript_expression", "call_expression", "pointer_expression"])?
        .parent()?;
    let is = |field| parent.field(field).is_some_and(|own| own.node == site.node);
    let is_number = is_number(site) && site.binary(&LOGIC).or(site.binary(&COMPARISONS)).is_none();
    let is_value = is("index")
        || is("value")
        || parent.is(&["argument_list", "return_statement"])
        || is("right") && parent.binary(&[&COMPARISONS[..], &["="]].concat()).is_some();
    Some([" + 1", " - 1"].map(|one| vec![site.after(one)]).into()).filter(|_| is_number && is_value)
}

/// Whether it is no array, pointer or structure, as far as the declarations show.
fn is_number(site: Site) -> bool {
    let is_plain =
        |name: String| site.variables().iter().any(|own| own.name == name && ["", "constant"].contains(&&*own.shape));
    !site.is(&["identifier"]) && !site.text().starts_with('&') || is_plain(site.text())
}

fn is_use(site: Site) -> bool {
    let names = |field| site.parent().and_then(|parent| parent.field(field)).is_some_and(|own| own.node == site.node);
    !names("declarator")
        && !names("function")
        && !names("name")
        && site.ancestors().any(|outer| outer.is(&["compound_statement"]))
}

pub fn variable(site: Site) -> Ways {
    let (name, variables) = (site.of(&["identifier"]).filter(|&site| is_use(site))?.text(), site.variables());
    let own = variables.iter().find(|own| own.name == name)?;
    site.becomes(
        variables
            .iter()
            .filter(|other| other.shape == own.shape && other.name != name)
            .take(10)
            .map(|other| &other.name),
    )
}

/// A number where a variable or its square belongs, and the other way round.
pub fn fixed_number(site: Site) -> Ways {
    let [_, operator, right] = site.binary(&[&COMPARISONS[..], &["*", "/", "%", "+", "-"]].concat())?;
    let variables = site.variables();
    // What a loop elsewhere leaves in its counter is right only by luck.
    let counter = |own: Site| Some(own.field("update")?.field("argument")?.text());
    let counters: Vec<_> = site.ancestors().last()?.descendants().into_iter().filter_map(counter).collect();
    let is_spent =
        |name: &String| counters.contains(name) && site.ancestors().filter_map(counter).all(|own| own != *name);
    let names = variables
        .iter()
        .filter(|other| other.shape.is_empty() && !is_spent(&other.name))
        .take(8)
        .map(|other| &other.name);
    // Counting from 0, the last of n is n - 1.
    let is_last = operator.is(&[">", "<="]);
    let bounds = |name: &String| {
        [format!("{name} - 1"), format!("{name} * {name} - 1"), name.clone(), format!("{name} * {name}")]
            .into_iter()
            .take(if is_last { 3 } else { 4 })
    };
    match right.kind() {
        "number_literal" if right.text() == "0" => None,
        "number_literal" if operator.is(&COMPARISONS) => right.becomes(names.flat_map(bounds)),
        "number_literal" => right.becomes(names),
        "identifier" if operator.is(&COMPARISONS) && is_number(right) => {
            right.becomes(bounds(&right.text()).filter(|own| own.contains('*')))
        }
        _ => None,
    }
}

/// Two arguments, two indexes, the two results of `?:`, or the sides of `&&` and `||`.
pub fn operand_order(site: Site) -> Ways {
    let operands = match site.kind() {
        "argument_list" => {
            site.children().into_iter().filter(|own| !own.is(&["string_literal"]) && is_number(*own)).collect()
        }
        "subscript_expression" => vec![site.field("argument")?.field("index")?, site.field("index")?],
        "conditional_expression" => vec![site.field("consequence")?, site.field("alternative")?],
        _ => {
            let [left, operator, right] = site.binary(&["&&", "||", "-"])?;
            vec![left.binary(&[operator.kind()]).map_or(left, |[.., last]| last), right]
        }
    };
    Some(
        operands.windows(2).filter(|pair| pair[0].text() != pair[1].text()).map(|pair| pair[0].swap(pair[1])).collect(),
    )
}

pub fn stray_operand(site: Site) -> Ways {
    let [left, _, right] = site.binary(&["&&", "||", "+", "-", "*"])?;
    Some(vec![
        vec![edit(left.range().end..right.range().end, "")],
        vec![edit(left.range().start..right.range().start, "")],
    ])
}

/// One more test beside this one: itself with a variable's fellow or another character, or a test from nearby.
pub fn missing_condition(site: Site) -> Ways {
    let is_test = |own: &Site| {
        is_condition(*own) && own.binary(&LOGIC).is_none() && !own.is(&["parenthesized_expression", "number_literal"])
    };
    let (text, variables) = (Some(site).filter(is_test)?.text(), site.variables());
    let fellows = |name: Site| {
        let own = variables.iter().find(|own| own.name == name.text())?;
        let declaration = |own: &Variable| own.site.parent().map(Site::range);
        let is_fellow = |other: &&Variable| {
            other.shape == own.shape && (!own.shape.is_empty() || declaration(other) == declaration(own))
        };
        Some(variables.iter().filter(is_fellow).take(4).map(|other| other.name.clone()).collect())
    };
    let mut others = Vec::new();
    for part in site.descendants() {
        let fellows = match part.kind() {
            "identifier" => fellows(part).unwrap_or_default(),
            "char_literal" => part.nearest(site.ancestors().last()?, 4, |other| other.is(&["char_literal"])),
            _ => continue,
        };
        let (before, after) = (site.range().start..part.range().start, part.range().end..site.range().end);
        let [before, after] = [before, after].map(|range| super::site::text(&site.source.text()[range]));
        others.extend(fellows.iter().map(|other| format!("{before}{other}{after}")).filter(|other| *other != text));
    }
    // A test that guards others comes first among them.
    let is_first = |own: &Site| {
        own.parent().and_then(|parent| parent.binary(&LOGIC)).is_none_or(|[left, ..]| left.node == own.node)
    };
    let is_guard = |own: &Site| is_first(&site) && is_test(own) && is_first(own) && own.fits_at(site);
    let guards = site.nearest(site.function()?, 12, is_guard);
    let joint = site.parent()?.binary(&LOGIC).map(|[_, operator, _]| operator.kind());
    let with = |joint| {
        let before = guards.iter().map(move |guard| site.before(format!("{guard} {joint} ")));
        others.iter().map(move |other| site.after(format!(" {joint} {other}"))).chain(before)
    };
    let joints = LOGIC.into_iter().filter(|own| joint.is_none_or(|joint| joint == *own));
    Some(joints.flat_map(with).map(|edit| vec![edit]).collect())
}

/// A count of boxes where `memset` wants one of bytes.
pub fn byte_count(site: Site) -> Ways {
    site.field("function").filter(|name| name.text().starts_with("mem"))?;
    let [array, _, count] = site.field("arguments")?.children()[..] else { return None };
    count.becomes([format!("sizeof({})", array.text()), format!("({}) * sizeof({}[0])", count.text(), array.text())])
}

/// The format and the places to store, if it calls `scanf`.
fn scanf(site: Site) -> Option<(Site, Vec<Site>)> {
    let mut arguments =
        site.field("function").filter(|name| name.text().starts_with("scanf")).and(site.field("arguments"))?.children();
    let places = arguments.split_off(arguments.len().min(1));
    Some((arguments.pop()?.of(&["string_literal"])?, places))
}

pub fn ampersand(site: Site) -> Ways {
    let toggle = |place: Site| match place.token("&") {
        Some(ampersand) => vec![ampersand.replace("")],
        None => vec![place.before("&")],
    };
    Some(scanf(site)?.1.into_iter().map(toggle).collect())
}

pub fn format(site: Site) -> Ways {
    if let Some([place, _, call]) =
        site.binary(&["="]).filter(|_| site.parent().is_some_and(|parent| parent.is(&["expression_statement"])))
    {
        return site.becomes((call.text() == "getchar()").then(|| format!("scanf(\" %c\", &{})", place.text())));
    }
    let (format, places) = scanf(site)?;
    let text = format.text();
    let inner = text.trim_matches('"');
    let trimmed = inner.trim_end_matches("\\n").trim_end();
    // A string overruns a single character, though it may seem to work.
    let is_single = places.iter().any(|place| place.token("&").is_some());
    let whole = ["%d", " %c", "%s"]
        .into_iter()
        .filter(|one| !is_single || *one != "%s")
        .map(|one| vec![one; places.len()].concat());
    let others = [format!(" {inner}"), trimmed.into(), format!(" {trimmed}")].into_iter().chain(whole);
    format.becomes(others.filter(|other| other != inner && !other.is_empty()).map(|other| format!("\"{other}\"")))
}
