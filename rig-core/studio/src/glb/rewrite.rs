//! Putting a changed clip in the place of one of the document's own animations.

use rigsmith_core::internal::error::Result;
use rigsmith_core::internal::gltf::list;
use rigsmith_core::internal::model::{Channel, ChannelRows, Clip, Skeleton, Track};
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

    /// Adds a clip's channels to one of the document's animations, as [`add_clip`](Self::add_clip) writes them.
    pub fn extend_animation(
        &mut self,
        animation: usize,
        skeleton: &Skeleton,
        clip: &Clip,
        times: &[f32],
        also: &[Channel],
    ) -> Result<()> {
        let count = list(&self.json["animations"]).len();
        self.add_clip(skeleton, clip, times, also)?;
        let Some(animations) = self.json["animations"].as_array_mut().filter(|all| all.len() > count) else {
            return Ok(());
        };
        let new = animations.remove(count);
        let animation = &mut animations[animation];
        // Each new channel has the sampler of its own number.
        for (channel, sampler) in list(&new["channels"]).iter().zip(list(&new["samplers"])) {
            let sampler = push_to(&mut animation["samplers"], sampler.clone());
            push_to(&mut animation["channels"], json!({ "sampler": sampler, "target": channel["target"] }));
        }
        Ok(())
    }

    /// Replaces all of an animation's channels.
    pub fn replace_clip(&mut self, animation: usize, skeleton: &Skeleton, clip: &Clip) -> Result<()> {
        for key in ["samplers", "channels"] {
            self.json["animations"][animation][key] = json!([]);
        }
        self.extend_animation(animation, skeleton, clip, &linear_key_times(clip), &[])
    }
}
