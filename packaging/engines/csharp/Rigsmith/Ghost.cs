using System;
using System.Collections.Generic;
using System.Runtime.InteropServices;
using System.Text;
using static Rigsmith.Native;

namespace Rigsmith
{
    /// <summary>A hand that closes live on a game's own colliders.</summary>
    public sealed unsafe class Ghost : Handle
    {
        static readonly IntPtr OnDistance = Marshal.GetFunctionPointerForDelegate(Loan.OnDistance);

        // Room that each closing uses again.
        Collider[] colliders = Array.Empty<Collider>();
        byte[] layers = Array.Empty<byte>();

        public Ghost(Solver solver, Side side)
            : base(Make((out IntPtr made) => rigsmith_ghost_new(solver, side, out made)))
        {
            Check(rigsmith_ghost_on_set_posable(this, Loan.OnPosable, IntPtr.Zero));
        }

        protected override bool ReleaseHandle() => rigsmith_ghost_free(handle) == OK;

        public event Action<string> OnSetPosable = delegate { };

        /// <summary>Chooses what to close on, or null, and raises <see cref="OnSetPosable"/>.</summary>
        public void SetPosable(string posable)
        {
            using (var loan = Loan.Begin())
            {
                loan.Add(OnSetPosable);
                Check(rigsmith_ghost_set_posable(this, posable));
            }
        }

        public void SetPosableQuietly(string posable) => Check(rigsmith_ghost_set_posable_quietly(this, posable));

        /// <summary>
        /// Poses the ghost on a prop in the world. The others, by layer, are whatever else could stop the fingers.
        /// False when the hand took its idle pose instead.
        /// </summary>
        public bool CloseOn(Instance master, Trs prop, Distance distance,
            params KeyValuePair<string, Distance>[] others)
        {
            prop = prop.Converted;
            if (colliders.Length < others.Length) colliders = new Collider[others.Length];
            using (var loan = Loan.Begin())
            fixed (Collider* first = colliders)
            fixed (byte* layerNames = Encoded(others))
            {
                byte* next = layerNames;
                for (int index = 0; index < others.Length; index++)
                {
                    first[index] = new Collider
                    {
                        Layer = others[index].Key == null ? IntPtr.Zero : (IntPtr)next,
                        Distance = OnDistance,
                        User = loan.Add(others[index].Value),
                    };
                    next += EncodedLength(others[index].Key);
                }
                var user = loan.Add(distance);
                return Check(rigsmith_ghost_close(this, master, &prop, Loan.OnDistance, user, first, Length(others)));
            }
        }

        /// <summary>The same with nothing else in the way. Older compilers make an array for no others.</summary>
        public bool CloseOn(Instance master, Trs prop, Distance distance) =>
            CloseOn(master, prop, distance, Array.Empty<KeyValuePair<string, Distance>>());

        /// <summary>The layers' names one after another, each with its closing zero.</summary>
        byte[] Encoded(KeyValuePair<string, Distance>[] others)
        {
            int length = 0;
            foreach (var other in others) length += EncodedLength(other.Key);
            if (layers.Length < length) layers = new byte[length];
            int end = 0;
            foreach (var other in others)
            {
                string layer = other.Key ?? "";
                end += Encoding.UTF8.GetBytes(layer, 0, layer.Length, layers, end);
                layers[end++] = 0;
            }
            return layers;
        }

        static int EncodedLength(string layer) => Encoding.UTF8.GetByteCount(layer ?? "") + 1;

        /// <summary>A handle's own Close frees it, and the runtime's `close` is too easily taken for that.</summary>
        [Obsolete("CloseOn closes the hand, and Dispose frees the ghost.", true)]
        public new void Close() => Dispose();

        /// <summary>Where the ghost's wrist bone is in the world.</summary>
        public Trs Wrist()
        {
            Trs wrist;
            Check(rigsmith_ghost_wrist(this, &wrist));
            return wrist.Converted;
        }

        public void Apply(Instance master, float blend = 1) => Check(rigsmith_ghost_apply(this, master, blend));
    }
}
