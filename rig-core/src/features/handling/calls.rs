//! A game's calls that move a prop between the world, the body and the hands.

use super::anchor::Anchor;
use super::phases::GRASP;
use super::run::follow_progress;
use super::state::{Custody, Move, NO_CURL, PropLocation, location};
use crate::api::{Instance, Solver};
use crate::features::grip::rigid;
use crate::model::{Finger, Side, Transform};
use crate::solve::Ramp;

/// A move's progress with the prop at rest, and with it held.
const AT_REST: f32 = 0.0;
const HELD: f32 = 1.0;

impl Solver {
    /// The names of the sockets on the body.
    pub fn socket_names(&self) -> impl Iterator<Item = &str> {
        self.0.handling.sockets.iter().map(|socket| socket.name.as_str())
    }
}

impl Instance {
    /// Reaches for a grip's prop, closes on it and brings it to where the grip carries it, all in `seconds`. `from` is
    /// where it stands in the world. `None` takes it from where it rests: its socket, where it was put down, or its
    /// place in the rig. Calling again on the way follows a prop that moves.
    ///
    /// False when there is no such grip or no arm to reach with, the hand is in use, or the prop rests nowhere.
    #[must_use = "false means that the prop will not be picked up"]
    pub fn pick_up(&mut self, grip: &str, from: Option<Transform>, seconds: f32) -> bool {
        let Some(index) = self.handler_index(grip) else { return false };
        let Ok(given) = world_anchor(from) else { return false };
        if let Some(&motion) = self.state.handling.motion(index) {
            // A prop that is already in the hand has left its place, wherever that is now.
            let is_in_hand = motion.progress.value > GRASP;
            let anchor = if is_in_hand { motion.anchor } else { given.unwrap_or(motion.anchor) };
            return self.steer(index, anchor, HELD, seconds);
        }
        if self.is_carried(index) {
            return true;
        }
        if self.is_hand_in_use(index, None) {
            return false;
        }
        let resting = self.resting_grip(index);
        let of_rig = || {
            let bound = &self.solver.0.grips;
            let place = bound.posables.get(&bound.grips[index].posable)?.place.as_ref()?;
            Some(Anchor::Model(place.matrix()))
        };
        let rested = resting.and_then(|grip| self.state.handling.props[grip].anchor);
        let placed = self.state.grips.stored[index].placed.map(Anchor::World);
        let Some(anchor) = given.or(rested).or(placed).or_else(of_rig) else { return false };
        // A place from the game may be that of a second prop of the same kind.
        if let Some(other) = resting.filter(|_| given.is_none()) {
            self.state.handling.pass(other, index);
        }
        self.begin(index, anchor, HELD, seconds, None);
        true
    }

    /// Takes a held prop to a place in the world, lets go and draws the hand back, all in `seconds`. `None` puts it
    /// back where it was picked up, which also calls off a pick-up that is under way. With 0 seconds the prop is there
    /// at once, even if it was not held.
    ///
    /// False when there is no such grip, the prop is not held, or it is still on its way from elsewhere.
    #[must_use = "false means that the prop will not be put down"]
    pub fn put_down(&mut self, grip: &str, at: Option<Transform>, seconds: f32) -> bool {
        let Some(index) = self.handler_index(grip) else { return false };
        let Ok(given) = world_anchor(at) else { return false };
        given.or(self.state.handling.props[index].anchor).is_some_and(|anchor| self.leave(index, anchor, seconds))
    }

    /// As [`put_down`](Self::put_down), into a socket on the body. [`pick_up`](Self::pick_up) draws it again.
    #[must_use = "false means that the prop will not be holstered"]
    pub fn holster(&mut self, grip: &str, socket: &str, seconds: f32) -> bool {
        let Some(index) = self.handler_index(grip) else { return false };
        let handling = &self.solver.0.handling;
        let found = handling.socket(socket).zip(handling.handlers[index].as_ref());
        let anchor = found.map(|(socket, handler)| Anchor::in_socket(socket, handler));
        anchor.is_some_and(|anchor| self.leave(index, anchor, seconds))
    }

