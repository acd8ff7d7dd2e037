//! Stepping from still ground onto a floor that moves.

use glam::{Mat4, Vec3A};
use rigsmith_core::{ContactLimb, EventKind, Hit, Inputs, Side, Solver, Transform};

use super::MM;
use super::subject::mannequin;

const DT: f32 = 1.0 / 60.0;
const DECK: usize = 0;
/// A foot is measured once its toes are this far past the edge, in metres.
const ABOARD: f32 = 0.25;

/// Of the toes on the deck.
#[derive(Debug)]
struct Boarding {
    lowest: f32,
    /// The most that they move over it from one frame to the next while the foot is planted.
    creep: f32,
}

/// Walks along +Z onto a deck that starts at `edge`, and is level with the ground as the root gets there.
fn board(solver: &Solver, edge: f32, deck_velocity: Vec3A) -> Boarding {
    let (mut hero, mut inputs) = (solver.instance(), Inputs::new());
    assert!(hero.play("walk"));
    hero.settle(&inputs);
    let speed = Vec3A::from(hero.clip_velocity()).length();
    let at = |place: Vec3A| Transform { translation: place.into(), ..Transform::IDENTITY };
    let feet = [(Side::Left, "leftToes"), (Side::Right, "rightToes")];
    let mut planted_at: [Option<Vec3A>; 2] = [None; 2];
    let mut is_planted = [false; 2];
    let mut found = Boarding { lowest: f32::MAX, creep: 0.0 };
    let (mut root, mut deck) = (Vec3A::ZERO, -deck_velocity * (edge / speed));
    while root.z < edge + 2.0 {
        deck += deck_velocity * DT;
        root += Vec3A::Z * (speed * DT);
        if root.z > edge {
            root = Vec3A::new(root.x + deck_velocity.x * DT, deck.y, root.z);
        }
        assert!(inputs.set_object(DECK, Some(at(deck))) && inputs.set_root(at(root)));
        hero.update(DT, &inputs);
        hero.cast_probes(&inputs, |probe| {
            let [x, top, z] = probe.origin();
            let y = if z > edge { deck.y } else { 0.0 };
            let hit = Hit::new([x, y, z], [0.0, 1.0, 0.0]);
            (0.0..=probe.length()).contains(&(top - y)).then_some(if z > edge { hit.on_object(DECK) } else { hit })
        });
        for (foot, (side, role)) in feet.into_iter().enumerate() {
            for event in hero.events().filter(|event| event.limb() == Some(ContactLimb::Foot(side))) {
                is_planted[foot] = event.kind() == EventKind::FootDown;
            }
            let matrix = Mat4::from_cols_array(&hero.model_matrix(solver.role_bone(role).unwrap()).unwrap());
            let toes = root + Vec3A::from_vec4(matrix.w_axis) - deck;
            if toes.z > edge + ABOARD {
                found.lowest = found.lowest.min(toes.y);
                let before = std::mem::replace(&mut planted_at[foot], is_planted[foot].then_some(toes));
                if let Some(before) = before.filter(|_| is_planted[foot]) {
                    found.creep = found.creep.max((toes.x - before.x).abs());
                }
            }
        }
    }
    found
}

#[test]
fn the_first_foot_on_a_moving_floor_rides_on_it() {
    let solver = mannequin().solver;
    // Each edge meets the stride at another phase.
    for edge in (0..8).map(|place| 2.0 + 0.17 * place as f32) {
        let still = board(&solver, edge, Vec3A::ZERO);
        for velocity in [Vec3A::Y * 0.3, Vec3A::Y * -0.3, Vec3A::X * 0.5] {
            let moving = board(&solver, edge, velocity);
            let is_as_if_still = (moving.lowest - still.lowest).abs() < MM && moving.creep < still.creep + MM;
            assert!(is_as_if_still, "at {edge} m and {velocity}: {moving:?}, and {still:?} on a still floor");
        }
    }
}
