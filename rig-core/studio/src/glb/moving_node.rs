//! A node at the top of the scene that the last animation moves.

use rigsmith_core::internal::error::Result;
use rigsmith_core::internal::gltf::{list, number};
use rigsmith_core::internal::model::{NodeId, Trs};
use serde_json::json;

use super::write::{Writer, push_to, set_transform};

impl Writer {
    /// It has one of `places` at each of `times`, and rests at the first.
    pub fn add_moving_node(&mut self, name: &str, times: &[f32], places: &[Trs]) -> Result<NodeId> {
        let what = format!("the path of \"{name}\"");
        let first = places.first().copied().unwrap_or(Trs::IDENTITY);
        let translations: Vec<f32> = places.iter().flat_map(|place| place.translation.to_array()).collect();
        let mut rotations = Vec::new();
        let mut last = first.rotation;
        for place in places {
            last = if place.rotation.dot(last) < 0.0 { -place.rotation } else { place.rotation };
            rotations.extend(last.to_array());
        }
        let input = self.floats(times, 1, &what)?;
        let outputs =
            [("translation", self.floats(&translations, 3, &what)?), ("rotation", self.floats(&rotations, 4, &what)?)];

        let mut node = json!({ "name": name });
        set_transform(&mut node, &first);
        let node = self.push("nodes", node);
        let scene = number(&self.json["scene"]).unwrap_or(0);
        if let Some(scene) = self.json.get_mut("scenes").and_then(|scenes| scenes.get_mut(scene)) {
            push_to(&mut scene["nodes"], node.into());
        }
        if let Some(index) = list(&self.json["animations"]).len().checked_sub(1) {
            let animation = &mut self.json["animations"][index];
            for (path, output) in outputs {
                let sampler = push_to(&mut animation["samplers"], json!({ "input": input, "output": output }));
                let channel = json!({ "sampler": sampler, "target": { "node": node, "path": path } });
                push_to(&mut animation["channels"], channel);
            }
        }
        Ok(NodeId::new(node))
    }
}
