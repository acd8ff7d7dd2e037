//! Setting a remedy's numbers, by compass search.
//!
//! The cost is `|x|² + PENALTY Σ excess²`, over the gauges of sampled frames. The finding's gauge has an excess above
//! [`CLEAR`], and any other above what it read before. So has a jolt. First one value is sought that holds over the whole stretch. If none
//! does, it is split into keys a few frames apart, and each is sought in turn.

use rigsmith_core::internal::document::CorrectionKey;
use rigsmith_core::internal::error::Result;
use rigsmith_core::internal::model::{Pose, hash};

use super::is_same_fault;
use super::jolts::{Jolt, Places, places};
use super::remedies::{Component, Remedy, RemedyMaker};
use crate::check::finding::{Finding, Flaw};
use crate::check::reading::{MM, Reading};
use crate::check::trace::Pass;
use crate::corrections::{CorrectedClip, FRAME_RATE};
use crate::scene::{Checkpoint, PosePatch, Preview, STEP};

/// What a knob's 1 stands for: a share of the body's size, and degrees. The two look about as large.
const SHIFT_UNIT: f32 = 50.0 * MM;
const TURN_UNIT: f32 = 12.0;
/// The lengths of the first leaps along each knob, which get over a limb that is in the way, and of the steps that follow.
const LEAPS: [f32; 4] = [1.0, 2.5, 5.0, 11.0];
/// How many searches a round makes. Each but the first starts from the best of some leaps in random directions, at most this long.
const STARTS: u32 = 3;
const RANDOM_LEAPS: usize = 60;
const LONGEST_LEAP: f32 = 9.0;
/// What a difference from a neighbouring key costs, against 1 for the value itself.
const ROUGHNESS: f32 = 3.0;
const STEPS: [f32; 4] = [2.0, 1.0, 0.5, 0.2];
const MOST_SWEEPS: usize = 5;
/// A value below this is dropped if the keys do without it.
const SLIGHT: f32 = 0.6;
/// A jolt with less excess than this is left to the judge.
const SLIGHT_JOLT: f32 = 0.15;
const PENALTY: f32 = 1000.0;
/// As multiples of their limits: what the finding's gauge is brought to, and what another may rise to.
const CLEAR: f32 = 0.7;
const HARMLESS: f32 = 0.8;
/// The most frames that are sampled, and the most keys that it is split into.
const MOST_SAMPLES: usize = 40;
const MOST_KEYS: usize = 12;
/// The least seconds between those keys.
const KEY_GAP: f32 = 4.0 / FRAME_RATE;
const SPLIT_ROUNDS: usize = 2;
/// Seconds. Keys for a finding this brief may lift the feet.
const BRIEF: f32 = 0.2;

/// In seconds.
#[derive(Clone, Copy)]
pub struct Timing {
    /// How long before and after the finding the keys are whole.
    pub lead: f32,
    pub fade: f32,
}

struct Sample {
    checkpoint: Checkpoint,
    /// In the scene.
    time: f64,
    clip_time: f32,
    /// Of the clip as it is bound.
    pose: Pose,
    source: Vec<Reading>,
    before: Vec<Reading>,
    /// Whether the finding's gauge must be cleared here, and not only left no worse.
    is_bad: bool,
}

/// One key in each of a remedy's lanes.
#[derive(Clone)]
struct Station {
    time: f32,
    hold: f32,
    /// For each knob.
    values: Vec<f32>,
}

pub struct Search<'a> {
    pass: &'a Pass<'a>,
    clip: &'a CorrectedClip,
    finding: &'a Finding,
    preview: Preview,
    samples: Vec<Sample>,
    /// Their order of trial, so that a bad one is given up soon.
    worst_first: Vec<usize>,
    jolts: Vec<Jolt>,
    /// The finding's frames, in seconds of the clip.
    from: f32,
    to: f32,
    fade: f32,
}

