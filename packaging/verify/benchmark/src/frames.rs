//! Other kinds of frame, each timed in turn with ozz's whole one.

use rigsmith_core::internal::model::Clip;
use rigsmith_core::{Detail, Instance};
use rigsmith_studio::project::Project;

use crate::Failure;
use crate::busy::Busy;
use crate::memory::bytes_of;
use crate::peer::Peer;
use crate::scene::Scene;
use crate::timing::nanoseconds;

pub fn report(project: &Project, clip: &Clip, busy: &Busy) -> Result<(), Failure> {
    let mut distant = Scene::new(project, clip);
    let (frames, mut peer) = (distant.frames.clone(), Peer::new(project.skeleton(), clip)?);
    println!("\n{:<40}{:>12}{:>10}{:>8}{:>8}", "beside ozz's whole frame", "Rigsmith ns", "ozz ns", "ratio", "bytes");
    let mut row = |label: &str, instance: &Instance, frame: &mut dyn FnMut(usize)| {
        let mut whole = |i: usize| peer.frame(frames[i].ratio, &frames[i].look, &frames[i].limbs);
        let [ours, theirs] = nanoseconds(frames.len(), [frame, &mut whole]);
        println!("{label:<40}{ours:>12.0}{theirs:>10.0}{:>8.2}{:>8}", ours / theirs, bytes_of(instance));
    };

    distant.instance.set_detail(Detail::Distant);
    row("that character, distant", &distant.instance.clone(), &mut |i| distant.update(i));
    for detail in [Detail::Full, Detail::Medium, Detail::Distant] {
        let mut busy = busy.clone();
        busy.instance.set_detail(detail);
        row(&format!("everything on, {detail:?}"), &busy.instance.clone(), &mut |_| busy.update());
    }
    let mut busier = Busy::with_placement_and_more()?;
    row("with placement, a carry, springs, twist", &busier.instance.clone(), &mut |_| busier.update());
    Ok(())
}
