//! What the page needs to know of the coursework, for games of two players.

use serde::Serialize;

use crate::base::text::without_escapes;
use crate::game::dialogue::{Engine, Event};
use crate::game::{Outcome, Player, Rules, Size};

#[derive(Serialize)]
pub struct Facts<'a> {
    marks: &'a [char],
    sizes: Vec<SizeFacts>,
    /// The messages for each player's win, and for a tie, on one line.
    wins: [String; 2],
    tie: String,
}

#[derive(Serialize)]
struct SizeFacts {
    size: u8,
    /// This is `None` if the size is not on offer.
    win_length: Option<u8>,
    /// Solo games and hints use this length, whatever the coursework says.
    usual_win_length: u8,
}

pub fn facts(engine: &Engine) -> Facts<'_> {
    let message = |outcome| {
        let mut printed = Vec::new();
        engine.render(Event::Over(outcome), &mut printed);
        let text = String::from_utf8_lossy(&without_escapes(&printed)).replace(char::is_control, " ");
        text.split_whitespace().collect::<Vec<_>>().join(" ")
    };
    let on_size = |size: Size| SizeFacts {
        size: size.side(),
        win_length: engine.rules(size).map(|rules| rules.win_length()),
        usual_win_length: Rules::usual(size).win_length(),
    };
    Facts {
        marks: &engine.coursework().game.marks,
        sizes: Size::ALL.map(on_size).into(),
        wins: Player::BOTH.map(|player| message(Outcome::Win(player))),
        tie: message(Outcome::Tie),
    }
}
