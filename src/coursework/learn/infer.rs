//! Makes a coursework file from a few runs of a reference.

use super::messages::{Gaps, Wins};
use super::observe::{Numbers, Observer};
use super::screens::{observe_larger, set_screens, wide_label_alignment, win_length};
use super::{Inexpressible, Refusal};
use crate::coursework::judge::{Options, Playable, Runner};
use crate::coursework::suite::{Session, Step};
use crate::game::Size;
use crate::game::dialogue::Engine;
use crate::game::standard::{Choices, Coursework, SizeKey};

/// A file that may reproduce a reference, and how much of the game the reference plays.
pub struct Inferred {
    pub coursework: Coursework,
    pub sizes: Vec<Size>,
    pub asks_size: bool,
    pub refuses_sizes: bool,
}

impl Inferred {
    pub fn can_play(&self, session: &Session) -> bool {
        session.rules().is_some_and(|rules| self.sizes.contains(&rules.size()))
            && (self.refuses_sizes || !session.steps.contains(&Step::SizeRefused))
    }
}

/// What the reference does not show stays as in `base`. The file is not yet validated.
pub fn infer(program: &dyn Playable, base: &Coursework, wins: Wins, options: Options) -> Result<Inferred, Refusal> {
    let mut observer = Observer { runner: Runner::new(program, Engine::built_in(), options), asks_size: true };
    let classic = find_classic_board(&mut observer)?;
    let mut coursework = base.clone();
    coursework.learnt = None;
    coursework.game.marks = classic.marks.into();
    coursework.game.win_length.insert(SizeKey(Size::CLASSIC), Choices(vec![3]));

    let gaps = Gaps::observe(&observer, &classic, wins)?;
    let mut screens = vec![gaps.around()?];
    if observer.asks_size {
        for size in Size::ALL.into_iter().filter(|&size| size != Size::CLASSIC) {
            let Some(numbers) = observer.numbers(size)? else { continue };
            screens.push(observe_larger(&observer, &numbers, size, &screens[0])?);
            coursework.game.win_length.insert(SizeKey(size), Choices(vec![win_length(&numbers, size)]));
            coursework.screen.wide_labels = Choices(vec![wide_label_alignment(&observer, &numbers, size)?]);
        }
    }
    let sizes: Vec<_> = screens.iter().map(|screen| screen.size).collect();
    gaps.learn_prompts(&screens, &mut coursework)?;
    gaps.learn_ends(&mut coursework)?;
    let refuses_sizes = gaps.learn_opening(&observer, &mut coursework)?;
    if refuses_sizes && sizes.len() > 1 {
        coursework.game.win_length.retain(|SizeKey(size), _| sizes.contains(size));
    }
    set_screens(&mut coursework, &screens);
    Ok(Inferred { coursework, sizes, asks_size: observer.asks_size, refuses_sizes })
}

/// Finds the 3×3 board, and so settles whether the reference asks for a size. One that does not takes the size for a
/// move, and shows a board that is not empty. If neither way works, the refusal is that of the first.
fn find_classic_board(observer: &mut Observer) -> Result<Numbers, Refusal> {
    let refusal = match observer.numbers(Size::CLASSIC) {
        Ok(Some(numbers)) => return Ok(numbers),
        Ok(None) => Inexpressible::NoBoard.into(),
        Err(refusal) => refusal,
    };
    observer.asks_size = false;
    match observer.numbers(Size::CLASSIC) {
        Ok(Some(numbers)) => Ok(numbers),
        Ok(None) | Err(_) => Err(refusal),
    }
}
