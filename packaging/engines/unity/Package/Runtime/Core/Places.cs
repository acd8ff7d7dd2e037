using System;
using System.Numerics;

namespace Rigsmith.Core
{
    /// <summary>
    /// Arithmetic on transforms. A parent's scale is taken to be its X, as the runtime takes a root's.
    /// </summary>
    static class Places
    {
        /// <summary>Between two numbers of about 1: well over rounding, and well under what can be seen.</summary>
        const float Tolerance = 1e-5f;

        public static readonly Trs Identity = Trs.At(new Float3());

        public static Vector3 Vector(this Float3 v) => new Vector3(v.X, v.Y, v.Z);
        public static Float3 Plain(this Vector3 v) => new Float3(v.X, v.Y, v.Z);
        public static Quaternion Turn(this Rotation q) => new Quaternion(q.X, q.Y, q.Z, q.W);
        public static Rotation Plain(this Quaternion q) => new Rotation(q.X, q.Y, q.Z, q.W);

        public static Trs Times(this Trs parent, Trs child)
        {
            var turn = parent.Rotation.Turn();
            var offset = Vector3.Transform(parent.Scale.X * child.Position.Vector(), turn);
            return new Trs(
                (parent.Position.Vector() + offset).Plain(),
                Quaternion.Normalize(turn * child.Rotation.Turn()).Plain(),
                (parent.Scale.X * child.Scale.Vector()).Plain());
        }

        /// <summary>The child that, under <c>parent</c>, is at <c>place</c>.</summary>
        public static Trs Within(this Trs place, Trs parent)
        {
            var back = Quaternion.Conjugate(parent.Rotation.Turn());
            var offset = place.Position.Vector() - parent.Position.Vector();
            return new Trs(
                (Vector3.Transform(offset, back) / parent.Scale.X).Plain(),
                (back * place.Rotation.Turn()).Plain(),
                (place.Scale.Vector() / parent.Scale.X).Plain());
        }

        public static bool Is(this Float3 a, Float3 b) => a.X == b.X && a.Y == b.Y && a.Z == b.Z;
        public static bool Is(this Rotation a, Rotation b) => a.X == b.X && a.Y == b.Y && a.Z == b.Z && a.W == b.W;

        public static bool Is(this Trs a, Trs b) =>
            a.Position.Is(b.Position) && a.Rotation.Is(b.Rotation) && a.Scale.Is(b.Scale);

        public static bool IsNear(this Trs a, Trs b) =>
            IsNear(a.Position.Vector(), b.Position.Vector())
            && IsNear(a.Rotation.Turn(), b.Rotation.Turn())
            && IsNear(a.Scale.Vector(), b.Scale.Vector());

        static bool IsNear(Vector3 a, Vector3 b) => Vector3.Distance(a, b) <= Tolerance * Math.Max(1, a.Length());

        static bool IsNear(Quaternion a, Quaternion b) => Math.Min((a - b).Length(), (a + b).Length()) <= Tolerance;
    }
}
