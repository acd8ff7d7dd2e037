//! A humanoid's roles: its limbs are found first, then its facing, then the trunk between them.

use super::anatomy::Anatomy;
use super::facing::face_forward;
use super::layout::Layout;
use super::mapping::Mapping;
use super::pairs::Pair;
use super::{fingers, limbs, trunk};
use crate::model::{Role, SIDES};

/// `None` when the body is not a humanoid's.
pub fn find(anatomy: &Anatomy, pairs: &[Pair]) -> Option<Mapping> {
    let mut layout = Layout::find(anatomy, pairs)?;
    let side_doubt = face_forward(anatomy, &mut layout);
    let mut mapping = Mapping::default();
    for side in SIDES {
        if let Some(arms) = &layout.arms {
            let arm = &arms[side];
            limbs::record_arm(anatomy, arm, side, &mut mapping);
            if let Some(palm) = arm.end.or(arm.lower) {
                fingers::record(anatomy, palm, side, &mut mapping);
            }
        }
        if let Some(legs) = &layout.legs {
            limbs::record_leg(anatomy, &legs[side], side, &mut mapping);
        }
    }
    trunk::record(anatomy, &layout, &mut mapping);
    for why in layout.doubt.into_iter().chain(side_doubt) {
        for role in Role::main().filter(|role| role.side().is_some()) {
            mapping.doubt(role, why);
        }
    }
    Some(mapping)
}
