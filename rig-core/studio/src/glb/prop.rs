//! Adding a prop's meshes to a file that is being written.

use glam::{Affine3A, Vec3};
use rigsmith_core::ErrorKind;
use rigsmith_core::internal::error::{Result, fault};
use rigsmith_core::internal::gltf::{Attribute, Document, Reader, number, surface_attributes};
use rigsmith_core::internal::model::{Character, NodeId, Part, Trs};
use serde_json::{Value, json};

use super::prop_material::Materials;
use super::write::{Writer, push_to, set_transform};

const UNSIGNED_INT: u32 = 5125;

impl Writer {
    /// Gives a node the prop, as it rests, for its mesh. `prop` is what was imported from `document`.
    pub fn add_prop(&mut self, node: NodeId, document: &Document, prop: &Character) -> Result<()> {
        let reader = Reader::new(document)?;
        let mut materials = Materials::new(document);
        let surface = prop.rest_surface();
        let mut first = 0;
        let mut primitives = Vec::new();
        for (mesh, part) in prop.parts() {
            let points = &surface.points[first..first + part.positions.len()];
            first += points.len();
            let source_node = &document.json["nodes"][prop.skeleton.node(mesh.joint).index()];
            let Some(source_mesh) = number(&source_node["mesh"]) else { continue };
            if part.triangles.is_empty() {
                continue;
            }
            let source = &document.json["meshes"][source_mesh]["primitives"][part.primitive];
            let matrix = prop.palette(mesh, part, prop.skeleton.rest_model())[0];
            let numbers = points.iter().flat_map(|point| point.to_array()).collect();
            let mut attributes = vec![Attribute { name: "POSITION".to_owned(), width: 3, numbers }];
            for mut attribute in surface_attributes(&reader, source, points.len())? {
                turn(&mut attribute, &matrix);
                attributes.push(attribute);
            }
            let mut primitive = self.primitive(part, &attributes, &matrix)?;
            if let Some(material) = part.material {
                let scale = matrix.matrix3.determinant().abs().cbrt();
                primitive["material"] = materials.copy(self, material, scale).into();
            }
            primitives.push(primitive);
        }
        if !primitives.is_empty() {
            let mesh = json!({ "name": self.json["nodes"][node.index()]["name"], "primitives": primitives });
            self.json["nodes"][node.index()]["mesh"] = self.push("meshes", mesh).into();
        }
        Ok(())
    }

    /// Adds an empty node under `parent`, and returns it.
    pub fn add_node(&mut self, parent: NodeId, name: &str, transform: &Trs) -> Result<NodeId> {
        if !transform.is_finite() {
            let cause = format!("the place or scale of \"{name}\" is not a number that glTF can hold");
            return Err(fault(ErrorKind::Invalid, cause, "Find the grip again, or mend its propScale and its socket."));
        }
        let mut node = json!({ "name": name });
        set_transform(&mut node, transform);
        let node = self.push("nodes", node);
        push_to(&mut self.json["nodes"][parent.index()]["children"], node.into());
        Ok(NodeId::new(node))
    }

    fn primitive(&mut self, part: &Part, attributes: &[Attribute], matrix: &Affine3A) -> Result<Value> {
        let mut primitive = json!({});
        for Attribute { name, width, numbers } in attributes {
            primitive["attributes"][name] = self.floats(numbers, *width, &format!("its {name} data"))?.into();
        }
        let mirrored = matrix.matrix3.determinant() < 0.0;
        let corners = part.triangles.iter().flat_map(|&[a, b, c]| if mirrored { [a, c, b] } else { [a, b, c] });
        let view = self.view(&corners.flat_map(u32::to_le_bytes).collect::<Vec<_>>());
        let count = 3 * part.triangles.len();
        let indices = json!({ "bufferView": view, "componentType": UNSIGNED_INT, "count": count, "type": "SCALAR" });
        primitive["indices"] = self.push("accessors", indices).into();
        Ok(primitive)
    }
}

/// Takes normals and tangents from a mesh's space to the prop's.
fn turn(attribute: &mut Attribute, prop_from_mesh: &Affine3A) {
    let axes = prop_from_mesh.matrix3;
    let (matrix, otherwise) = match attribute.name.as_str() {
        "NORMAL" => (axes.inverse().transpose(), Vec3::Y),
        "TANGENT" => (axes, Vec3::X),
        _ => return,
    };
    for element in attribute.numbers.chunks_exact_mut(attribute.width) {
        (matrix * Vec3::from_slice(element)).normalize_or(otherwise).write_to_slice(element);
        if let Some(handedness) = element.get_mut(3) {
            *handedness = (*handedness * axes.determinant()).signum();
        }
    }
}
