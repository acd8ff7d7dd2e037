use std::path::PathBuf;

use clap::ValueEnum;
use glam::Vec3A;
use rigsmith_core::Side;

use crate::core::model::math::facing;
use crate::core::rig::{HandPose, Place};
use crate::grip_batch::{self, Request};
use crate::picture::Assets;

/// The side of a thumbnail, in pixels.
const THUMBNAIL: u32 = 300;

#[derive(clap::Args)]
#[group(skip)]
pub struct Arguments {
    rig: PathBuf,
    /// glTF files, samples such as builtin:mug, or the names of stored posables
    #[arg(required = true, value_name = "PROP")]
    props: Vec<String>,
    #[arg(long, value_enum, default_value = "right")]
    hand: Hand,
    /// Once for all props, or once for each. Otherwise the stored posable's, or power
    #[arg(long, value_enum)]
    gesture: Vec<Gesture>,
    /// Once for each prop. Otherwise the prop's name and the hand
    #[arg(long)]
    name: Vec<String>,
    /// The prop's longest side. Once for all props, or once for each; `-` keeps the stored one
    #[arg(long, value_name = "METRES", value_parser = size, allow_hyphen_values = true)]
    size: Vec<Given<f32>>,
    /// In the prop's coordinates: where the palm goes, the surface's normal there, and the way to the thumb's side.
    /// Once for all props, or once for each; `-` keeps the stored one
    #[arg(long, value_name = "X,Y,Z,NX,NY,NZ,TX,TY,TZ", value_parser = point, allow_hyphen_values = true)]
    point: Vec<Given<Place>>,
    /// Also finds a place for the other hand
    #[arg(long)]
    second_hand: bool,
    /// Writes a picture of each grip from two sides, worst first
    #[arg(long, value_name = "OUT.png", value_parser = super::png_path)]
    sheet: Option<PathBuf>,
}

#[derive(Clone, Copy, ValueEnum)]
enum Hand {
    Left,
    Right,
}

#[derive(Clone, Copy, ValueEnum)]
enum Gesture {
    Power,
    Precision,
    IndexPinch,
    FullPinch,
    Custom,
}

/// A value, or `-` for none.
#[derive(Clone)]
struct Given<T>(Option<T>);

fn size(text: &str) -> Result<Given<f32>, String> {
    let metres = (text != "-").then(|| text.parse().ok().filter(|metres: &f32| *metres > 0.0 && metres.is_finite()));
    Ok(Given(metres.map(|metres| metres.ok_or("give a length above zero")).transpose()?))
}

fn point(text: &str) -> Result<Given<Place>, String> {
    if text == "-" {
        return Ok(Given(None));
    }
    let numbers: [f32; 9] = super::numbers(text)?;
    let [position, normal, thumb] = [0, 3, 6].map(|first| Vec3A::from_slice(&numbers[first..]));
    let forward = thumb
        .cross(normal)
        .try_normalize()
        .ok_or("the normal and the thumb's direction must have lengths, and differ")?;
    Ok(Given(Some(Place::new(position, facing(forward, normal)))))
}

impl Arguments {
    fn requests(&self) -> Vec<Request> {
        let count = self.props.len();
        if [self.gesture.len(), self.size.len(), self.point.len()].iter().any(|&given| given > 1 && given != count) {
            super::wrong_usage("give --gesture, --size and --point once for all props, or once for each");
        }
        if !self.name.is_empty() && self.name.len() != count {
            super::wrong_usage("give --name once for each prop");
        }
        fn own<T>(list: &[T], index: usize) -> Option<&T> {
            list.get(index).or(list.first())
        }
        let request = |(index, prop): (usize, &String)| Request {
            prop: prop.clone(),
            side: if matches!(self.hand, Hand::Left) { Side::Left } else { Side::Right },
            gesture: own(&self.gesture, index).map(|gesture| match gesture {
                Gesture::Power => HandPose::Power,
                Gesture::Precision => HandPose::Precision,
                Gesture::IndexPinch => HandPose::IndexPinch,
                Gesture::FullPinch => HandPose::FullPinch,
                Gesture::Custom => HandPose::Custom,
            }),
            name: self.name.get(index).cloned(),
            size: own(&self.size, index).and_then(|size| size.0),
            point: own(&self.point, index).and_then(|point| point.0.clone()),
        };
        self.props.iter().enumerate().map(request).collect()
    }
}

pub fn run(arguments: &Arguments) -> anyhow::Result<()> {
    let requests = arguments.requests();
    let mut project = super::open(&arguments.rig)?;
    let before = project.rig.clone();
    let outcomes = grip_batch::run(&mut project, &requests, &|_| true);
    let mut failures = Vec::new();
    for outcome in &outcomes {
        match &outcome.result {
            Ok(summary) => say!("{}: {}", outcome.name, summary.text),
            Err(error) => failures.push(error.clone()),
        }
        if arguments.second_hand && outcome.result.is_ok() && !project.rig.grips[&outcome.name].approved {
            failures.extend(project.add_second_hand(&outcome.name, &|_| true).err().map(|error| error.to_string()));
        }
    }
    if project.rig != before {
        project.save(&arguments.rig)?;
    }
    if let Some(path) = arguments.sheet.as_ref().filter(|_| failures.len() < outcomes.len()) {
        let (mut offscreen, mut assets) = (rigsmith_viewport::Offscreen::new()?, Assets::default());
        let mut pictures = Vec::new();
        for (outcome, from_behind) in outcomes
            .iter()
            .filter(|outcome| outcome.result.is_ok())
            .flat_map(|outcome| [(outcome, false), (outcome, true)])
        {
            let frame = grip_batch::close_up(&project, &mut assets, &outcome.name, from_behind);
            super::render::decode(&mut assets);
            pictures.extend(frame.map(|frame| offscreen.picture(&frame, [THUMBNAIL; 2])));
        }
        super::write_output(&project, path, &super::render::png(&grip_batch::sheet(&pictures, 6))?)?;
    }
    anyhow::ensure!(failures.is_empty(), "{}", failures.join("\nerror: "));
    Ok(())
}
