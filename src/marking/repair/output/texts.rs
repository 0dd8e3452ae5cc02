//! The edits of a format: its words, its spaces, its line ends, and how it shows a number.

use std::collections::HashSet;

use super::print::{Format, Print};
use super::{Expected, has_letter, is_blank};
use crate::marking::repair::Kind;
use crate::marking::repair::budget::take_steps;
use crate::marking::repair::candidate::List;

const WHOLE: [char; 3] = ['d', 'i', 'u'];
const FRACTION: [char; 3] = ['f', 'g', 'e'];

const STEPS_PER_REWRITE: usize = 20;

/// A change of a format that can be made in many prints alike.
#[derive(Clone, PartialEq, Eq, Hash)]
enum Rewrite {
    EndLine,
    /// Each text in this slot that is `old` becomes `new`.
    Text {
        slot: Slot,
        old: String,
        new: String,
    },
    /// All of the texts become these.
    Layout(Vec<String>),
    /// Each conversion with one of these letters gets the style, or only the one at this index does.
    Style {
        letters: [char; 3],
        style: String,
        only: Option<usize>,
    },
}

/// Where a text stands among the conversions of its format.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Slot {
    Alone,
    First,
    Between,
    Last,
}

impl Slot {
    fn of(index: usize, format: &Format) -> Self {
        match format.conversions.len() {
            0 => Self::Alone,
            _ if index == 0 => Self::First,
            count if index == count => Self::Last,
            _ => Self::Between,
        }
    }
}

/// A slip of format is mostly made in every branch, and the tests may not run them all. So each rewrite is tried in all
/// the prints with the same format, and only then in one print, in those with as many values, and in all.
pub fn add_rewrites(prints: &[Print], expected: &Expected, list: &mut List) {
    let mut widely_tried = HashSet::new();
    let mut wider = Vec::new();
    for print in prints {
        let copies: Vec<_> = prints.iter().filter(|other| other.format == print.format).collect();
        if !take_steps(prints.len()) {
            return;
        }
        for rewrite in rewrites(print, expected) {
            if std::ptr::eq(copies[0], print) {
                add(&rewrite, copies.iter().copied(), list);
            }
            add(&rewrite, [print], list);
            let key = (rewrite, print.format.conversions.len());
            if widely_tried.insert(key.clone()) {
                wider.push(key);
            }
        }
    }
    for (rewrite, values) in wider {
        add(&rewrite, prints.iter().filter(|print| print.format.conversions.len() == values), list);
        add(&rewrite, prints, list);
    }
}

fn add<'a>(rewrite: &Rewrite, prints: impl IntoIterator<Item = &'a Print<'a>>, list: &mut List) {
    let mut edits = Vec::new();
    let mut kind: Option<Kind> = None;
    for print in prints.into_iter().take_while(|_| take_steps(STEPS_PER_REWRITE)) {
        let format = rewrite.applied_to(&print.format);
        if format != print.format && !format.is_empty() {
            let its_kind = kind_of_change(&print.format, &format);
            kind = Some(kind.map_or(its_kind, |kind| kind.joined_with(its_kind)));
            edits.extend(print.rewritten(&format));
        }
    }
    if let Some(kind) = kind {
        list.add(kind, edits);
    }
}

fn kind_of_change(old: &Format, new: &Format) -> Kind {
    let differs_only_in = |signs: &[char]| {
        old.texts.iter().zip(&new.texts).all(|(old, new)| old.replace(signs, "") == new.replace(signs, ""))
    };
    if old.conversions != new.conversions {
        Kind::NumberFormat
    } else if differs_only_in(&['\n']) {
        Kind::LineEnd
    } else if differs_only_in(&[' ', '\t']) {
        Kind::Spacing
    } else {
        Kind::Message
    }
}

