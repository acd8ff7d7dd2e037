//! The text of a BVH file, as joints and rows of numbers. It uses only the standard library, so that the fuzzer can
//! build it alone.

mod hierarchy;
mod motion;
mod words;

use self::words::Words;

pub struct Bvh {
    /// Depth first, so that a parent comes before its children.
    pub joints: Vec<Joint>,
    pub motion: Motion,
}

pub struct Joint {
    pub name: String,
    pub parent: Option<usize>,
    pub offset: [f32; 3],
    pub channels: Vec<Channel>,
    /// Where its channels start in a row.
    pub first_column: usize,
}

impl Joint {
    pub fn has_positions(&self) -> bool {
        self.channels.iter().any(|channel| matches!(channel, Channel::Position { .. }))
    }
}

/// One column of the motion. The axis is 0 for X, 1 for Y and 2 for Z.
#[derive(Clone, Copy)]
pub enum Channel {
    Position { axis: usize },
    Rotation { axis: usize },
    Scale,
}

pub struct Motion {
    pub frame_count: usize,
    pub frame_seconds: f64,
    /// What was wrong and has been worked round. Each continues a sentence that starts with the clip's name.
    pub repairs: Vec<String>,
    columns: usize,
    values: Vec<f32>,
}

impl Bvh {
    /// A joint's channels, each with its finite value in one frame.
    pub fn values(&self, joint: usize, frame: usize) -> impl Iterator<Item = (Channel, f32)> {
        let joint = &self.joints[joint];
        let values = &self.motion.values[frame * self.motion.columns + joint.first_column..];
        joint.channels.iter().copied().zip(values.iter().copied())
    }
}

/// The most that a file may hold.
pub struct Limits {
    pub joints: usize,
    pub depth: usize,
    pub frames: usize,
    /// Frames times joints.
    pub joint_frames: usize,
    pub seconds: f64,
}

#[derive(Debug)]
pub struct Fault {
    pub kind: FaultKind,
    pub cause: String,
    pub mend: &'static str,
}

#[derive(Clone, Copy, Debug)]
pub enum FaultKind {
    Damaged,
    NotBvh,
    TooLarge,
}

impl Fault {
    fn damaged(line: usize, what: &str) -> Self {
        let mend = "Correct that line, or export the take again.";
        Self { kind: FaultKind::Damaged, cause: format!("line {line} {what}"), mend }
    }

    fn cut_short(line: usize, place: &str) -> Self {
        let mend = "Copy or export it again, and wait for that to finish.";
        Self { kind: FaultKind::Damaged, cause: format!("the file is cut short at line {line}, {place}"), mend }
    }

    fn too_large(line: usize, what: &str, mend: &'static str) -> Self {
        Self { kind: FaultKind::TooLarge, cause: format!("line {line} takes it over the limit of {what}"), mend }
    }
}

/// Lines must end in `\n`.
pub fn parse(text: &str, limits: &Limits) -> Result<Bvh, Fault> {
    let mut words = Words::new(text);
    check_start(words)?;
    words.skip_label(&["hierarchy"]);
    let joints = hierarchy::read(&mut words, limits)?;
    let motion = motion::read(words, &joints, limits)?;
    Ok(Bvh { joints, motion })
}

fn check_start(mut words: Words) -> Result<(), Fault> {
    let Some(first) = words.next() else {
        let cause = "the file is empty".to_owned();
        return Err(Fault { kind: FaultKind::Damaged, cause, mend: "Copy or export it again." });
    };
    if first.eq_ignore_ascii_case("hierarchy") || first.eq_ignore_ascii_case("root") {
        return Ok(());
    }
    let cause = format!("this is not a BVH file: line {} does not start with HIERARCHY", words.line());
    Err(Fault { kind: FaultKind::NotBvh, cause, mend: "Export the take as BVH, or give the file its true ending." })
}
