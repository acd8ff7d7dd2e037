//! What a game does with the export of `rigs/stranger.rig.json`.

use rigsmith_core::ContactLimb::{Foot, Hand};
use rigsmith_core::Side::{Left, Right};
use rigsmith_core::{GazeExtent, Inputs, Instance, ReachEffector, Speech, Target, Transform};

use crate::Scenario;

fn play(hero: &mut Instance, action: &str) {
    assert!(hero.play(action), "there is no action {action}");
    hero.skip_easing();
}

fn stand(hero: &mut Instance, _: &mut Inputs) {
    play(hero, "ready");
}

fn walk(hero: &mut Instance, _: &mut Inputs) {
    play(hero, "stroll");
}

fn at(translation: [f32; 3]) -> Transform {
    Transform { translation, ..Transform::IDENTITY }
}

fn slope(inputs: &mut Inputs, height: f32, normal: [f32; 3]) {
    for side in [Left, Right] {
        assert!(inputs.set_floor(Foot(side), [0.0, height, 0.0], normal, 1.0));
    }
}

pub const SCENARIOS: &[Scenario] = &[
    Scenario { name: "borrowed-clip", setting: |_, _| {}, feature: &[(0, walk)] },
    Scenario { name: "cross-fade", setting: walk, feature: &[(10, |hero, _| assert!(hero.cross_fade("jog", 0.5)))] },
    Scenario {
        name: "blend-1d",
        setting: |hero, _| play(hero, "move"),
        feature: &[(0, |hero, _| assert!(hero.set_blend_parameter("speed", 0.6)))],
    },
    Scenario {
        name: "blend-2d",
        setting: |hero, _| play(hero, "roam"),
        feature: &[(0, |hero, _| {
            assert!(hero.set_blend_parameter("speed", 0.7) && hero.set_blend_parameter("side", 0.3))
        })],
    },
    Scenario { name: "additive-at-speed", setting: stand, feature: &[(0, |hero, _| play(hero, "jolt"))] },
    Scenario {
        name: "masked-aim",
        setting: |hero, _| play(hero, "move-aim"),
        feature: &[(0, |hero, _| hero.aim(Some(Target::Angles { azimuth: 50.0, elevation: 22.0 })).unwrap())],
    },
    Scenario {
        name: "gaze",
        setting: |hero, inputs| {
            walk(hero, inputs);
            let turned = Transform { rotation: [0.0, 0.28, 0.0, 0.96], ..at([3.0, 0.0, -1.0]) };
            assert!(inputs.set_root(turned));
        },
        feature: &[
            (0, |_, inputs| assert!(inputs.set_look_at(Some([6.0, 2.2, 0.0]), 1.0))),
            (70, |_, inputs| assert!(inputs.set_look_at(Some([6.0, 1.6, 2.0]), 1.0))),
        ],
    },
    Scenario {
        name: "gaze-with-the-whole-body",
        setting: stand,
        feature: &[(0, |hero, inputs| {
            hero.set_gaze_extent(GazeExtent::Body, true);
            assert!(inputs.set_look_at(Some([3.0, 1.2, -3.0]), 1.0));
        })],
    },
    Scenario {
        name: "pointing",
        setting: walk,
        feature: &[(0, |_, inputs| assert!(inputs.set_pointing(Some(Target::Local([1.0, 2.0, 3.0])), 1.0)))],
    },
    Scenario {
        name: "gestures",
        setting: walk,
        feature: &[(0, |hero, _| assert!(hero.gesture("wave", 3) && hero.gesture("chop-left", 3)))],
    },
    Scenario {
        name: "gesture-from-a-clip",
        setting: walk,
        feature: &[(0, |hero, _| assert!(hero.gesture("pump", 4)))],
    },
    Scenario {
        name: "nod-shake-and-override",
        setting: stand,
        feature: &[
            (0, |hero, _| assert!(hero.nod(2, 14.0, 2.0) && hero.set_override_weight("tilt", 0.8, 0.5))),
            (60, |hero, _| assert!(hero.shake(2, 20.0, 1.5))),
        ],
    },
    Scenario {
        name: "hold",
        setting: |hero, inputs| {
            stand(hero, inputs);
            assert!(inputs.set_look_at(Some([-1.0, 1.2, 2.0]), 1.0));
        },
        feature: &[(0, |hero, _| {
            hero.set_hand_weight(Left, 0.6, 0.5);
            hero.set_hand_weight(Right, 1.0, 0.0);
        })],
    },
    Scenario {
        name: "feet-on-a-slope",
        setting: walk,
        feature: &[
            (0, |_, inputs| slope(inputs, 0.06, [0.1, 0.96, -0.26])),
            (50, |_, inputs| slope(inputs, -0.05, [-0.1, 0.98, 0.17])),
        ],
    },
    Scenario {
        name: "hands-on-a-slope",
        setting: walk,
        feature: &[(0, |_, inputs| {
            for side in [Left, Right] {
                assert!(inputs.set_floor(Hand(side), [0.0, 0.85, 0.0], [0.0, 0.96, -0.28], 1.0));
            }
        })],
    },
    Scenario {
        name: "reach-and-pull",
        setting: stand,
        feature: &[
            (0, |hero, inputs| {
                assert!(inputs.set_reach_target(ReachEffector::Hand(Left), Some(at([0.45, 1.2, 0.3]))));
                hero.set_reach_weights(ReachEffector::Hand(Left), 1.0, 0.5, 0.0);
            }),
            (30, |hero, inputs| {
                assert!(inputs.set_reach_target(ReachEffector::Hand(Right), Some(at([-0.5, 0.8, 0.9]))));
                hero.set_reach_weights(ReachEffector::Hand(Right), 1.0, 0.0, 0.8);
            }),
        ],
    },
    Scenario {
        name: "grip",
        setting: walk,
        feature: &[(0, |hero, _| assert!(hero.set_grip_weight("sword", 1.0, 0.5)))],
    },
    Scenario {
        name: "grip-on-a-standing-prop",
        setting: |hero, inputs| {
            stand(hero, inputs);
            assert!(hero.set_grip_weight("sword", 1.0, 0.0));
        },
        feature: &[(0, |hero, _| assert!(hero.place_prop("sword", Some(at([-0.25, 1.05, 0.35])))))],
    },
    Scenario {
        name: "face",
        setting: stand,
        feature: &[
            (0, |hero, _| {
                let line = Speech::from_cues(&[(0.0, "aa"), (0.3, "oh"), (0.8, "pp"), (1.2, "ee"), (1.6, "sil")]);
                assert!(hero.set_emotion("happy", 0.9, 0.5) && hero.speak(&line.unwrap(), 0.0));
            }),
            (70, |hero, _| hero.blink()),
        ],
    },
    Scenario {
        name: "layers",
        setting: stand,
        feature: &[
            (0, |hero, inputs| {
                assert!(hero.apply_preset("Both") && hero.set_layer_parameter("Shine", 0.4));
                assert!(inputs.set_touch_point(0, Some([0.2, 1.5, 0.1])));
            }),
            (30, |hero, _| assert!(hero.set_layer_parameter("Red", 0.0) && hero.set_layer_parameter("mood", 0.8))),
        ],
    },
];
