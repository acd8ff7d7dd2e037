//! Reading accessors, with every count and offset checked before it is used.

use std::borrow::Cow;
use std::cell::{OnceCell, RefCell};

use gltf::json::accessor::{Accessor, ComponentType};
use gltf::json::validation::Checked;
use serde::de::DeserializeOwned;

use super::document::Document;
use super::limits::Budget;
use super::{codecs, damaged, document, item, list, number};
use crate::error::Result;

/// The state of one import.
pub struct Reader<'a> {
    pub document: &'a Document,
    pub budget: Budget,
    accessors: Vec<Accessor>,
    views: Vec<OnceCell<Cow<'a, [u8]>>>,
    repairs: RefCell<Vec<String>>,
}

/// An accessor's type, once it is known to be valid.
#[derive(Clone, Copy)]
pub struct Layout {
    pub count: usize,
    /// Numbers in one element.
    pub width: usize,
    component: ComponentType,
    normalized: bool,
}

impl Layout {
    /// Turns stored integers into the fractions that they stand for.
    pub fn normalize(&self, values: &mut [f32]) {
        let top = match self.component {
            _ if !self.normalized => return,
            ComponentType::I8 => 127.0,
            ComponentType::U8 => 255.0,
            ComponentType::I16 => 32767.0,
            ComponentType::U16 => 65535.0,
            ComponentType::U32 | ComponentType::F32 => return,
        };
        values.iter_mut().for_each(|value| *value = (*value / top).max(-1.0));
    }
}

/// One of the file's top-level lists, in the `gltf` crate's types.
pub fn typed<T: DeserializeOwned>(document: &Document, key: &str) -> Result<Vec<T>> {
    let parse = |(index, value): (usize, &serde_json::Value)| {
        // Extras and extensions may hold anything, and are read from the JSON itself where they matter.
        let mut plain = value.as_object().cloned().unwrap_or_default();
        plain.retain(|key, _| key != "extras" && key != "extensions");
        T::deserialize(serde_json::Value::Object(plain))
            .map_err(|error| damaged(format!("entry {index} of its {key} is damaged ({error})")))
    };
    list(&document.json[key]).iter().enumerate().map(parse).collect()
}

impl<'a> Reader<'a> {
    pub fn new(document: &'a Document) -> Result<Self> {
        Ok(Self {
            document,
            budget: Budget::default(),
            accessors: typed(document, "accessors")?,
            views: list(&document.json["bufferViews"]).iter().map(|_| OnceCell::new()).collect(),
            repairs: RefCell::default(),
        })
    }

    /// Records something that was wrong and what was done about it.
    pub fn repair(&self, text: impl Into<String>) {
        self.repairs.borrow_mut().push(text.into());
    }

    /// The repairs, each once.
    pub fn into_repairs(self) -> Vec<String> {
        let mut seen = std::collections::HashSet::new();
        self.repairs.into_inner().into_iter().filter(|text| seen.insert(text.clone())).collect()
    }

    pub fn view(&self, index: usize) -> Result<&[u8]> {
        let cell = item(&self.views, index, "buffer view")?;
        if let Some(bytes) = cell.get() {
            return Ok(bytes);
        }
        let view = &self.document.json["bufferViews"][index];
        let bytes = match document::meshopt(view) {
            Some(spec) => Cow::Owned(codecs::unpack_meshopt(spec, self.document.slice(spec)?, &self.budget)?),
            None => Cow::Borrowed(self.document.slice(view)?),
        };
        Ok(cell.get_or_init(|| bytes))
    }

    pub fn layout(&self, index: usize) -> Result<Layout> {
        let accessor = item(&self.accessors, index, "accessor")?;
        let (Checked::Valid(component), Checked::Valid(kind)) = (&accessor.component_type, &accessor.type_) else {
            return Err(damaged(format!("accessor {index} has an unknown type")));
        };
        Ok(Layout {
            count: usize::try_from(accessor.count.0).unwrap_or(usize::MAX),
            width: kind.multiplicity(),
            component: component.0,
            normalized: accessor.normalized,
        })
    }

    /// An accessor's numbers, with its sparse entries applied and its normalised integers scaled.
    pub fn floats(&self, index: usize) -> Result<Vec<f32>> {
        let mut values = self.numbers(index, |number| number as f32)?;
        self.layout(index)?.normalize(&mut values);
        Ok(values)
    }

    pub fn integers(&self, index: usize) -> Result<Vec<u32>> {
        self.numbers(index, |number| number as u32)
    }

    fn numbers<T: Copy + Default>(&self, index: usize, cast: impl Fn(f64) -> T + Copy) -> Result<Vec<T>> {
        let layout = self.layout(index)?;
        let accessor = &self.accessors[index];
        let mut values = match accessor.buffer_view {
            Some(view) => self.read(index, view.value(), accessor.byte_offset.map_or(0, |at| at.0), layout, cast)?,
            None => {
                self.budget.spend(layout.count, 4 * layout.width)?;
                vec![T::default(); layout.count * layout.width]
            }
        };
        let Some(sparse) = &accessor.sparse else { return Ok(values) };
        let Checked::Valid(row_type) = &sparse.indices.component_type else {
            return Err(damaged(format!("accessor {index} has sparse indices of an unknown type")));
        };
        let changes = Layout { count: usize::try_from(sparse.count.0).unwrap_or(usize::MAX), ..layout };
        let (rows, new) = (&sparse.indices, &sparse.values);
        let row_layout = Layout { width: 1, component: row_type.0, ..changes };
        let rows = self.read(index, rows.buffer_view.value(), rows.byte_offset.0, row_layout, |row| row as usize)?;
        let new = self.read(index, new.buffer_view.value(), new.byte_offset.0, changes, cast)?;
        for (row, new) in rows.into_iter().zip(new.chunks_exact(layout.width)) {
            let place = values.chunks_exact_mut(layout.width).nth(row);
            place
                .ok_or_else(|| damaged(format!("accessor {index} has a sparse entry past its end")))?
                .copy_from_slice(new);
        }
        Ok(values)
    }

    fn read<T>(
        &self,
        index: usize,
        view: usize,
        offset: u64,
        layout: Layout,
        cast: impl Fn(f64) -> T,
    ) -> Result<Vec<T>> {
        if layout.count == 0 {
            return Ok(Vec::new());
        }
        let size = layout.component.size() * layout.width;
        let stride = number(&self.document.json["bufferViews"][view]["byteStride"]).unwrap_or(0).max(size);
        let length = (layout.count - 1).saturating_mul(stride).saturating_add(size);
        let bytes = self.view(view)?.get(usize::try_from(offset).unwrap_or(usize::MAX)..);
        let bytes = bytes.and_then(|rest| rest.get(..length)).ok_or_else(|| {
            damaged(format!("accessor {index} claims {} elements, more than its data holds", layout.count))
        })?;
        self.budget.spend(layout.count, 4 * layout.width)?;
        let mut values = Vec::with_capacity(layout.count * layout.width);
        macro_rules! unpack {
            ($type:ty) => {
                for element in bytes.chunks(stride) {
                    let numbers = element[..size].as_chunks().0.iter();
                    values.extend(numbers.map(|&bytes| cast(f64::from(<$type>::from_le_bytes(bytes)))));
                }
            };
        }
        match layout.component {
            ComponentType::I8 => unpack!(i8),
            ComponentType::U8 => unpack!(u8),
            ComponentType::I16 => unpack!(i16),
            ComponentType::U16 => unpack!(u16),
            ComponentType::U32 => unpack!(u32),
            ComponentType::F32 => unpack!(f32),
        }
        Ok(values)
    }
}
