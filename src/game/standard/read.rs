//! Reads a coursework or rubric file over the values that it may leave out.

use std::fmt;

use serde::de::{self, DeserializeOwned, IntoDeserializer};
use serde::{Deserialize, Deserializer};
use toml::de::{DeTable, DeValue};

use super::facts::BUILT_IN;
use super::{Choices, Coursework, SizeKey};
use crate::base::toml_file::{FileError, TomlFile};
use crate::game::Size;

impl Coursework {
    pub fn parse(bytes: Vec<u8>) -> Result<Self, FileError> {
        let file = TomlFile::new(&bytes);
        let coursework: Self = parse_over(&file, BUILT_IN)?;
        coursework.validate().map_err(|(path, cause)| file.error_at(path.split('.'), &cause))?;
        Ok(coursework)
    }

    /// The same coursework, with the weights that a rubric file gives.
    pub fn with_rubric(self, bytes: Vec<u8>) -> Result<Self, FileError> {
        let file = TomlFile::new(&bytes);
        let rubric = parse_over(&file, &toml::to_string(&self.rubric).expect("a rubric is plain data"))?;
        let coursework = Self { rubric, ..self };
        coursework.validate().map_err(|(_, cause)| file.error_at([], &cause))?;
        Ok(coursework)
    }
}

fn parse_over<T: DeserializeOwned>(file: &TomlFile, defaults: &str) -> Result<T, FileError> {
    let mut table = file.table()?;
    add_missing(table.get_mut(), DeTable::parse(defaults).expect("the defaults are sound").into_inner());
    file.read_table(table)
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
