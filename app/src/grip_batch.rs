//! Many props as one job: a grip for each, and a sheet of thumbnails with the worst first.

use anyhow::Context;
use rigsmith_core::Side;
use rigsmith_core::internal::document::{Choice, Scene, unique_name};
use rigsmith_core::internal::grip::{Grip, GripHint, Hand, HandPose, Place};
use rigsmith_core::internal::model::Sided;
use rigsmith_studio::grip_search::{Fit, GripDoubt, Region};
use rigsmith_studio::project::{KeepGoing, Project, stem_of};
use rigsmith_studio::scene::Preview;
use rigsmith_viewport::{Camera, Frame};

use crate::hand_view::{HandView, Isolate, isolate};
use crate::picture::{Assets, Shot};

/// One prop of a batch. What is not given comes from the prop's stored posable.
#[derive(Clone, Debug, Default)]
pub struct Request {
    /// A file, `builtin:NAME`, or the name of a posable.
    pub prop: String,
    pub side: Side,
    pub gesture: Option<HandPose>,
    pub name: Option<String>,
    /// The longest side, in metres.
    pub size: Option<f32>,
    pub point: Option<Place>,
    /// A point of the prop, in its own coordinates, at which to search.
    pub near: Option<[f32; 3]>,
}

#[derive(Clone, Debug)]
pub struct Outcome {
    /// The grip's name or, for a failure, the prop's.
    pub name: String,
    pub result: Result<Summary, String>,
}

#[derive(Clone, Debug)]
pub struct Summary {
    pub text: String,
    pub is_sound: bool,
    pub doubts: Vec<GripDoubt>,
    pub score: f32,
}

impl Summary {
    pub fn of(project: &Project, hand: &Hand, fit: &Fit, doubts: Vec<GripDoubt>) -> Self {
        let millimetres = 1000.0 * fit.sink * project.metres_per_unit();
        let missed: Vec<&str> = fit.missed.iter().map(|finger| finger.name()).collect();
        let mut text = if missed.is_empty() {
            "every finger that should touch does".to_owned()
        } else {
            format!("missed: {}", missed.join(", "))
        };
        if !fit.is_opposed && !doubts.contains(&GripDoubt::TooBig) {
            text += "; thumb not opposed";
        }
        text += &format!("; deepest overlap {millimetres:.1} mm");
        if !doubts.is_empty() {
            let reasons: Vec<String> = doubts.iter().map(ToString::to_string).collect();
            text = format!("doubtful ({}); {text}", reasons.join("; "));
        }
        Self { text, doubts, is_sound: fit.is_sound(hand), score: fit.score }
    }
}

/// Runs the requests in order. A failure leaves the rig as it was and does not stop the rest. The outcomes come back
/// worst first.
pub fn run(project: &mut Project, requests: &[Request], keep_going: KeepGoing) -> Vec<Outcome> {
    let mut outcomes = Vec::new();
    for (index, request) in requests.iter().enumerate() {
        let progress = |fraction: f32| keep_going((index as f32 + fraction) / requests.len() as f32);
        let Some(outcome) = run_one(project, request, &outcomes, &progress) else { break };
        outcomes.push(outcome);
    }
    sort_worst_first(&mut outcomes);
    outcomes
}

/// One request of a batch, which replaces none of the grips that are `done`. `None` when it was abandoned.
pub fn run_one(project: &mut Project, request: &Request, done: &[Outcome], keep_going: KeepGoing) -> Option<Outcome> {
    let mut attempt = project.clone();
    match find_grip(&mut attempt, request, done, keep_going) {
        Ok(Some(outcome)) => {
            *project = attempt;
            Some(outcome)
        }
        Ok(None) => None,
        Err(error) => Some(Outcome { name: stem_of(&request.prop), result: Err(format!("{error:#}")) }),
    }
}

pub fn sort_worst_first(outcomes: &mut [Outcome]) {
    let rank = |outcome: &Outcome| {
        outcome.result.as_ref().ok().map(|summary| (summary.doubts.is_empty(), summary.is_sound, summary.score))
    };
    outcomes.sort_by(|a, b| rank(a).partial_cmp(&rank(b)).unwrap_or(std::cmp::Ordering::Equal));
}

/// The name that a grip gets unless it is given one.
pub fn default_name(posable: &str, side: Side) -> String {
    format!("{posable} {}", side.name())
}

