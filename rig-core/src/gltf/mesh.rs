//! Reading a mesh's primitives.

use std::cell::Cell;

use glam::{Vec2, Vec3, Vec4};
use serde_json::Value;

use super::accessor::Reader;
use super::codecs::Draco;
use super::limits::MAX_VERTICES;
use super::{damaged, finite, limits, list, number};
use crate::error::Result;
use crate::model::{Influence, MAX_UV_SETS, Material, MorphDelta, Part, UvSet};

/// Joint and weight sets that are read.
const MAX_WEIGHT_SETS: usize = limits::MAX_WEIGHTS / 4;

struct Primitive<'a, 'file> {
    reader: &'a Reader<'file>,
    json: &'a Value,
    draco: Option<Draco>,
    /// For messages: `Mesh "Body"`.
    label: &'a str,
    faults: &'a Faults,
}

/// Counts over all of a mesh's primitives, so that each kind of repair is listed once.
#[derive(Default)]
struct Faults {
    lost_triangles: Cell<usize>,
    crowded_vertices: Cell<usize>,
    badly_weighted_vertices: Cell<usize>,
}

/// The parts of a mesh. `slot_count` is the length of the shortest skin that it is used with.
pub fn read_mesh(
    reader: &Reader,
    mesh: &Value,
    label: &str,
    slot_count: Option<usize>,
    materials: &[Material],
) -> Result<Vec<Part>> {
    let mut parts = Vec::new();
    let faults = &Faults::default();
    for (primitive, json) in list(&mesh["primitives"]).iter().enumerate() {
        let mode = number(&json["mode"]).unwrap_or(4);
        if !(4..=6).contains(&mode) {
            reader.repair(format!("{label} has points or lines, which are not shown."));
            continue;
        }
        let part = Primitive::new(reader, json, label, faults)?.read(mode, slot_count, materials)?;
        parts.extend(part.map(|part| Part { primitive, ..part }));
    }
    let counts = [
        (&faults.lost_triangles, "triangles with a missing corner, which are left out"),
        (&faults.crowded_vertices, "vertices with over eight weights; the largest eight are used"),
        (
            &faults.badly_weighted_vertices,
            "vertices with missing or invalid weights; each follows the bones that it has left",
        ),
    ];
    for (count, what) in counts.into_iter().filter(|(count, _)| count.get() > 0) {
        reader.repair(format!("{label} has {} {what}.", count.get()));
    }
    Ok(parts)
}

/// A vertex attribute as plain numbers.
pub struct Attribute {
    pub name: String,
    /// Numbers to a vertex.
    pub width: usize,
    pub numbers: Vec<f32>,
}

/// All that a material can read of a primitive with `count` vertices: its normals, its tangents, and every set of
/// colours and texture coordinates.
pub fn surface_attributes(reader: &Reader, json: &Value, count: usize) -> Result<Vec<Attribute>> {
    let faults = Faults::default();
    let primitive = Primitive::new(reader, json, "", &faults)?;
    let mut attributes = Vec::new();
    for name in json["attributes"].as_object().into_iter().flat_map(|attributes| attributes.keys()) {
        let width = match name.split('_').next() {
            Some("TEXCOORD") => 2,
            Some("NORMAL" | "COLOR") => 3,
            Some("TANGENT") => 4,
            _ => continue,
        };
        let mut elements = primitive.attribute(name, Some(count), width, <[f32]>::to_vec)?;
        for element in elements.iter_mut().filter(|element| !finite::are_finite(element)) {
            finite::mend(name, element);
        }
        if let Some(first) = elements.first() {
            attributes.push(Attribute { name: name.clone(), width: first.len(), numbers: elements.concat() });
        }
    }
    Ok(attributes)
}

fn is_sane(vector: &Vec3) -> bool {
    limits::are_sane(&vector.to_array())
}

impl<'a, 'file> Primitive<'a, 'file> {
    fn new(reader: &'a Reader<'file>, json: &'a Value, label: &'a str, faults: &'a Faults) -> Result<Self> {
        let packed = number(&json["extensions"]["KHR_draco_mesh_compression"]["bufferView"]);
        let draco = packed.map(|view| Draco::unpack(reader.view(view)?, &reader.budget)).transpose()?;
        Ok(Self { reader, json, draco, label, faults })
    }

