//! Polygons, skins and blend shapes.

use glam::{Affine3A, Vec3};

use super::writer::{Fbx, ROOT, TRANSLATION};
use super::{Moment, assert_repaired, read};

#[test]
fn a_concave_polygon_keeps_its_area() {
    let mut file = Fbx::in_metres();
    let outline = [[2.0, 1.0], [1.0, 1.0], [1.0, 2.0], [0.0, 2.0], [0.0, 0.0], [2.0, 0.0]];
    let corner = file.geometry(&outline.map(|[x, y]| Vec3::new(x, y, 0.0)), &[[0, 1, 2, 3, 4, 5]]);
    file.mesh("corner", ROOT, corner);
    let surface = read(&file).rest_surface();
    let area_of = |triangle: &[u32; 3]| {
        let [a, b, c] = triangle.map(|corner| surface.points[corner as usize]);
        (b - a).cross(c - a).z / 2.0
    };
    assert!(surface.triangles.iter().map(area_of).all(|area| area >= 0.0));
    assert_eq!(surface.triangles.iter().map(area_of).sum::<f32>(), 3.0);
}

#[test]
fn corners_share_a_vertex_except_across_a_sharp_edge() {
    let mut file = Fbx::in_metres();
    let points = [Vec3::ZERO, Vec3::X, Vec3::X + Vec3::Y, Vec3::Y, Vec3::Y + Vec3::Z, Vec3::Z];
    let fold = file.geometry(&points, &[[0, 1, 2, 3], [0, 3, 4, 5]]);
    file.mesh("fold", ROOT, fold);
    let character = read(&file);
    let (_, part) = character.parts().next().unwrap();
    let facing = |way: Vec3| part.normals.iter().filter(|&&normal| normal == way).count();
    assert_eq!((part.positions.len(), facing(Vec3::Z), facing(Vec3::X)), (8, 4, 4));
}

#[test]
fn weights_are_scaled_to_one_and_a_vertex_with_none_stays() {
    let mut file = Fbx::in_metres();
    let (still, moved) = (file.bone("still", ROOT, [0.0; 3]), file.bone("moved", ROOT, [0.0; 3]));
    let square = file.square();
    file.mesh("cloth", ROOT, square);
    let skin = file.skin(square);
    file.bind(skin, still, Affine3A::IDENTITY, &[(0, 3.0), (1, 1.0)]);
    file.bind(skin, moved, Affine3A::IDENTITY, &[(0, 1.0), (2, 0.5)]);
    let take = file.take("pull", 0.0..1.0);
    file.key(take, moved, TRANSLATION, &[0.0, 1.0], &[[0.0; 3], [0.0, 0.0, 4.0]]);
    let character = read(&file);
    for vertex in [[0.0, 0.0, 1.0], [1.0, 0.0, 0.0], [1.0, 1.0, 4.0], [0.0, 1.0, 0.0]] {
        Moment::in_clip(&character, "pull", 1.0).assert_has_vertex(vertex);
    }
    assert_repaired(&character, "\"cloth\" has 1 vertices with no weights");
}

#[test]
fn a_blend_shape_plays_through_its_in_between() {
    let mut file = Fbx::with_unit(10.0);
    let square = file.square();
    file.mesh("face", ROOT, square);
    let smile = file.shape("smile", square, &[(50.0, Vec3::NEG_X), (100.0, Vec3::Z)]);
    let take = file.take("grin", 0.0..1.0);
    file.key(take, smile, "DeformPercent", &[0.0, 1.0], &[[0.0], [100.0]]);
    let character = read(&file);
    assert_eq!(Vec::from_iter(character.shapes.iter().map(|shape| &*shape.name)), ["smile", "smile at 50%"]);
    for (time, vertex) in [(0.0, [0.0; 3]), (0.5, [-0.1, 0.0, 0.0]), (0.75, [-0.05, 0.0, 0.05]), (1.0, [0.0, 0.0, 0.1])]
    {
        Moment::in_clip(&character, "grin", time).assert_has_vertex(vertex);
    }
}

#[test]
fn meshes_that_would_be_drawn_over_the_model_are_left_out_by_name() {
    let mut file = Fbx::in_metres();
    let (square, group) = (file.square(), file.node("levels", "LodGroup", ROOT));
    for (name, parent) in [("near", group), ("far", group), ("hat_LOD0", ROOT), ("hat_LOD1", ROOT), ("UCX_hat", ROOT)] {
        file.mesh(name, parent, square);
    }
    let proxy = file.mesh("proxy", ROOT, square);
    file.set(proxy, "Visibility", &[0.0]);
    let character = read(&file);
    let mut shown = Vec::from_iter(character.meshes.iter().map(|mesh| character.skeleton.name(mesh.joint)));
    shown.sort_unstable();
    assert_eq!(shown, ["hat_LOD0", "near"]);
    for name in ["far", "hat_LOD1", "UCX_hat", "proxy"] {
        assert_repaired(&character, &format!("\"{name}\""));
    }
}
