//! A deserializer that takes `6.0` for a whole number and `"World Down"` for the choice `"worldDown"`.
//!
//! It goes by what the type asks for, so a name that looks like a choice is left alone. Serde asks for nothing inside
//! an untagged or internally tagged enum or a flattened struct: values there must be exact, and a fault is reported
//! for the whole. An untagged enum says what it takes with `#[serde(expecting = "it must be …")]`.

use std::fmt;

use jsonc_parser::ast::{Node, Object, ObjectProp, Value};
use jsonc_parser::common::{Range, Ranged};
use serde::de;
use serde::de::value::{MapAccessDeserializer, StrDeserializer};
use serde::de::{DeserializeSeed, Deserializer, MapAccess, SeqAccess, Visitor};

/// Below this, an `f64` holds every whole number exactly.
const MAX_WHOLE: f64 = 1e15;
const NUMBER: &str = "a number between -1e38 and 1e38, with no quotes";

/// `World Down`, `WORLD_DOWN` and `worldDown` are one name.
pub fn fold(name: &str) -> String {
    name.chars().filter(|letter| letter.is_alphanumeric()).flat_map(char::to_lowercase).collect()
}

/// Why a value does not fit its type. Boxed, since every value that is read comes in a result with room for one.
#[derive(Debug)]
pub struct Misfit(Box<Blame>);

#[derive(Debug)]
struct Blame {
    /// Ends the sentence "It is 3, and …".
    complaint: String,
    place: Option<Range>,
}

impl Misfit {
    /// The key or the value that is at fault. `None` for the whole text.
    pub fn place(&self) -> Option<Range> {
        self.0.place
    }

    /// Blames a key or a value, unless something inside it already has the blame.
    #[inline(never)]
    fn within(mut self, read: Lenient) -> Self {
        self.0.place.get_or_insert(read.node.range());
        self
    }
}

fn must_be(what: impl fmt::Display) -> Misfit {
    de::Error::custom(format_args!("it must be {what}"))
}

impl de::Error for Misfit {
    fn custom<T: fmt::Display>(complaint: T) -> Self {
        Self(Box::new(Blame { complaint: complaint.to_string(), place: None }))
    }

    fn missing_field(key: &'static str) -> Self {
        Self::custom(format_args!("it must have the key \"{key}\""))
    }

    fn unknown_variant(_: &str, options: &'static [&'static str]) -> Self {
        must_be_one_of(options)
    }
}

fn must_be_one_of(options: &[&str]) -> Misfit {
    must_be(format_args!("one of \"{}\"", options.join("\", \"")))
}

/// As serde says it.
fn too_long(count: usize, wanted: usize) -> Misfit {
    let plural = if wanted == 1 { "" } else { "s" };
    de::Error::invalid_length(count, &format!("{wanted} element{plural} in sequence").as_str())
}

impl fmt::Display for Misfit {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(&self.0.complaint)
    }
}

impl std::error::Error for Misfit {}

/// A value or a key of a parsed text.
#[derive(Clone, Copy)]
pub struct Lenient<'a> {
    node: Node<'a, 'a>,
    /// For a key, what comes before it in its object.
    earlier: &'a [ObjectProp<'a>],
}

impl<'a> Lenient<'a> {
    pub fn value(value: &'a Value<'a>) -> Self {
        Self { node: value.into(), earlier: &[] }
    }

