section! {
    /// The face resolver.
    Face {}
}

section! {
    /// What the face does in the preview.
    FaceScene {}
}
