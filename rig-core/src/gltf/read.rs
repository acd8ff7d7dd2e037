//! From a document to a character.

use std::collections::HashMap;
use std::ops::Range;
use std::sync::Arc;

use glam::{Affine3A, Mat4};
use gltf::json;

use super::accessor::{Reader, typed};
use super::document::Document;
use super::limits::{MAX_DEPTH, MAX_NODES, MAX_SHAPES, MAX_VERTICES};
use super::{animation, damaged, extensions, item, limits, list, material, mesh, number, vrm};
use crate::error::Result;
use crate::model::{Character, Material, Mesh, Node, NodeId, Part, Shape, Skeleton, Skin, Transform, Trs};

/// Reads the character in a document. Faults that can be worked round are listed in its `repairs`.
pub fn import(document: &Document) -> Result<Character> {
    limits::check(list(&document.json["nodes"]).len(), MAX_NODES, "nodes")?;
    let reader = Reader::new(document)?;
    extensions::list_unread(&reader);
    if document.has_negative_indices {
        reader.repair("Indices of -1, which old exporters write for none, are taken as absent.");
    }
    let nodes: Vec<json::Node> = typed(document, "nodes")?;
    let skeleton = read_skeleton(&reader, &nodes)?;
    let skins: Vec<json::Skin> = typed(document, "skins")?;
    let skins = skins.iter().enumerate().map(|(index, skin)| read_skin(&reader, &skeleton, index, skin));
    let skins = skins.collect::<Result<Vec<_>>>()?;
    let (shapes, shape_ranges) = read_shapes(document, &nodes)?;
    let images = material::read_images(&reader);
    let materials = material::read_materials(&reader, &images);
    let meshes = read_meshes(&reader, &nodes, &skeleton, &skins, &shape_ranges, &materials)?;
    let clips = animation::read_clips(&reader, &skeleton, &shape_ranges)?;
    Ok(Character {
        declared: vrm::declared(&reader, &skeleton, &shape_ranges),
        materials,
        skeleton: Arc::new(skeleton),
        meshes,
        skins,
        images,
        shapes,
        clips,
        repairs: reader.into_repairs(),
    })
}

pub fn rest_of(node: &json::Node) -> Trs {
    match node.matrix {
        Some(matrix) => Trs::from_matrix(&Affine3A::from_mat4(Mat4::from_cols_array(&matrix))),
        None => Trs::from_plain(&Transform {
            translation: node.translation.unwrap_or([0.0; 3]),
            rotation: node.rotation.unwrap_or_default().0,
            scale: node.scale.unwrap_or([1.0; 3]),
        }),
    }
}

fn read_skeleton(reader: &Reader, nodes: &[json::Node]) -> Result<Skeleton> {
    let plain = |(index, node): (usize, &json::Node)| {
        let mut rest = rest_of(node);
        if !rest.is_finite() {
            reader.repair(format!("Node {index} has a transform that is not a number; it is reset."));
            rest = Trs::IDENTITY;
        }
        Node { name: node.name.clone().unwrap_or_default(), parent: None, rest }
    };
    let mut source: Vec<Node> = nodes.iter().enumerate().map(plain).collect();
    for (index, node) in nodes.iter().enumerate() {
        for child in node.children.iter().flatten().map(json::Index::value) {
            item(nodes, child, "node")?;
            let parent = NodeId::new(index);
            if source[child].parent.replace(parent).is_some_and(|other| other != parent) {
                return Err(damaged(format!("node {child} has two parents, or is its own ancestor")));
            }
        }
    }
    let skeleton =
        Skeleton::new(&source).map_err(|node| damaged(format!("node {} is in a loop of parents", node.index())))?;
    let mut depths = vec![1; skeleton.len()];
    for joint in skeleton.joints() {
        depths[joint] += skeleton.parent(joint).map_or(0, |parent| depths[parent]);
        limits::check(depths[joint], MAX_DEPTH, "levels of nodes")?;
        // Squared distances must stay finite too.
        if !skeleton.rest_model()[joint].to_cols_array().iter().all(|number| number.abs() < 1e12) {
            return Err(damaged(format!("the position or scale of \"{}\" is absurdly large", skeleton.label(joint))));
        }
    }
    Ok(skeleton)
}

