//! The tree of records that an FBX file is, and its two encodings.

use base64::prelude::{BASE64_STANDARD, Engine};

const VERSION: u32 = 7400;
/// Closes a list of records.
const NULL_RECORD: [u8; 13] = [0; 13];
const END_MARK: &[u8] = b"\xF8\x5A\x8C\x6A\xDE\xF5\xD9\x7E\xEC\xE9\x0C\xE3\x75\x8F\x29\x0B";

#[derive(Clone)]
pub enum Field {
    Integer(i64),
    Real(f64),
    Text(String),
    Name { class: &'static str, name: String },
    Bytes(Vec<u8>),
    Integers(Vec<i32>),
    Times(Vec<i64>),
    Floats(Vec<f32>),
    Reals(Vec<f64>),
}

impl From<&str> for Field {
    fn from(text: &str) -> Self {
        Self::Text(text.to_owned())
    }
}

impl Field {
    pub fn reals(numbers: impl IntoIterator<Item = f32>) -> Self {
        Self::Reals(numbers.into_iter().map(f64::from).collect())
    }

    fn text(&self) -> String {
        fn array(items: &[impl ToString]) -> String {
            format!("*{} {{\n\ta: {}\n}}", items.len(), Vec::from_iter(items.iter().map(ToString::to_string)).join(","))
        }
        match self {
            Self::Integer(number) => number.to_string(),
            Self::Real(number) => number.to_string(),
            Self::Text(text) => format!("\"{text}\""),
            Self::Name { class, name } => format!("\"{class}::{name}\""),
            Self::Bytes(bytes) => format!(", \"{}\"", BASE64_STANDARD.encode(bytes)),
            Self::Integers(items) => array(items),
            Self::Times(items) => array(items),
            Self::Floats(items) => array(items),
            Self::Reals(items) => array(items),
        }
    }

    fn binary(&self) -> Vec<u8> {
        fn counted(code: u8, bytes: &[u8]) -> Vec<u8> {
            [&[code][..], &(bytes.len() as u32).to_le_bytes(), bytes].concat()
        }
        fn array<T: Copy, const N: usize>(code: u8, items: &[T], bytes: fn(T) -> [u8; N]) -> Vec<u8> {
            const UNCOMPRESSED: usize = 0;
            let header = [items.len(), UNCOMPRESSED, N * items.len()].map(|number| (number as u32).to_le_bytes());
            [code].into_iter().chain(header.concat()).chain(items.iter().copied().flat_map(bytes)).collect()
        }
        match self {
            Self::Integer(number) => [&b"L"[..], &number.to_le_bytes()].concat(),
            Self::Real(number) => [&b"D"[..], &number.to_le_bytes()].concat(),
            Self::Text(text) => counted(b'S', text.as_bytes()),
            Self::Name { class, name } => counted(b'S', format!("{name}\0\x01{class}").as_bytes()),
            Self::Bytes(bytes) => counted(b'R', bytes),
            Self::Integers(items) => array(b'i', items, i32::to_le_bytes),
            Self::Times(items) => array(b'l', items, i64::to_le_bytes),
            Self::Floats(items) => array(b'f', items, f32::to_le_bytes),
            Self::Reals(items) => array(b'd', items, f64::to_le_bytes),
        }
    }
}

#[derive(Clone)]
pub struct Record {
    pub name: &'static str,
    pub fields: Vec<Field>,
    pub children: Vec<Record>,
}

impl Record {
    pub fn new(name: &'static str, fields: impl IntoIterator<Item = Field>) -> Self {
        Self { name, fields: Vec::from_iter(fields), children: Vec::new() }
    }

    pub fn with(mut self, children: impl IntoIterator<Item = Self>) -> Self {
        self.children.extend(children);
        self
    }

    fn write_text(&self, text: &mut String) {
        *text += &format!("{}: {}", self.name, Vec::from_iter(self.fields.iter().map(Field::text)).join(", "));
        if !self.children.is_empty() || self.fields.is_empty() {
            *text += " {\n";
            self.children.iter().for_each(|child| child.write_text(text));
            *text += "}";
        }
        *text += "\n";
    }

    fn write_binary(&self, bytes: &mut Vec<u8>) {
        let start = bytes.len();
        let fields = Vec::from_iter(self.fields.iter().map(Field::binary)).concat();
        // The first is where the record ends, which is not known yet.
        bytes.extend([0, self.fields.len(), fields.len()].into_iter().flat_map(|size| (size as u32).to_le_bytes()));
        bytes.push(self.name.len() as u8);
        bytes.extend(self.name.bytes().chain(fields));
        if !self.children.is_empty() {
            self.children.iter().for_each(|child| child.write_binary(bytes));
            bytes.extend(NULL_RECORD);
        }
        let end = (bytes.len() as u32).to_le_bytes();
        bytes[start..][..end.len()].copy_from_slice(&end);
    }
}

pub fn text_file(sections: &[Record]) -> Vec<u8> {
    let mut text = "; FBX 7.4.0 project file\n".to_owned();
    sections.iter().for_each(|section| section.write_text(&mut text));
    text.into_bytes()
}

pub fn binary_file(sections: &[Record]) -> Vec<u8> {
    let mut bytes = [&b"Kaydara FBX Binary  \0\x1A\0"[..], &VERSION.to_le_bytes()].concat();
    sections.iter().for_each(|section| section.write_binary(&mut bytes));
    [&bytes[..], &NULL_RECORD, END_MARK].concat()
}
