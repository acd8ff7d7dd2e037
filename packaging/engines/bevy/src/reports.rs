//! Logs what is wrong with an export once, however many characters share it.

use std::collections::{HashMap, HashSet};

use bevy_asset::{AssetEvent, AssetId, Assets};
use bevy_ecs::prelude::*;
use bevy_log::{error, warn};

use crate::Rig;

/// What has been said of each rig since it last loaded well.
#[derive(Resource, Default)]
pub struct Reports(HashMap<AssetId<Rig>, Said>);

#[derive(Default)]
struct Said {
    revision: Option<u64>,
    errors: HashSet<String>,
}

impl Reports {
    pub fn error(&mut self, rig: AssetId<Rig>, message: String) {
        let errors = &mut self.0.entry(rig).or_default().errors;
        if !errors.contains(&message) {
            error!("{message}");
            errors.insert(message);
        }
    }
}

/// It goes by revisions, since an asset's event comes a frame after characters can bind to it.
pub fn report_rigs(rigs: Res<Assets<Rig>>, mut changes: MessageReader<AssetEvent<Rig>>, mut reports: ResMut<Reports>) {
    for change in changes.read() {
        if let AssetEvent::Removed { id } = change {
            reports.0.remove(id);
        }
    }
    for (id, rig) in rigs.iter() {
        let said = reports.0.entry(id).or_default();
        if said.revision.replace(rig.revision) == Some(rig.revision) {
            continue;
        }
        match rig.solver() {
            Ok(solver) => {
                said.errors.clear();
                solver.problems().iter().for_each(|problem| warn!("{}: {problem}", rig.path()));
            }
            Err(error) => reports.error(id, error.to_string()),
        }
    }
}
