//! What compression saved, and what it cost.

use std::fmt;

use super::Tolerance;

#[derive(Clone, Debug)]
pub struct Report {
    pub tolerance: Tolerance,
    /// Of the whole file, and of the file that an export without compression has.
    pub bytes: usize,
    pub exact_bytes: usize,
    pub clips: Vec<ClipReport>,
}

#[derive(Clone, Debug)]
pub struct ClipReport {
    pub name: String,
    pub bytes: usize,
    pub exact_bytes: usize,
    /// No point was measured to be further off. `None` for a clip that is stored exactly.
    pub error_millimetres: Option<f32>,
}

impl ClipReport {
    pub const HEADINGS: [&str; 5] = ["clip", "exact bytes", "bytes", "ratio", "worst error"];

    /// A text for each of the [`HEADINGS`](Self::HEADINGS).
    pub fn cells(&self) -> [String; 5] {
        [
            self.name.clone(),
            self.exact_bytes.to_string(),
            self.bytes.to_string(),
            ratio(self.exact_bytes, self.bytes),
            self.error_millimetres.map_or_else(|| "kept exact".to_owned(), |error| format!("{error:.3} mm")),
        ]
    }
}

impl Report {
    /// The worst of any clip.
    pub fn error_millimetres(&self) -> f32 {
        self.clips.iter().filter_map(|clip| clip.error_millimetres).fold(0.0, f32::max)
    }

    pub fn summary(&self) -> String {
        format!(
            "The clip data has {} bytes in place of {} ({}). The worst error is {:.3} mm, of {} mm allowed.",
            self.bytes,
            self.exact_bytes,
            ratio(self.exact_bytes, self.bytes),
            self.error_millimetres(),
            self.tolerance.millimetres()
        )
    }
}

fn ratio(exact_bytes: usize, bytes: usize) -> String {
    format!("{:.1}:1", exact_bytes as f64 / bytes as f64)
}

/// A table of the clips, and the summary. The name is last, since its width is not known.
impl fmt::Display for Report {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let rows = self.clips.iter().map(ClipReport::cells);
        for [name, exact_bytes, bytes, ratio, error] in [ClipReport::HEADINGS.map(String::from)].into_iter().chain(rows)
        {
            writeln!(out, "{exact_bytes:>11} {bytes:>10} {ratio:>9} {error:>12}  {name}")?;
        }
        write!(out, "{}", self.summary())
    }
}