    /// Passes a held prop to a grip of the other hand on the same posable, in `seconds`. The hands meet before the
    /// chest. From then on, [`prop_transform`](Self::prop_transform) gives the same for both grips.
    ///
    /// False when the grips are not such a pair, the prop is not held, or the other hand is in use.
    #[must_use = "false means that the prop will stay in its hand"]
    pub fn hand_over(&mut self, grip: &str, to: &str, seconds: f32) -> bool {
        let Some((giver, taker)) = self.handler_index(grip).zip(self.handler_index(to)) else { return false };
        let bound = &*self.solver.0;
        let (Some(giving), Some(taking)) = (&bound.handling.handlers[giver], &bound.handling.handlers[taker]) else {
            return false;
        };
        let is_pair =
            giving.side != taking.side && bound.grips.grips[giver].posable == bound.grips.grips[taker].posable;
        if !is_pair || !self.is_carried(giver) || self.is_hand_in_use(taker, Some(giver)) {
            return false;
        }
        let Some(meeting) = Anchor::between(bound, giving, taking) else { return false };
        self.state.handling.props[taker].anchor = self.state.handling.props[giver].anchor;
        self.begin(giver, meeting, AT_REST, seconds, Some(taker));
        self.begin(taker, meeting, HELD, seconds, Some(giver));
        true
    }

    /// Where a grip's prop is. It changes at the moment when the hand takes the prop or lets it go.
    #[must_use = "`None` means that there is no grip of that name"]
    pub fn prop_location(&self, grip: &str) -> Option<PropLocation> {
        let index = self.grip_index(grip)?;
        let stands = !self.state.handling.is_handled(index) && self.stands(index);
        Some(if stands { PropLocation::World } else { location(&self.state, index) })
    }

    /// Whether a grip's hand is still picking up, putting down, holstering or handing over.
    pub fn is_handling(&self, grip: &str) -> bool {
        self.grip_index(grip).is_some_and(|index| self.state.handling.motion(index).is_some())
    }

    /// Where a socket is in world space, as for drawing a holster. A prop hangs along its -Y, and +Z is out of the body.
    #[must_use = "`None` means that there is no socket of that name"]
    pub fn socket_transform(&self, socket: &str) -> Option<Transform> {
        self.socket_transform_at(self.solver.socket_names().position(|known| known == socket)?)
    }

    pub(crate) fn socket_transform_at(&self, socket: usize) -> Option<Transform> {
        let bound = &self.solver.0;
        Some(self.in_world(bound.handling.sockets.get(socket)?.on_body.posed(&bound.skeleton, &self.state.pose)))
    }

    /// Moves one finger on top of a grip or the animation, over `seconds` or at once. At 0 it is left as it is, at 1 it
    /// is closed as in a fist, and at -1 it is straight. False when there is no such finger, or `curl` is not a number.
    #[must_use = "false means that the hand has no such finger"]
    pub fn set_finger_curl(&mut self, side: Side, finger: Finger, curl: f32, seconds: f32) -> bool {
        let has_finger =
            self.solver.0.grips.hands[side].as_ref().is_some_and(|bound| bound.hand.finger(finger).is_some());
        if !has_finger || curl.is_nan() {
            return false;
        }
        self.state.handling.is_used = true;
        self.state.handling.curls[side][finger].go_to(NO_CURL + NO_CURL * curl, seconds);
        true
    }

    fn handler_index(&self, grip: &str) -> Option<usize> {
        self.grip_index(grip).filter(|&index| self.solver.0.handling.handlers[index].is_some())
    }

    /// Whether the prop stands somewhere for the arm to reach to, by `place_prop` or the grip's mode.
    fn stands(&self, grip: usize) -> bool {
        let stored = &self.state.grips.stored[grip];
        stored.placed.is_some() || (self.solver.0.grips.grips[grip].placed.is_some() && !stored.is_picked_up)
    }

