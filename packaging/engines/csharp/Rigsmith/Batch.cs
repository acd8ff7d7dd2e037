using System;
using System.Collections.Generic;
using static Rigsmith.Native;

namespace Rigsmith
{
    /// <summary>
    /// Updates many characters in one call, and writes their skinning matrices. A game's threads can share one, each
    /// with its own instances.
    /// </summary>
    public sealed unsafe partial class Batch : Handle
    {
        [ThreadStatic] static HeldHandles heldInstances, heldInputs;

        /// <summary>With no skin, so that it only updates.</summary>
        public Batch() : this(null, null) { }

        /// <summary>For a skin. Each of its bones has an inverse bind matrix: sixteen numbers, by columns.</summary>
        public Batch(int[] bones, float[] inverseBinds) : base(Make(MakerFor(bones, inverseBinds))) { }

        static Maker MakerFor(int[] bones, float[] inverseBinds) => (out IntPtr made) =>
        {
            var converted = (float[])inverseBinds?.Clone();
            fixed (int* pinned = bones)
            fixed (float* binds = converted)
            {
                Conversion.Matrices(binds, Count(converted));
                return rigsmith_batch_new((uint*)pinned, Length(bones), binds, Length(converted), out made);
            }
        };

        protected override bool ReleaseHandle() => rigsmith_batch_free(handle) == OK;

        /// <summary>How many threads an update runs on, or 0 for one for each core. 1 is the caller's own.</summary>
        public void SetThreads(int threads) => Require(TrySetThreads(threads));

        /// <summary>False where threads cannot be started.</summary>
        public bool TrySetThreads(int threads)
        {
            if (threads < 0) throw new ArgumentOutOfRangeException(nameof(threads));
            return Accepted(rigsmith_batch_set_threads(this, (uint)threads));
        }

        /// <summary>
        /// Updates each instance with the inputs at the same index. For each in turn it writes sixteen numbers for each
        /// bone of the skin: the model matrix times the inverse bind. The same inputs may be listed many times, but an
        /// instance only once.
        /// </summary>
        public void Update(
            IReadOnlyList<Instance> instances, IReadOnlyList<Inputs> inputs, float dt, float[] matrices = null)
        {
            fixed (float* pinned = matrices) Update(instances, inputs, dt, pinned, Count(matrices));
        }

        void Update(
            IReadOnlyList<Instance> instances, IReadOnlyList<Inputs> inputs, float dt, float* matrices, int floatCount)
        {
            using (var characters = heldInstances ?? (heldInstances = new HeldHandles()))
            using (var given = heldInputs ?? (heldInputs = new HeldHandles()))
            {
                characters.Hold(instances, nameof(instances));
                given.Hold(inputs, nameof(inputs));
                if (given.Count != characters.Count)
                    throw new RigsmithException(ErrorCode.Length, "a batch needs as many inputs as instances");
                fixed (IntPtr* first = characters.Pointers, second = given.Pointers)
                    Check(rigsmith_batch_update(
                        this, first, second, (UIntPtr)characters.Count, dt, matrices, (UIntPtr)floatCount));
            }
            Conversion.Matrices(matrices, floatCount);
        }
    }
}
