use std::path::{Path, PathBuf};

use clap::ValueEnum;
use glam::Vec3A;
use rigsmith_core::Side;
use rigsmith_core::internal::grip::{HandPose, Place};
use rigsmith_core::internal::math::facing;
use rigsmith_studio::project::{MODEL_ENDINGS, Project};

use super::batch;
use super::save::{self, Edit};
use crate::grip_batch::{self, Outcome, Request};
use crate::grip_sheet::{self, Card, VIEW};
use crate::picture::Assets;

#[derive(clap::Args)]
#[group(skip)]
pub struct Arguments {
    rig: PathBuf,
    /// glTF or FBX files, folders of them, samples such as builtin:mug, or the names of stored posables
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
    /// In the prop's coordinates: search where this point is. It is kept beside the prop, for every character.
    /// Once for all props, or once for each; `-` keeps the stored one
    #[arg(long, value_name = "X,Y,Z", value_parser = near, allow_hyphen_values = true)]
    near: Vec<Given<[f32; 3]>>,
    /// Also finds a place for the other hand
    #[arg(long)]
    second_hand: bool,
    /// Writes a picture of each grip with its name and doubts, worst first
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

fn near(text: &str) -> Result<Given<[f32; 3]>, String> {
    Ok(Given((text != "-").then(|| super::numbers(text)).transpose()?))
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
        if [self.gesture.len(), self.size.len(), self.point.len(), self.near.len()]
            .iter()
            .any(|&given| given > 1 && given != count)
        {
            super::wrong_usage("give --gesture, --size, --point and --near once for all props, or once for each");
        }
        if !self.name.is_empty() && self.name.len() != count {
            super::wrong_usage("give --name once for each prop");
        }
        if let Some(name) = (0..self.name.len()).find(|&at| self.name[..at].contains(&self.name[at])) {
            super::wrong_usage(&format!("two grips would be named \"{}\", and one would be lost", self.name[name]));
        }
        fn for_prop<T>(list: &[T], index: usize) -> Option<&T> {
            list.get(index).or(list.first())
        }
        let request = |(index, prop): (usize, &String)| Request {
            prop: prop.clone(),
            side: if matches!(self.hand, Hand::Left) { Side::Left } else { Side::Right },
            gesture: for_prop(&self.gesture, index).map(|gesture| match gesture {
                Gesture::Power => HandPose::Power,
                Gesture::Precision => HandPose::Precision,
                Gesture::IndexPinch => HandPose::IndexPinch,
                Gesture::FullPinch => HandPose::FullPinch,
                Gesture::Custom => HandPose::Custom,
            }),
            name: self.name.get(index).cloned(),
            size: for_prop(&self.size, index).and_then(|size| size.0),
            point: for_prop(&self.point, index).and_then(|point| point.0.clone()),
            near: for_prop(&self.near, index).and_then(|near| near.0),
        };
        let requests: Vec<Request> = self.props.iter().enumerate().map(request).collect();
        if requests.iter().any(|request| request.point.is_some() && request.near.is_some()) {
            super::wrong_usage("give a prop --point or --near, not both");
        }
        requests
    }
}

/// The requests, with each folder's replaced by one for every prop in it.
fn with_folders_searched(requests: Vec<Request>, project: &Project) -> Vec<Request> {
    let mut searched = Vec::new();
    for request in requests {
        if project.rig.posables.contains_key(&request.prop) {
            searched.push(request);
            continue;
        }
        let files = batch::gather(std::slice::from_ref(&request.prop), &MODEL_ENDINGS);
        if files.len() > 1 && request.name.is_some() {
            super::wrong_usage(&format!("--name names one grip, and {} holds {} props", request.prop, files.len()));
        }
        searched.extend(files.into_iter().map(|prop| Request { prop, ..request.clone() }));
    }
    searched
}

pub fn run(arguments: &Arguments) -> anyhow::Result<()> {
    let requests = arguments.requests();
    let mut project = super::open(&arguments.rig)?;
    let mut outcomes: Vec<Outcome> = Vec::new();
    let mut failures = Vec::new();
    for request in with_folders_searched(requests, &project) {
        if Path::new(&request.prop).is_dir() && !project.rig.posables.contains_key(&request.prop) {
            failures.push(batch::empty_folder(&request.prop, &MODEL_ENDINGS).to_string());
            continue;
        }
        // Each grip is saved as it is found, into the rig as it is then, so a long batch keeps others' edits.
        let (saved, (outcome, second_hand)) = save::edit_rig(&arguments.rig, || {
            let mut edited = Project::open(&arguments.rig, project.library.clone())?;
            let before = edited.rig.clone();
            let mut outcome = grip_batch::run_one(&mut edited, &request, &outcomes, &|_| true);
            let mut second_hand = Ok(());
            if let Some(Outcome { name, result: Ok(summary) }) = &mut outcome
                && arguments.second_hand
                && !edited.rig.grips[name.as_str()].approved
            {
                second_hand = grip_batch::add_second_hand(&mut edited, name, summary);
            }
            Ok(Edit { is_to_be_saved: edited.rig != before, project: edited, outcome: (outcome, second_hand) })
        })?;
        project = saved;
        outcomes.extend(outcome);
        failures.extend(second_hand.err().map(|error| error.to_string()));
    }
    grip_batch::sort_worst_first(&mut outcomes);
    let mut found = Vec::new();
    for outcome in &outcomes {
        match &outcome.result {
            Ok(summary) => {
                say!("{}: {}", outcome.name, summary.text);
                found.push(Card { name: &outcome.name, summary, views: Vec::new() });
            }
            Err(error) => failures.push(error.clone()),
        }
    }
    if let Some(path) = &arguments.sheet
        && !found.is_empty()
    {
        write_sheet(&project, found, path)?;
    }
    anyhow::ensure!(failures.is_empty(), "{}", failures.join("\nerror: "));
    Ok(())
}

fn write_sheet(project: &Project, mut cards: Vec<Card>, path: &Path) -> anyhow::Result<()> {
    let mut offscreen = rigsmith_viewport::Offscreen::new()?;
    let mut assets = Assets::default();
    for card in &mut cards {
        let whole = grip_sheet::whole_prop(project, &mut assets, card.name);
        let [front, back] = [false, true].map(|behind| grip_batch::close_up(project, &mut assets, card.name, behind));
        super::render::decode(&mut assets);
        card.views = [whole, front, back].iter().flatten().map(|frame| offscreen.picture(frame, [VIEW; 2])).collect();
    }
    super::render::write_png(project, path, &grip_sheet::sheet(&cards))
}
