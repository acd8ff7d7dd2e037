//! Unpacking meshopt buffer views and Draco primitives.

use draco_core::decode_limits::DecodeLimits;
use meshopt::ffi;
use serde_json::Value;

use super::limits::{Budget, MAX_DECODED_BYTES, MAX_VERTICES};
use super::{damaged, number};
use crate::error::Result;

/// Unpacks a buffer view. `spec` is its meshopt extension and `packed` the bytes that this points to.
pub fn unpack_meshopt(spec: &Value, packed: &[u8], budget: &Budget) -> Result<Vec<u8>> {
    let (count, stride) = (number(&spec["count"]).unwrap_or(0), number(&spec["byteStride"]).unwrap_or(0));
    let (mode, filter) = (spec["mode"].as_str().unwrap_or(""), spec["filter"].as_str().unwrap_or("NONE"));
    // The library asserts these, which would end the process.
    let sound_mode = match mode {
        "ATTRIBUTES" => (4..=256).contains(&stride) && stride.is_multiple_of(4),
        "TRIANGLES" => matches!(stride, 2 | 4) && count.is_multiple_of(3) && filter == "NONE",
        "INDICES" => matches!(stride, 2 | 4) && filter == "NONE",
        _ => false,
    };
    let sound_filter = match filter {
        "NONE" | "EXPONENTIAL" => true,
        "OCTAHEDRAL" | "COLOR" => matches!(stride, 4 | 8),
        "QUATERNION" => stride == 8,
        _ => false,
    };
    if !sound_mode || !sound_filter {
        return Err(damaged(format!("a meshopt stream has mode {mode}, filter {filter} and stride {stride}")));
    }
    budget.spend(count, stride)?;
    // Words, so that the library's 32-bit writes are aligned.
    let mut words = vec![0_u32; (count * stride).div_ceil(4)];
    let (out, from, length) = (words.as_mut_ptr().cast(), packed.as_ptr(), packed.len());
    // SAFETY: `out` has room for `count * stride` aligned bytes, `from` has `length`, and the stride and count meet
    // each function's conditions, as checked above. The decoders are documented as safe on untrusted input.
    let status = unsafe {
        let status = match mode {
            "ATTRIBUTES" => ffi::meshopt_decodeVertexBuffer(out, count, stride, from, length),
            "TRIANGLES" => ffi::meshopt_decodeIndexBuffer(out, count, stride, from, length),
            _ => ffi::meshopt_decodeIndexSequence(out, count, stride, from, length),
        };
        match filter {
            "OCTAHEDRAL" => ffi::meshopt_decodeFilterOct(out, count, stride),
            "QUATERNION" => ffi::meshopt_decodeFilterQuat(out, count, stride),
            "EXPONENTIAL" => ffi::meshopt_decodeFilterExp(out, count, stride),
            "COLOR" => ffi::meshopt_decodeFilterColor(out, count, stride),
            _ => {}
        }
        status
    };
    if status != 0 {
        return Err(damaged("a meshopt stream is damaged"));
    }
    let mut bytes: Vec<u8> = words.into_iter().flat_map(u32::to_ne_bytes).collect();
    bytes.truncate(count * stride);
    Ok(bytes)
}

/// One primitive's Draco stream, unpacked.
pub struct Draco(draco_core::Mesh);

impl Draco {
    pub fn unpack(packed: &[u8], budget: &Budget) -> Result<Self> {
        let mut limits = DecodeLimits::default();
        limits.max_points = MAX_VERTICES as u64;
        limits.max_faces = 2 * MAX_VERTICES as u64;
        limits.max_decoded_bytes = MAX_DECODED_BYTES as u64 / 2;
        let mut mesh = draco_core::Mesh::new();
        draco_core::MeshDecoder::new()
            .decode(&mut draco_core::DecoderBuffer::new(packed).with_limits(limits), &mut mesh)
            .map_err(|error| damaged(format!("a Draco mesh is damaged ({error})")))?;
        budget.spend(mesh.num_faces(), 12)?;
        Ok(Self(mesh))
    }

    pub fn corners(&self) -> Vec<u32> {
        self.0.faces().iter().flatten().map(|corner| corner.0).collect()
    }

    /// An attribute's numbers, `width` to a vertex. Integers are not scaled.
    pub fn attribute(&self, id: usize, width: usize, budget: &Budget) -> Result<Vec<f32>> {
        let attribute = u32::try_from(id).ok().and_then(|id| self.0.attribute_by_unique_id(id));
        let attribute = attribute.ok_or_else(|| damaged(format!("a Draco mesh has no attribute {id}")))?;
        budget.spend(self.0.num_points(), 4 * width)?;
        Ok(attribute.read_f32s(self.0.num_points(), width))
    }
}
