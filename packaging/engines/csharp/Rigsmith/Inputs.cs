using System;
using static Rigsmith.Native;

namespace Rigsmith
{
    /// <summary>
    /// What the world tells a character, in world space. Each input stays set until it is changed. Numbers that are not
    /// finite clear it and throw; the call's Try form returns false instead.
    /// </summary>
    public sealed unsafe partial class Inputs : Handle
    {
        public Inputs() : this(rigsmith_inputs_new) { }

        Inputs(Maker make) : base(Make(make)) { }

        protected override bool ReleaseHandle() => rigsmith_inputs_free(handle) == OK;

        public Inputs Clone() => new Inputs((out IntPtr made) => rigsmith_inputs_clone(this, out made));

        /// <summary>Places the model in the world. The scale must be the same on all axes.</summary>
        public void SetRoot(Trs root) => Require(TrySetRoot(root));

        public bool TrySetRoot(Trs root)
        {
            root = root.Converted;
            return Accepted(rigsmith_inputs_set_root(this, &root));
        }

        /// <summary>Null eases back to the animation.</summary>
        public void SetGaze(Target? target, float weight = 1) => Require(TrySetGaze(target, weight));

        public bool TrySetGaze(Target? target, float weight = 1)
        {
            var given = target.GetValueOrDefault();
            return Accepted(rigsmith_inputs_set_gaze(this, target.HasValue ? &given : null, weight));
        }

        public void SetLookAt(Float3? point, float weight = 1) => Require(TrySetLookAt(point, weight));

        public bool TrySetLookAt(Float3? point, float weight = 1)
        {
            var given = point.GetValueOrDefault().Converted;
            return Accepted(rigsmith_inputs_set_look_at(this, point.HasValue ? &given : null, weight));
        }

        /// <summary>Null lowers the arm.</summary>
        public void SetPointing(Target? target, float weight = 1) => Require(TrySetPointing(target, weight));

        public bool TrySetPointing(Target? target, float weight = 1)
        {
            var given = target.GetValueOrDefault();
            return Accepted(rigsmith_inputs_set_pointing(this, target.HasValue ? &given : null, weight));
        }

        /// <summary>Places one of the eight objects that a target can follow, or that is a moving floor.</summary>
        public void SetObject(int index, Trs? place) => Require(TrySetObject(index, place));

        public bool TrySetObject(int index, Trs? place)
        {
            var given = place.GetValueOrDefault().Converted;
            return Accepted(rigsmith_inputs_set_object(this, (uint)index, place.HasValue ? &given : null));
        }

        /// <summary>Gives a limb the plane that its ray hit.</summary>
        public void SetFloor(Limb limb, Float3 point, Float3 normal, float weight = 1) =>
            Require(TrySetFloor(limb, point, normal, weight));

        public bool TrySetFloor(Limb limb, Float3 point, Float3 normal, float weight = 1)
        {
            point = point.Converted;
            normal = normal.Converted;
            return Accepted(rigsmith_inputs_set_floor(this, limb, &point, &normal, weight));
        }

        /// <summary>Says that a limb's plane moves as this object does. Null is the still world.</summary>
        public void SetFloorObject(Limb limb, int? index)
        {
            uint given = (uint)index.GetValueOrDefault();
            Check(rigsmith_inputs_set_floor_object(this, limb, index.HasValue ? &given : null));
        }

        /// <summary>The velocity of the air that springs catch, in units a second.</summary>
        public void SetWind(Float3 velocity) => Require(TrySetWind(velocity));

        public bool TrySetWind(Float3 velocity)
        {
            velocity = velocity.Converted;
            return Accepted(rigsmith_inputs_set_wind(this, &velocity));
        }

        /// <summary>
        /// The game's own morph weights, in the order of ShapeNames, for UpdateFrom. With null they rest.
        /// </summary>
        public void SetShapeWeights(float[] weights) => Require(TrySetShapeWeights(weights));

        public bool TrySetShapeWeights(float[] weights)
        {
            fixed (float* pinned = weights)
                return Accepted(rigsmith_inputs_set_shape_weights(this, pinned, Length(weights)));
        }

        public void ClearFloor(Limb limb) => Check(rigsmith_inputs_clear_floor(this, limb));

        /// <summary>Where an effector's bone should be, and its turn from rest.</summary>
        public void SetReachTarget(ReachEffector effector, Trs? target) => Require(TrySetReachTarget(effector, target));

        public bool TrySetReachTarget(ReachEffector effector, Trs? target)
        {
            var given = target.GetValueOrDefault().Converted;
            return Accepted(rigsmith_inputs_set_reach_target(this, effector, target.HasValue ? &given : null));
        }

        /// <summary>Places one of the 64 points that fire touch triggers.</summary>
        public void SetTouchPoint(int index, Float3? point) => Require(TrySetTouchPoint(index, point));

        public bool TrySetTouchPoint(int index, Float3? point)
        {
            var given = point.GetValueOrDefault().Converted;
            return Accepted(rigsmith_inputs_set_touch_point(this, (uint)index, point.HasValue ? &given : null));
        }
    }
}
