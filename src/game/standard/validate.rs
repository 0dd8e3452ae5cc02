//! Refuses a coursework that is well formed, but that no engine could play or no rubric could mark.

use super::{Behaviour, Coursework, Picture, Placeholder, SizeKey, Template};
use crate::base::text::{list, shorten};
use crate::game::{Rules, Size};
use crate::marking::{FileName, Points, RequiredFunction};

/// The most bytes in a message, and in the picture of a board.
const MAX_TEXT: usize = 4096;

/// The path of a value that cannot be, such as `screen.board.2`, and the cause.
type Impossible = (String, String);

impl Coursework {
    pub fn validate(&self) -> Result<(), Impossible> {
        require(self.format == 1, "format", "this ttt reads only format 1; a later release may read the file")?;
        self.validate_game()?;
        self.validate_messages()?;
        self.validate_screens()?;
        self.validate_submission()?;
        self.validate_rubric()
    }

    fn validate_game(&self) -> Result<(), Impossible> {
        let is_mark = |mark: &char| !mark.is_whitespace() && !mark.is_control() && !mark.is_ascii_digit();
        let marks = &self.game.marks;
        let are_marks = marks.len() == 2 && marks[0] != marks[1] && marks.iter().all(is_mark);
        require(are_marks, "game.marks", "the marks must be two different visible characters, and no digits")?;
        require(!self.game.win_length.is_empty(), "game.win_length", "at least one size must be on offer")?;
        for (SizeKey(size), lengths) in &self.game.win_length {
            let are_possible = lengths.0.iter().all(|&length| Rules::new(*size, length).is_some());
            let cause = format!("a win length is from 3 to the board's side, which is {}", size.side());
            require(are_possible, &format!("game.win_length.{}", size.side()), &cause)?;
        }
        Ok(())
    }

    fn validate_messages(&self) -> Result<(), Impossible> {
        use Placeholder::{LastBox, Mark, Player, Score1, Score2, Side};
        for (key, message) in self.messages.by_key() {
            let checked = match key {
                "move" => check_message(message, &[Player, Mark, Side, LastBox], &[&[Player, Mark]]),
                "invalid" => check_message(message, &[Player, Mark, Side, LastBox], &[]),
                "win" => check_message(message, &[Player, Mark], &[&[Player, Mark]]),
                "score" => check_message(message, &[Score1, Score2], &[&[Score1], &[Score2]]),
                _ => check_message(message, &[], &[]),
            };
            checked.map_err(|cause| (format!("messages.{key}"), cause))?;
        }
        Ok(())
    }

    fn validate_screens(&self) -> Result<(), Impossible> {
        for (SizeKey(size), screen) in &self.screen.sizes {
            let path = format!("screen.sizes.{}", size.side());
            if let Some(heading) = &screen.heading {
                validate_screen_text(heading, &format!("{path}.heading"))?;
            }
            if let Some(footer) = &screen.footer {
                validate_screen_text(footer, &format!("{path}.footer"))?;
            }
            if let Some(board) = &screen.board {
                self.validate_board(board, *size, &format!("{path}.board"))?;
            }
        }
        validate_screen_text(&self.screen.heading, "screen.heading")?;
        validate_screen_text(&self.screen.footer, "screen.footer")?;
        self.validate_board(&self.screen.board, Size::CLASSIC, "screen.board")
    }

    fn validate_board(&self, lines: &[String], size: Size, path: &str) -> Result<(), Impossible> {
        check_text(&lines.join("\n")).map_err(|cause| (path.to_owned(), cause))?;
        let alignment = self.screen.wide_labels.0[0];
        Picture::parse(lines, size, alignment).map_err(|(index, cause)| (format!("{path}.{index}"), cause))?;
        Ok(())
    }

    fn validate_submission(&self) -> Result<(), Impossible> {
        let submission = &self.submission;
        require(FileName(&submission.file_name).is_sound(), "submission.file_name", FileName::MUST_BE)?;
        let cause = RequiredFunction::MUST_BE;
        require(RequiredFunction::may_be_named(&submission.board_function), "submission.board_function", cause)?;
        require(RequiredFunction::may_be_named(&submission.result_function), "submission.result_function", cause)
    }

    fn validate_rubric(&self) -> Result<(), Impossible> {
        let cause = "the sizes and the session are all worth 0, so nobody could earn a point";
        require(self.full_mark() > Points::ZERO, "rubric", cause)?;
        let weighs =
            |behaviours: &[Behaviour]| behaviours.iter().any(|&behaviour| self.rubric.weight(behaviour) > Points::ZERO);
        let all_weigh = weighs(&Behaviour::OF_SESSION) && self.rules().all(|rules| weighs(&Behaviour::of(rules)));
        require(all_weigh, "rubric.behaviours", "each size, and the session, needs a behaviour that weighs more than 0")
    }
}

fn require(holds: bool, path: &str, cause: &str) -> Result<(), Impossible> {
    if holds { Ok(()) } else { Err((path.into(), cause.into())) }
}

fn validate_screen_text(text: &Template, path: &str) -> Result<(), Impossible> {
    check_message(text, &[Placeholder::Side, Placeholder::LastBox], &[]).map_err(|cause| (path.to_owned(), cause))
}

/// Any message may hold the two marks, besides what is `allowed`. It must hold a placeholder from each set in `needed`:
/// a win names the player or the mark, which is one set, and a score gives both scores, which are two.
fn check_message(message: &Template, allowed: &[Placeholder], needed: &[&[Placeholder]]) -> Result<(), String> {
    check_text(&message.0)?;
    let allowed = names(&[allowed, &[Placeholder::Mark1, Placeholder::Mark2]].concat());
    if let Some(unknown) = message.placeholders().find(|name| !allowed.contains(name)) {
        let unknown = shorten(unknown, 30);
        return Err(format!(
            "{unknown} is no placeholder here; there are {}. Write a plain brace twice",
            list(allowed)
        ));
    }
    for set in needed {
        let alternatives = names(set);
        if !message.placeholders().any(|name| alternatives.contains(&name)) {
            return Err(format!("the message must hold {}", alternatives.join(" or ")));
        }
    }
    Ok(())
}

fn names(placeholders: &[Placeholder]) -> Vec<&'static str> {
    placeholders.iter().map(|placeholder| placeholder.name()).collect()
}

fn check_text(text: &str) -> Result<(), String> {
    if text.len() > MAX_TEXT {
        return Err(format!("it is longer than the limit of {MAX_TEXT} bytes"));
    }
    if text.contains(['\0', '\u{fffd}']) {
        return Err("it holds bytes that are no text; save the file as UTF-8".into());
    }
    Ok(())
}
