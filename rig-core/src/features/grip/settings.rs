use std::collections::BTreeMap;

use crate::document::{DEFAULT_IK_STAGE, NO_ROTATION, is_default};
use crate::features::carry::{Carry, Muzzle};
use crate::model::math::unit;
use crate::model::{Finger, Side, Sided, Trs};

/// A hand pose in degrees, measured from a flat hand whatever the model's rest pose.
///
/// A finger has its spread towards the thumb, then the flexion of its three joints. The thumb has its opposition (0
/// beside the palm, 90 in front of it), its angle from the fingers' direction, then the flexion of its two joints.
pub type HandAngles = BTreeMap<Finger, [f32; 4]>;

section! {
    /// Closes hands around props.
    Poser {
        /// How far from the palm a prop may be. 0 stands for three lengths of the hand.
        max_distance: f32 = 0.0,
        /// On, the hand closes where it is. Off, the ghost hand first moves until its palm is on the prop.
        ghost_matches_master_wrist: bool = false,
        when_pose_point_is_null: IdlePose = IdlePose::Opened,
        /// Lets only the layers in `layerNames` stop the fingers.
        use_layer_masks: bool = false,
        layer_names: Vec<String> = vec![DEFAULT_LAYER.to_owned()],
        /// The steps from the opened pose to the goal pose. Fewer are quicker, but can jump a thin prop.
        max_iterations: u32 = 24,
        /// Lets only a finger's tip stop it.
        only_finger_tips: bool = false,
        /// Draws a line from the ghost's palm to the prop.
        draw_lines: bool = false,
        /// The stage that grips follow.
        after_stage: u8 = DEFAULT_IK_STAGE,
        left: HandSpec = HandSpec::default(),
        right: HandSpec = HandSpec::default(),
    }
}

pub const DEFAULT_LAYER: &str = "props";
/// The layer of the preview's tables, walls and other surfaces.
pub const SCENERY_LAYER: &str = "scenery";

impl Poser {
    pub fn hand(&self, side: Side) -> &HandSpec {
        side.pick(&self.left, &self.right)
    }

    pub fn hand_mut(&mut self, side: Side) -> &mut HandSpec {
        side.pick(&mut self.left, &mut self.right)
    }

    /// Whether colliders on this layer stop the fingers.
    pub fn counts_layer(&self, layer: &str) -> bool {
        !self.use_layer_masks || self.layer_names.iter().any(|name| name == layer)
    }
}

section! {
    /// One hand's bones and measurements.
    HandSpec {
        wrist: Option<String> = None,
        /// From the plane of the wrist and the knuckles to the skin of the palm.
        palm_depth: f32 = 0.015,
        fingers: BTreeMap<Finger, FingerSpec> = BTreeMap::new(),
        /// The opened pose and the goals that it closes towards.
        poses: BTreeMap<HandPose, HandAngles> = BTreeMap::new(),
    }
}

section! {
    FingerSpec {
        /// One to three, from the palm outwards.
        bones: Vec<String> = Vec::new(),
        /// A joint at the very tip that is not under the last bone, as in a flat list of joints.
        #[serde(skip_serializing_if = "Option::is_none")]
        end: Option<String> = None,
        /// From the last bone's joint to the end of the finger.
        tip: [f32; 3] = [0.0; 3],
        /// From each bone to the skin of its pad.
        radii: Vec<f32> = Vec::new(),
    }
}

choice! {
    HandPose {
        Opened = "Opened",
        IndexPinch = "Index Pinch",
        FullPinch = "Full Pinch",
        Precision = "Precision Grip",
        Power = "Power Grip",
        Custom = "Custom",
    }
}

choice! {
    /// What the ghost hand does when there is nothing to hold.
    IdlePose {
        Opened = "Opened",
        IndexPinch = "Index Pinch",
        FullPinch = "Full Pinch",
        Precision = "Precision Grip",
        Power = "Power Grip",
        Custom = "Custom",
        /// It follows the animated hand.
        Master = "Follow Master",
        /// It keeps its last pose.
        Last = "Keep Last",
    }
}

section! {
    /// A place and an orientation.
    Place {
        position: [f32; 3] = [0.0; 3],
        rotation: [f32; 4] = NO_ROTATION,
    }
}

