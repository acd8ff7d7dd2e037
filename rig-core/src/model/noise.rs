//! Seeded noise, so that a replay is the same.

/// A number from 0 to 1 for a seed and an index.
pub fn hash(seed: u32, index: u32) -> f64 {
    let mut bits = (u64::from(seed) << 32 | u64::from(index)).wrapping_add(0x9E37_79B9_7F4A_7C15);
    for factor in [0xBF58_476D_1CE4_E5B9_u64, 0x94D0_49BB_1331_11EB] {
        bits = (bits ^ (bits >> 30)).wrapping_mul(factor);
    }
    (bits >> 11) as f64 / (1_u64 << 53) as f64
}