/// `None` when it was abandoned.
fn find_grip(
    project: &mut Project,
    request: &Request,
    done: &[Outcome],
    keep_going: KeepGoing,
) -> anyhow::Result<Option<Outcome>> {
    project.hand(request.side)?;
    let is_stored = project.rig.posables.contains_key(&request.prop) && !std::path::Path::new(&request.prop).is_file();
    let posable = if is_stored { request.prop.clone() } else { project.add_posable(&request.prop)? };
    // A name that nobody chose replaces only an older grip of this hand on this prop.
    let is_taken = |name: &str| {
        let is_another = |grip: &Grip| grip.posable != posable || grip.hand != request.side;
        project.rig.grips.get(name).is_some_and(is_another)
            || done.iter().any(|outcome| outcome.result.is_ok() && outcome.name == name)
    };
    let name = request.name.clone().unwrap_or_else(|| unique_name(&default_name(&posable, request.side), is_taken));
    if project.rig.grips.get(&name).is_some_and(|grip| grip.approved) {
        let summary = Summary {
            text: "approved, so it was kept".to_owned(),
            is_sound: true,
            doubts: Vec::new(),
            score: f32::MAX,
        };
        return Ok(Some(Outcome { name, result: Ok(summary) }));
    }
    let settings = project.rig.posables.get_mut(&posable).context("the posable is gone")?;
    settings.size = request.size.or(settings.size);
    settings.gesture = request.gesture.unwrap_or(settings.gesture);
    if request.point.is_some() {
        *request.side.pick(&mut settings.left_pose_point, &mut settings.right_pose_point) = request.point.clone();
    }
    let gesture = settings.gesture;
    if let Some(near) = request.near {
        project.show_hint(&posable, GripHint { near, ..GripHint::default() })?;
    }
    let fitter = project.fitter(&posable, request.side, gesture, None)?;
    let Some(fit) = project.find_grips(&posable, &fitter, Region::Anywhere, keep_going)?.into_iter().next() else {
        return Ok(None);
    };
    let fit = project.store_grip(&name, &posable, &fitter, &fit);
    let mut summary = Summary::of(project, &fitter.hand, &fit, fitter.doubts(&fit));
    summary.text = format!("{}, {}", gesture.label().to_lowercase(), summary.text);
    if request.near.is_some() {
        summary.text += &share_hint(project, &posable);
    }
    Ok(Some(Outcome { name, result: Ok(summary) }))
}

/// Adds the other hand to a grip that was just found. The summary gets any doubt of it.
pub fn add_second_hand(project: &mut Project, name: &str, summary: &mut Summary) -> anyhow::Result<()> {
    project.add_second_hand(name, &|_| true)?;
    let grip = &project.rig.grips[name];
    let Some(stored) = &grip.second_hand else { return Ok(()) };
    let fitter = project.second_fitter(grip, None)?;
    let hand = &fitter.hand;
    let fit = fitter.judge(&hand.socket_of(stored), &hand.shape_of(&stored.angles, &hand.rest_shape()));
    if fit.is_broken(hand.millimetre()) {
        summary.doubts.push(GripDoubt::Loose);
        summary.text += &format!("; the second hand is doubtful ({})", GripDoubt::Loose);
    }
    Ok(())
}

/// Tells other rigs what was shown. Returns what to add to the grip's summary, which is nothing if that worked.
pub fn share_hint(project: &mut Project, posable: &str) -> String {
    let refusal = project.share_hint(posable).err();
    refusal.map(|error| format!("; only this rig keeps the place shown: {error}")).unwrap_or_default()
}

/// A close-up of a grip with the character at rest, from the palm's side or from behind the hand.
pub fn close_up(project: &Project, assets: &mut Assets, grip: &str, from_behind: bool) -> Option<Frame> {
    let mut alone = project.clone();
    let stored = alone.rig.grips.get_mut(grip)?;
    stored.second_hand = None;
    stored.carry = None;
    stored.mode = rigsmith_core::internal::grip::GripMode::Carry;
    let side = stored.hand;
    alone.rig.posables.values_mut().for_each(|posable| posable.place = None);
    let scene = Scene { grips: vec![grip.to_owned()], ..Scene::default() };
    let preview = Preview::new(&alone, &alone.solver(), &scene).ok()?;
    let shot = Shot { project: &alone, scene: &scene, preview: &preview };

    // The whole scene is turned so that the thumb's side is up, as a hand that holds something usually is.
    let hand = alone.hand(side).ok()?;
    let upright = glam::Affine3A::from_quat(rigsmith_core::internal::math::facing(hand.along, hand.across).inverse());
    let mut camera = Camera {
        target: upright.transform_point3a(hand.knuckles + hand.palm * 0.15 * hand.length),
        ..Camera::default()
    };
    camera.distance = 2.5 * hand.length;
    let side = if from_behind {
        hand.along * 0.9 - hand.palm * 0.75 + hand.across * 0.8
    } else {
        hand.palm + hand.across * 0.35 - hand.along * 0.05
    };
    let side = HandView::new(&shot, hand.side)?.without_body().clear_side(side, hand.across);
    camera.look_from(upright.transform_vector3a(side));
    let mut frame = shot.frame(assets, camera, 0.0);
    isolate(&mut frame, &shot, &[hand.side], Isolate::Hide);
    frame.items.iter_mut().flat_map(|item| &mut item.joints).for_each(|joint| *joint = upright * *joint);
    Some(Frame { grid: None, shadows: Some((camera.target, hand.length)), ..frame })
}
