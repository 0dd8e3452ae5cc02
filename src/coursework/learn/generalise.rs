//! Makes one message with placeholders from the forms in which it was seen.
//!
//! "Player 1 wins!" and "Player 2 wins!" give "Player {player} wins!", if the numbers are those of the winners.

use crate::game::dialogue::values;
use crate::game::standard::{Coursework, Placeholder, Template};
use crate::game::{Player, Size};

/// One form of a message.
#[derive(Clone)]
pub struct Seen {
    pub text: String,
    /// What the placeholders stood for when it was printed.
    pub values: Vec<(Placeholder, String)>,
}

impl Seen {
    /// A text that was printed on this size, to or about this player.
    pub fn new(text: &str, coursework: &Coursework, size: Size, player: Player) -> Self {
        Self { text: text.to_owned(), values: values(coursework, size, player) }
    }

    pub fn fits(&self, template: &Template) -> bool {
        template.fill(&self.values) == self.text
    }
}

/// A template that gives every form, which is the `known` one if that does. A number that is always the size, or the
/// last box, is taken for that even if one size alone was seen.
pub fn generalise(forms: &[Seen], known: &Template, allowed: &[Placeholder]) -> Option<Template> {
    let fits_all = |template: &Template| forms.iter().all(|form| form.fits(template));
    if fits_all(known) {
        return Some(known.clone());
    }
    let tokens_by_form: Vec<_> = forms.iter().map(|form| tokens(&form.text)).collect();
    let mut text = String::new();
    for (at, token) in tokens_by_form[0].iter().enumerate() {
        let stands_here_in_every_form = |placeholder: &Placeholder| {
            forms.iter().zip(&tokens_by_form).all(|(form, tokens)| {
                tokens.get(at).is_some_and(|token| form.values.contains(&(*placeholder, token.clone())))
            })
        };
        let mut candidates = allowed.to_vec();
        if may_be_mark(&tokens_by_form[0], at) {
            candidates.extend([Placeholder::Mark1, Placeholder::Mark2]);
        }
        match candidates.into_iter().find(stands_here_in_every_form) {
            Some(placeholder) => text.push_str(placeholder.name()),
            None => text.push_str(&Template::literal(token).0),
        }
    }
    let template = Template(text);
    if fits_all(&template) { Some(template) } else { None }
}

/// A mark inside a word is only a letter, and one that is no letter may be part of a frame.
fn may_be_mark(tokens: &[String], at: usize) -> bool {
    let is_alphanumeric = |token: &String| token.starts_with(char::is_alphanumeric);
    is_alphanumeric(&tokens[at])
        && !tokens[..at].last().is_some_and(is_alphanumeric)
        && !tokens.get(at + 1).is_some_and(is_alphanumeric)
}

/// Cuts a text into whole numbers and single characters.
fn tokens(text: &str) -> Vec<String> {
    let characters: Vec<_> = text.chars().collect();
    characters.chunk_by(|one, next| one.is_ascii_digit() && next.is_ascii_digit()).map(String::from_iter).collect()
}
