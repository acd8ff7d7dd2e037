//! The mannequin: pale shells over dark ball joints. Paired parts are modelled on the left and mirrored.

mod fingers;
mod limbs;
mod torso;

use crate::geometry::Mesh;
use crate::glb::Document;
use crate::skeleton::Side;

/// The built-in mannequin as GLB bytes.
pub fn mannequin() -> Vec<u8> {
    let left = Mesh::join([limbs::arm(), limbs::leg(), limbs::foot(), fingers::fingers()]);
    let mut document = Document::with_skeleton();
    let head = crate::geometry::shapes::ellipsoid(
        glam::vec3(0.0, 1.635, 0.0),
        glam::vec3(0.078, 0.115, 0.095),
        24,
        crate::material::BODY,
    )
    .rigid(crate::skeleton::HEAD);
    let palm = crate::geometry::shapes::ellipsoid(
        glam::vec3(0.765, 1.423, -0.02),
        glam::vec3(0.055, 0.017, 0.044),
        16,
        crate::material::BODY,
    )
    .rigid(crate::skeleton::HAND);
    let left = Mesh::join([left, palm]);
    document.add_mesh("body", &Mesh::join([torso::torso(), head, left.on(Side::Right), left]), &[]);
    document.into_bytes()
}
