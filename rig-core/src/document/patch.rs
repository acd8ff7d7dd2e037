//! A game's changes to the settings of an export, as a JSON merge patch (RFC 7396).

use serde_json::Value;

use super::auto::to_value;
use super::rig::Rig;
use crate::error::{ErrorKind, Result, fault};
use crate::json::{read_json, read_values};

impl Rig {
    pub fn patched(&self, json: &str) -> Result<Self> {
        let patch = read_json(json.as_bytes())?;
        if !patch.is_object() {
            let mend = "Write them as a part of a rig file, such as {\"hold\": {\"enabled\": true}}.";
            return Err(fault(ErrorKind::Invalid, "the settings are no JSON object", mend));
        }
        let mut root = to_value(self);
        merge(&mut root, patch);
        let rig: Self = read_values(root.to_string().as_bytes())?;
        if (&rig.bones, &rig.shapes) != (&self.bones, &self.shapes) {
            let cause = "the settings change the bones or the shapes, which the clips depend on";
            return Err(fault(ErrorKind::Invalid, cause, "Leave out \"bones\" and \"shapes\"."));
        }
        Ok(rig)
    }
}

fn merge(target: &mut Value, patch: Value) {
    let Value::Object(changes) = patch else {
        *target = patch;
        return;
    };
    let mut object = if let Value::Object(object) = target.take() { object } else { serde_json::Map::new() };
    for (key, change) in changes {
        if change.is_null() {
            object.remove(&key);
        } else {
            merge(object.entry(key).or_insert(Value::Null), change);
        }
    }
    *target = Value::Object(object);
}
