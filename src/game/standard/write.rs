//! Writes a coursework file: the built-in one, comments and all, with other values in it.

use serde::{Serialize, Serializer};
use serde_json::{Map, Value};
use toml_edit::{DocumentMut, Item, Table};

use super::facts::BUILT_IN;
use super::{Choices, Coursework, SizeKey};

impl Coursework {
    pub fn to_toml(&self) -> String {
        let mut document: DocumentMut = BUILT_IN.parse().expect("the built-in file is sound");
        fill(&mut document, &self.to_table());
        if let Some(learnt) = document.get_mut("learnt").and_then(Item::as_table_mut) {
            learnt.decor_mut().set_prefix(
                "\n# Written by `ttt learn`. The reference showed what is `seen`; what is `extended` was worked out from that;\n\
                 # what is `kept` it did not show.\n",
            );
        }
        document.to_string()
    }

    /// Each fact of the dialogue by its dotted key, with its value as the file has it.
    pub fn dialogue_facts(&self) -> Vec<(String, String)> {
        let mut facts = Vec::new();
        for (key, value) in self.to_table() {
            if ["game", "messages", "screen"].contains(&key.as_str()) {
                add_facts(&mut facts, key, &value);
            }
        }
        facts
    }

    fn to_table(&self) -> Map<String, Value> {
        serde_json::to_value(self).and_then(serde_json::from_value).expect("a coursework is a table of plain data")
    }
}

fn add_facts(facts: &mut Vec<(String, String)>, path: String, value: &Value) {
    match value {
        Value::Null => {}
        Value::Object(table) => {
            for (key, inner) in table {
                add_facts(facts, format!("{path}.{key}"), inner);
            }
        }
        value => facts.push((path, written(value))),
    }
}

fn fill(table: &mut Table, values: &Map<String, Value>) {
    table.retain(|key, _| values.contains_key(key));
    for (key, value) in values {
        match value {
            Value::Null => {}
            Value::Object(inner) => {
                let item = table.entry(key).or_insert_with(toml_edit::table);
                let item = item.as_table_mut().expect("the built-in file has no inline tables");
                item.set_implicit(true);
                fill(item, inner);
            }
            value => table[key] = Item::Value(written(value).parse().expect("it is written as TOML")),
        }
    }
}

/// Texts stay on one line between quotes, where no editor trims their spaces, and a board's lines stand one above another.
fn written(value: &Value) -> String {
    match value {
        Value::Array(items) if items.len() > 2 && items[0].is_string() => {
            format!("[\n{}]", items.iter().map(|item| format!("    {},\n", written(item))).collect::<String>())
        }
        Value::Array(items) => format!("[{}]", items.iter().map(written).collect::<Vec<_>>().join(", ")),
        // JSON's escapes are also TOML's.
        value => value.to_string().chars().map(escaped).collect(),
    }
}

/// JSON leaves some controls as they are. A no-break space needs an escape too, or it would be read as a plain one.
fn escaped(character: char) -> String {
    if character.is_control() || character == '\u{a0}' {
        format!("\\u{:04X}", character as u32)
    } else {
        character.into()
    }
}

impl Serialize for SizeKey {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(&self.0.side())
    }
}

impl<T: Serialize> Serialize for Choices<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match &self.0[..] {
            [only] => only.serialize(serializer),
            several => several.serialize(serializer),
        }
    }
}