impl Rewrite {
    fn applied_to(&self, format: &Format) -> Format {
        let mut changed = format.clone();
        match self {
            Self::EndLine if changed.last_text().ends_with('\n') => {}
            Self::EndLine => changed.last_text().push('\n'),
            Self::Text { slot, old, new } => {
                for (index, text) in changed.texts.iter_mut().enumerate() {
                    if text == old && Slot::of(index, format) == *slot {
                        text.clone_from(new);
                    }
                }
            }
            Self::Layout(texts) if texts.len() == format.texts.len() => changed.texts.clone_from(texts),
            Self::Layout(_) => {}
            Self::Style { letters, style, only } => {
                for (index, conversion) in changed.conversions.iter_mut().enumerate() {
                    if conversion.ends_with(letters) && only.is_none_or(|only| only == index) {
                        let length_and_letter = conversion.trim_start_matches(|sign: char| !sign.is_ascii_alphabetic());
                        *conversion = format!("%{style}{}", length_and_letter.replace(['g', 'e'], "f"));
                    }
                }
            }
        }
        changed
    }
}

fn rewrites(print: &Print, expected: &Expected) -> Vec<Rewrite> {
    let format = &print.format;
    let values = format.conversions.len();
    let mut rewrites = vec![Rewrite::EndLine];
    for (index, old) in format.texts.iter().enumerate() {
        let slot = Slot::of(index, format);
        let mut texts = respaced(old);
        if slot == Slot::Alone && has_letter(old) {
            texts.extend(messages(print, old, expected));
        } else if slot != Slot::Alone || is_blank(old) {
            let gaps = expected.gaps.iter().filter(|gap| may_be_label(gap, format)).cloned();
            texts.extend(gaps.chain(["", " ", "\n"].map(String::from)));
        }
        rewrites.extend(texts.into_iter().filter(|new| new != old).map(|new| Rewrite::Text {
            slot,
            old: old.clone(),
            new,
        }));
    }
    if values > 0 {
        let fits = |layout: &Vec<String>| layout.iter().all(|text| may_be_label(text, format));
        rewrites.extend(expected.layouts(values).into_iter().filter(fits).map(Rewrite::Layout));
    }
    for (letters, styles) in [(WHOLE, &expected.whole_styles), (FRACTION, &expected.fraction_styles)] {
        for style in styles {
            let places = [None].into_iter().chain((0..values.min(4)).map(Some));
            rewrites.extend(places.map(|only| Rewrite::Style { letters, style: style.clone(), only }));
        }
    }
    rewrites
}

/// The text with a little more or less white space.
fn respaced(text: &str) -> Vec<String> {
    let mut texts = vec![
        text.replace("/n", "\n"),
        text.trim_start_matches(' ').into(),
        text.trim_ascii_start().into(),
        text.trim_ascii_end().into(),
        text.split('\n').map(|line| line.trim_matches([' ', '\t'])).collect::<Vec<_>>().join("\n"),
        format!("{text} "),
        format!(" {text}"),
        format!("\n{text}"),
    ];
    texts.extend(text.strip_suffix([' ', '\t', '\n']).map(String::from));
    texts.extend(text.strip_prefix([' ', '\t', '\n']).map(String::from));
    if text.ends_with('\n') {
        texts.push(format!("{text}\n"));
    }
    texts
}

/// A number may get a label of one word. More than that is a prompt or a message, which belongs elsewhere.
fn may_be_label(text: &str, format: &Format) -> bool {
    let words = text.split_ascii_whitespace().filter(|word| has_letter(word)).count();
    words == 0 || !format.conversions.is_empty() && (words == 1 || format.texts.iter().any(|text| has_letter(text)))
}

/// The lines that a message may have been meant to be. A message that is always printed cannot become an answer.
fn messages(print: &Print, old: &str, expected: &Expected) -> Vec<String> {
    let words = old.trim_ascii();
    if expected.lines.iter().any(|line| line == words) {
        return Vec::new();
    }
    let may_be_meant = |line: &&String| {
        let is_misspelt = strsim::normalized_levenshtein(&line.to_lowercase(), &words.to_lowercase()) > 0.6;
        is_misspelt && !expected.is_echo(line)
            || expected.is_fixed(line) && (print.is_conditional() || expected.is_in_every_test(line))
    };
    expected.lines.iter().filter(may_be_meant).map(|line| old.replacen(words, line, 1)).collect()
}
