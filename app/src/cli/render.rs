use std::io::{IsTerminal, Write};
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering};

use anyhow::Context;
use rigsmith_core::internal::model::Role;
use rigsmith_studio::project::Project;
use rigsmith_viewport::{Frame, Offscreen};

use crate::picture::Assets;
use crate::review::{Format, Framing, LENGTHS, RATES, Review, SIDES};

#[derive(clap::Args)]
#[group(skip)]
pub struct Arguments {
    rig: PathBuf,
    /// The PNG, GIF or MP4 to write. An MP4 needs ffmpeg
    #[arg(short, long, value_parser = output_path)]
    output: PathBuf,
    /// Seconds into the clip. A video starts there
    #[arg(long, value_name = "S", default_value = "0", value_parser = super::numbers::<1>)]
    time: [f32; 1],
    /// Frames this bone, by its key, name or role, instead of the whole character
    #[arg(long, value_name = "BONE")]
    focus: Option<String>,
    /// Degrees round to the character's left, and above the horizon
    #[arg(long, value_name = "YAW,PITCH", value_parser = super::numbers::<2>, allow_hyphen_values = true)]
    view: Option<[f32; 2]>,
    /// In pixels
    #[arg(long, value_name = "WxH", default_value = "960x720", value_parser = size)]
    size: [u32; 2],
    /// Plays the clip, as a GIF or an MP4 does unless it is a turntable. A PNG becomes NAME_0000.png and so on
    #[arg(long)]
    play: bool,
    /// Takes the camera once round the character, which holds its pose unless --play is given
    #[arg(long)]
    turntable: bool,
    /// The length of a video. Otherwise the rest of the clip, or 4 for a turntable. A shorter clip loops
    #[arg(long, value_name = "S", value_parser = seconds)]
    seconds: Option<f32>,
    /// Frames a second [default: 30]
    #[arg(long, value_parser = fps)]
    fps: Option<u32>,
    /// Writes the timeline's frame and time in a corner
    #[arg(long)]
    counter: bool,
    /// Shows the clip before the rig has mended it on the left, and after on the right
    #[arg(long)]
    before_after: bool,
    #[command(flatten)]
    pose: super::pose::Arguments,
}

const USUAL_FPS: u32 = 30;

fn output_path(text: &str) -> Result<PathBuf, String> {
    super::path_ending(text, &Format::ALL.map(Format::extension))
}

fn size(text: &str) -> Result<[u32; 2], String> {
    let side = |text: &str| text.parse().ok().filter(|side| SIDES.contains(side));
    let sides = text.split_once('x').and_then(|(width, height)| Some([side(width)?, side(height)?]));
    sides.ok_or_else(|| format!("give a width and a height from {} to {}, as in 960x720", SIDES.start(), SIDES.end()))
}

fn seconds(text: &str) -> Result<f32, String> {
    let seconds = text.parse().ok().filter(|seconds| LENGTHS.contains(seconds));
    seconds.ok_or_else(|| format!("give a length from {} to {} seconds", LENGTHS.start(), LENGTHS.end()))
}

fn fps(text: &str) -> Result<u32, String> {
    let fps = text.parse().ok().filter(|fps| RATES.contains(fps));
    fps.ok_or_else(|| format!("give a whole number from {} to {}", RATES.start(), RATES.end()))
}

pub fn run(arguments: &Arguments) -> anyhow::Result<()> {
    let is_video = Format::of(&arguments.output) != Some(Format::Png);
    let plays = arguments.play || is_video && !arguments.turntable;
    if !plays && !arguments.turntable && (arguments.seconds.is_some() || arguments.fps.is_some()) {
        super::wrong_usage("--seconds and --fps are for a video: add --play or --turntable, or write a .gif or .mp4");
    }
    let mut project = super::open(&arguments.rig)?;
    let scene = arguments.pose.scene(&mut project)?;
    let roles = project.roles();
    let focus = arguments.focus.as_deref().map(|name| {
        let joint =
            project.joint(name).or_else(|| roles.get(Role::from_name(name)?)).or_else(|| project.skeleton().find(name));
        joint.with_context(|| {
            format!("{}: it has no bone \"{name}\". `rigsmith inspect` lists the model's.", arguments.rig.display())
        })
    });
    let review = Review {
        plays,
        turns: arguments.turntable,
        start: arguments.time[0],
        seconds: arguments.seconds,
        fps: arguments.fps.unwrap_or(USUAL_FPS),
        size: arguments.size,
        shows_counter: arguments.counter,
        shows_before: arguments.before_after,
        framing: Framing::Fit { focus: focus.transpose()?, view: arguments.view },
    };

    let mut offscreen = Offscreen::new()?;
    let mut paint = |frame: &Frame, size| Ok(offscreen.picture(frame, size));
    let progress = Progress::start(review.is_moving());
    let rendered = review.render(&project, &scene, &arguments.output, &mut paint, &|done| progress.report(done));
    drop(progress);
    let rendered = rendered?;
    rendered.warnings.iter().for_each(|warning| eprintln!("warning: {warning}"));
    say!("{}", rendered.summary());
    Ok(())
}

static IS_INTERRUPTED: AtomicBool = AtomicBool::new(false);

/// A line on a terminal that says how far the work is, and Ctrl+C as its Cancel.
struct Progress {
    is_shown: bool,
}

impl Progress {
    fn start(takes_long: bool) -> Self {
        // A second Ctrl+C does not wait for the frame. Where signals cannot be caught, the first does not either.
        _ = ctrlc::set_handler(|| {
            if IS_INTERRUPTED.swap(true, Ordering::Relaxed) {
                std::process::exit(1);
            }
        });
        Self { is_shown: takes_long && std::io::stderr().is_terminal() }
    }

    /// False once it has been cancelled.
    fn report(&self, done: f32) -> bool {
        if self.is_shown {
            _ = write!(std::io::stderr(), "\rRendering: {:3.0}%. Ctrl+C cancels.", 100.0 * done);
        }
        !IS_INTERRUPTED.load(Ordering::Relaxed)
    }
}

impl Drop for Progress {
    fn drop(&mut self) {
        if self.is_shown {
            _ = writeln!(std::io::stderr());
        }
    }
}

pub fn decode(assets: &mut Assets) {
    assets.take_fresh().iter().flat_map(|asset| asset.decode()).for_each(|warning| eprintln!("warning: {warning}"));
}

pub fn write_png(project: &Project, path: &Path, picture: &image::RgbaImage) -> anyhow::Result<()> {
    let mut bytes = std::io::Cursor::new(Vec::new());
    image::DynamicImage::from(picture.clone()).into_rgb8().write_to(&mut bytes, image::ImageFormat::Png)?;
    project.write_picture(path, bytes.get_ref())?;
    say!("Wrote {}", path.display());
    Ok(())
}
