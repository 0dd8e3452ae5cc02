//! The coursework's pattern for the file's name, which also tells a student's number.

/// A name in which each `#` is a digit, such as `zy#####.c`.
#[derive(Clone, Copy)]
pub struct FileName<'a>(pub &'a str);

impl FileName<'_> {
    /// What to say of a pattern that is not [sound](Self::is_sound).
    pub const MUST_BE: &'static str = "it must be the name of a C file, with # for each digit";

    pub fn is_sound(self) -> bool {
        let Some(stem) = self.0.strip_suffix(".c") else { return false };
        let is_forbidden = |character: char| character.is_control() || "/\\".contains(character);
        !stem.is_empty() && stem.len() < 100 && !stem.contains(is_forbidden)
    }

    pub fn matches(self, name: &str) -> bool {
        fits(self.0.as_bytes(), name.as_bytes())
    }

    /// The student's number in a file's or folder's name, in any letter case and with anything around it.
    pub fn number(self, name: &str) -> Option<String> {
        let name = name.to_ascii_lowercase();
        self.place(&name).map(|place| name[place].to_owned())
    }

    /// What wrong names of one kind have in common: `zy10001 Ann.c` and `zy10002 Bo.c` are both `zy#####*.c`.
    pub fn shape(self, name: &str) -> String {
        let digits = |text: &str| text.replace(|c: char| c.is_ascii_digit(), "#");
        let Some(place) = self.place(&name.to_ascii_lowercase()) else { return digits(name) };
        let star = |text: &str| if text.is_empty() { "" } else { "*" };
        let rest = &name[place.end..];
        let (after, extension) = rest.split_at(rest.rfind('.').unwrap_or(rest.len()));
        [star(&name[..place.start]), &digits(&name[place]), star(after), extension].concat()
    }

    /// Finds the student's number in a name that is in lower case. Part of a longer number does not count.
    fn place(self, name: &str) -> Option<std::ops::Range<usize>> {
        let pattern = self.0.rsplit_once('.').map_or(self.0, |(stem, _)| stem).to_ascii_lowercase();
        if !pattern.contains('#') {
            return None;
        }
        let is_digit = |at: usize| name.as_bytes().get(at).is_some_and(u8::is_ascii_digit);
        for start in 0..name.len() {
            let end = start + pattern.len();
            let is_match = name.get(start..end).is_some_and(|part| fits(pattern.as_bytes(), part.as_bytes()));
            let starts_within_number = start > 0 && is_digit(start - 1) && is_digit(start);
            if is_match && !starts_within_number && !is_digit(end) {
                return Some(start..end);
            }
        }
        None
    }
}

fn fits(pattern: &[u8], text: &[u8]) -> bool {
    pattern.len() == text.len()
        && pattern
            .iter()
            .zip(text)
            .all(|(wanted, byte)| if *wanted == b'#' { byte.is_ascii_digit() } else { wanted == byte })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_number_is_found_by_the_pattern() {
        for (pattern, name, number, shape) in [
            ("zy#####.c", "zy20118 (1).c", Some("zy20118"), "zy#####*.c"),
            ("zy#####.c", "张_ZY20118.c", Some("zy20118"), "*ZY#####.c"),
            ("zy#####.c", "zy201189.c", None, "zy######.c"),
            ("####.c", "12345.c", None, "#####.c"),
            ("S####_ttt.c", "S1234_ttt.c", Some("s1234_ttt"), "S####_ttt.c"),
            ("game.c", "game.c", None, "game.c"),
        ] {
            assert_eq!((FileName(pattern).number(name).as_deref(), &*FileName(pattern).shape(name)), (number, shape));
        }
    }
}
