//! Makes one message with placeholders from the forms in which it was seen.

use crate::coursework::{Placeholder, Template};

/// A text, and what the placeholders stood for when it was printed.
pub type Seen = (String, Vec<(Placeholder, String)>);

pub fn fits(template: &Template, seen: &[Seen]) -> bool {
    seen.iter().all(|(text, values)| template.fill(values) == *text)
}

/// `known` if it fits. A number that is always the size, or the last box, is taken for that even if one size alone was seen.
pub fn generalise(seen: &[Seen], known: &Template, allowed: &[Placeholder]) -> Option<Template> {
    if fits(known, seen) {
        return Some(known.clone());
    }
    let tokens: Vec<_> = seen.iter().map(|(text, _)| tokens(text)).collect();
    let piece = |at: usize| {
        let stands_for = |placeholder: &&Placeholder| {
            seen.iter().zip(&tokens).all(|((_, values), own)| {
                own.get(at).is_some_and(|token| values.contains(&(**placeholder, token.clone())))
            })
        };
        let is_word = |index: Option<usize>| {
            index.and_then(|index| tokens[0].get(index)).is_some_and(|token| token.starts_with(char::is_alphanumeric))
        };
        let marks = [Placeholder::Mark1, Placeholder::Mark2];
        // A mark inside a word is only a letter, and one that is no letter may be part of a frame.
        let is_mark = !is_word(at.checked_sub(1)) && is_word(Some(at)) && !is_word(Some(at + 1));
        let placeholder = allowed.iter().chain(marks.iter().filter(|_| is_mark)).find(stands_for);
        placeholder.map_or_else(|| Template::literal(&tokens[0][at]).0, |placeholder| placeholder.name().to_owned())
    };
    Some(Template((0..tokens[0].len()).map(piece).collect())).filter(|template| fits(template, seen))
}

/// Whole numbers, and single characters.
fn tokens(text: &str) -> Vec<String> {
    text.chars()
        .collect::<Vec<_>>()
        .chunk_by(|one, next| one.is_ascii_digit() && next.is_ascii_digit())
        .map(String::from_iter)
        .collect()
}
