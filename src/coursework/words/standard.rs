//! Which standard a program is held to.

use crate::base::text::inert;
use crate::game::standard::{Coursework, Standard};

/// The words that follow "The standard is".
pub fn name(coursework: &Coursework) -> String {
    match coursework.standard() {
        Standard::Reconstructed => "reconstructed from the coursework's text, not recorded from its exe".into(),
        Standard::Edited => "an edited coursework file".into(),
        Standard::Learnt { reference, edited } => {
            format!("learnt from {}{}", inert(reference), if edited { ", then edited" } else { "" })
        }
    }
}
