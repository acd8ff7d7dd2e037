//! Reads an object of the rig file into its struct.
//!
//! Serde's derive would write this loop out again for each section, which is a large part of a game's download.

use serde::Deserialize;
use serde::de::{Error, MapAccess};
use serde_json::{Map, Value};

/// A field of a section, which takes the value of its key.
pub trait Field<'de, A: MapAccess<'de>> {
    fn read(&mut self, object: &mut A) -> Result<(), A::Error>;
}

impl<'de, A: MapAccess<'de>, T: Deserialize<'de>> Field<'de, A> for &mut T {
    fn read(&mut self, object: &mut A) -> Result<(), A::Error> {
        **self = object.next_value()?;
        Ok(())
    }
}

/// `names` has the name of each of `fields`, in snake case. A field with no key is left as it is.
#[inline(never)]
pub fn read_fields<'de, A: MapAccess<'de>>(
    mut object: A,
    names: &[&str],
    fields: &mut [&mut dyn Field<'de, A>],
    unknown: &mut Map<String, Value>,
) -> Result<(), A::Error> {
    let mut is_read = vec![false; fields.len()];
    while let Some(key) = object.next_key::<String>()? {
        let Some(place) = names.iter().position(|name| is_camel_case_of(&key, name)) else {
            unknown.insert(key, object.next_value()?);
            continue;
        };
        if std::mem::replace(&mut is_read[place], true) {
            return Err(Error::custom(format_args!("duplicate field `{key}`")));
        }
        fields[place].read(&mut object)?;
    }
    Ok(())
}

fn is_camel_case_of(key: &str, snake_case: &str) -> bool {
    let mut starts_word = false;
    let letters = snake_case.bytes().filter_map(|letter| {
        let is_capital = std::mem::replace(&mut starts_word, letter == b'_');
        (!starts_word).then_some(if is_capital { letter.to_ascii_uppercase() } else { letter })
    });
    letters.eq(key.bytes())
}
