pub fn import(_bytes: &[u8], path: &std::path::Path) -> rigsmith_core::internal::error::Result<super::Imported> {
    Ok(super::Imported { document: rigsmith_core::internal::gltf::Document::open(path)?, repairs: Vec::new() })
}
