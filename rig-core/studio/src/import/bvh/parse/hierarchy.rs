//! The skeleton: all that comes before `MOTION`.

use super::words::{Words, number};
use super::{Channel, Fault, Joint, Limits};

/// A position, a rotation and a scale, on three axes each.
const MAX_CHANNELS: usize = 9;
/// In bytes. An End Site repeats its parent's name, so a long one could fill the memory.
const MAX_NAME_LENGTH: usize = 1_000;
const SMALLER_SKELETON: &str = "If the file is not damaged, export one skeleton alone.";

/// A joint whose closing brace is still to come.
struct Open {
    joint: usize,
    is_end_site: bool,
}

/// Reads up to and including `MOTION`. There is at least one joint.
pub fn read(words: &mut Words, limits: &Limits) -> Result<Vec<Joint>, Fault> {
    let mut joints: Vec<Joint> = Vec::new();
    let mut open: Vec<Open> = Vec::new();
    let mut columns = 0;
    loop {
        let word = words.next().unwrap_or_default();
        let current = open.last().map(|open| open.joint);
        match (word.to_ascii_lowercase().as_str(), current) {
            ("motion", None) if !joints.is_empty() => return Ok(joints),
            (keyword @ "root", None) | (keyword @ ("joint" | "end" | "endsite"), Some(_)) => {
                let is_end_site = keyword.starts_with("end");
                let name = read_name(words, current.filter(|_| is_end_site).map(|parent| &joints[parent]))?;
                open.push(Open { joint: joints.len(), is_end_site });
                joints.push(Joint { name, parent: current, offset: [0.0; 3], channels: Vec::new(), first_column: 0 });
                check_size(words.line(), joints.len(), open.len(), limits)?;
                words.expect("{", |word| (word == "{").then_some(()))?;
            }
            ("offset", Some(joint)) => {
                for coordinate in &mut joints[joint].offset {
                    *coordinate = words.expect("a number", number)? as f32;
                }
            }
            ("channels", Some(joint)) if joints[joint].channels.is_empty() => {
                joints[joint].channels = read_channels(words)?;
                joints[joint].first_column = columns;
                columns += joints[joint].channels.len();
            }
            ("}", Some(joint)) => {
                let is_last_end_site = open.pop().is_some_and(|open| open.is_end_site) && joint + 1 == joints.len();
                // An End Site of no length is there only because the format asks for one.
                joints.pop_if(|last| is_last_end_site && last.offset == [0.0; 3] && last.channels.is_empty());
            }
            (_, Some(_)) => return Err(words.misplaced(word, "JOINT, End Site or }")),
            (_, None) if joints.is_empty() => return Err(words.misplaced(word, "ROOT")),
            (_, None) => return Err(words.misplaced(word, "ROOT or MOTION")),
        }
    }
}

/// An End Site has no name of its own, and is called after the joint that it `ends`.
fn read_name(words: &mut Words, ends: Option<&Joint>) -> Result<String, Fault> {
    let written = words.name();
    if written.len() > MAX_NAME_LENGTH {
        return Err(Fault::too_large(words.line(), &format!("{MAX_NAME_LENGTH} bytes in a name"), "Shorten the name."));
    }
    Ok(ends.map_or_else(|| written.to_owned(), |parent| format!("{}_End", parent.name)))
}

fn check_size(line: usize, joints: usize, depth: usize, limits: &Limits) -> Result<(), Fault> {
    if joints > limits.joints {
        return Err(Fault::too_large(line, &format!("{} joints", limits.joints), SMALLER_SKELETON));
    }
    if depth > limits.depth {
        return Err(Fault::too_large(line, &format!("{} levels of joints", limits.depth), SMALLER_SKELETON));
    }
    Ok(())
}

fn read_channels(words: &mut Words) -> Result<Vec<Channel>, Fault> {
    let count = |word: &str| word.parse::<usize>().ok().filter(|&count| count <= MAX_CHANNELS);
    let count = words.expect(&format!("a count from 0 to {MAX_CHANNELS}"), count)?;
    (0..count).map(|_| words.expect("a channel such as Xrotation", channel)).collect()
}

fn channel(word: &str) -> Option<Channel> {
    let word = word.to_ascii_lowercase();
    let (axis, kind) = word.split_at_checked(1)?;
    let axis = "xyz".find(axis)?;
    match kind {
        "position" => Some(Channel::Position { axis }),
        "rotation" => Some(Channel::Rotation { axis }),
        "scale" => Some(Channel::Scale),
        _ => None,
    }
}
