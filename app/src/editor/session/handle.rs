//! Which draggable thing is selected.

use std::any::Any;
use std::rc::Rc;

/// A value of any type that says which thing it is. Each workspace has its own type, which only it can read back.
#[derive(Clone)]
pub struct Handle {
    part: Rc<dyn Any>,
    equals: fn(&dyn Any, &dyn Any) -> bool,
}

impl Handle {
    pub fn new<Part: Any + PartialEq>(part: Part) -> Self {
        Self { part: Rc::new(part), equals: |left, right| left.downcast_ref::<Part>() == right.downcast_ref::<Part>() }
    }

    /// The value that it was made from, if that is of this type.
    pub fn part<Part: Any + Copy>(&self) -> Option<Part> {
        self.part.downcast_ref().copied()
    }
}

impl PartialEq for Handle {
    fn eq(&self, other: &Self) -> bool {
        (self.equals)(&*self.part, &*other.part)
    }
}
