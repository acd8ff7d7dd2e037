using System;
using System.Collections.Generic;
using static Rigsmith.Native;

namespace Rigsmith
{
    /// <summary>A line to speak, as timed visemes. It belongs to no character.</summary>
    public sealed unsafe class Speech : Handle
    {
        Speech(Maker make) : base(Make(make)) { }

        protected override bool ReleaseHandle() => rigsmith_speech_free(handle) == OK;

        /// <summary>From times in seconds, each with the viseme that starts then. The last ends it.</summary>
        public static Speech FromCues(params KeyValuePair<float, string>[] cues) => new Speech((out IntPtr made) =>
        {
            using (var pins = new Pins())
            {
                var nativeCues = Array.ConvertAll(cues, cue =>
                    new SpeechCue { Seconds = cue.Key, Viseme = pins.String(cue.Value) });
                return rigsmith_speech_from_cues((SpeechCue*)pins.Array(nativeCues), Length(nativeCues), out made);
            }
        });

        public static Speech FromRhubarb(byte[] json) => new Speech((out IntPtr made) =>
        {
            fixed (byte* pinned = json) return rigsmith_speech_from_rhubarb(pinned, Length(json), out made);
        });

        public static Speech FromText(string line) =>
            new Speech((out IntPtr made) => rigsmith_speech_from_text(line, out made));

        public float Seconds()
        {
            float seconds;
            Check(rigsmith_speech_seconds(this, &seconds));
            return seconds;
        }
    }
}
