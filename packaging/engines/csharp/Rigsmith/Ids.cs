// Names that are looked up once, for the calls that are made in every frame.

using System;
using static Rigsmith.Native;

namespace Rigsmith
{
    /// <summary>What an id stands for. A second hand, a carry and a muzzle go by their grip's name.</summary>
    public enum IdKind
    {
        /// <summary>An action or a clip.</summary>
        Action = Native.ID_KIND_ACTION,
        BlendParameter = Native.ID_KIND_BLEND_PARAMETER,
        LayerParameter = Native.ID_KIND_LAYER_PARAMETER,
        Emotion = Native.ID_KIND_EMOTION,
        Viseme = Native.ID_KIND_VISEME,
        /// <summary>A grip's weight, and its prop.</summary>
        Grip = Native.ID_KIND_GRIP,
        SecondHand = Native.ID_KIND_SECOND_HAND,
        Carry = Native.ID_KIND_CARRY,
        Override = Native.ID_KIND_OVERRIDE,
        Socket = Native.ID_KIND_SOCKET,
        Muzzle = Native.ID_KIND_MUZZLE,
    }

    /// <summary>It holds for the instances of the solver that gave it. The default stands for nothing.</summary>
    public struct Id : IEquatable<Id>
    {
        internal uint Number;

        public bool Equals(Id other) => Number == other.Number;
        public override bool Equals(object other) => other is Id && Equals((Id)other);
        public override int GetHashCode() => (int)Number;
    }

    public sealed unsafe partial class Solver
    {
        /// <summary>Null when the rig has no such thing.</summary>
        public Id? Id(IdKind kind, string name)
        {
            uint number;
            return Check(rigsmith_solver_id(this, kind, name, &number)) ? new Id { Number = number } : (Id?)null;
        }
    }

    public sealed unsafe partial class Instance
    {
        public void PlayId(Id action) => Require(TryPlayId(action));

        public bool TryPlayId(Id action) => Accepted(rigsmith_instance_play_id(this, action.Number));

        /// <summary>Sets a parameter or ramps a weight, as the call that takes its name does.</summary>
        public void SetValue(Id id, float value, float seconds = 0) => Require(TrySetValue(id, value, seconds));

        public bool TrySetValue(Id id, float value, float seconds = 0) =>
            Accepted(rigsmith_instance_set_value(this, id.Number, value, seconds));

        /// <summary>How far a parameter or a weight has come.</summary>
        public float Value(Id id)
        {
            float value;
            Check(rigsmith_instance_value(this, id.Number, &value));
            return value;
        }

        /// <summary>Where a grip's prop, a muzzle or a socket is in the world.</summary>
        public Trs Transform(Id id)
        {
            Trs place;
            Check(rigsmith_instance_transform(this, id.Number, &place));
            return place.Converted;
        }

        /// <summary>As <see cref="PlaceProp"/>.</summary>
        public void Place(Id grip, Trs? prop) => Require(TryPlace(grip, prop));

        public bool TryPlace(Id grip, Trs? prop)
        {
            var given = prop.GetValueOrDefault().Converted;
            return Accepted(rigsmith_instance_place(this, grip.Number, prop.HasValue ? &given : null));
        }
    }
}
