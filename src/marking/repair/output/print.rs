//! Reads a call that prints as a format, whichever function it calls, and writes it back with another format.

use crate::marking::repair::site::Site;
use crate::program::source::Edit;

const PRINTERS: [&str; 3] = ["printf", "puts", "putchar"];

/// What a call prints. `"a%d\n"` has the texts `a` and a line end, around the conversion `%d`.
#[derive(Clone, PartialEq, Eq)]
pub struct Format {
    /// There is one more than there are conversions. Escapes are resolved.
    pub texts: Vec<String>,
    pub conversions: Vec<String>,
}

pub struct Print<'a> {
    pub call: Site<'a>,
    pub format: Format,
    /// The argument that holds the format, or the value of a `putchar` or a `puts`.
    argument: Site<'a>,
    form: Form,
}

#[derive(Clone, Copy, PartialEq)]
enum Form {
    Printf,
    Puts,
    Putchar,
    /// A string among the values, as in `printf("%s", even ? "yes" : "no")`.
    Value,
}

impl Format {
    pub fn plain(text: impl Into<String>) -> Self {
        Self { texts: vec![text.into()], conversions: Vec::new() }
    }

    fn parse(printed: &str) -> Option<Self> {
        let mut format = Self::plain("");
        let mut rest = printed;
        while let Some((text, after_sign)) = rest.split_once('%') {
            let (conversion, after) =
                after_sign.split_at(after_sign.find(|letter| "%cdiufeEgGsxXop".contains(letter))? + 1);
            format.last_text().push_str(text);
            if conversion == "%" {
                format.last_text().push('%');
            } else {
                format.conversions.push(format!("%{conversion}"));
                format.texts.push(String::new());
            }
            rest = after;
        }
        format.last_text().push_str(rest);
        Some(format)
    }

    pub fn last_text(&mut self) -> &mut String {
        self.texts.last_mut().expect("a format has a text")
    }

    /// Its text, if it prints no value.
    pub fn only_text(&self) -> Option<&str> {
        if self.conversions.is_empty() { Some(&self.texts[0]) } else { None }
    }

    pub fn is_empty(&self) -> bool {
        self.only_text() == Some("")
    }

    /// As the first argument of `printf`.
    pub fn quoted(&self) -> String {
        let mut printed = String::new();
        for (index, text) in self.texts.iter().enumerate() {
            printed += &text.replace('%', "%%");
            printed += self.conversions.get(index).map_or("", String::as_str);
        }
        quote(&printed, '"')
    }

    pub fn statement(&self) -> String {
        format!("printf({});", self.quoted())
    }
}

impl<'a> Print<'a> {
    /// The print that this site is: a call, or a string among the values of one.
    pub fn of(site: Site<'a>) -> Option<Self> {
        if site.is(&["string_literal"]) { Self::of_value(site) } else { Self::of_call(site) }
    }

    fn of_call(call: Site<'a>) -> Option<Self> {
        if !call.calls(&PRINTERS) {
            return None;
        }
        let argument = *call.field("arguments")?.children().first()?;
        let is_literal = argument.is(&["string_literal", "char_literal"]);
        let (form, format) = match (&*call.field("function")?.text(), is_literal) {
            ("printf", true) => (Form::Printf, Format::parse(&unquote(argument)?)?),
            ("puts", true) => (Form::Puts, Format::plain(unquote(argument)? + "\n")),
            ("putchar", true) => (Form::Putchar, Format::plain(unquote(argument)?)),
            ("puts", false) => (Form::Puts, Format::parse("%s\n")?),
            ("putchar", false) => (Form::Putchar, Format::parse("%c")?),
            _ => return None,
        };
        Some(Self { call, format, argument, form })
    }

    fn of_value(argument: Site<'a>) -> Option<Self> {
        let passes_on =
            |outer: &Site| outer.is(&["conditional_expression", "parenthesized_expression", "argument_list"]);
        let call = argument.ancestors().find(|outer| !passes_on(outer)).filter(|call| call.calls(&PRINTERS))?;
        let is_format = call.field("arguments")?.children().first()?.node == argument.node;
        if is_format {
            return None;
        }
        Some(Self { call, format: Format::plain(unquote(argument)?), argument, form: Form::Value })
    }

    /// The statement that it is, if it does nothing but print.
    pub fn statement(&self) -> Option<Site<'a>> {
        if self.form == Form::Value || self.call.field("arguments")?.has_effect() {
            return None;
        }
        self.call.parent()?.of(&["expression_statement"])
    }

    /// Whether a condition decides if it is printed.
    pub fn is_conditional(&self) -> bool {
        self.argument.is_inside(&["if_statement", "conditional_expression", "switch_statement"])
            || self.call.parent().is_some_and(follows_return)
    }

    pub fn is_inside(&self, outer: Site) -> bool {
        outer.range().contains(&self.argument.range().start)
    }

    /// The edit after which it prints this. It calls the same function where that can do it.
    pub fn rewritten(&self, format: &Format) -> Option<Edit> {
        if format.is_empty() {
            return self.statement()?.removal();
        }
        let argument = match (self.form, format.only_text()) {
            (Form::Printf, _) => Some(format.quoted()),
            (Form::Value, text) => Some(quote(text?, '"')),
            (Form::Puts, Some(text)) => text.strip_suffix('\n').map(|line| quote(line, '"')),
            (Form::Putchar, Some(text)) if text.len() == 1 => Some(quote(text, '\'')),
            _ => None,
        };
        if let Some(argument) = argument {
            return Some(self.argument.replace(argument));
        }
        let value = if format.conversions.is_empty() { String::new() } else { format!(", {}", self.argument.text()) };
        Some(self.call.replace(format!("printf({}{value})", format.quoted())))
    }
}

/// Whether an earlier statement of its block may leave the function.
fn follows_return(statement: Site) -> bool {
    let returns_before = |part: Site| part.is(&["return_statement"]) && part.range().end <= statement.range().start;
    statement.parent().is_some_and(|block| block.inwards().any(returns_before))
}

/// What a string or a character of C stands for. `None` if it has a prefix or a rare escape.
fn unquote(literal: Site) -> Option<String> {
    let written = literal.text();
    let mut characters = written.strip_prefix(['"', '\''])?.strip_suffix(['"', '\''])?.chars();
    let mut text = String::new();
    while let Some(character) = characters.next() {
        if character != '\\' {
            text.push(character);
            continue;
        }
        text.push(match characters.next()? {
            'n' => '\n',
            't' => '\t',
            'r' => '\r',
            escaped @ ('\\' | '"' | '\'') => escaped,
            _ => return None,
        });
    }
    Some(text)
}

fn quote(text: &str, mark: char) -> String {
    let mut quoted = String::from(mark);
    for character in text.chars() {
        match character {
            '\n' | '\t' | '\r' | '\\' => quoted.extend(character.escape_default()),
            _ if character == mark => quoted.extend(['\\', mark]),
            _ if character.is_ascii_control() => quoted += &format!("\\{:03o}", u32::from(character)),
            _ => quoted.push(character),
        }
    }
    quoted.push(mark);
    quoted
}
