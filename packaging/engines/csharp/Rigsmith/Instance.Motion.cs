// Actions, aim, gaze, overrides and gestures.

using System;
using static Rigsmith.Native;

namespace Rigsmith
{
    public sealed unsafe partial class Instance
    {
        public void Play(string action) => Require(TryPlay(action));

        public bool TryPlay(string action) => Accepted(rigsmith_instance_play(this, action));

        public void CrossFade(string action, float seconds) => Require(TryCrossFade(action, seconds));

        public bool TryCrossFade(string action, float seconds) =>
            Accepted(rigsmith_instance_cross_fade(this, action, seconds));

        public string Action()
        {
            Text action;
            return Check(rigsmith_instance_action(this, &action)) ? names.Read(this, action) : null;
        }

        public float ActionProgress()
        {
            float progress;
            Check(rigsmith_instance_action_progress(this, &progress));
            return progress;
        }

        public void SetBlendParameter(string name, float value) => Require(TrySetBlendParameter(name, value));

        public bool TrySetBlendParameter(string name, float value) =>
            Accepted(rigsmith_instance_set_blend_parameter(this, name, value));

        public void SetRootMotionApplied(bool isApplied) =>
            Check(rigsmith_instance_set_root_motion_applied(this, isApplied));

        public Trs RootMotion()
        {
            Trs motion;
            Check(rigsmith_instance_root_motion(this, &motion));
            return motion.Converted;
        }

        public void Aim(Target? target) => Require(TryAim(target));

        public bool TryAim(Target? target)
        {
            var given = target.GetValueOrDefault();
            return Accepted(rigsmith_instance_aim(this, target.HasValue ? &given : null));
        }

        /// <summary>About how many seconds a follower takes to arrive.</summary>
        public float Pace(Follower follower, out Easing easing)
        {
            float seconds;
            fixed (Easing* pinned = &easing) Check(rigsmith_instance_pace(this, follower, &seconds, pinned));
            return seconds;
        }

        public void SetPace(Follower follower, float seconds, Easing easing) =>
            Check(rigsmith_instance_set_pace(this, follower, seconds, easing));

        public void SetGazeExtent(Extent extent, bool orientation) =>
            Check(rigsmith_instance_set_gaze_extent(this, extent, orientation));

        public void SetPointingArm(Side side) => Check(rigsmith_instance_set_pointing_arm(this, side));

        /// <summary>Writes six numbers for each bone: its offset from rest, then its turn in degrees.</summary>
        public void CapturePose(float[] values)
        {
            fixed (float* pinned = values) CapturePose(pinned, Count(values));
        }

        void CapturePose(float* values, int count)
        {
            Check(rigsmith_instance_capture_pose(this, values, (UIntPtr)count));
            Conversion.Freedoms(values, count);
        }

        /// <summary>Lays such values over the motion, each by its own weight. Two nulls end it.</summary>
        public void SetPoseOverride(float[] values, float[] weights)
        {
            fixed (float* first = values, second = weights)
                SetPoseOverride(first, Count(values), second, Count(weights));
        }

        void SetPoseOverride(float* values, int count, float* weights, int weightCount)
        {
            if (count != weightCount)
                throw new RigsmithException(ErrorCode.Length, "there must be a weight for each value");
            if (freedoms.Length < count) freedoms = new float[count];
            fixed (float* given = freedoms)
            {
                for (int index = 0; index < count; index++) given[index] = values[index];
                Conversion.Freedoms(given, count);
                Check(rigsmith_instance_set_pose_override(this, given, weights, (UIntPtr)count));
            }
        }

        float[] freedoms = Array.Empty<float>();

        public void SetOverrideWeight(string name, float weight, float seconds = 0) =>
            Check(rigsmith_instance_set_override_weight(this, name, weight, seconds));

        public void Gesture(string name, uint repeats = 1) => Require(TryGesture(name, repeats));

        public bool TryGesture(string name, uint repeats = 1) =>
            Accepted(rigsmith_instance_gesture(this, name, repeats));

        public void FinishGesture(string name) => Check(rigsmith_instance_finish_gesture(this, name));

        public int? GestureStage(string name)
        {
            uint stage;
            return Check(rigsmith_instance_gesture_stage(this, name, &stage)) ? (int)stage : (int?)null;
        }

        public void SetChannelWeight(string gesture, int channel, float weight, float seconds = 0) =>
            Check(rigsmith_instance_set_channel_weight(this, gesture, (uint)channel, weight, seconds));

        public void Nod(uint count, float degrees, float perSecond) =>
            Check(rigsmith_instance_nod(this, count, degrees, perSecond));

        public void Shake(uint count, float degrees, float perSecond) =>
            Check(rigsmith_instance_shake(this, count, degrees, perSecond));
    }
}
