//! What tells a gait from other motion: each foot goes forward high and back low, round a loop that closes.
//!
//! The area of that loop, seen from the side, has a sign. So it gives the way that the clip travels without any need
//! to know when a foot is down. A dance or a blow takes a foot out and back by the same way, and has none.

use glam::Vec3A;

use super::track::Track;
use super::watch::DOWN_HEIGHT;

/// In lengths of the leg: each foot of a gait goes at least this far to and fro.
const LEAST_REACH: f32 = 0.15;
/// A loop may leave out its last frame, so a foot can end this share of its reach from where it starts.
const MAX_GAP: f32 = 0.5;
/// Feet take turns while their middle sways by less than this share of what they do.
const MAX_UNISON: f32 = 0.7;
/// In lengths of the leg, for a gait that is plain to see: how much higher each foot goes forward than back, and how
/// far from the floor it may go back.
const CLEAR_LIFT: f32 = 0.04;
const MAX_HOVER: f32 = 0.25;
/// In such a gait at least this share of the feet's way lies along its direction. In a spin less does.
const LEAST_STRAIGHTNESS: f32 = 0.8;

pub struct Strokes {
    /// A unit along the floor: the way that the clip travels.
    pub direction: Vec3A,
    feet: Vec<Stroke>,
    take_turns: bool,
}

/// One foot's way to and fro along the direction, in lengths of its leg.
struct Stroke {
    /// From its rearmost place to its foremost.
    reach: f32,
    /// All that it goes forward in one play, and all that it goes in any direction.
    forward: f32,
    path: f32,
    /// From its last sample to its first.
    gap: f32,
    /// How much higher it is on its way forward than back.
    lift: f32,
    /// Of the sole over the floor, on each of those ways.
    forward_height: f32,
    back_height: f32,
}

impl Strokes {
    /// `None` for a clip that is no gait.
    pub fn of(tracks: &[Track]) -> Option<Self> {
        let direction = tracks.iter().map(loop_area).sum::<Vec3A>().try_normalize()?;
        let feet: Vec<Stroke> = tracks.iter().map(|track| Stroke::of(track, direction)).collect();
        let take_turns = unison(tracks, direction) < MAX_UNISON;
        // Feet that go together hop. If they do so without leaving the floor, they kick in water or are dragged.
        let is_step = |foot: &Stroke| {
            foot.reach > LEAST_REACH
                && foot.gap < MAX_GAP * foot.reach
                && (take_turns || foot.forward_height > DOWN_HEIGHT)
        };
        feet.iter().all(is_step).then_some(Self { direction, feet, take_turns })
    }

    /// Whether it is a gait even if its feet stand at no one speed.
    pub fn are_plain(&self) -> bool {
        let along: f32 = self.feet.iter().map(|foot| 2.0 * foot.forward).sum();
        let path: f32 = self.feet.iter().map(|foot| foot.path).sum();
        self.take_turns
            && along > LEAST_STRAIGHTNESS * path
            && self.feet.iter().all(|foot| foot.lift > CLEAR_LIFT && foot.back_height.abs() < MAX_HOVER)
    }

    /// How far the feet go back in one play on average, in model units.
    pub fn mean_length(&self, tracks: &[Track]) -> f32 {
        self.feet.iter().zip(tracks).map(|(foot, track)| foot.forward * track.length).sum::<f32>() / tracks.len() as f32
    }
}

impl Stroke {
    fn of(track: &Track, direction: Vec3A) -> Self {
        let places = || track.prints.iter().map(|print| print.centre.dot(direction) / track.length);
        let gone = |sample: usize| track.shift(sample).dot(direction) / track.length;
        let forward: f32 = track.samples().map(|sample| gone(sample).max(0.0)).sum();
        let height_going = |sign: f32| {
            let weighted = track.samples().map(|sample| track.print(sample).height * (sign * gone(sample)).max(0.0));
            weighted.sum::<f32>() / (forward * track.length)
        };
        Self {
            reach: places().fold(f32::MIN, f32::max) - places().fold(f32::MAX, f32::min),
            forward,
            path: track.samples().map(|sample| track.shift(sample).length()).sum::<f32>() / track.length,
            gap: track.shift(track.prints.len() - 1).length() / track.length,
            lift: loop_area(track).dot(direction) / (forward * track.length.powi(2)),
            forward_height: height_going(1.0),
            back_height: height_going(-1.0),
        }
    }
}

/// It points the way that the foot goes while it is high. That is the heel's and the ball's height, since many clips
/// dip a toe through the floor as it swings.
fn loop_area(track: &Track) -> Vec3A {
    let height = |sample: usize| track.print(sample).mean_height.midpoint(track.print(sample + 1).mean_height);
    track.samples().map(|sample| track.shift(sample) * height(sample)).sum()
}

/// How far the middle of the feet sways along a direction, as a share of how far they do: 1 when they go as one.
fn unison(tracks: &[Track], direction: Vec3A) -> f32 {
    let count = tracks[0].prints.len();
    let (mut middles, mut squares) = (vec![0.0; count], 0.0);
    for track in tracks {
        let places = || track.prints.iter().map(|print| print.centre.dot(direction));
        let mean = places().sum::<f32>() / count as f32;
        for (middle, place) in middles.iter_mut().zip(places()) {
            *middle += (place - mean) / tracks.len() as f32;
            squares += (place - mean).powi(2) / tracks.len() as f32;
        }
    }
    (middles.iter().map(|middle: &f32| middle.powi(2)).sum::<f32>() / squares).sqrt()
}
