//! Saves a picture once the last walker is on the stairs, and quits. Nothing is drawn until then, which spares a
//! software renderer minutes.

use std::path::PathBuf;
use std::time::Duration;

use bevy::prelude::*;
use bevy::render::view::screenshot::{Screenshot, ScreenshotCaptured, save_to_disk};
use bevy::time::TimeUpdateStrategy;

use crate::Walker;

/// So that the picture does not depend on how fast frames are drawn.
const FRAME: Duration = Duration::from_millis(25);
/// Where the hindmost walker is half way up, in radians.
const HALF_WAY_UP: f32 = -0.36;
/// How many frames Bevy gets to bring everything to the screen.
const WARM_UP_FRAMES: u32 = 5;

#[derive(Resource)]
struct Picture {
    file: PathBuf,
    frames_drawn: u32,
}

pub fn take_on_the_stairs(app: &mut App, file: PathBuf) {
    app.insert_resource(TimeUpdateStrategy::ManualDuration(FRAME))
        .insert_resource(Picture { file, frames_drawn: 0 })
        .add_systems(Update, take);
}

fn take(
    walkers: Query<&Walker>,
    mut camera: Single<&mut Camera>,
    mut time: ResMut<Time<Virtual>>,
    mut picture: ResMut<Picture>,
    mut commands: Commands,
) {
    camera.is_active = walkers.iter().all(|walker| walker.0 > HALF_WAY_UP);
    if camera.is_active {
        time.pause();
        picture.frames_drawn += 1;
    }
    if picture.frames_drawn == WARM_UP_FRAMES {
        commands.spawn(Screenshot::primary_window()).observe(save_to_disk(picture.file.clone())).observe(quit);
    }
}

fn quit(_: On<ScreenshotCaptured>, mut exit: MessageWriter<AppExit>) {
    exit.write(AppExit::Success);
}
