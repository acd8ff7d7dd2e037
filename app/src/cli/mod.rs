//! The command line. Exit codes: 0 on success, 1 on a failure, 2 on wrong usage.

/// Prints a line. Unlike `println!` it does not panic when the reader has gone, as `head` does.
macro_rules! say {
    ($($words:tt)*) => {{
        use std::io::Write;
        let _ = writeln!(std::io::stdout(), $($words)*);
    }};
}

mod batch;
mod check;
pub mod editor;
mod export;
mod grip;
mod inspect;
mod pose;
mod render;
mod retarget;
mod save;
mod setup;

use std::path::{Path, PathBuf};
use std::process::ExitCode;

use clap::{Parser, Subcommand};
use rigsmith_core::internal::document::BUILTIN;
use rigsmith_studio::bake::bake_with;
use rigsmith_studio::glb::{Compression, engine_warnings};
use rigsmith_studio::project::Project;

use crate::builtin::library;

/// Rigsmith sets up glTF and FBX characters for IK compensation, grips and contact, and exports the result for games.
#[derive(Parser)]
#[command(name = "rigsmith", version, args_conflicts_with_subcommands = true)]
struct Arguments {
    /// A model or a rig to open in the editor. With none, the demo scene
    file: Option<PathBuf>,
    #[command(subcommand)]
    command: Option<Command>,
}

#[derive(Subcommand)]
enum Command {
    /// Lists a model's skeleton, meshes, clips and shapes, and each repair made on import
    Inspect(inspect::Arguments),
    /// Runs Auto Setup, keeping the edits of a rig that exists
    Setup(setup::Arguments),
    /// Finds a grip for each prop and stores it in the rig
    Grip(grip::Arguments),
    /// Lists a rig's problems, and the frames of each clip where a solve fails
    Check(check::Arguments),
    /// Writes the model with the solved motion added as its last animation
    Bake {
        rig: PathBuf,
        /// The GLB to write
        #[arg(short, long, value_parser = glb_path)]
        output: PathBuf,
        /// Keys a second
        #[arg(long, default_value_t = 30, value_parser = clap::value_parser!(u32).range(1..=1000))]
        fps: u32,
        /// Keep Draco, meshopt, quantization, WebP and KTX2, which not every engine reads
        #[arg(long)]
        keep_compression: bool,
        #[command(flatten)]
        pose: pose::Arguments,
    },
    /// Writes the model with the clips of other files retargeted to it
    Retarget(retarget::Arguments),
    /// Draws a picture, a video or a turntable of the solved motion. It needs no display
    Render(render::Arguments),
    /// Writes what a game loads
    Export(export::Arguments),
}

pub fn main() -> ExitCode {
    // Windows' shells leave `*.fbx` for the program to expand.
    let arguments = Arguments::parse_from(wild::args_os());
    match (arguments.command, arguments.file) {
        (Some(command), _) => run(command).map_or_else(|error| fail(&error), |()| ExitCode::SUCCESS),
        (None, Some(word))
            if word.extension().is_none() && !word.exists() && !word.to_string_lossy().starts_with(BUILTIN) =>
        {
            wrong_usage(&format!("\"{}\" is neither a command nor a file", word.display()))
        }
        (None, file) => editor::open(file),
    }
}

fn fail(error: &anyhow::Error) -> ExitCode {
    eprintln!("error: {error:#}");
    ExitCode::FAILURE
}

fn run(command: Command) -> anyhow::Result<()> {
    match command {
        Command::Inspect(arguments) => inspect::run(&arguments)?,
        Command::Setup(arguments) => setup::run(&arguments)?,
        Command::Grip(arguments) => grip::run(&arguments)?,
        Command::Check(arguments) => check::run(&arguments)?,
        Command::Render(arguments) => render::run(&arguments)?,
        Command::Retarget(arguments) => retarget::run(&arguments)?,
        Command::Bake { rig, output, fps, keep_compression, pose } => {
            let mut project = open(&rig)?;
            let scene = pose.scene(&mut project)?;
            let compression = Compression::kept_if(keep_compression);
            let glb = bake_with(&project, &scene, fps as f32, compression)?;
            project.write_bake(&output, &glb)?;
            say!("Wrote {}", output.display());
            let refusals = engine_warnings(&output.to_string_lossy(), &glb, compression);
            refusals.iter().chain(&project.licence_warnings()).for_each(|warning| eprintln!("{warning}"));
        }
        Command::Export(arguments) => export::run(arguments)?,
    }
    Ok(())
}

/// Opens a rig, and warns of what has moved in its model and of its problems.
fn open(rig: &Path) -> anyhow::Result<Project> {
    let project = Project::open(rig, library())?;
    project.changes.iter().for_each(|change| eprintln!("note: {}: {change}", rig.display()));
    project.problems(&project.solver()).iter().for_each(|problem| eprintln!("warning: {}: {problem}", rig.display()));
    Ok(project)
}

/// Ends the program as clap does on wrong usage.
fn wrong_usage(message: &str) -> ! {
    <Arguments as clap::CommandFactory>::command().error(clap::error::ErrorKind::ArgumentConflict, message).exit()
}

/// Refuses a name that would pass the file off as another kind, or put it in place of a rig.
fn path_ending(text: &str, extensions: &[&str]) -> Result<PathBuf, String> {
    let fits = Path::new(text)
        .extension()
        .is_some_and(|extension| extensions.iter().any(|one| extension.eq_ignore_ascii_case(one)));
    fits.then(|| text.into()).ok_or_else(|| format!("give a name that ends in .{}", extensions.join(" or .")))
}

fn glb_path(text: &str) -> Result<PathBuf, String> {
    path_ending(text, &["glb", "vrm"])
}

fn png_path(text: &str) -> Result<PathBuf, String> {
    path_ending(text, &["png"])
}

/// Parses `N` finite numbers between commas.
fn numbers<const N: usize>(text: &str) -> Result<[f32; N], String> {
    let parsed: Option<Vec<f32>> =
        text.split(',').map(|part| part.trim().parse().ok().filter(|x: &f32| x.abs() < 1e12)).collect();
    parsed
        .and_then(|numbers| numbers.try_into().ok())
        .ok_or_else(|| format!("give {N} finite numbers with commas between them"))
}

/// Parses a point and a normal.
fn plane(text: &str) -> Result<(glam::Vec3A, glam::Vec3A), String> {
    let [x, y, z, nx, ny, nz] = numbers(text)?;
    let normal =
        glam::Vec3A::new(nx, ny, nz).try_normalize().ok_or("the normal, the last three numbers, has no length")?;
    Ok((glam::Vec3A::new(x, y, z), normal))
}
