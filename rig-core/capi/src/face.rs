//! Emotions, speech and blinks.

use rigsmith_core::Speech;

use crate::prelude::*;

/// A moment of a line.
#[repr(C)]
pub struct SpeechCue {
    /// From the start of the line.
    pub seconds: f32,
    /// The one that starts then: sil, pp, ff, th, dd, kk, ch, ss, nn, rr, aa, ee, ih, oh or ou.
    pub viseme: In<c_char>,
}

/// Makes a line from cues in order. The last only ends it.
#[unsafe(no_mangle)]
pub extern "C" fn rigsmith_speech_from_cues(cues: In<SpeechCue>, count: usize, speech: New<Speech>) -> Status {
    guard(|| {
        speech.make(|| {
            let cues = cues.slice(count)?.iter().map(|cue| Ok((cue.seconds, cue.viseme.text()?)));
            Ok(Speech::from_cues(&cues.collect::<Outcome<Vec<_>>>()?)?)
        })
    })
}

/// Makes a line from the JSON that Rhubarb Lip Sync writes.
#[unsafe(no_mangle)]
pub extern "C" fn rigsmith_speech_from_rhubarb(json: In<u8>, length: usize, speech: New<Speech>) -> Status {
    guard(|| speech.make(|| Ok(Speech::from_rhubarb(json.slice(length)?)?)))
}

/// Makes a line from English spelling at a usual pace. It follows no recording.
#[unsafe(no_mangle)]
pub extern "C" fn rigsmith_speech_from_text(line: In<c_char>, speech: New<Speech>) -> Status {
    guard(|| speech.make(|| Ok(Speech::from_text(line.text()?))))
}

/// A character that is speaking it goes on.
#[unsafe(no_mangle)]
pub extern "C" fn rigsmith_speech_free(speech: Mut<Speech>) -> Status {
    guard(|| speech.free())
}

/// How long the line is.
#[unsafe(no_mangle)]
pub extern "C" fn rigsmith_speech_seconds(speech: Ref<Speech>, seconds: Out<f32>) -> Status {
    guard(|| seconds.set(speech.read()?.seconds()))
}

/// Sets an emotion's weight over `seconds`. Emotions add up. Like the other calls on the face, it needs the rig's face
/// to be on.
#[unsafe(no_mangle)]
pub extern "C" fn rigsmith_instance_set_emotion(
    instance: Mut<Instance>,
    emotion: In<c_char>,
    weight: f32,
    seconds: f32,
) -> Status {
    guard(|| {
        let emotion = emotion.text()?;
        instance.write()?.set_emotion(emotion, weight, seconds).or_lacks("enabled face with the emotion", emotion)
    })
}

/// Sets a viseme's weight until it is set again, for lip sync of the game's own.
#[unsafe(no_mangle)]
pub extern "C" fn rigsmith_instance_set_viseme(instance: Mut<Instance>, viseme: In<c_char>, weight: f32) -> Status {
    guard(|| {
        let viseme = viseme.text()?;
        instance.write()?.set_viseme(viseme, weight).or_lacks("enabled face with the viseme", viseme)
    })
}

/// Speaks a line from `seconds` into it, in place of any other. Call it again to keep in step with the sound.
#[unsafe(no_mangle)]
pub extern "C" fn rigsmith_instance_speak(instance: Mut<Instance>, line: Ref<Speech>, seconds: f32) -> Status {
    guard(|| instance.write()?.speak(&*line.read()?, seconds).or_refuse("the rig's face is off"))
}

/// Cuts the line off.
#[unsafe(no_mangle)]
pub extern "C" fn rigsmith_instance_stop_speaking(instance: Mut<Instance>) -> Status {
    guard(|| instance.write().map(|mut instance| instance.stop_speaking()))
}

/// Whether the line has yet to end.
#[unsafe(no_mangle)]
pub extern "C" fn rigsmith_instance_is_speaking(instance: Ref<Instance>, is_speaking: Out<bool>) -> Status {
    guard(|| is_speaking.set(instance.read()?.is_speaking()))
}

/// Switches automatic blinking.
#[unsafe(no_mangle)]
pub extern "C" fn rigsmith_instance_set_blinking(instance: Mut<Instance>, is_automatic: bool) -> Status {
    guard(|| instance.write().map(|mut instance| instance.set_blinking(is_automatic)))
}

/// Gives this character a rhythm of its own, so that a crowd does not blink as one.
#[unsafe(no_mangle)]
pub extern "C" fn rigsmith_instance_set_blink_seed(instance: Mut<Instance>, seed: u32) -> Status {
    guard(|| instance.write().map(|mut instance| instance.set_blink_seed(seed)))
}

/// Blinks once, now.
#[unsafe(no_mangle)]
pub extern "C" fn rigsmith_instance_blink(instance: Mut<Instance>) -> Status {
    guard(|| instance.write().map(|mut instance| instance.blink()))
}

/// Shuts one eye by a weight over `seconds`, until it is set again.
#[unsafe(no_mangle)]
pub extern "C" fn rigsmith_instance_set_wink(instance: Mut<Instance>, side: Side, weight: f32, seconds: f32) -> Status {
    guard(|| instance.write()?.set_wink(side_of(side)?, weight, seconds).or_refuse("the rig's face is off"))
}

/// Asks for a weight on a shape until it is set again, as face tracking would.
#[unsafe(no_mangle)]
pub extern "C" fn rigsmith_instance_drive_shape(instance: Mut<Instance>, shape: u32, weight: f32) -> Status {
    guard(|| instance.write()?.drive_shape(shape as usize, weight).or_lacks("enabled face with the shape", shape))
}
