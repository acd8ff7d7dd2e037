//! Holds all the handles of a batch at once, in lists that each thread keeps from frame to frame.

use std::borrow::{Borrow, BorrowMut};
use std::cell::Cell;
use std::sync::{RwLockReadGuard, RwLockWriteGuard};

use crate::prelude::*;

pub struct LockedInstance<'a>(RwLockWriteGuard<'a, Instance>);

// SAFETY: a guard must be dropped on the thread that took it. Other threads only borrow these, from `with_locked`.
unsafe impl Send for LockedInstance<'_> where Instance: Send {}

impl Borrow<rigsmith_core::Instance> for LockedInstance<'_> {
    fn borrow(&self) -> &rigsmith_core::Instance {
        &self.0.character
    }
}

impl BorrowMut<rigsmith_core::Instance> for LockedInstance<'_> {
    fn borrow_mut(&mut self) -> &mut rigsmith_core::Instance {
        &mut self.0.character
    }
}

pub struct LockedInputs<'a>(RwLockReadGuard<'a, Inputs>);

impl Borrow<Inputs> for LockedInputs<'_> {
    fn borrow(&self) -> &Inputs {
        &self.0
    }
}

#[derive(Default)]
struct Locks<'a> {
    instances: Vec<LockedInstance<'a>>,
    inputs: Vec<LockedInputs<'a>>,
}

thread_local! {
    /// Empty between calls.
    static ROOM: Cell<Locks<'static>> = Cell::default();
}

impl<'a> Locks<'a> {
    fn take(&mut self, instances: &'a [Mut<Instance>], inputs: &'a [Mut<Inputs>]) -> Outcome {
        for (index, instance) in instances.iter().enumerate() {
            let locked = instance.write().map_err(|stop| repeated(instances, index).unwrap_or(stop))?;
            self.instances.push(LockedInstance(locked));
        }
        for given in inputs {
            self.inputs.push(LockedInputs(given.read()?));
        }
        Ok(())
    }

    fn release(self) -> Locks<'static> {
        Locks { instances: emptied(self.instances), inputs: emptied(self.inputs) }
    }
}

/// The error for an instance that is also earlier in the list, which is why it could not be locked.
fn repeated(instances: &[Mut<Instance>], index: usize) -> Option<Stop> {
    let first = instances[..index].iter().position(|earlier| earlier.is(&instances[index]))?;
    Some(fail(ERROR_REFUSED, format_args!("instances {first} and {index} are the same one, so list it once")))
}

/// The same room, for items with another lifetime. `collect` keeps the allocation, which a test checks.
fn emptied<Old, Fresh>(list: Vec<Old>) -> Vec<Fresh> {
    list.into_iter().filter_map(|_| None).collect()
}

/// Runs `body` only if every handle can be had.
pub fn with_locked<'a>(
    instances: &'a [Mut<Instance>],
    inputs: &'a [Mut<Inputs>],
    body: impl FnOnce(&mut [LockedInstance<'a>], &[LockedInputs<'a>]) -> Outcome,
) -> Outcome {
    let mut locks: Locks<'a> = ROOM.take();
    let outcome = locks.take(instances, inputs).and_then(|()| body(&mut locks.instances, &locks.inputs));
    ROOM.set(locks.release());
    outcome
}

#[cfg(test)]
mod tests {
    use std::rc::Rc;

    use super::*;

    #[test]
    fn an_emptied_list_drops_its_items_and_keeps_its_room() {
        let item = Rc::new(());
        let list = vec![item.clone(); 100];
        let start = list.as_ptr().addr();
        let room: Vec<&u8> = emptied(list);
        assert_eq!((Rc::strong_count(&item), room.len(), room.capacity()), (1, 0, 100));
        assert_eq!(room.as_ptr().addr(), start);
    }
}