    fn read<S: DeserializeSeed<'a>>(self, seed: S) -> Result<S::Value, Misfit> {
        seed.deserialize(self).map_err(|misfit| misfit.within(self))
    }

    fn items(self) -> Result<Items<'a>, Misfit> {
        Ok(Items(self.node.as_array().ok_or_else(|| must_be("a list in [ ]"))?.elements.iter()))
    }

    fn entries(self) -> Result<Entries<'a>, Misfit> {
        let object = self.node.as_object().ok_or_else(|| must_be("an object in { }"))?;
        Ok(Entries { all: &object.properties, next: 0 })
    }

    /// Parsed from its digits, so that an `f32` is rounded only once.
    fn number<T: std::str::FromStr>(self) -> Option<T> {
        self.node.as_number_lit()?.value.parse().ok()
    }

    fn whole<T: TryFrom<i128>>(self) -> Option<T> {
        let with_point = || self.number::<f64>().filter(|number| number.fract() == 0.0 && number.abs() < MAX_WHOLE);
        self.number::<i128>().or_else(|| with_point().map(|number| number as i128))?.try_into().ok()
    }

    /// The option that a text spells. Two keys that spell the same one are refused, since one would be lost.
    fn choice(self, typed: &str, options: &[&'static str]) -> Result<&'static str, Misfit> {
        let folded = fold(typed);
        let mut earlier_keys = self.earlier.iter().map(|entry| entry.name.as_str());
        if let Some(first) = earlier_keys.find(|key| fold(key) == folded) {
            return Err(de::Error::custom(format_args!("its object already has \"{first}\"")));
        }
        let exact = options.iter().find(|option| **option == typed);
        let option = exact.or_else(|| options.iter().find(|option| fold(option) == folded));
        option.copied().ok_or_else(|| must_be_one_of(options))
    }
}

/// The values of a list that have not been read.
struct Items<'a>(std::slice::Iter<'a, Value<'a>>);

impl<'a> SeqAccess<'a> for Items<'a> {
    type Error = Misfit;

    fn next_element_seed<S: DeserializeSeed<'a>>(&mut self, seed: S) -> Result<Option<S::Value>, Misfit> {
        self.0.next().map(|item| Lenient::value(item).read(seed)).transpose()
    }
}

/// The entries of an object.
struct Entries<'a> {
    all: &'a [ObjectProp<'a>],
    next: usize,
}

impl<'a> MapAccess<'a> for Entries<'a> {
    type Error = Misfit;

    fn next_key_seed<K: DeserializeSeed<'a>>(&mut self, seed: K) -> Result<Option<K::Value>, Misfit> {
        let Some(entry) = self.all.get(self.next) else { return Ok(None) };
        let key = Lenient { node: (&entry.name).into(), earlier: &self.all[..self.next] };
        key.read(seed).map(Some)
    }

    fn next_value_seed<V: DeserializeSeed<'a>>(&mut self, seed: V) -> Result<V::Value, Misfit> {
        let entry = &self.all[self.next];
        self.next += 1;
        Lenient::value(&entry.value).read(seed)
    }
}

/// An option with data, as an object with its exact name for the one key.
struct Chosen<'a> {
    option: Option<&'static str>,
    data: &'a Value<'a>,
}

impl<'a> MapAccess<'a> for Chosen<'a> {
    type Error = Misfit;

    fn next_key_seed<K: DeserializeSeed<'a>>(&mut self, seed: K) -> Result<Option<K::Value>, Misfit> {
        self.option.take().map(|option| seed.deserialize(StrDeserializer::new(option))).transpose()
    }

    fn next_value_seed<V: DeserializeSeed<'a>>(&mut self, seed: V) -> Result<V::Value, Misfit> {
        Lenient::value(self.data).read(seed)
    }
}

macro_rules! whole_numbers {
    ($($method:ident => $visit:ident, $what:literal;)*) => {$(
        fn $method<V: Visitor<'a>>(self, visitor: V) -> Result<V::Value, Misfit> {
            visitor.$visit(self.whole().ok_or_else(|| must_be($what))?)
        }
    )*};
}

