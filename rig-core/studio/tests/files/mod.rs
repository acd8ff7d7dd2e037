//! Import, Auto Setup, rebinding and borrowed clips.

mod auto;
mod baked_props;
mod body;
mod borrow;
mod builder;
mod bvh;
mod clips;
mod conventions;
mod corpus;
mod damage;
mod embedding;
mod finite;
mod folder;
mod frozen;
mod import;
mod limits;
mod mapping;
mod opened_export;
mod output;
mod peers;
mod rebind;
mod refusals;
mod stored;
mod twist;
mod typed;
mod vrma;
