use glam::Vec3A;
use rigsmith_core::{ErrorKind, Inputs, Solver};

use super::{EXPORT, busy, shown};
use crate::placement::Level;

#[test]
fn a_loaded_state_carries_on_exactly_as_the_saved_one() {
    let stairs = Level::stairs(6);
    let [mut saved, mut loaded] = [(); 2].map(|()| busy(&EXPORT.load(), &stairs));
    for game in [&mut saved, &mut loaded] {
        assert!(game.hero.inertialize("walk", 0.5));
        game.run_for(0.1, Vec3A::Z);
    }
    loaded.hero = EXPORT.load().instance();
    assert_ne!(shown(&loaded.hero), shown(&saved.hero));
    loaded.hero.load_state(&saved.hero.save_state()).unwrap();
    for frame in 0..200 {
        assert_eq!(shown(&loaded.hero), shown(&saved.hero), "frame {frame}");
        saved.frame(Vec3A::Z);
        loaded.frame(Vec3A::Z);
    }
    assert!(saved.position.y > 0.5 && loaded.hero.layer_parameter("Brow") == Some(1.0));
    assert!(loaded.hero.save_state() == saved.hero.save_state());
}

#[test]
fn damaged_bytes_are_refused_and_change_nothing() {
    let bytes = busy(&EXPORT.load(), &Level::stairs(6)).hero.save_state();
    let mut hero = EXPORT.load().instance();
    let before = hero.save_state();
    for at in (0..16).chain((16..bytes.len()).step_by(61)) {
        assert_eq!(hero.load_state(&bytes[..at]).unwrap_err().kind(), ErrorKind::Damaged);
        let mut changed = bytes.clone();
        changed[at] ^= 0x10;
        assert!(hero.load_state(&changed).is_err(), "byte {at}");
    }
    assert!(hero.save_state() == before);
}

#[test]
fn a_state_belongs_to_its_export_however_the_text_is_saved() {
    let mut hero = EXPORT.load().instance();
    hero.update(0.1, &Inputs::new());
    let bytes = hero.save_state();

    let resaved = format!("\u{feff}// Mine\r\n{}", String::from_utf8_lossy(&EXPORT.rig).replace('\n', "\r\n"));
    Solver::from_export(resaved.as_bytes(), &EXPORT.clips).unwrap().instance().load_state(&bytes).unwrap();

    let other = EXPORT.load().with_settings(r#"{"springs": null}"#).unwrap();
    assert_eq!(other.instance().load_state(&bytes).unwrap_err().kind(), ErrorKind::Mismatch);
}
