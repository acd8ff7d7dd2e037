use std::path::{Path, PathBuf};

use anyhow::Context;
use rigsmith_core::internal::model::{Role, SIDES};
use rigsmith_studio::project::Project;
use rigsmith_studio::scene::Preview;
use rigsmith_viewport::{Camera, Offscreen};

use crate::hand_view::HandView;
use crate::picture::{Assets, Shot, floor_level};

#[derive(clap::Args)]
#[group(skip)]
pub struct Arguments {
    rig: PathBuf,
    /// The PNG to write
    #[arg(short, long, value_parser = super::png_path)]
    output: PathBuf,
    /// Seconds into the clip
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
    #[command(flatten)]
    pose: super::pose::Arguments,
}

fn size(text: &str) -> Result<[u32; 2], String> {
    let side = |text: &str| text.parse().ok().filter(|side| (16..=4096).contains(side));
    let sides = text.split_once('x').and_then(|(width, height)| Some([side(width)?, side(height)?]));
    sides.ok_or_else(|| "give a width and a height from 16 to 4096, as in 960x720".to_owned())
}

pub fn run(arguments: &Arguments) -> anyhow::Result<()> {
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
    let focus = focus.transpose()?;

    let mut preview = Preview::new(&project, &project.solver(), &scene)?;
    preview.play_to(f64::from(arguments.time[0].clamp(0.0, preview.duration())));
    let shot = Shot { project: &project, scene: &scene, preview: &preview };
    let mut camera = Camera::default();
    let hand = SIDES.into_iter().find(|&side| focus.is_some() && roles.get(Role::Hand(side)) == focus);
    let clear_side = |side| Some(HandView::new(&shot, side)?.clear_side(shot.palm_side(side)?, glam::Vec3A::Y));
    camera.look_from(hand.and_then(clear_side).unwrap_or_else(|| shot.front()));
    if let Some([yaw, pitch]) = arguments.view {
        camera.look_from(preview.bound().torso.frame * glam::Vec3A::Z);
        camera.yaw += yaw.to_radians();
        camera.pitch = pitch.clamp(-89.9, 89.9).to_radians();
    }
    if let Some(bounds) = shot.bounds(focus) {
        camera.frame(&bounds, arguments.size[0] as f32 / arguments.size[1] as f32);
    }
    let mut assets = Assets::default();
    let frame = shot.frame(&mut assets, camera, floor_level(&project));
    decode(&mut assets);
    write_png(&project, &arguments.output, &Offscreen::new()?.picture(&frame, arguments.size))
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