    fn read(&self, mode: usize, slot_count: Option<usize>, materials: &[Material]) -> Result<Option<Part>> {
        if let Some(accessor) = number(&self.json["attributes"]["POSITION"]) {
            limits::check(self.reader.layout(accessor)?.count, MAX_VERTICES, "vertices in one mesh")?;
        }
        let positions = self.attribute("POSITION", None, 3, Vec3::from_slice)?;
        if positions.is_empty() {
            self.reader.repair(format!("{} has a part with no vertices, which is left out.", self.label));
            return Ok(None);
        }
        let count = Some(positions.len());
        let material = number(&self.json["material"]).filter(|&index| index < materials.len());
        let color = |c: &[f32]| Vec4::new(c[0], c[1], c[2], c.get(3).copied().unwrap_or(1.0));
        let mut part = Part {
            normals: self.attribute("NORMAL", count, 3, Vec3::from_slice)?,
            uv_sets: self.uv_sets(material.map(|index| &materials[index]), positions.len())?,
            colors: self.attribute("COLOR_0", count, 3, color)?,
            triangles: self.triangles(mode, &positions)?,
            morphs: list(&self.json["targets"])
                .iter()
                .map(|t| self.morph(t, positions.len()))
                .collect::<Result<_>>()?,
            positions,
            material,
            ..Part::default()
        };
        if let Some(slot_count) = slot_count {
            self.read_influences(&mut part, slot_count)?;
        }
        part.positions.iter_mut().filter(|position| !is_sane(position)).for_each(|position| *position = Vec3::ZERO);
        Ok(Some(part))
    }

    fn uv_sets(&self, material: Option<&Material>, count: usize) -> Result<Vec<UvSet>> {
        let mut sets: Vec<UvSet> = Vec::new();
        let used = material.into_iter().flat_map(Material::mapped_textures).map(|texture| texture.uv_set);
        for number in used {
            if sets.iter().any(|set| set.number == number) {
                continue;
            }
            let read = |number: usize| self.attribute(&format!("TEXCOORD_{number}"), Some(count), 2, Vec2::from_slice);
            let mut uvs = read(number)?;
            if sets.len() == MAX_UV_SETS {
                let cause = format!("{} uses over {MAX_UV_SETS} sets of texture coordinates", self.label);
                self.reader.repair(format!("{cause}; TEXCOORD_{number} is not drawn."));
                continue;
            } else if uvs.is_empty() && number > 0 {
                self.reader.repair(format!("{} lacks TEXCOORD_{number}; TEXCOORD_0 is used.", self.label));
                uvs = read(0)?;
            }
            sets.push(UvSet { number, uvs });
        }
        Ok(sets)
    }

    /// An attribute with at least `width` numbers a vertex. Empty when it is absent, or does not have `count` entries.
    fn attribute<T>(
        &self,
        name: &str,
        count: Option<usize>,
        width: usize,
        make: impl Fn(&[f32]) -> T,
    ) -> Result<Vec<T>> {
        let Some(accessor) = number(&self.json["attributes"][name]) else { return Ok(Vec::new()) };
        let layout = self.reader.layout(accessor)?;
        let packed_id = number(&self.json["extensions"]["KHR_draco_mesh_compression"]["attributes"][name]);
        let values = match self.draco.as_ref().zip(packed_id) {
            Some((draco, id)) => {
                let mut values = draco.attribute(id, layout.width, &self.reader.budget)?;
                layout.normalize(&mut values);
                values
            }
            None => self.reader.floats(accessor)?,
        };
        if layout.width < width || count.is_some_and(|count| values.len() != count * layout.width) {
            self.reader.repair(format!("{} has {name} data of the wrong size, which is ignored.", self.label));
            return Ok(Vec::new());
        }
        Ok(values.chunks_exact(layout.width).map(make).collect())
    }

    fn triangles(&self, mode: usize, positions: &[Vec3]) -> Result<Vec<[u32; 3]>> {
        let (corners, mode) = match (&self.draco, number(&self.json["indices"])) {
            (Some(draco), _) => (draco.corners(), 4),
            (None, Some(accessor)) => (self.reader.integers(accessor)?, mode),
            (None, None) => ((0..positions.len() as u32).collect(), mode),
        };
        self.reader.budget.spend(corners.len(), if mode == 4 { 4 } else { 12 })?;
        let strip = |(i, c): (usize, &[u32])| if i % 2 == 0 { [c[0], c[1], c[2]] } else { [c[0], c[2], c[1]] };
        let mut triangles: Vec<[u32; 3]> = match mode {
            4 => corners.as_chunks().0.to_vec(),
            5 => corners.windows(3).enumerate().map(strip).collect(),
            _ => corners.windows(2).skip(1).map(|pair| [corners[0], pair[0], pair[1]]).collect(),
        };
        let all = triangles.len();
        triangles.retain(|face| face.iter().all(|&i| positions.get(i as usize).is_some_and(is_sane)));
        self.faults.lost_triangles.update(|count| count + all - triangles.len());
        Ok(triangles)
    }

