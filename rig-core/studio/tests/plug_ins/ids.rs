use rigsmith_core::{Id, IdKind, Inputs, Transform};

use super::{ADDED_LAYERS, EXPORT, shown};
use crate::carry::GRIP;

#[test]
fn an_id_does_what_its_name_does() {
    let (solver, inputs) = (EXPORT.load(), Inputs::new());
    let id = |kind, name: &str| solver.id(kind, name).unwrap();
    let (mut named, mut numbered) = (solver.instance(), solver.instance());
    for hero in [&mut named, &mut numbered] {
        hero.add_layers(ADDED_LAYERS).unwrap();
    }
    assert!(named.play("move") && numbered.play_id(id(IdKind::Action, "move")));
    assert!(named.set_blend_parameter("speed", 0.5) && named.set_layer_parameter("Puff", 1.0));
    assert!(named.set_emotion("happy", 0.5, 0.2) && named.set_viseme("aa", 0.5));
    assert!(named.set_grip_weight(GRIP, 0.5, 0.2) && named.set_second_hand_weight(GRIP, 0.5, 0.2));
    assert!(named.set_carry_weight(GRIP, 0.5, 0.2) && named.set_override_weight("tilt", 0.5, 0.2));
    let values = [
        (id(IdKind::BlendParameter, "speed"), 0.5, 0.0),
        (id(IdKind::LayerParameter, "Puff"), 1.0, 0.0),
        (id(IdKind::Emotion, "happy"), 0.5, 0.2),
        (id(IdKind::Viseme, "aa"), 0.5, 0.0),
        (id(IdKind::Grip, GRIP), 0.5, 0.2),
        (id(IdKind::SecondHand, GRIP), 0.5, 0.2),
        (id(IdKind::Carry, GRIP), 0.5, 0.2),
        (id(IdKind::Override, "tilt"), 0.5, 0.2),
    ];
    assert!(values.iter().all(|&(id, value, seconds)| numbered.set_value(id, value, seconds)));
    let place = Transform { translation: [-0.2, 1.1, 0.3], ..Transform::IDENTITY };
    for frame in 0..120 {
        if frame == 60 {
            assert!(named.place_prop(GRIP, Some(place)) && numbered.place(id(IdKind::Grip, GRIP), Some(place)));
        }
        named.update(1.0 / 30.0, &inputs);
        numbered.update(1.0 / 30.0, &inputs);
        assert_eq!(shown(&named), shown(&numbered));
    }
    assert!(values.iter().all(|&(id, value, _)| (numbered.value(id).unwrap() - value).abs() < 1e-3));
    let socket = solver.socket_names().next().unwrap();
    assert_eq!(numbered.transform(id(IdKind::Grip, GRIP)), named.prop_transform(GRIP));
    assert_eq!(numbered.transform(id(IdKind::Muzzle, GRIP)), named.muzzle_transform(GRIP));
    assert_eq!(numbered.transform(id(IdKind::Socket, socket)), named.socket_transform(socket));
}

#[test]
fn a_wrong_id_is_refused() {
    let solver = EXPORT.load();
    assert_eq!(solver.id(IdKind::Emotion, "smug"), None);
    let mut hero = solver.instance();
    let past_the_end = (0..=20).map(|kind| Id::from(kind << 24 | 9999));
    for id in past_the_end.chain([Id::from(0), Id::from(u32::MAX)]) {
        assert!(!hero.play_id(id) && !hero.set_value(id, 1.0, 0.0) && !hero.place(id, None));
        assert_eq!((hero.value(id), hero.transform(id)), (None, None));
    }
    let speed = solver.id(IdKind::BlendParameter, "speed").unwrap();
    assert!(!hero.play_id(speed) && !hero.set_value(speed, f32::NAN, 0.0) && hero.transform(speed).is_none());
}