impl<'a> Deserializer<'a> for Lenient<'a> {
    type Error = Misfit;

    fn deserialize_any<V: Visitor<'a>>(self, visitor: V) -> Result<V::Value, Misfit> {
        match self.node {
            Node::BooleanLit(flag) => visitor.visit_bool(flag.value),
            Node::StringLit(text) => visitor.visit_str(&text.value),
            Node::NumberLit(_) => {
                let number: serde_json::Number = self.number().ok_or_else(|| must_be(NUMBER))?;
                number.deserialize_any(visitor).map_err(de::Error::custom)
            }
            Node::Array(_) => self.deserialize_seq(visitor),
            Node::Object(_) => self.deserialize_map(visitor),
            // The parser's options allow no bare word, and no `Lenient` is made of a whole property.
            Node::NullKeyword(_) | Node::WordLit(_) | Node::ObjectProp(_) => visitor.visit_unit(),
        }
    }

    whole_numbers! {
        deserialize_u8 => visit_u8, "a whole number from 0 to 255";
        deserialize_u16 => visit_u16, "a whole number from 0 to 65535";
        deserialize_u32 => visit_u32, "a whole number from 0 up";
        deserialize_u64 => visit_u64, "a whole number from 0 up";
        deserialize_i8 => visit_i8, "a whole number from -128 to 127";
        deserialize_i16 => visit_i16, "a whole number from -32768 to 32767";
        deserialize_i32 => visit_i32, "a whole number";
        deserialize_i64 => visit_i64, "a whole number";
    }

    fn deserialize_f32<V: Visitor<'a>>(self, visitor: V) -> Result<V::Value, Misfit> {
        visitor.visit_f32(self.number::<f32>().filter(|number| number.is_finite()).ok_or_else(|| must_be(NUMBER))?)
    }

    fn deserialize_f64<V: Visitor<'a>>(self, visitor: V) -> Result<V::Value, Misfit> {
        visitor.visit_f64(self.number().ok_or_else(|| must_be(NUMBER))?)
    }

    fn deserialize_bool<V: Visitor<'a>>(self, visitor: V) -> Result<V::Value, Misfit> {
        visitor.visit_bool(self.node.as_boolean_lit().ok_or_else(|| must_be("true or false, with no quotes"))?.value)
    }

    fn deserialize_string<V: Visitor<'a>>(self, visitor: V) -> Result<V::Value, Misfit> {
        visitor.visit_str(&self.node.as_string_lit().ok_or_else(|| must_be("a text in double quotes"))?.value)
    }

    fn deserialize_option<V: Visitor<'a>>(self, visitor: V) -> Result<V::Value, Misfit> {
        match self.node {
            Node::NullKeyword(_) => visitor.visit_none(),
            _ => visitor.visit_some(self),
        }
    }

    fn deserialize_newtype_struct<V: Visitor<'a>>(self, _: &str, visitor: V) -> Result<V::Value, Misfit> {
        visitor.visit_newtype_struct(self)
    }

    fn deserialize_seq<V: Visitor<'a>>(self, visitor: V) -> Result<V::Value, Misfit> {
        let mut items = self.items()?;
        let count = items.0.len();
        let value = visitor.visit_seq(&mut items)?;
        match items.0.len() {
            0 => Ok(value),
            left => Err(too_long(count, count - left)),
        }
    }

    fn deserialize_tuple<V: Visitor<'a>>(self, length: usize, visitor: V) -> Result<V::Value, Misfit> {
        match self.node {
            Node::Array(list) if list.elements.len() == length => visitor.visit_seq(self.items()?),
            _ => Err(must_be(format_args!("a list of {length} values in [ ]"))),
        }
    }

    fn deserialize_map<V: Visitor<'a>>(self, visitor: V) -> Result<V::Value, Misfit> {
        visitor.visit_map(self.entries()?)
    }

    fn deserialize_struct<V: Visitor<'a>>(self, _: &str, _: &[&str], visitor: V) -> Result<V::Value, Misfit> {
        match self.node {
            // As in serde_json, a list gives the fields in order.
            Node::Array(_) => self.deserialize_seq(visitor),
            _ => self.deserialize_map(visitor),
        }
    }

    fn deserialize_enum<V: Visitor<'a>>(
        self,
        _: &str,
        options: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value, Misfit> {
        match self.node {
            Node::StringLit(text) => visitor.visit_enum(StrDeserializer::new(self.choice(&text.value, options)?)),
            // An option with data, under its name: `{ "leaf": { … } }`.
            Node::Object(Object { properties, .. }) if properties.len() == 1 => {
                let option = self.choice(properties[0].name.as_str(), options)?;
                let chosen = Chosen { option: Some(option), data: &properties[0].value };
                visitor.visit_enum(MapAccessDeserializer::new(chosen))
            }
            _ => Err(must_be_one_of(options)),
        }
    }

    serde::forward_to_deserialize_any! {
        <V: Visitor<'a>>
        char str bytes byte_buf unit unit_struct tuple_struct identifier ignored_any
    }
}
