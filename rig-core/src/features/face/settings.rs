use std::collections::BTreeMap;

use crate::document::{Choice, NO_ROTATION, is_default};
use crate::model::{MaterialFactor, Shape, find_shapes, shape_key, shape_keys};

section! {
    /// The face resolver: what each driver asks of the shapes, and how they share them.
    Face {
        /// While it is off, the shapes keep the clip's weights.
        enabled: bool = false,
        lower_scope: Scope = Scope::PerShape,
        mid_scope: Scope = Scope::PerShape,
        upper_scope: Scope = Scope::PerShape,
        /// How much of their weight the other drivers give up on a mouth shape that speech is using.
        speech_share: f32 = 0.8,
        /// Under Per Region: how long an emotion takes to leave when a line starts.
        yield_seconds: f32 = 0.15,
        /// Under Per Region: how long it stays away after the line, in case another follows.
        wait_seconds: f32 = 0.4,
        /// Under Per Region: how long it takes to come back.
        return_seconds: f32 = 0.5,
        /// Lets an emotion hold back speech, blinks and the look, as its VRM overrides say.
        vrm_overrides: bool = false,
        /// An expression that is all or nothing is never shown in part: any override switches it off.
        #[serde(skip_serializing_if = "is_default")]
        strict_binary: bool = false,
        /// Gaze turns the eyes with the look expressions.
        look_with_shapes: bool = false,
        /// It does so even while the rest of the face is off.
        #[serde(skip_serializing_if = "is_default")]
        look_while_off: bool = false,
        blink: Blink = Blink::default(),
        /// By any name.
        emotions: BTreeMap<String, Expression> = BTreeMap::new(),
        /// By `sil`, `pp`, `ff`, `th`, `dd`, `kk`, `ch`, `ss`, `nn`, `rr`, `aa`, `ee`, `ih`, `oh` or `ou`. One that is
        /// left out borrows from a vowel.
        visemes: BTreeMap<String, Expression> = BTreeMap::new(),
        /// By `blink`, `blinkLeft`, `blinkRight`, `lookLeft`, `lookRight`, `lookUp` or `lookDown`.
        eyes: BTreeMap<String, Expression> = BTreeMap::new(),
        /// By the shape's name with `_` for each dot; for one with no name, by its mesh, `#` and its place.
        shapes: BTreeMap<String, FaceShape> = BTreeMap::new(),
    }
}

choice! {
    /// Where an emotion gives way to speech.
    Scope {
        /// Only on the shapes that speech is using at that moment.
        PerShape = "Per Shape",
        /// On the whole region, for the whole line.
        PerRegion = "Per Region",
    }
}

choice! {
    Region {
        /// The mouth and the jaw.
        Lower = "Lower",
        /// The cheeks and the nose.
        Mid = "Mid",
        /// The brows and the lids.
        Upper = "Upper",
        /// Belongs to all three.
        Whole = "Whole Face",
        /// Never gives way.
        None = "Not the Face",
    }
}

section! {
    /// Automatic blinking.
    Blink {
        enabled: bool = true,
        per_minute: f32 = 17.0,
        /// From open to shut and open again.
        seconds: f32 = 0.25,
        /// Picks one of many different rhythms.
        seed: u32 = 1,
    }
}

section! {
    /// What the resolver knows of a shape.
    FaceShape {
        region: Region = Region::None,
        /// How far it shuts the left and the right eye, where a blink is 1. Below 0 it widens them.
        #[serde(skip_serializing_if = "is_default")]
        shuts: [f32; 2] = [0.0; 2],
    }
}

section! {
    /// An emotion, a viseme, the blink or a look, at its full weight.
    Expression {
        #[serde(skip_serializing_if = "Vec::is_empty")]
        shapes: Vec<ShapeWeight> = Vec::new(),
        #[serde(skip_serializing_if = "Vec::is_empty")]
        bones: Vec<BoneOffset> = Vec::new(),
        #[serde(skip_serializing_if = "Vec::is_empty")]
        materials: Vec<MaterialChange> = Vec::new(),
        /// All or nothing: it shows in full above a weight of one half.
        #[serde(skip_serializing_if = "is_default")]
        binary: bool = false,
        /// What an emotion does to speech, under `vrmOverrides`.
        #[serde(skip_serializing_if = "Option::is_none")]
        override_mouth: Option<VrmOverride> = None,
        #[serde(skip_serializing_if = "Option::is_none")]
        override_blink: Option<VrmOverride> = None,
        #[serde(skip_serializing_if = "Option::is_none")]
        override_look_at: Option<VrmOverride> = None,
    }
}

choice! {
    VrmOverride {
        /// Stops the driver while the emotion shows at all.
        Block = "Block",
        /// Weakens the driver by the emotion's weight.
        Blend = "Blend",
    }
}

section! {
    ShapeWeight {
        /// Its name or, where it has none, `#` and its place in the mesh.
        shape: String = String::new(),
        /// Without one, every mesh that has the shape.
        #[serde(skip_serializing_if = "Option::is_none")]
        mesh: Option<String> = None,
        /// From 0 to 1. A viseme that lists a shape at 0 still claims it from an emotion.
        weight: f32 = 1.0,
    }
}

