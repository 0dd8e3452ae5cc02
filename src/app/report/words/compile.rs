//! Why a file does not compile: its first real error in plain words, and nothing of what follows from it.

use crate::base::text::inert;
use crate::marking::assess::FirstError;
use crate::marking::repair::Kind;
use crate::program::source::SourceLine;
use crate::program::toolchain::Error;

/// Words of the compiler's, and what they mean. `{}` stands for the name that it quotes. The first row that fits counts.
#[rustfmt::skip]
const MEANINGS: &[(&str, &str)] = &[
    ("reference to `main'", "The file has no function `main`."),
    ("undefined reference", "The function `{}` is called, but you have not written it. Is its name the same everywhere?"),
    ("undeclared", "`{}` is not declared. Check its spelling, or declare it in this function, above this line."),
    ("unknown type name", "C does not know the type `{}`. Check its spelling, and its #include."),
    ("iostream: No such file", "<iostream> is for C++, but this file must be C. Use <stdio.h>, with printf and scanf."),
    ("No such file", "C does not have this header. Check its spelling."),
    ("conflicting types", "`{}` has other types here than before. Put its prototype at the top, with the same types."),
    ("redeclared", "`{}` is declared twice. Keep one of them, or give it another name."),
    ("redeclaration", "`{}` is declared twice. Take the type out the second time."),
    ("redefinition", "`{}` is defined twice. Keep one of them."),
    ("too few arguments", "`{}` needs more values between its ( )."),
    ("too many arguments", "`{}` has too many values between its ( )."),
    ("without a previous 'if'", "This else has no if. Look for a ; after the ( ) of the if, or for missing { }."),
    ("lvalue required", "Only a variable can stand on the left of =. Do you mean ==?"),
    ("not within", "This break or continue is not in a loop. Check the { } above it."),
    ("missing terminating", "A text starts here, but the quote at its end is missing."),
    ("unterminated comment", "A comment starts here, but the */ at its end is missing."),
    ("stray", "There is a character here that C does not know. Type the line again, with an English keyboard."),
    ("subscripted value", "There is a [ ] after something that is not an array."),
    ("incomplete element type", "An array needs a size in every [ ] but the first."),
    ("a label can only be", "Code::Blocks 20.03 allows no new variable straight after a label such as `default:`. Put { } around the lines after the label."),
    ("label at end of", "Code::Blocks 20.03 needs a statement after a label such as `default:`. Write `break;` or `;` there."),
    ("parameter name omitted", "Each parameter needs a name here, not only a type."),
    ("empty scalar", "Code::Blocks 20.03 needs a value between these { }. Write `= 0`."),
    ("variable-sized object", "The size of this array is a variable, so = cannot fill it. Fill it in a loop."),
    ("expression with array type", "You cannot set a whole array with =. Fill it box by box, or with strcpy."),
    ("array size missing", "The array `{}` needs a size between its [ ]."),
    ("invalid operands", "This sign does not work with these two values. For example, % needs whole numbers."),
    ("case label does not", "A case needs a fixed number or a character, such as 'y' in single quotes."),
    ("expected expression", "A value is missing here, or there is an extra sign."),
    ("at end of input", "The file ends too soon. Is a } missing?"),
    ("expected", "A sign such as ; or ) is missing here, or at the end of the line before."),
];

pub struct Cause {
    pub explanation: String,
    /// The lines that the explanation speaks of.
    pub places: Vec<SourceLine>,
}

/// `first` is the error as an edit that removes it shows it, and `file` is the start of the source.
pub fn cause(error: &Error, first: Option<&FirstError>, file: &[u8]) -> Cause {
    if file.starts_with(b"{\\rtf") {
        let explanation = "The file was saved as rich text (RTF), and a compiler reads only plain text. \
                           Copy the program into a new file in Code::Blocks, and save it from there.";
        return Cause { explanation: explanation.into(), places: Vec::new() };
    }
    if let Some(first) = first
        && !may_mislead(first, error)
        && let Some(explanation) = by_edit(first)
    {
        let mut places = vec![first.line.clone()];
        places.extend(first.opening.clone());
        return Cause { explanation, places };
    }
    by_message(error)
}

/// In `x = a + ;` taking out the `+` makes the file compile, but it is as likely that a value is missing.
fn may_mislead(first: &FirstError, error: &Error) -> bool {
    let lacks_value = error.messages().first().is_some_and(|message| message.text.contains("expected expression"));
    lacks_value && first.new.is_empty() && first.character.is_none()
}

fn by_message(error: &Error) -> Cause {
    let Error::Compile { at, .. } = error else { return Cause { explanation: error.to_string(), places: Vec::new() } };
    let explanation = match error.messages().first() {
        Some(message) => match MEANINGS.iter().find(|(words, _)| message.text.contains(words)) {
            Some((_, meaning)) => meaning.replace("{}", message.quoted().unwrap_or_default()),
            None => format!("The compiler says: {}.", message.text),
        },
        None => error.to_string(),
    };
    Cause { explanation, places: at.as_deref().into_iter().cloned().collect() }
}

fn by_edit(first: &FirstError) -> Option<String> {
    let FirstError { old, new, .. } = first;
    let line = first.line.line;
    if let Some(character) = first.character {
        return Some(unknown_character(line, character, new));
    }
    if let Some(opening) = &first.opening {
        return Some(format!(
            "The {{ on line {} is never closed. It looks as if a }} is missing after line {line}.",
            opening.line
        ));
    }
    match &first.kind {
        Kind::Header => Some(format!("Line {line} should be {new}")),
        Kind::Spelling => Some(format!("Line {line} has `{old}`. Do you mean `{new}`?")),
        Kind::Quote => Some(format!("A quote is missing on line {line}.")),
        Kind::Declaration | Kind::Braces | Kind::Remainder | Kind::StrayLine => None,
        _ if old.is_empty() => Some(format!("A {new} is missing on line {line}.")),
        _ if new.is_empty() => Some(format!("Line {line} has an extra {old}")),
        _ => Some(format!("Line {line} has {old} where it needs {new}")),
    }
}

fn unknown_character(line: usize, character: char, replacement: &str) -> String {
    let what = if character.is_whitespace() {
        "a special space".into()
    } else {
        format!("the character {}", inert(character.to_string()))
    };
    let remedy = match replacement {
        "" if character.is_whitespace() => "Type a plain space in its place".into(),
        "" => "Delete it".into(),
        _ => format!("Type {replacement} in its place"),
    };
    format!("Line {line} has {what} (U+{:04X}), which C does not know. {remedy}.", u32::from(character))
}
