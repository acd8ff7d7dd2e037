//! Values by dotted path, and the record that tells Auto Setup's values from the artist's.

use std::collections::BTreeMap;

use serde_json::Value;

use super::rig::Rig;
use crate::error::{ErrorKind, Result, fault};

pub fn value_at<'a>(root: &'a Value, path: &str) -> &'a Value {
    path.split('.').fold(root, |value, key| match key.parse::<usize>() {
        Ok(index) if value.is_array() => &value[index],
        _ => &value[key],
    })
}

/// Sets a value, making the objects on the way. Null removes a key, which gives it its default.
fn set_at(root: &mut Value, path: &str, value: Value) {
    let (key, rest) = path.split_once('.').map_or((path, None), |(key, rest)| (key, Some(rest)));
    if root.is_null() && !value.is_null() {
        *root = Value::Object(serde_json::Map::new());
    }
    let place = match root {
        Value::Array(items) => key.parse().ok().and_then(|index: usize| items.get_mut(index)),
        Value::Object(map) if value.is_null() && rest.is_none() => return drop(map.shift_remove(key)),
        Value::Object(map) if value.is_null() => map.get_mut(key),
        Value::Object(map) => Some(map.entry(key).or_insert(Value::Null)),
        _ => None,
    };
    match (place, rest) {
        (Some(place), Some(rest)) => set_at(place, rest, value),
        (Some(place), None) => *place = value,
        (None, _) => {}
    }
}

/// Equality as the file means it: `1` is `1.0`, and numbers are single precision.
pub fn same_value(a: &Value, b: &Value) -> bool {
    match (a, b) {
        (Value::Number(a), Value::Number(b)) => a.as_f64().map(|a| a as f32) == b.as_f64().map(|b| b as f32),
        (Value::Array(a), Value::Array(b)) => a.len() == b.len() && a.iter().zip(b).all(|(a, b)| same_value(a, b)),
        (Value::Object(a), Value::Object(b)) => {
            a.len() == b.len() && a.iter().all(|(key, a)| b.get(key).is_some_and(|b| same_value(a, b)))
        }
        _ => a == b,
    }
}

/// A value with its floats as short as they are in the file.
pub fn to_value(value: &impl serde::Serialize) -> Value {
    serde_json::to_string(value).and_then(|text| serde_json::from_str(&text)).unwrap_or_default()
}

impl Rig {
    pub fn set(&mut self, path: &str, value: Value) -> Result<()> {
        self.edit(|root| set_at(root, path, value))
    }

    fn edit(&mut self, change: impl FnOnce(&mut Value)) -> Result<()> {
        let mut root = to_value(self);
        change(&mut root);
        *self = serde_json::from_value(root).map_err(|error| {
            fault(ErrorKind::Invalid, format!("the value does not fit ({error})"), "Correct it in the rig file.")
        })?;
        Ok(())
    }

    /// Puts back Auto Setup's values at and under a path, or the default where it has none.
    pub fn reset(&mut self, path: &str) -> Result<()> {
        let under = |other: &str| other.strip_prefix(path).is_some_and(|rest| rest.is_empty() || rest.starts_with('.'));
        let recorded = self.auto.iter().filter(|(other, _)| under(other));
        let mut values: Vec<_> = recorded.map(|(path, value)| (path.clone(), value.clone())).collect();
        if values.is_empty() {
            values.push((path.to_owned(), value_at(&to_value(&Self::default()), path).clone()));
        }
        self.edit(|root| values.into_iter().for_each(|(path, value)| set_at(root, &path, value)))
    }

    /// The rig with its record's values, as this Rigsmith writes them: an object from an older one gains the new keys.
    fn as_recorded(&self) -> Option<Value> {
        let mut rig = (!self.auto.is_empty()).then(|| self.clone())?;
        rig.edit(|root| self.auto.iter().for_each(|(path, value)| set_at(root, path, value.clone()))).ok()?;
        Some(to_value(&rig))
    }

    /// Takes in Auto Setup's values for the paths that `in_scope` accepts, and returns the paths where the artist's
    /// own value was kept instead.
    pub fn merge_auto(&mut self, new: BTreeMap<String, Value>, in_scope: impl Fn(&str) -> bool) -> Result<Vec<String>> {
        let defaults = to_value(&Self::default());
        let old = self.auto.clone();
        let recorded = self.as_recorded();
        let mut paths: Vec<&String> = old.keys().filter(|path| in_scope(path)).chain(new.keys()).collect();
        paths.sort();
        paths.dedup();
        let mut kept = Vec::new();
        self.edit(|root| {
            for path in paths {
                let last = old.get(path).unwrap_or_else(|| value_at(&defaults, path));
                let is_untouched = |now: &Value| {
                    let read_again = if last.is_array() || last.is_object() { recorded.as_ref() } else { None };
                    same_value(now, last)
                        || read_again
                            .is_some_and(|root| old.contains_key(path) && same_value(now, value_at(root, path)))
                };
                let next = new.get(path).unwrap_or_else(|| value_at(&defaults, path));
                if is_untouched(value_at(root, path)) {
                    set_at(root, path, next.clone());
                } else if !same_value(value_at(root, path), next) {
                    kept.push(path.clone());
                }
            }
        })?;
        self.auto.retain(|path, _| !in_scope(path));
        self.auto.extend(new);
        Ok(kept)
    }
}
