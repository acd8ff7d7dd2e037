// A character's state: as bytes, and under another solver.

using System;
using static Rigsmith.Native;

namespace Rigsmith
{
    public sealed unsafe partial class Instance
    {
        /// <summary>The last state's, as a guess: asking the runtime takes as long as saving.</summary>
        int stateLength;

        /// <summary>All that the character is doing, for a saved game or for a player who joins late.</summary>
        public byte[] SaveState()
        {
            var state = new byte[stateLength];
            UIntPtr count;
            fixed (byte* pinned = state) Check(rigsmith_instance_save_state(this, pinned, Length(state), &count));
            stateLength = (int)count;
            if ((int)count > state.Length) return SaveState();
            Array.Resize(ref state, (int)count);
            return state;
        }

        /// <summary>
        /// Bytes that are damaged, or of another export, skeleton or version, throw and change nothing.
        /// </summary>
        public void LoadState(byte[] state)
        {
            fixed (byte* pinned = state) Check(rigsmith_instance_load_state(this, pinned, Length(state)));
        }

        public bool TryLoadState(byte[] state)
        {
            int status;
            fixed (byte* pinned = state) status = rigsmith_instance_load_state(this, pinned, Length(state));
            return status != ERROR_DATA && Check(status);
        }

        /// <summary>
        /// Goes on with another solver. Ask for its ids again, and for its bones' and shapes' numbers.
        /// </summary>
        public void Reload(Solver solver) => Check(rigsmith_instance_reload(this, solver));
    }
}
