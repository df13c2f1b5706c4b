//! Finds the entries in whatever lists, pages and collections of JSON hold them, with only one in memory at a time.

use std::fmt;

use serde::de::{self, DeserializeSeed, IgnoredAny, MapAccess, SeqAccess, Visitor};
use serde_json::{Map, Value};

/// The keys under which programs keep their entries, or further pages of them.
const CONTAINERS: [&str; 7] = ["first", "items", "next", "highlights", "annotations", "bookmarks", "entries"];

/// Values kept of one entry. The richest annotation has about fifty, and each takes a hundred times its bytes.
const MOST_VALUES: usize = 1_000;

/// Gives each entry to `take`, until that returns false. Says whether there was any JSON at all.
pub(super) fn read(json: &[u8], take: &mut dyn FnMut(Value) -> bool) -> serde_json::Result<bool> {
    // Read as a stream, it keeps count of its lines. As a slice, each look for its end would count them from the start.
    let mut source = serde_json::Deserializer::from_reader(json);
    let mut has_any = false;
    // Some files have a value on each line.
    while source.end().is_err() {
        if let Some(text) = (Entries { take }).deserialize(&mut source)? {
            give(take, text)?;
        }
        has_any = true;
    }
    Ok(has_any)
}

fn give<E: de::Error>(take: &mut dyn FnMut(Value) -> bool, entry: Value) -> Result<(), E> {
    if take(entry) { Ok(()) } else { Err(E::custom("there are too many entries")) }
}

/// Reads one entry or many. A string is handed back, since it is an entry in a list, and elsewhere an address.
struct Entries<'a> {
    take: &'a mut dyn FnMut(Value) -> bool,
}

impl<'de> DeserializeSeed<'de> for Entries<'_> {
    type Value = Option<Value>;

    fn deserialize<D: de::Deserializer<'de>>(self, source: D) -> Result<Self::Value, D::Error> {
        source.deserialize_any(self)
    }
}

impl<'de> Visitor<'de> for Entries<'_> {
    type Value = Option<Value>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("notes")
    }

    fn visit_unit<E>(self) -> Result<Self::Value, E> {
        Ok(None)
    }

    fn visit_bool<E: de::Error>(self, value: bool) -> Result<Self::Value, E> {
        give(self.take, value.into()).map(|()| None)
    }

    fn visit_i64<E: de::Error>(self, value: i64) -> Result<Self::Value, E> {
        give(self.take, value.into()).map(|()| None)
    }

    fn visit_u64<E: de::Error>(self, value: u64) -> Result<Self::Value, E> {
        give(self.take, value.into()).map(|()| None)
    }

    fn visit_f64<E: de::Error>(self, value: f64) -> Result<Self::Value, E> {
        give(self.take, value.into()).map(|()| None)
    }

    fn visit_str<E>(self, value: &str) -> Result<Self::Value, E> {
        Ok(Some(value.into()))
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut list: A) -> Result<Self::Value, A::Error> {
        while let Some(element) = list.next_element_seed(Entries { take: self.take })? {
            if let Some(text) = element {
                give(self.take, text)?;
            }
        }
        Ok(None)
    }

    fn visit_map<A: MapAccess<'de>>(self, mut object: A) -> Result<Self::Value, A::Error> {
        let mut fields = Map::new();
        let mut room = MOST_VALUES;
        let mut is_container = false;
        while let Some(key) = object.next_key::<String>()? {
            if CONTAINERS.contains(&key.as_str()) {
                is_container |= object.next_value_seed(Entries { take: self.take })?.is_none();
            } else if let Some(value) = object.next_value_seed(Bounded { room: &mut room })? {
                fields.insert(key, value);
            }
        }
        // An empty collection has no page.
        if !is_container && fields.get("total").is_none_or(|total| total != 0) {
            give(self.take, fields.into())?;
        }
        Ok(None)
    }
}

/// Reads a value while there is room, and passes over the rest.
struct Bounded<'a> {
    room: &'a mut usize,
}

impl<'de> DeserializeSeed<'de> for Bounded<'_> {
    type Value = Option<Value>;

    fn deserialize<D: de::Deserializer<'de>>(self, source: D) -> Result<Self::Value, D::Error> {
        if *self.room == 0 {
            return source.deserialize_ignored_any(IgnoredAny).map(|_| None);
        }
        *self.room -= 1;
        source.deserialize_any(self).map(Some)
    }
}

impl<'de> Visitor<'de> for Bounded<'_> {
    type Value = Value;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("any value")
    }

    fn visit_unit<E>(self) -> Result<Value, E> {
        Ok(Value::Null)
    }

    fn visit_bool<E>(self, value: bool) -> Result<Value, E> {
        Ok(value.into())
    }

    fn visit_i64<E>(self, value: i64) -> Result<Value, E> {
        Ok(value.into())
    }

    fn visit_u64<E>(self, value: u64) -> Result<Value, E> {
        Ok(value.into())
    }

    fn visit_f64<E>(self, value: f64) -> Result<Value, E> {
        Ok(value.into())
    }

    fn visit_str<E>(self, value: &str) -> Result<Value, E> {
        Ok(value.into())
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut list: A) -> Result<Value, A::Error> {
        let mut values = Vec::new();
        while let Some(value) = list.next_element_seed(Bounded { room: self.room })? {
            values.extend(value);
        }
        Ok(values.into())
    }

    fn visit_map<A: MapAccess<'de>>(self, mut object: A) -> Result<Value, A::Error> {
        let mut fields = Map::new();
        while let Some(key) = object.next_key::<String>()? {
            if let Some(value) = object.next_value_seed(Bounded { room: self.room })? {
                fields.insert(key, value);
            }
        }
        Ok(fields.into())
    }
}
