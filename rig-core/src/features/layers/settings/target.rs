use serde::{Deserialize, Serialize};

use crate::document::is_default;

section! {
    /// One thing that a layer sets. It names an object, a shape or a material.
    LayerTarget {
        /// The bone key of a node to show or hide, with all that it carries.
        #[serde(skip_serializing_if = "Option::is_none")]
        object: Option<String> = None,
        #[serde(skip_serializing_if = "Option::is_none")]
        shape: Option<String> = None,
        /// The shape's mesh. Without one, every mesh that has the shape.
        #[serde(skip_serializing_if = "Option::is_none")]
        mesh: Option<String> = None,
        /// A material's name or, where it has none, `#` and its index.
        #[serde(skip_serializing_if = "Option::is_none")]
        material: Option<String> = None,
        #[serde(skip_serializing_if = "is_default")]
        property: MaterialProperty = MaterialProperty::Color,
        /// The on value, a radial's high end, or a follow's factor.
        value: LayerValue = LayerValue::Number(1.0),
        /// The off value, or a radial's low end. Without one, the value that the model has.
        #[serde(skip_serializing_if = "Option::is_none")]
        off: Option<LayerValue> = None,
        /// Holds a shape from a pin layer, which wins while the entry is on and lets go when it is off.
        #[serde(skip_serializing_if = "is_default")]
        pin: bool = false,
    }
}

/// Visible or hidden, a number, or a linear colour.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "internal", derive(schemars::JsonSchema))]
#[serde(untagged, expecting = "it must be true, false, a number, or three numbers for a colour")]
pub enum LayerValue {
    Flag(bool),
    Number(f32),
    Color([f32; 3]),
}

impl LayerValue {
    /// As a colour. Anything else is the same in all three.
    pub fn numbers(self) -> [f32; 3] {
        match self {
            Self::Flag(flag) => [f32::from(flag); 3],
            Self::Number(number) => [number; 3],
            Self::Color(color) => color,
        }
    }
}

choice! {
    #[derive(Default)]
    MaterialProperty {
        #[default]
        Color = "Colour",
        Opacity = "Opacity",
        Emissive = "Emissive",
        Metallic = "Metallic",
        Roughness = "Roughness",
    }
}

impl MaterialProperty {
    pub fn is_color(self) -> bool {
        matches!(self, Self::Color | Self::Emissive)
    }
}

section! {
    /// A test of a parameter or an entry.
    LayerCondition {
        parameter: String = String::new(),
        is: LayerTest = LayerTest::Above,
        value: f32 = 0.5,
    }
}

choice! {
    LayerTest {
        Above = "above",
        Below = "below",
        Equal = "equal to",
        NotEqual = "not",
    }
}
