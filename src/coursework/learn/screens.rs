//! Cuts what a reference prints around its numbers into the heading, the board and the footer of each size.

use super::generalise::{Seen, generalise};
use super::observe::{Numbers, Observer, common_prefix, common_suffix, top_row_win};
use super::{Inexpressible, Refusal};
use crate::coursework::diagnose::is_worded;
use crate::game::standard::{Alignment, Coursework, OwnScreen, Placeholder, SizeKey, Template};
use crate::game::{Player, Size};

/// What one size shows around the numbers of its board.
pub struct Around {
    pub size: Size,
    /// The text from a move to the first number.
    pub above: String,
    pub numbers: String,
    /// The text from the last number to the prompt.
    pub below: String,
    /// These are player 1's.
    pub prompts: Prompts,
}

/// How one player is asked for a move, and asked again after a bad one.
pub struct Prompts {
    pub first: String,
    pub refusal: String,
}

/// One size's screen, in the parts that a coursework file has.
struct ScreenParts {
    size: Size,
    heading: Seen,
    board: Vec<String>,
    footer: Seen,
}

/// Where the first move is read in `gap`, the text between a game's first two boards. `refused` starts at the same
/// place in a game whose first move is refused, so the two part at about the end of the prompt.
pub fn prompt_end(numbers: &Numbers, gap: &str, refused: &str) -> usize {
    let shared = common_prefix(gap, refused);
    if let Some(read) = numbers.game.reads.first()
        && let Some(read_in_gap) = read.checked_sub(numbers.first_end())
        && shared.is_char_boundary(read_in_gap)
    {
        return read_in_gap;
    }
    // A refusal may start as a screen does, with a clear or a new line.
    let prompt = shared.trim_end_matches(['\n', '\x0c']);
    if prompt.ends_with(' ') { prompt.len() } else { shared.trim_end_matches('\x0c').len() }
}

/// Observes the screen of a larger size. What is under its board must take as many lines as on the `classic` 3×3.
pub fn observe_larger(observer: &Observer, numbers: &Numbers, size: Size, classic: &Around) -> Result<Around, Refusal> {
    let game = &numbers.game.text;
    let gap_start = numbers.first_end();
    let gap = &game[gap_start..numbers.second_start];
    let refused = observer.play(&size.side().to_string(), &format!("99 {}n", top_row_win(size)))?.text;
    let after_prompt = &gap[prompt_end(numbers, gap, refused.get(gap_start..).unwrap_or_default())..];
    let above = common_suffix(after_prompt, &game[..numbers.first_start]);
    let below: String = gap.split_inclusive('\n').take(classic.below.matches('\n').count()).collect();

    let second_screen = numbers.second_start - above.len();
    let prompt = game.get(gap_start + below.len()..second_screen).ok_or(Inexpressible::Screens)?;
    // The other game is the same, with the refusal put in before its second screen.
    let refusal = refused.get(second_screen..).and_then(|rest| rest.strip_suffix(&game[second_screen..]));
    let prompts = Prompts { first: prompt.into(), refusal: refusal.ok_or(Inexpressible::Screens)?.into() };
    Ok(Around { size, above: above.into(), numbers: numbers.text.clone(), below, prompts })
}

/// Each screen of the game in `numbers` shows the last row untouched, and there are two for each mark of the winner.
pub fn win_length(numbers: &Numbers, size: Size) -> u8 {
    let first_label = (size.boxes() - size.side()).to_string();
    let last_row = &numbers.text[numbers.text.rfind(&first_label).unwrap_or_default()..];
    let screens = numbers.game.text.matches(last_row).count();
    (screens / 2).min(99) as u8
}

/// Where two-digit numbers stand, as seen from which digit of box 10 a mark takes the place of.
pub fn wide_label_alignment(observer: &Observer, numbers: &Numbers, size: Size) -> Result<Alignment, Refusal> {
    let game = observer.play(&size.side().to_string(), &format!("10 {}n", top_row_win(size)))?.text;
    let with_mark_on_right = numbers.text.replacen("10", &format!(" {}", numbers.marks[0]), 1);
    Ok(if game.contains(&with_mark_on_right) { Alignment::Right } else { Alignment::Left })
}

/// `screens` start with that of 3×3. A larger size gets a part of its own only where that one does not grow into it.
pub fn set_screens(coursework: &mut Coursework, screens: &[Around]) {
    let by_size: Vec<_> = screens.iter().map(|screen| cut_screen(screen, coursework)).collect();
    let headings: Vec<_> = by_size.iter().map(|parts| parts.heading.clone()).collect();
    let footers: Vec<_> = by_size.iter().map(|parts| parts.footer.clone()).collect();

    let screen = &mut coursework.screen;
    screen.heading = common_template(&headings, &screen.heading);
    screen.footer = common_template(&footers, &screen.footer);
    screen.board.clone_from(&by_size[0].board);
    screen.sizes.clear();
    for ScreenParts { size, heading, board, footer } in by_size.into_iter().skip(1) {
        let mut exceptions = OwnScreen::default();
        if !heading.fits(&screen.heading) {
            exceptions.heading = Some(Template::literal(&heading.text));
        }
        if !footer.fits(&screen.footer) {
            exceptions.footer = Some(Template::literal(&footer.text));
        }
        let grown_board = screen.on(size).map(|(_, picture, _)| picture.numbered().0);
        if grown_board != Some(board.join("\n") + "\n") {
            exceptions.board = Some(board);
        }
        if exceptions != OwnScreen::default() {
            screen.sizes.insert(SizeKey(size), exceptions);
        }
    }
}

/// The board is the lines with the numbers, and the lines of a frame that touch them.
fn cut_screen(screen: &Around, coursework: &Coursework) -> ScreenParts {
    let first_row_start = screen.above.rfind(['\n', '\x0c']).map_or(0, |end| end + 1);
    let lines_above = screen.above[..first_row_start].split_inclusive(['\n', '\x0c']).rev();
    let frame_above: usize = lines_above.take_while(|line| is_frame(line)).map(str::len).sum();
    let (heading, before_numbers) = screen.above.split_at(first_row_start - frame_above);

    let mut lines_below = screen.below.split_inclusive('\n');
    let rest_of_last_row = lines_below.next().map_or(0, str::len);
    let frame_below: usize = lines_below.take_while(|line| is_frame(line)).map(str::len).sum();
    let (after_numbers, footer) = screen.below.split_at(rest_of_last_row + frame_below);

    let board = [before_numbers, &screen.numbers, after_numbers].concat();
    ScreenParts {
        size: screen.size,
        heading: Seen::new(heading, coursework, screen.size, Player::One),
        board: board.split_terminator('\n').map(String::from).collect(),
        footer: Seen::new(footer, coursework, screen.size, Player::One),
    }
}

fn is_frame(line: &str) -> bool {
    let is_text = is_worded(line.as_bytes())
        || line.contains(|character: char| character.is_ascii_digit() || character == '\x0c');
    line.ends_with('\n') && line != "\n" && !is_text
}

/// A template for the forms of all sizes, or failing that for the first alone.
fn common_template(forms: &[Seen], known: &Template) -> Template {
    let allowed = [Placeholder::Side, Placeholder::LastBox];
    generalise(forms, known, &allowed)
        .or_else(|| generalise(&forms[..1], known, &allowed))
        .expect("one text always fits itself")
}
