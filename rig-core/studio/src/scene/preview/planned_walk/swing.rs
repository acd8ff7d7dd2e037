//! The height of a swinging foot's plane, from one foothold to the next.

use rigsmith_core::internal::math::smoothstep;

/// A level for each of `needs` that sets off from `from`, arrives at `to`, and is at least the need between them. It has
/// no corner, since the knee would show one. Where it would have to leave or land with more than `acceleration` a
/// frame, it gives way: a toe that brushes a stair shows less than a jump.
pub fn swing_levels(from: f32, to: f32, needs: &[f32], acceleration: f32) -> Vec<f32> {
    let end = needs.len() as f32 + 1.0;
    let times = || (1..=needs.len()).map(|frame| frame as f32);
    let mut levels: Vec<f32> = times().map(|time| from + (to - from) * smoothstep(0.0, end, time)).collect();
    let reachable =
        |time: f32| f32::min(from + 0.5 * acceleration * time.powi(2), to + 0.5 * acceleration * (end - time).powi(2));
    let needs: Vec<f32> = needs.iter().zip(times()).map(|(need, time)| need.min(reachable(time))).collect();
    // Each pass adds a swell that peaks where the foot is deepest.
    for _ in 0..needs.len() {
        let lacks = needs.iter().zip(&levels).map(|(need, level)| need - level).zip(times());
        let Some((lack, peak)) = lacks.filter(|(lack, _)| *lack > 0.0).max_by(|a, b| a.0.total_cmp(&b.0)) else {
            break;
        };
        for (level, time) in levels.iter_mut().zip(times()) {
            *level += lack * smoothstep(if time < peak { 0.0 } else { end }, peak, time);
        }
    }
    levels
}
