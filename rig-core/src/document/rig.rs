use std::collections::BTreeMap;

use serde_json::Value;

use super::bones::Bone;
use super::clip_edit::ClipEdit;
use super::contacts::{ClipContact, RetargetedLimb};
use super::corrections::{AcceptedFinding, Corrections, SavedPose};
use super::is_default;
use super::motion::Motion;
use super::scene::Scene;
use super::shared::Shared;
use crate::features::body::BodyShape;
use crate::features::constraints::Constraints;
use crate::features::contact::Contact;
use crate::features::events::Events;
use crate::features::face::Face;
use crate::features::grip::{Grip, Posable, Poser};
use crate::features::handling::Socket;
use crate::features::hold::Hold;
use crate::features::layers::Layers;
use crate::features::placement::Placement;
use crate::features::reach::Reach;
use crate::features::springs::Springs;
use crate::features::twist::Twist;
use crate::model::{MaterialValues, Shape};

pub const FORMAT: &str = "rigsmith";
/// A new key keeps the version. A new choice or a new meaning raises it.
pub const VERSION: u32 = 1;
/// Marks a model or a prop that the editor generates: `builtin:mannequin`.
pub const BUILTIN: &str = "builtin:";
pub const MANNEQUIN: &str = "builtin:mannequin";

section! {
    /// A Rigsmith rig: how one character's hands, feet and gaze are solved.
    Rig {
        /// Always `rigsmith`.
        format: String = FORMAT.to_owned(),
        /// The version of the file format.
        version: u32 = VERSION,
        /// The model, relative to this file, or `builtin:mannequin`.
        model: String = String::new(),
        /// The length of one scene unit. Affects only display and the size of props.
        metres_per_unit: f32 = 1.0,
        /// Each bone that the file mentions, and its ancestors, under a unique key.
        bones: Shared<BTreeMap<String, Bone>> = Shared::default(),
        /// The model's morph targets, in the order of the weights that the runtime returns. Only in an export.
        #[serde(skip_serializing_if = "Vec::is_empty")]
        shapes: Vec<Shape> = Vec::new(),
        /// The model's materials, in the order of its file. Only in an export.
        #[serde(skip_serializing_if = "Vec::is_empty")]
        materials: Vec<MaterialValues> = Vec::new(),
        /// The bone key of each VRM 1.0 role that the character has.
        humanoid: BTreeMap<String, String> = BTreeMap::new(),
        /// The way that an animal faces, for a head that looks. Roles on the legs overrule it.
        #[serde(skip_serializing_if = "Option::is_none")]
        forward: Option<[f32; 3]> = None,
        /// The longest side of the box round the body's joints, for a model with far cameras or lights among its nodes.
        #[serde(skip_serializing_if = "Option::is_none")]
        body_size: Option<f32> = None,
        /// The doubtful roles that the artist has checked, each with the bone key that it had then.
        #[serde(skip_serializing_if = "BTreeMap::is_empty")]
        confirmed_roles: BTreeMap<String, String> = BTreeMap::new(),
        #[serde(skip_serializing_if = "is_default")]
        body: BodyShape = BodyShape::default(),
        hold: Hold = Hold::default(),
        contact: Contact = Contact::default(),
        #[serde(skip_serializing_if = "is_default")]
        placement: Placement = Placement::default(),
        reach: Reach = Reach::default(),
        /// Borrowed clips, and edits of the model's, by the name that it has here.
        clips: BTreeMap<String, ClipSource> = BTreeMap::new(),
        /// Hand-keyed corrections, by the name of their clip. Export bakes them.
        #[serde(skip_serializing_if = "BTreeMap::is_empty")]
        corrections: BTreeMap<String, Corrections> = BTreeMap::new(),
        /// Poses that play as still clips, by name.
        #[serde(skip_serializing_if = "BTreeMap::is_empty")]
        poses: BTreeMap<String, SavedPose> = BTreeMap::new(),
        /// The findings of the check that the artist has let pass.
        #[serde(skip_serializing_if = "Vec::is_empty")]
        accepted: Vec<AcceptedFinding> = Vec::new(),
        /// The binary file of clips beside an export.
        #[serde(skip_serializing_if = "Option::is_none")]
        clip_data: Option<String> = None,
        /// Which rig an export was made from, and the files that it made. Only in an export.
        #[serde(skip_serializing_if = "Option::is_none")]
        export_of: Option<ExportRecord> = None,
        poser: Poser = Poser::default(),
        /// Props that a hand can close on, by name.
        posables: BTreeMap<String, Posable> = BTreeMap::new(),
        /// Solved hand poses, by name.
        grips: BTreeMap<String, Grip> = BTreeMap::new(),
        /// Places on the body where props hang, each under a name with no dot in it.
        #[serde(skip_serializing_if = "BTreeMap::is_empty")]
        sockets: BTreeMap<String, Socket> = BTreeMap::new(),
        motion: Motion = Motion::default(),
        #[serde(skip_serializing_if = "is_default")]
        events: Events = Events::default(),
        #[serde(skip_serializing_if = "is_default")]
        constraints: Constraints = Constraints::default(),
        #[serde(skip_serializing_if = "is_default")]
        twist: Twist = Twist::default(),
        face: Face = Face::default(),
        layers: Layers = Layers::default(),
        #[serde(skip_serializing_if = "is_default")]
        springs: Springs = Springs::default(),
        /// Auto Setup's last value, by dotted path. A value that differs from it is the artist's, and is kept.
        #[serde(skip_serializing_if = "BTreeMap::is_empty")]
        auto: Shared<BTreeMap<String, Value>> = Shared::default(),
        /// The preview. Export leaves it out.
        #[serde(skip_serializing_if = "is_default")]
        scene: Scene = Scene::default(),
    }
}

