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
    ("undefined reference", "The function `{}` is used, but never defined. Is its name spelt the same everywhere?"),
    ("undeclared", "`{}` is used, but not declared. Is it spelt right, and declared in this function before this line?"),
    ("unknown type name", "C knows no type `{}`. Is it spelt right, and is its #include there?"),
    ("iostream: No such file", "<iostream> belongs to C++, and this file must be C. Use <stdio.h>, with printf and scanf."),
    ("No such file", "C has no header of that name. Look at its spelling."),
    ("conflicting types", "`{}` is not the same here as where it is first used or declared. Put its prototype above, with the same types."),
    ("redeclaration", "`{}` is declared twice. Leave out the type the second time."),
    ("redefinition", "`{}` is defined twice. Keep one of them."),
    ("too few arguments", "`{}` is called with fewer values than it takes."),
    ("too many arguments", "`{}` is called with more values than it takes."),
    ("without a previous 'if'", "This else has no if. Look for a ; after the if's condition, or for missing braces."),
    ("lvalue required", "Something is stored in what is no variable. Is there a = where you mean ==?"),
    ("not within", "This break or continue is in no loop. Look at the braces above it."),
    ("missing terminating", "A quotation mark opens a text here that never ends."),
    ("unterminated comment", "A comment starts here with /*, and never ends with */."),
    ("stray", "There is a character here that C does not know. Type the line again, with an English keyboard."),
    ("subscripted value", "There is a [ ] after something that is no array."),
    ("incomplete element type", "An array needs a size in every [ ] but the first."),
    ("a label can only be", "Code::Blocks 20.03 allows no new variable straight after a label such as `default:`. Put { } around the lines after the label."),
    ("label at end of", "Code::Blocks 20.03 needs a statement after a label such as `default:`. Write `break;` or `;` there."),
    ("parameter name omitted", "Each parameter needs a name here, not only a type."),
    ("empty scalar", "Code::Blocks 20.03 needs a value between these { }. Write `= 0`."),
    ("variable-sized object", "An array whose size is a variable cannot be given values where it is declared. Fill it in a loop."),
    ("expression with array type", "A whole array cannot be given a value with =. Fill it box by box, or with strcpy."),
    ("array size missing", "The array `{}` needs a size between its [ ]."),
    ("invalid operands", "This operator cannot take these two values. % takes only whole numbers."),
    ("case label does not", "A case needs a fixed number or a character, such as 'y' in single quotes."),
    ("expected expression", "A value is missing here, or there is a sign too many."),
    ("at end of input", "The file ends in the middle of something. Is a } or a function's body missing?"),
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
            "The {{ on line {} is never closed. By the indentation its block ends with line {line}, \
             so a }} is missing there.",
            opening.line
        ));
    }
    match &first.kind {
        Kind::Header => Some(format!("Line {line} should be {new}")),
        Kind::Spelling => Some(format!("Line {line} has `{old}`. Do you mean `{new}`?")),
        Kind::Quote => Some(format!("A quotation mark on line {line} has no partner.")),
        Kind::Declaration | Kind::Braces => None,
        _ if old.is_empty() => Some(format!("A {new} is missing on line {line}.")),
        _ if new.is_empty() => Some(format!("Line {line} has a {old} too many.")),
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
