//! What may be changed to clear each kind of finding, the most local change first.

use rigsmith_core::Side;
use rigsmith_core::internal::document::CorrectionKey;
use rigsmith_core::internal::model::{Role, SIDES, Sided};

use crate::check::finding::{Finding, Flaw, Subject};
use crate::check::reading::Reading;
use crate::corrections::{BodyLimb, Corrector, Target};
use crate::project::Project;
use crate::scene::Preview;

const UP: usize = 1;

/// One number of a key.
#[derive(Clone, Copy, Debug)]
pub enum Component {
    Shift(usize),
    Turn(usize),
    Swivel,
}

/// One number that the search sets, in each of some lanes.
#[derive(Clone, Debug)]
pub struct Knob {
    /// Places in the remedy's lanes.
    pub lanes: Vec<usize>,
    pub component: Component,
}

#[derive(Clone, Debug, Default)]
pub struct Remedy {
    /// An empty key of each.
    pub lanes: Vec<CorrectionKey>,
    pub knobs: Vec<Knob>,
}

pub fn has_remedy(reading: &Reading) -> bool {
    match reading.kind {
        Flaw::HoldLetsGo => matches!(reading.on, Subject::SecondHand(_)),
        Flaw::LimbSinks | Flaw::FootSlides | Flaw::JointPops | Flaw::AimMisses | Flaw::Doubtful => false,
        Flaw::GripOverlaps
        | Flaw::PropInBody
        | Flaw::LimbInBody
        | Flaw::PastRange
        | Flaw::ThroughFloor
        | Flaw::FeetHover
        | Flaw::LoopPops => true,
    }
}

/// Makes remedies for the body as it is in a finding's frames.
pub struct RemedyMaker<'a> {
    pub project: &'a Project,
    pub corrector: &'a Corrector,
    pub preview: &'a Preview,
}

impl RemedyMaker<'_> {
    pub fn remedies(&self, finding: &Finding) -> Vec<Remedy> {
        let all = match (finding.kind, finding.on) {
            (_, Subject::Prop(grip) | Subject::SecondHand(grip)) => {
                self.for_arm(self.preview.bound().grips.grips[grip].lead.side)
            }
            (Flaw::PastRange, Subject::Role(role)) => self.for_joint(role),
            (Flaw::LimbInBody, Subject::Role(Role::LowerArm(side))) => self.for_arm(side),
            (Flaw::LimbInBody, Subject::Role(Role::LowerLeg(side))) => vec![self.limb(BodyLimb::Leg(side))],
            (Flaw::ThroughFloor, Subject::Role(role)) => {
                let hips = self.moved(Target::Hips).and(self.turned(Target::Hips));
                let part = limb_of(role).map_or_else(|| self.moved(Target::Head), |limb| self.limb(limb));
                vec![part.clone(), part.and(hips).and(self.whole_body())]
            }
            (Flaw::FeetHover, _) => vec![self.whole_body()],
            _ => Vec::new(),
        };
        all.into_iter().filter(|remedy| !remedy.knobs.is_empty()).collect()
    }

    /// The arm itself, and then the body too, which may lean, open its knees or move a lifted foot to make room.
    fn for_arm(&self, side: Side) -> Vec<Remedy> {
        let arm = self.limb(BodyLimb::Arm(side));
        let knees = SIDES.map(|side| self.swivelled(BodyLimb::Leg(side)));
        let body = knees.into_iter().fold(self.moved(Target::Head).and(self.turned(Target::Head)), Remedy::and);
        let other_hand = self.preview.carrier_of(side).map(|_| self.swivelled(BodyLimb::Arm(side.other())));
        let arms = arm.and(other_hand.unwrap_or_default());
        let feet = SIDES.map(|side| self.moved(Target::End(BodyLimb::Leg(side))));
        let with_body = arms.clone().and(body);
        let with_lifted_feet = feet.into_iter().zip(SIDES).filter(|&(_, side)| self.is_lifted(side));
        let with_lifted_feet =
            with_lifted_feet.map(|(foot, _)| foot).reduce(Remedy::and).map(|feet| with_body.clone().and(feet));
        [arms, with_body].into_iter().chain(with_lifted_feet).collect()
    }

    fn is_lifted(&self, side: Side) -> bool {
        self.corrector
            .limb(BodyLimb::Leg(side))
            .is_some_and(|leg| self.corrector.plantedness(leg, self.preview.pose()) < 1.0)
    }

    fn for_joint(&self, role: Role) -> Vec<Remedy> {
        let limb = limb_of(role).map(|limb| self.limb(limb));
        if let Some(BodyLimb::Arm(side)) =
            limb_of(role).filter(|_| role.side().and_then(|side| self.preview.carrier_of(side)).is_some())
        {
            return self.for_arm(side);
        }
        let joint = self.corrector.figure().roles.get(role);
        let own = joint.map(|joint| self.turned(self.corrector.target_turning(joint)));
        own.into_iter().chain(limb).collect()
    }

    fn limb(&self, limb: BodyLimb) -> Remedy {
        self.moved(Target::End(limb)).and(self.turned(Target::End(limb))).and(self.swivelled(limb))
    }

    /// The hips and the feet, up and down as one.
    fn whole_body(&self) -> Remedy {
        let targets = [Target::Hips].into_iter().chain(SIDES.map(|side| Target::End(BodyLimb::Leg(side))));
        let lanes: Vec<CorrectionKey> = targets.filter_map(|target| self.lane(target)).collect();
        Remedy { knobs: vec![Knob { lanes: (0..lanes.len()).collect(), component: Component::Shift(UP) }], lanes }
    }

    fn moved(&self, target: Target) -> Remedy {
        self.remedy(target, &[0, 1, 2].map(Component::Shift))
    }

    fn turned(&self, target: Target) -> Remedy {
        self.remedy(target, &[0, 1, 2].map(Component::Turn))
    }

    fn swivelled(&self, limb: BodyLimb) -> Remedy {
        self.remedy(Target::Middle(limb), &[Component::Swivel])
    }

    fn remedy(&self, target: Target, components: &[Component]) -> Remedy {
        let Some(lane) = self.lane(target) else { return Remedy::default() };
        Remedy {
            lanes: vec![lane],
            knobs: components.iter().map(|&component| Knob { lanes: vec![0], component }).collect(),
        }
    }

    /// `None` for a part that the character lacks.
    fn lane(&self, target: Target) -> Option<CorrectionKey> {
        let joint = self.corrector.joint_of(target)?;
        Some(match target {
            Target::Bone(_) => CorrectionKey { bone: Some(self.project.keys.key(joint)?.to_owned()), ..target.lane() },
            Target::End(BodyLimb::Arm(side)) | Target::Middle(BodyLimb::Arm(side)) => {
                CorrectionKey { grip: self.preview.carrier_of(side).map(|carrier| carrier.grip), ..target.lane() }
            }
            _ => target.lane(),
        })
    }
}

impl Remedy {
    fn and(mut self, other: Self) -> Self {
        for Knob { lanes, component } in other.knobs {
            let mut place_of = |lane: &CorrectionKey| {
                self.lanes.iter().position(|ours| ours.shares_lane(lane)).unwrap_or_else(|| {
                    self.lanes.push(lane.clone());
                    self.lanes.len() - 1
                })
            };
            let lanes = lanes.into_iter().map(|lane| place_of(&other.lanes[lane])).collect();
            self.knobs.push(Knob { lanes, component });
        }
        self
    }
}

fn limb_of(role: Role) -> Option<BodyLimb> {
    BodyLimb::all().find(|limb| limb.roles().contains(&role))
}
