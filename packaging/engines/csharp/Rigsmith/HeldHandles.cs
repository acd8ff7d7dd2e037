using System;
using System.Collections.Generic;

namespace Rigsmith
{
    /// <summary>
    /// Keeps a list of handles from being freed during a call, as marshalling does for a single one. Dispose lets them
    /// go and keeps the room.
    /// </summary>
    sealed class HeldHandles : IDisposable
    {
        readonly List<Handle> held = new List<Handle>();

        /// <summary>The first <see cref="Count"/> are those that are held.</summary>
        public IntPtr[] Pointers { get; private set; } = new IntPtr[0];

        public int Count => held.Count;

        public void Hold<T>(IReadOnlyList<T> handles, string argument) where T : Handle
        {
            if (handles == null) throw new ArgumentNullException(argument);
            int count = handles.Count;
            if (Pointers.Length < count) Pointers = new IntPtr[Math.Max(count, 2 * Pointers.Length)];
            for (int index = 0; index < count; index++)
            {
                Handle handle = handles[index];
                if (handle == null) throw new ArgumentNullException($"{argument}[{index}]");
                bool isHeld = false;
                handle.DangerousAddRef(ref isHeld);
                held.Add(handle);
                Pointers[index] = handle.DangerousGetHandle();
            }
        }

        public void Dispose()
        {
            foreach (var handle in held) handle.DangerousRelease();
            held.Clear();
        }
    }
}
