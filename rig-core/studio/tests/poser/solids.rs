//! Colliders.

use glam::{Quat, Vec3A};
use rigsmith_core::internal::document::Choice;
use rigsmith_core::internal::grip::{Collider, ColliderShape, Distance, Place};
use rigsmith_studio::grip_search::{Solid, Triangle, fit_automatically, fit_collider};

use super::shapes::{ball, bar, turned};

pub fn block(size: [f32; 3]) -> Vec<Triangle> {
    bar(2_f32.sqrt(), 1.0, 4).iter().map(|t| t.map(|corner| corner * Vec3A::from(size))).collect()
}

#[test]
fn each_shape_fitted_to_a_ball_has_its_surface_on_every_axis() {
    let mesh = ball(0.04, 12);
    for &shape in ColliderShape::ALL.iter() {
        let solid = Solid::new(&mesh, &[fit_collider(shape, &mesh)]).unwrap();
        for axis in Vec3A::AXES {
            assert!((solid.distance(axis * 0.06) - 0.02).abs() < 0.002, "{shape:?} outside");
            assert!(solid.distance(axis * 0.03 + 0.003) < 0.0, "{shape:?} inside");
        }
        assert_eq!(solid.distance(Vec3A::splat(0.035)) < 0.0, shape == ColliderShape::Box, "{shape:?} corner");
    }
}

#[test]
fn a_hull_fills_a_waist_and_a_decomposition_does_not() {
    let mesh = turned(&[(0.0, -0.1), (0.05, -0.1), (0.01, -0.04), (0.01, 0.04), (0.05, 0.1), (0.0, 0.1)], 12);
    let at_waist = |shape| Solid::new(&mesh, &[fit_collider(shape, &mesh)]).unwrap().distance(Vec3A::X * 0.03);
    assert!(at_waist(ColliderShape::ConvexHull) < -0.01);
    assert!((at_waist(ColliderShape::ConvexDecomposition) - 0.02).abs() < 0.008);
    assert!((at_waist(ColliderShape::Mesh) - 0.02).abs() < 0.001);
}

#[test]
fn open_and_mirrored_meshes_have_an_inside() {
    let tube = turned(&[(0.02, -0.1), (0.02, 0.1)], 24);
    let mirrored = bar(0.04, 0.2, 24).iter().map(|t| t.map(|corner| corner * Vec3A::new(-1.0, 1.0, 1.0))).collect();
    for mesh in [tube, mirrored] {
        let solid = Solid::new(&mesh, &[]).unwrap();
        assert!((solid.distance(Vec3A::X * 0.01) + 0.01).abs() < 5e-4);
        assert!((solid.distance(Vec3A::new(0.019, 0.0, 0.019)) - 0.0069).abs() < 5e-4);
    }
}

#[test]
fn several_colliders_make_one_solid() {
    let sphere = |y: f32| Collider {
        shape: ColliderShape::Sphere,
        place: Place::new(Vec3A::Y * y, Quat::IDENTITY),
        size: [0.04; 3],
        ..Collider::default()
    };
    let solid = Solid::new(&bar(0.04, 0.2, 8), &[sphere(-0.08), sphere(0.08)]).unwrap();
    for (y, distance) in [(-0.09, -0.01), (0.0, 0.06), (0.09, -0.01)] {
        assert!((solid.distance(Vec3A::Y * y) - distance).abs() < 1e-4, "at {y}");
    }
}

#[test]
fn the_automatic_collider_is_a_primitive_only_where_one_fits() {
    assert_eq!(fit_automatically(&ball(0.04, 24)).shape, ColliderShape::Sphere);
    assert_eq!(fit_automatically(&block([0.02, 0.05, 0.1])).shape, ColliderShape::Box);
    assert_eq!(fit_automatically(&bar(0.03, 0.2, 32)).shape, ColliderShape::Cylinder);
    assert_eq!(fit_automatically(&bar(0.03, 0.2, 6)).shape, ColliderShape::Mesh);
}

#[test]
fn the_quick_distance_is_within_a_hundredth_of_the_exact_one() {
    let solid = Solid::new(&ball(0.04, 60), &[]).unwrap();
    for step in 1..200 {
        let point = Quat::from_scaled_axis(glam::Vec3::new(1.0, 0.7, 0.3 * step as f32))
            * Vec3A::X
            * (0.041 + 0.0002 * step as f32);
        assert!((0.999..1.011).contains(&(solid.clearance(point) / solid.distance(point))), "{point}");
    }
}