impl<'a> Search<'a> {
    pub fn new(
        pass: &'a Pass<'a>,
        clip: &'a CorrectedClip,
        finding: &'a Finding,
        Timing { lead, fade }: Timing,
    ) -> Result<Self> {
        let checker = pass.checker;
        let mut preview = pass.preview()?;
        let mut plain = Preview::new(checker.project, &checker.plain, pass.scene)?;
        let held = (finding.from - lead).max(0.0)..=(finding.to + lead).min(preview.duration());
        let (first, last) = (held.start() - fade, held.end() + fade);
        let stride = ((last - first) / STEP as f32 / MOST_SAMPLES as f32).ceil().max(1.0);
        let evenly =
            (0..).map(|index| held.start() + (index as f32 * stride - (fade / STEP as f32).round()) * STEP as f32);
        let mut times: Vec<f32> = evenly.take_while(|&time| time < last).collect();
        if clip.is_loop() && !preview.is_walking() && preview.duration() > 0.0 {
            times.iter_mut().for_each(|time| *time = time.rem_euclid(preview.duration()));
        }
        times.retain(|time| (0.0..=preview.duration()).contains(time));
        let evenly_spaced = times.len();
        times.extend([finding.from, finding.worst, finding.to]);
        let (mut samples, mut solved_places, mut plain_places) = (Vec::new(), Vec::new(), Vec::new());
        for time in times {
            [&mut preview, &mut plain].into_iter().for_each(|preview| preview.settle_at(f64::from(time)));
            let source = pass.read_source(&plain);
            solved_places.push(places(&preview));
            plain_places.push(places(&plain));
            samples.push(Sample {
                checkpoint: preview.checkpoint(),
                time: preview.time,
                clip_time: preview.clip_time(),
                pose: clip.pose(preview.clip_time()).local,
                before: pass.read_pose(&preview, &source),
                is_bad: held.contains(&time),
                source,
            });
        }
        let jolt = |last: usize| {
            let three = [last - 2, last - 1, last];
            let scale = checker.bound().torso.height * stride;
            Jolt::new(three, three.map(|index| &solved_places[index]), three.map(|index| &plain_places[index]), scale)
        };
        let jolts = (2..evenly_spaced).map(jolt).collect();
        let badness = |index: usize| {
            samples[index].before.iter().map(|reading| excess(finding, &samples[index], reading)).sum::<f32>()
        };
        let mut worst_first: Vec<usize> = (0..samples.len()).collect();
        worst_first.sort_by(|&a, &b| badness(b).total_cmp(&badness(a)));
        preview.settle_at(f64::from(finding.worst));

        let duration = clip.base.duration;
        let start = preview.clip_time() - (finding.worst - held.start());
        let end = start + held.end() - held.start();
        // One that runs over the seam of a loop is corrected all through it.
        let (start, end) =
            if start < -(STEP as f32) || end > duration + STEP as f32 { (0.0, duration) } else { (start, end) };
        let from = ((start * FRAME_RATE).round() / FRAME_RATE).clamp(0.0, duration);
        let to = ((end * FRAME_RATE).round() / FRAME_RATE).clamp(from, duration);
        Ok(Self { pass, clip, finding, preview, samples, worst_first, jolts, from, to, fade })
    }

    pub fn remedies(&self) -> Vec<Remedy> {
        let maker =
            RemedyMaker { project: self.pass.checker.project, corrector: &self.clip.corrector, preview: &self.preview };
        maker.remedies(self.finding)
    }

    /// Each candidate is all the clip's keys with the remedy's, and leaves no sampled frame bad.
    pub fn run(&self, remedy: &Remedy, round: u32) -> impl Iterator<Item = Vec<CorrectionKey>> {
        (round * STARTS..(round + 1) * STARTS).filter_map(move |start| self.run_from(remedy, start))
    }

    fn run_from(&self, remedy: &Remedy, start: u32) -> Option<Vec<CorrectionKey>> {
        let whole = Station { time: self.from, hold: self.to - self.from, values: vec![0.0; remedy.knobs.len()] };
        let mut trial = Trial {
            search: self,
            remedy,
            preview: self.preview.clone(),
            stations: vec![whole],
            is_loop: self.clip.is_loop(),
        };
        if start > 0 {
            trial.leap_at_random(start);
        }
        trial.improve(0);
        let gaps = (((self.to - self.from) / KEY_GAP) as usize).min(MOST_KEYS - 1);
        if !trial.is_clear() && gaps > 0 {
            let time = |index: usize| {
                ((self.from + (self.to - self.from) * index as f32 / gaps as f32) * FRAME_RATE).round() / FRAME_RATE
            };
            let values = trial.stations[0].values.clone();
            // On a loop the last frame is the first.
            let count = gaps
                + usize::from(!(trial.is_loop && self.to - self.from >= self.clip.base.duration - 0.5 / FRAME_RATE));
            trial.stations = (0..count)
                .map(|index| Station { time: time(index).min(self.to), hold: 0.0, values: values.clone() })
                .collect();
            for _ in 0..SPLIT_ROUNDS {
                if !trial.is_clear() {
                    (0..count).for_each(|station| trial.improve(station));
                }
            }
        }
        trial.is_clear().then(|| {
            trial.prune();
            trial.keys()
        })
    }
}

