use std::collections::BTreeMap;

use super::cues::Cue;
use super::{Choice, is_default};
use crate::features::face::FaceScene;
use crate::features::grip::Place;
use crate::features::layers::LayersScene;

section! {
    /// What the editor shows, and what `bake` and `render` use where their options are silent.
    Scene {
        /// The action or clip that plays. Without one, the rest pose.
        clip: Option<String> = None,
        look_at: Option<[f32; 3]> = None,
        #[serde(skip_serializing_if = "is_default")]
        point_at: Option<[f32; 3]> = None,
        #[serde(skip_serializing_if = "is_default")]
        aim_at: Option<[f32; 3]> = None,
        /// Values for the motion's parameters, in place of their own.
        #[serde(skip_serializing_if = "is_default")]
        parameters: BTreeMap<String, f32> = BTreeMap::new(),
        /// What happens along the timeline.
        #[serde(skip_serializing_if = "is_default")]
        cues: Vec<Cue> = Vec::new(),
        /// The length of the timeline. 0 fits it to what plays.
        #[serde(skip_serializing_if = "is_default")]
        seconds: f32 = 0.0,
        /// The grips that are closed.
        grips: Vec<String> = Vec::new(),
        /// What contact limbs meet.
        surfaces: Vec<Ground> = Vec::new(),
        /// How far the character walks across the surfaces before it starts again. 0 keeps it on the spot.
        travel: f32 = 0.0,
        /// The points that it walks through, in place of `travel`. Its height is the ground's, sought from the first
        /// point's. With one point, it stands there.
        #[serde(skip_serializing_if = "is_default")]
        path: Vec<[f32; 3]> = Vec::new(),
        #[serde(skip_serializing_if = "is_default")]
        face: FaceScene = FaceScene::default(),
        #[serde(skip_serializing_if = "is_default")]
        layers: LayersScene = LayersScene::default(),
        /// The wind that springs catch, in scene units a second.
        #[serde(skip_serializing_if = "is_default")]
        wind: [f32; 3] = [0.0; 3],
        camera: Option<SavedCamera> = None,
        /// What the editor switched on to stage this scene, and switches off when it stages another.
        #[serde(skip_serializing_if = "is_default")]
        staged: StagedContact = StagedContact::default(),
    }
}

section! {
    StagedContact {
        /// `contact.hands.enabled`
        hands: bool = false,
        /// `contact.hands.digitContact`
        digits: bool = false,
    }
}

impl Scene {
    /// What the editor calls a surface: `Table`, and `Table 2` for the second of its kind. A mesh has its file's name.
    pub fn surface_name(&self, index: usize) -> String {
        let label = self.surfaces[index].label();
        match self.surfaces[..index].iter().filter(|other| other.label() == label).count() {
            0 => label.to_owned(),
            before => format!("{label} {}", before + 1),
        }
    }
}

impl Ground {
    fn label(&self) -> &str {
        let file = self.model.as_deref().filter(|_| self.kind == GroundKind::Mesh);
        let of_kind = if self.motion.is_some() { "Platform" } else { self.kind.label() };
        file.and_then(|file| std::path::Path::new(file).file_stem()?.to_str()).unwrap_or(of_kind)
    }
}

section! {
    /// A surface of the preview.
    Ground {
        kind: GroundKind = GroundKind::Floor,
        /// The middle of its base. +Y is up and +Z the way that it rises.
        place: Place = Place::default(),
        /// Its width, height and length. For a mesh, a scale on each axis.
        size: [f32; 3] = [1.0; 3],
        /// For a mesh: its file, relative to the rig.
        #[serde(skip_serializing_if = "Option::is_none")]
        model: Option<String> = None,
        /// For stairs: their steps, in place of the height and the length of `size`.
        #[serde(skip_serializing_if = "Option::is_none")]
        steps: Option<Steps> = None,
        /// For anything but a floor: how it moves.
        #[serde(skip_serializing_if = "Option::is_none")]
        motion: Option<GroundMotion> = None,
    }
}

section! {
    /// A flight up, a landing, and a flight down.
    Steps {
        /// In each flight, from 1 to 200.
        count: u32 = 6,
        /// The height and the depth of one.
        rise: f32 = 0.17,
        tread: f32 = 0.29,
        /// The length of the top.
        landing: f32 = 1.5,
    }
}

impl Steps {
    pub const MAX_COUNT: u32 = 200;

    pub fn risers(&self) -> u32 {
        self.count.clamp(1, Self::MAX_COUNT)
    }

    /// From the first riser to the last.
    pub fn length(&self) -> f32 {
        2.0 * (self.risers() - 1) as f32 * self.tread.abs() + self.landing.abs()
    }
}

section! {
    /// A surface goes out and comes back, over and over, and starts and stops gently.
    GroundMotion {
        /// How far it goes, along its own axes.
        shift: [f32; 3] = [0.0; 3],
        /// How far it turns about its +Y.
        degrees: f32 = 0.0,
        /// Out and back.
        seconds: f32 = 6.0,
    }
}

impl GroundMotion {
    /// The runtime follows this many objects.
    pub const MAX_SURFACES: usize = 8;

    /// How far out it is, from 0 to 1.
    pub fn part_at(&self, seconds: f64) -> f32 {
        let cycles = if self.seconds > 0.0 { seconds / f64::from(self.seconds) } else { 0.0 };
        (0.5 - 0.5 * (std::f64::consts::TAU * cycles).cos()) as f32
    }
}

choice! {
    GroundKind {
        /// A plane with no edge.
        Floor = "Floor",
        /// A wedge.
        Ramp = "Ramp",
        /// A ramp up, a level top and a ramp down.
        Hill = "Ramp up and down",
        /// Steps up, a landing and steps down.
        Stairs = "Stairs",
        Rough = "Rough ground",
        Wall = "Wall",
        Table = "Table",
        Mesh = "Imported mesh",
    }
}

section! {
    SavedCamera {
        target: [f32; 3] = [0.0; 3],
        /// In degrees.
        yaw: f32 = 0.0,
        /// In degrees.
        pitch: f32 = 0.0,
        distance: f32 = 3.0,
    }
}
