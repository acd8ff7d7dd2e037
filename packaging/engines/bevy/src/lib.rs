//! Plays characters exported from Rigsmith in Bevy.
//!
//! Add [`RigsmithPlugin`] to the app. Then give a [`Character`] to the entity that spawns the export's model:
//!
//! ```no_run
//! # use {bevy_asset::AssetServer, bevy_ecs::prelude::*, bevy_world_serialization::WorldAssetRoot};
//! use bevy_rigsmith::Character;
//!
//! fn spawn_hero(mut commands: Commands, assets: Res<AssetServer>) {
//!     commands.spawn((
//!         WorldAssetRoot(assets.load("hero/hero.glb#Scene0")),
//!         Character::new(assets.load("hero/hero.rig.json")).playing("walk"),
//!     ));
//! }
//! ```
//!
//! Everything that a character can do is a call on its [`Instance`](runtime::Instance) or its
//! [`Inputs`](runtime::Inputs).

mod bind;
mod character;
mod convert;
mod detail;
mod events;
#[cfg(feature = "materials")]
mod materials;
mod model;
mod nodes;
mod props;
mod reports;
mod rig;
mod solve;

use bevy_app::{AnimationSystems, App, Plugin, PostUpdate};
use bevy_asset::{AssetApp, AssetEventSystems};
use bevy_camera::visibility::VisibilitySystems;
use bevy_ecs::prelude::*;
use bevy_transform::TransformSystems;

pub use character::{Animation, Character};
pub use convert::{to_bevy, to_runtime};
pub use detail::DetailByDistance;
pub use events::{CharacterEvent, CharacterReady};
pub use rig::{Rig, RigError};
/// The runtime, whose calls are the same in every engine.
pub use rigsmith_core as runtime;

/// Loads [`Rig`]s and runs every [`Character`]. Add it after `DefaultPlugins`.
pub struct RigsmithPlugin;

/// Solves the characters and shows the result. It is in `PostUpdate`, after Bevy's animation and before transforms are
/// propagated.
#[derive(SystemSet, Clone, Debug, PartialEq, Eq, Hash)]
pub struct RigsmithSystems;

impl Plugin for RigsmithPlugin {
    fn build(&self, app: &mut App) {
        model::tag_loaded_models(app);
        let prepare = (nodes::restore_animation, reports::report_rigs, bind::bind_characters);
        let solve = (solve::solve, solve::move_roots, nodes::show_solved, props::place_props, events::write_events);
        app.init_asset::<Rig>()
            .init_asset_loader::<rig::RigLoader>()
            .init_resource::<reports::Reports>()
            .add_message::<CharacterEvent>()
            .add_observer(bind::notice_model)
            .configure_sets(
                PostUpdate,
                RigsmithSystems
                    .after(AnimationSystems)
                    .before(TransformSystems::Propagate)
                    .before(VisibilitySystems::VisibilityPropagate)
                    .before(AssetEventSystems),
            )
            .add_systems(PostUpdate, prepare.chain().before(AnimationSystems).before(RigsmithSystems))
            .add_systems(PostUpdate, (detail::choose_detail, solve.chain()).chain().in_set(RigsmithSystems));
        #[cfg(feature = "materials")]
        app.add_systems(PostUpdate, materials::show_materials.after(solve::solve).in_set(RigsmithSystems));
    }
}
