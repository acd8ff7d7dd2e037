//! The files of a review. They are made in a staging folder, and get their names only once all are whole.

use std::io::{self, Cursor};
use std::path::{Path, PathBuf};

use image::buffer::ConvertBuffer;
use image::{ImageFormat, RgbImage, RgbaImage};
use rigsmith_core::internal::error::InFile;
use rigsmith_studio::disk::{StagingFolder, unwritable};
use rigsmith_studio::project::Project;

use super::gif::{self, Gif};
use super::mp4::Mp4;
use super::{Rendered, Review};

/// The least number of digits in the name of a numbered picture.
const DIGITS: usize = 4;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    Mp4,
    Gif,
    /// One picture, or a numbered one for each frame.
    Png,
}

impl Format {
    pub const ALL: [Self; 3] = [Self::Mp4, Self::Gif, Self::Png];

    pub fn extension(self) -> &'static str {
        match self {
            Self::Mp4 => "mp4",
            Self::Gif => "gif",
            Self::Png => "png",
        }
    }

    pub fn of(path: &Path) -> Option<Self> {
        let extension = path.extension()?;
        Self::ALL.into_iter().find(|format| extension.eq_ignore_ascii_case(format.extension()))
    }

    /// Whether this computer has what it takes to write it.
    pub fn is_available(self) -> bool {
        self != Self::Mp4 || Mp4::is_available()
    }
}

enum Encoder {
    Mp4(Mp4),
    Gif(Gif),
    Png { written: usize },
}

pub struct Output {
    // Dropped first, so that nothing is writing into the folder when that is deleted.
    encoder: Encoder,
    staging: StagingFolder,
    targets: Vec<PathBuf>,
    /// The numbered picture that would follow the last.
    next: Option<PathBuf>,
}

impl Output {
    /// Refuses now what it can, before any frame is drawn.
    pub fn new(review: &Review, project: &Project, path: &Path, frame_count: usize) -> anyhow::Result<Self> {
        let name = path.display();
        let Some(format) = Format::of(path) else {
            anyhow::bail!("{name}: its ending names no format. Give a name that ends in .mp4, .gif or .png.");
        };
        anyhow::ensure!(
            format != Format::Gif || review.fps <= gif::MAX_FPS,
            "{name}: a GIF plays at most {} frames a second. Lower the rate, or write an MP4.",
            gif::MAX_FPS
        );
        let is_numbered = format == Format::Png && review.is_moving();
        let digits = (frame_count - 1).to_string().len().max(DIGITS);
        let targets: Vec<PathBuf> = if is_numbered {
            (0..frame_count).map(|frame| numbered(path, frame, digits)).collect()
        } else {
            vec![path.to_owned()]
        };
        project.may_write_pictures(&targets)?;
        let staging = StagingFolder::beside(&targets[0])?;
        let encoder = match format {
            Format::Mp4 => Encoder::Mp4(Mp4::new(&staging.path_for(path), review.size, review.fps).in_file(path)?),
            Format::Gif => Encoder::Gif(written(Gif::new(&staging.path_for(path), review.size, review.fps), path)?),
            Format::Png => Encoder::Png { written: 0 },
        };
        Ok(Self { encoder, staging, targets, next: is_numbered.then(|| numbered(path, frame_count, digits)) })
    }

    pub fn add(&mut self, picture: &RgbaImage) -> anyhow::Result<()> {
        match &mut self.encoder {
            Encoder::Mp4(video) => video.add(picture).in_file(&self.targets[0])?,
            Encoder::Gif(video) => written(video.add(picture), &self.targets[0])?,
            Encoder::Png { written: count } => {
                let target = &self.targets[*count];
                let mut bytes = Cursor::new(Vec::new());
                ConvertBuffer::<RgbImage>::convert(picture).write_to(&mut bytes, ImageFormat::Png)?;
                written(std::fs::write(self.staging.path_for(target), bytes.get_ref()), target)?;
                *count += 1;
            }
        }
        Ok(())
    }

    pub fn finish(self, project: &Project) -> anyhow::Result<Rendered> {
        match self.encoder {
            Encoder::Mp4(video) => video.finish().in_file(&self.targets[0])?,
            Encoder::Gif(video) => written(video.finish(), &self.targets[0])?,
            Encoder::Png { .. } => {}
        }
        project.finish_pictures(self.staging, &self.targets)?;
        let stale = self.next.filter(|next| next.exists()).map(|next| {
            format!("{} and any after it are from a longer, earlier run. Delete them before use.", next.display())
        });
        Ok(Rendered { files: self.targets, warnings: stale.into_iter().collect() })
    }
}

fn written<T>(result: io::Result<T>, path: &Path) -> Result<T, rigsmith_core::Error> {
    result.map_err(|error| unwritable(&error)).in_file(path)
}

/// `walk.png` becomes `walk_0012.png`.
fn numbered(path: &Path, frame: usize, digits: usize) -> PathBuf {
    let mut name = path.file_stem().unwrap_or_default().to_owned();
    name.push(format!("_{frame:0digits$}."));
    name.push(path.extension().unwrap_or_default());
    path.with_file_name(name)
}
