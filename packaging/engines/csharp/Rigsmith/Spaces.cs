// The runtime works in glTF's right-handed space. Unity's importers get from that to their left-handed one by mirroring
// X, so for a left-handed game every place, turn and matrix is mirrored on its way in and on its way out.

namespace Rigsmith
{
    /// <summary>The space of every point, turn and matrix that goes to the binding or comes from it.</summary>
    public static class Coordinates
    {
        /// <summary>
        /// False, the default, is Unity's space: glTF's mirrored in X. True is glTF's own, which Godot, Stride and
        /// MonoGame share. It holds for the whole program, so set it once, before any other call.
        /// </summary>
        public static bool AreRightHanded { get; set; }
    }

    /// <summary>A point, a direction or a scale.</summary>
    public struct Float3
    {
        public float X, Y, Z;

        public Float3(float x, float y, float z) { X = x; Y = y; Z = z; }

        /// <summary>From the game's space to the runtime's, or back.</summary>
        internal Float3 Converted => Coordinates.AreRightHanded ? this : new Float3(-X, Y, Z);

#if UNITY_5_3_OR_NEWER
        public static implicit operator Float3(UnityEngine.Vector3 v) => new Float3(v.x, v.y, v.z);
        public static implicit operator UnityEngine.Vector3(Float3 v) => new UnityEngine.Vector3(v.X, v.Y, v.Z);
#endif
    }

    /// <summary>A unit quaternion.</summary>
    public struct Rotation
    {
        public float X, Y, Z, W;

        public Rotation(float x, float y, float z, float w) { X = x; Y = y; Z = z; W = w; }

        public static Rotation Identity => new Rotation(0, 0, 0, 1);

        internal Rotation Converted => Coordinates.AreRightHanded ? this : new Rotation(X, -Y, -Z, W);

#if UNITY_5_3_OR_NEWER
        public static implicit operator Rotation(UnityEngine.Quaternion q) => new Rotation(q.x, q.y, q.z, q.w);
        public static implicit operator UnityEngine.Quaternion(Rotation q) =>
            new UnityEngine.Quaternion(q.X, q.Y, q.Z, q.W);
#endif
    }

    /// <summary>A translation, a rotation and a scale.</summary>
    public struct Trs
    {
        public Float3 Position;
        public Rotation Rotation;
        public Float3 Scale;

        public Trs(Float3 position, Rotation rotation, Float3 scale)
        {
            Position = position;
            Rotation = rotation;
            Scale = scale;
        }

        public static Trs At(Float3 position) => new Trs(position, Rotation.Identity, new Float3(1, 1, 1));

        internal Trs Converted => new Trs(Position.Converted, Rotation.Converted, Scale);
    }

    /// <summary>What to look, point or aim at.</summary>
    public struct Target
    {
        internal uint Kind;
        internal Float3 Value;
        internal uint Object;

        public static Target World(Float3 point) => new Target { Kind = Native.TARGET_WORLD, Value = point.Converted };

        /// <summary>A point in model space, which goes along with the character.</summary>
        public static Target Local(Float3 point) => new Target { Kind = Native.TARGET_LOCAL, Value = point.Converted };

        /// <summary>Degrees to the character's own left, and up.</summary>
        public static Target Angles(float azimuth, float elevation) =>
            new Target { Kind = Native.TARGET_ANGLES, Value = new Float3(azimuth, elevation, 0) };

        /// <summary>A point on an object that <see cref="Inputs.SetObject"/> places.</summary>
        public static Target OnObject(int index, Float3 offset) =>
            new Target { Kind = Native.TARGET_OBJECT, Value = offset.Converted, Object = (uint)index };
    }

    /// <summary>Converts in place, from the game's space to the runtime's or back.</summary>
    static unsafe class Conversion
    {
        public static void Pose(Trs* pose, int count)
        {
            if (Coordinates.AreRightHanded) return;
            for (int bone = 0; bone < count; bone++) pose[bone] = pose[bone].Converted;
        }

        /// <summary>Sixteen numbers by columns: those in X's row or X's column, but not both, change sign.</summary>
        public static void Matrix(float* matrix)
        {
            if (Coordinates.AreRightHanded) return;
            for (int other = 1; other < 4; other++)
            {
                matrix[other] *= -1;
                matrix[4 * other] *= -1;
            }
        }

        public static void Matrices(float* matrices, int floatCount)
        {
            if (Coordinates.AreRightHanded) return;
            for (int matrix = 0; matrix < floatCount / 16; matrix++) Matrix(matrices + 16 * matrix);
        }

        /// <summary>A pose override's numbers: for each bone an offset, then an axis of rotation.</summary>
        public static void Freedoms(float* values, int count)
        {
            if (Coordinates.AreRightHanded) return;
            for (int start = 0; start + Native.FREEDOMS <= count; start += Native.FREEDOMS)
            {
                values[start] *= -1;
                values[start + 4] *= -1;
                values[start + 5] *= -1;
            }
        }
    }
}
