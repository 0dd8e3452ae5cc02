//! Reads a coursework or rubric file over the values that it may leave out, and ties each error to its line.

use std::fmt;

use serde::de::{self, DeserializeOwned, IntoDeserializer};
use serde::{Deserialize, Deserializer};
use toml::de::{DeTable, DeValue};

use super::facts::BUILT_IN;
use super::{Choices, Coursework, SizeKey};
use crate::base::text::{self, Legacy, inert, shorten};
use crate::game::Size;

#[derive(Debug, thiserror::Error)]
#[error("{line}: in `{text}`: {cause}")]
pub struct FileError {
    pub line: usize,
    /// The text of that line.
    text: String,
    pub cause: String,
}

impl Coursework {
    pub fn parse(bytes: Vec<u8>) -> Result<Self, FileError> {
        let text = decode(bytes);
        let coursework: Self = parse_over(&text, BUILT_IN)?;
        coursework.validate().map_err(|(path, cause)| error_at(&text, offset_of(&text, &path), &cause))?;
        Ok(coursework)
    }

    /// The same coursework, with the weights that a rubric file gives.
    pub fn with_rubric(self, bytes: Vec<u8>) -> Result<Self, FileError> {
        let text = decode(bytes);
        let rubric = parse_over(&text, &toml::to_string(&self.rubric).expect("a rubric is plain data"))?;
        let coursework = Self { rubric, ..self };
        coursework.validate().map_err(|(_, cause)| error_at(&text, 0, &cause))?;
        Ok(coursework)
    }
}

/// Word processors and web pages put no-break spaces for plain ones.
fn decode(bytes: Vec<u8>) -> String {
    let text = text::decode(&bytes, Legacy::Any).replace("\r\r\n", "\n").replace("\r\n", "\n");
    text.trim_end_matches('\x1a').replace('\r', "\n").replace('\u{a0}', " ")
}

fn parse_over<T: DeserializeOwned>(text: &str, defaults: &str) -> Result<T, FileError> {
    let located = |error: toml::de::Error| {
        let cause = error.message().replace("unknown field", "unknown key").replace("unknown variant", "unknown word");
        let cause = cause.replace("wanted string or table", "the value must stand in quotes");
        error_at(text, error.span().map_or(0, |span| span.start), &cause)
    };
    let mut table = DeTable::parse(text).map_err(located)?;
    add_missing(table.get_mut(), DeTable::parse(defaults).expect("the defaults are sound").into_inner());
    T::deserialize(table.into_deserializer()).map_err(located)
}

fn add_missing<'a>(table: &mut DeTable<'a>, defaults: DeTable<'a>) {
    for (key, default) in defaults {
        let Some(given) = table.get_mut(&key) else {
            table.insert(key, default);
            continue;
        };
        // The keys of `win_length` are the sizes on offer, so none is added.
        if let (DeValue::Table(given), DeValue::Table(default)) = (given.get_mut(), default.into_inner())
            && key.get_ref() != "win_length"
        {
            add_missing(given, default);
        }
    }
}

/// Where the value at `path` stands, or as much of the path as the text gives.
fn offset_of(text: &str, path: &str) -> usize {
    let root = DeValue::Table(DeTable::parse(text).expect("it has been parsed before").into_inner());
    let mut value = &root;
    let mut offset = 0;
    for key in path.split('.') {
        let Some(inner) = value.get(key).or_else(|| value.get(key.parse::<usize>().ok()?)) else { break };
        value = inner.get_ref();
        offset = inner.span().start;
    }
    offset
}

fn error_at(text: &str, offset: usize, cause: &str) -> FileError {
    let index = text.bytes().take(offset).filter(|&byte| byte == b'\n').count();
    let line = text.lines().nth(index).unwrap_or_default();
    FileError { line: index + 1, text: shorten(&inert(line.trim()), 60), cause: shorten(&inert(cause), 600) }
}

impl<'de> Deserialize<'de> for SizeKey {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let key = String::deserialize(deserializer)?;
        let size = Size::ALL.into_iter().find(|size| size.side().to_string() == key);
        size.map(Self).ok_or_else(|| de::Error::custom("a size is 3, 4, 5 or 6"))
    }
}

impl<'de, T: Deserialize<'de>> Deserialize<'de> for Choices<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        struct Visitor<T>(std::marker::PhantomData<T>);
        impl<'de, T: Deserialize<'de>> de::Visitor<'de> for Visitor<T> {
            type Value = Vec<T>;
            fn expecting(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
                formatter.write_str("one value, or a list of them")
            }
            fn visit_i64<E: de::Error>(self, value: i64) -> Result<Vec<T>, E> {
                Ok(vec![T::deserialize(value.into_deserializer())?])
            }
            fn visit_str<E: de::Error>(self, value: &str) -> Result<Vec<T>, E> {
                Ok(vec![T::deserialize(value.into_deserializer())?])
            }
            fn visit_seq<A: de::SeqAccess<'de>>(self, list: A) -> Result<Vec<T>, A::Error> {
                let values = Vec::deserialize(de::value::SeqAccessDeserializer::new(list))?;
                if !(1..=4).contains(&values.len()) {
                    return Err(de::Error::custom("a list has one to four values"));
                }
                Ok(values)
            }
        }
        deserializer.deserialize_any(Visitor(std::marker::PhantomData)).map(Self)
    }
}
