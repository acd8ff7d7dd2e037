//! The roles that Auto Setup is unsure of, until the artist has corrected or confirmed them.

use rigsmith_core::internal::document::{Fix, rig_warning};
use rigsmith_core::internal::model::Role;
use rigsmith_core::{Problem, ProblemKind};

use super::open::Project;

/// A problem names this many of the roles that share its reason.
const MAX_NAMED: usize = 3;

#[derive(Clone, Debug)]
pub struct Doubt {
    pub role: Role,
    /// The key of the role's bone.
    pub bone: String,
    pub reason: &'static str,
}

impl Project {
    pub fn doubts(&self) -> Vec<Doubt> {
        let doubt = |role: Role| {
            let finding = self.model.mapping().roles.get(&role)?;
            let reason = finding.doubt?;
            let bone = self.rig.humanoid.get(&role.name())?;
            let stands = self.joint(bone) == Some(finding.joint) && !self.is_confirmed(role);
            stands.then(|| Doubt { role, bone: bone.clone(), reason })
        };
        Role::all().filter_map(doubt).collect()
    }

    pub fn is_confirmed(&self, role: Role) -> bool {
        let name = role.name();
        self.rig.confirmed_roles.get(&name).is_some_and(|bone| self.rig.humanoid.get(&name) == Some(bone))
    }

    pub fn confirm_roles(&mut self, roles: &[Role]) {
        let with_bone = |role: &Role| Some((role.name(), self.rig.humanoid.get(&role.name())?.clone()));
        self.rig.confirmed_roles.extend(roles.iter().filter_map(with_bone));
    }

    /// One for each reason.
    pub(super) fn problems_of_doubt(&self) -> Vec<Problem> {
        let mut doubts = self.doubts();
        doubts.sort_by_key(|doubt| doubt.reason);
        let problem = |doubts: &[Doubt]| {
            let named =
                doubts.iter().take(MAX_NAMED).map(|doubt| format!("{} (\"{}\")", doubt.role.label(), doubt.bone));
            let mut roles = named.collect::<Vec<_>>().join(", ");
            if doubts.len() > MAX_NAMED {
                roles += &format!(" and {} more", doubts.len() - MAX_NAMED);
            }
            let message = format!("Doubtful: {roles}. {} Correct or confirm it in Setup.", doubts[0].reason);
            let fix = Fix::ConfirmRoles(doubts.iter().map(|doubt| doubt.role).collect());
            rig_warning(ProblemKind::Doubt, format!("humanoid.{}", doubts[0].role.name()), message, Some(fix))
        };
        doubts.chunk_by(|a, b| a.reason == b.reason).map(problem).collect()
    }
}