    fn read_influences(&self, part: &mut Part, slot_count: usize) -> Result<()> {
        let count = part.positions.len();
        let mut sets = Vec::new();
        for set in 0..MAX_WEIGHT_SETS {
            let slots = self.attribute(&format!("JOINTS_{set}"), Some(count), 4, Vec4::from_slice)?;
            let weights = self.attribute(&format!("WEIGHTS_{set}"), Some(count), 4, Vec4::from_slice)?;
            if !slots.is_empty() && !weights.is_empty() {
                sets.push((slots, weights));
            }
        }
        if self.json["attributes"].get(format!("WEIGHTS_{MAX_WEIGHT_SETS}")).is_some() {
            let most = 4 * MAX_WEIGHT_SETS;
            self.reader
                .repair(format!("{} has over {most} weights a vertex; the later ones are not read.", self.label));
        }
        if sets.is_empty() {
            self.reader.repair(format!("{} has a skin but no weights, so it is treated as rigid.", self.label));
            return Ok(());
        }
        let (mut crowded, mut faulty) = (0, 0);
        let mut pulls = Vec::new();
        let mut is_wide = false;
        for vertex in 0..count {
            pulls.clear();
            pulls.extend(sets.iter().flat_map(|(s, w)| s[vertex].to_array().into_iter().zip(w[vertex].to_array())));
            let is_slot = |slot: f32| slot >= 0.0 && (slot as usize) < slot_count;
            let first = if is_slot(pulls[0].0) { pulls[0].0 } else { 0.0 };
            pulls.retain(|&(_, weight)| weight != 0.0);
            let claimed = pulls.len();
            pulls.retain(|&(slot, weight)| is_slot(slot) && weight > 0.0 && weight < f32::MAX / 8.0);
            faulty += usize::from(pulls.len() < claimed || pulls.is_empty());
            crowded += usize::from(pulls.len() > 8);
            is_wide |= pulls.len() > 4;
            if pulls.is_empty() {
                pulls.push((first, 1.0));
            }
            pulls.sort_by(|a, b| b.1.total_cmp(&a.1));
            part.influences.push(strongest(&pulls));
            if sets.len() > 1 {
                part.wide_influences.push(strongest(&pulls));
            }
        }
        if !is_wide {
            part.wide_influences = Vec::new();
        }
        self.faults.crowded_vertices.update(|count| count + crowded);
        self.faults.badly_weighted_vertices.update(|count| count + faulty);
        Ok(())
    }

    fn morph(&self, target: &Value, count: usize) -> Result<Vec<MorphDelta>> {
        let deltas = |name: &str| -> Result<Vec<f32>> {
            let values = number(&target[name]).map_or(Ok(Vec::new()), |accessor| self.reader.floats(accessor))?;
            if !values.is_empty() && values.len() != 3 * count {
                self.reader.repair(format!("{} has a shape of the wrong size, which moves nothing.", self.label));
                return Ok(Vec::new());
            }
            Ok(values)
        };
        let (positions, normals) = (deltas("POSITION")?, deltas("NORMAL")?);
        let at = |values: &[f32], vertex: usize| {
            values.get(3 * vertex..3 * vertex + 3).map(Vec3::from_slice).filter(is_sane).unwrap_or_default()
        };
        let moved = (0..positions.len().max(normals.len()) / 3)
            .map(|vertex| MorphDelta {
                vertex: vertex as u32,
                position: at(&positions, vertex),
                normal: at(&normals, vertex),
            })
            .filter(|delta| delta.position != Vec3::ZERO || delta.normal != Vec3::ZERO);
        Ok(moved.collect())
    }
}

/// `pulls` are slots with their weights, strongest first, and there is at least one.
fn strongest<const COUNT: usize>(pulls: &[(f32, f32)]) -> Influence<COUNT> {
    let kept: [(f32, f32); COUNT] = std::array::from_fn(|i| pulls.get(i).copied().unwrap_or((pulls[0].0, 0.0)));
    let sum: f32 = kept.iter().map(|&(_, weight)| weight).sum();
    Influence { slots: kept.map(|(slot, _)| slot as u16), weights: kept.map(|(_, weight)| weight / sum) }
}

/// The names of a mesh's morph targets, one for each, empty where the file gives none.
pub fn shape_names(mesh: &Value) -> Result<Vec<String>> {
    let primitives = mesh["primitives"].as_array().ok_or_else(|| damaged("a mesh has no list of primitives"))?;
    let count = primitives.iter().map(|primitive| list(&primitive["targets"]).len()).max().unwrap_or(0);
    // UniVRM writes the names on the primitives.
    let mut holders = std::iter::once(mesh).chain(primitives);
    let names = holders.find_map(|holder| holder["extras"]["targetNames"].as_array()).map_or(&[][..], Vec::as_slice);
    Ok((0..count).map(|index| names.get(index).and_then(Value::as_str).unwrap_or_default().to_owned()).collect())
}
