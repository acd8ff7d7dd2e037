//! The frames: all that comes after `MOTION`.

use super::words::{Words, is_comment, is_space, number, quoted};
use super::{Fault, Joint, Limits, Motion};

/// Stands in for a frame time that no recording has.
const USUAL_RATE: f64 = 30.0;
const MIN_FRAME_SECONDS: f64 = 1e-4;
const SHORTER_TAKE: &str = "If the file is not damaged, cut the take into shorter ones.";

pub fn read(mut words: Words, joints: &[Joint], limits: &Limits) -> Result<Motion, Fault> {
    expect_label(&mut words, &["frames"], "Frames:")?;
    let whole = |word: &str| word.parse::<f64>().ok().filter(|count| *count >= 0.0 && count.fract() == 0.0);
    let stated_count = words.expect("the number of frames", whole)? as usize;
    let count_line = words.line();
    expect_label(&mut words, &["frame", "time"], "Frame Time:")?;
    let stated_seconds = words.expect("the seconds of a frame", number)?;

    let columns = joints.iter().map(|joint| joint.channels.len()).sum();
    let mut motion =
        Motion { frame_count: 0, frame_seconds: stated_seconds, repairs: Vec::new(), columns, values: Vec::new() };
    if stated_seconds < MIN_FRAME_SECONDS {
        motion.frame_seconds = 1.0 / USUAL_RATE;
        motion.repairs.push(format!("has a frame time of {stated_seconds}; it plays at {USUAL_RATE} frames a second."));
    }
    let max_frames = (limits.frames)
        .min(limits.joint_frames / joints.len())
        .min((limits.seconds / motion.frame_seconds + 1.0) as usize);
    let mut rows = Rows { motion, stated_count, max_frames, row_line: words.line(), gaps: None };
    rows.check_count(stated_count, count_line)?;
    if columns == 0 {
        return Ok(rows.motion);
    }
    let lines = words.rest().lines().map(|text| text.trim_matches(is_space)).zip(words.line()..);
    let mut lines = lines.filter(|(text, _)| !text.is_empty() && !is_comment(text)).peekable();
    let mut last_line = words.line();
    while let Some((text, line)) = lines.next() {
        if rows.has_all() && text.split(is_space).next().and_then(value).is_none() {
            rows.motion.repairs.push(format!("has text after its last frame, from line {line}; that is ignored."));
            break;
        }
        rows.read_line(text, line, lines.peek().is_none())?;
        last_line = line;
    }
    rows.finish(last_line)
}

fn expect_label(words: &mut Words, label: &[&str], written: &str) -> Result<(), Fault> {
    if words.skip_label(label) {
        return Ok(());
    }
    let found: Vec<&str> = words.by_ref().take(label.len()).collect();
    Err(words.misplaced(&found.join(" "), written))
}

#[derive(Clone, Copy)]
enum Value {
    Number(f32),
    /// What a program prints for NaN or infinity, where the capture lost a marker.
    Gap,
}

fn value(word: &str) -> Option<Value> {
    let is_gap = || word.contains(".#") || word.to_ascii_lowercase().contains("nan") || word.parse::<f64>().is_ok();
    number(word).map(|number| Value::Number(number as f32)).or_else(|| is_gap().then_some(Value::Gap))
}

struct Gaps {
    count: usize,
    first_line: usize,
}

/// The rows so far. One may run over several lines, and a line may hold several whole ones.
struct Rows {
    motion: Motion,
    stated_count: usize,
    max_frames: usize,
    /// Where the newest row starts.
    row_line: usize,
    gaps: Option<Gaps>,
}

impl Rows {
    fn whole_rows(&self) -> usize {
        self.motion.values.len() / self.motion.columns
    }

    /// The numbers of a row that is not yet whole.
    fn left_over(&self) -> usize {
        self.motion.values.len() % self.motion.columns
    }

    fn has_all(&self) -> bool {
        self.whole_rows() >= self.stated_count
    }

    fn check_count(&self, count: usize, line: usize) -> Result<(), Fault> {
        if count <= self.max_frames {
            return Ok(());
        }
        let what = format!("{} frames, for this skeleton and frame time", self.max_frames);
        Err(Fault::too_large(line, &what, SHORTER_TAKE))
    }

    fn cut_short(&self, line: usize) -> Fault {
        let place = format!("after {} of its {} frames", self.whole_rows(), self.stated_count);
        let mend =
            "Copy or export it again. If you shortened it, end it with a whole frame and correct its Frames line.";
        Fault { mend, ..Fault::cut_short(line, &place) }
    }

    fn read_line(&mut self, text: &str, line: usize, is_last: bool) -> Result<(), Fault> {
        let columns = self.motion.columns;
        let (rows_before, left_before) = (self.whole_rows(), self.left_over());
        if left_before == 0 {
            self.row_line = line;
        }
        let mut count = 0;
        for word in text.split(is_space).filter(|word| !word.is_empty()) {
            let number = match value(word) {
                Some(Value::Number(number)) => number,
                Some(Value::Gap) => self.fill_gap(line),
                None if is_last && text.ends_with(word) && !self.has_all() => return Err(self.cut_short(line)),
                None => return Err(Fault::damaged(line, &format!("has {} where a number belongs", quoted(word)))),
            };
            self.motion.values.push(number);
            count += 1;
        }
        if self.whole_rows() > rows_before && self.left_over() > 0 {
            let found = if left_before > 0 { left_before } else { count };
            let what = format!("starts a frame of {found} numbers, but the skeleton has {columns} channels");
            return Err(Fault::damaged(self.row_line, &what));
        }
        self.check_count(self.whole_rows(), line)
    }

    /// The value of the next column in the frame before.
    fn fill_gap(&mut self, line: usize) -> f32 {
        self.gaps.get_or_insert(Gaps { count: 0, first_line: line }).count += 1;
        let values = &self.motion.values;
        values.len().checked_sub(self.motion.columns).map_or(0.0, |before| values[before])
    }

    /// Programs miscount their frames by one, so that is not taken for a cut.
    fn finish(mut self, last_line: usize) -> Result<Motion, Fault> {
        let (count, stated) = (self.whole_rows(), self.stated_count);
        if !self.has_all() && (self.left_over() > 0 || count == 0 || count + 1 < stated) {
            return Err(self.cut_short(last_line));
        }
        if self.left_over() > 0 {
            self.motion.repairs.push(format!("ends with part of a frame, on line {last_line}; that is ignored."));
        }
        if count != stated {
            self.motion.repairs.push(format!("has {count} frames and not the {stated} that its file states."));
        }
        if let Some(Gaps { count, first_line }) = self.gaps {
            self.motion.repairs.push(format!(
                "has {count} values that are not numbers, the first on line {first_line}; each repeats the frame before."
            ));
        }
        Ok(Motion { frame_count: count, ..self.motion })
    }
}
