use glam::{Affine3A, Mat3A, Quat, Vec3A};

use super::ids::{JointId, JointRange, NodeId};
use super::math::{Bounds, to_local, turn_to, unit_axes};
use super::pose::Pose;
use super::transform::Trs;

/// One node of a hierarchy, as its source lists it.
#[derive(Clone, Debug)]
pub struct Node {
    pub name: String,
    pub parent: Option<NodeId>,
    pub rest: Trs,
}

/// A hierarchy in depth-first order, so that parents come first and a subtree is one range.
///
/// A *joint* is an index in that order. A *node* is an index in the order of the source.
#[derive(Clone, Debug)]
pub struct Skeleton {
    names: Vec<String>,
    parents: Vec<Option<u32>>,
    subtree_ends: Vec<u32>,
    nodes: Vec<NodeId>,
    joints: Vec<JointId>,
    rest: Pose,
    rest_model: Vec<Affine3A>,
    /// The inverse of each joint's orientation at rest.
    rest_back: Vec<Mat3A>,
}

impl Skeleton {
    /// Sorts the nodes. The error is a node that is its own ancestor or whose parent does not exist.
    pub fn new(source: &[Node]) -> Result<Self, NodeId> {
        let mut children = vec![Vec::new(); source.len()];
        let mut pending = Vec::new();
        for (index, node) in source.iter().enumerate().rev() {
            let id = NodeId::new(index);
            match node.parent {
                Some(parent) => children.get_mut(parent.index()).ok_or(id)?.push(id),
                None => pending.push(id),
            }
        }
        const UNREACHED: JointId = JointId::new(usize::MAX);
        let mut nodes: Vec<NodeId> = Vec::new();
        let mut joints = vec![UNREACHED; source.len()];
        while let Some(node) = pending.pop() {
            joints[node] = JointId::new(nodes.len());
            nodes.push(node);
            pending.append(&mut children[node]);
        }
        if let Some(unreached) = joints.iter().position(|&joint| joint == UNREACHED) {
            return Err(NodeId::new(unreached));
        }
        let parents: Vec<_> = nodes.iter().map(|&node| source[node].parent.map(|p| joints[p].index() as u32)).collect();
        let mut subtree_ends: Vec<u32> = (1..=nodes.len() as u32).collect();
        for (joint, parent) in parents.iter().enumerate().rev() {
            if let Some(parent) = *parent {
                subtree_ends[parent as usize] = subtree_ends[parent as usize].max(subtree_ends[joint]);
            }
        }
        let rest: Pose = nodes.iter().map(|&node| source[node].rest).collect();
        let mut rest_model = vec![Affine3A::IDENTITY; nodes.len()];
        rest.to_model(&parents, JointRange(0..nodes.len()), &mut rest_model);
        let names = nodes.iter().map(|&node| source[node].name.clone()).collect();
        let rest_back = rest_model.iter().map(|matrix| unit_axes(matrix).transpose()).collect();
        Ok(Self { names, parents, subtree_ends, nodes, joints, rest, rest_model, rest_back })
    }

    pub fn len(&self) -> usize {
        self.names.len()
    }

    pub fn is_empty(&self) -> bool {
        self.names.is_empty()
    }

    pub fn joints(&self) -> JointRange {
        JointRange(0..self.len())
    }

    /// May be empty, and need not be unique.
    pub fn name(&self, joint: JointId) -> &str {
        &self.names[joint]
    }

    /// The name, or `node 12` where there is none.
    pub fn label(&self, joint: JointId) -> String {
        if self.names[joint].is_empty() {
            format!("node {}", self.nodes[joint].index())
        } else {
            self.names[joint].clone()
        }
    }

    pub fn find(&self, name: &str) -> Option<JointId> {
        self.names.iter().position(|known| known == name).map(JointId::new)
    }

    pub fn node(&self, joint: JointId) -> NodeId {
        self.nodes[joint]
    }

    pub fn joint_of_node(&self, node: NodeId) -> Option<JointId> {
        self.joints.get(node.index()).copied()
    }

