//! How a VRM's eyes follow a target.

use glam::Vec3A;
use serde_json::Value;

use super::accessor::Reader;
use super::{float, floats, list};
use crate::model::{DeclaredLook, DeclaredRange};

/// A range that the file leaves out reaches these at a right angle.
const USUAL_INPUT: f32 = 90.0;
const USUAL_DEGREES: f32 = 10.0;
/// In a Unity curve each key is a time, a value and two tangents.
const CURVE_KEY: usize = 4;

pub fn is_by_expression(json: &Value) -> bool {
    let extensions = &json["extensions"];
    extensions["VRMC_vrm"]["lookAt"]["type"] == "expression"
        || extensions["VRM"]["firstPerson"]["lookAtTypeName"] == "BlendShape"
}

pub fn read(reader: &Reader) -> Option<DeclaredLook> {
    let json = &reader.document.json;
    let usual_output = if is_by_expression(json) { 1.0 } else { USUAL_DEGREES };
    let range = |input: &Value, output: &Value| DeclaredRange {
        input: float(input, USUAL_INPUT).max(0.0),
        output: float(output, usual_output).max(0.0),
    };
    if let Some(new) = json["extensions"].get("VRMC_vrm") {
        let look = new.get("lookAt")?;
        let range = |key: &str| range(&look[key]["inputMaxValue"], &look[key]["outputScale"]);
        return Some(DeclaredLook {
            origin: look.get("offsetFromHeadBone").map(|offset| Vec3A::from_array(floats(offset, 0.0))),
            inner: range("rangeMapHorizontalInner"),
            outer: range("rangeMapHorizontalOuter"),
            up: range("rangeMapVerticalUp"),
            down: range("rangeMapVerticalDown"),
        });
    }
    let look = json["extensions"]["VRM"].get("firstPerson")?;
    let range = |key: &str| {
        if !is_straight(list(&look[key]["curve"])) {
            reader.repair("The curves of the VRM's look-at ranges are taken as straight lines, as VRM 1.0 has them.");
        }
        range(&look[key]["xRange"], &look[key]["yRange"])
    };
    // VRM 0.x left this offset in Unity's axes, whose Z is the other way.
    let origin =
        |offset: &Value| Vec3A::new(float(&offset["x"], 0.0), float(&offset["y"], 0.0), -float(&offset["z"], 0.0));
    Some(DeclaredLook {
        origin: look.get("firstPersonBoneOffset").map(origin),
        inner: range("lookAtHorizontalInner"),
        outer: range("lookAtHorizontalOuter"),
        up: range("lookAtVerticalUp"),
        down: range("lookAtVerticalDown"),
    })
}

fn is_straight(curve: &[Value]) -> bool {
    curve.chunks_exact(CURVE_KEY).all(|key| (float(&key[0], 0.0) - float(&key[1], 0.0)).abs() < 1e-3)
}
