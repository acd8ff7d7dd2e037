//! A source's numbers that are not finite. None is written: it is replaced where that moves nothing, or else refused.

pub const FLOAT: u32 = 5126;

/// The attribute of a morph target, whichever it changes.
pub const SHAPE: &str = "shape";

pub fn are_finite(numbers: &[f32]) -> bool {
    numbers.iter().all(|number| number.is_finite())
}

/// Mends one vertex's numbers. False where no value will do, as for a position, a bind matrix or a key.
pub fn mend(attribute: &str, element: &mut [f32]) -> bool {
    let plain: [f32; 4] = match attribute.split('_').next().unwrap_or_default() {
        "NORMAL" => [0.0, 1.0, 0.0, 0.0],
        "TANGENT" => [1.0, 0.0, 0.0, 1.0],
        "COLOR" => [1.0; 4],
        "TEXCOORD" | SHAPE => [0.0; 4],
        "WEIGHTS" => {
            mend_weights(element, attribute == "WEIGHTS_0");
            return true;
        }
        _ => return false,
    };
    for (number, plain) in element.iter_mut().zip(plain.into_iter().cycle()) {
        *number = plain;
    }
    true
}

/// As on import: a vertex follows the bones that it has left, or else its first.
fn mend_weights(weights: &mut [f32], is_first_set: bool) {
    for weight in weights.iter_mut().filter(|weight| !(0.0..=1.0).contains(*weight)) {
        *weight = 0.0;
    }
    if !is_first_set {
        return;
    }
    let sum: f32 = weights.iter().sum();
    if sum > 0.0 {
        weights.iter_mut().for_each(|weight| *weight /= sum);
    } else {
        weights[0] = 1.0;
    }
}
