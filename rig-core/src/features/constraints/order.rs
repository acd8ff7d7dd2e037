//! Sorts constraints so that each runs after those whose results it reads, by Kahn's method.

use super::bind::{BoundConstraint, Rule};
use crate::model::Skeleton;

/// Indices of `constraints`. One that is in a loop, or waits for one, is left out.
pub fn in_running_order(skeleton: &Skeleton, constraints: &[BoundConstraint]) -> Vec<usize> {
    let mut index_of_joint = vec![None; skeleton.len()];
    for (index, constraint) in constraints.iter().enumerate() {
        index_of_joint[constraint.joint] = Some(index);
    }
    let mut waiting_for = vec![0; constraints.len()];
    let mut readers: Vec<Vec<usize>> = vec![Vec::new(); constraints.len()];
    for (reader, &BoundConstraint { joint, source, rule, .. }) in constraints.iter().enumerate() {
        let read = match rule {
            Rule::Aim { .. } => skeleton.ancestors(joint).chain(skeleton.ancestors(source)).collect(),
            Rule::Roll { .. } | Rule::Rotation { .. } => vec![source],
        };
        for writer in read.into_iter().filter_map(|joint| index_of_joint[joint]) {
            readers[writer].push(reader);
            waiting_for[reader] += 1;
        }
    }
    let mut order: Vec<usize> = (0..constraints.len()).filter(|&index| waiting_for[index] == 0).collect();
    let mut done = 0;
    while let Some(&writer) = order.get(done) {
        for &reader in &readers[writer] {
            waiting_for[reader] -= 1;
            if waiting_for[reader] == 0 {
                order.push(reader);
            }
        }
        done += 1;
    }
    order
}