impl Place {
    pub fn new(position: glam::Vec3A, rotation: glam::Quat) -> Self {
        Self { position: position.to_array(), rotation: rotation.to_array(), ..Self::default() }
    }

    pub fn of(matrix: &glam::Affine3A) -> Self {
        Self::new(matrix.translation, Trs::from_matrix(matrix).rotation)
    }

    pub fn turn(&self) -> glam::Quat {
        unit(glam::Quat::from_array(self.rotation))
    }

    pub fn matrix(&self) -> glam::Affine3A {
        let position = glam::Vec3::from(self.position);
        glam::Affine3A::from_rotation_translation(
            self.turn(),
            if position.is_finite() { position } else { [0.0; 3].into() },
        )
    }
}

section! {
    /// A prop that a hand can close on. Its points and colliders are in the prop file's own coordinates.
    Posable {
        /// Relative to the rig file, or a sample such as `builtin:mug`.
        model: String = String::new(),
        /// Its longest side in metres. Without one, a unit of the prop is a unit of the character.
        size: Option<f32> = None,
        /// The middle of the box round it. In a socket, this hangs below the handle.
        #[serde(skip_serializing_if = "Option::is_none")]
        middle: Option<[f32; 3]> = None,
        layer: String = DEFAULT_LAYER.to_owned(),
        /// With none, the exact mesh is used.
        colliders: Vec<Collider> = Vec::new(),
        /// The pose that the hand closes towards.
        gesture: HandPose = HandPose::Power,
        /// Where either hand takes it: +Y points out of the prop at the palm, and +X to the thumb's side.
        pose_point: Option<Place> = None,
        /// Overrides `posePoint` for the left hand.
        left_pose_point: Option<Place> = None,
        /// Overrides `posePoint` for the right hand.
        right_pose_point: Option<Place> = None,
        /// Where the artist has shown that it is held. A prop with a file has this beside that file instead.
        #[serde(skip_serializing_if = "Option::is_none")]
        hint: Option<GripHint> = None,
        /// The goal under the `custom` gesture. Without one, the hand's own custom pose.
        custom_end_pose: Option<HandAngles> = None,
        /// Takes the goal pose as it is, whatever the fingers pass through.
        force_end_pose: bool = false,
        position_mode: PositionMode = PositionMode::PosePoint,
        rotation_mode: RotationMode = RotationMode::MatchPoint,
        /// A gap to leave between the palm and the prop, in the character's units.
        stand_off: f32 = 0.0,
        /// Where the closing starts, from 0, opened, to 1, the goal.
        start: f32 = 0.0,
        /// Where the closing stops if nothing is in the way.
        stop: f32 = 1.0,
        /// A factor on the measured thickness of the fingers.
        bone_thickness: f32 = 1.0,
        /// Lets other props and the scenery stop the fingers too.
        other_bodies: bool = false,
        /// With one, a grip's carry can aim it.
        #[serde(skip_serializing_if = "Option::is_none")]
        muzzle: Option<Muzzle> = None,
        /// Where it stands in model space while no hand carries it.
        place: Option<Place> = None,
    }
}

section! {
    /// Where the search for a grip is to look, in the prop's own coordinates. It suits any hand.
    GripHint {
        /// A point on or in the part to hold.
        near: [f32; 3] = [0.0; 3],
        /// The way to the thumb's side of the fist. Without it, the search chooses.
        thumbward: Option<[f32; 3]> = None,
        /// The way from the wrist to the knuckles, likewise.
        ahead: Option<[f32; 3]> = None,
    }
}

impl Posable {
    pub fn point_for(&self, side: Side) -> Option<&Place> {
        side.pick(&self.left_pose_point, &self.right_pose_point).as_ref().or(self.pose_point.as_ref())
    }
}

choice! {
    /// Where on the prop the palm is put.
    PositionMode {
        /// Where a ray from the palm towards the pose point meets the prop.
        RayHit = "Ray Hit",
        /// The point of the prop that is nearest to the palm.
        ClosestPoint = "Closest Point",
        PosePoint = "Pose Point",
    }
}