section! {
    /// How an expression moves a bone, in model space with the skeleton at rest.
    BoneOffset {
        bone: Option<String> = None,
        region: Region = Region::Lower,
        /// About the bone's own origin.
        rotation: [f32; 4] = NO_ROTATION,
        #[serde(skip_serializing_if = "is_default")]
        translation: [f32; 3] = [0.0; 3],
    }
}

section! {
    /// A value that an expression gives a material.
    MaterialChange {
        /// A name, for every material that has it, or `#` and an index.
        material: String = String::new(),
        factor: MaterialFactor = MaterialFactor::Color,
        /// At full weight: a linear colour, or U and V. Numbers that are left out stay as the model has them.
        value: Vec<f32> = Vec::new(),
    }
}

impl Choice for MaterialFactor {
    const ALL: &[Self] = &[
        Self::Color,
        Self::Emissive,
        Self::Shade,
        Self::Matcap,
        Self::Rim,
        Self::Outline,
        Self::UvScale,
        Self::UvOffset,
    ];

    fn label(self) -> &'static str {
        match self {
            Self::Color => "Colour",
            Self::Emissive => "Emissive",
            Self::Shade => "Shade Colour",
            Self::Matcap => "Matcap Colour",
            Self::Rim => "Rim Colour",
            Self::Outline => "Outline Colour",
            Self::UvScale => "Texture Scale",
            Self::UvOffset => "Texture Offset",
        }
    }
}

section! {
    /// What the face does in the preview.
    FaceScene {
        /// Weights, by the names that `face` has.
        emotions: BTreeMap<String, f32> = BTreeMap::new(),
        visemes: BTreeMap<String, f32> = BTreeMap::new(),
        eyes: BTreeMap<String, f32> = BTreeMap::new(),
        /// What a game's own driver asks for, by the keys of `face.shapes`.
        driven: BTreeMap<String, f32> = BTreeMap::new(),
        /// Is spoken, unless there is a track.
        line: String = String::new(),
        /// Times in seconds, each with the viseme that starts then. The last ends the line.
        track: Vec<(f32, String)> = Vec::new(),
        /// The least length of the preview. A shorter clip loops.
        seconds: f32 = 0.0,
    }
}

/// The three tables of expressions, which the face and its scene both have.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum ExpressionKind {
    Emotion,
    Viseme,
    Eyes,
}

impl ExpressionKind {
    pub const ALL: [Self; 3] = [Self::Emotion, Self::Viseme, Self::Eyes];

    /// The path of an expression in the file.
    pub fn path(self, name: &str) -> String {
        format!("face.{}.{name}", ["emotions", "visemes", "eyes"][self as usize])
    }
}

impl Face {
    pub fn table(&self, kind: ExpressionKind) -> &BTreeMap<String, Expression> {
        [&self.emotions, &self.visemes, &self.eyes][kind as usize]
    }

    pub fn table_mut(&mut self, kind: ExpressionKind) -> &mut BTreeMap<String, Expression> {
        match kind {
            ExpressionKind::Emotion => &mut self.emotions,
            ExpressionKind::Viseme => &mut self.visemes,
            ExpressionKind::Eyes => &mut self.eyes,
        }
    }
}

impl FaceScene {
    pub fn table(&self, kind: ExpressionKind) -> &BTreeMap<String, f32> {
        [&self.emotions, &self.visemes, &self.eyes][kind as usize]
    }

    pub fn table_mut(&mut self, kind: ExpressionKind) -> &mut BTreeMap<String, f32> {
        match kind {
            ExpressionKind::Emotion => &mut self.emotions,
            ExpressionKind::Viseme => &mut self.visemes,
            ExpressionKind::Eyes => &mut self.eyes,
        }
    }
}

impl Expression {
    pub fn is_empty(&self) -> bool {
        self.shapes.is_empty() && self.bones.is_empty() && self.materials.is_empty()
    }
}

impl ShapeWeight {
    /// Exactly one shape. Its mesh is named only where another mesh has the same key.
    pub fn of(shapes: &[Shape], index: usize, weight: f32) -> Self {
        let shape = shape_key(shapes, index);
        let is_shared = find_shapes(shapes, None, &shape).len() > 1;
        Self { shape, mesh: is_shared.then(|| shapes[index].mesh.clone()), weight, ..Self::default() }
    }
}

/// A name that can be one step of a dotted path.
pub fn undotted(name: &str) -> String {
    name.replace('.', "_")
}

/// Each shape's key in [`Face::shapes`]. Shapes of one name on several meshes share it.
pub fn face_shape_keys(shapes: &[Shape]) -> Vec<String> {
    let whole =
        |(shape, key): (&Shape, _)| undotted(&format!("{}{key}", if shape.name.is_empty() { &shape.mesh } else { "" }));
    shapes.iter().zip(shape_keys(shapes)).map(whole).collect()
}
