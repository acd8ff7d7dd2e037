//! Takes as glTF animations.

use std::collections::{BTreeMap, HashMap};

use rigsmith_core::internal::error::Result;
use rigsmith_core::internal::limits::{MAX_CLIP_SECONDS, are_sane, check};
use serde_json::json;
use ufbx::{AnimStack, BakeOpts, BakedAnim, BakedAnimRoot, BakedNode, ElementType, Node, Scene};

use super::convert::number_of;
use super::curves::{Property, ShapeKeys, Span, Track, curves_of, has_motion};
use super::load::{capped_memory, failure};
use super::nodes::name_of;
use super::rest::Rest;
use super::shapes::{Morph, morphs_of};
use super::{Output, quoted};
use crate::glb::push_to;
use crate::import::builder::{Builder, Element};
use crate::import::is_default_clip_name;

const MAX_TAKES: usize = 10_000;
/// Over all takes, once their curves are baked.
const MAX_KEYS: usize = 30_000_000;
/// A curved stretch gets at least this many keys a second, on the file's own frames and evenly between them.
const LEAST_RATE: f64 = 30.0;
const MOST_RATE: f64 = 240.0;
/// The most keys that the stretch between two of the artist's keys becomes.
const MAX_PIECES: usize = 256;
/// Keys this many seconds outside a take's range are rounding.
const SLACK: f64 = 0.01;

struct Takes<'a> {
    scene: &'a Scene,
    rest: &'a Rest,
    /// The nodes that do not rest as they were saved.
    rebound: Vec<usize>,
    /// By the node that holds them.
    morphs: BTreeMap<usize, Vec<Morph<'a>>>,
    has_motion: bool,
    key_count: usize,
    /// The accessor of each list of times, by the times' bits.
    timelines: HashMap<Vec<u32>, usize>,
}

pub fn add_takes(scene: &Scene, rest: &Rest, mesh_nodes: &[&Node], output: &mut Output) -> Result<()> {
    check(scene.anim_stacks.len(), MAX_TAKES, "takes")?;
    let morphs = mesh_nodes.iter().filter_map(|node| Some((number_of(node), morphs_of(node.mesh.as_deref()?))));
    let mut takes = Takes {
        scene,
        rest,
        rebound: (0..rest.local.len()).filter(|&node| rest.local[node] != rest.saved[node]).collect(),
        morphs: morphs.filter(|(_, morphs)| !morphs.is_empty()).collect(),
        has_motion: has_motion(scene),
        key_count: 0,
        timelines: HashMap::new(),
    };
    scene.anim_stacks.iter().try_for_each(|take| takes.add(take, output))
}

impl Takes<'_> {
    fn add(&mut self, take: &AnimStack, output: &mut Output) -> Result<()> {
        let name = &*take.element.name;
        let mut repair = |what: &str| output.repairs.push(format!("The take \"{name}\" {what}."));
        if curves_of(take, ElementType::Node).chain(curves_of(take, ElementType::BlendChannel)).next().is_none() {
            repair("has no keys for a node or a shape, so it is left out");
            return Ok(());
        }
        let baked = self.bake(take)?;
        let span = Span::of(take, &baked);
        if span.seconds() > f64::from(MAX_CLIP_SECONDS) {
            repair("is over four hours long, so it is left out");
            return Ok(());
        }
        let (tracks, faulty): (Vec<Track>, Vec<Track>) =
            self.tracks(&baked, span)?.into_iter().partition(|track| are_sane(&track.numbers));
        if !faulty.is_empty() {
            let mut names: Vec<String> = faulty.iter().map(|track| name_of(&self.scene.nodes[track.node])).collect();
            names.dedup();
            repair(&format!("has values that are not numbers, or absurd, for {}; they are ignored", quoted(&names)));
        }
        if tracks.is_empty() || self.is_placeholder(name, &tracks) {
            repair("moves nothing, so it is left out");
            return Ok(());
        }
        let keys = Span::of_keys(&baked);
        if keys.seconds() > 0.0 && (keys.start < span.start - SLACK || keys.end > span.end + SLACK) {
            repair(&format!("runs from {:.2} s to {:.2} s; its keys outside that are left out", span.start, span.end));
        }
        self.add_animation(name, &tracks, &mut output.gltf);
        Ok(())
    }

    fn bake(&self, take: &AnimStack) -> Result<BakedAnimRoot> {
        let frame_rate = Some(self.scene.settings.frames_per_second).filter(|rate| (1.0..=MOST_RATE).contains(rate));
        let options = BakeOpts {
            temp_allocator: capped_memory(),
            result_allocator: capped_memory(),
            resample_rate: frame_rate.map_or(LEAST_RATE, |rate| rate * (LEAST_RATE / rate).ceil()),
            max_keyframe_segments: MAX_PIECES,
            ..BakeOpts::default()
        };
        ufbx::bake_anim(self.scene, &take.anim, options).map_err(|error| failure(&error))
    }

    fn count_keys(count: &mut usize, more: usize) -> Result<()> {
        *count += more;
        check(*count, MAX_KEYS, "keys or more")
    }

    fn tracks(&mut self, baked: &BakedAnim, span: Span) -> Result<Vec<Track>> {
        let mut nodes: BTreeMap<usize, Option<&BakedNode>> = self.rebound.iter().map(|&node| (node, None)).collect();
        nodes.extend(baked.nodes.iter().map(|keys| (keys.typed_id as usize, Some(keys))));
        let mut tracks = Vec::new();
        for (node, keys) in nodes {
            let count = keys.map(|keys| keys.translation_keys.len() + keys.rotation_keys.len() + keys.scale_keys.len());
            Self::count_keys(&mut self.key_count, count.unwrap_or(1))?;
            // The rotation stays even at rest: it says that the clip poses this bone, when the clip is borrowed.
            let is_needed = |track: &Track| !track.is_at_rest || track.property == Property::Rotation;
            let all = Track::of_node(node, keys, span, &self.rest.saved[node], &self.rest.local[node]);
            tracks.extend(all.into_iter().filter(is_needed));
        }
        for (&node, morphs) in &self.morphs {
            if let Some(keys) = ShapeKeys::new(morphs, baked, span) {
                Self::count_keys(&mut self.key_count, keys.count())?;
                tracks.push(keys.track(node));
            }
        }
        Ok(tracks)
    }

    /// Whether it is the still take that exporters add to a file with a model or with real takes.
    fn is_placeholder(&self, name: &str, tracks: &[Track]) -> bool {
        let only_repeats_the_model = !self.scene.meshes.is_empty() && tracks.iter().all(|track| track.is_at_rest);
        is_default_clip_name(name)
            && tracks.iter().all(|track| track.is_still)
            && (self.has_motion || only_repeats_the_model)
    }

    fn add_animation(&mut self, name: &str, tracks: &[Track], gltf: &mut Builder) {
        let mut animation = json!({"name": name});
        for Track { node, property, times, numbers, .. } in tracks {
            let timeline = self.timelines.entry(times.iter().map(|time| time.to_bits()).collect());
            let input = *timeline.or_insert_with(|| gltf.add_bounded_floats(times, Element::Scalar));
            let output = gltf.add_floats(numbers, property.element());
            let sampler = push_to(&mut animation["samplers"], json!({"input": input, "output": output}));
            let target = json!({"node": node, "path": property.path()});
            push_to(&mut animation["channels"], json!({"sampler": sampler, "target": target}));
        }
        gltf.push("animations", animation);
    }
}
