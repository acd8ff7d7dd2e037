use crate::document::Easing;
use crate::model::Side;

section! {
    /// How an arm points. It acts only while there is a target.
    Pointing {
        arm: Side = Side::Left,
        /// About how long the arm takes to arrive. 0 is at once.
        ease_seconds: f32 = 0.5,
        easing: Easing = Easing::Smooth,
    }
}
