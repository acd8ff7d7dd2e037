//! Indices that are easy to mix up, each with a type of its own. Any of them indexes a slice.

use std::ops::{Index, IndexMut};

use serde::{Deserialize, Serialize};

macro_rules! id {
    ($(#[$meta:meta])* $name:ident) => {
        $(#[$meta])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
        pub struct $name(usize);

        impl $name {
            #[inline]
            pub const fn new(index: usize) -> Self {
                Self(index)
            }

            #[inline]
            pub const fn index(self) -> usize {
                self.0
            }
        }

        id!(@index $name, [T]);
        id!(@index $name, Vec<T>);
    };
    (@index $name:ident, $list:ty) => {
        impl<T> Index<$name> for $list {
            type Output = T;

            #[inline]
            fn index(&self, id: $name) -> &T {
                &self[id.0]
            }
        }

        impl<T> IndexMut<$name> for $list {
            #[inline]
            fn index_mut(&mut self, id: $name) -> &mut T {
                &mut self[id.0]
            }
        }
    };
}

id! {
    /// A place in the order of the source: a glTF node, or a bone as a game numbers it.
    NodeId
}

id! {
    /// A place in a skeleton's depth-first order, which poses have too.
    JointId
}

id! {
    /// One of a solver's limbs, or of those that a game added after them.
    LimbId
}

/// Joints that follow each other, as those of a subtree do.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct JointRange(pub std::ops::Range<usize>);

impl JointRange {
    #[inline]
    pub fn contains(&self, joint: JointId) -> bool {
        self.0.contains(&joint.0)
    }
}

impl Iterator for JointRange {
    type Item = JointId;

    #[inline]
    fn next(&mut self) -> Option<JointId> {
        self.0.next().map(JointId)
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        self.0.size_hint()
    }
}

impl DoubleEndedIterator for JointRange {
    fn next_back(&mut self) -> Option<JointId> {
        self.0.next_back().map(JointId)
    }
}

impl ExactSizeIterator for JointRange {}
