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
        #[serde(skip_serializing_if = "is_default")]
        face: FaceScene = FaceScene::default(),
        #[serde(skip_serializing_if = "is_default")]
        layers: LayersScene = LayersScene::default(),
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
    /// What the editor calls a surface: `Table`, and `Table 2` for the second of its kind.
    pub fn surface_name(&self, index: usize) -> String {
        let kind = self.surfaces[index].kind;
        match self.surfaces[..index].iter().filter(|other| other.kind == kind).count() {
            0 => kind.label().to_owned(),
            before => format!("{} {}", kind.label(), before + 1),
        }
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
