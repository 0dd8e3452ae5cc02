//! Reads a TOML file that a person wrote, and ties each error to its line.

use serde::de::{DeserializeOwned, IntoDeserializer};
use toml::Spanned;
use toml::de::{DeTable, DeValue};

use super::text::{self, Legacy, inert, shorten};

#[derive(Debug, thiserror::Error)]
#[error("{line}: in `{text}`: {cause}")]
pub struct FileError {
    pub line: usize,
    /// The text of that line.
    text: String,
    pub cause: String,
}

pub struct TomlFile(String);

impl TomlFile {
    /// Word processors and web pages put no-break spaces for plain ones.
    pub fn new(bytes: &[u8]) -> Self {
        let text = text::decode(bytes, Legacy::Any).replace("\r\r\n", "\n").replace("\r\n", "\n");
        Self(text.trim_end_matches('\x1a').replace('\r', "\n").replace('\u{a0}', " "))
    }

    pub fn text(&self) -> &str {
        &self.0
    }

    pub fn table(&self) -> Result<Spanned<DeTable<'_>>, FileError> {
        DeTable::parse(&self.0).map_err(|error| self.located(&error))
    }

    pub fn read<T: DeserializeOwned>(&self) -> Result<T, FileError> {
        self.read_table(self.table()?)
    }

    /// For a caller that has added to the file's own [`Self::table`].
    pub fn read_table<T: DeserializeOwned>(&self, table: Spanned<DeTable>) -> Result<T, FileError> {
        T::deserialize(table.into_deserializer()).map_err(|error| self.located(&error))
    }

    /// An error about the value that these keys lead to. It is placed as far along them as the file goes.
    pub fn error_at<'a>(&self, keys: impl IntoIterator<Item = &'a str>, cause: &str) -> FileError {
        let root = DeValue::Table(self.table().expect("it has been parsed before").into_inner());
        let mut value = &root;
        let mut offset = 0;
        for key in keys {
            let Some(inner) = value.get(key).or_else(|| value.get(key.parse::<usize>().ok()?)) else { break };
            value = inner.get_ref();
            offset = inner.span().start;
        }
        self.error_at_offset(offset, cause)
    }

    fn located(&self, error: &toml::de::Error) -> FileError {
        let cause = error.message().replace("unknown field", "unknown key").replace("unknown variant", "unknown word");
        let cause = cause.replace("wanted string or table", "the value must stand in quotes");
        self.error_at_offset(error.span().map_or(0, |span| span.start), &cause)
    }

    fn error_at_offset(&self, offset: usize, cause: &str) -> FileError {
        let index = self.0.bytes().take(offset).filter(|&byte| byte == b'\n').count();
        let line = self.0.lines().nth(index).unwrap_or_default();
        FileError { line: index + 1, text: shorten(&inert(line.trim()), 60), cause: shorten(&inert(cause), 600) }
    }
}
