//! Entering an action anywhere.

use super::{BoundActions, Mixer};

impl Mixer {
    /// Puts the current action where its [progress](Self::progress) is `plays`, with every transition over. The other
    /// clips of a tree are where they would be had it played from its start with the parameters as they are now.
    pub fn seek_progress(&mut self, actions: &BoundActions, plays: f64) -> Option<()> {
        let tree = self.action()?;
        self.settle();
        let timing = self.timing(actions, tree);
        let lead = timing.lead()?;
        let leaves = &actions.trees[tree].leaves;
        let span = self.span(self.current);
        let times = &mut self.times[span];
        timing.start(times, None);
        let plays = if actions.trees[tree].looping { plays } else { plays.clamp(0.0, 1.0) };
        let wanted = if timing.is_rewinding(lead) { 1.0 - plays } else { plays };
        let wanted = if leaves[lead].looping { wanted } else { wanted.clamp(0.0, 1.0) };
        let (way, rate) = (wanted - times[lead], timing.rates()[lead]);
        if rate != 0.0 {
            timing.advance(times, way / rate, 1.0);
        } else if let Some((_, lead_strides)) = timing.in_step(leaves[lead].group).find(|&(leaf, _)| leaf == lead) {
            // A speed of 0 has stopped them, and they must be in step when they go on.
            timing.in_step(leaves[lead].group).for_each(|(leaf, strides)| times[leaf] += way * lead_strides / strides);
        }
        times[lead] = wanted;
        Some(())
    }
}
