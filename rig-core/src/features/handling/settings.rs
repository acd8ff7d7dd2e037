use crate::document::is_default;
use crate::features::grip::Place;
use crate::model::Finger;

section! {
    /// A place on the body where a prop hangs by its handle.
    Socket {
        /// The role of the bone that carries it: `hips`.
        role: String = "hips".to_owned(),
        /// Where the middle of the handle is from that bone's joint, in model space at rest. The prop hangs along -Y,
        /// and +Z points out of the body.
        place: Place = Place::default(),
    }
}

section! {
    /// What a grip's cue does with the prop or a finger, in place of changing the grip's weight.
    HandlingCue {
        action: HandlingAction = HandlingAction::PickUp,
        /// Where in the world the prop is picked up or put down. Without it, where it last rested.
        #[serde(skip_serializing_if = "is_default")]
        place: Option<Place> = None,
        /// The socket to holster it in or, for a scene's first pick-up, the one that it starts in.
        #[serde(skip_serializing_if = "is_default")]
        socket: String = String::new(),
        /// The other hand's grip that it is handed over to.
        #[serde(skip_serializing_if = "is_default")]
        to: String = String::new(),
        /// The finger of the grip's leading hand that curls by the cue's value.
        finger: Finger = Finger::Index,
    }
}

choice! {
    HandlingAction {
        PickUp = "Pick Up",
        PutDown = "Put Down",
        Holster = "Holster",
        HandOver = "Hand Over",
        CurlFinger = "Curl Finger",
    }
}
