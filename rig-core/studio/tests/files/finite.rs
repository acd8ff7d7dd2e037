//! No number that is not finite reaches a written file.

use rigsmith_core::ErrorKind;
use rigsmith_core::internal::document::Scene;
use rigsmith_core::internal::gltf::{Document, import};
use rigsmith_core::internal::model::{Channel, Clip, Interpolation, JointId, Track};
use rigsmith_studio::bake::bake;
use rigsmith_studio::glb::Writer;

use super::builder::Gltf;
use super::embedding::{carrying, holds, said};
use super::folder::Folder;

#[test]
fn a_prop_scale_too_large_for_a_transform_is_refused() {
    let mut project = carrying("builtin:mug");
    project.rig.grips.get_mut("held").unwrap().prop_scale = 3e38;
    assert!(said(&project).contains("grips.held.propScale"));
    let error = bake(&project, &project.rig.scene, 5.0).unwrap_err();
    assert_eq!(error.kind(), ErrorKind::Invalid);
    assert!(error.cause().contains("\"held\"") && error.mend().contains("propScale"), "{error}");
    assert!(project.export(&Folder::new().path("out")).unwrap_err().mend().contains("propScale"));
}

#[test]
fn a_clip_with_a_key_that_is_not_finite_is_refused() {
    let document = Document::parse(&Gltf::triangle().glb(), None).unwrap();
    let values = vec![glam::Vec4::ZERO, glam::Vec4::INFINITY];
    let track = Track {
        channel: Channel::Translation(JointId::new(0)),
        interpolation: Interpolation::Step,
        times: vec![0.0, 1.0],
        values,
    };
    let skeleton = import(&document).unwrap().skeleton;
    let added = Writer::new(&document).unwrap().add_clip(&skeleton, &Clip::new("away", vec![track]), &[0.0, 1.0], &[]);
    assert!(added.unwrap_err().cause().contains("\"away\" has numbers that are not finite"));
}

#[test]
fn a_models_faulty_weights_and_normals_are_replaced_with_a_warning() {
    let mut file = Gltf::skinned_triangle(2);
    file.attribute("WEIGHTS_0", &[f32::NAN; 12], 4);
    file.attribute("NORMAL", &[f32::NAN, 0.0, 0.0, 0.0, 0.0, 1.0, 0.0, 0.0, 1.0], 3);
    let project = Folder::new().project(&file);
    assert!(["NORMAL data", "WEIGHTS_0 data"].iter().all(|words| said(&project).contains(words)));
    let glb = bake(&project, &Scene::default(), 5.0).unwrap();
    assert!(!holds(&glb, &f32::NAN.to_le_bytes()));
    let baked = import(&Document::parse(&glb, None).unwrap()).unwrap();
    assert!(baked.repairs.iter().all(|repair| !repair.contains("weights")), "{:?}", baked.repairs);
    assert_eq!(baked.meshes[0].parts[0].normals, [glam::Vec3::Y, glam::Vec3::Z, glam::Vec3::Z]);
}

#[test]
fn a_models_position_that_is_not_finite_stops_a_bake_and_an_export() {
    let (folder, mut file) = (Folder::new(), Gltf::triangle());
    file.attribute("POSITION", &[f32::NAN, 0.0, 0.0, 1.0, 0.0, 0.0, 0.0, 1.0, 0.0], 3);
    let project = folder.project(&file);
    let errors =
        [bake(&project, &Scene::default(), 5.0).unwrap_err(), project.export(&folder.path("out")).unwrap_err()];
    for error in errors.map(|error| error.to_string()) {
        assert!(error.contains("hero.glb") && error.contains("not finite"), "{error}");
    }
}
