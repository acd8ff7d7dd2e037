//! Pictures and videos for a review. The window and `render` share them.

mod captions;
mod film;
mod gif;
mod mp4;
mod output;

use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};

use image::RgbaImage;
use rigsmith_core::internal::document::Scene;
use rigsmith_core::internal::error::InFile;
use rigsmith_core::internal::model::JointId;
use rigsmith_studio::bake::cancelled;
use rigsmith_studio::project::{KeepGoing, Project};
use rigsmith_viewport::{Camera, Frame};

use self::captions::Captions;
use self::film::Film;
pub use self::output::Format;
use self::output::Output;
use crate::picture::{Assets, Shot, floor_level};

/// Of a picture's sides in pixels, of the frames in a second, and of a video's length in seconds.
pub const SIDES: RangeInclusive<u32> = 16..=4096;
pub const RATES: RangeInclusive<u32> = 1..=120;
pub const LENGTHS: RangeInclusive<f32> = 0.01..=3600.0;

/// What to draw. With neither `plays` nor `turns`, it is one picture.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Review {
    pub plays: bool,
    /// Whether the camera goes once round the character.
    pub turns: bool,
    /// The moment of the scene that is shown first, in seconds.
    pub start: f32,
    /// Without it, the rest of the scene, or a few seconds for a turntable.
    pub seconds: Option<f32>,
    pub fps: u32,
    /// Of the whole picture, in pixels.
    pub size: [u32; 2],
    pub shows_counter: bool,
    /// Puts the scene as [`Project::solver_before`] has it in the left half.
    pub shows_before: bool,
    pub framing: Framing,
}

/// Where the camera is. It goes along with a character that travels.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Framing {
    /// This camera, which is for the character at the scene's origin.
    Camera(Camera),
    /// As near as shows a bone, or else the whole character, throughout. It is seen from `view`, in degrees round to
    /// the character's left and above the horizon, or else from a good side.
    Fit { focus: Option<JointId>, view: Option<[f32; 2]> },
}

/// What has been written.
pub struct Rendered {
    /// At least one.
    pub files: Vec<PathBuf>,
    pub warnings: Vec<String>,
}

/// Draws a frame at a size.
pub type Painter<'a> = &'a mut dyn FnMut(&Frame, [u32; 2]) -> anyhow::Result<RgbaImage>;

impl Review {
    pub fn is_moving(&self) -> bool {
        self.plays || self.turns
    }

    /// Of the last of the views that stand side by side, in pixels. The one before it has the rest of the width.
    fn view_size(&self) -> [u32; 2] {
        let [width, height] = self.size;
        [if self.shows_before { width / 2 } else { width }, height]
    }

    /// Writes it in the format that the path's ending names. After an error or a cancel, nothing has been written.
    pub fn render(
        &self,
        project: &Project,
        scene: &Scene,
        path: &Path,
        paint: Painter,
        keep_going: KeepGoing,
    ) -> anyhow::Result<Rendered> {
        let mut film = Film::new(self, project, scene)?;
        let mut output = Output::new(self, project, path, film.frame_count)?;
        let mut assets = Assets::default();
        let mut captions = Captions::new(self);
        let mut warnings = Vec::new();
        let floor = floor_level(project);
        let [width, height] = self.size;
        let [view_width, _] = self.view_size();
        let go_on = |done: usize, count: usize| {
            if keep_going(done as f32 / count as f32) { Ok(()) } else { Err(cancelled().in_file(path)) }
        };
        for index in 0..film.frame_count {
            go_on(index, film.frame_count)?;
            let camera = film.go_to(index);
            let mut draw = |shot: Shot, view_width| {
                let frame = shot.frame(&mut assets, camera, floor);
                warnings.extend(assets.take_fresh().iter().flat_map(|asset| asset.decode()));
                paint(&frame, [view_width, height])
            };
            let mut picture = draw(film.after(), view_width)?;
            if let Some(before) = film.before() {
                let after = std::mem::replace(&mut picture, RgbaImage::new(width, height));
                image::imageops::replace(&mut picture, &draw(before, width - view_width)?, 0, 0);
                image::imageops::replace(&mut picture, &after, i64::from(width - view_width), 0);
            }
            captions.draw(&mut picture, film.after().preview.time);
            // A cancel from the terminal stops ffmpeg too, and that is no fault of ffmpeg's.
            output.add(&picture).or_else(|error| go_on(index, film.frame_count).map_err(Into::into).and(Err(error)))?;
        }
        go_on(film.frame_count, film.frame_count)?;
        let mut rendered = output.finish(project)?;
        rendered.warnings.extend(warnings);
        if self.plays && film.frame_count == 1 && self.seconds.is_none() {
            rendered.warnings.push("Nothing plays from that time on, so it has one frame. Choose a clip.".to_owned());
        }
        Ok(rendered)
    }
}

impl Rendered {
    /// `Wrote walk.gif`, or the first and the last of many files.
    pub fn summary(&self) -> String {
        match &self.files[..] {
            [first, .., last] => {
                let last = last.file_name().unwrap_or_default();
                format!("Wrote {} pictures, {} to {}", self.files.len(), first.display(), last.display())
            }
            files => files.iter().map(|file| format!("Wrote {}", file.display())).collect(),
        }
    }
}
