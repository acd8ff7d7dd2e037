//! A cut through a prop, and the one piece of it that a ring of fingers would go round.

use std::f32::consts::TAU;

use glam::{IVec2, Vec2, Vec3A};

use crate::grip_search::mesh::{MeshSolid, Triangle, area_vector};

/// A cut is looked at this far to each side. What goes further is too big for a hand.
const WINDOW: f32 = 120.0;
/// Outlines that pass through neighbouring cells of this size are one piece: no finger goes between them.
const CELL: f32 = 4.0;
const SIDE: i32 = (2.0 * WINDOW / CELL) as i32 + 1;
/// The piece may be this far from the point that was asked for.
const NEAR: f32 = 6.0;
/// A finger needs this much room round the piece, which is looked for in this many directions.
const FINGER_ROOM: f32 = 15.0;
const SECTORS: usize = 16;
/// An edge is measured this share of the width from the middle.
const EDGE: f32 = 0.38;

#[derive(Clone, Copy, Debug)]
pub struct Section {
    pub centre: Vec3A,
    /// The direction of its `width`, which is at least its `depth`.
    pub wide: Vec3A,
    pub width: f32,
    pub depth: f32,
    /// Its thickness near its sharper side, as a share of its depth: about 0.65 for an oval and 0.2 for a blade.
    pub bluntness: f32,
    /// The mean cosine between the surface's normal and the cut's: 0 on a cylinder that is cut square.
    pub slope: f32,
    /// The share of the way round it on which something else leaves a finger no room.
    pub crowding: f32,
}

/// Where the cut crosses one triangle.
#[derive(Clone, Copy)]
struct Segment {
    ends: [Vec2; 2],
    slope: f32,
}

impl Segment {
    fn length(&self) -> f32 {
        self.ends[0].distance(self.ends[1])
    }

    /// Points along it, less than a cell apart.
    fn points(&self) -> impl Iterator<Item = Vec2> {
        let steps = (self.length() / CELL) as usize + 1;
        let [from, to] = self.ends;
        (0..=steps).map(move |step| from.lerp(to, step as f32 / steps as f32))
    }

    /// The part of it that is in the window.
    fn clipped(self) -> Option<Self> {
        let [from, to] = self.ends;
        let way = to - from;
        let [a, b] = [-WINDOW, WINDOW].map(|side| (Vec2::splat(side) - from) / way);
        let enters = a.min(b).max_element().max(0.0);
        let leaves = a.max(b).min_element().min(1.0);
        (enters < leaves).then(|| Self { ends: [from + way * enters, from + way * leaves], ..self })
    }
}

/// The box round a piece, along its own wider way.
struct Extent {
    centre: Vec2,
    wide: Vec2,
    half: Vec2,
}

impl Extent {
    fn of(piece: &[Segment]) -> Self {
        // Directions are summed as doubled angles, so that opposite ones agree. A blade's outline runs along its width.
        let ways = piece.iter().map(|segment| segment.ends[1] - segment.ends[0]);
        let doubled: Vec2 = ways.map(|way| way.rotate(way.normalize_or_zero())).sum();
        let extent = Self::along(piece, Vec2::from_angle(0.5 * doubled.to_angle()));
        if extent.half.x >= extent.half.y { extent } else { Self::along(piece, extent.wide.perp()) }
    }

    fn along(piece: &[Segment], wide: Vec2) -> Self {
        let ends = piece.iter().flat_map(|segment| segment.ends);
        let turned = ends.map(|end| Vec2::new(end.dot(wide), end.dot(wide.perp())));
        let (low, high) = turned.fold((Vec2::MAX, Vec2::MIN), |(low, high), end| (low.min(end), high.max(end)));
        Self { centre: wide.rotate(low.midpoint(high)), wide, half: (0.5 * (high - low)).max(Vec2::splat(0.1)) }
    }

    fn local(&self, point: Vec2) -> Vec2 {
        Vec2::new((point - self.centre).dot(self.wide), (point - self.centre).dot(self.wide.perp()))
    }

    /// How far a point is outside the oval in the box, on the line from its centre. Negative inside.
    fn gap(&self, point: Vec2) -> f32 {
        let local = self.local(point);
        local.length() * (1.0 - 1.0 / (local / self.half).length().max(1e-3))
    }

    fn thickness_at(&self, piece: &[Segment], x: f32) -> f32 {
        let crossing = |segment: &Segment| {
            let [a, b] = segment.ends.map(|end| self.local(end));
            ((a.x < x) != (b.x < x)).then(|| a.y + (b.y - a.y) * (x - a.x) / (b.x - a.x))
        };
        let (low, high) =
            piece.iter().filter_map(crossing).fold((f32::MAX, f32::MIN), |(low, high), y| (low.min(y), high.max(y)));
        (high - low).max(0.0)
    }
}

/// A plane, with unit axes at right angles.
#[derive(Clone, Copy)]
pub struct Cut {
    pub origin: Vec3A,
    pub normal: Vec3A,
    /// Any direction in it that turns with the prop, so that rounding to cells does too.
    pub right: Vec3A,
}

