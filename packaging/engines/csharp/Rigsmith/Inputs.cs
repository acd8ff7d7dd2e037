using System;
using static Rigsmith.Native;

namespace Rigsmith
{
    /// <summary>What the world tells a character, in world space. Each input stays set until it is changed.</summary>
    public sealed unsafe class Inputs : Handle
    {
        public Inputs() : this(rigsmith_inputs_new) { }

        Inputs(Maker make) : base(Make(make)) { }

        protected override bool ReleaseHandle() => rigsmith_inputs_free(handle) == OK;

        public Inputs Clone() => new Inputs((out IntPtr made) => rigsmith_inputs_clone(this, out made));

        /// <summary>Places the model in the world. The scale must be the same on all axes.</summary>
        public void SetRoot(Trs root)
        {
            root = root.Mirrored;
            Check(rigsmith_inputs_set_root(this, &root));
        }

        /// <summary>Null eases back to the animation.</summary>
        public void SetGaze(Target? target, float weight = 1)
        {
            var given = target.GetValueOrDefault();
            Check(rigsmith_inputs_set_gaze(this, target.HasValue ? &given : null, weight));
        }

        public void SetLookAt(Float3? point, float weight = 1)
        {
            var given = point.GetValueOrDefault().Mirrored;
            Check(rigsmith_inputs_set_look_at(this, point.HasValue ? &given : null, weight));
        }

        /// <summary>Null lowers the arm.</summary>
        public void SetPointing(Target? target, float weight = 1)
        {
            var given = target.GetValueOrDefault();
            Check(rigsmith_inputs_set_pointing(this, target.HasValue ? &given : null, weight));
        }

        /// <summary>Places one of the eight objects that a target can follow.</summary>
        public void SetObject(int index, Trs? place)
        {
            var given = place.GetValueOrDefault().Mirrored;
            Check(rigsmith_inputs_set_object(this, (uint)index, place.HasValue ? &given : null));
        }

        /// <summary>Gives a limb the plane that its ray hit.</summary>
        public void SetFloor(Limb limb, Float3 point, Float3 normal, float weight = 1)
        {
            point = point.Mirrored;
            normal = normal.Mirrored;
            Check(rigsmith_inputs_set_floor(this, limb, &point, &normal, weight));
        }

        public void ClearFloor(Limb limb) => Check(rigsmith_inputs_clear_floor(this, limb));

        /// <summary>Where an effector's bone should be, and its turn from rest.</summary>
        public void SetReachTarget(ReachEffector effector, Trs? target)
        {
            var given = target.GetValueOrDefault().Mirrored;
            Check(rigsmith_inputs_set_reach_target(this, effector, target.HasValue ? &given : null));
        }

        /// <summary>Places one of the 64 points that fire touch triggers.</summary>
        public void SetTouchPoint(int index, Float3? point)
        {
            var given = point.GetValueOrDefault().Mirrored;
            Check(rigsmith_inputs_set_touch_point(this, (uint)index, point.HasValue ? &given : null));
        }
    }
}