    /// Whether the grip is fully closed, with the prop riding the hand.
    fn is_carried(&self, grip: usize) -> bool {
        let weight = self.state.grips.stored[grip].weight;
        weight.value.min(weight.target) >= 1.0 && !self.stands(grip) && self.state.handling.motion(grip).is_none()
    }

    /// Whether any grip but `except` has this grip's leading hand, or is about to.
    fn is_hand_in_use(&self, grip: usize, except: Option<usize>) -> bool {
        let grips = &self.solver.0.grips.grips;
        let side = grips[grip].lead.side;
        (0..grips.len()).filter(|&other| Some(other) != except).any(|other| {
            let stored = &self.state.grips.stored[other];
            let motion = self.state.handling.motion(other);
            let is_on = motion.is_some() || stored.weight.value.max(stored.weight.target) > 0.0;
            let second_weight = motion.map_or(stored.second_weight, |motion| motion.second_weight);
            let is_second = grips[other].second.is_some() && second_weight.target > 0.0;
            is_on && (grips[other].lead.side == side || is_second)
        })
    }

    /// The grip that left this grip's prop at rest: itself, or else another on the same posable.
    fn resting_grip(&self, grip: usize) -> Option<usize> {
        let grips = &self.solver.0.grips.grips;
        let handling = &self.state.handling;
        let same_prop = (0..grips.len()).filter(|&other| grips[other].posable == grips[grip].posable);
        let mut candidates = [handling.keeper(grip)].into_iter().chain(same_prop);
        candidates.find(|&other| matches!(handling.props[other].custody, Custody::Resting))
    }

    fn leave(&mut self, grip: usize, anchor: Anchor, seconds: f32) -> bool {
        if self.state.handling.motion(grip).is_some() {
            return self.steer(grip, anchor, AT_REST, seconds);
        }
        if seconds > 0.0 && !self.is_carried(grip) {
            return false;
        }
        self.begin(grip, anchor, AT_REST, seconds, None);
        true
    }

    fn begin(&mut self, grip: usize, anchor: Anchor, target: f32, seconds: f32, partner: Option<usize>) {
        let mut progress = Ramp::at(HELD - target);
        progress.go_to(target, seconds);
        let stored = &mut self.state.grips.stored[grip];
        stored.placed = None;
        stored.is_picked_up = true;
        let second_weight = stored.second_weight;
        self.set_motion(grip, Move { progress, second_weight, partner, anchor, winding: Default::default() });
    }

    /// Changes a move that is under way. It may turn back or follow a place in the world that moves. Any other change
    /// would make the arm jump, so it is made only when it is asked for at once.
    fn steer(&mut self, grip: usize, anchor: Anchor, target: f32, seconds: f32) -> bool {
        let Some(mut motion) = self.state.handling.motion(grip).copied() else { return false };
        let is_following =
            motion.progress.target == target && matches!((motion.anchor, anchor), (Anchor::World(_), Anchor::World(_)));
        if motion.partner.is_some() || (seconds > 0.0 && anchor != motion.anchor && !is_following) {
            return false;
        }
        motion.anchor = anchor;
        let left = (target - motion.progress.value).abs();
        motion.progress.go_to(target, seconds * left);
        self.set_motion(grip, motion);
        true
    }

    fn set_motion(&mut self, grip: usize, motion: Move) {
        let handling = &mut self.state.handling;
        handling.is_used = true;
        handling.props[grip].custody = Custody::Moving(motion);
        if motion.partner.is_none() {
            handling.props[grip].anchor = Some(motion.anchor);
        }
        follow_progress(&mut self.state, grip);
    }
}

/// A place that is given and is not finite.
struct NotFinite;

fn world_anchor(place: Option<Transform>) -> Result<Option<Anchor>, NotFinite> {
    match place.as_ref().map(rigid) {
        Some(place) if !place.is_finite() || !place.translation.length().is_finite() => Err(NotFinite),
        place => Ok(place.map(Anchor::World)),
    }
}