impl Cut {
    fn segments(&self, mesh: &MeshSolid) -> Vec<Segment> {
        let up = self.normal.cross(self.right);
        let is_crossed = |centre: Vec3A, radius: f32| {
            let offset = centre - self.origin;
            offset.dot(self.normal).abs() <= radius && offset.length() < radius + std::f32::consts::SQRT_2 * WINDOW
        };
        let segment = |triangle: &Triangle| {
            let corners = triangle.map(|corner| corner - self.origin);
            let heights = corners.map(|corner| corner.dot(self.normal));
            let edges = [(0, 1), (1, 2), (2, 0)].into_iter().filter(|&(a, b)| (heights[a] < 0.0) != (heights[b] < 0.0));
            let mut ends = edges.map(|(a, b)| {
                let point = corners[a].lerp(corners[b], heights[a] / (heights[a] - heights[b]));
                Vec2::new(point.dot(self.right), point.dot(up))
            });
            let ends = [ends.next()?, ends.next()?];
            Segment { ends, slope: area_vector(triangle).normalize_or_zero().dot(self.normal).abs() }.clipped()
        };
        let mut segments = Vec::new();
        mesh.visit(is_crossed, |triangle| segments.extend(segment(triangle)));
        segments
    }

    /// The outermost piece that is at the origin. `None` if there is none, or it is too big for a hand.
    pub fn section(&self, mesh: &MeshSolid) -> Option<Section> {
        let pieces = pieces(&self.segments(mesh));
        let is_whole = |piece: &[Segment]| {
            piece.iter().flat_map(|segment| segment.ends).all(|end| end.abs().max_element() < WINDOW - 1.0)
        };
        let whole = pieces.iter().enumerate().filter(|(_, piece)| is_whole(piece));
        let (chosen, extent) = whole
            .map(|(index, piece)| (index, Extent::of(piece)))
            .filter(|(_, extent)| extent.gap(Vec2::ZERO) < NEAR + 0.2 * extent.half.y)
            .max_by(|a, b| a.1.half.x.total_cmp(&b.1.half.x))?;
        let piece = &pieces[chosen];

        let mut crowded = [false; SECTORS];
        let others = pieces.iter().enumerate().filter(|(index, _)| *index != chosen).flat_map(|(_, other)| other);
        for point in others.flat_map(Segment::points).filter(|&point| (0.0..FINGER_ROOM).contains(&extent.gap(point))) {
            crowded[((extent.local(point).to_angle() / TAU + 0.5) * SECTORS as f32) as usize % SECTORS] = true;
        }
        let size = 2.0 * extent.half;
        let [front, back] = [EDGE, -EDGE].map(|share| extent.thickness_at(piece, share * size.x));
        let in_space = |flat: Vec2| self.right * flat.x + self.normal.cross(self.right) * flat.y;
        Some(Section {
            centre: self.origin + in_space(extent.centre),
            wide: in_space(extent.wide),
            width: size.x,
            depth: size.y,
            bluntness: front.min(back) / size.y,
            slope: piece.iter().map(|segment| segment.slope * segment.length()).sum::<f32>()
                / piece.iter().map(Segment::length).sum::<f32>().max(f32::MIN_POSITIVE),
            crowding: crowded.iter().filter(|&&is_crowded| is_crowded).count() as f32 / SECTORS as f32,
        })
    }
}

/// Groups segments by flood fill over the cells that they pass through.
fn pieces(segments: &[Segment]) -> Vec<Vec<Segment>> {
    const EMPTY: u16 = u16::MAX;
    const UNCLAIMED: u16 = u16::MAX - 1;
    // With an empty border, so that each cell in use has all of its neighbours.
    const ROW: i32 = SIDE + 2;
    const NEIGHBOURS: [i32; 8] = [-ROW - 1, -ROW, -ROW + 1, -1, 1, ROW - 1, ROW, ROW + 1];
    let cell_of = |point: Vec2| {
        let place = ((point + WINDOW) / CELL + 0.5).as_ivec2().clamp(IVec2::ZERO, IVec2::splat(SIDE - 1)) + 1;
        (place.x + place.y * ROW) as usize
    };
    let mut owners = [EMPTY; (ROW * ROW) as usize];
    segments.iter().flat_map(Segment::points).for_each(|point| owners[cell_of(point)] = UNCLAIMED);
    let mut pieces: Vec<Vec<Segment>> = Vec::new();
    let mut pending = Vec::new();
    for segment in segments {
        let start = cell_of(segment.ends[0]);
        if owners[start] >= UNCLAIMED {
            owners[start] = pieces.len() as u16;
            pieces.push(Vec::new());
            pending.push(start);
        }
        while let Some(cell) = pending.pop() {
            for next in NEIGHBOURS.map(|step| (cell as i32 + step) as usize) {
                if owners[next] == UNCLAIMED {
                    owners[next] = owners[cell];
                    pending.push(next);
                }
            }
        }
        pieces[usize::from(owners[start])].push(*segment);
    }
    pieces
}