/// By how much a reading is over what it may be.
fn excess(finding: &Finding, sample: &Sample, reading: &Reading) -> f32 {
    let is_the_findings = reading.on == finding.on && is_same_fault(reading.kind, finding.kind);
    if is_the_findings && sample.is_bad {
        return (reading.severity() - CLEAR).max(0.0);
    }
    // A moment in the air is no finding.
    if reading.severity() <= HARMLESS || reading.kind == Flaw::FeetHover && finding.to - finding.from < BRIEF {
        return 0.0;
    }
    let before = sample.before.iter().find(|other| other.is_same_gauge(reading)).map_or(0.0, Reading::severity);
    (reading.severity() - before.max(HARMLESS)).max(0.0)
}

/// A remedy whose numbers are being set.
struct Trial<'a> {
    search: &'a Search<'a>,
    remedy: &'a Remedy,
    preview: Preview,
    stations: Vec<Station>,
    is_loop: bool,
}

impl Trial<'_> {
    fn keys(&self) -> Vec<CorrectionKey> {
        let Search { clip, pass, fade, .. } = *self.search;
        let mut keys = clip.layer.keys().to_vec();
        let is_used = |lane: usize| {
            let mut knobs = self.remedy.knobs.iter().enumerate().filter(|(_, knob)| knob.lanes.contains(&lane));
            knobs.any(|(index, _)| self.stations.iter().any(|station| station.values[index] != 0.0))
        };
        let gap = self.stations.windows(2).map(|pair| pair[1].time - pair[0].time).fold(0.0, f32::max);
        for (place, lane) in self.remedy.lanes.iter().enumerate().filter(|&(place, _)| is_used(place)) {
            for (index, station) in self.stations.iter().enumerate() {
                let is_end = [index == 0, index + 1 == self.stations.len()];
                let [fade_in, fade_out] =
                    is_end.map(|is_end| if is_end && !self.is_loop { fade } else { fade.max(gap) });
                let mut key = CorrectionKey {
                    time: station.time,
                    hold: station.hold,
                    fade_in,
                    fade_out,
                    wrap: self.is_loop,
                    ..lane.clone()
                };
                for (knob, &value) in
                    self.remedy.knobs.iter().zip(&station.values).filter(|(knob, _)| knob.lanes.contains(&place))
                {
                    match knob.component {
                        Component::Shift(axis) => key.shift[axis] += value * SHIFT_UNIT * pass.checker.body.size,
                        Component::Turn(axis) => key.turn[axis] += value * TURN_UNIT,
                        Component::Swivel => key.swivel += value * TURN_UNIT,
                    }
                }
                keys.push(key);
            }
        }
        keys
    }

    fn read(&mut self, draft: &CorrectedClip, sample: &Sample) -> Vec<Reading> {
        let preview = &mut self.preview;
        preview.restore(&sample.checkpoint);
        preview.patch = Some(PosePatch::new(sample.pose.clone(), draft, sample.clip_time, preview.bound()));
        preview.instance.skip_easing();
        preview.advance_to(sample.time, 0.0);
        self.search.pass.read_pose(preview, &sample.source)
    }

    fn is_clear(&mut self) -> bool {
        let search = self.search;
        let draft = search.clip.with_keys(self.keys());
        let mut frames = Vec::new();
        for sample in &search.samples {
            if self.read(&draft, sample).iter().any(|reading| excess(search.finding, sample, reading) >= 1.0 - HARMLESS)
            {
                return false;
            }
            frames.push(Some(places(&self.preview)));
        }
        self.jolts(&frames).all(|excess| excess < SLIGHT_JOLT)
    }

    /// The excess of each whose three samples have been solved.
    fn jolts(&self, frames: &[Option<Places>]) -> impl Iterator<Item = f32> {
        self.search.jolts.iter().filter_map(|jolt| {
            let [first, second, third] = jolt.samples.map(|sample| frames[sample].as_ref());
            Some(jolt.excess([first?, second?, third?]))
        })
    }

    /// Of one station, on the samples that it reaches. The sum stops once it is past `to_beat`.
    fn cost(&mut self, station: usize, to_beat: f32) -> f32 {
        let search = self.search;
        let mut cost: f32 = self.stations[station].values.iter().map(|value| value * value).sum();
        let ours = &self.stations[station].values;
        for neighbour in [station.wrapping_sub(1), station + 1].into_iter().filter_map(|index| self.stations.get(index))
        {
            cost += ROUGHNESS * ours.iter().zip(&neighbour.values).map(|(a, b)| (a - b).powi(2)).sum::<f32>();
        }
        if cost >= to_beat {
            return cost;
        }
        let draft = search.clip.with_keys(self.keys());
        let last = self.stations.len() - 1;
        let start = if station == 0 { f32::MIN } else { self.stations[station - 1].time };
        let end = if station == last { f32::MAX } else { self.stations[station + 1].time };
        let is_reached = |time: f32| (start..=end).contains(&time) || station == 0 && time > search.to - KEY_GAP;
        let mut frames = vec![None; search.samples.len()];
        for &index in search.worst_first.iter().filter(|&&index| is_reached(search.samples[index].clip_time)) {
            let sample = &search.samples[index];
            let readings = self.read(&draft, sample);
            cost +=
                PENALTY * readings.iter().map(|reading| excess(search.finding, sample, reading).powi(2)).sum::<f32>();
            if cost >= to_beat {
                return cost;
            }
            frames[index] = Some(places(&self.preview));
        }
        cost + PENALTY * self.jolts(&frames).map(|excess| excess * excess).sum::<f32>()
    }

    /// Drops each small value that is not needed, so that the artist is left few keys.
    fn prune(&mut self) {
        for knob in 0..self.remedy.knobs.len() {
            let largest = self.stations.iter().map(|station| station.values[knob].abs()).fold(0.0, f32::max);
            if largest > 0.0 && largest < SLIGHT {
                let kept = self.stations.clone();
                self.stations.iter_mut().for_each(|station| station.values[knob] = 0.0);
                if !self.is_clear() {
                    self.stations = kept;
                }
            }
        }
    }

    fn leap_at_random(&mut self, seed: u32) {
        let mut drawn = 0;
        let mut random = || {
            drawn += 1;
            hash(seed, drawn) as f32
        };
        let mut best = f32::INFINITY;
        for _ in 0..RANDOM_LEAPS {
            let way: Vec<f32> = self.remedy.knobs.iter().map(|_| 2.0 * random() - 1.0).collect();
            let length = way.iter().map(|value| value * value).sum::<f32>().sqrt().max(f32::MIN_POSITIVE);
            let scale = LONGEST_LEAP * random().sqrt() / length;
            let kept = std::mem::replace(&mut self.stations[0].values, way.iter().map(|value| value * scale).collect());
            let cost = self.cost(0, best);
            if cost < best {
                best = cost;
            } else {
                self.stations[0].values = kept;
            }
        }
    }

    fn improve(&mut self, station: usize) {
        let mut best = self.cost(station, f32::INFINITY);
        let start = self.stations[station].values.clone();
        for leap in LEAPS {
            self.sweep(station, Some(&start), leap, &mut best);
        }
        for step in STEPS {
            for _ in 0..MOST_SWEEPS {
                if !self.sweep(station, None, step, &mut best) {
                    break;
                }
            }
        }
    }

    /// Tries a step either way on each knob, from `start` or else from the best so far. True if any was better.
    fn sweep(&mut self, station: usize, start: Option<&Vec<f32>>, step: f32, best: &mut f32) -> bool {
        let before = *best;
        for knob in 0..self.remedy.knobs.len() {
            for change in [step, -step] {
                let kept = self.stations[station].values.clone();
                self.stations[station].values.clone_from(start.unwrap_or(&kept));
                self.stations[station].values[knob] += change;
                let cost = self.cost(station, *best);
                if cost < *best {
                    *best = cost;
                } else {
                    self.stations[station].values = kept;
                }
            }
        }
        *best < before
    }
}