fn read_skin(reader: &Reader, skeleton: &Skeleton, index: usize, skin: &json::Skin) -> Result<Skin> {
    limits::check(skin.joints.len(), MAX_NODES, "joints in one skin")?;
    let joint = |node: &json::Index<json::Node>| {
        let cause =
            || damaged(format!("skin {index} uses node {}, but there are only {}", node.value(), skeleton.len()));
        skeleton.joint_of_node(NodeId::new(node.value())).ok_or_else(cause)
    };
    let joints = skin.joints.iter().map(joint).collect::<Result<Vec<_>>>()?;
    let numbers = skin.inverse_bind_matrices.map_or(Ok(Vec::new()), |accessor| reader.floats(accessor.value()))?;
    let matrices = numbers.as_chunks().0.iter().map(|numbers| Affine3A::from_mat4(Mat4::from_cols_array(numbers)));
    let mut inverse_binds: Vec<_> = matrices.take(joints.len()).collect();
    if inverse_binds.len() < joints.len() {
        reader.repair(format!("Skin {index} lacks inverse bind matrices; identity matrices are used."));
        inverse_binds.resize(joints.len(), Affine3A::IDENTITY);
    }
    let is_sound = |bind: &Affine3A| limits::are_sane(&bind.to_cols_array());
    // A sound joint of the same skin tells where the mesh sits, so that a broken one can be bound where it rests.
    let sound = inverse_binds.iter().position(is_sound);
    let model_from_mesh = sound.map_or(Affine3A::IDENTITY, |i| skeleton.rest_model()[joints[i]] * inverse_binds[i]);
    for (bind, &joint) in inverse_binds.iter_mut().zip(&joints).filter(|(bind, _)| !is_sound(bind)) {
        reader.repair(format!(
            "Skin {index} has bind matrices that are not numbers; those bones are bound as they rest."
        ));
        *bind = crate::model::math::inverse(&skeleton.rest_model()[joint]).unwrap_or_default() * model_from_mesh;
    }
    Ok(Skin { joints, inverse_binds })
}

/// All shapes, and the range of them that each node has.
pub fn read_shapes(document: &Document, nodes: &[json::Node]) -> Result<(Vec<Shape>, Vec<Range<usize>>)> {
    let (mut shapes, mut ranges) = (Vec::new(), Vec::new());
    for node in nodes {
        let first = shapes.len();
        if let Some(index) = node.mesh {
            let mesh = item(list(&document.json["meshes"]), index.value(), "mesh")?;
            for (place, name) in mesh::shape_names(mesh)?.into_iter().enumerate() {
                let on_node = node.weights.as_ref().and_then(|weights| weights.get(place).copied());
                let weight = on_node.or_else(|| mesh["weights"][place].as_f64().map(|weight| weight as f32));
                let weight = weight.filter(|&weight| limits::are_sane(&[weight])).unwrap_or(0.0);
                shapes.push(Shape { mesh: node.name.clone().unwrap_or_default(), name, weight });
            }
            limits::check(shapes.len(), MAX_SHAPES, "shapes")?;
        }
        ranges.push(first..shapes.len());
    }
    Ok((shapes, ranges))
}

/// Which joints the default scene shows. With no scene, all of them.
fn shown(document: &Document, skeleton: &Skeleton) -> Vec<bool> {
    let scene = &document.json["scenes"][number(&document.json["scene"]).unwrap_or(0)];
    let mut shown = vec![list(&scene["nodes"]).is_empty(); skeleton.len()];
    for root in list(&scene["nodes"]).iter().filter_map(|node| skeleton.joint_of_node(NodeId::new(number(node)?))) {
        if !shown[root] {
            shown[skeleton.subtree(root).0].fill(true);
        }
    }
    shown
}

fn read_meshes(
    reader: &Reader,
    nodes: &[json::Node],
    skeleton: &Skeleton,
    skins: &[Skin],
    shapes: &[Range<usize>],
    materials: &[Material],
) -> Result<Vec<Mesh>> {
    let shown = shown(reader.document, skeleton);
    let mut read = HashMap::<(usize, Option<usize>), Arc<[Part]>>::new();
    let mut meshes = Vec::new();
    let (mut vertices, mut triangles) = (0, 0);
    for joint in skeleton.joints().filter(|&joint| shown[joint]) {
        let node = &nodes[skeleton.node(joint)];
        let Some(index) = node.mesh.map(|index| index.value()) else { continue };
        let skin = node.skin.map(|skin| skin.value());
        let slot_count = skin.map(|skin| item(skins, skin, "skin")).transpose()?.map(|skin| skin.joints.len());
        let slot_count = slot_count.filter(|&count| count > 0);
        let parts = match read.get(&(index, slot_count)) {
            Some(parts) => parts.clone(),
            None => {
                let label = format!("Mesh \"{}\"", skeleton.label(joint));
                mesh::read_mesh(reader, &reader.document.json["meshes"][index], &label, slot_count, materials)?.into()
            }
        };
        read.insert((index, slot_count), parts.clone());
        vertices += parts.iter().map(|part| part.positions.len()).sum::<usize>();
        triangles += parts.iter().map(|part| part.triangles.len()).sum::<usize>();
        limits::check(vertices, MAX_VERTICES, "vertices")?;
        limits::check(triangles, 2 * MAX_VERTICES, "triangles")?;
        let shapes = shapes[skeleton.node(joint)].clone();
        meshes.push(Mesh { joint, skin: slot_count.and(skin), shapes, parts });
    }
    Ok(meshes)
}