choice! {
    /// How the hand is turned there.
    RotationMode {
        /// By the least that lays the palm on the surface.
        PalmToSurface = "Palm to Surface",
        /// Exactly as the pose point.
        MatchPoint = "Match Point",
        /// By the least that faces the palm against the pose point's +Y.
        MatchNormal = "Match Normal",
    }
}

section! {
    Collider {
        shape: ColliderShape = ColliderShape::Mesh,
        place: Place = Place::default(),
        /// A primitive's full size along X, Y and Z. Round shapes take their diameter from X and run along Y.
        size: [f32; 3] = [0.1; 3],
    }
}

choice! {
    ColliderShape {
        Sphere = "Sphere",
        Capsule = "Capsule",
        Box = "Box",
        Cylinder = "Cylinder",
        ConvexHull = "Convex Hull",
        ConvexDecomposition = "Convex Decomposition",
        Mesh = "Exact Mesh",
    }
}

section! {
    /// A hand closed on a prop.
    Grip {
        /// A key of `posables`.
        posable: String = String::new(),
        hand: Side = Side::Right,
        /// The pose that it closed towards.
        gesture: HandPose = HandPose::Power,
        mode: GripMode = GripMode::Carry,
        /// How the arms hold a prop that rides the hand. Without one, exactly as the clip has them.
        #[serde(skip_serializing_if = "Option::is_none")]
        carry: Option<Carry> = None,
        /// A batch leaves an approved grip alone.
        approved: bool = false,
        /// The character's units in one unit of the prop.
        prop_scale: f32 = 1.0,
        /// The leading hand.
        hold: GripHand = GripHand::default(),
        /// The other hand, which follows the prop.
        second_hand: Option<GripHand> = None,
    }
}

section! {
    GripHand {
        /// The prop's offset from the wrist and its rotation, in model space with the hand at rest.
        socket: Place = Place::default(),
        /// The prop's translation, rotation and scale under the wrist bone, for engines with no runtime.
        local_socket: [f32; 10] = [0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 1.0, 1.0, 1.0, 1.0],
        /// By bone key.
        bones: BTreeMap<String, GripBone> = BTreeMap::new(),
        /// The same pose as flexion and spread.
        angles: HandAngles = HandAngles::new(),
        /// Where round the palm the search put the thumb, in degrees. Without it, the gesture's own place.
        thumb_opposition: Option<f32> = None,
        /// The artist's changes, which every new solve keeps.
        tweaks: BTreeMap<Finger, Tweak> = BTreeMap::new(),
    }
}

section! {
    GripBone {
        /// The bone's own rotation, as an engine sets it on this model.
        local: [f32; 4] = NO_ROTATION,
        /// The bone's own translation, where it is not under the bone before it.
        #[serde(skip_serializing_if = "Option::is_none")]
        translation: Option<[f32; 3]> = None,
        /// Its turn from rest in model space, which holds for any bone axes. The runtime uses this.
        from_rest: [f32; 4] = NO_ROTATION,
    }
}

section! {
    Tweak {
        /// Degrees added to each joint after closing. Below 0 lifts the finger off the prop.
        curl: f32 = 0.0,
        /// Degrees added to its spread, or to the thumb's opposition, before closing.
        spread: f32 = 0.0,
        /// Degrees of flexion added to single joints after closing, from the palm outwards.
        #[serde(skip_serializing_if = "is_default")]
        joints: [f32; 3] = [0.0; 3],
        /// Keeps the finger exactly as it is.
        locked: bool = false,
    }
}

impl Tweak {
    /// The degrees of flexion that it adds to each joint. Curl leaves the base of a thumb alone.
    pub fn flexion(&self, finger: Finger) -> [f32; 3] {
        let [base, middle, tip] = self.joints;
        [if finger == Finger::Thumb { base } else { base + self.curl }, middle + self.curl, tip + self.curl]
    }

    /// Whether it takes the finger off the prop on purpose.
    pub fn lifts(&self, finger: Finger) -> bool {
        self.flexion(finger).iter().any(|&degrees| degrees < 0.0)
    }
}

choice! {
    GripMode {
        /// The prop rides the hand.
        Carry = "Prop rides the hand",
        /// The prop stays at its place and the arm goes to it.
        Reach = "Arm reaches to the prop",
    }
}