    pub fn parent(&self, joint: JointId) -> Option<JointId> {
        self.parents[joint].map(|parent| JointId::new(parent as usize))
    }

    /// Each joint's parent, packed for [`Pose::to_model`].
    pub fn parents(&self) -> &[Option<u32>] {
        &self.parents
    }

    /// The parent, its parent, and so on.
    pub fn ancestors(&self, joint: JointId) -> impl Iterator<Item = JointId> + '_ {
        std::iter::successors(self.parent(joint), |&above| self.parent(above))
    }

    /// The joint and everything under it.
    pub fn subtree(&self, joint: JointId) -> JointRange {
        JointRange(joint.index()..self.subtree_ends[joint] as usize)
    }

    /// The shortest range that has these joints and everything under them.
    #[inline]
    pub fn span_of(&self, joints: impl IntoIterator<Item = JointId>) -> JointRange {
        let subtrees = joints.into_iter().map(|joint| self.subtree(joint).0);
        JointRange(subtrees.reduce(|a, b| a.start.min(b.start)..a.end.max(b.end)).unwrap_or_default())
    }

    /// Everything under the joint.
    pub fn descendants(&self, joint: JointId) -> JointRange {
        JointRange(joint.index() + 1..self.subtree_ends[joint] as usize)
    }

    pub fn children(&self, joint: JointId) -> impl Iterator<Item = JointId> + '_ {
        let end = self.subtree(joint).0.end;
        let within = move |child: usize| (child < end).then_some(JointId::new(child));
        std::iter::successors(within(joint.index() + 1), move |&child| within(self.subtree(child).0.end))
    }

    /// Whether `below` is `joint` or lies under it.
    pub fn carries(&self, joint: JointId, below: JointId) -> bool {
        self.subtree(joint).contains(below)
    }

    /// The lowest joint that carries both.
    pub fn common_ancestor(&self, a: JointId, b: JointId) -> Option<JointId> {
        std::iter::once(a).chain(self.ancestors(a)).find(|&above| self.carries(above, b))
    }

    /// The joints after `top`, down to and including `bottom`. Empty unless `top` is above `bottom`.
    pub fn path(&self, top: JointId, bottom: JointId) -> Vec<JointId> {
        if !self.carries(top, bottom) {
            return Vec::new();
        }
        let upward = std::iter::once(bottom).chain(self.ancestors(bottom));
        let mut path: Vec<_> = upward.take_while(|&joint| joint != top).collect();
        path.reverse();
        path
    }

    pub fn rest(&self) -> &Pose {
        &self.rest
    }

    pub fn rest_model(&self) -> &[Affine3A] {
        &self.rest_model
    }

    /// The model-space rotation that takes a joint from its rest orientation to that of a matrix.
    #[inline]
    pub fn turn_from_rest(&self, joint: JointId, matrix: &Affine3A) -> Quat {
        turn_to(&self.rest_back[joint], matrix)
    }

    /// The model-space matrix of the joint's parent at rest.
    pub fn rest_parent(&self, joint: JointId) -> Affine3A {
        self.parent(joint).map_or(Affine3A::IDENTITY, |parent| self.rest_model[parent])
    }

    /// The local rotation that turns a joint from rest by a model-space rotation, while its parent is at rest.
    pub fn turned(&self, joint: JointId, turn: Quat) -> Quat {
        to_local(&self.rest_parent(joint), turn) * self.rest.rotation(joint)
    }

    /// Where the joint is at rest, in model space.
    pub fn position(&self, joint: JointId) -> Vec3A {
        self.rest_model[joint].translation
    }

    /// The longest side of the box round the joints at rest; 1 when they all coincide.
    pub fn size(&self) -> f32 {
        let bounds = Bounds::of(self.joints().map(|joint| self.position(joint)));
        bounds.map(|bounds| bounds.size().max_element()).filter(|&size| size > 0.0).unwrap_or(1.0)
    }
}
