//! What the check reports, and the findings that the artist has accepted.

use std::fmt;

use rigsmith_core::internal::contact::ContactSlot;
use rigsmith_core::internal::document::{AcceptedFinding, to_value};
use rigsmith_core::internal::frame::Bound;
use rigsmith_core::internal::hold::HoldSlot;
use rigsmith_core::internal::model::{JointId, Role};
use serde::Serialize;

use crate::corrections::{BodyLimb, Target};

/// An accepted finding stays quiet while it is no more than this many times as large, and this many seconds longer.
const NO_WORSE: f32 = 1.1;
const NO_LONGER: f32 = 0.1;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "camelCase")]
pub enum Flaw {
    HoldLetsGo,
    LimbSinks,
    FootSlides,
    JointPops,
    GripOverlaps,
    PropInBody,
    LimbInBody,
    PastRange,
    ThroughFloor,
    FeetHover,
    LoopPops,
    AimMisses,
    Doubtful,
}

impl Flaw {
    pub const ALL: [Self; 13] = [
        Self::HoldLetsGo,
        Self::LimbSinks,
        Self::FootSlides,
        Self::JointPops,
        Self::GripOverlaps,
        Self::PropInBody,
        Self::LimbInBody,
        Self::PastRange,
        Self::ThroughFloor,
        Self::FeetHover,
        Self::LoopPops,
        Self::AimMisses,
        Self::Doubtful,
    ];

    /// Whether it fails `check` without `--strict`. That list is promised not to grow.
    pub(super) fn always_fails(self) -> bool {
        self <= Self::GripOverlaps
    }

    pub(super) fn is_angle(self) -> bool {
        matches!(self, Self::PastRange | Self::AimMisses)
    }

    /// As the JSON has it.
    fn name(self) -> String {
        to_value(&self).as_str().unwrap_or_default().to_owned()
    }
}

/// What a gauge is on.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Subject {
    Hold(HoldSlot),
    Contact(ContactSlot),
    Joint(JointId),
    Role(Role),
    /// Each by its grip's place among the bound ones.
    Prop(usize),
    SecondHand(usize),
    Whole,
}

/// A stretch of one clip in which one thing is wrong.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Finding {
    pub kind: Flaw,
    /// `None` for what is wrong in every frame, and for a rig with no clips.
    pub clip: Option<String>,
    /// A grip that the scene leaves open, which was closed to find this.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub grip: Option<String>,
    pub subject: String,
    #[serde(skip)]
    pub on: Subject,
    /// The field that mends it.
    pub path: String,
    /// In seconds: where it starts, where it is worst, and where it ends.
    pub from: f32,
    pub worst: f32,
    pub to: f32,
    /// At its worst. 0 for an angle and for a doubt.
    pub millimetres: f32,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub degrees: Option<f32>,
    /// Whether the clip had it in its own file.
    pub in_source: bool,
    /// Whether it fails `check` only with `--strict`.
    pub strict_only: bool,
    /// Whether Fix has keys to try on it.
    pub fixable: bool,
}

impl Finding {
    /// One that is wrong in every frame.
    pub(super) fn standing(kind: Flaw, subject: String, path: String) -> Self {
        Self {
            kind,
            clip: None,
            grip: None,
            subject,
            on: Subject::Whole,
            path,
            from: 0.0,
            worst: 0.0,
            to: 0.0,
            millimetres: 0.0,
            degrees: None,
            in_source: false,
            strict_only: !kind.always_fails(),
            fixable: false,
        }
    }

    /// False for what is wrong whatever plays.
    pub fn is_in_frames(&self) -> bool {
        self.clip.is_some() || !matches!(self.kind, Flaw::GripOverlaps | Flaw::Doubtful)
    }

    /// The part that the artist would drag to mend it.
    pub fn part(&self, bound: &Bound) -> Option<Target> {
        match self.on {
            Subject::Prop(grip) | Subject::SecondHand(grip) => {
                Some(Target::End(BodyLimb::Arm(bound.grips.grips.get(grip)?.lead.side)))
            }
            Subject::Role(Role::Hips) | Subject::Whole => Some(Target::Hips),
            Subject::Role(Role::Head | Role::Neck) => Some(Target::Head),
            Subject::Role(role) => BodyLimb::all().find(|limb| limb.roles().contains(&role)).map(Target::End),
            Subject::Hold(_) | Subject::Contact(_) | Subject::Joint(_) => None,
        }
    }

    /// In millimetres or degrees.
    pub fn amount(&self) -> f32 {
        self.degrees.unwrap_or(self.millimetres)
    }

    pub(super) fn shares_frames_with(&self, other: &Self) -> bool {
        self.from <= other.to && other.from <= self.to
    }

    pub fn acceptance(&self) -> AcceptedFinding {
        AcceptedFinding {
            kind: self.kind.name(),
            clip: self.clip.clone(),
            grip: self.grip.clone(),
            subject: self.subject.clone(),
            from: self.from,
            to: self.to,
            amount: self.amount(),
            ..AcceptedFinding::default()
        }
    }

    /// Closing a grip in the scene does not wake what was accepted while it was open.
    pub fn is_quieted_by(&self, accepted: &AcceptedFinding) -> bool {
        (&self.subject, &self.clip) == (&accepted.subject, &accepted.clip)
            && (self.grip.is_none() || accepted.grip.is_none() || self.grip == accepted.grip)
            && self.kind.name() == accepted.kind
            && self.amount() <= NO_WORSE * accepted.amount
            && (accepted.from - NO_LONGER <= self.from && self.to <= accepted.to + NO_LONGER)
    }

    pub fn is_accepted(&self, accepted: &[AcceptedFinding]) -> bool {
        accepted.iter().any(|accepted| self.is_quieted_by(accepted))
    }
}

impl fmt::Display for Finding {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let what = match self.kind {
            Flaw::HoldLetsGo => "lets go by",
            Flaw::LimbSinks => "sinks by",
            Flaw::FootSlides => "slides by",
            Flaw::JointPops | Flaw::LoopPops => "pops by",
            Flaw::GripOverlaps => "overlaps by",
            Flaw::PropInBody | Flaw::LimbInBody => "is in the body by",
            Flaw::PastRange => "is past its range by",
            Flaw::ThroughFloor => "is through the floor by",
            Flaw::FeetHover => "hover by",
            Flaw::AimMisses => "misses by",
            Flaw::Doubtful => return write!(out, "Doubtful: {}", self.subject),
        };
        if let Some(clip) = &self.clip {
            write!(out, "{clip}, {:.2} to {:.2} s: ", self.from, self.to)?;
        }
        write!(
            out,
            "{} {what} {:.0}{}",
            self.subject,
            self.amount(),
            if self.degrees.is_some() { "°" } else { " mm" }
        )?;
        if let Some(grip) = self.grip.as_ref().filter(|grip| !self.subject.contains(*grip)) {
            write!(out, " with \"{grip}\"")?;
        }
        if self.in_source { write!(out, ", as in the source") } else { Ok(()) }
    }
}

/// The worst error of each kind in one frame, as a multiple of its limit.
#[derive(Clone, Copy, Debug, Default)]
pub struct FrameErrors([f32; Flaw::ALL.len()]);

impl FrameErrors {
    pub fn of(&self, flaw: Flaw) -> f32 {
        self.0[flaw as usize]
    }

    pub(super) fn note(&mut self, flaw: Flaw, error: f32) {
        self.0[flaw as usize] = self.of(flaw).max(error);
    }
}
