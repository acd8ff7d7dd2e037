using System;
using System.Collections.Generic;
using System.Runtime.InteropServices;
using static Rigsmith.Native;

namespace Rigsmith
{
    /// <summary>A hand that closes live on a game's own colliders.</summary>
    public sealed unsafe class Ghost : Handle
    {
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
            prop = prop.Mirrored;
            using (var loan = Loan.Begin())
            using (var pins = new Pins())
            {
                var plain = Array.ConvertAll(others, other => new Collider
                {
                    Layer = pins.String(other.Key),
                    Distance = Marshal.GetFunctionPointerForDelegate(Loan.OnDistance),
                    User = loan.Add(other.Value),
                });
                var first = (Collider*)pins.Array(plain);
                var user = loan.Add(distance);
                return Check(rigsmith_ghost_close(this, master, &prop, Loan.OnDistance, user, first, Length(plain)));
            }
        }

        /// <summary>A handle's own Close frees it, and the runtime's `close` is too easily taken for that.</summary>
        [Obsolete("CloseOn closes the hand, and Dispose frees the ghost.", true)]
        public new void Close() => Dispose();

        /// <summary>Where the ghost's wrist bone is in the world.</summary>
        public Trs Wrist()
        {
            Trs wrist;
            Check(rigsmith_ghost_wrist(this, &wrist));
            return wrist.Mirrored;
        }

        public void Apply(Instance master, float blend = 1) => Check(rigsmith_ghost_apply(this, master, blend));
    }
}
