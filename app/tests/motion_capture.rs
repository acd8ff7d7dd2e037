//! A BVH take as the model of the commands, and dropped on the editor.

use crate::commands::{run, succeed};
use crate::driver::Driver;

/// A bone that lies along X, and stands up within a second.
pub const LEVER: &str = "HIERARCHY
ROOT Lever
{
  OFFSET 0 1 0
  CHANNELS 1 Zrotation
  End Site
  {
    OFFSET 1 0 0
  }
}
MOTION
Frames: 3
Frame Time: 0.5
0
45
90
";

#[test]
fn a_take_is_drawn_as_a_stick_figure_that_moves() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("lever.bvh"), LEVER).unwrap();
    succeed(folder.path(), "setup lever.bvh");
    // The bones are warm, and the backdrop is not.
    let width_over_height = |time: f32| {
        let options = format!("--size 200x200 --view=0,0 --clip lever --time {time}");
        succeed(folder.path(), &format!("render lever.rig.json -o out.png {options}"));
        let picture = image::open(folder.path().join("out.png")).unwrap().into_rgb8();
        let bone = || picture.enumerate_pixels().filter(|(.., pixel)| pixel[0] > 90 && pixel[0] > pixel[2]);
        let span = |places: Vec<u32>| (places.iter().max().unwrap() - places.iter().min().unwrap()) as f32;
        span(bone().map(|(x, ..)| x).collect()) / span(bone().map(|(_, y, _)| y).collect())
    };
    let (lying, standing) = (width_over_height(0.0), width_over_height(0.99));
    assert!(lying > 3.0 && standing < 0.3, "{lying} and {standing}");
}

#[test]
fn a_take_that_is_cut_short_fails_by_name() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("lever.bvh"), &LEVER[..LEVER.len() / 2]).unwrap();
    let (code, said) = run(folder.path(), "setup lever.bvh");
    assert!(code == 1 && said.contains("lever.bvh: the file is cut short at line"), "{said}");
}

#[test]
fn a_dropped_take_that_fits_nobody_says_so_and_leaves_the_character_open() {
    let mut driver = Driver::new();
    std::fs::write(driver.path("lever.bvh"), LEVER).unwrap();
    driver.drop_file(&driver.path("lever.bvh"));
    driver.wait_for("not both humanoids");
    assert!(driver.rig().model.ends_with("hero.glb") && driver.rig().clips.is_empty());
}