section! {
    /// A clip in another file. It is retargeted unless that file has the same skeleton.
    ClipSource {
        /// Relative to the rig file, or `builtin:mannequin`.
        file: String = String::new(),
        /// The clip's name in that file.
        clip: String = String::new(),
        /// Whether `clip` is one of the model's, in which case `file` is not used.
        #[serde(skip_serializing_if = "is_default")]
        in_model: bool = false,
        /// Whether the travel of the source's root goes on this character's root, and not on its hips.
        #[serde(skip_serializing_if = "is_default")]
        root_motion: bool = false,
        #[serde(skip_serializing_if = "is_default")]
        edit: ClipEdit = ClipEdit::default(),
        /// Whether it starts again at its end.
        #[serde(rename = "loop")]
        looping: bool = true,
        /// Degrees by which arms that hang are swung out from the body, when the clip is retargeted.
        #[serde(skip_serializing_if = "is_default")]
        arm_space: f32 = 0.0,
        /// Whether what the source touches is kept on this body.
        #[serde(skip_serializing_if = "is_default")]
        keep_contacts: bool = false,
        /// The touches that are kept, once the artist has edited them. Otherwise they are found in the source.
        #[serde(skip_serializing_if = "Option::is_none")]
        contacts: Option<Vec<ClipContact>> = None,
        /// The limbs that reach as far as the source's do, for their length. The others keep its angles.
        #[serde(skip_serializing_if = "Vec::is_empty")]
        keep_reach: Vec<RetargetedLimb> = Vec::new(),
        /// Whether bones that lie on a hand or a foot, as `ik_foot_l` does, go along with it.
        #[serde(skip_serializing_if = "is_default")]
        carry_markers: bool = false,
        /// Whether the source's scale keys come along.
        #[serde(skip_serializing_if = "is_default")]
        scale_keys: bool = false,
        /// A correction of the reference pose: for a role, a turn of its bone in degrees about the body's left, up and
        /// forward axes.
        #[serde(skip_serializing_if = "BTreeMap::is_empty")]
        reference_turns: BTreeMap<String, [f32; 3]> = BTreeMap::new(),
    }
}

section! {
    /// What the next export into a folder needs to know of this one.
    ExportRecord {
        /// The name of the rig.
        rig: String = String::new(),
        /// The CRC-32 of the path from the export to the rig, which tells two rigs of one name apart.
        place: String = String::new(),
        /// The CRC-32 of each file that the export made, by its path from the export.
        files: BTreeMap<String, String> = BTreeMap::new(),
        /// Whether changes have been saved into the export itself. Then no export replaces it.
        #[serde(skip_serializing_if = "is_default")]
        edited: bool = false,
    }
}

impl Rig {
    /// Every path to another file, for moving the rig or gathering what it uses.
    pub fn paths_mut(&mut self) -> impl Iterator<Item = &mut String> {
        let clips = self.clips.values_mut().map(|clip| &mut clip.file);
        let props = self.posables.values_mut().map(|posable| &mut posable.model);
        let furniture = self.scene.surfaces.iter_mut().filter_map(|surface| surface.model.as_mut());
        let all = std::iter::once(&mut self.model).chain(clips).chain(props).chain(furniture);
        all.filter(|path| !path.is_empty() && !path.starts_with(BUILTIN))
    }
}

/// `wanted` if it is free, or else `wanted 2`, `wanted 3` and so on.
pub fn unique_name(wanted: &str, is_taken: impl Fn(&str) -> bool) -> String {
    let numbered = (2..).map(|number| format!("{wanted} {number}"));
    std::iter::once(wanted.to_owned()).chain(numbered).find(|name| !is_taken(name)).unwrap_or_default()
}
