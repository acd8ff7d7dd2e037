//! Putting a changed clip in the place of one of the document's own animations.

use rigsmith_core::internal::error::Result;
use rigsmith_core::internal::gltf::list;
use rigsmith_core::internal::model::{ChannelRows, Clip, Skeleton, Track};
use serde_json::{Value, json};

use super::write::{Writer, path_of, push_to};
use crate::clip_tools::linear_key_times;

impl Writer {
    /// Gives an animation the bones' tracks in which `clip` differs from `original`. They must be linear. Its other channels
    /// stay as the file has them.
    pub fn rewrite_tracks(
        &mut self,
        animation: usize,
        skeleton: &Skeleton,
        original: &Clip,
        clip: &Clip,
    ) -> Result<()> {
        let what = format!("the clip \"{}\"", clip.name);
        for Track { channel, times, values, .. } in
            clip.tracks().iter().filter(|track| !original.tracks().contains(track))
        {
            let Some(ChannelRows { joint, count: width, .. }) = channel.rows() else { continue };
            let numbers: Vec<f32> = values.iter().flat_map(|key| key.to_array().into_iter().take(width)).collect();
            let sampler =
                json!({ "input": self.floats(times, 1, &what)?, "output": self.floats(&numbers, width, &what)? });
            let (node, path) = (skeleton.node(joint), path_of(*channel));
            self.spell_out(node);
            let pointer = format!("/nodes/{}/{path}", node.index());
            let is_replaced = |old: &Value| {
                let target = &old["target"];
                target["node"] == node.index() && target["path"] == path
                    || target["extensions"]["KHR_animation_pointer"]["pointer"] == pointer
            };
            let animation = &mut self.json["animations"][animation];
            animation["channels"] =
                list(&animation["channels"]).iter().filter(|old| !is_replaced(old)).cloned().collect();
            let sampler = push_to(&mut animation["samplers"], sampler);
            let target = json!({ "node": node.index(), "path": path });
            push_to(&mut animation["channels"], json!({ "sampler": sampler, "target": target }));
        }
        Ok(())
    }

    /// Replaces all of an animation's channels.
    pub fn replace_clip(&mut self, animation: usize, skeleton: &Skeleton, clip: &Clip) -> Result<()> {
        let count = list(&self.json["animations"]).len();
        self.add_clip(skeleton, clip, &linear_key_times(clip), &[])?;
        if let Some(animations) = self.json["animations"].as_array_mut().filter(|all| all.len() > count) {
            let mut new = animations.remove(count);
            for key in ["samplers", "channels"] {
                animations[animation][key] = new[key].take();
            }
        }
        Ok(())
    }
}
