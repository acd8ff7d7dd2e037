using System;
using System.Collections.Generic;
using System.Runtime.InteropServices;
using System.Text;

// The runtime fills in the fields of its results.
#pragma warning disable 649

namespace Rigsmith
{
    /// <summary>Dispose frees it at once, and otherwise the garbage collector does.</summary>
    public abstract class Handle : SafeHandle
    {
        internal Handle(IntPtr pointer) : base(IntPtr.Zero, true) { SetHandle(pointer); }

        public override bool IsInvalid => handle == IntPtr.Zero;
    }

    static unsafe partial class Native
    {
#if UNITY_IOS && !UNITY_EDITOR
        const string Library = "__Internal";
#else
        const string Library = "rigsmith";
#endif

        [UnmanagedFunctionPointer(CallingConvention.Cdecl)]
        public delegate void StageCallback(IntPtr user, uint stage, IntPtr pose);
        [UnmanagedFunctionPointer(CallingConvention.Cdecl)]
        public delegate float DistanceCallback(IntPtr user, float x, float y, float z);
        [UnmanagedFunctionPointer(CallingConvention.Cdecl)]
        public delegate void PosableCallback(IntPtr user, byte* posable);
        [UnmanagedFunctionPointer(CallingConvention.Cdecl)]
        [return: MarshalAs(UnmanagedType.U1)]
        public delegate bool CastCallback(IntPtr user, Probe* probe, Hit* hit);

        public struct Text
        {
            readonly byte* bytes;
            readonly UIntPtr length;

            public int Length => (int)length;

            public byte this[int index] => bytes[index];

            public override string ToString() => Encoding.UTF8.GetString(bytes, Length);
        }

        public struct Bone { public IntPtr Name; public int Parent; public Trs Rest; }
        public struct Problem { public Text Path, Message; public byte IsError; }
        public struct Event { public Text Name; public EventKind Kind; public Limb Limb; public float SecondsAgo; }
        public struct ShapeName { public Text Mesh, Name; }
        public struct LayerState { public Text Layer, State; }
        public struct SpeechCue { public float Seconds; public IntPtr Viseme; }
        public struct Collider { public IntPtr Layer, Distance, User; }

        public delegate int Maker(out IntPtr made);
        public delegate int Lister(IntPtr items, UIntPtr capacity, UIntPtr* count);

        /// <summary>Throws an error. Otherwise, whether the call had something to give.</summary>
        public static bool Check(int status)
        {
            if (status < OK) throw LastError((ErrorCode)status);
            return status == OK;
        }

        /// <summary>For a Try form: false when the runtime refused a name or a number. Other errors throw.</summary>
        public static bool Accepted(int status) => status != ERROR_REFUSED && Check(status);

        /// <summary>Throws what a Try form has just returned false for.</summary>
        public static void Require(bool isAccepted)
        {
            if (!isAccepted) throw LastError(ErrorCode.Refused);
        }

        static RigsmithException LastError(ErrorCode code) =>
            new RigsmithException(code, Refusal.Message, Refusal.Kind);

        public static void RequireVersion()
        {
            if (rigsmith_abi_version() < ABI_VERSION)
                throw new NotSupportedException("The Rigsmith library is older than this binding. Update it.");
        }

        public static IntPtr Make(Maker make)
        {
            RequireVersion();
            IntPtr made;
            Check(make(out made));
            return made;
        }

        /// <summary>The handle that the items point into must be kept alive until they have been converted.</summary>
        public static TResult[] List<TItem, TResult>(Handle owner, Lister list, Converter<TItem, TResult> convert)
        {
            UIntPtr count;
            Check(list(IntPtr.Zero, UIntPtr.Zero, &count));
            var items = new TItem[(int)count];
            using (var pins = new Pins()) Check(list(pins.Array(items), count, &count));
            var results = Array.ConvertAll(items, convert);
            GC.KeepAlive(owner);
            return results;
        }

        public static string[] Names(Handle owner, Lister list) => List(owner, list, (Text text) => text.ToString());

        public static string Read(Handle owner, Text text)
        {
            var copy = text.ToString();
            GC.KeepAlive(owner);
            return copy;
        }

        public static string Read(byte* text)
        {
            if (text == null) return null;
            int length = 0;
            while (text[length] != 0) length++;
            return Encoding.UTF8.GetString(text, length);
        }

        public static UIntPtr Length(Array array) => (UIntPtr)Count(array);

        public static int Count(Array array) => array?.Length ?? 0;

        /// <summary>The runtime cannot check the room for a matrix, since it is not told of it.</summary>
        public static void RequireSixteen(int count)
        {
            if (count != 16) throw new RigsmithException(ErrorCode.Length, "a matrix needs 16 numbers");
        }
    }

    /// <summary>Keeps arrays and strings still while the runtime reads them.</summary>
    sealed class Pins : IDisposable
    {
        readonly List<GCHandle> pins = new List<GCHandle>();

        public IntPtr Array(Array array)
        {
            pins.Add(GCHandle.Alloc(array, GCHandleType.Pinned));
            return pins[pins.Count - 1].AddrOfPinnedObject();
        }

        public IntPtr String(string text) => text == null ? IntPtr.Zero : Array(Encoding.UTF8.GetBytes(text + "\0"));

        public void Dispose() => pins.ForEach(pin => pin.Free());
    }
}
