//! Life-size sample props. Their measurements are written in millimetres and scaled once, on export.

mod household;
mod weapons;

use crate::glb::Document;

const METRES_PER_MILLIMETRE: f32 = 0.001;

/// The centre of the rifle's foregrip, in metres in the rifle's own space.
/// The foregrip is a 40 mm wide handguard that runs along +Z under the barrel.
pub const RIFLE_FOREGRIP: [f32; 3] = [0.0, 0.07, 0.27];

/// A sample prop, life size in metres with +Y up, made of closed parts that may overlap.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Prop {
    /// An open mug, 75 mm across and 95 mm tall, with its handle towards +X. The origin is the centre of its base.
    Mug,
    /// A bottle, 66 mm across and 235 mm tall. The origin is the centre of its base.
    Bottle,
    /// A ball, 72 mm across. The origin is its centre.
    Ball,
    /// A sword with its blade along +Y and its edges towards ±Z. The origin is the centre of the 28 mm grip.
    Sword,
    /// A pistol with its barrel along +Z. The origin is the centre of the grip.
    Pistol,
    /// A rifle with its barrel along +Z. The origin is the centre of the main grip; see also [`RIFLE_FOREGRIP`].
    Rifle,
    /// A door key, 3 mm thick along X, that points along +Z. The origin is the centre of its 26 mm bow.
    Key,
}

impl Prop {
    /// Every prop, in the order of a menu.
    pub const ALL: [Prop; 7] = [Prop::Mug, Prop::Bottle, Prop::Ball, Prop::Sword, Prop::Pistol, Prop::Rifle, Prop::Key];

    /// The prop's name in lower case, which is also that of its node and mesh.
    pub fn name(self) -> &'static str {
        match self {
            Prop::Mug => "mug",
            Prop::Bottle => "bottle",
            Prop::Ball => "ball",
            Prop::Sword => "sword",
            Prop::Pistol => "pistol",
            Prop::Rifle => "rifle",
            Prop::Key => "key",
        }
    }

    /// The prop as GLB bytes: one static mesh on one node.
    pub fn glb(self) -> Vec<u8> {
        let mesh = match self {
            Prop::Mug => household::mug(),
            Prop::Bottle => household::bottle(),
            Prop::Ball => household::ball(),
            Prop::Sword => weapons::sword(),
            Prop::Pistol => weapons::pistol(),
            Prop::Rifle => weapons::rifle(),
            Prop::Key => household::key(),
        };
        let mut document = Document::default();
        document.add_mesh(self.name(), &mesh.moved(|point| point * METRES_PER_MILLIMETRE), &[]);
        document.into_bytes()
    }
}
