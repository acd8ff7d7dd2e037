section! {
    /// Entries and layers that set visibility, shapes and material properties.
    Layers {}
}

section! {
    /// How the entries are set in the preview.
    LayersScene {}
}
