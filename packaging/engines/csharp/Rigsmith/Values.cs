using System;

// The runtime fills in the fields of the reports.
#pragma warning disable 649

namespace Rigsmith
{
    /// <summary>The character's own left or right.</summary>
    public enum Side { Left = Native.SIDE_LEFT, Right = Native.SIDE_RIGHT }

    public enum Limb
    {
        LeftFoot = Native.LIMB_LEFT_FOOT,
        RightFoot = Native.LIMB_RIGHT_FOOT,
        LeftHand = Native.LIMB_LEFT_HAND,
        RightHand = Native.LIMB_RIGHT_HAND,
        /// <summary>The first of the rig's additional limbs. Add 1 for each one after it.</summary>
        Additional = Native.LIMB_ADDITIONAL,
    }

    public enum ReachEffector
    {
        LeftFoot = Native.REACH_LEFT_FOOT,
        RightFoot = Native.REACH_RIGHT_FOOT,
        LeftHand = Native.REACH_LEFT_HAND,
        RightHand = Native.REACH_RIGHT_HAND,
        Hips = Native.REACH_HIPS,
    }

    public enum Follower { Gaze = Native.FOLLOWER_GAZE, Pointing = Native.FOLLOWER_POINTING, Aim = Native.FOLLOWER_AIM }

    public enum Easing
    {
        Smooth = Native.EASING_SMOOTH,
        EaseOut = Native.EASING_EASE_OUT,
        Linear = Native.EASING_LINEAR,
    }

    public enum Extent
    {
        Eyes = Native.EXTENT_EYES,
        Head = Native.EXTENT_HEAD,
        Torso = Native.EXTENT_TORSO,
        Body = Native.EXTENT_BODY,
    }

    public enum ErrorCode
    {
        Null = Native.ERROR_NULL,
        Length = Native.ERROR_LENGTH,
        Utf8 = Native.ERROR_UTF8,
        Refused = Native.ERROR_REFUSED,
        Data = Native.ERROR_DATA,
        Busy = Native.ERROR_BUSY,
        Panic = Native.ERROR_PANIC,
    }

    /// <summary>What sort of thing went wrong. Later versions may add more.</summary>
    public enum ErrorKind
    {
        Other = Native.ERROR_KIND_OTHER,
        NotFound = Native.ERROR_KIND_NOT_FOUND,
        Io = Native.ERROR_KIND_IO,
        Damaged = Native.ERROR_KIND_DAMAGED,
        Unsupported = Native.ERROR_KIND_UNSUPPORTED,
        TooLarge = Native.ERROR_KIND_TOO_LARGE,
        Mismatch = Native.ERROR_KIND_MISMATCH,
        Invalid = Native.ERROR_KIND_INVALID,
        WouldOverwrite = Native.ERROR_KIND_WOULD_OVERWRITE,
        Cancelled = Native.ERROR_KIND_CANCELLED,
    }

    public sealed class RigsmithException : Exception
    {
        internal RigsmithException(ErrorCode code, string message, ErrorKind kind = ErrorKind.Invalid) : base(message)
        {
            Code = code;
            Kind = kind;
        }

        public ErrorCode Code { get; }
        public ErrorKind Kind { get; }
    }

    /// <summary>Why a Try form has just returned false on this thread.</summary>
    public static class Refusal
    {
        public static unsafe string Message => Native.Read(Native.rigsmith_last_error());

        public static ErrorKind Kind => Native.rigsmith_last_error_kind();
    }

    /// <summary>A bone of a game's own skeleton.</summary>
    public struct Bone
    {
        public string Name;
        /// <summary>The index of its parent, or -1 for none.</summary>
        public int Parent;
        /// <summary>Relative to its parent.</summary>
        public Trs Rest;
    }

    /// <summary>What sort of thing is wrong in a rig. Later versions may add more.</summary>
    public enum ProblemKind
    {
        Other = Native.PROBLEM_KIND_OTHER,
        Missing = Native.PROBLEM_KIND_MISSING,
        OutOfRange = Native.PROBLEM_KIND_OUT_OF_RANGE,
        Structure = Native.PROBLEM_KIND_STRUCTURE,
        Conflict = Native.PROBLEM_KIND_CONFLICT,
        NoEffect = Native.PROBLEM_KIND_NO_EFFECT,
        Limit = Native.PROBLEM_KIND_LIMIT,
        UnknownKey = Native.PROBLEM_KIND_UNKNOWN_KEY,
        File = Native.PROBLEM_KIND_FILE,
        Doubt = Native.PROBLEM_KIND_DOUBT,
    }

    /// <summary>Something wrong in a rig. The feature that it names is off or limited.</summary>
    public struct Problem
    {
        public string Path, Message;
        public bool IsError;
        public ProblemKind Kind;
    }

    /// <summary>How many holds have a weight, and how many of those still have their point.</summary>
    public struct HoldStatus
    {
        public readonly int Active, Pinned;
    }

    /// <summary>How a contact limb fared in the last frame.</summary>
    public struct ContactReport
    {
        readonly float height;
        readonly byte hasFloor, isDown, jointThrough;

        /// <summary>The lowest marker's height over the plane, or null with no plane.</summary>
        public float? Height => hasFloor != 0 ? height : (float?)null;
        public bool IsDown => isDown != 0;
        public bool JointThrough => jointThrough != 0;
    }

    /// <summary>A value of a material that an expression can change. Later versions may add more.</summary>
    public enum MaterialFactor
    {
        Color = Native.FACTOR_COLOR,
        Emissive = Native.FACTOR_EMISSIVE,
        Shade = Native.FACTOR_SHADE,
        Matcap = Native.FACTOR_MATCAP,
        Rim = Native.FACTOR_RIM,
        Outline = Native.FACTOR_OUTLINE,
        UvScale = Native.FACTOR_UV_SCALE,
        UvOffset = Native.FACTOR_UV_OFFSET,
    }

    /// <summary>A linear colour, or U and V as glTF has them. The numbers that a factor does not use are 0.</summary>
    public struct FactorValue
    {
        public readonly float X, Y, Z, W;
    }

    /// <summary>A material's glTF factors, as layers and expressions have set them. Colours are linear.</summary>
    public struct MaterialState
    {
        public readonly Float3 Color;
        public readonly float Opacity;
        public readonly Float3 Emissive;
        public readonly float Metallic, Roughness;
    }
}
